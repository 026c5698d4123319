//! The sequence in which a tour takes the blocks: from a search, a formula or a list.

mod formula;
mod graph;
mod guided;
mod list;
mod random;
mod search;

pub(super) use formula::{Formula, Hilbert, Patch, Place, Run, Snake, Spiral};
pub(crate) use graph::BlockGraph;
pub(super) use guided::follow_tiles;
pub use list::Ordering;
pub(super) use random::{MOVES_PER_BLOCK, shuffled};
pub(super) use search::{join_ends, search_all_blocks};
