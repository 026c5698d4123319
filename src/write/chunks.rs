//! Cuts a window into *chunks*: rectangles of bounded size, in reading order, one for each job.
//!
//! A chunk is some whole bands (rows of blocks), so that no block is looked up twice. If even one
//! band is too large for a job, a chunk is a part of one row of cells.
//!
//! Any thread must find any chunk from its number alone, so chunks begin at multiples of their
//! height. But margins in mid-board put the later bands out of step with those multiples. So rows
//! are numbered as if a few more followed the margins, and these are the *padded* row numbers:
//!
//! ```text
//! band           usual   margin   (padding)   usual
//! rows           0..5    5..12                12..17
//! padded rows    0..5    5..12    12..15      15..20
//! ```

use crate::compose::Bands;
use crate::{Size, Window};

/// A window of a tour, cut into numbered rectangles (*chunks*) in reading order. Each is small
/// enough to be written out as one job.
#[derive(Clone, Copy)]
pub(super) struct Chunks {
    window: Window,
    /// The size of a chunk, before the window's edges or the padding cut it down.
    chunk: Size,
    /// The padded number of the first chunk's first row. It may lie above the window, to keep the
    /// chunks on the edges of bands.
    top: u32,
    padding: RowPadding,
}

/// Imaginary rows of cells that are counted as if they followed the rows of margin blocks, for
/// cutting output into jobs. With them, each later row of blocks begins at a multiple of a block's
/// usual height, so a job's rows can be worked out from its number.
#[derive(Clone, Copy)]
struct RowPadding {
    /// The first real row after the margins.
    before_row: u32,
    /// The number of imaginary rows.
    rows: u32,
}

impl RowPadding {
    /// Converts the board's real row `y` to a row number that also counts the imaginary rows, which
    /// align jobs of output with rows of blocks.
    fn padded(self, y: u32) -> u32 {
        if y < self.before_row {
            y
        } else {
            y + self.rows
        }
    }

    /// Converts `y` from a row number that counts the imaginary rows, which align jobs of output
    /// with rows of blocks, back to a real row of the board. An imaginary row gives the next real
    /// one.
    fn unpadded(self, y: u32) -> u32 {
        y - y.saturating_sub(self.before_row).min(self.rows)
    }
}

impl Chunks {
    /// Cuts `window` into rectangles, one for each job of output. `bands` is the board's rows of
    /// blocks. If one such row fits in `max_cells` cells, each rectangle is as many whole rows of
    /// blocks as fit in `usual_cells`, and at least one. Otherwise each is a part of one row of
    /// cells, with up to `usual_cells` cells.
    pub(super) fn new(window: Window, bands: Bands, usual_cells: u32, max_cells: u32) -> Self {
        let cols = window.size.cols;
        let band_rows = bands.usual_width();
        let holds_a_band = max_cells / cols >= band_rows;
        let chunk = if holds_a_band {
            let bands_per_chunk = (usual_cells / cols / band_rows).max(1);
            Size {
                rows: bands_per_chunk * band_rows,
                cols,
            }
        } else {
            let chunks_per_row = cols.div_ceil(usual_cells);
            Size {
                rows: 1,
                cols: cols.div_ceil(chunks_per_row),
            }
        };
        let alignment = if holds_a_band { band_rows } else { 1 };
        let after_margins = bands.after_margins();
        let padding = RowPadding {
            before_row: after_margins,
            rows: after_margins.next_multiple_of(alignment) - after_margins,
        };
        Self {
            window,
            chunk,
            top: padding.padded(window.origin.y) / alignment * alignment,
            padding,
        }
    }

    /// The number of chunks, each one job of output, that lie side by side across the window.
    fn across(self) -> u64 {
        self.window.size.cols.div_ceil(self.chunk.cols).into()
    }

    /// The number of chunks.
    pub(super) fn len(self) -> u64 {
        let bottom = self.padding.padded(self.window.bottom_right().y);
        let down = (bottom + 1 - self.top).div_ceil(self.chunk.rows);
        u64::from(down) * self.across()
    }

    /// The cells of chunk number `index`, counted from 0 in reading order.
    pub(super) fn get(self, index: u64) -> Window {
        let top = self.top + (index / self.across()) as u32 * self.chunk.rows;
        let left = self.window.origin.x + (index % self.across()) as u32 * self.chunk.cols;
        let ys = self.padding.unpadded(top)..self.padding.unpadded(top + self.chunk.rows);
        let xs = left..left + self.chunk.cols;
        self.window.overlap(Window::spanning(ys, xs))
    }

    /// The number of cells in the chunks up to and including number `index`.
    pub(super) fn cells_through(self, index: u64) -> u64 {
        let last = self.window.local(self.get(index).bottom_right());
        u64::from(last.y) * u64::from(self.window.size.cols) + u64::from(last.x) + 1
    }
}
