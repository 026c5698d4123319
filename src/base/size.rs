use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Cell, hop};
use crate::Error;

/// The rows and columns of a board, each from 1 to [`Size::MAX_SIDE`].
///
/// ```
/// use tilehop::Size;
///
/// assert_eq!("10".parse::<Size>()?, Size::new(10, 10)?);
/// assert_eq!("23x37".parse::<Size>()?.cells(), 851);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Sides")]
pub struct Size {
    pub(crate) rows: u32,
    pub(crate) cols: u32,
}

impl Size {
    /// The longest side. Every step of such a board fits a `u64`.
    pub const MAX_SIDE: u32 = 1_000_000_000;

    /// A block that is no margin.
    pub(crate) const BLOCK: Self = Self { rows: 5, cols: 5 };

    /// A board of `rows` by `cols`.
    ///
    /// # Errors
    /// [`Error::Side`] if a side is 0 or longer than [`Size::MAX_SIDE`].
    pub fn new(rows: u32, cols: u32) -> Result<Self, Error> {
        let fits = |side: u32| (1..=Self::MAX_SIDE).contains(&side);
        if fits(rows) && fits(cols) {
            Ok(Self { rows, cols })
        } else {
            Err(Error::Side)
        }
    }

    /// The size of a list of rows, which must all be as long.
    pub(crate) fn of_rows<T>(rows: &[Vec<T>]) -> Result<Self, Error> {
        let cols = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != cols) {
            return Err(Error::unreadable(
                None,
                "the rows of a grid must have the same length",
            ));
        }
        let [rows, cols] = [rows.len(), cols].map(|side| side.try_into().unwrap_or(u32::MAX));
        Self::new(rows, cols)
    }

    /// The number of rows.
    pub const fn rows(self) -> u32 {
        self.rows
    }

    /// The number of columns.
    pub const fn cols(self) -> u32 {
        self.cols
    }

    /// The number of cells.
    pub const fn cells(self) -> u64 {
        self.rows as u64 * self.cols as u64
    }

    /// Whether `cell` is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.y < self.rows && cell.x < self.cols
    }

    pub(crate) fn check(self, cell: Cell) -> Result<(), Error> {
        if self.contains(cell) {
            Ok(())
        } else {
            Err(Error::OffBoard { cell, size: self })
        }
    }

    pub(crate) fn short_side(self) -> u32 {
        self.rows.min(self.cols)
    }

    pub(crate) fn long_side(self) -> u32 {
        self.rows.max(self.cols)
    }

    /// The number of cells of a board that fits in memory.
    pub(crate) const fn len(self) -> usize {
        self.cells() as usize
    }

    /// The place of `cell` in reading order.
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.y as usize * self.cols as usize + cell.x as usize
    }

    /// The inverse of [`Self::index`].
    pub(crate) const fn cell(self, index: usize) -> Cell {
        let cols = self.cols as usize;
        Cell {
            y: (index / cols) as u32,
            x: (index % cols) as u32,
        }
    }

    /// Every cell, in reading order.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows).flat_map(move |y| (0..self.cols).map(move |x| Cell { y, x }))
    }

    /// The cells of the board that are a hop from `cell`, in reading order.
    pub fn hops_from(self, cell: Cell) -> impl Iterator<Item = Cell> {
        hop::landings(cell.y, cell.x, self.rows, self.cols).map(|(y, x)| Cell { y, x })
    }

    /// On a board with a side of 4, the colour that every hop changes.
    pub(crate) fn colour(self, cell: Cell) -> Option<bool> {
        let (across, along) = match (self.rows, self.cols) {
            (4, _) => (cell.y, cell.x),
            (_, 4) => (cell.x, cell.y),
            _ => return None,
        };
        Some((along + across / 2) % 2 == 1)
    }

    /// Whether the colouring rules out a tour between two cells.
    pub(crate) fn share_colour(self, a: Cell, b: Cell) -> bool {
        self.colour(a).is_some() && self.colour(a) == self.colour(b)
    }

    /// The middle cell, if both sides are odd.
    pub(crate) const fn centre(self) -> Option<Cell> {
        if self.cells() % 2 == 1 {
            Some(Cell {
                y: self.rows / 2,
                x: self.cols / 2,
            })
        } else {
            None
        }
    }

    /// Where `cell` lands after so many quarter turns clockwise. An odd number exchanges the board's sides.
    #[inline]
    pub(crate) const fn turned(self, Cell { y, x }: Cell, quarters: u8) -> Cell {
        let (far_y, far_x) = (self.rows - 1 - y, self.cols - 1 - x);
        match quarters % 4 {
            0 => Cell { y, x },
            1 => Cell { y: x, x: far_y },
            2 => Cell { y: far_y, x: far_x },
            _ => Cell { y: far_x, x: y },
        }
    }

    /// Where `cell` lands when the board is turned or mirrored onto itself: four cells, or eight on a square.
    pub(crate) fn images(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (far_y, far_x) = (self.rows - 1 - cell.y, self.cols - 1 - cell.x);
        let flips = [
            (cell.y, cell.x),
            (cell.y, far_x),
            (far_y, cell.x),
            (far_y, far_x),
        ];
        let transposed = flips.map(|(y, x)| (x, y));
        let count = if self.rows == self.cols { 8 } else { 4 };
        flips
            .into_iter()
            .chain(transposed)
            .take(count)
            .map(|(y, x)| Cell { y, x })
    }
}

/// A size that has not been checked.
#[derive(Deserialize)]
#[serde(rename = "Size")]
struct Sides {
    rows: u32,
    cols: u32,
}

impl TryFrom<Sides> for Size {
    type Error = Error;

    fn try_from(Sides { rows, cols }: Sides) -> Result<Self, Error> {
        Self::new(rows, cols)
    }
}

impl TryFrom<(u32, u32)> for Size {
    type Error = Error;

    /// The rows and the columns.
    fn try_from((rows, cols): (u32, u32)) -> Result<Self, Error> {
        Self::new(rows, cols)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |part: &str| {
            part.trim()
                .parse::<u32>()
                .map_err(|error| match error.kind() {
                    IntErrorKind::PosOverflow => Error::Side,
                    _ => Error::Syntax {
                        expected: "a size is one number or ROWSxCOLS, such as 10 or 15x20",
                    },
                })
        };
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(side(rows)?, side(cols)?)
    }
}
