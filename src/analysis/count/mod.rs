//! Counts tours: exactly, as a lower bound, or by estimate. Every number is computed.

mod composed;
mod estimate;
mod exact;
mod graphs;
mod order;
mod sweep;

use std::collections::BTreeMap;

use composed::Composer;
pub use estimate::Estimate;
use estimate::Estimator;
pub(super) use graphs::{on_grid, paths};
use num_bigint::BigUint;
use sweep::Sweep;
pub(super) use sweep::loops_of_tours;

use crate::search::{Graph, Meter, Node, Stopped};
use crate::seed::Seed;
use crate::watch::Watch;
use crate::{Cell, Error, Request, Size, memory, parallel};

/// Up to here every board is counted, however long it takes.
const ALWAYS_COUNTED_CELLS: u64 = 49;

/// A larger board is tried if its frontier is narrow, until its states add up to a few seconds' work.
const MAX_TRIED_CELLS: u64 = 200;
const MAX_TRIED_SLOTS: usize = 16;
const MAX_TRIED_STATES: usize = 8_000_000;

/// The count of a larger board may not fit an `f64`.
const MAX_ESTIMATED_CELLS: u64 = 625;

/// An estimate is the mean of this many independent runs, and their spread gives its interval.
const RUNS: u64 = 32;
/// The 97.5th percentile of Student's t with 31 degrees of freedom.
const T_975: f64 = 2.04;

/// With fewer samples, runs are too skewed for the interval. With more, they outgrow 1 GB.
const SAMPLES: std::ops::RangeInclusive<u64> = 3_200..=20_000_000;
/// The edges that a default estimate decides, over all its samples.
const DEFAULT_WORK: u64 = 1_500_000_000;
const MAX_DEFAULT_SAMPLES: u64 = 5_000_000;

/// Counts tours. A tour and its reverse are two, and so is each numbering of a loop.
///
/// ```
/// use tilehop::{Count, Size};
///
/// assert_eq!(Count::new(Size::new(5, 5)?).exact()?, 12_400_u32.into());
/// assert_eq!(Count::new(Size::new(10, 10)?).composed()?.to_string(), "17403711453696");
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Count<'a> {
    size: Size,
    start: Option<Cell>,
    end: Option<Cell>,
    closed: bool,
    seed: u64,
    watch: Watch<'a>,
}

impl<'a> Count<'a> {
    /// All the tours of a board of `size`.
    pub fn new(size: Size) -> Self {
        Self { size, start: None, end: None, closed: false, seed: 0, watch: Watch::default() }
    }

    /// Only tours that start in `cell`.
    pub fn start(self, cell: impl Into<Option<Cell>>) -> Self {
        Self { start: cell.into(), ..self }
    }

    /// Only tours that end in `cell`.
    pub fn end(self, cell: impl Into<Option<Cell>>) -> Self {
        Self { end: cell.into(), ..self }
    }

    /// Only tours whose end is a hop from their start.
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// Seeds an estimate. For an exact count it chooses the order of the cells, so a second seed
    /// checks the answer.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tells `callback` the work done so far, and the work in all.
    pub fn progress(self, callback: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self { watch: self.watch.progress(callback), ..self }
    }

