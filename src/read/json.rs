//! Reads a JSON object that has a `grid`: our tours and boards, and the reports of `solve`.
//!
//! serde parses the object through a visitor, [`BoardObject`], which gives each row of the grid to
//! a sink as soon as it is parsed. A bare list of rows, such as `[[1,2],[3,4]]`, is read by `text`.
//!
//! serde_json is three times as quick on a slice as on a stream, so the visitor is first tried on
//! the text that has been read ahead. If that fails for any reason, nothing has been consumed, and
//! the object is parsed as a stream, which gives every error and never holds a large object whole.
//! A file may go on after the object, so the stream, [`ObjectText`], ends at the closing brace.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::Reader;
use super::line_reader::LineReader;
use super::marks::{Marks, NULL};
use super::sink::{Form, Sink, check_width};
use super::token::{Key, MAX_NUMBER, Token, whole_number};
use crate::base::message;
use crate::board::large::MAX_COLS;
use crate::support::schema;
use crate::{Advice, Error, Message};

/// The most bytes of a JSON object that are read without completing a row of its grid. The limit
/// keeps an endless string from using up memory.
const MAX_GAP_BYTES: usize = 32 << 20;

/// The most bytes of upcoming text that are examined to tell whether a JSON object begins there.
/// The object's `{` and its first key are looked for within them.
pub(super) const OPENING_BYTES: usize = 256;

/// The bytes of upcoming text in which a JSON object is first looked for as a slice.
const SLICE_BYTES: usize = 8 << 10;

/// The cells for which a row has room from the start, which are those of the usual board.
const USUAL_COLS: usize = 10;

/// The offset of the `{`, if `text` begins with a JSON object that has a key, perhaps after the `[`
/// or the comma of a list. Otherwise `None`. An object that is one cell, such as
/// `{"row":1,"col":4}`, gives `None` too, since the module `text` reads such objects.
pub(super) fn find_opening(text: &[u8]) -> Option<usize> {
    let text = &text[..text.len().min(OPENING_BYTES)];
    let brace = text.iter().position(|byte| !b"[, \t\r\n".contains(byte))?;
    let after_quote = text[brace..]
        .strip_prefix(b"{")?
        .trim_ascii_start()
        .strip_prefix(b"\"")?;
    let first_key = after_quote.split(|&byte| byte == b'"').next()?;
    let is_one_cell = str::from_utf8(first_key).is_ok_and(|name| Key::named(name).is_some());
    if is_one_cell { None } else { Some(brace) }
}

/// Gives `sink` the board in the JSON object that comes next in `source`. It consumes nothing after
/// the object.
pub(super) fn read(
    source: &mut LineReader<'_>,
    reader: Reader,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    let text = source.peek(SLICE_BYTES)?;
    let mut rows = HeldRows::new();
    let Some(len) = read_slice(&text[..text.len().min(SLICE_BYTES)], reader, &mut rows) else {
        return read_stream(source, reader, sink);
    };
    source.skip(len);
    rows.deliver(sink)
}

/// Gives `rows` the board in the JSON object that begins `text`, and returns the object's length.
/// It is `None` if the object goes on past `text`, or has any fault.
fn read_slice(text: &[u8], reader: Reader, rows: &mut HeldRows) -> Option<usize> {
    let bytes_left = Cell::new(MAX_GAP_BYTES);
    let mut object = BoardObject::new(reader.marks, rows, &bytes_left);
    let mut json = serde_json::Deserializer::from_slice(text);
    de::Deserializer::deserialize_map(&mut json, &mut object).ok()?;
    object.finish().ok()?;
    Some(json.into_iter::<IgnoredAny>().byte_offset())
}

/// The rows of a small grid, which wait until its whole JSON object has proved sound.
struct HeldRows {
    cols: usize,
    /// The cells in reading order.
    cells: Vec<Token>,
}

impl HeldRows {
    fn new() -> Self {
        Self {
            cols: 0,
            cells: Vec::with_capacity(USUAL_COLS * USUAL_COLS),
        }
    }

    /// Gives `sink` the rows as one board. There must be at least one.
    fn deliver(self, sink: &mut dyn Sink) -> Result<(), Error> {
        sink.begin(Form::OwnGrid, None)?;
        for row in self.cells.chunks(self.cols) {
            sink.push(row, None)?;
        }
        sink.finish(Vec::new())
    }
}

impl Sink for HeldRows {
    fn begin(&mut self, _: Form, _: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    fn push(&mut self, row: &[Token], _: Option<u64>) -> Result<(), Error> {
        self.cols = row.len();
        self.cells.extend_from_slice(row);
        Ok(())
    }

    fn finish(&mut self, _: Vec<Message>) -> Result<(), Error> {
        Ok(())
    }
}

/// The same as [`read`], for an object of any length, and with any fault.
fn read_stream(
    source: &mut LineReader<'_>,
    reader: Reader,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    let lines_before = source.line() - 1;
    let bytes_left = Cell::new(MAX_GAP_BYTES);
    let text = ObjectText {
        source,
        bytes_left: &bytes_left,
        depth: None,
        in_string: false,
    };
    let mut object = BoardObject::new(reader.marks, sink, &bytes_left);
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(text));
    let parsed = de::Deserializer::deserialize_map(&mut json, &mut object);
    if let Some(error) = object.error {
        return Err(error);
    }
    parsed.map_err(|error| explained(error, lines_before))?;
    object.finish()
}

