//! Exact counts on graphs other than a rectangle's hops.

use super::sweep::{Loops, Sweep};
use super::{MAX_TRIED_CELLS, MAX_TRIED_SLOTS, exact, order};
use crate::Size;
use crate::search::{Goal, Graph, Meter, Node, Stopped};

/// The work that one state of the sweep takes to decide one edge.
const WORK_PER_STATE: usize = 8;

/// The loops of a graph whose nodes fill a grid of `shape` and reach only those that they touch.
pub(in crate::analysis) fn on_grid(graph: &Graph, shape: Size, loops: Loops<'_>) -> Option<u128> {
    exact::count(&Sweep::new(graph, &order::lengthwise(shape), loops), usize::MAX, |_, _| true)
}

/// The paths through every node of a graph that has some. `None` if they are out of the sweep's reach.
pub(in crate::analysis) fn paths(
    graph: &Graph,
    goal: Goal<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<u128>, Stopped> {
    if graph.len() as u64 > MAX_TRIED_CELLS {
        return Ok(None);
    }
    // Going outwards from a far node suits a long shape whichever way it lies.
    let far = (0..).zip(graph.distances([0])).max_by_key(|&(_, hops)| hops).map(|(node, _)| node);
    let (distances, mut outwards) = (graph.distances(far), graph.nodes().collect::<Vec<Node>>());
    outwards.sort_by_key(|&node| distances[node as usize]);
    let restarts = 1 + (graph.len() as u64 / 45).min(1);
    let sweep = Sweep::new(graph, &order::annealed(graph, &outwards, restarts, 0, meter)?, Some(goal));
    if sweep.slots > MAX_TRIED_SLOTS {
        return Ok(None);
    }
    let mut outcome = Ok(());
    let loops = exact::count(&sweep, usize::MAX, |work, _| {
        outcome = meter.spend(WORK_PER_STATE * work);
        outcome.is_ok()
    });
    outcome.map(|()| loops.and_then(|loops| loops.checked_mul(goal.paths_per_loop().into())))
}
