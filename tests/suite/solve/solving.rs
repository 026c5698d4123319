//! The solver on boards that are too large for the oracle. Each tour that it gives is checked.

use std::time::Duration;

use tilehop::{Board, Request, Solution, Solver};

use super::samples::{assert_keeps, is_loop};
use crate::checker::Place;
use crate::games::{Random, board, checked_path};
use crate::support::*;

/// Every cell of a rectangle.
fn rectangle(rows: usize, cols: usize) -> Vec<Place> {
    Random::new(0).shape(rows, cols, 0)
}

/// The path of the tour that `solver` finds for `puzzle`, checked to cover `cells`.
#[track_caller]
fn solved_path(solver: Solver<'_>, puzzle: &Board, cells: &[Place]) -> Vec<Place> {
    let solution = solver.solve(puzzle).unwrap();
    checked_path(solution.tour().unwrap(), cells)
}

#[test]
fn a_shape_of_blocks_needs_no_search() {
    let mut ring = rectangle(502, 501);
    ring.retain(|&(row, col)| {
        let is_in_middle = (103..403).contains(&row) && (102..402).contains(&col);
        row > 2 && col > 1 && !is_in_middle
    });
    for (steps, closed) in [
        (vec![], false),
        (vec![], true),
        (vec![(1, (50, 50))], true),
        (vec![(1, (3, 2)), (ring.len(), (4, 2))], false),
    ] {
        let solver = Solver::new().closed(closed).timeout(Duration::ZERO);
        let puzzle = board(502, 501, &ring, steps.iter().copied());
        let path = solved_path(solver, &puzzle, &ring);
        assert_keeps(&path, &steps);
        assert!(!closed || is_loop(&path));
    }
}

#[test]
fn a_few_clues_on_a_large_board_are_honoured() {
    let cells = rectangle(40, 40);
    for (steps, closed) in [
        (vec![(1, (3, 3)), (50, (20, 20))], false),
        (vec![(30, (9, 9)), (60, (15, 2)), (1570, (30, 30))], true),
    ] {
        let solver = Solver::new()
            .closed(closed)
            .timeout(Duration::from_secs(600));
        let puzzle = board(40, 40, &cells, steps.iter().copied());
        let path = solved_path(solver, &puzzle, &cells);
        assert_keeps(&path, &steps);
        assert!(!closed || is_loop(&path));
    }
}

#[test]
fn a_plain_obstacle_is_named() {
    for (puzzle, reason) in [
        (
            board(3, 30, &rectangle(3, 30), []),
            "a side of 3 is too short",
        ),
        (
            board(10, 10, &rectangle(10, 10), [(1, (1, 1)), (3, (10, 10))]),
            "step 1 at 1,1 and step 3 at 10,10 are 5 hops apart",
        ),
        (
            board(4, 4, &[(1, 1), (1, 2), (1, 4)], []),
            "no hops lead from 1,1 to 1,2",
        ),
    ] {
        let found = Solver::new().solve(&puzzle).unwrap().to_string();
        assert!(found.contains(reason), "{found}");
    }
}

/// Checks that a square board with the clues `steps` is solved within `budget` units of work.
#[track_caller]
fn assert_solves(side: usize, cells: &[Place], steps: &[(usize, Place)], budget: u64) {
    let solver = Solver::new().timeout(Duration::MAX).budget(budget);
    let puzzle = board(side, side, cells, steps.iter().copied());
    assert_keeps(&solved_path(solver, &puzzle, cells), steps);
}

#[test]
fn work_grows_in_step_with_the_cells_of_a_board_full_of_clues() {
    for (side, percent_of_clues) in [(80, 90), (400, 90), (80, 50)] {
        let mut random = Random::new(0);
        let path = built(&Request::new(size(side as u32, side as u32))).path;
        let steps = random.clues(&path, path.len() * percent_of_clues / 100);
        let cells = random.shape(side, side, 0);
        let work_per_cell = 4 * (200 - percent_of_clues);
        assert_solves(side, &cells, &steps, (cells.len() * work_per_cell) as u64);
    }
}

#[test]
fn clues_from_a_mixed_tour_are_solved_across_many_chapters_of_steps() {
    let cases = [(9, 12), (12, 15), (12, 45), (16, 90), (20, 160)].repeat(4);
    for (seed, (side, clues)) in (0..).zip(cases) {
        let mut random = Random::new(seed);
        let tour = random.mixed_tour(side);
        let cells = random.shape(side, side, 0);
        let steps = random.clues(&tour, clues);
        assert_solves(side, &cells, &steps, 2_000_000_000);
    }
}

#[test]
fn a_large_stuck_game_is_placed_exactly() {
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let cells = random.shape(60, 60, 0);
        let steps: Vec<_> = (1..).zip(random.game(&cells)).collect();
        let game = board(60, 60, &cells, steps.iter().copied());

        let solution = Solver::new().budget(500_000_000).solve(&game).unwrap();
        let Solution::Lost {
            lost_by,
            rescue: Some(rescue),
            ..
        } = solution
        else {
            panic!("{solution}")
        };
        assert_eq!(lost_by, rescue.kept + 1);
        let path = checked_path(&rescue.tour, &cells);
        assert_keeps(&path, &steps[..rescue.kept as usize]);
    }
}

#[test]
fn a_game_on_a_large_open_board_keeps_its_steps_and_its_holes() {
    let mut random = Random::new(0);
    let game = [(100, 100), (100, 103), (102, 105), (105, 105), (103, 103)];
    for (rows, cols, closed) in [(400, 400, false), (483, 507, true)] {
        let mut cells = random.shape(rows, cols, 0);
        cells.retain(|&(row, col)| {
            let is_edge_hole = (row, col) == (rows, 9);
            let is_inner_hole = row == 200 && col % 7 == 0 && col < 60;
            !is_edge_hole && !is_inner_hole
        });
        let solver = Solver::new()
            .closed(closed)
            .timeout(Duration::from_secs(60));
        let puzzle = board(rows, cols, &cells, (1..).zip(game));
        let path = solved_path(solver, &puzzle, &cells);
        assert!(path.starts_with(&game));
        assert!(!closed || is_loop(&path));
    }
}