    /// Has `watch` follow the work, and perhaps cancel it. This replaces any [`Self::progress`].
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// The exact number, within 2 GB of memory. Every board of up to 49 cells is in reach.
    ///
    /// # Errors
    /// [`Error::Limit`] for a board out of reach, and [`Error::OffBoard`] for an end off it.
    pub fn exact(&self) -> Result<BigUint, Error> {
        if let Some(count) = self.trivial()? {
            return Ok(count.into());
        }
        let out_of_reach = || {
            Error::Limit(format!(
                "{} is out of reach of an exact count, which gets 2 GB and, past 49 cells, a few seconds; use `estimate()` for the total, or `composed()` for an exact lower bound",
                self.size
            ))
        };
        if self.size.cells() > MAX_TRIED_CELLS || self.size.short_side() > 8 {
            return Err(out_of_reach());
        }
        let graph = Graph::of_hops(self.size);
        let restarts = if self.size.cells() <= 36 { 1 } else { (400 / self.size.cells()).min(8) };
        let mut meter = Meter::new(|_| !self.watch.is_cancelled());
        let order = order::annealed(&graph, &order::lengthwise(self.size), restarts, self.seed, &mut meter);
        let (sweep, multiple) = self.sweep(&graph, &order.map_err(|Stopped| Error::Cancelled)?);
        let is_small = self.size.cells() <= ALWAYS_COUNTED_CELLS;
        let (slots, budget) =
            if is_small { (exact::MAX_SLOTS, usize::MAX) } else { (MAX_TRIED_SLOTS, MAX_TRIED_STATES) };
        let report = |_, done: usize| self.watch.advance(done as u64, sweep.choices.len() as u64).is_ok();
        let loops = (sweep.slots <= slots).then(|| exact::count(&sweep, budget, report)).flatten();
        self.watch.check()?;
        Ok(BigUint::from(loops.ok_or_else(out_of_reach)?) * multiple)
    }

    /// The exact number that take each 5x5 block whole, which is a lower bound on the total.
    ///
    /// # Errors
    /// [`Error::Unsupported`] unless both sides are multiples of 5, and [`Error::Limit`] if the
    /// orderings are too many. Every board up to 20x20 is in reach.
    pub fn composed(&self) -> Result<BigUint, Error> {
        let Size { rows, cols } = self.size;
        if !rows.is_multiple_of(5) || !cols.is_multiple_of(5) {
            return Err(Error::Unsupported(format!(
                "`composed()` needs sides that are multiples of 5; for {} use `estimate()`",
                self.size
            )));
        }
        if let Some(count) = self.trivial()? {
            return Ok(count.into());
        }
        let composer =
            (self.size.cells() <= 25 * composed::MAX_BLOCKS).then(|| Composer::new(self.size, self.watch));
        // The library holds the reverse of each tile, so either end can be the start.
        let count =
            composer.and_then(|mut composer| match (self.start.or(self.end), self.start.and(self.end)) {
                (None, _) if self.closed => composer.closed(),
                (Some(start), None) if self.closed => {
                    composer.count(Some(start), Some(&self.size.hops_from(start).collect::<Vec<_>>()))
                }
                (start, end) => composer.count(start, end.as_ref().map(std::slice::from_ref)),
            });
        self.watch.check()?;
        count.ok_or_else(|| {
            Error::Limit(format!(
                "{} has too many orderings to count; `composed()` reaches 20x20, and `estimate()` 25x25",
                self.size
            ))
        })
    }

