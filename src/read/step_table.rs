//! Turns a table of steps into a verdict. Each row gives a cell and its step, in any order.
//!
//! If the steps run from the first with no gap, the table is sorted and read as a [`CellList`],
//! since only a list can show that a cell is visited twice. Any other table holds a puzzle's clues,
//! and is laid out and read as a [`Grid`].

use super::grid::{Grid, RENUMBERED_NOTE};
use super::list::{CellList, Extent};
use super::refusal::not_a_cell;
use super::sink::Form;
use super::token::{BLANK, Token};
use super::{Found, Reader};
use crate::support::memory;
use crate::{Board, Cell, Error, Size};

/// Collects one board that is written as rows of `row, col, step`, and then verifies it.
pub(super) struct StepTable {
    reader: Reader,
    /// The line of the file on which the table's first row stands.
    line: Option<u64>,
    entries: Vec<Entry>,
    extent: Extent,
}

/// One row of a file that gives a board as rows of `row, col, step`.
struct Entry {
    cell: Cell,
    /// What the cell holds: a step, or the mark of an empty cell or a hole.
    content: Token,
}

impl StepTable {
    pub(super) fn new(reader: Reader, line: Option<u64>) -> Self {
        Self {
            reader,
            line,
            entries: Vec::new(),
            extent: Extent::default(),
        }
    }

    pub(super) fn push(&mut self, row: &[Token], line: Option<u64>) -> Result<(), Error> {
        if self.entries.len() as u64 > Board::MAX_CELLS {
            let cause = "a table of steps may have at most 4,000,000 cells; list only each row and column, in step order";
            return Err(Error::Limit(cause.into()));
        }
        let content = row[2];
        if let Some(word) = content.word() {
            return Err(not_a_cell(line, word));
        }
        self.entries
            .try_reserve(1)
            .map_err(|_| memory::shortage())?;
        let cell = self.extent.add(row, line)?;
        self.entries.push(Entry { cell, content });
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Found, Error> {
        // Steps and coordinates need not count alike. A stated base applies to the steps if one of
        // them is 0, and otherwise to the coordinates.
        let mut step_reader = self.reader;
        let mut cell_reader = self.reader;
        let is_zero = |entry: &Entry| entry.content == Token::Number(0);
        if self.entries.iter().any(is_zero) {
            cell_reader.from_zero = None;
        } else {
            step_reader.from_zero = None;
        }

        self.entries
            .sort_unstable_by_key(|entry| entry.content.number());
        let first_step = u64::from(step_reader.from_zero != Some(true));
        let has_no_gap = (first_step..)
            .zip(&self.entries)
            .all(|(step, entry)| entry.content.number() == Some(step));
        if !has_no_gap {
            return self.finish_as_grid(cell_reader, step_reader);
        }
        let mut found = self.finish_as_list(cell_reader)?;
        if first_step == 0 && !found.verdict.is_complete() {
            found.notes.push(RENUMBERED_NOTE.into());
        }
        Ok(found)
    }

    /// Verifies the table's rows of `row, col, step` as a list of cells in step order. The rows
    /// must already be sorted by step, with no step missing. `cell_reader` has the settings for the
    /// coordinates.
    fn finish_as_list(self, cell_reader: Reader) -> Result<Found, Error> {
        let mut list = CellList::new(cell_reader, self.line);
        for Entry { cell, .. } in self.entries {
            let row = [Token::Number(cell.y.into()), Token::Number(cell.x.into())];
            list.push(&row, self.line)?;
        }
        list.finish()
    }

    /// Lays the table's rows of `row, col, step` out as a grid, and verifies the grid.
    /// `cell_reader` has the settings for the coordinates, and `step_reader` those for the steps.
    /// Fails if a cell is listed twice, or if the board is too large to hold.
    fn finish_as_grid(mut self, cell_reader: Reader, step_reader: Reader) -> Result<Found, Error> {
        let listed = self.extent.board(cell_reader, self.line)?;
        let size = listed.size;
        if size.cells() > Board::MAX_CELLS {
            return Err(Board::too_large(size));
        }
        for entry in &mut self.entries {
            entry.cell = listed.cell(entry.cell);
        }
        self.entries.sort_unstable_by_key(|entry| entry.cell);
        for [entry, next] in self.entries.array_windows() {
            if entry.cell == next.cell {
                let cause = format!("this table lists the cell {} twice", entry.cell);
                return Err(Error::unreadable(self.line, cause));
            }
        }

        let is_shape = self.reader.marks.is_hole('.');
        let unlisted = if is_shape { Token::Mark('.') } else { BLANK };
        let mut found = self.to_grid(size, unlisted, step_reader)?.finish()?;
        let lists_every_cell = self.entries.len() == size.len();
        if !lists_every_cell && !is_shape {
            found.notes.extend(self.extent.notes(cell_reader, size));
            found.size_is_guessed = self.reader.size.is_none();
        }
        Ok(found)
    }

    /// The grid of `size` that holds the table's entries, which must be in reading order. A cell
    /// that has no entry gets the token `unlisted`.
    fn to_grid(&self, size: Size, unlisted: Token, reader: Reader) -> Result<Grid, Error> {
        let mut grid = Grid::new(reader, Form::Grid, self.line);
        let mut entries = self.entries.iter().peekable();
        for y in 0..size.rows {
            let mut row = vec![unlisted; size.cols as usize];
            while let Some(entry) = entries.next_if(|entry| entry.cell.y == y) {
                row[entry.cell.x as usize] = entry.content;
            }
            grid.push(&row, self.line)?;
        }
        Ok(grid)
    }
}
