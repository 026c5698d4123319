//! Chooses any one door without looking at more than a few others.
//!
//! Door `n` leads into the block at position `n`. A block needs its entry to differ from its exit,
//! which ties each door to its two neighbours. To keep that local, doors have ranks, and each is
//! drawn again until it avoids its neighbours of lower rank. A chosen end ranks lowest, then come
//! even doors, then odd ones. In a loop of odd length two even doors meet, so the last ranks highest.
//!
//! The drawing always ends: two blocks have at least four doors with different exits and different
//! entries, and two neighbours bar at most two of them.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::compose::doors::Door;
use crate::compose::ends::Ends;
use crate::compose::ordering::{Blocks, Formula};
use crate::compose::tile_source::{TileId, TileSource};
use crate::compose::{Block, Layout};
use crate::support::seed::{self, Seed};

/// A door that is yet to be drawn. No block has its cells, so it bars nothing.
const UNDRAWN: Door = Door::end(u8::MAX);

/// A block's entry and exit, and the random bits that choose among the tiles between them.
#[derive(Clone, Copy)]
pub(super) struct Drawn {
    pub(super) entry: u8,
    pub(super) exit: u8,
    pub(super) bits: u32,
}

impl Drawn {
    #[inline]
    pub(super) fn tile(self, choices: usize) -> TileId {
        TileId {
            entry: self.entry,
            exit: self.exit,
            number: seed::below(self.bits, choices) as u8,
        }
    }

    #[inline]
    pub(super) fn tile_in(self, tiles: &TileSource, block: Block) -> TileId {
        self.tile(tiles.choices(block, self.entry, self.exit))
    }
}

