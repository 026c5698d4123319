//! Changes as few cells of a shape as it can, so that it has a tour.

use std::time::Duration;

use serde::Serialize;

use super::corridors::{Ground, corridors};
use super::{Regions, proof};
use crate::cover::{BlockCells, Cover, Wanted};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;
use crate::{Block, Cell, Culprits, Error, Solver};

/// A small rim is fitted several times, for about this many blocks in all, and the least change is kept.
const TRIED_BLOCKS: usize = 4_000;
const MAX_TRIES: usize = 100;
const MIN_TRIES: usize = 4;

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
    let tries = (TRIED_BLOCKS / blocks.len()).clamp(1, MAX_TRIES);
    let mut best: Option<(Vec<Cell>, Vec<Cell>)> = None;
    for attempt in 0..tries.max(MIN_TRIES) {
        if best.as_ref().is_some_and(|(_, changed)| changed.is_empty() || attempt >= tries) {
            break;
        }
        let fitted = fit_once(cells, &blocks, wanted, Seed::new(attempt as u64), budget)
            .map_err(|Stopped| budget.why_stopped())?;
        best = best.into_iter().chain(fitted).min_by_key(|(_, changed)| changed.len());
    }
    if best.as_ref().is_none_or(|(_, changed)| !changed.is_empty())
        && cells.layout.size.cells() <= SOLVED_CELLS
    {
        let solver = Solver::new().timeout(Duration::MAX).budget(SOLVER_WORK);
        if let Ok(Some(path)) = proof::ask_solver(cells, wanted, solver, Culprits::new(Vec::new()))? {
            return Ok((path, Changes::default()));
        }
    }
    let too_small =
        || Error::GaveUp("no small change gives this shape such a tour; take a larger size".into());
    let (path, changed) = best.ok_or_else(too_small)?;
    let dropped = changed.iter().filter(|&&cell| cells.contains(cell)).count() as u64;
    changed.iter().for_each(|&cell| regions.cells.toggle(cell));
    regions.rim = blocks.into_iter().filter(|&block| regions.cells.of(block) != 0).collect();
    Ok((path, Changes { dropped, added: changed.len() as u64 - dropped }))
}

/// A path through the changed rim, and the cells that changed.
fn fit_once(
    cells: &BlockCells,
    blocks: &[Block],
    wanted: Wanted,
    seed: Seed,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<(Vec<Cell>, Vec<Cell>)>, Stopped> {
    let mut cover = Cover::new(cells, blocks, wanted, seed.dice(), budget)?;
    cover.allow_changes(|cell| price(cells, cell));
    cover.fill_with_changes(budget)?;
    if !cover.is_filled() || cover.join(true, budget)?.is_err() {
        return Ok(None);
    }
    Ok(Some((cover.path(), cover.changed().collect())).filter(|(path, _)| !path.is_empty()))
}

fn price(cells: &BlockCells, cell: Cell) -> u8 {
    let mut beside = Block::SIDES.into_iter().map(|(down, right)| Cell {
        y: cell.y.wrapping_add_signed(down),
        x: cell.x.wrapping_add_signed(right),
    });
    match cells.contains(cell) {
        _ if !cells.layout.size.contains(cell) => 0,
        own if beside.any(|other| cells.contains(other) != own) => OUTLINE_PRICE,
        _ => OTHER_PRICE,
    }
}

/// The blocks in which cells may change: the rim, corridors between its pieces, and the empty blocks beside those.
fn with_surroundings(Regions { cells, rim, .. }: &Regions) -> Vec<Block> {
    let is_empty = |block: Block| cells.layout.contains(block) && cells.of(block) == 0;
    let ground = |block: Block| if is_empty(block) { Ground::Open } else { Ground::Part };
    let mut blocks = [rim.clone(), corridors(&cells.layout, ground, &Block::AROUND)].concat();
    let beside = blocks.iter().flat_map(|block| Block::AROUND.map(|way| block.beside(way)));
    blocks.extend(beside.filter(|&block| is_empty(block)).collect::<Vec<_>>());
    blocks.sort_unstable();
    blocks.dedup();
    blocks
}
