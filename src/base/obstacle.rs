//! The reasons for which a tour can be proved not to exist, each with its sentence for the user.

use std::fmt;

use super::{Cell, Size};

/// The proof behind [`Error::NoTour`](super::Error::NoTour).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// A side is under 4.
    #[error(
        "a side of {0} is too short, because hops cannot reach every cell; both sides must be 4 or more"
    )]
    ShortSide(u32),

    /// The start is also the end.
    #[error("the start and the end are both {0}, and a tour visits each cell once")]
    EqualEnds(Cell),

    /// The ends have one colour, on a board with a side of 4.
    #[error(
        "{0} and {1} share a colour; on a side of 4 every hop changes colour, so a tour's ends must differ"
    )]
    SameColour(Cell, Cell),

    /// A closed tour was asked for, between ends that no hop joins.
    #[error("the ends of a closed tour must be a hop apart, and {0} and {1} are not")]
    EndsApart(Cell, Cell),

    /// Every possibility was tried.
    #[error("an exhaustive search of the {0} board found none of that kind")]
    Exhausted(Size),

    /// The board is one block, and the user's library has no tile that fits the request.
    #[error("the board is one block, and no tile of this library has such ends")]
    NoTile,

    /// A quarter turn was asked of a board that is not square.
    #[error("a quarter turn does not lay {0} on itself; it needs a square")]
    NotSquare(Size),

    /// A quarter turn was asked of an odd square.
    #[error(
        "a quarter turn must change every step, but leaves the centre of {0} in place; it needs an even side, or a hole there"
    )]
    OddSquare(Size),

    /// A half turn was asked of a board with a side of 4 and an odd side.
    #[error(
        "on a side of 4 every hop changes colour, and opposite cells of {0} differ in colour, but would be an even number of hops apart"
    )]
    OppositeColours(Size),

    /// A half turn was asked of an odd board, with ends that are not two opposite cells.
    #[error(
        "with two odd sides, a half turn exchanges the two ends, and it does not take {0} to {1}"
    )]
    NotOpposite(Cell, Cell),

    /// A half turn was asked of an odd board, with an end in its centre.
    #[error(
        "with two odd sides, a half turn needs the middle step in the centre, so {0} cannot be an end"
    )]
    EndInCentre(Cell),

    /// An exhaustive search found no tour of a shape.
    #[error("an exhaustive search of this shape found none of that kind")]
    Shape,

    /// An exhaustive search found no tour of a shape, and no loop could be made to take in these
    /// cells.
    #[error(
        "an exhaustive search of this shape found none of that kind; the trouble is around {0}"
    )]
    ShapeAround(Culprits),

    /// No hops join these cells of a shape to the rest. One cell is given for each such piece.
    #[error("no hops lead from the rest of this shape to {0}")]
    Pieces(Culprits),

    /// These cells of a shape need more hops than the cells around them can give.
    #[error("too few hops lead to and from {0}")]
    TooFewHops(Culprits),

    /// The rocks leave this number of cells, and no piece of the board that has the chosen ends is
    /// that large.
    #[error("the rocks leave {0} cells, and hops do not join so many, with the ends among them")]
    TooFewJoined(u64),

    /// The rocks leave this number of cells. Every hop changes colour, and the colours cannot
    /// alternate over that number of cells as the tour would need.
    #[error(
        "every hop here changes colour, so wherever the rocks lie, no tour of that kind has {0} cells"
    )]
    Alternation(u64),

    /// Every placing of the rocks was tried.
    #[error("an exhaustive search found none of that kind, wherever the rocks lie")]
    AnyRocks,
}

impl Obstacle {
    /// Whether this reason why there is no tour comes from which cells a shape has, so that fitting
    /// the shape, which changes a few cells, would remove it.
    pub(super) fn is_of_shape(self) -> bool {
        matches!(
            self,
            Self::Shape | Self::ShapeAround(_) | Self::Pieces(_) | Self::TooFewHops(_)
        )
    }
}

/// The most cells at fault that an [`Obstacle`] names one by one. Any others are only counted.
const MAX_NAMED_CULPRITS: usize = 6;

/// The cells at fault in an [`Obstacle`]: how many there are, and the first few in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Culprits {
    /// The first cells at fault, in reading order. Entries past `count` are filler.
    first: [Cell; MAX_NAMED_CULPRITS],
    count: usize,
}

impl Culprits {
    /// The summary of the `cells` that keep a shape from having a tour: their number, and the first
    /// few in reading order. `cells` can come in any order and with repeats.
    pub(crate) fn new(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        let filler = Cell::new(0, 0);
        let first = std::array::from_fn(|index| cells.get(index).copied().unwrap_or(filler));
        Self {
            first,
            count: cells.len(),
        }
    }

    /// Up to six of them.
    pub fn cells(&self) -> &[Cell] {
        &self.first[..self.count.min(self.first.len())]
    }

    /// How many there are in all.
    pub fn count(&self) -> usize {
        self.count
    }
}

impl fmt::Display for Culprits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words: Vec<String> = self.cells().iter().map(Cell::to_string).collect();
        if self.count > words.len() {
            words.push(format!("{} more", self.count - words.len()));
        }
        let last = words.pop().unwrap_or_default();
        if words.is_empty() {
            f.write_str(&last)
        } else {
            write!(f, "{} and {last}", words.join(", "))
        }
    }
}
