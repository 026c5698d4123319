//! A library as JSON. It is parsed a tile at a time, so that each fault has its line.

use serde::Deserialize;
use serde::de::DeserializeSeed;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::collector::{TileCollector, board_of, cell_of};
use super::{Lines, MAX_TILE_BYTES, read_text};
use crate::read::json::{Each, Whole, explained};
use crate::support::schema;
use crate::support::wording::counted;
use crate::{Error, Size};

#[derive(Deserialize)]
struct Header {
    format: String,
    version: Whole,
}

#[derive(Deserialize)]
struct File<'a> {
    rows: Whole,
    cols: Whole,
    #[serde(borrow)]
    pairs: &'a RawValue,
}

#[derive(Deserialize)]
struct Pair<'a> {
    start: [Whole; 2],
    end: [Whole; 2],
    #[serde(borrow)]
    tours: &'a RawValue,
}

/// The object may stand among comments, or in a Markdown fence.
pub(super) fn read(text: &[u8], collector: &mut TileCollector) -> Result<(), Error> {
    let start = memchr::memchr(b'{', text).unwrap_or(0);
    let object = &text[start
        ..memchr::memrchr(b'}', text)
            .filter(|&end| end > start)
            .map_or(text.len(), |end| end + 1)];
    let place = |part: &[u8]| part.as_ptr().addr() - text.as_ptr().addr();
    let within = |part: &[u8], error| explained(error, Lines::new(text).at(place(part)) - 1);

    // The header comes first, since a later version may lay the rest out in another way.
    match Header::deserialize(&mut Deserializer::from_slice(object))
        .map_err(|error| within(object, error))?
    {
        header if header.format == schema::TILES.name => schema::TILES.admit(header.version.0)?,
        header if header.format == schema::TOUR.name => return read_text(text, collector),
        _ => {
            return Err(Error::unreadable(
                None,
                "the format is not tilehop-tiles, which is what an exported library has",
            ));
        }
    }
    let file: File<'_> = serde_json::from_slice(object).map_err(|error| within(object, error))?;
    let corner = cell_of(file.rows.0, file.cols.0);
    let (size, mut lines) = (
        collector.size(Size::new(corner.row(), corner.col())?)?,
        Lines::new(text),
    );

    each(file.pairs, &within, |pair| {
        let pair: Pair<'_> = serde_json::from_slice(pair).map_err(|error| within(pair, error))?;
        let ([start, end], mut number) = (
            [pair.start, pair.end].map(|[row, col]| cell_of(row.0, col.0)),
            0,
        );
        each(pair.tours, &within, |tile| {
            let parsed = (tile.len() <= MAX_TILE_BYTES)
                .then(|| serde_json::from_slice::<Vec<Vec<Whole>>>(tile));
            let board = parsed
                .transpose()
                .map_err(|error| within(tile, error))?
                .ok_or_else(|| format!("it is far larger than {size}"))
                .and_then(|rows| {
                    match rows.iter().position(|row| row.len() != size.cols as usize) {
                        Some(row) => Err(format!(
                            "row {} has {}, not {}",
                            row + 1,
                            counted(rows[row].len() as u64, "step"),
                            size.cols
                        )),
                        None => board_of(
                            size,
                            &rows
                                .iter()
                                .flatten()
                                .map(|step| step.0)
                                .collect::<Vec<u64>>(),
                        ),
                    }
                });
            number += 1;
            collector.add(board, Some((start, end)), || {
                format!(
                    " (line {}, number {number} of those from {start} to {end})",
                    lines.at(place(tile))
                )
            })
        })
    })
}

/// Shows `visit` the text of each item of `list`.
fn each<'a>(
    list: &'a RawValue,
    within: &dyn Fn(&[u8], serde_json::Error) -> Error,
    mut visit: impl FnMut(&'a [u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut outcome = Ok(());
    let mut take = |item: &'a RawValue| {
        outcome = visit(item.get().as_bytes());
        outcome.is_ok()
    };
    let parsed = Each(&mut take).deserialize(&mut Deserializer::from_str(list.get()));
    outcome.and(parsed.map_err(|error| within(list.get().as_bytes(), error)))
}
