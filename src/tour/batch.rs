//! Many tours of one request.

use std::time::Duration;

use super::{Builder, Tour, checks};
use crate::mix;
use crate::support::batch::Sieve;
use crate::{Batch, Board, Error, Request, Square};

/// A batch tries seeds for about this many cells in all, within these bounds, before it judges by what it has found.
const PATIENT_CELLS: u64 = 1_000_000;
const PATIENCE: (u64, u64) = (20, 20_000);

/// On a board of up to so many cells, the solver gets this much work to count the tours that a batch could have.
const COUNTED_CELLS: u64 = 400;
const COUNTING_WORK: u64 = 300_000_000;

impl Builder<'_> {
    /// The tours of a [`Batch`], from the request's seed, as they are found. After an error there are no more.
    ///
    /// # Errors
    /// As for [`Batch::check`]. An item fails as [`Request::build`] does, or with [`Error::Shortfall`].
    pub fn batch(
        &self,
        batch: impl Into<Batch>,
    ) -> Result<impl Iterator<Item = Result<Tour, Error>>, Error> {
        let sieve = self.sieve(batch.into())?;
        Ok(sieve.sift(
            self.request.seed,
            |seed| self.build(seed),
            |tour| tour.plan.fingerprint(),
        ))
    }

    pub(crate) fn sieve(&self, batch: Batch) -> Result<Sieve<'_>, Error> {
        let patience = (PATIENT_CELLS / self.request.size.cells()).clamp(PATIENCE.0, PATIENCE.1);
        let sieve = Sieve::new(batch, patience, || self.count_all())?;
        Ok(sieve.mixing_reaches_all(self.could_be_mixed_fairly()))
    }

    /// Whether the request is not mixed, and would be a fair draw from all its tours if it were.
    fn could_be_mixed_fairly(&self) -> bool {
        let request = &self.request;
        let is_rectangle =
            request.cells() == request.size.cells() && request.rocks == 0 && !request.fit;
        let is_free =
            request.symmetry.is_none() && checks::check(&request.clone().mix(true)).is_ok();
        !request.mix && is_rectangle && is_free && mix::is_fair_on(request.size)
    }

    /// The number of tours that have the request's cells and ends, if that is quick to tell.
    fn count_all(&self) -> Option<u64> {
        let Request {
            size,
            start,
            end,
            closed,
            rocks,
            seed,
            symmetry,
            ..
        } = self.request;
        let takes_any = rocks == 0 && symmetry.is_none() && self.request.library.is_none();
        let tour =
            (size.cells() <= COUNTED_CELLS && takes_any).then(|| self.build(seed).ok())??;
        let mut board = Board::try_from(&tour).ok()?.with_path([]);
        for (cell, step) in [(start, 1), (end, tour.last_step())] {
            cell.map_or(Ok(()), |cell| board.set(cell, Square::Step(step)))
                .ok()?;
        }
        let solver = self
            .solver
            .closed(closed)
            .timeout(Duration::MAX)
            .budget(COUNTING_WORK);
        solver
            .count(&board, None)
            .ok()
            .filter(|all| all.exact)?
            .count
            .try_into()
            .ok()
    }
}
