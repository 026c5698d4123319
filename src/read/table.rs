//! A CSV table with a board in each row, as batches and tile libraries are written. Columns are found by name, so a
//! spreadsheet may move them or add its own.

use std::io::{self, Read};

use csv::{ReaderBuilder, StringRecord};

use super::Reader;
use super::line_reader::LineReader;
use super::marks::Marks;
use super::sink::{Form, Sink};
use super::token::{BLANK, Token};
use crate::base::message;
use crate::support::schema::{self, MAX_TABLE_CELLS};
use crate::{Error, Size};

/// The header must name its first cell within this much of the file.
const HEAD_BYTES: usize = 64 << 10;

/// Room for the header of the widest table.
const MAX_ROW_BYTES: usize = 24 << 20;

const FIRST_CELL: &str = "r1c1";
const DELIMITERS: [u8; 4] = *b",;\t|";

pub(super) struct Table<'a, 'b> {
    records: csv::Reader<Lines<'a, 'b>>,
    header: StringRecord,
    /// Each column's name, with its place. They are sorted.
    names: Vec<(String, usize)>,
    line: u64,
    row: StringRecord,
}

/// Hands out one line at a time, so that the line of each record is known.
struct Lines<'a, 'b> {
    source: &'a mut LineReader<'b>,
    rest: io::Cursor<String>,
    /// The last line that was begun, and the bytes since the last record.
    line: u64,
    bytes: usize,
    max_bytes: usize,
}

impl Read for Lines<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest.position() == self.rest.get_ref().len() as u64 {
            self.line = self.source.line();
            let text = self
                .source
                .next_line(self.max_bytes)
                .map_err(io::Error::other)?;
            self.rest = io::Cursor::new(text.map(|text| text + "\n").unwrap_or_default());
            self.bytes += self.rest.get_ref().len();
        }
        if self.bytes > 2 * self.max_bytes {
            return Err(io::Error::other(Error::unreadable(
                self.line,
                "a quotation mark above is never closed",
            )));
        }
        self.rest.read(buffer)
    }
}

/// `Start Row` and `start_row` name the same column.
fn column_name(field: &[u8]) -> String {
    let letters = field.iter().filter(|byte| byte.is_ascii_alphanumeric());
    letters
        .map(|byte| char::from(byte.to_ascii_lowercase()))
        .collect()
}

/// Where the header begins, below any titles, and its delimiter.
fn header(text: &[u8]) -> Option<(usize, u8)> {
    let mut start = 0;
    for line in text.split_inclusive(|byte| b"\r\n".contains(byte)) {
        if let Some(delimiter) = delimiter_of_header(line) {
            return Some((start, delimiter));
        }
        start += line.len();
    }
    None
}

/// The delimiter that makes one of the fields of `line` the name of the first cell.
fn delimiter_of_header(line: &[u8]) -> Option<u8> {
    // This passes quickly over the rows of a plain grid.
    memchr::memchr2(b'r', b'R', line)?;
    if line.trim_ascii() == FIRST_CELL.as_bytes() {
        // The boards have one cell, so there is nothing to part.
        return Some(b',');
    }
    DELIMITERS
        .into_iter()
        .filter(|delimiter| line.contains(delimiter))
        .find(|&delimiter| {
            line.split(|&byte| byte == delimiter)
                .any(|field| column_name(field) == FIRST_CELL)
        })
}

impl<'a, 'b> Table<'a, 'b> {
    /// The table that `source` begins with, if it does. Its rows may have up to `max_bytes`.
    pub(super) fn open(
        source: &'a mut LineReader<'b>,
        max_bytes: usize,
    ) -> Result<Option<Self>, Error> {
        let Some((start, delimiter)) = header(source.peek(HEAD_BYTES)?) else {
            return Ok(None);
        };
        source.skip(start);
        let (line, lines) = (
            source.line(),
            Lines {
                source,
                rest: io::Cursor::default(),
                line: 0,
                bytes: 0,
                max_bytes,
            },
        );
        let records = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(lines);
        let mut table = Self {
            records,
            header: StringRecord::new(),
            names: Vec::new(),
            line,
            row: StringRecord::new(),
        };
        table.next_row()?;
        table.header = table.row.clone();
        table.names = table
            .header
            .iter()
            .map(|field| column_name(field.as_bytes()))
            .zip(0..)
            .collect();
        table.names.sort_unstable();
        Ok(Some(table))
    }

