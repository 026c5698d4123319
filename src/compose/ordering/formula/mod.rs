//! A *formula* is an ordering that is worked out on demand, and so takes no memory at any size.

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

use crate::compose::block::Heading;
use crate::compose::doors::Meeting;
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
        Self {
            position: self.position + rect.len(),
            cells_before: self.cells_before + rect.cells(layout),
        }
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
        Self {
            place,
            heading: Heading::RIGHT,
            behind: 0,
            ahead: 0,
        }
    }

    /// For block `along` of the first line of `rectangle`, where that line begins at `place`.
    #[inline]
    fn in_line(layout: &Layout, place: Place, rect: Rectangle, along: u32) -> Self {
        let place = place.after(layout, rect.part(0..along, 0..1));
        Self {
            place,
            heading: rect.along,
            behind: along,
            ahead: rect.length - 1 - along,
        }
    }
}

/// A block of a table, counted from the first that the table holds.
#[derive(Clone, Copy, Default)]
pub(in crate::compose) struct Spot {
    pub(in crate::compose) cells_before: u32,
    pub(in crate::compose) position: u16,
    /// How the five blocks meet of which it is the middle one, if the table holds them all.
    pub(in crate::compose) meetings: [Meeting; 4],
}

/// A rectangle of blocks that an ordering takes one after another, in reading order.
#[derive(Clone, Copy)]
pub(in crate::compose) struct Listed<'a> {
    /// The place of the one that is taken first.
    pub(in crate::compose) start: Place,
    pub(in crate::compose) top_left: Block,
    pub(in crate::compose) cols: u32,
    pub(in crate::compose) spots: &'a [Spot],
}

/// Some blocks of an ordering. Often they are only those round one.
pub(in crate::compose) type Blocks = SmallVec<[Block; 16]>;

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

    /// How many blocks lie behind and ahead of `block`, on a straight line, in a region where the ordering is *regular*:
    /// every second block has the same surroundings, and their positions rise evenly, or by evenly rising amounts.
    /// Neither need hold within two blocks of the region's edge. Zeros are always safe.
    fn regular(&self, _block: Block, _heading: Heading) -> [u32; 2] {
        [0, 0]
    }

    /// The blocks round `block`, from an ordering that has no regular regions.
    fn listed(&self, _layout: &Layout, _block: Block) -> Option<Listed<'_>> {
        None
    }

    /// Appends the blocks at `positions`.
    fn blocks(&self, layout: &Layout, mut positions: Range<u64>, blocks: &mut Blocks) {
        while !positions.is_empty() {
            let block = self.block_at(positions.start);
            let Some(Located { heading, ahead, .. }) = self.locate(layout, block) else {
                return;
            };
            blocks.extend(
                (0..=ahead as i32)
                    .zip(&mut positions)
                    .map(|(count, _)| block.moved(heading, count)),
            );
        }
    }

    fn first_and_last(&self) -> (Block, Block) {
        (self.block_at(0), self.block_at(self.len() - 1))
    }

    /// The whole ordering, as a list.
    fn nodes(&self, layout: &Layout) -> Vec<Node> {
        const AT_ONCE: u64 = 1024;
        let (mut nodes, mut blocks) = (Vec::with_capacity(self.len() as usize), Blocks::new());
        for first in (0..self.len()).step_by(AT_ONCE as usize) {
            blocks.clear();
            self.blocks(layout, first..self.len().min(first + AT_ONCE), &mut blocks);
            nodes.extend(blocks.iter().map(|&block| layout.place(block)));
        }
        nodes
    }
}
