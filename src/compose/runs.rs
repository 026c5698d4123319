//! Goes through a window of a tour in *runs*: lines of blocks that are all written out in one way.
//!
//! The blocks of a run have one size, and the window shows the same part of each. So a writer sets
//! its loops up once for a run, and then needs only a stamp for each block. A block that the
//! window's edge cuts short along the run, as at `a` and `c`, is a run by itself:
//!
//! ```text
//! +-----+-----+-----+-----+-----+
//! |   aa|bbbbb|bbbbb|bbbbb|ccc  |
//! +-----+-----+-----+-----+-----+
//! ```
//!
//! Runs go across the window, or down it if it is narrow. A run also ends where the margins begin
//! or end, and wherever the tour can give no more stamps at once.

use std::ops::Range;

use super::block::Heading;
use super::stamp::{Line, Stamps};
use super::{Bands, Block, Composition, Cut, ShownCells, Stamp};
use crate::tiles::Laying;
use crate::{Cell, Size, Window};

/// The width, in blocks, below which a window counts as narrow. A narrow window that is taller
/// than it is wide is quicker to go through column by column.
const NARROW_BLOCKS: u32 = 20;

/// Blocks of one size in a straight line, of which a window shows the same part, with their stamps.
#[derive(Clone, Copy)]
pub(crate) struct Run<'r, 'a> {
    /// The leftmost or topmost block of the run.
    pub(crate) first: Block,
    /// The number of blocks in the run.
    pub(crate) blocks: u32,
    /// Whether the run goes down a column of blocks. Otherwise it goes to the right along a row.
    pub(crate) goes_down: bool,
    /// The size of each block.
    pub(crate) size: Size,
    /// The part of each block that lies in the window, in the block's own coordinates.
    pub(crate) part: Window,
    /// The cell of the board at the top left of the first block's part.
    pub(crate) origin: Cell,
    /// The stamps of all the legs in the run's blocks. It is `None` for a run of one block whose
    /// legs must be followed cell by cell, such as a loose block or the host of a long detour.
    pub(crate) stamps: Option<&'r [Stamp<'a>]>,
    /// For each stamp, its block and the steps of its tile that it takes. It is `None` if each
    /// block is one whole tile, and so has one stamp.
    pub(crate) cuts: Option<&'r [Cut]>,
}

impl<'r, 'a> Run<'r, 'a> {
    /// The run's stamps, one for each block. Returns `None` unless each block is one whole tile.
    #[inline]
    pub(crate) fn whole(&self) -> Option<&'r [Stamp<'a>]> {
        if self.cuts.is_none() {
            self.stamps
        } else {
            None
        }
    }

    /// The first and the last cell that the window shows of each block, numbered in the block's
    /// reading order.
    #[inline]
    pub(crate) fn shown(&self) -> ShownCells {
        ShownCells {
            first: self.size.index(self.part.origin) as u8,
            last: self.size.index(self.part.bottom_right()) as u8,
        }
    }

    /// The cells of the board that the run covers within the window.
    #[inline]
    pub(crate) fn area(&self) -> Window {
        let mut size = self.part.size;
        if self.goes_down {
            size.rows *= self.blocks;
        } else {
            size.cols *= self.blocks;
        }
        Window {
            origin: self.origin,
            size,
        }
    }

    /// Returns the shorter run that has only the range `blocks` of this run's blocks, counted from
    /// 0. This run must go across, and each of its blocks must be one whole tile.
    pub(crate) fn only(self, blocks: Range<usize>) -> Self {
        let skipped = blocks.start as u32;
        Self {
            first: Block {
                x: self.first.x + skipped,
                ..self.first
            },
            origin: Cell {
                x: self.origin.x + skipped * self.size.cols,
                ..self.origin
            },
            blocks: blocks.len() as u32,
            stamps: self.stamps.map(|stamps| &stamps[blocks]),
            ..self
        }
    }
}

impl Composition {
    /// Whether `window` is tall and narrow, so that [`Self::runs`] goes down its columns of blocks
    /// instead of along its rows. Such a window is under `NARROW_BLOCKS` blocks wide, and its
    /// height exceeds its width by more than one block.
    pub(crate) fn is_narrow(&self, window: Window) -> bool {
        let layout = self.layout();
        let Size { rows, cols } = window.size;
        rows > cols + layout.rows().usual_width()
            && cols < NARROW_BLOCKS * layout.cols().usual_width()
    }

