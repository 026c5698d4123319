//! Chooses any one door of a formula's tour without looking at more than a few others.
//!
//! Door `n` leads into the block at position `n`. A free or chosen end of the tour counts as a door
//! too. Word `n` of the seed draws both door `n` and the tile of the block that it leads into.
//!
//! ```text
//! door    0         1         2         3         4
//!         | block 0 | block 1 | block 2 | block 3 |
//! ```
//!
//! A block needs its entry to differ from its exit, which ties each door to its two neighbours. To
//! keep that local, doors have ranks, and each is drawn again until it avoids its neighbours of
//! lower rank. A chosen end, or the door that closes a loop, ranks lowest. Then come even doors,
//! and then odd ones. In a loop of odd length two even doors meet, so the last ranks highest.
//!
//! The drawing always ends: two blocks have at least four doors with different exits and different
//! entries, and two neighbours bar at most two of them.
//!
//! The rule is written twice. [`Doors::visit_blocks`] has it in full. [`Doors::inner_pair`] is a
//! shortcut for the loops that write a large board, and gives the same doors at *inner* positions,
//! away from the tour's ends. There every even door is simply its first draw.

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

/// The placeholder for a door that has yet to be drawn. Its entry and exit are 255, which is no
/// cell of any block, so it never clashes with the doors next to it.
const UNDRAWN: Door = Door::end(u8::MAX);

/// In a formula's tour, the choice of a door depends only on the doors that lie at most this many
/// places before or after it in the ordering.
const DOOR_REACH: u64 = 2;

/// The number of blocks, at each end of a formula's ordering, that are near enough to the tour's
/// start or end for it to affect their doors. Those doors must be drawn by the general rule, and
/// not by the shortcut that the fast loops use.
const BLOCKS_NEAR_END: u64 = DOOR_REACH + 1;

/// The length, 4, of a board's shorter side at which its cells fall into two colours that every hop
/// alternates between. Each tile's exit must then have the opposite colour to its entry. See
/// [`crate::Size::colour`].
const COLOURED_SIDE: u32 = 4;

/// The index of the seed's random word that chooses which of the two colours of cell a formula's
/// tiles exit on, on a board with a side of 4 and no chosen end. No door has this number.
const COLOUR_WORD: u64 = u64::MAX;

/// What the seed gives for one block of a formula's tour: its entry and exit cells, and the random
/// bits that choose among the tiles between those two.
#[derive(Clone, Copy)]
pub(super) struct TileDraw {
    pub(super) entry: u8,
    pub(super) exit: u8,
    pub(super) bits: u32,
}

impl TileDraw {
    /// The tile that these random bits pick for a block of a formula's tour, if there are `choices`
    /// tiles from its entry to its exit.
    #[inline]
    pub(super) fn tile_among(self, choices: usize) -> TileId {
        TileId {
            entry: self.entry,
            exit: self.exit,
            number: seed::below(self.bits, choices) as u8,
        }
    }

    /// The tile that these random bits pick for `block` of a formula's tour, among those with this
    /// entry and exit.
    #[inline]
    pub(super) fn tile_in(self, tiles: &TileSource, block: Block) -> TileId {
        self.tile_among(tiles.choices(block, self.entry, self.exit))
    }
}

/// The door into a block at an even position of the ordering, with the random word that drew it.
/// The same word draws that block's tile.
#[derive(Clone, Copy)]
pub(super) struct EvenDoor {
    door: Door,
    word: u64,
}

/// The doors just before and just after one door of an ordering. Either may be [`UNDRAWN`].
#[derive(Clone, Copy)]
struct Neighbours {
    before: Door,
    after: Door,
}

impl Neighbours {
    /// Whether `door` can go between the doors before and after it in a formula's ordering: neither
    /// of the blocks that it joins would be left by the cell at which it is entered.
    #[inline(always)]
    fn allow(self, door: Door) -> bool {
        (door.exit != self.before.entry) & (door.entry != self.after.exit)
    }
}

/// Some consecutive doors of a formula's ordering, while they are being drawn from the seed.
struct DoorRow<'a> {
    /// The number of the row's first door.
    first: u64,
    /// The number of the row's last door.
    last: u64,
    /// The row's doors, with one more at each end that stays [`UNDRAWN`], so that every door has
    /// two neighbours.
    slots: &'a mut [Door],
}

