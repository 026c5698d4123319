//! A *formula* is an ordering that is worked out on demand, and so takes no memory at any size.
//!
//! There are three: `snake`, `spiral` and `hilbert`. Each answers two questions without going
//! through the blocks before: which block is at this position, and at which position is this block.
//! They are written in terms of a [`Rectangle`], so that one piece of code serves every corner and
//! direction. The other methods of [`Formula`] let the linker take many blocks at once.

mod hilbert;
mod joining;
mod known;
mod rectangle;
mod snake;
mod spiral;

use std::ops::Range;
use std::panic::RefUnwindSafe;

use smallvec::SmallVec;

use hilbert::Hilbert;
pub(in crate::compose) use known::Formulas;
pub(in crate::compose) use rectangle::Rectangle;
pub(in crate::compose) use snake::Snake;
use spiral::Spiral;

use crate::compose::block::{Heading, Room};
use crate::compose::doors::Meeting;
use crate::compose::{Block, Layout};
use crate::search::Node;

/// The number of blocks that [`Formula::nodes`] works out at a time, while it lists an ordering.
const BLOCKS_AT_ONCE: u64 = 1024;

/// How far an ordering has come when it reaches some block, in blocks and in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::compose) struct Progress {
    /// The block's position in the ordering, from 0, which is the number of blocks before it.
    pub(in crate::compose) position: u64,
    /// The number of cells in all the blocks that the ordering takes before this block.
    pub(in crate::compose) cells_before: u64,
}

impl Progress {
    /// The ordering's progress once it has gone on from here through all the blocks of `rect`.
    #[inline]
    fn after(self, layout: &Layout, rect: Rectangle) -> Self {
        Self {
            position: self.position + rect.len(),
            cells_before: self.cells_before + rect.cells(layout),
        }
    }
}

/// Where a block comes in an ordering, and how far the ordering runs straight on either side of it.
#[derive(Clone, Copy, Debug)]
pub(in crate::compose) struct Located {
    pub(in crate::compose) progress: Progress,
    /// The direction in which the ordering passes through the block. It means nothing if
    /// `straight` is [`Room::NONE`].
    pub(in crate::compose) heading: Heading,
    /// The numbers of blocks that the ordering is known to take in one straight line with this
    /// block, just before it and just after it.
    pub(in crate::compose) straight: Room,
}

impl Located {
    /// The `Located` of a block that a formula's ordering reaches at `progress`, with no neighbours
    /// recorded as lying in a straight line with it.
    fn alone(progress: Progress) -> Self {
        Self {
            progress,
            heading: Heading::RIGHT,
            straight: Room::NONE,
        }
    }

    /// Where block number `along` of the first line of `rect` comes in a formula's ordering. The
    /// ordering takes that line from end to end, and reaches its first block at `line_start`.
    #[inline]
    fn in_line(layout: &Layout, line_start: Progress, rect: Rectangle, along: u32) -> Self {
        Self {
            progress: line_start.after(layout, rect.part(0..along, 0..1)),
            heading: rect.along,
            straight: Room {
                behind: along,
                ahead: rect.length - 1 - along,
            },
        }
    }
}

/// A table of where each block of a small rectangle comes in an ordering. The ordering takes all
/// the rectangle's blocks before it leaves the rectangle.
#[derive(Clone, Copy)]
pub(in crate::compose) struct BlockTable<'a> {
    /// The ordering's progress at the first block that it takes in the rectangle.
    pub(in crate::compose) start: Progress,
    pub(in crate::compose) top_left: Block,
    /// The width of the rectangle, in blocks.
    pub(in crate::compose) cols: u32,
    /// An entry for each block of the rectangle, in reading order.
    pub(in crate::compose) entries: &'a [TableEntry],
}

/// Where one block of a [`BlockTable`] comes in the ordering. Its numbers count from the first
/// block that the ordering takes in the table's rectangle.
#[derive(Clone, Copy, Default)]
pub(in crate::compose) struct TableEntry {
    pub(in crate::compose) cells_before: u32,
    pub(in crate::compose) position: u16,
    /// How each block meets the next, from two positions before this block to two positions after
    /// it. It is valid only if all five of those blocks are in the table.
    pub(in crate::compose) meetings: [Meeting; 4],
}

/// A list of consecutive blocks of an ordering. It is often just the few round one position, and
/// then needs no allocation.
pub(in crate::compose) type Blocks = SmallVec<[Block; 16]>;

/// An ordering that calculates the block at any position, and the position of any block.
pub(in crate::compose) trait Formula: Send + Sync + RefUnwindSafe {
    /// The number of blocks that the ordering takes, not counting those of its arms.
    fn len(&self) -> u64;

    /// The block that the ordering takes at `position`, counted from 0.
    fn block_at(&self, position: u64) -> Block;

    /// Where `block` comes in the ordering, or `None` if the block is left to an arm, a line of
    /// blocks that is spliced in afterwards.
    fn locate(&self, layout: &Layout, block: Block) -> Option<Located>;

    /// The blocks that the ordering leaves out, as *arms*: straight lines of blocks that lead away
    /// from its first or last block.
    fn arms(&self) -> &[Rectangle] {
        &[]
    }

    /// How many blocks of the *regular* region round a block lie behind and ahead of that block, on
    /// a straight line with the given heading. Within such a region, positions in the ordering can
    /// be extrapolated, so stamps are quick to make.
    ///
    /// In a regular region, the ordering enters and leaves every second block of the line in the
    /// same way, and those blocks' positions change evenly, or by evenly changing amounts. Neither
    /// need hold within two blocks of the region's boundary. [`Room::NONE`] is always a safe
    /// answer.
    fn regular_room(&self, _block: Block, _heading: Heading) -> Room {
        Room::NONE
    }

    /// A table of where each block of a small rectangle comes in the ordering, for the rectangle
    /// that holds the given block. Only the Hilbert curve has such tables, since its positions
    /// cannot be extrapolated along a line. The other formulas return `None`.
    fn table_around(&self, _layout: &Layout, _block: Block) -> Option<BlockTable<'_>> {
        None
    }

    /// Appends to `blocks` the blocks that the ordering takes at `positions`.
    fn append_blocks(&self, layout: &Layout, mut positions: Range<u64>, blocks: &mut Blocks) {
        while !positions.is_empty() {
            let first = self.block_at(positions.start);
            let Some(located) = self.locate(layout, first) else {
                return;
            };
            let straight_len = 1 + u64::from(located.straight.ahead);
            let count = straight_len.min(positions.end - positions.start);
            blocks.extend((0..count as i32).map(|offset| first.moved(located.heading, offset)));
            positions.start += count;
        }
    }

    fn first_and_last(&self) -> (Block, Block) {
        (self.block_at(0), self.block_at(self.len() - 1))
    }

    /// The whole ordering as a list, with each block as its number in reading order.
    fn nodes(&self, layout: &Layout) -> Vec<Node> {
        let mut nodes = Vec::with_capacity(self.len() as usize);
        let mut blocks = Blocks::new();
        for start in (0..self.len()).step_by(BLOCKS_AT_ONCE as usize) {
            let end = self.len().min(start + BLOCKS_AT_ONCE);
            blocks.clear();
            self.append_blocks(layout, start..end, &mut blocks);
            nodes.extend(blocks.iter().map(|&block| layout.place(block)));
        }
        nodes
    }
}