    /// A count by `method`, such as [`Count::exact`], for each start cell in reading order.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if a start is set, and any error of `method`.
    pub fn by_start(
        &self,
        method: impl Fn(&Count<'_>) -> Result<BigUint, Error>,
    ) -> Result<Vec<BigUint>, Error> {
        if self.start.is_some() {
            return Err(Error::Unsupported("`by_start()` counts every start; drop `start()`".into()));
        }
        if self.size.cells() > 25 * composed::MAX_BLOCKS {
            return Err(Error::Limit(
                "`by_start()` takes up to 3,200 cells; count one `start()` at a time".into(),
            ));
        }
        // Starts that are images of each other, under a symmetry that keeps the end, count the same.
        let class = |start: Cell| {
            let keeps_end = |&(index, _): &(usize, Cell)| {
                self.end.is_none_or(|end| self.size.images(end).nth(index) == Some(end))
            };
            self.size
                .images(start)
                .enumerate()
                .filter(keeps_end)
                .map(|(_, image)| image)
                .min()
                .unwrap_or(start)
        };
        let mut counts: BTreeMap<Cell, BigUint> =
            self.size.iter().map(|start| (class(start), BigUint::ZERO)).collect();
        let classes = counts.len() as u64;
        for (done, (&start, count)) in (0..).zip(&mut counts) {
            let report =
                |part: u64, parts: u64| self.watch.report(done * 100 + part * 100 / parts, classes * 100);
            *count = method(&Count { start: Some(start), watch: self.watch.progress(&report), ..*self })?;
        }
        Ok(self.size.iter().map(|start| counts[&class(start)].clone()).collect())
    }

    /// An estimate from `samples` samples, raised to at least 3,200. The default takes about ten
    /// seconds on two cores. The result depends on the seed, and not on the number of cores.
    ///
    /// # Errors
    /// [`Error::Limit`] past 625 cells or 20,000,000 samples, and [`Error::GaveUp`] if no sample
    /// became a tour.
    pub fn estimate(&self, samples: impl Into<Option<u64>>) -> Result<Estimate, Error> {
        let certain =
            |count: u8| Estimate { value: count.into(), low: count.into(), high: count.into(), samples: 0 };
        if let Some(count) = self.trivial()? {
            return Ok(certain(count));
        }
        if self.size.cells() > MAX_ESTIMATED_CELLS {
            return Err(Error::Limit(format!(
                "`estimate()` takes up to 625 cells, such as 25x25, and {} has more",
                self.size
            )));
        }
        if let Err(Error::NoTour(_)) =
            Request::new(self.size).start(self.start).end(self.end).closed(self.closed).build()
        {
            return Ok(certain(0));
        }
        let (sweep, multiple) = self.sweep(&Graph::of_hops(self.size), &order::lengthwise(self.size));
        let samples = match samples.into() {
            None => (DEFAULT_WORK / sweep.choices.len() as u64).min(MAX_DEFAULT_SAMPLES),
            Some(samples @ 1..) if samples <= *SAMPLES.end() => samples.max(*SAMPLES.start()),
            Some(_) => return Err(Error::Limit("`samples()` must be from 1 to 20,000,000".into())),
        };

        let (estimator, population) = (Estimator::new(&sweep), samples.div_ceil(RUNS));
        let threads = parallel::thread_count(0).min(8);
        // Each thread holds its population twice over, and a weight for each member.
        if !memory::is_available(threads as u64 * population * (2 * sweep.slots as u64 + 8)) {
            return Err(Error::Limit(
                "there is too little memory for so many samples; use fewer `samples()`".into(),
            ));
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
                self.watch.advance((run + 1) * population, RUNS * population)
            },
        )?;

        let value = values.iter().sum::<f64>() / RUNS as f64;
        if value == 0.0 {
            return Err(Error::GaveUp("no sample became a tour; use more `samples()`".into()));
        }
        let variance = values.iter().map(|run| (run / value - 1.0).powi(2)).sum::<f64>() / (RUNS - 1) as f64;
        // Runs are skewed upwards, so the interval is symmetric in the logarithm.
        let spread = (T_975 * (variance / RUNS as f64).sqrt()).exp();
        Ok(Estimate { value, low: value / spread, high: value * spread, samples: RUNS * population })
    }

    /// The count, where it needs no sweep.
    fn trivial(&self) -> Result<Option<u8>, Error> {
        match crate::grid::check_ends(self.size, self.start, self.end, self.closed) {
            Ok(()) => Ok((self.size.cells() == 1).then_some(1)),
            Err(Error::NoTour(_)) => Ok(Some(0)),
            Err(error) => Err(error),
        }
    }

    /// The sweep, and the number of tours that each of its loops stands for.
    fn sweep(&self, graph: &Graph, order: &[Node]) -> (Sweep, u64) {
        let ends = [self.start, self.end].map(|cell| cell.map(|cell| self.size.index(cell) as Node));
        let (loops, multiple) = loops_of_tours(&ends, self.closed, graph.len());
        (Sweep::new(graph, order, loops), multiple)
    }
}
