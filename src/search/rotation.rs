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

use super::number::Number;
use super::walk::Walk;
use super::{Distances, Goal, Graph, Node};
use crate::support::seed::Dice;

/// A path that needs more moves than this is better begun again.
const MOVES_PER_NODE: u64 = 40;

/// Rotations in a row after which it pays to measure the way to what is still missing.
const PATIENCE: u32 = 16;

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
    let (is_found, path) = if graph.node_count() <= u8::MAX.into() {
        let mut walk = Walk::<_, u8>::new(graph);
        (search(&mut walk, goal, may_go_on, dice), walk.take_path())
    } else {
        let mut walk = Walk::<_, Node>::new(graph);
        (search(&mut walk, goal, may_go_on, dice), walk.take_path())
    };
    if is_found { Ok(path) } else { Err(path) }
}

/// The same on a new `walk`, which is left with the path. It tells whether that takes every node.
pub(crate) fn search<N: Number>(
    walk: &mut Walk<impl Graph, N>,
    goal: Goal<'_>,
    may_go_on: impl Fn(u64) -> bool,
    dice: &mut Dice,
) -> bool {
    // Saving a given end for last needs a fifth of the rotations, but on a side of 4 there are
    // pairs of ends for which it never works. So some tries do without.
    let saved = match (goal.start, goal.ends) {
        (Some(start), Some(&[end])) if start != end && dice.below(8) > 0 => {
            Some(Number::new(end as usize))
        }
        _ => None,
    };
    let (graph, nodes) = (walk.graph, walk.graph.node_count());
    walk.count_costs();
    match (saved, goal.ends) {
        (Some(end), _) => walk.save(end),
        (None, Some(ends)) => ends
            .iter()
            .for_each(|&end| walk.allow_end(Number::new(end as usize))),
        (None, None) => walk.allow_any_end(),
    }
    walk.push(Number::new(
        goal.start
            .map_or_else(|| dice.below(nodes), |start| start as usize),
    ));
    let (mut stuck_for, mut work, mut last_cut) = (0, 0, None);
    let (mut moves, mut to_promising) = (MOVES_PER_NODE * nodes as u64, None);

    while moves > 0 {
        if walk.is_full() && walk.is_promising(walk.last()) {
            saved.into_iter().for_each(|end| walk.take(end));
            return true;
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
            let promising = (0..nodes).filter(|&node| walk.is_promising(Number::new(node)));
            to_promising = Some(Distances::new(graph, promising.map(|node| node as Node)));
            work += nodes as u64;
        }
        // Some rotations ignore the distances, which may lead into a pocket.
        let (start_is_free, undoing) = (goal.start.is_none(), last_cut.unwrap_or(usize::MAX));
        last_cut = match to_promising
            .as_mut()
            .filter(|_| stuck_for >= PATIENCE && dice.below(3) > 0)
        {
            Some(distances) => {
                walk.cheapest_cut(start_is_free, undoing, dice, |end| distances.of(end.into()))
            }
            None => walk.cheapest_cut(start_is_free, undoing, dice, |end| {
                u32::from(!walk.is_promising(end))
            }),
        };
        let Some(cut) = last_cut else { break };
        work += (walk.path().len() - cut) as u64;
        if !may_go_on(work) {
            break;
        }
        walk.reverse_from(cut);
    }
    false
}

/// The last nodes of the paths that random rotations make from a path through every node.
pub(crate) fn other_ends<'a, G: Graph>(
    graph: G,
    path: &[Node],
    dice: &'a mut Dice,
) -> impl Iterator<Item = Node> + use<'a, G> {
    let mut walk = Walk::<_, Node>::new(graph);
    walk.count_costs();
    path.iter().for_each(|&node| walk.push(node));
    std::iter::from_fn(move || {
        walk.reverse_from(walk.cheapest_cut(true, usize::MAX, dice, |_| 0)?);
        Some(walk.last())
    })
}
