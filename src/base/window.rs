//! A rectangle of a board's cells, such as a block or the part of a tour that is to be written.
//!
//! A *global* cell is counted from the board's top left corner, and a *local* one from the
//! window's.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::{Cell, Size};
use crate::Error;

/// A rectangle of cells, written `ROW,COL..ROW,COL` with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    /// The window's top left cell, on the board.
    pub(crate) origin: Cell,
    pub(crate) size: Size,
}

impl Window {
    /// The rectangle between two opposite corners, given in either order.
    ///
    /// # Errors
    /// [`Error::OffBoard`] if a corner lies off even the largest board.
    pub fn new(a: Cell, b: Cell) -> Result<Self, Error> {
        let largest = Size {
            rows: Size::MAX_SIDE,
            cols: Size::MAX_SIDE,
        };
        largest.check(a)?;
        largest.check(b)?;
        let ys = a.y.min(b.y)..a.y.max(b.y) + 1;
        let xs = a.x.min(b.x)..a.x.max(b.x) + 1;
        Ok(Self::spanning(ys, xs))
    }

    /// The top left cell.
    pub const fn top_left(self) -> Cell {
        self.origin
    }

    /// The bottom right cell.
    pub const fn bottom_right(self) -> Cell {
        Cell {
            y: self.origin.y + self.size.rows - 1,
            x: self.origin.x + self.size.cols - 1,
        }
    }

    /// The window's own rows and columns.
    pub const fn size(self) -> Size {
        self.size
    }

    /// The `index`-th (from 1) of `count` slices of whole rows, as even as they can be.
    ///
    /// `None` if that slice is empty, or if `index` is not from 1 to `count`.
    pub fn shard(self, index: u32, count: u32) -> Option<Self> {
        if index == 0 || index > count {
            return None;
        }
        let y_after = |shards: u32| {
            let rows = (u64::from(self.size.rows) * u64::from(shards)).div_ceil(u64::from(count));
            self.origin.y + rows as u32
        };
        let ys = y_after(index - 1)..y_after(index);
        if ys.is_empty() {
            return None;
        }
        Some(Self::spanning(ys, self.xs()))
    }

    /// The window that covers the rows `ys` and the columns `xs`, both counted from 0. Neither
    /// range may be empty.
    pub(crate) const fn spanning(ys: Range<u32>, xs: Range<u32>) -> Self {
        Self {
            origin: Cell {
                y: ys.start,
                x: xs.start,
            },
            size: Size {
                rows: ys.end - ys.start,
                cols: xs.end - xs.start,
            },
        }
    }

    /// The rows of the board that the window covers, counted from 0.
    pub(crate) const fn ys(self) -> Range<u32> {
        self.origin.y..self.origin.y + self.size.rows
    }

    /// The columns of the board that the window covers, counted from 0.
    pub(crate) const fn xs(self) -> Range<u32> {
        self.origin.x..self.origin.x + self.size.cols
    }

    /// The window of the cells that this window shares with `other`. The two must overlap.
    pub(crate) fn overlap(self, other: Self) -> Self {
        let shared = |a: Range<u32>, b: Range<u32>| a.start.max(b.start)..a.end.min(b.end);
        Self::spanning(shared(self.ys(), other.ys()), shared(self.xs(), other.xs()))
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.ys().contains(&cell.y) && self.xs().contains(&cell.x)
    }

    /// Converts `cell`, a cell of the board within this window, to coordinates that count from the
    /// window's top left corner.
    pub(crate) const fn local(self, cell: Cell) -> Cell {
        Cell {
            y: cell.y - self.origin.y,
            x: cell.x - self.origin.x,
        }
    }

    /// Converts `local`, which counts from the window's top left corner, to a cell of the board.
    pub(crate) const fn global(self, local: Cell) -> Cell {
        Cell {
            y: self.origin.y + local.y,
            x: self.origin.x + local.x,
        }
    }

    /// The index of `cell`, a cell of the board, in the window's own reading order.
    pub(crate) const fn index(self, cell: Cell) -> usize {
        self.size.index(self.local(cell))
    }

    /// The cell of the board that has `index` in the window's own reading order.
    pub(crate) const fn cell(self, index: usize) -> Cell {
        self.global(self.size.cell(index))
    }

    /// Every cell of the board that lies in the window, in reading order.
    pub(crate) fn iter(self) -> impl Iterator<Item = Cell> {
        self.size.iter().map(move |local| self.global(local))
    }
}

impl From<Size> for Window {
    /// The window that covers the whole of a board of `size`.
    fn from(size: Size) -> Self {
        Self {
            origin: Cell { y: 0, x: 0 },
            size,
        }
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.top_left(), self.bottom_right())
    }
}

impl FromStr for Window {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let expected = "a window is two corner cells, such as 1,1..10,20";
        let (a, b) = text.split_once("..").ok_or(Error::Syntax { expected })?;
        Self::new(a.parse()?, b.parse()?)
    }
}