    /// The size of its boards.
    pub(super) fn size(&self) -> Size {
        let cells = self
            .names
            .iter()
            .filter_map(|(name, _)| name.strip_prefix('r')?.split_once('c'));
        let sizes =
            cells.filter_map(|(row, col)| Size::new(row.parse().ok()?, col.parse().ok()?).ok());
        sizes
            .reduce(|a, b| Size {
                rows: a.rows.max(b.rows),
                cols: a.cols.max(b.cols),
            })
            .unwrap_or(Size::BLOCK)
    }

    /// The places of the columns with these names.
    pub(super) fn columns(&self, names: impl Iterator<Item = String>) -> Result<Vec<usize>, Error> {
        let place = |name: String| {
            let wanted = column_name(name.as_bytes());
            let found = self
                .names
                .get(self.names.partition_point(|(other, _)| *other < wanted));
            let found = found
                .filter(|(other, _)| *other == wanted)
                .map(|&(_, place)| place);
            found.ok_or_else(|| Error::unreadable(self.line, format!("there is no column {name}")))
        };
        names.map(place).collect()
    }

    /// Moves on to the next row, and gives its line. Blank rows, ruled lines and repeats of the header are
    /// passed over.
    pub(super) fn next_row(&mut self) -> Result<Option<u64>, Error> {
        let own_error = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error.downcast().unwrap_or_else(Error::Io),
            _ => Error::unreadable(None, "this is not a CSV table"),
        };
        while self.records.read_record(&mut self.row).map_err(own_error)? {
            self.records.get_mut().bytes = 0;
            // The row of an empty board may hold nothing but dots.
            let has_cells = self
                .row
                .as_slice()
                .contains(|c: char| c.is_ascii_alphanumeric() || c == '.');
            if has_cells && self.row != self.header {
                return Ok(Some(self.records.get_ref().line));
            }
        }
        Ok(None)
    }

    /// What some `columns` of the row hold.
    pub(super) fn tokens(&self, columns: &[usize], marks: Marks) -> Result<Vec<Token>, Error> {
        let line = self.records.get_ref().line;
        let token = |&column: &usize| {
            let field = self
                .row
                .get(column)
                .ok_or_else(|| Error::unreadable(line, "this row is shorter than the header"))?;
            let token = match field.trim().trim_matches(['"', '\'']) {
                "" => BLANK,
                field if field.contains(',') => Token::new(&field.replace(',', "."), marks),
                field => Token::new(field, marks),
            };
            token.word().map_or(Ok(token), |word| {
                Err(Error::unreadable(line, format!("{word:?} is not a step")))
            })
        };
        columns.iter().map(token).collect()
    }
}

/// Gives `sink` each board, if `source` is a table. Says whether it is.
pub(super) fn read(
    source: &mut LineReader<'_>,
    reader: Reader,
    sink: &mut dyn Sink,
) -> Result<bool, Error> {
    let Some(mut table) = Table::open(source, MAX_ROW_BYTES)? else {
        return Ok(false);
    };
    let size = table.size();
    if size.cells() > MAX_TABLE_CELLS {
        return Err(Error::Limit(message!(
            "a table's boards have up to 1,000,000 cells, and these are {size}"
        )));
    }
    let (columns, mut any) = (table.columns(size.iter().map(schema::table_column))?, false);
    while let Some(line) = table.next_row()? {
        sink.begin(Form::OwnGrid, Some(line))?;
        for columns in columns.chunks(size.cols as usize) {
            sink.push(&table.tokens(columns, reader.marks)?, Some(line))?;
        }
        sink.finish(Vec::new())?;
        any = true;
    }
    if any {
        Ok(true)
    } else {
        Err(reader.subject.missing())
    }
}
