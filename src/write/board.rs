//! A board as CSV, JSON or a path. In the first two, an empty cell is as a rule 0.

use std::io;

use crate::{Board, Error, Size, Square};

/// A hole is `x`.
pub(super) fn csv(board: &Board) -> String {
    let size = board.size();
    let empty = if zeros_would_mislead(board) { "." } else { "0" };
    let mut text = String::new();
    let mut number = itoa::Buffer::new();
    for cell in size.iter() {
        text += match board.get(cell) {
            Square::Hole => "x",
            Square::Empty => empty,
            Square::Step(step) => number.format(step),
        };
        text += if cell.col() == size.cols { "\n" } else { "," };
    }
    text
}

/// Whether the board would read back as something else, or not at all, if its empty cells were zeros.
fn zeros_would_mislead(board: &Board) -> bool {
    let squares = || board.size().iter().map(|cell| board.get(cell));
    // One 0 may be the first step of a tour that counts from 0.
    let has_one_empty_cell = squares()
        .filter(|&square| square == Square::Empty)
        .take(2)
        .count()
        == 1;
    // Two columns of numbers are a list of cells.
    let has_two_columns = board.size().cols == 2;
    // Zeros beside one other number, over and over, are a mask.
    let mut steps = squares().filter_map(Square::step).peekable();
    let first_step = steps.next();
    let repeats_one_step = steps.peek().is_some() && steps.all(|step| Some(step) == first_step);
    has_one_empty_cell || has_two_columns || repeats_one_step
}

/// A hole is `null`.
pub(super) fn json(board: &Board) -> io::Result<String> {
    let (Size { rows, cols }, grid) = (board.size(), serde_json::to_string(board)?);
    Ok(format!(
        "{{\"rows\":{rows},\"cols\":{cols},\"grid\":{grid}}}\n"
    ))
}

/// A list of cells cannot show a gap between the steps.
pub(super) fn path(board: &Board) -> Result<String, Error> {
    let steps = board.steps();
    if steps.is_empty() || !(1..).zip(&steps).all(|(wanted, &(step, _))| step == wanted) {
        return Err(Error::Unsupported(
            "a path needs the steps from 1 on, each once; write this board as a grid".into(),
        ));
    }
    Ok(steps
        .into_iter()
        .map(|(_, cell)| format!("{cell}\n"))
        .collect())
}
