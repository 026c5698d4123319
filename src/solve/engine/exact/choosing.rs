//! Decides which edge the exact search tries next. It learns from conflicts, and cannot make an answer wrong.

use super::edges::{Edge, Edges, Link, State};
use super::flow::Flow;
use super::steps::Steps;
use crate::search::Node;
use crate::support::seed::{Dice, Seed};

/// Each conflict counts for this much more than the one before: without clues, and with them.
const WEIGHT_GROWTH: [f32; 2] = [1.02, 1.002];

/// A node with no more steps left than this is as good as a clue.
const FEW_STEPS: u32 = 3;

/// Counting the steps that a node's neighbours have left is slow, so for most nodes this stands in.
const USUAL_STEPS: f32 = 40.0;

pub(super) struct Chooser {
    weights: Vec<f32>,
    conflict_weight: f32,
    /// With clues: the edges as they stood when this round got furthest, and how many were decided.
    furthest: (Vec<State>, usize),
    dice: Dice,
}

impl Chooser {
    pub(super) fn new(edges: &Edges) -> Self {
        Self {
            weights: vec![1.0; edges.nodes.len()],
            conflict_weight: 1.0,
            furthest: (Vec::new(), 0),
            dice: Seed::new(0).dice(),
        }
    }

    pub(super) fn restart(&mut self) {
        self.furthest.1 = 0;
    }

    /// Makes a node likelier to be decided early.
    pub(super) fn blame(&mut self, node: Node) {
        self.weights[node as usize] += self.conflict_weight;
    }

    /// Takes in a conflict at a node, which came after the choice of `latest`.
    pub(super) fn learn(
        &mut self,
        edges: &Edges,
        conflict: Node,
        latest: Option<Edge>,
        has_clues: bool,
    ) {
        let chosen = latest.into_iter().flat_map(|edge| edges.ends(edge));
        chosen
            .chain((conflict != edges.hub()).then_some(conflict))
            .for_each(|node| self.blame(node));
        self.conflict_weight *= WEIGHT_GROWTH[usize::from(has_clues)];
        if self.conflict_weight > 1e12 {
            self.weights
                .iter_mut()
                .for_each(|weight| *weight = (*weight / 1e12).max(1e-12));
            self.conflict_weight /= 1e12;
        }
        if has_clues && edges.decided() > self.furthest.1 {
            self.furthest.0.clone_from(&edges.states);
            self.furthest.1 = edges.decided();
        }
    }

    /// At the node with the fewest options for its weight, the edge most likely to be taken. `None`
    /// if no edge is open.
    pub(super) fn choose(
        &mut self,
        edges: &Edges,
        steps: Option<&Steps>,
        flow: Option<&Flow>,
    ) -> Option<Edge> {
        let options = |node: Node| {
            let degree = edges.nodes[node as usize];
            (degree.open + 1 - degree.taken) as f32
                * steps.map_or(1.0, |steps| step_options(edges, steps, node))
        };
        let undecided = (0..=edges.hub()).filter(|&node| edges.nodes[node as usize].open > 0);
        // Positive floats sort as their bits do.
        let node = self.dice.least(undecided, |&node| {
            (options(node) / self.weights[node as usize]).to_bits()
        })?;
        let doubt = |link: &Link| match steps {
            Some(_) if self.furthest.0.get(link.edge as usize) == Some(&State::Taken) => 0,
            Some(steps) => (1.0 / steps.need(edges, link.to, node)).to_bits(),
            None => {
                let other = edges.nodes[link.to as usize];
                (2 - flow.map_or(0, |flow| flow.support(link.edge))) * 16
                    + (other.open + other.taken).min(15)
            }
        };
        self.dice
            .least(edges.links_that_are(node, State::Open), doubt)
            .map(|link| link.edge)
    }
}

/// Low for a node whose step is nearly known and whose neighbours' are too, as at the end of a short gap.
fn step_options(edges: &Edges, steps: &Steps, node: Node) -> f32 {
    let own = steps.count(node);
    let beside = || {
        edges
            .links_that_are(node, State::Open)
            .map(|link| steps.count(link.to))
            .sum::<u32>() as f32
    };
    own as f32
        * if own <= FEW_STEPS {
            beside() / edges.nodes[node as usize].open as f32
        } else {
            USUAL_STEPS
        }
}
