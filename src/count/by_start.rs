//! Counts the tours from each start cell.
//!
//! If turning or mirroring the board takes one start to another, and leaves any chosen end in
//! place, then the two starts have equally many tours. Such starts form a *class*, and only the
//! first of each class is counted. On 5x5, with no end chosen, that is the 6 capitals here:
//!
//! ```text
//! A B C b a
//! b D E d b
//! c e F e c
//! b d e d b
//! a b c b a
//! ```

use std::collections::BTreeMap;

use super::{Count, Estimate, composed};
use crate::base::message;
use crate::support::seed::Seed;
use crate::{Advice, Cell, Error};

/// The default number of samples that the estimates of all starts share, as a multiple of the
/// default for a single estimate.
const DEFAULT_SAMPLES_FACTOR: u64 = 2;

/// When the tours from every start are counted, the units of progress that are reported for each
/// start that is worked on.
const PROGRESS_PER_START: u64 = 100;

/// The estimate of the tours from one start, with the number of starts that have the same count by
/// symmetry, itself included.
struct ClassEstimate {
    estimate: Estimate,
    members: f64,
}

impl Count<'_> {
    /// A count by `method`, such as [`Count::exact`], for each start cell in reading order.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if a start is set, and any error of `method`.
    pub fn by_start<T: Clone>(
        &self,
        method: impl Fn(&Count<'_>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let classes = self.start_classes()?;
        let total_progress = classes.len() as u64 * PROGRESS_PER_START;
        let mut counts = BTreeMap::new();
        for (classes_done, &start) in (0..).zip(classes.keys()) {
            let report = |done: u64, total: u64| {
                let within_start = done * PROGRESS_PER_START / total;
                let progress = classes_done * PROGRESS_PER_START + within_start;
                self.watch.report(progress, total_progress);
            };
            let from_start = Count {
                start: Some(start),
                watch: self.watch.progress(&report),
                ..*self
            };
            counts.insert(start, method(&from_start)?);
        }
        let count_of = |start: Cell| counts[&self.first_of_class(start)].clone();
        Ok(self.size.iter().map(count_of).collect())
    }

    /// An estimate of all the tours, and one for each start cell in reading order. The starts share
    /// the `samples`, whose default takes about twenty seconds on two cores.
    ///
    /// # Errors
    /// As for [`Self::by_start`] and [`Self::estimate`].
    pub fn estimate_by_start(
        &self,
        samples: impl Into<Option<u64>>,
    ) -> Result<(Estimate, Vec<Estimate>), Error> {
        let classes = self.start_classes()?;
        let samples = samples
            .into()
            .unwrap_or(DEFAULT_SAMPLES_FACTOR * self.default_samples());
        let samples_per_class = samples.div_ceil(classes.len() as u64);
        let estimates = self.by_start(|count| {
            // Each class has a seed of its own, so that their errors are independent.
            let start_index = count.start.map_or(0, |start| self.size.index(start));
            let seed = Seed::new(self.seed).word(start_index as u64);
            count.seed(seed).estimate(samples_per_class)
        })?;

        let class_estimates: Vec<ClassEstimate> = classes
            .into_iter()
            .map(|(start, members)| ClassEstimate {
                estimate: estimates[self.size.index(start)],
                members: f64::from(members),
            })
            .collect();
        Ok((total_of(&class_estimates), estimates))
    }

    /// Groups the board's cells into classes of starts that have the same count by symmetry. Maps
    /// the first cell of each class to the number of cells in the class.
    ///
    /// Fails if a start is already chosen, or if the board is too large for any kind of count.
    fn start_classes(&self) -> Result<BTreeMap<Cell, u32>, Error> {
        if self.start.is_some() {
            return Err(Error::Unsupported(message!(
                Advice::ByStart,
                " counts every start; drop ",
                Advice::Start
            )));
        }
        if self.size.cells() > composed::MAX_CELLS {
            return Err(Error::Limit(message!(
                Advice::ByStart,
                " takes up to 3,200 cells; count one ",
                Advice::Start,
                " at a time"
            )));
        }
        let mut classes = BTreeMap::new();
        for start in self.size.iter() {
            *classes.entry(self.first_of_class(start)).or_default() += 1;
        }
        Ok(classes)
    }

    /// The first cell in reading order to which `start` can be taken by a rotation or reflection of
    /// the board that leaves the chosen end, if there is one, in place.
    fn first_of_class(&self, start: Cell) -> Cell {
        let mut first = start;
        for (symmetry, image) in self.size.images(start).enumerate() {
            let keeps_end = self
                .end
                .is_none_or(|end| self.size.images(end).nth(symmetry) == Some(end));
            if keeps_end {
                first = first.min(image);
            }
        }
        first
    }
}

/// The estimate of the tours from all starts together, from one estimate for each of the `classes`
/// of symmetric starts. Their errors are independent, so the squares of the errors add up.
fn total_of(classes: &[ClassEstimate]) -> Estimate {
    let value: f64 = classes
        .iter()
        .map(|class| class.members * class.estimate.value)
        .sum();
    let mut squared_error = 0.0;
    for ClassEstimate { estimate, members } in classes {
        if estimate.value > 0.0 {
            let share = members * estimate.value / value;
            let error = share * (estimate.high / estimate.value).ln();
            squared_error += error * error;
        }
    }
    let spread = f64::sqrt(squared_error).exp();
    let samples = classes.iter().map(|class| class.estimate.samples).sum();
    Estimate::within_factor(value, spread, samples)
}
