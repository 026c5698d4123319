//! Finishes a board or, if it is a lost game, finds the step that lost it.

use super::engine::Turn;
use super::shape::{Shape, Steps};
use super::{Outcome, Solution, reason};
use crate::Cell;
use crate::search::{Meter, Stopped};

pub(super) fn finish(shape: &Shape<'_>, steps: &Steps, meter: &mut Meter<'_>) -> Solution {
    let mut solution = Solution {
        outcome: Outcome::Unknown,
        board: None,
        next: None,
        winnable_through: None,
        lost_by: None,
        reason: None,
        closed: shape.closed,
    };
    let is_game = steps.last().is_some_and(|&(step, _)| step == steps.len() as u64);
    let path = match shape.find(steps, u64::MAX, meter) {
        Ok(Turn::Found(path)) => {
            solution.outcome = Outcome::Solved;
            Some(path)
        }
        Ok(Turn::Exhausted) if is_game => place_the_loss(shape, steps, meter, &mut solution),
        Ok(Turn::Exhausted) => {
            solution.outcome = Outcome::Impossible;
            None
        }
        Ok(Turn::Paused) | Err(Stopped) => None,
    };
    if let Some(path) = path {
        let is_given = |&(step, cell): &(u64, Cell)| shape.board.get(cell).step() == Some(step);
        solution.next = (1..).zip(path.iter().copied()).find(|placed| !is_given(placed));
        solution.board = Some(shape.board.with_path(path));
    } else if solution.outcome == Outcome::Impossible {
        solution.reason =
            reason::plain_reason(shape, if is_game { &[] } else { steps }, meter).ok().flatten();
    }
    solution
}

/// Bisects, since a game that can be won after some step could be won after any earlier one.
fn place_the_loss(
    shape: &Shape<'_>,
    steps: &Steps,
    meter: &mut Meter<'_>,
    solution: &mut Solution,
) -> Option<Vec<Cell>> {
    // The steps played may be anything from `untried` up to `lost`.
    let (mut untried, mut lost, mut win) = (0, steps.len(), None);
    while untried < lost {
        let played = untried.midpoint(lost);
        match shape.find(&steps[..played], u64::MAX, meter) {
            Ok(Turn::Found(path)) => {
                untried = path.iter().zip(steps).take_while(|(found, (_, cell))| *found == cell).count() + 1;
                win = Some(path);
            }
            Ok(Turn::Exhausted) => lost = played,
            Ok(Turn::Paused) | Err(Stopped) => break,
        }
    }
    if untried >= lost || lost <= 1 {
        solution.outcome = Outcome::Impossible;
    }
    solution.lost_by = Some(lost as u64);
    solution.winnable_through = (win.is_some() || lost <= 1).then_some(untried.saturating_sub(1) as u64);
    win
}
