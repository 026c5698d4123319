//! One tile: borrowed, as a [`Tile`], or holding its own tables, as an [`OwnedTile`].

use std::fmt;

use super::PaddedSteps;
use crate::{Board, Cell, Size};

/// A tour of one block, borrowed from a [`Library`](super::Library). It displays as a grid.
///
/// A mixed tour, or the rim of a shape, comes to a block many times. The tile of such a
/// [`Leg`](crate::Leg) numbers the block's cells in the order of their steps, and
/// [is not a tour](Self::is_tour).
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
    /// The tile's step in each cell of the block. Steps and cells are counted from 0.
    pub(crate) steps: &'a [u8],
    /// The block's cell for each step of the tile. Steps and cells are counted from 0.
    pub(crate) path: &'a [u8],
}

impl<'a> Tile<'a> {
    /// The value in `Tile::steps` for a cell of a loose block that the tour never visits, such as a
    /// hole of a shape. No tile of a library or a margin has it.
    pub(crate) const HOLE: u8 = u8::MAX;

    /// Whether it hops through every cell of its block, as every tile of a library does.
    pub fn is_tour(self) -> bool {
        if self.path.len() != self.size.len() {
            return false;
        }
        let mut moves = self.path().zip(self.path().skip(1));
        moves.all(|(from, to)| to.is_hop_from(from))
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

/// A tile that holds its own steps and path, because it is in no library: a margin's tile.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct OwnedTile {
    steps: PaddedSteps,
    size: Size,
    /// The cell of each step, followed by zeros. There is room for the largest block.
    path: [u8; 256],
}

impl OwnedTile {
    /// Makes the tile that takes `cells` in order. They must be all the cells of a block of `size`.
    #[inline]
    pub(crate) fn new(size: Size, cells: &[u8]) -> Self {
        let mut tile = Self {
            steps: [0; _],
            size,
            path: [0; _],
        };
        tile.path[..cells.len()].copy_from_slice(cells);
        for (step, &cell) in cells.iter().enumerate() {
            tile.steps[usize::from(cell)] = step as u8;
        }
        tile
    }

    /// The step in each of the tile's cells, counted from 0, followed by padding.
    #[inline]
    pub(crate) fn padded_steps(&self) -> &PaddedSteps {
        &self.steps
    }

    #[inline]
    pub(crate) fn tile(&self) -> Tile<'_> {
        let len = self.size.len();
        Tile {
            size: self.size,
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
