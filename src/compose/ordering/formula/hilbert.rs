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
//! Cuts fall at even offsets, which keeps every move sideways or upright. An odd length with an
//! even depth needs one diagonal move, and the rectangle of 3 by 2 makes it.
//!
//! Every look-up follows the cuts down from the whole board. Most stop at a *small* rectangle,
//! whose curve is in a table. Halving again and again gives only a few different sizes, so there
//! are few tables.

use std::ops::Range;

use super::{BlockTable, Blocks, Formula, Located, Progress, Rectangle, TableEntry};
use crate::compose::block::Heading;
use crate::compose::doors::Meeting;
use crate::compose::ends::Ends;
use crate::compose::{Block, Layout};
use crate::support::Memo;

/// The most blocks that a rectangle can have to count as small. The Hilbert curve through a small
/// rectangle is kept in a table.
const MAX_SMALL_BLOCKS: u64 = 4096;

/// The number of sizes of small rectangle for which the cache of Hilbert curves is sized.
const EXPECTED_CURVES: usize = 32;

/// The number of [`BlockTable`]s for which a Hilbert curve's cache of them is sized.
const EXPECTED_TABLES: usize = 256;

/// The ordering that follows a Hilbert curve through the blocks of a board.
pub(super) struct Hilbert {
    /// All the board's blocks, seen so that the curve joins the two ends of the first line.
    whole: Rectangle,
    /// The curve through each size of small rectangle, keyed by the rectangle's length and depth.
    curves: Memo<(u32, u32), Vec<CurvePoint>>,
    /// The entries of the [`BlockTable`] of each small rectangle, as it lies on the board.
    tables: Memo<TableKey, Vec<TableEntry>>,
}

/// One block on the Hilbert curve through a small rectangle, as its distances from the corner.
#[derive(Clone, Copy)]
struct CurvePoint {
    along: u16,
    across: u16,
}

/// Everything on which the entries of a [`BlockTable`], the positions of a small rectangle's blocks
/// on the Hilbert curve, depend: the rectangle's size, the way that it lies on the board, and the
/// sizes of its blocks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TableKey {
    length: u32,
    depth: u32,
    along: Heading,
    across: Heading,
    /// The [`Layout::kind`] of the rectangle's bottom right block. On a board that takes a Hilbert
    /// curve only the last row and column of blocks can be margins, so this tells the kinds of all
    /// the rectangle's blocks.
    last_kind: usize,
}

/// The end part of the Hilbert curve through a small rectangle, one whose curve is kept in a table.
/// It is given as the rectangle and the number of blocks to skip at the start of its curve.
struct CurveTail {
    small: Rectangle,
    /// The number of blocks of the rectangle's curve that come before the tail.
    skipped: usize,
}

/// A rectangle that the Hilbert curve takes whole, and how far the curve has come when it enters.
struct PlacedRectangle {
    start: Progress,
    rect: Rectangle,
}

impl Hilbert {
    /// The first Hilbert curve through the blocks of `layout` that has the given `ends`, if any
    /// does. The curves whose ends lie on a longer side of the board are tried first.
    pub(super) fn new(layout: &Layout, ends: Ends<Block>) -> Option<Self> {
        let mut board = Rectangle::whole(layout);
        if board.length < board.depth {
            board = board.transposed();
        }
        let whole = board.views().find(|view| {
            // A curve can begin and end in the same block only if that is the only block.
            let has_curve = view.length > 1 || view.depth == 1;
            has_curve && ends.suit((view.block(0, 0), view.block(view.length - 1, 0)))
        })?;
        Some(Self {
            whole,
            curves: Memo::new(EXPECTED_CURVES),
            tables: Memo::new(EXPECTED_TABLES),
        })
    }

    /// The blocks that the Hilbert curve takes, in order, from some block of a small rectangle
    /// until it leaves that rectangle. `tail` gives the rectangle and how many of its blocks to
    /// skip.
    #[inline]
    fn blocks_of(&self, tail: CurveTail) -> impl Iterator<Item = Block> {
        let CurveTail { small, skipped } = tail;
        let size = (small.length, small.depth);
        let curve = self.curves.get(size, || trace_curve(small));
        curve[skipped..]
            .iter()
            .map(move |point| small.block(point.along.into(), point.across.into()))
    }

    /// Works out the entries of the [`BlockTable`] of the rectangle `small`, in reading order.
    fn table_entries(&self, layout: &Layout, small: Rectangle) -> Vec<TableEntry> {
        let bounds = small.bounds();
        let blocks: Vec<Block> = self.blocks_of(CurveTail { small, skipped: 0 }).collect();
        let meetings: Vec<Meeting> = blocks
            .array_windows()
            .map(|&[from, to]| layout.meeting(from, to))
            .collect();
        let mut entries = vec![TableEntry::default(); blocks.len()];
        let mut cells_before = 0;
        for (position, &block) in blocks.iter().enumerate() {
            let nearby_meetings = position
                .checked_sub(2)
                .and_then(|two_before| meetings[two_before..].first_chunk());
            let row = block.y - bounds.top_left.y;
            let col = block.x - bounds.top_left.x;
            entries[(row * bounds.cols() + col) as usize] = TableEntry {
                cells_before,
                position: position as u16,
                meetings: nearby_meetings.copied().unwrap_or_default(),
            };
            cells_before += layout.size_of(block).cells() as u32;
        }
        entries
    }

