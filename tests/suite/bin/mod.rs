//! The command line: its messages, exit codes, files and signals.

pub mod claims;
pub mod command_line;
pub mod destinations;
pub mod folder;
pub mod promised_files;
pub mod safety;
pub mod signals;
pub mod timeouts;