pub(super) struct Doors {
    pub(super) formula: Arc<dyn Formula>,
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
        formula: Arc<dyn Formula>,
        first: u64,
        ends: Ends<u8>,
        seed: Seed,
    ) -> Self {
        let positions = first..formula.len();
        let colour = |position: u64, cell: u8| {
            layout
                .size
                .colour(layout.area(formula.block_at(position)).cell(cell.into()))
        };
        let exit_colour = match ends {
            _ if layout.size.short_side() != 4 => None,
            Ends::Open {
                start: Some(cell), ..
            } => colour(first, cell).map(|entry_colour| !entry_colour),
            Ends::Open {
                end: Some(cell), ..
            } => colour(positions.end - 1, cell),
            _ => colour(first, 0).map(|_| seed.word(u64::MAX) % 2 == 1),
        };
        Self {
            formula,
            positions,
            ends,
            seed,
            exit_colour,
        }
    }

    /// Shows `visit` each block of some positions, in turn. This is the rule in full, and serves every position.
    #[inline]
    pub(super) fn along(
        &self,
        layout: &Layout,
        wanted: Range<u64>,
        mut visit: impl FnMut(Block, Drawn),
    ) {
        let Range { start, end } = self.positions;
        // A door depends on none that is more than two away. The outermost of these may come out wrong, and are not used.
        let (first, last) = (
            wanted.start.saturating_sub(2).max(start),
            end.min(wanted.end + 2),
        );
        let (first_block, mut blocks) = (start.max(first.saturating_sub(1)), Blocks::new());
        self.formula
            .blocks(layout, first_block..end.min(last + 1), &mut blocks);
        let (blocks, is_loop) = (&blocks[..], self.ends == Ends::Loop);
        let block = |position: u64| blocks[(position - first_block) as usize];

        // With one more at each end, so that every door has two neighbours.
        let mut doors: SmallVec<[Door; 32]> = smallvec![UNDRAWN; (last - first) as usize + 3];
        let (doors, index) = (&mut doors[..], |door: u64| (door - first) as usize + 1);
        if let Ends::Open {
            start: first_cell,
            end: last_cell,
        } = self.ends
        {
            for (door, cell) in [(start, first_cell), (end, last_cell)] {
                cell.filter(|_| (first..=last).contains(&door))
                    .into_iter()
                    .for_each(|cell| doors[index(door)] = Door::end(cell));
            }
        } else if first == start || last == end {
            let (to, from) = self.formula.first_and_last();
            let closing = self.draw_between(layout, start, [Some(from), Some(to)], [UNDRAWN; 2]);
            [start, end]
                .into_iter()
                .filter(|door| (first..=last).contains(door))
                .for_each(|door| doors[index(door)] = closing);
        }
        let highest =
            Some(end - 1).filter(|&door| is_loop && door.is_multiple_of(2) && door <= last);
        let ranks = [
            (first.next_multiple_of(2), highest.unwrap_or(last + 1)),
            (first | 1, last + 1),
            highest.map_or((0, 0), |door| (door, door + 1)),
        ];
        for (mut door, past) in ranks {
            while door < past {
                if let [before, own @ UNDRAWN, after] = &mut doors[index(door) - 1..index(door) + 2]
                {
                    let sides = [
                        (door > start).then(|| block(door - 1)),
                        (door < end).then(|| block(door)),
                    ];
                    *own = self.draw_between(layout, door, sides, [*before, *after]);
                }
                door += 2;
            }
        }

        for position in wanted {
            let (entry, exit) = (
                doors[index(position)].entry,
                doors[index(position + 1)].exit,
            );
            visit(
                block(position),
                Drawn {
                    entry,
                    exit,
                    bits: tile_bits(self.seed.word(position)),
                },
            );
        }
    }

    /// The same for one position.
    #[inline(never)]
    pub(super) fn at(&self, layout: &Layout, position: u64) -> (Block, Drawn) {
        let mut found = None;
        self.along(layout, position..position + 1, |block, drawn| {
            found = Some((block, drawn))
        });
        found.expect("it is shown each position")
    }

    /// The door between two blocks, or at an end of the tour, which avoids the doors `before` and `after` it.
    #[inline(always)]
    fn draw_between(
        &self,
        layout: &Layout,
        door: u64,
        [from, to]: [Option<Block>; 2],
        [before, after]: [Door; 2],
    ) -> Door {
        let table = match (from, to) {
            (Some(from), Some(to)) => layout.doors(from, to),
            _ => from
                .or(to)
                .map_or(&[][..], |block| layout.end_doors(block, None)),
        };
        let has_colour = move |block: Option<Block>, cell: u8, colour: bool| {
            block.is_none_or(|block| {
                layout.size.colour(layout.area(block).cell(cell.into())) == Some(colour)
            })
        };
        let suits = move |drawn: Door| {
            avoids(drawn, before, after)
                && self.exit_colour.is_none_or(|colour| {
                    has_colour(from, drawn.exit, colour) && has_colour(to, drawn.entry, !colour)
                })
        };
        let drawn = draw_door(table, self.seed.word(door));
        if suits(drawn) {
            drawn
        } else {
            self.draw_until(door, table, suits)
        }
    }

    /// The positions whose doors no end and no colour can affect, so that [`Self::plain_pair`] serves them.
    pub(super) fn plain_positions(&self) -> Range<u64> {
        let Range { start, end } = self.positions;
        if self.exit_colour.is_none() {
            start + 3..end.saturating_sub(3)
        } else {
            0..0
        }
    }

    /// The door into the block at an even position, and the word that drew it.
    #[inline(always)]
    pub(super) fn plain_even(&self, even: u64, table: &[Door]) -> (Door, u64) {
        let word = self.seed.word(even);
        (draw_door(table, word), word)
    }

    /// What [`Self::along`] draws for the blocks at an even position and the next. `table` has the doors between the
    /// two, and `before` and `after` are the even doors on either side.
    #[inline(always)]
    pub(super) fn plain_pair(
        &self,
        even: u64,
        (before, even_word): (Door, u64),
        table: &[Door],
        after: Door,
    ) -> [Drawn; 2] {
        let word = self.seed.word(even + 1);
        let mut odd = draw_door(table, word);
        if !avoids(odd, before, after) {
            odd = self.draw_until(even + 1, table, move |drawn| avoids(drawn, before, after));
        }
        [
            Drawn {
                entry: before.entry,
                exit: odd.exit,
                bits: tile_bits(even_word),
            },
            Drawn {
                entry: odd.entry,
                exit: after.exit,
                bits: tile_bits(word),
            },
        ]
    }

    /// The one of its pair that lies at `position`. `tables` has the doors into both, and out of the second.
    #[inline(always)]
    pub(super) fn plain(&self, position: u64, tables: [&[Door]; 3]) -> Drawn {
        let (first, is_odd) = (position & !1, position % 2 == 1);
        let (before, (after, _)) = (
            self.plain_even(first, tables[0]),
            self.plain_even(first + 2, tables[2]),
        );
        let [even, odd] = self.plain_pair(first, before, tables[1], after);
        Drawn {
            entry: select_unpredictable(is_odd, odd.entry, even.entry),
            exit: select_unpredictable(is_odd, odd.exit, even.exit),
            bits: select_unpredictable(is_odd, odd.bits, even.bits),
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

/// Whether the blocks on both sides of `door` would have an exit that is not their entry.
#[inline(always)]
fn avoids(door: Door, before: Door, after: Door) -> bool {
    (door.exit != before.entry) & (door.entry != after.exit)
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
