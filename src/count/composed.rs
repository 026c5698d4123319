//! Counts the *composed* tours of a board: those that take each 5x5 block whole.
//!
//! This is dynamic programming over sets of blocks. A [`Visit`] is a block that a tour is about to
//! enter, with the set of blocks that are left after it. For each visit we keep 25 numbers: the
//! ways to enter that block at each of its cells. Orderings that reach the same visit share all the
//! work from there on. One round takes every visit one block further:
//!
//! ```text
//! ways to enter  ── tiles ──>  ways to leave  ── doors ──>  ways to enter each
//! at each cell                 at each cell                 neighbour that is left
//! ```
//!
//! The first arrow multiplies by the 25x25 matrix that holds the library's number of tiles for each
//! entry and exit.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::compose::{BlockGraph, Layout};
use crate::search::Node;
use crate::{Cell, Library, Size, Watch};

/// A set of a board's blocks, for counting the tours that take each block whole. Bit `n` stands for
/// node `n` in the graph of blocks.
type BlockSet = u128;

const BLOCK_CELLS: usize = Size::BLOCK.len();

/// The most cells that a board may have, for a count of the tours that take each 5x5 block whole:
/// its blocks must fit a [`BlockSet`].
pub(super) const MAX_CELLS: u64 = BLOCK_CELLS as u64 * BlockSet::BITS as u64;

/// The most states, each a [`Visit`], that a count of the tours that take each block whole works
/// through before it gives up. They take about three seconds.
const MAX_VISITS: usize = 400_000;

/// In counting the tours that take each 5x5 block whole, the number of partial tours that enter or
/// leave a block at each of its cells, in reading order.
type Ways = [BigUint; BLOCK_CELLS];

/// A state in counting the tours that take each block whole: the partial tours that are about to
/// enter `block`, and will then have the blocks of `left` still to take.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit {
    left: BlockSet,
    block: Node,
}

/// Whether a board of `size` is cut into 5x5 blocks alone: both its sides are multiples of 5.
pub(super) fn has_no_margins(size: Size) -> bool {
    size.rows.is_multiple_of(Size::BLOCK.rows) && size.cols.is_multiple_of(Size::BLOCK.cols)
}

/// Counts the tours of one board that finish each 5x5 block before they enter the next. A count is
/// `None` if it is cancelled, or once this counter's counts together have worked through
/// `MAX_VISITS` states.
pub(super) struct Composer<'a> {
    watch: Watch<'a>,
    layout: Layout,
    blocks: BlockGraph,
    /// For each block, the set of blocks that touch it.
    neighbours: Vec<BlockSet>,
    /// How many more visits may be worked through, in all counts together, before giving up.
    visits_allowed: usize,
}

impl<'a> Composer<'a> {
    /// A counter of the tours that take each 5x5 block whole, on a board of `size`. That must have
    /// no margins and at most [`MAX_CELLS`] cells.
    pub(super) fn new(size: Size, watch: Watch<'a>) -> Self {
        let layout = Layout::new(size);
        let blocks = BlockGraph::new(&layout);
        let neighbours = blocks
            .nodes()
            .map(|node| blocks.neighbours(node).iter().map(|other| 1 << other).sum())
            .collect();
        Self {
            watch,
            layout,
            blocks,
            neighbours,
            visits_allowed: MAX_VISITS,
        }
    }

    /// The number of closed tours, from any start, that finish each block before they enter the
    /// next. Such a tour can begin at any of its blocks, so we count those that begin in the first
    /// block, and multiply. `None` if this counter has worked through `MAX_VISITS` states, or is
    /// cancelled.
    pub(super) fn count_closed(&mut self) -> Option<BigUint> {
        let mut from_first_block = BigUint::ZERO;
        for start in Size::BLOCK.iter() {
            from_first_block += self.count_closed_from(start)?;
        }
        Some(from_first_block * self.blocks.len())
    }

    /// The number of closed tours that begin in the cell `start`, and finish each block before they
    /// enter the next. `None` if this counter has worked through `MAX_VISITS` states, or is
    /// cancelled.
    pub(super) fn count_closed_from(&mut self, start: Cell) -> Option<BigUint> {
        let ends: Vec<Cell> = self.layout.size().hops_from(start).collect();
        self.count(Some(start), Some(&ends))
    }

    /// The number of tours that finish each block before they enter the next, from `start` to any
    /// of `ends`. Where either is `None`, any cell will do. Returns `None` if this counter has
    /// worked through `MAX_VISITS` states, or is cancelled.
    pub(super) fn count(&mut self, start: Option<Cell>, ends: Option<&[Cell]>) -> Option<BigUint> {
        let last_blocks = match ends {
            Some(ends) => ends
                .iter()
                .fold(0, |set, &end| set | 1 << self.block_of(end)),
            None => self.all_blocks(),
        };
        let mut total = BigUint::ZERO;
        let mut visits = self.first_visits(start);
        while !visits.is_empty() {
            let mut next_visits: FxHashMap<Visit, Ways> = FxHashMap::default();
            for (visit, entries) in visits {
                if self.watch.is_cancelled() {
                    return None;
                }
                let exits = through_tiles(&entries);
                if visit.left == 0 {
                    total += self.ways_to_end(visit.block, &exits, ends);
                }
                for block in members(self.neighbours[visit.block as usize] & visit.left) {
                    let left = visit.left & !(1 << block);
                    let next = Visit { left, block };
                    if self.may_finish(next, last_blocks) {
                        let next_entries = next_visits.entry(next).or_default();
                        self.through_doors(visit.block, &exits, block, next_entries);
                    }
                }
                if next_visits.len() > self.visits_allowed {
                    return None;
                }
            }
            self.visits_allowed -= next_visits.len();
            visits = next_visits;
        }
        Some(total)
    }

