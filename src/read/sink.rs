//! The boundary between the two halves of the reader.
//!
//! The parser of each format gives rows of tokens to a [`Sink`], and says with a [`Form`] what the
//! rows stand for. [`Verdicts`] is the sink for boards. Orderings and masks have their own.

use super::grid::Grid;
use super::list::CellList;
use super::step_table::StepTable;
use super::token::Token;
use super::{Found, Reader};
use crate::base::message;
use crate::board::large::MAX_COLS;
use crate::{Error, Message};

/// What the rows that a parser finds in a file stand for: a board's grid, or a list of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Each row is a row of the board's cells.
    Grid,
    /// A grid in an npy file, where 0 has to serve for holes as well as for empty cells.
    Array,
    /// A grid in our own JSON, CSV tables or npy files of shapes, where no mark is in doubt. The
    /// token 0 is an empty cell and `null` a hole. In such an npy file, the parser makes each 0 an
    /// `x`.
    OwnGrid,
    /// Each row is the two coordinates of one cell, and the rows are in step order.
    CellList,
    /// Each row is the two coordinates of one cell and then its step. The rows are in any order.
    StepTable,
}

/// Receives the boards that a parser finds, one after another, and each row by row.
pub(super) trait Sink {
    /// Starts a board, whose first row is on `line`. `form` says whether its rows are those of a
    /// grid, or list its cells.
    fn begin(&mut self, form: Form, line: Option<u64>) -> Result<(), Error>;

    /// Receives the board's next `row`, found on `line`. All rows of a board have the same length.
    fn push(&mut self, row: &[Token], line: Option<u64>) -> Result<(), Error>;

    /// Ends the board. `notes` tell the user what the parser assumed about the board's layout.
    fn finish(&mut self, notes: Vec<Message>) -> Result<(), Error>;
}

/// The receiver of a parser's rows when a file is read as boards. It verifies each board, and
/// passes the result to the callback `visit`.
pub(super) struct Verdicts<'a> {
    reader: Reader,
    visit: &'a mut dyn FnMut(Found) -> Result<(), Error>,
    /// The board that is being read, between `begin` and `finish`.
    board: Option<Collector>,
}

/// The rows of one board that have been read from a file so far, held in the way that its [`Form`]
/// needs.
enum Collector {
    Grid(Box<Grid>),
    CellList(CellList),
    StepTable(StepTable),
}

impl<'a> Verdicts<'a> {
    pub(super) fn new(
        reader: Reader,
        visit: &'a mut dyn FnMut(Found) -> Result<(), Error>,
    ) -> Self {
        Self {
            reader,
            visit,
            board: None,
        }
    }
}

impl Sink for Verdicts<'_> {
    fn begin(&mut self, form: Form, line: Option<u64>) -> Result<(), Error> {
        self.board = Some(match form {
            Form::Grid | Form::Array | Form::OwnGrid => {
                Collector::Grid(Box::new(Grid::new(self.reader, form, line)))
            }
            Form::CellList => Collector::CellList(CellList::new(self.reader, line)),
            Form::StepTable => Collector::StepTable(StepTable::new(self.reader, line)),
        });
        Ok(())
    }

    fn push(&mut self, row: &[Token], line: Option<u64>) -> Result<(), Error> {
        let Some(board) = &mut self.board else {
            return Err(self.reader.subject.missing());
        };
        match board {
            Collector::Grid(grid) => grid.push(row, line),
            Collector::CellList(list) => list.push(row, line),
            Collector::StepTable(table) => table.push(row, line),
        }
    }

    fn finish(&mut self, notes: Vec<Message>) -> Result<(), Error> {
        let Some(board) = self.board.take() else {
            return Err(self.reader.subject.missing());
        };
        let mut found = match board {
            Collector::Grid(grid) => grid.finish()?,
            Collector::CellList(list) => list.finish()?,
            Collector::StepTable(table) => table.finish()?,
        };
        found.notes.splice(..0, notes);
        (self.visit)(found)
    }
}

/// Fails if a row of `cols` cells, found on `line`, is wider than any board that can be read.
pub(super) fn check_width(cols: usize, line: Option<u64>) -> Result<(), Error> {
    if cols <= MAX_COLS {
        return Ok(());
    }
    let place = line
        .map(|line| format!("line {line}: "))
        .unwrap_or_default();
    Err(Error::Limit(message!(
        "{place}a row may have at most 1,000,000 cells"
    )))
}
