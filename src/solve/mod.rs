//! Completes a game, a puzzle or a shape, or proves that it cannot be done.

mod choices;
mod completions;
mod composing;
mod engine;
mod finish;
mod open_ground;
mod playfield;
mod reason;
mod solution;

use std::time::{Duration, Instant};

pub use choices::{Moves, Starts};
pub use completions::Completions;
pub(crate) use playfield::{Hops, Playfield, Steps};
pub use solution::{Outcome, Rescue, Solution};

use crate::search::WorkBudget;
use crate::{Board, Cell, Error, Watch};

/// Completes boards.
///
/// ```
/// use tilehop::{Board, Solution, Solver};
///
/// let heart: Board = "x . . x . . x
///                     . . . . . . .
///                     . . . . . . .
///                     x . . . . . x
///                     x x . . . x x
///                     x x x . x x x".parse()?;
/// let Solution::Solved { tour, .. } = Solver::new().solve(&heart)? else { panic!("the heart has a tour") };
/// assert!(tour.verify().is_complete());
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver<'a> {
    closed: bool,
    timeout: Duration,
    /// When the timeout began, if that was before the call.
    began: Option<Instant>,
    budget: u64,
    watch: Watch<'a>,
}

/// A board's cells, its numbers in step order, and the budget for one question about them.
type Question<'a, 'b> = (Playfield<'b>, Vec<(u64, Cell)>, WorkBudget<'a>);

impl Default for Solver<'_> {
    fn default() -> Self {
        Self {
            closed: false,
            timeout: Duration::from_secs(10),
            began: None,
            budget: u64::MAX,
            watch: Watch::new(),
        }
    }
}

impl<'a> Solver<'a> {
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
        Self {
            budget: work,
            ..self
        }
    }

    /// Has `watch` follow each call. It is told the work done, and cancelling acts as a timeout does.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// Completes `board`, keeping its numbers. If it is a lost game, finds where it was lost.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] if the board already breaks a rule, and [`Error::Limit`] if memory runs short.
    pub fn solve(&self, board: &Board) -> Result<Solution, Error> {
        let (field, steps, mut budget) = self.begin(board)?;
        let solution = field.finish(&steps, &mut budget);
        budget.finish(solution)
    }

    /// Finds which cells can start a tour of the board's shape. Its numbers are ignored.
    pub fn starts(&self, board: &Board) -> Starts {
        let mut budget = self.work_budget();
        Starts::of(&Playfield::new(board, self.closed), &mut budget)
    }

    /// Finds which of the legal hops still win. Where step 1 is not yet played, any empty cell is one.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn moves(&self, board: &Board) -> Result<Moves, Error> {
        let (field, steps, mut budget) = self.begin(board)?;
        let moves = Moves::of(&field, &steps, &mut budget);
        budget.finish(moves)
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
    pub fn count(
        &self,
        board: &Board,
        limit: impl Into<Option<u64>>,
    ) -> Result<Completions, Error> {
        let (field, steps, mut budget) = self.begin(board)?;
        let completions = completions::count(&field, &steps, limit.into(), &mut budget);
        budget.finish(completions)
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
        let (field, steps, mut budget) = self.begin(board)?;
        let completions = completions::list(&field, &steps, limit.into(), &mut budget, visit)?;
        budget.finish(completions)
    }

    pub(crate) fn begin<'b>(&self, board: &'b Board) -> Result<Question<'a, 'b>, Error> {
        let (budget, steps) = (self.work_budget(), board.steps());
        match board.verdict_from(&steps).fault() {
            Some(fault) => Err(fault.into()),
            None => Ok((Playfield::new(board, self.closed), steps, budget)),
        }
    }

    /// For a search that is one part of a job, whose time has counted since it `began`.
    pub(crate) fn counting_from(self, began: Instant) -> Self {
        Self {
            began: Some(began),
            ..self
        }
    }

    pub(crate) fn has_timeout(&self) -> bool {
        self.timeout < Duration::MAX
    }

    /// Fails if the watch has cancelled the work.
    pub(crate) fn check_watch(&self) -> Result<(), Error> {
        self.watch.check()
    }

    fn work_budget(&self) -> WorkBudget<'a> {
        let Self {
            timeout,
            budget,
            watch,
            ..
        } = *self;
        let began = self
            .has_timeout()
            .then(|| self.began.unwrap_or_else(Instant::now));
        WorkBudget::new(move |spent| {
            watch.report(spent, 0);
            spent <= budget
                && !watch.is_cancelled()
                && began.is_none_or(|began| began.elapsed() < timeout)
        })
    }
}
