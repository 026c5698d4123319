//! Handles what ends the process from outside, for two purposes.
//!
//! A limit of the system, on memory or on the size of a file, must give exit code 2 and not a
//! crash. And no signal that can be caught may leave a temporary file behind.
//!
//! Both modules have the same functions, and the one for Unix says what each is for.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