    /// The part of the Hilbert curve from `position` to the end of the rectangle that holds that
    /// position and is small enough to have its curve in a table.
    fn tail_from(&self, mut position: u64) -> CurveTail {
        let mut rect = self.whole;
        while rect.len() > MAX_SMALL_BLOCKS {
            for part in parts(rect) {
                rect = part;
                if position < part.len() {
                    break;
                }
                position -= part.len();
            }
        }
        CurveTail {
            small: rect,
            skipped: position as usize,
        }
    }

    /// Follows the Hilbert curve's cuts down from the whole board, to the first rectangle that
    /// holds `block` and has at most `max_blocks` blocks.
    #[inline]
    fn descend(&self, layout: &Layout, block: Block, max_blocks: u64) -> PlacedRectangle {
        let mut rect = self.whole;
        let mut start = Progress::default();
        while rect.len() > max_blocks {
            for part in parts(rect) {
                rect = part;
                if part.offset_of(block).is_some() {
                    break;
                }
                start = start.after(layout, part);
            }
        }
        PlacedRectangle { start, rect }
    }
}

/// The two or three rectangles into which the Hilbert curve cuts `rect`, in the order in which it
/// takes them. `rect` must have at least two blocks.
#[inline]
fn parts(rect: Rectangle) -> impl Iterator<Item = Rectangle> {
    let Rectangle { length, depth, .. } = rect;
    let is_long = 2 * length > 3 * depth;
    let parts = if is_long {
        let cut = even_half(length);
        let first = rect.part(0..cut, 0..depth);
        let last = rect.part(cut..length, 0..depth);
        [Some(first), None, Some(last)]
    } else if (length, depth) == (3, 2) {
        let square = rect.part(0..2, 0..2);
        let back = towards_first_line(rect.part(2..3, 0..2));
        [Some(square), None, Some(back)]
    } else {
        let cut = length / 2;
        let near_lines = even_half(depth);
        let away = rect.part(0..cut, 0..near_lines).transposed();
        let far_lines = rect.lines(near_lines..depth);
        let back = towards_first_line(rect.part(cut..length, 0..near_lines));
        [Some(away), Some(far_lines), Some(back)]
    };
    parts.into_iter().flatten()
}

/// Where the Hilbert curve cuts a rectangle's side of `side` blocks, as the number of blocks before
/// the cut. That is `side / 2` rounded up to an even number, such as 6 for a side of 10, or 1 for a
/// side of at most 2.
#[inline]
fn even_half(side: u32) -> u32 {
    if side > 2 {
        (side / 2).next_multiple_of(2)
    } else {
        1
    }
}

/// The rectangle `part`, seen from its opposite corner, so that the Hilbert curve through it goes
/// from the far end of the last line of `part` to the far end of its first line.
#[inline]
fn towards_first_line(part: Rectangle) -> Rectangle {
    part.flipped().mirrored().transposed()
}

/// Lists the Hilbert curve through the rectangle `small`, by cutting it down to single blocks.
fn trace_curve(small: Rectangle) -> Vec<CurvePoint> {
    let mut curve = Vec::new();
    // The parts that have yet to be cut, with the one that the curve takes first on top.
    let mut stack = vec![small];
    while let Some(rect) = stack.pop() {
        if rect.len() > 1 {
            let old_len = stack.len();
            stack.extend(parts(rect));
            stack[old_len..].reverse();
        } else if let Some(offset) = small.offset_of(rect.block(0, 0)) {
            curve.push(CurvePoint {
                along: offset.along as u16,
                across: offset.across as u16,
            });
        }
    }
    curve
}

impl Formula for Hilbert {
    fn len(&self) -> u64 {
        self.whole.len()
    }

    fn block_at(&self, position: u64) -> Block {
        self.blocks_of(self.tail_from(position))
            .next()
            .expect("the position lies in this rectangle")
    }

    fn locate(&self, layout: &Layout, block: Block) -> Option<Located> {
        let single_block = self.descend(layout, block, 1);
        Some(Located::alone(single_block.start))
    }

    fn append_blocks(&self, _: &Layout, mut positions: Range<u64>, blocks: &mut Blocks) {
        while !positions.is_empty() {
            let tail = self.tail_from(positions.start);
            let tail_len = tail.small.len() - tail.skipped as u64;
            let count = tail_len.min(positions.end - positions.start);
            blocks.extend(self.blocks_of(tail).take(count as usize));
            positions.start += count;
        }
    }

    fn table_around(&self, layout: &Layout, block: Block) -> Option<BlockTable<'_>> {
        let PlacedRectangle { start, rect } = self.descend(layout, block, MAX_SMALL_BLOCKS);
        let bounds = rect.bounds();
        let key = TableKey {
            length: rect.length,
            depth: rect.depth,
            along: rect.along,
            across: rect.across,
            last_kind: layout.kind(bounds.bottom_right),
        };
        let entries = self.tables.get(key, || self.table_entries(layout, rect));
        Some(BlockTable {
            start,
            top_left: bounds.top_left,
            cols: bounds.cols(),
            entries,
        })
    }
}
