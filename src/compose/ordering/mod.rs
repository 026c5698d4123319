//! The sequence in which a tour takes the blocks: from a search, a formula or a list.

mod follow_tiles;
mod formula;
mod graph;
mod list;
mod random;
mod search;

pub(super) use follow_tiles::follow_tiles;
pub(super) use formula::{Blocks, Formula, Formulas, Listed, Located, Place, Rectangle, Snake};
pub(crate) use graph::BlockGraph;
pub use list::Ordering;
pub(super) use random::{MOVES_PER_BLOCK, shuffled};
pub(super) use search::{join_ends, search_all_blocks};
