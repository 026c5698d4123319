//! What a loose block has in place of a tile.
//!
//! A tour may come to a loose block many times. Ranking the block's cells in the order of their
//! visits makes each visit a range of ranks, just as a leg is a range of a real tile's steps.

use crate::tiles::BLOCK_CELLS;
use crate::{Size, Tile};

/// The cells of a loose block that the tour visits, ranked from 0 in the order of their steps.
pub(super) struct LooseTile {
    /// The rank of each cell of the block, or [`Tile::HOLE`] for one that is not visited.
    ranks: [u8; BLOCK_CELLS],
    /// The cell of each rank. Only the first `len` elements are in use.
    path: [u8; BLOCK_CELLS],
    len: u8,
}

impl LooseTile {
    /// The tile of a loose block in which the tour has visited no cell yet.
    pub(super) const EMPTY: Self = Self {
        ranks: [Tile::HOLE; _],
        path: [0; _],
        len: 0,
    };

    /// The number of the loose block's cells that the tour has visited so far.
    #[inline]
    pub(super) fn len(&self) -> u8 {
        self.len
    }

    /// Records that `cell`, numbered in reading order, is the next cell of this loose block that
    /// the tour visits.
    #[inline]
    pub(super) fn push(&mut self, cell: usize) {
        let rank = self.len;
        self.ranks[cell] = rank;
        self.path[usize::from(rank)] = cell as u8;
        self.len = rank + 1;
    }

    /// Borrows this as the [`Tile`] of a loose block of `size`. Its steps are the ranks of the
    /// block's cells, in the order in which the tour visits them.
    #[inline]
    pub(super) fn tile(&self, size: Size) -> Tile<'_> {
        Tile {
            size,
            steps: &self.ranks[..size.len()],
            path: &self.path[..usize::from(self.len)],
        }
    }
}
