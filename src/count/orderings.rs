//! Lists and counts the orderings of a board's blocks.
//!
//! An ordering is a path through every node of the graph of touching blocks. petgraph lists those
//! paths one by one. The exact count, which otherwise works on cells, counts them without listing,
//! and so reaches larger boards.

use std::hash::BuildHasherDefault;

use num_bigint::BigUint;
use petgraph::algo::all_simple_paths;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{EdgeRef, IntoEdgeReferences};
use rustc_hash::FxHasher;

use super::graphs::loops_of_blocks;
use super::loops::TourEnds;
use crate::base::{MIN_TOURED_SIDE, message};
use crate::compose::{BlockGraph, Layout};
use crate::search::Node;
use crate::{Advice, Block, Cell, Error, Message, Ordering, Request, Size};

/// The most blocks whose orderings are listed, unless the board is a strip. Listing tries every
/// path of touching blocks, and each further block multiplies those paths by about four.
const MAX_LISTED_BLOCKS: u64 = 16;

/// The most blocks whose orderings are counted, unless the board is a strip. Such a count fits 128
/// bits, and takes a few seconds at most.
const MAX_COUNTED_BLOCKS: u64 = 64;

/// The most blocks of a strip whose orderings are listed or counted. The limit can be high, because
/// a strip has two orderings however long it is.
const MAX_STRIP_BLOCKS: u64 = 1_000;

/// The orderings of a board's blocks. An ordering and its reverse are two, and so is each
/// numbering of a loop.
///
/// ```
/// use tilehop::{Orderings, Request};
///
/// let size = "15".parse()?;
/// assert_eq!(Orderings::new(size).count()?, 784_u32.into());
/// Orderings::new(size).closed(true).list(|ordering| {
///     Request::new(size).ordering(ordering).closed(true).build().map(drop)
/// })?;
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Orderings {
    size: Size,
    start: Option<Cell>,
    end: Option<Cell>,
    closed: bool,
}

