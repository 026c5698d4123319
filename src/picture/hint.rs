//! A hint drawn on a board.
//!
//! The hint's cell is yellow, and shows its step. The numbers that the reasoning starts from have
//! blue rings, and the routes that put the step in that cell are blue. If the step had one other
//! place, that is crossed out in red, with the routes that show why it fails.

use super::canvas::Canvas;
use super::font::Face;
use super::geometry::Rect;
use super::marks::{self, Backing, HALFWAY, RING_INSET, RING_RADIUS, RING_WIDTH};
use super::palette::{DOOR, HINT, INK, ROUTE};
use crate::{Cell, Deduction};

/// In a picture of a hint, the width in pixels of a line of hops that shows why the step goes in
/// the hinted cell.
const TAKEN_ROUTE_WIDTH: f32 = 3.0;

/// In a picture of a hint, the width in pixels of a line of hops that shows why the step cannot go
/// in the one other cell that it might have taken.
const FAILED_ROUTE_WIDTH: f32 = 1.6;

/// The radius in pixels of the dot on each cell of a hint's route.
const DOT_RADIUS: f32 = 4.0;

/// The width in pixels of the ring round a number that a hint's reasoning starts from.
const FROM_RING_WIDTH: f32 = 3.0;

/// In a picture of a hint, how far in pixels the cross on a ruled-out cell lies inside its edge.
const CROSS_INSET: f32 = 12.0;

/// What a picture shows of a hint: the move, and the cells and routes that explain it.
pub(crate) struct Sketch {
    step: u64,
    cell: Cell,
    /// The cells of the numbers that the reasoning starts from.
    from: Vec<Cell>,
    /// The chains of hops that the reasoning rests on.
    routes: Vec<Vec<Cell>>,
    /// How many of `routes`, from the first, put the step in its cell. The others show why
    /// `ruled_out` fails.
    taken: usize,
    /// The other cell that the step might have gone in.
    ruled_out: Option<Cell>,
}

impl From<&Deduction> for Sketch {
    fn from(deduction: &Deduction) -> Self {
        Self {
            step: deduction.step,
            cell: deduction.cell,
            from: deduction.from.clone(),
            routes: deduction.routes.clone(),
            taken: deduction.taken,
            ruled_out: deduction.ruled_out,
        }
    }
}

impl Sketch {
    /// What a picture shows of a hint to write `step` in `cell`, when there is no reasoning to
    /// draw. It is only a hop to `cell` from each of the cells `from`, which hold `step - 1` or
    /// `step + 1`.
    pub(crate) fn of_move(step: u64, cell: Cell, from: Vec<Cell>) -> Self {
        let routes: Vec<Vec<Cell>> = from.iter().map(|&other| vec![other, cell]).collect();
        Self {
            step,
            cell,
            from,
            taken: routes.len(),
            routes,
            ruled_out: None,
        }
    }

    /// Draws the chains of hops that explain a hint, which go under the board's numbers. `place`
    /// gives the rectangle of a cell.
    pub(super) fn draw_routes(&self, canvas: &mut impl Canvas, place: impl Fn(Cell) -> Rect) {
        // The routes that are taken come first in the list, and are to lie on top.
        for (index, route) in self.routes.iter().enumerate().rev() {
            let is_taken = index < self.taken;
            let colour = if is_taken { ROUTE } else { DOOR };
            let width = if is_taken {
                TAKEN_ROUTE_WIDTH
            } else {
                FAILED_ROUTE_WIDTH
            };
            for hop in route.array_windows() {
                let ends = hop.map(|cell| place(cell).centre());
                marks::hop(canvas, ends, HALFWAY, width, colour);
            }
            for &cell in route {
                let rect = place(cell);
                let dot = rect.inset(rect.width / 2.0 - DOT_RADIUS);
                canvas.fill(dot, DOT_RADIUS, colour);
            }
        }
    }

    /// Draws the parts of a hint that go over the board's numbers: rings round the numbers that the
    /// reasoning starts from, a cross on any ruled-out cell, and the hinted cell with its step.
    /// `place` gives the rectangle of a cell.
    pub(super) fn draw_cells(&self, canvas: &mut impl Canvas, place: impl Fn(Cell) -> Rect) {
        for &cell in &self.from {
            let ring = place(cell).inset(RING_INSET);
            marks::ring(canvas, ring, RING_RADIUS, FROM_RING_WIDTH, ROUTE);
        }
        if let Some(cell) = self.ruled_out {
            marks::cross(canvas, place(cell).inset(CROSS_INSET), DOOR);
        }
        let rect = place(self.cell).inset(RING_INSET);
        canvas.fill(rect, RING_RADIUS, HINT);
        canvas.outline(rect, RING_RADIUS, RING_WIDTH, INK);
        marks::number(
            canvas,
            rect.centre(),
            self.step,
            HINT,
            Face::Bold,
            Backing::None,
        );
    }
}
