//! The path alone, as one stroke.

use super::canvas::{Canvas, Point};
use super::frame::{Content, Frame};
use super::palette::BLACK;
use super::{Look, Scene};
use crate::{Cell, Error};

/// The board's long side is about this many pixels, within these bounds on a cell's.
const LONG_SIDE: f32 = 1200.0;
const CELL: (f32, f32) = (3.0, 60.0);

/// As a share of a cell.
const STROKE: f32 = 0.09;

pub(super) struct Line {
    pub(super) frame: Frame,
    path: Vec<Cell>,
    is_closed: bool,
    cell: f32,
}

impl Line {
    pub(super) fn new(scene: &Scene<'_>, look: Look<'_>) -> Result<Self, Error> {
        let (path, size) = (scene.path()?, scene.size());
        let cell = (LONG_SIDE / size.long_side() as f32)
            .round()
            .clamp(CELL.0, CELL.1);
        let board = Point {
            x: cell * size.cols as f32,
            y: cell * size.rows as f32,
        };
        let frame = Frame::new(
            Content {
                board,
                all: board,
                window: scene.window,
                key: None,
                caption: "",
            },
            look,
        );
        Ok(Self {
            frame,
            path,
            is_closed: scene.closing_step.is_some(),
            cell,
        })
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas) {
        let Point { x, y } = self.frame.board().corner();
        let first_centre = Point {
            x: x + self.cell / 2.0,
            y: y + self.cell / 2.0,
        };
        canvas.within(first_centre, self.cell, |canvas| {
            canvas.path(&self.path, self.is_closed, STROKE, BLACK)
        });
        self.frame.draw(canvas);
    }
}
