//! Tiles: tours of one block. Those of 5x5 are packed in the binary, and others are searched for.

pub(crate) mod builtin;
mod library;
pub(crate) mod margin;
mod stats;
mod turn;

pub use library::{Library, Tile};
pub use stats::Stats;
pub use turn::Turn;

/// A 5x5 tile's steps are read as this many bytes, and so many follow the last tile of a library.
pub(crate) const PADDED_STEPS: usize = 32;
