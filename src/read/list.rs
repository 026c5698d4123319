//! Turns a list of cells, given in step order, into a verdict.
//!
//! A list shows neither the size of its board nor whether its coordinates count from 0 or from 1.
//! Unless the user states those, the board reaches as far as the cells do, and the coordinates
//! count from 0 if any of them is 0. [`Extent`] works that out, for `step_table` too.

use super::refusal::not_a_cell;
use super::token::Token;
use super::{Found, Reader, grid};
use crate::base::message;
use crate::board::large;
use crate::support::memory;
use crate::{Advice, Board, Cell, Error, Message, Size, Square, Verdict};

/// The most cells that are read from a file that lists a board's cells in step order. Each cell
/// needs 8 bytes of memory.
const MAX_LISTED: u64 = 200_000_000;

/// The largest row and the largest column in a list of cells so far, as the file writes them, and
/// whether any coordinate is 0. From these the reader infers the board's size, and what the
/// coordinates count from.
#[derive(Default)]
pub(super) struct Extent {
    last_row: u32,
    last_col: u32,
    /// Whether any listed cell has 0 as its row or column.
    has_zero: bool,
}

/// What places a file's list of cells on a board: the board's size, and the number from which the
/// list's coordinates count.
#[derive(Clone, Copy)]
pub(super) struct ListedBoard {
    pub(super) size: Size,
    /// The number that the file gives to the first row and the first column: 0 or 1.
    base: u32,
}

impl ListedBoard {
    /// The cell of the board whose coordinates the file gives as `written`.
    pub(super) fn cell(self, written: Cell) -> Cell {
        Cell {
            y: written.y - self.base,
            x: written.x - self.base,
        }
    }
}

impl Extent {
    /// Grows the extent of a list of cells to include the cell whose row and column are the first
    /// two tokens of `row`. Returns that cell with its coordinates as the file writes them, whether
    /// they count from 0 or from 1. Fails unless both tokens are numbers up to `Size::MAX_SIDE`.
    pub(super) fn add(&mut self, row: &[Token], line: Option<u64>) -> Result<Cell, Error> {
        let [y, x] = [row[0], row[1]].map(|token| token.number().unwrap_or(u64::MAX));
        if y.max(x) > Size::MAX_SIDE.into() {
            return Err(bad_coordinates(row, line));
        }
        let cell = Cell {
            y: y as u32,
            x: x as u32,
        };
        self.last_row = self.last_row.max(cell.y);
        self.last_col = self.last_col.max(cell.x);
        self.has_zero |= y.min(x) == 0;
        Ok(cell)
    }

    /// The size of the board for a list of cells, and whether the list's coordinates count from 0
    /// or from 1. Whichever of the two `reader` does not state is inferred from the cells. Fails if
    /// the cells contradict what `reader` states.
    pub(super) fn board(&self, reader: Reader, line: Option<u64>) -> Result<ListedBoard, Error> {
        if self.has_zero && reader.from_zero == Some(false) {
            let cause = message!(
                "this list has a row or column 0, and so cannot count from 1; use ",
                Advice::FromZero(Some(true))
            );
            return Err(Error::unreadable(line, cause));
        }
        let is_from_zero = reader.from_zero.unwrap_or(self.has_zero);
        let base = if is_from_zero { 0 } else { 1 };
        let reached = Size::new(self.last_row + 1 - base, self.last_col + 1 - base)?;
        let size = reader.size.unwrap_or(reached);
        if reached.rows > size.rows || reached.cols > size.cols {
            let cause = message!(
                "this list reaches {reached}, past the {size} that ",
                Advice::Size(None),
                " states"
            );
            return Err(Error::unreadable(line, cause));
        }
        Ok(ListedBoard { size, base })
    }

    /// The notes that tell the user what was assumed about a list of cells that is not a whole
    /// tour: that its coordinates count from 1, and that its board has `size`. Each is left out if
    /// `reader` states the answer, and the first also if some coordinate is 0.
    pub(super) fn notes(&self, reader: Reader, size: Size) -> Vec<Message> {
        let mut notes = Vec::new();
        if reader.from_zero.is_none() && !self.has_zero {
            notes.push(message!(
                "counted the list's rows and columns from 1; ",
                Advice::FromZero(Some(true)),
                " counts from 0"
            ));
        }
        if reader.size.is_none() {
            notes.push(message!(
                size_note(size),
                ", and ",
                Advice::Holes(Some('.')),
                " makes holes of the cells that it leaves out"
            ));
        }
        notes
    }
}

/// The error for a `row` of a list whose first two tokens are not the coordinates of a cell.
fn bad_coordinates(row: &[Token], line: Option<u64>) -> Error {
    if let Some(word) = row.iter().find_map(Token::word)
        && word.chars().all(char::is_numeric)
    {
        return not_a_cell(line, word);
    }
    let cause = "a listed cell needs its row and its column, as two numbers up to 1,000,000,000";
    Error::unreadable(line, cause)
}

