//! Windows has no signals, but it has the console's events: Ctrl-C, Ctrl-Break and the closing of
//! the window.
//!
//! It has no limit on a file's size to pass, and an abort ends the process with no handler called.
//! So the three functions that deal with those have nothing to do.

use std::sync::OnceLock;

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::core::BOOL;

use crate::win32;

/// What to do before an event of the console ends the process.
static CLEAN_UP: OnceLock<fn()> = OnceLock::new();

/// Has `clean_up` called before an event of the console ends the process.
pub fn before_ending(clean_up: fn()) {
    CLEAN_UP.get_or_init(|| clean_up);
    // If Windows refuses, the events keep their usual effect.
    let _ = win32::on_console_event(clean_up_and_exit);
}

/// Cleans up, and exits with the code that Windows gives to a process that such an event ends.
///
/// When the window is closed, the process ends as soon as this returns. So this cannot hand the
/// work to another thread, as the crates for Ctrl-C do.
extern "system" fn clean_up_and_exit(_event: u32) -> BOOL {
    if let Some(clean_up) = CLEAN_UP.get() {
        clean_up();
    }
    std::process::exit(STATUS_CONTROL_C_EXIT)
}

pub fn fail_at_limits() {}

pub fn require_clean_up() {}

pub fn waive_clean_up() {}
