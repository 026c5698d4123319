//! Changes as few cells of a shape as it can, so that it has a tour.

use std::time::Duration;

use serde::Serialize;

use super::corridors::{Ground, corridors};
use super::{Regions, proof};
use crate::cover::{Cover, Effort, Wanted};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;
use crate::{Block, Cell, Culprits, Error, Solver};

/// The first tour is tried for so many times.
const TRIES: u64 = 6;

/// Fewer changes are then looked for, until there is only one in so many cells, or this work is spent.
const GOOD_SHARE: u64 = 400;
const RECONSIDERING_WORK: u64 = 150_000_000;
const RECONSIDERATIONS_PER_CHANGE: usize = 60;

/// A board of up to so many cells is put to the solver, with this much work, in case it needs no change at all.
const SOLVED_CELLS: u64 = 10_000;
const SOLVER_WORK: u64 = 30_000_000;

/// A change on the outline shows less than a dot in the open, or a pinhole.
const OUTLINE_PRICE: u8 = 4;
const OTHER_PRICE: u8 = 6;

/// What [`Request::fit`](crate::Request::fit) did to a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// The cells that became holes.
    pub dropped: u64,
    /// The holes that became cells.
    pub added: u64,
}

/// Changes the cells of `regions`, and gives a tour of its new rim, or of all of it.
pub(super) fn fit(
    regions: &mut Regions,
    wanted: Wanted,
    budget: &mut WorkBudget<'_>,
) -> Result<(Vec<Cell>, Changes), Error> {
    let (blocks, cells) = (with_surroundings(regions), &regions.cells);
    let best =
        fewest_changes(regions, &blocks, wanted, budget).map_err(|Stopped| budget.why_stopped())?;
    if best.as_ref().is_none_or(|(_, changed)| !changed.is_empty())
        && cells.layout.size.cells() <= SOLVED_CELLS
    {
        let solver = Solver::new().timeout(Duration::MAX).budget(SOLVER_WORK);
        if let Ok(Some(path)) = proof::ask_solver(cells, wanted, solver, Culprits::new(Vec::new()))?
        {
            return Ok((path, Changes::default()));
        }
    }
    let dropped =
        |changed: &[Cell]| changed.iter().filter(|&&cell| cells.contains(cell)).count() as u64;
    let too_small = || {
        Error::GaveUp(
            "this shape is too small or thin to keep its look in such a tour; take a larger size"
                .into(),
        )
    };
    let (path, changed) = best
        .filter(|(_, changed)| 2 * dropped(changed) <= cells.count())
        .ok_or_else(too_small)?;
    let changes = Changes {
        dropped: dropped(&changed),
        added: changed.len() as u64 - dropped(&changed),
    };
    changed.iter().for_each(|&cell| regions.cells.toggle(cell));
    regions.rim = blocks
        .into_iter()
        .filter(|&block| regions.cells.of(block) != 0)
        .collect();
    Ok((path, changes))
}

/// A path through the changed rim, and the cells that changed.
type Fitted = (Vec<Cell>, Vec<Cell>);

fn fewest_changes(
    regions: &Regions,
    blocks: &[Block],
    wanted: Wanted,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Fitted>, Stopped> {
    for attempt in 0..TRIES {
        let mut cover = Cover::new(
            &regions.cells,
            blocks,
            wanted,
            Seed::new(attempt).dice(),
            budget,
        )?;
        cover.allow_changes(|cell| price(regions, cell));
        if cover.tour_with_changes(Effort::Changes, budget)? {
            let (mut changes, until) =
                (cover.changed().count(), budget.spent() + RECONSIDERING_WORK);
            let enough = regions.cells.count() / GOOD_SHARE;
            for _ in 0..RECONSIDERATIONS_PER_CHANGE * changes {
                if changes as u64 > enough && budget.spent() < until {
                    changes = cover.reconsider(budget)?;
                }
            }
            return Ok(Some((cover.path(), cover.changed().collect())));
        }
    }
    Ok(None)
}

fn price(regions: &Regions, cell: Cell) -> u8 {
    let (cells, size) = (&regions.cells, regions.cells.layout.size);
    let mut beside = Block::SIDES.into_iter().map(|(down, right)| Cell {
        y: cell.y.wrapping_add_signed(down),
        x: cell.x.wrapping_add_signed(right),
    });
    match cells.contains(cell) {
        // The core is reached through the cells around it.
        _ if !size.contains(cell)
            || size.hops_from(cell).any(|other| regions.is_in_core(other)) =>
        {
            Cover::MUST_STAY
        }
        own if beside.any(|other| cells.contains(other) != own) => OUTLINE_PRICE,
        _ => OTHER_PRICE,
    }
}

/// The blocks in which cells may change: the rim, corridors between its pieces, and the empty blocks beside those.
fn with_surroundings(Regions { cells, rim, .. }: &Regions) -> Vec<Block> {
    let is_empty = |block: Block| cells.layout.contains(block) && cells.of(block) == 0;
    let ground = |block: Block| {
        if is_empty(block) {
            Ground::Open
        } else {
            Ground::Part
        }
    };
    let mut blocks = [rim.clone(), corridors(&cells.layout, ground)].concat();
    let beside = blocks
        .iter()
        .flat_map(|block| Block::AROUND.map(|way| block.beside(way)));
    blocks.extend(beside.filter(|&block| is_empty(block)).collect::<Vec<_>>());
    blocks.sort_unstable();
    blocks.dedup();
    blocks
}
