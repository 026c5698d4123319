//! Choosing the ends of a tour, and knowing which pairs of ends can have none.

use tilehop::{Cell, Size};

/// The cell `down` rows and `right` columns from the top left of `board`, wrapping at its edges.
pub fn wrapped(board: Size, down: u32, right: u32) -> Cell {
    Cell::new(down % board.rows() + 1, right % board.cols() + 1)
}

pub fn transpose(cell: Cell) -> Cell {
    Cell::new(cell.col(), cell.row())
}

/// The colour, 0 or 1, of a cell on a board of four rows. Every hop there changes the colour, and
/// the number of cells is even, so the two ends of a tour differ in colour.
pub fn colour(cell: Cell) -> u32 {
    let in_lower_half = cell.row() > 2;
    (cell.col() + u32::from(in_lower_half)) % 2
}
