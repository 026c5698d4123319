//! The rows of a tour as text: grid, CSV, a table and JSON.

use super::Format;
use super::band::{Band, step_of};
use super::buffer::Buffer;
use super::numerals::{Numerals, Words};
use super::row_printer::{GROUP_ROOM, RowPrinter};
use super::table::SeedField;
use crate::support::schema::{self, Schema};
use crate::{Size, Tour, Window};

/// The row printer needs steps from 1,000 up, so it does not pay on a board with fewer cells than this.
const PRINTED_CELLS: u64 = 4_000;

/// What a thread keeps from one job of a tour to the next. Each row of a very wide band is several jobs, and these
/// spare them working out the same blocks again.
#[derive(Default)]
pub(super) struct Held<'a> {
    bands: Vec<Band<'a>>,
    /// For the blocks that there is no room to keep.
    passing: Band<'a>,
}

/// Writes one window of the tours of one request.
pub(super) struct Rows {
    numerals: Numerals,
    /// As from [`Numerals::words`].
    words: Option<Box<Words>>,
    printer: RowPrinter,
    lines: Lines,
    /// The most memory for [`Held`].
    held_bytes: usize,
    steps: Vec<u64>,
}

impl Rows {
    pub(super) fn new(format: Format, board: Size, window: Window, held_bytes: usize) -> Self {
        let separator = if format == Format::Grid { b' ' } else { b',' };
        let hole: &[u8] = if format == Format::Json {
            b"null"
        } else {
            b"x"
        };
        let numerals = Numerals::new(
            board.cells(),
            window.size.cells(),
            separator,
            format == Format::Grid,
            hole,
        );
        let lines = Lines {
            format,
            window,
            longest: numerals.longest,
        };
        Self {
            words: numerals.words(),
            numerals,
            printer: RowPrinter::fastest(),
            lines,
            held_bytes,
            steps: Vec::new(),
        }
    }

    /// Writes the `chunk` part of the window.
    pub(super) fn write<'a>(
        &mut self,
        tour: &'a Tour,
        chunk: Window,
        held: &mut Held<'a>,
        out: &mut Buffer,
    ) {
        let Lines { format, window, .. } = self.lines;
        match format {
            _ if chunk.origin != window.origin => {}
            Format::Json => out.push(json_opening(tour).as_bytes()),
            Format::Table => out.push(table_opening(tour).as_bytes()),
            _ => {}
        }
        if tour.size().cells() < PRINTED_CELLS || tour.runs_go_down(chunk) {
            self.write_steps(tour, chunk, out);
        } else {
            self.write_bands(tour, chunk, held, out);
        }
        if format == Format::Json && chunk.bottom_right() == window.bottom_right() {
            out.push(b"]}\n");
        }
    }

    fn write_steps(&mut self, tour: &Tour, chunk: Window, out: &mut Buffer) {
        let (
            Self {
                numerals,
                words,
                lines,
                steps,
                ..
            },
            cols,
        ) = (self, chunk.size.cols as usize);
        if let Some(words) = words.as_deref().filter(|_| chunk.xs() == lines.window.xs()) {
            // Such texts can be painted as if they were integers.
            let texts = &mut out.room(4 * chunk.size.len()).as_chunks_mut().0[..chunk.size.len()];
            tour.paint(chunk, texts, |first, later| {
                words[first as usize % 1024 + usize::from(later)]
            });
            (1..chunk.size.rows as usize + 1).for_each(|rows| texts[rows * cols - 1][3] = b'\n');
            return out.advance(4 * chunk.size.len());
        }
        steps.resize(chunk.size.len(), 0);
        tour.paint(chunk, steps, step_of);
        lines.write(chunk, out, |y, room| {
            numerals.write(&steps[(y - chunk.origin.y) as usize * cols..][..cols], room)
        });
    }

    #[inline(never)]
    fn write_bands<'a>(
        &mut self,
        tour: &'a Tour,
        chunk: Window,
        held: &mut Held<'a>,
        out: &mut Buffer,
    ) {
        let (
            Self {
                numerals,
                printer,
                lines,
                held_bytes,
                ..
            },
            Held { bands, passing },
        ) = (self, held);
        let rows = tour.layout().rows;
        let whole = lines.window.overlap(Window::spanning(
            rows.span(rows.holding(chunk.origin.y)),
            chunk.xs(),
        ));
        let place = bands
            .iter()
            .position(|band| band.area.is_some_and(|area| area.xs() == chunk.xs()));
        let has_room = || bands.iter().map(Band::bytes).sum::<usize>() < *held_bytes;
        let is_part_of_band =
            whole.size.rows > chunk.size.rows && whole.contains(chunk.bottom_right());
        if is_part_of_band && (place.is_some() || has_room()) {
            let place = place.unwrap_or_else(|| (bands.len(), bands.push(Band::default())).0);
            let band = &mut bands[place];
            if band.area != Some(whole) {
                band.clear();
                tour.for_each_run(whole, |run| band.add(tour, run, numerals));
            }
            return lines.write(chunk, out, |y, room| {
                band.print(y, *printer, numerals, room)
            });
        }
        tour.for_each_run(chunk, |run| {
            passing.add(tour, run, numerals);
            // A single row need not wait for its end, and so stays in the fastest cache.
            if let Some(area) = passing
                .area
                .filter(|area| area.size.rows == 1 || area.xs().end == chunk.xs().end)
            {
                lines.write(area, out, |y, room| {
                    passing.print(y, *printer, numerals, room)
                });
                passing.clear();
            }
        });
    }
}

/// What a format puts round each row of a window.
struct Lines {
    format: Format,
    window: Window,
    /// The most bytes that a cell takes.
    longest: usize,
}

impl Lines {
    /// `print` writes the part of a row that lies in `cells`, with a separator after each, and returns its length.
    #[inline]
    fn write(
        &self,
        cells: Window,
        out: &mut Buffer,
        mut print: impl FnMut(u32, &mut [u8]) -> usize,
    ) {
        let (
            &Self {
                format,
                window,
                longest,
            },
            Size { rows, cols },
        ) = (self, cells.size);
        let is_json = format == Format::Json;
        let (opens_rows, ends_rows) = (
            is_json && cells.origin.x == window.origin.x,
            cells.xs().end == window.xs().end,
        );
        let (room, mut at) = (
            out.room(rows as usize * (cols as usize * longest + 2) + GROUP_ROOM),
            0,
        );
        for y in cells.ys() {
            if opens_rows {
                let opening: &[u8] = if y == window.origin.y { b"[" } else { b",[" };
                room[at..][..opening.len()].copy_from_slice(opening);
                at += opening.len();
            }
            at += print(y, &mut room[at..]);
            if ends_rows && (format != Format::Table || y + 1 == window.ys().end) {
                room[at - 1] = if is_json { b']' } else { b'\n' };
            }
        }
        out.advance(at);
    }
}

fn table_opening(tour: &Tour) -> String {
    format!(
        "{},{},{},",
        SeedField(tour.seed()),
        tour.start(),
        tour.end()
    )
}

fn json_opening(tour: &Tour) -> String {
    let (Schema { name, version }, Size { rows, cols }) = (schema::TOUR, tour.size());
    let (seed, start, end) = (tour.seed(), tour.start(), tour.end());
    let closed = end.is_hop_from(start);
    format!(
        r#"{{"format":"{name}","version":{version},"rows":{rows},"cols":{cols},"seed":"{seed}","#
    ) + &format!(r#""start":[{start}],"end":[{end}],"closed":{closed},"grid":["#)
}
