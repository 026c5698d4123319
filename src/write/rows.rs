//! The rows of a tour as text: grid, CSV and the body of JSON.

use std::ops::Range;

use super::Format;
use super::buffer::Buffer;
use super::numerals::{Numerals, Pattern, STEP_ROOM};
use crate::plan::{Block, Leg};
use crate::{Cell, Tour, Window};

/// One block of a band, ready to be written row by row.
enum Piece {
    /// The tile is copied, so that each row reads memory in order.
    Stamp { pattern: Pattern, rows: [[u8; 5]; 5] },
    /// Its place in [`Band::legs`].
    Legs(Range<u32>),
}

/// The blocks of the band last written. The rows of a very wide band are separate jobs, and share it.
#[derive(Default)]
pub(super) struct Band<'a> {
    place: Option<(u32, Range<u32>)>,
    pieces: Vec<Piece>,
    legs: Vec<Leg<'a>>,
}

pub(super) struct Rows {
    numerals: Numerals,
    is_json: bool,
}

impl Rows {
    pub(super) fn new(format: Format, last_step: u64) -> Self {
        let separator = if format == Format::Grid { b' ' } else { b',' };
        Self {
            numerals: Numerals::new(last_step, separator, format == Format::Grid),
            is_json: format == Format::Json,
        }
    }

    /// Writes the `chunk` part of `window`.
    pub(super) fn write<'a>(
        &mut self,
        tour: &'a Tour,
        window: Window,
        chunk: Window,
        band: &mut Band<'a>,
        out: &mut Buffer,
    ) {
        let bands = tour.plan.layout().rows;
        for row in bands.meeting(chunk.ys()) {
            self.prepare(tour, row, chunk.xs(), band);
            let span = bands.span(row);
            for y in span.start.max(chunk.ys().start)..span.end.min(chunk.ys().end) {
                if self.is_json && chunk.origin.x == window.origin.x {
                    out.push(if y == window.origin.y { b"[" } else { b",[" });
                }
                let room = out.room(STEP_ROOM * chunk.size.cols as usize);
                let len = self.write_row(band, y, (y - span.start) as usize, chunk.xs(), room);
                out.advance(len);
                if chunk.xs().end == window.xs().end {
                    out.retreat();
                    out.push(if self.is_json { b"]" } else { b"\n" });
                }
            }
        }
    }

    fn prepare<'a>(&mut self, tour: &'a Tour, row: u32, xs: Range<u32>, band: &mut Band<'a>) {
        let place = Some((row, xs.clone()));
        if band.place == place {
            return;
        }
        band.place = place;
        band.pieces.clear();
        band.legs.clear();
        tour.plan.stamps_in(row, tour.plan.layout().cols.meeting(xs.clone()), |col, stamp| {
            let shows_whole = xs.start <= 5 * col && 5 * col + 5 <= xs.end;
            if let Some(stamp) = stamp.filter(|_| shows_whole)
                && let Some(pattern) = self.numerals.pattern(stamp.first, 25)
            {
                band.pieces.push(Piece::Stamp { pattern, rows: bytemuck::cast(*stamp.steps) });
            } else {
                band.push_legs(tour, Block { row, col });
            }
        });
    }

    fn write_row(
        &mut self,
        band: &Band<'_>,
        y: u32,
        y_in_band: usize,
        xs: Range<u32>,
        out: &mut [u8],
    ) -> usize {
        let mut len = 0;
        for piece in &band.pieces {
            len += match piece {
                Piece::Stamp { pattern, rows } => {
                    self.numerals.write(pattern, rows[y_in_band], &mut out[len..])
                }
                Piece::Legs(legs) => self.write_legs(
                    &band.legs[legs.start as usize..legs.end as usize],
                    y,
                    &xs,
                    &mut out[len..],
                ),
            };
        }
        len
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

impl<'a> Band<'a> {
    #[inline(never)]
    fn push_legs(&mut self, tour: &'a Tour, block: Block) {
        let first = self.legs.len() as u32;
        tour.plan.legs_in(block, |leg| self.legs.push(leg));
        self.pieces.push(Piece::Legs(first..self.legs.len() as u32));
    }
}
