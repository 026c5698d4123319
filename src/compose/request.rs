//! [`Request`]: everything that decides a tour, and [`Order`], one of its settings.
//!
//! A request is plain data, and setting a field checks nothing. It is checked when it is built.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::Wanted;
use crate::support::serial;
use crate::{Cell, Error, Library, Ordering, Shape, Size, Symmetry};

/// How the blocks are put in order. It displays, and serialises, in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// The search on up to 10,000 blocks, and the snake past 4,000,000 cells. In between, the
    /// search if the ends are hard for the snake. With tiles of your own it tries every order. It
    /// serves any request.
    #[default]
    Auto,
    /// A seeded search of the block graph. It serves any request, up to 5,000,000 blocks.
    Search,
    /// Rows taken back and forth. It serves any request, at any size, in constant memory.
    Snake,
    /// A shuffled ordering, up to 20,000 blocks. On up to 12 blocks, tests find that each ordering
    /// that the ends allow comes about equally often.
    Random,
    /// A Hilbert curve, at any size. Its ends lie in the blocks at two neighbouring corners.
    Hilbert,
    /// A spiral, at any size. Its ends lie in the blocks at a corner and at its centre.
    Spiral,
}

impl Order {
    /// Every order.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Search,
        Self::Snake,
        Self::Random,
        Self::Hilbert,
        Self::Spiral,
    ];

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

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let expected = "an order is one of auto, search, snake, random, hilbert and spiral";
        let named = Self::ALL
            .iter()
            .find(|order| order.name().eq_ignore_ascii_case(name));
        named.copied().ok_or(Error::Syntax { expected })
    }
}

/// Everything that decides a tour. Equal requests give equal tours, on every platform. With only a
/// size, ends, a seed and an [`Order`], they do so in every later release too.
///
/// It serialises as an object with a field for each setting. All but `size` may be left out, and
/// the seed is a string.
///
/// ```
/// use tilehop::{Cell, Request, Size};
///
/// let tour = Request::new(Size::new(23, 37)?).start(Cell::new(4, 9)).closed(true).seed(7).build()?;
/// assert_eq!(tour.start(), Cell::new(4, 9));
/// assert!(tour.is_closed());
///
/// let text = r#"{"size": {"rows": 23, "cols": 37}, "start": [4, 9], "closed": true, "seed": "7"}"#;
/// let saved: Request = serde_json::from_str(text).expect("it is a request");
/// assert_eq!(saved.build()?, tour);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Request {
    pub(crate) size: Size,
    pub(crate) start: Option<Cell>,
    pub(crate) end: Option<Cell>,
    #[serde(default)]
    pub(crate) closed: bool,
    #[serde(default, with = "serial::as_text")]
    pub(crate) seed: u64,
    #[serde(default)]
    pub(crate) order: Order,
    pub(crate) ordering: Option<Arc<Ordering>>,
    #[serde(rename = "tiles")]
    pub(crate) library: Option<Arc<Library>>,
    #[serde(default)]
    pub(crate) turn: bool,
    pub(crate) shape: Option<Arc<Shape>>,
    #[serde(default)]
    pub(crate) fit: bool,
    #[serde(default)]
    pub(crate) rocks: u64,
    #[serde(default)]
    pub(crate) mix: bool,
    pub(crate) symmetry: Option<Symmetry>,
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
            shape: None,
            fit: false,
            rocks: 0,
            mix: false,
            symmetry: None,
        }
    }

    /// Any tour of the cells of `shape`.
    pub fn of_shape(shape: impl Into<Arc<Shape>>) -> Self {
        let shape = shape.into();
        Self {
            shape: Some(Arc::clone(&shape)),
            ..Self::new(shape.size())
        }
    }

    /// The size of the board, holes included.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Lets a few cells of a shape be dropped and added, so that it has a tour. Every seed gets the
    /// same cells, and [`Builder::changes`](crate::Builder::changes) says how many changed.
    pub fn fit(self, fit: bool) -> Self {
        Self { fit, ..self }
    }

    /// Turns `rocks` cells into holes. The seed chooses them, such that the rest have a tour.
    pub fn rocks(self, rocks: u64) -> Self {
        Self { rocks, ..self }
    }

    /// Mixes the tour until no blocks show. On a rectangle of up to 400 cells with no side under 5,
    /// and with no rocks, that is a fair draw from all the tours that meet the request. It takes up
    /// to 4,000,000 cells.
    pub fn mix(self, mix: bool) -> Self {
        Self { mix, ..self }
    }

    /// Asks for a tour that looks the same when it is turned about the middle of the board. A shape
    /// must have that symmetry itself, and [`Self::fit`] keeps it.
    pub fn symmetry(self, symmetry: impl Into<Option<Symmetry>>) -> Self {
        Self {
            symmetry: symmetry.into(),
            ..self
        }
    }

    /// Puts step 1 in `cell`.
    pub fn start(self, cell: impl Into<Option<Cell>>) -> Self {
        Self {
            start: cell.into(),
            ..self
        }
    }

    /// Puts the last step in `cell`.
    pub fn end(self, cell: impl Into<Option<Cell>>) -> Self {
        Self {
            end: cell.into(),
            ..self
        }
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
        Self {
            order,
            ordering: None,
            ..self
        }
    }

    /// Takes the blocks in exactly this order, in place of any [`Self::order`].
    ///
    /// A chosen start must lie in the first block, and a chosen end in the last. A closed tour may
    /// instead have one end anywhere, and then has its numbers moved round to it.
    pub fn ordering(self, ordering: impl Into<Arc<Ordering>>) -> Self {
        Self {
            ordering: Some(ordering.into()),
            ..self
        }
    }

    /// Takes every 5x5 block from `library`, as it stands unless [`Self::turn`] is set.
    pub fn tiles(self, library: impl Into<Arc<Library>>) -> Self {
        Self {
            library: Some(library.into()),
            ..self
        }
    }

    /// Lets the tiles of [`Self::tiles`] be turned and mirrored. They are never reversed.
    pub fn turn(self, turn: bool) -> Self {
        Self { turn, ..self }
    }

    /// The number of the board's cells that are not holes, before fitting or rocks change any.
    pub(crate) fn cells(&self) -> u64 {
        self.shape
            .as_ref()
            .map_or(self.size.cells(), |shape| shape.cells())
    }
}

impl From<&Request> for Wanted {
    fn from(request: &Request) -> Self {
        Self {
            start: request.start,
            end: request.end,
            closed: request.closed,
        }
    }
}
