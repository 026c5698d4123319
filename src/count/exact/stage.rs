//! Cuts a sweep into stages, and works out the states to which a stage leads.
//!
//! Merging equal states costs a look-up in a hash table for each. States become equal mostly when a
//! node leaves the frontier, and its code is forgotten. So we merge only then, and a *stage* is the
//! run of edges between one merging and the next. Within a stage, each edge turns each state into
//! at most two: one that skips the edge, and one that takes it.
//!
//! After a stage, [`Stage::can_go_on`] looks ahead, and drops the states that are sure to starve a
//! node that the sweep has yet to meet. Suppose that X and Y are such nodes, and that these are all
//! their edges:
//!
//! ```text
//! frontier    P     Q     R
//!              ╲   ╱ ╲   ╱
//! not yet met    X     Y
//! ```
//!
//! X needs both P and Q, and Y needs both Q and R. So a state is hopeless if P or R is full, or if
//! Q has any edge already.

use super::state::{Degrees, State};
use crate::count::frontier::{FRESH, FULL, Frontier, PATH_END, edges_needed, join_paths};
use crate::count::sweep::{Choice, Sweep};

/// Consecutive edges of a graph that the exact count decides together, before it merges equal
/// states. To decide an edge is to follow both cases: that a loop uses it, and that it does not. A
/// stage ends as soon as some node has had all its edges decided.
pub(super) struct Stage<'a> {
    choices: &'a [Choice],
    touched_slots: u32,
    live_slots: u32,
    /// What the nodes that the sweep has not met by the end of this stage need from the frontier.
    demands: Vec<Demand>,
}

/// In the exact count, what a node with no decided edge needs from its partly decided neighbours
/// (the frontier), to get its two edges. A state that cannot supply that is dropped.
#[derive(Clone, Copy)]
struct Demand {
    /// The slots of the node's neighbours on the frontier, as a set with a bit for each slot.
    neighbours: u32,
    /// The fewest edges that the node must take to the frontier: two, less one for each of its
    /// neighbours that the sweep has not met either.
    edges: u32,
}

/// How many of a node's edges are decided, at some point of the exact count: none, some or all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Whereabouts {
    /// None of the node's edges is decided.
    Unmet,
    /// The node is on the frontier, in this slot.
    InSlot(u8),
    /// All of the node's edges are decided.
    Done,
}

impl<'a> Stage<'a> {
    /// Cuts the edges of `sweep` into the exact count's stages, in order. Each ends with the last
    /// edge of some node.
    pub(super) fn all(sweep: &'a Sweep) -> Vec<Self> {
        let mut nodes = vec![Whereabouts::Unmet; sweep.node_count];
        let mut decided = 0;
        let mut stages = Vec::new();
        let frees_slot = |choice: &Choice| choice.later_edges.contains(&0);
        for choices in sweep.choices.split_inclusive(frees_slot) {
            let mut touched_slots = 0;
            for choice in choices {
                for side in 0..2 {
                    let slot = choice.slots[side];
                    touched_slots |= 1 << slot;
                    nodes[choice.nodes[side] as usize] = match choice.later_edges[side] {
                        0 => Whereabouts::Done,
                        _ => Whereabouts::InSlot(slot),
                    };
                }
            }
            decided += choices.len();
            stages.push(Self {
                choices,
                touched_slots,
                live_slots: slots_in_use(&nodes),
                demands: demands(&nodes, &sweep.choices[decided..]),
            });
        }
        stages
    }

    /// The number of edges that the exact count takes or skips in this stage.
    pub(super) fn edge_count(&self) -> usize {
        self.choices.len()
    }

    /// The slots, in a state of the exact count, of the nodes at either end of this stage's edges.
    /// It is a set with a bit for each slot.
    pub(super) fn touched_slots(&self) -> u32 {
        self.touched_slots
    }

    /// The slots, in a state of the exact count, that hold a partly decided node after this stage.
    /// It is a set with a bit for each slot.
    pub(super) fn live_slots(&self) -> u32 {
        self.live_slots
    }

    /// Decides this stage's edges in every legal way, as used by a loop or not, for each of the
    /// first `len` of the exact count's `states`. The resulting states replace them at the front of
    /// `states`, and their number is returned. `spare` is working space.
    #[inline]
    pub(super) fn follow(
        &self,
        states: &mut Vec<State>,
        mut len: usize,
        spare: &mut Vec<State>,
    ) -> usize {
        for choice in self.choices {
            spare.resize(spare.len().max(2 * len + 1), State::default());
            len = decide(choice, &states[..len], spare);
            std::mem::swap(states, spare);
        }
        len
    }

    /// Whether a state of the exact count might still give two edges to each node that has no
    /// decided edge yet. `degrees` has the number of edges that each partly decided node uses after
    /// this stage. False is a proof that the state leads to no loop.
    ///
    /// A node with no decided edge *claims* all its partly decided neighbours that have room for
    /// another edge, if it has just as many of them as it needs. A neighbour with no edge in use
    /// can meet two claims, and a neighbour with one edge can meet only one.
    #[inline]
    pub(super) fn can_go_on(&self, degrees: Degrees) -> bool {
        let mut claimed_once = 0;
        let mut claimed_twice = 0;
        // Any bit that is set here rules the state out. Gathering bits saves branches.
        let mut failures = 0;
        for demand in &self.demands {
            let open = demand.neighbours & !degrees.full;
            let open_count = open.count_ones();
            let claimed = if open_count == demand.edges { open } else { 0 };
            let claimed_thrice = claimed_twice & claimed;
            failures |= u32::from(open_count < demand.edges) | claimed_thrice;
            claimed_twice |= claimed_once & claimed;
            claimed_once |= claimed;
        }
        failures |= claimed_twice & !degrees.fresh;
        failures == 0
    }
}

