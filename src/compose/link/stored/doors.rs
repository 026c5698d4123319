//! Chooses the doors of an ordering in turn, so that each block has a tile from its entry to its exit.
//!
//! It is a depth-first search that remembers each entry cell of each block from which it failed. So it
//! fails from each at most once, and the work is linear. With the full library it hardly ever turns back.

use smallvec::SmallVec;

use crate::Cell;
use crate::compose::cell_set::CellSet;
use crate::compose::doors::Door;
use crate::compose::ends::Ends;
use crate::compose::tile_source::TileSource;
use crate::compose::{Block, BlockGraph};
use crate::search::Node;
use crate::support::seed::Dice;

/// With more failures than one in so many blocks, it pays to ask whether the ordering can be linked at all.
const BLOCKS_PER_FAILURE: usize = 64;

/// The search's place at one position: the door it holds, and how many it has yet to try.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) door: Door,
    next: u16,
    untried: u16,
}

pub(super) type Choices = SmallVec<[Choice; 16]>;

/// Leaves in `choices` one more door than `ordering` has blocks. `None` if this ordering cannot be linked.
pub(super) fn choose(
    tiles: &TileSource,
    blocks: &BlockGraph,
    ordering: &[Node],
    ends: Ends<Cell>,
    choices: &mut Choices,
    dice: &mut Dice,
) -> Option<()> {
    let layout = &tiles.layout;
    let mut between = |starts: &[Door], ends: &[Door], dice: &mut Dice| {
        Chain {
            tiles,
            blocks,
            ordering,
            starts,
            ends,
        }
        .choose(choices, dice)
    };
    let (first, last) = (
        blocks.block(ordering[0]),
        blocks.block(ordering[ordering.len() - 1]),
    );
    let Ends::Open { start, end } = ends else {
        let closing = dice.cycle(layout.doors(last, first));
        return closing
            .map(std::slice::from_ref)
            .find_map(|door| between(door, door, dice));
    };
    let allowed = |cell: Option<Cell>, block| {
        layout.end_doors(block, cell.map(|cell| layout.index_in_block(cell)))
    };
    let (starts, ends) = (allowed(start, first), allowed(end, last));
    let Some(end) = end.filter(|&end| layout.size.colour(end).is_some()) else {
        return between(starts, ends, dice);
    };
    // A start of the wrong colour would fail only at the far end of the ordering.
    let suits = |door: &Door| {
        !layout
            .size
            .share_colour(layout.area(first).cell(door.entry.into()), end)
    };
    let starts: Vec<Door> = starts.iter().copied().filter(suits).collect();
    between(&starts, ends, dice)
}

/// An ordering, with the doors that may begin and end it.
#[derive(Clone, Copy)]
struct Chain<'a> {
    tiles: &'a TileSource,
    blocks: &'a BlockGraph,
    ordering: &'a [Node],
    starts: &'a [Door],
    ends: &'a [Door],
}

impl<'a> Chain<'a> {
    fn choose(&self, choices: &mut Choices, dice: &mut Dice) -> Option<()> {
        // A copy of the dice stays in registers.
        let (tiles, mut own_dice) = (self.tiles, dice.clone());
        let found = if tiles.uses_own_tiles() {
            let gaps = |block: Block, entry: u8, next: Option<Block>| {
                let known = next.and_then(|next| tiles.gaps(block, entry, next));
                move |index: usize, exit: u8| match known {
                    Some(gaps) => gaps[index],
                    None => (tiles.choices(block, entry, exit) == 0).into(),
                }
            };
            // An ordering that the user's tiles cannot link uses up no random draws.
            Some(self.search(choices, &mut own_dice, gaps)?)
        } else {
            self.search(choices, &mut own_dice, |block, entry, _| {
                move |_, exit| (!tiles.has_builtin_tile(block, entry, exit)).into()
            })
        };
        *dice = own_dice;
        found
    }

