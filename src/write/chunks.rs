use crate::compose::Bands;
use crate::{Size, Window};

/// A window cut, in reading order, into jobs of bounded size: whole bands or, when one band
/// is too much, parts of a row.
#[derive(Clone, Copy)]
pub(super) struct Chunks {
    window: Window,
    chunk: Size,
    /// The first row of the first chunk. It may lie above the window, to keep chunks on band edges.
    top: u32,
    /// Margins in mid-board put the later bands out of step. So the rows are counted as if so many more lay at `gap_at`.
    gap: u32,
    gap_at: u32,
}

impl Chunks {
    /// Chunks hold about `usual` cells, or up to `most` if that keeps a band in one piece.
    pub(super) fn new(window: Window, bands: Bands, usual: u32, most: u32) -> Self {
        let (cols, band_rows, gap_at) =
            (window.size.cols, bands.usual_width(), bands.after_margins());
        let (step, chunk) = if most / cols < band_rows {
            (
                1,
                Size {
                    rows: 1,
                    cols: cols.div_ceil(cols.div_ceil(usual)),
                },
            )
        } else {
            (
                band_rows,
                Size {
                    rows: (usual / cols / band_rows).max(1) * band_rows,
                    cols,
                },
            )
        };
        let chunks = Self {
            window,
            chunk,
            top: 0,
            gap: gap_at.next_multiple_of(step) - gap_at,
            gap_at,
        };
        Self {
            top: chunks.with_gap(window.origin.y) / step * step,
            ..chunks
        }
    }

    fn with_gap(self, y: u32) -> u32 {
        if y < self.gap_at { y } else { y + self.gap }
    }

    fn without_gap(self, y: u32) -> u32 {
        y - y.saturating_sub(self.gap_at).min(self.gap)
    }

    fn per_row(self) -> u64 {
        self.window.size.cols.div_ceil(self.chunk.cols).into()
    }

    pub(super) fn len(self) -> u64 {
        u64::from(
            (self.with_gap(self.window.bottom_right().y) + 1 - self.top).div_ceil(self.chunk.rows),
        ) * self.per_row()
    }

    pub(super) fn get(self, index: u64) -> Window {
        let y = self.top + (index / self.per_row()) as u32 * self.chunk.rows;
        let x = self.window.origin.x + (index % self.per_row()) as u32 * self.chunk.cols;
        self.window.overlap(Window::spanning(
            self.without_gap(y)..self.without_gap(y + self.chunk.rows),
            x..x + self.chunk.cols,
        ))
    }

    /// The cells in the chunks up to and including `index`.
    pub(super) fn cells_through(self, index: u64) -> u64 {
        let last = self.window.local(self.get(index).bottom_right());
        u64::from(last.y) * u64::from(self.window.size.cols) + u64::from(last.x) + 1
    }
}
