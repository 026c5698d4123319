//! Finishes a board or, if it is a lost game, finds the step that lost it.

use super::engine::{NEVER_PAUSE, Progress};
use super::playfield::{GivenSteps, Playfield, is_game};
use super::reason::plain_reason;
use super::{Rescue, Solution};
use crate::Cell;
use crate::search::{Stopped, WorkBudget};

/// Completes the board around the numbers `steps`. If no tour keeps them and they are a game, which
/// runs from 1 with none missing, finds the step that lost the game. For other numbers that no tour
/// keeps, looks for a simple reason. The answer is unknown if `budget` runs out first.
pub(super) fn finish(
    playfield: &Playfield<'_>,
    steps: &GivenSteps,
    budget: &mut WorkBudget<'_>,
) -> Solution {
    match playfield.find(steps, NEVER_PAUSE, budget) {
        Ok(Progress::Found(path)) => solved(playfield, path),
        Ok(Progress::Exhausted) if is_game(steps) => find_the_loss(playfield, steps, budget),
        Ok(Progress::Exhausted) => Solution::Impossible {
            reason: plain_reason(playfield, steps, budget),
            is_game: false,
            closed: playfield.is_closed(),
        },
        Ok(Progress::Paused) | Err(Stopped) => Solution::Unknown {
            lost_by: None,
            rescue: None,
        },
    }
}

/// The answer for a board that the tour `path` completes, with the first step that the tour adds.
fn solved(playfield: &Playfield<'_>, path: Vec<Cell>) -> Solution {
    let board = playfield.board();
    let is_new = |&(step, cell): &(u64, Cell)| board.get(cell).step() != Some(step);
    let next = (1..).zip(path.iter().copied()).find(is_new);
    Solution::Solved {
        tour: board.with_path(path),
        next,
        closed: playfield.is_closed(),
    }
}

/// The answer for the game `steps`, which is known to be lost: the step that lost it, and a way to
/// win from just before that step. The answer is `Impossible` if the board has no tour at all, and
/// `Unknown` if `budget` runs out first. It bisects, since a game that can be won after some step
/// can also be won after any earlier one.
fn find_the_loss(
    playfield: &Playfield<'_>,
    steps: &GivenSteps,
    budget: &mut WorkBudget<'_>,
) -> Solution {
    // The game can be won after fewer than `first_undecided` steps, and cannot after `lost_by`.
    let mut first_undecided = 0;
    let mut lost_by = steps.len();
    let mut winning_path = None;
    while first_undecided < lost_by {
        let played = first_undecided.midpoint(lost_by);
        match playfield.find(&steps[..played], NEVER_PAUSE, budget) {
            Ok(Progress::Found(path)) => {
                // The tour may follow the game for longer than it had to.
                first_undecided = steps_in_common(&path, steps) + 1;
                winning_path = Some(path);
            }
            Ok(Progress::Exhausted) => lost_by = played,
            Ok(Progress::Paused) | Err(Stopped) => break,
        }
    }

    let closed = playfield.is_closed();
    if lost_by == 0 {
        return Solution::Impossible {
            reason: plain_reason(playfield, &[], budget),
            is_game: true,
            closed,
        };
    }
    let rescue = winning_path.map(|path| {
        let kept = first_undecided - 1;
        Rescue {
            kept: kept as u64,
            next: (kept as u64 + 1, path[kept]),
            tour: playfield.board().with_path(path),
        }
    });
    let is_losing_step_known = lost_by == 1 || lost_by == first_undecided;
    if is_losing_step_known {
        Solution::Lost {
            lost_by: lost_by as u64,
            rescue,
            closed,
        }
    } else {
        Solution::Unknown {
            lost_by: Some(lost_by as u64),
            rescue,
        }
    }
}

/// The number of steps, from the first, for which the tour `path` follows the game `steps`.
fn steps_in_common(path: &[Cell], steps: &GivenSteps) -> usize {
    let played_cells = steps.iter().map(|(_, cell)| cell);
    let pairs = path.iter().zip(played_cells);
    pairs.take_while(|(found, played)| found == played).count()
}
