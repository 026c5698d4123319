//! Takes a request through its stages: compose the board or the shape, make rocks, and mix.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::{Tour, checks};
use crate::base::message;
use crate::compose::{Composition, Layout, Planner, SymmetricPlanner};
use crate::cover::{BlockCells, Wanted};
use crate::mix::{self, Mixer};
use crate::search::{Stopped, WorkBudget};
use crate::shape::{RockPlanner, ShapePlanner};
use crate::support::seed::Seed;
use crate::{Advice, Block, Cell, Changes, Error, Obstacle, Request, Shape, Solver, Watch, Window};

/// Builds the tours of one request, for any seeds. The work that they share is done once, and clones share it too.
///
/// ```
/// use tilehop::{Builder, Request};
///
/// let builder = Builder::new(&Request::new("10".parse()?).mix(true));
/// for tour in builder.batch(3)? {
///     let tour = tour?;
///     assert_eq!(builder.build(tour.seed())?, tour);
/// }
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Builder<'a> {
    pub(super) request: Request,
    pub(super) solver: Solver<'a>,
    pub(super) watch: Watch<'a>,
    /// How long one call may take in all.
    timeout: Duration,
    shared: Arc<OnceLock<Shared>>,
}

struct Shared {
    planner: AnyPlanner,
    rocks: RockPlanner,
    mixer: Mixer,
    /// A fair draw may begin from any tour, so all seeds begin from this one.
    unmixed: OnceLock<Vec<Cell>>,
}

enum AnyPlanner {
    /// A rectangle, or a side-connected set of whole blocks.
    Blocks(Planner),
    Shape(ShapePlanner),
    Symmetric(SymmetricPlanner),
    OneCell(Cell),
    /// The board has no tour as it stands, for this reason, but may have one with its rocks.
    NeedsRocks(Obstacle),
}

impl<'a> Builder<'a> {
    /// A builder for `request`. Nothing is checked or worked out until it is needed.
    pub fn new(request: &Request) -> Self {
        Self {
            request: request.clone(),
            solver: Solver::new(),
            watch: Watch::new(),
            timeout: Duration::MAX,
            shared: Arc::default(),
        }
    }

