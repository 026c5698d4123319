//! A board as a graph to be searched.

use super::bridge::bridged;
use super::proof::Proof;
use super::{Answer, Deadline};
use crate::search::{Goal, Graph, Node, rotation};
use crate::seed::Seed;
use crate::{Board, Cell, memory};

const BYTES_PER_EMPTY_CELL: u64 = 500;

/// The first round's effort. Each round gets half as much again as the one before.
const FIRST_CONFLICTS: u64 = 20;
const ROTATION_WORK_PER_NODE: u64 = 100;

/// Past this, following clues through every cell is slow enough to try a shortcut first.
const BRIDGED_NODES: usize = 150;
const BRIDGE_TRIES: usize = 100;

/// A node that must come at a step of the path, counted from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clue {
    pub(super) node: Node,
    pub(super) step: usize,
}

/// The hops between some of a board's cells.
pub(super) struct CellGraph {
    /// In reading order.
    pub(super) cells: Vec<Cell>,
    pub(super) graph: Graph,
}

impl CellGraph {
    pub(super) fn new(board: &Board, cells: Vec<Cell>) -> Self {
        let size = board.size();
        let mut nodes = vec![None; size.len()];
        (0..).zip(&cells).for_each(|(node, &cell)| nodes[size.index(cell)] = Some(node));
        let graph = Graph::new(cells.len(), |node| {
            size.hops_from(cells[node as usize]).filter_map(|cell| nodes[size.index(cell)])
        });
        Self { cells, graph }
    }

    pub(super) fn node(&self, cell: Cell) -> Option<Node> {
        self.cells.binary_search(&cell).ok().map(|node| node as Node)
    }
}

/// Searches for a tour of `board`'s shape that agrees with `steps`, which are legal and in order.
pub(super) fn search(
    board: &Board,
    steps: &[(u64, Cell)],
    closed: bool,
    deadline: Deadline,
) -> Answer<Vec<Cell>> {
    let total = board.cells().count() as u64;
    if !memory::is_available(BYTES_PER_EMPTY_CELL * (total - steps.len() as u64)) {
        return Answer::Undecided;
    }
    if closed && steps.first().is_none_or(|&(step, _)| step > 1) {
        // A loop can be numbered from anywhere, so let its first clue be step 1.
        let anchor = board.cells().take(1).map(|cell| (1, cell)).collect::<Vec<_>>();
        let steps = if steps.is_empty() { &anchor } else { steps };
        let shift = steps[0].0 - 1;
        let shifted: Vec<(u64, Cell)> = steps.iter().map(|&(step, cell)| (step - shift, cell)).collect();
        return search(board, &shifted, closed, deadline).map(|mut path| {
            path.rotate_right(shift as usize);
            path
        });
    }
    if steps.first().is_some_and(|&(step, _)| step > 1)
        && steps.last().is_some_and(|&(step, _)| step == total)
    {
        // The searches want a fixed end to be the start.
        let reversed: Vec<(u64, Cell)> =
            steps.iter().rev().map(|&(step, cell)| (total + 1 - step, cell)).collect();
        return search(board, &reversed, closed, deadline).map(|path| path.into_iter().rev().collect());
    }

    // The steps played from 1 on, and those that lead up to the last, leave the graph.
    let played = (1..).zip(steps).take_while(|(wanted, (step, _))| wanted == step).count();
    let ending = (1..=total)
        .rev()
        .zip(steps[played..].iter().rev())
        .take_while(|(wanted, (step, _))| wanted == step)
        .count();
    let (before, rest) = steps.split_at(played.saturating_sub(1));
    let (middle, after) = rest.split_at(rest.len() - ending.saturating_sub(1));
    let cells_of = |steps: &[(u64, Cell)]| steps.iter().map(|&(_, cell)| cell).collect::<Vec<Cell>>();
    let mut gone = cells_of(&[before, after].concat());
    gone.sort_unstable();
    let left =
        CellGraph::new(board, board.cells().filter(|cell| gone.binary_search(cell).is_err()).collect());

    let clue = |&(step, cell): &(u64, Cell)| {
        Some(Clue { node: left.node(cell)?, step: step as usize - before.len() })
    };
    let clues: Vec<Clue> = middle.iter().filter_map(clue).collect();
    let is_finished = steps.last().filter(|&&(step, _)| step == total);
    let ends: Option<Vec<Node>> = match is_finished {
        Some(&(_, last)) if closed && !last.is_hop_from(steps[0].1) => return Answer::Impossible,
        Some(_) => Some(clues.last().map(|clue| clue.node).into_iter().collect()),
        None => {
            closed.then(|| board.size().hops_from(steps[0].1).filter_map(|cell| left.node(cell)).collect())
        }
    };
    let goal = Goal { start: (played > 0).then(|| clues[0].node), ends: ends.as_deref() };
    let is_only_ends = clues.len() <= usize::from(played > 0) + usize::from(ending > 0);
    if !is_only_ends && left.graph.len() > BRIDGED_NODES {
        let (mut dice, patience) = (Seed::new(0).dice(), deadline.share(2));
        for _ in (0..BRIDGE_TRIES).take_while(|_| !patience.has_passed()) {
            let Some(bridged) = bridged(&left.graph, &clues, goal.ends, &mut dice) else { continue };
            let walked = bridged
                .iter()
                .map(|clue| ((before.len() + clue.step) as u64, left.cells[clue.node as usize]));
            let steps = [before, &walked.collect::<Vec<_>>(), after].concat();
            if let found @ Answer::Found(_) = search(board, &steps, closed, patience.share(4)) {
                return found;
            }
        }
    }
    find_path(&left.graph, goal, if is_only_ends { &[] } else { &clues }, deadline).map(|path| {
        [cells_of(before), path.into_iter().map(|node| left.cells[node as usize]).collect(), cells_of(after)]
            .concat()
    })
}

/// Takes turns between the search that proves and the one that is quick to find.
fn find_path(graph: &Graph, goal: Goal<'_>, clues: &[Clue], deadline: Deadline) -> Answer<Vec<Node>> {
    if graph.len() == 1 {
        return if goal.may_end_at(0) { Answer::Found(vec![0]) } else { Answer::Impossible };
    }
    let mut dice = Seed::new(0).dice();
    let mut proof = Proof::new(graph, goal, clues);
    // With no conflicts to spend, the first turn only deduces.
    let mut conflicts = 0;
    while !deadline.has_passed() {
        match proof.as_mut().map(|proof| proof.run(conflicts, deadline, &mut dice)) {
            None | Some(Answer::Undecided) => {
                conflicts = FIRST_CONFLICTS.max(conflicts.saturating_add(conflicts / 2))
            }
            Some(answer) => return answer,
        }
        if clues.is_empty() {
            let nodes = graph.len() as u64;
            // The proof's descent costs the square of the nodes, so large graphs favour rotations.
            let budget = nodes
                .saturating_mul(ROTATION_WORK_PER_NODE.max(nodes))
                .saturating_mul(conflicts / FIRST_CONFLICTS);
            let may_go_on = |work: u64| work <= budget && (nodes < 1000 || !deadline.has_passed());
            if let Ok(path) = rotation::attempt(graph, goal, may_go_on, &mut dice) {
                return Answer::Found(path);
            }
        }
    }
    Answer::Undecided
}
