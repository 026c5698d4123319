//! Finds labels that run along the top or the bottom of a table and down its left side, and meet at
//! a corner. Unlike labels along one edge alone, these are beyond doubt.
//!
//! ```text
//!    1  2  3  4       The corner is blank, a word or 0.
//! 1  1  .  .  2       The top row counts by ones.
//! 2  .  .  .  .       The left column counts too, or holds names.
//! 3  .  .  .  .
//! ```

use std::ops::Range;

use super::frame::Frame;
use super::row::Row;
use super::sequences::{MIN_COUNT, are_names, counts_by_ones, counts_down};
use super::table::{Table, column_of_used_rows};
use crate::read::Subject;
use crate::read::token::{BLANK, Token};

/// The rows and columns of a table that are the board itself, in a table whose row labels and
/// column labels meet at a corner. The labels are not included.
pub(super) struct LabelledPart {
    rows: Range<usize>,
    columns: Range<usize>,
}

/// A row of a table that numbers the columns, as `_ 1 2 3 4` does, where `_` is the corner cell
/// that lies in the column of row labels.
#[derive(Clone, Copy)]
struct LabelRow {
    /// The row's index in the table.
    y: usize,
    /// The number of columns that the row labels.
    count: usize,
}

impl LabelledPart {
    /// The part of `table` within its labels, or `None` unless it has row labels and column labels
    /// that meet at a corner. It is also `None` if a column to the right of that part is neither
    /// blank nor row labels.
    pub(super) fn find(table: &Table, subject: Subject) -> Option<Self> {
        let left = (0..table.width).find(|&x| !table.is_blank_column(x))?;
        let first_used = table.rows.iter().position(|row| !row.is_blank())?;
        let last_used = table.rows.iter().rposition(|row| !row.is_blank())?;
        let top = LabelRow::at(first_used, left, table, subject);
        let leaves_rows_between = top.is_none_or(|top| last_used > top.y + 1);
        let bottom = if table.is_whole && leaves_rows_between {
            LabelRow::at(last_used, left, table, subject)
        } else {
            None
        };
        let count = top.or(bottom)?.count;
        let rows = top.map_or(0, |top| top.y + 1)..bottom.map_or(table.rows.len(), |row| row.y);
        let columns = left + 1..left + 1 + count;

        let column = |x: usize| column_of_used_rows(&table.rows[rows.clone()], x);
        let are_labels = |cells: &[Token]| {
            are_names(cells) || counts_by_ones(cells) || (!table.is_whole && counts_down(cells))
        };
        let row_labels = column(left);
        if row_labels.len() < min_labels(subject) || !are_labels(&row_labels) {
            return None;
        }
        // To the right of the board, a column may only be blank or repeat the rows' labels.
        for x in columns.end..table.width {
            let cells = column(x);
            if !are_labels(&cells) && cells.iter().any(|&cell| cell != BLANK) {
                return None;
            }
        }
        Some(Self { rows, columns })
    }

    /// Cuts a board's parsed text down to this part within its labels: other rows and blank ones
    /// are removed from `table`, and other columns from `frame`.
    pub(super) fn keep(self, table: &mut Table, frame: &mut Frame) {
        frame.margin = (0..table.width)
            .filter(|&x| table.is_blank_column(x))
            .collect();
        frame.columns = self.columns.collect();
        frame.has_column_labels = true;
        frame.has_row_labels = true;
        table.rows.truncate(self.rows.end);
        table.rows.drain(..self.rows.start);
        // Every row of the board has its label, so none is blank.
        table.rows.retain(|row| !row.is_blank());
    }
}

impl LabelRow {
    /// Row `y` of `table` as a row of column labels, or `None` if it is not one. Its cell in column
    /// `left` must be fit to stand above the row labels, as a blank is. Enough numbers that count
    /// by ones must follow that cell, and then no other number.
    fn at(y: usize, left: usize, table: &Table, subject: Subject) -> Option<Self> {
        let row = &table.rows[y];
        let after_corner = &row.cells[left + 1..];
        let count = after_corner
            .iter()
            .take_while(|cell| cell.is_number())
            .count();
        let (labels, rest) = after_corner.split_at(count);
        let is_label_row = count >= min_labels(subject)
            && is_corner(row.cells[left], left, table, subject)
            && counts_by_ones(labels)
            && !rest.iter().any(Token::is_number);
        is_label_row.then_some(Self { y, count })
    }
}

/// Whether `cell` can be the corner at which row and column labels meet. `left` is its column in
/// `table`. In an ordering, the cell must not be a number, and that column must not be all names.
/// In anything else, any mark or word will do, and so will 0 if the table has no blank row.
fn is_corner(cell: Token, left: usize, table: &Table, subject: Subject) -> bool {
    if subject == Subject::Ordering {
        // An ordering's own first row may count by ones. A number before it, or a name like those
        // of the other rows, is then only that row's label.
        let column: Vec<Token> = table.column(left).collect();
        return !cell.is_number() && !are_names(&column);
    }
    match cell {
        // Above blank rows and a few steps that lie in the first column, 0 is that column's label.
        Token::Number(number) => number == 0 && !table.rows.iter().any(Row::is_blank),
        _ => true,
    }
}

/// The fewest row labels, and the fewest column labels, that a table needs in order for them to be
/// recognised as labels that meet at a corner. It is 1 if `subject` is an ordering, and otherwise
/// 3.
fn min_labels(subject: Subject) -> usize {
    if subject == Subject::Ordering {
        1
    } else {
        MIN_COUNT - 1
    }
}
