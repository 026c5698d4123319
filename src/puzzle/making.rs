//! Makes a puzzle of a tour, by dropping its numbers for as long as deduction can put them back.

use super::Grade;
use super::reasoning::{Reasoner, UNKNOWN};
use crate::search::{CellGraph, Node, Stopped, WorkBudget};
use crate::support::seed::Dice;

/// Some of a tour's steps, from which `grade` and no lower one finds the rest, and none of which
/// can be spared. `None` if they turn out too easy.
pub(super) fn clues(
    graph: &CellGraph,
    tour: &[Node],
    grade: Grade,
    dice: &mut Dice,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Vec<Node>>, Stopped> {
    let mut steps: Vec<usize> = (0..tour.len()).collect();
    dice.shuffle(&mut steps);
    let mut clues = tour.to_vec();
    // Trials are slow, so first drop all that the easier rules can put back.
    drop_spare(graph, &mut clues, &steps, grade.min(Grade::Medium), budget)?;
    // A trial follows only a few deductions, so its result can change as clues go. Repeat until none does.
    while grade == Grade::Hard && drop_spare(graph, &mut clues, &steps, grade, budget)? {}
    let is_too_easy =
        grade.easier().map_or(Ok(false), |easier| finds(graph, &clues, easier, None, budget))?;
    Ok((!is_too_easy).then_some(clues))
}

/// Tries each of `steps` in turn, and says whether any went.
fn drop_spare(
    graph: &CellGraph,
    clues: &mut [Node],
    steps: &[usize],
    grade: Grade,
    budget: &mut WorkBudget<'_>,
) -> Result<bool, Stopped> {
    let mut any = false;
    for &step in steps {
        let node = std::mem::replace(&mut clues[step], UNKNOWN);
        // Below `Hard`, an extra number never spoils a deduction. So if this one can be deduced again, all the
        // others still can, and need no check.
        if node != UNKNOWN && finds(graph, clues, grade, (grade < Grade::Hard).then_some(step), budget)? {
            any = true;
        } else {
            clues[step] = node;
        }
    }
    Ok(any)
}

/// Whether deduction up to `grade` finds the step `wanted` or, without one, every step.
fn finds(
    graph: &CellGraph,
    clues: &[Node],
    grade: Grade,
    wanted: Option<usize>,
    budget: &mut WorkBudget<'_>,
) -> Result<bool, Stopped> {
    let mut reasoner = Reasoner::new(graph, clues.to_vec());
    while let Ok(Some(finding)) = reasoner.deduce(grade, budget)? {
        if Some(finding.step) == wanted {
            return Ok(true);
        }
    }
    Ok(reasoner.is_full())
}
