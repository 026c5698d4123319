//! Columns that a header shows, as pandas and R print them. Each may have its own width, and any cell may be blank.
//!
//! ```text
//!     0  1   2  3
//! 0  12         4
//! 1         25
//! ```

use std::ops::Range;

use super::columns::{Piece, is_header, may_have_blanks, pieces, plain_rows};
use super::line::Line;
use crate::read::Reader;
use crate::read::marks::Marks;
use crate::read::token::{BLANK, Token};

pub(super) struct Headed {
    /// The characters of the header that each label takes.
    labels: Vec<Range<usize>>,
    /// Whether a column that has no label, and holds those of the rows, comes first.
    has_row_labels: bool,
}

impl Headed {
    /// The columns of a header among `lines`, if some cells are blank and all the others stand below their labels.
    pub(super) fn of(lines: &[Line], reader: Reader) -> Option<Self> {
        let header = lines.iter().find(|line| is_header(line))?;
        let rows = plain_rows(lines);
        if !may_have_blanks(&rows, reader) || rows.iter().any(|row| row.text.contains('\t')) {
            return None;
        }
        let labels: Vec<Range<usize>> =
            pieces(header).map(|label| label.start..label.end).collect();
        let begins_early = |row: &&Line| {
            pieces(row)
                .next()
                .is_some_and(|first| first.end < labels[0].start)
        };
        let headed = Self {
            has_row_labels: rows.iter().any(begins_early),
            labels,
        };
        let has_blanks = rows.iter().any(|row| pieces(row).count() < headed.width());
        (has_blanks
            && rows
                .iter()
                .all(|row| headed.row(row, reader.marks).is_some()))
        .then_some(headed)
    }

    /// For rows that all have a label of their own.
    pub(super) fn with_row_labels(labels: Vec<Range<usize>>) -> Self {
        Self {
            labels,
            has_row_labels: true,
        }
    }

    /// The cells in a row, with its label.
    pub(super) fn width(&self) -> usize {
        usize::from(self.has_row_labels) + self.labels.len()
    }

    /// The cells of `line`, or nothing if one of them stands below no label.
    pub(super) fn row(&self, line: &Line, marks: Marks) -> Option<Vec<Token>> {
        let mut row = vec![BLANK; self.width()];
        for piece in pieces(line) {
            let cell = &mut row[self.column_of(&piece)?];
            if *cell != BLANK {
                return None;
            }
            *cell = Token::new(piece.text, marks);
        }
        Some(row)
    }

    /// Numbers are as a rule aligned with the end of their label, and other cells with its start.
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
        (!reaches_left && !reaches_right).then_some(usize::from(self.has_row_labels) + x)
    }
}
