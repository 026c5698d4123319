//! A tile library as JSON, CSV or grids.

use std::io::{self, Write};

use super::blocks::write_tile;
use crate::support::schema;
use crate::{Error, Library, Size, Tile, Watch};

/// One tile to a line, which keeps the file diffable.
pub(super) fn json(library: &Library, out: &mut impl Write, watch: Watch<'_>) -> Result<(), Error> {
    let (schema::Schema { name, version }, Size { rows, cols }) = (schema::TILES, library.size());
    write!(
        out,
        r#"{{"format":"{name}","version":{version},"rows":{rows},"cols":{cols},"pairs":["#
    )?;
    let mut open_pair = None;
    for tile in watched(library, watch) {
        let tile = tile?;
        let (start, end) = (tile.start(), tile.end());
        match open_pair.replace((start, end)) {
            Some(pair) if pair == (start, end) => writeln!(out, ",")?,
            earlier => {
                let closing = if earlier.is_some() { "\n]}," } else { "" };
                writeln!(
                    out,
                    "{closing}\n{{\"start\":[{start}],\"end\":[{end}],\"tours\":["
                )?;
            }
        }
        let steps: Vec<u64> = tile.steps().collect();
        serde_json::to_writer(&mut *out, &steps.chunks(cols as usize).collect::<Vec<_>>())
            .map_err(io::Error::from)?;
    }
    Ok(writeln!(
        out,
        "{}\n]}}",
        if open_pair.is_some() { "\n]}" } else { "" }
    )?)
}

pub(super) fn csv(library: &Library, out: &mut impl Write, watch: Watch<'_>) -> Result<(), Error> {
    write!(out, "{}", schema::TABLE_ENDS)?;
    library
        .size()
        .iter()
        .try_for_each(|cell| write!(out, ",{}", schema::table_column(cell)))?;
    for tile in watched(library, watch) {
        let tile = tile?;
        write!(out, "\n{},{}", tile.start(), tile.end())?;
        tile.steps().try_for_each(|step| write!(out, ",{step}"))?;
    }
    Ok(writeln!(out)?)
}

pub(super) fn grids(
    library: &Library,
    out: &mut impl Write,
    watch: Watch<'_>,
) -> Result<(), Error> {
    watched(library, watch)
        .enumerate()
        .try_for_each(|(index, tile)| {
            out.write_all(if index == 0 { b"" } else { b"\n" })?;
            Ok(write_tile(tile?, "", out)?)
        })
}

fn watched<'a>(
    library: &'a Library,
    watch: Watch<'a>,
) -> impl Iterator<Item = Result<Tile<'a>, Error>> {
    let total = library.tiles().len() as u64;
    (0..)
        .zip(library.tiles())
        .map(move |(done, tile)| watch.advance(done, total).map(|()| tile))
}
