//! Reads boards from text. Each stage applies its rows of the table in `docs/formats.md`, and none goes back.
//!
//! | Stage | Settles |
//! | --- | --- |
//! | `line` | One line's tokens, and whether it is a row, a title or a ruled line |
//! | `board_lines` | Where one board's lines end |
//! | `dialect` | What those lines share: a comment prefix, decimal commas, the use of dashes |
//! | `split` | What parts the rows and the cells: a `drawing`, R's `matrix`, `brackets`, `fields`, `headed` or fixed `columns`, or spaces |
//! | `table` | The width, and the titles above and below |
//! | `labels`, `margins` | The rows and columns that are no part of the board, which `frame` records |
//! | `edges` | The blank columns that are part of it, though the text does not show them |
//! | `deliver` | Hands the rest to the sink |
//!
//! The first lines of a large board settle all this, and the others are streamed through it.

mod board_lines;
mod brackets;
mod census;
mod columns;
mod deliver;
mod dialect;
mod drawing;
mod edges;
mod fields;
mod frame;
mod headed;
mod labels;
mod line;
mod margins;
mod matrix;
mod sides;
mod span;
mod split;
mod table;

use board_lines::BoardLines;
use deliver::Delivery;
use dialect::Dialect;
use frame::Frame;
use line::{Kind, Line};
use split::Split;
use table::{Row, Table};

use super::line_reader::LineReader;
use super::sink::Sink;
use super::tiles::MAX_TILE_BYTES;
use super::token::{Token, not_a_cell};
use super::{Reader, Subject, json};
use crate::base::message;
use crate::support::memory;
use crate::{Advice, Error, Message, Size};

/// The text that settles a board's layout, and the rows that it should have if they are long.
const SAMPLE_BYTES: usize = 1 << 20;
const SAMPLE_ROWS: usize = 5;

/// Room for a row of 1,000,000 cells.
const MAX_LINE_BYTES: usize = 24 << 20;

/// A line takes room even if it is short.
const LINE_BYTES: usize = 16;

/// What later stages take for each token and each line of a sample, with room to spare.
const MEMORY_PER_TOKEN: usize = 48;
const MEMORY_PER_LINE: usize = 256;

/// Gives `sink` each board.
pub(super) fn read(
    mut source: LineReader<'_>,
    reader: Reader,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    let is_tile = reader.subject == Subject::Tile;
    let (sample_bytes, max_line_bytes) = if is_tile {
        (MAX_TILE_BYTES, MAX_TILE_BYTES)
    } else {
        (SAMPLE_BYTES, MAX_LINE_BYTES)
    };
    let mut any = false;
    loop {
        let mut lines = BoardLines::new(&mut source, reader, max_line_bytes);
        let (sample, is_whole) = sample(&mut lines, sample_bytes)?;
        if lines.rows() > 0 && is_tile && !is_whole {
            let line = sample[0].number;
            return Err(Error::Limit(message!(
                "line {line}: this board is far too large for a tile"
            )));
        } else if lines.rows() > 0 {
            read_board(sample, (!is_whole).then_some(&mut lines), reader, sink)?;
        } else if let Some(brace) = json::opening(source.peek(json::OPENING_BYTES)?) {
            source.skip(brace);
            json::read(&mut source, reader, sink)?;
        } else {
            return if any {
                Ok(())
            } else {
                Err(why_no_board(&sample, reader.subject))
            };
        }
        any = true;
    }
}

