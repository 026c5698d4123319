//! The sweep and both enumerators, on graphs whose counts other people have published.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::{Clue, Engine, Problem, Product, Progress};
use crate::count;
use crate::search::{CellGraph, Node, WorkBudget, enumerate};

/// A board on which a piece moves by rows and columns whose squares add up to one of `squares`.
fn moves(rows: u32, cols: u32, squares: &[u32]) -> Rc<CellGraph> {
    let apart = |a: Node, b: Node| {
        (a / cols).abs_diff(b / cols).pow(2) + (a % cols).abs_diff(b % cols).pow(2)
    };
    let neighbours =
        |node: Node| (0..rows * cols).filter(move |&other| squares.contains(&apart(node, other)));
    Rc::new(CellGraph::new((rows * cols) as usize, neighbours))
}

const KNIGHT: &[u32] = &[5];
const KING: &[u32] = &[1, 2];

fn swept(problem: &Problem) -> u128 {
    WorkBudget::unlimited(|budget| count::paths(&problem.graph, problem.goal(), budget)).unwrap()
}

/// By the solver, and by the enumerator of tiles.
fn listed(problem: &Problem) -> [u128; 2] {
    let (graph, goal, mut counts) = (&problem.graph, problem.goal(), [0; 2]);
    WorkBudget::unlimited(|budget| {
        let mut engine = Product::new(problem, budget)?;
        while let Progress::Found(_) = engine.run(u64::MAX, budget)? {
            counts[0] += 1;
        }
        Ok(())
    });
    let hops: Vec<Vec<u8>> = graph
        .nodes()
        .map(|node| graph.neighbours(node).iter().map(|&to| to as u8).collect())
        .collect();
    for start in graph
        .nodes()
        .filter(|&node| goal.start.is_none_or(|start| start == node))
    {
        let _: ControlFlow<()> = enumerate::tours(&hops, start as u8, None, |path| {
            counts[1] += u128::from(goal.may_end_at(path[path.len() - 1].into()));
            ControlFlow::Continue(())
        });
    }
    counts
}

/// The knight's are OEIS A165134.
#[test]
fn paths_of_the_knight_and_the_king() {
    let free = |graph| Problem {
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
        let problem = free(graph);
        assert_eq!((swept(&problem), listed(&problem)), (known, [known; 2]));
    }
    assert_eq!(swept(&free(moves(6, 6, KNIGHT))), 6_637_920);
}

/// OEIS A001230 and A140519. From one start, each loop is met in both directions.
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
        assert_eq!(
            (swept(&problem), listed(&problem)),
            (2 * known, [2 * known; 2])
        );
    }
}
