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

/// The number of times that fitting starts afresh in search of a first tour, before it gives up.
const ATTEMPTS: u64 = 6;

/// Fitting stops looking for fewer changes once there is no more than one change in this many of
/// the shape's cells.
const GOOD_ENOUGH_SHARE: u64 = 400;

/// The most work that fitting spends on looking for fewer changes, once it has a first tour.
const RECONSIDERING_WORK: u64 = 150_000_000;

/// The most times that fitting undoes a neighbourhood's changes and tries again, for each change
/// that its first tour made.
const RECONSIDERATIONS_PER_CHANGE: usize = 60;

/// The largest board, in cells and holes, that fitting puts to the solver, in case the shape needs
/// no change at all.
const MAX_SOLVED_CELLS: u64 = 10_000;

/// The work that the solver may spend on finding that a shape needs no fitting.
const SOLVER_WORK: u64 = 30_000_000;

/// The price that fitting pays to change a cell or a hole on a shape's outline.
const OUTLINE_PRICE: u8 = 4;

/// The price that fitting pays for a change off the outline. It is higher, because a dot in the
/// open or a pinhole shows more.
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

/// The result of fitting a shape: a tour, and how many cells had to change for it.
pub(super) struct Fitted {
    /// A tour of the fitted shape's rim, or of all its cells.
    pub(super) path: Vec<Cell>,
    pub(super) changes: Changes,
}

/// A tour of a shape's rim after some changes, which have not been made to the shape itself yet.
struct Proposal {
    path: Vec<Cell>,
    /// The cells that would become holes, and the holes that would become cells.
    changed: Vec<Cell>,
}

/// Changes the cells of `regions` so that they have a tour with the `wanted` ends. It fails if it
/// finds none, or if more than half of the cells would have to go.
pub(super) fn fit(
    regions: &mut Regions,
    wanted: Wanted,
    budget: &mut WorkBudget<'_>,
) -> Result<Fitted, Error> {
    let blocks = changeable_blocks(regions);
    let proposal = propose(regions, &blocks, wanted, budget);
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

/// The error for a shape that fitting could not tour, or could only by dropping most of its cells.
fn too_small() -> Error {
    let cause =
        "this shape is too small or thin to keep its look in such a tour; take a larger size";
    Error::GaveUp(cause.into())
}

/// A tour of `cells` just as they are, if the board is small and the solver soon finds one.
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

/// Searches for a tour of the rim of `regions` with as few changes as it can find, all within
/// `blocks`. `None` if every attempt failed.
fn propose(
    regions: &Regions,
    blocks: &[Block],
    wanted: Wanted,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Proposal>, Stopped> {
    for attempt in 0..ATTEMPTS {
        let dice = Seed::new(attempt).dice();
        let mut cover = Cover::new(regions.cells(), blocks, wanted, dice, budget)?;
        cover.allow_changes(|cell| price(regions, cell));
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

/// Looks for a tour with fewer changes than the one that `cover` has, until there are no more than
/// `good_enough` or the work allowed for this is spent.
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

/// The price of turning `cell` into a hole if the shape has it, or into a cell if not. It is
/// [`Cover::MUST_STAY`] off the board and near the core.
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
