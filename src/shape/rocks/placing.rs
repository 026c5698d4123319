//! Makes holes of random cells, such that the rest still have a tour.
//!
//! A cell becomes a rock only if other hops can mend the loop that it leaves (`cover/rocks.rs`).
//! Where rocks then cut a loop off, joining takes a few of them away again, and the next round puts
//! those somewhere else. Any that find no place are cut from an end of the tour, if one is free.

use std::cmp::Ordering;

use crate::Cell;
use crate::base::Wanted;
use crate::compose::Layout;
use crate::cover::{BlockCells, Cover, Effort};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;

/// The number of passes over the board in which a tour's hops are exchanged at random before rocks
/// are placed, so that its tiles have no say in where rocks can go.
const SWEEPS: usize = 8;

/// The most rounds of placing rocks and then joining the cover's loops again. Joining may turn some
/// rocks back into cells, and the next round places those elsewhere.
const MAX_ROUNDS: usize = 30;

/// The price that a cover pays to turn a cell into a rock, on a board whose cells have no tour
/// until some are dropped. It is the same for every cell.
const DROP_PRICE: u8 = 4;

/// The label of the seed's branch that [`among`] uses to turn cells into rocks until the rest have
/// a tour.
const DROPPING_BRANCH: u64 = 0;

/// The label of the seed's branch that [`among`] uses to place the remaining rocks at random, once
/// it has dropped enough cells for the rest to have a tour.
const SHORTENING_BRANCH: u64 = 1;

/// A tour, in step order, through exactly `left` of the `cells`, which need not have a tour
/// themselves. The other cells become rocks. `None` if no such tour was found, as always when
/// `left` is 1.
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
    let dice = seed.branch(DROPPING_BRANCH).dice();
    let mut cover = Cover::new(&cells, &blocks, wanted, dice, budget)?;
    cover.allow_changes(|cell| {
        if cells.contains(cell) {
            DROP_PRICE
        } else {
            Cover::MUST_STAY
        }
    });
    let is_toured = cover.tour_with_changes(Effort::Changes, budget)?;
    if !is_toured {
        return Ok(None);
    }
    let path = cover.path();
    match path.len().cmp(&left) {
        Ordering::Less => Ok(None),
        Ordering::Equal => Ok(Some(path)),
        Ordering::Greater => {
            let seed = seed.branch(SHORTENING_BRANCH);
            shortened(layout, &path, left, wanted, seed, budget)
        }
    }
}

/// A tour, in step order, through exactly `left` of the cells of the tour `path`. The other cells,
/// chosen at random, become rocks. `None` if it could not take that many cells away and still have
/// a tour with the `wanted` ends.
pub(super) fn shortened(
    layout: &Layout,
    path: &[Cell],
    left: usize,
    wanted: Wanted,
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let cells = BlockCells::new(layout, path);
    let mut cover = Cover::along(&cells, path, wanted, seed.dice(), budget)?;
    cover.stir(SWEEPS, budget)?;
    let rocks = path.len() - left;
    let mut placed = 0;
    for _ in 0..MAX_ROUNDS {
        cover.place_rocks(rocks, budget)?;
        let joining = cover.join(Effort::QuickChanges, budget)?;
        if !joining.is_complete() {
            return Ok(None);
        }
        let placed_before = placed;
        placed = cover.changed().count();
        if placed == rocks || placed == placed_before {
            break;
        }
    }
    Ok(trimmed(cover.path(), rocks - placed, wanted))
}

/// The tour `path` with `excess` cells cut off, to become rocks. They come off its end, or off its
/// start if `wanted` chooses the end. `None` if `excess` is above 0 and the tour must be closed or
/// has both ends chosen.
fn trimmed(mut path: Vec<Cell>, excess: usize, wanted: Wanted) -> Option<Vec<Cell>> {
    if excess == 0 {
        return Some(path);
    }
    if wanted.closed {
        return None;
    }
    if wanted.end.is_none() {
        path.truncate(path.len() - excess);
    } else if wanted.start.is_none() {
        path.drain(..excess);
    } else {
        return None;
    }
    Some(path)
}
