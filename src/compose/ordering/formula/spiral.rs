//! A spiral: take the first line of what is left, turn, and repeat.
//!
//! ```text
//!  0  1  2  3
//! 11 12 13  4
//! 10 15 14  5
//!  9  8  7  6
//! ```
//!
//! What is left before each line is a rectangle, so the blocks and cells before it are a subtraction.

use super::{Formula, Located, Place, Rectangle};
use crate::compose::block::Heading;
use crate::compose::{Block, Layout};

pub(in crate::compose) struct Spiral {
    whole: Rectangle,
    /// From the centre to the corner.
    is_outward: bool,
}

impl Spiral {
    /// Every spiral of a board, beginning with the one that goes clockwise from the top left.
    pub(in crate::compose) fn all(layout: &Layout) -> impl Iterator<Item = Self> {
        let whole = Rectangle::whole(layout);
        [false, true]
            .into_iter()
            .flat_map(move |is_outward| whole.views().map(move |whole| Self { whole, is_outward }))
    }

    /// What is left inside so many whole rings.
    #[inline]
    fn inside(&self, rings: u32) -> Rectangle {
        self.whole.part(
            rings..self.whole.length - rings,
            rings..self.whole.depth - rings,
        )
    }

    /// The ring that holds a block, and what is left before its line.
    #[inline(always)]
    fn left_before(&self, block: Block) -> Option<(u32, Rectangle)> {
        let (along, across) = self.whole.offsets(block)?;
        let to_sides = [
            across,
            self.whole.length - 1 - along,
            self.whole.depth - 1 - across,
            along,
        ];
        let (ring, side) = to_sides.into_iter().zip(0..).min()?;
        Some((
            ring,
            (0..side).fold(self.inside(ring), |left, _| turned(left)),
        ))
    }
}

/// The rest of a rectangle, seen from where its first line leads.
#[inline]
fn turned(rect: Rectangle) -> Rectangle {
    rect.lines(1..rect.depth).mirrored().transposed()
}

impl Formula for Spiral {
    fn len(&self) -> u64 {
        self.whole.len()
    }

    fn block_at(&self, position: u64) -> Block {
        // The blocks from this one to the centre.
        let wanted = if self.is_outward {
            position + 1
        } else {
            self.len() - position
        };
        // The most rings that leave so many: the lesser root of (length - 2 r) (depth - 2 r) = wanted.
        let (length, depth) = (u64::from(self.whole.length), u64::from(self.whole.depth));
        let root = (length.abs_diff(depth).pow(2) + 4 * wanted - 1).isqrt() + 1;
        let mut left = self.inside(((length + depth - root) / 4) as u32);
        while turned(left).len() >= wanted {
            left = turned(left);
        }
        left.block((left.len() - wanted) as u32, 0)
    }

    #[inline(always)]
    fn locate(&self, layout: &Layout, block: Block) -> Option<Located> {
        let (_, left) = self.left_before(block)?;
        let (place, line) = if self.is_outward {
            (
                Place::default().after(layout, turned(left)),
                left.mirrored(),
            )
        } else {
            let cells_before = layout.size.cells() - left.cells(layout);
            (
                Place {
                    position: self.len() - left.len(),
                    cells_before,
                },
                left,
            )
        };
        Some(Located::in_line(
            layout,
            place,
            line,
            line.offsets(block)?.0,
        ))
    }

    /// Across the rings, each line is two blocks shorter than the one outside it.
    fn regular(&self, block: Block, heading: Heading) -> [u32; 2] {
        let Some((ring, left)) = self.left_before(block) else {
            return [0, 0];
        };
        let to_corner = left
            .room(block, left.along)
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(0);
        let inwards = to_corner.min(left.depth.saturating_sub(1) / 2);
        match heading {
            _ if heading == left.across => [ring, inwards],
            _ if heading == left.across.back() => [inwards, ring],
            _ => left.room(block, heading).unwrap_or_default(),
        }
    }
}
