//! Rows taken back and forth, in a few rectangles that follow one another.
//!
//! ```text
//!     open            closed, even rows      closed, odd rows
//!  0  1  2  3          15  0  1  2             11  0  1  2
//!  7  6  5  4          14  5  4  3             10  7  5  3
//!  8  9 10 11          13  6  7  8              9  8  6  4
//! 15 14 13 12          12 11 10  9
//! ```
//!
//! A loop keeps the first column for the way back. Where plain rows would finish on the wrong
//! side, the last two are taken together, in a zigzag through corner doors. `joining` finds the rectangles that
//! lead from any block to any other.

use super::joining::{self, Part};
use super::{Formula, Located, Place, Rectangle};
use crate::compose::block::Heading;
use crate::compose::{Block, Layout};

pub(in crate::compose) struct Snake {
    /// Each with the place of its first block.
    parts: Vec<(Place, Part)>,
    len: u64,
    arms: Vec<Rectangle>,
}

impl Snake {
    /// From the top left, with no regard for where it ends.
    pub(in crate::compose) fn open(layout: &Layout) -> Self {
        Self::new(
            layout,
            vec![Part::Plain(Rectangle::whole(layout))],
            Vec::new(),
        )
    }

    /// A loop. On a strip, which has none, it is the first block with the rest as an arm.
    pub(in crate::compose) fn closed(layout: &Layout) -> Self {
        let whole = Rectangle::whole(layout);
        if layout.is_strip() {
            let (parts, arms) = joining::line(whole, Block::TOP_LEFT, Block::TOP_LEFT);
            return Self::new(layout, parts, arms);
        }
        let mut parts = joining::to_last_line(whole.part(1..whole.length, 0..whole.depth), false);
        parts.push(Part::Plain(whole.flipped().transposed().lines(0..1)));
        Self::new(layout, parts, Vec::new())
    }

    /// From `first` to `last`, with arms only where it finds no way without. `None` if they are one
    /// block of a board that is not a strip.
    pub(in crate::compose) fn between(layout: &Layout, first: Block, last: Block) -> Option<Self> {
        let (parts, arms) = joining::join(Rectangle::whole(layout), first, last)?;
        Some(Self::new(layout, parts, arms))
    }

    fn new(layout: &Layout, parts: Vec<Part>, arms: Vec<Rectangle>) -> Self {
        let mut next = Place::default();
        let placed = |part: Part| {
            let place = next;
            next = next.after(layout, part.rect());
            // Lines of one block are better seen as one long line.
            match part {
                Part::Plain(rect) if rect.length == 1 => (place, Part::Plain(rect.transposed())),
                _ => (place, part),
            }
        };
        let parts = parts
            .into_iter()
            .filter(|part| part.rect().len() > 0)
            .map(placed)
            .collect();
        Self {
            parts,
            len: next.position,
            arms,
        }
    }
}

/// Line `across` of a plain rectangle, in the direction in which it is taken.
#[inline]
fn line(rect: Rectangle, across: u32) -> Rectangle {
    let line = rect.lines(across..across + 1);
    if across.is_multiple_of(2) {
        line
    } else {
        line.mirrored()
    }
}

impl Formula for Snake {
    fn len(&self) -> u64 {
        self.len
    }

    #[inline]
    fn block_at(&self, position: u64) -> Block {
        let index = self
            .parts
            .iter()
            .rposition(|(place, _)| place.position <= position)
            .unwrap_or(0);
        let (place, part) = self.parts[index];
        let within = position - place.position;
        match part {
            Part::Plain(rect) => {
                let length = u64::from(rect.length);
                line(rect, (within / length) as u32).block((within % length) as u32, 0)
            }
            Part::Zigzag(rect) => rect.block((within / 2) as u32, (within % 2) as u32),
        }
    }

    fn locate(&self, layout: &Layout, block: Block) -> Option<Located> {
        self.parts.iter().find_map(|&(place, part)| {
            let (along, across) = part.rect().offsets(block)?;
            Some(match part {
                Part::Plain(rect) => {
                    let (line, place) = (
                        line(rect, across),
                        place.after(layout, rect.lines(0..across)),
                    );
                    Located::in_line(layout, place, line, line.offsets(block)?.0)
                }
                Part::Zigzag(rect) => {
                    let place = place.after(layout, rect.part(0..along, 0..2));
                    Located::alone(place.after(layout, rect.part(along..along + 1, 0..across)))
                }
            })
        })
    }

    fn regular(&self, block: Block, heading: Heading) -> [u32; 2] {
        self.parts
            .iter()
            .find_map(|(_, part)| part.rect().room(block, heading))
            .unwrap_or_default()
    }

    fn arms(&self) -> &[Rectangle] {
        &self.arms
    }
}
