//! Parts a shape's blocks into its rim and its core.

use super::corridors::{Ground, corridors};
use crate::base::message;
use crate::cover::{BlockCells, Wanted};
use crate::support::memory;
use crate::{Block, Cell, Error};

/// A rim of so many blocks takes about half of the memory that a tour may.
const MAX_RIM_BLOCKS: usize = 250_000;

/// For each block of the board: its leg, and the lists that mark it.
const BYTES_PER_BLOCK: u64 = 60;

pub(super) struct Regions {
    pub(super) cells: BlockCells,
    /// For each block, in reading order.
    pub(super) is_core: Vec<bool>,
    /// In reading order.
    pub(super) rim: Vec<Block>,
}

impl Regions {
    /// A block is of the core if it and the eight around it are whole, and it holds no chosen end. Corridors through
    /// the core then join the parts of the rim, so that one path can take them all.
    pub(super) fn new(cells: BlockCells, wanted: Wanted) -> Result<Self, Error> {
        let layout = &cells.layout;
        memory::require(BYTES_PER_BLOCK * layout.blocks())?;
        let is_whole = |block: Block| cells.of(block) == BlockCells::WHOLE;
        let is_inside = |block: Block| {
            is_whole(block)
                && Block::AROUND
                    .into_iter()
                    .all(|way| is_whole(block.beside(way)))
        };
        let mut is_core: Vec<bool> = layout
            .blocks_meeting(layout.size.into())
            .map(is_inside)
            .collect();
        wanted
            .chosen()
            .for_each(|cell| is_core[layout.place(Block::holding(cell)) as usize] = false);

        let ground = |block: Block| match is_core[layout.place(block) as usize] {
            true => Ground::Open,
            false if is_whole(block) => Ground::Part,
            false => Ground::Shut,
        };
        for block in corridors(layout, ground) {
            is_core[layout.place(block) as usize] = false;
        }
        let rim: Vec<Block> = cells
            .blocks()
            .filter(|&block| !is_core[layout.place(block) as usize])
            .collect();
        if rim.len() > MAX_RIM_BLOCKS {
            let blocks = rim.len();
            return Err(Error::Limit(message!(
                "up to 250,000 blocks of a shape may be at or beside its edges, and this has {blocks}; take a smaller size"
            )));
        }
        Ok(Self {
            cells,
            is_core,
            rim,
        })
    }

    pub(super) fn has_core(&self) -> bool {
        self.is_core.contains(&true)
    }

    pub(super) fn is_in_core(&self, cell: Cell) -> bool {
        self.is_core[self.cells.layout.place(Block::holding(cell)) as usize]
    }
}
