//! How the tours of a request are built. That is decided once, in [`Recipe::new`].
//!
//! A recipe holds the work that all the request's seeds share. Rocks and mixing start from another
//! tour, so their recipes hold the recipe of that one:
//!
//! ```text
//! a rectangle                    Plain
//! a shape, mixed                 Mixed { unmixed: Shaped }
//! a rectangle with rocks         Rocky { whole: Plain }
//! ```

use std::sync::{Arc, OnceLock};

use super::checks;
use crate::base::Wanted;
use crate::compose::{Composition, Layout, Planner, SymmetricPlanner};
use crate::cover::BlockCells;
use crate::mix::symmetric::SymmetricMixer;
use crate::mix::{self, Mixer};
use crate::search::{Stopped, WorkBudget};
use crate::shape::{RockPlanner, ShapePlanner, SymmetricTour};
use crate::support::seed::Seed;
use crate::{
    Block, Cell, Changes, Error, Obstacle, Request, Shape, Solver, Symmetry, Watch, Window,
};

/// The label of the branch of a tour's seed that gives the random numbers for placing rocks and for
/// mixing.
const REWORKING_STREAM: u64 = 1;

/// The seed of the unmixed tour from which all seeds start, on a rectangle so small that mixing
/// draws fairly from all its tours. There the start makes no difference, so it is built only once.
const FIRST_TOUR_SEED: u64 = 0;

pub(super) enum Recipe {
    /// Link tiles, on a rectangle or on whole blocks that share sides.
    Plain(Planner),
    /// Tour the rim of a shape cell by cell, and splice in its core.
    Shaped(ShapePlanner),
    /// The shape has only this cell.
    OneCell(Cell),
    /// Compose one sector, and follow it with its turned copies.
    Symmetric(SymmetricPlanner),
    /// The same, and then mix the tour so that it stays symmetric.
    MixedSymmetric(SymmetricPlanner, SymmetricMixer),
    /// Mix the one symmetric tour that was found for a shape, so that it stays symmetric.
    SymmetricShape(SymmetricTour, SymmetricMixer),
    /// Mix the tour that `unmixed` gives for the same seed.
    Mixed { unmixed: Box<Self>, mixer: Mixer },
    /// Mix a small rectangle until nothing is left of the tour that it began from. Every seed can
    /// therefore begin from the same `first_tour`, which `unmixed` builds once.
    FairDraw {
        unmixed: Box<Self>,
        first_tour: OnceLock<Vec<Cell>>,
        mixer: Mixer,
    },
    /// Make rocks of some cells, and perhaps mix the tour of the rest.
    Rocky {
        /// The recipe for the board without its rocks. `None` if that plainly has no tour.
        whole: Option<Box<Self>>,
        planner: Box<RockPlanner>,
        is_mixed: bool,
    },
}

/// What a `Builder` passes to its `Recipe` each time that it builds: the request, the solver to
/// fall back on for a shape, and the watch that follows the work and can cancel it.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub(super) request: &'a Request,
    pub(super) solver: &'a Solver<'a>,
    pub(super) watch: Watch<'a>,
}

impl<'a> Call<'a> {
    /// A budget for building a tour, which tells the watch the work done, and stops when the watch
    /// cancels.
    fn budget(self) -> WorkBudget<'a> {
        const UNKNOWN_TOTAL: u64 = 0;
        WorkBudget::new(move |spent| self.watch.advance(spent, UNKNOWN_TOTAL).is_ok())
    }

    /// The request's board cut every 5 cells, with narrower blocks for any remainder. A tour that
    /// is found cell by cell is kept in this layout.
    fn fives(self) -> Layout {
        Layout::of_fives(self.request.size)
    }
}

impl Recipe {
    /// Checks the request, decides how its tours are built, and does the work that its seeds share,
    /// such as altering a shape so that it has a tour.
    pub(super) fn new(call: Call<'_>) -> Result<Self, Error> {
        let request = call.request;
        checks::check(request)?;

        if let Some(symmetry) = request.symmetry {
            return Self::symmetric(call, symmetry);
        }

        let board = Self::of_board(call);
        if request.rocks > 0 {
            let whole = match board {
                Ok(recipe) => Some(Box::new(recipe)),
                // Rocks may take away what stands in a tour's way.
                Err(Error::NoTour(_)) if !request.fit => None,
                Err(error) => return Err(error),
            };
            return Ok(Self::Rocky {
                whole,
                planner: Box::default(),
                is_mixed: request.mix,
            });
        }
        if !request.mix {
            return board;
        }
        let unmixed = Box::new(board?);
        let mixer = Mixer::default();
        if mixing_is_fair(request) {
            return Ok(Self::FairDraw {
                unmixed,
                first_tour: OnceLock::new(),
                mixer,
            });
        }
        Ok(Self::Mixed { unmixed, mixer })
    }

