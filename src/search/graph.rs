//! What the searches ask of a graph, in petgraph's terms.

use petgraph::csr::Csr;
use petgraph::visit::{Bfs, IntoNeighbors, NodeCount, VisitMap};
use prefetch_index::prefetch_index;

use super::{Stopped, WorkBudget};

pub(crate) type Node = u32;

/// The distance to a node that no path reaches.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// A petgraph graph whose nodes are numbered from 0, and whose edges go both ways. No node has more than 8
/// neighbours, as no block or cell has. Seeded choices among them depend on the order in which they come.
pub(crate) trait Graph: IntoNeighbors<NodeId = Node> + NodeCount {
    type Stored: Copy + Into<Node>;

    /// The same as `neighbors`, as the graph stores them.
    fn beside(&self, node: Node) -> &[Self::Stored];

    /// Writes how many neighbours each node has.
    #[inline(always)]
    fn count_neighbours(self, counts: &mut [u8]) {
        (0..)
            .zip(&mut counts[..self.node_count()])
            .for_each(|(node, count)| *count = self.beside(node).len() as u8);
    }

    /// A hint that the neighbours of `node` will soon be read.
    fn prefetch(self, _node: Node) {}
}

impl Graph for &Csr {
    type Stored = Node;

    #[inline(always)]
    fn beside(&self, node: Node) -> &[Node] {
        self.neighbors_slice(node)
    }

    #[inline]
    fn prefetch(self, node: Node) {
        [0, 7]
            .into_iter()
            .for_each(|index| prefetch_index(self.neighbors_slice(node), index));
    }
}

/// How far nodes are from the nearest of some sources. The search goes only as far as it is asked to.
pub(crate) struct Distances<G> {
    graph: G,
    search: Bfs<Node, Discovered>,
}

/// Takes down each node's distance as petgraph's search discovers it.
struct Discovered {
    distances: Vec<u32>,
    /// The distance of the nodes that are discovered next.
    next: u32,
}

impl VisitMap<Node> for Discovered {
    #[inline]
    fn visit(&mut self, node: Node) -> bool {
        let is_new = !self.is_visited(&node);
        if is_new {
            self.distances[node as usize] = self.next;
        }
        is_new
    }

    #[inline]
    fn is_visited(&self, &node: &Node) -> bool {
        self.distances[node as usize] != UNREACHED
    }

    fn unvisit(&mut self, node: Node) -> bool {
        std::mem::replace(&mut self.distances[node as usize], UNREACHED) != UNREACHED
    }
}

impl<G: Graph> Distances<G> {
    pub(crate) fn new(graph: G, sources: impl IntoIterator<Item = Node>) -> Self {
        let mut discovered = Discovered {
            distances: vec![UNREACHED; graph.node_count()],
            next: 0,
        };
        let stack = sources
            .into_iter()
            .filter(|&source| discovered.visit(source))
            .collect();
        Self {
            graph,
            search: Bfs { stack, discovered },
        }
    }

    /// The distance of `node`, or [`UNREACHED`].
    #[inline]
    pub(crate) fn of(&mut self, node: Node) -> u32 {
        while !self.search.discovered.is_visited(&node) && self.advance().is_some() {}
        self.search.discovered.distances[node as usize]
    }

    /// The distance of every node.
    pub(crate) fn all(mut self, budget: &mut WorkBudget<'_>) -> Result<Vec<u32>, Stopped> {
        while self.advance().is_some() {
            budget.spend(8)?;
        }
        Ok(self.search.discovered.distances)
    }

    /// Discovers the neighbours of one more node, unless there is none left.
    #[inline]
    fn advance(&mut self) -> Option<Node> {
        let Bfs { stack, discovered } = &mut self.search;
        discovered.next = discovered.distances[*stack.front()? as usize] + 1;
        self.search.next(self.graph)
    }
}
