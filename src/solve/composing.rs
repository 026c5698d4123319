//! Hands a board to the constructor, if it is a rectangle or is made of 5x5 blocks.

use super::playfield::{Playfield, Steps, given_cell};
use crate::compose::Planner;
use crate::support::memory;
use crate::{Board, Cell, Error, Request, Square, Window};

/// The path, and the board that is numbered along it.
const BYTES_PER_CELL: u64 = 32;

/// `None` if the constructor cannot serve: the shape is another, or a step besides the first and
/// the last is given. Otherwise the tour, if there is one.
pub(super) fn build(field: &Playfield<'_>, steps: &Steps) -> Option<Option<Vec<Cell>>> {
    let (board, total) = (field.board, field.len as u64);
    if steps.iter().any(|&(step, _)| step != 1 && step != total) {
        return None;
    }
    let bounds = bounds(board)?;
    let given = |step: u64| given_cell(steps, step).map(|cell| bounds.local(cell));
    let request = Request::new(bounds.size)
        .start(given(1))
        .end(given(total))
        .closed(field.closed);
    let planner = if bounds.size.cells() == total {
        Planner::new(&request)
    } else {
        Planner::of_shape(&request, blocks(board, bounds)?)?
    };
    memory::require(BYTES_PER_CELL * total).ok()?;
    match planner.and_then(|planner| planner.plan(0, crate::Watch::new())) {
        Ok(plan) => Some(Some(plan.path().map(|cell| bounds.global(cell)).collect())),
        Err(Error::NoTour(_)) => Some(None),
        Err(_) => None,
    }
}

/// The least window that holds every cell.
fn bounds(board: &Board) -> Option<Window> {
    let corners = board
        .cells()
        .map(|cell| (cell, cell))
        .reduce(|(low, high), (cell, _)| {
            (
                Cell {
                    y: low.y.min(cell.y),
                    x: low.x.min(cell.x),
                },
                Cell {
                    y: high.y.max(cell.y),
                    x: high.x.max(cell.x),
                },
            )
        });
    corners.and_then(|(low, high)| Window::new(low, high).ok())
}

/// Tells which blocks of `bounds` are present, if each is all cells or all holes.
fn blocks(board: &Board, bounds: Window) -> Option<impl Fn(Window) -> bool> {
    let is_present = move |local: Cell| board.get(bounds.global(local)) != Square::Hole;
    let is_like_its_corner = |cell: Cell| {
        is_present(cell)
            == is_present(Cell {
                y: cell.y / 5 * 5,
                x: cell.x / 5 * 5,
            })
    };
    bounds
        .size
        .iter()
        .all(is_like_its_corner)
        .then_some(move |area: Window| is_present(area.origin))
}
