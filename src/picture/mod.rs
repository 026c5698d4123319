//! Pictures of tours, boards and tiles: for a terminal, as SVG, as PNG and as PDF.
//!
//! A `Scene` is what to show. A `Drawing` has been laid out, and goes on any `Canvas`.

mod apart;
mod canvas;
mod drawing;
mod figure;
mod font;
mod frame;
mod grid;
mod hint;
mod histogram;
mod line;
mod look;
mod marks;
mod palette;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
mod raster;
mod route;
mod scene;
mod sheet;
mod start_counts;
mod terminal;
mod vector;
mod width;

pub(crate) use drawing::Drawing;
pub(crate) use figure::{Figure, max_numbered_side};
pub(crate) use hint::Sketch;
pub(crate) use look::Look;
pub use look::{Paper, Style};
pub(crate) use scene::Scene;
pub(crate) use sheet::sheet;
pub(crate) use terminal::{TERMINAL_CELLS, terminal, terminal_counts};
pub use width::Width;

/// Renderers refuse a picture with a longer side, in pixels.
const MAX_PIXELS: f32 = 32_767.0;

/// The most cells of a PDF of several boards or tiles.
pub(crate) const MAX_PDF_CELLS: u64 = 1_000_000;

#[cfg(not(feature = "pdf"))]
pub(crate) mod pdf {
    use super::{Drawing, Look, Scene};
    use crate::{Error, Library};

    fn refusal() -> Error {
        Error::Unsupported("this build writes no PDF; turn on the crate's feature `pdf`".into())
    }

    pub(crate) fn boards(
        _: &[Scene<'_>],
        _: &[Scene<'_>],
        _: Option<&str>,
        _: Look<'_>,
    ) -> Result<Vec<u8>, Error> {
        Err(refusal())
    }

    pub(crate) fn chart(_: &impl Drawing, _: Look<'_>) -> Result<Vec<u8>, Error> {
        Err(refusal())
    }

    pub(crate) fn tiles(_: &Library, _: Look<'_>) -> Result<Vec<u8>, Error> {
        Err(refusal())
    }
}
