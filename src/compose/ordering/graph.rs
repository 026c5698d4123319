use std::ops::Range;

use petgraph::Directed;
use petgraph::csr::{Csr, EdgeReference};
use petgraph::visit::{Bfs, EdgeFiltered, EdgeRef, Walker};

use crate::compose::{Block, Layout};
use crate::search::Node;

const ABSENT: Node = Node::MAX;

/// The blocks to be toured, as a petgraph graph. Two are joined, both ways, if they share a side or a corner.
///
/// Nodes are numbered, and neighbours come, in reading order.
#[derive(Debug)]
pub(crate) struct BlockGraph {
    graph: Csr<Block>,
    /// The node of each block of the layout, in reading order.
    nodes: Vec<Node>,
    cols: u32,
}

impl BlockGraph {
    /// The blocks of `layout` for which `present` holds.
    pub(crate) fn new(layout: &Layout, present: impl Fn(Block) -> bool) -> Self {
        let (rows, cols) = (layout.rows.count, layout.cols.count);
        let all = || (0..rows).flat_map(|y| (0..cols).map(move |x| Block { y, x }));
        let (mut nodes, mut len) = (Vec::with_capacity(layout.blocks() as usize), 0);
        all().for_each(|block| {
            nodes.push(if present(block) { len } else { ABSENT });
            len += Node::from(nodes.last() == Some(&len));
        });

        let mut graph =
            Csr::from_sorted_edges(&edges(&nodes, cols as usize)).expect("the edges are in reading order");
        // Blocks that touch no other are in no edge.
        (graph.node_count()..len as usize).for_each(|_| _ = graph.add_node(Block::default()));
        let present = all().zip(&nodes).filter(|&(_, &node)| node != ABSENT);
        present.for_each(|(block, &node)| graph[node] = block);
        Self { graph, nodes, cols }
    }

    #[inline]
    pub(crate) fn graph(&self) -> &Csr<Block> {
        &self.graph
    }

    pub(crate) fn len(&self) -> usize {
        self.graph.node_count()
    }

    pub(crate) fn nodes(&self) -> Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub(crate) fn neighbours(&self, node: Node) -> &[Node] {
        self.graph.neighbors_slice(node)
    }

    pub(in crate::compose) fn is_rectangle(&self) -> bool {
        self.len() == self.nodes.len()
    }

    #[inline]
    pub(crate) fn block(&self, node: Node) -> Block {
        self.graph[node]
    }

    #[inline]
    pub(crate) fn node(&self, block: Block) -> Node {
        self.nodes[(block.y * self.cols + block.x) as usize]
    }

    #[inline]
    pub(crate) fn nodes_in(&self, y: u32, xs: Range<u32>) -> &[Node] {
        &self.nodes[(y * self.cols + xs.start) as usize..][..xs.len()]
    }

    #[inline]
    fn share_side(&self, a: Node, b: Node) -> bool {
        self.block(a).y == self.block(b).y || self.block(a).x == self.block(b).x
    }

    /// The neighbours that share a side with `node`.
    pub(in crate::compose) fn sides(&self, node: Node) -> impl Iterator<Item = Node> {
        self.neighbours(node).iter().copied().filter(move |&other| self.share_side(node, other))
    }

    /// Whether there are blocks, and shared sides connect them all.
    pub(in crate::compose) fn is_side_connected(&self) -> bool {
        let is_side = |edge: EdgeReference<'_, (), Directed>| self.share_side(edge.source(), edge.target());
        let sides = EdgeFiltered::from_fn(&self.graph, is_side);
        self.len() > 0 && Bfs::new(&sides, 0).iter(&sides).count() == self.len()
    }
}

/// From each of `nodes`, which lie in rows of `cols`, to each one around it.
fn edges(nodes: &[Node], cols: usize) -> Vec<(Node, Node)> {
    let rows: Vec<&[Node]> = nodes.chunks(cols).collect();
    let mut edges = Vec::with_capacity(8 * nodes.len());
    let around = |at: usize, len: usize| at.saturating_sub(1)..len.min(at + 2);
    for (y, row) in rows.iter().enumerate() {
        for (x, &node) in row.iter().enumerate().filter(|&(_, &node)| node != ABSENT) {
            for near in &rows[around(y, rows.len())] {
                for &other in &near[around(x, cols)] {
                    if other != ABSENT && other != node {
                        edges.push((node, other));
                    }
                }
            }
        }
    }
    edges
}
