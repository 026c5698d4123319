//! Coordinates on the grid of blocks: a [`Block`] is a position, and a [`Heading`] a direction. A
//! [`Room`] says how far a line of blocks extends each way.
//!
//! None of them knows the size of any block. A [`Layout`](super::Layout) says which cells a block
//! has.

use std::fmt;

use crate::Cell;
use crate::tiles::BLOCK_SIDE;

/// A block's place among the blocks, written `ROW,COL` and counted from 1 at the top left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block {
    // As in a cell, `y` and `x` count from 0.
    pub(crate) y: u32,
    pub(crate) x: u32,
}

impl Block {
    pub(crate) const TOP_LEFT: Self = Self { y: 0, x: 0 };

    /// The offsets, as (down, right), from a block to the eight that touch it, in reading order.
    pub(crate) const AROUND: [(i32, i32); 8] = [
        (-1, -1),
        (-1, 0),
        (-1, 1),
        (0, -1),
        (0, 1),
        (1, -1),
        (1, 0),
        (1, 1),
    ];

    /// The offsets, as (down, right), from a block to the four that share a side with it, in
    /// reading order.
    pub(crate) const SIDES: [(i32, i32); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

    /// The block in `row` and `col` of the blocks. Row 0 and column 0 lie off every board.
    pub const fn new(row: u32, col: u32) -> Self {
        Self {
            y: row.wrapping_sub(1),
            x: col.wrapping_sub(1),
        }
    }

    /// The row of blocks, from 1.
    pub const fn row(self) -> u32 {
        self.y.wrapping_add(1)
    }

    /// The column of blocks, from 1.
    pub const fn col(self) -> u32 {
        self.x.wrapping_add(1)
    }

    /// Whether the two blocks share a side or a corner, and so have doors.
    pub fn touches(self, other: Self) -> bool {
        self.y.abs_diff(other.y).max(self.x.abs_diff(other.x)) == 1
    }

    /// The block that holds `cell`, on a board that is cut every 5 cells in both directions, as by
    /// [`Layout::of_fives`](super::Layout::of_fives).
    #[inline]
    pub(crate) const fn holding(cell: Cell) -> Self {
        Self {
            y: cell.y / BLOCK_SIDE,
            x: cell.x / BLOCK_SIDE,
        }
    }

    /// The block that lies `down` rows of blocks below this one and `right` columns to its right.
    /// Past the top or the left the coordinates wrap round, to a block that no board has.
    #[inline]
    pub(crate) const fn beside(self, (down, right): (i32, i32)) -> Self {
        self.moved(Heading { down, right }, 1)
    }

    /// The block that lies `count` blocks from this one in the direction `heading`. Past the top or
    /// the left the coordinates wrap round, to a block that no board has.
    #[inline]
    pub(super) const fn moved(self, heading: Heading, count: i32) -> Self {
        Self {
            y: self.y.wrapping_add_signed(heading.down * count),
            x: self.x.wrapping_add_signed(heading.right * count),
        }
    }
}

impl From<(u32, u32)> for Block {
    /// Makes a block from `(row, col)`, its row and column among the blocks, both counted from 1.
    fn from((row, col): (u32, u32)) -> Self {
        Self::new(row, col)
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row(), self.col())
    }
}

impl fmt::Debug for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Block({self})")
    }
}

/// A direction on the grid of blocks, as the offset from a block to its neighbour that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Heading {
    pub(super) down: i32,
    pub(super) right: i32,
}

impl Heading {
    pub(super) const RIGHT: Self = Self { down: 0, right: 1 };
    pub(super) const DOWN: Self = Self { down: 1, right: 0 };

    /// The four directions in clockwise order: up, right, down and left.
    pub(super) const CLOCKWISE: [Self; 4] = [
        Self::DOWN.back(),
        Self::RIGHT,
        Self::DOWN,
        Self::RIGHT.back(),
    ];

    /// The opposite direction.
    pub(super) const fn back(self) -> Self {
        Self {
            down: -self.down,
            right: -self.right,
        }
    }

    /// Whether the direction is left or right.
    pub(super) const fn is_sideways(self) -> bool {
        self.down == 0
    }
}

/// The numbers of blocks that lie behind and ahead of some block on a straight line, within some
/// region. Neither number counts the block itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Room {
    pub(super) behind: u32,
    pub(super) ahead: u32,
}

impl Room {
    /// No blocks behind a block on its straight line, and none ahead.
    pub(super) const NONE: Self = Self {
        behind: 0,
        ahead: 0,
    };
}
