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
pub(crate) use tile::OwnedTile;
pub use tile::Tile;
pub use turn::Turn;

/// The fast path loads eight steps at once from any cell of a tile, and tests no bounds. So this many bytes can be read
/// from the start of any tile's steps.
pub(crate) const PADDED_STEPS: usize = 256 + 8;

/// A tile's steps by cell, from 0, and then bytes of no meaning.
pub(crate) type PaddedSteps = [u8; PADDED_STEPS];