/// The note that tells the user that the board for a list of cells was assumed to have `size`,
/// because the listed cells reach that far.
pub(super) fn size_note(size: Size) -> Message {
    message!(
        "took the board to be {size}, as far as the list reaches; ",
        Advice::Size(None),
        " changes this"
    )
}

/// Collects one board that is written as a list of its cells in step order, and then verifies it.
pub(super) struct CellList {
    reader: Reader,
    /// The line of the file on which the list begins.
    line: Option<u64>,
    cells: Vec<Cell>,
    /// The number of cells listed, including any that were not kept.
    count: u64,
    extent: Extent,
    /// Whether the list has an illegal hop. Later cells cannot change the verdict, so they are kept
    /// only while the board is small enough to draw.
    has_illegal_hop: bool,
}

impl CellList {
    pub(super) fn new(reader: Reader, line: Option<u64>) -> Self {
        Self {
            reader,
            line,
            cells: Vec::new(),
            count: 0,
            extent: Extent::default(),
            has_illegal_hop: false,
        }
    }

    pub(super) fn push(&mut self, row: &[Token], line: Option<u64>) -> Result<(), Error> {
        let cell = self.extent.add(row, line)?;
        self.count += 1;
        let area = u64::from(self.extent.last_row + 1) * u64::from(self.extent.last_col + 1);
        if self.count > MAX_LISTED.min(Board::MAX_CELLS + area) {
            return Err(Error::Limit(
                "this list has more cells than its board, or than the limit of 200,000,000".into(),
            ));
        }
        if !self.has_illegal_hop || self.count <= Board::MAX_CELLS {
            self.has_illegal_hop |= self
                .cells
                .last()
                .is_some_and(|&last| !cell.is_hop_from(last));
            self.cells.try_reserve(1).map_err(|_| memory::shortage())?;
            self.cells.push(cell);
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Found, Error> {
        let listed = self.extent.board(self.reader, self.line)?;
        let size = listed.size;
        for cell in &mut self.cells {
            *cell = listed.cell(*cell);
        }
        self.drop_repeated_start(size);

        let (verdict, board) = if size.cells() <= Board::MAX_CELLS {
            let board = self.to_board(size)?;
            let verdict = grid::verify(&board, self.count.min(size.cells()))?;
            (verdict, Some(board))
        } else {
            (self.verify_large(size)?, None)
        };
        let notes = if verdict.is_complete() || self.is_shape() {
            Vec::new()
        } else {
            self.extent.notes(self.reader, size)
        };
        Ok(Found {
            verdict,
            line: self.line,
            notes,
            board,
            size_is_guessed: self.reader.size.is_none() && !self.is_shape(),
        })
    }

    /// Whether the list is to be read as a shape: the user has asked that the cells that it leaves
    /// out be holes, and not empty cells.
    fn is_shape(&self) -> bool {
        self.reader.marks.is_hole('.')
    }

    /// Drops the list's last cell if that repeats the first cell and is a hop from the cell before,
    /// as when a closed tour is written back to its start. It does so only if the list has exactly
    /// one cell more than a board of `size`, or if the user has asked for the unlisted cells to be
    /// holes.
    fn drop_repeated_start(&mut self, size: Size) {
        let [first, .., before_last, last] = self.cells[..] else {
            return;
        };
        let returns_to_start = first == last && last.is_hop_from(before_last);
        let has_been_everywhere = self.count == size.cells() + 1 || self.is_shape();
        if returns_to_start && has_been_everywhere {
            self.cells.pop();
            self.count -= 1;
        }
    }

    /// The board of `size` on which the listed cells are numbered in order. The other cells are
    /// empty, or are holes if the user has asked for that and the list breaks no rule. Fails if
    /// memory is short.
    fn to_board(&self, size: Size) -> Result<Board, Error> {
        memory::require((size_of::<Square>() * size.len()) as u64)?;
        let mut board = Board::along(size, self.cells.iter().copied());
        if self.is_shape() && board.verify().fault().is_none() {
            for cell in size.iter() {
                let square = board.get(cell).step().map_or(Square::Hole, Square::Step);
                board.set(cell, square)?;
            }
        }
        Ok(board)
    }

    /// The verdict on a list of cells whose `size` is too large for a [`Board`]. The check needs
    /// one bit of memory for each cell of the board. It fails if the list covers less than half of
    /// the board, if the user has asked for the unlisted cells to be holes, or if memory is short.
    fn verify_large(&self, size: Size) -> Result<Verdict, Error> {
        let count = self.count;
        if size.cells() > 2 * count || self.is_shape() {
            return Err(Error::Limit(message!(
                "these {count} cells span {size}; past 4,000,000 cells, a list must fill half its board, with no holes"
            )));
        }
        memory::require(size.cells() / 8)?;
        Ok(large::check_path(size, &self.cells, count))
    }
}
