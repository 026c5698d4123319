//! A tour as `ROW,COL` lines, one for each step.
//!
//! The lines are in step order, so this writer follows the tour leg by leg, and shares nothing
//! with `rows.rs` but the spelling of a number.
//!
//! No number is formatted for a line. Each row of the board has a *label* such as `12,` and each
//! column one such as `7\n`, and these are worked out beforehand. Each label fills a 16-byte
//! vector with zeros after it. Reading a column's label from a few bytes early therefore moves it
//! to the right, and one bitwise `|` makes the line:
//!
//! ```text
//! the row's label                     1 2 , . .  . .      (a dot is a zero byte)
//! the column's, read 3 bytes early    . . . 7 \n . .
//! the line                            1 2 , 7 \n . .
//! ```
//!
//! That is [`write_uniform_lines`]. [`write_any_lines`] takes two stores for a line, and stays for
//! the blocks whose labels are long or differ in length.

use std::ops::Range;

use wide::u8x16;

use super::buffer::Buffer;
use super::numerals::{LANE, Notation, Numerals, Padding, STEP_ROOM};
use crate::{Leg, Size, Tour};

/// In the format `path`, the most rows, or columns, whose numbers are all turned into text in
/// advance. If a board has more, the numbers are turned into text for each block as it is reached.
const MAX_KEPT_LABELS: u32 = 1 << 16;

/// The bytes in half a 16-byte vector. In the format `path`, they hold any row or column number
/// under ten million, with its separator.
const HALF_LANE: usize = LANE / 2;

/// The bytes of output that must be free for writing one `ROW,COL` line: a 16-byte vector for each
/// of its two numbers.
const LINE_ROOM: usize = 2 * LANE;

/// An exclusive upper bound on the cells along a side of a block, which sizes the tables for
/// writing `ROW,COL` lines.
const MAX_BLOCK_SIDE: usize = 32;

/// A bound on the number of cells in a block, since a cell's index in its tile is a byte.
const MAX_BLOCK_CELLS: usize = 256;

/// The number of `ROW,COL` lines that are written in one unrolled group. It divides a 5x5 tile's 25
/// steps.
const GROUP: usize = 5;

/// In the format `path`, a cell's row and column within its block, each multiplied by [`HALF_LANE`]
/// (8). The texts of row and column numbers lie 16 bytes apart in their tables, so twice each value
/// is an offset there. The processor does that doubling at no cost, as part of a load.
type Place = [u8; 2];

/// `PLACES[cols][cell]` is the [`Place`], or scaled row and column, of the cell with that index in
/// a block that is `cols` wide. The table spares a division for each `ROW,COL` line.
static PLACES: [[Place; MAX_BLOCK_CELLS]; MAX_BLOCK_SIDE] = {
    let mut places = [[[0; 2]; _]; _];
    let mut cols = 1;
    while cols < MAX_BLOCK_SIDE {
        let mut cell = 0;
        while cell < MAX_BLOCK_CELLS {
            let row = cell / cols;
            let col = cell % cols;
            places[cols][cell] = [(row * HALF_LANE) as u8, (col * HALF_LANE) as u8];
            cell += 1;
        }
        cols += 1;
    }
    places
};

/// For writing `ROW,COL` lines, the texts of consecutive row or column numbers, in 16 bytes each.
/// It is long enough that looking up any [`Place`] in it needs no bounds check.
type LabelBytes = [u8; (MAX_BLOCK_SIDE + 1) * LANE];

/// For writing `ROW,COL` lines, the *labels* of a range of the board's rows, or of its columns. A
/// label is the row's or the column's number, counted from 1, as text with its separator: `12,` for
/// a row, or `7` and a newline for a column.
struct Labels {
    numerals: Numerals,
    /// The rows or columns, counted from 0, whose labels are held.
    span: Range<u32>,
    /// A vector of zeros, then a vector for each label with zeros after its text, then spare room.
    texts: Vec<u8>,
    /// The length of each label.
    lens: Vec<u8>,
}

