use std::ops::Range;

use crate::compose::block::Heading;
use crate::compose::{Block, Layout};

/// A rectangle of blocks, seen from one of its corners. A formula is written once, in terms of
/// *along* and *across*, and then holds whichever way the rectangle is turned.
///
/// ```text
/// corner --- along, for `length` blocks -->
///   |
/// across, for `depth` lines
///   v
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::compose) struct Rectangle {
    corner: Block,
    pub(in crate::compose) along: Heading,
    pub(super) across: Heading,
    pub(in crate::compose) length: u32,
    pub(super) depth: u32,
}

impl Rectangle {
    /// All of a board's blocks, with rows as its lines.
    pub(super) fn whole(layout: &Layout) -> Self {
        let (length, depth) = (layout.cols.count, layout.rows.count);
        Self {
            corner: Block::TOP_LEFT,
            along: Heading::RIGHT,
            across: Heading::DOWN,
            length,
            depth,
        }
    }

    #[inline]
    pub(super) fn len(self) -> u64 {
        u64::from(self.length) * u64::from(self.depth)
    }

    #[inline]
    pub(super) fn cells(self, layout: &Layout) -> u64 {
        if self.len() == 0 {
            return 0;
        }
        let [first, last] = self.bounds();
        let height = layout.rows.span(last.y).end - layout.rows.span(first.y).start;
        let width = layout.cols.span(last.x).end - layout.cols.span(first.x).start;
        u64::from(height) * u64::from(width)
    }

    #[inline]
    pub(in crate::compose) fn block(self, along: u32, across: u32) -> Block {
        self.corner
            .moved(self.along, along as i32)
            .moved(self.across, across as i32)
    }

    /// The block just before the first line, from which an arm grows.
    pub(in crate::compose) fn host(self) -> Block {
        self.corner.moved(self.along, -1)
    }

    /// The inverse of [`Self::block`], if the rectangle holds `block`.
    #[inline]
    pub(in crate::compose) fn offsets(self, block: Block) -> Option<(u32, u32)> {
        let (down, right) = (
            block.y as i32 - self.corner.y as i32,
            block.x as i32 - self.corner.x as i32,
        );
        let towards = |heading: Heading| (down * heading.down + right * heading.right) as u32;
        let (along, across) = (towards(self.along), towards(self.across));
        (along < self.length && across < self.depth).then_some((along, across))
    }

    /// How many of its blocks lie behind and ahead of `block` on a straight line, if it holds `block`.
    #[inline]
    pub(super) fn room(self, block: Block, heading: Heading) -> Option<[u32; 2]> {
        let view = if heading.is_sideways() == self.along.is_sideways() {
            self
        } else {
            self.transposed()
        };
        let view = if view.along == heading {
            view
        } else {
            view.mirrored()
        };
        view.offsets(block)
            .map(|(along, _)| [along, view.length - 1 - along])
    }

    /// Its top left and bottom right blocks.
    #[inline]
    pub(super) fn bounds(self) -> [Block; 2] {
        let (a, b) = (self.corner, self.block(self.length - 1, self.depth - 1));
        [
            Block {
                y: a.y.min(b.y),
                x: a.x.min(b.x),
            },
            Block {
                y: a.y.max(b.y),
                x: a.x.max(b.x),
            },
        ]
    }

    /// Either range may be empty.
    #[inline]
    pub(super) fn part(self, along: Range<u32>, across: Range<u32>) -> Self {
        let corner = self.block(along.start, across.start);
        Self {
            corner,
            length: along.end - along.start,
            depth: across.end - across.start,
            ..self
        }
    }

    /// Some whole lines.
    #[inline]
    pub(super) fn lines(self, across: Range<u32>) -> Self {
        self.part(0..self.length, across)
    }

    /// The same blocks from the same corner, with along and across exchanged.
    #[inline]
    pub(super) fn transposed(self) -> Self {
        Self {
            along: self.across,
            across: self.along,
            length: self.depth,
            depth: self.length,
            ..self
        }
    }

    /// The same blocks, seen from the far end of the first line.
    #[inline]
    pub(super) fn mirrored(self) -> Self {
        Self {
            corner: self.block(self.length.wrapping_sub(1), 0),
            along: self.along.back(),
            ..self
        }
    }

    /// The same blocks, seen from the start of the last line.
    #[inline]
    pub(super) fn flipped(self) -> Self {
        self.transposed().mirrored().transposed()
    }

    /// All eight ways to see the same blocks. The first four keep the direction of the lines.
    pub(super) fn views(self) -> impl Iterator<Item = Self> {
        [self, self.transposed()].into_iter().flat_map(|view| {
            [
                view,
                view.mirrored(),
                view.flipped(),
                view.flipped().mirrored(),
            ]
        })
    }
}
