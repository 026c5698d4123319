//! Puts a tour together in step order, from single cells and from tiles.

use std::ops::Range;

use smallvec::smallvec;

use super::link::{Section, Stored};
use super::tile_source::{LooseTile, TileId, TileSource};
use super::{Block, Composition, Layout};
use crate::support::seed::Seed;
use crate::{Cell, Tile};

pub(super) struct Assembly {
    tiles: TileSource,
    stored: Stored,
}

impl Assembly {
    /// The layout must be one of fives.
    pub(super) fn new(layout: &Layout, legs: usize) -> Self {
        Self {
            tiles: TileSource::new(*layout, None, Seed::FIXED),
            stored: Stored::new(layout, legs),
        }
    }

    /// Adds the next cells, which makes their blocks loose.
    pub(super) fn push_cells(&mut self, cells: &[Cell]) {
        let (TileSource { layout, loose, .. }, block_of) =
            (&mut self.tiles, |cell: &Cell| Block::holding(*cell));
        for cells in cells.chunk_by(|a, b| block_of(a) == block_of(b)) {
            let (block, unvisited) = (
                block_of(&cells[0]),
                LooseTile {
                    steps: [Tile::HOLE; _],
                    path: [0; _],
                    len: 0,
                },
            );
            let (area, tile) = (layout.area(block), loose.entry(block).or_insert(unvisited));
            let from = tile.len;
            for index in cells.iter().map(|&cell| area.index(cell)) {
                (tile.steps[index], tile.path[usize::from(tile.len)]) = (tile.len, index as u8);
                tile.len += 1;
            }
            self.stored
                .push(layout.place(block), TileId::LOOSE, from..tile.len);
        }
    }

    /// Adds some `steps` of a built-in tile, counted from 0.
    pub(super) fn push_tile(&mut self, block: Block, tile: TileId, steps: Range<u8>) {
        self.stored
            .push(self.tiles.layout.place(block), tile, steps);
    }

    pub(super) fn finish(self) -> Composition {
        Composition::new(self.tiles, smallvec![Section::Stored(self.stored)], None)
    }
}

impl Composition {
    /// The tour that takes the cells of `path`, on a layout of fives.
    pub(crate) fn along(layout: &Layout, path: &[Cell]) -> Self {
        let mut assembly = Assembly::new(layout, path.len());
        assembly.push_cells(path);
        assembly.finish()
    }
}
