//! Finishes a game on a large board that is mostly open ground, without searching that ground.
//!
//! The board is seen as *squares* of 16x16 blocks. A square that lies well away from every number
//! and hole is left out, but for a *lane* of blocks along its top and its left, which keeps the
//! rest in one piece. In this drawing a square is 4x4 blocks, and the game so far is at `g`:
//!
//! ```text
//! # # # # # # # # # # # #
//! # g # # # . . . # . . .      #  searched
//! # # # # # . . . # . . .      .  left out, and spliced in afterwards
//! # # # # # . . . # . . .
//! ```
//!
//! The engine finishes the game on what remains, and `compose/` splices the squares in.

use std::ops::Range;

use super::board_graph::BYTES_PER_CELL;
use super::engine::Progress;
use super::playfield::{GivenSteps, Playfield, is_game};
use crate::compose::{self, Layout, SQUARE_BLOCKS};
use crate::search::{Stopped, WorkBudget};
use crate::support::seed::Seed;
use crate::tiles::{BLOCK_CELLS, BLOCK_SIDE};
use crate::{Block, Board, Cell, Size, Square};

/// The fewest cells for which the solver tiles a board's open ground, far from any number or hole,
/// and does not search it. On fewer, searching the whole board is quick enough.
const MIN_CELLS: usize = 100_000;

/// The distance, in cells, that a square of 16x16 blocks must keep from every number, hole and
/// margin for the solver to tile the square instead of searching it. It ensures that the area left
/// to search has no narrow parts.
const CLEARANCE: u32 = 10;

/// The work that the solver's search is allowed for each cell that it has to search, on a large
/// board whose blocks far from any number or hole are tiled instead. The search nearly always needs
/// only a tenth of this.
const WORK_PER_CELL: u64 = 1_000;

/// The side, in cells, of the empty squares of 16x16 blocks that the solver may tile and not
/// search.
const SQUARE_SIDE: u32 = BLOCK_SIDE * SQUARE_BLOCKS;

/// Looks for a tour that keeps the numbers `steps`, by tiling the blocks that are far from any
/// number or hole, and searching only the rest. Returns `None`, which proves nothing, in these
/// cases:
///
/// - The board is small, or under half of it can be tiled.
/// - `steps` do not run from 1 with none missing.
/// - The search or the tiling finds no tour. The search gives up at a limit of work of its own, or
///   when the total counted by `budget` reaches `pause_at`.
pub(super) fn finish(
    playfield: &Playfield<'_>,
    steps: &GivenSteps,
    pause_at: u64,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Vec<Cell>>, Stopped> {
    // A splice would move any number that comes after an unknown step.
    let can_splice = steps.is_empty() || is_game(steps);
    if playfield.cell_count() < MIN_CELLS || !can_splice {
        return Ok(None);
    }
    let board = playfield.board();
    let layout = Layout::of_fives(board.size());
    budget.require(BYTES_PER_CELL * board.size().cells())?;
    let is_open = open_blocks(board, &layout);
    let open_cells = BLOCK_CELLS * is_open.iter().filter(|&&is_open| is_open).count();
    if open_cells < playfield.cell_count() / 2 {
        return Ok(None);
    }

    let Some(rest) = without_blocks(board, &layout, &is_open) else {
        return Ok(None);
    };
    let rest = Playfield::new(&rest, playfield.is_closed());
    let pause_at = pause_at.min(budget.spent() + WORK_PER_CELL * rest.cell_count() as u64);
    let Progress::Found(mut path) = rest.search(steps, pause_at, budget)? else {
        return Ok(None);
    };

    // The squares are spliced into the hops from the last given step onwards.
    let hops_played = steps.len().saturating_sub(1);
    let unplayed = &path[hops_played..];
    let Some(onward) = compose::around_core(&layout, unplayed, &is_open, Seed::FIXED, budget)?
    else {
        return Ok(None);
    };
    path.truncate(hops_played);
    // A composed path is an iterator within an iterator, which `for_each` runs as nested loops. A
    // `for` loop or `extend` would go through both for every cell.
    onward.path().for_each(|cell| path.push(cell));
    Ok(Some(path))
}

/// A copy of `board` with holes in place of the blocks that `is_left_out` marks in reading order,
/// or `None` if the copy cannot be made.
fn without_blocks(board: &Board, layout: &Layout, is_left_out: &[bool]) -> Option<Board> {
    let square_at = |cell: Cell| {
        let block_index = layout.place(Block::holding(cell));
        if is_left_out[block_index as usize] {
            Square::Hole
        } else {
            board.get(cell)
        }
    };
    Board::from_fn(board.size(), square_at).ok()
}

/// For each block of `board`, in reading order, whether the solver can tile it and not search it:
/// its square of 16x16 blocks is well away from every number, hole and margin, and it is not along
/// that square's top or left.
fn open_blocks(board: &Board, layout: &Layout) -> Vec<bool> {
    let size = board.size();
    let squares = Size {
        rows: size.rows.div_ceil(SQUARE_SIDE),
        cols: size.cols.div_ceil(SQUARE_SIDE),
    };
    let is_clear = clear_squares(board, squares);
    let is_open = |Block { y, x }: Block| {
        let is_in_lane = y % SQUARE_BLOCKS == 0 || x % SQUARE_BLOCKS == 0;
        let square = Cell {
            y: y / SQUARE_BLOCKS,
            x: x / SQUARE_BLOCKS,
        };
        !is_in_lane && is_clear[squares.index(square)]
    };
    layout.blocks_meeting(size.into()).map(is_open).collect()
}

/// For each square of 16x16 blocks, in reading order, whether it lies well away from every number,
/// hole and margin of `board`. `squares` is the number of rows and columns of such squares.
fn clear_squares(board: &Board, squares: Size) -> Vec<bool> {
    let size = board.size();
    let first_margin_row = size.rows / BLOCK_SIDE * BLOCK_SIDE;
    let first_margin_col = size.cols / BLOCK_SIDE * BLOCK_SIDE;
    let is_obstacle = |&cell: &Cell| {
        board.get(cell) != Square::Empty || cell.y >= first_margin_row || cell.x >= first_margin_col
    };
    let mut is_clear = vec![true; squares.len()];
    for obstacle in size.iter().filter(is_obstacle) {
        for y in squares_near(obstacle.y, squares.rows) {
            for x in squares_near(obstacle.x, squares.cols) {
                is_clear[squares.index(Cell { y, x })] = false;
            }
        }
    }
    is_clear
}

/// Along one axis of a board that is `square_count` squares of 16x16 blocks long, the squares that
/// come within [`CLEARANCE`] of the row or column `coordinate`. The solver must search those if a
/// number or a hole lies there.
fn squares_near(coordinate: u32, square_count: u32) -> Range<u32> {
    let first = coordinate.saturating_sub(CLEARANCE) / SQUARE_SIDE;
    let last = (coordinate + CLEARANCE) / SQUARE_SIDE;
    first..square_count.min(last + 1)
}
