//! Fills in the steps that clues force, and splits what is left into parts that share no node.
//!
//! This is what makes a large board with many clues take time in step with its cells. It also
//! strips a game of the steps already played.
//!
//! ```text
//! step         1    2     3    4     5    6    7     8    9
//! clue         a    ?     c    ?     ?    f    ?     ?    i
//! candidates       {b}       {d,e} {d,e}     {g,h} {g,h}
//! ```
//!
//! Each *gap*, or run of unknown steps, *claims* the free nodes that its steps could take. A step
//! with one candidate gets that node, as step 2 gets `b`, and so does the only step to claim a
//! node. This is repeated until nothing more is placed. Gaps that claim the same node are *rivals*,
//! and have to be solved together. The two that are left here are not, so they become two parts:
//! `c ? ? f` and `f ? ? i`.

use std::ops::Range;

use petgraph::unionfind::UnionFind;

use super::Problem;
use super::gaps::{Anchors, PartialPath, UNKNOWN};
use super::part::{Part, PartMaker, Share};
use crate::search::{Node, Stopped, WorkBudget};

/// The longest run of unknown steps for which the solver works out the possible nodes of each step,
/// when it fills in forced steps. That is slow for a longer run, which is assumed to reach every
/// free node that is connected to it.
const MAX_SHORT_GAP: usize = 12;

/// The value at which the solver stops counting the unknown steps that could take a node. It means
/// two or more.
const SEVERAL: u8 = 2;

/// A problem after its forced steps are filled in and the rest is split into independent parts.
pub(in crate::solve) struct Reduction {
    /// The node of each step that is given or forced, and [`UNKNOWN`] for the steps of the parts.
    pub(super) path: Vec<Node>,
    /// The smaller problems that are left to solve, with the smallest first.
    pub(in crate::solve) parts: Vec<Part>,
}

/// Fills in the steps that the clues of `problem` force, and splits the rest into independent
/// parts. Returns `None` if doing so proves that there is no solution.
pub(in crate::solve) fn reduce(
    problem: &Problem,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Reduction>, Stopped> {
    let mut reducer = Reducer::new(problem, budget)?;
    let Some(rivals) = reducer.place_forced_steps(budget)? else {
        return Ok(None);
    };
    budget.spend(problem.graph.len())?;
    if !reducer.are_placed_steps_legal() {
        return Ok(None);
    }
    let shares = reducer.share_out(rivals);
    if !shares.iter().all(Share::has_a_node_for_each_step) {
        return Ok(None);
    }
    let mut maker = PartMaker::new(problem, reducer.partial.nodes(), budget)?;
    let mut parts = Vec::with_capacity(shares.len());
    for share in shares {
        parts.push(maker.make(share, budget)?);
    }
    // A small part is the quickest to show that there is no solution.
    parts.sort_by_key(|part| part.problem.graph.len());
    Ok(Some(Reduction {
        path: reducer.partial.into_nodes(),
        parts,
    }))
}

/// The solver's record of which unknown steps could be placed at one unused node. It is kept while
/// the steps that the clues force are filled in.
#[derive(Clone, Copy, Default)]
struct Claim {
    /// The index of one of the gaps, or runs of unknown steps, that could take the node.
    gap: u32,
    /// The number of steps that could take the node, counted up to [`SEVERAL`].
    step_count: u8,
    /// The step that could take the node, if there is only one.
    step: u32,
}

impl Claim {
    /// The record for a free node that the run of unknown steps with index `gap` can reach, where
    /// that run is too long to look at step by step. It assumes that several of the run's steps
    /// could be placed at the node.
    fn of_long_gap(gap: u32) -> Self {
        Self {
            gap,
            step_count: SEVERAL,
            step: 0,
        }
    }
}

/// The gaps of a path, or runs of unknown steps, by their indices. Two are in the same set if they
/// compete for free nodes, directly or through other gaps.
type Rivals = UnionFind<u32>;

/// The working state for filling in the steps that a problem's clues force.
struct Reducer<'a> {
    problem: &'a Problem,
    partial: PartialPath<'a>,
    /// The runs of steps that were unknown when the present round of placing began.
    gaps: Vec<Range<usize>>,
    /// The nodes that no step had when the present round of placing began.
    free: Vec<Node>,
    /// For each free node, which unknown steps could take it.
    claims: Vec<Claim>,
}

impl<'a> Reducer<'a> {
    fn new(problem: &'a Problem, budget: &mut WorkBudget<'_>) -> Result<Self, Stopped> {
        let graph = &problem.graph;
        let partial = PartialPath::new(problem);
        let gaps = partial.gaps(0..graph.len()).collect();
        let free = graph.nodes().filter(|&node| partial.is_free(node));
        Ok(Self {
            problem,
            gaps,
            free: free.collect(),
            claims: budget.filled(graph.len(), Claim::default())?,
            partial,
        })
    }