impl Labels {
    /// Prepares the texts of the row or column numbers in `ROW,COL` lines, for a side of the board
    /// that is `side` cells long. Each text ends with `separator`.
    fn new(side: u32, separator: u8) -> Self {
        let notation = Notation {
            padding: Padding::None,
            separator,
            hole: b"",
        };
        // Labels are spelled in order, so the smallest cache of prefixes is enough.
        let expected_steps = 0;
        let mut labels = Self {
            numerals: Numerals::new(side.into(), expected_steps, notation),
            span: 0..0,
            texts: Vec::new(),
            lens: Vec::new(),
        };
        let kept = if side <= MAX_KEPT_LABELS { side } else { 0 };
        labels.spell(0..kept);
        labels
    }

    /// The texts that `ROW,COL` lines use for `span`, the rows or columns of one block. They are
    /// worked out if they are not already held.
    #[inline]
    fn of_block(&mut self, span: Range<u32>) -> BlockLabels<'_> {
        if span.start < self.span.start || span.end > self.span.end {
            self.spell(span.clone());
        }
        let first = (span.start - self.span.start) as usize;
        BlockLabels {
            texts: &self.texts[first * LANE..],
            lens: &self.lens[first..][..span.len()],
        }
    }

    /// Replaces the texts that are held for `ROW,COL` lines with those of the row or column numbers
    /// in `span`.
    #[inline(never)]
    fn spell(&mut self, span: Range<u32>) {
        let bytes = (1 + span.len()) * LANE + size_of::<LabelBytes>();
        self.texts.resize(bytes, 0);
        self.lens.clear();
        let (vectors, _) = self.texts.as_chunks_mut::<LANE>();
        for (coordinate, text) in span.clone().zip(&mut vectors[1..]) {
            let mut room = [0; STEP_ROOM];
            let len = self.numerals.write(&[u64::from(coordinate) + 1], &mut room);
            *text = std::array::from_fn(|index| if index < len { room[index] } else { 0 });
            self.lens.push(len as u8);
        }
        self.span = span;
    }
}

/// For writing `ROW,COL` lines, the texts of the numbers of one block's rows (such as `12,`), or of
/// its columns.
#[derive(Clone, Copy)]
struct BlockLabels<'a> {
    /// A vector for each label, beginning with the vector before the block's first label.
    texts: &'a [u8],
    /// The length of each of the block's labels.
    lens: &'a [u8],
}

impl<'a> BlockLabels<'a> {
    /// The length in bytes that all these texts of a block's row numbers, or column numbers, have
    /// in common. It is `None` if they differ in length, as `9,` and `10,` do, or are longer than 8
    /// bytes.
    ///
    /// Within that limit, each text has at least 8 zero bytes before it in the table, which writing
    /// a line with one store relies on.
    #[inline]
    fn uniform_len(self) -> Option<usize> {
        let len = usize::from(self.lens[0]);
        if len <= HALF_LANE && self.lens.last() == self.lens.first() {
            Some(len)
        } else {
            None
        }
    }

    /// For writing `ROW,COL` lines, returns a function that looks up the text of one of the block's
    /// row or column numbers. The function takes the row or the column from a [`Place`], and
    /// returns 16 bytes in which the text is moved right by `indent` bytes and has zeros round it.
    #[inline]
    fn lookup(self, indent: usize) -> impl Fn(u8) -> [u8; LANE] + use<'a> {
        let texts: &LabelBytes = self.texts[LANE - indent..]
            .first_chunk()
            .expect("there is room after the last");
        move |place| {
            *texts[2 * usize::from(place)..]
                .first_chunk()
                .expect("there is room for any place")
        }
    }
}

/// Writes the steps of any tours of one board as `ROW,COL` lines.
pub(super) struct PathWriter {
    rows: Labels,
    cols: Labels,
}

