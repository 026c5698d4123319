use std::ops::Range;

use crate::compose::{Block, Layout};
use crate::search::{Graph, Node};

const ABSENT: Node = Node::MAX;

/// The blocks to be toured, joined where they share a side or a corner.
#[derive(Debug)]
pub(crate) struct BlockGraph {
    pub(crate) graph: Graph,
    blocks: Vec<Block>,
    /// The node of each block of the layout, in reading order.
    nodes: Vec<Node>,
    cols: u32,
}

impl BlockGraph {
    /// The blocks of `layout` for which `present` holds.
    pub(crate) fn new(layout: &Layout, present: impl Fn(Block) -> bool) -> Self {
        let (rows, cols) = (layout.rows.count, layout.cols.count);
        let all = (0..rows).flat_map(|y| (0..cols).map(move |x| Block { y, x }));
        let blocks: Vec<Block> = all.filter(|&block| present(block)).collect();
        let mut nodes = vec![ABSENT; layout.blocks() as usize];
        for (node, block) in (0..).zip(&blocks) {
            nodes[(block.y * cols + block.x) as usize] = node;
        }
        let graph = Graph::new(blocks.len(), |node| {
            let Block { y, x } = blocks[node as usize];
            let near = |centre: u32, count: u32| centre.saturating_sub(1)..count.min(centre + 2);
            near(y, rows)
                .flat_map(move |y| near(x, cols).map(move |x| (y * cols + x) as usize))
                .map(|place| nodes[place])
                .filter(move |&other| other != ABSENT && other != node)
        });
        Self { graph, blocks, nodes, cols }
    }

    pub(crate) fn len(&self) -> usize {
        self.blocks.len()
    }

    pub(in crate::compose) fn is_rectangle(&self) -> bool {
        self.blocks.len() == self.nodes.len()
    }

    #[inline]
    pub(crate) fn block(&self, node: Node) -> Block {
        self.blocks[node as usize]
    }

    #[inline]
    pub(crate) fn node(&self, block: Block) -> Node {
        self.nodes[(block.y * self.cols + block.x) as usize]
    }

    #[inline]
    pub(crate) fn nodes_in(&self, y: u32, xs: Range<u32>) -> &[Node] {
        &self.nodes[(y * self.cols + xs.start) as usize..][..xs.len()]
    }

    /// The neighbours that share a side with `node`.
    pub(in crate::compose) fn sides(&self, node: Node) -> impl Iterator<Item = Node> {
        let block = self.block(node);
        let in_line = move |&other: &Node| self.block(other).y == block.y || self.block(other).x == block.x;
        self.graph.neighbours(node).iter().copied().filter(in_line)
    }

    /// Whether there are blocks, and shared sides connect them all.
    pub(in crate::compose) fn is_side_connected(&self) -> bool {
        let sides = Graph::new(self.len(), |node| self.sides(node));
        self.len() > 0 && !sides.distances([0]).contains(&crate::search::UNREACHED)
    }
}
