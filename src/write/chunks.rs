use crate::{Size, Window};

/// A window cut, in reading order, into jobs of bounded size: several whole rows or, when one row
/// is too much, parts of a row.
#[derive(Clone, Copy)]
pub(super) struct Chunks {
    window: Window,
    chunk: Size,
    /// The first row of the first chunk. It may lie above the window, to keep chunks on band edges.
    top: u32,
}

impl Chunks {
    /// Chunks hold about `usual` cells, or up to `most` if that keeps a band or a row in one piece.
    pub(super) fn new(window: Window, band_rows: u32, usual: u32, most: u32) -> Self {
        let cols = window.size.cols;
        let rows = match most / cols {
            fitting if fitting < band_rows => 1,
            _ => (usual / cols / band_rows).max(1) * band_rows,
        };
        Self {
            window,
            chunk: Size { rows, cols: cols.min(most) },
            top: window.origin.y - window.origin.y % rows.min(band_rows),
        }
    }

    fn per_row(self) -> u64 {
        self.window.size.cols.div_ceil(self.chunk.cols).into()
    }

    pub(super) fn len(self) -> u64 {
        u64::from((self.window.ys().end - self.top).div_ceil(self.chunk.rows)) * self.per_row()
    }

    pub(super) fn get(self, index: u64) -> Window {
        let y = self.top + (index / self.per_row()) as u32 * self.chunk.rows;
        let x = self.window.origin.x + (index % self.per_row()) as u32 * self.chunk.cols;
        self.window.overlap(Window::spanning(y..y + self.chunk.rows, x..x + self.chunk.cols))
    }

    /// The cells in the chunks up to and including `index`.
    pub(super) fn cells_through(self, index: u64) -> u64 {
        let last = self.window.local(self.get(index).bottom_right());
        u64::from(last.y) * u64::from(self.window.size.cols) + u64::from(last.x) + 1
    }
}
