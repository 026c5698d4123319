//! Stamps a tour into a buffer of integers.

use std::sync::Mutex;

use super::Tour;
use crate::base::message;
use crate::support::parallel;
use crate::{Error, Window};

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
        let rows = JOB_CELLS
            .div_ceil(window.size.cols)
            .next_multiple_of(self.plan.layout().rows.usual_width());
        let parts = buffer.chunks_mut((rows as usize).saturating_mul(window.size.cols as usize));
        let parts: Vec<Mutex<&mut [T]>> = parts.map(Mutex::new).collect();
        let paint = |job: u64, (): &mut ()| {
            let top = window.origin.y + job as u32 * rows;
            let part = window.overlap(Window::spanning(top..top + rows, window.xs()));
            T::paint(
                self,
                part,
                &mut parts[job as usize].lock().expect("each part has one job"),
            );
            Ok(())
        };
        parallel::in_order(
            parts.len() as u64,
            parallel::thread_count(threads),
            || Ok(paint),
            |_, ()| Ok(()),
        )
    }
}