impl DoorRow<'_> {
    /// The index in `slots` of door `number` of a formula's ordering.
    #[inline]
    fn slot(&self, number: u64) -> usize {
        (number - self.first) as usize + 1
    }

    #[inline]
    fn get(&self, number: u64) -> Door {
        self.slots[self.slot(number)]
    }

    /// Records `door` as door `number` of a formula's ordering. It does nothing if `number` lies
    /// outside the range of consecutive doors that `self` holds.
    #[inline]
    fn set_if_in_row(&mut self, number: u64, door: Door) {
        if (self.first..=self.last).contains(&number) {
            self.slots[self.slot(number)] = door;
        }
    }
}

/// All that is needed to work out any door or tile of a formula's tour, without storing them.
pub(super) struct Doors {
    formula: Arc<dyn Formula>,
    /// The positions in the formula of the blocks that are linked.
    positions: Range<u64>,
    /// The tour's ends, as cells of the first and the last of the linked blocks.
    ends: Ends<u8>,
    seed: Seed,
    /// On a board with a side of 4, the colour of every block's exit cell. Every entry then has the
    /// other colour. It is `None` on any other board.
    exit_colour: Option<bool>,
}

impl Doors {
    /// Prepares to work out, on demand from `seed`, the doors of a tour through the blocks at
    /// `positions` of `formula`. The `ends` are cell numbers within the first and the last of those
    /// blocks.
    pub(super) fn new(
        layout: &Layout,
        formula: Arc<dyn Formula>,
        positions: Range<u64>,
        ends: Ends<u8>,
        seed: Seed,
    ) -> Self {
        let mut doors = Self {
            formula,
            positions,
            ends,
            seed,
            exit_colour: None,
        };
        if layout.size().short_side() == COLOURED_SIDE {
            doors.exit_colour = doors.choose_exit_colour(layout);
        }
        doors
    }

    /// Which of the two colours of cell every block's exit is to have in a formula's tour, on a
    /// board with a side of 4. A chosen end of the tour decides it, and otherwise the seed does.
    fn choose_exit_colour(&self, layout: &Layout) -> Option<bool> {
        let colour_at =
            |position: u64, cell: u8| colour_of(layout, self.formula.block_at(position), cell);
        match self.ends {
            Ends::Open {
                start: Some(cell), ..
            } => {
                let entry_colour = colour_at(self.positions.start, cell)?;
                Some(!entry_colour)
            }
            Ends::Open {
                end: Some(cell), ..
            } => colour_at(self.positions.end - 1, cell),
            _ => Some(self.seed.word(COLOUR_WORD) % 2 == 1),
        }
    }

    #[inline]
    pub(super) fn formula(&self) -> &dyn Formula {
        &*self.formula
    }

    /// Calls `visit` with each block at the positions `wanted` of a formula's ordering, in order,
    /// and with the entry, exit and tile drawn for it. This takes no shortcut in drawing the doors,
    /// so it serves every position.
    #[inline]
    pub(super) fn visit_blocks(
        &self,
        layout: &Layout,
        wanted: Range<u64>,
        mut visit: impl FnMut(Block, TileDraw),
    ) {
        // Draw the wanted blocks' doors, and all the doors on which those depend. The outermost
        // doors of the row may come out wrong, and are not used.
        let Range { start, end } = self.positions;
        let first_door = start.max(wanted.start.saturating_sub(DOOR_REACH));
        let last_door = end.min(wanted.end + DOOR_REACH);

        let positions = start.max(first_door.saturating_sub(1))..end.min(last_door + 1);
        let first_position = positions.start;
        let mut blocks = Blocks::new();
        self.formula.append_blocks(layout, positions, &mut blocks);
        let blocks = &blocks[..];
        let block_at = |position: u64| blocks[(position - first_position) as usize];

        let door_count = (last_door - first_door) as usize + 1;
        let mut slots: SmallVec<[Door; 32]> = smallvec![UNDRAWN; door_count + 2];
        let mut row = DoorRow {
            first: first_door,
            last: last_door,
            slots: &mut slots,
        };
        self.set_end_doors(layout, &mut row);
        self.draw_other_doors(layout, &mut row, block_at);

        for position in wanted {
            let draw = TileDraw {
                entry: row.get(position).entry,
                exit: row.get(position + 1).exit,
                bits: tile_bits(self.seed.word(position)),
            };
            visit(block_at(position), draw);
        }
    }

    /// The entry, exit and tile drawn for the block at `position` of the formula.
    #[inline(never)]
    pub(super) fn draw_at(&self, layout: &Layout, position: u64) -> TileDraw {
        let mut found = None;
        self.visit_blocks(layout, position..position + 1, |_, draw| {
            found = Some(draw);
        });
        found.expect("it is shown each position")
    }

