//! Tests the three ways to count paths, on graphs whose counts other people have published: the
//! sweep of `count/`, the solver's listing, and the enumerator of tiles.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::{Clue, Engine, NEVER_PAUSE, Problem, Product, Progress};
use crate::count;
use crate::search::{CellGraph, Node, WorkBudget, enumerate};

/// The squared lengths of a chess knight's moves.
const KNIGHT: &[u32] = &[5];

/// The squared lengths of a chess king's moves.
const KING: &[u32] = &[1, 2];

/// The graph of the moves of a chess piece on a board of `rows` by `cols`. Two cells are joined if
/// the square of the distance between them is one of `squared_lengths`.
fn moves(rows: u32, cols: u32, squared_lengths: &[u32]) -> Rc<CellGraph> {
    let is_move = |a: Node, b: Node| {
        let down = (a / cols).abs_diff(b / cols);
        let across = (a % cols).abs_diff(b % cols);
        squared_lengths.contains(&(down * down + across * across))
    };
    let neighbours = |node: Node| (0..rows * cols).filter(move |&other| is_move(node, other));
    Rc::new(CellGraph::new((rows * cols) as usize, neighbours))
}

fn count_by_sweep(problem: &Problem) -> u128 {
    WorkBudget::unlimited(|budget| count::paths(&problem.graph, problem.goal(), budget)).unwrap()
}

fn count_by_solver(problem: &Problem) -> u128 {
    WorkBudget::unlimited(|budget| {
        let mut engine = Product::new(problem, budget)?;
        let mut count = 0;
        while let Progress::Found(_) = engine.run(NEVER_PAUSE, budget)? {
            count += 1;
        }
        Ok(count)
    })
}

fn count_by_tile_enumerator(problem: &Problem) -> u128 {
    let graph = &problem.graph;
    let goal = problem.goal();
    let neighbours = |node| graph.neighbours(node).iter().map(|&to| to as u8).collect();
    let hops: Vec<Vec<u8>> = graph.nodes().map(neighbours).collect();
    let may_start = |&node: &Node| goal.start.is_none_or(|start| start == node);
    let mut count = 0;
    for start in graph.nodes().filter(may_start) {
        let _: ControlFlow<()> = enumerate::tours(&hops, start as u8, None, |path| {
            if goal.may_end_at(path[path.len() - 1].into()) {
                count += 1;
            }
            ControlFlow::Continue(())
        });
    }
    count
}

fn assert_every_count_is(known: u128, problem: &Problem) {
    assert_eq!(count_by_sweep(problem), known);
    assert_eq!(count_by_solver(problem), known);
    assert_eq!(count_by_tile_enumerator(problem), known);
}

/// Checks that the exact count, the solver and the enumerator of tiles give the published numbers
/// of a chess knight's and king's paths through every square. The knight's are OEIS A165134.
#[test]
fn paths_of_the_knight_and_the_king() {
    let without_clues = |graph| Problem {
        graph,
        clues: Vec::new(),
        ends: None,
    };
    for (graph, known) in [
        (moves(5, 5, KNIGHT), 1_728),
        (moves(3, 3, KING), 784),
        (moves(3, 4, KING), 9_356),
        (moves(4, 4, KING), 343_184),
    ] {
        assert_every_count_is(known, &without_clues(graph));
    }
    let too_many_to_list = without_clues(moves(6, 6, KNIGHT));
    assert_eq!(count_by_sweep(&too_many_to_list), 6_637_920);
}

/// Checks that the exact count, the solver and the enumerator of tiles give the published numbers
/// of a chess knight's and king's closed tours, which are OEIS A001230 and A140519.
#[test]
fn loops_of_the_knight_and_the_king() {
    for (graph, known) in [
        (moves(6, 6, KNIGHT), 9_862),
        (moves(3, 3, KING), 16),
        (moves(4, 4, KING), 2_830),
    ] {
        let ends = Some(graph.neighbours(0).to_vec());
        let problem = Problem {
            graph,
            clues: vec![Clue { step: 1, node: 0 }],
            ends,
        };
        // From one start, each loop is met in both directions.
        assert_every_count_is(2 * known, &problem);
    }
}
