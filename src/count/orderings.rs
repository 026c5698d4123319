//! Lists and counts the orderings of a board's blocks.

use std::hash::BuildHasherDefault;

use num_bigint::BigUint;
use petgraph::algo::all_simple_paths;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{EdgeRef, IntoEdgeReferences};
use rustc_hash::FxHasher;

use super::graphs::on_grid;
use super::sweep::loops_of_tours;
use crate::Advice;
use crate::Message;
use crate::base::message;
use crate::compose::{BlockGraph, Layout};
use crate::search::Node;
use crate::{Block, Cell, Error, Ordering, Request, Size};

/// Listing tries every path of touching blocks, and each block multiplies those by about four.
const MAX_LISTED_BLOCKS: u64 = 16;

/// The count fits 128 bits, and takes a few seconds at most.
const MAX_COUNTED_BLOCKS: u64 = 64;

/// A strip has two orderings however long it is.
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
            return Err(self.too_many(
                &layout,
                message!("a list takes up to 16; ", Advice::Count, " takes up to 64"),
            ));
        }
        let blocks = BlockGraph::new(&layout);
        let [start, end] = self.end_blocks(&layout);

        // One more node follows every block that may be last, and another comes before every first.
        let (before, after) = (blocks.len() as Node, blocks.len() as Node + 1);
        let allowed = |wanted: Option<Block>| {
            blocks
                .nodes()
                .filter(|&node| wanted.is_none_or(|wanted| wanted == blocks.block(node)))
                .collect::<Vec<_>>()
        };
        let mut edges: Vec<(Node, Node)> = blocks
            .graph()
            .edge_references()
            .map(|edge| (edge.source(), edge.target()))
            .collect();
        edges.extend(allowed(start).into_iter().map(|first| (before, first)));
        edges.extend(allowed(end).into_iter().map(|last| (last, after)));
        // petgraph follows the newest edge first, and this makes that the first in reading order.
        let graph = DiGraph::<(), ()>::from_edges(edges.into_iter().rev());

        let paths = all_simple_paths::<Vec<NodeIndex>, _, BuildHasherDefault<FxHasher>>;
        for path in paths(&graph, before.into(), after.into(), blocks.len(), None) {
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
    /// [`Error::Limit`] past 64 blocks, or 1,000 in a strip, and [`Error::OffBoard`] for an end off the board.
    pub fn count(&self) -> Result<BigUint, Error> {
        let layout = match self.layout() {
            Err(Error::NoTour(_)) => return Ok(BigUint::ZERO),
            layout => layout?,
        };
        if layout.is_strip() && is_listable(&layout) {
            // The sweep cannot count a loop of one or two blocks, and a strip has few orderings to list.
            let mut count = 0_u32;
            self.list(|_| {
                count += 1;
                Ok(())
            })?;
            return Ok(count.into());
        }
        let too_many = || self.too_many(&layout, "a count takes up to 64, such as 40x40");
        if layout.blocks() > MAX_COUNTED_BLOCKS {
            return Err(too_many());
        }
        let blocks = BlockGraph::new(&layout);
        let [start, end] = self.end_blocks(&layout);
        if start
            .zip(end)
            .is_some_and(|(first, last)| first == last || (self.closed && !first.touches(last)))
        {
            return Ok(BigUint::ZERO);
        }
        let ends = [start, end].map(|block| block.map(|block| blocks.node(block)));
        let (loops, multiple) = loops_of_tours(&ends, self.closed, blocks.len());
        Ok(
            BigUint::from(on_grid(blocks.graph(), layout.shape(), loops).ok_or_else(too_many)?)
                * multiple,
        )
    }

    fn layout(&self) -> Result<Layout, Error> {
        self.start
            .into_iter()
            .chain(self.end)
            .try_for_each(|cell| self.size.check(cell))?;
        let layout = Layout::new(self.size);
        if layout.blocks() == 1 || self.size.short_side() < 4 {
            // Only such a board can lack a tour.
            Request::new(self.size).closed(self.closed).build()?;
        }
        Ok(layout)
    }

    fn end_blocks(&self, layout: &Layout) -> [Option<Block>; 2] {
        [self.start, self.end].map(|cell| cell.map(|cell| layout.block_of(cell)))
    }

    fn too_many(&self, layout: &Layout, limit: impl Into<Message>) -> Error {
        let (size, blocks) = (self.size, layout.blocks());
        Error::Limit(message!("{size} has {blocks} blocks, and ", limit))
    }
}

fn is_listable(layout: &Layout) -> bool {
    layout.blocks()
        <= if layout.is_strip() {
            MAX_STRIP_BLOCKS
        } else {
            MAX_LISTED_BLOCKS
        }
}
