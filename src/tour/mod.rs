//! Builds a request's tours, and reads them.
//!
//! A [`Tour`] holds a plan of its legs, and no grid. Every cell or step is worked out from that
//! plan when it is asked for, so a tour of any size is ready at once.
//!
//! | File | Job |
//! | --- | --- |
//! | `checks`, `recipe` | Refuse a request, or decide how its tours are built |
//! | `builder`, `batch` | Follow that recipe for one seed, or for many |
//! | `path` | The cells in step order |
//! | `fill`, `paint` | The steps in reading order |
//! | `structure` | What the writers and the pictures may ask about the plan |

mod batch;
mod builder;
mod checks;
mod fill;
mod paint;
mod path;
mod recipe;
mod structure;

use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

pub use builder::Builder;
pub use fill::StepInt;
use path::Path;

use crate::compose::{Composition, Planner};
use crate::{
    Block, Board, Cell, Error, Leg, Library, Ordering, Request, Size, Square, Watch, Window,
};

/// A tour of a rectangle or a shape. It holds a plan and no grid, so any part of it can be read at
/// once. Its clones share that plan.
///
/// It displays as [`Format::Grid`](crate::Format::Grid) writes it, and serialises
/// as [`Format::Json`](crate::Format::Json) does.
///
/// ```
/// use tilehop::{Cell, Request, Size};
///
/// let tour = Request::new(Size::new(1_000_000_000, 1_000_000_000)?).build()?;
/// let cell = Cell::new(123_456_789, 987_654_321);
/// let step = tour.step_at(cell)?;
/// assert!(tour.cell_at(step + 1)?.is_hop_from(cell));
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone)]
pub struct Tour {
    plan: Arc<Composition>,
    library: Option<Arc<Library>>,
    seed: u64,
}

impl Request {
    /// Builds the tour. A [`Builder`] builds many, and can be watched.
    ///
    /// # Errors
    /// [`Error::NoTour`], with the reason, if none exists. [`Error::GaveUp`] only with a library
    /// of your own, a shape or rocks. Other errors for a cell off the board, or an order that
    /// cannot serve.
    pub fn build(&self) -> Result<Tour, Error> {
        let is_plain =
            self.shape.is_none() && self.symmetry.is_none() && !self.mix && self.rocks == 0;
        if !is_plain {
            return Builder::new(self).build(self.seed);
        }
        // On a small rectangle, setting up a builder would take as long as the tour itself.
        let plan = Planner::new(self)?.plan(self.seed, Watch::new())?;
        Ok(Tour {
            plan,
            library: self.library.clone(),
            seed: self.seed,
        })
    }
}

impl Tour {
    /// The last step, which is the number of cells that are not holes.
    pub fn last_step(&self) -> u64 {
        self.plan.steps()
    }

    /// The board's size, holes included.
    pub fn size(&self) -> Size {
        self.plan.layout().size()
    }

    /// The seed that chose this tour.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The cell of step 1.
    pub fn start(&self) -> Cell {
        self.cell_of(1)
    }

    /// The cell of the last step.
    pub fn end(&self) -> Cell {
        self.cell_of(self.last_step())
    }

    /// Whether the end is a hop from the start.
    pub fn is_closed(&self) -> bool {
        self.end().is_hop_from(self.start())
    }

    /// The step, from 1, that `cell` holds.
    ///
    /// # Errors
    /// [`Error::OffBoard`] if there is no such cell, and [`Error::Hole`] if it is a hole.
    pub fn step_at(&self, cell: Cell) -> Result<u64, Error> {
        self.size().check(cell)?;
        match self.plan.step_at(cell) {
            0 => Err(Error::Hole(cell)),
            step => Ok(step),
        }
    }

    /// The cell that holds `step`.
    ///
    /// # Errors
    /// [`Error::NoSuchStep`] unless `step` is from 1 to the number of cells.
    pub fn cell_at(&self, step: u64) -> Result<Cell, Error> {
        let last = self.last_step();
        if (1..=last).contains(&step) {
            Ok(self.cell_of(step))
        } else {
            Err(Error::NoSuchStep { step, last })
        }
    }

    /// The cells in step order. `nth`, `skip` and `last` jump, and do not walk.
    ///
    /// ```
    /// let tour = tilehop::Request::new("10".parse()?).build()?;
    /// let path: Vec<_> = tour.path().collect();
    /// assert!(path.windows(2).all(|hop| hop[1].is_hop_from(hop[0])));
    /// assert_eq!((tour.path().len(), tour.path().rev().nth(99)), (100, Some(tour.start())));
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    ///
    /// Its `len` and `count` panic if the cells are more than a `usize` holds, which takes a 32-bit
    /// target.
    pub fn path(
        &self,
    ) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone + fmt::Debug {
        Path::new(self, 1..self.last_step() + 1)
    }

