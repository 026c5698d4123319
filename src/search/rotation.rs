//! The quick search: go where fewest ways lead on, and rotate when stuck.
//!
//! A Pósa rotation gives a stuck path a new last node without losing any. If the last node `e`
//! neighbours an earlier node `b`, the part after `b` can be walked backwards:
//!
//! ```text
//! a - b - c - d - e    becomes    a - b - e - d - c
//! ```
//!
//! The search cannot prove that there is no path. Its choices decide orderings and margin tiles,
//! so any change to them changes the tours that seeds give.

use super::{Goal, Graph, Node};
use crate::seed::Dice;

/// A path that needs more moves than this is better begun again.
const MOVES_PER_NODE: u64 = 40;

/// Rotations in a row after which it pays to measure the way to what is still missing.
const PATIENCE: u32 = 16;

const OFF_PATH: u32 = u32::MAX;

/// One try at a path through every node. A miss returns the path as far as it got.
///
/// `may_go_on` is told how many nodes have been reversed and measured so far, which is where a
/// large graph's time goes.
pub(crate) fn attempt(
    graph: &Graph,
    goal: Goal<'_>,
    may_go_on: impl Fn(u64) -> bool,
    dice: &mut Dice,
) -> Result<Vec<Node>, Vec<Node>> {
    let mut walk = Walk::new(graph);
    walk.push(goal.start.unwrap_or_else(|| dice.below(graph.len()) as Node));
    let (mut stuck_for, mut work) = (0, 0);
    let mut distances = Vec::new();

    for _ in 0..MOVES_PER_NODE * graph.len() as u64 {
        let full = walk.path.len() == graph.len();
        if full && goal.may_end_at(walk.last()) {
            return Ok(walk.path);
        }
        if walk.extend(dice) {
            stuck_for = 0;
            continue;
        }

        stuck_for += 1;
        if stuck_for == PATIENCE {
            let wanted = |&node: &Node| if full { goal.may_end_at(node) } else { !walk.holds(node) };
            distances = graph.distances(graph.nodes().filter(wanted));
            work += graph.len() as u64;
        }
        // Some rotations ignore the distances, which may lead into a pocket.
        let guided = stuck_for >= PATIENCE && dice.below(3) > 0;
        let cut = dice.least(walk.cuts(goal.start.is_none()), |&cut| {
            let node = walk.path[cut];
            let frees = if full { goal.may_end_at(node) } else { walk.nodes[node as usize].onward > 0 };
            match (frees, guided) {
                (true, _) => 0,
                (false, true) => distances[node as usize].max(1),
                (false, false) => 1,
            }
        });
        let Some(cut) = cut else { break };
        work += (walk.path.len() - cut) as u64;
        if !may_go_on(work) {
            break;
        }
        walk.reverse_from(cut);
    }
    Err(walk.path)
}

/// The last nodes of the paths that random rotations make from a path through every node.
pub(crate) fn other_ends<'a>(
    graph: &'a Graph,
    path: &[Node],
    dice: &'a mut Dice,
) -> impl Iterator<Item = Node> + use<'a> {
    let mut walk = Walk::new(graph);
    path.iter().for_each(|&node| walk.push(node));
    std::iter::from_fn(move || {
        walk.reverse_from(dice.least(walk.cuts(true), |_| 0)?);
        Some(walk.last())
    })
}

#[derive(Clone, Copy)]
struct NodeState {
    position: u32,
    /// Neighbours that are not on the path.
    onward: u32,
}

struct Walk<'a> {
    graph: &'a Graph,
    path: Vec<Node>,
    nodes: Vec<NodeState>,
}

impl<'a> Walk<'a> {
    fn new(graph: &'a Graph) -> Self {
        let unvisited = |node| NodeState { position: OFF_PATH, onward: graph.neighbours(node).len() as u32 };
        Self { graph, path: Vec::with_capacity(graph.len()), nodes: graph.nodes().map(unvisited).collect() }
    }

    fn last(&self) -> Node {
        self.path[self.path.len() - 1]
    }

    fn holds(&self, node: Node) -> bool {
        self.nodes[node as usize].position != OFF_PATH
    }

    fn push(&mut self, node: Node) {
        self.nodes[node as usize].position = self.path.len() as u32;
        self.path.push(node);
        for &other in self.graph.neighbours(node) {
            self.nodes[other as usize].onward -= 1;
        }
    }

    fn extend(&mut self, dice: &mut Dice) -> bool {
        let free = self.graph.neighbours(self.last()).iter().copied().filter(|&node| !self.holds(node));
        let next = dice.least(free, |&node| self.nodes[node as usize].onward);
        next.map(|node| self.push(node)).is_some()
    }

    /// The positions from which a stuck path may be reversed. 0 turns the whole path round.
    fn cuts(&self, start_is_free: bool) -> impl Iterator<Item = usize> {
        let neighbours = self.graph.neighbours(self.last()).iter();
        neighbours
            .map(|&node| self.nodes[node as usize].position as usize + 1)
            .chain(start_is_free.then_some(0))
            .filter(|cut| cut + 1 < self.path.len())
    }

    fn reverse_from(&mut self, cut: usize) {
        self.path[cut..].reverse();
        for (position, &node) in (cut as u32..).zip(&self.path[cut..]) {
            self.nodes[node as usize].position = position;
        }
    }
}
