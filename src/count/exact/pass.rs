//! Runs one pass of the exact count: takes all the states through every stage, on threads.
//!
//! Between stages the states lie in [bins](super::bin). In a stage, each bin is a job for some
//! thread. The calling thread takes the results in order and sorts them into the next stage's bins.
//! It also keeps count of the states in memory, and ends the pass if they outgrow the allowance.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::bin::{self, Bin, CHUNK_STATES, Reached, Scratch, Stored, Task};
use super::stage::Stage;
use super::state::Word;
use super::{Allowance, Failure, Filter};
use crate::Error;
use crate::support::{memory, parallel};

/// The average number of the exact count's states to put in one [`Bin`], a group that is merged in
/// a hash table of its own. A table of this size fits a core's cache.
const STATES_PER_BIN: usize = 4 << 10;
const MAX_BINS: usize = 1 << 13;

/// The number of states that the exact count must hold for each extra thread that it uses. Fewer do
/// not repay one.
const STATES_PER_THREAD: usize = 16 << 10;

/// In the exact count, the memory that a thread needs for its hash table and its results, as a
/// multiple of the memory that the same states fill once they are stored.
const WORKING_COPIES: usize = 7;

/// Runs the exact count once through all its `stages`, and returns the number of loops whose states
/// pass `filters`. A count that is short of memory adds up several such passes.
///
/// After each bin, `may_go_on` is told the index of the stage and the work done (states times
/// edges). The pass stops if it returns false.
pub(super) fn run<W: Word>(
    stages: &[Stage<'_>],
    filters: &[Filter],
    allowance: Allowance,
    may_go_on: &mut dyn FnMut(usize, usize) -> bool,
) -> Result<u128, Failure> {
    let bytes = usize::try_from(allowance.bytes).unwrap_or(usize::MAX);
    let pass = Pass {
        stages,
        filters,
        max_states: bytes / size_of::<Stored<W>>(),
        max_threads: allowance.threads,
    };
    let empty_frontier = Stored {
        key: W::from(0),
        ways: W::from(1),
    };
    let mut bins: Vec<Bin<W>> = vec![vec![vec![empty_frontier]]];
    for stage_index in 0..stages.len() {
        bins = pass.run_stage(stage_index, Queue::new(bins), may_go_on)?;
    }
    let last_states = bins.iter().flatten().flatten();
    Ok(last_states.map(|state| state.ways.into()).sum())
}

/// The settings that stay the same through one pass of the exact count. A pass decides every edge,
/// and counts the loops that its filters admit.
struct Pass<'a> {
    stages: &'a [Stage<'a>],
    filters: &'a [Filter],
    /// The number of stored states that would fill the whole allowance of memory.
    max_states: usize,
    max_threads: usize,
}

/// What a thread of the exact count hands back for one [`Bin`] of states: the merged states to
/// which they lead, unless there is a failure.
#[derive(Default)]
struct BinResult<W> {
    states: Vec<Reached<W>>,
    failure: Option<Failure>,
}

