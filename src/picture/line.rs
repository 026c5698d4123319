//! The style `line`: a tour's path alone, as one stroke through the centres of its cells. It suits
//! a pen plotter.

use super::canvas::Canvas;
use super::frame::{Content, Frame};
use super::geometry::Point;
use super::palette::BLACK;
use super::{Look, Scene};
use crate::{Cell, Error};

/// In the style `line`, the length in pixels to aim at for the board's long side. The real length
/// differs, because a cell's side is a whole number of pixels and has limits.
const LONG_SIDE: f32 = 1200.0;
const MIN_CELL_SIDE: f32 = 3.0;
const MAX_CELL_SIDE: f32 = 60.0;

/// In the style `line`, the width of the path's stroke, as a share of the side of a cell.
const STROKE_WIDTH: f32 = 0.09;

/// The layout of a picture in the style `line`: one stroke through the cells in step order.
pub(super) struct Line {
    frame: Frame,
    path: Vec<Cell>,
    is_closed: bool,
    /// The side of a cell, in pixels.
    cell_side: f32,
}

impl Line {
    pub(super) fn new(scene: &Scene<'_>, look: Look<'_>) -> Result<Self, Error> {
        let path = scene.path()?;
        let size = scene.size();
        let cell_side = (LONG_SIDE / size.long_side() as f32)
            .round()
            .clamp(MIN_CELL_SIDE, MAX_CELL_SIDE);
        let board = Point::new(cell_side * size.cols as f32, cell_side * size.rows as f32);
        let content = Content {
            board,
            all: board,
            window: scene.window(),
            key: None,
            caption: "",
        };
        Ok(Self {
            frame: Frame::new(content, look),
            path,
            is_closed: scene.closing_step().is_some(),
            cell_side,
        })
    }

    pub(super) fn extent(&self) -> Point {
        self.frame.extent()
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas) {
        let board = self.frame.board();
        let half_cell = self.cell_side / 2.0;
        let first_centre = Point::new(board.x + half_cell, board.y + half_cell);
        canvas.within(first_centre, self.cell_side, |canvas| {
            canvas.path(&self.path, self.is_closed, STROKE_WIDTH, BLACK);
        });
        self.frame.draw(canvas);
    }
}
