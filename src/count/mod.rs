//! Counts tours: exactly, as a lower bound, or by estimate. Every number is computed.
//!
//! | Question | Method | Files |
//! | --- | --- | --- |
//! | [`Count::exact`] | Dynamic programming along a sweep | `exact/`, `order.rs`, `reach.rs` |
//! | [`Count::estimate`] | Random choices along a sweep | `runs.rs`, `estimate.rs`, `beliefs.rs` |
//! | [`Count::composed`] | Dynamic programming over sets of blocks | `composed.rs` |
//! | [`Count::by_start`] | Any of those, for each start | `by_start.rs`, `start_counts.rs` |
//! | [`Orderings`] | The exact count, on the graph of blocks | `orderings.rs`, `graphs.rs` |
//!
//! A *sweep* decides a graph's edges one at a time. To learn how, read `loops.rs`, `frontier.rs`
//! and `sweep.rs`, and then the worked example at the head of `exact/mod.rs`.

mod beliefs;
mod by_start;
mod composed;
mod estimate;
mod exact;
mod frontier;
mod graphs;
mod loops;
mod order;
mod orderings;
mod reach;
mod runs;
mod start_counts;
mod sweep;

pub(crate) use graphs::{is_small_enough_for_paths, paths};
pub use orderings::Orderings;
pub use runs::Estimate;
pub use start_counts::StartCounts;

use num_bigint::BigUint;

use crate::base::{Wanted, check_ends, message};
use crate::search::{CellGraph, Node};
use crate::support::parallel;
use crate::support::seed::Seed;
use crate::{Advice, Cell, Error, Size, Watch};
use composed::Composer;
use exact::{Allowance, Failure};
use loops::TourEnds;
use order::Forecast;
use sweep::Sweep;

/// The most cells that a board may have for its number of tours to be estimated. That of a larger
/// board might overflow an `f64`.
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

    /// Grants an exact count this many bytes, and all the time that it needs. Where its states do
    /// not fit, it makes several passes.
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self {
            memory: bytes.into(),
            ..self
        }
    }

    /// Has `watch` follow the work, and perhaps cancel it. It is told the work done so far, and the
    /// work in all.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// The exact number. It takes up to 2 GB and about half a minute, unless [`Self::memory`]
    /// grants more. Every board of up to 50 cells is within that.
    ///
    /// # Errors
    /// [`Error::Limit`] for a board out of reach, and [`Error::OffBoard`] for an end off it.
    pub fn exact(&self) -> Result<BigUint, Error> {
        if let Some(count) = self.trivial_count()? {
            return Ok(count.into());
        }
        reach::check_size(self.size)?;
        let graph = CellGraph::of_hops(self.size);
        let threads = parallel::thread_count(self.threads);
        let order = self.affordable_order(&graph, threads)?;
        let ends = self.tour_ends();
        let sweep = Sweep::new(&graph, &order, ends.loops());
        let loops = self.count_loops(&sweep, threads)?;
        Ok(BigUint::from(loops) * ends.tours_per_loop(graph.len()))
    }

    /// The exact number that take each 5x5 block whole, which is a lower bound on the total.
    ///
    /// # Errors
    /// [`Error::Unsupported`] unless both sides are multiples of 5, and [`Error::Limit`] if the
    /// orderings are too many. Every board up to 20x20 is in reach.
    pub fn composed(&self) -> Result<BigUint, Error> {
        let size = self.size;
        if !composed::has_no_margins(size) {
            let cause =
                format!("a composed count needs sides that are multiples of 5, unlike {size}");
            return Err(Error::Unsupported(reach::not_composed(size, cause)));
        }
        if let Some(count) = self.trivial_count()? {
            return Ok(count.into());
        }
        let count = self.count_composed();
        self.watch.check()?;
        count.ok_or_else(|| {
            let cause =
                format!("{size} has too many orderings for a composed count, which reaches 20x20");
            Error::Limit(reach::not_composed(size, cause))
        })
    }

    /// The number of tours, if it is plain without any search: 0 if the size or the ends rule out
    /// every tour, and 1 on a board of one cell. Fails if an end is off the board.
    fn trivial_count(&self) -> Result<Option<u8>, Error> {
        let wanted = Wanted {
            start: self.start,
            end: self.end,
            closed: self.closed,
        };
        match check_ends(self.size, wanted) {
            Ok(()) if self.size.cells() == 1 => Ok(Some(1)),
            Ok(()) => Ok(None),
            Err(Error::NoTour(_)) => Ok(Some(0)),
            Err(error) => Err(error),
        }
    }

    /// The conditions on the tours' ends, with each cell as its node in the board's graph of hops.
    fn tour_ends(&self) -> TourEnds {
        let node_of = |cell: Cell| self.size.index(cell) as Node;
        TourEnds {
            start: self.start.map(node_of),
            end: self.end.map(node_of),
            closed: self.closed,
        }
    }

    /// Finds a good order in which to sweep the nodes of `graph`, the board's graph of hops. Fails
    /// if an exact count is forecast to take too much time or memory even in that order.
    fn affordable_order(&self, graph: &CellGraph, threads: usize) -> Result<Vec<Node>, Error> {
        let free_ends = if self.closed {
            0
        } else {
            usize::from(self.start.is_none()) + usize::from(self.end.is_none())
        };
        let plain = order::lengthwise(self.size);
        let seed = Seed::new(self.seed);
        let order = order::best(graph, &plain, free_ends, seed, threads, self.watch)?;
        let forecast = Forecast::new(graph, &order, free_ends);
        reach::check_work(self.size, forecast, self.memory)?;
        Ok(order)
    }

    /// The exact number of loops through every node of the graph whose edges `sweep` lists. It
    /// reports progress to the watch. It fails, with a message for the user, if memory runs out,
    /// the number overflows or the work is cancelled.
    fn count_loops(&self, sweep: &Sweep, threads: usize) -> Result<u128, Error> {
        let total = sweep.choices.len() as u64;
        let mut done = 0;
        let may_go_on = |_work: usize, share_done: f64| {
            // A pass that runs out of memory starts again, but the progress never goes back.
            done = done.max((share_done * total as f64) as u64);
            self.watch.advance(done, total).is_ok()
        };
        let allowance = Allowance::within(self.memory, threads);
        let memory = Advice::Memory { gibibytes: None };
        exact::count(sweep, allowance, may_go_on).map_err(|failure| match failure {
            Failure::Stopped => Error::Cancelled,
            Failure::Overflow => reach::too_large(self.size),
            Failure::Full { .. } => Error::Limit(message!("this exact count needs more ", memory)),
            Failure::Refused => Error::Limit(message!(
                "the system refused memory; state how much there is with ",
                memory
            )),
        })
    }

    /// The number of tours that finish each 5x5 block before they enter the next, on a board with
    /// no margins. `None` if the board has too many blocks or too many orderings, or the work is
    /// cancelled.
    fn count_composed(&self) -> Option<BigUint> {
        if self.size.cells() > composed::MAX_CELLS {
            return None;
        }
        let mut composer = Composer::new(self.size, self.watch);
        if let (Some(start), Some(end)) = (self.start, self.end) {
            return composer.count(Some(start), Some(&[end]));
        }
        // The library holds the reverse of each tile, so a lone end can serve as the start.
        let start = self.start.or(self.end);
        if !self.closed {
            return composer.count(start, None);
        }
        match start {
            Some(start) => composer.count_closed_from(start),
            None => composer.count_closed(),
        }
    }
}
