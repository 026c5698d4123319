//! Counts the tours that take each 5x5 block whole.
//!
//! For each set of blocks done and the block to come next, a vector holds the number of ways to
//! enter that block at each of its cells. The library's 25x25 matrix of counts carries it to the
//! block's exits, and the doors carry it on. Orderings that share a set share the work.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::compose::{BlockGraph, Layout};
use crate::search::Node;
use crate::{Cell, Library, Size, Watch};

/// A set of blocks is one word.
pub(super) const MAX_BLOCKS: u64 = 128;

/// About three seconds of work.
const MAX_STATES: usize = 400_000;

type Ways = [BigUint; 25];

pub(super) struct Composer<'a> {
    watch: Watch<'a>,
    layout: Layout,
    blocks: BlockGraph,
    /// The neighbours of each block, as a set.
    near: Vec<u128>,
    states_left: usize,
}

impl<'a> Composer<'a> {
    pub(super) fn new(size: Size, watch: Watch<'a>) -> Self {
        let layout = Layout::new(size);
        let blocks = BlockGraph::new(&layout);
        let near = blocks
            .nodes()
            .map(|node| blocks.neighbours(node).iter().map(|other| 1 << other).sum())
            .collect();
        Self {
            watch,
            layout,
            blocks,
            near,
            states_left: MAX_STATES,
        }
    }

    /// Each closed tour can begin at any of its blocks, so those from the first block give the rest.
    pub(super) fn closed(&mut self) -> Option<BigUint> {
        let size = self.layout.size;
        let from_first = Size::BLOCK.iter().map(|start| {
            self.count(
                Some(start),
                Some(&size.hops_from(start).collect::<Vec<_>>()),
            )
        });
        Some(from_first.sum::<Option<BigUint>>()? * self.near.len())
    }

    /// `None` if the sets of blocks are too many, or the count is cancelled.
    pub(super) fn count(&mut self, start: Option<Cell>, ends: Option<&[Cell]>) -> Option<BigUint> {
        let all = u128::MAX >> (128 - self.near.len());
        let node_of = |cell: Cell| self.blocks.node(self.layout.block_of(cell));
        let may_be_last = ends.map_or(all, |ends| {
            ends.iter().fold(0, |set, &cell| set | 1 << node_of(cell))
        });
        let cell_of =
            |node: Node, index: usize| self.layout.area(self.blocks.block(node)).cell(index);

        // By the blocks left after the next one, and that next one.
        let mut states: FxHashMap<(u128, Node), Ways> = FxHashMap::default();
        for node in self
            .blocks
            .nodes()
            .filter(|&node| start.is_none_or(|start| node_of(start) == node))
        {
            let may_start = |index| start.is_none_or(|start| start == cell_of(node, index));
            states.insert(
                (all & !(1 << node), node),
                std::array::from_fn(|index| u8::from(may_start(index)).into()),
            );
        }
        let mut total = BigUint::ZERO;
        while !states.is_empty() {
            let mut next: FxHashMap<(u128, Node), Ways> = FxHashMap::default();
            for ((left, node), entries) in states {
                self.watch.check().ok()?;
                let exits = through_tiles(&entries);
                if left == 0 {
                    let may_end = |&index: &usize| {
                        ends.is_none_or(|ends| ends.contains(&cell_of(node, index)))
                    };
                    total += (0..25)
                        .filter(may_end)
                        .map(|index| &exits[index])
                        .sum::<BigUint>();
                }
                for onward in members(self.near[node as usize] & left) {
                    let after = left & !(1 << onward);
                    if self.can_finish(onward, after, may_be_last) {
                        let entries = next.entry((after, onward)).or_default();
                        for door in self
                            .layout
                            .doors(self.blocks.block(node), self.blocks.block(onward))
                        {
                            entries[usize::from(door.entry)] += &exits[usize::from(door.exit)];
                        }
                    }
                }
                self.states_left.checked_sub(next.len())?;
            }
            self.states_left -= next.len();
            states = next;
        }
        Some(total)
    }

    /// Rules out a next block that leaves the others in pieces, or leaves none to end in.
    fn can_finish(&self, node: Node, left: u128, may_be_last: u128) -> bool {
        let mut reached = left & left.wrapping_neg();
        let mut fresh = reached;
        while fresh != 0 {
            fresh = members(fresh).fold(0, |set, member| set | self.near[member as usize])
                & left
                & !reached;
            reached |= fresh;
        }
        left == 0
            || (reached == left && self.near[node as usize] & left != 0 && left & may_be_last != 0)
    }
}

fn members(mut set: u128) -> impl Iterator<Item = Node> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(least)
    })
}

/// Multiplies by the matrix of counts, one 32-bit digit at a time, which allocates once for each exit.
fn through_tiles(entries: &Ways) -> Ways {
    let library = Library::builtin();
    let digits = entries
        .iter()
        .map(|ways| ways.iter_u32_digits().len())
        .max()
        .unwrap_or(0);
    // 25 entries of at most 44 tiles each add fewer than 11 bits, so one more digit holds any carry.
    let mut sums = vec![[0_u64; 25]; digits + 1];
    for (entry, ways) in (0..).zip(entries) {
        let counts: [u32; 25] =
            std::array::from_fn(|exit| library.pair(entry, exit as u8).len() as u32);
        for (sums, digit) in sums.iter_mut().zip(ways.iter_u32_digits()) {
            sums.iter_mut()
                .zip(counts)
                .for_each(|(sum, count)| *sum += u64::from(digit) * u64::from(count));
        }
    }
    let mut number = Vec::new();
    std::array::from_fn(|exit| {
        let mut carry = 0;
        number.clear();
        number.extend(sums.iter().map(|sums| {
            carry = (carry >> 32) + sums[exit];
            carry as u32
        }));
        BigUint::from_slice(&number)
    })
}
