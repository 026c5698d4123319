//! Takes a request through its stages: compose the board or the shape, make rocks, and mix.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Tour, checks};
use crate::base::message;
use crate::compose::{Composition, Layout, Planner, SymmetricPlanner};
use crate::cover::{BlockCells, Wanted};
use crate::mix::{self, Mixer};
use crate::search::{Stopped, WorkBudget};
use crate::shape::{self, ShapePlanner};
use crate::support::seed::Seed;
use crate::{Advice, Block, Cell, Changes, Error, Request, Shape, Solver, Watch, Window};

/// Rocks are tried afresh, on about this many cells in all, within these bounds.
const ROCKY_CELLS: u64 = 100_000;
const ROCKY_TRIES: (u64, u64) = (3, 2_000);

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
    pub(crate) request: Request,
    pub(crate) solver: Solver<'a>,
    pub(crate) watch: Watch<'a>,
    shared: Arc<OnceLock<Shared>>,
}

struct Shared {
    planner: AnyPlanner,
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
}

impl<'a> Builder<'a> {
    /// A builder for `request`. Nothing is checked or worked out until it is needed.
    pub fn new(request: &Request) -> Self {
        Self { request: request.clone(), solver: Solver::new(), watch: Watch::new(), shared: Arc::default() }
    }

