//! Boards that are written on one line or in one column, and so have lost their shape.
//!
//! Such a board needs a stated size, by which its cells are cut into rows again. A program may also
//! print a tour as the *numbers of its cells* in step order, counting the cells in reading order.
//! That looks much the same, but would get a wrong verdict, so it is recognised and refused.

use super::frame::Frame;
use super::row::Row;
use super::table::Table;
use crate::base::message;
use crate::read::Reader;
use crate::read::refusal::not_a_cell;
use crate::read::sink::Sink;
use crate::read::token::Token;
use crate::{Advice, Cell, Error, Message, Size};

/// The advice that ends an error about numbers that seem to list a tour's cells, and not its steps.
const AS_A_LIST: &str =
    "if this is a list of cells, write each as row,col, with a blank line between tours";

/// The fewest numbers that a line or a column needs before it can be refused as a list of the cells
/// that a tour visits, each given by its index, in place of a board's steps. It is the area of the
/// smallest board with a tour.
const MIN_PATTERN: usize = 20;

/// In a board that is written on one line or in one column, how many numbers greater than the count
/// of its cells are put down to typing mistakes. With more, the file is refused as being no board's
/// steps.
const MAX_OVERSIZED_STEPS: usize = 2;

/// Cuts the cells of a board that is written on one line, or in one column, into rows again.
pub(super) struct FlatBoard {
    /// The size that the user has stated.
    size: Size,
    /// The number of rows of the table that have been taken so far.
    table_rows: u64,
    /// The cells that have been taken, but do not yet fill a row of the board.
    pending: Vec<Token>,
}

impl FlatBoard {
    /// The `FlatBoard` that cuts the cells into rows again, if the part of `table` that `frame`
    /// keeps is one line or one column. It is `None` for an ordinary grid. Fails if the size is not
    /// stated or does not match the number of cells, if a cell is a word, or if the numbers seem to
    /// list the cells that tours visit and not a board's steps.
    pub(super) fn of(table: &Table, frame: &Frame, reader: Reader) -> Result<Option<Self>, Error> {
        let line = table.rows[0].line;
        if table.rows.len() > 1 && frame.width() > 1 {
            if has_same_numbers_in_every_row(table, frame) {
                let cause = format!(
                    "every row has the same numbers, so this is not one board; {AS_A_LIST}"
                );
                return Err(Error::unreadable(line, cause));
            }
            return Ok(None);
        }

        let numbers = numbers_of(table, frame)?;
        // One or two cells on a line are too few to have lost a shape.
        if reader.size.is_none() && table.rows.len() == 1 && frame.width() <= 2 {
            return Ok(None);
        }
        let size = checked_size(&numbers, table, frame, reader.size)
            .map_err(|cause| Error::unreadable(line, cause))?;
        Ok(Some(Self {
            size,
            table_rows: 0,
            pending: Vec::new(),
        }))
    }

    /// Collects the cells of one `row` of the text, and gives `sink` each row of the board that
    /// they complete. Fails if the text has had more rows than the stated size has cells.
    pub(super) fn push(&mut self, row: Row, sink: &mut dyn Sink) -> Result<(), Error> {
        self.table_rows += 1;
        if self.table_rows > self.size.cells() {
            let cause = message!("there are more cells than ", Advice::Size(None), " states");
            return Err(Error::unreadable(row.line, cause));
        }
        let cols = self.size.cols as usize;
        self.pending.extend(row.cells);
        for cells in self.pending.chunks_exact(cols) {
            sink.push(cells, Some(row.line))?;
        }
        let delivered = self.pending.len() - self.pending.len() % cols;
        self.pending.drain(..delivered);
        Ok(())
    }

    /// Fails, naming `line`, if the board's cells ended partway through one of its rows.
    pub(super) fn check_has_no_partial_row(&self, line: u64) -> Result<(), Error> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let cause = message!("there are fewer cells than ", Advice::Size(None), " states");
        Err(Error::unreadable(line, cause))
    }
}

/// The numbers in the part of `table` that `frame` keeps, in reading order. Fails if it has a word.
fn numbers_of(table: &Table, frame: &Frame) -> Result<Vec<u64>, Error> {
    let mut numbers = Vec::new();
    for row in &table.rows {
        for cell in frame.cells_of(row) {
            if let Some(word) = cell.word() {
                return Err(not_a_cell(row.line, word));
            }
            numbers.extend(cell.number());
        }
    }
    Ok(numbers)
}

/// Checks the `stated` size of a board that is written on one line or in one column of `table`, and
/// returns it. `numbers` are the board's numbers. The error says that no size is stated, that the
/// size does not match the count of cells, or that the numbers do not look like a board's steps.
fn checked_size(
    numbers: &[u64],
    table: &Table,
    frame: &Frame,
    stated: Option<Size>,
) -> Result<Size, Message> {
    let count = table.rows.len() * frame.width();
    let layout = if frame.width() == 1 {
        "in one column"
    } else {
        "on one line"
    };
    let oversized = numbers
        .iter()
        .filter(|&&number| number > count as u64)
        .count();
    if table.is_whole && oversized > MAX_OVERSIZED_STEPS && count >= MIN_PATTERN {
        return Err(message!(
            "{count} numbers {layout} are too large for the steps of so many cells; {AS_A_LIST}"
        ));
    }
    let Some(size) = stated else {
        return Err(message!(
            "cells {layout} do not show the board's shape; give each row a line, or state ",
            Advice::Size(None)
        ));
    };
    if !table.is_whole {
        return Ok(size);
    }
    if size.cells() != count as u64 {
        return Err(message!(
            "there are {count} cells {layout}, not the {size} that ",
            Advice::Size(None),
            " states"
        ));
    }
    if are_cell_numbers(numbers, size) {
        return Err(message!(
            "these are cell numbers in step order, and not the steps of each row; {AS_A_LIST}"
        ));
    }
    Ok(size)
}

/// Whether the rows of `table`, within `frame`, all hold the same 20 or more numbers, each once.
/// Each row is then a whole tour, and the table is not one board.
fn has_same_numbers_in_every_row(table: &Table, frame: &Frame) -> bool {
    if frame.width() < MIN_PATTERN {
        return false;
    }
    let Some(first) = sorted_numbers(&table.rows[0], frame) else {
        return false;
    };
    let has_no_repeat = first.array_windows().all(|[low, high]| low < high);
    has_no_repeat
        && table.rows[1..]
            .iter()
            .all(|row| sorted_numbers(row, frame).as_ref() == Some(&first))
}

/// The cells of `row` within `frame` as sorted numbers, or `None` if any is not a number.
fn sorted_numbers(row: &Row, frame: &Frame) -> Option<Vec<u64>> {
    let numbers: Option<Vec<u64>> = frame.cells_of(row).map(|cell| cell.number()).collect();
    let mut numbers = numbers?;
    numbers.sort_unstable();
    Some(numbers)
}

/// Whether `numbers` list the cells that a tour visits, in step order, and so are not a board's
/// steps. Each is taken as a cell's index, in reading order, on a board of `size`. There must be at
/// least 20, and over three quarters of those cells must be a hop from the cell before.
fn are_cell_numbers(numbers: &[u64], size: Size) -> bool {
    let base = if numbers.contains(&0) { 0 } else { 1 };
    let cell = |number: u64| -> Cell { size.cell((number - base).min(size.cells()) as usize) };
    let hops = numbers
        .array_windows()
        .filter(|&&[from, to]| cell(to).is_hop_from(cell(from)))
        .count();
    numbers.len() >= MIN_PATTERN && 4 * hops > 3 * numbers.len()
}
