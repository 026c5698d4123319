use std::fmt;

use crate::Cell;

/// A block's place among the blocks, written `ROW,COL` and counted from 1 at the top left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block {
    // As in a cell, `y` and `x` count from 0.
    pub(crate) y: u32,
    pub(crate) x: u32,
}

impl Block {
    pub(crate) const TOP_LEFT: Self = Self { y: 0, x: 0 };

    /// The ways to the blocks that touch one, and to those that share a side: as (down, right), in reading order.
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

    /// The block of a cell, where every band but the last is 5 wide, and that is no wider.
    #[inline]
    pub(crate) const fn holding(cell: Cell) -> Self {
        Self {
            y: cell.y / 5,
            x: cell.x / 5,
        }
    }

    /// The block that lies so far down and to the right. It too may wrap round.
    #[inline]
    pub(crate) const fn beside(self, (down, right): (i32, i32)) -> Self {
        self.moved(Heading { down, right }, 1)
    }

    /// The block that lies `count` blocks away. Past the top or the left it wraps round, to one that no board has.
    #[inline]
    pub(super) const fn moved(self, heading: Heading, count: i32) -> Self {
        Self {
            y: self.y.wrapping_add_signed(heading.down * count),
            x: self.x.wrapping_add_signed(heading.right * count),
        }
    }
}

impl From<(u32, u32)> for Block {
    /// The row and the column of blocks, from 1.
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

/// The way from a block to one that shares a side with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Heading {
    pub(super) down: i32,
    pub(super) right: i32,
}

impl Heading {
    pub(super) const RIGHT: Self = Self { down: 0, right: 1 };
    pub(super) const DOWN: Self = Self { down: 1, right: 0 };

    /// Up, right, down and left.
    pub(super) const CLOCKWISE: [Self; 4] = [
        Self::DOWN.back(),
        Self::RIGHT,
        Self::DOWN,
        Self::RIGHT.back(),
    ];

    pub(super) const fn back(self) -> Self {
        Self {
            down: -self.down,
            right: -self.right,
        }
    }

    pub(super) const fn is_sideways(self) -> bool {
        self.down == 0
    }
}
