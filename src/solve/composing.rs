//! Builds a tour from tiles, with no search, where `compose/` can do that: the board is a rectangle
//! or is made of 5x5 blocks, and no step is given but perhaps the first and the last.

use super::playfield::{GivenSteps, Playfield, given_cell};
use crate::compose::Planner;
use crate::support::memory;
use crate::tiles::BLOCK_SIDE;
use crate::{Board, Cell, Error, Request, Square, Watch, Window};

/// The memory, for each cell, of the path of a tour that the solver composes from tiles, and of the
/// board that is numbered along it.
const BYTES_PER_CELL: u64 = 32;

/// The seed of every tour that the solver composes from tiles, so that a board has one answer.
const TOUR_SEED: u64 = 0;

/// The answer that composing from tiles gives for a board that it can deal with.
pub(super) enum Composed {
    /// The cells of a tour, in step order.
    Tour(Vec<Cell>),
    /// It is proved that there is no tour with the given ends.
    NoTour,
}

/// Composes a tour of the board from tiles, or proves that there is none. Returns `None` if the
/// board needs a search instead: its shape is irregular, `steps` has a number besides the first and
/// the last, memory is short, or composing failed without a proof.
pub(super) fn compose(playfield: &Playfield<'_>, steps: &GivenSteps) -> Option<Composed> {
    let board = playfield.board();
    let cell_count = playfield.cell_count() as u64;
    let is_end = |&(step, _): &(u64, Cell)| step == 1 || step == cell_count;
    if !steps.iter().all(is_end) {
        return None;
    }
    let bounds = bounding_box(board)?;
    let given = |step: u64| given_cell(steps, step).map(|cell| bounds.local(cell));
    let request = Request::new(bounds.size)
        .start(given(1))
        .end(given(cell_count))
        .closed(playfield.is_closed());
    let planner = if bounds.size.cells() == cell_count {
        Planner::new(&request)
    } else if is_made_of_blocks(board, bounds) {
        Planner::of_shape(&request, |block| is_cell(board, bounds, block.origin))?
    } else {
        return None;
    };
    memory::require(BYTES_PER_CELL * cell_count).ok()?;
    match planner.and_then(|planner| planner.plan(TOUR_SEED, Watch::new())) {
        Ok(plan) => {
            let path = plan.path().map(|cell| bounds.global(cell)).collect();
            Some(Composed::Tour(path))
        }
        Err(Error::NoTour(_)) => Some(Composed::NoTour),
        Err(_) => None,
    }
}

/// The smallest rectangle that holds every cell of `board`, or `None` if the board is all holes.
fn bounding_box(board: &Board) -> Option<Window> {
    let mut cells = board.cells();
    let mut top_left = cells.next()?;
    let mut bottom_right = top_left;
    for Cell { y, x } in cells {
        top_left.y = top_left.y.min(y);
        top_left.x = top_left.x.min(x);
        bottom_right.y = bottom_right.y.max(y);
        bottom_right.x = bottom_right.x.max(x);
    }
    Window::new(top_left, bottom_right).ok()
}

/// Whether each 5x5 block of the rectangle `bounds` is either all cells or all holes on `board`.
fn is_made_of_blocks(board: &Board, bounds: Window) -> bool {
    bounds.size.iter().all(|local| {
        let block_corner = Cell {
            y: local.y / BLOCK_SIDE * BLOCK_SIDE,
            x: local.x / BLOCK_SIDE * BLOCK_SIDE,
        };
        is_cell(board, bounds, local) == is_cell(board, bounds, block_corner)
    })
}

/// Whether `board` has a cell, and not a hole, at `local`, which counts from the corner of
/// `bounds`.
fn is_cell(board: &Board, bounds: Window, local: Cell) -> bool {
    board.get(bounds.global(local)) != Square::Hole
}
