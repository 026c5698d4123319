//! One module for each command: its arguments, its help and its report.

pub mod at;
pub mod count;
pub mod draw;
pub mod manual;
pub mod orderings;
pub mod simulate;
pub mod solve;
pub mod tiles;
pub mod tour;
pub mod verify;

use serde_json::{Value, json};
use tilehop::{Board, Cell, Size, Square};

/// A cell as `[row, col]`.
fn cell_json(cell: Cell) -> Value {
    json!([cell.row(), cell.col()])
}

/// A list of rows, with `value` of each cell.
fn grid_json(size: Size, value: impl Fn(Cell) -> Value) -> Value {
    (1..=size.rows())
        .map(|row| (1..=size.cols()).map(|col| value(Cell::new(row, col))).collect::<Value>())
        .collect()
}

/// Holes are `null`, and empty cells 0.
fn board_json(board: &Board) -> Value {
    grid_json(board.size(), |cell| match board.get(cell) {
        Square::Hole => Value::Null,
        square => square.step().unwrap_or(0).into(),
    })
}
