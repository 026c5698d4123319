//! Tiles: tours of one block. Those of 5x5 are packed in the binary, and others are searched for.

pub(crate) mod builtin;
mod convert;
mod laying;
mod library;
pub(crate) mod margin;
mod stats;
mod tile;
mod turn;

pub(crate) use laying::Laying;
pub use library::Library;
pub use stats::Stats;
pub use tile::Tile;
pub use turn::Turn;

/// The fast path loads a 5x5 tile's 25 steps as one vector of this many bytes. So a library is padded by as many.
pub(crate) const PADDED_STEPS: usize = 32;
