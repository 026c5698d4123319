//! The linker, which turns an ordering of blocks into the legs of a tour.
//!
//! It chooses the doors, so that each block has a tile from its entry to its exit, and it splices
//! in the blocks that the ordering leaves out (`splice`). There are two ways to keep those choices:
//!
//! - `hashed` works each one out again from the seed and the block's position. That takes no
//!   memory, but needs a formula for the ordering and a tile for every pair of cells.
//! - `stored` makes them in turn, going back where the user's tiles lead nowhere, and remembers
//!   them.
//!
//! The result is a list of [`Section`]s, each of which can give its legs by block or by step. A
//! long line of splices is a section of its own (`arm`), and so is a turned copy of part of a
//! symmetric tour (`image`).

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
pub(super) use stored::{Stored, UnnumberedLeg};

use super::BlockGraph;
use super::ends::Ends;
use super::ordering::Formula;
use super::tile_source::TileSource;
use crate::Cell;
use crate::search::Node;
use crate::support::seed::{Dice, Seed};

/// An ordering that is offered to the linker. It need not take every block.
pub(super) enum Proposal {
    Formula(Arc<dyn Formula>),
    /// The ordering's blocks in sequence, as nodes of the linker's [`BlockGraph`].
    List(Vec<Node>),
}

/// Chooses doors and tiles for each of the orderings that are proposed for one tour.
pub(super) struct Linker<'a> {
    tiles: &'a TileSource,
    /// The blocks to be toured. It may be `None` if only formulas are linked, with built-in tiles.
    graph: Option<&'a BlockGraph>,
    /// The seed from which a formula's doors and tiles are hashed. Stored linking does not use it.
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

    /// Links `ordering` into a tour with the given `ends`, and returns the tour's sections in step
    /// order. Returns `None` if the tiles do not allow this ordering, or if it must be linked as a
    /// list and the linker has no graph of blocks.
    #[inline]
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
            Proposal::Formula(formula) => formula.nodes(self.tiles.layout()),
            Proposal::List(list) => list,
        };
        let graph = self.graph?;
        let stored = stored::link(self.tiles, graph, &list, ends, &mut self.splicer, dice)?;
        Some(smallvec![Section::Stored(stored)])
    }
}
