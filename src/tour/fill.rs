//! Stamps a tour into a buffer of integers.

use std::ops::Range;

use prefetch_index::prefetch_index;

use super::Tour;
use crate::plan::{Block, Stamp};
use crate::{Error, Window};

/// A large buffer pushes the library out of cache, so both are fetched this far ahead.
const TILES_AHEAD: usize = 12;
const CELLS_AHEAD: usize = 160;

/// An integer type that [`Tour::fill`] can write: `u32` or `u64`.
pub trait StepInt: sealed::Sealed {}

impl StepInt for u32 {}
impl StepInt for u64 {}

/// Each type has its own `paint`, compiled here, so that a caller's build settings cannot slow it.
mod sealed {
    use crate::{Tour, Window};

    pub trait Sealed: Sized {
        const MAX: u64;
        fn paint(tour: &Tour, window: Window, buffer: &mut [Self]);
    }

    impl Sealed for u32 {
        const MAX: u64 = u32::MAX as u64;
        fn paint(tour: &Tour, window: Window, buffer: &mut [Self]) {
            tour.paint(window, buffer, |step| step as u32);
        }
    }

    impl Sealed for u64 {
        const MAX: u64 = u64::MAX;
        fn paint(tour: &Tour, window: Window, buffer: &mut [Self]) {
            tour.paint(window, buffer, |step| step);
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
        T::paint(self, window, buffer);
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
                let x = (5 * block.x - window.origin.x) as usize;
                press(stamps, tile_rows.clone(), &mut band_buffer[x..], width, encode);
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

/// Writes some rows of each stamp, side by side, into rows of `cells` that lie `width` apart.
///
/// It takes a tile at a time, so that fetching tiles overlaps with waiting for memory.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn press<T, E: Fn(u64) -> T>(
    stamps: &[Stamp<'_>],
    tile_rows: Range<usize>,
    cells: &mut [T],
    width: usize,
    encode: E,
) {
    // The compiler makes a vector add of this.
    let write = |stamp: &Stamp<'_>, y: usize, cells: &mut [T; 5]| {
        let steps = &stamp.steps.as_chunks::<5>().0[y];
        *cells = std::array::from_fn(|x| encode(stamp.first + u64::from(steps[x])));
        prefetch_index(&*cells, CELLS_AHEAD);
    };
    let mut rows = cells.chunks_mut(width).map(|row| &mut row.as_chunks_mut::<5>().0[..stamps.len()]);
    if tile_rows.len() == 5 {
        let [a, b, c, d, e] = std::array::from_fn(|_| rows.next().unwrap_or_default());
        let columns = a.iter_mut().zip(b).zip(c).zip(d).zip(e);
        for (index, (stamp, ((((a, b), c), d), e))) in stamps.iter().zip(columns).enumerate() {
            let coming = stamps.get(index + TILES_AHEAD).unwrap_or(stamp).steps;
            [0, 24].into_iter().for_each(|cell| prefetch_index(coming, cell));
            [a, b, c, d, e].into_iter().enumerate().for_each(|(y, cells)| write(stamp, y, cells));
        }
    } else {
        tile_rows
            .zip(rows)
            .for_each(|(y, row)| stamps.iter().zip(row).for_each(|(stamp, cells)| write(stamp, y, cells)));
    }
}
