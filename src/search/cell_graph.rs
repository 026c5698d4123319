//! A graph of cells and the hops between them, for any set of cells.
//!
//! It is laid out as petgraph's `Csr` is: all the lists of neighbours lie end to end in one vector.
//! It is not a `Csr`, as the graph of blocks is, because a solver's timeout must be able to
//! interrupt the building of a large one.

use std::iter::Copied;
use std::ops::Range;
use std::slice;

use petgraph::visit::{GraphBase, IntoNeighbors, NodeCount};

use super::graph::MAX_NEIGHBOURS;
use super::{Graph, Node, Stopped, WorkBudget};
use crate::Size;

/// The work that a [`WorkBudget`] is charged for listing the neighbours of one node, while a
/// `CellGraph` is built.
const WORK_PER_NODE: usize = 12;

/// A graph whose nodes are cells and whose edges are hops. It implements petgraph's traits.
#[derive(Debug)]
pub(crate) struct CellGraph {
    /// For each node, the index in `neighbours` at which its list begins, and then the total.
    bounds: Vec<u32>,
    /// The neighbours of node 0, then those of node 1, and so on.
    neighbours: Vec<Node>,
}

impl CellGraph {
    /// The graph of `nodes` nodes in which the function `neighbours` lists each node's neighbours.
    /// Every edge must be listed from both of its ends.
    pub(crate) fn new<I: Iterator<Item = Node>>(
        nodes: usize,
        neighbours: impl Fn(Node) -> I,
    ) -> Self {
        WorkBudget::unlimited(|budget| Self::within_budget(nodes, budget, neighbours))
    }

    /// Builds the same graph as [`Self::new`], but charges the work to `budget`, which may stop it.
    pub(crate) fn within_budget<I: Iterator<Item = Node>>(
        nodes: usize,
        budget: &mut WorkBudget<'_>,
        neighbours: impl Fn(Node) -> I,
    ) -> Result<Self, Stopped> {
        let mut graph = Self {
            bounds: Vec::with_capacity(nodes + 1),
            neighbours: Vec::with_capacity(MAX_NEIGHBOURS * nodes),
        };
        graph.bounds.push(0);
        for node in 0..nodes as Node {
            budget.spend(WORK_PER_NODE)?;
            // Callers pass chains of adaptors, which `for_each` runs as one plain loop.
            neighbours(node).for_each(|other| graph.neighbours.push(other));
            graph.bounds.push(graph.neighbours.len() as u32);
        }
        Ok(graph)
    }

    /// The graph of all hops in a rectangle of `size`, with its cells numbered in reading order.
    pub(crate) fn of_hops(size: Size) -> Self {
        Self::new(size.len(), |node| {
            size.hops_from(size.cell(node as usize))
                .map(move |cell| size.index(cell) as Node)
        })
    }

    /// Removes every edge of the graph to free its memory, and keeps the nodes.
    pub(crate) fn drop_edges(&mut self) {
        *self = Self {
            bounds: vec![0; self.bounds.len()],
            neighbours: Vec::new(),
        };
    }

    /// The number of nodes.
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn nodes(&self) -> Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub(crate) fn neighbours(&self, node: Node) -> &[Node] {
        let start = self.bounds[node as usize] as usize;
        let end = self.bounds[node as usize + 1] as usize;
        &self.neighbours[start..end]
    }
}

impl Graph for &CellGraph {
    type Stored = Node;

    #[inline]
    fn neighbour_slice(&self, node: Node) -> &[Node] {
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
