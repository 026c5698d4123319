//! The two callbacks by which a caller follows long work and cancels it.

use std::fmt;

use crate::Error;

/// Follows long work as it goes, and can cancel it.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering};
/// use tilehop::{Selection, Watch};
///
/// let tiles = AtomicU64::new(0);
/// let note = |done, _total| tiles.store(done, Ordering::Relaxed);
/// Selection::new("5".parse()?).watch(Watch::new().progress(&note)).gather()?;
/// assert_eq!(tiles.into_inner(), 12_400);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Watch<'a> {
    progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
    cancel: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl<'a> Watch<'a> {
    /// Watches nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tells `callback` how much work is done, and how much there is in all: 0 if that is unknown.
    pub fn progress(self, callback: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self {
            progress: Some(callback),
            ..self
        }
    }

    /// Asks `is_cancelled` many times a second, and stops the work once it says so. A solver then
    /// answers with what it knows, and anything else fails with [`Error::Cancelled`].
    pub fn cancel_if(self, is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self {
            cancel: Some(is_cancelled),
            ..self
        }
    }

    /// A copy of this watch that can cancel but reports nothing. It is for a part of some work,
    /// which is cancelled with the whole and has no progress of its own to tell.
    pub(crate) fn without_progress(self) -> Self {
        Self {
            progress: None,
            ..self
        }
    }

    pub(crate) fn is_cancelled(self) -> bool {
        self.cancel.is_some_and(|is_cancelled| is_cancelled())
    }

    /// Fails with [`Error::Cancelled`] if the caller has cancelled the work.
    pub(crate) fn check(self) -> Result<(), Error> {
        if self.is_cancelled() {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Reports that `done` of `total` units of work are done, and then fails if the work is
    /// cancelled.
    pub(crate) fn advance(self, done: u64, total: u64) -> Result<(), Error> {
        self.report(done, total);
        self.check()
    }

    /// Tells the progress callback, if there is one, that `done` of `total` units of work are done.
    /// A `total` of 0 means that it is unknown.
    pub(crate) fn report(self, done: u64, total: u64) {
        if let Some(callback) = self.progress {
            callback(done, total);
        }
    }
}

impl fmt::Debug for Watch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch")
            .field("progress", &self.progress.is_some())
            .field("cancel", &self.cancel.is_some())
            .finish()
    }
}
