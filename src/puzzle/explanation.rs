//! All the deductions of a board, or just the next.

use std::fmt;

use serde::Serialize;

use super::position::Position;
use super::reasoner::Reasoner;
use super::{Deduction, Grade};
use crate::base::message;
use crate::search::{Stopped, WorkBudget};
use crate::solve::{Playfield, Steps};
use crate::{Board, Error, Outcome, Solution, Solver, Square, Standing};

/// Where the simple deductions stall, the others look over the whole board.
const MAX_CELLS: usize = 10_000;

/// A move, and the reason for it.
///
/// ```
/// use tilehop::{Setter, Solver};
///
/// let puzzle = Setter::new("8".parse()?)?.make(1)?;
/// let deduction = Solver::new().hint(&puzzle.board)?.deduction.expect("deduction fills a puzzle");
/// assert_eq!(puzzle.solution[deduction.cell].step(), Some(deduction.step));
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Whether the board can be completed. If so, its `next` is the move.
    pub solution: Solution,
    /// On a puzzle, the easiest deduction, unless they stall or there is no solution.
    pub deduction: Option<Deduction>,
}

/// How a person could solve a puzzle. It displays as a line for each deduction, and one for how it ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The hardest kind of deduction needed, if they fill the board.
    pub grade: Option<Grade>,
    /// In the order to make them.
    pub deductions: Vec<Deduction>,
    /// Solved if they fill the board, impossible if they reach a dead end, and unknown if they stall.
    #[serde(rename = "verdict")]
    pub outcome: Outcome,
    /// How it ends, in a sentence.
    pub message: String,
    /// Whether the time ran out, so that there may be more deductions.
    #[serde(skip)]
    pub is_cut_short: bool,
}

impl Solver<'_> {
    /// Fills in as much of `board` as a person could by deduction, with the reasons and the grade.
    ///
    /// # Errors
    /// As for [`Self::solve`], and [`Error::Limit`] past 10,000 cells.
    pub fn explain(&self, board: &Board) -> Result<Explanation, Error> {
        let (field, steps, mut budget) = self.begin(board)?;
        let cells = field.len;
        if cells > MAX_CELLS {
            return Err(Error::Limit(message!(
                "an explanation takes up to 10,000 cells, and this board has {cells}"
            )));
        }
        Ok(Explanation::of(&field, &steps, &mut budget))
    }

    /// The next move: on a puzzle of up to 10,000 cells the easiest deduction, and otherwise the solver's.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn hint(&self, board: &Board) -> Result<Hint, Error> {
        let (field, steps, mut budget) = self.begin(board)?;
        let is_puzzle = board.verify().standing == Standing::Clues
            && !steps.is_empty()
            && field.len <= MAX_CELLS;
        let explanation = is_puzzle.then(|| Explanation::of(&field, &steps, &mut budget));
        let deductions = explanation
            .as_ref()
            .map_or(&[][..], |explanation| &explanation.deductions);
        let mut solution = if explanation
            .as_ref()
            .is_some_and(|explanation| explanation.outcome == Outcome::Solved)
        {
            let mut tour = board.clone();
            deductions
                .iter()
                .try_for_each(|deduction| tour.set(deduction.cell, Square::Step(deduction.step)))?;
            Solution::Solved {
                tour,
                next: None,
                closed: field.closed,
            }
        } else {
            field.finish(&steps, &mut budget)
        };
        let deduction = deductions
            .first()
            .filter(|_| solution.outcome() != Outcome::Impossible)
            .cloned();
        if let (Solution::Solved { next, .. }, Some(deduction)) = (&mut solution, &deduction) {
            *next = Some((deduction.step, deduction.cell));
        }
        budget.finish(Hint {
            solution,
            deduction,
        })
    }
}

impl Explanation {
    fn of(field: &Playfield<'_>, steps: &Steps, budget: &mut WorkBudget<'_>) -> Self {
        let message = "the time ran out".into();
        let mut explanation = Self {
            grade: None,
            deductions: Vec::new(),
            outcome: Outcome::Unknown,
            message,
            is_cut_short: true,
        };
        if let Ok(message) = explanation.deduce(field, steps, budget) {
            (explanation.message, explanation.is_cut_short) = (message, false);
        }
        explanation
    }

    /// Makes every deduction that it can, and returns the sentence that says how that ended.
    fn deduce(
        &mut self,
        field: &Playfield<'_>,
        steps: &Steps,
        budget: &mut WorkBudget<'_>,
    ) -> Result<String, Stopped> {
        let (hops, mut nodes) = (field.hops(budget)?, vec![None; field.len]);
        steps
            .iter()
            .for_each(|&(step, cell)| nodes[step as usize - 1] = hops.node(cell));
        let mut reasoner = Reasoner::new(Position::new(&hops, nodes), Grade::Expert);
        let dead_end = loop {
            match reasoner.find(budget)? {
                Ok(Some(finding)) => {
                    self.deductions.push(reasoner.position.deduction(&finding));
                    reasoner.place(finding.step, finding.node);
                }
                Ok(None) if reasoner.missing == 0 => break None,
                Ok(None) => {
                    return Ok(format!(
                        "deduction stalls with {} of {} numbers left; the rest needs a search, or has several solutions",
                        reasoner.missing, field.len
                    ));
                }
                Err(dead_end) => break Some(reasoner.position.dead_end(dead_end)),
            }
        };
        let ends = reasoner
            .position
            .node(0)
            .zip(reasoner.position.node(field.len.wrapping_sub(1)));
        let is_closed =
            || ends.is_some_and(|(first, last)| hops.graph.neighbours(first).contains(&last));
        let unclosed = || {
            (field.closed && !is_closed())
                .then(|| "the last number is not a hop from the first".into())
        };
        if let Some(dead_end) = dead_end.or_else(unclosed) {
            self.outcome = Outcome::Impossible;
            return Ok(format!("there is no solution: {dead_end}"));
        }
        let grade = self
            .deductions
            .iter()
            .map(|deduction| deduction.grade)
            .max()
            .unwrap_or(Grade::Beginner);
        (self.outcome, self.grade) = (Outcome::Solved, Some(grade));
        let ending = if self.deductions.is_empty() {
            "The board is full already"
        } else {
            "Every number was forced, so this is the only solution"
        };
        Ok(format!("grade: {grade}. {ending}"))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deductions
            .iter()
            .try_for_each(|deduction| writeln!(f, "{deduction}"))?;
        writeln!(f, "{}", self.message)
    }
}
