//! The rows of a tour as text: grid, CSV and JSON.

use std::ops::Range;

use super::Format;
use super::buffer::Buffer;
use super::numerals::{Numerals, Prefix, StampCopy};
use crate::plan::{Block, Leg, Stamp};
use crate::schema::{self, Schema};
use crate::{Cell, Size, Tour, Window};

/// Neighbouring blocks that are written in the same way.
enum Span {
    /// Their place in [`Band::stamps`].
    Stamps(Prefix, Range<usize>),
    /// One block, and its place in [`Band::legs`].
    Legs(Range<usize>),
}

/// The blocks of the band last written. The rows of a very wide band are separate jobs, and share it.
#[derive(Default)]
pub(super) struct Band<'a> {
    place: Option<(u32, Range<u32>)>,
    spans: Vec<Span>,
    stamps: Vec<StampCopy>,
    legs: Vec<Leg<'a>>,
}

/// Writes one window of the tours of one board.
pub(super) struct Rows {
    numerals: Numerals,
    is_json: bool,
    window: Window,
}

impl Rows {
    pub(super) fn new(format: Format, board: Size, window: Window) -> Self {
        let separator = if format == Format::Grid { b' ' } else { b',' };
        Self {
            numerals: Numerals::new(board.cells(), separator, format == Format::Grid),
            is_json: format == Format::Json,
            window,
        }
    }

    /// Writes the `chunk` part of the window.
    pub(super) fn write<'a>(&mut self, tour: &'a Tour, chunk: Window, band: &mut Band<'a>, out: &mut Buffer) {
        let window = self.window;
        if self.is_json && chunk.origin == window.origin {
            out.push(json_opening(tour).as_bytes());
        }
        let bands = tour.plan.layout().rows;
        for row in bands.meeting(chunk.ys()) {
            self.prepare(tour, row, chunk.xs(), band);
            let span = bands.span(row);
            for y in span.start.max(chunk.ys().start)..span.end.min(chunk.ys().end) {
                if self.is_json && chunk.origin.x == window.origin.x {
                    out.push(if y == window.origin.y { b"[" } else { b",[" });
                }
                let room = out.room(self.numerals.room_for(chunk.size.cols as usize));
                let len = write_row(self, band, y, (y - span.start) as usize, chunk.xs(), room);
                out.advance(len);
                if chunk.xs().end == window.xs().end {
                    out.retreat();
                    out.push(if self.is_json { b"]" } else { b"\n" });
                }
            }
        }
        if self.is_json && chunk.bottom_right() == window.bottom_right() {
            out.push(b"]}\n");
        }
    }

    fn prepare<'a>(&mut self, tour: &'a Tour, row: u32, xs: Range<u32>, band: &mut Band<'a>) {
        let place = Some((row, xs.clone()));
        if band.place == place {
            return;
        }
        band.place = place;
        band.spans.clear();
        band.stamps.clear();
        band.legs.clear();
        tour.plan.stamps_in(row, xs, |mut block, mut stamps| {
            if stamps.is_empty() {
                band.push_legs(tour, block);
            }
            while let Some(stamp) = stamps.first() {
                let taken = if let Some(prefix) = self.numerals.prefix_for(stamp) {
                    let served = stamps.iter().take_while(|stamp| prefix.serves(stamp)).count();
                    band.push_stamps(prefix, &stamps[..served]);
                    served
                } else {
                    band.push_legs(tour, block);
                    1
                };
                stamps = &stamps[taken..];
                block.x += taken as u32;
            }
        });
    }

    /// The plain way, for margins, splices, carries, and blocks that the window cuts.
    #[inline(never)]
    fn write_legs(&mut self, legs: &[Leg<'_>], y: u32, xs: &Range<u32>, out: &mut [u8]) -> usize {
        let area = legs[0].area;
        let mut len = 0;
        for x in area.xs().start.max(xs.start)..area.xs().end.min(xs.end) {
            let index = area.index(Cell { y, x });
            let step = legs.iter().fold(0, |step, leg| leg.step_at(index).unwrap_or(step));
            len += self.numerals.write_one(step, &mut out[len..]);
        }
        len
    }
}

/// Writes row `y` of the board, which is row `tile_row` of the band, and returns its length.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn write_row(
    rows: &mut Rows,
    band: &Band<'_>,
    y: u32,
    tile_row: usize,
    xs: Range<u32>,
    out: &mut [u8],
) -> usize {
    let mut len = 0;
    for span in &band.spans {
        len += match span {
            Span::Stamps(prefix, stamps) => {
                rows.numerals.write_stamps(prefix, &band.stamps[stamps.clone()], tile_row, &mut out[len..])
            }
            Span::Legs(legs) => rows.write_legs(&band.legs[legs.clone()], y, &xs, &mut out[len..]),
        };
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

impl<'a> Band<'a> {
    fn push_stamps(&mut self, prefix: &Prefix, stamps: &[Stamp<'_>]) {
        let first = self.stamps.len();
        self.stamps.extend(stamps.iter().map(StampCopy::from));
        match self.spans.last_mut() {
            Some(Span::Stamps(last, range)) if last.serves(&stamps[0]) && stamps.len() == 1 => range.end += 1,
            _ => self.spans.push(Span::Stamps(prefix.clone(), first..self.stamps.len())),
        }
    }

    #[inline(never)]
    fn push_legs(&mut self, tour: &'a Tour, block: Block) {
        let first = self.legs.len();
        tour.plan.legs_in(block, |leg| self.legs.push(leg));
        self.spans.push(Span::Legs(first..self.legs.len()));
    }
}