    /// Puts into `row`, a stretch of the doors of a formula's tour, the doors that depend on no
    /// other door. These are the tour's chosen ends, or else the door that closes a loop, which is
    /// both the first door and the last. Any that lies outside `row` is skipped.
    #[inline]
    fn set_end_doors(&self, layout: &Layout, row: &mut DoorRow<'_>) {
        let first_number = self.positions.start;
        let last_number = self.positions.end;
        if let Ends::Open { start, end } = self.ends {
            if let Some(cell) = start {
                row.set_if_in_row(first_number, Door::end(cell));
            }
            if let Some(cell) = end {
                row.set_if_in_row(last_number, Door::end(cell));
            }
        } else if row.first == first_number || row.last == last_number {
            let (first, last) = self.formula.first_and_last();
            let undrawn = Neighbours {
                before: UNDRAWN,
                after: UNDRAWN,
            };
            let closing = self.draw_between(layout, first_number, Some(last), Some(first), undrawn);
            row.set_if_in_row(first_number, closing);
            row.set_if_in_row(last_number, closing);
        }
    }

    /// Draws every door of `row` that is still [`UNDRAWN`]: first the even-numbered doors, then the
    /// odd ones, and finally the last door of a loop of odd length. Each is drawn so as to share no
    /// cell with a neighbouring door that is already drawn. `block_at` gives the formula's block at
    /// a position.
    #[inline]
    fn draw_other_doors(
        &self,
        layout: &Layout,
        row: &mut DoorRow<'_>,
        block_at: impl Fn(u64) -> Block,
    ) {
        let Range { start, end } = self.positions;
        for rank in self.ranks(row) {
            let mut number = rank.start;
            while number < rank.end {
                let slot = row.slot(number);
                if let [before, door @ UNDRAWN, after] = &mut row.slots[slot - 1..slot + 2] {
                    let from = if number > start {
                        Some(block_at(number - 1))
                    } else {
                        None
                    };
                    let to = if number < end {
                        Some(block_at(number))
                    } else {
                        None
                    };
                    let neighbours = Neighbours {
                        before: *before,
                        after: *after,
                    };
                    *door = self.draw_between(layout, number, from, to, neighbours);
                }
                number += 2;
            }
        }
    }

    /// Sorts the numbers of the doors in `row`, a stretch of a formula's doors, into three groups
    /// that are drawn one after another: the even doors, the odd doors, and the last door of a loop
    /// of odd length, if the row has it. Each range stands for every second number in it, so `4..9`
    /// means doors 4, 6 and 8.
    #[inline]
    fn ranks(&self, row: &DoorRow<'_>) -> [Range<u64>; 3] {
        let first_even = row.first.next_multiple_of(2);
        let first_odd = row.first | 1;
        let row_end = row.last + 1;
        let into_last_block = self.positions.end - 1;
        let is_odd_loop = self.ends == Ends::Loop && into_last_block.is_multiple_of(2);
        if is_odd_loop && into_last_block <= row.last {
            [
                first_even..into_last_block,
                first_odd..row_end,
                into_last_block..into_last_block + 1,
            ]
        } else {
            [first_even..row_end, first_odd..row_end, 0..0]
        }
    }

    /// Draws door `number` of a formula's tour, which leads from block `from` to block `to`. One of
    /// those blocks is `None` if the door stands for an end of the tour that was not chosen. The
    /// door shares no cell with its `neighbours`. On a board with a side of 4, whose cells fall
    /// into two colours, its exit has the colour `exit_colour` and its entry the other.
    #[inline(always)]
    fn draw_between(
        &self,
        layout: &Layout,
        number: u64,
        from: Option<Block>,
        to: Option<Block>,
        neighbours: Neighbours,
    ) -> Door {
        let table = match (from, to) {
            (Some(from), Some(to)) => layout.doors(from, to),
            (Some(block), None) | (None, Some(block)) => layout.end_doors(block, None),
            (None, None) => &[],
        };
        let has_colour = move |block: Option<Block>, cell: u8, colour: bool| {
            block.is_none_or(|block| colour_of(layout, block, cell) == Some(colour))
        };
        let suits = move |door: Door| {
            neighbours.allow(door)
                && self.exit_colour.is_none_or(|colour| {
                    has_colour(from, door.exit, colour) && has_colour(to, door.entry, !colour)
                })
        };
        let first_draw = pick_door(table, self.seed.word(number));
        if suits(first_draw) {
            first_draw
        } else {
            self.draw_until(number, table, suits)
        }
    }

