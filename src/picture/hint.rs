//! A hint on a board: the numbers that it starts from, its routes, and its cell.

use super::canvas::{Canvas, Point, Rect};
use super::font::Face;
use super::marks;
use super::palette::{DOOR, HINT, INK, PAPER, ROUTE};
use crate::{Cell, Deduction};

pub(crate) struct Sketch {
    step: u64,
    cell: Cell,
    from: Vec<Cell>,
    /// Each with whether it has the step in its cell.
    routes: Vec<(Vec<Cell>, bool)>,
    ruled_out: Option<Cell>,
}

impl From<&Deduction> for Sketch {
    fn from(deduction: &Deduction) -> Self {
        let Deduction {
            step,
            cell,
            ref from,
            ref routes,
            taken,
            ruled_out,
            ..
        } = *deduction;
        let routes = routes
            .iter()
            .enumerate()
            .map(|(index, route)| (route.clone(), index < taken))
            .collect();
        Self {
            step,
            cell,
            from: from.clone(),
            routes,
            ruled_out,
        }
    }
}

impl Sketch {
    /// A move that has no reason to show, but for the numbers that it is a hop `from`.
    pub(crate) fn of_move(step: u64, cell: Cell, from: Vec<Cell>) -> Self {
        Self {
            step,
            cell,
            routes: from
                .iter()
                .map(|&other| (vec![other, cell], true))
                .collect(),
            from,
            ruled_out: None,
        }
    }

    /// It goes under the board's numbers. `place` gives a cell's rectangle.
    pub(super) fn draw_routes(&self, canvas: &mut impl Canvas, place: impl Fn(Cell) -> Rect) {
        for (route, is_taken) in self.routes.iter().rev() {
            let colour = if *is_taken { ROUTE } else { DOOR };
            for hop in route.array_windows() {
                marks::hop(
                    canvas,
                    hop.map(|cell| place(cell).centre()),
                    0.5,
                    if *is_taken { 3.0 } else { 1.6 },
                    colour,
                );
            }
            route
                .iter()
                .map(|&cell| place(cell))
                .for_each(|rect| canvas.fill(rect.inset(rect.width / 2.0 - 4.0), 4.0, colour));
        }
    }

    pub(super) fn draw_cells(&self, canvas: &mut impl Canvas, place: impl Fn(Cell) -> Rect) {
        self.from
            .iter()
            .for_each(|&cell| marks::ring(canvas, place(cell).inset(4.0), 6.0, 3.0, ROUTE));
        if let Some(Rect {
            x,
            y,
            width,
            height,
        }) = self.ruled_out.map(|cell| place(cell).inset(12.0))
        {
            let corners = [
                (x, y),
                (x + width, y + height),
                (x + width, y),
                (x, y + height),
            ]
            .map(|(x, y)| Point { x, y });
            for (width, colour) in [(7.0, PAPER), (3.5, DOOR)] {
                corners
                    .as_chunks()
                    .0
                    .iter()
                    .for_each(|&[from, to]| canvas.line(from, to, width, colour));
            }
        }
        let rect = place(self.cell).inset(4.0);
        canvas.fill(rect, 6.0, HINT);
        canvas.outline(rect, 6.0, 2.5, INK);
        marks::number(canvas, rect.centre(), self.step, HINT, Face::Bold, false);
    }
}
