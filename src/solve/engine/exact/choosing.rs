//! Picks the edge that the exact search tries next. A poor pick costs time, but cannot make an
//! answer wrong.
//!
//! Each node has a *weight*, which grows whenever the node has a part in a conflict. The chooser
//! goes to the node with the fewest options for its weight, since a wrong guess there fails
//! soonest. Of that node's open edges it picks the one that is likeliest to be in a solution.

use super::edges::{Edge, EdgeState, Edges, Link};
use super::flow::Flow;
use super::step_sets::StepSets;
use crate::search::Node;
use crate::support::seed::{Dice, Seed};

/// The exact search decides first the nodes that it has blamed most for conflicts. Each conflict
/// counts this many times as much as the one before, so that recent ones matter most. This is for a
/// problem with no clue between its ends.
const WEIGHT_GROWTH_WITHOUT_CLUES: f32 = 1.02;

/// The factor by which each conflict outweighs the one before, when the exact search blames nodes
/// for them. This is for a problem with clues between its ends.
const WEIGHT_GROWTH_WITH_CLUES: f32 = 1.002;

/// The exact search weights nodes by their conflicts, and each conflict adds more than the last.
/// Once the amount added exceeds this constant, all weights are divided by the constant, so that
/// they never overflow an `f32`.
const RESCALE_ABOVE: f32 = 1e12;

/// The floor for a node's weight when the exact search scales all weights down. A weight says how
/// much the node is blamed for conflicts. The search divides by it, so it must stay above zero.
const MIN_WEIGHT: f32 = 1e-12;

/// When the exact search picks a node to decide, one with at most this many possible steps counts
/// as nearly a clue. Only for such a node are the possible steps of its neighbours counted too.
const FEW_STEPS: u32 = 3;

/// A stand-in for the mean number of steps that a node's neighbours may still hold. It is used for
/// most nodes, because working out the true mean is slow.
const USUAL_NEIGHBOUR_STEPS: f32 = 40.0;

/// What is added to an edge's cost, by which the exact search picks its next guess, for each of the
/// edge's two directions that the network flow leaves unused. The rest of the cost, a count of
/// edges, is capped below this and only breaks ties.
const UNUSED_ARC_COST: u32 = 16;

/// Whether the problem being searched has clues between the two ends of its path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clues {
    Absent,
    Present,
}

/// The heuristic that picks which edge the exact search tries next, with what it has learnt from
/// the conflicts so far.
pub(super) struct Chooser {
    /// For each node, how much it has been blamed for conflicts. Heavier nodes are decided sooner.
    weights: Vec<f32>,
    /// The amount that the next conflict adds to the weight of each node that is blamed for it.
    conflict_weight: f32,
    /// The state of every edge at the conflict where the search had decided the most edges. Edges
    /// that were taken then are tried first. It stays empty in a problem without clues.
    furthest_states: Vec<EdgeState>,
    /// The most edges that were decided at any conflict since the search last restarted.
    furthest_decided: usize,
    dice: Dice,
}

impl Chooser {
    pub(super) fn new(edges: &Edges) -> Self {
        Self {
            weights: vec![1.0; edges.node_count()],
            conflict_weight: 1.0,
            furthest_states: Vec::new(),
            furthest_decided: 0,
            dice: Seed::new(0).dice(),
        }
    }

    /// Resets the record of the most edges that the exact search had decided at a conflict, so that
    /// the next conflict sets a new record. The nodes keep their weights from past conflicts.
    pub(super) fn restart(&mut self) {
        self.furthest_decided = 0;
    }

    /// Adds to the weight of `node`, which makes its edges likelier to be decided early.
    pub(super) fn blame(&mut self, node: Node) {
        self.weights[node as usize] += self.conflict_weight;
    }

    /// Adds weight to the node `conflict`, where the search met a contradiction, and to both ends
    /// of `latest_choice`, the last edge that it guessed. Heavier nodes are decided sooner. In a
    /// problem with clues, also saves the states of `edges` if more are decided than at any
    /// conflict since the last restart.
    pub(super) fn learn(
        &mut self,
        edges: &Edges,
        conflict: Node,
        latest_choice: Option<Edge>,
        clues: Clues,
    ) {
        if let Some(edge) = latest_choice {
            for node in edges.ends(edge) {
                self.blame(node);
            }
        }
        if conflict != edges.hub() {
            self.blame(conflict);
        }
        self.conflict_weight *= match clues {
            Clues::Absent => WEIGHT_GROWTH_WITHOUT_CLUES,
            Clues::Present => WEIGHT_GROWTH_WITH_CLUES,
        };
        if self.conflict_weight > RESCALE_ABOVE {
            self.scale_weights_down();
        }
        if clues == Clues::Present && edges.decided_count() > self.furthest_decided {
            edges.states().clone_into(&mut self.furthest_states);
            self.furthest_decided = edges.decided_count();
        }
    }

