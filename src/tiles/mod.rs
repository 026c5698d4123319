//! Tiles: tours of one block. Those of 5x5 are packed in the binary, and others are searched for.

pub(crate) mod builtin;
mod library;
pub(crate) mod margin;
mod stats;
mod turn;

pub use library::{Library, Tile};
pub use stats::Stats;
pub use turn::Turn;
