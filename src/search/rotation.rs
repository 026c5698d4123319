//! Searches for a path through every node: go where the fewest edges lead on, and rotate when stuck.
//! petgraph has no such search, so this one runs on its traits.
//!
//! A Pósa rotation gives a stuck path a new last node without losing any. If the last node `e`
//! neighbours an earlier node `b`, the part after `b` can be walked backwards:
//!
//! ```text
//! a - b - c - d - e    becomes    a - b - e - d - c
//! ```
//!
//! The search cannot prove that there is no path. Its choices decide orderings and margin tiles,
//! so any change to them would change the tours that links open.

use super::{Goal, Graph, Node, distances};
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
    graph: impl Graph,
    goal: Goal<'_>,
    may_go_on: impl Fn(u64) -> bool,
    dice: &mut Dice,
) -> Result<Vec<Node>, Vec<Node>> {
    // Saving a given end for last needs a fifth of the rotations, but on a side of 4 there are
    // pairs of ends for which it never works. So some tries do without.
    let saved = match (goal.start, goal.ends) {
        (Some(start), Some(&[end])) if start != end && dice.below(8) > 0 => Some(end),
        _ => None,
    };
    let mut walk = match saved {
        Some(end) => Walk::new(graph, Some(graph.neighbors(end)), saved),
        None => Walk::new(graph, goal.ends.map(|ends| ends.iter().copied()), None),
    };
    walk.push(goal.start.unwrap_or_else(|| dice.below(graph.node_count()) as Node));
    let (mut stuck_for, mut work, mut last_cut) = (0, 0, None);
    let mut to_promising = Vec::new();

    for _ in 0..MOVES_PER_NODE * graph.node_count() as u64 {
        if walk.is_full() && walk.is_promising(walk.last()) {
            walk.path.extend(saved);
            return Ok(walk.path);
        }
        if walk.extend(dice) {
            (stuck_for, last_cut) = (0, None);
            continue;
        }

        stuck_for += 1;
        if stuck_for == PATIENCE {
            to_promising =
                distances(graph, (0..graph.node_count() as Node).filter(|&node| walk.is_promising(node)));
            work += graph.node_count() as u64;
        }
        // Some rotations ignore the distances, which may lead into a pocket.
        let guided = stuck_for >= PATIENCE && dice.below(3) > 0;
        last_cut = dice.least(walk.cuts(goal.start.is_none()), |&cut| match walk.path[cut] {
            _ if Some(cut) == last_cut => u32::MAX,
            node if guided => to_promising[node as usize],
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
pub(crate) fn other_ends<'a, G: Graph>(
    graph: G,
    path: &[Node],
    dice: &'a mut Dice,
) -> impl Iterator<Item = Node> + use<'a, G> {
    let mut walk = Walk::new(graph, None::<[Node; 0]>, None);
    path.iter().for_each(|&node| walk.push(node));
    std::iter::from_fn(move || {
        walk.reverse_from(dice.least(walk.cuts(true), |_| 0)?);
        Some(walk.last())
    })
}

/// Added to a node's cost once it is on the path. No node has so many neighbours, so a free one is always cheaper.
const TAKEN: u8 = 16;

#[derive(Clone, Copy)]
struct NodeState {
    position: u32,
    /// Its neighbours that are not on the path, plus [`TAKEN`].
    cost: u8,
    may_end: bool,
}

/// The path so far.
struct Walk<G> {
    graph: G,
    path: Vec<Node>,
    nodes: Vec<NodeState>,
    /// Whether the end is saved for last, and so kept off the path.
    saves_end: bool,
}

impl<G: Graph> Walk<G> {
    #[inline(always)]
    fn new(graph: G, ends: Option<impl IntoIterator<Item = Node>>, saved: Option<Node>) -> Self {
        let may_end = ends.is_none();
        let free =
            |node: Node| NodeState { position: FREE, cost: graph.neighbors(node).count() as u8, may_end };
        let mut nodes: Vec<NodeState> = (0..graph.node_count() as Node).map(free).collect();
        ends.into_iter().flatten().for_each(|end| nodes[end as usize].may_end = true);
        saved.into_iter().for_each(|end| nodes[end as usize].cost += TAKEN);
        Self { graph, path: Vec::with_capacity(nodes.len()), nodes, saves_end: saved.is_some() }
    }

    fn last(&self) -> Node {
        self.path[self.path.len() - 1]
    }

    fn is_full(&self) -> bool {
        self.path.len() + usize::from(self.saves_end) == self.nodes.len()
    }

    /// Whether the walk could go on from `node` or, once it is full, stop there.
    #[inline]
    fn is_promising(&self, node: Node) -> bool {
        let NodeState { cost, may_end, .. } = self.nodes[node as usize];
        if self.is_full() { may_end } else { cost % TAKEN > u8::from(may_end && self.saves_end) }
    }

    #[inline(always)]
    fn push(&mut self, node: Node) {
        let nodes = &mut self.nodes[..];
        nodes[node as usize].position = self.path.len() as u32;
        nodes[node as usize].cost += TAKEN;
        unrolled(
            self.graph.neighbors(node),
            #[inline(always)]
            |neighbours| neighbours.iter().for_each(|&other| nodes[other as usize].cost -= 1),
        );
        self.path.push(node);
    }

    #[inline(always)]
    fn extend(&mut self, dice: &mut Dice) -> bool {
        // Taken nodes lose on cost, which is faster than testing each neighbour.
        let nodes = &self.nodes[..];
        let next = unrolled(
            self.graph.neighbors(self.last()),
            #[inline(always)]
            |neighbours| dice.cheapest(neighbours, |node| nodes[node as usize].cost),
        );
        next.filter(|&node| nodes[node as usize].cost < TAKEN).map(|node| self.push(node)).is_some()
    }

    /// The positions from which a stuck path may be reversed. 0 turns the whole path round.
    fn cuts(&self, start_is_free: bool) -> impl Iterator<Item = usize> {
        let neighbours = self.graph.neighbors(self.last());
        neighbours
            .map(|node| self.nodes[node as usize].position as usize + 1)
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

/// Shows `visit` some neighbours as a slice. Most nodes have eight, and a loop over exactly eight is unrolled.
#[inline(always)]
fn unrolled<T>(mut neighbours: impl Iterator<Item = Node>, visit: impl FnOnce(&[Node]) -> T) -> T {
    if neighbours.size_hint().0 == 8 {
        return visit(&[(); 8].map(|()| neighbours.next().unwrap_or_default()));
    }
    let mut all = [0; 8];
    let len = all.iter_mut().zip(neighbours).map(|(place, node)| *place = node).count();
    visit(&all[..len])
}
