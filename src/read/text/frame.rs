//! The part of a table that is the board. Only labels and blank margins are ever left out.

use super::table::Table;
use super::{labels, margins};
use crate::base::message;
use crate::read::sink::Form;
use crate::read::token::Token;
use crate::read::{Reader, two_readings};
use crate::{Advice, Error, Message, Size};

/// Rows that are left out are taken from the table itself.
pub(super) struct Frame {
    pub(super) form: Form,
    /// The table's columns that are kept, in the order that the form needs.
    pub(super) columns: Vec<usize>,
    /// Those that are left out for being blank, which they must stay.
    pub(super) margin: Vec<usize>,
    pub(super) left_out: LeftOut,
}

/// The rows and columns that are left out although a stated size could keep them.
#[derive(Default)]
pub(super) struct LeftOut {
    rows: usize,
    cols: usize,
    what: &'static str,
    is_in_doubt: bool,
}

impl LeftOut {
    pub(super) fn add(&mut self, [rows, cols]: [usize; 2], what: &'static str, is_in_doubt: bool) {
        if rows + cols > 0 && (is_in_doubt || !self.is_in_doubt) {
            // Only what is in doubt is offered as another reading.
            let (known_rows, known_cols) =
                if is_in_doubt == self.is_in_doubt { (self.rows, self.cols) } else { (0, 0) };
            *self = Self { rows: known_rows + rows, cols: known_cols + cols, what, is_in_doubt };
        }
    }

    /// A note on what was left out around a board of size `kept`, or the refusal if that is in doubt.
    pub(super) fn report(&self, kept: Size, line: u64) -> Result<Option<Message>, Error> {
        let whole =
            Size { rows: kept.rows.saturating_add(self.rows as u32), cols: kept.cols + self.cols as u32 };
        let (what, [with, without]) = (self.what, [whole, kept].map(|size| Advice::Size(Some(size))));
        if self.is_in_doubt {
            let readings = [(with.into(), "a board with them"), (without.into(), "one without")];
            return Err(two_readings(line, &format!("the {what} may or may not be cells"), readings));
        }
        Ok((whole != kept)
            .then(|| message!("left out the {what}, which leaves {kept}; ", with, " keeps them")))
    }
}

impl Frame {
    /// `indent` is the number of blank columns at the left that may only be indentation.
    pub(super) fn settle(
        table: &mut Table,
        indent: usize,
        reader: Reader,
        notes: &mut Vec<Message>,
    ) -> Result<Self, Error> {
        let mut frame = Self {
            form: Form::Grid,
            columns: (0..table.width).collect(),
            margin: Vec::new(),
            left_out: LeftOut::default(),
        };
        if let Some(columns) = labels::columns_of_list(table, reader) {
            table.rows.retain(|row| !row.is_blank());
            frame.form = if columns.len() == 2 { Form::CellList } else { Form::StepTable };
            frame.columns = columns;
        } else {
            labels::leave_out(table, &mut frame, reader, notes);
            margins::leave_out(table, &mut frame, indent, reader, notes);
            let has_marks =
                frame.columns.iter().any(|&x| table.column(x).any(|cell| matches!(cell, Token::Mark(_))));
            // A stray mark in a long list is a slip, but a board of two columns soon has one.
            let is_board = has_marks
                && table
                    .rows
                    .iter()
                    .filter(|row| row.cells.iter().any(|cell| cell.number().is_none()))
                    .count()
                    * 8
                    > table.rows.len();
            if frame.columns.len() == 3
                && !has_marks
                && table.rows.len() > 3
                && table.rows.iter().all(|row| !row.cells.contains(&Token::Number(0)))
            {
                notes.push(
                    "read a board of three columns; a table of steps needs a header such as row,col,step"
                        .into(),
                );
            }
            frame.form = if is_board { Form::Grid } else { reader.form(frame.columns.len()) };
        }
        if table.rows.is_empty() || frame.columns.is_empty() {
            Err(reader.subject.missing())
        } else {
            Ok(frame)
        }
    }
}
