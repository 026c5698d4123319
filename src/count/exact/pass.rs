//! Takes states through the stages, on threads.
//!
//! A stage leaves the degrees of untouched slots as they are, so states that differ in those never merge.
//! Sorting states into bins by them lets each bin be merged in a small table of its own. All the others
//! lie in plain lists, and are freed as they are read.

use std::cmp::Reverse;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::stage::Stage;
use super::state::{Degrees, State, Word};
use super::{Allowance, Failure, Filter};
use crate::Error;
use crate::support::{memory, parallel};

/// A bin of this many states is merged within a core's cache.
const BIN_STATES: usize = 4 << 10;
const MAX_BINS: usize = 1 << 13;

/// Lists grow by chunks of one size, which waste little and are easily used again.
const CHUNK: usize = 255;

/// Fewer states than this do not repay a thread.
const SHARED_STATES: usize = 16 << 10;

/// Each thread's table and results take about this many times the memory of the states that they hold.
const WORKING_COPIES: usize = 7;

/// Frontiers, each with the number of ways to reach it.
type Bin<W> = Vec<Vec<(W, W)>>;

/// A frontier after a stage.
#[derive(Clone, Copy)]
struct Reached<W> {
    key: W,
    ways: W,
    next_bin: u16,
}

/// What one bin led to.
#[derive(Default)]
struct Merged<W> {
    states: Vec<Reached<W>>,
    failure: Option<Failure>,
}

/// The loops whose frontiers pass `filters`. `may_go_on` is told each stage and its work, bit by bit.
pub(super) fn run<W: Word>(
    stages: &[Stage<'_>],
    filters: &[Filter],
    allowance: Allowance,
    may_go_on: &mut dyn FnMut(usize, usize) -> bool,
) -> Result<u128, Failure> {
    let mut bins: Vec<Bin<W>> = vec![vec![vec![(W::from(0), W::from(1))]]];
    let len = |bin: &Bin<W>| bin.iter().map(Vec::len).sum::<usize>();
    for (index, stage) in stages.iter().enumerate() {
        // Large bins go first, while there is most room, and threads get bins of like size.
        bins.retain(|bin| !bin.is_empty());
        bins.sort_by_cached_key(|bin| Reverse(len(bin)));
        let lens: Vec<usize> = bins.iter().map(len).collect();
        let (mut held, waiting): (usize, Vec<_>) = (
            lens.iter().sum(),
            bins.into_iter().map(Mutex::new).collect(),
        );
        let threads = allowance.threads.min(1 + held / SHARED_STATES);
        let most = usize::try_from(allowance.bytes).unwrap_or(usize::MAX) / size_of::<(W, W)>();
        let task = Task {
            index,
            stage,
            filters: filters
                .iter()
                .filter(|filter| filter.stage == index)
                .copied()
                .collect(),
            untouched: stage.live & !stages.get(index + 1).map_or(0, |next| next.touched),
            bins: (1 + held / BIN_STATES).min(MAX_BINS),
            most: most / (1 + WORKING_COPIES),
        };
        if !memory::is_available(
            (most.min(2 * held).saturating_sub(held) * size_of::<(W, W)>()) as u64,
        ) {
            return Err(Failure::Refused);
        }

        bins = vec![Vec::new(); task.bins];
        let new_worker = || {
            let (mut scratch, task, waiting) = (Scratch::default(), &task, &waiting);
            Ok(move |job: u64, merged: &mut Merged<W>| {
                let bin = waiting[job as usize]
                    .lock()
                    .map(|mut bin| std::mem::take(&mut *bin));
                merged.failure = merge(
                    task,
                    bin.unwrap_or_default(),
                    &mut scratch,
                    &mut merged.states,
                )
                .err();
                Ok(())
            })
        };
        let (mut failure, mut largest) = (None, 0);
        let outcome = parallel::in_order(
            lens.len() as u64,
            threads,
            new_worker,
            |job, merged: &Merged<W>| {
                held = held + merged.states.len() - lens[job as usize];
                largest = largest.max(merged.states.len());
                let is_full =
                    held + task.bins * CHUNK / 2 + largest * threads * WORKING_COPIES > most;
                failure = merged
                    .failure
                    .or(is_full.then_some(Failure::Full { stage: index }))
                    .or_else(|| {
                        let goes_on = may_go_on(index, lens[job as usize] * stage.choices.len());
                        if goes_on {
                            sort_into(&mut bins, &merged.states).err()
                        } else {
                            Some(Failure::Stopped)
                        }
                    });
                failure.map_or(Ok(()), |_| Err(Error::Cancelled))
            },
        );
        outcome.map_err(|_| failure.unwrap_or(Failure::Stopped))?;
    }
    Ok(bins
        .iter()
        .flatten()
        .flatten()
        .map(|&(_, ways)| ways.into())
        .sum())
}

fn sort_into<W: Word>(bins: &mut [Bin<W>], states: &[Reached<W>]) -> Result<(), Failure> {
    for &Reached {
        key,
        ways,
        next_bin,
    } in states
    {
        let bin = &mut bins[usize::from(next_bin)];
        match bin.last_mut() {
            Some(chunk) if chunk.len() < CHUNK => chunk.push((key, ways)),
            _ => {
                let mut chunk = Vec::new();
                chunk
                    .try_reserve_exact(CHUNK)
                    .and(bin.try_reserve(1))
                    .map_err(|_| Failure::Refused)?;
                chunk.push((key, ways));
                bin.push(chunk);
            }
        }
    }
    Ok(())
}

/// A stage, with what this pass adds to it.
struct Task<'a> {
    index: usize,
    stage: &'a Stage<'a>,
    filters: Vec<Filter>,
    /// The slots that the next stage does not touch, and the number of its bins.
    untouched: u32,
    bins: usize,
    /// The most states that one bin may lead to.
    most: usize,
}

