//! Reads boards from text in any layout.
//!
//! 1. `line` cuts a line into tokens, `passage` finds one board's lines, and `habits` what they share.
//! 2. A reading is a `cut` of those lines into a `table`, and a `frame` within that.
//! 3. `choose` weighs the readings by the rules of the game, and `deliver` hands over the best.
//!
//! The first lines of a large board choose its reading, and the others are streamed through it.

mod brackets;
mod choose;
mod cut;
mod deliver;
mod frame;
mod habits;
pub(super) mod line;
mod passage;
mod table;

use choose::{Context, choose};
use habits::Habits;
use line::Line;
use passage::Passage;

use super::collect::Collector;
use super::line_reader::LineReader;
use super::token::{Token, not_a_cell};
use super::{Reader, Visit, json, no_board};
use crate::Error;
use crate::support::memory;

/// How much text chooses a board's reading. It is three times as much if that holds too few rows.
pub(super) const SAMPLE_BYTES: usize = 8 << 20;
const SAMPLE_ROWS: usize = 5;

/// A line takes room even if it is short.
const LINE_BYTES: usize = 16;

/// A sample is held as text, as tokens, as two tables and as steps.
const MEMORY_PER_TOKEN: usize = 80;

/// Shows `visit` each board. With less than [`SAMPLE_BYTES`], a larger board is refused.
pub(super) fn read(
    mut source: LineReader<'_>,
    reader: Reader,
    sample_bytes: usize,
    visit: Visit<'_>,
) -> Result<(), Error> {
    let mut any = false;
    loop {
        let (mut passage, mut lines, mut bytes) = (Passage::default(), Vec::new(), 0);
        let is_full = |bytes: usize, rows: usize| {
            rows > 0 && bytes > sample_bytes * if rows < SAMPLE_ROWS { 3 } else { 1 }
        };
        while !is_full(bytes, passage.rows)
            && let Some(line) = passage.next(&mut source, reader, 3 * sample_bytes)?
        {
            bytes += line.text.len() + LINE_BYTES;
            lines.push(line);
        }
        let is_sample = is_full(bytes, passage.rows);
        if passage.met_json {
            json::read(&mut source, reader, visit)?;
        } else if passage.rows == 0 {
            return if any { Ok(()) } else { Err(why_no_board(&lines)) };
        } else if is_sample && sample_bytes < SAMPLE_BYTES {
            return Err(Error::Limit(
                format!("line {}: this board is far too large for a tile", lines[0].number).into(),
            ));
        } else {
            memory::require(lines.iter().map(|line| (MEMORY_PER_TOKEN * line.tokens.len()) as u64).sum())?;
            let mut collector = Collector::new(reader);
            let habits = Habits::of(&mut lines, reader.marks, &mut collector.notes)?;
            let context = Context { reader, has_header: habits.has_header, is_sample };
            let mut reading = choose(&lines, context)?;
            drop(lines);
            reading.check(&mut collector.notes)?;
            let mut follows_dashes = false;
            let more = || {
                let line = passage.next(&mut source, reader, 3 * sample_bytes)?;
                Ok(line.map(|mut line| {
                    habits.apply(&mut line, &mut follows_dashes);
                    line
                }))
            };
            let height = if is_sample {
                reading.stream(more, reader, &mut collector)?
            } else {
                reading.pour(reader, &mut collector).map(|()| reading.table.rows.len() as u32)?
            };
            collector.notes.extend(reading.cut.finish()?.map(Into::into));
            if reader.size.is_none() {
                reading.note_edges(height, context, &mut collector)?;
            }
            visit(collector.finish()?)?;
        }
        any = true;
    }
}

/// Blames the line that is most like a row.
fn why_no_board(lines: &[Line]) -> Error {
    let worded =
        lines.iter().rev().filter_map(|line| Some((line, line.tokens.iter().find_map(Token::word)?)));
    match worded.max_by_key(|(line, _)| line.cells().count()) {
        Some((line, word)) if word.contains(char::is_alphabetic) => Error::unreadable(
            line.number,
            format!("found words such as {word:?}, and no board; give rows of numbers, or a list of cells"),
        ),
        Some((line, word)) if word.contains(|c: char| c.is_ascii_digit()) => not_a_cell(line.number, word),
        _ => no_board(),
    }
}
