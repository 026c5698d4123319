//! The rows of a tour as text: grid, CSV, a table and JSON.

use std::ops::Range;

use super::Format;
use super::buffer::Buffer;
use super::numerals::Numerals;
use super::row_printer::{self, GROUP_ROOM, Prepared, Row, RowPrinter};
use crate::compose::Run;
use crate::support::schema::{self, Schema};
use crate::{Size, Tour, Window};

/// The printer needs steps from 1,000 up, so it does not pay on a board with fewer cells than this.
const PRINTED_CELLS: u64 = 4_000;

/// Neighbouring blocks that are written in the same way.
enum Span {
    /// Whole tiles, as their places among those that are prepared. Each row lies `tile_cols` cells after the one above.
    Tiles { places: Range<usize>, top: Row, tile_cols: u8 },
    /// Any others, as a grid of integers that begins at `first` among the steps.
    Steps { first: usize, cols: usize },
}

/// Writes one window of the tours of one request.
pub(super) struct Rows {
    numerals: Numerals,
    printer: RowPrinter,
    format: Format,
    window: Window,
    /// The rows that are being written. The steps keep their old length, which spares clearing them.
    spans: Vec<Span>,
    steps: Vec<u64>,
    steps_used: usize,
}

impl Rows {
    pub(super) fn new(format: Format, board: Size, window: Window) -> Self {
        let separator = if format == Format::Grid { b' ' } else { b',' };
        let hole: &[u8] = if format == Format::Json { b"null" } else { b"x" };
        Self {
            numerals: Numerals::new(board.cells(), window.size.cells(), separator, format == Format::Grid, hole),
            printer: RowPrinter::fastest(),
            format,
            window,
            spans: Vec::new(),
            steps: Vec::new(),
            steps_used: 0,
        }
    }

    /// Writes the `chunk` part of the window.
    pub(super) fn write(&mut self, tour: &Tour, chunk: Window, out: &mut Buffer) {
        match self.format {
            _ if chunk.origin != self.window.origin => {}
            Format::Json => out.push(json_opening(tour).as_bytes()),
            Format::Table => out.push(format!("{},{},{},", tour.seed(), tour.start(), tour.end()).as_bytes()),
            _ => {}
        }
        if tour.size().cells() < PRINTED_CELLS || tour.plan.is_narrow(chunk) {
            tour.paint(chunk, self.add_steps(chunk.size), step_of);
            self.write_spans(chunk, &[], out);
        } else {
            let mut prepared = Vec::with_capacity(chunk.size.cols as usize / 5);
            tour.plan.runs(chunk, |run| {
                self.add_run(tour, run, &mut prepared);
                if run.area().xs().end == chunk.xs().end {
                    self.write_spans(Window::spanning(run.area().ys(), chunk.xs()), &prepared, out);
                    prepared.clear();
                }
            });
        }
        if self.format == Format::Json && chunk.bottom_right() == self.window.bottom_right() {
            out.push(b"]}\n");
        }
    }

    /// Adds a span of steps, to be painted.
    fn add_steps(&mut self, size: Size) -> &mut [u64] {
        let first = self.steps_used;
        self.spans.push(Span::Steps { first, cols: size.cols as usize });
        self.steps_used += size.len();
        self.steps.resize(self.steps.len().max(self.steps_used), 0);
        &mut self.steps[first..self.steps_used]
    }

    fn add_run<'a>(&mut self, tour: &Tour, run: &Run<'_, 'a>, prepared: &mut Vec<Prepared<'a>>) {
        let paint = |rows: &mut Self, run: &Run<'_, '_>| tour.paint_run(run, run.area(), rows.add_steps(run.area().size), step_of);
        let Some(stamps) = run.whole() else { return paint(self, run) };
        let (shown, tile_cols, mut done) = (run.shown(), run.size.cols as u8, 0);
        while done < stamps.len() {
            let before = prepared.len();
            let len = row_printer::prepare(&stamps[done..], run.size.len() as u16, shown, &mut self.numerals, prepared);
            let (added, row) = (before..prepared.len(), Row { first: shown[0], cols: run.part.size.cols as u8, len });
            let blocks = added.len().max(1);
            match self.spans.last_mut() {
                _ if added.is_empty() => paint(self, &run.only(done..done + 1)),
                Some(Span::Tiles { places, top, tile_cols: cols }) if (*top, *cols) == (row, tile_cols) => places.end = added.end,
                _ => self.spans.push(Span::Tiles { places: added, top: row, tile_cols }),
            }
            done += blocks;
        }
    }

    /// Writes the spans, which cover `cells`, and forgets them.
    fn write_spans(&mut self, cells: Window, prepared: &[Prepared<'_>], out: &mut Buffer) {
        let Self { numerals, printer, format, window, spans, steps, .. } = self;
        let (is_json, Size { rows, cols }) = (*format == Format::Json, cells.size);
        let (opens_rows, ends_rows) = (is_json && cells.origin.x == window.origin.x, cells.xs().end == window.xs().end);
        let (room, mut at) = (out.room(rows as usize * (cols as usize * numerals.longest + 2) + GROUP_ROOM), 0);
        for (row, y) in cells.ys().enumerate() {
            if opens_rows {
                let opening: &[u8] = if y == window.origin.y { b"[" } else { b",[" };
                room[at..][..opening.len()].copy_from_slice(opening);
                at += opening.len();
            }
            for span in spans.iter() {
                at += match *span {
                    Span::Tiles { ref places, top, tile_cols } => {
                        let row = Row { first: top.first + row as u8 * tile_cols, ..top };
                        printer.print(row, &prepared[places.clone()], &mut room[at..])
                    }
                    Span::Steps { first, cols } => numerals.write_all(&steps[first + row * cols..][..cols], &mut room[at..]),
                };
            }
            if ends_rows && (*format != Format::Table || y + 1 == window.ys().end) {
                room[at - 1] = if is_json { b']' } else { b'\n' };
            }
        }
        out.advance(at);
        self.spans.clear();
        self.steps_used = 0;
    }
}

#[inline(always)]
fn step_of(first: u64, later: u8) -> u64 {
    first + u64::from(later)
}

fn json_opening(tour: &Tour) -> String {
    let (Schema { name, version }, Size { rows, cols }) = (schema::TOUR, tour.size());
    let (seed, start, end) = (tour.seed(), tour.start(), tour.end());
    let closed = end.is_hop_from(start);
    format!(r#"{{"format":"{name}","version":{version},"rows":{rows},"cols":{cols},"seed":"{seed}","#)
        + &format!(r#""start":[{start}],"end":[{end}],"closed":{closed},"grid":["#)
}
