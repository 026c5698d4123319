use crate::compose::Layout;
use crate::{Block, Cell, Shape};

/// A set of cells, as 25 bits for each block of a layout of fives.
#[derive(Clone)]
pub(crate) struct BlockCells {
    pub(crate) layout: Layout,
    bits: Vec<u32>,
}

impl BlockCells {
    /// The bits of a block that has all its cells.
    pub(crate) const WHOLE: u32 = (1 << 25) - 1;

    pub(crate) fn new(layout: &Layout, cells: &[Cell]) -> Self {
        let mut set = Self {
            layout: *layout,
            bits: vec![0; layout.blocks() as usize],
        };
        cells.iter().for_each(|&cell| set.toggle(cell));
        set
    }

    pub(crate) fn of_shape(layout: &Layout, shape: &Shape) -> Self {
        let mut set = Self::new(layout, &[]);
        for y in 0..shape.size().rows {
            let row = &mut set.bits[layout.place(Block { y: y / 5, x: 0 }) as usize..];
            for run in shape.row(y) {
                // The first so many columns of this row of a block.
                let columns = |count: u32| ((1 << count) - 1) << (y % 5 * 5);
                let blocks = &mut row[run.start as usize / 5..=(run.end as usize - 1) / 5];
                // No run overlaps another, so the ends can be set too far and then cut back.
                blocks.iter_mut().for_each(|bits| *bits ^= columns(5));
                blocks[0] ^= columns(run.start % 5);
                blocks[blocks.len() - 1] ^= columns(5) ^ columns((run.end - 1) % 5 + 1);
            }
        }
        set
    }

    /// A block off the board has none.
    #[inline]
    pub(crate) fn of(&self, block: Block) -> u32 {
        if self.layout.contains(block) {
            self.bits[self.layout.place(block) as usize]
        } else {
            0
        }
    }

    pub(crate) fn count(&self) -> u64 {
        self.bits
            .iter()
            .map(|bits| u64::from(bits.count_ones()))
            .sum()
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.of(Block::holding(cell)) >> (cell.y % 5 * 5 + cell.x % 5) & 1 == 1
    }

    pub(crate) fn toggle(&mut self, cell: Cell) {
        self.bits[self.layout.place(Block::holding(cell)) as usize] ^=
            1 << (cell.y % 5 * 5 + cell.x % 5);
    }

    /// The blocks that have any cell, in reading order.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block> {
        (0..)
            .zip(&self.bits)
            .filter(|&(_, &bits)| bits != 0)
            .map(|(place, _)| self.layout.block_at(place))
    }
}
