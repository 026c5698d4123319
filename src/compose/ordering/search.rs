//! Searches the graph of blocks for an ordering, without regard to the library. The ordering may
//! leave blocks out, and those are spliced in later.

use super::{BlockGraph, Formula, Snake};
use crate::compose::Layout;
use crate::compose::ends::Ends;
use crate::search::{Distances, Goal, Node, rotation};
use crate::support::seed::Dice;

/// The search's budget is linear in the blocks, plus a fixed amount so that small boards seldom miss.
const WORK_PER_BLOCK: u64 = 64;
const FIXED_WORK: u64 = 20_000;

/// An ordering of every block if one is found, and otherwise one that leaves blocks to splice.
pub(in crate::compose) fn search_all_blocks(
    layout: &Layout,
    blocks: &BlockGraph,
    ends: Ends<Node>,
    dice: &mut Dice,
) -> Vec<Node> {
    let graph = blocks.graph();
    let in_budget = |work: u64| work <= FIXED_WORK + WORK_PER_BLOCK * blocks.len() as u64;
    let has_loop = blocks.is_rectangle() && !layout.is_strip();
    match ends {
        _ if blocks.len() == 1 => vec![0],
        Ends::Open {
            start: None,
            end: end @ Some(_),
        } => {
            let mut path = search_all_blocks(
                layout,
                blocks,
                Ends::Open {
                    start: end,
                    end: None,
                },
                dice,
            );
            path.reverse();
            path
        }
        Ends::Open { start, end: None } => {
            let found = rotation::attempt(graph, Goal { start, ends: None }, in_budget, dice);
            found.unwrap_or_else(|partial| {
                if has_loop {
                    snake_loop(layout, partial[0])
                } else {
                    partial
                }
            })
        }
        Ends::Open {
            start: Some(start),
            end: Some(end),
        } if start == end => vec![start],
        Ends::Open {
            start: Some(start),
            end: Some(end),
        } => {
            let goal = Goal {
                start: Some(start),
                ends: Some(&[end]),
            };
            let (Ok(mut path) | Err(mut path)) = rotation::attempt(graph, goal, in_budget, dice);
            // After a miss, keep as much of the path as still leads to the end.
            path.truncate(
                path.iter()
                    .position(|&node| node == end)
                    .unwrap_or(path.len()),
            );
            let Some(last) = path
                .iter()
                .rposition(|node| blocks.neighbours(end).contains(node))
            else {
                return join_ends(blocks, ends, dice);
            };
            path.truncate(last + 1);
            path.push(end);
            path
        }
        Ends::Loop => {
            let start = dice.below(blocks.len()) as Node;
            let goal = Goal {
                start: Some(start),
                ends: Some(blocks.neighbours(start)),
            };
            rotation::attempt(graph, goal, in_budget, dice).unwrap_or_else(|_| {
                if has_loop {
                    snake_loop(layout, start)
                } else {
                    join_ends(blocks, ends, dice)
                }
            })
        }
    }
}

/// An ordering that does no more than join the ends.
pub(in crate::compose) fn join_ends(
    blocks: &BlockGraph,
    ends: Ends<Node>,
    dice: &mut Dice,
) -> Vec<Node> {
    let graph = blocks.graph();
    let anywhere = dice.below(blocks.len()) as Node;
    match ends {
        Ends::Loop => [anywhere]
            .into_iter()
            .chain(dice.least(blocks.sides(anywhere), |_| 0))
            .collect(),
        Ends::Open {
            start: Some(start),
            end: Some(end),
        } => {
            let mut to_end = Distances::new(graph, [end]);
            let nearer = |&node: &Node| {
                let onward = blocks
                    .neighbours(node)
                    .iter()
                    .copied()
                    .filter(|_| node != end);
                dice.least(onward, |&next| to_end.of(next))
            };
            std::iter::successors(Some(start), nearer).collect()
        }
        Ends::Open { start, end } => vec![start.or(end).unwrap_or(anywhere)],
    }
}

/// The snake's loop from `start`. It keeps every block whole when the search misses.
fn snake_loop(layout: &Layout, start: Node) -> Vec<Node> {
    let mut path = Snake::closed(layout).nodes(layout);
    let first = path.iter().position(|&node| node == start).unwrap_or(0);
    path.rotate_left(first);
    path
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::hash::RandomState;

    use petgraph::algo::all_simple_paths;
    use petgraph::graph::{NodeIndex, UnGraph};

    use super::*;
    use crate::Size;
    use crate::support::seed::Seed;

    #[test]
    fn agrees_with_petgraph_on_which_orderings_exist() {
        for (rows, cols) in [(1, 4), (2, 2), (2, 3), (2, 4), (3, 3)] {
            let count = rows * cols;
            let touch = |&(a, b): &(u32, u32)| {
                (a / cols).abs_diff(b / cols) <= 1 && (a % cols).abs_diff(b % cols) <= 1
            };
            let pairs = || (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
            let oracle = UnGraph::<(), ()>::from_edges(pairs().filter(touch));
            let layout = Layout::new(Size::new(5 * rows, 5 * cols).unwrap());
            let blocks = BlockGraph::new(&layout);

            for (start, end) in pairs() {
                let expected: BTreeSet<Vec<Node>> =
                    all_simple_paths::<Vec<NodeIndex>, _, RandomState>(
                        &oracle,
                        start.into(),
                        end.into(),
                        count as usize - 2,
                        None,
                    )
                    .map(|path| path.iter().map(|node| node.index() as Node).collect())
                    .collect();
                let ends = Ends::Open {
                    start: Some(start),
                    end: Some(end),
                };
                let found: BTreeSet<Vec<Node>> = (0..200)
                    .map(|seed| {
                        search_all_blocks(&layout, &blocks, ends, &mut Seed::new(seed).dice())
                    })
                    .filter(|path| path.len() == count as usize)
                    .collect();
                assert!(
                    found.is_subset(&expected),
                    "{rows}x{cols} from {start} to {end}"
                );
                assert_eq!(
                    found.is_empty(),
                    expected.is_empty(),
                    "{rows}x{cols} from {start} to {end}"
                );
            }
        }
    }
}
