//! Chooses the doors of an ordering in turn, so that each block has a tile from its entry to its exit.
//!
//! It is a depth-first search that remembers each entry cell of each block from which it failed. So it
//! fails from each at most once, and the work is linear. With the full library it hardly ever turns back.

use crate::Cell;
use crate::compose::cell_set::CellSet;
use crate::compose::ends::Ends;
use crate::compose::doors::Door;
use crate::compose::tile_source::TileSource;
use crate::compose::{Block, BlockGraph};
use crate::search::Node;
use crate::support::seed::Dice;

/// The search's place at one position: the door it holds, and how many it has yet to try.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) door: Door,
    next: u16,
    untried: u16,
}

/// One more door than `ordering` has blocks, or `None` if this ordering cannot be linked.
pub(super) fn choose(
    tiles: &TileSource,
    blocks: &BlockGraph,
    ordering: &[Node],
    ends: Ends<Cell>,
    dice: &mut Dice,
) -> Option<Vec<Choice>> {
    let layout = &tiles.layout;
    let (first, last) = (blocks.block(ordering[0]), blocks.block(ordering[ordering.len() - 1]));
    let Ends::Open { start, end } = ends else {
        let closing = dice.cycle(layout.doors(last, first));
        return closing
            .map(std::slice::from_ref)
            .find_map(|door| choose_between(tiles, blocks, ordering, door, door, dice));
    };
    let allowed =
        |cell: Option<Cell>, block| layout.end_doors(block, cell.map(|cell| layout.index_in_block(cell)));
    let (starts, ends) = (allowed(start, first), allowed(end, last));
    let Some(end) = end else { return choose_between(tiles, blocks, ordering, starts, ends, dice) };
    // A start of the wrong colour would fail only at the far end of the ordering.
    let suits = |door: &Door| !layout.size.share_colour(layout.area(first).cell(door.entry.into()), end);
    let starts: Vec<Door> = starts.iter().copied().filter(suits).collect();
    choose_between(tiles, blocks, ordering, &starts, ends, dice)
}

fn choose_between(
    tiles: &TileSource,
    blocks: &BlockGraph,
    ordering: &[Node],
    starts: &[Door],
    ends: &[Door],
    dice: &mut Dice,
) -> Option<Vec<Choice>> {
    let block = |position: usize| blocks.block(ordering[position]);
    let doors_at = |position: usize| match position {
        0 => starts,
        _ if position == ordering.len() => ends,
        _ => tiles.layout.doors(block(position - 1), block(position)),
    };
    if tiles.uses_own_tiles() {
        // Following all entries at once shows a dead end far sooner than the search would.
        let exits = (0..ordering.len()).try_fold(CellSet::ALL, |exits, position| {
            let onward = tiles.exits_by_entry(block(position));
            let open = doors_at(position).iter().filter(|door| exits.contains(door.exit));
            let exits = open.fold(CellSet::default(), |all, door| all | onward[usize::from(door.entry)]);
            (!exits.is_empty()).then_some(exits)
        })?;
        ends.iter().find(|door| exits.contains(door.exit))?;
    }

    let mut open = |doors: &[Door]| Choice {
        door: Door::end(0),
        next: dice.below(doors.len()) as u16,
        untried: doors.len() as u16,
    };

    let mut failed = Failures::default();
    let mut choices = Vec::with_capacity(ordering.len() + 1);
    let mut doors = starts;
    let mut choice = open(doors);
    // With the built-in tiles a door nearly always suits. So this loop, which is the next one without the
    // means to turn back, usually does all the work.
    if !tiles.uses_own_tiles() {
        let mut behind: Option<(Block, u8)> = None;
        for here in ordering.iter().map(|&node| blocks.block(node)) {
            let suits =
                |door: Door| behind.is_none_or(|(block, entry)| tiles.has_tile(block, entry, door.exit));
            if !choice.advance(doors, suits) {
                break;
            }
            choices.push(choice);
            behind = Some((here, choice.door.entry));
            doors = match ordering.get(choices.len()) {
                Some(&next) => tiles.layout.doors(here, blocks.block(next)),
                None => ends,
            };
            choice = open(doors);
        }
    }
    loop {
        let position = choices.len();
        let (barred, behind) = (
            failed.at(position),
            choices.last().map(|behind: &Choice| (block(position - 1), behind.door.entry)),
        );
        let suits = |door: Door| {
            !barred.contains(door.entry)
                && behind.is_none_or(|(block, entry)| tiles.choices(block, entry, door.exit) > 0)
        };
        if choice.advance(doors, suits) {
            choices.push(choice);
            if position == ordering.len() {
                return Some(choices);
            }
            doors = doors_at(position + 1);
            choice = open(doors);
        } else {
            choice = choices.pop()?;
            doors = doors_at(position - 1);
            failed.insert(position - 1, choice.door.entry);
        }
    }
}

impl Choice {
    /// Moves on to the next of `doors` that suits, if any is left.
    #[inline(always)]
    fn advance(&mut self, doors: &[Door], suits: impl Fn(Door) -> bool) -> bool {
        while self.untried > 0 {
            self.door = doors[usize::from(self.next)];
            self.next = if usize::from(self.next) + 1 == doors.len() { 0 } else { self.next + 1 };
            self.untried -= 1;
            if suits(self.door) {
                return true;
            }
        }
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

    fn at(&self, position: usize) -> CellSet {
        self.0.get(position).copied().unwrap_or_default()
    }
}
