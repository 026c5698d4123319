//! Streams a JSON object that has a `grid`: our tours and boards, and the reports of `solve`.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::Reader;
use super::line_reader::LineReader;
use super::marks::NULL;
use super::sink::{Form, Sink, check_width};
use super::token::{Key, MAX_NUMBER, Token, exact};
use crate::base::message;
use crate::board::large::MAX_COLS;
use crate::support::schema;
use crate::{Advice, Error};

/// The most bytes between one row and the next, which stops an endless string.
const MAX_GAP_BYTES: usize = 32 << 20;

/// How far ahead an object's first key is looked for.
pub(super) const OPENING_BYTES: usize = 256;

/// Where an object begins, if `text` opens with one, perhaps as an item of a list. An object that is one cell,
/// such as `{"row":1,"col":4}`, is left to the reader of text.
pub(super) fn opening(text: &[u8]) -> Option<usize> {
    let text = &text[..text.len().min(OPENING_BYTES)];
    let brace = text.iter().position(|byte| !b"[, \t\r\n".contains(byte))?;
    let key = text[brace..]
        .strip_prefix(b"{")?
        .trim_ascii_start()
        .strip_prefix(b"\"")?;
    let name = str::from_utf8(key.split(|&byte| byte == b'"').next()?);
    name.ok().and_then(Key::named).is_none().then_some(brace)
}

/// Reads the object that comes next in `source`, and nothing after it.
pub(super) fn read(
    source: &mut LineReader<'_>,
    reader: Reader,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    let (lines_before, allowance) = (source.line() - 1, Cell::new(MAX_GAP_BYTES));
    let text = ObjectText {
        source,
        allowance: &allowance,
        depth: None,
        in_string: false,
    };
    let mut object = Object {
        reader,
        sink,
        allowance: &allowance,
        found: [0; 2],
        claimed: [None; 2],
        outcome: Ok(()),
    };
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(text));
    let parsed = de::Deserializer::deserialize_map(&mut json, &mut object);
    std::mem::replace(&mut object.outcome, Ok(()))?;
    parsed.map_err(|error| explained(error, lines_before))?;
    object.finish()
}

pub(super) fn explained(error: serde_json::Error, lines_before: u64) -> Error {
    if error.is_io() {
        return Error::Io(error.into());
    }
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(message.as_str(), |(cause, _)| cause);
    let cause = format!("bad JSON at column {}: {cause:.200}", error.column());
    Error::unreadable(lines_before + error.line() as u64, cause)
}

/// Text up to the brace that closes an object, so that the parser's buffer takes nothing that follows it.
struct ObjectText<'a, 'b> {
    source: &'a mut LineReader<'b>,
    allowance: &'a Cell<usize>,
    /// The braces that are open, once the first has been read.
    depth: Option<usize>,
    in_string: bool,
}

impl Read for ObjectText<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let text = self.source.peek(2)?;
        // The last byte waits for the next call, in case a backslash before it escapes it.
        let room = text.len().min(buffer.len());
        let (mut len, end) = (0, if room > 1 { room - 1 } else { room });
        while len < end && self.depth != Some(0) {
            let rest = &text[len..end];
            let next = if self.in_string {
                memchr::memchr2(b'"', b'\\', rest)
            } else {
                memchr::memchr3(b'"', b'{', b'}', rest)
            };
            len += next.map_or(rest.len(), |at| at + 1);
            match next.map(|at| rest[at]) {
                Some(b'"') => self.in_string = !self.in_string,
                Some(b'{') => self.depth = Some(self.depth.unwrap_or(0) + 1),
                Some(b'}') => self.depth = self.depth.map(|depth| depth - 1),
                Some(_) => len = room.min(len + 1),
                None => {}
            }
        }
        buffer[..len].copy_from_slice(&text[..len]);
        self.source.skip(len);
        let left = self.allowance.get().checked_sub(len);
        self.allowance.set(left.ok_or_else(|| {
            io::Error::other("the JSON runs for over 32 MiB without a row of a grid")
        })?);
        Ok(len)
    }
}

/// A row of a grid, which is refused as soon as it is too long.
struct Row(Vec<Option<Number>>);

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: de::Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        let mut cells = Vec::new();
        let mut take = |cell| {
            let has_room = cells.len() < MAX_COLS && cells.try_reserve(1).is_ok();
            cells.extend(has_room.then_some(cell));
            has_room
        };
        match Each(&mut take).deserialize(list) {
            Err(_) if cells.len() == MAX_COLS => {
                check_width(MAX_COLS + 1, None).map_err(de::Error::custom)
            }
            outcome => outcome,
        }?;
        Ok(Self(cells))
    }
}

struct Object<'a> {
    reader: Reader,
    sink: &'a mut dyn Sink,
    allowance: &'a Cell<usize>,
    /// The rows and columns of its grid so far, and those that it says it has.
    found: [u64; 2],
    claimed: [Option<u64>; 2],
    /// Our own error, which serde's cannot carry.
    outcome: Result<(), Error>,
}

impl Object<'_> {
    fn push(&mut self, Row(row): Row) -> Result<(), Error> {
        self.allowance.set(MAX_GAP_BYTES);
        let ([rows, cols], len) = (&mut self.found, row.len() as u64);
        if *rows == 0 {
            *cols = len;
            self.sink.begin(Form::OwnGrid, None)?;
        }
        *rows += 1;
        if len != *cols || len == 0 {
            return Err(Error::unreadable(
                None,
                format!("row {rows} has {len} cells, but the first has {cols}"),
            ));
        }
        let token = |cell: Option<Number>| match cell.as_ref().map(Number::as_u64) {
            Some(Some(number @ ..=MAX_NUMBER)) => Token::Number(number),
            _ => cell
                .and_then(|cell| cell.as_f64())
                .map_or(Token::Mark(NULL), |value| {
                    Token::of_float(value, self.reader.marks)
                }),
        };
        self.sink
            .push(&row.into_iter().map(token).collect::<Vec<Token>>(), None)
    }

    fn finish(self) -> Result<(), Error> {
        let [rows, cols] = self.found;
        let claimed = [
            self.claimed[0].unwrap_or(rows),
            self.claimed[1].unwrap_or(cols),
        ];
        let cause = match claimed {
            _ if rows == 0 => "this JSON object has no rows under \"grid\"".into(),
            _ if claimed == self.found => return self.sink.finish(Vec::new()),
            [height, width] => {
                format!(
                    "the JSON says that the board is {height}x{width}, but its grid is {rows}x{cols}"
                )
            }
        };
        Err(Error::unreadable(None, cause))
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
                            message!("this is a tile library; use ", Advice::CheckTiles),
                        ));
                    }
                    _ => return Err(de::Error::custom("the format is not tilehop-tour")),
                },
                "version" => self.outcome = schema::TOUR.admit(fields.next_value::<Whole>()?.0),
                "rows" => self.claimed[0] = Some(fields.next_value::<Whole>()?.0),
                "cols" => self.claimed[1] = Some(fields.next_value::<Whole>()?.0),
                "grid" if self.found[0] > 0 => return Err(de::Error::duplicate_field("grid")),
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
            (self.0)(item)
                .then_some(())
                .ok_or_else(|| de::Error::custom("stopped"))?;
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
        whole
            .filter(|&whole| whole <= MAX_NUMBER)
            .map(Self)
            .ok_or_else(|| format!("{number} is not a step"))
    }
}