    /// The first states in counting the tours that take each block whole: one for each block in
    /// which a tour can begin. Each has one way to enter at every cell where the tour may start: at
    /// `start`, or anywhere if that is `None`.
    fn first_visits(&self, start: Option<Cell>) -> FxHashMap<Visit, Ways> {
        let mut visits = FxHashMap::default();
        for block in self.blocks.nodes() {
            if start.is_some_and(|start| self.block_of(start) != block) {
                continue;
            }
            let may_start = |index| start.is_none_or(|start| start == self.cell_of(block, index));
            let entries = std::array::from_fn(|index| u8::from(may_start(index)).into());
            let left = self.all_blocks() & !(1 << block);
            visits.insert(Visit { left, block }, entries);
        }
        visits
    }

    /// The number of tours whose last block is `block`, and whose last cell is one of `ends`, or
    /// any cell if `ends` is `None`. `exits` holds the number of tours that finish at each cell of
    /// the block.
    fn ways_to_end(&self, block: Node, exits: &Ways, ends: Option<&[Cell]>) -> BigUint {
        (0..BLOCK_CELLS)
            .filter(|&index| ends.is_none_or(|ends| ends.contains(&self.cell_of(block, index))))
            .map(|index| &exits[index])
            .sum()
    }

    /// Carries partial tours through each door from block `from` to block `to`: adds the ways to
    /// leave by the door, from `exits`, to the ways to enter by it, in `entries`.
    fn through_doors(&self, from: Node, exits: &Ways, to: Node, entries: &mut Ways) {
        let from = self.blocks.block(from);
        let to = self.blocks.block(to);
        for door in self.layout.doors(from, to) {
            entries[usize::from(door.entry)] += &exits[usize::from(door.exit)];
        }
    }

    /// Whether a tour that takes each block whole might be finished from `visit`, which has the
    /// block that the tour is entering and the blocks that are left after it. It is true if no
    /// blocks are left. Otherwise those that are left must be connected, one of them must touch the
    /// entered block, and one must be among `last_blocks`, where the tour is allowed to end.
    fn may_finish(&self, visit: Visit, last_blocks: BlockSet) -> bool {
        if visit.left == 0 {
            return true;
        }
        let can_go_on = self.neighbours[visit.block as usize] & visit.left != 0;
        let can_end = visit.left & last_blocks != 0;
        can_go_on && can_end && self.is_connected(visit.left)
    }

    /// Whether every block of `set` can be reached from every other, through touching blocks of the
    /// set.
    fn is_connected(&self, set: BlockSet) -> bool {
        let lowest_bit = set & set.wrapping_neg();
        let mut reached = lowest_bit;
        let mut newly_reached = lowest_bit;
        while newly_reached != 0 {
            let mut touching = 0;
            for block in members(newly_reached) {
                touching |= self.neighbours[block as usize];
            }
            newly_reached = touching & set & !reached;
            reached |= newly_reached;
        }
        reached == set
    }

    fn all_blocks(&self) -> BlockSet {
        BlockSet::MAX >> (BlockSet::BITS as usize - self.blocks.len())
    }

    /// The node, in the graph of the board's blocks, of the block that holds `cell`.
    fn block_of(&self, cell: Cell) -> Node {
        self.blocks.node(self.layout.block_of(cell))
    }

    /// The cell of the board that is number `index` in the reading order of `block`.
    fn cell_of(&self, block: Node, index: usize) -> Cell {
        self.layout.area(self.blocks.block(block)).cell(index)
    }
}

/// The nodes of the blocks in `set`, in increasing order.
fn members(mut set: BlockSet) -> impl Iterator<Item = Node> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let least = set.trailing_zeros();
        set &= set - 1;
        Some(least)
    })
}

/// The number of ways to leave a block at each cell, given the ways to enter it at each cell in
/// `entries`. It multiplies by the built-in library's number of tiles for each entry and exit.
///
/// The product is taken one 32-bit digit at a time, so that it allocates only once for each exit.
fn through_tiles(entries: &Ways) -> Ways {
    let library = Library::builtin();
    let digit_count = entries
        .iter()
        .map(|ways| ways.iter_u32_digits().len())
        .max()
        .unwrap_or(0);
    // For each digit and each exit, a sum whose carry has yet to be passed on. 25 entries of at
    // most 44 tiles each add fewer than 11 bits, so one more digit holds any carry.
    let mut sums_by_digit = vec![[0_u64; BLOCK_CELLS]; digit_count + 1];
    for (entry, ways) in (0..).zip(entries) {
        let tile_counts: [u32; BLOCK_CELLS] =
            std::array::from_fn(|exit| library.pair(entry, exit as u8).len() as u32);
        for (sums, digit) in sums_by_digit.iter_mut().zip(ways.iter_u32_digits()) {
            for (sum, &tile_count) in sums.iter_mut().zip(&tile_counts) {
                *sum += u64::from(digit) * u64::from(tile_count);
            }
        }
    }
    let mut digits = vec![0_u32; sums_by_digit.len()];
    std::array::from_fn(|exit| {
        let mut carry = 0;
        for (digit, sums) in digits.iter_mut().zip(&sums_by_digit) {
            let sum = carry + sums[exit];
            *digit = sum as u32;
            carry = sum >> u32::BITS;
        }
        BigUint::from_slice(&digits)
    })
}