/// Converts an `error` of serde_json to ours. `lines_before` is the number of lines in the file
/// before the text that was parsed, so that the error names the right line.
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

/// The input of the JSON parser. It ends at the brace that closes the first object, so that the
/// parser's buffer takes none of the text that follows.
struct ObjectText<'a, 'b> {
    source: &'a mut LineReader<'b>,
    /// The bytes that may still be read before the next row of the grid must have been parsed.
    bytes_left: &'a Cell<usize>,
    /// The number of braces that are open, or `None` before the first.
    depth: Option<usize>,
    in_string: bool,
}

impl Read for ObjectText<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let text = self.source.peek(2)?;
        let room = text.len().min(buffer.len());
        // The last byte is not scanned, so that a backslash always has room for what it escapes.
        let end = if room > 1 { room - 1 } else { room };
        let mut len = 0;
        while len < end && self.depth != Some(0) {
            let rest = &text[len..end];
            let next = if self.in_string {
                memchr::memchr2(b'"', b'\\', rest)
            } else {
                memchr::memchr3(b'"', b'{', b'}', rest)
            };
            let Some(at) = next else {
                len = end;
                break;
            };
            len += at + 1;
            match rest[at] {
                b'"' => self.in_string = !self.in_string,
                b'{' => self.depth = Some(self.depth.unwrap_or(0) + 1),
                b'}' => self.depth = self.depth.map(|depth| depth - 1),
                _backslash => len = room.min(len + 1),
            }
        }
        buffer[..len].copy_from_slice(&text[..len]);
        self.source.skip(len);

        let Some(bytes_left) = self.bytes_left.get().checked_sub(len) else {
            let cause = "the JSON runs for over 32 MiB without a row of a grid";
            return Err(io::Error::other(cause));
        };
        self.bytes_left.set(bytes_left);
        Ok(len)
    }
}

/// Parses the list of a grid's rows, and gives each to the sink of this object.
struct Rows<'a, 'b>(&'a mut BoardObject<'b>);

impl<'de> DeserializeSeed<'de> for Rows<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, list: D) -> Result<(), D::Error> {
        list.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Rows<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        let Self(object) = self;
        let marks = object.marks;
        let mut tokens = Vec::with_capacity(USUAL_COLS);
        while let Some(()) = rows.next_element_seed(Row {
            marks,
            tokens: &mut tokens,
        })? {
            if let Err(error) = object.push(&tokens) {
                object.error = Some(error);
                return Err(de::Error::custom("stopped"));
            }
            tokens.clear();
        }
        Ok(())
    }
}

/// Parses one row of a JSON grid into `tokens`, which serves for every row in turn. Parsing fails
/// as soon as the row has more than `MAX_COLS` cells.
struct Row<'a> {
    marks: Marks,
    tokens: &'a mut Vec<Token>,
}

impl Row<'_> {
    #[inline]
    fn push<E: de::Error>(&mut self, token: Token) -> Result<(), E> {
        if self.tokens.len() == MAX_COLS || self.tokens.try_reserve(1).is_err() {
            return Err(E::custom("stopped"));
        }
        self.tokens.push(token);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Row<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(mut self, list: D) -> Result<(), D::Error> {
        let parsed = list.deserialize_seq(&mut self);
        if parsed.is_err() && self.tokens.len() == MAX_COLS {
            check_width(MAX_COLS + 1, None).map_err(de::Error::custom)?;
        }
        parsed
    }
}

impl<'de> Visitor<'de> for &mut Row<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<(), A::Error> {
        while let Some(()) = cells.next_element_seed(GridCell(self))? {}
        Ok(())
    }
}

/// Parses one cell of a JSON grid, which is a number or `null`, and adds its token to the row. That
/// takes far less work than handing a value back through serde.
struct GridCell<'a, 'b>(&'a mut Row<'b>);

impl<'de> DeserializeSeed<'de> for GridCell<'_, '_> {
    type Value = ();

    #[inline]
    fn deserialize<D: de::Deserializer<'de>>(self, cell: D) -> Result<(), D::Error> {
        cell.deserialize_any(self)
    }
}

impl Visitor<'_> for GridCell<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON number")
    }

    #[inline]
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        if number > MAX_NUMBER {
            return self.visit_f64(number as f64);
        }
        self.0.push(Token::Number(number))
    }

    fn visit_i64<E: de::Error>(self, negative: i64) -> Result<(), E> {
        self.visit_f64(negative as f64)
    }

    #[cold]
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        self.0.push(Token::of_float(number, self.0.marks))
    }

    #[cold]
    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.0.push(Token::Mark(NULL))
    }
}

