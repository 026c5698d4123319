//! Exact counts on graphs other than a rectangle's hops: the graph of a board's blocks, for
//! counting orderings, and the graph of a board's empty cells, for the solver.

use super::exact::{self, Allowance};
use super::loops::Loops;
use super::order;
use super::reach::MAX_CELLS;
use super::sweep::Sweep;
use crate::Size;
use crate::search::{CellGraph, Distances, Goal, Graph, Node, Stopped, WorkBudget};
use crate::support::seed::Seed;

/// The most nodes that may be partly decided at once, for [`paths`] to count a graph's paths
/// exactly. With more, counting is no quicker than listing the paths.
const MAX_SLOTS: usize = 16;

/// The units of a [`WorkBudget`] that the exact count spends to decide one edge for one state.
const WORK_PER_STATE: usize = 8;

/// The fewest nodes for which [`paths`], the exact count of a graph's paths, improves its order of
/// the nodes by annealing twice, and not just once.
const NODES_FOR_SECOND_ANNEALING: usize = 45;

/// Counts `loops` in a `graph` of blocks, whose nodes lie in the rows and columns of `shape` in
/// reading order. `None` if the count overflows or runs out of memory.
pub(super) fn loops_of_blocks(graph: impl Graph, shape: Size, loops: Loops<'_>) -> Option<u128> {
    let sweep = Sweep::new(graph, &order::lengthwise(shape), loops);
    exact::count(&sweep, Allowance::one_thread(), |_, _| true).ok()
}

/// Whether `graph` has few enough nodes for [`paths`] to be tried on it.
pub(crate) fn is_small_enough_for_paths(graph: &CellGraph) -> bool {
    graph.len() as u64 <= MAX_CELLS
}

/// Counts the paths through every node of `graph` whose ends meet `goal`, without listing them.
/// `None` if more than `MAX_SLOTS` nodes would be partly decided at once, or the count overflows or
/// runs out of memory.
///
/// The caller must make sure that `graph` passes [`is_small_enough_for_paths`], and that it has at
/// least one such path. This function checks neither.
pub(crate) fn paths(
    graph: &CellGraph,
    goal: Goal<'_>,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<u128>, Stopped> {
    let order = narrow_order(graph, budget)?;
    let sweep = Sweep::new(graph, &order, Loops::ThroughHub(goal));
    if sweep.slot_count > MAX_SLOTS {
        return Ok(None);
    }
    let mut spending = Ok(());
    let loops = exact::count(&sweep, Allowance::one_thread(), |work, _| {
        spending = budget.spend(WORK_PER_STATE * work);
        spending.is_ok()
    });
    spending?;
    let Ok(loops) = loops else {
        return Ok(None);
    };
    Ok(loops.checked_mul(goal.paths_per_loop().into()))
}

/// An order of the nodes of `graph` in which an exact count has few nodes partly decided at once,
/// and so has few states. It is found by annealing.
fn narrow_order(graph: &CellGraph, budget: &mut WorkBudget<'_>) -> Result<Vec<Node>, Stopped> {
    let outwards = outwards_from_far_node(graph, budget)?;
    let annealings = if graph.len() >= NODES_FOR_SECOND_ANNEALING {
        2
    } else {
        1
    };
    let mut best = outwards.clone();
    for annealing in 0..annealings {
        let seed = Seed::new(0).branch(annealing);
        let annealed = order::annealed(graph, &outwards, seed, budget)?;
        if order::is_better(graph, &annealed, &best) {
            best = annealed;
        }
    }
    Ok(best)
}

/// The nodes of `graph`, sorted by their distance from the node that is furthest from node 0. That
/// order goes along a long shape, whichever way the shape lies.
fn outwards_from_far_node(
    graph: &CellGraph,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<Node>, Stopped> {
    let from_first = Distances::new(graph, [0]).all(budget)?;
    let far_node = graph.nodes().max_by_key(|&node| from_first[node as usize]);
    let from_far = Distances::new(graph, far_node).all(budget)?;
    let mut nodes: Vec<Node> = graph.nodes().collect();
    nodes.sort_by_key(|&node| from_far[node as usize]);
    Ok(nodes)
}
