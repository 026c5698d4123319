//! Says why a board is impossible, where that fits in a sentence.

use super::playfield::{Playfield, Steps, given_cell};
use crate::search::{Distances, Node, Stopped, UNREACHED, WorkBudget};
use crate::{Cell, Error, base};

/// Each pair of clues costs a pass over the board, so it stops once the passes add up to this many cells.
const MAX_CELLS_PASSED: usize = 10_000_000;

/// `steps` are the numbers that had to be kept.
pub(super) fn plain_reason(
    field: &Playfield<'_>,
    steps: &Steps,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<String>, Stopped> {
    let (start, end) = (given_cell(steps, 1), given_cell(steps, field.len as u64));
    if let Err(Error::NoTour(obstacle)) =
        base::check_ends(field.board.size(), start, end, field.closed)
        && field.len == field.board.size().len()
    {
        return Ok(Some(obstacle.to_string()));
    }

    let hops = field.hops(budget)?;
    let (graph, cell) = (&hops.graph, |node: Node| hops.cells[node as usize]);
    let distances = Distances::new(&**graph, graph.nodes().take(1)).all(budget)?;
    if let Some(node) = distances.iter().position(|&hops| hops == UNREACHED) {
        return Ok(Some(format!(
            "no hops lead from {} to {}",
            cell(0),
            hops.cells[node]
        )));
    }
    let dead_ends: Vec<Cell> = graph
        .nodes()
        .filter(|&node| graph.neighbours(node).len() == 1)
        .map(cell)
        .collect();
    match *dead_ends {
        [a, b, c, ..] => {
            return Ok(Some(format!(
                "{a}, {b} and {c} have one hop each, and a tour has only two ends"
            )));
        }
        [a, ..] if field.closed => {
            return Ok(Some(format!(
                "{a} has only one hop, and a closed tour needs two at every cell"
            )));
        }
        _ => {}
    }
    let gaps = steps
        .array_windows()
        .filter(|[(before, _), (after, _)]| after - before > 1);
    for &[(before, from), (after, to)] in gaps.take(MAX_CELLS_PASSED / field.len.max(1)) {
        let distances = Distances::new(&**graph, hops.node(from)).all(budget)?;
        let apart = hops
            .node(to)
            .map_or(0, |node| u64::from(distances[node as usize]));
        if apart > after - before {
            return Ok(Some(format!(
                "step {before} at {from} and step {after} at {to} are {apart} hops apart"
            )));
        }
    }
    Ok(None)
}
