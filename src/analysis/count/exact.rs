//! Counts loops exactly: for each state of the frontier, the number of ways to reach it.

use rustc_hash::FxHashMap;

use super::sweep::{Choice, Frontier, Sweep};

/// Two tables of this many states, while one of them grows, fit in 2 GB.
const MAX_STATES: usize = 14_000_000;

const BITS: u8 = 5;

/// The most slots that a packed frontier holds.
pub(super) const MAX_SLOTS: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packed(u128);

impl Frontier for Packed {
    #[inline]
    fn code(&self, slot: u8) -> u8 {
        (self.0 >> (BITS * slot)) as u8 % (1 << BITS)
    }

    #[inline]
    fn set_code(&mut self, slot: u8, code: u8) {
        self.0 ^= u128::from(self.code(slot) ^ code) << (BITS * slot);
    }
}

/// `None` if the states outgrow their memory, or a count outgrows 128 bits.
///
/// `report` is told how many of the sweep's choices are done.
pub(super) fn count(sweep: &Sweep, report: impl Fn(usize)) -> Option<u128> {
    let mut states = vec![(Packed(0), 1_u128)];
    let mut done = 0;
    // States merge mostly when a node leaves, so the table is rebuilt only then.
    let frees_a_slot = |choice: &Choice| choice.later.contains(&0);
    for choices in sweep.choices.split_inclusive(frees_a_slot) {
        let mut next = FxHashMap::default();
        next.try_reserve(states.len()).ok()?;
        for (state, ways) in states {
            follow(choices, state, &mut |state| {
                (next.len() < MAX_STATES).then(|| next.try_reserve(1))?.ok()?;
                let total: &mut u128 = next.entry(state).or_default();
                *total = total.checked_add(ways)?;
                Some(())
            })?;
        }
        states = Vec::new();
        states.try_reserve_exact(next.len()).ok()?;
        states.extend(next);
        if std::env::var_os("DBG").is_some() {
            eprint!("{} ", states.len());
        }
        done += choices.len();
        report(done);
    }
    Some(states.first().map_or(0, |&(_, ways)| ways))
}

/// Shows `visit` each state that `choices` can lead to.
fn follow(choices: &[Choice], state: Packed, visit: &mut impl FnMut(Packed) -> Option<()>) -> Option<()> {
    let Some((choice, rest)) = choices.split_first() else { return visit(state) };
    let (mut taken, mut skipped) = (state, state);
    if choice.may_take(&state) {
        choice.take(&mut taken);
        if choice.finish(&mut taken) {
            follow(rest, taken, visit)?;
        }
    }
    if !choice.forced && choice.finish(&mut skipped) { follow(rest, skipped, visit) } else { Some(()) }
}
