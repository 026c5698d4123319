//! Makes an [`Estimate`] from independent runs of the [`Estimator`].
//!
//! The samples are shared out among a fixed number of runs, each with a seed of its own, so the
//! threads change nothing. The estimate is the mean of the runs, and their spread gives its
//! confidence interval.

use super::estimate::Estimator;
use super::sweep::Sweep;
use super::{Count, MAX_ESTIMATED_CELLS, order};
use crate::base::message;
use crate::search::CellGraph;
use crate::support::seed::Seed;
use crate::support::{memory, parallel};
use crate::{Advice, Error, Request};

/// The number of independent estimates, or *runs*, that are averaged to estimate the number of
/// tours. Each run gets an equal share of the random samples.
const RUNS: u64 = 32;

/// The half-width of an estimated count's 95% confidence interval, in standard errors. It is the
/// 97.5th percentile of Student's t with 31 degrees of freedom, for the mean of 32 values.
const T_975: f64 = 2.04;

/// The fewest samples, which are random attempts to build a tour, in an estimate of the number of
/// tours. With fewer, the results are too skewed for its confidence interval.
const MIN_SAMPLES: u64 = 3_200;

/// The most samples, which are random attempts to build a tour, in an estimate of the number of
/// tours. More would outgrow 1 GB.
const MAX_SAMPLES: u64 = 20_000_000;

/// Sets the number of random samples in an estimate if the user names none: it is this constant
/// divided by the number of edges in the graph, each of which every sample must decide. The number
/// is capped at [`MAX_DEFAULT_SAMPLES`].
const DEFAULT_WORK: u64 = 1_500_000_000;
const MAX_DEFAULT_SAMPLES: u64 = 5_000_000;

/// The most threads that an estimate of the number of tours uses. Each thread holds one part in
/// `RUNS` of the estimate's random samples in memory.
const MAX_THREADS: usize = 8;

/// A Monte Carlo estimate of a count, with a 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate, which is unbiased.
    #[serde(rename = "estimate")]
    pub value: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
    /// The samples behind it; 0 where the answer needed none.
    pub samples: u64,
}

impl Estimate {
    /// An estimate of `value`, from this many `samples`, whose confidence interval goes from
    /// `value / spread` to `value * spread`. Estimated counts are skewed upwards, so the interval
    /// is symmetric in the logarithm.
    pub(super) fn within_factor(value: f64, spread: f64, samples: u64) -> Self {
        Self {
            value,
            low: value / spread,
            high: value * spread,
            samples,
        }
    }

    /// The estimate of a `count` that is known exactly, and needed no samples.
    fn certain(count: u8) -> Self {
        Self {
            value: count.into(),
            low: count.into(),
            high: count.into(),
            samples: 0,
        }
    }

    /// The mean of `values`, which are `RUNS` independent estimates of one count, with its
    /// confidence interval. They had `samples` samples between them. Fails if all of them are 0.
    fn from_runs(values: &[f64], samples: u64) -> Result<Self, Error> {
        let mean = values.iter().sum::<f64>() / RUNS as f64;
        if mean == 0.0 {
            return Err(Error::GaveUp(message!(
                "no sample became a tour; use more ",
                Advice::Samples
            )));
        }
        let squared_errors = values.iter().map(|value| (value / mean - 1.0).powi(2));
        let relative_variance = squared_errors.sum::<f64>() / (RUNS - 1) as f64;
        let relative_error = (relative_variance / RUNS as f64).sqrt();
        let spread = (T_975 * relative_error).exp();
        Ok(Self::within_factor(mean, spread, samples))
    }
}

impl Count<'_> {
    /// An estimate from `samples` samples, raised to at least 3,200. The default takes about ten
    /// seconds on two cores. The result depends on the seed, and not on the number of cores.
    ///
    /// # Errors
    /// [`Error::Limit`] past 625 cells or 20,000,000 samples, and [`Error::GaveUp`] if no sample
    /// became a tour.
    pub fn estimate(&self, samples: impl Into<Option<u64>>) -> Result<Estimate, Error> {
        if let Some(count) = self.trivial_count()? {
            return Ok(Estimate::certain(count));
        }
        let size = self.size;
        if size.cells() > MAX_ESTIMATED_CELLS {
            return Err(Error::Limit(message!(
                Advice::Estimate,
                " takes up to 625 cells, such as 25x25, and {size} has more"
            )));
        }
        if self.is_proved_impossible() {
            return Ok(Estimate::certain(0));
        }
        let samples = match samples.into() {
            None => self.default_samples(),
            Some(samples @ 1..=MAX_SAMPLES) => samples.max(MIN_SAMPLES),
            Some(_) => {
                return Err(Error::Limit(message!(
                    Advice::Samples,
                    " must be from 1 to 20,000,000"
                )));
            }
        };
        let population = samples.div_ceil(RUNS);
        let values = self.run_all(population)?;
        Estimate::from_runs(&values, RUNS * population)
    }

    /// The number of samples in an estimate if the user names none. A larger board gets fewer, so
    /// that the time stays about the same.
    pub(super) fn default_samples(&self) -> u64 {
        let hops_from = |cell| self.size.hops_from(cell).count() as u64;
        let hops = self.size.iter().map(hops_from).sum::<u64>() / 2;
        // Unless the tours are closed, each cell also has an edge that makes it an end.
        let hub_edges = if self.closed { 0 } else { self.size.cells() };
        let edges = hops + hub_edges;
        (DEFAULT_WORK / edges.max(1)).min(MAX_DEFAULT_SAMPLES)
    }

    /// Whether there is proved to be no tour with this count's size and ends, which is found by
    /// trying to build one. An estimate's random samples could never show that.
    fn is_proved_impossible(&self) -> bool {
        let request = Request::new(self.size)
            .start(self.start)
            .end(self.end)
            .closed(self.closed);
        matches!(request.build(), Err(Error::NoTour(_)))
    }

    /// Makes `RUNS` independent estimates of the number of tours, each from `population` random
    /// samples, and returns them. Fails if there is too little memory, or the work is cancelled.
    fn run_all(&self, population: u64) -> Result<Vec<f64>, Error> {
        let graph = CellGraph::of_hops(self.size);
        let ends = self.tour_ends();
        let sweep = Sweep::new(&graph, &order::lengthwise(self.size), ends.loops());
        let tours_per_loop = ends.tours_per_loop(graph.len()) as f64;
        let estimator = Estimator::new(&sweep);

        let threads = parallel::thread_count(self.threads).min(MAX_THREADS);
        // Each thread holds its population twice over, and a weight for each member.
        let bytes_per_sample = (2 * sweep.slot_count + size_of::<f64>()) as u64;
        if !memory::is_available(threads as u64 * population * bytes_per_sample) {
            return Err(Error::Limit(message!(
                "there is too little memory for so many samples; use fewer ",
                Advice::Samples
            )));
        }

        let make_run = |run: u64, value: &mut f64| {
            let mut dice = Seed::new(self.seed).branch(run).dice();
            let loops = estimator.run(population as usize, &mut dice, self.watch)?;
            *value = tours_per_loop * loops;
            Ok(())
        };
        let mut values = Vec::new();
        let keep_value = |run: u64, &value: &f64| {
            values.push(value);
            let samples_done = (run + 1) * population;
            self.watch.advance(samples_done, RUNS * population)
        };
        parallel::in_order(RUNS, threads, || Ok(make_run), keep_value)?;
        Ok(values)
    }
}
