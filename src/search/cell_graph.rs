use std::iter::Copied;
use std::slice;

use petgraph::visit::{GraphBase, IntoNeighbors, NodeCount};

use super::{Graph, Node, Stopped, WorkBudget};
use crate::Size;

/// Cells, joined by their hops. It has petgraph's traits.
///
/// It is not a `Csr`, as the graph of blocks is, because a solver's timeout must be able to break off the
/// building of a large one.
#[derive(Debug)]
pub(crate) struct CellGraph {
    /// A node's neighbours run from `bounds[node]` up to the next bound.
    bounds: Vec<u32>,
    neighbours: Vec<Node>,
}

impl CellGraph {
    /// `neighbours` must be symmetric.
    pub(crate) fn new<I: Iterator<Item = Node>>(
        nodes: usize,
        neighbours: impl Fn(Node) -> I,
    ) -> Self {
        WorkBudget::unlimited(|budget| Self::within_budget(nodes, budget, neighbours))
    }

    pub(crate) fn within_budget<I: Iterator<Item = Node>>(
        nodes: usize,
        budget: &mut WorkBudget<'_>,
        neighbours: impl Fn(Node) -> I,
    ) -> Result<Self, Stopped> {
        let mut graph = Self {
            bounds: Vec::with_capacity(nodes + 1),
            neighbours: Vec::with_capacity(8 * nodes),
        };
        graph.bounds.push(0);
        for node in 0..nodes as Node {
            budget.spend(12)?;
            neighbours(node).for_each(|other| graph.neighbours.push(other));
            graph.bounds.push(graph.neighbours.len() as u32);
        }
        Ok(graph)
    }

    /// The hops of a whole rectangle, with its cells numbered in reading order.
    pub(crate) fn of_hops(size: Size) -> Self {
        Self::new(size.len(), |node| {
            size.hops_from(size.cell(node as usize))
                .map(move |cell| size.index(cell) as Node)
        })
    }

    /// Frees the memory of its edges, and keeps only the nodes.
    pub(crate) fn drop_edges(&mut self) {
        *self = Self {
            bounds: vec![0; self.bounds.len()],
            neighbours: Vec::new(),
        };
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub(crate) fn neighbours(&self, node: Node) -> &[Node] {
        &self.neighbours
            [self.bounds[node as usize] as usize..self.bounds[node as usize + 1] as usize]
    }
}

impl Graph for &CellGraph {
    type Stored = Node;

    #[inline(always)]
    fn beside(&self, node: Node) -> &[Node] {
        self.neighbours(node)
    }
}

impl GraphBase for CellGraph {
    type NodeId = Node;
    type EdgeId = (Node, Node);
}

impl NodeCount for CellGraph {
    #[inline]
    fn node_count(&self) -> usize {
        self.len()
    }
}

impl<'a> IntoNeighbors for &'a CellGraph {
    type Neighbors = Copied<slice::Iter<'a, Node>>;

    #[inline]
    fn neighbors(self, node: Node) -> Self::Neighbors {
        self.neighbours(node).iter().copied()
    }
}
