//! How a tour was put together, in enough detail to rebuild it by hand.

use std::io::{self, Write};

use crate::progress::Progress;
use crate::words::digits;
use crate::{Tile, Tour};

pub(super) fn write(tour: &Tour, out: &mut impl Write, progress: Progress<'_>) -> io::Result<()> {
    let cells = tour.size().cells();
    let mut legs = tour.plan.legs(1..cells + 1).peekable();
    while let Some(leg) = legs.next() {
        let block = tour.plan.layout().block_of(leg.area.origin);
        let (entry, exit) = (leg.cell_at(leg.first), leg.cell_at(leg.last()));
        writeln!(
            out,
            "block {},{} (cells {}): steps {} to {}",
            block.row + 1,
            block.col + 1,
            leg.area,
            leg.first,
            leg.last()
        )?;
        write!(out, "entry {entry}, exit {exit}, ")?;
        match legs.peek() {
            Some(next) => writeln!(out, "door {exit} -> {}", next.cell_at(next.first))?,
            None if tour.is_closed() => writeln!(out, "the end, a hop from the start")?,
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
        progress.report(leg.last(), cells);
    }
    Ok(())
}

/// A tile as a grid numbered from 1.
pub(super) fn write_tile(tile: Tile<'_>, indent: &str, out: &mut impl Write) -> io::Result<()> {
    let width = digits(tile.size.cells());
    for row in tile.steps.chunks(tile.size.cols as usize) {
        for (x, &step) in row.iter().enumerate() {
            write!(out, "{}{:width$}", if x == 0 { indent } else { " " }, u32::from(step) + 1)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
