//! Tours of shapes. Only the *rim* needs a search: the blocks that have holes, and one ring of whole blocks within
//! those. The rest is the *core*, which is composed and spliced in.
//!
//! ```text
//! regions         cover             compose::around_core
//! rim and core    tour the rim      splice in the core
//!                 | if that fails
//!                 proof: say why there is no tour, or else ask the solver
//! ```

mod corridors;
mod fit;
mod proof;
mod regions;
mod rocks;

use std::sync::OnceLock;

pub use fit::Changes;
use regions::Regions;
pub(crate) use rocks::{RockPlanner, none_left};

use crate::base::message;
use crate::compose::{self, Composition, Layout};
use crate::cover::{BlockCells, Cover, Effort, Wanted};
use crate::mix::Mixer;
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;
use crate::{Advice, Board, Cell, Culprits, Error, Obstacle, Request, Solver};

/// How often a rim is covered afresh before the solver is asked, and a rim's tour mixed before it is given up.
const ATTEMPTS: u64 = 3;
const SPLICING_ATTEMPTS: u64 = 20;

/// The work that a seed may spend on giving each cell of a fitted rim its hops: a fixed amount, and more for each block.
/// Where fitting has left barely enough hops, as in noise, that work grows faster than the cells. The tour that fitting
/// found is then mixed instead.
const REFILLING_WORK: u64 = 50_000_000;
const REFILLING_WORK_PER_BLOCK: u64 = 2_000;

/// What the solver said of a shape: a tour, or `None` if it is undecided.
type Verdict = Result<Option<Vec<Cell>>, Obstacle>;

/// The part of planning that all seeds of a shaped request share.
pub(crate) struct ShapePlanner {
    regions: Regions,
    wanted: Wanted,
    pub(crate) changes: Changes,
    is_fitted: bool,
    /// A tour of the rim, or of every cell, for the seeds whose own search fails.
    known: OnceLock<Verdict>,
    mixer: Mixer,
}

/// Why a rim was not toured.
enum Trouble {
    Proved(Obstacle),
    Around(Vec<Cell>),
    /// It was fitted, and is too slow to cover afresh.
    TooTight,
}

impl ShapePlanner {
    /// `cells` are the request's, less any specks, and have its ends.
    pub(crate) fn new(
        request: &Request,
        cells: BlockCells,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Error> {
        let wanted = Wanted::from(request);
        let specks = request.cells() - cells.count();
        let mut regions = Regions::new(cells, wanted)?;
        let (mut changes, mut known) = (Changes::default(), OnceLock::new());
        if request.fit {
            let path;
            (path, changes) = fit::fit(&mut regions, wanted, budget)?;
            changes.dropped += specks;
            known = Ok(Some(path)).into();
        }
        Ok(Self {
            regions,
            wanted,
            changes,
            is_fitted: request.fit,
            known,
            mixer: Mixer::default(),
        })
    }

    pub(crate) fn plan(
        &self,
        seed: u64,
        solver: Solver<'_>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Composition, Error> {
        let (seed, layout) = (Seed::new(seed), &self.regions.cells.layout);
        let mut around = Vec::new();
        for attempt in 0..ATTEMPTS {
            match self
                .tour_rim(seed.branch(attempt), budget)
                .map_err(|Stopped| budget.why_stopped())?
            {
                Ok(rim)
                    if let Some(plan) =
                        self.with_core(layout, &rim, seed.branch(attempt), budget)? =>
                {
                    return Ok(plan);
                }
                Ok(_) => {}
                Err(Trouble::Proved(obstacle)) => return Err(Error::NoTour(obstacle)),
                Err(Trouble::Around(cells)) => around = cells,
                Err(Trouble::TooTight) => break,
            }
        }
        let around = Culprits::new(around);
        if self.known.get().is_none() {
            let verdict = proof::ask_solver(&self.regions.cells, self.wanted, solver, around)?;
            // A verdict that was cancelled must not be kept for later calls.
            solver.check_watch()?;
            self.known.get_or_init(|| verdict);
        }
        let known = self
            .known
            .get()
            .cloned()
            .unwrap_or(Ok(None))
            .map_err(Error::NoTour)?;
        for attempt in (ATTEMPTS..SPLICING_ATTEMPTS).map(|attempt| seed.branch(attempt)) {
            let Some(path) = known.clone() else { break };
            let path = self
                .mixer
                .mix(layout, path, self.wanted, attempt, budget)
                .map_err(|Stopped| budget.why_stopped())?;
            if let Some(plan) = self.with_core(layout, &path, attempt, budget)? {
                return Ok(plan);
            }
        }
        Err(self.give_up(around, solver))
    }

    /// Says where the search was stuck, and names only the settings that could change that.
    fn give_up(&self, around: Culprits, solver: Solver<'_>) -> Error {
        if self.is_fitted {
            return Error::GaveUp(message!(
                "found no way to join this shape's inside to its rim; try another ",
                Advice::Seed
            ));
        }
        let mut cause = message!(
            "found no tour of this shape, and no proof that it has none; the trouble is around {around}; "
        );
        let solver_takes_it = self.regions.cells.layout.size.cells() <= Board::MAX_CELLS;
        if solver_takes_it && solver.has_timeout() {
            cause = cause.then(message!("try a longer ", Advice::Timeout, ", or "));
        }
        Error::GaveUp(message!(cause, "let ", Advice::Fit, " change a few cells"))
    }

    fn tour_rim(
        &self,
        seed: Seed,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Result<Vec<Cell>, Trouble>, Stopped> {
        let Regions { cells, rim, .. } = &self.regions;
        let mut cover = Cover::new(cells, rim, self.wanted, seed.dice(), budget)?;
        let allowance = if self.is_fitted {
            REFILLING_WORK + REFILLING_WORK_PER_BLOCK * rim.len() as u64
        } else {
            u64::MAX
        };
        let Some(filled) = budget.at_most(allowance, |budget| cover.fill(budget))? else {
            return Ok(Err(Trouble::TooTight));
        };
        let crowded = filled
            .as_ref()
            .err()
            .and_then(|crowded| proof::too_few_hops(cells, crowded, self.wanted));
        let Err(around) = (if filled.is_ok() {
            cover.join(Effort::NoChanges, budget)?
        } else {
            filled
        }) else {
            return Ok(Ok(cover.path()));
        };
        // Every block that the core touches is whole, and corridors join those. So the rim has the shape's pieces.
        let pieces = Some(cover.other_pieces())
            .filter(|pieces| !pieces.is_empty())
            .map(Culprits::new);
        Ok(Err(pieces
            .map(Obstacle::Pieces)
            .or(crowded)
            .map_or(Trouble::Around(around), Trouble::Proved)))
    }

    /// The tour, from a path that has either the rim's cells or all of them.
    fn with_core(
        &self,
        layout: &Layout,
        path: &[Cell],
        seed: Seed,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Composition>, Error> {
        if !self.regions.has_core() || path.iter().any(|&cell| self.regions.is_in_core(cell)) {
            return Ok(Some(Composition::along(layout, path)));
        }
        compose::around_core(layout, path, &self.regions.is_core, seed.branch(0), budget)
            .map_err(|Stopped| budget.why_stopped())
    }
}
