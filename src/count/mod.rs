//! Counts tours: exactly, as a lower bound, or by estimate. Every number is computed.

mod by_start;
mod composed;
mod estimate;
mod exact;
mod graphs;
mod order;
mod orderings;
mod reach;
mod runs;
mod sweep;

pub use by_start::StartCounts;
use composed::Composer;
pub use estimate::Estimate;
use exact::{Allowance, Failure};
pub(crate) use graphs::paths;
use num_bigint::BigUint;
pub use orderings::Orderings;
pub(crate) use reach::MAX_CELLS;
use sweep::Sweep;
use sweep::loops_of_tours;

use crate::Advice;
use crate::Watch;
use crate::base::message;
use crate::search::{CellGraph, Node};
use crate::support::parallel;
use crate::support::seed::Seed;
use crate::{Cell, Error, Size};

/// The count of a larger board may not fit an `f64`.
const MAX_ESTIMATED_CELLS: u64 = 625;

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
    threads: usize,
    memory: Option<u64>,
    watch: Watch<'a>,
}

impl<'a> Count<'a> {
    /// All the tours of a board of `size`.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            start: None,
            end: None,
            closed: false,
            seed: 0,
            threads: 0,
            memory: None,
            watch: Watch::default(),
        }
    }

    /// Only tours that start in `cell`.
    pub fn start(self, cell: impl Into<Option<Cell>>) -> Self {
        Self {
            start: cell.into(),
            ..self
        }
    }

    /// Only tours that end in `cell`.
    pub fn end(self, cell: impl Into<Option<Cell>>) -> Self {
        Self {
            end: cell.into(),
            ..self
        }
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

    /// Uses up to this many threads. The default, 0, is one for each core. It changes no result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Grants an exact count this many bytes, and all the time that it needs. Where its states do not fit,
    /// it makes several passes.
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self {
            memory: bytes.into(),
            ..self
        }
    }

    /// Has `watch` follow the work, and perhaps cancel it. It is told the work done so far, and the work in all.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// The exact number. It takes up to 2 GB and about half a minute, unless [`Self::memory`] grants more.
    /// Every board of up to 50 cells is within that.
    ///
    /// # Errors
    /// [`Error::Limit`] for a board out of reach, and [`Error::OffBoard`] for an end off it.
    pub fn exact(&self) -> Result<BigUint, Error> {
        if let Some(count) = self.trivial()? {
            return Ok(count.into());
        }
        reach::check_size(self.size)?;
        let (graph, threads) = (
            CellGraph::of_hops(self.size),
            parallel::thread_count(self.threads),
        );
        let free_ends = [self.start, self.end]
            .iter()
            .filter(|end| end.is_none() && !self.closed)
            .count();
        let plain = order::lengthwise(self.size);
        let (order, forecast) = order::best(
            &graph,
            &plain,
            free_ends,
            Seed::new(self.seed),
            threads,
            self.watch,
        )?;
        reach::check_work(self.size, forecast, self.memory)?;

        let (sweep, multiple) = self.sweep(&graph, &order);
        let (steps, mut done) = (sweep.choices.len() as u64, 0);
        let loops = exact::count(
            &sweep,
            Allowance::within(self.memory, threads),
            |_, share| {
                done = done.max((share * steps as f64) as u64);
                self.watch.advance(done, steps).is_ok()
            },
        );
        loops
            .map(|loops| BigUint::from(loops) * multiple)
            .map_err(|failure| match failure {
                Failure::Stopped => Error::Cancelled,
                Failure::Overflow => reach::too_large(self.size),
                Failure::Full { .. } => Error::Limit(message!(
                    "this exact count needs more ",
                    Advice::Memory { gibibytes: None }
                )),
                Failure::Refused => Error::Limit(message!(
                    "the system refused memory; state how much there is with ",
                    Advice::Memory { gibibytes: None }
                )),
            })
    }

    /// The exact number that take each 5x5 block whole, which is a lower bound on the total.
    ///
    /// # Errors
    /// [`Error::Unsupported`] unless both sides are multiples of 5, and [`Error::Limit`] if the
    /// orderings are too many. Every board up to 20x20 is in reach.
    pub fn composed(&self) -> Result<BigUint, Error> {
        let Size { rows, cols } = self.size;
        if !rows.is_multiple_of(5) || !cols.is_multiple_of(5) {
            let cause = format!(
                "a composed count needs sides that are multiples of 5, unlike {}",
                self.size
            );
            return Err(Error::Unsupported(reach::not_composed(self.size, cause)));
        }
        if let Some(count) = self.trivial()? {
            return Ok(count.into());
        }
        let composer = (self.size.cells() <= 25 * composed::MAX_BLOCKS)
            .then(|| Composer::new(self.size, self.watch));
        // The library holds the reverse of each tile, so either end can be the start.
        let count = composer.and_then(|mut composer| {
            match (self.start.or(self.end), self.start.and(self.end)) {
                (None, _) if self.closed => composer.closed(),
                (Some(start), None) if self.closed => composer.count(
                    Some(start),
                    Some(&self.size.hops_from(start).collect::<Vec<_>>()),
                ),
                (start, end) => composer.count(start, end.as_ref().map(std::slice::from_ref)),
            }
        });
        self.watch.check()?;
        count.ok_or_else(|| {
            let cause = format!(
                "{} has too many orderings for a composed count, which reaches 20x20",
                self.size
            );
            Error::Limit(reach::not_composed(self.size, cause))
        })
    }

    /// The count, where it needs no sweep.
    fn trivial(&self) -> Result<Option<u8>, Error> {
        match crate::base::check_ends(self.size, self.start, self.end, self.closed) {
            Ok(()) => Ok((self.size.cells() == 1).then_some(1)),
            Err(Error::NoTour(_)) => Ok(Some(0)),
            Err(error) => Err(error),
        }
    }

    /// The sweep, and the number of tours that each of its loops stands for.
    fn sweep(&self, graph: &CellGraph, order: &[Node]) -> (Sweep, u64) {
        let ends =
            [self.start, self.end].map(|cell| cell.map(|cell| self.size.index(cell) as Node));
        let (loops, multiple) = loops_of_tours(&ends, self.closed, graph.len());
        (Sweep::new(graph, order, loops), multiple)
    }
}
