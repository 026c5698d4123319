//! Proves that a shape has no tour, or else has the solver find one.

use rustc_hash::FxHashMap;

use super::Verdict;
use crate::cover::{BlockCells, Wanted};
use crate::{Board, Cell, Culprits, Error, Obstacle, Solution, Solver, Square};

/// Each of the `crowded` cells needs two hops, unless it is an end, and no cell can give more than two. If that leaves
/// them short, there is no tour. This counts afresh, and so trusts nothing of the search that picked them.
pub(super) fn too_few_hops(
    cells: &BlockCells,
    crowded: &[Cell],
    wanted: Wanted,
) -> Option<Obstacle> {
    let wants = |cell: Cell| {
        if wanted.ends().any(|end| end == cell) {
            1
        } else {
            2
        }
    };
    let neighbours = |cell: Cell| {
        cells
            .layout
            .size
            .hops_from(cell)
            .filter(|&other| cells.contains(other))
    };
    let mut asked = FxHashMap::<Cell, usize>::default();
    crowded
        .iter()
        .flat_map(|&cell| neighbours(cell))
        .for_each(|other| *asked.entry(other).or_default() += 1);
    let given: usize = asked
        .into_iter()
        .map(|(cell, asked)| asked.min(wants(cell)))
        .sum();
    let needed: usize = crowded.iter().map(|&cell| wants(cell)).sum();
    // If the cells with too few hops of their own are enough to prove it, they are the ones to name.
    let shortage = |&cell: &Cell| wants(cell).saturating_sub(neighbours(cell).count());
    let are_dead_ends_enough = crowded.iter().map(shortage).sum::<usize>() > wanted.free_ends();
    let named = crowded
        .iter()
        .filter(|cell| !are_dead_ends_enough || shortage(cell) > 0);
    (are_dead_ends_enough || needed > given + wanted.free_ends())
        .then(|| Obstacle::TooFewHops(Culprits::new(named.copied().collect())))
}

/// The solver's verdict on the whole shape, if its board is not too large for that.
pub(super) fn ask_solver(
    cells: &BlockCells,
    wanted: Wanted,
    solver: Solver<'_>,
    around: Culprits,
) -> Result<Verdict, Error> {
    let square = |cell: Cell| {
        if cells.contains(cell) {
            Square::Empty
        } else {
            Square::Hole
        }
    };
    let Ok(mut board) = Board::from_fn(cells.layout.size, square) else {
        return Ok(Ok(None));
    };
    let last = board.cells().count() as u64;
    for (cell, step) in [(wanted.start, 1), (wanted.end, last)] {
        cell.map_or(Ok(()), |cell| board.set(cell, Square::Step(step)))?;
    }
    Ok(match solver.closed(wanted.closed).solve(&board)? {
        Solution::Solved { tour, .. } => Ok(Some(
            tour.steps().into_iter().map(|(_, cell)| cell).collect(),
        )),
        Solution::Unknown { lost_by: None, .. } => Ok(None),
        _ if around.count() == 0 => Err(Obstacle::Shape),
        _ => Err(Obstacle::ShapeAround(around)),
    })
}
