//! The spiral: take the first line of the blocks that remain, turn, and repeat.
//!
//! ```text
//!  0  1  2  3
//! 11 12 13  4
//! 10 15 14  5
//!  9  8  7  6
//! ```
//!
//! Four lines make a *ring*. What remains before each line is a rectangle, so the blocks and cells
//! before that line are found by a subtraction. An outward spiral is an inward one, backwards.

use super::rectangle::Offset;
use super::{Formula, Located, Progress, Rectangle};
use crate::compose::block::{Heading, Room};
use crate::compose::ends::Ends;
use crate::compose::{Block, Layout};

/// The ordering that winds between a corner of the board and its centre.
pub(super) struct Spiral {
    /// All the board's blocks, seen so that the first line is the spiral's outermost line.
    whole: Rectangle,
    winding: Winding,
}

/// Whether a spiral goes from the board's corner to its centre, or from the centre to the corner.
#[derive(Clone, Copy)]
enum Winding {
    Inward,
    Outward,
}

/// One straight line of blocks in the spiral ordering, taken as winding inwards.
struct SpiralLine {
    /// The number of complete rings of blocks that lie outside the line.
    ring: u32,
    /// The blocks that the inward spiral has yet to take when it begins the line. The line is the
    /// first line of this rectangle.
    remaining: Rectangle,
}

impl Spiral {
    /// The first spiral through the blocks of `layout` that has the given `ends`, if any does. The
    /// one that goes clockwise from the top left is tried first, and outward spirals last.
    pub(super) fn new(layout: &Layout, ends: Ends<Block>) -> Option<Self> {
        for winding in [Winding::Inward, Winding::Outward] {
            for whole in Rectangle::whole(layout).views() {
                let spiral = Self { whole, winding };
                if ends.suit(spiral.first_and_last()) {
                    return Some(spiral);
                }
            }
        }
        None
    }

    /// The rectangle of blocks that remains when the spiral's outermost `rings` rings are removed.
    #[inline]
    fn inside(&self, rings: u32) -> Rectangle {
        self.whole.part(
            rings..self.whole.length - rings,
            rings..self.whole.depth - rings,
        )
    }

    /// The line of the inward spiral that holds `block`, or `None` if the block is off the board.
    #[inline]
    fn line_holding(&self, block: Block) -> Option<SpiralLine> {
        let Offset { along, across } = self.whole.offset_of(block)?;
        // The block's distance to each side of the board, in the order in which a ring takes the
        // sides. The block belongs to the nearest side, and at a corner to the earlier one.
        let distances = [
            across,
            self.whole.length - 1 - along,
            self.whole.depth - 1 - across,
            along,
        ];
        let (ring, side) = distances.into_iter().zip(0..).min()?;
        let mut remaining = self.inside(ring);
        for _ in 0..side {
            remaining = after_first_line(remaining);
        }
        Some(SpiralLine { ring, remaining })
    }
}

/// What remains of `rect` once a spiral has taken its first line, seen so that the spiral's next
/// line comes first.
#[inline]
fn after_first_line(rect: Rectangle) -> Rectangle {
    rect.lines(1..rect.depth).mirrored().transposed()
}

impl Formula for Spiral {
    fn len(&self) -> u64 {
        self.whole.len()
    }

    fn block_at(&self, position: u64) -> Block {
        // The number of blocks from the wanted one to the centre, counting both.
        let to_centre = match self.winding {
            Winding::Inward => self.len() - position,
            Winding::Outward => position + 1,
        };
        // The most rings that leave at least `to_centre` blocks inside them is the lesser root of
        //     (length - 2 * rings) * (depth - 2 * rings) = to_centre,
        // rounded down. So the square root is rounded up.
        let length = u64::from(self.whole.length);
        let depth = u64::from(self.whole.depth);
        let discriminant = length.abs_diff(depth).pow(2) + 4 * to_centre;
        let square_root = (discriminant - 1).isqrt() + 1;
        let rings = (length + depth - square_root) / 4;

        let mut remaining = self.inside(rings as u32);
        while after_first_line(remaining).len() >= to_centre {
            remaining = after_first_line(remaining);
        }
        remaining.block((remaining.len() - to_centre) as u32, 0)
    }

    #[inline]
    fn locate(&self, layout: &Layout, block: Block) -> Option<Located> {
        let remaining = self.line_holding(block)?.remaining;
        let line_start = match self.winding {
            Winding::Inward => Progress {
                position: self.len() - remaining.len(),
                cells_before: layout.size().cells() - remaining.cells(layout),
            },
            Winding::Outward => Progress::default().after(layout, after_first_line(remaining)),
        };
        let view = match self.winding {
            Winding::Inward => remaining,
            Winding::Outward => remaining.mirrored(),
        };
        let along = view.offset_of(block)?.along;
        Some(Located::in_line(layout, line_start, view, along))
    }

    fn regular_room(&self, block: Block, heading: Heading) -> Room {
        let Some(SpiralLine { ring, remaining }) = self.line_holding(block) else {
            return Room::NONE;
        };
        // Across the rings, each line is two blocks shorter than the one outside it. So the region
        // reaches outwards to the board's edge, and inwards to a ring's corner or to the middle.
        let in_line = remaining.room(block, remaining.along).unwrap_or(Room::NONE);
        let to_corner = in_line.behind.min(in_line.ahead);
        let to_middle = remaining.depth.saturating_sub(1) / 2;
        let inwards = to_corner.min(to_middle);
        if heading == remaining.across {
            Room {
                behind: ring,
                ahead: inwards,
            }
        } else if heading == remaining.across.back() {
            Room {
                behind: inwards,
                ahead: ring,
            }
        } else {
            remaining.room(block, heading).unwrap_or(Room::NONE)
        }
    }
}
