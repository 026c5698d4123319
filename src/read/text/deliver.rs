//! Hands the rows within a frame to the sink: those of the sample, and then any that follow.

use super::columns::is_empty_mark;
use super::frame::Frame;
use super::labels::counts;
use super::table::{Row, Table};
use super::{edges, margins};
use crate::base::message;
use crate::read::ordering::not_a_position;
use crate::read::sink::{Form, Sink};
use crate::read::token::{BLANK, Token, not_a_cell};
use crate::read::{Reader, Subject};
use crate::{Advice, Cell, Error, Message, Size};

const AS_A_LIST: &str =
    "if this is a list of cells, write each as row,col, with a blank line between tours";

/// The fewest numbers in which a pattern is no accident: those of the smallest board with a tour.
const MIN_PATTERN: usize = 20;

/// The most rows that may turn out to lie below a large board.
const MAX_HELD: usize = 100;

pub(super) struct Delivery<'a> {
    sink: &'a mut dyn Sink,
    reader: Reader,
    frame: Frame,
    width: usize,
    first_line: u64,
    /// The rows handed over so far.
    rows: u64,
    /// Of a board on one line or in one column: its stated width, and the cells that do not yet make a row.
    flat: Option<(usize, Vec<Token>)>,
    /// Rows that could lie below a large board, which wait until it goes on.
    held: Vec<Row>,
    /// Whether the board has blank cells, and whether it has other marks for empty ones.
    has_blanks: bool,
    has_other_mark: bool,
}

impl<'a> Delivery<'a> {
    /// Hands over the rows of `table`.
    pub(super) fn begin(
        table: Table,
        frame: Frame,
        reader: Reader,
        sink: &'a mut dyn Sink,
    ) -> Result<Self, Error> {
        let cells = || {
            table
                .rows
                .iter()
                .flat_map(|row| frame.columns.iter().map(|&x| row.cells[x]))
        };
        let has_blanks = !table.is_whole && cells().any(|cell| cell == BLANK);
        let has_other_mark = !table.is_whole
            && cells()
                .filter(|&cell| is_empty_mark(cell, reader.marks))
                .count()
                > 1;
        let (first_line, width) = (table.rows[0].line, table.width);
        let mut delivery = Self {
            sink,
            reader,
            frame,
            width,
            first_line,
            rows: 0,
            flat: None,
            held: Vec::new(),
            has_blanks,
            has_other_mark,
        };
        if delivery.frame.form == Form::Grid && reader.subject != Subject::Ordering {
            delivery.flat =
                flat_width(&table, &delivery.frame, reader)?.map(|cols| (cols, Vec::new()));
        }
        delivery.sink.begin(delivery.frame.form, Some(first_line))?;
        table
            .rows
            .into_iter()
            .try_for_each(|row| delivery.push(row))?;
        Ok(delivery)
    }

    fn push(&mut self, mut row: Row) -> Result<(), Error> {
        let (
            Frame {
                columns, margin, ..
            },
            line,
        ) = (&self.frame, Some(row.line));
        if margin
            .iter()
            .any(|&x| row.cells[x] != BLANK && !columns.contains(&x))
        {
            let cause = message!(
                "a column that began blank has a cell here; state ",
                Advice::Size(None)
            );
            return Err(Error::unreadable(line, cause));
        }
        if columns.len() < self.width || self.frame.form != Form::Grid && !columns.is_sorted() {
            row.cells = columns.iter().map(|&x| row.cells[x]).collect();
        }
        if self.frame.form != Form::Grid
            && let Some(word) = row.cells.iter().find_map(Token::word)
        {
            return Err(if self.reader.subject == Subject::Ordering {
                not_a_position(line)
            } else {
                not_a_cell(line, word)
            });
        }
        if self.frame.last_column_may_be_none && row.cells.last() != Some(&BLANK) {
            self.frame.last_column_may_be_none = false;
        }
        self.frame.padding.apply(&mut row.cells);
        self.rows += 1;
        let Some((cols, cells)) = &mut self.flat else {
            return self.sink.push(&row.cells, line);
        };
        if self
            .reader
            .size
            .is_some_and(|size| self.rows > size.cells())
        {
            return Err(Error::unreadable(
                line,
                message!("there are more cells than ", Advice::Size(None), " states"),
            ));
        }
        cells.extend(row.cells);
        cells
            .chunks_exact(*cols)
            .try_for_each(|row| self.sink.push(row, line))?;
        cells.drain(..cells.len() - cells.len() % *cols);
        Ok(())
    }

    /// Takes a row that follows the sample.
    pub(super) fn push_later(&mut self, row: Row) -> Result<(), Error> {
        let is_plain = !row.is_wordy
            && row.cells.len() == self.width
            && row.cells.iter().all(|cell| cell.number().is_some());
        if is_plain && self.held.is_empty() && !self.is_labels(&row) {
            return self.push(row);
        }
        let is_title = row.is_title(0, self.width);
        if is_title && row.is_comment {
            return Ok(());
        }
        let could_be_below = is_title || row.is_blank() || self.is_labels(&row);
        if !could_be_below || self.held.len() == MAX_HELD {
            std::mem::take(&mut self.held)
                .into_iter()
                .try_for_each(|row| self.push_within(row))?;
        }
        if could_be_below {
            self.held.push(row);
            return Ok(());
        }
        self.push_within(row)
    }

