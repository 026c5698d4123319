//! The last stage: cuts each row to the board's frame, and gives it to the sink.
//!
//! The rows of the table come first. The later rows of a large board have not been through `table`,
//! `labels` or `margins`, so [`Delivery::push_later`] does their work a row at a time. It cannot
//! see where the board ends. So it holds back any row that could be a title, labels or a margin
//! below the board, until a plain row shows that the board goes on.

use super::flat::FlatBoard;
use super::frame::{Certainty, Frame};
use super::row::Row;
use super::sequences::{MIN_COUNT, counts_by_ones};
use super::table::Table;
use super::{edges, margins};
use crate::base::message;
use crate::read::refusal::{not_a_cell, not_a_position};
use crate::read::sink::{Form, Sink};
use crate::read::token::{BLANK, Token};
use crate::read::{Reader, Subject};
use crate::{Advice, Error, Message, Size};

/// The most rows of a large board's text that are held back because they may turn out to be titles,
/// blanks or labels below the board.
const MAX_HELD_ROWS: usize = 100;

/// Gives the rows of one board to a sink, without the columns that are no part of the board.
pub(super) struct Delivery<'a> {
    sink: &'a mut dyn Sink,
    reader: Reader,
    frame: Frame,
    /// The number of cells in each row of the table, before any column is left out.
    table_width: usize,
    /// The line of the board's first row, which errors about the whole board name.
    first_line: u64,
    /// The number of rows that have been delivered so far.
    rows: u64,
    /// What cuts the cells into rows again, if the board is written on one line or in one column.
    flat: Option<FlatBoard>,
    /// The latest rows of a large board, if they could lie below it. They wait until it goes on.
    held: Vec<Row>,
    /// Whether a large board has had any blank cell so far.
    has_blanks: bool,
    /// Whether the first rows of a large board write their empty cells with a mark, such as `.`.
    has_empty_marks: bool,
}

impl<'a> Delivery<'a> {
    /// Begins a board in `sink`, and gives the sink the part of each row of `table` that `frame`
    /// keeps. The result delivers any later rows, and then ends the board.
    pub(super) fn begin(
        table: Table,
        frame: Frame,
        reader: Reader,
        sink: &'a mut dyn Sink,
    ) -> Result<Self, Error> {
        let mut has_blanks = false;
        let mut has_empty_marks = false;
        // These two are needed only to judge later rows.
        if !table.is_whole {
            let cells = || table.rows.iter().flat_map(|row| frame.cells_of(row));
            has_blanks = cells().any(|cell| cell == BLANK);
            let empty_marks = cells().filter(|cell| cell.is_empty_mark(reader.marks));
            has_empty_marks = empty_marks.count() > 1;
        }
        let flat = if frame.form == Form::Grid && reader.subject != Subject::Ordering {
            FlatBoard::of(&table, &frame, reader)?
        } else {
            None
        };
        let first_line = table.rows[0].line;
        sink.begin(frame.form, Some(first_line))?;
        let mut delivery = Self {
            sink,
            reader,
            frame,
            table_width: table.width,
            first_line,
            rows: 0,
            flat,
            held: Vec::new(),
            has_blanks,
            has_empty_marks,
        };
        for row in table.rows {
            delivery.push(row)?;
        }
        Ok(delivery)
    }

    /// Whether the rows are the grid of a board, and not a list of cells, a tile or an ordering.
    fn is_grid_of_board(&self) -> bool {
        self.frame.form == Form::Grid && self.reader.subject == Subject::Board
    }

    /// Cuts a `row` of the parsed text, which has the table's width, to the columns that are the
    /// board, and gives it to the sink that collects the board.
    fn push(&mut self, mut row: Row) -> Result<(), Error> {
        self.check_margin_is_blank(&row)?;
        let is_list = self.frame.form != Form::Grid;
        let drops_columns = self.frame.columns.len() < self.table_width;
        if drops_columns || (is_list && !self.frame.columns.is_sorted()) {
            row.cells = self.frame.cells_of(&row).collect();
        }
        if is_list {
            self.check_has_no_word(&row)?;
        }
        if row.cells.last() != Some(&BLANK) {
            self.frame.last_column_is_doubtful = false;
        }
        self.frame.padding.apply(&mut row.cells);
        self.rows += 1;
        match &mut self.flat {
            Some(flat) => flat.push(row, self.sink),
            None => self.sink.push(&row.cells, Some(row.line)),
        }
    }

    /// Fails if `row` has a cell in a column that was left out for being blank.
    fn check_margin_is_blank(&self, row: &Row) -> Result<(), Error> {
        let Frame {
            columns, margin, ..
        } = &self.frame;
        let loses_a_cell = |x: &usize| row.cells[*x] != BLANK && !columns.contains(x);
        if margin.iter().any(loses_a_cell) {
            let cause = message!(
                "a column that began blank has a cell here; state ",
                Advice::Size(None)
            );
            return Err(Error::unreadable(row.line, cause));
        }
        Ok(())
    }