    /// `gaps` is given a block, its entry and the next block. For a door's index and exit it then tells how many
    /// doors to pass over for want of a tile, which is 0 if that one has a tile.
    #[inline(always)]
    fn search<G: Fn(usize, u8) -> u16>(
        &self,
        choices: &mut Choices,
        dice: &mut Dice,
        gaps: impl Fn(Block, u8, Option<Block>) -> G,
    ) -> Option<()> {
        let mut open = |doors: &[Door]| Choice {
            door: Door::end(0),
            next: dice.below(doors.len()) as u16,
            untried: doors.len() as u16,
        };
        let (mut failed, mut patience) = (
            Failures::default(),
            self.ordering.len() / BLOCKS_PER_FAILURE,
        );
        choices.resize(
            self.ordering.len() + 1,
            Choice {
                door: Door::end(0),
                next: 0,
                untried: 0,
            },
        );
        let (choices, mut position) = (&mut choices[..], 0);
        let (mut doors, mut behind, mut ahead) = (self.starts, None, Some(self.block(0)));
        let mut choice = open(doors);
        loop {
            let (barred, gaps) = (
                failed.0.get(position),
                behind.map(|(block, entry)| gaps(block, entry, ahead)),
            );
            let gap = |index: usize, door: Door| match gaps
                .as_ref()
                .map_or(0, |gap| gap(index, door.exit))
            {
                0 => barred
                    .is_some_and(|barred| barred.contains(door.entry))
                    .into(),
                gap => gap,
            };
            if choice.advance(doors, gap) {
                (choices[position], position) = (choice, position + 1);
                let Some(here) = ahead else { return Some(()) };
                (behind, ahead) = (
                    Some((here, choice.door.entry)),
                    self.ordering
                        .get(position)
                        .map(|&node| self.blocks.block(node)),
                );
                doors = ahead.map_or(self.ends, |next| self.tiles.layout.doors(here, next));
                choice = open(doors);
                continue;
            }
            if self.tiles.uses_own_tiles() && patience == 0 && !self.can_link() {
                return None;
            }
            (position, patience) = (position.checked_sub(1)?, patience.wrapping_sub(1));
            choice = choices[position];
            failed.insert(position, choice.door.entry);
            behind = position
                .checked_sub(1)
                .map(|earlier| (self.block(earlier), choices[earlier].door.entry));
            (doors, ahead) = (self.doors_at(position), Some(self.block(position)));
        }
    }

    /// Following all entries at once shows a dead end far sooner than the search would.
    fn can_link(&self) -> bool {
        let exits = (0..self.ordering.len()).try_fold(CellSet::ALL, |exits, position| {
            let onward = self.tiles.exits_by_entry(self.block(position));
            let open = self
                .doors_at(position)
                .iter()
                .filter(|door| exits.contains(door.exit));
            let exits = open.fold(CellSet::default(), |all, door| {
                all | onward[usize::from(door.entry)]
            });
            (!exits.is_empty()).then_some(exits)
        });
        exits.is_some_and(|exits| self.ends.iter().any(|door| exits.contains(door.exit)))
    }

    #[inline]
    fn block(&self, position: usize) -> Block {
        self.blocks.block(self.ordering[position])
    }

    /// The doors into the block at `position`.
    fn doors_at(&self, position: usize) -> &'a [Door] {
        if position == 0 {
            self.starts
        } else {
            self.tiles
                .layout
                .doors(self.block(position - 1), self.block(position))
        }
    }
}

impl Choice {
    /// Moves on to the next of `doors` that has no `gap` to pass over, if any is left.
    #[inline(always)]
    fn advance(&mut self, doors: &[Door], gap: impl Fn(usize, Door) -> u16) -> bool {
        let (mut next, mut untried) = (usize::from(self.next), self.untried);
        while untried > 0 {
            let (door, gap) = (doors[next], gap(next, doors[next]));
            let onward = next + usize::from(gap.max(1));
            (next, untried) = (
                onward.checked_sub(doors.len()).unwrap_or(onward),
                untried.saturating_sub(gap.max(1)),
            );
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

/// For each position, the entry cells from which the rest of the ordering cannot be linked.
#[derive(Default)]
struct Failures(Vec<CellSet>);

impl Failures {
    fn insert(&mut self, position: usize, entry: u8) {
        if self.0.len() <= position {
            self.0.resize(position + 1, CellSet::default());
        }
        self.0[position].insert(entry);
    }
}
