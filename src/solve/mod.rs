//! Completes a game, a puzzle or a shape, or proves that it cannot be done.
//!
//! ```text
//! Solver        checks the board, and holds the clock and the watch
//!   |
//! finish, choices, completions      one tour; which moves win; how many tours, and which
//!   |
//! playfield     does a tour keep these numbers?
//!   |-- composing      a regular board with at most its ends given: build it from tiles
//!   |-- open_ground    a large board that is mostly empty: search a little, and tile the rest
//!   '-- engine         anything else: search the graph of the board's hops
//! ```
//!
//! Below [`Solver`], effort is measured only in units of work. So a timeout can cut an answer off,
//! but cannot change it.

mod board_graph;
mod choices;
mod completions;
mod composing;
mod engine;
mod finish;
mod graph_paths;
mod open_ground;
mod playfield;
mod reason;
mod solution;

use std::time::{Duration, Instant};

pub(crate) use board_graph::BoardGraph;
pub use choices::{Moves, Starts};
pub use completions::Completions;
pub(crate) use graph_paths::PathSearch;
pub(crate) use playfield::{GivenSteps, Playfield};
pub use solution::{Outcome, Rescue, Solution};

use crate::search::WorkBudget;
use crate::{Board, Cell, Error, Watch};

/// How long one call of the solver may search, unless the caller sets another timeout.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// The total work that is reported to a watch when, as for any search, the total is not known.
const UNKNOWN_TOTAL: u64 = 0;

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
    /// The moment from which the timeout counts, or `None` if it counts from the start of each
    /// call.
    began: Option<Instant>,
    /// The most units of work that one call may do.
    budget: u64,
    watch: Watch<'a>,
}

/// All that the solver needs in order to answer one question about a board that breaks no rule.
pub(crate) struct Question<'a> {
    pub(crate) playfield: Playfield<'a>,
    /// The board's numbers, each as a step and its cell, in step order.
    pub(crate) steps: Vec<(u64, Cell)>,
    pub(crate) budget: WorkBudget<'a>,
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self {
            closed: false,
            timeout: DEFAULT_TIMEOUT,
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

    /// Has `watch` follow each call. It is told the work done, and cancelling acts as a timeout
    /// does.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// Completes `board`, keeping its numbers. If it is a lost game, finds where it was lost.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] if the board already breaks a rule, and [`Error::Limit`] if memory
    /// runs short.
    pub fn solve(&self, board: &Board) -> Result<Solution, Error> {
        let Question {
            playfield,
            steps,
            mut budget,
        } = self.begin(board)?;
        let solution = playfield.finish(&steps, &mut budget);
        budget.finish(solution)
    }

    /// Finds which cells can start a tour of the board's shape. Its numbers are ignored.
    pub fn starts(&self, board: &Board) -> Starts {
        let mut budget = self.work_budget();
        Starts::of(&Playfield::new(board, self.closed), &mut budget)
    }

    /// Finds which of the legal hops still win. Where step 1 is not yet played, any empty cell is
    /// one.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn moves(&self, board: &Board) -> Result<Moves, Error> {
        let Question {
            playfield,
            steps,
            mut budget,
        } = self.begin(board)?;
        let moves = Moves::of(&playfield, &steps, &mut budget);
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
        let Question {
            playfield,
            steps,
            mut budget,
        } = self.begin(board)?;
        let completions = completions::count(&playfield, &steps, limit.into(), &mut budget);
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
        let Question {
            playfield,
            steps,
            mut budget,
        } = self.begin(board)?;
        let completions = completions::list(&playfield, &steps, limit.into(), &mut budget, visit)?;
        budget.finish(completions)
    }

    /// Starts the clock for one question about `board`, and gathers what is needed to answer it.
    /// Fails if the board already breaks a rule.
    pub(crate) fn begin<'b>(&self, board: &'b Board) -> Result<Question<'b>, Error>
    where
        'a: 'b,
    {
        let budget = self.work_budget();
        let steps = board.steps();
        if let Some(fault) = board.verdict_from(&steps).fault() {
            return Err(fault.into());
        }
        Ok(Question {
            playfield: Playfield::new(board, self.closed),
            steps,
            budget,
        })
    }

    /// The same solver, with its timeout counted from the moment `began` and not from each call.
    /// This is for a search that is one part of a longer job.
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

    /// A fresh budget for one call, which reports the work done to the watch. It stops the search
    /// when the time is up, the limit of work is passed, or the watch cancels.
    fn work_budget(&self) -> WorkBudget<'a> {
        let timeout = self.timeout;
        let max_work = self.budget;
        let watch = self.watch;
        let began = if self.has_timeout() {
            Some(self.began.unwrap_or_else(Instant::now))
        } else {
            None
        };
        WorkBudget::new(move |spent| {
            watch.report(spent, UNKNOWN_TOTAL);
            spent <= max_work
                && !watch.is_cancelled()
                && began.is_none_or(|began| began.elapsed() < timeout)
        })
    }
}