    fn check_has_no_word(&self, row: &Row) -> Result<(), Error> {
        let Some(word) = row.cells.iter().find_map(Token::word) else {
            return Ok(());
        };
        if self.reader.subject == Subject::Ordering {
            Err(not_a_position(Some(row.line)))
        } else {
            Err(not_a_cell(row.line, word))
        }
    }

    /// Handles a `row` of a large board that comes after the first rows, from which the layout was
    /// worked out. The row is given to the sink, dropped as a comment, or held back in case it is a
    /// title, labels or a blank row below the board. Fails if a row within the board has the wrong
    /// width.
    pub(super) fn push_later(&mut self, row: Row) -> Result<(), Error> {
        let is_plain = !row.is_wordy
            && row.cells.len() == self.table_width
            && row.cells.iter().all(Token::is_number);
        if is_plain && self.held.is_empty() && !self.numbers_the_columns(&row) {
            return self.push(row);
        }
        let unknown_height = 0;
        let is_title = row.is_title(unknown_height, self.table_width);
        if is_title && row.is_comment {
            return Ok(());
        }
        let could_be_below = is_title || row.is_blank() || self.numbers_the_columns(&row);
        if !could_be_below {
            self.release_held()?;
            return self.fit_and_push(row);
        }
        if self.held.len() == MAX_HELD_ROWS {
            self.release_held()?;
        }
        self.held.push(row);
        Ok(())
    }

    /// Delivers the rows that were held back, which have turned out to lie within the board.
    fn release_held(&mut self) -> Result<(), Error> {
        for row in std::mem::take(&mut self.held) {
            self.fit_and_push(row)?;
        }
        Ok(())
    }

    /// Whether `row` could be a line of column labels below the board: its last cells, one for each
    /// of the board's columns, count by ones. It is false unless the text is a board's grid with at
    /// least four columns.
    fn numbers_the_columns(&self, row: &Row) -> bool {
        let start = row.cells.len().saturating_sub(self.frame.columns.len());
        let labels = &row.cells[start..];
        self.is_grid_of_board() && labels.len() >= MIN_COUNT && counts_by_ones(labels)
    }

    /// Pads or trims a later `row` of a large board to the width of the first rows, and gives it to
    /// the sink. A blank row that is no part of the board is only counted as left out. Fails if the
    /// row is mostly words, or if adding or removing blanks cannot give it that width.
    fn fit_and_push(&mut self, mut row: Row) -> Result<(), Error> {
        row.fit(self.table_width, self.reader.subject)?;
        if row.is_blank() {
            if !self.keeps_blank_rows() {
                let certainty = Certainty::doubtful_if(!self.has_empty_marks);
                self.frame
                    .left_out
                    .add_rows(1, margins::DESCRIPTION, certainty);
                return Ok(());
            }
        } else if !self.has_blanks && self.is_grid_of_board() && row.cells.contains(&BLANK) {
            self.has_blanks = self.frame.cells_of(&row).any(|cell| cell == BLANK);
        }
        self.push(row)
    }

    /// Whether a blank row at this point of a large board's text is a row of empty cells. With a
    /// stated size, it is one if the board still needs more rows. With none, it is one if earlier
    /// rows have blank cells. A list of cells, a tile or an ordering never has such a row.
    fn keeps_blank_rows(&self) -> bool {
        if !self.is_grid_of_board() {
            return false;
        }
        match self.reader.size {
            Some(size) => self.rows < u64::from(size.rows),
            None => self.has_blanks,
        }
    }

    /// Ends the board in the sink, and gives the sink `notes`, with one more on any rows or columns
    /// that were left out. Fails if no size is stated and it is unclear which outer rows or columns
    /// are cells, or if a board written on one line or in one column ends partway through a row.
    pub(super) fn finish(mut self, mut notes: Vec<Message>) -> Result<(), Error> {
        // The first held row that is not blank is a title or labels, and the board ends above it.
        let held = std::mem::take(&mut self.held);
        for row in held.into_iter().take_while(Row::is_blank) {
            self.fit_and_push(row)?;
        }
        if let Some(flat) = &self.flat {
            flat.check_has_no_partial_row(self.first_line)?;
        }
        if self.is_grid_of_board() && self.reader.size.is_none() {
            let kept = Size {
                rows: self.rows as u32,
                cols: self.frame.width() as u32,
            };
            if self.frame.last_column_is_doubtful {
                edges::check_last_column(kept, self.first_line)?;
            }
            let note = self.frame.left_out.report(kept, self.first_line)?;
            notes.extend(note);
        }
        self.sink.finish(notes)
    }
}
