//! Trims the ground from around a stencil's ink.

use std::ops::Range;

use super::Stencil;
use super::scaling::HALF_INK;
use crate::Size;

/// When a photograph is cropped, a pixel counts as its ground if its darkness is within this much
/// of the top left pixel's, out of 255.
const ALIKE: u8 = 20;

impl Stencil {
    /// Trims the ground from around the ink. Of a stencil that was read with
    /// [`Ink::Tone`](crate::Ink::Tone), it trims any margin that has one shade. A stencil with no
    /// ink stays as it is.
    pub fn crop(self) -> Self {
        let Some((rows, cols)) = self.inked_part() else {
            return self;
        };
        let size = Size {
            rows: rows.len() as u32,
            cols: cols.len() as u32,
        };
        let kept_rows = self.rows().take(rows.end).skip(rows.start);
        let ink = kept_rows.flat_map(|row| &row[cols.clone()]).copied();
        Self {
            pixels: size,
            size: Size {
                rows: shortened(self.size.rows, size.rows, self.pixels.rows),
                cols: shortened(self.size.cols, size.cols, self.pixels.cols),
            },
            ink: ink.collect(),
            is_shaded: self.is_shaded,
        }
    }

    /// The ink of each row of pixels, from the top.
    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.ink.chunks(self.pixels.cols as usize)
    }

    /// The rows and the columns of the smallest rectangle that holds every pixel that is not
    /// ground. `None` if the stencil is all ground.
    fn inked_part(&self) -> Option<(Range<usize>, Range<usize>)> {
        let is_inked = |&ink: &u8| {
            if self.is_shaded {
                ink.abs_diff(self.ink[0]) > ALIKE
            } else {
                f32::from(ink) > HALF_INK
            }
        };
        let mut part: Option<(Range<usize>, Range<usize>)> = None;
        for (y, row) in self.rows().enumerate() {
            let Some(first) = row.iter().position(is_inked) else {
                continue;
            };
            let last = row.iter().rposition(is_inked).unwrap_or(first);
            let (rows, cols) = part.get_or_insert((y..y, first..first));
            rows.end = y + 1;
            cols.start = cols.start.min(first);
            cols.end = cols.end.max(last + 1);
        }
        part
    }
}

/// What is left of a picture's side, which it states as `stated` long, when only `kept` of its
/// `pixels` pixels are kept. It is at least 1.
fn shortened(stated: u32, kept: u32, pixels: u32) -> u32 {
    let exact = f64::from(stated) * f64::from(kept) / f64::from(pixels);
    (exact.round() as u32).max(1)
}
