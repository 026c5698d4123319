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

/// `None` if the states outgrow their memory or add up to more than `budget`, or if a count outgrows
/// 128 bits. Before each batch of work, `may_go_on` is told its size and how many of the sweep's
/// choices are done, and can also make it `None`.
pub(super) fn count(
    sweep: &Sweep,
    mut budget: usize,
    mut may_go_on: impl FnMut(usize, usize) -> bool,
) -> Option<u128> {
    let mut states = vec![(Packed(0), 1_u128)];
    let (mut done, mut reached) = (0, Vec::new());
    // States merge mostly when a node leaves, so the table is rebuilt only then.
    let frees_a_slot = |choice: &Choice| choice.later.contains(&0);
    for choices in sweep.choices.split_inclusive(frees_a_slot) {
        let mut next: FxHashMap<Packed, u128> = FxHashMap::default();
        next.try_reserve(states.len()).ok()?;
        // Adding a batch at a time lets the table's cache misses overlap.
        for batch in states.chunks(256) {
            may_go_on(batch.len() * choices.len(), done).then_some(())?;
            batch
                .iter()
                .for_each(|&(state, ways)| follow(choices, state, &mut |state| reached.push((state, ways))));
            (next.len() < MAX_STATES.min(budget)).then(|| next.try_reserve(reached.len()))?.ok()?;
            for (state, ways) in reached.drain(..) {
                let total = next.entry(state).or_default();
                *total = total.checked_add(ways)?;
            }
        }
        budget = budget.checked_sub(next.len())?;
        states = Vec::new();
        states.try_reserve_exact(next.len()).ok()?;
        states.extend(next);
        done += choices.len();
    }
    Some(states.first().map_or(0, |&(_, ways)| ways))
}

/// Shows `visit` each state that `choices` can lead to.
fn follow(choices: &[Choice], mut state: Packed, visit: &mut impl FnMut(Packed)) {
    for (index, choice) in choices.iter().enumerate() {
        if choice.may_take(&state) {
            let mut taken = state;
            choice.take(&mut taken);
            if choice.finish(&mut taken) {
                follow(&choices[index + 1..], taken, visit);
            }
        }
        if choice.forced || !choice.finish(&mut state) {
            return;
        }
    }
    visit(state);
}
