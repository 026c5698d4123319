//! Reads a tile library, as JSON, CSV or grids, and checks every tile.

mod collector;
mod json;

use std::fmt;
use std::io::Read;

use collector::{TileCollector, board_of, cell_of};
use memchr::memmem;

use super::line_reader::LineReader;
use super::marks::Marks;
use super::sink::Verdicts;
use super::table::Table;
use super::{Found, Reader, Subject, source, text};
use crate::support::schema;
use crate::support::wording::counted;
use crate::{Error, Library};

/// Enough for the largest library that can be exported.
const MAX_MEBIBYTES: u64 = 256;

/// Far more than any tile takes. It keeps memory in step with the file, whatever that holds.
pub(super) const MAX_TILE_BYTES: usize = 64 << 10;

/// A check stops at this many bad tiles.
const MAX_FAULTS: usize = 1_000;

/// What [`Library::check`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct TileReport {
    /// The number of tiles in the file, good or bad, up to the 1,000th bad one.
    pub tiles: usize,
    /// An [`Error::InvalidTile`] for each bad one.
    pub faults: Vec<Error>,
    /// The good ones.
    pub library: Library,
}

impl serde::Serialize for TileReport {
    /// `tiles`, and the message of each of `faults`.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let faults: Vec<String> = self.faults.iter().map(Error::to_string).collect();
        serde_json::json!({ "faults": faults, "tiles": self.tiles }).serialize(serializer)
    }
}

impl fmt::Display for TileReport {
    /// A line for each fault, then the totals.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.faults
            .iter()
            .try_for_each(|fault| writeln!(f, "{fault}"))?;
        let (tiles, size) = (counted(self.tiles as u64, "tile"), self.library.size());
        match (
            self.faults.len(),
            self.tiles - self.faults.len() - self.library.tiles().len(),
        ) {
            (0, 0) => writeln!(f, "{tiles} of {size}, all valid"),
            (0, repeats) => {
                writeln!(
                    f,
                    "{tiles} of {size}, all valid, with {}",
                    counted(repeats as u64, "repeat")
                )
            }
            (MAX_FAULTS, _) => writeln!(f, "stopped after {tiles} of {size}, {MAX_FAULTS} invalid"),
            (faults, _) => writeln!(f, "{tiles} of {size}, {faults} invalid"),
        }
    }
}

impl Library {
    /// Reads a library: the JSON or CSV of an export, or grids with blank lines between them.
    ///
    /// # Errors
    /// [`Error::InvalidTile`] for the first tile that is not a tour, and as for [`Self::check`].
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let TileReport {
            faults, library, ..
        } = report(input, 1)?;
        faults.into_iter().next().map_or(Ok(library), Err)
    }

    /// Reads a library, and reports the tiles that are not tours. It stops at 1,000 of those.
    ///
    /// # Errors
    /// [`Error::Unreadable`] for a malformed or empty file, [`Error::NewerFormat`] for one from a
    /// later release, and [`Error::Limit`] past 256 MiB.
    pub fn check(input: impl Read) -> Result<TileReport, Error> {
        report(input, MAX_FAULTS)
    }
}

fn report(input: impl Read, max_faults: usize) -> Result<TileReport, Error> {
    let (text, mut collector) = (
        source::whole_text(input, "a tile library", MAX_MEBIBYTES)?,
        TileCollector::new(max_faults),
    );
    let outcome = if memmem::find(&text, b"\"format\"").is_some() && text.contains(&b'{') {
        json::read(&text, &mut collector)
    } else {
        read_text(&text, &mut collector)
    };
    drop(text);
    outcome.or_else(|error| {
        if collector.has_too_many_faults() {
            Ok(())
        } else {
            Err(error)
        }
    })?;
    collector.report()
}

fn read_text(mut text: &[u8], collector: &mut TileCollector) -> Result<(), Error> {
    let mut source = LineReader::new(&mut text);
    if let Some(table) = Table::open(&mut source, 16 * MAX_TILE_BYTES)? {
        return read_table(table, collector);
    }
    let reader = Reader {
        subject: Subject::Tile,
        from_zero: Some(false),
        ..Reader::new()
    };
    let mut add = |found: Found| {
        collector.size(found.verdict.size)?;
        let place = found
            .line
            .map(|line| format!(" (from line {line})"))
            .unwrap_or_default();
        collector.add(
            found.into_board().map_err(|error| error.to_string()),
            None,
            || place,
        )
    };
    text::read(source, reader, &mut Verdicts::new(reader, &mut add))
}

fn read_table(mut table: Table<'_, '_>, collector: &mut TileCollector) -> Result<(), Error> {
    let size = collector.size(table.size())?;
    let columns = table.columns(
        schema::TABLE_ENDS
            .split(',')
            .map(String::from)
            .chain(size.iter().map(schema::table_column)),
    )?;
    while let Some(line) = table.next_row()? {
        let tokens = table.tokens(&columns, Marks::default())?;
        let numbers: Vec<u64> = tokens
            .iter()
            .map(|token| token.number().unwrap_or(0))
            .collect();
        let ends = (
            cell_of(numbers[0], numbers[1]),
            cell_of(numbers[2], numbers[3]),
        );
        collector.add(board_of(size, &numbers[4..]), Some(ends), || {
            format!(" (line {line})")
        })?;
    }
    Ok(())
}

/// Finds the lines of places in a text, which must be asked for in order.
struct Lines<'a> {
    text: &'a [u8],
    passed: usize,
    endings: u64,
}

impl<'a> Lines<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            passed: 0,
            endings: 0,
        }
    }

    fn at(&mut self, place: usize) -> u64 {
        let ends_line = |&at: &usize| !self.text[self.passed + at..].starts_with(b"\r\n");
        let between = &self.text[self.passed..place.max(self.passed)];
        self.endings += memchr::memchr2_iter(b'\n', b'\r', between)
            .filter(ends_line)
            .count() as u64;
        self.passed += between.len();
        self.endings + 1
    }
}
