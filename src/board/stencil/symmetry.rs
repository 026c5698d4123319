//! Keeps a picture's symmetry when it is scaled to a shape.
//!
//! A cell's middle may fall on the very outline of the ink. Scaling must then choose a side, and
//! may choose otherwise for that cell's turned image.

use super::Stencil;
use crate::{Cell, Error, Shape, Size, Symmetry};

/// A picture counts as symmetric if no pixel's ink differs from that of its turned image by more
/// than this, out of 255. Smoothed edges are seldom drawn exactly alike on every side.
const ALIKE: u8 = 96;

impl Stencil {
    /// The same as [`Self::shape`], except that if the stencil has this `symmetry`, the shape is
    /// sure to have it too. A [shaded](Self::shaded) stencil never has one.
    ///
    /// # Errors
    /// As for [`Self::shape`].
    pub fn symmetric_shape(&self, size: Size, symmetry: Symmetry) -> Result<Shape, Error> {
        let shape = self.shape(size)?;
        if !symmetry.suits(size) || !self.has_symmetry(symmetry) {
            return Ok(shape);
        }
        Shape::from_fn(size, |cell| {
            let mut images = symmetry.images(size, cell);
            images.any(|image| shape.contains(image))
        })
    }

    /// Whether the turn of `symmetry` lays this stencil's ink on itself, as far as the eye can tell.
    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let pixels = self.pixels;
        if self.is_shaded || !symmetry.suits(pixels) {
            return false;
        }
        let ink = |pixel: Cell| self.ink[pixels.index(pixel)];
        pixels.iter().all(|pixel| {
            let image = pixels.turned(pixel, symmetry.quarters());
            ink(pixel).abs_diff(ink(image)) <= ALIKE
        })
    }
}
