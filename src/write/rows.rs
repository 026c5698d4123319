//! The rows of a tour as text: grid, CSV, a table and JSON.

use std::ops::Range;

use super::Format;
use super::buffer::Buffer;
use super::numerals::Numerals;
use super::row_printer::{PreparedTiles, RowPrinter, STAMP_ROOM};
use crate::compose::{Block, Leg};
use crate::support::schema::{self, Schema};
use crate::support::wording::digits;
use crate::{Cell, Size, Tour, Window};

/// Neighbouring blocks that are written in the same way.
enum Span {
    PreparedTiles(PreparedTiles),
    /// A block that is written cell by cell, as its place among the band's legs: a margin, a splice, a loose one, one whose
    /// steps share no prefix, or one that the window cuts.
    Legs(Range<usize>),
    /// So many columns of blocks that have no cell.
    Holes(usize),
}

/// The blocks of the band last written. The rows of a very wide band are separate jobs, and share it.
#[derive(Default)]
struct Band {
    /// The tour's seed, the row of blocks, and the columns of cells.
    place: Option<(u64, u32, Range<u32>)>,
    spans: Vec<Span>,
}

/// Writes one window of the tours of one request.
pub(super) struct Rows {
    numerals: Numerals,
    printer: RowPrinter,
    band: Band,
    format: Format,
    /// A hole as it is written, with its separator.
    hole: Vec<u8>,
    window: Window,
}

impl Rows {
    pub(super) fn new(format: Format, board: Size, window: Window) -> Self {
        let separator = if format == Format::Grid { b' ' } else { b',' };
        Self {
            numerals: Numerals::new(board.cells(), separator, format == Format::Grid),
            printer: RowPrinter::fastest(),
            band: Band::default(),
            format,
            hole: match format {
                Format::Grid => format!("{:>1$} ", "x", digits(board.cells())).into(),
                Format::Json => b"null,".into(),
                _ => b"x,".into(),
            },
            window,
        }
    }

    /// Writes the `chunk` part of the window. The band's `legs` borrow from the tour, so the caller keeps them
    /// between its chunks.
    pub(super) fn write<'a>(
        &mut self,
        tour: &'a Tour,
        chunk: Window,
        legs: &mut Vec<Leg<'a>>,
        out: &mut Buffer,
    ) {
        let (window, is_json) = (self.window, self.format == Format::Json);
        match self.format {
            _ if chunk.origin != window.origin => {}
            Format::Json => out.push(json_opening(tour).as_bytes()),
            Format::Table => out.push(format!("{},{},{},", tour.seed(), tour.start(), tour.end()).as_bytes()),
            _ => {}
        }
        let bands = tour.plan.layout().rows;
        for row in bands.meeting(chunk.ys()) {
            self.prepare(tour, row, chunk.xs(), legs);
            let span = bands.span(row);
            for y in span.start.max(chunk.ys().start)..span.end.min(chunk.ys().end) {
                if is_json && chunk.origin.x == window.origin.x {
                    out.push(if y == window.origin.y { b"[" } else { b",[" });
                }
                let room = out
                    .room(chunk.size.cols as usize * self.numerals.longest.max(self.hole.len()) + STAMP_ROOM);
                let len = self.write_row(legs, (y - span.start) as usize, chunk.xs(), room);
                if chunk.xs().end == window.xs().end
                    && (self.format != Format::Table || y + 1 == window.ys().end)
                {
                    room[len - 1] = if is_json { b']' } else { b'\n' };
                }
                out.advance(len);
            }
        }
        if is_json && chunk.bottom_right() == window.bottom_right() {
            out.push(b"]}\n");
        }
    }

    fn prepare<'a>(&mut self, tour: &'a Tour, row: u32, xs: Range<u32>, legs: &mut Vec<Leg<'a>>) {
        let (band, place) = (&mut self.band, Some((tour.seed(), row, xs.clone())));
        if band.place == place {
            return;
        }
        band.place = place;
        band.spans.clear();
        self.printer.clear();
        legs.clear();
        tour.plan.stamps_in(row, xs.clone(), |block, stamps| {
            if stamps.is_empty() {
                band.push_legs(tour, block, &xs, legs);
            }
            let mut done = 0;
            while done < stamps.len() {
                let Some(prepared) = self.printer.add(&stamps[done..], &mut self.numerals) else {
                    band.push_legs(tour, Block { x: block.x + done as u32, ..block }, &xs, legs);
                    done += 1;
                    continue;
                };
                done += prepared.len();
                band.push_prepared(prepared);
            }
        });
    }

    /// Writes columns `xs` of one row of the band, and returns their length.
    #[inline]
    fn write_row(&mut self, legs: &[Leg<'_>], row: usize, xs: Range<u32>, out: &mut [u8]) -> usize {
        let Self { band, numerals, printer, hole, .. } = self;
        band.spans.iter().fold(0, |len, span| match span {
            Span::PreparedTiles(prepared) => len + printer.print(prepared, row, &mut out[len..]),
            Span::Legs(places) => {
                len + write_legs(&legs[places.clone()], row, &xs, numerals, hole, &mut out[len..])
            }
            &Span::Holes(count) => len + write_holes(hole, count, &mut out[len..]),
        })
    }
}

