//! Mixes a tour until nothing shows of how it was made. Tours and puzzles both use it.

#[cfg(test)]
mod fairness;
mod listed;
mod rotations;

use std::sync::OnceLock;

use rotations::Rotations;

use crate::compose::Layout;
use crate::cover::{BlockCells, Cover, Effort, Wanted};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;
use crate::{Cell, Size, Symmetry};

/// Up to here a tour is mixed by rotations, which are fair. Their work grows with the square of the cells.
const MAX_ROTATED_CELLS: usize = 400;

/// On a thin shape the loops may not join again after much stirring, so it is tried with less and less.
const SWEEPS: [usize; 5] = [32, 32, 8, 2, 1];

/// Whether a mixed tour of a rectangle is a fair draw from all of them.
pub(crate) fn is_fair_on(size: Size) -> bool {
    (size.short_side() >= 5 && size.cells() <= MAX_ROTATED_CELLS as u64) || listed::is_listed(size)
}

/// Mixes the first sector of a symmetric tour, between its ends, and turns that to give the rest.
pub(crate) fn symmetric(
    layout: &Layout,
    sector: Vec<Cell>,
    symmetry: Symmetry,
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<Cell>, Stopped> {
    let wanted = Wanted {
        start: sector.first().copied(),
        end: sector.last().copied(),
        closed: false,
    };
    Ok(symmetry.unfold(
        layout.size,
        &Mixer::default().mix(layout, sector, wanted, seed, budget)?,
    ))
}

/// Mixes the tours of one set of cells and ends.
#[derive(Default)]
pub(crate) struct Mixer {
    rotations: OnceLock<Rotations>,
    listed: OnceLock<Option<Vec<Vec<Cell>>>>,
}

impl Mixer {
    /// Another tour of the same cells, which also has the ends that are `wanted`.
    pub(crate) fn mix(
        &self,
        layout: &Layout,
        path: Vec<Cell>,
        wanted: Wanted,
        seed: Seed,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Cell>, Stopped> {
        let list = || {
            listed::all_tours(layout.size, wanted)
                .filter(|_| path.len() as u64 == layout.size.cells())
        };
        if let Some(tours) = self.listed.get_or_init(list) {
            return Ok(tours[seed.dice().below(tours.len())].clone());
        }
        if path.len() <= MAX_ROTATED_CELLS {
            let rotations = self.rotations.get_or_init(|| Rotations::new(&path));
            budget.spend(rotations.moves)?;
            return Ok(rotations.mix(path, wanted, &mut seed.dice()));
        }
        let cells = BlockCells::new(layout, &path);
        for (attempt, sweeps) in (0..).zip(SWEEPS) {
            let mut cover =
                Cover::along(&cells, &path, wanted, seed.branch(attempt).dice(), budget)?;
            cover.stir(sweeps, budget)?;
            if cover.join(Effort::NoChanges, budget)?.is_ok() {
                return Ok(cover.path());
            }
        }
        Ok(path)
    }
}
