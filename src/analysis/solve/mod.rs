//! Completes a game, a puzzle or a shape, or proves that it cannot be done.

mod choices;
mod completions;
mod compose;
mod engine;
mod finish;
mod reason;
mod shape;
mod solution;

use std::time::{Duration, Instant};

pub use choices::{Moves, Starts};
pub use completions::Completions;
pub(super) use shape::{Hops, Shape, Steps};
pub use solution::{Outcome, Solution};

use crate::search::Meter;
use crate::{Board, Cell, Error, Explanation, Watch};

/// Reasoning looks over the whole board for each number.
const MAX_EXPLAINED_CELLS: usize = 10_000;

/// Completes boards.
///
/// ```
/// use tilehop::{Board, Outcome, Solver};
///
/// let heart: Board = ". 0 0 . 0 0 .
///                     0 0 0 0 0 0 0
///                     0 0 0 0 0 0 0
///                     . 0 0 0 0 0 .
///                     . . 0 0 0 . .
///                     . . . 0 . . .".parse()?;
/// let solution = Solver::new().solve(&heart)?;
/// assert_eq!(solution.outcome, Outcome::Solved);
/// assert!(solution.board.is_some_and(|board| board.verify().is_complete()));
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver {
    closed: bool,
    timeout: Duration,
    budget: u64,
}

/// A [`Solver`] with a [`Watch`], which sees its progress and can cancel it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WatchedSolver<'a> {
    solver: Solver,
    watch: Watch<'a>,
}

impl Default for Solver {
    fn default() -> Self {
        Self { closed: false, timeout: Duration::from_secs(10), budget: u64::MAX }
    }
}

impl Solver {
    /// Accepts any tour, and searches for up to 10 seconds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Requires the last cell to be a hop from the first.
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// How long one call may search. With [`Duration::MAX`], no clock is read.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// How much work one call may do. Unlike a timeout, this cuts a search off at the same point on
    /// every machine. A core does a few hundred million units in a second.
    pub fn budget(self, work: u64) -> Self {
        Self { budget: work, ..self }
    }

    /// Has `watch` follow each call. It is told the work done, and cancelling acts as a timeout does.
    pub fn watch(self, watch: Watch<'_>) -> WatchedSolver<'_> {
        WatchedSolver { solver: self, watch }
    }

    /// Completes `board`, keeping its numbers. If it is a lost game, finds where it was lost.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] if the board already breaks a rule.
    pub fn solve(&self, board: &Board) -> Result<Solution, Error> {
        self.watch(Watch::new()).solve(board)
    }

    /// Finds which cells can start a tour of the board's shape. Its numbers are ignored.
    pub fn starts(&self, board: &Board) -> Starts {
        self.watch(Watch::new()).starts(board)
    }

    /// Finds which of the legal hops still win. Where step 1 is not yet played, any empty cell is one.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn moves(&self, board: &Board) -> Result<Moves, Error> {
        self.watch(Watch::new()).moves(board)
    }

    /// Fills in as much of `board` as a person could by deduction, with the reasons and the grade.
    ///
    /// # Errors
    /// As for [`Self::solve`], and [`Error::Limit`] past 10,000 cells.
    pub fn explain(&self, board: &Board) -> Result<Explanation, Error> {
        self.watch(Watch::new()).explain(board)
    }

    /// Counts the ways to complete `board`, up to a `limit` if there is one.
    ///
    /// ```
    /// use tilehop::{Board, Solver};
    ///
    /// let empty = Board::new("5".parse()?)?;
    /// assert_eq!(Solver::new().count(&empty, None)?.count, 12_400_u32.into());
    /// assert!(!Solver::new().count(&empty, 2)?.is_unique());
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn count(&self, board: &Board, limit: impl Into<Option<u64>>) -> Result<Completions, Error> {
        self.watch(Watch::new()).count(board, limit)
    }

    /// Shows `visit` each completion of `board` as it is found, up to a `limit` if there is one.
    ///
    /// # Errors
    /// As for [`Self::solve`], and any error of `visit`.
    pub fn all(
        &self,
        board: &Board,
        limit: impl Into<Option<u64>>,
        visit: impl FnMut(Board) -> Result<(), Error>,
    ) -> Result<Completions, Error> {
        self.watch(Watch::new()).all(board, limit, visit)
    }
}

impl<'a> WatchedSolver<'a> {
    /// See [`Solver::solve`].
    ///
    /// # Errors
    /// As there.
    pub fn solve(&self, board: &Board) -> Result<Solution, Error> {
        let mut meter = self.meter();
        Ok(finish::finish(&self.shape(board), &legal_steps(board)?, &mut meter))
    }

    /// See [`Solver::starts`].
    pub fn starts(&self, board: &Board) -> Starts {
        let mut meter = self.meter();
        Starts::of(&self.shape(board), &mut meter)
    }

    /// See [`Solver::moves`].
    ///
    /// # Errors
    /// As there.
    pub fn moves(&self, board: &Board) -> Result<Moves, Error> {
        let mut meter = self.meter();
        Ok(Moves::of(&self.shape(board), &legal_steps(board)?, &mut meter))
    }

    /// See [`Solver::explain`].
    ///
    /// # Errors
    /// As there.
    pub fn explain(&self, board: &Board) -> Result<Explanation, Error> {
        let (mut meter, shape) = (self.meter(), self.shape(board));
        if shape.len > MAX_EXPLAINED_CELLS {
            return Err(Error::Limit(format!(
                "an explanation takes up to 10,000 cells, and this board has {}",
                shape.len
            )));
        }
        Ok(Explanation::of(&shape, &legal_steps(board)?, &mut meter))
    }

    /// See [`Solver::count`].
    ///
    /// # Errors
    /// As there.
    pub fn count(&self, board: &Board, limit: impl Into<Option<u64>>) -> Result<Completions, Error> {
        let mut meter = self.meter();
        Ok(completions::count(&self.shape(board), &legal_steps(board)?, limit.into(), &mut meter))
    }

    /// See [`Solver::all`].
    ///
    /// # Errors
    /// As there.
    pub fn all(
        &self,
        board: &Board,
        limit: impl Into<Option<u64>>,
        visit: impl FnMut(Board) -> Result<(), Error>,
    ) -> Result<Completions, Error> {
        let mut meter = self.meter();
        completions::list(&self.shape(board), &legal_steps(board)?, limit.into(), &mut meter, visit)
    }

    fn shape<'b>(&self, board: &'b Board) -> Shape<'b> {
        Shape::new(board, self.solver.closed)
    }

    /// The time counts from here. This is the only clock in the library.
    fn meter(&self) -> Meter<'a> {
        let Self { solver: Solver { timeout, budget, .. }, watch } = *self;
        let began = (timeout < Duration::MAX).then(Instant::now);
        Meter::new(move |spent| {
            watch.report(spent, 0);
            spent <= budget && !watch.is_cancelled() && began.is_none_or(|began| began.elapsed() < timeout)
        })
    }
}

fn legal_steps(board: &Board) -> Result<Vec<(u64, Cell)>, Error> {
    let steps = board.steps();
    board.verdict_from(&steps).fault().map_or(Ok(steps), |fault| Err(fault.into()))
}
