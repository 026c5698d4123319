//! Makes a puzzle of a tour, by dropping its numbers for as long as deduction can put them back.

use std::collections::BTreeSet;

use super::position::Position;
use super::reasoner::Reasoner;
use super::{Grade, ReasonKind};
use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::Hops;
use crate::support::seed::Dice;

/// From medium up, a puzzle has at least so many kinds of reason.
const LEAST_KINDS: usize = 3;

/// The first and last steps of a tour, and some others, from which `grade` and no lower one finds the rest. None of the
/// others can be spared. `None` if they turn out too easy, or too much alike.
pub(super) fn clues(
    hops: &Hops,
    tour: &[Node],
    grade: Grade,
    dice: &mut Dice,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Vec<Option<Node>>>, Stopped> {
    let mut clues: Vec<Option<Node>> = tour.iter().copied().map(Some).collect();
    let mut steps: Vec<usize> = (1..tour.len() - 1).collect();
    dice.shuffle(&mut steps);
    let mut needed = BTreeSet::new();
    // A number that is dropped changes which deductions come first, so one that was kept may go after all.
    let mut kept_in_a_row = 0;
    for &step in steps.iter().cycle() {
        if let Some(node) = clues[step].take() {
            match deductions(hops, clues.clone(), grade, budget)? {
                Some(made) => (needed, kept_in_a_row) = (made, 0),
                None => clues[step] = Some(node),
            }
        }
        kept_in_a_row += 1;
        if kept_in_a_row >= steps.len() {
            break;
        }
    }
    let kinds: BTreeSet<ReasonKind> = needed.iter().map(|&(_, kind)| kind).collect();
    let hardest = needed.last().map_or(Grade::Beginner, |&(grade, _)| grade);
    Ok(
        (hardest == grade && (grade < Grade::Medium || kinds.len() >= LEAST_KINDS))
            .then_some(clues),
    )
}

/// The grades and kinds of the deductions that fill the board, if those up to `grade` do.
fn deductions(
    hops: &Hops,
    clues: Vec<Option<Node>>,
    grade: Grade,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<BTreeSet<(Grade, ReasonKind)>>, Stopped> {
    let (mut reasoner, mut made) = (
        Reasoner::new(Position::new(hops, clues), grade),
        BTreeSet::new(),
    );
    while let Ok(Some(finding)) = reasoner.find(budget)? {
        made.insert((finding.grade, finding.kind));
        reasoner.place(finding.step, finding.node);
    }
    Ok((reasoner.missing == 0).then_some(made))
}
