//! Makes holes of random cells, such that the rest still have a tour.
//!
//! A cell becomes a rock only if a chain can mend the loop that it leaves. Where rocks then cut a loop off, a few are
//! taken away again, and put somewhere else. Any that find no place are cut from an end of the tour, if one is free.

use crate::Cell;
use crate::compose::Layout;
use crate::cover::{BlockCells, Cover, Effort, Wanted};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;

/// The tour is stirred first, so that its tiles have no say in where rocks can go.
const SWEEPS: usize = 8;

const ROUNDS: usize = 30;

/// A tour of the cells of `path`, less so many `rocks`. `None` if it found no room for them.
pub(crate) fn without_rocks(
    layout: &Layout,
    path: &[Cell],
    rocks: u64,
    wanted: Wanted,
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let mut cover = Cover::along(&BlockCells::new(layout, path), path, wanted, seed.dice(), budget)?;
    cover.stir(SWEEPS, budget)?;
    let (rocks, mut placed) = (rocks as usize, 0);
    for _ in 0..ROUNDS {
        cover.place_rocks(rocks, budget)?;
        if cover.join(Effort::QuickChanges, budget)?.is_err() {
            return Ok(None);
        }
        let before = std::mem::replace(&mut placed, cover.changed().count());
        if placed == rocks || placed == before {
            break;
        }
    }
    let (mut path, missing) = (cover.path(), rocks - placed);
    match wanted {
        _ if missing == 0 => {}
        Wanted { closed: false, end: None, .. } => path.truncate(path.len() - missing),
        Wanted { closed: false, start: None, .. } => drop(path.drain(..missing)),
        _ => return Ok(None),
    }
    Ok(Some(path))
}
