//! A stage is the choices between one merging of equal states and the next.

use super::state::{Degrees, State};
use crate::count::sweep::{Choice, FRESH, FULL, Frontier, PATH_END, Sweep, join, need};

pub(super) struct Stage<'a> {
    pub(super) choices: &'a [Choice],
    /// The slots that its choices touch, and those in use after it.
    pub(super) touched: u32,
    pub(super) live: u32,
    /// For nodes yet to be met: the slots beside one, and how many of its edges must go to those.
    wants: Vec<(u32, u32)>,
}

impl<'a> Stage<'a> {
    pub(super) fn all(sweep: &'a Sweep) -> Vec<Self> {
        // For each node, the bit of its slot, or 0 while it has none.
        let (mut slots, mut is_met, mut done) =
            (vec![0_u32; sweep.nodes], vec![false; sweep.nodes], 0);
        let stage = |choices: &'a [Choice]| {
            let mut touched = 0;
            for choice in choices {
                for ((node, slot), later) in
                    choice.nodes.into_iter().zip(choice.slots).zip(choice.later)
                {
                    (slots[node as usize], is_met[node as usize]) =
                        (u32::from(later > 0) << slot, true);
                    touched |= 1 << slot;
                }
            }
            done += choices.len();
            let mut wants = vec![(0, 2_u32); sweep.nodes];
            for &Choice { nodes: [a, b], .. } in &sweep.choices[done..] {
                for (node, other) in [(a as usize, b as usize), (b as usize, a as usize)] {
                    let (near, wanted) = wants[node];
                    wants[node] = (
                        near | slots[other],
                        wanted.saturating_sub((!is_met[other]).into()),
                    );
                }
            }
            let unmet = wants
                .into_iter()
                .zip(&is_met)
                .filter(|&((_, wanted), &is_met)| wanted > 0 && !is_met);
            let live = slots.iter().fold(0, |live, slot| live | slot);
            Self {
                choices,
                touched,
                live,
                wants: unmet.map(|(want, _)| want).collect(),
            }
        };
        // States merge mostly when a node leaves.
        sweep
            .choices
            .split_inclusive(|choice| choice.later.contains(&0))
            .map(stage)
            .collect()
    }

    /// Replaces the first `len` of `states` by all that they lead to, and says how many those are.
    #[inline(always)]
    pub(super) fn follow(
        &self,
        states: &mut Vec<State>,
        mut len: usize,
        spare: &mut Vec<State>,
    ) -> usize {
        for choice in self.choices {
            spare.resize(spare.len().max(2 * len + 1), State::default());
            let kept = decide(choice, &states[..len], spare);
            std::mem::swap(states, spare);
            len = kept;
        }
        len
    }

    /// Whether the nodes yet to be met can still get two edges each. One with no edge to spare needs every open
    /// slot beside it. A fresh slot can serve two such nodes, and the end of a path only one.
    #[inline(always)]
    pub(super) fn can_go_on(&self, Degrees { fresh, full }: Degrees) -> bool {
        let (mut once, mut twice, mut failed) = (0, 0, 0);
        for &(near, wanted) in &self.wants {
            let open = near & !full;
            let claimed = if open.count_ones() == wanted { open } else { 0 };
            failed |= u32::from(open.count_ones() < wanted) | twice & claimed;
            twice |= once & claimed;
            once |= claimed;
        }
        failed | twice & !fresh == 0
    }
}

/// Writes each state without the edge and with it. An outcome is always written, and then kept or not,
/// since a test for it would often be mispredicted.
#[inline(always)]
fn decide(choice: &Choice, states: &[State], outcomes: &mut [State]) -> usize {
    let &Choice {
        slots: slots @ [a, b],
        later,
        forced,
        ..
    } = choice;
    // For each node, the set of codes with which it can go on after taking so many edges.
    let viable = |taken: u32| {
        later.map(|later| {
            let bit = |code: u8| u32::from((taken..=taken + later).contains(&need(code).into()));
            bit(FRESH) << FRESH | bit(FULL) << FULL | (bit(PATH_END) * u32::MAX) << PATH_END
        })
    };
    let (skips, takes) = (if forced { [0; 2] } else { viable(0) }, viable(1));
    // A node with no later edge frees its slot. For any other, a byte that does not matter is cleared instead.
    let freed = [0, 1].map(|end| {
        if later[end] == 0 {
            slots[end]
        } else {
            State::SCRATCH
        }
    });
    let (mut kept, may_close) = (0, choice.may_ever_close());
    for state in states {
        let codes = slots.map(|slot| state.code(slot));
        let allows = |sets: [u32; 2]| {
            (sets[0].wrapping_shr(codes[0].into()) & sets[1].wrapping_shr(codes[1].into()) & 1)
                as usize
        };
        let skipped = &mut outcomes[kept];
        *skipped = *state;
        freed
            .into_iter()
            .for_each(|slot| skipped.set_code(slot, FRESH));
        kept += allows(skips);

        let taken = &mut outcomes[kept];
        *taken = *state;
        if may_close {
            choice.take(taken);
            kept += allows(takes) & usize::from(choice.may_take(state));
        } else {
            join(taken, [a, b], codes);
            kept += allows(takes) & usize::from(codes[0] != PATH_END + b);
        }
        freed
            .into_iter()
            .for_each(|slot| taken.set_code(slot, FRESH));
    }
    kept
}
