//! The linker: from any ordering to the legs of a tour.
//!
//! It chooses the doors, so that each block has a tile from its entry to its exit, and splices in
//! the blocks that the ordering leaves out. There are two ways to keep those choices:
//!
//! - `hashed` works each one out again from the seed and the position. That takes no memory, but
//!   needs a formula for the ordering and a tile for every pair of cells.
//! - `stored` makes them in turn, going back where the user's tiles lead nowhere, and remembers them.

mod arm;
mod hashed;
mod image;
mod section;
mod splice;
mod stored;

use std::sync::Arc;

use smallvec::smallvec;

pub(super) use image::{Image, Piece};
pub(super) use section::{Section, Sections};
use splice::Splicer;
pub(super) use stored::Stored;

use super::BlockGraph;
use super::ends::Ends;
use super::ordering::Formula;
use super::tile_source::TileSource;
use crate::Cell;
use crate::search::Node;
use crate::support::seed::{Dice, Seed};

/// An ordering to be linked, which need not take every block.
pub(super) enum Proposal {
    Formula(Arc<dyn Formula>),
    List(Vec<Node>),
}

/// Links the orderings that are proposed for one tour.
pub(super) struct Linker<'a> {
    tiles: &'a TileSource,
    /// Only the stored way needs it.
    graph: Option<&'a BlockGraph>,
    /// Only the hashed way needs it.
    seed: Seed,
    splicer: Splicer,
}

impl<'a> Linker<'a> {
    pub(super) fn new(tiles: &'a TileSource, graph: Option<&'a BlockGraph>, seed: Seed) -> Self {
        Self {
            tiles,
            graph,
            seed,
            splicer: Splicer::default(),
        }
    }

    /// The sections of a tour, in step order. `None` if the tiles do not allow this ordering.
    #[inline(always)]
    pub(super) fn link(
        &mut self,
        ordering: Proposal,
        ends: Ends<Cell>,
        dice: &mut Dice,
    ) -> Option<Sections> {
        let list = match ordering {
            Proposal::Formula(formula) if !self.tiles.uses_own_tiles() => {
                return hashed::link(self.tiles, formula, ends, self.seed, dice);
            }
            Proposal::Formula(formula) => formula.nodes(&self.tiles.layout),
            Proposal::List(list) => list,
        };
        let stored = stored::link(
            self.tiles,
            self.graph?,
            &list,
            ends,
            &mut self.splicer,
            dice,
        )?;
        Some(smallvec![Section::Stored(stored)])
    }
}
