//! Changes as few cells of a shape as it can, so that the shape has a tour.
//!
//! A shape from a picture nearly always has dead ends or separate pieces. Fitting gives each cell
//! and hole near the outline a price, by how much a change there would show, and has a [`Cover`]
//! tour the rim while it pays for changes. It then reconsiders those, a neighbourhood at a time.
//! The request's seed plays no part, so all the seeds tour the same fitted shape.

use std::time::Duration;

use serde::Serialize;

use super::corridors::{Ground, corridors};
use super::proof::{self, Verdict};
use super::regions::Regions;
use crate::base::Wanted;
use crate::cover::{BlockCells, Cover, Effort};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;
use crate::{Block, Cell, Culprits, Error, Solver};

/// The most times that fitting, which alters a shape so that it has a tour, starts afresh in search
/// of a first tour.
const ATTEMPTS: u64 = 6;

/// Fitting, which alters a shape so that it has a tour, stops looking for fewer changes once the
/// cells dropped and added are no more than the shape's cells divided by this.
pub(super) const GOOD_ENOUGH_SHARE: u64 = 400;

/// The most work that fitting, which alters a shape so that it has a tour, spends on looking for
/// fewer changes once it has a first tour.
const RECONSIDERING_WORK: u64 = 150_000_000;

/// Limits how long fitting, which alters a shape so that it has a tour, looks for fewer changes. It
/// gets this many tries for each cell or hole that its first tour changed. A try undoes the changes
/// in one neighbourhood, and tours again.
const RECONSIDERATIONS_PER_CHANGE: usize = 60;

/// The largest board, in cells and holes, on which fitting asks the solver for a tour of the shape
/// just as it is, before it settles for changing any cell.
const MAX_SOLVED_CELLS: u64 = 10_000;

/// The most work that the solver spends on looking for a tour of a shape just as it is, which would
/// spare fitting from changing any cell.
pub(super) const SOLVER_WORK: u64 = 30_000_000;

/// The price that fitting, which alters a shape so that it has a tour, pays to drop a cell or fill
/// a hole on the shape's outline, where a cell and a hole share a side.
const OUTLINE_PRICE: u8 = 4;

/// The price that fitting, which alters a shape so that it has a tour, pays to drop a cell or fill
/// a hole away from the shape's outline. It is higher than on the outline, because a pinhole or a
/// stray dot shows more.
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

/// The result of *fitting* a shape, which is altering it so that it has a tour: that tour, and how
/// many cells were dropped and added.
pub(super) struct Fitted {
    /// A tour of the fitted shape's rim, or of all its cells.
    pub(super) path: Vec<Cell>,
    pub(super) changes: Changes,
}

/// A way to alter a shape so that it has a tour: the cells to drop or add, and a tour of the rim
/// that results. The shape itself has not been altered yet.
struct Proposal {
    path: Vec<Cell>,
    /// The cells that would become holes, and the holes that would become cells.
    changed: Vec<Cell>,
}

/// Adds and drops a few cells of `regions` so that they have a tour with the `wanted` ends, and
/// returns that tour with the number of changes. It leaves alone each cell or hole for which
/// `is_fixed` holds. Fails if it finds no tour, or if more than half of the cells would have to go.
pub(super) fn fit(
    regions: &mut Regions,
    wanted: Wanted,
    is_fixed: &dyn Fn(Cell) -> bool,
    budget: &mut WorkBudget<'_>,
) -> Result<Fitted, Error> {
    let blocks = changeable_blocks(regions);
    let price_of = |cell: Cell| {
        if is_fixed(cell) {
            Cover::MUST_STAY
        } else {
            price(regions, cell)
        }
    };
    let proposal = propose(regions, &blocks, wanted, price_of, budget);
    let proposal = proposal.map_err(|Stopped| budget.why_stopped())?;

    let cells = regions.cells();
    let needs_no_change = proposal
        .as_ref()
        .is_some_and(|found| found.changed.is_empty());
    if !needs_no_change && let Some(path) = tour_without_changes(cells, wanted)? {
        let changes = Changes::default();
        return Ok(Fitted { path, changes });
    }

    let Some(Proposal { path, changed }) = proposal else {
        return Err(too_small());
    };
    let dropped = changed.iter().filter(|&&cell| cells.contains(cell)).count() as u64;
    if 2 * dropped > cells.count() {
        return Err(too_small());
    }
    let changes = Changes {
        dropped,
        added: changed.len() as u64 - dropped,
    };
    regions.apply_changes(&changed, blocks);
    Ok(Fitted { path, changes })
}

/// The error for a shape that cannot be altered so that it has a tour, or only by dropping more
/// than half of its cells. It advises a larger size.
pub(super) fn too_small() -> Error {
    let cause =
        "this shape is too small or thin to keep its look in such a tour; take a larger size";
    Error::GaveUp(cause.into())
}

