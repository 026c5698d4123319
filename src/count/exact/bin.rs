//! Takes one bin of states through a stage, and merges the equal states that result.
//!
//! One hash table for all the states would be large, and slow to reach into. But a stage cannot
//! change how many edges a node has unless it touches that node's slot. States that differ in the
//! degree of an untouched slot therefore never merge. So before each stage the states are sorted
//! into *bins* by a hash of those degrees, and each bin is merged in a small table of its own.
//! Meanwhile the other bins lie in plain lists, which are freed as they are read.

use rustc_hash::FxHashMap;

use super::stage::Stage;
use super::state::{Degrees, State, Word};
use super::{Failure, Filter};
use crate::support::seed::{self, Seed};

/// The most states of the exact count in one chunk of a [`Bin`]. Chunks of one size waste little
/// memory, and the allocator easily uses them again. An index within a chunk must fit a byte.
pub(super) const CHUNK_STATES: usize = 255;

/// A state of the exact count, packed for storage, with the number of ways to reach it.
#[derive(Clone, Copy)]
pub(super) struct Stored<W> {
    /// The state, as [`State::pack`] gives it.
    pub(super) key: W,
    pub(super) ways: W,
}

/// A group of the exact count's states, stored in chunks. After the next stage of edges, a state
/// that came from this group can equal only another that came from it. So one thread can merge them
/// all in a small hash table.
pub(super) type Bin<W> = Vec<Vec<Stored<W>>>;

/// A packed state that the exact count has just reached, with the number of ways to reach it, and
/// the [`Bin`] in which it is to be stored.
#[derive(Clone, Copy)]
pub(super) struct Reached<W> {
    /// The state, as [`State::pack`] gives it.
    key: W,
    ways: W,
    /// The index of the bin in which the state is to wait for the next stage.
    next_bin: u16,
}

/// Appends each of the exact count's new `states` to the one of `bins` that it names. Fails if the
/// system refuses memory.
pub(super) fn store<W: Word>(bins: &mut [Bin<W>], states: &[Reached<W>]) -> Result<(), Failure> {
    for state in states {
        let bin = &mut bins[usize::from(state.next_bin)];
        let stored = Stored {
            key: state.key,
            ways: state.ways,
        };
        match bin.last_mut() {
            Some(chunk) if chunk.len() < CHUNK_STATES => chunk.push(stored),
            _ => {
                let mut chunk = Vec::new();
                chunk
                    .try_reserve_exact(CHUNK_STATES)
                    .map_err(|_| Failure::Refused)?;
                bin.try_reserve(1).map_err(|_| Failure::Refused)?;
                chunk.push(stored);
                bin.push(chunk);
            }
        }
    }
    Ok(())
}

/// All that a thread of the exact count must know to take a group of states (a [`Bin`]) through a
/// few more edges (a [`Stage`]), and to sort the results into new groups.
pub(super) struct Task<'a> {
    pub(super) stage_index: usize,
    pub(super) stage: &'a Stage<'a>,
    /// The pass's filters that apply after this stage.
    pub(super) filters: Vec<Filter>,
    /// The set of slots that are in use after this stage, and that the next stage does not touch.
    /// Their degrees choose the bin of each resulting state.
    pub(super) binning_slots: u32,
    /// The number of bins into which the resulting states are sorted for the next stage.
    pub(super) next_bin_count: usize,
    /// The most states to which one bin may lead before the pass is out of memory.
    pub(super) max_states_from_bin: usize,
}

impl Task<'_> {
    /// The index of the group, or [`Bin`], in which the exact count stores a state with these
    /// `degrees`. It is a hash of how many edges each node has taken, for the nodes that the next
    /// [`Stage`] of edges does not touch. So states that could become equal there share a group.
    #[inline]
    fn next_bin(&self, degrees: Degrees) -> u16 {
        let fresh = u64::from(degrees.fresh & self.binning_slots);
        let full = u64::from(degrees.full & self.binning_slots);
        let hash = Seed::FIXED.word(fresh << 32 | full);
        seed::below(hash as u32, self.next_bin_count) as u16
    }

    /// Moves to the front of the exact count's `states` those that may still lead to a loop and
    /// that pass this task's filters, and returns their number. Every state is copied, which saves
    /// a branch.
    #[inline]
    fn keep_viable(&self, states: &mut [State]) -> usize {
        let mut kept = 0;
        for index in 0..states.len() {
            let state = states[index];
            let degrees = states[index].degrees();
            states[kept] = state;
            let can_go_on = self.stage.can_go_on(degrees);
            let is_admitted = self.filters.iter().all(|filter| filter.admits(degrees));
            kept += usize::from(can_go_on & is_admitted);
        }
        kept
    }
}

/// The buffers in which one thread of the exact count unpacks, advances and merges states. It uses
/// them for job after job, to save allocating them.
#[derive(Default)]
pub(super) struct Scratch<W> {
    /// The unpacked states of one chunk, and then the states to which the stage leads from them.
    states: Vec<State>,
    /// Working space for [`Stage::follow`].
    spare: Vec<State>,
    /// The packed states to which one chunk has led, before equal ones are merged.
    reached: Vec<Reached<W>>,
    /// For each packed state to which the bin has led so far, its index in the list of results.
    indices: FxHashMap<W, u32>,
}

/// One job of the exact count: decides the edges of `task` in every legal way, for each state of
/// `bin`. Fills `merged` with each different state that results, and the total number of ways to
/// reach it. States that can lead to no loop, or that the task's filters refuse, are left out.
/// Fails if memory runs out, or a number of ways overflows `W`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn advance<W: Word>(
    task: &Task<'_>,
    bin: Bin<W>,
    scratch: &mut Scratch<W>,
    merged: &mut Vec<Reached<W>>,
) -> Result<(), Failure> {
    let Scratch {
        states,
        spare,
        reached,
        indices,
    } = scratch;
    merged.clear();
    indices.clear();
    indices.shrink_to(2 * CHUNK_STATES * bin.len());
    let mut has_overflowed = false;
    for chunk in bin {
        states.resize(states.len().max(CHUNK_STATES), State::default());
        for ((stored, state), origin) in chunk.iter().zip(&mut *states).zip(0..=u8::MAX) {
            state.unpack(stored.key, origin);
        }
        let len = task.stage.follow(states, chunk.len(), spare);
        let kept = task.keep_viable(&mut states[..len]);

        reached.clear();
        for state in &states[..kept] {
            reached.push(Reached {
                key: state.pack(),
                ways: chunk[state.origin()].ways,
                next_bin: task.next_bin(state.degrees()),
            });
        }

        indices.try_reserve(kept).map_err(|_| Failure::Refused)?;
        merged.try_reserve(kept).map_err(|_| Failure::Refused)?;
        // Merging has a loop of its own, which lets the table's cache misses overlap.
        for &new in &*reached {
            let index = *indices.entry(new.key).or_insert(merged.len() as u32);
            if let Some(known) = merged.get_mut(index as usize) {
                let (sum, carry) = known.ways.overflowing_add(new.ways);
                known.ways = sum;
                has_overflowed |= carry;
            } else {
                merged.push(new);
            }
        }
        // The second limit keeps the table's indices well within 32 bits.
        if merged.len() > task.max_states_from_bin.min(i32::MAX as usize) {
            return Err(Failure::Full {
                stage: task.stage_index,
            });
        }
    }
    if has_overflowed {
        Err(Failure::Overflow)
    } else {
        Ok(())
    }
}