    fn scale_weights_down(&mut self) {
        for weight in &mut self.weights {
            *weight = (*weight / RESCALE_ABOVE).max(MIN_WEIGHT);
        }
        self.conflict_weight /= RESCALE_ABOVE;
    }

    /// The undecided edge that the search should try next, or `None` if every edge is decided.
    pub(super) fn choose(
        &mut self,
        edges: &Edges,
        step_sets: Option<&StepSets>,
        flow: Option<&Flow>,
    ) -> Option<Edge> {
        let node = self.tightest_node(edges, step_sets)?;
        let cost = |link: &Link| match step_sets {
            Some(step_sets) => cost_by_steps(edges, step_sets, &self.furthest_states, node, *link),
            None => cost_by_flow(edges, flow, *link),
        };
        let open_links = edges.links_that_are(node, EdgeState::Open);
        let likeliest = self.dice.least(open_links, cost)?;
        Some(likeliest.edge)
    }

    /// The node at which the exact search should guess next. Of the nodes with an undecided edge,
    /// it has the lowest ratio of its options, in edges and possible steps, to its weight from past
    /// conflicts. Ties are broken at random. Returns `None` if every edge is decided.
    fn tightest_node(&mut self, edges: &Edges, step_sets: Option<&StepSets>) -> Option<Node> {
        let options_per_weight = |&node: &Node| {
            let degree = edges.degree(node);
            let edge_options = (degree.open() + 1 - degree.taken()) as f32;
            let step_options = step_sets.map_or(1.0, |sets| step_options(edges, sets, node));
            sort_key(edge_options * step_options / self.weights[node as usize])
        };
        let undecided = (0..=edges.hub()).filter(|&node| edges.degree(node).open() > 0);
        self.dice.least(undecided, options_per_weight)
    }
}

/// A key that sorts in the same order as `value`, which must be positive. It is the float's bits.
fn sort_key(value: f32) -> u32 {
    value.to_bits()
}

/// A measure of how uncertain the step of `node` is: the number of steps that it may hold, times
/// the mean number for its neighbours along undecided edges. A constant stands in for that mean
/// unless `node` has very few steps. The measure is low next to a clue.
fn step_options(edges: &Edges, step_sets: &StepSets, node: Node) -> f32 {
    let own_steps = step_sets.step_count(node);
    let neighbour_steps = if own_steps <= FEW_STEPS {
        let open_links = edges.links_that_are(node, EdgeState::Open);
        let total: u32 = open_links.map(|link| step_sets.step_count(link.to)).sum();
        total as f32 / edges.degree(node).open() as f32
    } else {
        USUAL_NEIGHBOUR_STEPS
    };
    own_steps as f32 * neighbour_steps
}

/// How unlikely the edge `link` out of `node` is to be in a solution, in a problem with clues. The
/// cost is 0 if the edge is taken in `furthest_states`, the states of the edges when the search had
/// decided the most. Otherwise, the fewer alternatives that the node `link.to` has to this edge,
/// the lower the cost.
fn cost_by_steps(
    edges: &Edges,
    step_sets: &StepSets,
    furthest_states: &[EdgeState],
    node: Node,
    link: Link,
) -> u32 {
    if furthest_states.get(link.edge as usize) == Some(&EdgeState::Taken) {
        return 0;
    }
    sort_key(1.0 / step_sets.reliance_on_edge(edges, link.to, node))
}

/// How unlikely the edge `link` is to be in a solution, in a problem without clues. The cost is
/// lowest for an edge that `flow` uses in both directions, and then for one that leads to a node
/// with few edges left.
fn cost_by_flow(edges: &Edges, flow: Option<&Flow>, link: Link) -> u32 {
    let unused_arcs = 2 - flow.map_or(0, |flow| flow.arcs_in_use(link.edge));
    let degree = edges.degree(link.to);
    let edges_left = degree.open() + degree.taken();
    unused_arcs * UNUSED_ARC_COST + edges_left.min(UNUSED_ARC_COST - 1)
}