impl Task<'_> {
    #[inline(always)]
    fn bin(&self, Degrees { fresh, full }: Degrees) -> u16 {
        let degrees = u64::from(fresh & self.untouched) << 32 | u64::from(full & self.untouched);
        crate::support::seed::below(
            crate::support::seed::Seed::FIXED.word(degrees) as u32,
            self.bins,
        ) as u16
    }
}

/// What a thread keeps from bin to bin.
#[derive(Default)]
struct Scratch<W> {
    states: Vec<State>,
    spare: Vec<State>,
    reached: Vec<Reached<W>>,
    places: FxHashMap<W, u32>,
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn merge<W: Word>(
    task: &Task<'_>,
    bin: Bin<W>,
    scratch: &mut Scratch<W>,
    merged: &mut Vec<Reached<W>>,
) -> Result<(), Failure> {
    let Scratch {
        states,
        spare,
        reached,
        places,
    } = scratch;
    merged.clear();
    places.clear();
    places.shrink_to(2 * CHUNK * bin.len());
    let mut overflows = false;
    for chunk in bin {
        states.resize(states.len().max(CHUNK), State::default());
        for ((&(key, _), state), origin) in chunk.iter().zip(&mut *states).zip(0..=u8::MAX) {
            state.unpack(key, origin);
        }
        let len = task.stage.follow(states, chunk.len(), spare);

        let mut kept = 0;
        for at in 0..len {
            let (state, degrees) = (states[at], states[at].degrees());
            states[kept] = state;
            kept += usize::from(
                task.stage.can_go_on(degrees)
                    & task.filters.iter().all(|filter| filter.admits(degrees)),
            );
        }
        reached.clear();
        for state in &states[..kept] {
            reached.push(Reached {
                key: state.pack(),
                ways: chunk[state.origin()].1,
                next_bin: task.bin(state.degrees()),
            });
        }

        places
            .try_reserve(kept)
            .ok()
            .and(merged.try_reserve(kept).ok())
            .ok_or(Failure::Refused)?;
        // A loop of its own lets the table's cache misses overlap.
        for &new in &*reached {
            let place = *places.entry(new.key).or_insert(merged.len() as u32) as usize;
            if let Some(Reached { ways: total, .. }) = merged.get_mut(place) {
                let (sum, carry) = total.overflowing_add(new.ways);
                (*total, overflows) = (sum, overflows | carry);
            } else {
                merged.push(new);
            }
        }
        if merged.len() > task.most.min(i32::MAX as usize) {
            return Err(Failure::Full { stage: task.index });
        }
    }
    if overflows {
        Err(Failure::Overflow)
    } else {
        Ok(())
    }
}
