//! A tour as `ROW,COL` lines.

use std::ops::Range;

use prefetch_index::prefetch_index;

use super::buffer::Buffer;
use super::numerals::{Numerals, STEP_ROOM};
use crate::{Leg, Size, Tour};

/// The bytes that hold any row or column number and the byte after it, and those that hold one under ten million.
const WIDE: usize = 16;
const NARROW: usize = 8;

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
        let numerals = Numerals::new(side.into(), 0, suffix, false, b"");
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
    fn write<const BYTES: usize>(&self, index: u8, out: &mut [u8]) -> usize {
        let index = usize::from(index) % MAX_BLOCK_SIDE;
        out[..BYTES].copy_from_slice(&self.texts[index * WIDE..][..BYTES]);
        usize::from(self.lens[index]) % WIDE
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

    pub(super) fn write(&mut self, tour: &Tour, mut steps: Range<u64>, out: &mut Buffer) {
        let (is_narrow, mut legs) = (self.rows.numerals.longest.max(self.cols.numerals.longest) <= NARROW, Vec::new());
        while !steps.is_empty() {
            tour.plan.next_legs(&mut steps, &mut legs);
            if is_narrow { self.write_legs::<NARROW>(&legs, out) } else { self.write_legs::<WIDE>(&legs, out) }
        }
    }

    #[inline(never)]
    fn write_legs<const BYTES: usize>(&mut self, legs: &[Leg<'_>], out: &mut Buffer) {
        for (index, leg) in legs.iter().enumerate() {
            // Tiles are drawn at random, so few are in the processor's fastest cache.
            legs.get(index + 2).into_iter().for_each(|later| [0, 24].into_iter().for_each(|step| prefetch_index(later.tile.path, step)));
            self.rows.cover(leg.area.ys());
            self.cols.cover(leg.area.xs());
            let (places, room) = (&PLACES[leg.area.size.cols as usize], out.room(2 * WIDE * leg.path().len()));
            let len = leg.path().iter().fold(0, |len, &cell| {
                let (line, (y, x)) = (&mut room[len..len + 2 * WIDE], places[usize::from(cell)]);
                let row_len = self.rows.write::<BYTES>(y, line);
                len + (row_len + self.cols.write::<BYTES>(x, &mut line[row_len..]))
            });
            out.advance(len);
        }
    }
}
