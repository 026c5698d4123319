//! Streams JSON objects that have a `grid`: our tours, and the reports of `solve`.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::collect::{Collector, HOLE, check_width};
use super::source::Source;
use super::token::{MAX_NUMBER, exact};
use super::{Found, Reader, Visit};
use crate::{Error, schema};

/// The most bytes between one row and the next, which stops an endless string.
const MAX_GAP_BYTES: usize = 32 << 20;

pub(super) fn read(source: Source<'_>, reader: &Reader, visit: Visit<'_>) -> Result<(), Error> {
    let (lines_before, allowance) = (source.line, Cell::new(MAX_GAP_BYTES));
    let input = BufReader::with_capacity(1 << 16, Metered { source, allowance: &allowance });
    let mut json = serde_json::Deserializer::from_reader(input);
    loop {
        let mut object = Object {
            collector: Collector::new(reader),
            allowance: &allowance,
            claimed: (None, None),
            failure: None,
        };
        if let Err(error) = de::Deserializer::deserialize_map(&mut json, &mut object) {
            return Err(object.failure.unwrap_or_else(|| explained(error, lines_before)));
        }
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
    let cause: String = cause.chars().take(200).collect();
    Error::unreadable(
        lines_before + error.line() as u64,
        format!("bad JSON at column {}: {cause}", error.column()),
    )
}

struct Metered<'a, R> {
    source: R,
    allowance: &'a Cell<usize>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.source.read(buffer)?;
        let left = self.allowance.get().checked_sub(len);
        self.allowance.set(
            left.ok_or_else(|| io::Error::other("the JSON runs for over 32 MiB without a row of a grid"))?,
        );
        Ok(len)
    }
}

struct Object<'a> {
    collector: Collector<'a>,
    allowance: &'a Cell<usize>,
    /// The rows and columns that the object says it has.
    claimed: (Option<u64>, Option<u64>),
    /// Our own error, which serde's cannot carry.
    failure: Option<Error>,
}

impl Object<'_> {
    fn keep<E: de::Error>(&mut self, result: Result<(), Error>) -> Result<(), E> {
        self.failure = result.err();
        if self.failure.is_some() { Err(E::custom("stopped")) } else { Ok(()) }
    }

    fn finish(self) -> Result<Found, Error> {
        if self.collector.rows == 0 {
            return Err(Error::unreadable(None, "this JSON object has no rows under \"grid\""));
        }
        let found = self.collector.finish()?;
        let size = found.verdict.size;
        let (rows, cols) =
            (self.claimed.0.unwrap_or(size.rows.into()), self.claimed.1.unwrap_or(size.cols.into()));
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
        f.write_str("a tour object, or a list of rows for its grid")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            match key.as_str() {
                "format" => match fields.next_value::<String>()? {
                    name if name == schema::TOUR.name => {}
                    name if name == schema::TILES.name => {
                        self.keep(Err(Error::unreadable(
                            None,
                            "this is a tile library; use `tilehop tiles check`",
                        )))?;
                    }
                    _ => return Err(de::Error::custom("the format is not tilehop-tour")),
                },
                "version" => self.keep(schema::TOUR.admit(fields.next_value::<Whole>()?.0))?,
                "rows" => self.claimed.0 = Some(fields.next_value::<Whole>()?.0),
                "cols" => self.claimed.1 = Some(fields.next_value::<Whole>()?.0),
                "grid" if self.collector.rows > 0 => return Err(de::Error::duplicate_field("grid")),
                "grid" => fields.next_value_seed(&mut *self)?,
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        let mut row = Vec::new();
        while rows.next_element_seed(Row(&mut row))?.is_some() {
            self.allowance.set(MAX_GAP_BYTES);
            let pushed = self.collector.push(&mut row, None);
            self.keep(pushed)?;
            row.clear();
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Object<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, grid: D) -> Result<(), D::Error> {
        grid.deserialize_seq(self)
    }
}

/// Reads a row into a buffer that is used again.
struct Row<'a>(&'a mut Vec<u64>);

impl<'de> DeserializeSeed<'de> for Row<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, row: D) -> Result<(), D::Error> {
        row.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Row<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of steps")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<(), A::Error> {
        while let Some(cell) = cells.next_element::<Option<Whole>>()? {
            self.0.push(cell.map_or(HOLE, |Whole(step)| step));
            check_width(self.0.len(), None).map_err(de::Error::custom)?;
        }
        Ok(())
    }
}

/// A number from 0 up. JSON makes no difference between `12` and `12.0`.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(try_from = "serde_json::Number")]
pub(super) struct Whole(pub(super) u64);

impl TryFrom<serde_json::Number> for Whole {
    type Error = String;

    #[inline]
    fn try_from(number: serde_json::Number) -> Result<Self, String> {
        let whole = number.as_u64().or_else(|| exact(number.as_f64()?));
        whole.filter(|&whole| whole <= MAX_NUMBER).map(Self).ok_or_else(|| format!("{number} is not a step"))
    }
}
