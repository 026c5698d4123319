//! Chooses which cells become rocks, so that the rest have a tour.
//!
//! A board may have a tour with rocks and none without, since a rock can take away a dead end. So
//! the question is never about the whole board. It is whether some path with the wanted ends takes
//! exactly the cells that are left.
//!
//! | File | Job |
//! | --- | --- |
//! | `placing` | Makes rocks of some cells of a longer tour. This serves nearly every request |
//! | `pieces` | Finds the pieces that could hold the path. If none could, that is a proof |
//! | `search` | Tries every path, if it is short. If none serves, that is a proof too |

mod pieces;
mod placing;
mod search;

use std::sync::OnceLock;

use pieces::Pieces;
use search::Searched;

use crate::base::{Wanted, message};
use crate::compose::Layout;
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;
use crate::{Advice, Cell, Error, Obstacle, Request};

/// Sets the most attempts at placing a request's rocks: it is this constant divided by the board's
/// cells, kept between `MIN_ATTEMPTS` and `MAX_ATTEMPTS`.
const ATTEMPTED_CELLS: u64 = 100_000;
const MIN_ATTEMPTS: u64 = 3;
const MAX_ATTEMPTS: u64 = 2_000;

/// The most attempts at placing rocks on a board for which no tour without rocks was found. Each
/// attempt drops cells until the rest have a tour, which is slow. On the small boards where the
/// attempts fail, the exhaustive search that follows is quick.
const MAX_DROPPING_ATTEMPTS: u64 = 20;

/// Chooses the rocks of a request, and a tour around them. It holds the work that all the seeds
/// share.
#[derive(Default)]
pub(crate) struct RockPlanner {
    /// The connected pieces of the board that could hold the tour. They are worked out only once an
    /// attempt has failed, or the board has turned out to have no tour without rocks.
    pieces: OnceLock<Pieces>,
}

impl RockPlanner {
    /// The cells, in step order, of a tour that leaves out as many cells, the *rocks*, as `request`
    /// asks for. `whole_tour` gives a tour of the board without rocks for any seed, or `None` if it
    /// finds none. Fails with `Error::NoTour` if no choice of rocks leaves a tour, and with
    /// `Error::GaveUp` if it finds neither a tour nor that proof.
    pub(crate) fn plan(
        &self,
        request: &Request,
        seed: Seed,
        whole_tour: impl Fn(u64, &mut WorkBudget<'_>) -> Result<Option<Vec<Cell>>, Error>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Cell>, Error> {
        let layout = Layout::of_fives(request.size);
        let wanted = Wanted::from(request);
        let attempts = (ATTEMPTED_CELLS / request.cells()).clamp(MIN_ATTEMPTS, MAX_ATTEMPTS);
        for attempt in 0..attempts {
            let Some(path) = whole_tour(seed.word(attempt), budget)? else {
                return self.plan_without_whole_tour(request, seed, attempts, budget);
            };
            // Fitting may have changed the number of cells.
            if path.len() as u64 <= request.rocks {
                return Err(none_left(path.len() as u64));
            }
            let left = path.len() - request.rocks as usize;
            let found =
                placing::shortened(&layout, &path, left, wanted, seed.branch(attempt), budget);
            if let Some(path) = found.map_err(|Stopped| budget.why_stopped())? {
                return Ok(path);
            }
            if !request.fit {
                // This fails if no piece could hold the tour, which spares the other attempts.
                self.pieces(request, budget)?;
            }
        }
        // A fitted shape could have had other cells, so nothing about these would be a proof.
        if !request.fit
            && let Some(path) = self.search(request, seed, budget)?
        {
            return Ok(path);
        }
        let cause = message!(
            "found no places for so many ",
            Advice::Rocks,
            " that leave a tour; take fewer"
        );
        Err(Error::GaveUp(cause))
    }

    /// The cells of a tour around the rocks, in step order, on a board for which no tour without
    /// rocks was found. The first rocks go on the cells that prevent a tour, and the others at
    /// random. If up to `attempts` tries at that fail, it tries every path. Fails with
    /// `Error::NoTour` if there is proved to be no tour, and otherwise with `Error::GaveUp`.
    fn plan_without_whole_tour(
        &self,
        request: &Request,
        seed: Seed,
        attempts: u64,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Cell>, Error> {
        let layout = Layout::of_fives(request.size);
        let pieces = self.pieces(request, budget)?;
        for attempt in 0..attempts.min(MAX_DROPPING_ATTEMPTS) {
            let seed = seed.branch(attempt);
            let cells = pieces.cells_of_any(&mut seed.dice());
            let found =
                placing::among(&layout, &cells, pieces.left(), request.into(), seed, budget);
            if let Some(path) = found.map_err(|Stopped| budget.why_stopped())? {
                return Ok(path);
            }
        }
        if let Some(path) = self.search(request, seed, budget)? {
            return Ok(path);
        }
        let mut cause = message!(
            "found no places for the ",
            Advice::Rocks,
            " that leave a tour, and no proof that there are none"
        );
        if request.shape.is_some() {
            cause = cause.then(message!("; let ", Advice::Fit, " change a few cells first"));
        }
        Err(Error::GaveUp(cause))
    }

    /// The connected pieces of the board that could hold the tour of `request`. They are worked out
    /// at the first call, and kept. Fails with `Error::NoTour` if no piece could hold the tour.
    fn pieces(&self, request: &Request, budget: &mut WorkBudget<'_>) -> Result<&Pieces, Error> {
        if let Some(pieces) = self.pieces.get() {
            return Ok(pieces);
        }
        let pieces = Pieces::new(request, budget)?;
        Ok(self.pieces.get_or_init(|| pieces))
    }

    /// The cells, in step order, of a tour around the rocks, found by trying every path. `None` if
    /// the tour is too long for that search, or the search ran out of work. Fails with
    /// `Error::NoTour` if every path was tried in vain.
    fn search(
        &self,
        request: &Request,
        seed: Seed,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Vec<Cell>>, Error> {
        let pieces = self.pieces(request, budget)?;
        match search::any_path(pieces, request.into(), seed.dice(), budget) {
            Ok(Searched::Found(path)) => Ok(Some(path)),
            Ok(Searched::Exhausted) => Err(Error::NoTour(Obstacle::AnyRocks)),
            Ok(Searched::Unfinished) => Ok(None),
            Err(Stopped) => Err(budget.why_stopped()),
        }
    }
}

/// The error for a request that asks for at least as many rocks as the board has `cells`.
pub(crate) fn none_left(cells: u64) -> Error {
    Error::Unsupported(message!(
        "so many ",
        Advice::Rocks,
        " would leave none of the {cells} cells"
    ))
}
