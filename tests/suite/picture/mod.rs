//! Pictures and printed sheets.

pub mod paper;
pub mod pictures;