    /// The recipe for a request whose tours must have this `symmetry`.
    fn symmetric(call: Call<'_>, symmetry: Symmetry) -> Result<Self, Error> {
        let request = call.request;
        let size = request.size;
        if let Some(shape) = request.shape.as_deref()
            && (shape.cells() < size.cells() || must_fit_for_symmetry(request, symmetry))
        {
            checks::check_room_for_symmetric_shape(request)?;
            let budget = &mut call.budget();
            let tour = SymmetricTour::find(request, shape, symmetry, *call.solver, budget)?;
            let mixer = SymmetricMixer::new(size, symmetry, &tour.starts);
            return Ok(Self::SymmetricShape(tour, mixer));
        }
        let planner = SymmetricPlanner::new(request, symmetry)?;
        if !request.mix {
            return Ok(Self::Symmetric(planner));
        }
        let mixer = SymmetricMixer::new(size, symmetry, planner.starts());
        Ok(Self::MixedSymmetric(planner, mixer))
    }

    /// The recipe for the request's rectangle or shape, before any rocks or mixing.
    fn of_board(call: Call<'_>) -> Result<Self, Error> {
        let request = call.request;
        if let Some(shape) = request.shape.as_deref()
            && (shape.cells() < request.size.cells() || may_need_fitting(request))
        {
            return Self::of_shape(call, shape);
        }
        Planner::new(request).map(Self::Plain)
    }

    fn of_shape(call: Call<'_>, shape: &Shape) -> Result<Self, Error> {
        let request = call.request;
        let fives = call.fives();
        let cells = BlockCells::of_shape(&fives, shape);

        let has_only_whole_blocks = cells
            .blocks()
            .all(|block| cells.of(block) == BlockCells::WHOLE);
        let is_present = |area: Window| cells.of(Block::holding(area.origin)) != 0;
        if has_only_whole_blocks && let Some(planner) = Planner::of_shape(request, is_present) {
            return planner.map(Self::Plain);
        }
        if shape.cells() == 1
            && !request.closed
            && let Some(cell) = shape.iter().next()
        {
            return Ok(Self::OneCell(cell));
        }
        if let Some(start) = request.start
            && request.end == Some(start)
        {
            return Err(Error::NoTour(Obstacle::EqualEnds(start)));
        }

        if !request.fit {
            return ShapePlanner::exact(request, cells).map(Self::Shaped);
        }
        let chosen_ends: Vec<Cell> = Wanted::from(request).chosen().collect();
        let cells = BlockCells::of_shape(&fives, &shape.without_specks(&chosen_ends));
        let is_fixed = |_: Cell| false;
        ShapePlanner::fitted(request, cells, &is_fixed, &mut call.budget()).map(Self::Shaped)
    }

    /// The cells that were dropped from the request's shape, and added to it, so that it has a
    /// tour.
    pub(super) fn changes(&self) -> Changes {
        match self {
            Self::Shaped(planner) => planner.changes(),
            Self::SymmetricShape(tour, _) => tour.changes,
            Self::Mixed { unmixed: inner, .. }
            | Self::Rocky {
                whole: Some(inner), ..
            } => inner.changes(),
            _ => Changes::default(),
        }
    }

    /// Builds the tour that `seed` chooses, as the `Composition` that gives its legs.
    #[inline]
    pub(super) fn plan(&self, call: Call<'_>, seed: u64) -> Result<Arc<Composition>, Error> {
        // Linking tiles needs no budget, and making one would slow a batch of small tours.
        if let Self::Plain(planner) = self {
            return planner.plan(seed, call.watch);
        }
        self.plan_within(call, seed, &mut call.budget())
    }

