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
mod run;

use std::ops::Range;

pub(super) use ordering::Ordering;
pub(super) use run::Run;

use super::layout::Door;
use super::stock::{Stock, TileId};
use super::{Block, Layout, Leg};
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
        let draw = |word: u64| match (from, to) {
            (Some(from), Some(to)) => draw_door(layout.doors(from, to), word),
            _ => {
                let cells = from.or(to).map_or(0, |block| layout.area(block).size.len());
                Door::end(seed::below(word as u32, cells) as u8)
            }
        };
        self.draw_until(seam, draw, |door| {
            Some(door.exit) != barred_exit
                && Some(door.entry) != barred_entry
                && self.keeps_colour(layout, from, door.exit, true)
                && self.keeps_colour(layout, to, door.entry, false)
        })
    }

    /// On a side of 4, all exits have one colour and all entries the other.
    fn keeps_colour(&self, layout: &Layout, block: Option<Block>, cell: u8, is_exit: bool) -> bool {
        let Some(block) = block.filter(|_| layout.size.short_side() == 4) else { return true };
        let exit_colour = self.seed.word(u64::MAX) % 2 == 1;
        layout.size.colour(layout.area(block).cell(cell.into())) == Some(exit_colour == is_exit)
    }

    /// The columns of `row` that [`Self::run`] can serve: 5x5 blocks far enough from a turn or a
    /// margin that every seam they depend on is an ordinary sideways door.
    pub(super) fn run_cols(&self, layout: &Layout, row: u32) -> Range<u32> {
        let straight = self.ordering.straight_cols(row);
        let is_ordinary = layout.area(Block { row, col: 0 }).size == Size::BLOCK;
        if is_ordinary { straight.start + 2..straight.end.saturating_sub(3) } else { 0..0 }
    }

    /// The run of up to `most` blocks from `position` on, if that block can be in one.
    pub(super) fn run_from(&self, layout: &Layout, position: u64, most: u32) -> Option<Run> {
        let Block { row, col } = self.ordering.block_at(position);
        let (cols, most) =
            (Some(self.run_cols(layout, row)).filter(|cols| cols.contains(&col))?, most.min(Run::MAX_LEN));
        let onward = if Ordering::heads_right(row) {
            col..cols.end.min(col + most)
        } else {
            cols.start.max((col + 1).saturating_sub(most))..col + 1
        };
        Some(self.run(layout, row, onward))
    }

    /// What [`Self::leg`] would give for some of [`Self::run_cols`], hashing each seam once.
    ///
    /// Each stage is a loop of its own, so that the processor overlaps many blocks' table look-ups.
    pub(super) fn run(&self, layout: &Layout, row: u32, cols: Range<u32>) -> Run {
        let heads_right = Ordering::heads_right(row);
        let (from, to) =
            if heads_right { (cols.start, cols.start + 1) } else { (cols.end - 1, cols.end - 2) };
        let block = Block { row, col: from };
        let (table, position) =
            (layout.doors(block, Block { row, col: to }), self.ordering.position_of(block));

        // The run's own seams, and one more at each end for them to avoid.
        const SEAMS: usize = Run::MAX_LEN as usize + 3;
        let (first_seam, len) = (position - 1, cols.len() + 3);
        let (mut doors, mut bits) = ([Door::end(0); SEAMS], [0; SEAMS]);
        for (seam, (door, bits)) in (first_seam..).zip(doors[..len].iter_mut().zip(&mut bits)) {
            let word = self.seed.word(seam);
            (*door, *bits) = (draw_door(table, word), tile_bits(word));
        }
        for odd in (2 - position as usize % 2..len - 1).step_by(2) {
            let (behind, ahead, seam) = (doors[odd - 1], doors[odd + 1], first_seam + odd as u64);
            let clashes = |door: Door| door.exit == behind.entry || door.entry == ahead.exit;
            if clashes(doors[odd]) {
                doors[odd] = self.draw_until(seam, |word| draw_door(table, word), |door| !clashes(door));
            }
        }
        let mut tiles = [0; Run::MAX_LEN as usize];
        for ((tile, [entering, leaving]), &bits) in
            tiles[..cols.len()].iter_mut().zip(doors[1..].array_windows()).zip(&bits[1..])
        {
            *tile = builtin::draw(entering.entry, leaving.exit, bits);
        }
        Run { row, cols, heads_right, first: self.ordering.cells_before(layout, block) + 1, tiles }
    }

    /// The first of a seam's draws that suits.
    #[inline]
    fn draw_until(&self, seam: u64, draw: impl Fn(u64) -> Door, suits: impl Fn(Door) -> bool) -> Door {
        let (mut door, mut redraws) = (draw(self.seed.word(seam)), 0);
        while !suits(door) {
            redraws += 1;
            door = draw(self.seed.branch(redraws).word(seam));
        }
        door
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
