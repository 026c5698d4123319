//! Mixes a tour until nothing shows of how it was made. Tours and puzzles both use it.
//!
//! The result is another tour of the same cells, with the ends that the request asks for. There are
//! three methods, and the first that applies is used:
//!
//! | Cells | Method | A fair draw from all the tours? |
//! | --- | --- | --- |
//! | A short rectangle with a side of 4 | Pick from a list of every tour (`listed`) | Yes |
//! | Up to 400 | A long random walk among the tours (`rotations`) | If [`is_fair_on`] says so |
//! | More | Stir the hops locally, and join the loops again (`cover/`) | No |
//!
//! `symmetric` has the last two for a tour that must stay symmetric.

#[cfg(test)]
mod fairness;
mod listed;
mod rotations;
pub(crate) mod symmetric;

use std::sync::OnceLock;

use rotations::Rotations;

use crate::base::Wanted;
use crate::compose::Layout;
use crate::cover::{BlockCells, Cover, Effort};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;
use crate::{Cell, Size};

/// The most cells for which a tour is mixed by a random walk of rotations, each of which reverses a
/// tail of the path. That is nearer to a uniform draw than exchanging hops locally, as larger tours
/// do, but its work grows with the square of the cells.
const MAX_ROTATED_CELLS: usize = 400;

/// The shortest side that a rectangle must have for mixing by rotations, which reverse a tail of
/// the path, to reach all of its tours.
const MIN_FAIRLY_ROTATED_SIDE: u32 = 5;

/// For each attempt to mix a large tour, the number of passes over the board in which hops are
/// exchanged at random. That splits the tour into loops, which on a thin shape may not join again
/// after many passes, so later attempts make fewer.
const SWEEPS_BY_ATTEMPT: [usize; 5] = [32, 32, 8, 2, 1];

/// Whether a mixed tour of a rectangle of this `size` is equally likely to be any of its tours.
pub(crate) fn is_fair_on(size: Size) -> bool {
    let is_fairly_rotated =
        size.short_side() >= MIN_FAIRLY_ROTATED_SIDE && size.cells() <= MAX_ROTATED_CELLS as u64;
    is_fairly_rotated || listed::is_listed(size)
}

/// Mixes tours. It keeps the tables that it works out for the first, so every tour that one mixer
/// is given must have the same cells and the same wanted ends.
#[derive(Default)]
pub(crate) struct Mixer {
    rotations: OnceLock<Rotations>,
    /// Every tour that has the wanted ends, or `None` if the board's tours cannot be listed.
    listed: OnceLock<Option<Vec<Vec<Cell>>>>,
}

impl Mixer {
    /// A random tour of the same cells as `path`. Both have the ends that are `wanted`. If mixing
    /// fails, as it can on an awkward shape, `path` itself is returned.
    pub(crate) fn mix(
        &self,
        layout: &Layout,
        path: Vec<Cell>,
        wanted: Wanted,
        seed: Seed,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Cell>, Stopped> {
        let listed = self.listed.get_or_init(|| {
            let is_whole_board = path.len() as u64 == layout.size().cells();
            if is_whole_board && listed::is_listed(layout.size()) {
                Some(listed::all_tours(layout.size(), wanted))
            } else {
                None
            }
        });
        if let Some(tours) = listed {
            let index = seed.dice().below(tours.len());
            return Ok(tours[index].clone());
        }
        if path.len() <= MAX_ROTATED_CELLS {
            let rotations = self.rotations.get_or_init(|| Rotations::new(&path));
            budget.spend(rotations.moves())?;
            return Ok(rotations.mix(path, wanted, &mut seed.dice()));
        }
        stirred(layout, path, wanted, seed, budget)
    }
}

/// Mixes the large tour `path` by exchanging its hops at random, and joining the loops that this
/// makes. Returns `path` unchanged if no attempt ends with one loop.
fn stirred(
    layout: &Layout,
    path: Vec<Cell>,
    wanted: Wanted,
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<Cell>, Stopped> {
    let cells = BlockCells::new(layout, &path);
    for (attempt, sweeps) in (0..).zip(SWEEPS_BY_ATTEMPT) {
        let dice = seed.branch(attempt).dice();
        let mut cover = Cover::along(&cells, &path, wanted, dice, budget)?;
        cover.stir(sweeps, budget)?;
        let joining = cover.join(Effort::NoChanges, budget)?;
        if joining.is_complete() {
            return Ok(cover.path());
        }
    }
    Ok(path)
}
