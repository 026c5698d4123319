//! The steps between clues, and the nodes that each of them could take.

use std::ops::Range;

use super::Problem;
use crate::search::{Node, Stopped, WorkBudget};

/// In place of the node of a step that is not known.
pub(super) const UNKNOWN: Node = Node::MAX;

/// A path of which some steps are known.
pub(super) struct Partial<'a> {
    problem: &'a Problem,
    /// The node of each step, counted from 0.
    pub(super) path: Vec<Node>,
    pub(super) is_taken: Vec<bool>,
    /// For each node, the latest set of nodes that it was put in.
    marks: Vec<u32>,
    mark: u32,
}

impl<'a> Partial<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let len = problem.graph.len();
        let mut partial = Self {
            problem,
            path: vec![UNKNOWN; len],
            is_taken: vec![false; len],
            marks: vec![0; len],
            mark: 0,
        };
        problem
            .clues
            .iter()
            .for_each(|clue| partial.place(clue.step - 1, clue.node));
        partial
    }

    pub(super) fn place(&mut self, step: usize, node: Node) {
        (self.path[step], self.is_taken[node as usize]) = (node, true);
    }

    /// The *gaps* among `steps`: the longest ranges of steps that are all unknown.
    pub(super) fn gaps(&self, steps: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut next = steps.start;
        self.path[steps]
            .chunk_by(|&a, &b| (a == UNKNOWN) == (b == UNKNOWN))
            .filter_map(move |alike| {
                next += alike.len();
                (alike[0] == UNKNOWN).then_some(next - alike.len()..next)
            })
    }

    /// A gap's *anchors*: the nodes just before and just after it.
    pub(super) fn anchors(&self, gap: &Range<usize>) -> [Option<Node>; 2] {
        [
            gap.start.checked_sub(1).map(|before| self.path[before]),
            self.path.get(gap.end).copied(),
        ]
    }

    /// For each step of a gap, the free nodes that lie as many hops as they must from both anchors.
    /// `None` if those are more than `most` in all.
    pub(super) fn candidates(
        &mut self,
        gap: &Range<usize>,
        most: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Vec<Vec<Node>>>, Stopped> {
        let (graph, [before, after]) = (&*self.problem.graph, self.anchors(gap));
        let (from, to) = if before.is_some() {
            (before, after)
        } else {
            (after, None)
        };
        let mut layers: Vec<Vec<Node>> = Vec::with_capacity(gap.len());
        let mut total = 0;
        while layers.len() < gap.len() {
            let mut layer = match layers
                .last()
                .map(Vec::as_slice)
                .or(from.as_ref().map(std::slice::from_ref))
            {
                Some(behind) => self.mark_neighbours(behind, budget)?,
                None => graph.nodes().collect(),
            };
            layer.retain(|&node| !self.is_taken[node as usize]);
            total += layer.len();
            if total > most {
                return Ok(None);
            }
            layers.push(layer);
        }

        let ends = to.map(|to| graph.neighbours(to)).or(self
            .problem
            .ends
            .as_deref()
            .filter(|_| after.is_none()));
        if let Some(ends) = ends {
            layers[gap.len() - 1].retain(|node| ends.contains(node));
            for step in (1..gap.len()).rev() {
                self.mark_neighbours(&layers[step], budget)?;
                layers[step - 1].retain(|&node| self.marks[node as usize] == self.mark);
            }
        }
        if before.is_none() {
            layers.reverse();
        }
        Ok(Some(layers))
    }

    /// The neighbours of `nodes`, each once. They get the newest mark.
    fn mark_neighbours(
        &mut self,
        nodes: &[Node],
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Node>, Stopped> {
        budget.spend(8 * nodes.len())?;
        self.mark += 1;
        let neighbours = nodes
            .iter()
            .flat_map(|&node| self.problem.graph.neighbours(node))
            .copied();
        Ok(neighbours
            .filter(|&node| {
                std::mem::replace(&mut self.marks[node as usize], self.mark) != self.mark
            })
            .collect())
    }
}
