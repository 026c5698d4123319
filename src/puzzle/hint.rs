//! The next move on any board, with the reason for it where deduction gives one.

use super::Deduction;
use super::explanation::{Explanation, MAX_EXPLAINED_CELLS};
use crate::solve::Question;
use crate::{Board, Error, Outcome, Solution, Solver, Square, Standing};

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

impl Solver<'_> {
    /// The next move: on a puzzle of up to 10,000 cells the easiest deduction, and otherwise the
    /// solver's.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn hint(&self, board: &Board) -> Result<Hint, Error> {
        let Question {
            playfield,
            steps,
            mut budget,
        } = self.begin(board)?;
        let is_puzzle = board.verify().standing == Standing::Clues
            && !steps.is_empty()
            && playfield.cell_count() <= MAX_EXPLAINED_CELLS;
        let mut deductions = Vec::new();
        let mut is_solved_by_deduction = false;
        if is_puzzle {
            let explanation = Explanation::of(&playfield, &steps, &mut budget);
            is_solved_by_deduction = explanation.outcome == Outcome::Solved;
            deductions = explanation.deductions;
        }
        let solution = if is_solved_by_deduction {
            Solution::Solved {
                tour: filled_in(board, &deductions)?,
                next: None,
                closed: playfield.is_closed(),
            }
        } else {
            playfield.finish(&steps, &mut budget)
        };
        let easiest = deductions.into_iter().next();
        budget.finish(Hint::new(solution, easiest))
    }
}

impl Hint {
    /// The hint for a board for which the solver gave `solution`. If there is a `deduction`, its
    /// step and cell replace the solver's next move. The deduction is dropped if the board cannot
    /// be completed.
    fn new(mut solution: Solution, mut deduction: Option<Deduction>) -> Self {
        if solution.outcome() == Outcome::Impossible {
            deduction = None;
        }
        if let Solution::Solved { next, .. } = &mut solution
            && let Some(deduction) = &deduction
        {
            *next = Some((deduction.step, deduction.cell));
        }
        Self {
            solution,
            deduction,
        }
    }
}

/// A copy of `board` with the number of each of `deductions` written in its cell.
fn filled_in(board: &Board, deductions: &[Deduction]) -> Result<Board, Error> {
    let mut filled = board.clone();
    for deduction in deductions {
        filled.set(deduction.cell, Square::Step(deduction.step))?;
    }
    Ok(filled)
}
