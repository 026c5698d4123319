//! The ordering of a tour's blocks, drawn as a line through them with an arrow on every door.

use super::canvas::{Canvas, Point, Rect};
use super::palette::{INK, PAPER};
use crate::{Cell, Error, Leg, Tour, Window};

/// Blocks that lie closer together than this, in pixels, leave no room for a line between them.
const MIN_PITCH: f32 = 5.0;

/// Arrows on smaller blocks come only on every few doors, to leave the line visible.
const ARROW_SPACING: f32 = 40.0;

pub(super) struct Route {
    /// One line for a whole board. A window cuts it into several.
    lines: Vec<Vec<Point>>,
    /// The distance between the middles of two ordinary blocks.
    pitch: f32,
}

impl Route {
    /// The route through `window`, which is drawn in `board`.
    pub(super) fn new(tour: &Tour, window: Window, board: Rect) -> Result<Self, Error> {
        let (layout, last_step) = (tour.plan.layout(), tour.size().cells());
        let scale =
            Point { x: board.width / window.size.cols as f32, y: board.height / window.size.rows as f32 };
        let pitch = 5.0 * scale.x.min(scale.y);
        if pitch < MIN_PITCH {
            return Err(Error::Limit(format!(
                "the blocks of {} are too small to draw with `blocks()`; show up to 1000x1000 with `window()`",
                window.size
            )));
        }
        // The middle of a block, moved `aside` cells down and to the left, and kept within the picture.
        let middle = |area: Window, aside: f32| {
            let from_corner = |at: u32, corner: u32, side: u32| {
                (i64::from(at) - i64::from(corner)) as f32 + side as f32 / 2.0
            };
            let x = from_corner(area.origin.x, window.origin.x, area.size.cols) - aside;
            let y = from_corner(area.origin.y, window.origin.y, area.size.rows) + aside;
            Point {
                x: board.x + (x * scale.x).clamp(0.0, board.width),
                y: board.y + (y * scale.y).clamp(0.0, board.height),
            }
        };
        let outside = |cell: Cell| middle(layout.area(layout.block_of(cell)), 0.0);

        let (mut stops, mut legs): (Vec<(Leg<'_>, Point)>, Vec<Leg<'_>>) = (Vec::new(), Vec::new());
        for block in layout.blocks_meeting(window) {
            tour.plan.legs_in(block, |leg| legs.push(leg));
            legs.sort_by_key(|leg| leg.first);
            // The legs of one block stand apart, so that the ways out and back can both be seen.
            let spread = (legs.len() - 1) as f32 / 2.0;
            stops.extend(
                legs.drain(..)
                    .zip(0_u8..)
                    .map(|(leg, index)| (leg, middle(leg.area, f32::from(index) - spread))),
            );
        }
        stops.sort_by_key(|(leg, _)| leg.first);

        let line = |stops: &[(Leg<'_>, Point)]| {
            let (first, last) = (stops[0].0.first, stops[stops.len() - 1].0.last());
            let [before, after] = [first - 1, last + 1]
                .map(|step| (1..=last_step).contains(&step).then(|| outside(tour.cell_of(step))));
            before.into_iter().chain(stops.iter().map(|&(_, point)| point)).chain(after).collect()
        };
        Ok(Self {
            lines: stops.chunk_by(|(a, _), (b, _)| a.last() + 1 == b.first).map(line).collect(),
            pitch,
        })
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas) {
        let width = (self.pitch / 16.0).max(1.2);
        let every = (ARROW_SPACING / self.pitch).ceil() as usize;
        // A pale edge sets the line off from dark cells.
        for (edge, colour) in [((width / 2.0).min(3.0), PAPER), (0.0, INK)] {
            for line in &self.lines {
                canvas.polyline(line, width + 2.0 * edge, colour);
                for &[from, to] in line.array_windows().step_by(every).filter(|[from, to]| from != to) {
                    canvas.arrow(from, to, (4.0 * width).max(7.0) + 3.0 * edge, colour);
                }
            }
        }
    }
}
