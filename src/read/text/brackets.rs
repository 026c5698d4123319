//! Takes the innermost brackets as rows, wherever lines break.

use super::line::{Kind, Line};
use super::table::Row;
use crate::base::message;
use crate::read::Subject;
use crate::read::sink::check_width;
use crate::read::token::{BLANK, CLOSE, COMMA, Key, OPEN, SEMICOLON, Token};
use crate::{Error, Message};

#[derive(Default)]
pub(super) struct Brackets {
    open: Vec<Bracket>,
    /// Whether one pair holds the whole board, as in MATLAB, so that a line's end is a row's.
    is_one_pair: bool,
}

#[derive(Default)]
struct Bracket {
    row: Row,
    /// What it holds: 0 for cells, 1 for rows, and 2 for boards.
    depth: u8,
    /// Whether it follows a name, as in `np.int64(7)`.
    is_call: bool,
    /// How many of its cells came before its latest semicolon.
    before_semicolon: usize,
    /// How many came before its latest comma, if it has one.
    before_comma: Option<usize>,
}

impl Brackets {
    pub(super) fn new(is_one_pair: bool) -> Self {
        Self {
            open: Vec::new(),
            is_one_pair,
        }
    }

    pub(super) fn feed(&mut self, line: &Line, subject: Subject, rows: &mut Vec<Row>) {
        if self.open.is_empty() && line.kind == Kind::Title && line.count(OPEN) <= line.count(CLOSE)
        {
            return rows.push(Row::new(line, line.cells().collect()));
        }
        let new_row = || Row {
            line: line.number,
            ..Row::default()
        };
        let mut outside = Bracket {
            row: Row::new(line, Vec::new()),
            ..Bracket::default()
        };
        for &token in &line.tokens {
            let is_outside = self.open.is_empty();
            let Bracket {
                row,
                depth,
                before_semicolon,
                before_comma,
                ..
            } = self.open.last_mut().unwrap_or(&mut outside);
            match token {
                OPEN => {
                    let name = row
                        .cells
                        .pop_if(|last| last.word().is_some_and(|word| word != "..."));
                    self.open.push(Bracket {
                        row: new_row(),
                        is_call: name.is_some(),
                        ..Bracket::default()
                    });
                }
                CLOSE => self.close(&mut outside.row, subject, rows),
                // MATLAB ends a row with a semicolon, where other languages part cells with it.
                SEMICOLON
                    if !is_outside
                        && (self.is_one_pair || row.cells.len() > *before_semicolon + 1) =>
                {
                    rows.push(std::mem::replace(row, new_row()));
                    (*before_semicolon, *before_comma) = (0, None);
                }
                SEMICOLON => *before_semicolon = row.cells.len(),
                COMMA if !is_outside && *depth == 0 => {
                    let is_blank = row.cells.len() == before_comma.unwrap_or(0);
                    row.cells.extend(is_blank.then_some(BLANK));
                    *before_comma = Some(row.cells.len());
                }
                Token::Sign('=') if is_outside => row.cells.clear(),
                Token::Sign(_) => {}
                _ => row.cells.push(token),
            }
        }
        if let Some(Bracket {
            row, before_comma, ..
        }) = self.open.last_mut().filter(|_| self.is_one_pair)
        {
            *before_comma = None;
            rows.extend(strays(std::mem::replace(
                row,
                Row {
                    line: line.number + 1,
                    ..Row::default()
                },
            )));
        }
        rows.extend(strays(outside.row));
    }

    fn close(&mut self, outside: &mut Row, subject: Subject, rows: &mut Vec<Row>) {
        let Some(Bracket {
            mut row,
            depth,
            is_call,
            before_comma,
            ..
        }) = self.open.pop()
        else {
            return;
        };
        // A comma may end a list, so a field after it is blank only where others are.
        if before_comma == Some(row.cells.len()) && row.cells.contains(&BLANK) {
            row.cells.push(BLANK);
        }
        // Brackets around one cell only decorate it, but an ordering may have one column.
        let is_column = subject == Subject::Ordering && !is_call && !self.open.is_empty();
        if depth == 0 && row.cells.len() <= 1 && !is_column && !self.is_one_pair {
            let outer = self.open.last_mut().map_or(outside, |outer| &mut outer.row);
            return outer.cells.push(row.cells.pop().unwrap_or(BLANK));
        }
        let value = |key: Key| {
            row.cells
                .array_windows()
                .find(|[name, _]| *name == Token::Key(key))
                .map(|&[_, value]| value)
        };
        if let (Some(y), Some(x)) = (value(Key::Row), value(Key::Col)) {
            (row.cells, row.is_named_cell) =
                ([y, x].into_iter().chain(value(Key::Step)).collect(), true);
        }
        row.cells.retain(Token::is_cell);
        if depth == 0
            && self.open.is_empty()
            && !row.is_named_cell
            && outside.cells.iter().any(|cell| cell.number().is_some())
        {
            // A number before the bracket labels the row.
            row.has_label = true;
            row.cells.splice(
                ..0,
                outside
                    .cells
                    .drain(..)
                    .filter(|cell| cell.word().is_none() && cell.is_cell()),
            );
        }
        rows.extend(if depth > 0 || row.cells.is_empty() {
            strays(row)
        } else {
            Some(row)
        });
        self.open
            .last_mut()
            .into_iter()
            .for_each(|outer| outer.depth = depth + 1);
    }

    /// Fails if a row goes on for longer than any can.
    pub(super) fn check_length(&self) -> Result<(), Error> {
        let longest = self
            .open
            .iter()
            .map(|open| &open.row)
            .max_by_key(|row| row.cells.len());
        longest.map_or(Ok(()), |row| check_width(row.cells.len(), Some(row.line)))
    }

    /// Fails if the text ended within a row. A list of boards is still open after all but its last.
    pub(super) fn finish(&self, notes: &mut Vec<Message>) -> Result<(), Error> {
        match self.open.last() {
            Some(Bracket { row, depth: 0, .. }) => {
                return Err(Error::unreadable(
                    row.line,
                    "a bracket opens here and is never closed",
                ));
            }
            Some(&Bracket {
                row: Row { line, .. },
                depth: 1,
                ..
            }) => {
                notes.push(message!(
                    "the bracket of line {line} is never closed, so rows may be missing"
                ));
            }
            _ => {}
        }
        Ok(())
    }
}

/// What lies between rows is itself a row, unless it is only words, such as `dtype=int32`.
fn strays(mut row: Row) -> Option<Row> {
    row.cells.retain(Token::is_cell);
    row.cells
        .iter()
        .any(|cell| cell.word().is_none_or(|word| word == "..."))
        .then_some(row)
}
