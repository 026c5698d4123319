//! Makes holes of random cells, such that the rest still have a tour.
//!
//! A cell becomes a rock only if a chain can mend the loop that it leaves. Where rocks then cut a loop off, a few are
//! taken away again, and put somewhere else.

use std::sync::Arc;

use crate::Cell;
use crate::compose::Layout;
use crate::cover::{BlockCells, Cover, Wanted};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;

/// The tour is stirred first, so that its tiles have no say in where rocks can go.
const SWEEPS: usize = 8;

const ROUNDS: usize = 30;

/// A tour of the cells of `path`, less so many `rocks`. `None` if it found no room for them.
pub(crate) fn without_rocks(
    layout: &Arc<Layout>,
    path: &[Cell],
    rocks: u64,
    wanted: Wanted,
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let mut cover = Cover::along(&BlockCells::new(layout, path), path, wanted, seed.dice(), budget)?;
    cover.stir(SWEEPS, budget)?;
    for _ in 0..ROUNDS {
        if !cover.place_rocks(rocks, budget)? || cover.join(true, budget)?.is_err() {
            break;
        } else if cover.changed().count() as u64 == rocks {
            return Ok(Some(cover.path()));
        }
    }
    Ok(None)
}
