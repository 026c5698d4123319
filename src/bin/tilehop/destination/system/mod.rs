//! The file operations that differ between Unix and Windows. Both modules have the same functions.
//! The one for Unix says what each is for, and the one for Windows only how it differs.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
