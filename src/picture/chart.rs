use super::canvas::{Canvas, Point};
use super::raster::Raster;
use super::vector::Vector;
use crate::Error;

/// A picture that is not of a board's steps.
pub(crate) trait Chart {
    fn title(&self) -> String;
    fn extent(&self) -> Point;
    fn draw(&self, canvas: &mut impl Canvas);

    fn svg(&self) -> String {
        let mut canvas = Vector::new(self.extent(), &self.title());
        self.draw(&mut canvas);
        canvas.finish()
    }

    fn png(&self) -> Result<Vec<u8>, Error> {
        let mut canvas = Raster::new(self.extent());
        self.draw(&mut canvas);
        Ok(canvas.finish().map_err(std::io::Error::from)?)
    }
}
