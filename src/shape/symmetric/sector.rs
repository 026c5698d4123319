//! Fits a symmetric shape, by cutting one sector out of it and fitting that as a shape of its own.
//!
//! A straight cut could break the sector into pieces, as it would the arms of a spiral. So the
//! sector is grown instead. It spreads from one cell while its images spread from theirs, and each
//! stops where it meets another. It spreads through holes only when it has no cell left to take.
//! Here a letter S is shared out for a half turn:
//!
//! ```text
//! . a a a a
//! a a . . .
//! . a a . .      a is the sector, which grew from the top right,
//! . . b b .      and b is its image
//! . . . b b
//! b b b b .
//! ```
//!
//! The sector's tour must end a hop from the image of its start, or else in the centre of the
//! board. Its images then join up into one tour.

use std::collections::VecDeque;
use std::time::Duration;

use super::Task;
use crate::base::hop::HOPS;
use crate::compose::Layout;
use crate::cover::BlockCells;
use crate::search::WorkBudget;
use crate::shape::ShapePlanner;
use crate::shape::fit::{GOOD_ENOUGH_SHARE, too_small};
use crate::support::seed::{Dice, Seed};
use crate::{Block, Cell, Error, Request, Shape, Size, Solver};

/// The most sectors that are cut out of a symmetric shape and fitted, in search of the one that
/// needs the fewest changes.
const ATTEMPTS: u64 = 8;

/// Once fitting a symmetric shape has found a tour and has done this much work, it tries no further
/// sectors.
const ENOUGH_WORK: u64 = 200_000_000;

/// The work that is charged to the budget for each cell and hole of the board, when one sector is
/// cut out of a symmetric shape.
const CUTTING_WORK_PER_SQUARE: usize = 20;

/// In choosing where a sector's tour begins and ends, this is the cost of each hole that lies
/// between an end and the shape. A hop from an end that lands on no cell costs 1, so a hole
/// outweighs all the hops of both ends.
const COST_PER_HOLE: u32 = 2 * HOPS.len() as u32;

/// A symmetric tour for `task`, in step order, of the shape with a few cells dropped and added. It
/// is the one with the fewest such changes, from several ways to cut out a sector. It fails with
/// `Error::GaveUp` if none of them could be fitted.
pub(super) fn fitted_tour(
    task: &Task<'_>,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<Cell>, Error> {
    let count_changes = |path: &[Cell]| {
        let changes = task.changes_in(path);
        changes.dropped + changes.added
    };
    let good_enough = task.shape.cells() / GOOD_ENOUGH_SHARE;
    let work_limit = budget.spent() + ENOUGH_WORK;
    let mut best = None;
    let mut fewest_changes = u64::MAX;
    for attempt in 0..ATTEMPTS {
        let Some(path) = fit_one_sector(task, attempt, budget)? else {
            continue;
        };
        let changes = count_changes(&path);
        if changes < fewest_changes {
            fewest_changes = changes;
            best = Some(path);
        }
        if fewest_changes <= good_enough || budget.spent() >= work_limit {
            break;
        }
    }
    best.ok_or_else(too_small)
}

