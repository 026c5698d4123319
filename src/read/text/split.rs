//! What parts a board's lines into rows and cells. The first way that the lines show is the one.

use super::brackets::Brackets;
use super::columns::{Columns, check_no_row_is_lost};
use super::drawing::Drawing;
use super::edges::Edges;
use super::fields::Fields;
use super::headed::Headed;
use super::line::{Kind, Line};
use super::matrix::Matrix;
use super::table::Row;
use crate::read::Reader;
use crate::read::token::{BLANK, CLOSE, COMMA, OPEN, ROW_END, SEMICOLON, Token, sign};
use crate::support::memory;
use crate::{Error, Message};

pub(super) enum Split {
    Drawing(Drawing),
    Matrix(Matrix),
    Brackets(Brackets),
    /// `1,1 1,4 3,2`: a list of cells with several to a line.
    Pairs,
    Fields(Fields),
    Headed(Headed),
    Columns(Columns),
    /// Any run of signs and spaces parts the cells.
    Spaces,
}

impl Split {
    pub(super) fn of(lines: &[Line], reader: Reader) -> Result<Self, Error> {
        let rows: Vec<&Line> = lines.iter().filter(|line| line.is_row()).collect();
        Ok(if let Some(drawing) = Drawing::of(lines, reader) {
            Self::Drawing(drawing)
        } else if let Some(matrix) = Matrix::of(&rows) {
            Self::Matrix(matrix)
        } else if are_bracketed(lines) {
            // One flat list may be wrapped at any length, which only a stated size can tell.
            let is_wrapped = reader
                .size
                .is_some_and(|size| rows[0].cells().count() != size.cols as usize)
                && rows.iter().all(|row| row.count(SEMICOLON) == 0);
            let opened: usize = lines
                .iter()
                .filter(|line| line.kind != Kind::Title)
                .map(|line| line.count(OPEN))
                .sum();
            let is_list =
                |line: &Line| line.kind == Kind::Title && line.count(OPEN) > line.count(CLOSE);
            Self::Brackets(Brackets::new(
                opened + lines.iter().filter(|line| is_list(line)).count() == 1 && !is_wrapped,
            ))
        } else if are_pairs(&rows) {
            Self::Pairs
        } else if let Some(fields) = Fields::of(lines) {
            Self::Fields(fields)
        } else if let Some(headed) = Headed::of(lines, reader) {
            check_no_row_is_lost(lines)?;
            Self::Headed(headed)
        } else {
            Columns::of(lines, reader)?.map_or(Self::Spaces, Self::Columns)
        })
    }

    /// Adds the rows that `line` completes.
    pub(super) fn feed(
        &mut self,
        mut line: Line,
        reader: Reader,
        rows: &mut Vec<Row>,
    ) -> Result<(), Error> {
        memory::require((2 * size_of::<Token>() * line.tokens.len()) as u64)?;
        match self {
            Self::Brackets(brackets) => {
                brackets.feed(&line, reader.subject, rows);
                brackets.check_length()?;
            }
            Self::Drawing(drawing) if drawing.takes(&line) => {
                rows.push(drawing.row(&line, reader.marks)?)
            }
            _ if line.kind == Kind::Rule || line.kind == Kind::Blank => {}
            Self::Matrix(matrix) => matrix.feed(&line, reader.marks, rows)?,
            Self::Pairs if line.is_row() => {
                let (row, cells) = (
                    Row::new(&line, Vec::new()),
                    line.cells().collect::<Vec<Token>>(),
                );
                memory::require((size_of::<Row>() * cells.len()) as u64)?;
                rows.extend(cells.chunks(2).map(|pair| Row {
                    cells: pair.to_vec(),
                    ..row
                }));
            }
            Self::Fields(fields) => fields.feed(&line, rows),
            Self::Headed(headed) if line.is_row() => {
                let cells = headed
                    .row(&line, reader.marks)
                    .unwrap_or_else(|| line.cells().collect());
                rows.push(Row::new(&line, cells));
            }
            Self::Columns(columns) if line.is_row() && !line.tokens.contains(&BLANK) => {
                let cells = columns
                    .row(&line, reader.marks)
                    .unwrap_or_else(|| line.cells().collect());
                rows.push(Row::new(&line, cells));
            }
            _ if line.is_row() && line.tokens.iter().any(ends_row) => {
                let parts = line
                    .tokens
                    .split(ends_row)
                    .filter(|part| part.iter().any(Token::is_cell));
                rows.extend(parts.map(|part| {
                    Row::new(&line, part.iter().copied().filter(Token::is_cell).collect())
                }));
            }
            _ => {
                let row = Row::new(&line, Vec::new());
                line.tokens.retain(Token::is_cell);
                rows.push(Row {
                    cells: line.tokens,
                    ..row
                });
            }
        }
        Ok(())
    }

    /// What the lines leave open about the board's first and last columns.
    pub(super) fn edges(&self) -> Edges {
        match self {
            Self::Columns(columns) => columns.edges(),
            Self::Fields(fields) => fields.edges(),
            _ => Edges::default(),
        }
    }

    /// Fails if later lines may add to the rows so far.
    pub(super) fn check_streams(&self) -> Result<(), Error> {
        if let Self::Matrix(matrix) = self {
            matrix.check_streams()
        } else {
            Ok(())
        }
    }

    /// Fails if the lines ended in the middle of a row.
    pub(super) fn finish(&self, notes: &mut Vec<Message>) -> Result<(), Error> {
        if let Self::Brackets(brackets) = self {
            brackets.finish(notes)
        } else {
            Ok(())
        }
    }
}

fn ends_row(token: &Token) -> bool {
    matches!(*token, SEMICOLON | ROW_END)
}

/// Whether most rows have brackets, or lie within them.
fn are_bracketed(lines: &[Line]) -> bool {
    let (mut depth, mut inside, mut outside) = (0, 0, 0);
    for line in lines {
        let opened = depth + line.count(OPEN);
        *(if opened > 0 {
            &mut inside
        } else {
            &mut outside
        }) += usize::from(line.is_row());
        depth = opened.saturating_sub(line.count(CLOSE));
    }
    inside > outside
}

/// Whether every word of every row is two numbers and a comma, and some row has several.
fn are_pairs(rows: &[&Line]) -> bool {
    let is_pair = |word: &str| {
        let parts = word.trim_end_matches([',', '.']).split_once(',');
        parts.is_some_and(|(row, col)| row.parse::<u64>().is_ok() && col.parse::<u64>().is_ok())
    };
    let has_pairs = |row: &&Line| {
        let words = row
            .text
            .split(|c| "->".contains(c) || sign(c).is_some_and(|sign| sign != ','));
        words
            .filter(|word| word.contains(|c: char| c.is_ascii_digit()))
            .all(is_pair)
    };
    rows.iter().any(|row| row.cells().count() >= 4)
        && rows.iter().all(has_pairs)
        && rows.iter().all(|row| {
            row.count(COMMA) > 0 && !row.cells().any(|cell| matches!(cell, Token::Mark(_)))
        })
}
