//! Makes a small problem of its own out of some gaps and the free nodes that they compete for.
//!
//! The part's path is those gaps and their anchors, in step order. The steps between them are left
//! out, and an extra edge leads from each gap's last anchor to the next gap's first:
//!
//! ```text
//! whole path   a  ?  ?  d  e  f  g  ?  i
//! part         a  ?  ?  d ------ g  ?  i
//! ```
//!
//! The anchors are the part's clues. Its nodes are numbered afresh: first the free ones, and then
//! the anchors in step order.

use std::ops::Range;
use std::rc::Rc;

use super::gaps::UNKNOWN;
use super::{Clue, Problem};
use crate::search::{CellGraph, Node, Stopped, WorkBudget};

/// Stands in for a node's number within an independent part of the solver's problem, if the node is
/// not in that part.
const OUTSIDE: Node = Node::MAX;

/// A piece of a problem that can be solved independently of the rest: some runs of unknown steps
/// and the free nodes that they compete for, as a problem of its own.
pub(in crate::solve) struct Part {
    pub(in crate::solve) problem: Problem,
    pub(super) embedding: Embedding,
}

/// The map from the nodes and steps of one part of a problem back to those of the whole problem.
pub(super) struct Embedding {
    /// For each node of the part, its number in the whole problem.
    nodes: Vec<Node>,
    /// For each step of the part, its step in the whole problem. Both count from 0.
    steps: Vec<u32>,
}

impl Embedding {
    /// Writes `solution`, a path that solves the part, into `whole_path`, that of the whole
    /// problem.
    pub(super) fn write(&self, solution: &[Node], whole_path: &mut [Node]) {
        for (&step, &node) in self.steps.iter().zip(solution) {
            whole_path[step as usize] = self.nodes[node as usize];
        }
    }
}

/// The raw material of one independent part of a problem: some runs of unknown steps, in step
/// order, and the free nodes at which only those steps can be placed.
#[derive(Clone, Default)]
pub(super) struct Share {
    pub(super) gaps: Vec<Range<usize>>,
    pub(super) free: Vec<Node>,
}

impl Share {
    /// Whether this independent part of the solver's problem has exactly as many free nodes as
    /// unknown steps, as a solution requires.
    pub(super) fn has_a_node_for_each_step(&self) -> bool {
        let step_count: usize = self.gaps.iter().map(Range::len).sum();
        step_count == self.free.len()
    }
}

/// Builds the independent parts of one problem, and reuses its working space from part to part.
pub(super) struct PartMaker<'a> {
    whole: &'a Problem,
    /// The node of each step of the whole problem, counted from 0, or [`UNKNOWN`].
    whole_path: &'a [Node],
    /// For each node of the whole problem, its number in the part that is being built. Between
    /// parts, every entry is [`OUTSIDE`].
    number_in_part: Vec<Node>,
}

impl<'a> PartMaker<'a> {
    pub(super) fn new(
        whole: &'a Problem,
        whole_path: &'a [Node],
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        Ok(Self {
            whole,
            whole_path,
            number_in_part: budget.filled(whole.graph.len(), OUTSIDE)?,
        })
    }

    /// Builds the problem of filling the unknown steps of `share` with its free nodes.
    pub(super) fn make(
        &mut self,
        share: Share,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Part, Stopped> {
        let free_count = share.free.len() as Node;
        let steps = self.steps_with_anchors(&share.gaps);
        let mut nodes = share.free;
        let mut clues = Vec::new();
        for (step, &whole_step) in (1..).zip(&steps) {
            let anchor = self.whole_path[whole_step as usize];
            if anchor != UNKNOWN {
                let node = nodes.len() as Node;
                clues.push(Clue { step, node });
                nodes.push(anchor);
            }
        }

        for (number, &node) in (0..).zip(&nodes) {
            self.number_in_part[node as usize] = number;
        }
        let graph = self.graph(&nodes, &clues, budget)?;
        let ends = self.ends(&share.gaps, free_count);
        for &node in &nodes {
            self.number_in_part[node as usize] = OUTSIDE;
        }
        Ok(Part {
            problem: Problem {
                graph: Rc::new(graph),
                clues,
                ends,
            },
            embedding: Embedding { nodes, steps },
        })
    }

    /// The steps of `gaps`, which are runs of unknown steps, together with the known step on either
    /// side of each run. They are in order, each once.
    fn steps_with_anchors(&self, gaps: &[Range<usize>]) -> Vec<u32> {
        let with_anchors = |gap: &Range<usize>| {
            let first = gap.start.saturating_sub(1);
            let end = self.whole_path.len().min(gap.end + 1);
            first as u32..end as u32
        };
        let mut steps: Vec<u32> = gaps.iter().flat_map(with_anchors).collect();
        steps.dedup();
        steps
    }

    /// Builds the graph of one independent part. `nodes` has the whole problem's number for each
    /// node of the part: first the free nodes, and then one for each of `clues`. Every edge among
    /// those nodes that touches a free node is kept. Two clues are joined exactly if they are
    /// consecutive steps of the part, whether or not the whole graph joins them.
    fn graph(
        &self,
        nodes: &[Node],
        clues: &[Clue],
        budget: &mut WorkBudget<'_>,
    ) -> Result<CellGraph, Stopped> {
        let free_count = (nodes.len() - clues.len()) as Node;
        let number_in_part = self.number_in_part.as_slice();
        CellGraph::within_budget(nodes.len(), budget, |node| {
            let clue_index = node.checked_sub(free_count);
            let is_free = clue_index.is_none();
            let whole_neighbours = self.whole.graph.neighbours(nodes[node as usize]);
            let hops = whole_neighbours
                .iter()
                .map(|&other| number_in_part[other as usize])
                .filter(move |&other| other < free_count || (other != OUTSIDE && is_free));
            let extra_edges = clue_index
                .into_iter()
                .flat_map(|index| consecutive_clues(clues, index as usize));
            hops.chain(extra_edges)
        })
    }

    /// The nodes at which the path of an independent part of the problem is allowed to end, by
    /// their numbers in the part. Returns `None`, for no restriction, unless the whole problem
    /// restricts its end and the whole path's last step is in `gaps`, the part's runs of unknown
    /// steps. The part's unplaced nodes are those numbered below `free_count`.
    fn ends(&self, gaps: &[Range<usize>], free_count: Node) -> Option<Vec<Node>> {
        let whole_ends = self.whole.ends.as_ref()?;
        if gaps.last()?.end != self.whole_path.len() {
            return None;
        }
        let numbers = whole_ends
            .iter()
            .map(|&end| self.number_in_part[end as usize]);
        Some(numbers.filter(|&end| end < free_count).collect())
    }
}

/// The nodes of any clues that are for the step just before or just after that of `clues[index]`.
fn consecutive_clues(clues: &[Clue], index: usize) -> impl Iterator<Item = Node> {
    let step = clues[index].step;
    [index.wrapping_sub(1), index + 1]
        .into_iter()
        .filter_map(|other| clues.get(other))
        .filter(move |other| other.step.abs_diff(step) == 1)
        .map(|other| other.node)
}
