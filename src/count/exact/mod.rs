//! Counts the loops through every node of a graph exactly, without listing them.
//!
//! This is dynamic programming along a [`Sweep`], which takes or skips one edge after another. A
//! *state* is a code for each node of the [frontier](super::frontier). Two sets of edges that lead
//! to the same state can be finished in the same ways, so we keep each state once, with the number
//! of *ways* to reach it. Equal states are merged after each *stage*: a run of edges that ends
//! when a node has had its last edge, and leaves the frontier.
//!
//! # A worked example
//!
//! ```text
//! A───B      The edges are decided in three stages:
//! │ ╳ │
//! C───D      AB AC BC AD, and A leaves  |  BD, and B leaves  |  CD, and C and D leave
//! ```
//!
//! Of the 16 ways to decide the first stage, only three give A two edges, close no short cycle, and
//! leave B, C and D able to get two. Below, `B~C` says that a partial path ends at B and at C.
//!
//! ```text
//! taken       after stage 1                   after stage 2              after stage 3
//!
//! AB AC       B~C, D fresh: 1 way ─take BD─┐
//!                                          ├─ C~D: 2 ways ─────take CD─┐
//! AB BC AD    C~D, B full:  1 way ─skip BD─┘                           ├─ empty: 3 ways
//!                                                                      │
//! AC BC AD    B~D, C full:  1 way ─take BD─── C, D full: 1 way skip CD─┘
//! ```
//!
//! The first two rows took different edges, but after stage 2 nothing tells them apart, and their
//! future is worked out once. The last frontier is empty, and its 3 ways are the graph's 3 loops.
//!
//! # When the states do not fit in memory
//!
//! A *pass* is one run through all the stages. If a pass runs out of room, we choose a slot and a
//! stage. In any loop, that slot's node has taken 0, 1 or 2 edges by the end of that stage. Each of
//! the three cases gets a pass of its own, with a [`Filter`] that drops the states of the other
//! two, and their counts add up. Such a pass may be split again.
//!
//! | File | Job |
//! | --- | --- |
//! | `state.rs` | One state, as bytes to work on and as a packed word to store |
//! | `stage.rs` | Finds the states to which a stage leads, and drops the hopeless ones |
//! | `bin.rs` | Takes one bin of states through a stage, and merges the equal results |
//! | `pass.rs` | Takes all the bins through every stage, on threads and within the memory |

mod bin;
mod pass;
mod stage;
mod state;

use stage::Stage;
use state::{Degrees, Word};

use super::sweep::Sweep;

/// The bytes of memory that an exact count may use unless the user grants another amount.
const DEFAULT_BYTES: u64 = 2_000_000_000;

/// Of the memory that the user grants to an exact count, the bytes that are left for the rest of
/// the process.
const PROCESS_BYTES: u64 = 24 << 20;

/// The number of values, 0, 1 and 2, that a node's count of used edges can have. An exact count
/// that runs out of memory chooses a node, and is split into one smaller pass for each value there.
const DEGREES: u32 = 3;

/// The memory and the threads that an exact count may use.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    bytes: u64,
    threads: usize,
}

impl Allowance {
    /// The allowance for a count whose whole process is `granted` a number of bytes, or
    /// [`DEFAULT_BYTES`] if `granted` is `None`. The count gets seven eighths of the grant, less
    /// [`PROCESS_BYTES`], but at least a quarter of the grant. The last eighth is for the
    /// allocator.
    pub(super) fn within(granted: Option<u64>, threads: usize) -> Self {
        let granted = granted.unwrap_or(DEFAULT_BYTES);
        let usable = (granted / 8 * 7).saturating_sub(PROCESS_BYTES);
        Self {
            bytes: usable.max(granted / 4),
            threads,
        }
    }

    /// An exact count's allowance of the default memory, and no thread but the caller's.
    pub(super) fn one_thread() -> Self {
        Self::within(None, 1)
    }
}

/// Why an exact count, or one pass of it, gave no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// The states outgrew the allowance of memory, in the stage with this index.
    Full { stage: usize },
    /// The system gave less memory than the allowance.
    Refused,
    /// A packed state, or a number of ways, was too large for its integer type.
    Overflow,
    /// The caller's callback asked the count to stop.
    Stopped,
}

/// Restricts one pass of the exact count to part of the loops, so that it needs less memory. After
/// stage number `stage`, it keeps only the states in which the node in `slot` has taken exactly
/// `degree` edges.
#[derive(Clone, Copy)]
struct Filter {
    stage: usize,
    slot: u32,
    degree: u32,
}

impl Filter {
    /// Whether this filter keeps a state of the exact count, whose partly decided nodes have taken
    /// these `degrees` (numbers of edges).
    #[inline]
    fn admits(self, degrees: Degrees) -> bool {
        degrees.of(self.slot) == self.degree
    }
}

