//! A *formula* is an ordering that is worked out on demand, and so takes no memory at any size.

mod hilbert;
mod joining;
mod rectangle;
mod segment;
mod snake;
mod spiral;

use std::ops::Range;
use std::panic::RefUnwindSafe;

pub(in crate::compose) use hilbert::Hilbert;
pub(in crate::compose) use rectangle::Rectangle;
pub(in crate::compose) use segment::Segment;
pub(in crate::compose) use snake::Snake;
pub(in crate::compose) use spiral::Spiral;

use super::BlockGraph;
use crate::compose::block::Heading;
use crate::compose::{Block, Layout};
use crate::search::Node;

/// Where a block comes in an ordering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::compose) struct Place {
    /// The blocks before it.
    pub(in crate::compose) position: u64,
    /// The cells in those blocks.
    pub(in crate::compose) cells_before: u64,
}

impl Place {
    /// The place that follows all of `rectangle`, if that begins here.
    #[inline]
    fn after(self, layout: &Layout, rect: Rectangle) -> Self {
        Self { position: self.position + rect.len(), cells_before: self.cells_before + rect.cells(layout) }
    }
}

/// A block's place, and how many blocks the ordering takes in a straight line just before and after it.
#[derive(Clone, Copy, Debug)]
pub(in crate::compose) struct Located {
    pub(in crate::compose) place: Place,
    pub(in crate::compose) heading: Heading,
    pub(in crate::compose) behind: u32,
    pub(in crate::compose) ahead: u32,
}

impl Located {
    /// For a block of which no straight line is known.
    fn alone(place: Place) -> Self {
        Self { place, heading: Heading::RIGHT, behind: 0, ahead: 0 }
    }

    /// For block `along` of the first line of `rectangle`, where that line begins at `place`.
    #[inline]
    fn in_line(layout: &Layout, place: Place, rect: Rectangle, along: u32) -> Self {
        let place = place.after(layout, rect.part(0..along, 0..1));
        Self { place, heading: rect.along, behind: along, ahead: rect.length - 1 - along }
    }
}

pub(in crate::compose) trait Formula: Send + Sync + RefUnwindSafe {
    /// The number of blocks that it takes.
    fn len(&self) -> u64;

    fn block_at(&self, position: u64) -> Block;

    /// `None` for a block that is left to an arm.
    fn locate(&self, layout: &Layout, block: Block) -> Option<Located>;

    /// The blocks that it leaves out, as *arms*: straight lines that lead away from its first or last block.
    fn arms(&self) -> &[Rectangle] {
        &[]
    }

    /// How many rows of one length it takes back and forth, from that of `block` on, up or down. 0 is always safe.
    fn rows_alike(&self, _block: Block, _heading: Heading) -> u32 {
        0
    }

    /// Appends the blocks at `positions`.
    fn blocks(&self, layout: &Layout, mut positions: Range<u64>, blocks: &mut Vec<Block>) {
        while !positions.is_empty() {
            let block = self.block_at(positions.start);
            let Some(Located { heading, ahead, .. }) = self.locate(layout, block) else { return };
            blocks
                .extend((0..=ahead as i32).zip(&mut positions).map(|(count, _)| block.moved(heading, count)));
        }
    }

    /// Cuts columns `xs` of a row of 5x5 blocks into segments, and appends them from left to right. It
    /// stops at a block that it leaves out.
    fn segments(&self, layout: &Layout, y: u32, mut xs: Range<u32>, segments: &mut Vec<Segment>) {
        while !xs.is_empty() {
            let block = Block { y, x: xs.start };
            let Some(Located { place, heading, behind, ahead }) = self.locate(layout, block) else { return };
            let rightwards = [behind, 0, ahead][(heading.right + 1) as usize];
            let len = (1 + rightwards).min(xs.end - xs.start);
            segments.push(Segment::new(place, len, heading.right < 0, |offset| {
                if (-(behind as i32)..=ahead as i32).contains(&offset) {
                    block.moved(heading, offset)
                } else {
                    self.block_near(place.position, offset)
                }
            }));
            xs.start += len;
        }
    }

    /// The block that comes `offset` after `position`, or the nearer end if there is none.
    fn block_near(&self, position: u64, offset: i32) -> Block {
        self.block_at(position.saturating_add_signed(offset.into()).min(self.len() - 1))
    }

    fn first_and_last(&self) -> (Block, Block) {
        (self.block_at(0), self.block_at(self.len() - 1))
    }

    /// The whole ordering, as a list.
    fn nodes(&self, graph: &BlockGraph) -> Vec<Node> {
        (0..self.len()).map(|position| graph.node(self.block_at(position))).collect()
    }
}