    /// Cuts `window` into runs, and calls `visit` with each.
    #[inline]
    pub(crate) fn runs<'a>(&'a self, window: Window, mut visit: impl FnMut(&Run<'_, 'a>)) {
        let layout = self.layout();
        let goes_down = self.is_narrow(window);
        let heading = if goes_down {
            Heading::DOWN
        } else {
            Heading::RIGHT
        };
        let rows = Axis::new(layout.rows(), window.ys());
        let cols = Axis::new(layout.cols(), window.xs());
        // The runs go along one axis. Each band of the other axis is a track for them.
        let [tracks, along] = swapped_if(goes_down, [rows, cols]);

        let mut stamps = Stamps::new();
        for track in tracks.shown_bands.clone() {
            let track_overlap = tracks.overlap(track);
            let mut band = along.shown_bands.start;
            while band < along.shown_bands.end {
                let band_overlap = along.overlap(band);
                let [y, x] = swapped_if(goes_down, [track, band]);
                let line = Line {
                    first: Block { y, x },
                    heading,
                    len: along.line_len(band, &band_overlap),
                    laying: Laying::AS_IT_IS,
                };
                self.stamps(line.take(Line::MAX_LEN), &mut stamps);

                // If the first block gave no stamps, it is a run by itself.
                let has_stamps = stamps.blocks() > 0;
                let blocks = stamps.blocks().max(1);
                let found = stamps.parts();
                let [vertical, horizontal] =
                    swapped_if(goes_down, [track_overlap.clone(), band_overlap]);
                visit(&Run {
                    first: line.first,
                    blocks,
                    goes_down,
                    size: layout.size_of(line.first),
                    part: Window::spanning(vertical.within_band, horizontal.within_band),
                    origin: Cell {
                        y: vertical.start,
                        x: horizontal.start,
                    },
                    stamps: if has_stamps { Some(found.stamps) } else { None },
                    cuts: found.cuts.as_deref(),
                });
                band += blocks;
            }
        }
    }
}

/// The vertical or the horizontal extent of a window, with the bands that cut that side of the
/// board into rows or columns of blocks.
struct Axis {
    bands: Bands,
    /// The rows or columns of cells that the window covers.
    span: Range<u32>,
    /// The indices of the bands that lie at least partly in the window.
    shown_bands: Range<u32>,
}

/// The rows or columns of cells that one band of blocks shares with a window.
#[derive(Clone)]
struct Overlap {
    /// The first shared row or column, counted from the edge of the board.
    start: u32,
    /// All the shared rows or columns, counted from the edge of the band.
    within_band: Range<u32>,
}

impl Axis {
    #[inline]
    fn new(bands: Bands, span: Range<u32>) -> Self {
        Self {
            bands,
            shown_bands: bands.meeting(span.clone()),
            span,
        }
    }

    /// The part of `band`, a row or column of blocks, that lies inside the window along this axis,
    /// as rows or columns of cells.
    #[inline]
    fn overlap(&self, band: u32) -> Overlap {
        let band_span = self.bands.span(band);
        let start = band_span.start.max(self.span.start);
        let end = band_span.end.min(self.span.end);
        Overlap {
            start,
            within_band: start - band_span.start..end - band_span.start,
        }
    }

    /// The number of rows or columns of blocks, from `band` on, that can share a run: they have one
    /// width, and lie wholly in the window. It is 1 if the window cuts `band` itself, as its
    /// `overlap` tells.
    #[inline]
    fn line_len(&self, band: u32, overlap: &Overlap) -> u32 {
        if overlap.within_band.len() != self.bands.span(band).len() {
            return 1;
        }
        // Of the later bands, only the last can reach out of the window.
        let last_band = self.shown_bands.end - 1;
        let is_last_cut = self.bands.span(last_band).end > self.span.end;
        let uncut_end = self.shown_bands.end - u32::from(is_last_cut);
        self.bands.alike(band).end.min(uncut_end) - band
    }
}

/// Returns the two values, exchanged if `condition` holds.
#[inline]
fn swapped_if<T>(condition: bool, [one, other]: [T; 2]) -> [T; 2] {
    if condition {
        [other, one]
    } else {
        [one, other]
    }
}
