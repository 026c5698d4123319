//! From a request to a plan of the tour:
//!
//! ```text
//! layout            ordering                  link                     composition
//! cut into blocks   a search, a formula       choose doors and tiles,  the legs, by block
//!                   or the user's list        and splice in the rest   and by step
//! ```
//!
//! Begin at `planner`. It asks `choice` which strategies a [`Request`] gets, and has each
//! `strategy` propose orderings until `link` can link one. The result is a [`Composition`], which
//! is all that a [`crate::Tour`] keeps. `runs` and `stamp` hand it to the writers.
//!
//! There are three other ways to a composition. `assembly` makes one from cells that were found in
//! another way, `patches` from the core of a shape, and `symmetric` from turned copies of others.

mod assembly;
mod bands;
mod block;
mod cell_set;
mod choice;
mod composition;
mod doors;
mod ends;
mod layout;
mod leg;
mod link;
mod loose_tile;
mod ordering;
mod patches;
mod planner;
mod refusal;
mod request;
mod runs;
mod stamp;
mod strategy;
mod symmetric;
mod tile_source;
mod unlinked;

pub(crate) use bands::Bands;
pub use block::Block;
pub(crate) use composition::Composition;
pub(crate) use layout::Layout;
pub use leg::Leg;
pub(crate) use ordering::BlockGraph;
pub use ordering::Ordering;
pub(crate) use patches::{SQUARE_BLOCKS, around_core};
pub(crate) use planner::Planner;
pub use request::{Order, Request};
pub(crate) use runs::Run;
pub(crate) use stamp::{Cut, ShownCells, Stamp};
pub(crate) use symmetric::{Orbits, SymmetricPlanner, allowed_starts};