/// The exact number of loops through every node of the graph whose edges `sweep` lists. Fails if
/// memory runs out even in smaller passes, if the number or a state outgrows 128 bits, or if it is
/// stopped.
///
/// After each piece of work, `may_go_on` is told the size of that piece (states times edges) and
/// the share of the whole count that is done, from 0 to 1. The count stops if it returns false.
pub(super) fn count(
    sweep: &Sweep,
    allowance: Allowance,
    mut may_go_on: impl FnMut(usize, f64) -> bool,
) -> Result<u128, Failure> {
    if sweep.slot_count > u128::SLOTS.into() {
        return Err(Failure::Overflow);
    }
    let stages = Stage::all(sweep);
    // 64-bit words take half the memory, so they are used until they prove too small.
    let mut needs_u128 = sweep.slot_count > u64::SLOTS.into();
    // Each pass that is still to run is a list of filters. The first has none.
    let mut passes: Vec<Vec<Filter>> = vec![Vec::new()];
    let mut total = 0_u128;
    let mut share_done = 0.0;
    while let Some(filters) = passes.pop() {
        let share = f64::from(DEGREES).powi(-(filters.len() as i32));
        let mut report = |stage: usize, work: usize| {
            let share_within_pass = share * stage as f64 / stages.len() as f64;
            may_go_on(work, share_done + share_within_pass)
        };
        let outcome = if needs_u128 {
            pass::run::<u128>(&stages, &filters, allowance, &mut report)
        } else {
            pass::run::<u64>(&stages, &filters, allowance, &mut report)
        };
        match outcome {
            Ok(loops) => {
                total = total.checked_add(loops).ok_or(Failure::Overflow)?;
                share_done += share;
            }
            Err(Failure::Overflow) if !needs_u128 => {
                needs_u128 = true;
                passes.push(filters);
            }
            Err(failure @ Failure::Full { stage }) => {
                let split = Split::best(&stages, stage, &filters).ok_or(failure)?;
                passes.extend(split.passes(&filters));
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(total)
}

/// A way to divide a pass of the exact count that ran out of memory into three smaller passes: by
/// the number of edges that the node in `slot` has after stage number `stage`. Of two splits, the
/// greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Split {
    /// The number of stages, after the one that ran out of memory, that leave the slot untouched.
    /// For that long the three passes have no state in common, and so repeat no work.
    stages_apart: usize,
    stage: usize,
    slot: u32,
}

impl Split {
    /// The best way to divide in three the pass of the exact count that has `filters`, and ran out
    /// of memory in stage number `full_stage`. It divides by the number of edges at the partly
    /// decided node that then stays untouched for longest. `None` if `filters` already test every
    /// such node.
    fn best(stages: &[Stage<'_>], full_stage: usize, filters: &[Filter]) -> Option<Self> {
        (0..u32::BITS)
            .filter_map(|slot| Self::by_slot(slot, stages, full_stage))
            .filter(|split| !split.is_among(filters))
            .max()
    }

    /// The way to divide a pass of the exact count by the number of edges that the node in `slot`
    /// has after stage number `full_stage`. It filters at the stage that last touched the slot,
    /// which is as early as it can. `None` if the slot is not in use after `full_stage`.
    fn by_slot(slot: u32, stages: &[Stage<'_>], full_stage: usize) -> Option<Self> {
        let slot_bit = 1 << slot;
        if stages[full_stage].live_slots() & slot_bit == 0 {
            return None;
        }
        let touches_slot = |stage: &Stage<'_>| stage.touched_slots() & slot_bit != 0;
        let (so_far, to_come) = stages.split_at(full_stage + 1);
        Some(Self {
            stages_apart: to_come.iter().position(touches_slot)?,
            stage: so_far.iter().rposition(touches_slot)?,
            slot,
        })
    }

    /// Whether a pass of the exact count has been divided in this way already: one of its `filters`
    /// tests the same slot after the same stage.
    fn is_among(self, filters: &[Filter]) -> bool {
        filters
            .iter()
            .any(|filter| filter.stage == self.stage && filter.slot == self.slot)
    }

    /// Divides a pass of the exact count, which has `filters`, into three. Yields the filters of
    /// each: the same ones, and one more that requires 0, 1 or 2 edges at this split's node.
    fn passes(self, filters: &[Filter]) -> impl Iterator<Item = Vec<Filter>> {
        (0..DEGREES).map(move |degree| {
            let mut narrowed = filters.to_vec();
            narrowed.push(Filter {
                stage: self.stage,
                slot: self.slot,
                degree,
            });
            narrowed
        })
    }
}
