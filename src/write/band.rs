//! Some blocks of one band, made ready to be printed a row of cells at a time.

use std::ops::Range;

use super::numerals::Numerals;
use super::row_printer::{self, Prepared, Row, RowPrinter};
use crate::compose::Run;
use crate::{Tour, Window};

/// Neighbouring blocks that are written in the same way.
enum Span {
    /// Whole tiles, as their places among those that are prepared. Each row lies `tile_cols` cells after the one above.
    Tiles {
        places: Range<usize>,
        top: Row,
        tile_cols: u8,
    },
    /// Any others, as a grid of integers that begins at `first` among the steps.
    Steps { first: usize, cols: usize },
}

#[derive(Default)]
pub(super) struct Band<'a> {
    /// The cells that it covers.
    pub(super) area: Option<Window>,
    spans: Vec<Span>,
    prepared: Vec<Prepared<'a>>,
    steps: Vec<u64>,
}

impl<'a> Band<'a> {
    pub(super) fn clear(&mut self) {
        self.area = None;
        self.spans.clear();
        self.prepared.clear();
        self.steps.clear();
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        self.spans.capacity() * size_of::<Span>()
            + self.prepared.capacity() * size_of::<Prepared<'_>>()
            + self.steps.capacity() * size_of::<u64>()
    }

    /// Adds the run that lies next on the right.
    pub(super) fn add(&mut self, tour: &Tour, run: &Run<'_, 'a>, numerals: &mut Numerals) {
        let area = run.area();
        self.area = Some(Window::spanning(
            area.ys(),
            self.area.unwrap_or(area).origin.x..area.xs().end,
        ));
        let Some(stamps) = run.whole() else {
            return self.paint(tour, run);
        };
        let (shown, tile_cols, mut done) = (run.shown(), run.size.cols as u8, 0);
        while done < stamps.len() {
            let before = self.prepared.len();
            let len = row_printer::prepare(
                &stamps[done..],
                run.size.len() as u16,
                shown,
                numerals,
                &mut self.prepared,
            );
            let (added, row) = (
                before..self.prepared.len(),
                Row {
                    first: shown[0],
                    cols: run.part.size.cols as u8,
                    len,
                },
            );
            let blocks = added.len().max(1);
            match self.spans.last_mut() {
                _ if added.is_empty() => self.paint(tour, &run.only(done..done + 1)),
                Some(Span::Tiles {
                    places,
                    top,
                    tile_cols: cols,
                }) if (*top, *cols) == (row, tile_cols) => places.end = added.end,
                _ => self.spans.push(Span::Tiles {
                    places: added,
                    top: row,
                    tile_cols,
                }),
            }
            done += blocks;
        }
    }

    fn paint(&mut self, tour: &Tour, run: &Run<'_, '_>) {
        let (first, area) = (self.steps.len(), run.area());
        self.spans.push(Span::Steps {
            first,
            cols: area.size.cols as usize,
        });
        self.steps.resize(first + area.size.len(), 0);
        tour.paint_run(run, area, &mut self.steps[first..], step_of);
    }

    /// Prints row `y` of the board, and returns its length.
    #[inline]
    pub(super) fn print(
        &self,
        y: u32,
        printer: RowPrinter,
        numerals: &mut Numerals,
        out: &mut [u8],
    ) -> usize {
        let row = self.area.map_or(0, |area| y - area.origin.y) as usize;
        self.spans.iter().fold(0, |at, span| {
            at + match *span {
                Span::Tiles {
                    ref places,
                    top,
                    tile_cols,
                } => {
                    let row = Row {
                        first: top.first + row as u8 * tile_cols,
                        ..top
                    };
                    printer.print(row, &self.prepared[places.clone()], &mut out[at..])
                }
                Span::Steps { first, cols } => {
                    numerals.write(&self.steps[first + row * cols..][..cols], &mut out[at..])
                }
            }
        })
    }
}

#[inline(always)]
pub(super) fn step_of(first: u64, later: u8) -> u64 {
    first + u64::from(later)
}
