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

use prefetch_index::prefetch_index;

use super::{Distances, Goal, Graph, Node};
use crate::support::seed::Dice;

/// A path that needs more moves than this is better begun again.
const MOVES_PER_NODE: u64 = 40;

/// Rotations in a row after which it pays to measure the way to what is still missing.
const PATIENCE: u32 = 16;

/// A graph of up to this many nodes fits in the processor's cache.
const CACHED_NODES: usize = 50_000;

/// The bits that hold a node's number. No graph that is searched has so many as 16 million nodes.
const NODE_BITS: u32 = 24;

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
    let mut to_promising = None;

    let mut moves = MOVES_PER_NODE * graph.node_count() as u64;
    while moves > 0 {
        if walk.is_full() && walk.is_promising(walk.last()) {
            walk.path.extend(saved);
            return Ok(walk.path);
        }
        let (added, is_stuck) = walk.extend(moves, dice);
        moves -= added + u64::from(is_stuck);
        if added > 0 {
            (stuck_for, last_cut) = (0, None);
        }
        if !is_stuck {
            continue;
        }

        stuck_for += 1;
        if stuck_for == PATIENCE {
            let promising = (0..graph.node_count() as Node).filter(|&node| walk.is_promising(node));
            to_promising = Some(Distances::new(graph, promising));
            work += graph.node_count() as u64;
        }
        // Some rotations ignore the distances, which may lead into a pocket.
        let mut guide = to_promising.as_mut().filter(|_| stuck_for >= PATIENCE && dice.below(3) > 0);
        let (cuts, count) = walk.cuts(goal.start.is_none());
        last_cut = dice.least(cuts[..count].iter().copied(), |&cut| match &mut guide {
            Some(_) if Some(cut) == last_cut => u32::MAX,
            Some(distances) => distances.of(walk.path[cut]),
            None => u32::from(!walk.is_promising(walk.path[cut])) | u32::from(Some(cut) == last_cut).wrapping_neg(),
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
        let (cuts, count) = walk.cuts(true);
        walk.reverse_from(*dice.least(cuts[..count].iter(), |_| 0)?);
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

    fn push(&mut self, node: Node) {
        take(&mut self.path, &mut self.nodes, node);
        self.graph.neighbors(node).for_each(|other| self.nodes[other as usize].cost -= 1);
    }

    /// Goes on, up to `most` times, to the free neighbour from which the fewest edges lead on. Gives the nodes that it
    /// added, and whether it then looked for another and found none.
    #[inline(always)]
    fn extend(&mut self, most: u64, dice: &mut Dice) -> (u64, bool) {
        // A copy of the dice stays in registers through the loop.
        let (graph, last, before, mut own_dice) = (self.graph, self.last(), self.path.len(), dice.clone());
        let free = self.nodes.len() - usize::from(self.saves_end) - before;
        let limit = before + most.min(free as u64) as usize;
        let (path, nodes) = (&mut self.path, &mut self.nodes[..]);
        let mut next = if nodes[last as usize].cost % TAKEN == 0 || free == 0 {
            graph.neighbors(last).for_each(|_| _ = own_dice.bits());
            None
        } else {
            cheapest_beside(graph, last, nodes, 0, &mut own_dice)
        };
        while let Some(node) = next.filter(|_| path.len() + 1 < limit) {
            take(path, nodes, node);
            look_ahead(graph, path, nodes);
            next = cheapest_beside(graph, node, nodes, 1, &mut own_dice);
        }
        *dice = own_dice;
        next.into_iter().for_each(|node| self.push(node));
        ((self.path.len() - before) as u64, next.is_none())
    }

    /// The positions from which a stuck path may be reversed, and how many they are. 0 turns the whole path round.
    #[inline(always)]
    fn cuts(&self, start_is_free: bool) -> ([usize; 16], usize) {
        let (mut cuts, mut count, end) = ([0; 16], 0, self.path.len() - 1);
        // Each is written, and then kept or not, since a branch here would often be guessed wrong.
        for node in self.graph.neighbors(self.last()) {
            let cut = self.nodes[node as usize].position as usize + 1;
            cuts[count % 16] = cut;
            count += usize::from(cut < end);
        }
        cuts[count % 16] = 0;
        (cuts, count + usize::from(start_is_free && end > 0))
    }

    #[inline(always)]
    fn reverse_from(&mut self, cut: usize) {
        let (nodes, last, half) = (&mut self.nodes[..], self.path.len() as u32 - 1, (self.path.len() - cut) / 2);
        let (early, late) = self.path[cut..].split_at_mut(half);
        for ((one, other), offset) in early.iter_mut().zip(late.iter_mut().rev()).zip(0..) {
            std::mem::swap(one, other);
            nodes[*one as usize].position = cut as u32 + offset;
            nodes[*other as usize].position = last - offset;
        }
    }
}

/// Puts `node` on the path, but does not yet tell its neighbours.
#[inline(always)]
fn take(path: &mut Vec<Node>, nodes: &mut [NodeState], node: Node) {
    nodes[node as usize].position = path.len() as u32;
    nodes[node as usize].cost += TAKEN;
    path.push(node);
}

/// Takes `lost` off the cost of each neighbour of `node`, and gives the cheapest that is free. One loop does both,
/// because the processor cannot foresee its length, and pays for each loop.
#[inline(always)]
fn cheapest_beside(graph: impl Graph, node: Node, nodes: &mut [NodeState], lost: u8, dice: &mut Dice) -> Option<Node> {
    const NODE_MASK: u64 = (1 << NODE_BITS) - 1;
    // Each key is the cost, then random bits to break ties, then the node, so that the last of equals wins.
    // Taken nodes lose on cost, which is faster than testing for them.
    let least = fold(graph.neighbors(node), u64::MAX, |least, other| {
        let cost = &mut nodes[other as usize].cost;
        *cost -= lost;
        least.min((u64::from(*cost) << 32 | u64::from(dice.bits())) << NODE_BITS | (u64::from(other) ^ NODE_MASK))
    });
    (least >> (32 + NODE_BITS) < TAKEN.into()).then_some((!least & NODE_MASK) as Node)
}

/// On a large graph most of the time goes to waiting for memory. The path tends to go straight, so this has
/// the processor load the nodes that it would then come to.
#[inline(always)]
fn look_ahead(graph: impl Graph, path: &[Node], nodes: &[NodeState]) {
    if nodes.len() > CACHED_NODES
        && let [.., earlier, _, _, _, last] = *path
        && let ahead = last.wrapping_add(last.wrapping_sub(earlier))
        && (ahead as usize) < nodes.len()
    {
        graph.prefetch(ahead);
        prefetch_index(nodes, ahead as usize);
    }
}

/// Folds over some neighbours. Most nodes have eight, and a loop over exactly eight is unrolled.
#[inline(always)]
fn fold<T>(mut neighbours: impl Iterator<Item = Node>, first: T, step: impl FnMut(T, Node) -> T) -> T {
    if neighbours.size_hint().0 == 8 {
        return [(); 8].map(|()| neighbours.next().unwrap_or_default()).into_iter().fold(first, step);
    }
    neighbours.fold(first, step)
}
