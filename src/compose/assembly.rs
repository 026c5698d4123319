//! Puts a tour together in step order, from cells and tiles that are already chosen.
//!
//! Mixing, rocks and the rim of a shape give single cells, and the core of a shape gives tiles.
//! An [`Assembly`] takes both and stores them as legs, so that such a tour is written out by the
//! same code as any other. A block that is given single cells becomes a loose block.

use std::ops::Range;

use smallvec::smallvec;

use super::link::{Section, Stored};
use super::tile_source::{TileId, TileSource};
use super::{Block, Composition, Layout};
use crate::Cell;
use crate::support::seed::Seed;

/// A builder of a [`Composition`], to which cells and tiles are appended in step order.
pub(super) struct Assembly {
    tiles: TileSource,
    /// The legs that have been appended.
    stored: Stored,
}

impl Assembly {
    /// Begins an empty tour, with room for `expected_legs` legs. `layout` must be cut as by
    /// [`Layout::of_fives`].
    pub(super) fn new(layout: &Layout, expected_legs: usize) -> Self {
        Self {
            tiles: TileSource::builtin(*layout, Seed::FIXED),
            stored: Stored::new(layout, expected_legs),
        }
    }

    /// Appends `cells` to the tour, and so makes their blocks loose. Consecutive cells in one block
    /// become one leg.
    pub(super) fn push_cells(&mut self, cells: &[Cell]) {
        for leg_cells in cells.chunk_by(|&a, &b| Block::holding(a) == Block::holding(b)) {
            let block = Block::holding(leg_cells[0]);
            let area = self.tiles.layout().area(block);
            let tile = self.tiles.make_loose(block);
            let from = tile.len();
            for &cell in leg_cells {
                tile.push(area.index(cell));
            }
            let to = tile.len();
            self.push_tile(block, TileId::LOOSE, from..to);
        }
    }

    /// Appends one leg to the tour: the `steps` of `tile`, counted from 0, in `block`.
    #[inline]
    pub(super) fn push_tile(&mut self, block: Block, tile: TileId, steps: Range<u8>) {
        let place = self.tiles.layout().place(block);
        self.stored.push(place, tile, steps);
    }

    pub(super) fn finish(self) -> Composition {
        Composition::new(self.tiles, smallvec![Section::Stored(self.stored)], None)
    }
}

impl Composition {
    /// Makes the tour that takes the cells of `path` in order. `layout` must be cut as by
    /// [`Layout::of_fives`].
    pub(crate) fn along(layout: &Layout, path: &[Cell]) -> Self {
        let mut assembly = Assembly::new(layout, path.len());
        assembly.push_cells(path);
        assembly.finish()
    }
}
