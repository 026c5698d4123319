//! How a tour was put together: for a person to rebuild by hand, and as JSON.

use std::io::{self, Write};

use crate::Watch;
use crate::support::wording::digits;
use crate::{Cell, Error, Size, Tile, Tour, Turn};

pub(super) fn text(tour: &Tour, out: &mut impl Write, watch: Watch<'_>) -> Result<(), Error> {
    let cells = tour.last_step();
    let mut legs = tour.legs().peekable();
    while let Some(leg) = legs.next() {
        let (entry, exit) = (leg.entry(), leg.exit());
        writeln!(
            out,
            "block {} (cells {}): steps {} to {}",
            leg.block,
            leg.area,
            leg.first,
            leg.last()
        )?;
        write!(out, "entry {entry}, exit {exit}, ")?;
        match legs.peek() {
            Some(next) => writeln!(out, "door {exit} -> {}", next.entry())?,
            None if tour.is_closed() => writeln!(
                out,
                "the end, and door {exit} -> {} back to the start",
                tour.start()
            )?,
            None => writeln!(out, "the end")?,
        }
        let offset = leg.first as i64 - 1 - i64::from(leg.from);
        let verb = if offset < 0 { "take" } else { "add" };
        let preposition = if offset < 0 { "from" } else { "to" };
        writeln!(
            out,
            "{verb} {} {preposition} the numbers {} to {} of this tile:",
            offset.abs(),
            leg.from + 1,
            leg.to
        )?;
        write_tile(leg.tile, "    ", out)?;
        watch.advance(leg.last(), cells)?;
    }
    Ok(())
}

/// One object on one line, written as it goes, since the legs may be too many to hold.
pub(super) fn json(tour: &Tour, out: &mut impl Write, watch: Watch<'_>) -> Result<(), Error> {
    let (Size { rows, cols }, seed, closed) = (tour.size(), tour.seed(), tour.is_closed());
    write!(
        out,
        r#"{{"rows":{rows},"cols":{cols},"seed":"{seed}","closed":{closed},"legs":["#
    )?;
    for leg in tour.legs() {
        let (block, first, last, entry, exit) =
            (leg.block, leg.first, leg.last(), leg.entry(), leg.exit());
        out.write_all(if first == 1 { b"" } else { b"," })?;
        write!(
            out,
            r#"{{"block":[{block}],"first":{first},"last":{last},"entry":[{entry}],"exit":[{exit}],"#
        )?;
        match tour.library().find(leg.tile) {
            None => {
                write!(out, r#""tile":null,"corner":[{}],"grid":"#, leg.area.origin)?;
                let steps: Vec<Option<u64>> = leg
                    .tile
                    .steps()
                    .map(|step| (step > 0).then_some(step))
                    .collect();
                let rows: Vec<&[Option<u64>]> = steps.chunks(leg.area.size.cols as usize).collect();
                serde_json::to_writer(&mut *out, &rows).map_err(io::Error::from)?;
            }
            Some((index, turn)) => {
                write!(out, r#""tile":{}"#, index + 1)?;
                if leg.area.origin
                    != (Cell {
                        y: 5 * block.y,
                        x: 5 * block.x,
                    })
                {
                    write!(out, r#","corner":[{}]"#, leg.area.origin)?;
                }
                if turn != Turn::default() {
                    write!(
                        out,
                        r#","mirrored":{},"quarter_turns":{}"#,
                        turn.mirrored, turn.quarters
                    )?;
                }
            }
        }
        out.write_all(b"}")?;
        watch.advance(last, tour.last_step())?;
    }
    Ok(writeln!(out, "]}}")?)
}

/// A tile as a grid numbered from 1.
pub(super) fn write_tile(tile: Tile<'_>, indent: &str, out: &mut impl Write) -> io::Result<()> {
    let width = digits(tile.size.cells());
    for row in tile.steps.chunks(tile.size.cols as usize) {
        for (x, &step) in row.iter().enumerate() {
            let before = if x == 0 { indent } else { " " };
            match step {
                Tile::HOLE => write!(out, "{before}{:>width$}", 'x')?,
                _ => write!(out, "{before}{:width$}", step + 1)?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
