//! The command line: its messages, exit codes, files and signals.

pub mod claims;
pub mod command_line;
pub mod destinations;
pub mod folder;
pub mod promised_files;
pub mod safety;
pub mod timeouts;
#[cfg(unix)]
pub mod unix;
#[cfg(windows)]
mod windows;
