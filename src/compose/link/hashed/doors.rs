//! Chooses any one door without looking at more than a few others.
//!
//! Door `n` leads into the block at position `n`. A block needs its entry to differ from its exit,
//! which ties each door to its two neighbours. To keep that local, doors have ranks, and each is
//! drawn again until it avoids its neighbours of lower rank. A chosen end ranks lowest, then come
//! even doors, then odd ones. In a loop of odd length two even doors meet, so the last ranks highest.
//!
//! The drawing always ends: two blocks have at least four doors with different exits and different
//! entries, and two neighbours bar at most two of them.

use std::ops::Range;

use crate::compose::ends::Ends;
use crate::compose::layout::Door;
use crate::compose::leg::BATCH;
use crate::compose::ordering::Formula;
use crate::compose::tile_source::{TileId, TileSource};
use crate::compose::{Block, Layout};
use crate::support::seed::{self, Seed};

pub(super) struct Doors {
    pub(super) formula: Box<dyn Formula>,
    /// The positions to be linked.
    pub(super) positions: Range<u64>,
    /// As cells of the first and last blocks.
    ends: Ends<u8>,
    seed: Seed,
    /// On a side of 4, all exits have one colour and all entries the other.
    exit_colour: Option<bool>,
}

impl Doors {
    /// Links the blocks of `formula` from position `first` on.
    pub(super) fn new(
        layout: &Layout,
        formula: Box<dyn Formula>,
        first: u64,
        ends: Ends<u8>,
        seed: Seed,
    ) -> Self {
        let positions = first..formula.len();
        let colour = |position: u64, cell: u8| {
            layout.size.colour(layout.area(formula.block_at(position)).cell(cell.into()))
        };
        let exit_colour = match ends {
            Ends::Open { start: Some(cell), .. } => colour(first, cell).map(|entry_colour| !entry_colour),
            Ends::Open { end: Some(cell), .. } => colour(positions.end - 1, cell),
            _ => colour(first, 0).map(|_| seed.word(u64::MAX) % 2 == 1),
        };
        Self { formula, positions, ends, seed, exit_colour }
    }

    /// The tile of the block at `position`.
    pub(super) fn tile(&self, tiles: &TileSource, position: u64) -> (Block, TileId) {
        let (block, layout) = (self.formula.block_at(position), &*tiles.layout);
        let (entry, exit) = (self.door(layout, position).entry, self.door(layout, self.after(position)).exit);
        (block, draw_tile(tiles, block, entry, exit, tile_bits(self.seed.word(position))))
    }

    /// The door out of the block at `position`.
    fn after(&self, position: u64) -> u64 {
        if self.ends == Ends::Loop && position + 1 == self.positions.end {
            self.positions.start
        } else {
            position + 1
        }
    }

    /// The cell of a chosen end, if the door is one.
    fn chosen(&self, door: u64) -> Option<u8> {
        match self.ends {
            Ends::Open { start, .. } if door == self.positions.start => start,
            Ends::Open { end, .. } if door == self.positions.end => end,
            _ => None,
        }
    }

    fn rank(&self, door: u64) -> u64 {
        match self.ends {
            _ if self.chosen(door).is_some() => 0,
            Ends::Loop if door + 1 == self.positions.end && door.is_multiple_of(2) => 3,
            _ => 1 + door % 2,
        }
    }

    fn door(&self, layout: &Layout, door: u64) -> Door {
        if let Some(cell) = self.chosen(door) {
            return Door::end(cell);
        }
        let Range { start, end } = self.positions;
        let behind = if door > start { Some(door - 1) } else { (self.ends == Ends::Loop).then_some(end - 1) };
        let ahead = (door < end).then_some(door);
        let outranked = |other: &u64| self.rank(*other) < self.rank(door);
        let barred_exit = behind.filter(outranked).map(|other| self.door(layout, other).entry);
        let next = ahead.map(|position| self.after(position));
        let barred_entry = next.filter(outranked).map(|other| self.door(layout, other).exit);

        let [from, to] = [behind, ahead].map(|position| position.map(|at| self.formula.block_at(at)));
        let table = match (from, to) {
            (Some(from), Some(to)) => layout.doors(from, to),
            _ => from.or(to).map_or(&[][..], |block| layout.end_doors(block, None)),
        };
        let has_colour = |block: Option<Block>, cell: u8, is_exit: bool| {
            block.zip(self.exit_colour).is_none_or(|(block, exit_colour)| {
                layout.size.colour(layout.area(block).cell(cell.into())) == Some(exit_colour == is_exit)
            })
        };
        self.draw_until(door, table, |drawn| {
            Some(drawn.exit) != barred_exit
                && Some(drawn.entry) != barred_entry
                && has_colour(from, drawn.exit, true)
                && has_colour(to, drawn.entry, false)
        })
    }

