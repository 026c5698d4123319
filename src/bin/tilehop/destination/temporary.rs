//! Keeps a temporary file, and removes it before a signal ends the process.

use std::fs::File;
use std::io;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::{NamedTempFile, TempPath};

use crate::signals;

/// Whoever holds the lock also holds off the end of the process.
static NAME: Mutex<Option<TempPath>> = Mutex::new(None);

fn name() -> MutexGuard<'static, Option<TempPath>> {
    NAME.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary file, for a process that is about to end.
pub fn abandon_temporary_file() {
    let mut kept = name();
    kept.take();
    // Keeping the lock stops another file from being made in the last moment.
    std::mem::forget(kept);
}

/// The name of the process's one temporary file. Dropping it removes the file.
pub struct Temporary(());

impl Temporary {
    pub fn new(create: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<(File, Self)> {
        static WATCHING: Once = Once::new();
        WATCHING.call_once(|| signals::before_ending(abandon_temporary_file));
        let mut kept = name();
        let (file, path) = create()?.into_parts();
        *kept = Some(path);
        signals::set_clean_up_needed(true);
        Ok((file, Self(())))
    }

    /// Hands the name to `put_in_place`, which no signal interrupts.
    pub fn finish(self, put_in_place: impl FnOnce(TempPath) -> io::Result<()>) -> io::Result<()> {
        let mut kept = name();
        kept.take().map_or(Ok(()), put_in_place)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        name().take();
        signals::set_clean_up_needed(false);
    }
}
