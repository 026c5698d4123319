//! The rows of a tour as text: grid, CSV and JSON.

use std::ops::Range;

use super::Format;
use super::buffer::Buffer;
use super::numerals::Numerals;
use super::press::{Plates, Press, STAMP_ROOM};
use crate::plan::Block;
use crate::schema::{self, Schema};
use crate::{Size, Tour, Window};

/// Neighbouring blocks that are written in the same way.
enum Span {
    Plates(Plates),
    /// The plain way, for a margin, a splice, a carry, or a block that the window cuts. Its part of the window
    /// has this width, and lies in [`Band::steps`] from `first` on.
    Cells {
        first: usize,
        width: usize,
    },
}

/// The blocks of the band last written. The rows of a very wide band are separate jobs, and share it.
#[derive(Default)]
struct Band {
    /// The tour's seed, the row of blocks, and the columns of cells.
    place: Option<(u64, u32, Range<u32>)>,
    spans: Vec<Span>,
    steps: Vec<u64>,
}

/// Writes one window of the tours of one request.
pub(super) struct Rows {
    numerals: Numerals,
    press: Press,
    band: Band,
    is_json: bool,
    window: Window,
}

impl Rows {
    pub(super) fn new(format: Format, board: Size, window: Window) -> Self {
        let separator = if format == Format::Grid { b' ' } else { b',' };
        Self {
            numerals: Numerals::new(board.cells(), separator, format == Format::Grid),
            press: Press::fastest(),
            band: Band::default(),
            is_json: format == Format::Json,
            window,
        }
    }

    /// Writes the `chunk` part of the window.
    pub(super) fn write(&mut self, tour: &Tour, chunk: Window, out: &mut Buffer) {
        let window = self.window;
        if self.is_json && chunk.origin == window.origin {
            out.push(json_opening(tour).as_bytes());
        }
        let bands = tour.plan.layout().rows;
        for row in bands.meeting(chunk.ys()) {
            self.prepare(tour, row, chunk.xs());
            let span = bands.span(row);
            for y in span.start.max(chunk.ys().start)..span.end.min(chunk.ys().end) {
                if self.is_json && chunk.origin.x == window.origin.x {
                    out.push(if y == window.origin.y { b"[" } else { b",[" });
                }
                let room = out.room(chunk.size.cols as usize * self.numerals.longest + STAMP_ROOM);
                let len = self.write_row((y - span.start) as usize, room);
                if chunk.xs().end == window.xs().end {
                    room[len - 1] = if self.is_json { b']' } else { b'\n' };
                }
                out.advance(len);
            }
        }
        if self.is_json && chunk.bottom_right() == window.bottom_right() {
            out.push(b"]}\n");
        }
    }

    fn prepare(&mut self, tour: &Tour, row: u32, xs: Range<u32>) {
        let (band, place) = (&mut self.band, Some((tour.seed(), row, xs.clone())));
        if band.place == place {
            return;
        }
        band.place = place;
        band.spans.clear();
        self.press.clear();
        band.steps.clear();
        tour.plan.stamps_in(row, xs.clone(), |block, stamps| {
            if stamps.is_empty() {
                band.push_cells(tour, block, &xs);
            }
            let mut done = 0;
            while done < stamps.len() {
                let Some(plates) = self.press.add(&stamps[done..], &mut self.numerals) else {
                    band.push_cells(tour, Block { x: block.x + done as u32, ..block }, &xs);
                    done += 1;
                    continue;
                };
                done += plates.len();
                band.push_plates(plates);
            }
        });
    }

    /// Writes one row of the band, and returns its length.
    #[inline]
    fn write_row(&mut self, row: usize, out: &mut [u8]) -> usize {
        let Self { band, numerals, press, .. } = self;
        band.spans.iter().fold(0, |len, span| match *span {
            Span::Plates(ref plates) => len + press.print(plates, row, &mut out[len..]),
            Span::Cells { first, width } => {
                let steps = band.steps[first + row * width..][..width].iter();
                steps.fold(len, |len, &step| len + numerals.write_one(step, &mut out[len..]))
            }
        })
    }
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
    fn push_plates(&mut self, plates: Plates) {
        if let Some(Span::Plates(last)) = self.spans.last_mut()
            && last.join(&plates)
        {
            return;
        }
        self.spans.push(Span::Plates(plates));
    }

    #[inline(never)]
    fn push_cells(&mut self, tour: &Tour, block: Block, xs: &Range<u32>) {
        let (area, first) = (tour.plan.layout().area(block), self.steps.len());
        let shown = area.overlap(Window::spanning(area.ys(), xs.clone()));
        self.steps.resize(first + shown.size.len(), 0);
        tour.paint_legs(block, shown, &mut self.steps[first..], |step| step);
        self.spans.push(Span::Cells { first, width: shown.size.cols as usize });
    }
}
