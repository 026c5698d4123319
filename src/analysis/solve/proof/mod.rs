//! The search that can prove there is no path.
//!
//! It takes or drops one edge at a time, anywhere on the board, and draws every consequence before
//! the next choice. Nodes where conflicts arise gain weight and are decided first, so after a few
//! restarts the search works on the part of the board that is really in the way.

mod cuts;
mod edges;
mod flow;
mod steps;

use cuts::Cuts;
use edges::{Conflict, Edge, Edges, State};
use flow::Flow;
use steps::Steps;

use super::puzzle::Clue;
use super::{Answer, Deadline};
use crate::search::{Goal, Graph, Node};
use crate::seed::Dice;

/// Each conflict counts for this much more than the one before.
const WEIGHT_GROWTH: f32 = 1.02;

pub(super) struct Proof {
    edges: Edges,
    flow: Flow,
    cuts: Cuts,
    steps: Option<Steps>,
    start: Option<Node>,
    weights: Vec<f32>,
    conflict_weight: f32,
}

impl Proof {
    /// `None` if there are clues on too many nodes to track. The graph needs at least two.
    pub(super) fn new(graph: &Graph, goal: Goal<'_>, clues: &[Clue]) -> Option<Self> {
        if !clues.is_empty() && graph.len() > Steps::MAX_NODES {
            return None;
        }
        let edges = Edges::new(graph, goal);
        let steps = (!clues.is_empty()).then(|| Steps::new(&edges, clues));
        let (flow, weights) = (Flow::new(&edges), vec![1.0; edges.nodes.len()]);
        Some(Self {
            edges,
            flow,
            cuts: Cuts::default(),
            steps,
            start: goal.start,
            weights,
            conflict_weight: 1.0,
        })
    }

    /// Searches afresh, with the weights learnt so far, until `conflicts` are spent.
    pub(super) fn run(
        &mut self,
        mut conflicts: u64,
        deadline: Deadline,
        dice: &mut Dice,
    ) -> Answer<Vec<Node>> {
        // Edges taken by choice, each with the number that were decided before it.
        let mut choices: Vec<(Edge, usize)> = Vec::new();
        let to_start = self.start.and_then(|start| self.edges.between(start, self.edges.hub()));
        let mut decided = to_start.map_or(Ok(()), |edge| self.edges.decide(edge, State::Taken));
        loop {
            match decided.and_then(|()| self.deduce(deadline)) {
                Ok(()) if deadline.has_passed() || conflicts == 0 => {
                    choices.first().into_iter().for_each(|&(_, before)| self.undo_to(before));
                    return Answer::Undecided;
                }
                Ok(()) => {
                    let Some(edge) = self.choose(dice) else { return Answer::Found(self.path()) };
                    choices.push((edge, self.edges.decided()));
                    decided = self.edges.decide(edge, State::Taken);
                }
                Err(Conflict(node)) => {
                    let Some((edge, before)) = choices.pop() else { return Answer::Impossible };
                    let [a, b] = self.edges.ends[edge as usize];
                    self.blame([node, a, b]);
                    conflicts = conflicts.saturating_sub(1);
                    self.undo_to(before);
                    decided = self.edges.decide(edge, State::Dropped);
                }
            }
        }
    }

    fn undo_to(&mut self, decided: usize) {
        self.edges.undo_to(decided);
        self.steps.iter_mut().for_each(Steps::reset);
    }

    /// Runs the rules, the cheapest first, until none decides another edge.
    fn deduce(&mut self, deadline: Deadline) -> Result<(), Conflict> {
        loop {
            self.edges.settle()?;
            let before = self.edges.decided();
            if let Some(steps) = &mut self.steps {
                steps.deduce(&mut self.edges)?;
            }
            if self.edges.decided() == before {
                self.flow.deduce(&mut self.edges, deadline)?;
            }
            if self.edges.decided() == before || deadline.has_passed() {
                return self.cuts.check(&self.edges);
            }
        }
    }

    fn blame(&mut self, nodes: [Node; 3]) {
        for node in nodes {
            self.weights[node as usize] += self.conflict_weight;
        }
        self.conflict_weight *= WEIGHT_GROWTH;
        if self.conflict_weight > 1e12 {
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / 1e12).max(1e-12));
            self.conflict_weight /= 1e12;
        }
    }

    /// At the node with the fewest options for its weight, the edge most likely to be taken.
    /// `None` once the loop is complete.
    fn choose(&self, dice: &mut Dice) -> Option<Edge> {
        let options = |node: Node| {
            let tally = self.edges.nodes[node as usize];
            let steps = self.steps.as_ref().map_or(1, |steps| steps.count(node));
            ((tally.open + 1 - tally.taken) * steps) as f32
        };
        let undecided = (0..=self.edges.hub()).filter(|&node| self.edges.nodes[node as usize].open > 0);
        // Positive floats sort as their bits do.
        let node = dice.least(undecided, |&node| (options(node) / self.weights[node as usize]).to_bits())?;
        let link = dice.least(self.edges.links_that_are(node, State::Open), |link| {
            let other = self.edges.nodes[link.to as usize];
            (2 - self.flow.support(link.edge)) * 16 + (other.open + other.taken).min(15)
        });
        link.map(|link| link.edge)
    }

    fn path(&self) -> Vec<Node> {
        debug_assert!(self.edges.is_complete());
        let ends = self.edges.links_that_are(self.edges.hub(), State::Taken).map(|link| link.to);
        let first = ends
            .min_by_key(|&end| (Some(end) != self.start, self.steps.as_ref().map(|steps| steps.least(end))));
        first.map(|first| self.edges.path_from(first)).unwrap_or_default()
    }
}
