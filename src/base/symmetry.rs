//! The turns under which a tour can be symmetric, and how the whole tour follows from one sector.
//!
//! A *sector* is the part of a symmetric tour that the rest repeats: a half or a quarter of it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Cell, Error, Size};

const QUARTERS_PER_TURN: u8 = 4;

/// A turn of the board that leaves a tour's path as it is. It displays, and serialises, in lower
/// case.
///
/// ```
/// use tilehop::{Cell, Request, Symmetry};
///
/// let tour = Request::new("1000000".parse()?).symmetry(Symmetry::Quarter).start(Cell::new(1, 1)).build()?;
/// assert_eq!(tour.step_at(Cell::new(1, 1_000_000))?, 1 + tour.last_step() / 4);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Symmetry {
    /// With N cells, a loop in which the steps of opposite cells differ by N/2. If N is odd, they
    /// add up to N + 1.
    Half,
    /// A loop on a square board, in which a quarter turn clockwise adds N/4 to each step, modulo N.
    Quarter,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[Self::Half, Self::Quarter];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Half => "half",
            Self::Quarter => "quarter",
        }
    }

    /// The number of quarter turns, clockwise, that lead from one sector of a symmetric tour to the
    /// next.
    pub(crate) const fn quarters(self) -> u8 {
        match self {
            Self::Half => 2,
            Self::Quarter => 1,
        }
    }

    /// For each sector of a symmetric tour in order, the number of quarter turns that lead to it
    /// from the first sector.
    pub(crate) fn turns(self) -> impl Iterator<Item = u8> + Clone {
        (0..QUARTERS_PER_TURN).step_by(self.quarters().into())
    }

    /// `cell` itself, and then where it lies in each of the other sectors of a board of `size`.
    pub(crate) fn images(self, size: Size, cell: Cell) -> impl Iterator<Item = Cell> {
        self.turns()
            .map(move |quarters| size.turned(cell, quarters))
    }

    /// Whether this turn lays a rectangle of `size` on itself. A quarter turn needs a square.
    pub(crate) fn suits(self, size: Size) -> bool {
        self == Self::Half || size.rows == size.cols
    }

    /// The number of copies of its sector that make up a symmetric tour, which is 2 or 4.
    pub(crate) const fn sectors(self) -> usize {
        (QUARTERS_PER_TURN / self.quarters()) as usize
    }

    /// The cells of a whole symmetric tour in step order, from the cells of its first `sector`, on
    /// a board of `size`.
    pub(crate) fn unfold(self, size: Size, sector: &[Cell]) -> Vec<Cell> {
        if sector.last().copied() == size.centre() {
            // The first half ends in the centre. The second is its image, followed backwards.
            let half_turn = Self::Half.quarters();
            let way_back = sector
                .iter()
                .rev()
                .skip(1)
                .map(|&cell| size.turned(cell, half_turn));
            return sector.iter().copied().chain(way_back).collect();
        }
        self.turns()
            .flat_map(|quarters| sector.iter().map(move |&cell| size.turned(cell, quarters)))
            .collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let expected = "a symmetry is half or quarter";
        let named = Self::ALL
            .iter()
            .find(|symmetry| symmetry.name().eq_ignore_ascii_case(name));
        named.copied().ok_or(Error::Syntax { expected })
    }
}
