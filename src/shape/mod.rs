//! Tours of shapes, which are boards with holes.
//!
//! Only the *rim* needs a search. That is the blocks that have holes, and one ring of whole blocks
//! within those. The rest is the *core*, which is composed of tiles and spliced into the rim's
//! tour. So the search grows with a shape's outline, and not with its area.
//!
//! ```text
//! . r r r r r .
//! r r r r r r r      each letter is a 5x5 block:
//! r r r C r r r      r is rim, C is core, and . has no cells
//! r r C C C r r
//! r r r C r r r
//! r r r r r r r
//! . r r r r r .
//! ```
//!
//! 1. `regions` finds the rim and the core. If the rim is in several parts, `corridors` joins them.
//! 2. If the request allows it, `fit` changes a few cells so that the rim has a tour.
//! 3. For each seed, a [`Cover`] tours the rim, and [`compose::around_core`] splices in the core.
//! 4. If that fails, `proof` says why there is no tour, or else asks the solver for one. A tour
//!    from the solver or from fitting is mixed, so that each seed still gets its own.
//!
//! `rocks` has the opposite job: it chooses holes such that the rest has a tour. `symmetric` finds
//! a tour that looks the same when it is turned.

mod corridors;
mod fit;
mod proof;
mod regions;
mod rocks;
mod symmetric;

use std::sync::OnceLock;

pub use fit::Changes;
use proof::Verdict;
use regions::Regions;
pub(crate) use rocks::{RockPlanner, none_left};
pub(crate) use symmetric::SymmetricTour;

use crate::base::{Wanted, message};
use crate::compose::{self, Composition};
use crate::cover::{BlockCells, Cover, Effort, Filling, Joining};
use crate::mix::Mixer;
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;
use crate::{Advice, Board, Cell, Culprits, Error, Obstacle, Request, Solver};

/// The number of times that one seed searches afresh for a tour of a shape's rim, before it falls
/// back on the tour that fitting or the solver finds.
const SEARCH_ATTEMPTS: u64 = 3;

/// The most attempts that one seed makes at touring a shape. The first [`SEARCH_ATTEMPTS`] each
/// search the rim afresh. Each later one mixes the tour that fitting or the solver found, and tries
/// to splice the core into the result.
const ALL_ATTEMPTS: u64 = 20;

/// The fixed part of the work that a seed may spend on giving every cell of a shape's rim its hops
/// afresh, once fitting has altered the shape so that it has a tour. Where fitting has left barely
/// enough hops, as in a picture of noise, that work grows faster than the cells. Past the limit,
/// the tour that fitting found is mixed instead.
const REFILLING_WORK: u64 = 50_000_000;

/// The work that each block of a shape's rim adds to [`REFILLING_WORK`], the limit on giving the
/// rim's cells their hops afresh for one seed.
const REFILLING_WORK_PER_BLOCK: u64 = 2_000;

/// The label of the branch of an attempt's seed that chooses the tiles of the shape's core.
const CORE_BRANCH: u64 = 0;

/// Plans the tours of a shaped request. It holds the work that all the seeds share.
pub(crate) struct ShapePlanner {
    regions: Regions,
    wanted: Wanted,
    changes: Changes,
    is_fitted: bool,
    /// What the seeds whose own search fails fall back on: the tour that fitting found, or else the
    /// solver's verdict, once some seed has needed it.
    fallback: OnceLock<Verdict>,
    mixer: Mixer,
}

/// The outcome of one search for a tour of a shape's rim.
enum RimSearch {
    /// The rim's cells in step order.
    Toured(Vec<Cell>),
    /// The shape has no tour, for this reason.
    Impossible(Obstacle),
    /// The search failed around these cells, which proves nothing.
    StuckAround(Vec<Cell>),
    /// The shape was fitted so tightly that giving every cell its hops afresh takes too long.
    TooTight,
}

