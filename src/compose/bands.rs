//! Cuts one side of a board into *bands*. A band is a row of blocks, or a column of blocks.
//!
//! Most bands have the *usual* width, which is 5 as a rule. The remainder goes to *margins*, which
//! are bands of another width. The margins lie side by side: at the end of the side, or in its
//! middle if the tour is symmetric. So a cut is five numbers, however long the side is.
//!
//! ```text
//! Bands::new            23 = 5 5 5 | 8        A remainder of 3 or 4 widens the last band.
//!                       22 = 5 5 | 12         One of 1 or 2 takes in two bands.
//! Bands::of_fives       22 = 5 5 5 5 | 2
//! Bands::in_halves      26 = 5 | 8 8 | 5
//! Bands::round_middle   29 = 5 5 | 9 | 5 5
//! ```
//!
//! The linker needs a tile between any two cells of a block. Blocks of 5x6, 5x7 and 4x5 to 4x9 lack
//! one for some pairs of cells, and the widths here are chosen to avoid those blocks.

use std::ops::Range;

use crate::tiles::BLOCK_SIDE;

/// The usual width, in cells, of a row or column of blocks on a board whose other side is 4, 6 or
/// 7. There a width of 5 would make blocks that lack tiles.
const DOUBLE_WIDTH: u32 = 2 * BLOCK_SIDE;

/// The least width, in cells, at which a margin block whose other side is 5 has a tile between any
/// two of its cells. Blocks of 5x6 and 5x7 lack one for some pairs.
const MIN_MARGIN_WIDTH: u32 = 8;

/// The cut of one side of a board into rows or columns of blocks. All have one width, except for a
/// few adjacent *margins* that take up the remainder.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands {
    /// The number of bands, margins included.
    count: u32,
    /// The width, in cells, of each band that is not a margin.
    width: u32,
    /// The index of the first band that is a margin, or `count` if there is none.
    first_margin: u32,
    margin_count: u32,
    margin_width: u32,
}

/// The two widths, in cells, that a board's rows of blocks, or its columns of blocks, can have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Widths {
    pub(super) usual: u32,
    pub(super) margin: u32,
}

/// The numbers of rows or columns of blocks along one side of a board: the usual ones `before` the
/// margins, the `margins`, and the usual ones `after` them.
struct Counts {
    before: u32,
    margins: u32,
    after: u32,
}

/// Whether the middle row or column of blocks is allowed to have the usual width, or must be a
/// margin, when a side is cut for a symmetric tour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Middle {
    /// A band of the usual width, if the side is an odd number of those, and otherwise a margin.
    UsualOrMargin,
    /// Always a margin.
    Margin,
}

/// The usual width, in cells, of the rows or columns of blocks along one side of a board whose
/// other side is `other_side` cells.
fn usual_width_beside(other_side: u32) -> u32 {
    if matches!(other_side, 4 | 6 | 7) {
        DOUBLE_WIDTH
    } else {
        BLOCK_SIDE
    }
}

impl Bands {
    /// Cuts a side of `side` cells, on a board whose other side has `other_side`. The cut avoids
    /// the blocks that lack tiles, unless such a block is the whole board.
    pub(super) fn new(side: u32, other_side: u32) -> Self {
        let width = usual_width_beside(other_side);
        let mut count = side / width;
        // A last band of 6 or 7 would lack tiles, so it takes in the band before it.
        if width == BLOCK_SIDE && matches!(side % BLOCK_SIDE, 1 | 2) {
            count = count.saturating_sub(1);
        }
        Self::with_last_margin(side, width, count.max(1))
    }

    /// Cuts a side of `side` cells into bands of 5, and a narrower last one for any remainder.
    pub(super) fn of_fives(side: u32) -> Self {
        Self::with_last_margin(side, BLOCK_SIDE, side.div_ceil(BLOCK_SIDE))
    }

    /// Cuts a side of `side` cells into `count` rows or columns of blocks. All are `width` cells
    /// wide but the last, which takes what is left.
    fn with_last_margin(side: u32, width: u32, count: u32) -> Self {
        let before = count - 1;
        let widths = Widths {
            usual: width,
            margin: side - before * width,
        };
        Self::from_counts(
            widths,
            Counts {
                before,
                margins: 1,
                after: 0,
            },
        )
    }

    /// Cuts a board's side into bands (rows or columns of blocks) of these `widths` and
    /// `counts`. A margin that has the usual width is counted as a usual band.
    fn from_counts(widths: Widths, counts: Counts) -> Self {
        let count = counts.before + counts.margins + counts.after;
        let has_margins = counts.margins > 0 && widths.margin != widths.usual;
        Self {
            count,
            width: widths.usual,
            first_margin: if has_margins { counts.before } else { count },
            margin_count: if has_margins { counts.margins } else { 0 },
            margin_width: widths.margin,
        }
    }

    /// Cuts a side of `side` cells symmetrically: its first half as [`Self::new`] would, and its
    /// second as the mirror image, so that 26 becomes 5, 8, 8, 5. Returns `None` if the side is
    /// odd, or if the two middle rows or columns of blocks would be so narrow that some pairs of
    /// their cells have no tile.
    pub(super) fn in_halves(side: u32, other_side: u32) -> Option<Self> {
        let half = Self::new(side / 2, other_side);
        let widths = half.widths();
        let has_every_tile =
            widths.margin == widths.usual || widths.margin >= widths.usual.max(MIN_MARGIN_WIDTH);
        if !side.is_multiple_of(2) || !has_every_tile {
            return None;
        }
        let counts = Counts {
            before: half.count - 1,
            margins: 2,
            after: half.count - 1,
        };
        Some(Self::from_counts(widths, counts))
    }

