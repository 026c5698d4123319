//! Fills a caller's buffer with a tour's steps, on one thread or several. `paint` does the writing.

use std::sync::Mutex;

use super::Tour;
use crate::base::message;
use crate::support::parallel;
use crate::{Error, Window};

/// About how many cells a thread fills in one job of [`Tour::fill_threaded`]. A job lasts a few
/// tenths of a millisecond.
const JOB_CELLS: u32 = 1 << 20;

/// An integer type that [`Tour::fill`] can write: `u32` or `u64`.
pub trait StepInt: sealed::Sealed {}

impl StepInt for u32 {}
impl StepInt for u64 {}

/// Keeps other crates from implementing [`StepInt`], and gives each integer type a `paint` that is
/// not generic. It is therefore compiled in this crate, where a caller's settings cannot slow it.
mod sealed {
    use crate::{Tour, Window};

    pub trait Sealed: Sized + Send {
        const MAX: u64;
        fn paint(tour: &Tour, window: Window, buffer: &mut [Self]);
    }

    impl Sealed for u32 {
        const MAX: u64 = u32::MAX as u64;
        fn paint(tour: &Tour, window: Window, buffer: &mut [Self]) {
            tour.paint(window, buffer, |first, later| {
                (first as u32).wrapping_add(later.into())
            });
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
    /// buffer has one element for each of its cells, and [`Error::Limit`] if the board's number of
    /// cells does not fit `T`.
    pub fn fill_window<T: StepInt>(&self, window: Window, buffer: &mut [T]) -> Result<(), Error> {
        self.fill_threaded(window, buffer, 1)
    }

    /// [`Self::fill_window`], with the rows shared among at most `threads` threads. 0 asks for
    /// one on each core.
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
            return Err(Error::BufferLength {
                needed: window.size.cells(),
                found: buffer.len(),
            });
        }
        if self.size().cells() > T::MAX {
            let size = self.size();
            return Err(Error::Limit(message!(
                "the steps of {size} do not fit a u32; fill a buffer of u64"
            )));
        }
        if threads == 1 || buffer.len() <= JOB_CELLS as usize {
            T::paint(self, window, buffer);
            return Ok(());
        }
        self.paint_in_parallel(window, buffer, parallel::thread_count(threads))
    }

    /// Cuts `window` into bands of rows, and has `threads` threads paint them into `buffer`.
    fn paint_in_parallel<T: StepInt>(
        &self,
        window: Window,
        buffer: &mut [T],
        threads: usize,
    ) -> Result<(), Error> {
        let block_rows = self.layout().rows().usual_width();
        let band_rows = JOB_CELLS
            .div_ceil(window.size.cols)
            .next_multiple_of(block_rows);
        let band_cells = (band_rows as usize).saturating_mul(window.size.cols as usize);
        // No two threads take one band. The locks are only how safe code hands them out.
        let bands: Vec<Mutex<&mut [T]>> = buffer.chunks_mut(band_cells).map(Mutex::new).collect();

        let paint_band = |number: u64, (): &mut ()| {
            let top = window.origin.y + number as u32 * band_rows;
            let band = window.overlap(Window::spanning(top..top + band_rows, window.xs()));
            let mut cells = bands[number as usize]
                .lock()
                .expect("each band has one job");
            T::paint(self, band, &mut cells);
            Ok(())
        };
        let new_worker = || Ok(paint_band);
        let when_painted = |_, (): &()| Ok(());
        parallel::in_order(bands.len() as u64, threads, new_worker, when_painted)
    }
}
