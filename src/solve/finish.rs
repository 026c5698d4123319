//! Finishes a board or, if it is a lost game, finds the step that lost it.

use super::engine::Progress;
use super::playfield::{Playfield, Steps};
use super::{Rescue, Solution, reason};
use crate::Cell;
use crate::search::{Stopped, WorkBudget};

pub(super) fn finish(
    field: &Playfield<'_>,
    steps: &Steps,
    budget: &mut WorkBudget<'_>,
) -> Solution {
    let is_game = steps
        .last()
        .is_some_and(|&(step, _)| step == steps.len() as u64);
    match field.find(steps, u64::MAX, budget) {
        Ok(Progress::Found(path)) => {
            let is_new = |&(step, cell): &(u64, Cell)| field.board.get(cell).step() != Some(step);
            let next = (1..).zip(path.iter().copied()).find(is_new);
            Solution::Solved {
                tour: field.board.with_path(path),
                next,
                closed: field.closed,
            }
        }
        Ok(Progress::Exhausted) if is_game => find_the_loss(field, steps, budget),
        Ok(Progress::Exhausted) => {
            let reason = reason::plain_reason(field, steps, budget).ok().flatten();
            Solution::Impossible {
                reason,
                is_game,
                closed: field.closed,
            }
        }
        Ok(Progress::Paused) | Err(Stopped) => Solution::Unknown {
            lost_by: None,
            rescue: None,
        },
    }
}

/// Bisects, since a game that can be won after some step could be won after any earlier one.
fn find_the_loss(field: &Playfield<'_>, steps: &Steps, budget: &mut WorkBudget<'_>) -> Solution {
    // The game can be won after fewer than `undecided` steps, and cannot after `lost` steps.
    let (mut undecided, mut lost, mut win) = (0, steps.len(), None);
    while undecided < lost {
        let played = undecided.midpoint(lost);
        match field.find(&steps[..played], u64::MAX, budget) {
            Ok(Progress::Found(path)) => {
                undecided = path
                    .iter()
                    .zip(steps)
                    .take_while(|(found, (_, cell))| *found == cell)
                    .count()
                    + 1;
                win = Some(path);
            }
            Ok(Progress::Exhausted) => lost = played,
            Ok(Progress::Paused) | Err(Stopped) => break,
        }
    }
    let rescue = win.map(|path| {
        let next = (undecided as u64, path[undecided - 1]);
        Rescue {
            kept: next.0 - 1,
            next,
            tour: field.board.with_path(path),
        }
    });
    let (lost_by, closed) = (lost as u64, field.closed);
    match lost {
        0 => Solution::Impossible {
            reason: reason::plain_reason(field, &[], budget).ok().flatten(),
            is_game: true,
            closed,
        },
        _ if lost == 1 || lost == undecided => Solution::Lost {
            lost_by,
            rescue,
            closed,
        },
        _ => Solution::Unknown {
            lost_by: Some(lost_by),
            rescue,
        },
    }
}
