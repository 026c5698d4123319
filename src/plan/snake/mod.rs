//! The planner that stores nothing: every door and tile is a hash of the seed and a position.
//!
//! *Seam* `n` is the door into the block at position `n`. A block needs its entry to differ from
//! its exit, which ties each seam to its two neighbours. To keep that local, seams have ranks, and
//! each redraws until it avoids its neighbours of lower rank. Even seams have rank 0 and odd seams
//! rank 1. In a loop of odd length two even seams meet, so the last one has rank 2.
//!
//! A redraw always ends: two blocks have at least four doors with different exits and different
//! entries, and two neighbours bar at most two of them.

mod ordering;

use std::ops::Range;

pub(super) use ordering::Ordering;

use super::layout::Door;
use super::stock::{Stock, TileId};
use super::{Block, Layout, Leg, Stamp};
use crate::Size;
use crate::seed::{self, Seed};
use crate::tiles::builtin;

pub(crate) struct Snake {
    ordering: Ordering,
    seed: Seed,
}

impl Snake {
    pub(super) fn new(layout: &Layout, closed: bool, seed: Seed) -> Self {
        Self { ordering: Ordering::new(layout, closed), seed }
    }

    pub(super) fn leg_count(&self) -> u64 {
        self.ordering.len()
    }

    pub(super) fn first_step(&self, layout: &Layout, position: u64) -> u64 {
        self.ordering.cells_before(layout, self.ordering.block_at(position)) + 1
    }