/// Cuts a sector out of the shape of `task`, in a way that the number `attempt` decides, and fits
/// it. Returns the whole symmetric tour in step order, or `None` if this sector gave none.
fn fit_one_sector(
    task: &Task<'_>,
    attempt: u64,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Vec<Cell>>, Error> {
    let size = task.shape.size();
    let spent = budget.spend(CUTTING_WORK_PER_SQUARE * size.len());
    spent.map_err(|_| budget.why_stopped())?;

    let mut dice = Seed::new(attempt).dice();
    let sector = Sector::grow(task, &mut dice);
    let Some(ends) = sector.choose_ends(&mut dice) else {
        return Ok(None);
    };
    let path = match sector.tour(ends, budget) {
        Ok(path) => path,
        Err(Error::NoTour(_) | Error::GaveUp(_)) => return Ok(None),
        Err(error) => return Err(error),
    };

    let mut tour = task.symmetry.unfold(size, &path);
    if !task.starts.is_empty() && !task.starts.contains(&tour[0]) {
        // The sector held the image of the start, which is where the tour ends.
        tour.reverse();
    }
    // Fitting may have added both a hole beside the sector and that hole's image.
    let visits_each_once =
        BlockCells::new(&Layout::of_fives(size), &tour).count() == tour.len() as u64;
    let has_chosen_ends = task.chosen_ends().all(|end| tour.contains(&end));
    Ok((visits_each_once && has_chosen_ends).then_some(tour))
}

/// What one cell or hole of the board is to a sector that has been cut out of a symmetric shape.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    /// Neither the sector nor any of its images has reached it.
    Unclaimed,
    /// It belongs to an image of the sector, or it is a centre that the tour leaves out.
    Other,
    /// It belongs to the sector, which crossed `gap` holes in a row to reach it, counting itself.
    /// So the gap of a cell is 0.
    Own { gap: u16 },
}

/// The first and last cells of the tour of one sector of a symmetric shape. Either may be a hole of
/// the shape, which is then made a cell. The first is `None` if any cell will do.
#[derive(Clone, Copy)]
struct SectorEnds {
    first: Option<Cell>,
    last: Cell,
}

/// The part of a symmetric shape's board, holes included, whose turned images make up the rest.
struct Sector<'a> {
    task: &'a Task<'a>,
    size: Size,
    /// For each cell and hole of the board, in reading order, whose it is.
    claims: Vec<Claim>,
}

impl<'a> Sector<'a> {
    /// Grows a sector of the shape of `task` from a random cell, until it and its images fill the
    /// board.
    fn grow(task: &'a Task<'a>, dice: &mut Dice) -> Self {
        let size = task.shape.size();
        let mut sector = Self {
            task,
            size,
            claims: vec![Claim::Unclaimed; size.len()],
        };
        if let Some(centre) = size.centre() {
            let is_toured = task.centre.is_some();
            sector.claims[size.index(centre)] = if is_toured {
                Claim::Own { gap: 0 }
            } else {
                Claim::Other
            };
        }

        let skipped = dice.below(task.shape.cells() as usize);
        let mut candidates = task.shape.iter().skip(skipped).chain(task.shape.iter());
        let origin = candidates.find(|&cell| Some(cell) != size.centre());
        let mut cells: VecDeque<(Cell, u16)> = VecDeque::new();
        let mut holes: VecDeque<(Cell, u16)> = VecDeque::new();
        cells.extend(origin.map(|cell| (cell, 0)));
        while let Some((square, gap)) = cells.pop_front().or_else(|| holes.pop_front()) {
            if !sector.claim(square, gap) {
                continue;
            }
            for next in sector.unclaimed_around(square) {
                if task.shape.contains(next) {
                    cells.push_back((next, 0));
                } else {
                    holes.push_back((next, gap.saturating_add(1)));
                }
            }
        }
        sector
    }

    /// Adds `square` to the sector, which reached it across `gap` holes, and gives its images to
    /// the other sectors. Returns false, and does nothing, if it has been claimed already.
    fn claim(&mut self, square: Cell, gap: u16) -> bool {
        if self.claims[self.size.index(square)] != Claim::Unclaimed {
            return false;
        }
        for image in self.task.symmetry.images(self.size, square) {
            self.claims[self.size.index(image)] = Claim::Other;
        }
        self.claims[self.size.index(square)] = Claim::Own { gap };
        true
    }

    /// The cells and holes that share a side or a corner with `square`, and belong to no sector
    /// yet.
    fn unclaimed_around(&self, square: Cell) -> impl Iterator<Item = Cell> {
        let around = Block::AROUND.into_iter().map(move |(down, right)| Cell {
            y: square.y.wrapping_add_signed(down),
            x: square.x.wrapping_add_signed(right),
        });
        around.filter(|&other| {
            self.size.contains(other) && self.claims[self.size.index(other)] == Claim::Unclaimed
        })
    }

