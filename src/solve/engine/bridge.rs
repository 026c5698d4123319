//! *Bridging* is a shortcut for a few clues on a large board: it fills every gap between them but
//! the longest with a random walk.
//!
//! ```text
//! before   ?  ?  c  ?  ?  f  ?  ?  ?  ?  ?  ?  m
//! after    a  b  c  d  e  f  ?  ?  ?  ?  ?  ?  m
//! ```
//!
//! What is left is one gap with no clue inside it, and patching makes short work of that. The walks
//! may have made it impossible, so a failure here proves nothing.

use std::rc::Rc;

use super::{Clue, Problem};
use crate::search::{CellGraph, Distances, Node, Stopped, WorkBudget};
use crate::support::seed::Dice;

/// The number of moves, forward or back, that the solver's random walk between two clues is allowed
/// for each unknown step that the walk has to fill. When the moves are used up, the walk fails.
const MOVES_PER_STEP: usize = 200;

/// The solver's random walk between clues must end at a target node, such as a neighbour of the
/// next clue. It is allowed to visit a target only within this many of its last steps. A walk that
/// used the targets up earlier would have nowhere to end.
const FINAL_APPROACH: usize = 3;

/// What each free neighbour of a node adds to the cost of walking there. A walk prefers nodes with
/// few free neighbours, as in Warnsdorff's rule, so as not to cut them off.
const COST_PER_FREE_NEIGHBOUR: usize = 16;

/// The exclusive bound of the random amount that is added to the cost of each move of the solver's
/// walk between clues. It is a little over [`COST_PER_FREE_NEIGHBOUR`], so a node with one more
/// free neighbour than the best is sometimes tried first.
const COST_NOISE: usize = 20;

/// A copy of `problem` with more clues: every run of unknown steps but the longest is filled by a
/// random walk. Returns `None` if a walk fails. The problem must have at least one clue.
pub(super) fn bridged(
    problem: &Problem,
    dice: &mut Dice,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Problem>, Stopped> {
    let mut walker = Walker::new(problem, dice);
    let gaps = 0..=problem.clues.len();
    let longest = gaps.clone().max_by_key(|&gap| gap_len(problem, gap));
    let mut clues = problem.clues.clone();
    for gap in gaps {
        let len = gap_len(problem, gap);
        if Some(gap) == longest || len == 0 {
            continue;
        }
        // The gap before the first clue is walked backwards from that clue.
        let is_backwards = gap == 0;
        let from = problem.clues[gap.saturating_sub(1)];
        let Some(walk) = walker.walk(from.node, len, targets(problem, gap), budget)? else {
            return Ok(None);
        };
        for (hops, node) in (1..).zip(walk) {
            let step = if is_backwards {
                from.step - hops
            } else {
                from.step + hops
            };
            clues.push(Clue { step, node });
        }
    }
    clues.sort_by_key(|clue| clue.step);
    Ok(Some(Problem {
        graph: Rc::clone(&problem.graph),
        clues,
        ends: problem.ends.clone(),
    }))
}

/// The number of unknown steps just before the clue with index `gap`, or after the last clue if
/// `gap` is the number of clues.
fn gap_len(problem: &Problem, gap: usize) -> usize {
    let step_before = match gap.checked_sub(1) {
        Some(previous) => problem.clues[previous].step,
        None => 0,
    };
    let step_after = match problem.clues.get(gap) {
        Some(clue) => clue.step,
        None => problem.graph.len() + 1,
    };
    step_after - step_before - 1
}

/// The nodes at which a random walk that fills one run of unknown steps is allowed to end. The run
/// is the one before the clue with index `gap`, or after the last clue if `gap` is the number of
/// clues. `None` means anywhere, as for the walk back from the first clue.
fn targets(problem: &Problem, gap: usize) -> Option<&[Node]> {
    if gap == 0 {
        return None;
    }
    match problem.clues.get(gap) {
        Some(clue) => Some(problem.graph.neighbours(clue.node)),
        None => problem.ends.as_deref(),
    }
}

/// Guesses the steps between the solver's clues, by random walks of given lengths that keep off the
/// clues and off each other.
struct Walker<'a> {
    graph: &'a CellGraph,
    /// For each node, whether it is a clue or lies on a walk.
    is_taken: Vec<bool>,
    dice: &'a mut Dice,
}

/// A node that the solver's random walk between clues could go to next. Moves sort by cost, and the
/// cheapest is tried first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    cost: usize,
    to: Node,
}

impl<'a> Walker<'a> {
    fn new(problem: &'a Problem, dice: &'a mut Dice) -> Self {
        let mut is_taken = vec![false; problem.graph.len()];
        for clue in &problem.clues {
            is_taken[clue.node as usize] = true;
        }
        Self {
            graph: &problem.graph,
            is_taken,
            dice,
        }
    }

    fn is_free(&self, node: Node) -> bool {
        !self.is_taken[node as usize]
    }

    fn free_neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        let neighbours = self.graph.neighbours(node).iter().copied();
        neighbours.filter(|&other| self.is_free(other))
    }

    /// Searches depth first for a path of `len` free nodes that begins next to `from` and ends at
    /// one of `targets`, if there are targets. Returns the path, whose nodes are then no longer
    /// free. Returns `None` if there is no such path, or the search runs out of moves.
    fn walk(
        &mut self,
        from: Node,
        len: usize,
        targets: Option<&[Node]>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Vec<Node>>, Stopped> {
        let mut distances = None;
        if let Some(targets) = targets {
            let free_targets = targets.iter().copied().filter(|&node| self.is_free(node));
            distances = Some(Distances::new(self.graph, free_targets).all(budget)?);
        }
        let mut path: Vec<Node> = Vec::new();
        // For `from` and for each node of the path, the moves not yet tried from there.
        let mut untried: Vec<Vec<Move>> = Vec::new();
        for _ in 0..MOVES_PER_STEP * len {
            budget.spend(40)?;
            if path.len() == len {
                return Ok(Some(path));
            }
            if untried.len() == path.len() {
                let last = path.last().copied().unwrap_or(from);
                let steps_after = len - path.len() - 1;
                untried.push(self.moves(last, steps_after, distances.as_deref()));
            }
            if let Some(next) = untried.last_mut().and_then(Vec::pop) {
                self.is_taken[next.to as usize] = true;
                path.push(next.to);
            } else {
                untried.pop();
                let Some(node) = path.pop() else { break };
                self.is_taken[node as usize] = false;
            }
        }
        Ok(None)
    }

    /// The moves from `node` to a free neighbour from which the walk could still end at a target
    /// node in `steps_after` more steps, with the cheapest last. `distances` has each node's hops
    /// to the nearest target, and is `None` if the walk is allowed to end anywhere.
    fn moves(&mut self, node: Node, steps_after: usize, distances: Option<&[u32]>) -> Vec<Move> {
        let is_on_schedule = |&to: &Node| {
            let Some(distances) = distances else {
                return true;
            };
            let hops = distances[to as usize] as usize;
            let is_too_early = hops == 0 && steps_after >= FINAL_APPROACH;
            hops <= steps_after && !is_too_early
        };
        let move_to = |to: Node| Move {
            cost: self.free_neighbours(to).count() * COST_PER_FREE_NEIGHBOUR,
            to,
        };
        let options = self.free_neighbours(node).filter(is_on_schedule);
        let mut moves: Vec<Move> = options.map(move_to).collect();
        for option in &mut moves {
            option.cost += self.dice.below(COST_NOISE);
        }
        moves.sort_unstable_by(|a, b| b.cmp(a));
        moves
    }
}
