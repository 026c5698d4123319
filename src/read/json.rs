//! Streams JSON objects that have a `grid`: our tours, and the reports of `solve`.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::collect::Collector;
use super::line_reader::LineReader;
use super::marks::NULL;
use super::token::{MAX_NUMBER, Token, exact};
use super::{Found, Reader, Visit};
use crate::Error;
use crate::support::schema;

/// The most bytes between one row and the next, which stops an endless string.
const MAX_GAP_BYTES: usize = 32 << 20;

/// Reads objects up to the end of `source`, or of their Markdown fence.
pub(super) fn read(source: &mut LineReader<'_>, reader: Reader, visit: Visit<'_>) -> Result<(), Error> {
    let (lines_before, allowance) = (source.line, Cell::new(MAX_GAP_BYTES));
    let input = BufReader::with_capacity(1 << 16, Fenced { source, allowance: &allowance, last: 0 });
    let mut json = serde_json::Deserializer::from_reader(input);
    loop {
        let collector = Collector::new(reader);
        let mut object =
            Object { reader, collector, allowance: &allowance, claimed: [None; 2], outcome: Ok(()) };
        let parsed = de::Deserializer::deserialize_map(&mut json, &mut object);
        std::mem::replace(&mut object.outcome, Ok(()))?;
        parsed.map_err(|error| explained(error, lines_before))?;
        visit(object.finish()?)?;
        match json.end() {
            Ok(()) => return Ok(()),
            Err(error) if error.is_io() => return Err(explained(error, lines_before)),
            Err(_) => {}
        }
    }
}

pub(super) fn explained(error: serde_json::Error, lines_before: u64) -> Error {
    if error.is_io() {
        return Error::Io(error.into());
    }
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let cause = format!("bad JSON at column {}: {cause:.200}", error.column());
    Error::unreadable(lines_before + error.line() as u64, cause)
}

/// Text up to a backtick that follows a closing brace.
struct Fenced<'a, 'b> {
    source: &'a mut LineReader<'b>,
    allowance: &'a Cell<usize>,
    /// The latest byte that was no space.
    last: u8,
}

impl Read for Fenced<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let text = self.source.input.fill_buf()?;
        let text = &text[..text.len().min(buffer.len())];
        let len = match memchr::memchr(b'`', text) {
            Some(0) => usize::from(self.last != b'}'),
            tick => tick.unwrap_or(text.len()),
        };
        let len = (&text[..len]).read(buffer)?;
        self.last = *buffer[..len].trim_ascii_end().last().unwrap_or(&self.last);
        self.source.input.consume(len);
        self.source.line += memchr::memchr_iter(b'\n', &buffer[..len]).count() as u64;
        let left = self.allowance.get().checked_sub(len);
        self.allowance.set(
            left.ok_or_else(|| io::Error::other("the JSON runs for over 32 MiB without a row of a grid"))?,
        );
        Ok(len)
    }
}

struct Object<'a> {
    reader: Reader,
    collector: Collector,
    allowance: &'a Cell<usize>,
    /// The rows and columns that the object says it has.
    claimed: [Option<u64>; 2],
    /// Our own error, which serde's cannot carry.
    outcome: Result<(), Error>,
}

impl Object<'_> {
    fn push(&mut self, row: Vec<Option<Number>>) -> Result<(), Error> {
        self.allowance.set(MAX_GAP_BYTES);
        let token = |cell: Option<Number>| match cell.as_ref().map(Number::as_u64) {
            Some(Some(number @ ..=MAX_NUMBER)) => Token::Number(number),
            _ => cell
                .and_then(|cell| cell.as_f64())
                .map_or(Token::Mark(NULL), |value| Token::of_float(value, self.reader.marks)),
        };
        self.collector.push(&row.into_iter().map(token).collect::<Vec<Token>>(), None)
    }

    fn finish(self) -> Result<Found, Error> {
        if self.collector.rows == 0 {
            return Err(Error::unreadable(None, "this JSON object has no rows under \"grid\""));
        }
        let found = self.collector.finish()?;
        let size = found.verdict.size;
        let (rows, cols) =
            (self.claimed[0].unwrap_or(size.rows.into()), self.claimed[1].unwrap_or(size.cols.into()));
        if (rows, cols) != (size.rows.into(), size.cols.into()) {
            return Err(Error::unreadable(
                None,
                format!("the JSON says that the board is {rows}x{cols}, but its grid is {size}"),
            ));
        }
        Ok(found)
    }
}

impl<'de> Visitor<'de> for &mut Object<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tour object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            match key.as_str() {
                "format" => match fields.next_value::<String>()? {
                    name if name == schema::TOUR.name => {}
                    name if name == schema::TILES.name => {
                        self.outcome = Err(Error::unreadable(
                            None,
                            crate::base::message!("this is a tile library; use ", crate::Advice::CheckTiles),
                        ));
                    }
                    _ => return Err(de::Error::custom("the format is not tilehop-tour")),
                },
                "version" => self.outcome = schema::TOUR.admit(fields.next_value::<Whole>()?.0),
                "rows" => self.claimed[0] = Some(fields.next_value::<Whole>()?.0),
                "cols" => self.claimed[1] = Some(fields.next_value::<Whole>()?.0),
                "grid" if self.collector.rows > 0 => return Err(de::Error::duplicate_field("grid")),
                "grid" => fields.next_value_seed(Each(&mut |row| {
                    self.outcome = self.push(row);
                    self.outcome.is_ok()
                }))?,
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
            self.outcome.as_ref().map_err(de::Error::custom)?;
        }
        Ok(())
    }
}

/// Shows a function the items of a list one at a time. It fails as soon as that returns `false`.
pub(super) struct Each<'a, T>(pub(super) &'a mut dyn FnMut(T) -> bool);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Each<'_, T> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, list: D) -> Result<(), D::Error> {
        list.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Each<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            (self.0)(item).then_some(()).ok_or_else(|| de::Error::custom("stopped"))?;
        }
        Ok(())
    }
}

/// A number from 0 up. JSON makes no difference between `12` and `12.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Number")]
pub(super) struct Whole(pub(super) u64);

impl TryFrom<Number> for Whole {
    type Error = String;

    fn try_from(number: Number) -> Result<Self, String> {
        let whole = number.as_u64().or_else(|| exact(number.as_f64()?));
        whole.filter(|&whole| whole <= MAX_NUMBER).map(Self).ok_or_else(|| format!("{number} is not a step"))
    }
}
