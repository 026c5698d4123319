//! A board as CSV, JSON or a path. In the first two, an empty cell is 0.

use std::io;

use crate::{Board, Error, Size, Square};

/// A hole is `x`. An empty cell is `.` where zeros would read back as something else: two columns of numbers
/// as a list of cells, and one step over and over as a mask.
pub(super) fn csv(board: &Board) -> String {
    let size = board.size();
    let mut steps = size.iter().filter_map(|cell| board.get(cell).step()).peekable();
    let is_like_mask =
        steps.next().is_some_and(|first| steps.peek().is_some() && steps.all(|step| step == first));
    let field = |cell| match board.get(cell) {
        Square::Hole => "x".into(),
        Square::Empty if is_like_mask || size.cols == 2 => ".".into(),
        square => square.step().unwrap_or(0).to_string(),
    };
    size.iter().map(|cell| field(cell) + if cell.col() == size.cols { "\n" } else { "," }).collect()
}

/// A hole is `null`.
pub(super) fn json(board: &Board) -> io::Result<String> {
    let (Size { rows, cols }, grid) = (board.size(), serde_json::to_string(board)?);
    Ok(format!("{{\"rows\":{rows},\"cols\":{cols},\"grid\":{grid}}}\n"))
}

/// A list of cells cannot show a gap between the steps.
pub(super) fn path(board: &Board) -> Result<String, Error> {
    let steps = board.steps();
    if steps.is_empty() || !(1..).zip(&steps).all(|(wanted, &(step, _))| step == wanted) {
        return Err(Error::Unsupported(
            "a path needs the steps from 1 on, each once; write this board as a grid".into(),
        ));
    }
    Ok(steps.into_iter().map(|(_, cell)| format!("{cell}\n")).collect())
}
