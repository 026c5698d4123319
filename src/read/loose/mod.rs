//! Reads a board in any layout, by four kinds of rule, in this order:
//!
//! 1. `lines`: drop titles, ruled lines and a comment prefix.
//! 2. `split`: cut what is left into rows of tokens.
//! 3. `edges`: peel off labels and blank edges.
//! 4. Here: decide what the marks mean.

mod edges;
mod lines;
mod split;

use super::collect::Collector;
use super::source::Line;
use super::token::{self, Token};
use super::{Found, Reader};
use crate::{Error, memory};

/// Each cell is held as a token and as a number.
const BYTES_PER_CELL: u64 = 52;

/// A line's text without its comment prefix, or the tokens of a row.
#[derive(Clone)]
struct Numbered<T> {
    line: u64,
    item: T,
}

type Row<'a> = Numbered<Vec<Token<'a>>>;

pub(super) fn read(lines: &[Line], reader: &Reader) -> Result<Found, Error> {
    memory::require(
        BYTES_PER_CELL * lines.iter().map(|line| token::pieces(&line.text).count() as u64).sum::<u64>(),
    )?;
    let mut collector = Collector::new(reader);
    let notes = &mut collector.notes;
    let body = lines::body(lines, reader.holes, notes)?;
    let rows = split::rows(&body, reader.holes)?;
    let rows = edges::peel(rows, body.has_header, reader.size, notes)?;

    let uses = |wanted: &dyn Fn(Token<'_>) -> bool| {
        rows.iter().flat_map(|row| &row.item).any(|&token| wanted(token))
    };
    let dots_are_open = reader.holes.is_none() && uses(&|token| token == Token::Mark('.'));
    let zero_is_empty = reader.from_zero != Some(true);
    let has_other_empties =
        dots_are_open && uses(&|token| matches!(token, Token::Mark('_' | '-') | Token::Blank));
    let dots_are_holes =
        has_other_empties || (dots_are_open && zero_is_empty && uses(&|token| token == Token::Number(0)));
    if dots_are_holes {
        notes.push(
            "read `.` as a hole, because empty cells have another mark; `holes(x)` reads it as empty".into(),
        );
    } else if dots_are_open && !uses(&|token| matches!(token, Token::Mark('x' | '#' | '*'))) {
        notes.push("read `.` as an empty cell; `holes(.)` reads it as a hole".into());
    }

    for Numbered { line, item } in &rows {
        let mut codes: Vec<u64> =
            item.iter().map(|&token| reader.code(token, dots_are_holes, *line)).collect::<Result<_, _>>()?;
        collector.push(&mut codes, Some(*line))?;
    }
    let found = collector.finish()?;
    if dots_are_holes && !has_other_empties && found.verdict.is_complete() {
        // `.` was a hole because 0 was empty, and now 0 has turned out to be a step.
        let cause = "0 could be an empty cell or the first step; state `from_zero(false)` or `from_zero(true)`, and add `holes(.)` if `.` is a hole";
        return Err(Error::unreadable(found.line, cause));
    }
    Ok(found)
}

/// Why lines that hold no board are not one.
pub(super) fn why_no_board(lines: &[Line], holes: Option<char>) -> Option<Error> {
    lines.iter().find_map(|line| {
        let word = token::first_word(&line.text, holes)?;
        let shown = token::excerpt(word);
        let cause = if word.chars().all(|c| matches!(Token::new(&c.to_string(), holes), Token::Mark(_))) {
            format!("the cells of {shown:?} run together; put a space between them")
        } else {
            format!("found words such as {shown:?}, and no board; give rows of numbers, or a list of cells")
        };
        Some(Error::unreadable(line.number, cause))
    })
}
