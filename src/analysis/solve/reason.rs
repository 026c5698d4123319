//! Says why a board is impossible, where that fits in a sentence.

use super::given_cell;
use super::puzzle::CellGraph;
use crate::search::{Node, UNREACHED};
use crate::{Board, Cell, grid};

/// `steps` are the numbers that had to be kept.
pub(super) fn plain_reason(board: &Board, steps: &[(u64, Cell)], closed: bool) -> Option<String> {
    let shape = CellGraph::new(board, board.cells().collect());
    let (graph, total) = (&shape.graph, shape.cells.len() as u64);
    let (start, end) = (given_cell(steps, 1), given_cell(steps, total));
    if let Err(crate::Error::NoTour(obstacle)) = grid::check_ends(board.size(), start, end, closed)
        && total == board.size().cells()
    {
        return Some(obstacle.to_string());
    }

    let cell = |node: Node| shape.cells[node as usize];
    if let Some(node) = graph.distances(graph.nodes().take(1)).iter().position(|&hops| hops == UNREACHED) {
        return Some(format!("no hops lead from {} to {}", cell(0), shape.cells[node]));
    }
    let dead_ends: Vec<Cell> =
        graph.nodes().filter(|&node| graph.neighbours(node).len() == 1).map(cell).collect();
    match *dead_ends {
        [a, b, c, ..] => {
            return Some(format!("{a}, {b} and {c} have one hop each, and a tour has only two ends"));
        }
        [a, ..] if closed => {
            return Some(format!("{a} has only one hop, and a closed tour needs two at every cell"));
        }
        _ => {}
    }
    // Each pair costs a pass over the board.
    let gaps = steps.array_windows().filter(|[(before, _), (after, _)]| after - before > 1);
    gaps.take((10_000_000 / total.max(1)) as usize).find_map(|&[(before, from), (after, to)]| {
        let hops = u64::from(graph.distances(shape.node(from))[shape.node(to)? as usize]);
        (hops > after - before)
            .then(|| format!("step {before} at {from} and step {after} at {to} are {hops} hops apart"))
    })
}