    /// Draws door `number` of a formula's tour from `table` again and again, and returns the first
    /// draw that `suits`. Each redraw takes its random word from another branch of the seed,
    /// labelled 1, 2 and so on.
    #[cold]
    #[inline(never)]
    fn draw_until(&self, number: u64, table: &[Door], suits: impl Fn(Door) -> bool) -> Door {
        let mut door = pick_door(table, self.seed.word(number));
        let mut redraws = 0;
        while !suits(door) {
            redraws += 1;
            door = pick_door(table, self.seed.branch(redraws).word(number));
        }
        door
    }

    /// The *inner* positions of a formula's ordering: those whose doors neither an end of the tour
    /// nor a colour can affect, so that [`Self::inner_pair`] serves them. A board with a side of 4,
    /// whose cells have two colours, has none.
    pub(super) fn inner_positions(&self) -> Range<u64> {
        if self.exit_colour.is_some() {
            return 0..0;
        }
        let Range { start, end } = self.positions;
        start + BLOCKS_NEAR_END..end.saturating_sub(BLOCKS_NEAR_END)
    }

    /// Draws from `table` the door into the block at the even `position` of a formula's ordering,
    /// which must be far from the tour's ends. Such a door is never redrawn.
    #[inline(always)]
    pub(super) fn even_door(&self, position: u64, table: &[Door]) -> EvenDoor {
        let word = self.seed.word(position);
        let door = pick_door(table, word);
        EvenDoor { door, word }
    }

    /// The entry, exit and tile drawn for the block at the position `even` of a formula's ordering,
    /// and for the next block, both far from the tour's ends. `into` leads into the first block,
    /// `out_of` leads out of the second, and `table` lists the doors between the two.
    /// [`Self::visit_blocks`] gives the same, more slowly.
    #[inline(always)]
    pub(super) fn inner_pair(
        &self,
        even: u64,
        into: EvenDoor,
        table: &[Door],
        out_of: EvenDoor,
    ) -> [TileDraw; 2] {
        let neighbours = Neighbours {
            before: into.door,
            after: out_of.door,
        };
        let odd_word = self.seed.word(even + 1);
        let mut odd_door = pick_door(table, odd_word);
        if !neighbours.allow(odd_door) {
            odd_door = self.draw_until(even + 1, table, move |door| neighbours.allow(door));
        }
        [
            TileDraw {
                entry: into.door.entry,
                exit: odd_door.exit,
                bits: tile_bits(into.word),
            },
            TileDraw {
                entry: odd_door.entry,
                exit: out_of.door.exit,
                bits: tile_bits(odd_word),
            },
        ]
    }

    /// The entry, exit and tile drawn for the block at `position` of a formula's ordering, which
    /// must be far from the tour's ends.
    ///
    /// Blocks are drawn in pairs, of an even position and the next. `tables` lists the possible
    /// doors into the first block of this block's pair, into the second, and out of the second.
    #[inline(always)]
    pub(super) fn inner_draw(&self, position: u64, tables: [&[Door]; 3]) -> TileDraw {
        let [into_table, between_table, out_table] = tables;
        let pair_start = position & !1;
        let into = self.even_door(pair_start, into_table);
        let out_of = self.even_door(pair_start + 2, out_table);
        let [even, odd] = self.inner_pair(pair_start, into, between_table, out_of);
        let is_odd = position % 2 == 1;
        TileDraw {
            entry: select_unpredictable(is_odd, odd.entry, even.entry),
            exit: select_unpredictable(is_odd, odd.exit, even.exit),
            bits: select_unpredictable(is_odd, odd.bits, even.bits),
        }
    }
}

/// The colour of cell number `cell` of `block`, on a board with a side of 4, whose cells fall into
/// two colours that hops alternate between. Returns `None` on a board that has no such colouring.
#[inline(always)]
fn colour_of(layout: &Layout, block: Block, cell: u8) -> Option<bool> {
    layout.size().colour(layout.area(block).cell(cell.into()))
}

/// In a formula's tour, the door of `table` that the low half of the random `word` picks.
#[inline]
fn pick_door(table: &[Door], word: u64) -> Door {
    table[seed::below(word as u32, table.len())]
}

/// The random bits that pick a block's tile. They are the high half of `word`, whose low half picks
/// the door into that block.
#[inline]
fn tile_bits(word: u64) -> u32 {
    (word >> u32::BITS) as u32
}
