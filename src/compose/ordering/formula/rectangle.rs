//! A rectangle of blocks, seen from one of its corners.
//!
//! A formula is written once, in terms of *along* and *across*, and then holds whichever way the
//! rectangle is turned. A *line* is one row of blocks in the direction *along*. On the board it may
//! be a row or a column.
//!
//! ```text
//! corner --- along, for `length` blocks -->
//!   |
//! across, for `depth` lines
//!   v
//! ```
//!
//! The same blocks can be seen in eight ways, or *views*: from four corners, in two directions.

use std::ops::Range;

use crate::compose::block::{Heading, Room};
use crate::compose::{Block, Layout};

/// A rectangle of blocks, seen from one corner as `depth` parallel lines of `length` blocks each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::compose) struct Rectangle {
    /// The first block of the rectangle's first line.
    corner: Block,
    /// The direction on the board in which each line of the rectangle runs.
    pub(super) along: Heading,
    /// The direction on the board from one line of the rectangle to the next.
    pub(super) across: Heading,
    /// The number of blocks in each line of the rectangle.
    pub(in crate::compose) length: u32,
    /// The number of lines in the rectangle.
    pub(super) depth: u32,
}

/// Where a block lies in a [`Rectangle`], counted in blocks from the rectangle's corner.
#[derive(Clone, Copy)]
pub(in crate::compose) struct Offset {
    /// The block's number within its line, from 0.
    pub(in crate::compose) along: u32,
    /// The number of the block's line, from 0.
    pub(super) across: u32,
}

/// Two opposite corner blocks of a rectangle, as it lies on the board.
pub(super) struct Bounds {
    pub(super) top_left: Block,
    pub(super) bottom_right: Block,
}

impl Bounds {
    /// The width of the rectangle on the board, in blocks.
    #[inline]
    pub(super) fn cols(&self) -> u32 {
        self.bottom_right.x + 1 - self.top_left.x
    }
}

impl Rectangle {
    /// All the blocks of `layout`, seen from the top left, with the rows as lines.
    pub(super) fn whole(layout: &Layout) -> Self {
        Self {
            corner: Block::TOP_LEFT,
            along: Heading::RIGHT,
            across: Heading::DOWN,
            length: layout.cols().count(),
            depth: layout.rows().count(),
        }
    }

    /// The number of blocks in the rectangle.
    #[inline]
    pub(super) fn len(self) -> u64 {
        u64::from(self.length) * u64::from(self.depth)
    }

    /// The number of cells in all the rectangle's blocks.
    #[inline]
    pub(super) fn cells(self, layout: &Layout) -> u64 {
        if self.len() == 0 {
            return 0;
        }
        let Bounds {
            top_left,
            bottom_right,
        } = self.bounds();
        let height = layout.rows().span(bottom_right.y).end - layout.rows().span(top_left.y).start;
        let width = layout.cols().span(bottom_right.x).end - layout.cols().span(top_left.x).start;
        u64::from(height) * u64::from(width)
    }

    /// Block number `along` of the rectangle's line number `across`, both counted from 0.
    #[inline]
    pub(in crate::compose) fn block(self, along: u32, across: u32) -> Block {
        self.corner
            .moved(self.along, along as i32)
            .moved(self.across, across as i32)
    }

    /// The block just outside the rectangle, before the start of its first line. If the rectangle
    /// is an arm, this is the block into which the arm is spliced.
    pub(in crate::compose) fn host(self) -> Block {
        self.corner.moved(self.along, -1)
    }

    /// Where `block` lies in the rectangle, or `None` if it lies outside. This is the inverse of
    /// [`Self::block`].
    #[inline]
    pub(in crate::compose) fn offset_of(self, block: Block) -> Option<Offset> {
        let down = block.y as i32 - self.corner.y as i32;
        let right = block.x as i32 - self.corner.x as i32;
        // A negative distance wraps round, and then fails the test below.
        let distance = |heading: Heading| (down * heading.down + right * heading.right) as u32;
        let along = distance(self.along);
        let across = distance(self.across);
        if along < self.length && across < self.depth {
            Some(Offset { along, across })
        } else {
            None
        }
    }

    /// How many of the rectangle's blocks lie behind and ahead of `block`, on a straight line with
    /// the given `heading`. Returns `None` if `block` lies outside the rectangle.
    #[inline]
    pub(super) fn room(self, block: Block, heading: Heading) -> Option<Room> {
        let parallel = if heading.is_sideways() == self.along.is_sideways() {
            self
        } else {
            self.transposed()
        };
        let view = if parallel.along == heading {
            parallel
        } else {
            parallel.mirrored()
        };
        let along = view.offset_of(block)?.along;
        Some(Room {
            behind: along,
            ahead: view.length - 1 - along,
        })
    }

    /// The top left and bottom right blocks of the rectangle, which must not be empty.
    #[inline]
    pub(super) fn bounds(self) -> Bounds {
        let near = self.corner;
        let far = self.block(self.length - 1, self.depth - 1);
        Bounds {
            top_left: Block {
                y: near.y.min(far.y),
                x: near.x.min(far.x),
            },
            bottom_right: Block {
                y: near.y.max(far.y),
                x: near.x.max(far.x),
            },
        }
    }

    /// The smaller rectangle that consists of the lines whose numbers are in `across`, each cut
    /// down to the blocks whose numbers are in `along`. It keeps the directions of `self`. Either
    /// range may be empty.
    #[inline]
    pub(super) fn part(self, along: Range<u32>, across: Range<u32>) -> Self {
        Self {
            corner: self.block(along.start, across.start),
            length: along.end - along.start,
            depth: across.end - across.start,
            ..self
        }
    }

    /// The smaller rectangle that has the whole of the lines of blocks whose numbers are in
    /// `across`.
    #[inline]
    pub(super) fn lines(self, across: Range<u32>) -> Self {
        self.part(0..self.length, across)
    }

    /// The same rectangle, seen from the same corner but with its lines at right angles to the
    /// present ones. If the lines were rows of blocks they become columns, and the reverse.
    #[inline]
    pub(super) fn transposed(self) -> Self {
        Self {
            along: self.across,
            across: self.along,
            length: self.depth,
            depth: self.length,
            ..self
        }
    }

    /// The same rectangle, seen from the far end of its first line, so that each line is reversed.
    #[inline]
    pub(super) fn mirrored(self) -> Self {
        Self {
            corner: self.block(self.length.wrapping_sub(1), 0),
            along: self.along.back(),
            ..self
        }
    }

    /// The same rectangle, seen from the start of its last line, so that the lines come in reverse.
    #[inline]
    pub(super) fn flipped(self) -> Self {
        self.transposed().mirrored().transposed()
    }

    /// All eight ways to see the same blocks, from each of four corners with rows or columns as the
    /// lines, beginning with `self`. In the first four, the lines are parallel to those of `self`.
    pub(super) fn views(self) -> impl Iterator<Item = Self> {
        [self, self.transposed()].into_iter().flat_map(|view| {
            [
                view,
                view.mirrored(),
                view.flipped(),
                view.flipped().mirrored(),
            ]
        })
    }
}
