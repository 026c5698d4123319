use std::sync::Arc;

use crate::{Cell, Library, Size};

/// How the blocks are put in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Search up to 10,000 blocks, and wherever the snake cannot serve. Otherwise the snake.
    #[default]
    Auto,
    /// A seeded search of the block graph. It serves any request, up to 5,000,000 blocks.
    Search,
    /// A fixed back-and-forth ordering, for any size in constant memory. It cannot serve two
    /// chosen ends, a library of your own, or a strip that is closed or has a chosen end.
    Snake,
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
    pub(crate) library: Option<Arc<Library>>,
}

impl Request {
    /// Any tour of a board of `size`.
    pub fn new(size: Size) -> Self {
        Self { size, start: None, end: None, closed: false, seed: 0, order: Order::Auto, library: None }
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

    /// Chooses the planner.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Takes every 5x5 block from `library`, as it stands: never turned, mirrored or reversed.
    pub fn tiles(self, library: impl Into<Arc<Library>>) -> Self {
        Self { library: Some(library.into()), ..self }
    }
}
