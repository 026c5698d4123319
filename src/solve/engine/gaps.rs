//! The unknown steps between clues, and the nodes that each of them could take.
//!
//! A *gap* is a run of unknown steps, and its *anchors* are the known nodes on either side. A gap
//! at the start or the end of the path has one anchor, and a path with no known step has none.
//!
//! ```text
//! step   0  1  2  3  4  5  6
//! node   a  ?  ?  ?  e  ?  ?
//!           '-----'     '--'
//!           anchors     anchor
//!           a and e     e
//! ```
//!
//! The *candidates* for step 1 are the free nodes that are one hop from `a` and three from `e`,
//! going over free nodes. Steps count from 0 here, so that they index the path.

use std::ops::Range;

use super::Problem;
use crate::search::{Node, Stopped, WorkBudget};

/// Stands in for the node of a step that the solver does not know yet.
pub(super) const UNKNOWN: Node = Node::MAX;

/// A solution of a problem in the making: a path of which only some steps have their nodes.
pub(super) struct PartialPath<'a> {
    problem: &'a Problem,
    /// The node of each step, counted from 0, or [`UNKNOWN`].
    nodes: Vec<Node>,
    /// For each node, whether some step has it.
    is_taken: Vec<bool>,
    /// For each node, the number of the latest call of [`Self::mark_neighbours`] that listed it.
    /// This gives a set of nodes that never has to be cleared.
    marks: Vec<u32>,
    latest_mark: u32,
}

/// The known nodes on either side of a run of unknown steps in the solver's path. One is `None`
/// where the run reaches that end of the path.
#[derive(Clone, Copy)]
pub(super) struct Anchors {
    pub(super) before: Option<Node>,
    pub(super) after: Option<Node>,
}

impl<'a> PartialPath<'a> {
    /// The path in which only the clues of `problem` are known.
    pub(super) fn new(problem: &'a Problem) -> Self {
        let len = problem.graph.len();
        let mut partial = Self {
            problem,
            nodes: vec![UNKNOWN; len],
            is_taken: vec![false; len],
            marks: vec![0; len],
            latest_mark: 0,
        };
        for clue in &problem.clues {
            partial.place(clue.step - 1, clue.node);
        }
        partial
    }

    /// The node of each step, counted from 0, or [`UNKNOWN`].
    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(super) fn into_nodes(self) -> Vec<Node> {
        self.nodes
    }

    /// Whether no step has `node` yet.
    #[inline]
    pub(super) fn is_free(&self, node: Node) -> bool {
        !self.is_taken[node as usize]
    }

    /// Gives `node` to `step`, which counts from 0.
    pub(super) fn place(&mut self, step: usize, node: Node) {
        self.nodes[step] = node;
        self.is_taken[node as usize] = true;
    }

    /// The gaps within `steps`: each run of consecutive steps whose nodes are unknown.
    pub(super) fn gaps(&self, steps: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut next_step = steps.start;
        let runs = self.nodes[steps].chunk_by(|&a, &b| (a == UNKNOWN) == (b == UNKNOWN));
        runs.filter_map(move |run| {
            let first_step = next_step;
            next_step += run.len();
            (run[0] == UNKNOWN).then_some(first_step..next_step)
        })
    }

    /// The nodes just before and just after `gap`, which is a whole run of unknown steps.
    pub(super) fn anchors(&self, gap: &Range<usize>) -> Anchors {
        Anchors {
            before: gap.start.checked_sub(1).map(|step| self.nodes[step]),
            after: self.nodes.get(gap.end).copied(),
        }
    }

    /// For each step of `gap`, a run of unknown steps, the free nodes at which the step could be
    /// placed: those that the right numbers of hops join to the known steps on both sides. The
    /// nodes are first listed from one side only, and the result is `None` if those lists hold more
    /// than `limit` in all.
    pub(super) fn candidates(
        &mut self,
        gap: &Range<usize>,
        limit: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Vec<Vec<Node>>>, Stopped> {
        let problem = self.problem;
        let Anchors { before, after } = self.anchors(gap);
        // A gap at the start of the path is worked out backwards, from the anchor after it.
        let Some(mut layers) = self.spread(before.or(after), gap.len(), limit, budget)? else {
            return Ok(None);
        };
        let allowed_last = match (before, after) {
            (Some(_), Some(after)) => Some(problem.graph.neighbours(after)),
            (None, Some(_)) => None,
            (_, None) => problem.ends.as_deref(),
        };
        if let Some(allowed_last) = allowed_last {
            self.keep_leading_to(allowed_last, &mut layers, budget)?;
        }
        if before.is_none() {
            layers.reverse();
        }
        Ok(Some(layers))
    }

    /// Lists the free nodes that a walk over free nodes can be at after 1, 2 and so on up to `hops`
    /// hops from `source`. With no source, the first list has every free node. Returns `None` if
    /// the lists hold more than `limit` nodes in all.
    fn spread(
        &mut self,
        source: Option<Node>,
        hops: usize,
        limit: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Vec<Vec<Node>>>, Stopped> {
        let mut layers: Vec<Vec<Node>> = Vec::with_capacity(hops);
        let mut total = 0;
        while layers.len() < hops {
            let mut layer = if let Some(previous) = layers.last() {
                self.mark_neighbours(previous, budget)?
            } else if let Some(source) = source {
                self.mark_neighbours(&[source], budget)?
            } else {
                self.problem.graph.nodes().collect()
            };
            layer.retain(|&node| self.is_free(node));
            total += layer.len();
            if total > limit {
                return Ok(None);
            }
            layers.push(layer);
        }
        Ok(Some(layers))
    }

    /// Prunes `layers`, the possible nodes of consecutive steps, from the back. The last keeps only
    /// nodes in `allowed_last`, and each other keeps only nodes with a neighbour in the next.
    fn keep_leading_to(
        &mut self,
        allowed_last: &[Node],
        layers: &mut [Vec<Node>],
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let last = layers.len() - 1;
        layers[last].retain(|node| allowed_last.contains(node));
        for index in (0..last).rev() {
            self.mark_neighbours(&layers[index + 1], budget)?;
            layers[index].retain(|&node| self.marks[node as usize] == self.latest_mark);
        }
        Ok(())
    }

    /// Returns the neighbours of `nodes`, each once. It also increments `latest_mark` and writes
    /// that value in `marks` for each of them, so that the caller can test whether a node is among
    /// them.
    fn mark_neighbours(
        &mut self,
        nodes: &[Node],
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Node>, Stopped> {
        budget.spend(8 * nodes.len())?;
        self.latest_mark += 1;
        let new_mark = self.latest_mark;
        let graph = &*self.problem.graph;
        let marks = self.marks.as_mut_slice();
        let mut neighbours = Vec::new();
        for &node in nodes {
            for &neighbour in graph.neighbours(node) {
                let mark = &mut marks[neighbour as usize];
                if *mark != new_mark {
                    *mark = new_mark;
                    neighbours.push(neighbour);
                }
            }
        }
        Ok(neighbours)
    }
}