    /// How long one call, or one tour of a batch, may take. It bounds fitting, solving, rocks and mixing together, and
    /// past it the call fails with [`Error::GaveUp`]. With [`Duration::MAX`], no clock is read.
    ///
    /// By default, only the solver is bounded. It gets 10 seconds for a shape that the quick search cannot tour.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self {
            solver: self.solver.timeout(timeout),
            timeout,
            ..self
        }
    }

    /// Has `watch` follow the work on shapes, rocks, mixing and the random order, and perhaps cancel it.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self {
            solver: self.solver.watch(watch.without_progress()),
            watch,
            ..self
        }
    }

    /// Limits the solver to this much work, in the units of [`Solver::budget`].
    pub(crate) fn solver_budget(self, work: u64) -> Self {
        Self {
            solver: self.solver.budget(work),
            ..self
        }
    }

    pub(crate) fn request(&self) -> &Request {
        &self.request
    }

    /// Whether the watch has cancelled the work.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.watch.is_cancelled()
    }

    /// What [`Request::fit`] changes.
    ///
    /// # Errors
    /// As for [`Request::build`].
    pub fn changes(&self) -> Result<Changes, Error> {
        self.within_timeout(|builder| match &builder.shared()?.planner {
            AnyPlanner::Shape(planner) => Ok(planner.changes),
            _ => Ok(Changes::default()),
        })
    }

    /// The tour of `seed`, in place of the request's own.
    ///
    /// # Errors
    /// As for [`Request::build`].
    pub fn build(&self, seed: u64) -> Result<Tour, Error> {
        self.within_timeout(|builder| builder.build_tour(seed))
    }

    /// Runs `work` on a builder whose watch also cancels it when the time is up.
    fn within_timeout<T>(
        &self,
        work: impl Fn(&Builder<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.timeout == Duration::MAX {
            return work(self);
        }
        let began = Instant::now();
        let must_stop = || self.watch.is_cancelled() || began.elapsed() >= self.timeout;
        // The solver keeps the caller's watch, so that a shape can tell a timeout from being cancelled.
        let timed = Builder {
            watch: self.watch.cancel_if(&must_stop),
            solver: self.solver.counting_from(began),
            ..self.clone()
        };
        match work(&timed) {
            Err(Error::Cancelled) if !self.watch.is_cancelled() => Err(Error::GaveUp(message!(
                "the time ran out; try a longer ",
                Advice::Timeout
            ))),
            result => result,
        }
    }

    fn build_tour(&self, seed: u64) -> Result<Tour, Error> {
        let plan = match &self.shared()?.planner {
            AnyPlanner::Blocks(planner) if !self.request.mix && self.request.rocks == 0 => {
                planner.plan(seed, self.watch)?
            }
            _ => self.plan(seed)?,
        };
        Ok(Tour {
            plan,
            library: self.request.library.clone(),
            seed,
        })
    }

    /// The same builder for another thread. Small tours are slowed by counting their uses of a formula across threads.
    pub(crate) fn for_thread(&self) -> Self {
        let shared = if self.request.shape.is_some() {
            Arc::clone(&self.shared)
        } else {
            Arc::default()
        };
        Self {
            shared,
            ..self.clone()
        }
    }

    fn plan(&self, user_seed: u64) -> Result<Arc<Composition>, Error> {
        let (Request { rocks, mix, .. }, shared, mut budget) =
            (&self.request, self.shared()?, self.budget());
        if let (Some(symmetry), AnyPlanner::Symmetric(planner)) =
            (self.request.symmetry, &shared.planner)
        {
            let mut plan = planner.plan(user_seed)?;
            if *mix {
                let (fives, seed) = (&self.fives(), Seed::new(user_seed).branch(1));
                let sector = plan
                    .cells(1..symmetry.sector_steps(self.request.size) + 1)
                    .collect();
                let mixed = mix::symmetric(fives, sector, symmetry, seed, &mut budget);
                plan = Composition::along(fives, &mixed.map_err(|Stopped| budget.why_stopped())?);
            }
            plan.renumber(self.request.start, self.request.end);
            return Ok(Arc::new(plan));
        }
        if *rocks == 0 && !mix {
            return self.compose(user_seed, &mut budget);
        }
        let (seed, wanted, fives) = (
            Seed::new(user_seed).branch(1),
            Wanted::from(&self.request),
            &self.fives(),
        );
        let mixed = match *rocks {
            0 => shared.mixer.mix(
                fives,
                self.unmixed(user_seed, &mut budget)?,
                wanted,
                seed,
                &mut budget,
            ),
            _ if *mix => Mixer::default().mix(
                fives,
                self.with_rocks(seed, &mut budget)?,
                wanted,
                seed,
                &mut budget,
            ),
            _ => Ok(self.with_rocks(seed, &mut budget)?),
        };
        Ok(Arc::new(Composition::along(
            fives,
            &mixed.map_err(|Stopped| budget.why_stopped())?,
        )))
    }

    fn unmixed(&self, seed: u64, budget: &mut WorkBudget<'_>) -> Result<Vec<Cell>, Error> {
        let (size, kept) = (self.request.size, &self.shared()?.unmixed);
        if self.request.cells() < size.cells() || self.request.fit || !mix::is_fair_on(size) {
            return Ok(self.compose(seed, budget)?.path().collect());
        }
        kept.get().cloned().map_or_else(
            || {
                self.compose(0, budget)
                    .map(|plan| kept.get_or_init(|| plan.path().collect()).clone())
            },
            Ok,
        )
    }

    fn compose(&self, seed: u64, budget: &mut WorkBudget<'_>) -> Result<Arc<Composition>, Error> {
        match &self.shared()?.planner {
            AnyPlanner::Blocks(planner) => planner.plan(seed, self.watch),
            AnyPlanner::Symmetric(planner) => planner.plan(seed).map(Arc::new),
            AnyPlanner::Shape(planner) => planner.plan(seed, self.solver, budget).map(Arc::new),
            &AnyPlanner::OneCell(cell) => Ok(Arc::new(Composition::along(&self.fives(), &[cell]))),
            &AnyPlanner::NeedsRocks(obstacle) => Err(Error::NoTour(obstacle)),
        }
    }

    fn with_rocks(&self, seed: Seed, budget: &mut WorkBudget<'_>) -> Result<Vec<Cell>, Error> {
        let whole_tour = |seed: u64, budget: &mut WorkBudget<'_>| match self.compose(seed, budget) {
            Ok(plan) => Ok(Some(plan.path().collect())),
            // That the board has no tour says nothing of the board with rocks.
            Err(Error::NoTour(_) | Error::GaveUp(_)) if !self.request.fit => Ok(None),
            Err(error) => Err(error),
        };
        self.shared()?
            .rocks
            .plan(&self.request, seed, whole_tour, budget)
    }

    fn shared(&self) -> Result<&Shared, Error> {
        if let Some(shared) = self.shared.get() {
            return Ok(shared);
        }
        checks::check(&self.request)?;
        let planner = match self.planner() {
            Err(Error::NoTour(obstacle)) if self.request.rocks > 0 => {
                AnyPlanner::NeedsRocks(obstacle)
            }
            planner => planner?,
        };
        let shared = Shared {
            planner,
            rocks: RockPlanner::default(),
            mixer: Mixer::default(),
            unmixed: OnceLock::new(),
        };
        Ok(self.shared.get_or_init(|| shared))
    }

    /// What plans the board before any rocks or mixing.
    fn planner(&self) -> Result<AnyPlanner, Error> {
        let request = &self.request;
        if let Some(symmetry) = request.symmetry {
            return SymmetricPlanner::new(request, symmetry).map(AnyPlanner::Symmetric);
        }
        match request.shape.as_deref() {
            Some(shape) if shape.cells() < request.size.cells() || self.may_need_fitting() => {
                self.shape_planner(shape, &self.fives())
            }
            _ => Planner::new(request).map(AnyPlanner::Blocks),
        }
    }

    /// Whether fitting is allowed, and the rectangle may lack the tour even with all its cells. With both sides of 5 or
    /// more, that happens only on 5x6 and 5x7, between two chosen ends.
    fn may_need_fitting(&self) -> bool {
        let Request {
            size,
            start,
            end,
            fit,
            ..
        } = self.request;
        let has_pairs_without_tour = size.short_side() == 5 && matches!(size.long_side(), 6 | 7);
        let has_both_ends = start.is_some() && end.is_some();
        fit && (size.short_side() < 5 || (has_pairs_without_tour && has_both_ends))
    }

    fn shape_planner(&self, shape: &Shape, fives: &Layout) -> Result<AnyPlanner, Error> {
        let (request, cells) = (&self.request, BlockCells::of_shape(fives, shape));
        let is_of_blocks = cells
            .blocks()
            .all(|block| cells.of(block) == BlockCells::WHOLE);
        let is_present = |area: Window| cells.of(Block::holding(area.origin)) != 0;
        if let Some(planner) = is_of_blocks
            .then(|| Planner::of_shape(request, is_present))
            .flatten()
        {
            return planner.map(AnyPlanner::Blocks);
        }
        let first = cells
            .blocks()
            .flat_map(|block| fives.area(block).iter())
            .find(|&cell| cells.contains(cell));
        if let Some(cell) = first.filter(|_| shape.cells() == 1 && !request.closed) {
            return Ok(AnyPlanner::OneCell(cell));
        }
        if let Some(start) = request.start.filter(|&start| request.end == Some(start)) {
            return Err(Error::NoTour(Obstacle::EqualEnds(start)));
        }
        let chosen: Vec<Cell> = Wanted::from(request).chosen().collect();
        let cells = if request.fit {
            BlockCells::of_shape(fives, &shape.without_specks(&chosen))
        } else {
            cells
        };
        ShapePlanner::new(request, cells, &mut self.budget()).map(AnyPlanner::Shape)
    }

    /// The layout of a tour that has loose blocks.
    fn fives(&self) -> Layout {
        Layout::of_fives(self.request.size)
    }

    fn budget(&self) -> WorkBudget<'a> {
        let watch = self.watch;
        WorkBudget::new(move |spent| watch.advance(spent, 0).is_ok())
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Builder").field(&self.request).finish()
    }
}
