//! The size of a board, and the geometry that follows from it: numbering its cells, colouring
//! them, and turning or mirroring them.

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

    /// The size of an ordinary block, as opposed to a margin block: 5x5.
    pub(crate) const BLOCK: Self = Self { rows: 5, cols: 5 };

    /// The most images that a cell can have, under the rotations and reflections of a square.
    pub(crate) const MAX_IMAGES: usize = 8;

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

    /// The size of the grid that has these `rows`. Fails unless they are all equally long, and the
    /// size is one that a board can have.
    pub(crate) fn of_rows<T>(rows: &[Vec<T>]) -> Result<Self, Error> {
        let cols = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != cols) {
            return Err(Error::unreadable(
                None,
                "the rows of a grid must have the same length",
            ));
        }
        let side = |len: usize| u32::try_from(len).unwrap_or(u32::MAX);
        Self::new(side(rows.len()), side(cols))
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

    /// Fails with [`Error::OffBoard`] unless `cell` is on a board of this size.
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

    /// The number of cells as a `usize`, for a board that is known to fit in memory.
    pub(crate) const fn len(self) -> usize {
        self.cells() as usize
    }

    /// The index of `cell` in the board's reading order, from 0.
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.y as usize * self.cols as usize + cell.x as usize
    }

    /// The cell that has `index` in the board's reading order. This is the inverse of
    /// [`Self::index`].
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

    /// Which of two colours `cell` has, on a board with a side of 4. Every hop on such a board
    /// changes colour. `None` on any other board.
    ///
    /// ```text
    /// . # . # . #
    /// . # . # . #
    /// # . # . # .
    /// # . # . # .
    /// ```
    pub(crate) fn colour(self, cell: Cell) -> Option<bool> {
        let (across, along) = match (self.rows, self.cols) {
            (4, _) => (cell.y, cell.x),
            (_, 4) => (cell.x, cell.y),
            _ => return None,
        };
        Some((along + across / 2) % 2 == 1)
    }

    /// Whether the board has a side of 4, and the cells `a` and `b` have the same
    /// [colour](Self::colour). No tour then has them as its two ends, since a tour of such a board
    /// makes an odd number of hops, and each hop changes colour.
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

    /// Where a cell lands when the board makes `quarters` quarter turns clockwise. After an odd
    /// number, the board's rows and columns are exchanged.
    #[inline]
    pub(crate) const fn turned(self, Cell { y, x }: Cell, quarters: u8) -> Cell {
        let far_y = self.rows - 1 - y;
        let far_x = self.cols - 1 - x;
        match quarters % 4 {
            0 => Cell { y, x },
            1 => Cell { y: x, x: far_y },
            2 => Cell { y: far_y, x: far_x },
            _ => Cell { y: far_x, x: y },
        }
    }

    /// Where `cell` lands under each rotation or reflection that lays the board on itself: four
    /// cells, or eight on a square. The symmetries always come in the same order, with the identity
    /// first, and a cell may come more than once.
    pub(crate) fn images(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let far_y = self.rows - 1 - cell.y;
        let far_x = self.cols - 1 - cell.x;
        let flips = [
            (cell.y, cell.x),
            (cell.y, far_x),
            (far_y, cell.x),
            (far_y, far_x),
        ];
        let transposed = flips.map(|(y, x)| (x, y));
        let count = if self.rows == self.cols {
            Self::MAX_IMAGES
        } else {
            flips.len()
        };
        flips
            .into_iter()
            .chain(transposed)
            .take(count)
            .map(|(y, x)| Cell { y, x })
    }
}

/// The rows and columns of a [`Size`] as serde reads them, before they are checked to be in range.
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

    /// The size with these numbers of rows and columns. It fails as `Size::new` does.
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
        // A single number is both sides of a square.
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(parse_side(rows)?, parse_side(cols)?)
    }
}

/// Reads `text` as the length of one side of a board. A number too large for a `u32` is reported as
/// out of range, and not as bad syntax.
fn parse_side(text: &str) -> Result<u32, Error> {
    match text.trim().parse::<u32>() {
        Ok(side) => Ok(side),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(Error::Side),
        Err(_) => Err(Error::Syntax {
            expected: "a size is one number or ROWSxCOLS, such as 10 or 15x20",
        }),
    }
}
