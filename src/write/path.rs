//! A tour as `ROW,COL` lines.

use std::ops::Range;

use super::buffer::Buffer;
use super::numerals::{Numerals, STEP_ROOM};
use crate::{Size, Tour};

/// The bytes in one wide store, which holds any row or column number and the byte after it.
const WIDE: usize = 16;

/// No block has a longer side.
const MAX_BLOCK_SIDE: usize = 32;

/// For each width of block, the row and column of each cell, which spares a division.
static PLACES: [[(u8, u8); 256]; MAX_BLOCK_SIDE] = {
    let mut places = [[(0, 0); 256]; MAX_BLOCK_SIDE];
    let mut index = 256;
    while index < 256 * MAX_BLOCK_SIDE {
        let (cols, cell) = (index / 256, index % 256);
        places[cols][cell] = ((cell / cols) as u8, (cell % cols) as u8);
        index += 1;
    }
    places
};

/// The text of a block's row or column numbers. Consecutive legs mostly share one or the other.
struct Labels {
    numerals: Numerals,
    span: Range<u32>,
    /// One every [`WIDE`] bytes.
    texts: [u8; WIDE * MAX_BLOCK_SIDE + STEP_ROOM],
    lens: [u8; MAX_BLOCK_SIDE],
}

impl Labels {
    fn new(side: u32, suffix: u8) -> Self {
        let numerals = Numerals::new(side.into(), suffix, false);
        Self { numerals, span: 0..0, texts: [0; _], lens: [0; _] }
    }

    #[inline]
    fn cover(&mut self, span: Range<u32>) {
        if self.span != span {
            for ((index, len), coordinate) in self.lens.iter_mut().enumerate().zip(span.clone()) {
                *len =
                    self.numerals.write_one(u64::from(coordinate) + 1, &mut self.texts[WIDE * index..]) as u8;
            }
            self.span = span;
        }
    }

    /// Writes one label and returns its length. The `%` operations change no value, and let the
    /// compiler drop bounds tests.
    #[inline]
    fn write(&self, index: usize, out: &mut [u8]) -> usize {
        out[..WIDE].copy_from_slice(&self.texts[index % MAX_BLOCK_SIDE * WIDE..][..WIDE]);
        usize::from(self.lens[index % MAX_BLOCK_SIDE]) % WIDE
    }
}

pub(super) struct Path {
    rows: Labels,
    cols: Labels,
}

impl Path {
    pub(super) fn new(board: Size) -> Self {
        Self { rows: Labels::new(board.rows, b','), cols: Labels::new(board.cols, b'\n') }
    }

    pub(super) fn write(&mut self, tour: &Tour, steps: Range<u64>, out: &mut Buffer) {
        for leg in tour.plan.legs(steps) {
            self.rows.cover(leg.area.ys());
            self.cols.cover(leg.area.xs());
            let len = self.write_cells(leg.path(), leg.area.size.cols, out.room(2 * WIDE * leg.path().len()));
            out.advance(len);
        }
    }

    #[inline(never)]
    fn write_cells(&self, cells: &[u8], block_cols: u32, out: &mut [u8]) -> usize {
        let places = &PLACES[block_cols as usize];
        cells.iter().fold(0, |len, &cell| {
            let (line, (y, x)) = (&mut out[len..len + 2 * WIDE], places[usize::from(cell)]);
            let row_len = self.rows.write(y.into(), line);
            len + row_len + self.cols.write(x.into(), &mut line[row_len..])
        })
    }
}
