//! A matrix as R prints it. A wide one comes in several parts, each with a header and all the row labels.
//!
//! ```text
//!      [,1] [,2] [,3]
//! [1,]         1
//! [2,]    5         6
//! ```

use super::columns::{Piece, pieces};
use super::headed::Headed;
use super::line::{Kind, Line};
use super::table::Row;
use crate::Error;
use crate::read::marks::Marks;
use crate::read::token::{CLOSE, COMMA, FILL_EVERY_CELL, OPEN, Token};

#[derive(Default)]
pub(super) struct Matrix {
    /// The rows of the first part so far.
    height: usize,
    has_parts: bool,
    /// The columns of the latest header.
    columns: Option<Headed>,
}

impl Matrix {
    pub(super) fn of(rows: &[&Line]) -> Option<Self> {
        let is_of_matrix = |row: &&Line| {
            matches!(
                row.tokens[..],
                [OPEN, Token::Number(_), COMMA, CLOSE, _, ..]
                    | [OPEN, COMMA, Token::Number(1), CLOSE, OPEN, COMMA, ..]
            )
        };
        rows.iter().any(is_of_matrix).then(Self::default)
    }

    pub(super) fn feed(
        &mut self,
        line: &Line,
        marks: Marks,
        rows: &mut Vec<Row>,
    ) -> Result<(), Error> {
        match line.tokens[..] {
            [OPEN, Token::Number(label), COMMA, CLOSE, ..] if label == self.height as u64 + 1 => {
                rows.push(Row::new(line, self.cells(line, marks)?));
                self.height += 1;
            }
            [OPEN, Token::Number(label @ 1..), COMMA, CLOSE, ..]
                if self.has_parts && label <= rows.len() as u64 =>
            {
                rows[label as usize - 1]
                    .cells
                    .extend(self.cells(line, marks)?);
            }
            [OPEN, COMMA, Token::Number(first), ..] if first > 1 || self.height == 0 => {
                self.has_parts |= self.height > 0;
                let with_brackets = |number: Piece<'_>| {
                    number.start.saturating_sub("[,".len())..number.end + "]".len()
                };
                self.columns = Some(Headed::with_row_labels(
                    pieces(line).map(with_brackets).collect(),
                ));
            }
            _ if line.kind == Kind::Title => {}
            _ => {
                let cause =
                    "this is not the next row of the R matrix; put a blank line between boards";
                return Err(Error::unreadable(line.number, cause));
            }
        }
        Ok(())
    }

    /// With `na.print = ""` a row has fewer cells than the header has labels, and each stands below its own.
    fn cells(&self, line: &Line, marks: Marks) -> Result<Vec<Token>, Error> {
        let Some(columns) = self
            .columns
            .as_ref()
            .filter(|columns| line.cells().count() < columns.width())
        else {
            return Ok(line.cells().skip(1).collect());
        };
        match columns.row(line, marks) {
            Some(row) => Ok(row[1..].to_vec()),
            None => {
                let cause =
                    "this row has fewer cells than the header, and they do not stand below it";
                Err(Error::unreadable(
                    line.number,
                    format!("{cause}; {FILL_EVERY_CELL}"),
                ))
            }
        }
    }

    /// Fails if later lines may add to the rows so far.
    pub(super) fn check_streams(&self) -> Result<(), Error> {
        if self.has_parts {
            let cause =
                "an R matrix of about 1 MB or more must be in one part; save it with write.csv";
            return Err(Error::Limit(cause.into()));
        }
        Ok(())
    }
}
