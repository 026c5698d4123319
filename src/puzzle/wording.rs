//! The sentences that explain a deduction, or a dead end, to a person.
//!
//! The code counts *steps* from 0, and a person reads *numbers* that count from 1.

use super::ReasonKind;
use super::need::Need;
use super::position::Position;
use super::reasoner::Finding;

/// The number that a person sees on the board for `step`, which counts from 0.
fn number(step: usize) -> usize {
    step + 1
}

/// The words that say why the step of `finding` must go in its cell. `route_count` is the number of
/// routes that are shown with it, and `first_anchor` the placed step that the reasoning starts
/// from.
pub(super) fn reason(
    position: &Position<'_>,
    finding: &Finding,
    route_count: usize,
    first_anchor: Option<usize>,
) -> String {
    // Only the deduction for a board of one cell rests on no need, and starts from no step.
    let (Some(own), Some(first_anchor)) = (finding.needs.first(), first_anchor) else {
        return "it is the only cell".into();
    };
    let hops = own.hops();
    let from = number(first_anchor);
    let to = from + hops;
    match finding.kind {
        ReasonKind::Between => format!("it is the only free cell a hop from both {from} and {to}"),
        ReasonKind::Hop => format!("it is the only free cell a hop from {from}"),
        ReasonKind::Corner => format!(
            "that cell has only two ways in and out, so it must use both. One of them is {from}"
        ),
        ReasonKind::Route => match route_count {
            1 => format!("only one route of {hops} hops leads from {from} to {to}"),
            2 => format!("both routes of {hops} hops from {from} to {to} have it there"),
            _ => {
                format!("all {route_count} routes of {hops} hops from {from} to {to} have it there")
            }
        },
        ReasonKind::Clash | ReasonKind::Strand | ReasonKind::Trial => {
            let whereabouts = if hops == 1 {
                format!("a hop from {from}")
            } else {
                format!("between {from} and {to}")
            };
            let other_place = position.cell(finding.supposed[0].node);
            let consequence = consequence(position, finding);
            format!("its only other place {whereabouts} is {other_place}. That would {consequence}")
        }
    }
}

/// The words that follow "That would", to say what goes wrong if the step of `finding` is put in
/// the cell that the finding rules out.
fn consequence(position: &Position<'_>, finding: &Finding) -> String {
    let harmed = finding.needs[finding.needs.len() - 1];
    let harm = match harmed {
        Need::Onward { from, to } => format!("leave {} no hop from {}", number(to), number(from)),
        Need::Gap { from, to } => {
            format!("block every route from {} to {}", number(from), number(to))
        }
        Need::Through(node) => format!("leave {} without a way in and out", position.cell(node)),
    };
    match finding.supposed.get(1) {
        Some(forced) => {
            let cell = position.cell(forced.node);
            format!("force {} to {cell}, and so {harm}", number(forced.step))
        }
        None => harm,
    }
}

/// A sentence that tells a person where to look for `finding`, without giving its cell away.
/// `anchors` are the placed steps that its reasoning starts from, in order.
pub(super) fn where_to_look(finding: &Finding, anchors: &[usize]) -> String {
    let wanted = number(finding.placement.step);
    let known = list_of_numbers(anchors);
    match finding.kind {
        ReasonKind::Between | ReasonKind::Hop => format!("look at {known}. Where can {wanted} go?"),
        ReasonKind::Route => format!("trace the routes between {known}. Where must {wanted} go?"),
        ReasonKind::Corner => {
            format!("look at the cells a hop from {known}. One has only two ways in and out")
        }
        ReasonKind::Clash => {
            format!("look at {known}. {wanted} has two places, and other numbers need one of them")
        }
        ReasonKind::Strand => {
            format!("look at {known}. {wanted} has two places, and one would cut a cell off")
        }
        ReasonKind::Trial => {
            format!("look at {known}. {wanted} has two places: try each, and see what it forces")
        }
    }
}

/// The numbers of `steps` as words for a sentence, such as "3, 6 and 9", or "the board" if there
/// are none.
fn list_of_numbers(steps: &[usize]) -> String {
    let numbers: Vec<String> = steps.iter().map(|&step| number(step).to_string()).collect();
    match numbers.as_slice() {
        [] => "the board".into(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// The words that say why the puzzle `position` has no solution. `unmet` is a requirement that it
/// cannot meet, such as that 3 must lead to 6.
pub(super) fn dead_end(position: &Position<'_>, unmet: Need) -> String {
    match unmet {
        Need::Onward { from, to } => {
            format!(
                "{} has no free cell a hop from {}",
                number(to),
                number(from)
            )
        }
        Need::Gap { from, to } => format!(
            "no route of {} hops over free cells leads from {} to {}",
            unmet.hops(),
            number(from),
            number(to)
        ),
        Need::Through(node) => {
            let cell = position.cell(node);
            if position.ways(node).next().is_none() {
                format!("no hop can reach {cell}")
            } else {
                format!("{cell} has a way in but no way out, and both ends are placed")
            }
        }
    }
}
