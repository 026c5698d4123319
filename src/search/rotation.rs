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
use crate::support::seed::Dice;

/// A path that needs more moves than this is better begun again.
const MOVES_PER_NODE: u64 = 40;

/// Rotations in a row after which it pays to measure the way to what is still missing.
const PATIENCE: u32 = 16;

/// The position of a node that is not on the path.
const FREE: u32 = u32::MAX - 1;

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
    // Keeping a given end for last needs a fifth of the rotations, but on a side of 4 there are
    // pairs of ends for which it never works. So some tries do without.
    let kept = match (goal.start, goal.ends) {
        (Some(start), Some(&[end])) if start != end && dice.below(8) > 0 => Some(end),
        _ => None,
    };
    let mut walk = Walk::new(graph, kept.map_or(goal.ends, |end| Some(graph.neighbours(end))), kept);
    walk.push(goal.start.unwrap_or_else(|| dice.below(graph.len()) as Node));
    let (mut stuck_for, mut work, mut last_cut) = (0, 0, None);
    let mut distances = Vec::new();

    for _ in 0..MOVES_PER_NODE * graph.len() as u64 {
        if walk.is_full() && walk.is_promising(walk.last()) {
            walk.path.extend(kept);
            return Ok(walk.path);
        }
        if walk.extend(dice) {
            (stuck_for, last_cut) = (0, None);
            continue;
        }

        stuck_for += 1;
        if stuck_for == PATIENCE {
            distances = graph.distances(graph.nodes().filter(|&node| walk.is_promising(node)));
            work += graph.len() as u64;
        }
        // Some rotations ignore the distances, which may lead into a pocket.
        let guided = stuck_for >= PATIENCE && dice.below(3) > 0;
        last_cut = dice.least(walk.cuts(goal.start.is_none()), |&cut| match walk.path[cut] {
            _ if Some(cut) == last_cut => u32::MAX,
            node if guided => distances[node as usize],
            node => u32::from(!walk.is_promising(node)),
        });
        let Some(cut) = last_cut else { break };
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
    let mut walk = Walk::new(graph, None, None);
    path.iter().for_each(|&node| walk.push(node));
    std::iter::from_fn(move || {
        walk.reverse_from(dice.least(walk.cuts(true), |_| 0)?);
        Some(walk.last())
    })
}

/// Added to a node's cost once it is not free. It is more than any node has neighbours.
const TAKEN: u8 = 16;

#[derive(Clone, Copy)]
struct NodeState {
    position: u32,
    /// Its neighbours that are not on the path, plus [`TAKEN`].
    cost: u8,
    may_end: bool,
}

struct Walk<'a> {
    graph: &'a Graph,
    path: Vec<Node>,
    nodes: Vec<NodeState>,
    keeps_a_node: bool,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    fn new(graph: &'a Graph, ends: Option<&[Node]>, kept: Option<Node>) -> Self {
        let unvisited =
            |degree: u32| NodeState { position: FREE, cost: degree as u8, may_end: ends.is_none() };
        let mut nodes: Vec<NodeState> = graph.degrees().map(unvisited).collect();
        ends.into_iter().flatten().for_each(|&end| nodes[end as usize].may_end = true);
        kept.into_iter().for_each(|kept| nodes[kept as usize].cost += TAKEN);
        Self { graph, path: Vec::with_capacity(graph.len()), nodes, keeps_a_node: kept.is_some() }
    }

    fn last(&self) -> Node {
        self.path[self.path.len() - 1]
    }

    fn is_full(&self) -> bool {
        self.path.len() + usize::from(self.keeps_a_node) == self.nodes.len()
    }

    /// Whether the walk could go on from `node` or, once it is full, stop there.
    #[inline]
    fn is_promising(&self, node: Node) -> bool {
        let NodeState { cost, may_end, .. } = self.nodes[node as usize];
        if self.is_full() { may_end } else { cost % TAKEN > u8::from(may_end && self.keeps_a_node) }
    }

    #[inline(always)]
    fn push(&mut self, node: Node) {
        let nodes = &mut self.nodes[..];
        nodes[node as usize].position = self.path.len() as u32;
        nodes[node as usize].cost += TAKEN;
        self.graph.unrolled(
            node,
            #[inline(always)]
            |neighbours| neighbours.iter().for_each(|&other| nodes[other as usize].cost -= 1),
        );
        self.path.push(node);
    }

    #[inline(always)]
    fn extend(&mut self, dice: &mut Dice) -> bool {
        // Nodes that are not free cost too much to be chosen. A test for each would be mispredicted.
        let nodes = &self.nodes[..];
        let next = self.graph.unrolled(
            self.last(),
            #[inline(always)]
            |neighbours| dice.cheapest(neighbours, |node| nodes[node as usize].cost),
        );
        next.filter(|&node| nodes[node as usize].cost < TAKEN).map(|node| self.push(node)).is_some()
    }

    /// The positions from which a stuck path may be reversed. 0 turns the whole path round.
    fn cuts(&self, start_is_free: bool) -> impl Iterator<Item = usize> {
        let neighbours = self.graph.neighbours(self.last()).iter();
        neighbours
            .map(|&node| self.nodes[node as usize].position as usize + 1)
            .chain(start_is_free.then_some(0))
            .filter(|&cut| cut < self.path.len() - 1)
    }

    fn reverse_from(&mut self, cut: usize) {
        self.path[cut..].reverse();
        for (position, &node) in (cut as u32..).zip(&self.path[cut..]) {
            self.nodes[node as usize].position = position;
        }
    }
}