    fn is_labels(&self, row: &Row) -> bool {
        let labels = &row.cells[row.cells.len().saturating_sub(self.frame.columns.len())..];
        self.reader.subject == Subject::Board
            && self.frame.form == Form::Grid
            && labels.len() > 3
            && counts(labels)
    }

    /// Takes a later row that is no title, as `margins` would have.
    fn push_within(&mut self, mut row: Row) -> Result<(), Error> {
        row.fit(self.width, self.reader.subject)?;
        let is_grid = self.frame.form == Form::Grid && self.reader.subject == Subject::Board;
        if !row.is_blank() {
            self.has_blanks = self.has_blanks
                || (is_grid
                    && row.cells.contains(&BLANK)
                    && self.frame.columns.iter().any(|&x| row.cells[x] == BLANK));
        } else if !is_grid
            || self
                .reader
                .size
                .map_or(!self.has_blanks, |size| self.rows >= size.rows.into())
        {
            self.frame
                .left_out
                .add([1, 0], margins::WHAT, !self.has_other_mark);
            return Ok(());
        }
        self.push(row)
    }

    pub(super) fn finish(mut self, mut notes: Vec<Message>) -> Result<(), Error> {
        for row in std::mem::take(&mut self.held)
            .into_iter()
            .take_while(Row::is_blank)
        {
            self.push_within(row)?;
        }
        if self
            .flat
            .as_ref()
            .is_some_and(|(_, cells)| !cells.is_empty())
        {
            return Err(Error::unreadable(
                self.first_line,
                message!("there are fewer cells than ", Advice::Size(None), " states"),
            ));
        }
        if self.frame.form == Form::Grid
            && self.reader.subject == Subject::Board
            && self.reader.size.is_none()
        {
            let kept = Size {
                rows: self.rows as u32,
                cols: self.frame.width() as u32,
            };
            if self.frame.last_column_may_be_none {
                edges::check_last_column(kept, self.first_line)?;
            }
            notes.extend(self.frame.left_out.report(kept, self.first_line)?);
        }
        self.sink.finish(notes)
    }
}

/// The stated width, if the board is on one line or in one column, and so has lost its shape. Fails if none is
/// stated, or if the numbers are more like the cells of a tour than its steps.
fn flat_width(table: &Table, frame: &Frame, reader: Reader) -> Result<Option<usize>, Error> {
    let rows = table.rows.len();
    let cols = frame.width();
    let line = table.rows[0].line;
    let cells = |row: &Row| {
        frame
            .columns
            .iter()
            .map(|&x| row.cells[x])
            .collect::<Vec<Token>>()
    };
    if rows > 1 && cols > 1 {
        let sorted = |row: &Row| {
            let mut numbers: Vec<u64> = cells(row)
                .iter()
                .map(Token::number)
                .collect::<Option<_>>()?;
            numbers.sort_unstable();
            numbers
                .array_windows()
                .all(|[low, high]| low < high)
                .then_some(numbers)
        };
        let first = (cols >= MIN_PATTERN)
            .then(|| sorted(&table.rows[0]))
            .flatten();
        if first.is_some() && table.rows[1..].iter().all(|row| sorted(row) == first) {
            return Err(Error::unreadable(
                line,
                format!("every row has the same numbers, so this is not one board; {AS_A_LIST}"),
            ));
        }
        return Ok(None);
    }
    for row in &table.rows {
        cells(row)
            .iter()
            .find_map(Token::word)
            .map_or(Ok(()), |word| Err(not_a_cell(row.line, word)))?;
    }
    let numbers: Vec<u64> = table
        .rows
        .iter()
        .flat_map(cells)
        .filter_map(|cell| cell.number())
        .collect();
    let (count, shape) = (
        rows * cols,
        if cols == 1 {
            "in one column"
        } else {
            "on one line"
        },
    );
    let too_large = numbers
        .iter()
        .filter(|&&number| number > count as u64)
        .count();
    let cause = match reader.size {
        None if count <= 2 && rows == 1 => return Ok(None),
        Some(size) if !table.is_whole => return Ok(Some(size.cols as usize)),
        _ if table.is_whole && too_large > 2 && count >= MIN_PATTERN => {
            message!(
                "{count} numbers {shape} are too large for the steps of so many cells; {AS_A_LIST}"
            )
        }
        Some(size) if size.cells() != count as u64 => {
            message!(
                "there are {count} cells {shape}, not the {size} that ",
                Advice::Size(None),
                " states"
            )
        }
        Some(size) if are_cell_numbers(&numbers, size) => {
            message!(
                "these are cell numbers in step order, and not the steps of each row; {AS_A_LIST}"
            )
        }
        Some(size) => return Ok(Some(size.cols as usize)),
        None => message!(
            "cells {shape} do not show the board's shape; give each row a line, or state ",
            Advice::Size(None)
        ),
    };
    Err(Error::unreadable(line, cause))
}

/// Whether nearly every number, as a place in reading order, is a hop from the one before.
fn are_cell_numbers(numbers: &[u64], size: Size) -> bool {
    let base = u64::from(!numbers.contains(&0));
    let cell = |number: u64| -> Cell { size.cell((number - base).min(size.cells()) as usize) };
    let hops = numbers
        .array_windows()
        .filter(|&&[from, to]| cell(to).is_hop_from(cell(from)))
        .count();
    numbers.len() >= MIN_PATTERN && 4 * hops > 3 * numbers.len()
}
