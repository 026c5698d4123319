//! Keeps track of the process's one temporary file, so that it is removed even if a signal or the
//! deadline ends the process.
//!
//! The file's name is in a static, because the threads that wait for a signal or for the deadline
//! must be able to remove the file too.

use std::fs::File;
use std::io;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::{NamedTempFile, TempPath};

use crate::signals;

/// The name of the temporary file that an output is being written to, if there is one. Dropping the
/// name removes the file. A signal or a deadline must take this lock before it ends the process, so
/// holding the lock keeps the process alive.
static NAME: Mutex<Option<TempPath>> = Mutex::new(None);

/// Locks the name of the process's temporary file, even if a thread panicked while it held the
/// lock.
fn lock_name() -> MutexGuard<'static, Option<TempPath>> {
    NAME.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary file, for a process that is about to end.
pub fn abandon_temporary_file() {
    let mut name = lock_name();
    *name = None;
    // Keeping the lock stops another file from being made in the last moment.
    std::mem::forget(name);
}

/// A guard for the process's one temporary file. Dropping the guard removes the file.
pub struct Temporary(());

impl Temporary {
    /// Has `create` make the temporary file, and returns it with its guard. From now on a signal
    /// removes the file before it ends the process.
    pub fn new(create: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<(File, Self)> {
        static WATCHING: Once = Once::new();
        WATCHING.call_once(|| signals::before_ending(abandon_temporary_file));
        let mut name = lock_name();
        let (file, path) = create()?.into_parts();
        *name = Some(path);
        signals::require_clean_up();
        Ok((file, Self(())))
    }

    /// Hands the temporary file's name to `put_in_place`. No signal that can be caught ends the
    /// process until that returns.
    pub fn finish(self, put_in_place: impl FnOnce(TempPath) -> io::Result<()>) -> io::Result<()> {
        let mut name = lock_name();
        match name.take() {
            Some(path) => put_in_place(path),
            None => Ok(()),
        }
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        *lock_name() = None;
        signals::waive_clean_up();
    }
}
