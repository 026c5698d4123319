//! Chooses the doors of an ordering in turn, so that each block has a tile from its entry to its
//! exit.
//!
//! Door `n` leads into the block at position `n`. The tour's two ends count as doors too, so there
//! is one more door than there are blocks. At each position the search begins at a random door, and
//! goes round the list until the block behind has a tile that ends at the door.
//!
//! It is a depth-first search that remembers each entry cell of each block from which it failed. So
//! it fails from each at most once, and the work is linear. With the full library it hardly ever
//! turns back.

use smallvec::SmallVec;

use crate::Cell;
use crate::compose::cell_set::CellSet;
use crate::compose::doors::Door;
use crate::compose::ends::Ends;
use crate::compose::tile_source::TileSource;
use crate::compose::{Block, BlockGraph, Layout};
use crate::search::Node;
use crate::support::seed::Dice;

/// With the user's own tiles, the search for doors is allowed one backtrack for every this many
/// blocks of the ordering. When those are used up, it checks once whether any choice of doors can
/// link the ordering, and gives up early if none can.
const BLOCKS_PER_BACKTRACK: usize = 64;

/// The state of the search for doors at one position of an ordering: the door that is chosen there
/// for now, and which of the other possible doors have yet to be tried.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    door: Door,
    /// The index, in this position's list of possible doors, of the next door to try.
    next: u16,
    /// The number of possible doors that have yet to be tried, going round the list from `next`.
    untried: u16,
}

/// The door chosen at each position of an ordering, and then the one at the tour's end.
pub(super) type Choices = SmallVec<[Choice; 16]>;

/// Chooses the doors of a tour along `ordering` with the given `ends`, such that every block has a
/// tile from its entry to its exit. Returns whether there are such doors. If so, `choices` holds
/// the door into each block, and then the door by which the tour ends.
pub(super) fn choose(
    tiles: &TileSource,
    blocks: &BlockGraph,
    ordering: &[Node],
    ends: Ends<Cell>,
    choices: &mut Choices,
    dice: &mut Dice,
) -> bool {
    let layout = tiles.layout();
    let first = blocks.block(ordering[0]);
    let last = blocks.block(ordering[ordering.len() - 1]);
    let mut choose_between = |start_doors: &[Door], end_doors: &[Door], dice: &mut Dice| {
        let search = DoorSearch {
            tiles,
            blocks,
            ordering,
            start_doors,
            end_doors,
        };
        search.run(choices, dice)
    };

    let Ends::Open { start, end } = ends else {
        // A loop begins and ends with the same door, from its last block to its first.
        for closing in dice.cycle(layout.doors(last, first)) {
            let closing = std::slice::from_ref(closing);
            let is_linked = choose_between(closing, closing, dice);
            if is_linked {
                return true;
            }
        }
        return false;
    };
    let start_doors = layout.end_doors(first, start.map(|cell| layout.index_in_block(cell)));
    let end_doors = layout.end_doors(last, end.map(|cell| layout.index_in_block(cell)));
    if let Some(end) = end
        && layout.size().colour(end).is_some()
    {
        // A start of the wrong colour would fail only at the far end of the ordering.
        let start_doors = of_other_colour(layout, first, start_doors, end);
        return choose_between(&start_doors, end_doors, dice);
    }
    choose_between(start_doors, end_doors, dice)
}

/// Returns the `doors` that enter `block` at a cell whose colour differs from that of the cell
/// `end`. On a board with a side of 4, the cells fall into two colours that hops alternate between,
/// and only such a cell can begin a tour that ends at `end`.
fn of_other_colour(layout: &Layout, block: Block, doors: &[Door], end: Cell) -> Vec<Door> {
    let area = layout.area(block);
    let is_other_colour = |door: &Door| {
        let entry = area.cell(door.entry.into());
        !layout.size().share_colour(entry, end)
    };
    doors.iter().copied().filter(is_other_colour).collect()
}

/// The inputs of one search for an ordering's doors.
#[derive(Clone, Copy)]
struct DoorSearch<'a> {
    tiles: &'a TileSource,
    blocks: &'a BlockGraph,
    ordering: &'a [Node],
    /// The doors by which the tour may enter the ordering's first block.
    start_doors: &'a [Door],
    /// The doors by which the tour may leave the ordering's last block.
    end_doors: &'a [Door],
}

/// In the linker's search for doors, a block whose entry cell has been chosen, and whose exit is to
/// be chosen next.
#[derive(Clone, Copy)]
struct Entered {
    block: Block,
    entry: u8,
}