/// A board's first lines, and whether they are all that it has.
fn sample(lines: &mut BoardLines<'_, '_>, sample_bytes: usize) -> Result<(Vec<Line>, bool), Error> {
    let (mut sample, mut bytes, mut needed) = (Vec::new(), 0, 0);
    let is_whole = loop {
        let Some(mut line) = lines.next()? else {
            break true;
        };
        line.tokens.shrink_to_fit();
        needed += MEMORY_PER_TOKEN * line.tokens.len() + MEMORY_PER_LINE;
        bytes += line.text.len() + LINE_BYTES;
        sample.push(line);
        if sample.len() % 1024 == 0 {
            memory::require(needed as u64)?;
        }
        if lines.rows() == 0 && bytes > sample_bytes {
            // So much text before any row is not all its title.
            (sample, bytes, needed) = (sample.split_off(sample.len() - 1), 0, 0);
        } else if bytes
            > if lines.rows() < SAMPLE_ROWS {
                MAX_LINE_BYTES
            } else {
                sample_bytes
            }
        {
            break lines.is_over();
        }
    };
    memory::require(needed as u64)?;
    Ok((sample, is_whole))
}

/// Reads one board from its `sample` and, if it is large, the `rest` of its lines.
fn read_board(
    mut sample: Vec<Line>,
    mut rest: Option<&mut BoardLines<'_, '_>>,
    reader: Reader,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    check_is_no_lone_number(&sample, reader)?;
    let mut notes = Vec::new();
    let mut rows = Vec::new();
    let dialect = Dialect::settle(&mut sample, reader, &mut notes)?;
    let mut split = Split::of(&sample, reader)?;
    sample
        .into_iter()
        .try_for_each(|line| split.feed(line, reader, &mut rows))?;
    let edges = split.edges();

    // Adds the rows of one more line, and says whether there was one.
    let mut read_on = |rows: &mut Vec<Row>, notes: &mut Vec<Message>| {
        let Some(mut line) = rest
            .as_mut()
            .map(|lines| lines.next())
            .transpose()?
            .flatten()
        else {
            return split.finish(notes).map(|()| false);
        };
        split.check_streams()?;
        dialect.apply(&mut line)?;
        split.feed(line, reader, rows).map(|()| true)
    };
    // A long row in brackets may be wrapped over more lines than a sample has.
    let mut has_more = read_on(&mut rows, &mut notes)?;
    while has_more && rows.len() < SAMPLE_ROWS {
        has_more = read_on(&mut rows, &mut notes)?;
    }

    let mut table = Table::new(rows, !has_more, reader.subject, &mut notes)?;
    let frame = Frame::settle(&mut table, edges, reader, &mut notes)?;
    let mut delivery = Delivery::begin(table, frame, reader, sink)?;
    let mut rows = Vec::new();
    while has_more {
        has_more = read_on(&mut rows, &mut notes)?;
        rows.drain(..)
            .try_for_each(|row| delivery.push_later(row))?;
    }
    delivery.finish(notes)
}

/// A number by itself is more likely a count or an exit code, piped in by mistake, than a board of one cell.
fn check_is_no_lone_number(lines: &[Line], reader: Reader) -> Result<(), Error> {
    let mut rows = lines
        .iter()
        .filter(|line| !matches!(line.kind, Kind::Title | Kind::Blank));
    if let Some(row) = rows.next()
        && rows.next().is_none()
        && let [Token::Number(number)] = row.tokens[..]
        && reader.subject == Subject::Board
        && reader.size.is_none()
    {
        let one_cell = Advice::Size(Some(Size { rows: 1, cols: 1 }));
        let cause = message!(
            "found only the number {number}, and no board; if it is a board of one cell, use ",
            one_cell
        );
        return Err(Error::unreadable(row.number, cause));
    }
    Ok(())
}

/// Blames the line that is most like a row.
fn why_no_board(lines: &[Line], subject: Subject) -> Error {
    let worded = lines
        .iter()
        .rev()
        .filter_map(|line| Some((line, line.tokens.iter().find_map(Token::word)?)));
    match worded
        .max_by_key(|(line, _)| line.cells().count())
        .filter(|_| subject != Subject::Ordering)
    {
        Some((line, word)) if word.contains(char::is_alphabetic) => Error::unreadable(
            line.number,
            format!(
                "found words such as {word:?}, and no board; give rows of numbers, or a list of cells"
            ),
        ),
        Some((line, word)) if word.contains(|c: char| c.is_ascii_digit()) => {
            not_a_cell(line.number, word)
        }
        _ => subject.missing(),
    }
}