    /// The cells of a range of steps, in order. It goes straight to the first, however far on that
    /// is.
    ///
    /// ```
    /// let tour = tilehop::Request::new("1000000".parse()?).build()?;
    /// assert_eq!(tour.path_range(999_999_999_999..)?.last(), Some(tour.end()));
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoSuchStep`] if the range holds a step that the tour does not.
    pub fn path_range<R: RangeBounds<u64>>(
        &self,
        steps: R,
    ) -> Result<
        impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone + fmt::Debug + use<'_, R>,
        Error,
    > {
        let last = self.last_step();
        let start = match steps.start_bound() {
            Bound::Included(&step) => step,
            Bound::Excluded(&step) => step.saturating_add(1),
            Bound::Unbounded => 1,
        };
        let end = match steps.end_bound() {
            Bound::Included(&step) => step.saturating_add(1),
            Bound::Excluded(&step) => step,
            Bound::Unbounded => last + 1,
        };
        let is_empty = start >= end;
        if !is_empty && start == 0 {
            return Err(Error::NoSuchStep { step: 0, last });
        }
        if !is_empty && end > last + 1 {
            let step = start.max(last + 1);
            return Err(Error::NoSuchStep { step, last });
        }
        Ok(Path::new(self, start..end))
    }

    /// The legs in step order: how the tour is put together.
    ///
    /// ```
    /// let tour = tilehop::Request::new("10".parse()?).build()?;
    /// let legs: Vec<_> = tour.legs().collect();
    /// assert_eq!((legs.len(), legs[1].first()), (4, 26));
    /// assert!(legs[1].entry().is_hop_from(legs[0].exit()));
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    pub fn legs(&self) -> impl Iterator<Item = Leg<'_>> {
        self.plan.legs(1..self.last_step() + 1)
    }

    /// The legs of every block that `window` meets, in step order.
    ///
    /// ```
    /// let tour = tilehop::Request::new("1000000000".parse()?).build()?;
    /// assert_eq!(tour.legs_in("5,5..6,6".parse()?)?.len(), 4);
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OffBoard`] if the window overhangs the board.
    pub fn legs_in(&self, window: Window) -> Result<Vec<Leg<'_>>, Error> {
        self.size().check(window.bottom_right())?;
        let layout = self.layout();
        let mut legs = Vec::new();
        for y in layout.rows().meeting(window.ys()) {
            for x in layout.cols().meeting(window.xs()) {
                self.plan.legs_in(Block { y, x }, |leg| legs.push(leg));
            }
        }
        legs.sort_unstable_by_key(Leg::first);
        Ok(legs)
    }

    /// The library that the 5x5 blocks took their tiles from.
    pub fn library(&self) -> &Library {
        self.library.as_deref().unwrap_or(Library::builtin())
    }

    /// The blocks in the order in which the tour takes them. A loop that is numbered from the
    /// middle of a block has that block first.
    ///
    /// # Errors
    /// [`Error::Unsupported`] unless it takes each block of a rectangle whole, and [`Error::Limit`]
    /// past [`Ordering::MAX_BLOCKS`]. [`Self::legs`] serves every tour.
    pub fn ordering(&self) -> Result<Ordering, Error> {
        let shape = self.plan.layout().shape();
        Ordering::check_size(shape)?;
        let mut blocks: Vec<Block> = self.legs().map(|leg| leg.block).collect();
        if blocks.len() > 1 && blocks.first() == blocks.last() {
            blocks.pop();
        }
        blocks.dedup();
        if self.is_composed()
            && let Ok(ordering) = Ordering::new(shape, blocks)
        {
            return Ok(ordering);
        }
        let cause = "this tour does not take each block whole, and so has no ordering";
        Err(Error::Unsupported(cause.into()))
    }

    /// The tour that takes the cells of `path` in order. Nothing checks that they keep the rules.
    #[cfg(feature = "page")]
    pub(crate) fn along(size: Size, path: &[Cell], seed: u64) -> Self {
        let layout = crate::compose::Layout::of_fives(size);
        Self {
            plan: Arc::new(Composition::along(&layout, path)),
            library: None,
            seed,
        }
    }

    /// The cell that holds `step`, which must be one of the tour's.
    pub(crate) fn cell_of(&self, step: u64) -> Cell {
        let leg = self.plan.legs(step..step + 1).next();
        leg.expect("some leg holds each step").cell_at(step)
    }
}

impl PartialEq for Tour {
    /// Whether both tours have the same size, and the same step in every cell, even if they came
    /// from different requests. Two tours that one formula gave from the same seed and settings are
    /// equal at once. Others are compared step by step.
    fn eq(&self, other: &Self) -> bool {
        if self.plan.has_same_origin(&other.plan) {
            return true;
        }
        let has_same_ends = self.start() == other.start() && self.end() == other.end();
        self.size() == other.size() && has_same_ends && self.path().eq(other.path())
    }
}

impl Eq for Tour {}

impl TryFrom<&Tour> for Board {
    type Error = Error;

    /// The board that has the tour's step in each of its cells, and its holes. Fails with
    /// [`Error::Limit`] past [`Board::MAX_CELLS`].
    fn try_from(tour: &Tour) -> Result<Self, Error> {
        let mut board = Self::from_fn(tour.size(), |_| Square::Hole)?;
        for (step, cell) in (1..).zip(tour.path()) {
            board.set(cell, Square::Step(step))?;
        }
        Ok(board)
    }
}

impl fmt::Debug for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Tour({} from {} to {}, seed {})",
            self.size(),
            self.start(),
            self.end(),
            self.seed
        )
    }
}
