use std::ops::Range;
use std::sync::OnceLock;

use petgraph::Directed;
use petgraph::csr::{Csr, EdgeReference};
use petgraph::visit::{Bfs, EdgeFiltered, EdgeRef, Walker};

use crate::Size;
use crate::compose::{Block, Layout};
use crate::search::Node;
use crate::support::Memo;

/// Building the graph of so few blocks takes longer than searching it, so those of rectangles are kept for good.
const KEPT_BLOCKS: usize = 64;

/// The blocks to be toured, as a petgraph graph. Two are joined, both ways, if they share a side or a corner.
///
/// Nodes are numbered, and neighbours come, in reading order.
#[derive(Debug)]
pub(crate) struct BlockGraph {
    /// A formula never needs it.
    graph: OnceLock<Csr>,
    /// The rows and columns of blocks.
    size: Size,
    /// `None` if all the blocks are there. A node is then worked out, which on a large board is far quicker than
    /// looking it up.
    present: Option<Present>,
}

#[derive(Debug)]
struct Present {
    blocks: Vec<Block>,
    /// For every place of the layout, in reading order.
    nodes: Vec<Option<Node>>,
}

impl BlockGraph {
    /// All the blocks of `layout`.
    pub(crate) fn new(layout: &Layout) -> Self {
        Self {
            graph: OnceLock::new(),
            size: layout.shape(),
            present: None,
        }
    }

    /// The blocks of `layout` for which `is_present` holds.
    pub(in crate::compose) fn of_shape(
        layout: &Layout,
        is_present: impl Fn(Block) -> bool,
    ) -> Self {
        let mut blocks = Vec::new();
        let number = |block: Block| {
            is_present(block).then(|| {
                blocks.push(block);
                blocks.len() as Node - 1
            })
        };
        let nodes = layout
            .blocks_meeting(layout.size.into())
            .map(number)
            .collect();
        Self {
            graph: OnceLock::new(),
            size: layout.shape(),
            present: Some(Present { blocks, nodes }),
        }
    }

    #[cold]
    fn joined(&self) -> Csr {
        let (Size { rows, cols }, len) = (self.size, self.len());
        let offsets = Block::AROUND.map(|(down, right)| down * cols as i32 + right);
        let mut edges: Vec<(Node, Node)> = Vec::with_capacity(8 * len);
        for node in 0..len as Node {
            let block = self.block(node);
            if self.is_rectangle()
                && (1..rows - 1).contains(&block.y)
                && (1..cols - 1).contains(&block.x)
            {
                // Nearly all blocks are these, and need no look-ups.
                edges.extend(offsets.map(|offset| (node, node.wrapping_add_signed(offset))));
            } else {
                edges.extend(self.beside(block, Block::AROUND).map(|other| (node, other)));
            }
        }
        let mut graph = Csr::from_sorted_edges(&edges).expect("the edges are in reading order");
        // A block that touches no other is in no edge.
        (graph.node_count()..len).for_each(|_| _ = graph.add_node(()));
        graph
    }

    #[inline]
    pub(crate) fn graph(&self) -> &Csr {
        static KEPT: Memo<Size, Csr> = Memo::new(64);
        if self.is_rectangle() && self.len() <= KEPT_BLOCKS {
            KEPT.get(self.size, || self.joined())
        } else {
            self.graph.get_or_init(|| self.joined())
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.present
            .as_ref()
            .map_or(self.size.len(), |present| present.blocks.len())
    }

    pub(crate) fn nodes(&self) -> Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub(crate) fn neighbours(&self, node: Node) -> &[Node] {
        self.graph().neighbors_slice(node)
    }

    #[inline]
    pub(in crate::compose) fn is_rectangle(&self) -> bool {
        self.present.is_none()
    }

    #[inline]
    pub(crate) fn block(&self, node: Node) -> Block {
        match &self.present {
            None => Block {
                y: node / self.size.cols,
                x: node % self.size.cols,
            },
            Some(present) => present.blocks[node as usize],
        }
    }

    /// The block must be present.
    #[inline]
    pub(crate) fn node(&self, block: Block) -> Node {
        self.find(block).expect("the block is in the graph")
    }

    #[inline]
    fn find(&self, Block { y, x }: Block) -> Option<Node> {
        let place = (y < self.size.rows && x < self.size.cols).then(|| y * self.size.cols + x)?;
        self.present
            .as_ref()
            .map_or(Some(place), |present| present.nodes[place as usize])
    }

    #[inline]
    fn beside<const N: usize>(
        &self,
        block: Block,
        ways: [(i32, i32); N],
    ) -> impl Iterator<Item = Node> {
        ways.into_iter()
            .filter_map(move |way| self.find(block.beside(way)))
    }

    /// The neighbours that share a side with `node`.
    #[inline]
    pub(in crate::compose) fn sides(&self, node: Node) -> impl Iterator<Item = Node> {
        self.beside(self.block(node), Block::SIDES)
    }

    /// Whether there are blocks, and shared sides connect them all.
    pub(in crate::compose) fn is_side_connected(&self) -> bool {
        let is_side = |edge: EdgeReference<'_, (), Directed>| {
            self.sides(edge.source())
                .any(|other| other == edge.target())
        };
        let sides = EdgeFiltered::from_fn(self.graph(), is_side);
        self.len() > 0 && Bfs::new(&sides, 0).iter(&sides).count() == self.len()
    }
}
