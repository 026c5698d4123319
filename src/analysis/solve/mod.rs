//! Completes a game, a puzzle or a shape, or proves that it cannot be done.

mod bridge;
mod compose;
mod deadline;
mod proof;
mod puzzle;
mod reason;
mod starts;

use std::time::Duration;

use deadline::Deadline;
pub use starts::Starts;

use crate::{Board, Cell, Error, Standing};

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
}

/// The three honest answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A tour was found, and checked.
    Solved,
    /// It is proved that there is none.
    Impossible,
    /// The time ran out, or memory would have.
    Unknown,
}

/// What [`Solver::solve`] established.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the board can be completed as it stands. A game that is proved lost stays
    /// [`Outcome::Unknown`] until the step that lost it is found too.
    pub outcome: Outcome,
    /// The tour. For a lost game it keeps the steps up to `winnable_through`.
    pub board: Option<Board>,
    /// The first step that `board` adds or changes, and its cell.
    pub next: Option<(u64, Cell)>,
    /// For a lost game, the latest step from which it is known that it could be won. With
    /// [`Outcome::Impossible`] this is exact, and 0 means that even step 1 loses.
    pub winnable_through: Option<u64>,
    /// For a lost game, the earliest step after which it is known to be lost.
    pub lost_by: Option<u64>,
    /// Why there is no tour, where the proof fits in a sentence.
    pub reason: Option<String>,
}

impl Default for Solver {
    fn default() -> Self {
        Self { closed: false, timeout: Duration::from_secs(10) }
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

    /// How long one call may search.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Completes `board`, keeping its numbers. If it is a lost game, finds where it was lost.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] if the board already breaks a rule.
    pub fn solve(&self, board: &Board) -> Result<Solution, Error> {
        let (deadline, steps) = (Deadline::after(self.timeout), board.steps());
        let is_game = match board.verify().standing {
            Standing::Invalid(fault) => return Err(fault.into()),
            Standing::Clues => false,
            Standing::Game { .. } | Standing::Complete { .. } => true,
        };
        let answer = find(board, &steps, self.closed, deadline);
        let mut solution = Solution {
            outcome: answer.outcome(),
            board: None,
            next: None,
            winnable_through: None,
            lost_by: None,
            reason: None,
        };
        let path = match answer {
            Answer::Found(path) => Some(path),
            Answer::Impossible if is_game => self.place_the_loss(board, &steps, deadline, &mut solution),
            _ => None,
        };
        if path.is_none() && solution.outcome == Outcome::Impossible {
            solution.reason = reason::plain_reason(board, if is_game { &[] } else { &steps }, self.closed);
        }
        if let Some(path) = path {
            let is_given = |&(step, cell): &(u64, Cell)| board.get(cell).step() == Some(step);
            solution.next = (1..).zip(path.iter().copied()).find(|placed| !is_given(placed));
            solution.board = Some(board.with_path(path));
        }
        Ok(solution)
    }

    /// Bisects, since a game that can be won after some step could be won after any earlier one.
    fn place_the_loss(
        &self,
        board: &Board,
        steps: &[(u64, Cell)],
        deadline: Deadline,
        solution: &mut Solution,
    ) -> Option<Vec<Cell>> {
        // The steps played may be anything from `untried` up to `lost`.
        let (mut untried, mut lost, mut win) = (0, steps.len(), None);
        while untried < lost {
            let played = untried.midpoint(lost);
            match find(board, &steps[..played], self.closed, deadline) {
                Answer::Found(path) => {
                    untried =
                        path.iter().zip(steps).take_while(|(found, (_, cell))| *found == cell).count() + 1;
                    win = Some(path);
                }
                Answer::Impossible => lost = played,
                Answer::Undecided => {
                    solution.outcome = Outcome::Unknown;
                    break;
                }
            }
        }
        if lost <= 1 {
            solution.outcome = Outcome::Impossible;
        }
        solution.lost_by = Some(lost as u64);
        solution.winnable_through = (win.is_some() || lost <= 1).then_some(untried.saturating_sub(1) as u64);
        win
    }
}

/// What one search found.
#[derive(Debug, PartialEq, Eq)]
enum Answer<T> {
    Found(T),
    Impossible,
    Undecided,
}

impl<T> Answer<T> {
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Found(found) => Answer::Found(change(found)),
            Self::Impossible => Answer::Impossible,
            Self::Undecided => Answer::Undecided,
        }
    }

    fn outcome(&self) -> Outcome {
        match self {
            Self::Found(_) => Outcome::Solved,
            Self::Impossible => Outcome::Impossible,
            Self::Undecided => Outcome::Unknown,
        }
    }
}

/// The cell that `steps` give for the step `wanted`.
fn given_cell(steps: &[(u64, Cell)], wanted: u64) -> Option<Cell> {
    steps.iter().find(|&&(step, _)| step == wanted).map(|&(_, cell)| cell)
}

/// A checked tour of `board`'s shape that agrees with `steps`.
fn find(board: &Board, steps: &[(u64, Cell)], closed: bool, deadline: Deadline) -> Answer<Vec<Cell>> {
    if board.cells().next().is_none() {
        return Answer::Impossible;
    }
    let answer = compose::build(board, steps, closed)
        .unwrap_or_else(|| puzzle::search(board, steps, closed, deadline));
    if let Answer::Found(path) = &answer {
        let verdict = board.with_path(path.iter().copied()).verify();
        let keeps_steps = steps.iter().all(|&(step, cell)| path.get(step as usize - 1) == Some(&cell));
        let is_right = verdict.is_complete()
            && verdict.filled == path.len() as u64
            && keeps_steps
            && (!closed || verdict.is_closed());
        assert!(is_right, "the solver built a wrong tour, which is a bug: {verdict}");
    }
    answer
}
