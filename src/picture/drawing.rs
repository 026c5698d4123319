//! [`Drawing`]: what figures and charts have in common, and how one becomes an SVG or a PNG.

use super::Width;
use super::canvas::Canvas;
use super::geometry::Point;
use super::raster::Raster;
use super::vector::{Backdrop, Vector};
use crate::Error;

/// A picture that has been laid out, so that it knows its size and can go on any canvas.
pub(crate) trait Drawing {
    /// The text that names the picture in its file's metadata.
    fn title(&self) -> String;

    /// The picture's width and height in pixels, margins included.
    fn extent(&self) -> Point;

    fn draw(&self, canvas: &mut impl Canvas);

    /// Whether the picture is meant for a pen plotter, which must find nothing in the file but the
    /// strokes to draw.
    fn is_for_plotter(&self) -> bool {
        false
    }

    /// The picture as an SVG document, which is shown `width` wide if that is given.
    fn svg(&self, width: Option<Width>) -> String {
        let backdrop = if self.is_for_plotter() {
            Backdrop::None
        } else {
            Backdrop::White
        };
        let mut canvas = Vector::new(self.extent(), width, &self.title(), backdrop);
        self.draw(&mut canvas);
        canvas.finish()
    }

    /// The picture as a PNG file, which is scaled to `width` if that is given.
    fn png(&self, width: Option<Width>) -> Result<Vec<u8>, Error> {
        let mut canvas = Raster::new(self.extent(), width)?;
        self.draw(&mut canvas);
        Ok(canvas.finish().map_err(std::io::Error::from)?)
    }
}
