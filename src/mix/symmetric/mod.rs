//! Mixes a symmetric tour into another with the same symmetry, in which no sector shows.
//!
//! The methods are those for any tour, except that whatever is done to a cell is done to its turned
//! images too:
//!
//! | Cells | Method | A fair draw from all the symmetric tours? |
//! | --- | --- | --- |
//! | Up to 400 | A long random walk among the tours (`walk`) | On a rectangle |
//! | More | Stir the hops in every sector at once (`cover/symmetric.rs`) | No |

mod graph;
mod walk;

use std::sync::OnceLock;

use graph::SymmetricGraph;

use super::{MAX_ROTATED_CELLS, SWEEPS_BY_ATTEMPT};
use crate::base::Wanted;
use crate::compose::Layout;
use crate::cover::{BlockCells, Cover, SectorTurn};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::{Dice, Seed};
use crate::{Cell, Size, Symmetry};

/// Whether a mixed symmetric tour of a rectangle of this `size` is equally likely to be any of the
/// rectangle's tours with that symmetry.
pub(crate) fn is_fair_on(size: Size) -> bool {
    size.cells() <= MAX_ROTATED_CELLS as u64
}

/// Mixes symmetric tours. It keeps the tables that it works out for the first, so every tour that
/// one mixer is given must have the same cells.
pub(crate) struct SymmetricMixer {
    size: Size,
    symmetry: Symmetry,
    /// The cells in which a tour through the centre of the board may start. It is empty if any cell
    /// will do, and for a loop.
    starts: Vec<Cell>,
    graph: OnceLock<SymmetricGraph>,
}

impl SymmetricMixer {
    /// A mixer of tours with this `symmetry` on a board of `size`. If they pass through its centre
    /// and `starts` is not empty, they begin at one of those cells.
    pub(crate) fn new(size: Size, symmetry: Symmetry, starts: &[Cell]) -> Self {
        Self {
            size,
            symmetry,
            starts: starts.to_vec(),
            graph: OnceLock::new(),
        }
    }

    /// A random symmetric tour of the same cells as the symmetric `tour`, in step order. A loop
    /// starts at a random cell. If mixing fails, as it can on an awkward shape, the result has the
    /// hops of `tour` itself.
    pub(crate) fn mix(
        &self,
        tour: &[Cell],
        seed: Seed,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Cell>, Stopped> {
        let mut dice = seed.dice();
        let mut mixed = if tour.len() <= MAX_ROTATED_CELLS {
            self.drawn(tour, &mut dice, budget)?
        } else {
            self.stirred(tour, seed, budget)?
        };
        if is_loop(tour) {
            mixed.rotate_left(dice.below(tour.len()));
        } else if self.starts.is_empty() && dice.below(2) == 0 {
            mixed.reverse();
        }
        Ok(mixed)
    }

    /// Draws a symmetric tour of the same cells as the small `tour`, by a random walk among such
    /// tours.
    fn drawn(
        &self,
        tour: &[Cell],
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Cell>, Stopped> {
        let new_graph = || SymmetricGraph::new(self.size, self.symmetry, tour, &self.starts);
        let graph = self.graph.get_or_init(new_graph);
        let sector_steps = tour.len().div_ceil(self.symmetry.sectors());
        let first_sector = graph.nodes(&tour[..sector_steps]);
        let sector = walk::mixed(graph, first_sector, dice, budget)?;
        let cells = graph.cells_from_a_start(&sector, dice);
        Ok(self.symmetry.unfold(self.size, &cells))
    }

    /// Mixes the large symmetric `tour` by exchanging its hops at random, in every sector at once.
    /// Returns `tour` unchanged if no attempt ends with one loop.
    fn stirred(
        &self,
        tour: &[Cell],
        seed: Seed,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Cell>, Stopped> {
        let cells = BlockCells::new(&Layout::of_fives(self.size), tour);
        let wanted = Wanted {
            start: Some(tour[0]),
            end: None,
            closed: is_loop(tour),
        };
        for (attempt, sweeps) in (0..).zip(SWEEPS_BY_ATTEMPT) {
            let dice = seed.branch(attempt).dice();
            let mut cover = Cover::along(&cells, tour, wanted, dice, budget)?;
            let turn = SectorTurn::new(&cover, self.size, self.symmetry);
            let is_one_tour = cover.stir_symmetrically(&turn, sweeps, budget)?;
            if is_one_tour {
                return Ok(self.clockwise(cover.path()));
            }
        }
        Ok(tour.to_vec())
    }

    /// The symmetric `tour`, reversed if it is a loop that takes its sectors anticlockwise.
    fn clockwise(&self, mut tour: Vec<Cell>) -> Vec<Cell> {
        let second_sector_start = tour[tour.len() / self.symmetry.sectors()];
        let image_of_start = self.size.turned(tour[0], self.symmetry.quarters());
        if is_loop(&tour) && second_sector_start != image_of_start {
            tour.reverse();
        }
        tour
    }
}

/// Whether the symmetric `tour` is a loop of sectors that follow each other. If not, it has the
/// board's centre for its middle step, and so has an odd number of cells.
pub(crate) fn is_loop(tour: &[Cell]) -> bool {
    tour.len().is_multiple_of(2)
}
