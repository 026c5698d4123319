use std::str::FromStr;
use std::sync::Arc;

use crate::{Cell, Error, Library, Ordering, Size};

/// How the blocks are put in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Whichever of the search and the snake suits the request. It serves every one.
    #[default]
    Auto,
    /// A seeded search of the block graph. It serves any request, up to 5,000,000 blocks.
    Search,
    /// Rows taken back and forth. It serves any request, at any size, in constant memory.
    Snake,
    /// Any ordering that the ends allow, each about equally often, up to 20,000 blocks.
    Random,
    /// A Hilbert curve, at any size. Its ends lie in the blocks at two neighbouring corners.
    Hilbert,
    /// A spiral, at any size. Its ends lie in the blocks at a corner and at its centre.
    Spiral,
}

impl Order {
    /// Every order.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Search, Self::Snake, Self::Random, Self::Hilbert, Self::Spiral];

    /// The order's name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Search => "search",
            Self::Snake => "snake",
            Self::Random => "random",
            Self::Hilbert => "hilbert",
            Self::Spiral => "spiral",
        }
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let expected = "an order is one of auto, search, snake, random, hilbert and spiral";
        Self::ALL.iter().copied().find(|order| order.name() == name).ok_or(Error::Syntax { expected })
    }
}

/// Everything that decides a tour. Equal requests give equal tours, on every platform and in
/// every release.
///
/// ```
/// use tilehop::{Cell, Request, Size};
///
/// let tour = Request::new(Size::new(23, 37)?).start(Cell::new(4, 9)).closed(true).seed(7).build()?;
/// assert_eq!(tour.start(), Cell::new(4, 9));
/// assert!(tour.is_closed());
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Request {
    pub(crate) size: Size,
    pub(crate) start: Option<Cell>,
    pub(crate) end: Option<Cell>,
    pub(crate) closed: bool,
    pub(crate) seed: u64,
    pub(crate) order: Order,
    pub(crate) ordering: Option<Arc<Ordering>>,
    pub(crate) library: Option<Arc<Library>>,
    pub(crate) turn: bool,
}

impl Request {
    /// Any tour of a board of `size`.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            start: None,
            end: None,
            closed: false,
            seed: 0,
            order: Order::Auto,
            ordering: None,
            library: None,
            turn: false,
        }
    }

    /// Puts step 1 in `cell`.
    pub fn start(self, cell: impl Into<Option<Cell>>) -> Self {
        Self { start: cell.into(), ..self }
    }

    /// Puts the last step in `cell`.
    pub fn end(self, cell: impl Into<Option<Cell>>) -> Self {
        Self { end: cell.into(), ..self }
    }

    /// Requires the last cell to be a hop from the first.
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// Chooses among the tours; 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Chooses how the blocks are put in order, in place of any [`Self::ordering`].
    pub fn order(self, order: Order) -> Self {
        Self { order, ordering: None, ..self }
    }

    /// Takes the blocks in exactly this order, in place of any [`Self::order`].
    ///
    /// A chosen start must lie in the first block, and a chosen end in the last. A closed tour may
    /// instead have one end anywhere, and then has its numbers moved round to it.
    pub fn ordering(self, ordering: impl Into<Arc<Ordering>>) -> Self {
        Self { ordering: Some(ordering.into()), ..self }
    }

    /// Takes every 5x5 block from `library`, as it stands unless [`Self::turn`] is set.
    pub fn tiles(self, library: impl Into<Arc<Library>>) -> Self {
        Self { library: Some(library.into()), ..self }
    }

    /// Lets the tiles of [`Self::tiles`] be turned and mirrored. They are never reversed.
    pub fn turn(self, turn: bool) -> Self {
        Self { turn, ..self }
    }
}
