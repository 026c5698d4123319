//! A set of cells that is stored block by block, so that one comparison tells whether a block is
//! whole or empty.

use super::spot::place_in_block;
use crate::compose::Layout;
use crate::tiles::{BLOCK_CELLS, BLOCK_SIDE};
use crate::{Block, Cell, Shape};

/// A set of cells, as 25 bits for each block of a layout whose blocks are all 5x5.
#[derive(Clone)]
pub(crate) struct BlockCells {
    layout: Layout,
    /// For each block in reading order, a bit for each of its cells, also in reading order.
    bits: Vec<u32>,
}

impl BlockCells {
    /// The mask of a 5x5 block that has all its cells, in a set that keeps a bit for each cell.
    pub(crate) const WHOLE: u32 = (1 << BLOCK_CELLS) - 1;

    /// The set of `cells`, in which no cell may come twice.
    pub(crate) fn new(layout: &Layout, cells: &[Cell]) -> Self {
        let mut set = Self {
            layout: *layout,
            bits: vec![0; layout.blocks() as usize],
        };
        for &cell in cells {
            set.toggle(cell);
        }
        set
    }

    /// The set of the cells of `shape`.
    pub(crate) fn of_shape(layout: &Layout, shape: &Shape) -> Self {
        let mut set = Self::new(layout, &[]);
        for y in 0..shape.size().rows {
            let first_block = layout.place(Block {
                y: y / BLOCK_SIDE,
                x: 0,
            });
            let row = &mut set.bits[first_block as usize..];
            // The bits of the leftmost `count` cells of a block, in the row `y`.
            let leftmost = |count: u32| ((1 << count) - 1) << (y % BLOCK_SIDE * BLOCK_SIDE);
            for run in shape.row(y) {
                let last = run.end - 1;
                let first_col = run.start as usize / BLOCK_SIDE as usize;
                let last_col = last as usize / BLOCK_SIDE as usize;
                let blocks = &mut row[first_col..=last_col];
                // Flip the row in every block that the run meets, and then flip back the cells
                // before and after it. No run overlaps another, so flipping a cell sets it.
                for bits in blocks.iter_mut() {
                    *bits ^= leftmost(BLOCK_SIDE);
                }
                blocks[0] ^= leftmost(run.start % BLOCK_SIDE);
                blocks[blocks.len() - 1] ^= leftmost(BLOCK_SIDE) ^ leftmost(last % BLOCK_SIDE + 1);
            }
        }
        set
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The cells of the set that lie in `block`, as 25 bits. A block off the board has none.
    #[inline]
    pub(crate) fn of(&self, block: Block) -> u32 {
        if self.layout.contains(block) {
            self.bits[self.layout.place(block) as usize]
        } else {
            0
        }
    }

    /// The number of cells in the set.
    pub(crate) fn count(&self) -> u64 {
        self.bits
            .iter()
            .map(|bits| u64::from(bits.count_ones()))
            .sum()
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.of(Block::holding(cell)) >> place_in_block(cell) & 1 == 1
    }

    /// Adds `cell` to the set, or removes it if it is there.
    pub(crate) fn toggle(&mut self, cell: Cell) {
        let index = self.layout.place(Block::holding(cell)) as usize;
        self.bits[index] ^= 1 << place_in_block(cell);
    }

    /// The blocks that have any cell, in reading order.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block> {
        (0..)
            .zip(&self.bits)
            .filter(|&(_, &bits)| bits != 0)
            .map(|(place, _)| self.layout.block_at(place))
    }
}
