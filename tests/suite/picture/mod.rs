//! Pictures and printed sheets.

mod paper;
mod pictures;
mod styles;
mod svg;
