//! Sizes the independent runs of an estimate, and takes their mean and its interval.

use super::estimate::{Estimate, Estimator};
use super::{Count, MAX_ESTIMATED_CELLS, order};
use crate::Advice;
use crate::base::message;
use crate::search::CellGraph;
use crate::support::seed::Seed;
use crate::support::{memory, parallel};
use crate::{Error, Request};

/// An estimate is the mean of this many independent runs, and their spread gives its interval.
const RUNS: u64 = 32;
/// The 97.5th percentile of Student's t with 31 degrees of freedom.
const T_975: f64 = 2.04;

/// With fewer samples, runs are too skewed for the interval. With more, they outgrow 1 GB.
const SAMPLES: std::ops::RangeInclusive<u64> = 3_200..=20_000_000;
/// The edges that a default estimate decides, over all its samples.
const DEFAULT_WORK: u64 = 1_500_000_000;
const MAX_DEFAULT_SAMPLES: u64 = 5_000_000;

impl Count<'_> {
    pub(super) fn default_samples(&self) -> u64 {
        let hops = self
            .size
            .iter()
            .map(|cell| self.size.hops_from(cell).count() as u64)
            .sum::<u64>()
            / 2;
        // Unless the tours are closed, each cell has an edge that makes it an end.
        let edges = hops + if self.closed { 0 } else { self.size.cells() };
        (DEFAULT_WORK / edges.max(1)).min(MAX_DEFAULT_SAMPLES)
    }

    /// An estimate from `samples` samples, raised to at least 3,200. The default takes about ten
    /// seconds on two cores. The result depends on the seed, and not on the number of cores.
    ///
    /// # Errors
    /// [`Error::Limit`] past 625 cells or 20,000,000 samples, and [`Error::GaveUp`] if no sample
    /// became a tour.
    pub fn estimate(&self, samples: impl Into<Option<u64>>) -> Result<Estimate, Error> {
        let certain = |count: u8| Estimate {
            value: count.into(),
            low: count.into(),
            high: count.into(),
            samples: 0,
        };
        if let Some(count) = self.trivial()? {
            return Ok(certain(count));
        }
        let size = self.size;
        if size.cells() > MAX_ESTIMATED_CELLS {
            return Err(Error::Limit(message!(
                Advice::Estimate,
                " takes up to 625 cells, such as 25x25, and {size} has more"
            )));
        }
        if let Err(Error::NoTour(_)) = Request::new(self.size)
            .start(self.start)
            .end(self.end)
            .closed(self.closed)
            .build()
        {
            return Ok(certain(0));
        }
        let (sweep, multiple) = self.sweep(
            &CellGraph::of_hops(self.size),
            &order::lengthwise(self.size),
        );
        let samples = match samples.into() {
            None => self.default_samples(),
            Some(samples @ 1..) if samples <= *SAMPLES.end() => samples.max(*SAMPLES.start()),
            Some(_) => {
                return Err(Error::Limit(message!(
                    Advice::Samples,
                    " must be from 1 to 20,000,000"
                )));
            }
        };

        let (estimator, population) = (Estimator::new(&sweep), samples.div_ceil(RUNS));
        let threads = parallel::thread_count(self.threads).min(8);
        // Each thread holds its population twice over, and a weight for each member.
        if !memory::is_available(threads as u64 * population * (2 * sweep.slots as u64 + 8)) {
            return Err(Error::Limit(message!(
                "there is too little memory for so many samples; use fewer ",
                Advice::Samples
            )));
        }
        let run = |run: u64, value: &mut f64| {
            *value = multiple as f64
                * estimator.run(
                    population as usize,
                    &mut Seed::new(self.seed).branch(run).dice(),
                    self.watch,
                )?;
            Ok(())
        };
        let mut values = Vec::new();
        parallel::in_order(
            RUNS,
            threads,
            || Ok(run),
            |run, &value: &f64| {
                values.push(value);
                self.watch
                    .advance((run + 1) * population, RUNS * population)
            },
        )?;

        let value = values.iter().sum::<f64>() / RUNS as f64;
        if value == 0.0 {
            return Err(Error::GaveUp(message!(
                "no sample became a tour; use more ",
                Advice::Samples
            )));
        }
        let variance = values
            .iter()
            .map(|run| (run / value - 1.0).powi(2))
            .sum::<f64>()
            / (RUNS - 1) as f64;
        // Runs are skewed upwards, so the interval is symmetric in the logarithm.
        let spread = (T_975 * (variance / RUNS as f64).sqrt()).exp();
        Ok(Estimate {
            value,
            low: value / spread,
            high: value * spread,
            samples: RUNS * population,
        })
    }
}
