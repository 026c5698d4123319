//! One cell of a board, and how it is written and read.
//!
//! Users count rows and columns from 1, and the code counts from 0. Throughout the crate, `row` and
//! `col` are the users' numbers, and `y` and `x` are the code's.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::hop::HOPS;
use crate::Error;

/// A cell of a board, written `ROW,COL` and counted from 1 at the top left.
///
/// Cells sort in reading order, and serialise as `[row, col]`.
///
/// ```
/// use tilehop::Cell;
///
/// let corner: Cell = "1,1".parse()?;
/// assert!(corner.is_hop_from(Cell::new(3, 3)));
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, counted from 0.
    pub(crate) y: u32,
    /// The column, counted from 0.
    pub(crate) x: u32,
}

impl Cell {
    /// The cell in `row` and `col`. Row 0 and column 0 lie off every board.
    pub const fn new(row: u32, col: u32) -> Self {
        Self {
            y: row.wrapping_sub(1),
            x: col.wrapping_sub(1),
        }
    }

    /// The row, from 1.
    pub const fn row(self) -> u32 {
        self.y.wrapping_add(1)
    }

    /// The column, from 1.
    pub const fn col(self) -> u32 {
        self.x.wrapping_add(1)
    }

    /// Whether one hop joins the two cells: 3 along a row or column, or 2 along a diagonal.
    pub fn is_hop_from(self, other: Self) -> bool {
        let down = i64::from(self.row()) - i64::from(other.row());
        let right = i64::from(self.col()) - i64::from(other.col());
        HOPS.iter()
            .any(|&(y, x)| (i64::from(y), i64::from(x)) == (down, right))
    }
}

impl From<(u32, u32)> for Cell {
    /// The cell at a row and a column, both counted from 1.
    fn from((row, col): (u32, u32)) -> Self {
        Self::new(row, col)
    }
}

impl From<Cell> for (u32, u32) {
    /// The cell's row and column, both counted from 1.
    fn from(cell: Cell) -> Self {
        (cell.row(), cell.col())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row(), self.col())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({self})")
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let malformed = || Error::Syntax {
            expected: "a cell is ROW,COL, counted from 1, such as 3,7",
        };
        let from_one = |part: &str| match part.trim().parse::<u32>() {
            Ok(number @ 1..) => Ok(number),
            _ => Err(malformed()),
        };
        let (row, col) = text.split_once(',').ok_or_else(malformed)?;
        Ok(Self::new(from_one(row)?, from_one(col)?))
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row(), self.col()].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match <[u32; 2]>::deserialize(deserializer)? {
            [row, col] if row > 0 && col > 0 => Ok(Self::new(row, col)),
            _ => Err(de::Error::custom("a cell's row and column count from 1")),
        }
    }
}
