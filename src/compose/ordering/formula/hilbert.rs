//! A Hilbert curve for any rectangle. It goes through a rectangle from one end of its first line to
//! the other, by cutting it into parts that it goes through in the same way:
//!
//! ```text
//!     a long one         any other one          3 by 2
//! +------+------+        +-----+-----+         +-----+---+
//! | ---> | ---> |        |  |  |  ^  |         | --> | ^ |
//! |      |      |        |  v  |  |  |         |     | | |
//! +------+------+        +-----+-----+         +-----+---+
//!                        |   ---->   |
//!                        +-----------+
//! ```
//!
//! Cuts fall at even offsets, which keeps every move sideways or upright. An odd length with an even
//! depth needs one diagonal move, and the rectangle of 3 by 2 makes it. Both look-ups follow the cuts
//! down to a small rectangle, whose curve is in a table.

use std::ops::Range;

use super::{Blocks, Formula, Listed, Located, Place, Rectangle, Spot};
use crate::compose::block::Heading;
use crate::compose::ends::Ends;
use crate::compose::{Block, Layout};
use crate::support::Memo;

/// A rectangle of up to this many blocks has a table.
const SMALL: u64 = 4096;

pub(in crate::compose) struct Hilbert {
    whole: Rectangle,
    /// By length and depth, how far along and across each position of a small rectangle lies. Halving again and again
    /// gives only a few different sizes.
    curves: Memo<(u32, u32), Vec<(u16, u16)>>,
    /// The same as they lie on the board.
    spots: Memo<Lie, Vec<Spot>>,
}

/// A small rectangle's length and depth, their headings, and the kind of its bottom right block. Only the last bands
/// can be margins, so that tells the kinds of all.
type Lie = (u32, u32, Heading, Heading, usize);

impl Hilbert {
    /// The first curve of a board that has these ends. Those along its longer side come first.
    pub(in crate::compose) fn new(layout: &Layout, ends: Ends<Block>) -> Option<Self> {
        let whole = Rectangle::whole(layout);
        let views = if whole.length >= whole.depth {
            whole
        } else {
            whole.transposed()
        }
        .views();
        let mut curves = views.filter(|view| view.length > 1 || view.depth == 1);
        let whole =
            curves.find(|view| ends.suit((view.block(0, 0), view.block(view.length - 1, 0))))?;
        Some(Self {
            whole,
            curves: Memo::new(32),
            spots: Memo::new(256),
        })
    }

    /// The blocks of a small rectangle, in order, from position `first` in it on.
    #[inline]
    fn curve(&self, small: Rectangle, first: usize) -> impl Iterator<Item = Block> {
        let offsets = &self
            .curves
            .get((small.length, small.depth), || curve_of(small))[first..];
        offsets
            .iter()
            .map(move |&(along, across)| small.block(along.into(), across.into()))
    }

    fn spots_of(&self, layout: &Layout, small: Rectangle) -> Vec<Spot> {
        let ([first, last], blocks) =
            (small.bounds(), self.curve(small, 0).collect::<Vec<Block>>());
        let (mut spots, mut cells_before) = (vec![Spot::default(); blocks.len()], 0);
        let meetings: Vec<_> = blocks
            .array_windows()
            .map(|&[from, to]| layout.meeting(from, to))
            .collect();
        for (position, &block) in blocks.iter().enumerate() {
            let around = position
                .checked_sub(2)
                .and_then(|earlier| meetings[earlier..].first_chunk());
            spots[((block.y - first.y) * (last.x + 1 - first.x) + block.x - first.x) as usize] =
                Spot {
                    cells_before,
                    position: position as u16,
                    meetings: around.copied().unwrap_or_default(),
                };
            cells_before += layout.size_of(block).cells() as u32;
        }
        spots
    }

    /// The small rectangle that holds a position, and how far into its curve that lies.
    fn small_rectangle_at(&self, mut position: u64) -> (Rectangle, usize) {
        let mut rect = self.whole;
        while rect.len() > SMALL {
            for part in parts(rect) {
                rect = part;
                let Some(later) = position.checked_sub(part.len()) else {
                    break;
                };
                position = later;
            }
        }
        (rect, position as usize)
    }
}

/// The parts of a rectangle of two or more blocks, in order.
#[inline]
fn parts(rect: Rectangle) -> impl Iterator<Item = Rectangle> {
    let Rectangle { length, depth, .. } = rect;
    let even_half = |side: u32| {
        if side > 2 {
            (side / 2).next_multiple_of(2)
        } else {
            1
        }
    };
    let before = |cut: u32, depth: u32| rect.part(0..cut, 0..depth);
    let after = |cut: u32, depth: u32| rect.part(cut..length, 0..depth);
    let homeward = |part: Rectangle| part.flipped().mirrored().transposed();
    let (first, middle, last) = if 2 * length > 3 * depth {
        (
            before(even_half(length), depth),
            None,
            after(even_half(length), depth),
        )
    } else if (length, depth) == (3, 2) {
        (before(2, 2), None, homeward(after(2, 2)))
    } else {
        let (cut, line) = (length / 2, even_half(depth));
        (
            before(cut, line).transposed(),
            Some(rect.lines(line..depth)),
            homeward(after(cut, line)),
        )
    };
    [Some(first), middle, Some(last)].into_iter().flatten()
}

/// Follows the cuts from the whole board to the part of at most `most` blocks that holds `block`.
#[inline]
fn descend(layout: &Layout, mut rect: Rectangle, block: Block, most: u64) -> (Place, Rectangle) {
    let mut place = Place::default();
    while rect.len() > most {
        for part in parts(rect) {
            rect = part;
            if part.offsets(block).is_some() {
                break;
            }
            place = place.after(layout, part);
        }
    }
    (place, rect)
}

/// How far along and across each position of a small rectangle lies.
fn curve_of(small: Rectangle) -> Vec<(u16, u16)> {
    let (mut offsets, mut waiting) = (Vec::new(), vec![small]);
    while let Some(rect) = waiting.pop() {
        if rect.len() > 1 {
            let earlier = waiting.len();
            waiting.extend(parts(rect));
            waiting[earlier..].reverse();
        } else if let Some((along, across)) = small.offsets(rect.block(0, 0)) {
            offsets.push((along as u16, across as u16));
        }
    }
    offsets
}

impl Formula for Hilbert {
    fn len(&self) -> u64 {
        self.whole.len()
    }

    fn block_at(&self, position: u64) -> Block {
        let (rect, within) = self.small_rectangle_at(position);
        self.curve(rect, within)
            .next()
            .expect("the position lies in this rectangle")
    }

    fn locate(&self, layout: &Layout, block: Block) -> Option<Located> {
        Some(Located::alone(descend(layout, self.whole, block, 1).0))
    }

    fn blocks(&self, _: &Layout, mut positions: Range<u64>, blocks: &mut Blocks) {
        while !positions.is_empty() {
            let (rect, within) = self.small_rectangle_at(positions.start);
            blocks.extend(
                self.curve(rect, within)
                    .zip(&mut positions)
                    .map(|(block, _)| block),
            );
        }
    }

    fn listed(&self, layout: &Layout, block: Block) -> Option<Listed<'_>> {
        let (start, small) = descend(layout, self.whole, block, SMALL);
        let [top_left, last] = small.bounds();
        let lie = (
            small.length,
            small.depth,
            small.along,
            small.across,
            layout.kind(last),
        );
        let spots = self.spots.get(lie, || self.spots_of(layout, small));
        Some(Listed {
            start,
            top_left,
            cols: last.x + 1 - top_left.x,
            spots,
        })
    }
}
