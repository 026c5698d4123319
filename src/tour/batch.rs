//! Many tours of one request. A [`Sieve`] chooses which seeds' tours to keep, and this tells it
//! what it needs to know about tours.

use std::time::Duration;

use super::{Builder, Tour, checks, recipe};
use crate::support::batch::Sieve;
use crate::{Batch, Board, Error, Square};

/// Sets a batch's *patience*: the number of seeds that it is allowed at the outset, in its search
/// for different tours. That is this number divided by the board's cells, kept between
/// `MIN_PATIENCE` and `MAX_PATIENCE`.
const PATIENT_CELLS: u64 = 1_000_000;

/// The lower bound on a batch's *patience*: the number of seeds that it is allowed at the outset,
/// in its search for different tours. Large boards reach this bound.
const MIN_PATIENCE: u64 = 20;

/// The upper bound on a batch's *patience*: the number of seeds that it is allowed at the outset,
/// in its search for different tours. Small boards reach this bound.
const MAX_PATIENCE: u64 = 20_000;

/// The most cells of a board whose tours are counted, to prove that a batch has found them all.
const MAX_COUNTED_CELLS: u64 = 400;

/// The work, in the units of the solver's budget, that may go on counting all the tours of a
/// request, to prove that a batch has found them all.
const COUNTING_WORK: u64 = 300_000_000;

impl Builder<'_> {
    /// The tours of a [`Batch`], from the request's seed, as they are found. After an error there
    /// are no more.
    ///
    /// # Errors
    /// As for [`Batch::check`]. An item fails as [`Self::build`] does, or with
    /// [`Error::Shortfall`].
    pub fn batch(
        &self,
        batch: impl Into<Batch>,
    ) -> Result<impl Iterator<Item = Result<Tour, Error>>, Error> {
        let sieve = self.sieve(batch.into())?;
        let build = |seed: u64| self.build(seed);
        Ok(sieve.sift(self.request().seed, build, Tour::fingerprint))
    }

    /// Makes the `Sieve` for `batch`, which drops repeats among this builder's tours, and decides
    /// when to give up looking for new ones.
    pub(crate) fn sieve(&self, batch: Batch) -> Result<Sieve<'_>, Error> {
        let cells = self.request().size.cells();
        let patience = (PATIENT_CELLS / cells).clamp(MIN_PATIENCE, MAX_PATIENCE);
        let sieve = Sieve::new(batch, patience, || self.count_all())?;
        Ok(sieve.mixing_reaches_all(self.could_be_mixed_fairly()))
    }

    /// Whether a batch that finds too few tours should advise mixing. That is so if the request is
    /// not mixed, its other settings allow mixing, and a mixed tour would be equally likely to be
    /// any of its tours.
    fn could_be_mixed_fairly(&self) -> bool {
        let request = self.request();
        if request.mix || !recipe::mixing_is_fair(request) {
            return false;
        }
        let mixed = request.clone().mix(true);
        checks::check(&mixed).is_ok()
    }

    /// The number of tours that have the request's cells and ends, if the board has at most
    /// `MAX_COUNTED_CELLS` cells and the solver can count them quickly. It is `None` for a request
    /// with rocks, a symmetry or a library of its own.
    fn count_all(&self) -> Option<u64> {
        let request = self.request();
        // The solver knows nothing of these, and would count tours that the request rules out.
        let is_restricted =
            request.rocks > 0 || request.symmetry.is_some() || request.library.is_some();
        if is_restricted || request.size.cells() > MAX_COUNTED_CELLS {
            return None;
        }
        let board = self.board_with_only_ends().ok()?;
        let solver = self.solver().closed(request.closed);
        let solver = solver.timeout(Duration::MAX).budget(COUNTING_WORK);
        let completions = solver.count(&board, None).ok()?;
        if !completions.exact {
            return None;
        }
        completions.count.try_into().ok()
    }

    /// The request's board, after any fitting of its shape so that it has a tour, with no steps on
    /// it but the chosen start and end.
    fn board_with_only_ends(&self) -> Result<Board, Error> {
        let request = self.request();
        let tour = self.build(request.seed)?;
        let mut board = Board::try_from(&tour)?.with_path([]);
        if let Some(start) = request.start {
            board.set(start, Square::Step(1))?;
        }
        if let Some(end) = request.end {
            board.set(end, Square::Step(tour.last_step()))?;
        }
        Ok(board)
    }
}
