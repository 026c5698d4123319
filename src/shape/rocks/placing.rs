//! Makes holes of random cells, such that the rest still have a tour.
//!
//! A cell becomes a rock only if a chain can mend the loop that it leaves. Where rocks then cut a loop off, a few are
//! taken away again, and put somewhere else. Any that find no place are cut from an end of the tour, if one is free.

use std::cmp::Ordering;

use crate::Cell;
use crate::compose::Layout;
use crate::cover::{BlockCells, Cover, Effort, Wanted};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;

/// The tour is stirred first, so that its tiles have no say in where rocks can go.
const SWEEPS: usize = 8;

const ROUNDS: usize = 30;

/// Every cell costs as much to drop as any other.
const DROP_PRICE: u8 = 4;

/// A tour of `left` of these `cells`, which need not have a tour themselves. `None` if it found none.
pub(super) fn among(
    layout: &Layout,
    cells: &[Cell],
    left: usize,
    wanted: Wanted,
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Vec<Cell>>, Stopped> {
    // A cover cannot give one cell both ends.
    if left == 1 {
        return Ok(None);
    }
    let cells = BlockCells::new(layout, cells);
    let blocks: Vec<_> = cells.blocks().collect();
    let mut cover = Cover::new(&cells, &blocks, wanted, seed.branch(0).dice(), budget)?;
    cover.allow_changes(|cell| {
        if cells.contains(cell) {
            DROP_PRICE
        } else {
            Cover::MUST_STAY
        }
    });
    if !cover.tour_with_changes(Effort::Changes, budget)? {
        return Ok(None);
    }
    let path = cover.path();
    match path.len().cmp(&left) {
        Ordering::Less => Ok(None),
        Ordering::Equal => Ok(Some(path)),
        Ordering::Greater => shortened(layout, &path, left, wanted, seed.branch(1), budget),
    }
}

/// A tour of `left` of the cells of `path`. `None` if it found no room for the rocks.
pub(super) fn shortened(
    layout: &Layout,
    path: &[Cell],
    left: usize,
    wanted: Wanted,
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let mut cover = Cover::along(
        &BlockCells::new(layout, path),
        path,
        wanted,
        seed.dice(),
        budget,
    )?;
    cover.stir(SWEEPS, budget)?;
    let rocks = path.len() - left;
    let mut placed = 0;
    for _ in 0..ROUNDS {
        cover.place_rocks(rocks, budget)?;
        if cover.join(Effort::QuickChanges, budget)?.is_err() {
            return Ok(None);
        }
        let placed_before = placed;
        placed = cover.changed().count();
        if placed == rocks || placed == placed_before {
            break;
        }
    }
    let mut path = cover.path();
    let missing = rocks - placed;
    match wanted {
        _ if missing == 0 => {}
        Wanted {
            closed: false,
            end: None,
            ..
        } => path.truncate(left),
        Wanted {
            closed: false,
            start: None,
            ..
        } => drop(path.drain(..missing)),
        _ => return Ok(None),
    }
    Ok(Some(path))
}
