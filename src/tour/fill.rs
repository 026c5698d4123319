//! Stamps a tour into a buffer of integers.

use std::ops::Range;
use std::sync::Mutex;

use prefetch_index::prefetch_index;

use super::Tour;
use crate::base::message;
use crate::compose::{Block, Stamp};
use crate::support::parallel;
use crate::{Cell, Error, Window};

/// The processor is asked to load the buffer this far ahead of where it is being written.
const CELLS_AHEAD: usize = 160;

/// A thread takes this many cells at a time, which is a few tenths of a millisecond's work.
const JOB_CELLS: u32 = 1 << 20;

/// An integer type that [`Tour::fill`] can write: `u32` or `u64`.
pub trait StepInt: sealed::Sealed {}

impl StepInt for u32 {}
impl StepInt for u64 {}

/// Each type has its own `paint`, compiled here, so that a caller's build settings cannot slow it.
mod sealed {
    use crate::{Tour, Window};

    pub trait Sealed: Sized + Send {
        const MAX: u64;
        fn paint(tour: &Tour, window: Window, buffer: &mut [Self]);
    }

    impl Sealed for u32 {
        const MAX: u64 = u32::MAX as u64;
        fn paint(tour: &Tour, window: Window, buffer: &mut [Self]) {
            tour.paint(window, buffer, |first, later| first as u32 + u32::from(later));
        }
    }

    impl Sealed for u64 {
        const MAX: u64 = u64::MAX;
        fn paint(tour: &Tour, window: Window, buffer: &mut [Self]) {
            tour.paint(window, buffer, |first, later| first + u64::from(later));
        }
    }
}

impl Tour {
    /// Writes every step into `buffer`, row by row. A hole gets 0.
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
        self.fill_threaded(window, buffer, 1)
    }

    /// [`Self::fill_window`], with the rows shared among up to so many `threads`. 0 is one for each core.
    ///
    /// ```
    /// let tour = tilehop::Request::new("2000".parse()?).build()?;
    /// let mut grid = vec![0_u32; 2000 * 2000];
    /// tour.fill_threaded(tour.size().into(), &mut grid, 0)?;
    /// assert_eq!(grid.iter().max(), Some(&4_000_000));
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::fill_window`].
    pub fn fill_threaded<T: StepInt>(
        &self,
        window: Window,
        buffer: &mut [T],
        threads: usize,
    ) -> Result<(), Error> {
        self.size().check(window.bottom_right())?;
        if buffer.len() as u64 != window.size.cells() {
            return Err(Error::BufferLength { needed: window.size.cells(), found: buffer.len() });
        }
        if self.size().cells() > T::MAX {
            let size = self.size();
            return Err(Error::Limit(message!("the steps of {size} do not fit a u32; fill a buffer of u64")));
        }
        if threads == 1 || buffer.len() <= JOB_CELLS as usize {
            T::paint(self, window, buffer);
            return Ok(());
        }
        let rows =
            JOB_CELLS.div_ceil(window.size.cols).next_multiple_of(self.plan.layout().rows.usual_width());
        let parts = buffer.chunks_mut((rows as usize).saturating_mul(window.size.cols as usize));
        let parts: Vec<Mutex<&mut [T]>> = parts.map(Mutex::new).collect();
        let paint = |job: u64, (): &mut ()| {
            let top = window.origin.y + job as u32 * rows;
            let part = window.overlap(Window::spanning(top..top + rows, window.xs()));
            T::paint(self, part, &mut parts[job as usize].lock().expect("each part has one job"));
            Ok(())
        };
        parallel::in_order(parts.len() as u64, parallel::thread_count(threads), || Ok(paint), |_, ()| Ok(()))
    }

    /// [`Self::fill_window`] without its checks. `encode(first, later)` makes the element for step `first + later`.
    pub(crate) fn paint<T: Copy>(
        &self,
        window: Window,
        buffer: &mut [T],
        encode: impl Fn(u64, u8) -> T + Copy,
    ) {
        let layout = self.plan.layout();
        let width = window.size.cols as usize;
        for row in layout.rows.meeting(window.ys()) {
            let span = layout.rows.span(row);
            let band = window.overlap(Window::spanning(span.clone(), window.xs()));
            let band_buffer = &mut buffer[window.index(band.origin)..][..band.size.len()];
            let tile_rows = (band.origin.y - span.start) as usize..(band.ys().end - span.start) as usize;
            self.plan.stamps_in(row, window.xs(), |block, stamps| {
                if stamps.is_empty() {
                    return self.paint_legs(block, band, band_buffer, |step| encode(step, 0));
                }
                let x = (layout.cols.span(block.x).start - window.origin.x) as usize;
                paint_stamps(stamps, tile_rows.clone(), &mut band_buffer[x..], width, encode);
            });
        }
    }

    /// The plain way, for margins, splices, loose blocks, holes, and blocks that the window cuts.
    fn paint_legs<T: Copy>(&self, block: Block, window: Window, buffer: &mut [T], encode: impl Fn(u64) -> T) {
        if self.plan.has_holes() {
            let part = self.plan.layout().area(block).overlap(window);
            for y in part.ys() {
                buffer[window.index(Cell { y, ..part.origin })..][..part.size.cols as usize].fill(encode(0));
            }
        }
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
fn paint_stamps<T: Copy, E: Fn(u64, u8) -> T>(
    stamps: &[Stamp<'_>],
    tile_rows: Range<usize>,
    cells: &mut [T],
    width: usize,
    encode: E,
) {
    let row_of = |stamp: &Stamp<'_>, y: usize| -> [T; 8] {
        // The compiler makes a vector add of this.
        std::array::from_fn(|x| encode(stamp.first, stamp.steps[y % 5 * 5 + x]))
    };
    // Storing eight cells at once is faster than five. The next stamp overwrites the three extra ones, so
    // only the last stamp must be written exactly, by the loop below.
    let wide = if tile_rows.len() == 5 { stamps.len() - 1 } else { 0 };
    if wide > 0 {
        let mut rest = cells.chunks_mut(width);
        let mut next = || &mut rest.next().unwrap_or_default()[..5 * wide + 3];
        let mut rows = [next(), next(), next(), next(), next()];
        for (index, stamp) in stamps[..wide].iter().enumerate() {
            Stamp::fetch_ahead(stamps, index);
            for (y, row) in rows.iter_mut().enumerate() {
                row[5 * index..5 * index + 8].copy_from_slice(&row_of(stamp, y));
                prefetch_index(&**row, 5 * index + CELLS_AHEAD);
            }
        }
    }
    for (y, row) in tile_rows.zip(cells.chunks_mut(width)) {
        for (stamp, cells) in stamps.iter().zip(row.as_chunks_mut::<5>().0).skip(wide) {
            cells.copy_from_slice(&row_of(stamp, y)[..5]);
        }
    }
}
