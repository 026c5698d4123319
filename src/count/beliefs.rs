//! Guesses how likely a loop is to take each edge, to guide the random choices of an estimate.
//!
//! The guess comes from belief propagation on one rule: that every node takes exactly two edges. It
//! ignores the rule against short cycles. A *belief* is the weight with which a node counts one of
//! its edges as taken, where skipping the edge has weight 1. It is set by the node at the edge's
//! other end, and is high if that node has few other ways to get its two edges. Beliefs depend on
//! each other, so they are all updated many times over, until they settle.

use super::sweep::{Choice, Sweep};

/// The number of rounds of belief propagation, each of which updates the guesses at how likely a
/// loop is to use each edge of the graph. The guesses guide an estimate of the number of tours.
const ROUNDS: usize = 200;

/// The factor by which a belief, the guessed weight of taking an edge against skipping it, may be
/// above or below 1. With this limit, an estimate never rules out a possible choice.
const MAX_BELIEF: f64 = 1e3;

/// The total weight of the ways for one node to take exactly 0, 1 or 2 of some set of its edges,
/// indexed by that number. It guides an estimate's random choices. The weight of one way is the
/// product of its edges' beliefs, which guess how likely a loop is to take each.
#[derive(Clone, Copy)]
pub(super) struct Ways([f64; 3]);

impl Ways {
    /// The weights for an empty set of a node's edges: there is one way to use none of them, and no
    /// way to use one or two.
    pub(super) const OF_NO_EDGES: Self = Self([1.0, 0.0, 0.0]);

    /// The total weight of the ways to take exactly `count` of the edges, from 0 to 2.
    pub(super) fn to_take(self, count: usize) -> f64 {
        self.0[count]
    }

    /// The weights of the ways for a node to take 0, 1 or 2 of a set of its edges, once the edge of
    /// `choice` joins the set. Taking that edge has weight `belief`, and skipping it has weight 1,
    /// or 0 if the edge is forced.
    pub(super) fn with_edge(self, choice: &Choice, belief: f64) -> Self {
        let [none, one, two] = self.0;
        let skip = if choice.is_forced { 0.0 } else { 1.0 };
        Self([
            skip * none,
            skip * one + belief * none,
            skip * two + belief * one,
        ])
    }
}

/// One end of one of the edges that an estimate decides. It indexes the table of *beliefs*, which
/// guess how likely a loop is to take each edge.
#[derive(Clone, Copy)]
struct EdgeEnd {
    /// The index of the edge among the sweep's choices.
    edge: usize,
    /// Which of the edge's two nodes is at this end: 0 or 1.
    side: usize,
}

/// Runs belief propagation. For each edge of `sweep` and each of its two nodes, returns how
/// strongly the node at the other end wants the edge to be taken, where 1 is indifference.
pub(super) fn propagate(sweep: &Sweep) -> Vec<[f64; 2]> {
    let mut ends_by_node = vec![Vec::new(); sweep.node_count];
    for (edge, choice) in sweep.choices.iter().enumerate() {
        for (side, &node) in choice.nodes.iter().enumerate() {
            ends_by_node[node as usize].push(EdgeEnd { edge, side });
        }
    }
    let mut beliefs = vec![[1.0; 2]; sweep.choices.len()];
    for _ in 0..ROUNDS {
        for ends in &ends_by_node {
            update_from_node(sweep, ends, &mut beliefs);
        }
    }
    beliefs
}

/// Has one node tell each of its neighbours how strongly it wants the edge between them, by
/// updating that neighbour's entry in `beliefs`. `ends` lists the node's own ends of its edges.
fn update_from_node(sweep: &Sweep, ends: &[EdgeEnd], beliefs: &mut [[f64; 2]]) {
    for end in ends {
        let mut others = Ways::OF_NO_EDGES;
        for other in ends {
            if other.edge != end.edge {
                let belief = beliefs[other.edge][other.side];
                others = others.with_edge(&sweep.choices[other.edge], belief);
            }
        }
        // With this edge the node needs one of its others, and without it two.
        let wish = others.to_take(1) / others.to_take(2).max(f64::MIN_POSITIVE);
        let wish = wish.clamp(1.0 / MAX_BELIEF, MAX_BELIEF);
        // Moving only half-way, by the geometric mean, damps oscillation.
        let belief = &mut beliefs[end.edge][1 - end.side];
        *belief = (*belief * wish).sqrt();
    }
}
