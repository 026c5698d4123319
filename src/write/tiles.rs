//! A tile library as JSON, CSV or grids.

use std::io::{self, Write};

use super::blocks::write_tile;
use crate::{Library, Size, Tile, schema};

/// One tile to a line, which keeps the file diffable.
pub(super) fn json(library: &Library, out: &mut impl Write) -> io::Result<()> {
    let (schema::Schema { name, version }, Size { rows, cols }) = (schema::TILES, library.size());
    write!(out, r#"{{"format":"{name}","version":{version},"rows":{rows},"cols":{cols},"pairs":["#)?;
    let mut open_pair = None;
    for tile in library.tiles() {
        let (start, end) = (tile.start(), tile.end());
        match open_pair.replace((start, end)) {
            Some(pair) if pair == (start, end) => writeln!(out, ",")?,
            earlier => {
                let closing = if earlier.is_some() { "\n]}," } else { "" };
                writeln!(out, "{closing}\n{{\"start\":[{start}],\"end\":[{end}],\"tours\":[")?;
            }
        }
        let steps: Vec<u64> = tile.steps().collect();
        serde_json::to_writer(&mut *out, &steps.chunks(cols as usize).collect::<Vec<_>>())?;
    }
    writeln!(out, "{}\n]}}", if open_pair.is_some() { "\n]}" } else { "" })
}

pub(super) fn csv(library: &Library, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{}", schema::TILES_CSV_HEADER)?;
    library.size().iter().try_for_each(|cell| write!(out, ",{}", schema::tiles_csv_column(cell)))?;
    for tile in library.tiles() {
        write!(out, "\n{},{}", tile.start(), tile.end())?;
        tile.steps().try_for_each(|step| write!(out, ",{step}"))?;
    }
    writeln!(out)
}

pub(super) fn grids(library: &Library, out: &mut impl Write) -> io::Result<()> {
    library.tiles().enumerate().try_for_each(|(index, tile): (usize, Tile<'_>)| {
        out.write_all(if index == 0 { b"" } else { b"\n" })?;
        write_tile(tile, "", out)
    })
}