impl ShapePlanner {
    /// Prepares to tour `cells`, which are those of the shape of `request`, just as they are. Fails
    /// if the rim is too large, or memory is short.
    pub(crate) fn exact(request: &Request, cells: BlockCells) -> Result<Self, Error> {
        let wanted = Wanted::from(request);
        Ok(Self {
            regions: Regions::new(cells, wanted)?,
            wanted,
            changes: Changes::default(),
            is_fitted: false,
            fallback: OnceLock::new(),
            mixer: Mixer::default(),
        })
    }

    /// Alters `cells` so that they have a tour, and prepares to tour them. They are the cells of
    /// the shape of `request`, less any tiny isolated groups that were removed, and must include
    /// its chosen ends. No cell or hole is altered for which `is_fixed` holds. Fails as
    /// [`Self::exact`] does, or if fitting finds no tour.
    pub(crate) fn fitted(
        request: &Request,
        cells: BlockCells,
        is_fixed: &dyn Fn(Cell) -> bool,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Error> {
        let removed_specks = request.cells() - cells.count();
        let mut planner = Self::exact(request, cells)?;
        let fitted = fit::fit(&mut planner.regions, planner.wanted, is_fixed, budget)?;
        planner.is_fitted = true;
        planner.changes = fitted.changes;
        planner.changes.dropped += removed_specks;
        planner.fallback = OnceLock::from(Verdict::Tour(fitted.path));
        Ok(planner)
    }

    /// How many cells were dropped from the shape, and added to it, so that it has a tour. Both are
    /// 0 unless the request asked for that *fitting*.
    pub(crate) fn changes(&self) -> Changes {
        self.changes
    }

    /// The tour of the shape for `seed`. The `solver` is asked only if the search of the rim fails.
    /// It fails with `Error::NoTour` if the shape is proved to have no tour, and with
    /// `Error::GaveUp` if neither a tour nor a proof is found.
    pub(crate) fn plan(
        &self,
        seed: u64,
        solver: Solver<'_>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Composition, Error> {
        let seed = Seed::new(seed);
        let mut trouble = Vec::new();
        for attempt in 0..SEARCH_ATTEMPTS {
            let seed = seed.branch(attempt);
            let search = self.search_rim(seed, budget);
            match search.map_err(|Stopped| budget.why_stopped())? {
                RimSearch::Toured(path) => {
                    if let Some(tour) = self.with_core(&path, seed, budget)? {
                        return Ok(tour);
                    }
                }
                RimSearch::Impossible(obstacle) => return Err(Error::NoTour(obstacle)),
                RimSearch::StuckAround(cells) => trouble = cells,
                RimSearch::TooTight => break,
            }
        }

        let trouble = Culprits::new(trouble);
        let tour = match self.fallback(solver, trouble)? {
            Verdict::Tour(path) => self.mix_and_splice(path, seed, budget)?,
            Verdict::NoTour(obstacle) => return Err(Error::NoTour(*obstacle)),
            Verdict::Undecided => None,
        };
        tour.ok_or_else(|| self.give_up(trouble, solver))
    }

    /// Makes one attempt to tour the rim, by covering it with loops and joining those.
    fn search_rim(&self, seed: Seed, budget: &mut WorkBudget<'_>) -> Result<RimSearch, Stopped> {
        let cells = self.regions.cells();
        let rim = self.regions.rim();
        let mut cover = Cover::new(cells, rim, self.wanted, seed.dice(), budget)?;
        let allowance = if self.is_fitted {
            REFILLING_WORK + REFILLING_WORK_PER_BLOCK * rim.len() as u64
        } else {
            u64::MAX
        };
        let Some(filling) = budget.at_most(allowance, |budget| cover.fill(budget))? else {
            return Ok(RimSearch::TooTight);
        };
        let failure = match filling {
            Filling::Complete => match cover.join(Effort::NoChanges, budget)? {
                Joining::Complete => return Ok(RimSearch::Toured(cover.path())),
                Joining::Strays(strays) => RimSearch::StuckAround(strays),
            },
            Filling::Crowded(crowded) => match proof::too_few_hops(cells, &crowded, self.wanted) {
                Some(obstacle) => RimSearch::Impossible(obstacle),
                None => RimSearch::StuckAround(crowded),
            },
        };

        // Being in pieces is the plainest reason for a failure. Every block that the core touches
        // is whole, and corridors join those blocks, so the rim has the same pieces as the shape.
        let pieces = cover.other_pieces();
        if pieces.is_empty() {
            return Ok(failure);
        }
        let obstacle = Obstacle::Pieces(Culprits::new(pieces));
        Ok(RimSearch::Impossible(obstacle))
    }

    /// The verdict for a seed whose own search of the rim has failed. It is the tour that fitting
    /// found, or else what `solver` says of the whole shape, which is kept for other seeds. A proof
    /// that there is no tour names the cells in `trouble`, where the search was stuck.
    fn fallback(&self, solver: Solver<'_>, trouble: Culprits) -> Result<&Verdict, Error> {
        if let Some(verdict) = self.fallback.get() {
            return Ok(verdict);
        }
        let verdict = proof::ask_solver(self.regions.cells(), self.wanted, solver, trouble)?;
        // A verdict that was cancelled must not be kept for later calls.
        solver.check_watch()?;
        Ok(self.fallback.get_or_init(|| verdict))
    }

    /// A tour of the shape for `seed`, made by mixing `known` and then splicing in the core.
    /// `known` is a tour of the rim, or of every cell, in which case nothing is left to splice.
    /// `None` if the core could not be spliced in after any of several mixings.
    fn mix_and_splice(
        &self,
        known: &[Cell],
        seed: Seed,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Composition>, Error> {
        let layout = self.regions.cells().layout();
        for attempt in SEARCH_ATTEMPTS..ALL_ATTEMPTS {
            let seed = seed.branch(attempt);
            let mixed = self
                .mixer
                .mix(layout, known.to_vec(), self.wanted, seed, budget);
            let path = mixed.map_err(|Stopped| budget.why_stopped())?;
            if let Some(tour) = self.with_core(&path, seed, budget)? {
                return Ok(Some(tour));
            }
        }
        Ok(None)
    }

    /// The tour of the whole shape, from a `path` that has either the rim's cells or all of them.
    /// `None` if some part of the core found no hop of the path to be spliced into.
    fn with_core(
        &self,
        path: &[Cell],
        seed: Seed,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Composition>, Error> {
        let layout = self.regions.cells().layout();
        let has_every_cell =
            !self.regions.has_core() || path.iter().any(|&cell| self.regions.is_in_core(cell));
        if has_every_cell {
            return Ok(Some(Composition::along(layout, path)));
        }
        let is_core = self.regions.core_flags();
        compose::around_core(layout, path, is_core, seed.branch(CORE_BRANCH), budget)
            .map_err(|Stopped| budget.why_stopped())
    }

    /// The error for a shape that was neither toured nor proved impossible. For a shape that
    /// fitting has altered, it advises another seed. For any other, it names the cells in
    /// `trouble`, where the search was stuck, and advises fitting, and a longer timeout if that
    /// could help.
    fn give_up(&self, trouble: Culprits, solver: Solver<'_>) -> Error {
        if self.is_fitted {
            return Error::GaveUp(message!(
                "found no way to join this shape's inside to its rim; try another ",
                Advice::Seed
            ));
        }
        let mut cause = message!(
            "found no tour of this shape, and no proof that it has none; the trouble is around {trouble}; "
        );
        let fits_solver = self.regions.cells().layout().size().cells() <= Board::MAX_CELLS;
        if fits_solver && solver.has_timeout() {
            cause = cause.then(message!("try a longer ", Advice::Timeout, ", or "));
        }
        Error::GaveUp(message!(cause, "let ", Advice::Fit, " change a few cells"))
    }
}
