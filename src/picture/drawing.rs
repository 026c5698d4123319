use super::Width;
use super::canvas::{Canvas, Point};
use super::raster::Raster;
use super::vector::Vector;
use crate::Error;

/// Anything that is laid out, and ready for a canvas.
pub(crate) trait Drawing {
    fn title(&self) -> String;
    fn extent(&self) -> Point;
    fn draw(&self, canvas: &mut impl Canvas);

    /// Whether a plotter must find nothing in it but its own strokes.
    fn is_for_plotter(&self) -> bool {
        false
    }

    fn svg(&self, width: Option<Width>) -> String {
        let mut canvas = Vector::new(self.extent(), width, &self.title(), !self.is_for_plotter());
        self.draw(&mut canvas);
        canvas.finish()
    }

    fn png(&self, width: Option<Width>) -> Result<Vec<u8>, Error> {
        let mut canvas = Raster::new(self.extent(), width)?;
        self.draw(&mut canvas);
        Ok(canvas.finish().map_err(std::io::Error::from)?)
    }
}