/// A tour of `cells` just as they are, in step order, from the solver. `None` if the board has more
/// than `MAX_SOLVED_CELLS` cells and holes, or the solver finds no tour within `SOLVER_WORK`.
fn tour_without_changes(cells: &BlockCells, wanted: Wanted) -> Result<Option<Vec<Cell>>, Error> {
    if cells.layout().size().cells() > MAX_SOLVED_CELLS {
        return Ok(None);
    }
    // Work limits the solver, and not time, so that every machine fits a shape alike.
    let solver = Solver::new().timeout(Duration::MAX).budget(SOLVER_WORK);
    let no_trouble = Culprits::new(Vec::new());
    match proof::ask_solver(cells, wanted, solver, no_trouble)? {
        Verdict::Tour(path) => Ok(Some(path)),
        Verdict::NoTour(_) | Verdict::Undecided => Ok(None),
    }
}

/// Searches for a tour of the rim of `regions`, turning as few cells into holes and holes into
/// cells as it can, all within `blocks`. `price_of` says what each such change costs. `regions`
/// itself is not altered. `None` if every attempt failed.
fn propose(
    regions: &Regions,
    blocks: &[Block],
    wanted: Wanted,
    price_of: impl Fn(Cell) -> u8,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Proposal>, Stopped> {
    for attempt in 0..ATTEMPTS {
        let dice = Seed::new(attempt).dice();
        let mut cover = Cover::new(regions.cells(), blocks, wanted, dice, budget)?;
        cover.allow_changes(&price_of);
        let is_toured = cover.tour_with_changes(Effort::Changes, budget)?;
        if is_toured {
            let good_enough = regions.cells().count() / GOOD_ENOUGH_SHARE;
            reduce_changes(&mut cover, good_enough, budget)?;
            let path = cover.path();
            let changed = cover.changed().collect();
            return Ok(Some(Proposal { path, changed }));
        }
    }
    Ok(None)
}

/// Makes `cover` look for a tour with fewer changes, which are cells made holes or the reverse. It
/// stops once there are no more than `good_enough` changes, or the tries or the work allowed for
/// this are spent. The cover is left with the best tour found.
fn reduce_changes(
    cover: &mut Cover,
    good_enough: u64,
    budget: &mut WorkBudget<'_>,
) -> Result<(), Stopped> {
    let work_limit = budget.spent() + RECONSIDERING_WORK;
    let mut changes = cover.changed().count();
    let tries = RECONSIDERATIONS_PER_CHANGE * changes;
    for _ in 0..tries {
        if changes as u64 <= good_enough || budget.spent() >= work_limit {
            break;
        }
        changes = cover.reconsider(budget)?;
    }
    Ok(())
}

/// The price that fitting pays to turn `cell` into a hole if the shape has it, or into a cell if
/// not. It is lower on the shape's outline, where a change shows less. Off the board or within a
/// hop of the core it is [`Cover::MUST_STAY`], which forbids the change.
fn price(regions: &Regions, cell: Cell) -> u8 {
    let cells = regions.cells();
    let size = cells.layout().size();
    // The core is spliced in through the cells that are a hop from it, so those must stay.
    if !size.contains(cell) || size.hops_from(cell).any(|other| regions.is_in_core(other)) {
        return Cover::MUST_STAY;
    }
    let is_cell = cells.contains(cell);
    let mut beside = Block::SIDES.into_iter().map(|(down, right)| Cell {
        y: cell.y.wrapping_add_signed(down),
        x: cell.x.wrapping_add_signed(right),
    });
    let is_on_outline = beside.any(|other| cells.contains(other) != is_cell);
    if is_on_outline {
        OUTLINE_PRICE
    } else {
        OTHER_PRICE
    }
}

/// The blocks in which fitting may change cells, in reading order: the rim, corridors of empty
/// blocks between the shape's separate pieces, and the empty blocks around both of those.
fn changeable_blocks(regions: &Regions) -> Vec<Block> {
    let cells = regions.cells();
    let is_empty = |block: Block| cells.layout().contains(block) && cells.of(block) == 0;
    let ground = |block: Block| {
        if is_empty(block) {
            Ground::Open
        } else {
            Ground::Part
        }
    };
    let mut blocks = regions.rim().to_vec();
    blocks.extend(corridors(cells.layout(), ground));

    let surroundings: Vec<Block> = blocks
        .iter()
        .flat_map(|block| Block::AROUND.map(|offset| block.beside(offset)))
        .filter(|&block| is_empty(block))
        .collect();
    blocks.extend(surroundings);
    blocks.sort_unstable();
    blocks.dedup();
    blocks
}
