use petgraph::csr::Csr;

use crate::Size;

pub(crate) type Node = u32;

/// The distance to a node that no path reaches.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// Where a path must begin and end. `None` leaves the choice to the search.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Goal<'a> {
    pub(crate) start: Option<Node>,
    pub(crate) ends: Option<&'a [Node]>,
}

impl Goal<'_> {
    pub(crate) fn may_end_at(&self, node: Node) -> bool {
        self.ends.is_none_or(|ends| ends.contains(&node))
    }
}

/// An undirected graph, stored with both directions of each edge.
///
/// petgraph's `Csr` keeps neighbours sorted, so a seeded choice among them does not depend on
/// petgraph's version.
#[derive(Debug)]
pub(crate) struct Graph(Csr);

impl Graph {
    /// `neighbours` must be symmetric, and give each node's neighbours in ascending order.
    pub(crate) fn new<I: Iterator<Item = Node>>(nodes: usize, neighbours: impl Fn(Node) -> I) -> Self {
        // Neither a block nor a cell has more than 8 neighbours.
        let mut edges = Vec::with_capacity(nodes * 8);
        for node in 0..nodes as Node {
            edges.extend(neighbours(node).map(|other| (node, other)));
        }
        let mut csr = Csr::from_sorted_edges(&edges).expect("neighbours come in ascending order");
        while csr.node_count() < nodes {
            csr.add_node(());
        }
        Self(csr)
    }

    /// The hops of a whole rectangle, with its cells numbered in reading order.
    pub(crate) fn of_hops(size: Size) -> Self {
        Self::new(size.len(), |node| {
            size.hops_from(size.cell(node as usize)).map(move |cell| size.index(cell) as Node)
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.0.node_count()
    }

    pub(crate) fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub(crate) fn neighbours(&self, node: Node) -> &[Node] {
        self.0.neighbors_slice(node)
    }

    /// Each node's distance from the nearest of `sources`.
    pub(crate) fn distances(&self, sources: impl IntoIterator<Item = Node>) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.len()];
        let mut queue: Vec<Node> = sources.into_iter().collect();
        for &source in &queue {
            distances[source as usize] = 0;
        }
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            done += 1;
            for &next in self.neighbours(node) {
                if distances[next as usize] == UNREACHED {
                    distances[next as usize] = distances[node as usize] + 1;
                    queue.push(next);
                }
            }
        }
        distances
    }
}
