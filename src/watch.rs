use std::fmt;

/// Follows long work as it goes.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering};
/// use tilehop::{Selection, Watch};
///
/// let tiles = AtomicU64::new(0);
/// let note = |done, _total| tiles.store(done, Ordering::Relaxed);
/// Selection::new("5".parse()?).gather_watched(Watch::new().progress(&note))?;
/// assert_eq!(tiles.into_inner(), 12_400);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Watch<'a> {
    progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
}

impl<'a> Watch<'a> {
    /// Watches nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tells `callback` how much work is done, and how much there is in all: 0 if that is unknown.
    pub fn progress(self, callback: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self { progress: Some(callback) }
    }

    pub(crate) fn report(self, done: u64, total: u64) {
        if let Some(callback) = self.progress {
            callback(done, total);
        }
    }
}

impl fmt::Debug for Watch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("progress", &self.progress.is_some()).finish()
    }
}