    pub(super) fn leg_in<'a>(&self, stock: &'a Stock, block: Block) -> Leg<'a> {
        self.leg(stock, self.ordering.position_of(block))
    }

    pub(super) fn leg<'a>(&self, stock: &'a Stock, position: u64) -> Leg<'a> {
        let layout = &*stock.layout;
        let block = self.ordering.block_at(position);
        let entry = self.door(layout, position).entry;
        let exit = self.door(layout, self.seam_after(position)).exit;
        let number =
            seed::below(tile_bits(self.seed.word(position)), stock.choices(block, entry, exit)) as u8;
        let tile = stock.tile(block, TileId { entry, exit, number });
        let first = self.ordering.cells_before(layout, block) + 1;
        Leg { area: layout.area(block), tile, from: 0, to: tile.path.len() as u8, first }
    }

    fn seam_after(&self, position: u64) -> u64 {
        if self.ordering.is_closed() && position + 1 == self.ordering.len() { 0 } else { position + 1 }
    }

    fn rank(&self, seam: u64) -> u64 {
        let closes_odd_loop =
            self.ordering.is_closed() && seam + 1 == self.ordering.len() && seam.is_multiple_of(2);
        if closes_odd_loop { 2 } else { seam % 2 }
    }

    fn door(&self, layout: &Layout, seam: u64) -> Door {
        let len = self.ordering.len();
        let behind = seam.checked_sub(1).or(self.ordering.is_closed().then_some(len - 1));
        let ahead = (seam < len).then_some(seam);
        let outranked = |other: &u64| self.rank(*other) < self.rank(seam);
        let barred_exit = behind.filter(outranked).map(|other| self.door(layout, other).entry);
        let next_seam = ahead.map(|position| self.seam_after(position));
        let barred_entry = next_seam.filter(outranked).map(|other| self.door(layout, other).exit);

        let (from, to) =
            (behind.map(|at| self.ordering.block_at(at)), ahead.map(|at| self.ordering.block_at(at)));
        let mut word = self.seed.word(seam);
        loop {
            let door = match (from, to) {
                (Some(from), Some(to)) => draw_door(layout.doors(from, to), word),
                _ => {
                    let cells = from.or(to).map_or(0, |block| layout.area(block).size.len());
                    Door::end(seed::below(word as u32, cells) as u8)
                }
            };
            let avoids = Some(door.exit) != barred_exit && Some(door.entry) != barred_entry;
            if avoids
                && self.keeps_colour(layout, from, door.exit, true)
                && self.keeps_colour(layout, to, door.entry, false)
            {
                return door;
            }
            word = self.seed.branch(word).word(seam);
        }
    }

    /// On a side of 4, all exits have one colour and all entries the other.
    fn keeps_colour(&self, layout: &Layout, block: Option<Block>, cell: u8, is_exit: bool) -> bool {
        let Some(block) = block.filter(|_| layout.size.short_side() == 4) else { return true };
        let exit_colour = self.seed.word(u64::MAX) % 2 == 1;
        layout.size.colour(layout.area(block).cell(cell.into())) == Some(exit_colour == is_exit)
    }

    /// The part of `cols` that [`Self::stamp_run`] can serve: 5x5 blocks far enough from a turn
    /// or a margin that every seam they depend on is an ordinary sideways door.
    pub(super) fn run_within(&self, layout: &Layout, row: u32, cols: Range<u32>) -> Range<u32> {
        let straight = self.ordering.straight_cols(row);
        let run = cols.start.max(straight.start + 2)..cols.end.min(straight.end.saturating_sub(3));
        let is_ordinary = layout.area(Block { row, col: 0 }).size == Size::BLOCK;
        if is_ordinary && !run.is_empty() { run } else { cols.end..cols.end }
    }

    /// Gives what [`Self::leg`] would for each block of a run, from left to right, hashing each
    /// seam once.
    #[inline]
    pub(super) fn stamp_run(
        &self,
        layout: &Layout,
        row: u32,
        run: Range<u32>,
        visit: impl FnMut(u32, Stamp<'static>),
    ) {
        if Ordering::heads_right(row) {
            self.stamp_heading::<true>(layout, row, run, visit);
        } else {
            self.stamp_heading::<false>(layout, row, run, visit);
        }
    }

    #[inline]
    fn stamp_heading<const RIGHT: bool>(
        &self,
        layout: &Layout,
        row: u32,
        run: Range<u32>,
        mut visit: impl FnMut(u32, Stamp<'static>),
    ) {
        let (block, beside) = (Block { row, col: run.start }, Block { row, col: run.start + 1 });
        let doors = if RIGHT { layout.doors(block, beside) } else { layout.doors(beside, block) };
        let stride: i64 = if RIGHT { 1 } else { -1 };
        // A door's cell in the block on its left, and in the block on its right.
        let sides = |door: Door| if RIGHT { (door.exit, door.entry) } else { (door.entry, door.exit) };
        let first_draw = |seam: u64| {
            let word = self.seed.word(seam);
            (sides(draw_door(doors, word)), word)
        };

        let mut first = self.ordering.cells_before(layout, block) + 1;
        let mut seam = self.ordering.position_of(block) + u64::from(!RIGHT);
        let (mut left_cell, mut left_word) = (sides(self.door(layout, seam)).1, self.seed.word(seam));
        seam = seam.wrapping_add_signed(stride);
        let (mut right, mut right_word) = first_draw(seam);
        for col in run {
            let next_seam = seam.wrapping_add_signed(stride);
            let (next, next_word) = first_draw(next_seam);
            if (right.0 == left_cell || right.1 == next.0) && seam % 2 == 1 {
                right = sides(self.door(layout, seam));
            }
            let steps = if RIGHT {
                builtin::draw(left_cell, right.0, tile_bits(left_word))
            } else {
                builtin::draw(right.0, left_cell, tile_bits(right_word))
            };
            visit(col, Stamp { steps, first });
            first = first.wrapping_add_signed(25 * stride);
            (left_cell, left_word, right, right_word, seam) =
                (right.1, right_word, next, next_word, next_seam);
        }
    }
}

/// The low half of a seam's word draws its door.
#[inline]
fn draw_door(doors: &[Door], word: u64) -> Door {
    doors[seed::below(word as u32, doors.len())]
}

/// The high half draws the tile of the block that the seam enters.
#[inline]
fn tile_bits(word: u64) -> u32 {
    (word >> 32) as u32
}
