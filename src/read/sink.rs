//! Where every format sends its rows.

use super::grid::Grid;
use super::list::CellList;
use super::step_table::StepTable;
use super::token::Token;
use super::{Found, Reader};
use crate::base::message;
use crate::board::large::MAX_COLS;
use crate::{Error, Message};

/// What the rows of a board stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Each is a row of cells.
    Grid,
    /// The same in an npy file, where 0 has to serve for holes as well as for empty cells.
    Array,
    /// The same in our own JSON, tables and shaped arrays, where nothing is in doubt: 0 is empty and `null` a hole.
    OwnGrid,
    /// Each is the row and the column of the next step.
    CellList,
    /// Each is a row, a column and the step there.
    StepTable,
}

/// Takes boards one after another, and each row by row.
pub(super) trait Sink {
    /// Starts a board, whose first row is on `line`.
    fn begin(&mut self, form: Form, line: Option<u64>) -> Result<(), Error>;

    /// Takes a row, which is as long as the board's others.
    fn push(&mut self, row: &[Token], line: Option<u64>) -> Result<(), Error>;

    /// Ends the board, with the notes on its layout.
    fn finish(&mut self, notes: Vec<Message>) -> Result<(), Error>;
}

/// Gives each board its verdict, and shows it to `visit`.
pub(super) struct Verdicts<'a> {
    reader: Reader,
    visit: &'a mut dyn FnMut(Found) -> Result<(), Error>,
    board: Option<Collector>,
}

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
        match self
            .board
            .as_mut()
            .ok_or_else(|| self.reader.subject.missing())?
        {
            Collector::Grid(grid) => grid.push(row, line),
            Collector::CellList(list) => list.push(row, line),
            Collector::StepTable(table) => table.push(row, line),
        }
    }

    fn finish(&mut self, notes: Vec<Message>) -> Result<(), Error> {
        let mut found = match self
            .board
            .take()
            .ok_or_else(|| self.reader.subject.missing())?
        {
            Collector::Grid(grid) => grid.finish(),
            Collector::CellList(list) => list.finish(),
            Collector::StepTable(table) => table.finish(),
        }?;
        found.notes.splice(..0, notes);
        (self.visit)(found)
    }
}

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
