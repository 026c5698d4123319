//! Random boards that are small enough for the oracle, which tries every path.

use tilehop::{Board, Solver, Square};

use crate::checker::{Place, is_hop};
use crate::games::{Random, board, checked_path, place};
use crate::oracle::tours;
use crate::support::*;

/// Whether some tour of `cells` agrees with `steps`.
pub fn has_tour(cells: &[Place], steps: &[(usize, Place)], closed: bool) -> bool {
    !tours(cells, steps, closed, 1).is_empty()
}

/// Checks that `path` has each of `steps` in its cell.
#[track_caller]
pub fn assert_keeps(path: &[Place], steps: &[(usize, Place)]) {
    for &(step, cell) in steps {
        assert_eq!(path[step - 1], cell, "step {step}");
    }
}

pub fn is_loop(path: &[Place]) -> bool {
    is_hop(path[0], path[path.len() - 1])
}

/// The rows, the columns and the cells of a random shape, which has at least one cell.
pub fn small_shape(random: &mut Random) -> (usize, usize, Vec<Place>) {
    let kinds = [
        (5, 5, 0),
        (5, 5, 6),
        (5, 6, 12),
        (4, 6, 3),
        (6, 6, 28),
        (4, 4, 70),
    ];
    loop {
        let (rows, cols, percent_of_holes) = kinds[random.below(kinds.len())];
        let cells = random.shape(rows, cols, percent_of_holes);
        if !cells.is_empty() {
            return (rows, cols, cells);
        }
    }
}

/// Up to five clues on `cells` that break no rule on their face. Most come from a real tour, if
/// there is one, and the rest are strays.
pub fn some_clues(
    random: &mut Random,
    (rows, cols): (usize, usize),
    cells: &[Place],
) -> Vec<(usize, Place)> {
    let solution = Solver::new().solve(&board(rows, cols, cells, [])).unwrap();
    let path = solution.tour().map(|tour| checked_path(tour, cells));
    let mut steps = Vec::new();
    for _ in 0..random.below(6) {
        let step = some_step(random, cells.len());
        let is_from_tour = path.is_some() && random.below(5) > 0;
        let stray = cells[random.below(cells.len())];
        let cell = match &path {
            Some(path) if is_from_tour => path[step - 1],
            _ => stray,
        };
        if may_add(&steps, step, cell) {
            steps.push((step, cell));
        }
    }
    steps
}

/// A random step up to `last`. Half the time it is an end of the tour.
fn some_step(random: &mut Random, last: usize) -> usize {
    let choices = [1, last, random.below(last) + 1, random.below(last) + 1];
    choices[random.below(choices.len())]
}

/// Whether `step` and `cell` are both new to `steps`, and `cell` is a hop from the steps next to
/// `step`.
fn may_add(steps: &[(usize, Place)], step: usize, cell: Place) -> bool {
    steps.iter().all(|&(other_step, other_cell)| {
        let are_consecutive = other_step.abs_diff(step) == 1;
        other_step != step && other_cell != cell && (!are_consecutive || is_hop(other_cell, cell))
    })
}

/// The cells of `board` that are not holes, in reading order.
pub fn cells_of(board: &Board) -> Vec<Place> {
    cells(board.size())
        .filter(|&cell| board.get(cell) != Square::Hole)
        .map(place)
        .collect()
}