impl PathWriter {
    pub(super) fn new(board: Size) -> Self {
        Self {
            rows: Labels::new(board.rows, b','),
            cols: Labels::new(board.cols, b'\n'),
        }
    }

    /// Appends a `ROW,COL` line to `out` for each of the `steps` of `tour`.
    pub(super) fn write(&mut self, tour: &Tour, mut steps: Range<u64>, out: &mut Buffer) {
        let mut legs = Vec::new();
        while !steps.is_empty() {
            tour.next_legs(&mut steps, &mut legs);
            self.write_legs(&legs, out);
        }
    }

    /// Appends a `ROW,COL` line to `out` for each step of `legs`.
    #[inline(never)]
    fn write_legs(&mut self, legs: &[Leg<'_>], out: &mut Buffer) {
        for leg in legs {
            let rows = self.rows.of_block(leg.area.ys());
            let cols = self.cols.of_block(leg.area.xs());
            let room = out.room(LINE_ROOM * leg.path().len());
            let written = match (rows.uniform_len(), cols.uniform_len()) {
                (Some(row_len), Some(col_len)) => {
                    write_uniform_lines(leg.path(), rows, cols, row_len, col_len, room)
                }
                _ => write_any_lines(leg.path(), rows, cols, room),
            };
            out.advance(written);
        }
    }
}

/// Writes a `ROW,COL` line at the start of `out` for each of `cells`, and returns the number of
/// bytes. `cells` are indices in a block. `rows` and `cols` hold the texts of its row and column
/// numbers, which may have any lengths.
fn write_any_lines(
    cells: &[u8],
    rows: BlockLabels<'_>,
    cols: BlockLabels<'_>,
    out: &mut [u8],
) -> usize {
    let places = &PLACES[cols.lens.len()];
    let row_label = rows.lookup(0);
    let col_label = cols.lookup(0);
    let mut written = 0;
    for &cell in cells {
        let [row, col] = places[usize::from(cell)];
        let row_len = usize::from(rows.lens[usize::from(row) / HALF_LANE]);
        let col_len = usize::from(cols.lens[usize::from(col) / HALF_LANE]);
        let room = &mut out[written..][..LINE_ROOM];
        room[..LANE].copy_from_slice(&row_label(row));
        room[row_len..][..LANE].copy_from_slice(&col_label(col));
        written += row_len + col_len;
    }
    written
}

/// Writes a `ROW,COL` line at the start of `out` for each of `cells`, with one vector store for a
/// line, and returns the number of bytes. `cells` are indices in a block. `rows` holds the texts of
/// the block's row numbers, which must each be `row_len` bytes long, and `cols` those of its column
/// numbers, each `col_len` long. Neither length may exceed 8.
#[inline]
fn write_uniform_lines(
    cells: &[u8],
    rows: BlockLabels<'_>,
    cols: BlockLabels<'_>,
    row_len: usize,
    col_len: usize,
    out: &mut [u8],
) -> usize {
    let places = &PLACES[cols.lens.len()];
    let row_label = rows.lookup(0);
    let col_label = cols.lookup(row_len);
    // The `min` changes no value. It lets the compiler drop its bounds checks.
    let line_len = LANE.min(row_len + col_len);
    let mut write_lines = |lines_before: usize, cells: &[u8]| {
        let room = &mut out[lines_before * line_len..][..cells.len() * LANE];
        for (index, &cell) in cells.iter().enumerate() {
            let [row, col] = &places[usize::from(cell)];
            let line = u8x16::from_array(row_label(*row)) | u8x16::from_array(col_label(*col));
            room[index * line_len..][..LANE].copy_from_slice(line.as_array());
        }
    };
    // For a group of constant length the compiler unrolls the loop, and checks the bounds once.
    let (groups, rest) = cells.as_chunks::<GROUP>();
    for (index, group) in groups.iter().enumerate() {
        write_lines(GROUP * index, group);
    }
    write_lines(GROUP * groups.len(), rest);
    cells.len() * line_len
}
