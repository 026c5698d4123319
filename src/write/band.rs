//! A *band* is one row of blocks. This module makes a stretch of one ready to be printed.
//!
//! A tour is known block by block, but text goes out one row of cells at a time, and each such row
//! crosses every block of the band. So the blocks are looked up once and kept, as a list of spans
//! from left to right, and each row of cells is then printed from that list.
//!
//! ```text
//! blocks   | tile | tile | tile | spliced | tile | tile |
//! spans    | Tiles              | Steps   | Tiles       |
//! ```

use std::ops::Range;

use super::numerals::Numerals;
use super::row_printer::{self, Prepared, RowPrinter, TileRow};
use crate::compose::Run;
use crate::{Tour, Window};

/// In text output, some neighbouring blocks of one row of blocks (a *band*) that are printed in the
/// same way.
enum Span {
    /// Whole tiles of one size whose texts have one length. The row printer prints these.
    Tiles {
        /// Where the tiles are in [`Band::prepared`].
        indices: Range<usize>,
        /// The part of each tile that lies in the band's top row of cells.
        top: TileRow,
        /// The full width of each tile, which is the distance from a cell to the one below it.
        tile_cols: u8,
    },
    /// Any other blocks. Their steps are painted as a grid of integers, `cols` wide, that begins
    /// at the index `start` of [`Band::steps`].
    Steps { start: usize, cols: usize },
}

/// Neighbouring blocks from one row of a tour's blocks, ready to be printed as text a row of cells
/// at a time.
#[derive(Default)]
pub(super) struct Band<'a> {
    /// The cells that the band covers, or `None` while it is empty.
    area: Option<Window>,
    /// The blocks, from left to right.
    spans: Vec<Span>,
    /// The tiles of every [`Span::Tiles`].
    prepared: Vec<Prepared<'a>>,
    /// The grids of every [`Span::Steps`].
    steps: Vec<u64>,
}

impl<'a> Band<'a> {
    /// The cells that these blocks cover, or `None` while there are no blocks.
    #[inline]
    pub(super) fn area(&self) -> Option<Window> {
        self.area
    }

    /// Empties this row of blocks, and keeps its allocations for reuse.
    pub(super) fn clear(&mut self) {
        self.area = None;
        self.spans.clear();
        self.prepared.clear();
        self.steps.clear();
    }

    /// The bytes of heap memory held for the blocks that are gathered for printing.
    pub(super) fn heap_bytes(&self) -> usize {
        self.spans.capacity() * size_of::<Span>()
            + self.prepared.capacity() * size_of::<Prepared<'_>>()
            + self.steps.capacity() * size_of::<u64>()
    }

    /// Extends the band with the blocks of `run`, which must lie next to it on the right.
    pub(super) fn add(&mut self, tour: &Tour, run: &Run<'_, 'a>, numerals: &mut Numerals) {
        let run_area = run.area();
        let left = self.area.unwrap_or(run_area).origin.x;
        self.area = Some(Window::spanning(run_area.ys(), left..run_area.xs().end));

        let Some(stamps) = run.whole() else {
            self.add_painted(tour, run);
            return;
        };
        let shown = run.shown();
        let tile_cells = run.size.len() as u16;
        let mut done = 0;
        while done < stamps.len() {
            let rest = &stamps[done..];
            let before = self.prepared.len();
            let text_len = row_printer::prepare(rest, tile_cells, numerals, &mut self.prepared);
            let added = before..self.prepared.len();
            if added.is_empty() {
                // No one prefix serves all the steps of the next tile.
                self.add_painted(tour, &run.only(done..done + 1));
                done += 1;
            } else {
                let top = TileRow {
                    first_cell: shown.first,
                    cols: run.part.size.cols as u8,
                    text_len,
                };
                done += added.len();
                self.add_tiles(added, top, run.size.cols as u8);
            }
        }
    }

    /// Appends tiles to the right end of this row of blocks. `added` is their indices in
    /// [`Self::prepared`], `top` is the part of each that lies in the band's top row of cells, and
    /// `tile_cols` is each one's full width. They extend the last span if it has the same `top` and
    /// `tile_cols`, and otherwise begin a new span.
    #[inline]
    fn add_tiles(&mut self, added: Range<usize>, top: TileRow, tile_cols: u8) {
        if let Some(Span::Tiles {
            indices,
            top: last_top,
            tile_cols: last_tile_cols,
        }) = self.spans.last_mut()
            && *last_top == top
            && *last_tile_cols == tile_cols
        {
            indices.end = added.end;
        } else {
            self.spans.push(Span::Tiles {
                indices: added,
                top,
                tile_cols,
            });
        }
    }

    /// Works out the steps of `run` as plain integers, and appends them to this row of blocks as a
    /// [`Span::Steps`], to be turned into text when the row is printed. This is for blocks that
    /// cannot be printed straight from their stamps.
    fn add_painted(&mut self, tour: &Tour, run: &Run<'_, '_>) {
        let start = self.steps.len();
        let area = run.area();
        let cols = area.size.cols as usize;
        self.spans.push(Span::Steps { start, cols });
        self.steps.resize(start + area.size.len(), 0);
        tour.paint_run(run, area, &mut self.steps[start..], step_of);
    }

    /// Prints the band's cells in row `y` of the board at the start of `out`, and returns the
    /// number of bytes.
    #[inline]
    pub(super) fn print(
        &self,
        y: u32,
        printer: RowPrinter,
        numerals: &mut Numerals,
        out: &mut [u8],
    ) -> usize {
        let row = self.area.map_or(0, |area| y - area.origin.y) as usize;
        let mut written = 0;
        for span in &self.spans {
            let room = &mut out[written..];
            written += match *span {
                Span::Tiles {
                    ref indices,
                    top,
                    tile_cols,
                } => {
                    let first_cell = top.first_cell + row as u8 * tile_cols;
                    let tiles = &self.prepared[indices.clone()];
                    printer.print(TileRow { first_cell, ..top }, tiles, room)
                }
                Span::Steps { start, cols } => {
                    let steps = &self.steps[start + row * cols..][..cols];
                    numerals.write(steps, room)
                }
            };
        }
        written
    }
}

/// Returns `first + offset`. This is the function to give [`Tour::paint`] in order to fill a buffer
/// with steps as plain integers.
#[inline]
pub(super) fn step_of(first: u64, offset: u8) -> u64 {
    first + u64::from(offset)
}