impl<'a> DoorSearch<'a> {
    /// Searches for the ordering's doors, and returns whether it found them and left them in
    /// `choices`. A search that fails with the user's own tiles leaves `dice` as it was.
    fn run(&self, choices: &mut Choices, dice: &mut Dice) -> bool {
        let tiles = self.tiles;
        // A copy of the dice stays in registers.
        let mut local_dice = dice.clone();
        let is_found = if tiles.uses_own_tiles() {
            self.backtrack(choices, &mut local_dice, |from, next| {
                own_tile_gaps(tiles, from, next)
            })
        } else {
            self.backtrack(choices, &mut local_dice, |from, _| {
                move |_, exit| u16::from(!tiles.has_builtin_tile(from.block, from.entry, exit))
            })
        };
        if is_found || !tiles.uses_own_tiles() {
            *dice = local_dice;
        }
        is_found
    }

    /// Searches depth first for the ordering's doors, and returns whether it found them and left
    /// them in `choices`.
    ///
    /// `gaps_from` is given an entered block and the next block, if there is one. It returns a
    /// function from a door's index and exit cell to the door's *gap*: the number of doors to skip,
    /// from that one on, for want of a tile. The gap is 0 if the entered block has such a tile.
    #[inline]
    fn backtrack<G: Fn(usize, u8) -> u16>(
        &self,
        choices: &mut Choices,
        dice: &mut Dice,
        gaps_from: impl Fn(Entered, Option<Block>) -> G,
    ) -> bool {
        let mut dead_ends = DeadEnds::default();
        let mut backtracks_before_check = self.ordering.len() / BLOCKS_PER_BACKTRACK;
        choices.resize(self.ordering.len() + 1, Choice::BLANK);
        let choices = &mut choices[..];

        // The door at `position` is one of `doors`, and leads from the block `behind` to the block
        // `ahead`. At the tour's two ends, one of those blocks is `None`.
        let mut position = 0;
        let mut doors = self.start_doors;
        let mut behind = None;
        let mut ahead = Some(self.block_at(0));
        let mut choice = Choice::at_random(doors, dice);
        loop {
            let dead_entries = dead_ends.at(position);
            let tile_gap = behind.map(|behind| gaps_from(behind, ahead));
            let has_door = choice.advance(doors, |index, door| {
                doors_to_skip(index, door, tile_gap.as_ref(), dead_entries)
            });
            if has_door {
                choices[position] = choice;
                position += 1;
                let Some(block) = ahead else {
                    return true;
                };
                let entry = choice.door.entry;
                behind = Some(Entered { block, entry });
                let next_node = self.ordering.get(position);
                ahead = next_node.map(|&node| self.blocks.block(node));
                doors = match ahead {
                    Some(next) => self.tiles.layout().doors(block, next),
                    None => self.end_doors,
                };
                choice = Choice::at_random(doors, dice);
                continue;
            }

            // No door is left at this position, so the previous door was a dead end.
            if self.tiles.uses_own_tiles() && backtracks_before_check == 0 && !self.can_link() {
                return false;
            }
            if position == 0 {
                return false;
            }
            // The count wraps round from 0, so the check is made only once.
            backtracks_before_check = backtracks_before_check.wrapping_sub(1);
            position -= 1;
            choice = choices[position];
            dead_ends.insert(position, choice.door.entry);
            behind = position.checked_sub(1).map(|previous| Entered {
                block: self.block_at(previous),
                entry: choices[previous].door.entry,
            });
            doors = self.doors_into(position);
            ahead = Some(self.block_at(position));
        }
    }

    /// Whether any choice of doors and tiles links the ordering. It follows the set of all possible
    /// exits from block to block, which shows a dead end far sooner than backtracking would.
    fn can_link(&self) -> bool {
        let mut exits = CellSet::ALL;
        for position in 0..self.ordering.len() {
            let exits_by_entry = self.tiles.exits_by_entry(self.block_at(position));
            let mut next_exits = CellSet::default();
            for door in self.doors_into(position) {
                if exits.contains(door.exit) {
                    next_exits = next_exits | exits_by_entry[usize::from(door.entry)];
                }
            }
            if next_exits.is_empty() {
                return false;
            }
            exits = next_exits;
        }
        self.end_doors.iter().any(|door| exits.contains(door.exit))
    }

