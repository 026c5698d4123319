//! Cuts one side of a board. A row or column of blocks is a *band*.

use std::ops::Range;

/// Bands of one width, and a few *margins* of another that take up the remainder. The margins lie side by side: at the
/// end as a rule, and in the middle of a symmetric tour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands {
    pub(crate) count: u32,
    width: u32,
    /// The first margin, or one past the last band.
    margin: u32,
    margins: u32,
    margin_width: u32,
}

/// Blocks of 5x6, 5x7 and 4x5 to 4x9 lack a tile for some pairs of ends. So a side of 4, 6 or 7 meets bands of 10.
fn width_beside(other_side: u32) -> u32 {
    if matches!(other_side, 4 | 6 | 7) {
        10
    } else {
        5
    }
}

impl Bands {
    /// A cut that avoids the blocks that lack tiles, unless one is the whole board.
    pub(super) fn new(side: u32, other_side: u32) -> Self {
        let width = width_beside(other_side);
        let too_narrow = u32::from(width == 5 && matches!(side % 5, 1 | 2));
        Self::with_last(
            side,
            width,
            (side / width).saturating_sub(too_narrow).max(1),
        )
    }

    /// Bands of 5, and a narrower one for any remainder.
    pub(super) fn of_fives(side: u32) -> Self {
        Self::with_last(side, 5, side.div_ceil(5))
    }

    fn with_last(side: u32, width: u32, count: u32) -> Self {
        Self::with_margins(width, count - 1, 1, side - (count - 1) * width, 0)
    }

    /// So many bands `before` the margins, and so many `after` them.
    fn with_margins(width: u32, before: u32, margins: u32, margin_width: u32, after: u32) -> Self {
        let count = before + margins + after;
        let (margin, margins) = if margin_width == width || margins == 0 {
            (count, 0)
        } else {
            (before, margins)
        };
        Self {
            count,
            width,
            margin,
            margins,
            margin_width,
        }
    }

    /// The usual cut of half the side, and then its mirror image. `None` unless its blocks have every tile.
    pub(super) fn in_halves(side: u32, other_side: u32) -> Option<Self> {
        let Self {
            count,
            width,
            margin_width,
            ..
        } = Self::new(side / 2, other_side);
        let has_tiles = margin_width == width || margin_width >= width.max(8);
        (side.is_multiple_of(2) && has_tiles)
            .then(|| Self::with_margins(width, count - 1, 2, margin_width, count - 1))
    }

    /// As many bands on either side as fit round a middle one. That is wide enough to have every tile, or else is an
    /// ordinary band, if it `may_be_ordinary`. An even side is left whole.
    pub(super) fn round_middle(side: u32, other_side: u32, may_be_ordinary: bool) -> Self {
        let width = width_beside(other_side);
        let least = if may_be_ordinary && side % (2 * width) == width {
            width
        } else {
            width.max(8)
        };
        let beside = if side.is_multiple_of(2) {
            0
        } else {
            side.saturating_sub(least) / (2 * width)
        };
        Self::with_margins(width, beside, 1, side - 2 * beside * width, beside)
    }

    /// The middle band of 17 and its two neighbours, cut again into three of 9.
    pub(super) fn with_nines(self) -> Self {
        Self::with_margins(self.width, self.margin - 1, 3, 9, self.margin - 1)
    }

    /// Some of the bands, as the cut of a smaller board.
    pub(super) fn part(self, bands: Range<u32>) -> Self {
        let [first, end] = [self.margin, self.margin + self.margins]
            .map(|band| band.clamp(bands.start, bands.end));
        Self::with_margins(
            self.width,
            first - bands.start,
            end - first,
            self.margin_width,
            bands.end - end,
        )
    }

    pub(super) fn side(self) -> u32 {
        self.start(self.count)
    }

    fn start(self, band: u32) -> u32 {
        let margins_before = band.saturating_sub(self.margin).min(self.margins);
        (band - margins_before) * self.width + margins_before * self.margin_width
    }

    #[inline]
    pub(crate) fn span(self, band: u32) -> Range<u32> {
        if band < self.margin {
            band * self.width..(band + 1) * self.width
        } else {
            self.start(band)..self.start(band + 1)
        }
    }

    #[inline]
    pub(crate) fn holding(self, coordinate: u32) -> u32 {
        let Some(past) = coordinate.checked_sub(self.margin * self.width) else {
            return coordinate / self.width;
        };
        let margins_before = (past / self.margin_width).min(self.margins);
        let beyond = if margins_before < self.margins {
            0
        } else {
            (past - margins_before * self.margin_width) / self.width
        };
        (self.margin + margins_before + beyond).min(self.count - 1)
    }

    /// The bands that meet a range of coordinates.
    #[inline]
    pub(crate) fn meeting(self, range: Range<u32>) -> Range<u32> {
        if range == (0..self.side()) {
            0..self.count
        } else {
            self.holding(range.start)..self.holding(range.end - 1) + 1
        }
    }

    /// The width of the first band, which all but the margins share.
    pub(crate) fn usual_width(self) -> u32 {
        self.span(0).end
    }

    /// The coordinate at which the usual bands begin again.
    pub(crate) fn after_margins(self) -> u32 {
        self.start(self.margin + self.margins)
    }

    #[inline]
    pub(super) fn is_margin(self, band: u32) -> bool {
        band.wrapping_sub(self.margin) < self.margins
    }

    /// Whether a band is 5 wide, and no margin.
    #[inline]
    pub(super) fn is_ordinary(self, band: u32) -> bool {
        self.width == 5 && !self.is_margin(band)
    }

    pub(super) fn are_ordinary(self) -> bool {
        self.width == 5 && self.margins == 0
    }

    /// The width of a usual band, and of a margin.
    pub(super) fn widths(self) -> [u32; 2] {
        [self.width, self.margin_width]
    }

    /// The bands of the same kind that lie side by side with `band`, itself included.
    #[inline]
    pub(super) fn alike(self, band: u32) -> Range<u32> {
        let after = self.margin + self.margins;
        if band < self.margin {
            0..self.margin
        } else if band < after {
            self.margin..after
        } else {
            after..self.count
        }
    }
}
