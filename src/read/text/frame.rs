//! The part of a table that is the board. Only labels and blank margins are ever left out.

use super::edges::{self, Edges, Padding};
use super::table::{Row, Table};
use super::{labels, margins};
use crate::base::message;
use crate::read::sink::Form;
use crate::read::token::Token;
use crate::read::{Reader, two_readings};
use crate::{Advice, Error, Message, Size};

/// A list of cells has no more than one slip in this many rows.
const ROWS_PER_SLIP: usize = 8;

/// Rows that are left out are taken from the table itself.
pub(super) struct Frame {
    pub(super) form: Form,
    /// The table's columns that are kept, in the order that the form needs.
    pub(super) columns: Vec<usize>,
    /// Those that are left out for being blank, which they must stay.
    pub(super) margin: Vec<usize>,
    pub(super) left_out: LeftOut,
    /// Whether a header labels the columns, and so shows how many there are.
    pub(super) has_column_labels: bool,
    pub(super) has_row_labels: bool,
    pub(super) padding: Padding,
    /// Whether the last column is blank so far, and may only come of a separator that closes each row.
    pub(super) last_column_may_be_none: bool,
}

/// The rows and columns that are left out although a stated size could keep them.
#[derive(Default)]
pub(super) struct LeftOut {
    rows: usize,
    cols: usize,
    what: &'static str,
    pub(super) is_in_doubt: bool,
}

impl LeftOut {
    pub(super) fn add(&mut self, [rows, cols]: [usize; 2], what: &'static str, is_in_doubt: bool) {
        if rows + cols > 0 && (is_in_doubt || !self.is_in_doubt) {
            // Only what is in doubt is offered as another reading.
            let (known_rows, known_cols) = if is_in_doubt == self.is_in_doubt {
                (self.rows, self.cols)
            } else {
                (0, 0)
            };
            *self = Self {
                rows: known_rows + rows,
                cols: known_cols + cols,
                what,
                is_in_doubt,
            };
        }
    }

    /// A note on what was left out around a board of size `kept`, or the refusal if that is in doubt.
    pub(super) fn report(&self, kept: Size, line: u64) -> Result<Option<Message>, Error> {
        let whole = Size {
            rows: kept.rows.saturating_add(self.rows as u32),
            cols: kept.cols + self.cols as u32,
        };
        let (what, [with, without]) = (
            self.what,
            [whole, kept].map(|size| Advice::Size(Some(size))),
        );
        if self.is_in_doubt {
            let readings = [
                (with.into(), "a board with them"),
                (without.into(), "one without"),
            ];
            return Err(two_readings(
                line,
                &format!("the {what} may or may not be cells"),
                readings,
            ));
        }
        Ok((whole != kept).then(|| {
            message!(
                "left out the {what}, which leaves {kept}; ",
                with,
                " keeps them"
            )
        }))
    }
}

impl Frame {
    /// The number of cells in each row of the board.
    pub(super) fn width(&self) -> usize {
        self.padding.left + self.columns.len() + self.padding.right
    }

    pub(super) fn settle(
        table: &mut Table,
        edges: Edges,
        reader: Reader,
        notes: &mut Vec<Message>,
    ) -> Result<Self, Error> {
        let mut frame = Self {
            form: Form::Grid,
            columns: (0..table.width).collect(),
            margin: Vec::new(),
            left_out: LeftOut::default(),
            has_column_labels: false,
            has_row_labels: false,
            padding: Padding::default(),
            last_column_may_be_none: false,
        };
        if let Some(columns) = labels::columns_of_list(table, reader) {
            table.rows.retain(|row| !row.is_blank());
            frame.form = if columns.len() == 2 {
                Form::CellList
            } else {
                Form::StepTable
            };
            frame.columns = columns;
        } else {
            labels::leave_out(table, &mut frame, edges, reader, notes);
            margins::leave_out(table, &mut frame, edges, reader, notes);
            frame.padding = edges::padding(table, &frame, edges, reader, notes)?;
            frame.form = frame.form_of_bare_rows(table, reader, notes);
        }
        if table.rows.is_empty() || frame.columns.is_empty() {
            Err(reader.subject.missing())
        } else {
            Ok(frame)
        }
    }

    /// Whether rows with no header to name their columns are a grid or a list of cells.
    fn form_of_bare_rows(&self, table: &Table, reader: Reader, notes: &mut Vec<Message>) -> Form {
        let mut cells = self.columns.iter().flat_map(|&x| table.column(x));
        if cells.any(|cell| matches!(cell, Token::Mark(_))) {
            // A stray mark in a long list is a slip, but a board of two columns soon has one.
            let is_marked = |row: &&Row| row.cells.iter().any(|cell| cell.number().is_none());
            let marked_rows = table.rows.iter().filter(is_marked).count();
            if marked_rows * ROWS_PER_SLIP > table.rows.len() {
                return Form::Grid;
            }
        } else if self.width() == 3
            && table.rows.len() > 3
            && table
                .rows
                .iter()
                .all(|row| !row.cells.contains(&Token::Number(0)))
        {
            notes.push(
                "read a board of three columns; a table of steps needs a header such as row,col,step".into(),
            );
        }
        reader.form(self.width())
    }
}