    /// The block at `position` of the ordering.
    #[inline]
    fn block_at(&self, position: usize) -> Block {
        self.blocks.block(self.ordering[position])
    }

    /// The possible doors into the block at `position` of the ordering.
    fn doors_into(&self, position: usize) -> &'a [Door] {
        if position == 0 {
            return self.start_doors;
        }
        let previous = self.block_at(position - 1);
        self.tiles.layout().doors(previous, self.block_at(position))
    }
}

/// Returns a function for skipping doors out of the block `from` that are useless, because none of
/// the user's tiles leads from the block's entry to the door's exit. Given a door's index and exit
/// cell, the function returns how many consecutive doors to skip from there, or 0 if that door has
/// a tile. The doors lead into the block `next`, or end the tour if `next` is `None`.
#[inline]
fn own_tile_gaps(
    tiles: &TileSource,
    from: Entered,
    next: Option<Block>,
) -> impl Fn(usize, u8) -> u16 {
    let table = next.and_then(|next| tiles.gaps(from.block, from.entry, next));
    move |index, exit| match table {
        Some(gaps) => gaps[index],
        None => u16::from(tiles.choices(from.block, from.entry, exit) == 0),
    }
}

/// How many doors the linker's search for doors can skip, beginning with `door`, which is at
/// `index` in its list. It is 0 if `door` can be taken.
///
/// `tile_gap` counts the doors that no tile of the block behind reaches, if there is such a block.
/// `dead_entries` holds the cells of the block ahead that are known to be dead ends.
#[inline]
fn doors_to_skip(
    index: usize,
    door: Door,
    tile_gap: Option<&impl Fn(usize, u8) -> u16>,
    dead_entries: Option<&CellSet>,
) -> u16 {
    let without_tile = tile_gap.map_or(0, |gap| gap(index, door.exit));
    if without_tile > 0 {
        return without_tile;
    }
    let is_dead_end = dead_entries.is_some_and(|entries| entries.contains(door.entry));
    u16::from(is_dead_end)
}

impl Choice {
    /// The placeholder for a position that the search for doors has not reached.
    const BLANK: Self = Self {
        door: Door::end(0),
        next: 0,
        untried: 0,
    };

    /// The linker's state at one position of an ordering, before it has tried any of the possible
    /// `doors` there. It will begin with a random one.
    #[inline]
    fn at_random(doors: &[Door], dice: &mut Dice) -> Self {
        Self {
            next: dice.below(doors.len()) as u16,
            untried: doors.len() as u16,
            ..Self::BLANK
        }
    }

    #[inline]
    pub(super) fn door(&self) -> Door {
        self.door
    }

    /// Moves on to the next untried door in `doors` that is usable at this position of an ordering,
    /// records it in `self`, and returns whether there was one. Given a door's index and the door,
    /// `gap_at` says how many doors to skip from there on, or 0 if that door is usable.
    #[inline]
    fn advance(&mut self, doors: &[Door], gap_at: impl Fn(usize, Door) -> u16) -> bool {
        let mut next = usize::from(self.next);
        let mut untried = self.untried;
        while untried > 0 {
            let door = doors[next];
            let gap = gap_at(next, door);
            let passed = gap.max(1);
            next += usize::from(passed);
            // Go round to the start of the list without a division.
            next = next.checked_sub(doors.len()).unwrap_or(next);
            untried = untried.saturating_sub(passed);
            if gap == 0 {
                *self = Self {
                    door,
                    next: next as u16,
                    untried,
                };
                return true;
            }
        }
        self.untried = 0;
        false
    }
}

/// For each position of an ordering, the entry cells of its block from which the search has found
/// that the rest of the ordering cannot be linked.
#[derive(Default)]
struct DeadEnds {
    /// The dead entry cells at each position. The list reaches only as far as the last position
    /// that has any, so a search that never fails allocates nothing.
    by_position: Vec<CellSet>,
}

impl DeadEnds {
    /// The entry cells of the block at `position` from which the rest of the ordering is known not
    /// to link. If there are none, the result is either `None` or an empty set.
    #[inline]
    fn at(&self, position: usize) -> Option<&CellSet> {
        self.by_position.get(position)
    }

    /// Records that the ordering cannot be linked on from the cell `entry` of the block at
    /// `position`.
    fn insert(&mut self, position: usize, entry: u8) {
        if self.by_position.len() <= position {
            self.by_position.resize(position + 1, CellSet::default());
        }
        self.by_position[position].insert(entry);
    }
}
