//! A tour as `ROW,COL` lines.

use std::ops::Range;

use prefetch_index::prefetch_index;
use wide::u8x16;

use super::buffer::Buffer;
use super::numerals::{LANE, Numerals, STEP_ROOM};
use crate::{Leg, Size, Tour};

/// The labels of a side up to this long are all worked out at the start.
const KEPT_LABELS: u32 = 1 << 16;

/// So many bytes hold the label of a number under ten million.
const HALF: usize = LANE / 2;

/// No block has a longer side.
const MAX_BLOCK_SIDE: usize = 32;

/// For each width of block, the row and column of each cell, times [`HALF`]. That spares a division, and the
/// processor doubles them for nothing.
static PLACES: [[[u8; 2]; 256]; MAX_BLOCK_SIDE] = {
    let mut places = [[[0; 2]; 256]; MAX_BLOCK_SIDE];
    let mut index = 256;
    while index < 256 * MAX_BLOCK_SIDE {
        let (cols, cell) = (index / 256, index % 256);
        places[cols][cell] = [(cell / cols * HALF) as u8, (cell % cols * HALF) as u8];
        index += 1;
    }
    places
};

/// Labels with room for any of [`PLACES`], so that a look-up needs no bounds test.
type Texts = [u8; (MAX_BLOCK_SIDE + 1) * LANE];

/// The labels of some rows or columns. Each is a number and the byte after it.
struct Labels {
    numerals: Numerals,
    span: Range<u32>,
    /// A vector of zeros, and then one for each label, filled up with zeros.
    texts: Vec<u8>,
    lens: Vec<u8>,
}

impl Labels {
    fn new(side: u32, separator: u8) -> Self {
        let numerals = Numerals::new(side.into(), 0, separator, false, b"");
        let mut labels = Self {
            numerals,
            span: 0..0,
            texts: Vec::new(),
            lens: Vec::new(),
        };
        labels.hold(0..if side <= KEPT_LABELS { side } else { 0 });
        labels
    }

    #[inline(always)]
    fn of(&mut self, span: Range<u32>) -> Side<'_> {
        if span.start < self.span.start || span.end > self.span.end {
            self.hold(span.clone());
        }
        let first = (span.start - self.span.start) as usize;
        Side {
            texts: &self.texts[first * LANE..],
            lens: &self.lens[first..][..span.len()],
        }
    }

    #[inline(never)]
    fn hold(&mut self, span: Range<u32>) {
        self.texts
            .resize((1 + span.len()) * LANE + size_of::<Texts>(), 0);
        self.lens.clear();
        for (coordinate, text) in span
            .clone()
            .zip(&mut self.texts.as_chunks_mut::<LANE>().0[1..])
        {
            let mut room = [0; STEP_ROOM];
            let len = self.numerals.write(&[u64::from(coordinate) + 1], &mut room);
            *text = std::array::from_fn(|at| if at < len { room[at] } else { 0 });
            self.lens.push(len as u8);
        }
        self.span = span;
    }
}

/// The labels of one side of a block.
#[derive(Clone, Copy)]
struct Side<'a> {
    /// From the vector before the first.
    texts: &'a [u8],
    lens: &'a [u8],
}

impl<'a> Side<'a> {
    /// The length of every label, if they share one of at most [`HALF`]. No earlier label is longer.
    #[inline(always)]
    fn short_len(self) -> Option<usize> {
        Some(usize::from(self.lens[0]))
            .filter(|&len| len <= HALF && self.lens.last() == self.lens.first())
    }

    /// Looks up the label at one of [`PLACES`], with so many bytes `before` it.
    #[inline(always)]
    fn texts(self, before: usize) -> impl Fn(u8) -> [u8; LANE] + use<'a> {
        let texts: &Texts = self.texts[LANE - before..]
            .first_chunk()
            .expect("there is room after the last");
        move |place| {
            *texts[2 * usize::from(place)..]
                .first_chunk()
                .expect("there is room for any place")
        }
    }
}

pub(super) struct Path {
    rows: Labels,
    cols: Labels,
}

impl Path {
    pub(super) fn new(board: Size) -> Self {
        Self {
            rows: Labels::new(board.rows, b','),
            cols: Labels::new(board.cols, b'\n'),
        }
    }

    pub(super) fn write(&mut self, tour: &Tour, mut steps: Range<u64>, out: &mut Buffer) {
        let mut legs = Vec::new();
        while !steps.is_empty() {
            tour.next_legs(&mut steps, &mut legs);
            self.write_legs(&legs, out);
        }
    }

    #[inline(never)]
    fn write_legs(&mut self, legs: &[Leg<'_>], out: &mut Buffer) {
        for (index, leg) in legs.iter().enumerate() {
            if let Some(later) = legs.get(index + 2) {
                // Tiles are drawn at random, so few are in the processor's fastest cache.
                [0, 24]
                    .into_iter()
                    .for_each(|step| prefetch_index(later.tile.path, step));
            }
            let (rows, cols) = (self.rows.of(leg.area.ys()), self.cols.of(leg.area.xs()));
            let room = out.room(2 * LANE * leg.path().len());
            let len = match (rows.short_len(), cols.short_len()) {
                (Some(row_len), Some(col_len)) => {
                    short_lines(leg.path(), rows, cols, [row_len, col_len], room)
                }
                _ => any_lines(leg.path(), rows, cols, room),
            };
            out.advance(len);
        }
    }
}

/// Writes the lines of some `cells` of a block, and gives their length.
fn any_lines(cells: &[u8], rows: Side<'_>, cols: Side<'_>, out: &mut [u8]) -> usize {
    let (places, row, col) = (&PLACES[cols.lens.len()], rows.texts(0), cols.texts(0));
    cells.iter().fold(0, |at, &cell| {
        let [y, x] = places[usize::from(cell)];
        let [row_len, col_len] = [
            rows.lens[usize::from(y) / HALF],
            cols.lens[usize::from(x) / HALF],
        ]
        .map(usize::from);
        out[at..][..LANE].copy_from_slice(&row(y));
        out[at + row_len..][..LANE].copy_from_slice(&col(x));
        at + row_len + col_len
    })
}

/// The same where all lines are alike and fit a vector. Zeros lie before a short label, so it can be read at the place
/// that it is to have in its line.
#[inline(always)]
fn short_lines(
    cells: &[u8],
    rows: Side<'_>,
    cols: Side<'_>,
    lens: [usize; 2],
    out: &mut [u8],
) -> usize {
    let (places, row, col) = (&PLACES[cols.lens.len()], rows.texts(0), cols.texts(lens[0]));
    let (line_len, (groups, rest)) = (LANE.min(lens[0] + lens[1]), cells.as_chunks::<5>());
    let mut write = |done: usize, cells: &[u8]| {
        let room = &mut out[done * line_len..][..cells.len() * LANE];
        for (index, &cell) in cells.iter().enumerate() {
            let [y, x] = &places[usize::from(cell)];
            let line = u8x16::from_array(row(*y)) | u8x16::from_array(col(*x));
            room[index * line_len..][..LANE].copy_from_slice(line.as_array());
        }
    };
    // With a constant length the compiler unrolls it, and tests the bounds once.
    groups
        .iter()
        .enumerate()
        .for_each(|(index, group)| write(5 * index, group));
    write(5 * groups.len(), rest);
    cells.len() * line_len
}
