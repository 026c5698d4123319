//! Takes the innermost brackets as rows, wherever lines break.

use super::line::{Kind, Line};
use super::table::Row;
use crate::Error;
use crate::read::token::{BLANK, CLOSE, Key, OPEN, Token};

/// `array([[np.int64(`, within a list of boards.
const MAX_DEPTH: usize = 5;

#[derive(Default)]
pub(super) struct Brackets {
    /// What each open bracket holds so far, and how deep: 0 for cells, 1 for rows, and 2 for boards.
    open: Vec<(Row, u8)>,
    /// The step of the latest cell that named one.
    step: Option<u64>,
}

impl Brackets {
    pub(super) fn feed(&mut self, line: &Line, rows: &mut Vec<Row>) -> Result<(), Error> {
        if self.open.is_empty() && line.kind == Kind::Title && line.count(OPEN) <= line.count(CLOSE) {
            rows.push(Row::new(line, line.cells().collect()));
            return Ok(());
        }
        let new_row = || Row { line: line.number, ..Row::default() };
        let mut outside = Row::new(line, Vec::new());
        for &token in &line.tokens {
            let is_outside = self.open.is_empty();
            let row = self.open.last_mut().map_or(&mut outside, |(row, _)| row);
            match token {
                OPEN => {
                    // The name of a function or a variable.
                    row.cells.pop_if(|last| last.word().is_some_and(|word| word != "..."));
                    self.open.push((new_row(), 0));
                }
                CLOSE => self.close(&mut outside, rows)?,
                // MATLAB and Julia end a row with a semicolon.
                Token::Sign(';') if !is_outside && row.cells.len() > 2 => {
                    rows.push(std::mem::replace(row, new_row()))
                }
                Token::Sign('=') if is_outside => row.cells.clear(),
                Token::Sign(_) => {}
                _ => row.cells.push(token),
            }
            if self.open.len() > MAX_DEPTH {
                return Err(Error::Limit(
                    format!("line {}: brackets may nest at most {MAX_DEPTH} deep", line.number).into(),
                ));
            }
        }
        rows.extend(strays(outside));
        Ok(())
    }

    fn close(&mut self, outside: &mut Row, rows: &mut Vec<Row>) -> Result<(), Error> {
        let Some((mut row, depth)) = self.open.pop() else { return Ok(()) };
        if depth == 0 && row.cells.len() <= 1 {
            // Brackets around one cell only decorate it.
            self.open.last_mut().map_or(outside, |(row, _)| row).cells.push(row.cells.pop().unwrap_or(BLANK));
            return Ok(());
        }
        let value = |key: Key| {
            row.cells.array_windows().find(|[name, _]| *name == Token::Key(key)).map(|&[_, value]| value)
        };
        if let (Some(y), Some(x)) = (value(Key::Row), value(Key::Col)) {
            let step = value(Key::Step).and_then(|step| step.number());
            if std::mem::replace(&mut self.step, step).is_some_and(|last| step != Some(last + 1)) {
                return Err(Error::unreadable(
                    row.line,
                    "this cell is not the next step; sort the list by step",
                ));
            }
            row.cells = vec![y, x];
        }
        row.cells.retain(Token::is_cell);
        rows.extend(if depth > 0 { strays(row) } else { Some(row) });
        self.open.last_mut().into_iter().for_each(|(_, outer)| *outer = depth + 1);
        Ok(())
    }

    /// A list of boards stays open, since blank lines part those.
    pub(super) fn finish(&self) -> Result<Option<String>, Error> {
        match self.open.last() {
            Some((row, 0)) => Err(Error::unreadable(row.line, "a bracket opens here and is never closed")),
            Some((row, 1)) => {
                Ok(Some(format!("the bracket of line {} is never closed, so rows may be missing", row.line)))
            }
            _ => Ok(None),
        }
    }
}

/// What lies between rows is itself a row, unless it is only words, such as `dtype=int32`.
fn strays(mut row: Row) -> Option<Row> {
    row.cells.retain(Token::is_cell);
    row.cells.iter().any(|cell| cell.word().is_none_or(|word| word == "...")).then_some(row)
}