/// The plain way to write a row of one block.
#[inline(never)]
fn write_legs(
    legs: &[Leg<'_>],
    row: usize,
    xs: &Range<u32>,
    numerals: &mut Numerals,
    hole: &[u8],
    out: &mut [u8],
) -> usize {
    let area = legs[0].area;
    let y = area.origin.y + row as u32;
    (area.xs().start.max(xs.start)..area.xs().end.min(xs.end)).fold(0, |len, x| {
        let index = area.index(Cell { y, x });
        let step = legs.iter().fold(0, |step, leg| leg.step_at(index).unwrap_or(step));
        len + if step > 0 {
            numerals.write_one(step, &mut out[len..])
        } else {
            write_holes(hole, 1, &mut out[len..])
        }
    })
}

#[inline(never)]
fn write_holes(hole: &[u8], count: usize, out: &mut [u8]) -> usize {
    let (mut done, len) = (hole.len(), count * hole.len());
    out[..done].copy_from_slice(hole);
    while done < len {
        out.copy_within(..done.min(len - done), done);
        done *= 2;
    }
    len
}

fn json_opening(tour: &Tour) -> String {
    let (Schema { name, version }, Size { rows, cols }) = (schema::TOUR, tour.size());
    let (seed, start, end) = (tour.seed(), tour.start(), tour.end());
    let closed = end.is_hop_from(start);
    format!(r#"{{"format":"{name}","version":{version},"rows":{rows},"cols":{cols},"seed":"{seed}","#)
        + &format!(r#""start":[{start}],"end":[{end}],"closed":{closed},"grid":["#)
}

impl Band {
    #[inline]
    fn push_prepared(&mut self, prepared: PreparedTiles) {
        if let Some(Span::PreparedTiles(last)) = self.spans.last_mut()
            && last.join(&prepared)
        {
            return;
        }
        self.spans.push(Span::PreparedTiles(prepared));
    }

    #[inline(never)]
    fn push_legs<'a>(&mut self, tour: &'a Tour, block: Block, xs: &Range<u32>, legs: &mut Vec<Leg<'a>>) {
        let first = legs.len();
        tour.plan.legs_in(block, |leg| legs.push(leg));
        if first < legs.len() {
            return self.spans.push(Span::Legs(first..legs.len()));
        }
        let span = tour.plan.layout().cols.span(block.x);
        let count = (span.end.min(xs.end) - span.start.max(xs.start)) as usize;
        match self.spans.last_mut() {
            Some(Span::Holes(before)) => *before += count,
            _ => self.spans.push(Span::Holes(count)),
        }
    }
}
