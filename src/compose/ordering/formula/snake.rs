//! The snake: rows of blocks taken back and forth, in a few rectangles that follow one another.
//!
//! ```text
//!     open            closed, even rows      closed, odd rows
//!  0  1  2  3          15  0  1  2             11  0  1  2
//!  7  6  5  4          14  5  4  3             10  7  5  3
//!  8  9 10 11          13  6  7  8              9  8  6  4
//! 15 14 13 12          12 11 10  9
//! ```
//!
//! A loop keeps the first column for the way back. Where plain rows would finish on the wrong
//! side, the last two are taken together, in a zigzag through corner doors. `joining` finds the
//! rectangles that lead from any block to any other.

use super::joining::{self, LineEnd, Part, Route};
use super::rectangle::Offset;
use super::{Formula, Located, Progress, Rectangle};
use crate::compose::block::{Heading, Room};
use crate::compose::ends::Ends;
use crate::compose::{Block, Layout};

/// The ordering that takes a few rectangles of blocks in turn, each line by line, back and forth.
pub(in crate::compose) struct Snake {
    /// The snake's rectangles, in order. None is empty.
    parts: Vec<PlacedPart>,
    /// The number of blocks in all the snake's rectangles.
    len: u64,
    /// The lines of blocks that the snake leaves out, for the linker to splice in.
    arms: Vec<Rectangle>,
}

/// One of a snake's rectangles, and how far the ordering has come when it enters the rectangle.
#[derive(Clone, Copy)]
struct PlacedPart {
    start: Progress,
    part: Part,
}

impl Snake {
    /// The snake through the blocks of `layout` that has the given `ends`. Returns `None` if only
    /// one end is chosen, or if [`Self::between`] finds no route.
    pub(super) fn new(layout: &Layout, ends: Ends<Block>) -> Option<Self> {
        match ends {
            Ends::Loop => Some(Self::closed(layout)),
            Ends::Open {
                start: None,
                end: None,
            } => Some(Self::open(layout)),
            Ends::Open { start, end } => Self::between(layout, start?, end?),
        }
    }

    /// The snake that begins at the top left block, and ends wherever the last row leaves it.
    fn open(layout: &Layout) -> Self {
        let parts = vec![Part::Plain(Rectangle::whole(layout))];
        Self::from_route(layout, Route::without_arms(parts))
    }

    /// The snake whose last block touches its first. A strip has no such loop, so there the snake
    /// is the first block alone, with all the other blocks as an arm.
    pub(in crate::compose) fn closed(layout: &Layout) -> Self {
        let whole = Rectangle::whole(layout);
        if layout.is_strip() {
            let route = joining::along_line(whole, Block::TOP_LEFT, Block::TOP_LEFT);
            return Self::from_route(layout, route);
        }
        let other_columns = whole.part(1..whole.length, 0..whole.depth);
        let first_column_upwards = whole.flipped().transposed().lines(0..1);
        let mut parts = joining::to_last_line(other_columns, LineEnd::Near);
        parts.push(Part::Plain(first_column_upwards));
        Self::from_route(layout, Route::without_arms(parts))
    }

    /// The snake from block `first` to block `last`. It has arms only if no route without any is
    /// found. Returns `None` if the two are the same block, on a board that is not a strip.
    pub(in crate::compose) fn between(layout: &Layout, first: Block, last: Block) -> Option<Self> {
        let route = joining::join(Rectangle::whole(layout), first, last)?;
        Some(Self::from_route(layout, route))
    }

    /// The snake that follows `route`, with the position at which each rectangle begins worked out.
    fn from_route(layout: &Layout, route: Route) -> Self {
        let mut parts = Vec::new();
        let mut start = Progress::default();
        for part in route.parts {
            if part.rect().len() == 0 {
                continue;
            }
            // Many lines of one block are better seen as one long line.
            let part = match part {
                Part::Plain(rect) if rect.length == 1 => Part::Plain(rect.transposed()),
                _ => part,
            };
            parts.push(PlacedPart { start, part });
            start = start.after(layout, part.rect());
        }
        Self {
            parts,
            len: start.position,
            arms: route.arms,
        }
    }
}

impl PlacedPart {
    /// Where `block` comes in the snake, or `None` if the block is not in this part's rectangle.
    #[inline]
    fn locate(self, layout: &Layout, block: Block) -> Option<Located> {
        let Offset { along, across } = self.part.rect().offset_of(block)?;
        match self.part {
            Part::Plain(rect) => {
                let line = directed_line(rect, across);
                let line_start = self.start.after(layout, rect.lines(0..across));
                let index = line.offset_of(block)?.along;
                Some(Located::in_line(layout, line_start, line, index))
            }
            Part::Zigzag(rect) => {
                // A zigzag takes pairs of blocks, one from each of its two lines.
                let earlier_pairs = rect.part(0..along, 0..2);
                let earlier_in_pair = rect.part(along..along + 1, 0..across);
                let pair_start = self.start.after(layout, earlier_pairs);
                Some(Located::alone(pair_start.after(layout, earlier_in_pair)))
            }
        }
    }
}

/// Line number `across` of `rect`, seen in the direction in which a snake that goes back and forth
/// takes it: even lines forwards, and odd lines backwards.
#[inline]
fn directed_line(rect: Rectangle, across: u32) -> Rectangle {
    let line = rect.lines(across..across + 1);
    if across.is_multiple_of(2) {
        line
    } else {
        line.mirrored()
    }
}

impl Formula for Snake {
    fn len(&self) -> u64 {
        self.len
    }

    #[inline]
    fn block_at(&self, position: u64) -> Block {
        let index = self
            .parts
            .iter()
            .rposition(|placed| placed.start.position <= position)
            .unwrap_or(0);
        let PlacedPart { start, part } = self.parts[index];
        let within = position - start.position;
        match part {
            Part::Plain(rect) => {
                let length = u64::from(rect.length);
                let line = directed_line(rect, (within / length) as u32);
                line.block((within % length) as u32, 0)
            }
            Part::Zigzag(rect) => rect.block((within / 2) as u32, (within % 2) as u32),
        }
    }

    fn locate(&self, layout: &Layout, block: Block) -> Option<Located> {
        self.parts
            .iter()
            .find_map(|placed| placed.locate(layout, block))
    }

    fn regular_room(&self, block: Block, heading: Heading) -> Room {
        // Each of the snake's rectangles is one regular region.
        self.parts
            .iter()
            .find_map(|placed| placed.part.rect().room(block, heading))
            .unwrap_or(Room::NONE)
    }

    fn arms(&self) -> &[Rectangle] {
        &self.arms
    }
}
