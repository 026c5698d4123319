//! Finishes a game on a large board that is mostly open ground, without searching that.
//!
//! The board is seen as squares of 16x16 blocks. A square that lies well away from every number and hole is left out,
//! but for a *lane* of blocks along its top and its left, which keeps the rest in one piece. The engine finishes the
//! game on what remains, and the constructor splices the squares in.

use super::engine::Progress;
use super::playfield::{BYTES_PER_CELL, Playfield, Steps};
use crate::compose::{self, Layout, SQUARE_BLOCKS};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;
use crate::{Block, Board, Cell, Size, Square};

/// The engine is quick enough on fewer cells than this.
const MIN_CELLS: usize = 100_000;

/// The cells that must lie between open ground and anything else, so that what remains has no thin strips.
const CLEARANCE: u32 = 10;

/// The engine's work for each cell that remains. Nearly always it needs a tenth of it.
const WORK_PER_CELL: u64 = 1_000;

/// A tour that keeps `steps`, if one is found before `budget` counts to `until`. `None` proves nothing.
pub(super) fn finish(
    field: &Playfield<'_>,
    steps: &Steps,
    until: u64,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Vec<Cell>>, Stopped> {
    // A splice would move any later number.
    let is_game = steps
        .last()
        .is_none_or(|&(step, _)| step == steps.len() as u64);
    if field.len < MIN_CELLS || !is_game {
        return Ok(None);
    }
    let (size, layout) = (field.board.size(), Layout::of_fives(field.board.size()));
    budget.require(BYTES_PER_CELL * size.cells())?;
    let is_open = open_blocks(field.board, &layout);
    if 25 * is_open.iter().filter(|&&is_open| is_open).count() < field.len / 2 {
        return Ok(None);
    }
    let is_left_out = |cell: Cell| is_open[layout.place(Block::holding(cell)) as usize];
    let Ok(rest) = Board::from_fn(size, |cell| {
        if is_left_out(cell) {
            Square::Hole
        } else {
            field.board.get(cell)
        }
    }) else {
        return Ok(None);
    };
    let rest = Playfield::new(&rest, field.closed);
    let until = until.min(budget.spent() + WORK_PER_CELL * rest.len as u64);
    let Progress::Found(mut path) = rest.search(steps, until, budget)? else {
        return Ok(None);
    };
    let played = steps.len().saturating_sub(1);
    let Some(onward) =
        compose::around_core(&layout, &path[played..], &is_open, Seed::FIXED, budget)?
    else {
        return Ok(None);
    };
    path.truncate(played);
    onward.path().for_each(|cell| path.push(cell));
    Ok(Some(path))
}

/// For each block, in reading order, whether it is left out.
fn open_blocks(board: &Board, layout: &Layout) -> Vec<bool> {
    let (size, side) = (board.size(), 5 * SQUARE_BLOCKS);
    let squares = Size {
        rows: size.rows.div_ceil(side),
        cols: size.cols.div_ceil(side),
    };
    let mut is_clear = vec![true; squares.len()];
    let is_in_margin = |Cell { y, x }: Cell| y >= size.rows / 5 * 5 || x >= size.cols / 5 * 5;
    let near = |at: u32, squares: u32| {
        at.saturating_sub(CLEARANCE) / side..squares.min((at + CLEARANCE) / side + 1)
    };
    for cell in size
        .iter()
        .filter(|&cell| board.get(cell) != Square::Empty || is_in_margin(cell))
    {
        for y in near(cell.y, squares.rows) {
            near(cell.x, squares.cols).for_each(|x| is_clear[squares.index(Cell { y, x })] = false);
        }
    }
    let is_open = |Block { y, x }: Block| {
        let is_in_lane = y % SQUARE_BLOCKS == 0 || x % SQUARE_BLOCKS == 0;
        !is_in_lane
            && is_clear[squares.index(Cell {
                y: y / SQUARE_BLOCKS,
                x: x / SQUARE_BLOCKS,
            })]
    };
    layout.blocks_meeting(size.into()).map(is_open).collect()
}
