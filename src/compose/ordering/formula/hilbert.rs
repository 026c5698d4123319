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

use rustc_hash::FxHashMap;

use super::{Formula, Located, Place, Rectangle, Segment};
use crate::compose::ends::Ends;
use crate::compose::{Block, Layout};

/// A rectangle of up to this many blocks has a table.
const SMALL: u64 = 4096;

pub(in crate::compose) struct Hilbert {
    whole: Rectangle,
    /// By length and depth. Halving again and again gives only a few different sizes.
    tables: FxHashMap<(u32, u32), Table>,
}

/// The curve through a small rectangle.
struct Table {
    /// How far along and across each position lies.
    offsets: Vec<(u16, u16)>,
    /// The position of each block, line by line.
    positions: Vec<u16>,
}

impl Hilbert {
    /// The first curve of a board that has these ends. Those along its longer side come first.
    pub(in crate::compose) fn new(layout: &Layout, ends: Ends<Block>) -> Option<Self> {
        let whole = Rectangle::whole(layout);
        let views = if whole.length >= whole.depth { whole } else { whole.transposed() }.views();
        let mut curves = views.filter(|view| view.length > 1 || view.depth == 1);
        let whole = curves.find(|view| ends.suit((view.block(0, 0), view.block(view.length - 1, 0))))?;

        let (mut tables, mut met, mut waiting) = (FxHashMap::default(), Vec::new(), vec![whole]);
        while let Some(rect) = waiting.pop() {
            let shape = (rect.length, rect.depth);
            if !met.contains(&shape) {
                met.push(shape);
                if rect.len() <= SMALL {
                    tables.insert(shape, Table::new(rect));
                } else {
                    waiting.extend(parts(rect));
                }
            }
        }
        Some(Self { whole, tables })
    }

    fn table(&self, rect: Rectangle) -> &Table {
        &self.tables[&(rect.length, rect.depth)]
    }

    /// The small rectangle that holds a position, and how far into its curve that lies.
    fn small_rectangle_at(&self, mut position: u64) -> (Rectangle, usize) {
        let mut rect = self.whole;
        while rect.len() > SMALL {
            for part in parts(rect) {
                rect = part;
                let Some(later) = position.checked_sub(part.len()) else { break };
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
    let even_half = |side: u32| if side > 2 { (side / 2).next_multiple_of(2) } else { 1 };
    let before = |cut: u32, depth: u32| rect.part(0..cut, 0..depth);
    let after = |cut: u32, depth: u32| rect.part(cut..length, 0..depth);
    let homeward = |part: Rectangle| part.flipped().mirrored().transposed();
    let (first, middle, last) = if 2 * length > 3 * depth {
        (before(even_half(length), depth), None, after(even_half(length), depth))
    } else if (length, depth) == (3, 2) {
        (before(2, 2), None, homeward(after(2, 2)))
    } else {
        let (cut, line) = (length / 2, even_half(depth));
        (before(cut, line).transposed(), Some(rect.lines(line..depth)), homeward(after(cut, line)))
    };
    [Some(first), middle, Some(last)].into_iter().flatten()
}

/// Follows the cuts from a rectangle at `place` to the part of at most `most` blocks that holds `block`.
#[inline]
fn descend(
    layout: &Layout,
    (mut place, mut rect): (Place, Rectangle),
    block: Block,
    most: u64,
) -> (Place, Rectangle) {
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

impl Table {
    fn new(small: Rectangle) -> Self {
        let (mut offsets, mut positions) = (Vec::new(), vec![0; small.len() as usize]);
        let mut waiting = vec![small];
        while let Some(rect) = waiting.pop() {
            if rect.len() > 1 {
                let earlier = waiting.len();
                waiting.extend(parts(rect));
                waiting[earlier..].reverse();
            } else if let Some((along, across)) = small.offsets(rect.block(0, 0)) {
                positions[(across * small.length + along) as usize] = offsets.len() as u16;
                offsets.push((along as u16, across as u16));
            }
        }
        Self { offsets, positions }
    }

    #[inline]
    fn block(&self, rect: Rectangle, position: usize) -> Option<Block> {
        self.offsets.get(position).map(|&(along, across)| rect.block(along.into(), across.into()))
    }

    #[inline]
    fn position(&self, rect: Rectangle, block: Block) -> Option<usize> {
        let (along, across) = rect.offsets(block)?;
        Some(self.positions[(across * rect.length + along) as usize].into())
    }
}

impl Formula for Hilbert {
    fn len(&self) -> u64 {
        self.whole.len()
    }

    fn block_at(&self, position: u64) -> Block {
        let (rect, within) = self.small_rectangle_at(position);
        self.table(rect).block(rect, within).expect("the position lies in this rectangle")
    }

    fn locate(&self, layout: &Layout, block: Block) -> Option<Located> {
        Some(Located::alone(descend(layout, (Place::default(), self.whole), block, 1).0))
    }

    fn blocks(&self, _: &Layout, mut positions: Range<u64>, blocks: &mut Vec<Block>) {
        while !positions.is_empty() {
            let (rect, within) = self.small_rectangle_at(positions.start);
            let table = self.table(rect);
            let rest = (within..).map_while(|position| table.block(rect, position));
            blocks.extend(rest.zip(&mut positions).map(|(block, _)| block));
        }
    }

    /// Goes down the cuts once for each small rectangle, and not for each block.
    fn segments(&self, layout: &Layout, y: u32, mut xs: Range<u32>, segments: &mut Vec<Segment>) {
        while !xs.is_empty() {
            let (start, rect) =
                descend(layout, (Place::default(), self.whole), Block { y, x: xs.start }, SMALL);
            let (table, has_margin) = (self.table(rect), rect.cells(layout) != 25 * rect.len());
            let end = xs.end;
            let position_at = |x: u32| table.position(rect, Block { y, x }).filter(|_| x < end);
            while let Some(within) = position_at(xs.start) {
                let position = start.position + within as u64;
                let place = match has_margin {
                    true => descend(layout, (start, rect), Block { y, x: xs.start }, 1).0,
                    false => Place { position, cells_before: start.cells_before + 25 * within as u64 },
                };
                let is_leftwards = position_at(xs.start + 1).is_some_and(|next| next + 1 == within);
                let follows = |&count: &u32| {
                    let onward = if is_leftwards { -(count as isize) } else { count as isize };
                    position_at(xs.start + count) == Some(within.wrapping_add_signed(onward))
                };
                let len = 1 + (1..).take_while(follows).count() as u32;
                segments.push(Segment::new(place, len, is_leftwards, |offset| {
                    let nearby = table.block(rect, within.wrapping_add_signed(offset as isize));
                    nearby.unwrap_or_else(|| self.block_near(position, offset))
                }));
                xs.start += len;
            }
        }
    }
}
