//! Chooses how a scene is drawn.

use super::apart::Apart;
use super::canvas::{Canvas, Point};
use super::drawing::Drawing;
use super::grid::{self, Grid};
use super::line::Line;
use super::{Look, Scene, Style};
use crate::Error;

/// An SVG or a PDF numbers its cells up to here. A larger one is a heat map of this many samples a side.
pub(super) const VECTOR_CELLS: u64 = 40_000;
const VECTOR_SAMPLES: u32 = 200;

/// A PNG numbers its cells while the board fits this many pixels a side, and so on.
const RASTER_PIXELS: f32 = 3000.0;
const RASTER_SAMPLES: u32 = 1000;

/// The longest side of a PNG with numbered cells, where those may hold the number `largest`.
pub(crate) fn max_numbered_side(largest: u64) -> u32 {
    (RASTER_PIXELS / grid::cell_side(largest)) as u32
}

pub(crate) struct Figure<'a> {
    caption: &'a str,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Grid(Box<Grid<'a>>),
    Line(Line),
    Apart(Apart<'a>),
}

impl<'a> Figure<'a> {
    /// For SVG and PDF.
    pub(crate) fn vector(scene: &'a Scene<'a>, look: Look<'a>) -> Result<Self, Error> {
        Self::new(
            scene,
            (scene.size().cells() > VECTOR_CELLS).then_some(VECTOR_SAMPLES),
            look,
        )
    }

    pub(crate) fn raster(scene: &'a Scene<'a>, look: Look<'a>) -> Result<Self, Error> {
        Self::new(
            scene,
            (scene.size().long_side() > max_numbered_side(scene.largest)).then_some(RASTER_SAMPLES),
            look,
        )
    }

    fn new(scene: &'a Scene<'a>, sample_limit: Option<u32>, look: Look<'a>) -> Result<Self, Error> {
        let kind = match look.style {
            Some(Style::Line) => Kind::Line(Line::new(scene, look)?),
            Some(Style::Tiles) => Kind::Apart(Apart::new(scene, look)?),
            _ => Kind::Grid(Box::new(Grid::new(scene, sample_limit, look)?)),
        };
        Ok(Self {
            caption: &scene.caption,
            kind,
        })
    }
}

impl Drawing for Figure<'_> {
    fn title(&self) -> String {
        self.caption.into()
    }

    fn extent(&self) -> Point {
        match &self.kind {
            Kind::Grid(grid) => grid.frame.extent(),
            Kind::Line(line) => line.frame.extent(),
            Kind::Apart(apart) => apart.frame.extent(),
        }
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        match &self.kind {
            Kind::Grid(grid) => grid.draw(canvas),
            Kind::Line(line) => line.draw(canvas),
            Kind::Apart(apart) => apart.draw(canvas),
        }
    }

    fn is_for_plotter(&self) -> bool {
        matches!(self.kind, Kind::Line(_))
    }
}
