//! The graph of the hops within one block, in which margin tiles are searched for.
//!
//! [`super::CellGraph`] can hold the same graph. This type stays beside it because its arrays have
//! a row for every byte, so the search's innermost loop finds a cell's row with no bounds check.

use std::iter::Map;
use std::slice;

use petgraph::visit::{GraphBase, IntoNeighbors, NodeCount};

use super::graph::MAX_NEIGHBOURS;
use super::number::BYTE_VALUES;
use super::{Graph, Node};
use crate::Size;

/// A graph whose nodes are the cells of one block, in reading order, and whose edges are the hops
/// between them. It implements petgraph's traits.
pub(crate) struct BlockHops {
    cell_count: usize,
    /// For each cell, the number of hops from it that stay in the block.
    degrees: [u8; BYTE_VALUES],
    /// For each cell, the cells on which its hops land. Only the first `degrees[cell]` are in use.
    landings: [[u8; MAX_NEIGHBOURS]; BYTE_VALUES],
}

impl BlockHops {
    /// The graph of hops in a block of `size`, which has at most 255 cells, as every block does.
    pub(crate) fn new(size: Size) -> Self {
        let mut hops = Self {
            cell_count: size.len(),
            degrees: [0; _],
            landings: [[0; _]; _],
        };
        for cell in 0..size.len() {
            for landing in size.hops_from(size.cell(cell)) {
                let slot = usize::from(hops.degrees[cell]);
                hops.landings[cell][slot] = size.index(landing) as u8;
                hops.degrees[cell] += 1;
            }
        }
        hops
    }

    /// The cells of the block that are one hop from `cell`.
    #[inline]
    fn landings(&self, cell: u8) -> &[u8] {
        let degree = self.degrees[usize::from(cell)];
        &self.landings[usize::from(cell)][..degree.into()]
    }
}

impl Graph for &BlockHops {
    type Stored = u8;

    #[inline]
    fn neighbour_slice(&self, cell: Node) -> &[u8] {
        self.landings(cell as u8)
    }

    #[inline]
    fn count_neighbours(self, counts: &mut [u8]) {
        counts.copy_from_slice(&self.degrees[..counts.len()]);
    }
}

impl GraphBase for BlockHops {
    type NodeId = Node;
    type EdgeId = (Node, Node);
}

impl NodeCount for BlockHops {
    #[inline]
    fn node_count(&self) -> usize {
        self.cell_count
    }
}

impl<'a> IntoNeighbors for &'a BlockHops {
    type Neighbors = Map<slice::Iter<'a, u8>, fn(&u8) -> Node>;

    #[inline]
    fn neighbors(self, node: Node) -> Self::Neighbors {
        self.landings(node as u8).iter().map(|&cell| cell.into())
    }
}
