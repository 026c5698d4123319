//! Exact counts on graphs other than a rectangle's hops.

use super::exact::Allowance;
use super::sweep::{Loops, Sweep};
use super::{exact, order};
use crate::Size;
use crate::search::{CellGraph, Distances, Goal, Graph, Node, Stopped, WorkBudget};
use crate::support::seed::Seed;

/// With a wider frontier, listing the paths does as well.
const MAX_SLOTS: usize = 16;

/// The work that one state of the sweep takes to decide one edge.
const WORK_PER_STATE: usize = 8;

/// Counts `loops` in a graph of blocks, which lie in the rows and columns of `shape`.
pub(super) fn on_grid(graph: impl Graph, shape: Size, loops: Loops<'_>) -> Option<u128> {
    exact::count(
        &Sweep::new(graph, &order::lengthwise(shape), loops),
        Allowance::within(None, 1),
        |_, _| true,
    )
    .ok()
}

/// The paths through every node of a graph that has some, and at most [`super::MAX_CELLS`] nodes.
/// `None` if they are out of the sweep's reach.
pub(crate) fn paths(
    graph: &CellGraph,
    goal: Goal<'_>,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<u128>, Stopped> {
    // Going outwards from a far node suits a long shape whichever way it lies.
    let far = (0..)
        .zip(Distances::new(graph, [0]).all(budget)?)
        .max_by_key(|&(_, hops)| hops)
        .map(|(node, _)| node);
    let (from_far, mut outwards) = (
        Distances::new(graph, far).all(budget)?,
        graph.nodes().collect::<Vec<Node>>(),
    );
    outwards.sort_by_key(|&node| from_far[node as usize]);
    let mut best = outwards.clone();
    for restart in 0..1 + u64::from(graph.len() >= 45) {
        let other = order::annealed(graph, &outwards, Seed::new(0).branch(restart), budget)?;
        best = order::better(graph, best, other);
    }
    let sweep = Sweep::new(graph, &best, Some(goal));
    if sweep.slots > MAX_SLOTS {
        return Ok(None);
    }
    let mut outcome = Ok(());
    let loops = exact::count(&sweep, Allowance::within(None, 1), |work, _| {
        outcome = budget.spend(WORK_PER_STATE * work);
        outcome.is_ok()
    });
    outcome.map(|()| {
        loops
            .ok()
            .and_then(|loops| loops.checked_mul(goal.paths_per_loop().into()))
    })
}