    /// How long the solver may take over a shape that the quick search cannot tour; 10 seconds by default.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { solver: self.solver.timeout(timeout), ..self }
    }

    /// Has `watch` follow the work on shapes, rocks, mixing and the random order, and perhaps cancel it.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { solver: self.solver.watch(watch.without_progress()), watch, ..self }
    }

    /// What [`Request::fit`] changes.
    ///
    /// # Errors
    /// As for [`Request::build`].
    pub fn changes(&self) -> Result<Changes, Error> {
        Ok(match &self.shared()?.planner {
            AnyPlanner::Shape(planner) => planner.changes,
            _ => Changes::default(),
        })
    }

    /// The tour of `seed`, in place of the request's own.
    ///
    /// # Errors
    /// As for [`Request::build`].
    pub fn build(&self, seed: u64) -> Result<Tour, Error> {
        let plan = match &self.shared()?.planner {
            AnyPlanner::Blocks(planner) if !self.request.mix && self.request.rocks == 0 => {
                planner.plan(seed, self.watch)?
            }
            _ => self.plan(seed)?,
        };
        Ok(Tour { plan, library: self.request.library.clone(), seed })
    }

    /// The same builder for another thread. Small tours are slowed by counting their uses of a formula across threads.
    pub(crate) fn for_thread(&self) -> Self {
        let shared = if self.request.shape.is_some() { Arc::clone(&self.shared) } else { Arc::default() };
        Self { shared, ..self.clone() }
    }

    fn plan(&self, user_seed: u64) -> Result<Arc<Composition>, Error> {
        let (Request { rocks, mix, .. }, shared, mut budget) = (&self.request, self.shared()?, self.budget());
        if let (Some(symmetry), AnyPlanner::Symmetric(planner)) = (self.request.symmetry, &shared.planner) {
            let mut plan = planner.plan(user_seed)?;
            if *mix {
                let (fives, seed) = (&self.fives(), Seed::new(user_seed).branch(1));
                let sector = plan.cells(1..symmetry.sector_steps(self.request.size) + 1).collect();
                let mixed = mix::symmetric(fives, sector, symmetry, seed, &mut budget);
                plan = Composition::along(fives, &mixed.map_err(|Stopped| budget.why_stopped())?);
            }
            plan.renumber(self.request.start, self.request.end);
            return Ok(Arc::new(plan));
        }
        if *rocks == 0 && !mix {
            return self.compose(user_seed, &mut budget);
        }
        let (seed, wanted, fives) =
            (Seed::new(user_seed).branch(1), Wanted::from(&self.request), &self.fives());
        let mixed = match *rocks {
            0 => shared.mixer.mix(fives, self.unmixed(user_seed, &mut budget)?, wanted, seed, &mut budget),
            _ if *mix => {
                Mixer::default().mix(fives, self.with_rocks(seed, &mut budget)?, wanted, seed, &mut budget)
            }
            _ => Ok(self.with_rocks(seed, &mut budget)?),
        };
        Ok(Arc::new(Composition::along(fives, &mixed.map_err(|Stopped| budget.why_stopped())?)))
    }

    fn unmixed(&self, seed: u64, budget: &mut WorkBudget<'_>) -> Result<Vec<Cell>, Error> {
        let (size, kept) = (self.request.size, &self.shared()?.unmixed);
        if self.request.cells() < size.cells() || self.request.fit || !mix::is_fair_on(size) {
            return Ok(self.compose(seed, budget)?.path().collect());
        }
        kept.get().cloned().map_or_else(
            || self.compose(0, budget).map(|plan| kept.get_or_init(|| plan.path().collect()).clone()),
            Ok,
        )
    }

    fn compose(&self, seed: u64, budget: &mut WorkBudget<'_>) -> Result<Arc<Composition>, Error> {
        match &self.shared()?.planner {
            AnyPlanner::Blocks(planner) => planner.plan(seed, self.watch),
            AnyPlanner::Symmetric(planner) => planner.plan(seed).map(Arc::new),
            AnyPlanner::Shape(planner) => planner.plan(seed, self.solver, budget).map(Arc::new),
            &AnyPlanner::OneCell(cell) => Ok(Arc::new(Composition::along(&self.fives(), &[cell]))),
        }
    }

    fn with_rocks(&self, seed: Seed, budget: &mut WorkBudget<'_>) -> Result<Vec<Cell>, Error> {
        let (request, fives) = (&self.request, &self.fives());
        for attempt in 0..(ROCKY_CELLS / request.cells()).clamp(ROCKY_TRIES.0, ROCKY_TRIES.1) {
            let path: Vec<Cell> = self.compose(seed.word(attempt), budget)?.path().collect();
            let found = shape::without_rocks(
                fives,
                &path,
                request.rocks,
                request.into(),
                seed.branch(attempt),
                budget,
            );
            if let Some(path) = found.map_err(|Stopped| budget.why_stopped())? {
                return Ok(path);
            }
        }
        Err(Error::GaveUp(message!(
            "found no places for so many ",
            Advice::Rocks,
            " that leave a tour; take fewer"
        )))
    }

    fn shared(&self) -> Result<&Shared, Error> {
        if let Some(shared) = self.shared.get() {
            return Ok(shared);
        }
        let request = &self.request;
        checks::check(request)?;
        let planner = match request.shape.as_deref().filter(|shape| {
            shape.cells() < request.size.cells() || (request.fit && shape.size().short_side() < 5)
        }) {
            _ if let Some(symmetry) = request.symmetry => {
                AnyPlanner::Symmetric(SymmetricPlanner::new(request, symmetry)?)
            }
            None => AnyPlanner::Blocks(Planner::new(request)?),
            Some(shape) => self.shape_planner(shape, &self.fives())?,
        };
        Ok(self.shared.get_or_init(|| Shared { planner, mixer: Mixer::default(), unmixed: OnceLock::new() }))
    }

    fn shape_planner(&self, shape: &Shape, fives: &Layout) -> Result<AnyPlanner, Error> {
        let (request, cells) = (&self.request, BlockCells::of_shape(fives, shape));
        let is_of_blocks = cells.blocks().all(|block| cells.of(block) == BlockCells::WHOLE);
        let is_present = |area: Window| cells.of(Block::holding(area.origin)) != 0;
        if let Some(planner) = is_of_blocks.then(|| Planner::of_shape(request, is_present)).flatten() {
            return planner.map(AnyPlanner::Blocks);
        }
        let first =
            cells.blocks().flat_map(|block| fives.area(block).iter()).find(|&cell| cells.contains(cell));
        if let Some(cell) = first.filter(|_| shape.cells() == 1 && !request.closed) {
            return Ok(AnyPlanner::OneCell(cell));
        }
        let chosen: Vec<Cell> = Wanted::from(request).chosen().collect();
        let cells =
            if request.fit { BlockCells::of_shape(fives, &shape.without_specks(&chosen)) } else { cells };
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
