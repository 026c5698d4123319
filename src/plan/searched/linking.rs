//! Chooses doors along a trunk, so that each block has a tile from its entry to its exit.
//!
//! This is reachability over (seam, entry cell), searched depth first. Each such state fails at
//! most once, so the work is linear. With the full library it hardly ever turns back.

use super::{BlockGraph, Ends};
use crate::Cell;
use crate::plan::layout::Door;
use crate::plan::stock::Stock;
use crate::search::Node;
use crate::seed::Dice;

/// Every cell that a block can have, as a free end.
static FREE_ENDS: [Door; 256] = {
    let mut doors = [Door { exit: 0, entry: 0 }; 256];
    let mut cell = 0;
    while cell < doors.len() {
        doors[cell] = Door { exit: cell as u8, entry: cell as u8 };
        cell += 1;
    }
    doors
};

/// The search's place at one seam: the door it holds, and how many it has yet to try.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    pub(super) door: Door,
    next: u16,
    untried: u16,
}

/// One more seam than `trunk` has blocks, or `None` if this trunk cannot be linked.
pub(super) fn link(
    stock: &Stock,
    blocks: &BlockGraph,
    trunk: &[Node],
    ends: Ends<Cell>,
    dice: &mut Dice,
) -> Option<Vec<Seam>> {
    let layout = &*stock.layout;
    let (first, last) = (blocks.block(trunk[0]), blocks.block(trunk[trunk.len() - 1]));
    let Ends::Open { start, end } = ends else {
        let closing = dice.cycle(layout.doors(last, first));
        return closing
            .map(std::slice::from_ref)
            .find_map(|door| link_between(stock, blocks, trunk, door, door, dice));
    };
    let allowed = |cell: Option<Cell>, block| match cell {
        Some(cell) => &FREE_ENDS[layout.index_in_block(cell).into()..][..1],
        None => &FREE_ENDS[..layout.area(block).size.len()],
    };
    let (starts, ends) = (allowed(start, first), allowed(end, last));
    let Some(end) = end else { return link_between(stock, blocks, trunk, starts, ends, dice) };
    // A start of the wrong colour would fail only at the far end of the trunk.
    let suits = |door: &Door| !layout.size.share_colour(layout.area(first).cell(door.entry.into()), end);
    let starts: Vec<Door> = starts.iter().copied().filter(suits).collect();
    link_between(stock, blocks, trunk, &starts, ends, dice)
}

fn link_between(
    stock: &Stock,
    blocks: &BlockGraph,
    trunk: &[Node],
    starts: &[Door],
    ends: &[Door],
    dice: &mut Dice,
) -> Option<Vec<Seam>> {
    let block = |position: usize| blocks.block(trunk[position]);
    let doors_at = |seam: usize| match seam {
        0 => starts,
        _ if seam == trunk.len() => ends,
        _ => stock.layout.doors(block(seam - 1), block(seam)),
    };
    let mut open = |doors: &[Door]| Seam {
        door: Door::end(0),
        next: dice.below(doors.len()) as u16,
        untried: doors.len() as u16,
    };

    let mut failed = Failures::default();
    let mut seams = Vec::with_capacity(trunk.len() + 1);
    let mut doors = starts;
    let mut seam = open(doors);
    loop {
        let position = seams.len();
        if seam.untried == 0 {
            seam = seams.pop()?;
            doors = doors_at(position - 1);
            failed.insert(position - 1, seam.door.entry);
            continue;
        }
        seam.door = doors[usize::from(seam.next)];
        seam.next = if usize::from(seam.next) + 1 == doors.len() { 0 } else { seam.next + 1 };
        seam.untried -= 1;

        let has_tile =
            |behind: &Seam| stock.choices(block(position - 1), behind.door.entry, seam.door.exit) > 0;
        if !failed.contains(position, seam.door.entry) && seams.last().is_none_or(has_tile) {
            seams.push(seam);
            if position == trunk.len() {
                return Some(seams);
            }
            doors = doors_at(position + 1);
            seam = open(doors);
        }
    }
}

/// For each seam, the entry cells from which the rest of the trunk cannot be linked.
#[derive(Default)]
struct Failures(Vec<[u32; 5]>);

impl Failures {
    fn insert(&mut self, seam: usize, entry: u8) {
        if self.0.len() <= seam {
            self.0.resize(seam + 1, [0; 5]);
        }
        // The largest block has 144 cells.
        self.0[seam][usize::from(entry / 32)] |= 1 << (entry % 32);
    }

    fn contains(&self, seam: usize, entry: u8) -> bool {
        self.0.get(seam).is_some_and(|cells| cells[usize::from(entry / 32)] >> (entry % 32) & 1 == 1)
    }
}