    /// The positions whose doors no end and no colour can affect, so that [`Self::batch`] serves them.
    pub(super) fn plain_positions(&self) -> Range<u64> {
        let Range { start, end } = self.positions;
        if self.exit_colour.is_none() { start + 3..end.saturating_sub(4) } else { 0..0 }
    }

    /// What [`Self::tile`] draws for plain positions from `first` on, but hashing each door once:
    /// for each block its entry, its exit, and the bits that choose its tile.
    ///
    /// `tables` has the possible doors from door `first - 1` on, which is three more than the blocks. Each
    /// comes with the number of doors in a row that it serves. Each stage is a short loop of its own, so
    /// that the processor overlaps many blocks' look-ups.
    #[inline(always)]
    pub(super) fn batch<'a>(
        &self,
        first: u64,
        tables: &[(&[Door], usize)],
        Draws { doors, bits }: &'a mut Draws,
    ) -> impl Iterator<Item = (u8, u8, u32)> + use<'a> {
        let (seed, mut len) = (self.seed, 0);
        for &(table, count) in tables {
            let places = doors[len..len + count].iter_mut().zip(&mut bits[len..len + count]);
            for ((door, bits), number) in places.zip(first - 1 + len as u64..) {
                let word = seed.word(number);
                (*door, *bits) = (draw_door(table, word), tile_bits(word));
            }
            len += count;
        }
        // An even door outranks both its neighbours, so only the odd ones may need drawing again.
        let (mut behind, mut end) = (1 - first as usize % 2, 0);
        for &(table, count) in tables {
            end += count;
            let known = &mut doors[..len.min(end + 1)];
            while let Some([before, door, after]) = known.get_mut(behind..behind + 3) {
                let (entry, exit) = (before.entry, after.exit);
                let suits = move |door: Door| door.exit != entry && door.entry != exit;
                if !suits(*door) {
                    *door = self.draw_until(first + behind as u64, table, suits);
                }
                behind += 2;
            }
        }
        let blocks = doors[1..len - 2].iter().zip(&doors[2..len - 1]).zip(&bits[1..len - 2]);
        blocks.map(|((into, out), &bits)| (into.entry, out.exit, bits))
    }

    /// The same for one block, whose nearest doors all come from one `table`.
    #[inline(always)]
    pub(super) fn in_straight_line(&self, position: u64, table: &[Door]) -> (u8, u8, u32) {
        let even = position & !1;
        let words = [0, 1, 2].map(|later| self.seed.word(even + later));
        let [before, mut odd, after] = words.map(|word| draw_door(table, word));
        let suits = move |door: Door| door.exit != before.entry && door.entry != after.exit;
        if !suits(odd) {
            odd = self.draw_until(even + 1, table, suits);
        }
        if position == even {
            (before.entry, odd.exit, tile_bits(words[0]))
        } else {
            (odd.entry, after.exit, tile_bits(words[1]))
        }
    }

    /// The first of a door's draws that suits.
    #[cold]
    #[inline(never)]
    fn draw_until(&self, door: u64, table: &[Door], suits: impl Fn(Door) -> bool) -> Door {
        let (mut drawn, mut redraws) = (draw_door(table, self.seed.word(door)), 0);
        while !suits(drawn) {
            redraws += 1;
            drawn = draw_door(table, self.seed.branch(redraws).word(door));
        }
        drawn
    }
}

/// Working space for [`Doors::batch`]: the doors, and the random bits that choose the tiles.
pub(super) struct Draws {
    doors: [Door; BATCH as usize + 3],
    bits: [u32; BATCH as usize + 3],
}

impl Draws {
    pub(super) fn new() -> Self {
        Self { doors: [Door::end(0); _], bits: [0; _] }
    }
}

/// The low half of a position's word draws its door.
#[inline]
fn draw_door(table: &[Door], word: u64) -> Door {
    table[seed::below(word as u32, table.len())]
}

/// The high half draws the tile of the block that the door enters.
#[inline]
fn tile_bits(word: u64) -> u32 {
    (word >> 32) as u32
}

#[inline]
pub(super) fn draw_tile(tiles: &TileSource, block: Block, entry: u8, exit: u8, bits: u32) -> TileId {
    TileId { entry, exit, number: seed::below(bits, tiles.choices(block, entry, exit)) as u8 }
}
