//! Stamps a tour into a buffer of integers.

use super::Tour;
use crate::plan::{Block, Stamp};
use crate::{Error, Window};

/// An integer type that [`Tour::fill`] can write: `u32` or `u64`.
pub trait StepInt: sealed::Sealed {}

impl StepInt for u32 {}
impl StepInt for u64 {}

mod sealed {
    pub trait Sealed: Copy {
        const MAX: u64;
        fn narrow(step: u64) -> Self;
    }

    impl Sealed for u32 {
        const MAX: u64 = u32::MAX as u64;
        fn narrow(step: u64) -> Self {
            step as u32
        }
    }

    impl Sealed for u64 {
        const MAX: u64 = u64::MAX;
        fn narrow(step: u64) -> Self {
            step
        }
    }
}

impl Tour {
    /// Writes every step into `buffer`, row by row.
    ///
    /// ```
    /// let tour = tilehop::Request::new("10".parse()?).build()?;
    /// let mut grid = [0_u32; 100];
    /// tour.fill(&mut grid)?;
    /// assert_eq!(grid.iter().sum::<u32>(), 5050);
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::fill_window`].
    pub fn fill<T: StepInt>(&self, buffer: &mut [T]) -> Result<(), Error> {
        self.fill_window(self.size().into(), buffer)
    }

    /// Writes the steps of `window` into `buffer`, row by row.
    ///
    /// # Errors
    /// [`Error::OffBoard`] if the window overhangs the board, [`Error::BufferLength`] unless the
    /// buffer has one element for each of its cells, and [`Error::Limit`] if the tour's last step
    /// does not fit `T`.
    pub fn fill_window<T: StepInt>(&self, window: Window, buffer: &mut [T]) -> Result<(), Error> {
        self.size().check(window.bottom_right())?;
        if buffer.len() as u64 != window.size.cells() {
            return Err(Error::BufferLength { needed: window.size.cells(), found: buffer.len() });
        }
        if self.size().cells() > T::MAX {
            return Err(Error::Limit(format!(
                "the steps of {} do not fit a u32; fill a buffer of u64",
                self.size()
            )));
        }
        self.paint(window, buffer, T::narrow);
        Ok(())
    }

    /// [`Self::fill_window`], for arguments known to be sound, and any encoding of a step.
    pub(crate) fn paint<T: Copy>(&self, window: Window, buffer: &mut [T], encode: impl Fn(u64) -> T + Copy) {
        let layout = self.plan.layout();
        let width = window.size.cols as usize;
        for row in layout.rows.meeting(window.ys()) {
            let span = layout.rows.span(row);
            let band = window.overlap(Window::spanning(span.clone(), window.xs()));
            let band_buffer = &mut buffer[window.index(band.origin)..][..band.size.len()];
            let tile_rows = (band.origin.y - span.start) as usize..(band.ys().end - span.start) as usize;
            self.plan.stamps_in(row, window.xs(), |block, stamps| {
                if stamps.is_empty() {
                    return self.paint_legs(block, band, band_buffer, encode);
                }
                let x = (5 * block.col - window.origin.x) as usize;
                for (cells, y) in band_buffer.chunks_exact_mut(width).zip(tile_rows.clone()) {
                    press(stamps, y, &mut cells[x..], encode);
                }
            });
        }
    }

    /// The plain way, for margins, splices, and blocks that the window cuts.
    fn paint_legs<T>(&self, block: Block, window: Window, buffer: &mut [T], encode: impl Fn(u64) -> T) {
        self.plan.legs_in(block, |leg| {
            for cell in leg.area.overlap(window).iter() {
                if let Some(step) = leg.step_at(leg.area.index(cell)) {
                    buffer[window.index(cell)] = encode(step);
                }
            }
        });
    }
}

/// Writes row `y` of each stamp, side by side. The compiler makes a vector add of each.
#[inline(never)]
fn press<T>(stamps: &[Stamp], y: usize, cells: &mut [T], encode: impl Fn(u64) -> T) {
    for (cells, stamp) in cells.as_chunks_mut::<5>().0.iter_mut().zip(stamps) {
        for (cell, &step) in cells.iter_mut().zip(&stamp.steps.as_chunks::<5>().0[y]) {
            *cell = encode(stamp.first + u64::from(step));
        }
    }
}
