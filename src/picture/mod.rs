//! Pictures of tours, boards and tiles: for a terminal, as SVG and as PNG.

mod canvas;
mod figure;
mod palette;
mod raster;
mod route;
mod scene;
mod sheet;
mod terminal;
mod vector;

pub(crate) use canvas::{Anchor, Canvas, Point, Rect};
use figure::Figure;
pub(crate) use palette::{INK, MUTED, heat};
use raster::Raster;
pub(crate) use scene::Scene;
pub(crate) use sheet::sheet;
pub(crate) use terminal::{TERMINAL_CELLS, terminal};
pub(crate) use vector::Vector;

use crate::Error;

/// An SVG numbers its cells up to here. A larger one is a heat map of this many samples a side.
const SVG_CELLS: u64 = 40_000;
const SVG_SAMPLES: u32 = 200;

/// Renderers refuse a picture with a longer side, in pixels.
const MAX_PIXELS: f32 = 32_767.0;

/// A PNG numbers its cells while the board fits this many pixels a side, and so on.
const PNG_PIXELS: f32 = 3000.0;
const PNG_SAMPLES: u32 = 1000;

/// What a picture shows besides the cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extras {
    pub(crate) hops: bool,
    pub(crate) blocks: bool,
    pub(crate) animate: bool,
}

pub(crate) fn svg(scene: &Scene<'_>, extras: Extras) -> Result<String, Error> {
    let numbered = scene.window.size.cells() <= SVG_CELLS;
    let figure = Figure::new(scene, (!numbered).then_some(SVG_SAMPLES), extras)?;
    let mut canvas = Vector::new(figure.extent(), &scene.caption);
    figure.draw(&mut canvas);
    Ok(canvas.finish())
}

pub(crate) fn png(scene: &Scene<'_>, extras: Extras) -> Result<Vec<u8>, Error> {
    let numbered = figure::cell_side(scene.largest) * scene.window.size.long_side() as f32 <= PNG_PIXELS;
    let figure = Figure::new(scene, (!numbered).then_some(PNG_SAMPLES), extras)?;
    let mut canvas = Raster::new(figure.extent());
    figure.draw(&mut canvas);
    Ok(canvas.finish().map_err(std::io::Error::from)?)
}
