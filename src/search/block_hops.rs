use std::iter::Map;
use std::slice;

use petgraph::visit::{GraphBase, IntoNeighbors, NodeCount};

use super::{Graph, Node};
use crate::Size;

/// The hops within one block, with its cells numbered in reading order. It has petgraph's traits.
pub(crate) struct BlockHops {
    cells: usize,
    degrees: [u8; 256],
    landings: [[u8; 8]; 256],
}

impl BlockHops {
    /// No block has more than 255 cells.
    pub(crate) fn new(size: Size) -> Self {
        let mut hops = Self {
            cells: size.len(),
            degrees: [0; _],
            landings: [[0; _]; _],
        };
        for cell in 0..size.len() {
            for landing in size.hops_from(size.cell(cell)) {
                hops.landings[cell][usize::from(hops.degrees[cell])] = size.index(landing) as u8;
                hops.degrees[cell] += 1;
            }
        }
        hops
    }

    #[inline(always)]
    fn landings(&self, cell: u8) -> &[u8] {
        &self.landings[usize::from(cell)][..self.degrees[usize::from(cell)].into()]
    }
}

impl Graph for &BlockHops {
    type Stored = u8;

    #[inline(always)]
    fn beside(&self, cell: Node) -> &[u8] {
        self.landings(cell as u8)
    }

    #[inline(always)]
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
        self.cells
    }
}

impl<'a> IntoNeighbors for &'a BlockHops {
    type Neighbors = Map<slice::Iter<'a, u8>, fn(&u8) -> Node>;

    #[inline(always)]
    fn neighbors(self, node: Node) -> Self::Neighbors {
        self.landings(node as u8).iter().map(|&cell| cell.into())
    }
}
