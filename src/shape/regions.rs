//! Divides a shape's blocks into its rim, whose cells are toured one by one, and its core, which is
//! made of tiles.
//!
//! A block belongs to the core if it and the eight blocks around it are whole, and it holds no
//! chosen end. That can leave the rim in several parts, such as the outline of a disc and the ring
//! around a hole in it. Corridors through the core are then added to the rim, so that one path can
//! take in all its parts.

use super::corridors::{Ground, corridors};
use crate::base::{Wanted, message};
use crate::cover::BlockCells;
use crate::support::memory;
use crate::{Block, Cell, Error};

/// The most blocks that a shape's rim may have. Touring a rim of this size needs about half of the
/// memory that building a tour is allowed.
const MAX_RIM_BLOCKS: usize = 250_000;

/// The memory that a shape's tour takes for each block of the board: the block's leg, and its
/// entries in the lists that mark blocks.
const BYTES_PER_BLOCK: u64 = 60;

/// A shape's cells, with its blocks divided into the rim, which is toured cell by cell, and the
/// core, which is toured by tiles.
pub(super) struct Regions {
    cells: BlockCells,
    /// For each block of the board, in reading order, whether it belongs to the core.
    is_core: Vec<bool>,
    /// The blocks that have cells and are not in the core, in reading order.
    rim: Vec<Block>,
}

impl Regions {
    /// Divides the blocks of `cells` into rim and core. A block that holds a chosen start or end of
    /// `wanted` goes in the rim. It fails if the rim has too many blocks, or memory is short.
    pub(super) fn new(cells: BlockCells, wanted: Wanted) -> Result<Self, Error> {
        let layout = cells.layout();
        memory::require(BYTES_PER_BLOCK * layout.blocks())?;
        let is_core = find_core(&cells, wanted);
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

    /// All the shape's cells, of both rim and core.
    pub(super) fn cells(&self) -> &BlockCells {
        &self.cells
    }

    /// The blocks of the rim, in reading order.
    pub(super) fn rim(&self) -> &[Block] {
        &self.rim
    }

    /// For each block of the board, in reading order, whether it belongs to the core.
    pub(super) fn core_flags(&self) -> &[bool] {
        &self.is_core
    }

    pub(super) fn has_core(&self) -> bool {
        self.is_core.contains(&true)
    }

    pub(super) fn is_in_core(&self, cell: Cell) -> bool {
        self.is_core[self.cells.layout().place(Block::holding(cell)) as usize]
    }

    /// Turns each square in `changed` into a hole if it is a cell, and into a cell if it is a hole.
    /// The new rim is the blocks of `candidates` that then have cells. `candidates` must be in
    /// reading order, and must include the old rim and the block of every change.
    pub(super) fn apply_changes(&mut self, changed: &[Cell], mut candidates: Vec<Block>) {
        for &cell in changed {
            self.cells.toggle(cell);
        }
        candidates.retain(|&block| self.cells.of(block) != 0);
        self.rim = candidates;
    }
}

/// For each block of the board, in reading order, whether it belongs to the core of the shape that
/// has these `cells`: it and the eight blocks around it have no holes. The core leaves out the
/// blocks of the `wanted` ends, and the corridors that join the parts of the rim.
fn find_core(cells: &BlockCells, wanted: Wanted) -> Vec<bool> {
    let layout = cells.layout();
    let index = |block: Block| layout.place(block) as usize;
    let is_whole = |block: Block| cells.of(block) == BlockCells::WHOLE;
    let is_deep_inside = |block: Block| {
        let mut around = Block::AROUND.into_iter().map(|offset| block.beside(offset));
        is_whole(block) && around.all(is_whole)
    };
    let all_blocks = layout.blocks_meeting(layout.size().into());
    let mut is_core: Vec<bool> = all_blocks.map(is_deep_inside).collect();
    for end in wanted.chosen() {
        is_core[index(Block::holding(end))] = false;
    }

    let ground = |block: Block| {
        if is_core[index(block)] {
            Ground::Open
        } else if is_whole(block) {
            Ground::Part
        } else {
            Ground::Shut
        }
    };
    for block in corridors(layout, ground) {
        is_core[index(block)] = false;
    }
    is_core
}