    /// The number of holes in a row that the sector crossed to reach `square`, which is 0 for a
    /// cell. `None` if the square is not in the sector.
    fn gap(&self, square: Cell) -> Option<u16> {
        match self.claims[self.size.index(square)] {
            Claim::Own { gap } => Some(gap),
            Claim::Unclaimed | Claim::Other => None,
        }
    }

    /// Whether `square` is in the sector, and is a cell of the shape.
    fn has_cell(&self, square: Cell) -> bool {
        self.gap(square) == Some(0)
    }

    /// Those images of `squares` that lie in the sector.
    fn own_images(&self, squares: impl Iterator<Item = Cell>) -> impl Iterator<Item = Cell> {
        let images = squares.flat_map(|square| self.task.symmetry.images(self.size, square));
        images.filter(|&image| self.gap(image).is_some())
    }

    /// Chooses where the sector's tour begins and ends, such that its images join up into a tour
    /// that meets the request. `None` if the board is too small for that.
    fn choose_ends(&self, dice: &mut Dice) -> Option<SectorEnds> {
        if let Some(centre) = self.task.centre {
            let firsts = self.own_images(self.task.starts.iter().copied());
            return Some(SectorEnds {
                first: dice.least(firsts, |&first| self.cost_as_end(first)),
                last: centre,
            });
        }
        let firsts = self.size.iter().filter(|&first| self.gap(first).is_some());
        let pairs = firsts.flat_map(|first| self.lasts_for(first).map(move |last| (first, last)));
        let cost = |&(first, last): &(Cell, Cell)| self.cost_as_end(first) + self.cost_as_end(last);
        let (first, last) = dice.least(pairs, cost)?;
        Some(SectorEnds {
            first: Some(first),
            last,
        })
    }

    /// The squares of the sector at which its tour could end, if it began at `first` and the whole
    /// tour is a loop. They are a hop from where the next sector would begin.
    fn lasts_for(&self, first: Cell) -> impl Iterator<Item = Cell> {
        let next_sector_start = self.size.turned(first, self.task.symmetry.quarters());
        let landings = self.size.hops_from(next_sector_start);
        landings.filter(move |&last| last != first && self.gap(last).is_some())
    }

    /// How badly `square`, which is in the sector, would serve as an end of the sector's tour. What
    /// counts most is how far it lies out among the holes, and then how few cells it can hop to.
    fn cost_as_end(&self, square: Cell) -> u32 {
        let gap = u32::from(self.gap(square).unwrap_or(u16::MAX));
        let landings = self.size.hops_from(square);
        let live_hops = landings.filter(|&cell| self.has_cell(cell)).count();
        gap * COST_PER_HOLE + (HOPS.len() - live_hops) as u32
    }

    /// Fits the sector's cells so that they have a tour with these `ends`, and returns that tour in
    /// step order. It takes in no cell of another sector.
    fn tour(&self, ends: SectorEnds, budget: &mut WorkBudget<'_>) -> Result<Vec<Cell>, Error> {
        let mut kept: Vec<Cell> = self.own_images(self.task.chosen_ends()).collect();
        kept.extend(ends.first);
        kept.push(ends.last);
        let is_cell = |square: Cell| self.has_cell(square) || kept.contains(&square);
        let shape = Shape::from_fn(self.size, is_cell)?;
        let layout = Layout::of_fives(self.size);
        let cells = BlockCells::of_shape(&layout, &shape.without_specks(&kept));

        let is_fixed = |square: Cell| {
            let is_taken = self.task.shape.contains(square) || Some(square) == self.size.centre();
            kept.contains(&square) || (is_taken && !self.has_cell(square))
        };
        let request = Request::of_shape(shape).start(ends.first).end(ends.last);
        let planner = ShapePlanner::fitted(&request, cells, &is_fixed, budget)?;
        // A fitted shape never needs the solver.
        let solver = Solver::new().timeout(Duration::MAX);
        Ok(planner.plan(0, solver, budget)?.path().collect())
    }
}
