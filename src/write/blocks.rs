//! How a tour was put together, leg by leg.
//!
//! The format `blocks` is for a person who rebuilds the tour by hand, and `plan` is JSON for a
//! program. Both are written as they go, since the legs may be too many to hold.

use std::io::{self, Write};
use std::num::NonZeroU64;

use super::tiles::{write_grid, write_json_grid};
use crate::{Cell, Error, Leg, Size, Tour, Turn, Watch};

/// What goes before each row of a tile in the format `blocks`.
const TILE_INDENT: &str = "    ";

/// Writes `tour` in the format `blocks`. Each leg has its block, its door to the next leg, and its
/// tile with the number to add to that.
pub(super) fn text(tour: &Tour, out: &mut impl Write, watch: Watch<'_>) -> Result<(), Error> {
    let last_step = tour.last_step();
    let mut legs = tour.legs().peekable();
    while let Some(leg) = legs.next() {
        writeln!(
            out,
            "block {} (cells {}): steps {} to {}",
            leg.block,
            leg.area,
            leg.first,
            leg.last()
        )?;
        write_ends(tour, &leg, legs.peek(), out)?;
        write_sum(&leg, out)?;
        write_grid(leg.tile, TILE_INDENT, out)?;
        watch.advance(leg.last(), last_step)?;
    }
    Ok(())
}

/// Writes the line that gives the entry and exit of `leg`, and its door to the `next` leg. If there
/// is no next leg, the line says that `tour` ends.
fn write_ends(
    tour: &Tour,
    leg: &Leg<'_>,
    next: Option<&Leg<'_>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let exit = leg.exit();
    write!(out, "entry {}, exit {exit}, ", leg.entry())?;
    if let Some(next) = next {
        writeln!(out, "door {exit} -> {}", next.entry())
    } else if tour.is_closed() {
        let start = tour.start();
        writeln!(out, "the end, and door {exit} -> {start} back to the start")
    } else {
        writeln!(out, "the end")
    }
}

/// Writes the line of the format `blocks` that says what to add to the numbers of the tile of
/// `leg`, or to subtract from them, to get the tour's steps.
fn write_sum(leg: &Leg<'_>, out: &mut impl Write) -> io::Result<()> {
    let added = leg.first as i64 - 1 - i64::from(leg.from);
    let verb = if added < 0 { "take" } else { "add" };
    let preposition = if added < 0 { "from" } else { "to" };
    writeln!(
        out,
        "{verb} {} {preposition} the numbers {} to {} of this tile:",
        added.abs(),
        leg.from + 1,
        leg.to
    )
}

/// Writes `tour` in the format `plan`: one JSON object on one line, with a list of the legs.
pub(super) fn json(tour: &Tour, out: &mut impl Write, watch: Watch<'_>) -> Result<(), Error> {
    let Size { rows, cols } = tour.size();
    let seed = tour.seed();
    let closed = tour.is_closed();
    write!(
        out,
        r#"{{"rows":{rows},"cols":{cols},"seed":"{seed}","closed":{closed},"legs":["#
    )?;
    for leg in tour.legs() {
        if leg.first > 1 {
            out.write_all(b",")?;
        }
        write_json_leg(tour, &leg, out)?;
        watch.advance(leg.last(), tour.last_step())?;
    }
    Ok(writeln!(out, "]}}")?)
}

/// Writes `leg` as a JSON object. Its tile is named by its number if the library of `tour` has it,
/// and is otherwise spelled out.
fn write_json_leg(tour: &Tour, leg: &Leg<'_>, out: &mut impl Write) -> io::Result<()> {
    write!(
        out,
        r#"{{"block":[{}],"first":{},"last":{},"entry":[{}],"exit":[{}],"#,
        leg.block,
        leg.first,
        leg.last(),
        leg.entry(),
        leg.exit()
    )?;
    match tour.library().find(leg.tile) {
        Some((index, turn)) => write_library_tile(leg, index as u64 + 1, turn, out)?,
        None => write_unlisted_tile(leg, out)?,
    }
    out.write_all(b"}")
}

/// Writes the JSON fields for a leg whose tile is the library's tile `number`, counted from 1,
/// turned or mirrored by `turn`. The block's top left cell is written only if margins have moved it
/// from its usual place, and the turn only if there is one.
fn write_library_tile(
    leg: &Leg<'_>,
    number: u64,
    turn: Turn,
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, r#""tile":{number}"#)?;
    let usual_corner = Cell {
        y: Size::BLOCK.rows * leg.block.y,
        x: Size::BLOCK.cols * leg.block.x,
    };
    if leg.area.origin != usual_corner {
        write!(out, r#","corner":[{}]"#, leg.area.origin)?;
    }
    if turn != Turn::default() {
        write!(
            out,
            r#","mirrored":{},"quarter_turns":{}"#,
            turn.mirrored, turn.quarters
        )?;
    }
    Ok(())
}

/// Writes the JSON fields for a leg whose tile is not in the library: the block's corner, and the
/// tile's grid with `null` for a hole.
fn write_unlisted_tile(leg: &Leg<'_>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#""tile":null,"corner":[{}],"grid":"#, leg.area.origin)?;
    // A hole has the step 0.
    let steps: Vec<Option<NonZeroU64>> = leg.tile.steps().map(NonZeroU64::new).collect();
    write_json_grid(&steps, leg.area.size, out)
}
