//! Checks boards that are too large to hold as a [`Board`](super::Board).
//!
//! `board/check.rs` gives the same verdicts far more plainly, but needs 16 bytes for each cell. A
//! grid is checked here with seven rows in memory, and a list of cells with a bit for each cell.
//!
//! A grid's faults are less exact here: a repeated step may lack its other cell, and steps that run
//! past the number of cells may be reported at the last of them.

mod grid;
mod list;

pub(crate) use grid::{GridCheck, MAX_COLS};
pub(crate) use list::check_path;