impl Orderings {
    /// All the orderings of a board of `size`, in cells.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            start: None,
            end: None,
            closed: false,
        }
    }

    /// Only those whose first block holds `cell`.
    pub fn start(self, cell: impl Into<Option<Cell>>) -> Self {
        Self {
            start: cell.into(),
            ..self
        }
    }

    /// Only those whose last block holds `cell`.
    pub fn end(self, cell: impl Into<Option<Cell>>) -> Self {
        Self {
            end: cell.into(),
            ..self
        }
    }

    /// Only those whose last block touches their first, or is their first.
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// Shows `visit` each ordering as soon as it is found. There may be none.
    ///
    /// # Errors
    /// [`Error::Limit`] past 16 blocks, or 1,000 in a strip. [`Error::NoTour`] if the board has no
    /// tour to order, [`Error::OffBoard`] for an end off it, and any error of `visit`.
    pub fn list(&self, mut visit: impl FnMut(Ordering) -> Result<(), Error>) -> Result<(), Error> {
        let layout = self.layout()?;
        if !is_listable(&layout) {
            let limit = message!("a list takes up to 16; ", Advice::Count, " takes up to 64");
            return Err(self.too_many_blocks(&layout, limit));
        }
        let blocks = BlockGraph::new(&layout);
        let PathGraph {
            graph,
            source,
            sink,
        } = self.path_graph(&layout, &blocks);
        let paths = all_simple_paths::<Vec<NodeIndex>, _, BuildHasherDefault<FxHasher>>;
        // Only the paths with every block between the source and the sink are wanted.
        for path in paths(&graph, source, sink, blocks.len(), None) {
            let path: Vec<Block> = path[1..=blocks.len()]
                .iter()
                .map(|node| blocks.block(node.index() as Node))
                .collect();
            if !self.closed || path.len() == 1 || path[0].touches(path[path.len() - 1]) {
                visit(Ordering::new(layout.shape(), path)?)?;
            }
        }
        Ok(())
    }

    /// How many there are.
    ///
    /// # Errors
    /// [`Error::Limit`] past 64 blocks, or 1,000 in a strip, and [`Error::OffBoard`] for an end off
    /// the board.
    pub fn count(&self) -> Result<BigUint, Error> {
        let layout = match self.layout() {
            Err(Error::NoTour(_)) => return Ok(BigUint::ZERO),
            layout => layout?,
        };
        if layout.is_strip() && is_listable(&layout) {
            // The sweep cannot count a loop of one or two blocks, and a strip has few orderings to
            // list.
            let mut count = 0_u32;
            self.list(|_| {
                count += 1;
                Ok(())
            })?;
            return Ok(count.into());
        }
        let too_many = || self.too_many_blocks(&layout, "a count takes up to 64, such as 40x40");
        if layout.blocks() > MAX_COUNTED_BLOCKS {
            return Err(too_many());
        }
        let first = self.start.map(|cell| layout.block_of(cell));
        let last = self.end.map(|cell| layout.block_of(cell));
        if let (Some(first), Some(last)) = (first, last)
            && (first == last || (self.closed && !first.touches(last)))
        {
            return Ok(BigUint::ZERO);
        }
        let blocks = BlockGraph::new(&layout);
        let ends = TourEnds {
            start: first.map(|block| blocks.node(block)),
            end: last.map(|block| blocks.node(block)),
            closed: self.closed,
        };
        let loops =
            loops_of_blocks(blocks.graph(), layout.shape(), ends.loops()).ok_or_else(too_many)?;
        Ok(BigUint::from(loops) * ends.tours_per_loop(blocks.len()))
    }

    /// Cuts the board into blocks. Fails if an end is off the board, or if the board has no tour.
    fn layout(&self) -> Result<Layout, Error> {
        for cell in [self.start, self.end].into_iter().flatten() {
            self.size.check(cell)?;
        }
        let layout = Layout::new(self.size);
        if layout.blocks() == 1 || self.size.short_side() < MIN_TOURED_SIDE {
            // Only such a board can lack a tour.
            Request::new(self.size).closed(self.closed).build()?;
        }
        Ok(layout)
    }

    /// The graph in which orderings are listed as paths: that of `blocks`, with a source that leads
    /// to each block where a tour may start, and a sink after each where it may end.
    fn path_graph(&self, layout: &Layout, blocks: &BlockGraph) -> PathGraph {
        let source = blocks.len() as Node;
        let sink = source + 1;
        let nodes_allowed_by = |end: Option<Cell>| {
            let wanted = end.map(|cell| layout.block_of(cell));
            blocks
                .nodes()
                .filter(move |&node| wanted.is_none_or(|wanted| wanted == blocks.block(node)))
        };
        let mut edges: Vec<(Node, Node)> = blocks
            .graph()
            .edge_references()
            .map(|edge| (edge.source(), edge.target()))
            .collect();
        edges.extend(nodes_allowed_by(self.start).map(|first| (source, first)));
        edges.extend(nodes_allowed_by(self.end).map(|last| (last, sink)));
        // petgraph follows the newest edge first, and this makes that the first in reading order.
        edges.reverse();
        PathGraph {
            graph: DiGraph::from_edges(edges),
            source: source.into(),
            sink: sink.into(),
        }
    }

    /// The error for a board with too many blocks to list or count its orderings. It reads "SIZE
    /// has N blocks, and LIMIT", where the text `limit` says how many are allowed.
    fn too_many_blocks(&self, layout: &Layout, limit: impl Into<Message>) -> Error {
        let size = self.size;
        let blocks = layout.blocks();
        Error::Limit(message!("{size} has {blocks} blocks, and ", limit))
    }
}

/// The graph of touching blocks, with two extra nodes, so that every ordering is a path from
/// `source` to `sink`. petgraph lists paths only between two given nodes.
struct PathGraph {
    graph: DiGraph<(), ()>,
    /// The extra node that has an edge to every block that may be first.
    source: NodeIndex,
    /// The extra node that has an edge from every block that may be last.
    sink: NodeIndex,
}

/// Whether `layout` has few enough blocks for its orderings to be listed one by one.
fn is_listable(layout: &Layout) -> bool {
    let max_blocks = if layout.is_strip() {
        MAX_STRIP_BLOCKS
    } else {
        MAX_LISTED_BLOCKS
    };
    layout.blocks() <= max_blocks
}
