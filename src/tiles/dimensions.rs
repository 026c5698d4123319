//! The dimensions of the tables of tiles. The build script compiles this file too, so it imports
//! nothing.

/// The number of cells along each side of an ordinary block.
pub(crate) const BLOCK_SIDE: u32 = 5;

/// The number of cells in an ordinary block.
pub(crate) const BLOCK_CELLS: usize = (BLOCK_SIDE * BLOCK_SIDE) as usize;

/// The number of bytes that can be read from the start of any tile's steps. The fast path loads
/// eight steps at once from any cell number that fits in a byte, and tests no bounds, so every
/// table of steps ends in padding.
pub(crate) const PADDED_STEPS: usize = 256 + 8;
