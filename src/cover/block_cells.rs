//! A set of cells that is stored block by block, so that one comparison tells whether a block is
//! whole or empty.

use super::spot::{CELLS_PER_BLOCK, place_in_block};
use crate::compose::Layout;
use crate::{Block, Cell, Shape};

/// A set of cells, as 25 bits for each block of a layout whose blocks are all 5x5.
#[derive(Clone)]
pub(crate) struct BlockCells {
    layout: Layout,
    /// For each block in reading order, a bit for each of its cells, also in reading order.
    bits: Vec<u32>,
}

impl BlockCells {
    /// The bits of a block that has all its cells.
    pub(crate) const WHOLE: u32 = (1 << CELLS_PER_BLOCK) - 1;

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
            let first_block = layout.place(Block { y: y / 5, x: 0 });
            let row = &mut set.bits[first_block as usize..];
            // The bits of the leftmost `count` cells of a block, in the row `y`.
            let leftmost = |count: u32| ((1 << count) - 1) << (y % 5 * 5);
            for run in shape.row(y) {
                let last = run.end - 1;
                let blocks = &mut row[run.start as usize / 5..=last as usize / 5];
                // Flip the row in every block that the run meets, and then flip back the cells
                // before and after it. No run overlaps another, so flipping a cell sets it.
                for bits in blocks.iter_mut() {
                    *bits ^= leftmost(5);
                }
                blocks[0] ^= leftmost(run.start % 5);
                blocks[blocks.len() - 1] ^= leftmost(5) ^ leftmost(last % 5 + 1);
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