/// The slots of the exact count's frontier that `nodes` hold, as a set with a bit for each slot.
fn slots_in_use(nodes: &[Whereabouts]) -> u32 {
    let mut slots = 0;
    for node in nodes {
        if let Whereabouts::InSlot(slot) = node {
            slots |= 1 << slot;
        }
    }
    slots
}

/// What the nodes with no decided edge need from their partly decided neighbours, by which the
/// exact count drops states that can lead to no loop. A node needs nothing, and is left out, if two
/// of its neighbours have no decided edge either. `nodes` says how far each node is decided, and
/// `undecided` holds the edges that are yet to be decided.
fn demands(nodes: &[Whereabouts], undecided: &[Choice]) -> Vec<Demand> {
    let without_neighbours = Demand {
        neighbours: 0,
        edges: 2,
    };
    let mut demands = vec![without_neighbours; nodes.len()];
    for choice in undecided {
        let [a, b] = choice.nodes;
        for (node, neighbour) in [(a, b), (b, a)] {
            let demand = &mut demands[node as usize];
            match nodes[neighbour as usize] {
                Whereabouts::Unmet => demand.edges = demand.edges.saturating_sub(1),
                Whereabouts::InSlot(slot) => demand.neighbours |= 1 << slot,
                Whereabouts::Done => {}
            }
        }
    }
    demands
        .into_iter()
        .zip(nodes)
        .filter(|&(demand, &node)| demand.edges > 0 && node == Whereabouts::Unmet)
        .map(|(demand, _)| demand)
        .collect()
}

/// Follows both cases for the edge of `choice`, that a loop uses it and that it does not, from each
/// of the exact count's `states`. Writes the legal results to the front of `outcomes`, and returns
/// their number. `outcomes` needs room for two for each state.
///
/// This applies the same rules as [`Choice::may_take`] and [`Choice::finish`], but with hardly a
/// branch, since one would often be mispredicted. Every result is written, and an illegal one is
/// overwritten by the next.
#[inline]
fn decide(choice: &Choice, states: &[State], outcomes: &mut [State]) -> usize {
    let slots = choice.slots;
    let later_edges = choice.later_edges;
    let codes_to_skip = if choice.is_forced {
        [0; 2]
    } else {
        later_edges.map(|later| viable_codes(0, later))
    };
    let codes_to_take = later_edges.map(|later| viable_codes(1, later));
    // A node with no later edge frees its slot. For any other, a scratch byte is cleared instead.
    let freed_slots = [0, 1].map(|side| {
        if later_edges[side] == 0 {
            slots[side]
        } else {
            State::SCRATCH_SLOT
        }
    });
    let may_close = choice.may_ever_close();

    let mut kept = 0;
    for state in states {
        let codes = slots.map(|slot| state.code(slot));

        let skipped = &mut outcomes[kept];
        *skipped = *state;
        for slot in freed_slots {
            skipped.set_code(slot, FRESH);
        }
        kept += one_if_both_in(codes, codes_to_skip);

        let taken = &mut outcomes[kept];
        *taken = *state;
        if may_close {
            choice.take(taken);
            kept += one_if_both_in(codes, codes_to_take) & usize::from(choice.may_take(state));
        } else {
            join_paths(taken, slots, codes);
            let joins_two_paths = codes[0] != PATH_END + slots[1];
            kept += one_if_both_in(codes, codes_to_take) & usize::from(joins_two_paths);
        }
        for slot in freed_slots {
            taken.set_code(slot, FRESH);
        }
    }
    kept
}

/// The set of the codes, which tell what edges a node uses so far in the exact count, from which
/// the node can still end up with exactly two edges. The node gains `taken_now` edges (0 or 1) now,
/// and has `later_edges` still to decide. The set has a bit for each code.
#[inline]
fn viable_codes(taken_now: u32, later_edges: u32) -> u32 {
    let within_reach = taken_now..=taken_now + later_edges;
    let bit = |code: u8| u32::from(within_reach.contains(&edges_needed(code).into()));
    // Every code from `PATH_END` upwards needs one edge, so those bits are all alike.
    let path_ends = (bit(PATH_END) * u32::MAX) << PATH_END;
    bit(FRESH) << FRESH | bit(FULL) << FULL | path_ends
}

/// The exact count's test, with no branch, of an edge's two nodes. Returns 1 if each of their
/// `codes`, which tell what edges they have taken, is in the matching one of `sets`, and otherwise
/// 0. A set has a bit for each code.
#[inline]
fn one_if_both_in(codes: [u8; 2], sets: [u32; 2]) -> usize {
    let first = sets[0].wrapping_shr(codes[0].into());
    let second = sets[1].wrapping_shr(codes[1].into());
    (first & second & 1) as usize
}
