//! Tries every path that has the wanted ends and length, depth first. The cells that it leaves out
//! are the rocks.
//!
//! A path is abandoned only when it cannot be finished: too few free cells are in reach, or its
//! goal is not. So a search that runs to its end is a proof.

use super::pieces::Pieces;
use crate::Cell;
use crate::base::Wanted;
use crate::search::{CellGraph, Node, Stopped, WorkBudget};
use crate::support::seed::Dice;

/// The longest path, in cells, that the exhaustive search for a tour around rocks tries to find. It
/// recurses once for each cell, and a longer search would never run to its end anyway.
const MAX_CELLS: usize = 400;

/// The work after which the exhaustive search for a tour around rocks is left unfinished. It takes
/// about half a second.
const MAX_WORK: u64 = 200_000_000;

/// The fixed work that the exhaustive search for a tour around rocks is charged for each check of
/// whether a partial path can be finished.
const WORK_PER_CHECK: usize = 30;

/// The work, on top of [`WORK_PER_CHECK`], that is charged for each node reached in checking
/// whether a partial path can still become a tour around rocks.
const WORK_PER_REACHED_NODE: usize = 8;

/// The outcome of the exhaustive search for a path around the rocks.
pub(super) enum Searched {
    Found(Vec<Cell>),
    /// Every path was tried, so there is none.
    Exhausted,
    /// The search would have taken too long, which proves nothing.
    Unfinished,
}

/// Searches exhaustively for a tour around rocks: a path that has the `wanted` ends and exactly
/// `pieces.left()` cells. The cells that it leaves out are the rocks. It gives
/// `Searched::Unfinished` if the path is too long for this search, or the search reaches its limit
/// on work.
pub(super) fn any_path(
    pieces: &Pieces,
    wanted: Wanted,
    mut dice: Dice,
    budget: &mut WorkBudget<'_>,
) -> Result<Searched, Stopped> {
    if pieces.left() > MAX_CELLS {
        return Ok(Searched::Unfinished);
    }
    // The path grows from a chosen cell. If only its end is chosen, it is found backwards.
    let mut chosen = wanted.chosen().filter_map(|cell| pieces.node(cell));
    let mut firsts = match chosen.next() {
        Some(first) => vec![first],
        None => pieces.possible_nodes(),
    };
    let chosen_last = chosen.next();
    dice.shuffle(&mut firsts);

    let graph = pieces.graph();
    let mut search = Search {
        graph,
        len: pieces.left(),
        goals: None,
        path: Vec::new(),
        is_taken: vec![false; graph.len()],
        is_reached: vec![false; graph.len()],
        last_work: budget.spent() + MAX_WORK,
        dice,
    };
    for first in firsts {
        search.goals = match chosen_last {
            Some(last) => Some(vec![last]),
            None if wanted.closed => Some(graph.neighbours(first).to_vec()),
            None => None,
        };
        match search.enter(first, budget)? {
            Branch::Dead => {}
            Branch::TooLong => return Ok(Searched::Unfinished),
            Branch::Whole => {
                let mut path: Vec<Cell> =
                    search.path.iter().map(|&node| pieces.cell(node)).collect();
                wanted.arrange(&mut path);
                return Ok(Searched::Found(path));
            }
        }
        // Every loop through this cell has now been tried.
        search.is_taken[first as usize] = wanted.closed;
    }
    Ok(Searched::Exhausted)
}

/// The outcome of trying all the paths that continue one partial path, in the exhaustive search for
/// a tour around rocks.
#[derive(PartialEq, Eq)]
enum Branch {
    /// One was finished, and is left in [`Search::path`].
    Whole,
    /// None of them can be finished.
    Dead,
    /// The search ran out of work.
    TooLong,
}

/// The state of the exhaustive search for a tour around rocks: depth first, for a path with a given
/// number of nodes.
struct Search<'a> {
    graph: &'a CellGraph,
    /// The number of nodes that a whole path has.
    len: usize,
    /// The nodes at which the path may end. `None` if any will do.
    goals: Option<Vec<Node>>,
    path: Vec<Node>,
    /// For each node, whether it is on the path, or is ruled out because every loop through it has
    /// been tried.
    is_taken: Vec<bool>,
    /// For each node, whether the breadth-first search in [`Self::may_finish`] has reached it. That
    /// search clears the marks again.
    is_reached: Vec<bool>,
    /// The budget's count of spent work at which the search gives up.
    last_work: u64,
    dice: Dice,
}

impl Search<'_> {
    /// Adds `node` to the path that is to become a tour around rocks, and tries every way on from
    /// there. If no way leads to a tour, it takes `node` off the path again and returns
    /// `Branch::Dead`.
    fn enter(&mut self, node: Node, budget: &mut WorkBudget<'_>) -> Result<Branch, Stopped> {
        if budget.spent() > self.last_work {
            return Ok(Branch::TooLong);
        }
        self.path.push(node);
        self.is_taken[node as usize] = true;
        if self.path.len() == self.len {
            if self.is_goal(node) {
                return Ok(Branch::Whole);
            }
        } else if self.may_finish(node, budget)? {
            for next in self.ways_on(node) {
                let branch = self.enter(next, budget)?;
                if branch != Branch::Dead {
                    return Ok(branch);
                }
            }
        }
        self.is_taken[node as usize] = false;
        self.path.pop();
        Ok(Branch::Dead)
    }

    fn is_goal(&self, node: Node) -> bool {
        self.goals
            .as_ref()
            .is_none_or(|goals| goals.contains(&node))
    }

    fn free_neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        self.graph
            .neighbours(node)
            .iter()
            .copied()
            .filter(|&other| !self.is_taken[other as usize])
    }

    /// The free neighbours of `node`, in the order that the search for a tour around rocks should
    /// try them. Those with the fewest free neighbours of their own come first, which wastes the
    /// fewest cells.
    fn ways_on(&mut self, node: Node) -> Vec<Node> {
        let mut ways: Vec<Node> = self.free_neighbours(node).collect();
        self.dice.shuffle(&mut ways);
        ways.sort_by_key(|&next| self.free_neighbours(next).count());
        ways
    }

    /// Whether the partial path that ends at `last` might still become a tour around rocks. Within
    /// as many hops of `last` as the path has yet to make, there must be enough nodes that are not
    /// on it, and one at which it is allowed to end.
    fn may_finish(&mut self, last: Node, budget: &mut WorkBudget<'_>) -> Result<bool, Stopped> {
        let missing = self.len - self.path.len();
        let mut reached = vec![last];
        let mut ring = 0..1;
        let mut has_goal = false;
        let mut may_finish = false;
        for _ in 0..missing {
            for index in ring.clone() {
                for &other in self.graph.neighbours(reached[index]) {
                    if !self.is_taken[other as usize] && !self.is_reached[other as usize] {
                        self.is_reached[other as usize] = true;
                        has_goal |= self.is_goal(other);
                        reached.push(other);
                    }
                }
            }
            ring = ring.end..reached.len();
            may_finish = has_goal && reached.len() > missing;
            if may_finish || ring.is_empty() {
                break;
            }
        }
        for &node in &reached {
            self.is_reached[node as usize] = false;
        }
        budget.spend(WORK_PER_CHECK + WORK_PER_REACHED_NODE * reached.len())?;
        Ok(may_finish)
    }
}
