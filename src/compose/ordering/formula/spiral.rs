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
        self.whole.part(rings..self.whole.length - rings, rings..self.whole.depth - rings)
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
        let wanted = if self.is_outward { position + 1 } else { self.len() - position };
        let mut rings = 0..self.whole.length.min(self.whole.depth).div_ceil(2);
        while rings.len() > 1 {
            let middle = rings.start.midpoint(rings.end);
            if self.inside(middle).len() >= wanted { rings.start = middle } else { rings.end = middle }
        }
        let mut left = self.inside(rings.start);
        while turned(left).len() >= wanted {
            left = turned(left);
        }
        left.block((left.len() - wanted) as u32, 0)
    }

    #[inline(always)]
    fn locate(&self, layout: &Layout, block: Block) -> Option<Located> {
        let (along, across) = self.whole.offsets(block)?;
        let to_sides = [across, self.whole.length - 1 - along, self.whole.depth - 1 - across, along];
        let (ring, side) = to_sides.into_iter().zip(0..).min()?;
        let left = (0..side).fold(self.inside(ring), |left, _| turned(left));
        let (place, line) = if self.is_outward {
            (Place::default().after(layout, turned(left)), left.mirrored())
        } else {
            let cells_before = layout.size.cells() - left.cells(layout);
            (Place { position: self.len() - left.len(), cells_before }, left)
        };
        Some(Located::in_line(layout, place, line, line.offsets(block)?.0))
    }
}
