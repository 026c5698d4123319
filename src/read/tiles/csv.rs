//! A library as CSV. Columns are found by name, so a spreadsheet may move them or add its own.

use ::csv::{ReaderBuilder, StringRecord};

use super::collector::{TileCollector, board_of, cell_of};
use super::{Lines, MAX_TILE_BYTES};
use crate::base::message;
use crate::read::marks::Marks;
use crate::read::token::Token;
use crate::support::schema;
use crate::{Error, Size};

/// `Start Row` and `start_row` name the same column.
fn column_name(field: &[u8]) -> String {
    field
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric())
        .map(|byte| char::from(byte.to_ascii_lowercase()))
        .collect()
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|byte| b"\r\n".contains(byte))
}

/// Where the header begins, below any titles, and its delimiter.
pub(super) fn header(text: &[u8]) -> Option<(usize, u8)> {
    lines(&text[..text.len().min(MAX_TILE_BYTES)]).find_map(|line| {
        let parts =
            |&delimiter: &u8| line.split(|&byte| byte == delimiter).any(|field| column_name(field) == "r1c1");
        Some((line.as_ptr().addr() - text.as_ptr().addr(), b",;\t|".iter().copied().find(parts)?))
    })
}

pub(super) fn read(
    text: &[u8],
    (start, delimiter): (usize, u8),
    collector: &mut TileCollector,
) -> Result<(), Error> {
    let mut places = Lines::new(text);
    if let Some(long) = lines(text).find(|line| line.len() > 16 * MAX_TILE_BYTES) {
        let line = places.at(long.as_ptr().addr() - text.as_ptr().addr());
        return Err(Error::Limit(message!(
            "line {line}: a line of a tile library may be at most 1 MiB long"
        )));
    }
    let mut table = ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(&text[start..]);
    let names: Vec<String> =
        table.byte_headers().map_err(std::io::Error::from)?.iter().map(column_name).collect();
    let corners =
        names.iter().filter_map(|name| name.strip_prefix('r')?.replace('c', "x").parse::<Size>().ok());
    let size = collector.size(corners.max_by_key(|size| size.cells()).unwrap_or(Size::BLOCK))?;
    let wanted = schema::TILES_CSV_HEADER
        .split(',')
        .map(String::from)
        .chain(size.iter().map(schema::tiles_csv_column));
    let column = |name: String| {
        let missing = || Error::unreadable(places.at(start), format!("there is no column {name}"));
        names.iter().position(|found| *found == column_name(name.as_bytes())).ok_or_else(missing)
    };
    let columns: Vec<usize> = wanted.map(column).collect::<Result<_, _>>()?;

    let mut row = StringRecord::new();
    while table.read_record(&mut row).map_err(std::io::Error::from)? {
        if !row.as_slice().contains(|c: char| c.is_ascii_alphanumeric()) {
            continue;
        }
        // A record's position is that of the line endings before it.
        let from = &text[start + row.position().map_or(0, |position| position.byte() as usize)..];
        let line = places.at(text.len() - from.trim_ascii_start().len());
        let number = |&column: &usize| {
            let field = row.get(column).unwrap_or_default().replace(',', ".");
            let token = Token::new(
                Some(field.trim().trim_matches(['"', '\''])).filter(|field| !field.is_empty()).unwrap_or("0"),
                Marks::default(),
            );
            token.word().map_or(Ok(token.number().unwrap_or(0)), |word| {
                Err(Error::unreadable(line, format!("{word:?} is not a step")))
            })
        };
        let numbers: Vec<u64> = columns.iter().map(number).collect::<Result<_, _>>()?;
        let ends = (cell_of(numbers[0], numbers[1]), cell_of(numbers[2], numbers[3]));
        collector.add(board_of(size, &numbers[4..]), Some(ends), || format!(" (line {line})"))?;
    }
    Ok(())
}
