//! What the searches ask of a graph, in petgraph's terms.

use petgraph::visit::{Bfs, IntoNeighbors, NodeCount, VisitMap, Visitable};

use super::{Stopped, WorkBudget};

pub(crate) type Node = u32;

/// The distance to a node that no path reaches.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// A petgraph graph whose nodes are numbered from 0, and whose edges go both ways. No node has more than 8
/// neighbours, as no block or cell has. Seeded choices among them depend on the order in which they come.
pub(crate) trait Graph: IntoNeighbors<NodeId = Node> + NodeCount + Visitable {}

impl<G: IntoNeighbors<NodeId = Node> + NodeCount + Visitable> Graph for G {}

/// Each node's distance from the nearest of `sources`.
pub(crate) fn distances(graph: impl Graph, sources: impl IntoIterator<Item = Node>) -> Vec<u32> {
    WorkBudget::unlimited(|budget| distances_within(graph, sources, budget))
}

/// [`distances`], which `budget` can break off.
#[inline]
pub(crate) fn distances_within(
    graph: impl Graph,
    sources: impl IntoIterator<Item = Node>,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<u32>, Stopped> {
    let mut discovered = graph.visit_map();
    let stack = sources.into_iter().filter(|&source| discovered.visit(source)).collect();
    let (mut search, mut distances) = (Bfs { stack, discovered }, vec![UNREACHED; graph.node_count()]);
    // Once every node at one distance has been taken, just those at the next distance are waiting.
    let (mut distance, mut left) = (0, search.stack.len());
    while let Some(node) = search.next(graph) {
        budget.spend(8)?;
        (distances[node as usize], left) = (distance, left - 1);
        if left == 0 {
            (distance, left) = (distance + 1, search.stack.len());
        }
    }
    Ok(distances)
}
