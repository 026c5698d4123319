//! One module for each command: its arguments, its help and its report.

pub mod at;
pub mod count;
pub mod draw;
pub mod manual;
pub mod orderings;
pub mod play;
pub mod puzzle;
pub mod simulate;
pub mod solve;
pub mod tiles;
pub mod tour;
pub mod verify;
