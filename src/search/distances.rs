//! Distances in a graph, by petgraph's breadth-first search.
//!
//! petgraph's `Bfs` only visits nodes, and marks them in a set of the caller's choice. The set that
//! we give it writes down a distance in place of a mark.

use std::collections::VecDeque;

use petgraph::visit::{Bfs, VisitMap};

use super::{Graph, Node, Stopped, WorkBudget};

/// The distance of a node that no path reaches, or that the search has not reached yet.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// The work that a [`WorkBudget`] is charged for each node whose edges are followed, in the
/// breadth-first search that measures distances.
const WORK_PER_NODE: usize = 8;

/// The number of edges from each node of a graph to the nearest of some source nodes.
///
/// The distances are found lazily: the search goes only as far as the nodes that are asked about.
pub(crate) struct Distances<G> {
    graph: G,
    search: Bfs<Node, Discovered>,
}

/// The set of visited nodes for petgraph's `Bfs`. It records each node's distance as the search
/// discovers the node.
struct Discovered {
    /// The distance of each node, or [`UNREACHED`].
    distances: Vec<u32>,
    /// The distance to record for the nodes that are discovered next.
    next_distance: u32,
}

impl VisitMap<Node> for Discovered {
    #[inline]
    fn visit(&mut self, node: Node) -> bool {
        let is_new = !self.is_visited(&node);
        if is_new {
            self.distances[node as usize] = self.next_distance;
        }
        is_new
    }

    #[inline]
    fn is_visited(&self, &node: &Node) -> bool {
        self.distances[node as usize] != UNREACHED
    }

    fn unvisit(&mut self, node: Node) -> bool {
        let was_visited = self.is_visited(&node);
        self.distances[node as usize] = UNREACHED;
        was_visited
    }
}

impl<G: Graph> Distances<G> {
    pub(crate) fn new(graph: G, sources: impl IntoIterator<Item = Node>) -> Self {
        let mut discovered = Discovered {
            distances: vec![UNREACHED; graph.node_count()],
            next_distance: 0,
        };
        let mut queue = VecDeque::new();
        for source in sources {
            let is_new = discovered.visit(source);
            if is_new {
                queue.push_back(source);
            }
        }
        let search = Bfs {
            stack: queue,
            discovered,
        };
        Self { graph, search }
    }

    /// The distance from `node` to the nearest source, or [`UNREACHED`].
    #[inline]
    pub(crate) fn of(&mut self, node: Node) -> u32 {
        while !self.search.discovered.is_visited(&node) {
            let expanded = self.expand_next();
            if expanded.is_none() {
                break;
            }
        }
        self.search.discovered.distances[node as usize]
    }

    /// The distance from every node to the nearest source, indexed by node.
    pub(crate) fn all(mut self, budget: &mut WorkBudget<'_>) -> Result<Vec<u32>, Stopped> {
        while self.expand_next().is_some() {
            budget.spend(WORK_PER_NODE)?;
        }
        Ok(self.search.discovered.distances)
    }

    /// Takes the next node off the breadth-first search's queue, discovers its neighbours, and
    /// returns the node. Returns `None` if the queue is empty.
    #[inline]
    fn expand_next(&mut self) -> Option<Node> {
        let node = *self.search.stack.front()?;
        let discovered = &mut self.search.discovered;
        discovered.next_distance = discovered.distances[node as usize] + 1;
        self.search.next(self.graph)
    }
}