/// The name of a field in a JSON object that holds one board.
#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Format,
    Version,
    Rows,
    Cols,
    Grid,
    #[serde(other)]
    Other,
}

/// The serde visitor for a JSON object that holds one board. It gives each row of the object's
/// `grid` to the sink, and checks the other fields.
struct BoardObject<'a> {
    marks: Marks,
    sink: &'a mut dyn Sink,
    /// The bytes that the parser's input may still give before a row ends. Each row refills it.
    bytes_left: &'a Cell<usize>,
    /// The number of rows of the grid that have been parsed so far.
    rows: u64,
    /// The number of cells in the grid's first row.
    cols: u64,
    /// The value of the object's field `rows`, if it has one.
    stated_rows: Option<u64>,
    /// The value of the object's field `cols`, if it has one.
    stated_cols: Option<u64>,
    /// The error of ours that stopped the parsing. It is kept here since serde's cannot carry it.
    error: Option<Error>,
}

impl<'a> BoardObject<'a> {
    fn new(marks: Marks, sink: &'a mut dyn Sink, bytes_left: &'a Cell<usize>) -> Self {
        Self {
            marks,
            sink,
            bytes_left,
            rows: 0,
            cols: 0,
            stated_rows: None,
            stated_cols: None,
            error: None,
        }
    }

    fn push(&mut self, row: &[Token]) -> Result<(), Error> {
        self.bytes_left.set(MAX_GAP_BYTES);
        let len = row.len() as u64;
        if self.rows == 0 {
            self.cols = len;
            self.sink.begin(Form::OwnGrid, None)?;
        }
        self.rows += 1;
        if len == 0 {
            let cause = format!("row {} has no cells", self.rows);
            return Err(Error::unreadable(None, cause));
        }
        if len != self.cols {
            let Self { rows, cols, .. } = self;
            let cause = format!("row {rows} has {len} cells, but the first has {cols}");
            return Err(Error::unreadable(None, cause));
        }
        self.sink.push(row, None)
    }

    /// Tells the sink that the board has ended. Fails if the JSON object had no grid, or if its
    /// fields `rows` and `cols` disagree with the size of its grid.
    fn finish(self) -> Result<(), Error> {
        let Self { rows, cols, .. } = self;
        if rows == 0 {
            let cause = "this JSON object has no rows under \"grid\"";
            return Err(Error::unreadable(None, cause));
        }
        let stated_rows = self.stated_rows.unwrap_or(rows);
        let stated_cols = self.stated_cols.unwrap_or(cols);
        if stated_rows != rows || stated_cols != cols {
            let cause = format!(
                "the JSON says that the board is {stated_rows}x{stated_cols}, but its grid is {rows}x{cols}"
            );
            return Err(Error::unreadable(None, cause));
        }
        self.sink.finish(Vec::new())
    }
}

impl<'de> Visitor<'de> for &mut BoardObject<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tour object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(field) = fields.next_key()? {
            match field {
                Field::Format => {
                    let name: String = fields.next_value()?;
                    if name == schema::TILES.name {
                        let cause = message!("this is a tile library; use ", Advice::CheckTiles);
                        self.error = Some(Error::unreadable(None, cause));
                    } else if name != schema::TOUR.name {
                        return Err(de::Error::custom("the format is not tilehop-tour"));
                    }
                }
                Field::Version => {
                    let Whole(version) = fields.next_value()?;
                    self.error = schema::TOUR.admit(version).err();
                }
                Field::Rows => self.stated_rows = Some(fields.next_value::<Whole>()?.0),
                Field::Cols => self.stated_cols = Some(fields.next_value::<Whole>()?.0),
                Field::Grid if self.rows > 0 => return Err(de::Error::duplicate_field("grid")),
                Field::Grid => fields.next_value_seed(Rows(self))?,
                Field::Other => {
                    fields.next_value::<IgnoredAny>()?;
                }
            }
            if let Some(error) = &self.error {
                return Err(de::Error::custom(error));
            }
        }
        Ok(())
    }
}

/// Parses a JSON list by passing its items to a callback one at a time, so that the list is never
/// held whole. Parsing fails as soon as the callback returns `Break`.
pub(super) struct EachItem<'a, T>(pub(super) &'a mut dyn FnMut(T) -> ControlFlow<()>);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for EachItem<'_, T> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, list: D) -> Result<(), D::Error> {
        list.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for EachItem<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self(visit) = self;
        while let Some(item) = items.next_element()? {
            let flow = visit(item);
            if flow.is_break() {
                return Err(de::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}

/// A whole number from 0 up, parsed from JSON. Both `12` and `12.0` are read as 12.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Number")]
pub(super) struct Whole(pub(super) u64);

impl TryFrom<Number> for Whole {
    type Error = String;

    fn try_from(number: Number) -> Result<Self, String> {
        match number.as_u64().or_else(|| whole_number(number.as_f64()?)) {
            Some(whole @ ..=MAX_NUMBER) => Ok(Self(whole)),
            _ => Err(format!("{number} is not a step")),
        }
    }
}