impl Pass<'_> {
    /// Takes all the exact count's states, which are in `queue`, through the edges of stage number
    /// `stage_index`, on threads. Returns the merged results, sorted into bins for the next stage.
    /// `may_go_on` is as for [`run`].
    fn run_stage<W: Word>(
        &self,
        stage_index: usize,
        queue: Queue<W>,
        may_go_on: &mut dyn FnMut(usize, usize) -> bool,
    ) -> Result<Vec<Bin<W>>, Failure> {
        let mut states_held: usize = queue.lens.iter().sum();
        let threads = self.max_threads.min(1 + states_held / STATES_PER_THREAD);
        let task = &self.task(stage_index, states_held);
        self.check_room_to_double::<W>(states_held)?;

        let queue = &queue;
        let new_worker = || {
            let mut scratch = Scratch::default();
            Ok(move |job: u64, result: &mut BinResult<W>| {
                let bin = queue.take(job as usize);
                result.failure = bin::advance(task, bin, &mut scratch, &mut result.states).err();
                Ok(())
            })
        };

        let mut next_bins = vec![Vec::new(); task.next_bin_count];
        // The last chunk of a bin is half empty, on average.
        let unused_room = task.next_bin_count * CHUNK_STATES / 2;
        let mut largest_result = 0;
        let mut accept = |bin_len: usize, result: &BinResult<W>| {
            if let Some(failure) = result.failure {
                return Err(failure);
            }
            states_held = states_held + result.states.len() - bin_len;
            largest_result = largest_result.max(result.states.len());
            let working_room = largest_result * threads * WORKING_COPIES;
            if states_held + unused_room + working_room > self.max_states {
                return Err(Failure::Full { stage: stage_index });
            }
            if !may_go_on(stage_index, bin_len * task.stage.edge_count()) {
                return Err(Failure::Stopped);
            }
            bin::store(&mut next_bins, &result.states)
        };

        // `in_order` can only be stopped by an `Error`, so the real failure is kept aside.
        let mut failure = Failure::Stopped;
        let jobs = queue.lens.len() as u64;
        let outcome = parallel::in_order(jobs, threads, new_worker, |job, result| {
            if let Err(cause) = accept(queue.lens[job as usize], result) {
                failure = cause;
                return Err(Error::Cancelled);
            }
            Ok(())
        });
        match outcome {
            Ok(()) => Ok(next_bins),
            Err(_) => Err(failure),
        }
    }

    /// What the exact count's threads must know to decide the edges of stage number `stage_index`,
    /// which `state_count` states enter.
    fn task(&self, stage_index: usize, state_count: usize) -> Task<'_> {
        let stage = &self.stages[stage_index];
        let next_stage = self.stages.get(stage_index + 1);
        let touched_next = next_stage.map_or(0, Stage::touched_slots);
        let filters = self.filters.iter().copied();
        Task {
            stage_index,
            stage,
            filters: filters
                .filter(|filter| filter.stage == stage_index)
                .collect(),
            binning_slots: stage.live_slots() & !touched_next,
            next_bin_count: (1 + state_count / STATES_PER_BIN).min(MAX_BINS),
            max_states_from_bin: self.max_states / (1 + WORKING_COPIES),
        }
    }

    /// Fails unless the system would grant the memory for the exact count's `state_count` stored
    /// states to double in number, or to reach the most that it may store if that is less.
    fn check_room_to_double<W>(&self, state_count: usize) -> Result<(), Failure> {
        let doubled = self.max_states.min(2 * state_count);
        let extra_bytes = doubled.saturating_sub(state_count) * size_of::<Stored<W>>();
        if memory::is_available(extra_bytes as u64) {
            Ok(())
        } else {
            Err(Failure::Refused)
        }
    }
}

/// The exact count's states that wait for the next edges to be decided, in bins, largest first.
/// Each [`Bin`] is one job, which any thread can take out.
struct Queue<W> {
    bins: Vec<Mutex<Bin<W>>>,
    /// The number of states that each bin had before it was taken out.
    lens: Vec<usize>,
}

impl<W> Queue<W> {
    fn new(mut bins: Vec<Bin<W>>) -> Self {
        let len = |bin: &Bin<W>| bin.iter().map(Vec::len).sum::<usize>();
        bins.retain(|bin| !bin.is_empty());
        // Large bins go first, while there is most room, and threads get bins of like size.
        bins.sort_by_cached_key(|bin| Reverse(len(bin)));
        Self {
            lens: bins.iter().map(len).collect(),
            bins: bins.into_iter().map(Mutex::new).collect(),
        }
    }

    /// Moves bin number `index`, one group of the exact count's states, out of the queue, and
    /// leaves an empty bin. Its memory can then be freed as it is read.
    fn take(&self, index: usize) -> Bin<W> {
        match self.bins[index].lock() {
            Ok(mut bin) => std::mem::take(&mut *bin),
            Err(_) => Bin::new(),
        }
    }
}