    /// Builds the tour that `seed` chooses, as [`Self::plan`] does, with the work counted in
    /// `budget`.
    fn plan_within(
        &self,
        call: Call<'_>,
        seed: u64,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Arc<Composition>, Error> {
        let request = call.request;
        let along = |path: &[Cell]| Composition::along(&call.fives(), path);
        let plan = match self {
            Self::Plain(planner) => return planner.plan(seed, call.watch),
            Self::Shaped(planner) => planner.plan(seed, *call.solver, budget)?,
            Self::OneCell(cell) => along(&[*cell]),
            Self::Symmetric(planner) => {
                let mut plan = planner.plan(seed)?;
                plan.renumber(request.start, request.end);
                plan
            }
            Self::MixedSymmetric(planner, mixer) => {
                let unmixed: Vec<Cell> = planner.plan(seed)?.path().collect();
                mixed_symmetric(call, mixer, &unmixed, seed, budget)?
            }
            Self::SymmetricShape(tour, mixer) => {
                mixed_symmetric(call, mixer, &tour.path, seed, budget)?
            }
            Self::Mixed { unmixed, mixer } => {
                let path = unmixed.path(call, seed, budget)?;
                along(&mixed(call, mixer, path, seed, budget)?)
            }
            Self::FairDraw {
                unmixed,
                first_tour,
                mixer,
            } => {
                let path = match first_tour.get() {
                    Some(path) => path,
                    None => {
                        let path = unmixed.path(call, FIRST_TOUR_SEED, budget)?;
                        first_tour.get_or_init(|| path)
                    }
                };
                along(&mixed(call, mixer, path.clone(), seed, budget)?)
            }
            Self::Rocky {
                whole,
                planner,
                is_mixed,
            } => {
                let mut path = among_rocks(call, whole.as_deref(), planner, seed, budget)?;
                if *is_mixed {
                    // Each seed has other cells, so no mixer can be shared.
                    path = mixed(call, &Mixer::default(), path, seed, budget)?;
                }
                along(&path)
            }
        };
        Ok(Arc::new(plan))
    }

    /// The cells, in step order, of the tour that `seed` chooses.
    fn path(
        &self,
        call: Call<'_>,
        seed: u64,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Cell>, Error> {
        let plan = self.plan_within(call, seed, budget)?;
        Ok(plan.path().collect())
    }
}

/// Whether a mixed tour of `request` is equally likely to be any of the request's tours. That needs
/// a small rectangle, with no holes, rocks or fitting.
pub(super) fn mixing_is_fair(request: &Request) -> bool {
    let has_every_cell = request.cells() == request.size.cells() && request.rocks == 0;
    let has_fair_size = match request.symmetry {
        Some(_) => mix::symmetric::is_fair_on(request.size),
        None => mix::is_fair_on(request.size),
    };
    has_every_cell && !request.fit && has_fair_size
}

/// Whether a shape with no holes must be altered so that it has a tour with this `symmetry`. That
/// is so if `request` allows fitting, and the whole rectangle has no such tour.
fn must_fit_for_symmetry(request: &Request, symmetry: Symmetry) -> bool {
    let first_tour = || SymmetricPlanner::new(request, symmetry)?.plan(FIRST_TOUR_SEED);
    request.fit && matches!(first_tour(), Err(Error::NoTour(_)))
}

/// Whether a shape with no holes must still go through *fitting*, which alters a shape so that it
/// has a tour. That is so if `request` allows fitting, and its rectangle might lack the wanted
/// tour: a side is under 5, or it is 5x6 or 5x7 with both ends chosen.
fn may_need_fitting(request: &Request) -> bool {
    let size = request.size;
    let has_pairs_without_tour = size.short_side() == 5 && matches!(size.long_side(), 6 | 7);
    let has_both_ends = request.start.is_some() && request.end.is_some();
    request.fit && (size.short_side() < 5 || (has_pairs_without_tour && has_both_ends))
}

fn reworking_seed(seed: u64) -> Seed {
    Seed::new(seed).branch(REWORKING_STREAM)
}

/// Mixes the tour `path` into another of the same cells, with the ends that the request asks for.
fn mixed(
    call: Call<'_>,
    mixer: &Mixer,
    path: Vec<Cell>,
    seed: u64,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<Cell>, Error> {
    let wanted = Wanted::from(call.request);
    let mixed = mixer.mix(&call.fives(), path, wanted, reworking_seed(seed), budget);
    mixed.map_err(|Stopped| budget.why_stopped())
}

/// Mixes the symmetric tour `unmixed` into another, and numbers that from the request's start or to
/// its end.
fn mixed_symmetric(
    call: Call<'_>,
    mixer: &SymmetricMixer,
    unmixed: &[Cell],
    seed: u64,
    budget: &mut WorkBudget<'_>,
) -> Result<Composition, Error> {
    let mixed = mixer.mix(unmixed, reworking_seed(seed), budget);
    let mut path = mixed.map_err(|Stopped| budget.why_stopped())?;
    // Renumbering the finished plan would leave a cut in its legs where the mixed loop began. Equal
    // tours could then have different legs, and a batch would take them for different tours.
    let wanted = Wanted {
        closed: mix::symmetric::is_loop(&path),
        ..Wanted::from(call.request)
    };
    wanted.arrange(&mut path);
    Ok(Composition::along(&call.fives(), &path))
}

/// The cells, in step order, of a tour that leaves out as many cells, the *rocks*, as the request
/// asks for. `whole` is the recipe for the board without rocks, or `None` if that board is known to
/// have no tour.
fn among_rocks(
    call: Call<'_>,
    whole: Option<&Recipe>,
    planner: &RockPlanner,
    seed: u64,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<Cell>, Error> {
    let whole_tour = |seed: u64, budget: &mut WorkBudget<'_>| {
        let Some(whole) = whole else { return Ok(None) };
        match whole.path(call, seed, budget) {
            Ok(path) => Ok(Some(path)),
            // That the board has no tour says nothing of the board with rocks.
            Err(Error::NoTour(_) | Error::GaveUp(_)) if !call.request.fit => Ok(None),
            Err(error) => Err(error),
        }
    };
    planner.plan(call.request, reworking_seed(seed), whole_tour, budget)
}
