//! The snake's ordering, as formulas.
//!
//! ```text
//!     open            closed, even rows      closed, odd rows
//!  0  1  2  3          15  0  1  2             11  0  1  2
//!  7  6  5  4          14  5  4  3             10  7  5  3
//!  8  9 10 11          13  6  7  8              9  8  6  4
//! 15 14 13 12          12 11 10  9
//! ```
//!
//! A loop keeps the first column, the *spine*, for the way back. With an odd number of rows it
//! *weaves* the last two together through corner doors. All other rows are *plain*: they run
//! straight across, the way that output is written.

use std::ops::Range;

use crate::plan::{Block, Layout};

#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct Ordering {
    rows: u32,
    cols: u32,
    /// The width of the spine in blocks: 1 in a loop, else 0.
    spine: u32,
    plain_rows: u32,
}

impl Ordering {
    /// A closed ordering needs at least 2x2 blocks.
    pub(in crate::plan) fn new(layout: &Layout, closed: bool) -> Self {
        let (rows, cols) = (layout.rows.count, layout.cols.count);
        let woven_rows = if closed && rows % 2 == 1 { 2 } else { 0 };
        Self { rows, cols, spine: closed.into(), plain_rows: rows - woven_rows }
    }

    pub(super) fn is_closed(self) -> bool {
        self.spine == 1
    }

    pub(in crate::plan) fn len(self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }

    /// The position at which a row of the body begins.
    fn row_start(self, row: u32) -> u64 {
        u64::from(row) * u64::from(self.cols - self.spine)
    }

    pub(super) fn heads_right(row: u32) -> bool {
        row.is_multiple_of(2)
    }

    /// The columns in which `row` runs straight.
    pub(super) fn straight_cols(self, row: u32) -> Range<u32> {
        if row < self.plain_rows { self.spine..self.cols } else { 0..0 }
    }

    #[inline]
    pub(in crate::plan) fn block_at(self, position: u64) -> Block {
        if position < self.row_start(self.plain_rows) {
            let width = self.row_start(1);
            let (row, along) = ((position / width) as u32, (position % width) as u32);
            Block {
                row,
                col: if Self::heads_right(row) { self.spine + along } else { self.cols - 1 - along },
            }
        } else if position < self.row_start(self.rows) {
            let along = (position - self.row_start(self.plain_rows)) as u32;
            Block { row: self.plain_rows + along % 2, col: self.cols - 1 - along / 2 }
        } else {
            Block { row: (self.len() - 1 - position) as u32, col: 0 }
        }
    }

    pub(in crate::plan) fn position_of(self, Block { row, col }: Block) -> u64 {
        let from_right = self.cols - 1 - col;
        if col < self.spine {
            self.len() - 1 - u64::from(row)
        } else if row >= self.plain_rows {
            self.row_start(self.plain_rows) + u64::from(2 * from_right + row - self.plain_rows)
        } else {
            self.row_start(row)
                + u64::from(if Self::heads_right(row) { col - self.spine } else { from_right })
        }
    }

    /// The number of cells in the blocks that come before `block`.
    pub(super) fn cells_before(self, layout: &Layout, block: Block) -> u64 {
        let wide = |span: Range<u32>| u64::from(span.start)..u64::from(span.end);
        let (ys, xs) = (wide(layout.rows.span(block.row)), wide(layout.cols.span(block.col)));
        let (height, width) = (u64::from(layout.size.rows), u64::from(layout.size.cols));
        let spine_width = u64::from(self.spine * layout.cols.usual_width());
        let body_width = width - spine_width;

        if block.col < self.spine {
            height * body_width + (height - ys.end) * spine_width
        } else if block.row >= self.plain_rows {
            let top = u64::from(layout.rows.span(self.plain_rows).start);
            top * body_width + (height - top) * (width - xs.end) + (ys.start - top) * (xs.end - xs.start)
        } else {
            let along = if Self::heads_right(block.row) { xs.start - spine_width } else { width - xs.end };
            ys.start * body_width + (ys.end - ys.start) * along
        }
    }
}
