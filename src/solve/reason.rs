//! Says why a board is impossible, where that fits in a sentence.
//!
//! The solver has already proved that there is no tour. This only looks for a simple cause that a
//! player can check, and may find none.

use super::board_graph::BoardGraph;
use super::playfield::{GivenSteps, Playfield, given_cell};
use crate::base::Wanted;
use crate::search::{Distances, Node, Stopped, UNREACHED, WorkBudget};
use crate::{Error, base};

/// The most cells that are visited, in all, while measuring the distances between consecutive
/// clues. Each pair of clues costs a pass over the board, so on a large one only the first pairs
/// are tried.
const MAX_CELLS_VISITED: usize = 10_000_000;

/// A sentence that says why no tour of the board keeps the numbers `steps`. Returns `None` if no
/// simple cause is found before the budget runs out.
pub(super) fn plain_reason(
    playfield: &Playfield<'_>,
    steps: &GivenSteps,
    budget: &mut WorkBudget<'_>,
) -> Option<String> {
    if let Some(reason) = impossible_rectangle(playfield, steps) {
        return Some(reason);
    }
    let graph = playfield.graph(budget).ok()?;
    if let Some(reason) = disconnected_cells(&graph, budget).ok()? {
        return Some(reason);
    }
    if let Some(reason) = too_many_dead_ends(playfield, &graph) {
        return Some(reason);
    }
    clues_too_far_apart(&graph, steps, budget).ok()?
}

/// The reason that there is no tour, if the board is a whole rectangle that is known to have none
/// with the first and last cells that `steps` gives.
fn impossible_rectangle(playfield: &Playfield<'_>, steps: &GivenSteps) -> Option<String> {
    let size = playfield.board().size();
    if playfield.cell_count() != size.len() {
        return None;
    }
    let wanted = Wanted {
        start: given_cell(steps, 1),
        end: given_cell(steps, playfield.cell_count() as u64),
        closed: playfield.is_closed(),
    };
    match base::check_ends(size, wanted) {
        Err(Error::NoTour(obstacle)) => Some(obstacle.to_string()),
        _ => None,
    }
}

/// A sentence that names two cells that no hops connect, if the board has such cells.
fn disconnected_cells(
    graph: &BoardGraph,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<String>, Stopped> {
    let first_node = graph.graph().nodes().next();
    let distances = distances_from(graph, first_node, budget)?;
    let Some(cut_off) = distances.iter().position(|&hops| hops == UNREACHED) else {
        return Ok(None);
    };
    let from = graph.cell(0);
    let to = graph.cell(cut_off as Node);
    Ok(Some(format!("no hops lead from {from} to {to}")))
}

/// A sentence that says why there is no tour, if more cells have only one neighbour than a tour has
/// ends: two, or none if the tour must be closed. It names such cells. Returns `None` otherwise.
fn too_many_dead_ends(playfield: &Playfield<'_>, graph: &BoardGraph) -> Option<String> {
    let is_dead_end = |&node: &Node| graph.neighbours(node).len() == 1;
    let nodes = graph.graph().nodes().filter(is_dead_end);
    let dead_ends: Vec<_> = nodes.map(|node| graph.cell(node)).collect();
    match *dead_ends {
        [a, b, c, ..] => Some(format!(
            "{a}, {b} and {c} have one hop each, and a tour has only two ends"
        )),
        [a, ..] if playfield.is_closed() => Some(format!(
            "{a} has only one hop, and a closed tour needs two at every cell"
        )),
        _ => None,
    }
}

/// A sentence that says why there is no tour, if two successive entries of `steps` are too far
/// apart: for example, steps 3 and 5 in cells that are three hops apart. Returns `None` if no such
/// pair is found. On a large board only the first pairs are tried.
fn clues_too_far_apart(
    graph: &BoardGraph,
    steps: &GivenSteps,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<String>, Stopped> {
    let max_pairs = MAX_CELLS_VISITED / graph.cells().len().max(1);
    let pairs_around_gaps = steps
        .array_windows()
        .filter(|[(before, _), (after, _)]| after - before > 1);
    for &[(before, from), (after, to)] in pairs_around_gaps.take(max_pairs) {
        let distances = distances_from(graph, graph.node(from), budget)?;
        let apart = graph.node(to).map_or(0, |node| distances[node as usize]);
        if u64::from(apart) > after - before {
            return Ok(Some(format!(
                "step {before} at {from} and step {after} at {to} are {apart} hops apart"
            )));
        }
    }
    Ok(None)
}

/// For each node of `graph`, the fewest hops that lead there from `source`, or [`UNREACHED`].
fn distances_from(
    graph: &BoardGraph,
    source: Option<Node>,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<u32>, Stopped> {
    Distances::new(graph.graph().as_ref(), source).all(budget)
}
