//! A tour as `ROW,COL` lines.

use std::ops::Range;

use prefetch_index::prefetch_index;

use super::buffer::Buffer;
use super::numerals::{LANE, Numerals, STEP_ROOM};
use crate::{Leg, Size, Tour};

/// The labels of a side up to this long are all worked out at the start.
const KEPT_LABELS: u32 = 1 << 16;

/// So many bytes hold the label of a number under ten million, and are quicker to copy than a whole vector.
const WORD: usize = 8;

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

/// A row or column number and the byte after it. The last byte is their length.
type Label = [u8; LANE];

fn len_of(label: &Label) -> usize {
    usize::from(label[LANE - 1]) % LANE
}

/// The labels of some rows or columns.
struct Labels {
    numerals: Numerals,
    span: Range<u32>,
    labels: Vec<Label>,
}

impl Labels {
    fn new(side: u32, separator: u8) -> Self {
        let mut labels = Self {
            numerals: Numerals::new(side.into(), 0, separator, false, b""),
            span: 0..0,
            labels: Vec::new(),
        };
        labels.hold(0..if side <= KEPT_LABELS { side } else { 0 });
        labels
    }

    #[inline(always)]
    fn of(&mut self, span: Range<u32>) -> &[Label] {
        if span.start < self.span.start || span.end > self.span.end {
            self.hold(span.clone());
        }
        &self.labels[(span.start - self.span.start) as usize..][..span.len()]
    }

    #[inline(never)]
    fn hold(&mut self, span: Range<u32>) {
        self.labels.resize(span.len() + STEP_ROOM / LANE, [0; _]);
        for (index, coordinate) in span.clone().enumerate() {
            let room = self.labels[index..].as_flattened_mut();
            room[LANE - 1] = self.numerals.write(&[u64::from(coordinate) + 1], room) as u8;
        }
        self.span = span;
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
        let mut legs = Vec::new();
        while !steps.is_empty() {
            tour.plan.next_legs(&mut steps, &mut legs);
            self.write_legs(&legs, out);
        }
    }

    #[inline(never)]
    fn write_legs(&mut self, legs: &[Leg<'_>], out: &mut Buffer) {
        for (index, leg) in legs.iter().enumerate() {
            if let Some(later) = legs.get(index + 2) {
                // Tiles are drawn at random, so few are in the processor's fastest cache.
                [0, 24].into_iter().for_each(|step| prefetch_index(later.tile.path, step));
            }
            let (rows, cols) = (self.rows.of(leg.area.ys()), self.cols.of(leg.area.xs()));
            let lens = |labels: &[Label]| [&labels[0], &labels[labels.len() - 1]].map(len_of);
            let room = out.room(2 * LANE * leg.path().len());
            // The processor runs much further ahead if it need not load a label to know where the next one goes.
            let len = match (lens(rows), lens(cols)) {
                ([row, last_row], [col, last_col]) if row != last_row || col != last_col => {
                    write_lines::<LANE>(leg, rows, cols, room, |row, col| [row, col].map(len_of))
                }
                ([row @ ..=WORD, _], [col @ ..=WORD, _]) => {
                    write_lines::<WORD>(leg, rows, cols, room, |_, _| [row, col])
                }
                ([row, _], [col, _]) => write_lines::<LANE>(leg, rows, cols, room, |_, _| [row, col]),
            };
            out.advance(len);
        }
    }
}

/// Copies so many `BYTES` of each label, and the next overwrites what was too much. It gives the length of the lines.
#[inline(always)]
fn write_lines<const BYTES: usize>(
    leg: &Leg<'_>,
    rows: &[Label],
    cols: &[Label],
    out: &mut [u8],
    lens: impl Fn(&Label, &Label) -> [usize; 2],
) -> usize {
    let places = &PLACES[cols.len()];
    leg.path().iter().fold(0, |at, &cell| {
        let (line, (y, x)) = (&mut out[at..][..2 * LANE], places[usize::from(cell)]);
        let (row, col) = (&rows[usize::from(y)], &cols[usize::from(x)]);
        let [row_len, col_len] = lens(row, col);
        line[..BYTES].copy_from_slice(&row[..BYTES]);
        line[row_len..][..BYTES].copy_from_slice(&col[..BYTES]);
        at + (row_len + col_len)
    })
}
