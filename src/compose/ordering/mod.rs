//! The sequence in which a tour takes the blocks. An ordering comes from one of these:
//!
//! - `search` looks for a path in the petgraph graph of blocks (`graph`), whatever the tiles are.
//! - `follow_tiles` searches the same graph, but only through doors that the tiles can reach.
//! - `random` shuffles an ordering that is already known.
//! - `formula` works out any position of a snake, spiral or Hilbert curve, and needs no graph.
//! - `list` is the public [`Ordering`], in which the user names every block.

mod follow_tiles;
mod formula;
mod graph;
mod list;
mod random;
mod search;

pub(super) use follow_tiles::follow_tiles;
pub(super) use formula::{
    BlockTable, Blocks, Formula, Formulas, Located, Progress, Rectangle, Snake,
};
pub(crate) use graph::BlockGraph;
pub use list::Ordering;
pub(super) use random::{MOVES_PER_BLOCK, shuffled};
pub(super) use search::{join_ends, search_all_blocks};
