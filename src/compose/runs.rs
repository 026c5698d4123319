//! Goes through a window of a tour in *runs*: lines of blocks that are written out in one way.

use std::ops::Range;

use super::block::Heading;
use super::stamp::{Line, Stamps};
use super::{Bands, Block, Composition, Cut, Stamp};
use crate::tiles::Laying;
use crate::{Cell, Size, Window};

/// A window with fewer columns of blocks than this, and more rows, is quicker to go through column by column.
const NARROW_BLOCKS: usize = 20;

#[derive(Clone, Copy)]
pub(crate) struct Run<'r, 'a> {
    pub(crate) first: Block,
    pub(crate) blocks: u32,
    pub(crate) goes_down: bool,
    /// The size of each block, and the part of it that lies in the window.
    pub(crate) size: Size,
    pub(crate) part: Window,
    /// The cell of the board at the top left of the first block's part.
    pub(crate) origin: Cell,
    /// `None` for one block whose legs must be followed cell by cell: a loose one, or one that hosts a long detour.
    pub(crate) stamps: Option<&'r [Stamp<'a>]>,
    /// `None` if each block is one whole tile.
    pub(crate) cuts: Option<&'r [Cut]>,
}

impl<'r, 'a> Run<'r, 'a> {
    /// The stamps, if each block is one whole tile.
    #[inline]
    pub(crate) fn whole(&self) -> Option<&'r [Stamp<'a>]> {
        self.stamps.filter(|_| self.cuts.is_none())
    }

    /// The first and the last cell of each block's part, as they are numbered in the block.
    #[inline(always)]
    pub(crate) fn shown(&self) -> [u8; 2] {
        [self.part.origin, self.part.bottom_right()].map(|cell| self.size.index(cell) as u8)
    }

    /// The cells that it covers.
    #[inline]
    pub(crate) fn area(&self) -> Window {
        let (Size { rows, cols }, blocks) = (self.part.size, self.blocks);
        let size = if self.goes_down {
            Size {
                rows: rows * blocks,
                cols,
            }
        } else {
            Size {
                rows,
                cols: cols * blocks,
            }
        };
        Window {
            origin: self.origin,
            size,
        }
    }

    /// Some of the blocks of a run of whole tiles that goes across.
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
    /// Whether [`Self::runs`] goes down the columns of `window`. Otherwise it keeps to reading order.
    pub(crate) fn is_narrow(&self, window: Window) -> bool {
        let (layout, Size { rows, cols }) = (self.layout(), window.size);
        rows > cols + layout.rows.usual_width()
            && cols < NARROW_BLOCKS as u32 * layout.cols.usual_width()
    }

    /// Shows `visit` runs that cover `window`.
    #[inline]
    pub(crate) fn runs<'a>(&'a self, window: Window, mut visit: impl FnMut(&Run<'_, 'a>)) {
        let (layout, goes_down, mut stamps) =
            (self.layout(), self.is_narrow(window), Stamps::new());
        let sides = [(layout.rows, window.ys()), (layout.cols, window.xs())];
        let [(across, across_span), (along, along_span)] = exchanged(goes_down, sides);
        let heading = if goes_down {
            Heading::DOWN
        } else {
            Heading::RIGHT
        };
        let along_bands = along.meeting(along_span.clone());
        for track in across.meeting(across_span.clone()) {
            let (thickness, mut band) = (overlap(across, track, &across_span), along_bands.start);
            while band < along_bands.end {
                let length = overlap(along, band, &along_span);
                // Only the first and the last band can reach out of the window, and each that does is a line by itself.
                let last_inside = along_bands.end
                    - u32::from(along.span(along_bands.end - 1).end > along_span.end);
                let is_inside = length.1.len() == along.span(band).len();
                let len = if is_inside {
                    along.alike(band).end.min(last_inside) - band
                } else {
                    1
                };
                let [y, x] = exchanged(goes_down, [track, band]);
                let line = Line {
                    first: Block { y, x },
                    heading,
                    len,
                    laying: Laying::AS_IT_IS,
                };
                self.stamps(line.take(Line::MAX_LEN), &mut stamps);

                let [(top, ys), (left, xs)] = exchanged(goes_down, [thickness.clone(), length]);
                let (blocks, (found, cuts)) = (stamps.blocks(), stamps.parts());
                visit(&Run {
                    first: line.first,
                    blocks: blocks.max(1),
                    goes_down,
                    size: layout.size_of(line.first),
                    part: Window::spanning(ys, xs),
                    origin: Cell { y: top, x: left },
                    stamps: (blocks > 0).then_some(found),
                    cuts: cuts.as_deref(),
                });
                band += blocks.max(1);
            }
        }
    }
}

#[inline]
fn exchanged<T>(is_wanted: bool, [one, other]: [T; 2]) -> [T; 2] {
    if is_wanted {
        [other, one]
    } else {
        [one, other]
    }
}

/// Where a band first meets a span of coordinates, and the part of the band that does, counted within it.
#[inline]
fn overlap(bands: Bands, band: u32, span: &Range<u32>) -> (u32, Range<u32>) {
    let own = bands.span(band);
    let (start, end) = (own.start.max(span.start), own.end.min(span.end));
    (start, start - own.start..end - own.start)
}