    /// Cuts a side of `side` cells symmetrically: into one middle row or column of blocks, with as
    /// many of the usual width as possible on either side, so that 29 becomes 5, 5, 9, 5, 5. The
    /// middle one is wide enough to have a tile between any two cells, or has the usual width if
    /// `middle` allows that. An even side is not cut at all.
    pub(super) fn round_middle(side: u32, other_side: u32, middle: Middle) -> Self {
        let width = usual_width_beside(other_side);
        let is_odd_multiple = side % (2 * width) == width;
        let least_middle_width = if middle == Middle::UsualOrMargin && is_odd_multiple {
            width
        } else {
            width.max(MIN_MARGIN_WIDTH)
        };
        let on_each_side = if side.is_multiple_of(2) {
            0
        } else {
            side.saturating_sub(least_middle_width) / (2 * width)
        };
        let widths = Widths {
            usual: width,
            margin: side - 2 * on_each_side * width,
        };
        let counts = Counts {
            before: on_each_side,
            margins: 1,
            after: on_each_side,
        };
        Self::from_counts(widths, counts)
    }

    /// Returns these bands with the three in the middle, which must be 5, 17 and 5 cells wide,
    /// replaced by three margins of 9. That avoids a centre block of 17x17, whose cells could not
    /// be numbered in a byte.
    pub(super) fn with_nines(self) -> Self {
        let widths = Widths {
            usual: self.width,
            margin: 9,
        };
        let counts = Counts {
            before: self.first_margin - 1,
            margins: 3,
            after: self.first_margin - 1,
        };
        Self::from_counts(widths, counts)
    }

    /// Returns the `Bands` of a smaller board's side, which consists of just the rows or columns of
    /// blocks whose indices are in `bands`.
    pub(super) fn part(self, bands: Range<u32>) -> Self {
        let margins_start = self.first_margin.clamp(bands.start, bands.end);
        let margins_end = self.margins_end().clamp(bands.start, bands.end);
        let counts = Counts {
            before: margins_start - bands.start,
            margins: margins_end - margins_start,
            after: bands.end - margins_end,
        };
        Self::from_counts(self.widths(), counts)
    }

    /// The number of rows or columns of blocks along this side of the board, margins included.
    #[inline]
    pub(crate) fn count(self) -> u32 {
        self.count
    }

    /// The length of the whole side, in cells.
    pub(super) fn side(self) -> u32 {
        self.start(self.count)
    }

    /// The index of the row or column of blocks that follows the last margin.
    #[inline]
    fn margins_end(self) -> u32 {
        self.first_margin + self.margin_count
    }

    /// The first row or column of cells in the row or column of blocks `band`, counted from 0.
    fn start(self, band: u32) -> u32 {
        let margins_before = band
            .saturating_sub(self.first_margin)
            .min(self.margin_count);
        (band - margins_before) * self.width + margins_before * self.margin_width
    }

    /// The rows or columns of cells that `band` covers, counted from 0.
    #[inline]
    pub(crate) fn span(self, band: u32) -> Range<u32> {
        if band < self.first_margin {
            band * self.width..(band + 1) * self.width
        } else {
            self.start(band)..self.start(band + 1)
        }
    }

    /// The index of the band that holds the row or column of cells at `coordinate`.
    #[inline]
    pub(crate) fn holding(self, coordinate: u32) -> u32 {
        let Some(into_margins) = coordinate.checked_sub(self.first_margin * self.width) else {
            return coordinate / self.width;
        };
        let margins_passed = (into_margins / self.margin_width).min(self.margin_count);
        let later_bands_passed = if margins_passed < self.margin_count {
            0
        } else {
            (into_margins - margins_passed * self.margin_width) / self.width
        };
        (self.first_margin + margins_passed + later_bands_passed).min(self.count - 1)
    }

    /// The indices of the bands that overlap `range`, a range of rows or columns of cells.
    #[inline]
    pub(crate) fn meeting(self, range: Range<u32>) -> Range<u32> {
        if range == (0..self.side()) {
            0..self.count
        } else {
            self.holding(range.start)..self.holding(range.end - 1) + 1
        }
    }

    /// The width in cells of the first row or column of blocks. That is the usual width, unless the
    /// side begins with a margin.
    pub(crate) fn usual_width(self) -> u32 {
        self.span(0).end
    }

    /// The first row or column of cells past the margins, where any further usual bands begin.
    pub(crate) fn after_margins(self) -> u32 {
        self.start(self.margins_end())
    }

    #[inline]
    pub(super) fn is_margin(self, band: u32) -> bool {
        band.wrapping_sub(self.first_margin) < self.margin_count
    }

    /// Whether the row or column of blocks `band` is 5 cells wide and is not a margin.
    #[inline]
    pub(super) fn is_ordinary(self, band: u32) -> bool {
        self.width == BLOCK_SIDE && !self.is_margin(band)
    }

    /// Whether every band is 5 cells wide, so that there is no margin.
    pub(super) fn are_ordinary(self) -> bool {
        self.width == BLOCK_SIDE && self.margin_count == 0
    }

    pub(super) fn widths(self) -> Widths {
        Widths {
            usual: self.width,
            margin: self.margin_width,
        }
    }

    /// The indices of the adjacent bands (rows or columns of blocks) of one width that include
    /// `band`: the bands before the margins, the margins, or the bands after them.
    #[inline]
    pub(super) fn alike(self, band: u32) -> Range<u32> {
        let margins_end = self.margins_end();
        if band < self.first_margin {
            0..self.first_margin
        } else if band < margins_end {
            self.first_margin..margins_end
        } else {
            margins_end..self.count
        }
    }
}
