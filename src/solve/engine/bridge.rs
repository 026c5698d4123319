//! *Bridging* is a shortcut for clues on a large board: walk every gap between them but the longest. What is left
//! has no clues, and patching makes short work of it. A failure here proves nothing.

use std::rc::Rc;

use super::{Clue, Problem};
use crate::search::{CellGraph, Distances, Node, Stopped, WorkBudget};
use crate::support::seed::Dice;

/// A walk gives up after this many moves for each of its steps, turning back included.
const MOVES_PER_STEP: usize = 200;

/// The problem with the steps walked as further clues. It must have some already.
pub(super) fn bridged(
    problem: &Problem,
    dice: &mut Dice,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Problem>, Stopped> {
    let Problem { graph, clues, ends } = problem;
    let mut walker = Walker {
        graph,
        taken: vec![false; graph.len()],
        dice,
    };
    clues
        .iter()
        .for_each(|clue| walker.taken[clue.node as usize] = true);
    // Gap `n` comes before clue `n`, and the last one after them all.
    let gap_len = |gap: usize| {
        clues.get(gap).map_or(graph.len() + 1, |clue| clue.step)
            - gap.checked_sub(1).map_or(0, |before| clues[before].step)
            - 1
    };
    let longest = (0..=clues.len()).max_by_key(|&gap| gap_len(gap));

    let mut steps = clues.clone();
    for gap in (0..=clues.len()).filter(|&gap| Some(gap) != longest && gap_len(gap) > 0) {
        let from = clues[gap.saturating_sub(1)];
        let targets = clues
            .get(gap)
            .map(|to| graph.neighbours(to.node))
            .or(ends.as_deref())
            .filter(|_| gap > 0);
        let Some(walked) = walker.walk(from.node, gap_len(gap), targets, budget)? else {
            return Ok(None);
        };
        steps.extend((1..).zip(walked).map(|(hops, node)| Clue {
            node,
            step: if gap > 0 {
                from.step + hops
            } else {
                from.step - hops
            },
        }));
    }
    steps.sort_by_key(|clue| clue.step);
    Ok(Some(Problem {
        graph: Rc::clone(graph),
        clues: steps,
        ends: ends.clone(),
    }))
}

struct Walker<'a> {
    graph: &'a CellGraph,
    taken: Vec<bool>,
    dice: &'a mut Dice,
}

impl Walker<'_> {
    fn free_neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        self.graph
            .neighbours(node)
            .iter()
            .copied()
            .filter(|&other| !self.taken[other as usize])
    }

    /// Takes `len` free nodes from `from` on, of which the last is one of `targets`.
    fn walk(
        &mut self,
        from: Node,
        len: usize,
        targets: Option<&[Node]>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Vec<Node>>, Stopped> {
        let distances = targets
            .map(|targets| {
                Distances::new(
                    self.graph,
                    targets
                        .iter()
                        .copied()
                        .filter(|&node| !self.taken[node as usize]),
                )
                .all(budget)
            })
            .transpose()?;
        // For each node of the path, and for `from`, the moves not yet tried from it.
        let (mut path, mut untried): (Vec<Node>, Vec<Vec<(usize, Node)>>) =
            (Vec::new(), Vec::new());
        for _ in 0..MOVES_PER_STEP * len {
            budget.spend(40)?;
            if path.len() == len {
                return Ok(Some(path));
            }
            if untried.len() == path.len() {
                // Arriving early with the target's neighbours used up would strand the walk, so
                // it keeps off them until they are needed.
                let left = len - path.len() - 1;
                let is_in_time = |&node: &Node| {
                    distances
                        .as_ref()
                        .map(|distances| distances[node as usize] as usize)
                        .is_none_or(|hops| hops <= left && (hops > 0 || left < 3))
                };
                let options = self
                    .free_neighbours(*path.last().unwrap_or(&from))
                    .filter(is_in_time);
                let mut options: Vec<(usize, Node)> = options
                    .map(|node| (self.free_neighbours(node).count(), node))
                    .collect();
                options
                    .iter_mut()
                    .for_each(|(onward, _)| *onward = *onward * 16 + self.dice.below(20));
                options.sort_unstable_by(|a, b| b.cmp(a));
                untried.push(options);
            }
            if let Some((_, node)) = untried.last_mut().and_then(Vec::pop) {
                self.taken[node as usize] = true;
                path.push(node);
            } else {
                untried.pop();
                let Some(node) = path.pop() else { break };
                self.taken[node as usize] = false;
            }
        }
        Ok(None)
    }
}
