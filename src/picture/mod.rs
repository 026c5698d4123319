//! Pictures of tours, boards and tiles: for a terminal, as SVG, as PNG and as PDF.

mod canvas;
mod chart;
mod figure;
mod frame;
mod histogram;
mod look;
#[cfg(feature = "pdf")]
mod pages;
mod palette;
#[cfg(feature = "pdf")]
mod pdf;
mod raster;
mod route;
mod scene;
mod sheet;
mod start_counts;
mod terminal;
mod vector;

pub(crate) use chart::Chart;
use figure::Figure;
pub(crate) use look::Look;
pub use look::{Paper, Style};
#[cfg(feature = "pdf")]
pub(crate) use pages::{boards as pdf_boards, chart as pdf_chart, tiles as pdf_tiles};
use raster::Raster;
pub(crate) use scene::Scene;
pub(crate) use sheet::sheet;
pub(crate) use terminal::{TERMINAL_CELLS, terminal, terminal_counts};
use vector::Vector;
#[cfg(not(feature = "pdf"))]
pub(crate) use without_pdf::{pdf_boards, pdf_chart, pdf_tiles};

use crate::Error;

/// An SVG or a PDF numbers its cells up to here. A larger one is a heat map of this many samples a side.
const SVG_CELLS: u64 = 40_000;
const SVG_SAMPLES: u32 = 200;

/// Renderers refuse a picture with a longer side, in pixels.
const MAX_PIXELS: f32 = 32_767.0;

/// A PNG numbers its cells while the board fits this many pixels a side, and so on.
const PNG_PIXELS: f32 = 3000.0;
const PNG_SAMPLES: u32 = 1000;

/// About 100 MB.
pub(crate) const MAX_PDF_CELLS: u64 = 1_000_000;

fn vector_figure<'a>(scene: &'a Scene<'a>, look: Look<'a>) -> Result<Figure<'a>, Error> {
    Figure::new(scene, (scene.size().cells() > SVG_CELLS).then_some(SVG_SAMPLES), look)
}

pub(crate) fn svg(scene: &Scene<'_>, look: Look<'_>) -> Result<String, Error> {
    look.check_title(|_| true)?;
    let figure = vector_figure(scene, look)?;
    let mut canvas = Vector::new(figure.extent(), &scene.caption);
    figure.draw(&mut canvas);
    Ok(canvas.finish())
}

pub(crate) fn png(scene: &Scene<'_>, look: Look<'_>) -> Result<Vec<u8>, Error> {
    look.check_title(raster::can_show)?;
    let numbered = figure::cell_side(scene.largest) * scene.size().long_side() as f32 <= PNG_PIXELS;
    let figure = Figure::new(scene, (!numbered).then_some(PNG_SAMPLES), look)?;
    let mut canvas = Raster::new(figure.extent());
    figure.draw(&mut canvas);
    Ok(canvas.finish().map_err(std::io::Error::from)?)
}

#[cfg(not(feature = "pdf"))]
mod without_pdf {
    use super::{Chart, Look, Scene};
    use crate::{Error, Library};

    fn refusal() -> Error {
        Error::Unsupported("this build writes no PDF; turn on the crate's feature `pdf`".into())
    }

    pub(crate) fn pdf_boards(
        _: &[Scene<'_>],
        _: &[Scene<'_>],
        _: bool,
        _: Look<'_>,
    ) -> Result<Vec<u8>, Error> {
        Err(refusal())
    }

    pub(crate) fn pdf_chart(_: &impl Chart, _: Look<'_>) -> Result<Vec<u8>, Error> {
        Err(refusal())
    }

    pub(crate) fn pdf_tiles(_: &Library, _: Look<'_>) -> Result<Vec<u8>, Error> {
        Err(refusal())
    }
}
