//! Counts loops exactly: for each state of the frontier, the number of ways to reach it.
//!
//! Where the states do not fit, the loops are split by one slot's degree at one stage, and each of the three
//! parts is counted in a pass of its own.

mod pass;
mod stage;
mod state;

use stage::Stage;
use state::{Degrees, Word};

use super::sweep::Sweep;

/// What a count may use.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) bytes: u64,
    pub(super) threads: usize,
}

impl Allowance {
    /// Some of the bytes are left for the allocator, and for the rest of the process.
    pub(super) fn within(bytes: Option<u64>, threads: usize) -> Self {
        let bytes = bytes.unwrap_or(2_000_000_000);
        Self {
            bytes: (bytes / 8 * 7).saturating_sub(24 << 20).max(bytes / 4),
            threads,
        }
    }
}

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// The states outgrew their room in this stage.
    Full {
        stage: usize,
    },
    /// The system gave less memory than the allowance.
    Refused,
    /// A frontier or a count outgrew its word.
    Overflow,
    Stopped,
}

/// Keeps the states in which a slot has taken so many edges, after a stage.
#[derive(Clone, Copy)]
struct Filter {
    stage: usize,
    slot: u32,
    degree: u32,
}

impl Filter {
    #[inline(always)]
    fn admits(self, Degrees { fresh, full }: Degrees) -> bool {
        1 + (full >> self.slot & 1) - (fresh >> self.slot & 1) == self.degree
    }
}

/// Before each piece of work, `may_go_on` is told its size, and the share of the count that is done.
pub(super) fn count(
    sweep: &Sweep,
    allowance: Allowance,
    mut may_go_on: impl FnMut(usize, f64) -> bool,
) -> Result<u128, Failure> {
    if sweep.slots > u128::SLOTS.into() {
        return Err(Failure::Overflow);
    }
    let (stages, mut is_wide) = (Stage::all(sweep), sweep.slots > u64::SLOTS.into());
    let (mut passes, mut total, mut done) = (vec![Vec::new()], 0_u128, 0.0);
    while let Some(filters) = passes.pop() {
        let share = 3_f64.powi(-(filters.len() as i32));
        let mut report = |stage: usize, work: usize| {
            may_go_on(work, done + share * stage as f64 / stages.len() as f64)
        };
        let run = if is_wide {
            pass::run::<u128>
        } else {
            pass::run::<u64>
        };
        match run(&stages, &filters, allowance, &mut report) {
            Ok(loops) => {
                (total, done) = (
                    total.checked_add(loops).ok_or(Failure::Overflow)?,
                    done + share,
                )
            }
            Err(Failure::Overflow) if !is_wide => {
                is_wide = true;
                passes.push(filters);
            }
            Err(failure @ Failure::Full { stage: full }) => {
                let (stage, slot) = split(&stages, full, &filters).ok_or(failure)?;
                passes.extend((0..3).map(|degree| {
                    [
                        &filters[..],
                        &[Filter {
                            stage,
                            slot,
                            degree,
                        }],
                    ]
                    .concat()
                }));
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(total)
}

/// The slot whose degree keeps states apart the longest around the stage that was `full`, with the stage
/// that sets that degree.
fn split(stages: &[Stage<'_>], full: usize, filters: &[Filter]) -> Option<(usize, u32)> {
    let candidate = |slot: u32| {
        let touches = |stage: &Stage<'_>| stage.touched >> slot & 1 == 1;
        let from = stages[..=full]
            .iter()
            .rposition(touches)
            .filter(|_| stages[full].live >> slot & 1 == 1)?;
        let lasts = stages[full + 1..].iter().position(touches)?;
        filters
            .iter()
            .all(|filter| (filter.stage, filter.slot) != (from, slot))
            .then_some((lasts, from, slot))
    };
    (0..u32::BITS)
        .filter_map(candidate)
        .max()
        .map(|(_, stage, slot)| (stage, slot))
}
