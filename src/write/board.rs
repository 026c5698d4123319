//! A board as CSV or JSON. In both, an empty cell is 0.

use std::io;

use crate::{Board, Size, Square};

/// A hole is `x`.
pub(super) fn csv(board: &Board) -> String {
    let field = |cell| match board.get(cell) {
        Square::Hole => "x".into(),
        square => square.step().unwrap_or(0).to_string(),
    };
    let size = board.size();
    size.iter().map(|cell| field(cell) + if cell.col() == size.cols { "\n" } else { "," }).collect()
}

/// A hole is `null`.
pub(super) fn json(board: &Board) -> io::Result<String> {
    let (Size { rows, cols }, grid) = (board.size(), serde_json::to_string(board)?);
    Ok(format!("{{\"rows\":{rows},\"cols\":{cols},\"grid\":{grid}}}\n"))
}
