//! Settles a shape that the quick search could not tour: proves by counting hops that it has no
//! tour, or else asks the solver.

use rustc_hash::FxHashMap;

use crate::base::Wanted;
use crate::cover::BlockCells;
use crate::{Board, Cell, Culprits, Error, Obstacle, Solution, Solver, Square};

/// What is known of whether a shape has a tour.
pub(super) enum Verdict {
    /// It has one, through these cells in step order.
    Tour(Vec<Cell>),
    NoTour(Obstacle),
    /// The solver ran out of time or work, or the board was too large for it.
    Undecided,
}

/// A proof that the shape with these `cells` has no tour, if the `crowded` cells together need more
/// hops than their neighbours can give them. `None` if they do not. `crowded` lists the suspects
/// that a failed search found.
///
/// Each cell needs two hops, unless it is an end of the tour, and no neighbour can give more than
/// it needs itself. This counts afresh, and so trusts nothing of the search that picked the cells.
pub(super) fn too_few_hops(
    cells: &BlockCells,
    crowded: &[Cell],
    wanted: Wanted,
) -> Option<Obstacle> {
    let hops_needed = |cell: Cell| -> usize {
        let is_end = wanted.ends().any(|end| end == cell);
        if is_end { 1 } else { 2 }
    };
    let neighbours = |cell: Cell| {
        let landings = cells.layout().size().hops_from(cell);
        landings.filter(|&other| cells.contains(other))
    };
    // An end that may be anywhere excuses one missing hop.
    let excused = wanted.free_ends();

    // If the cells with too few neighbours of their own are enough for a proof, they are the ones
    // to name.
    let mut dead_ends = Vec::new();
    let mut missing = 0;
    for &cell in crowded {
        let shortage = hops_needed(cell).saturating_sub(neighbours(cell).count());
        if shortage > 0 {
            dead_ends.push(cell);
            missing += shortage;
        }
    }
    if missing > excused {
        return Some(Obstacle::TooFewHops(Culprits::new(dead_ends)));
    }

    // For each neighbour of a crowded cell, the number of crowded cells that it could serve.
    let mut askers = FxHashMap::<Cell, usize>::default();
    for &cell in crowded {
        for neighbour in neighbours(cell) {
            *askers.entry(neighbour).or_default() += 1;
        }
    }
    let available: usize = askers
        .into_iter()
        .map(|(neighbour, askers)| askers.min(hops_needed(neighbour)))
        .sum();
    let needed: usize = crowded.iter().map(|&cell| hops_needed(cell)).sum();
    if needed > available + excused {
        return Some(Obstacle::TooFewHops(Culprits::new(crowded.to_vec())));
    }
    None
}

/// The verdict of `solver` on whether all the `cells` of a shape have a tour with the `wanted`
/// ends. It is `Verdict::Undecided` if the board is too large for the solver, or the solver gives
/// up. If there is no tour, the reason names any cells in `trouble`, where an earlier search was
/// stuck.
pub(super) fn ask_solver(
    cells: &BlockCells,
    wanted: Wanted,
    solver: Solver<'_>,
    trouble: Culprits,
) -> Result<Verdict, Error> {
    let square = |cell: Cell| {
        if cells.contains(cell) {
            Square::Empty
        } else {
            Square::Hole
        }
    };
    let Ok(mut board) = Board::from_fn(cells.layout().size(), square) else {
        // The board is too large for the solver.
        return Ok(Verdict::Undecided);
    };
    let last_step = board.cells().count() as u64;
    if let Some(start) = wanted.start {
        board.set(start, Square::Step(1))?;
    }
    if let Some(end) = wanted.end {
        board.set(end, Square::Step(last_step))?;
    }

    let verdict = match solver.closed(wanted.closed).solve(&board)? {
        Solution::Solved { tour, .. } => {
            let path = tour.steps().into_iter().map(|(_, cell)| cell);
            Verdict::Tour(path.collect())
        }
        Solution::Unknown { lost_by: None, .. } => Verdict::Undecided,
        _ if trouble.count() == 0 => Verdict::NoTour(Obstacle::Shape),
        _ => Verdict::NoTour(Obstacle::ShapeAround(trouble)),
    };
    Ok(verdict)
}
