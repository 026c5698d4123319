//! Splits lines into the columns that a header shows, as pandas and R print them. Each column may
//! have its own width, and any cell may be blank. A cell belongs to the label that it lines up
//! with.
//!
//! ```text
//!     0  1   2  3
//! 0  12         4
//! 1         25
//! ```

use std::ops::Range;

use super::columns::{have_tabs, labels_columns, may_have_blanks, plain_rows};
use super::line::{Line, Piece};
use crate::read::Reader;
use crate::read::marks::Marks;
use crate::read::token::{BLANK, Token};

/// Cuts the lines of a board's text into cells by where they stand: each cell goes in the column of
/// the header's label above it. This is for tables with blank cells, as pandas and R print them.
pub(super) struct Headed {
    /// The range of character positions that each label takes up in the header.
    labels: Vec<Range<usize>>,
    /// Whether there is one more column, left of the first label, that holds the rows' labels.
    has_row_labels: bool,
}

impl Headed {
    /// Finds a header among `lines` that labels the columns, and returns what cuts the rows into
    /// cells by those labels. It is `None` unless some cells are blank and all the others stand
    /// below labels. It is also `None` if a row has a tab, or if gaps cannot be cells, as when
    /// empty cells are written `.`.
    pub(super) fn of(lines: &[Line], reader: Reader) -> Option<Self> {
        let header = lines.iter().find(|line| labels_columns(line))?;
        let rows = plain_rows(lines);
        if !may_have_blanks(&rows, reader) || have_tabs(&rows) {
            return None;
        }
        let labels: Vec<Range<usize>> = header
            .pieces()
            .map(|label| label.start..label.end)
            .collect();
        let begins_left_of_labels = |row: &&Line| {
            let first = row.pieces().next();
            first.is_some_and(|first| first.end < labels[0].start)
        };
        let headed = Self {
            has_row_labels: rows.iter().any(begins_left_of_labels),
            labels,
        };
        let has_blanks = rows.iter().any(|row| row.pieces().count() < headed.width());
        let lines_up = |row: &&Line| headed.cells(row, reader.marks).is_some();
        if has_blanks && rows.iter().all(lines_up) {
            Some(headed)
        } else {
            None
        }
    }

    /// The columns below a header whose `labels` take up these character positions, where each row
    /// also begins with a label of its own.
    pub(super) fn with_row_labels(labels: Vec<Range<usize>>) -> Self {
        Self {
            labels,
            has_row_labels: true,
        }
    }

    /// The number of cells in each row, including the row's label if it has one.
    pub(super) fn width(&self) -> usize {
        usize::from(self.has_row_labels) + self.labels.len()
    }

    /// The cells of `line`, including blank ones. It is `None` if a cell stands below no label of
    /// the header, or two stand below the same.
    pub(super) fn cells(&self, line: &Line, marks: Marks) -> Option<Vec<Token>> {
        let mut row = vec![BLANK; self.width()];
        for piece in line.pieces() {
            let x = self.column_of(&piece)?;
            if row[x] != BLANK {
                return None;
            }
            row[x] = Token::new(piece.text, marks);
        }
        Some(row)
    }

    /// The index in a row of the cell whose text is `piece`. Its column is the one whose label ends
    /// where the piece ends, or else starts where the piece starts. A piece left of every label is
    /// in the column of row labels, if there is one. It is `None` if the piece lines up with no
    /// label, or also reaches below a second one.
    fn column_of(&self, piece: &Piece<'_>) -> Option<usize> {
        if self.has_row_labels && piece.end < self.labels.first()?.start {
            return Some(0);
        }
        let by_end = self
            .labels
            .binary_search_by_key(&piece.end, |label| label.end);
        let by_start = self
            .labels
            .binary_search_by_key(&piece.start, |label| label.start);
        let x = by_end.or(by_start).ok()?;
        // A piece that reaches below another label is two numbers that touch.
        let reaches_left = x > 0 && piece.start < self.labels[x - 1].end;
        let reaches_right = self
            .labels
            .get(x + 1)
            .is_some_and(|next| piece.end > next.start);
        if reaches_left || reaches_right {
            return None;
        }
        Some(usize::from(self.has_row_labels) + x)
    }
}