    /// Places the steps that are forced, in rounds, until a round places none. Returns which of the
    /// remaining gaps compete for nodes, or `None` if the problem turns out to have no solution.
    fn place_forced_steps(
        &mut self,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Rivals>, Stopped> {
        loop {
            budget.spend(self.free.len())?;
            for &node in &self.free {
                self.claims[node as usize].step_count = 0;
            }
            let mut rivals = Rivals::new(self.gaps.len());
            // Long gaps go first, so that a claim met while they spread has been spread from
            // already.
            self.claim_for_long_gaps(&mut rivals, budget)?;
            let has_node_for_each_step = self.claim_for_short_gaps(&mut rivals, budget)?;
            if !has_node_for_each_step {
                return Ok(None);
            }
            let has_step_for_each_node = self.place_nodes_with_one_claim();
            if !has_step_for_each_node {
                return Ok(None);
            }

            let partial = &self.partial;
            let free_before = self.free.len();
            self.free.retain(|&node| partial.is_free(node));
            if self.free.len() == free_before {
                return Ok(Some(rivals));
            }
            let old_gaps = std::mem::take(&mut self.gaps).into_iter();
            self.gaps = old_gaps.flat_map(|gap| partial.gaps(gap)).collect();
        }
    }

    /// For each long run of unknown steps, records in `claims` that the run could use every free
    /// node that a flood fill reaches from the known nodes beside the run. Runs whose floods meet
    /// are united in `rivals`.
    fn claim_for_long_gaps(
        &mut self,
        rivals: &mut Rivals,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let graph = &*self.problem.graph;
        for (gap, steps) in (0..).zip(&self.gaps) {
            if steps.len() <= MAX_SHORT_GAP {
                continue;
            }
            let Anchors { before, after } = self.partial.anchors(steps);
            let mut waiting: Vec<Node> = before.into_iter().chain(after).collect();
            if waiting.is_empty() {
                // No step is known, so this gap is the whole path.
                self.claims.fill(Claim::of_long_gap(gap));
            }
            while let Some(node) = waiting.pop() {
                budget.spend(8)?;
                for &next in graph.neighbours(node) {
                    if !self.partial.is_free(next) {
                        continue;
                    }
                    let claim = &mut self.claims[next as usize];
                    if claim.step_count == 0 {
                        *claim = Claim::of_long_gap(gap);
                        waiting.push(next);
                    } else if claim.gap != gap {
                        rivals.union(gap, claim.gap);
                    }
                }
            }
        }
        Ok(())
    }

    /// For each step of each short run of unknown steps, records in `claims` the nodes at which the
    /// step could be placed, and places the step if there is only one. Runs that could use the same
    /// node are united in `rivals`. Returns false if some step has no possible node.
    fn claim_for_short_gaps(
        &mut self,
        rivals: &mut Rivals,
        budget: &mut WorkBudget<'_>,
    ) -> Result<bool, Stopped> {
        for (gap, steps) in (0..).zip(&self.gaps) {
            if steps.len() > MAX_SHORT_GAP {
                continue;
            }
            let candidates = self.partial.candidates(steps, usize::MAX, budget)?;
            let candidates = candidates.expect("no count passes usize::MAX");
            for (step, nodes) in steps.clone().zip(candidates) {
                match *nodes {
                    [] => return Ok(false),
                    [only] if self.partial.is_free(only) => self.partial.place(step, only),
                    // An earlier step of this gap has just been given the node.
                    [_taken] => return Ok(false),
                    _ => {}
                }
                for node in nodes {
                    let claim = &mut self.claims[node as usize];
                    if claim.step_count > 0 {
                        rivals.union(gap, claim.gap);
                    }
                    *claim = Claim {
                        gap,
                        step_count: (claim.step_count + 1).min(SEVERAL),
                        step: step as u32,
                    };
                }
            }
        }
        Ok(true)
    }

    /// For each free node at which only one step could be placed, places that step there. Returns
    /// false if some free node is left with no possible step.
    fn place_nodes_with_one_claim(&mut self) -> bool {
        for &node in &self.free {
            let claim = self.claims[node as usize];
            if !self.partial.is_free(node) || claim.step_count == SEVERAL {
                continue;
            }
            let step = claim.step as usize;
            if claim.step_count == 0 || self.partial.nodes()[step] != UNKNOWN {
                return false;
            }
            self.partial.place(step, node);
        }
        true
    }

    /// Whether an edge joins every two consecutive steps that are known, and the last step, if it
    /// is known, is where the path may end. Steps that were placed in the same round have not been
    /// checked against each other before.
    fn are_placed_steps_legal(&self) -> bool {
        let Problem { graph, ends, .. } = self.problem;
        let path = self.partial.nodes();
        let last = path[graph.len() - 1];
        let ends_well = last == UNKNOWN || ends.as_ref().is_none_or(|ends| ends.contains(&last));
        let may_be_hop = |&[from, to]: &[Node; 2]| {
            from == UNKNOWN || to == UNKNOWN || graph.neighbours(from).contains(&to)
        };
        ends_well && path.array_windows().all(may_be_hop)
    }

    /// Divides the remaining runs of unknown steps, and the free nodes, among the problem's
    /// independent parts, and returns what each part gets. Each set in `rivals`, of runs that
    /// compete for the same nodes, makes one part.
    fn share_out(&mut self, mut rivals: Rivals) -> Vec<Share> {
        let mut shares = vec![Share::default(); self.gaps.len()];
        for (index, gap) in (0..).zip(std::mem::take(&mut self.gaps)) {
            let set = rivals.find_mut(index);
            shares[set as usize].gaps.push(gap);
        }
        for node in std::mem::take(&mut self.free) {
            let set = rivals.find_mut(self.claims[node as usize].gap);
            shares[set as usize].free.push(node);
        }
        shares.retain(|share| !share.gaps.is_empty());
        shares
    }
}
