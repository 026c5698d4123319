use std::fmt;

use super::PaddedSteps;
use crate::{Board, Cell, Size};

/// A tour of one block, borrowed from a [`Library`](super::Library). It displays as a grid.
///
/// A mixed tour, or the rim of a shape, comes to a block many times. The tile of such a [`Leg`](crate::Leg) numbers
/// the block's cells in the order of their steps, and [is no tour](Self::is_tour).
///
/// ```
/// use tilehop::{Board, Library};
///
/// let tile = Library::builtin().tiles().next().expect("there are 12,400");
/// assert_eq!(tile.path().len() as u64, tile.size().cells());
/// assert!(Board::from(tile).verify().is_complete());
/// assert!(tile.to_string().starts_with(" 1 "));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile<'a> {
    pub(crate) size: Size,
    /// The step in each cell, both from 0.
    pub(crate) steps: &'a [u8],
    /// The cell of each step, both from 0.
    pub(crate) path: &'a [u8],
}

impl<'a> Tile<'a> {
    /// A hole's entry in `steps`.
    pub(crate) const HOLE: u8 = u8::MAX;

    /// Whether it hops through every cell of its block, as every tile of a library does.
    pub fn is_tour(self) -> bool {
        self.path.len() == self.size.len()
            && self
                .path()
                .zip(self.path().skip(1))
                .all(|(from, to)| to.is_hop_from(from))
    }

    /// The rows and columns.
    pub fn size(self) -> Size {
        self.size
    }

    /// The cells in step order.
    pub fn path(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone + 'a {
        self.path
            .iter()
            .map(move |&cell| self.size.cell(cell.into()))
    }

    /// The cell of step 1.
    pub fn start(self) -> Cell {
        self.size.cell(self.path[0].into())
    }

    /// The cell of the last step.
    pub fn end(self) -> Cell {
        self.size.cell(self.path[self.path.len() - 1].into())
    }

    /// The steps, from 1, row by row. A hole has 0.
    pub fn steps(self) -> impl Iterator<Item = u64> + 'a {
        self.steps.iter().map(|&step| step.wrapping_add(1).into())
    }
}

/// A tile that is in no library.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct OwnedTile {
    pub(crate) steps: PaddedSteps,
    size: Size,
    path: [u8; 256],
}

impl OwnedTile {
    /// `cells` are all those of `size`, in step order.
    #[inline]
    pub(crate) fn new(size: Size, cells: &[u8]) -> Self {
        let mut tile = Self {
            steps: [0; _],
            size,
            path: [0; _],
        };
        tile.path[..cells.len()].copy_from_slice(cells);
        cells
            .iter()
            .enumerate()
            .for_each(|(step, &cell)| tile.steps[usize::from(cell)] = step as u8);
        tile
    }

    #[inline]
    pub(crate) fn tile(&self) -> Tile<'_> {
        let (size, len) = (self.size, self.size.len());
        Tile {
            size,
            steps: &self.steps[..len],
            path: &self.path[..len],
        }
    }
}

impl From<Tile<'_>> for Board {
    fn from(tile: Tile<'_>) -> Self {
        let code = |step: u64| if step == 0 { Self::HOLE } else { step };
        Self::from_codes(tile.size, tile.steps().map(code).collect())
    }
}

impl fmt::Display for Tile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Board::from(*self).fmt(f)
    }
}
