//! The tests of the command line that need Unix: its shell, devices, links, modes and signals.

mod files;
#[cfg(target_os = "linux")]
mod linux;
pub mod shell;
mod signals;
