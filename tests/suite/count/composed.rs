//! Counts of the tours that are composed from 5x5 tiles.

use tilehop::{Count, Library};

use crate::checker::is_hop;
use crate::support::*;

#[test]
fn composed_counts_match_the_known_ones() {
    for (rows, cols, expected) in [
        (5, 10, "13161216"),
        (10, 10, "17403711453696"),
        (10, 15, "11180394041090313920"),
    ] {
        assert_eq!(
            Count::new(size(rows, cols)).composed().unwrap().to_string(),
            expected
        );
    }
    let closed = Count::new(size(10, 15)).closed(true);
    let by_start = closed.by_start(|count| count.composed()).unwrap();
    assert_eq!(closed.composed().unwrap(), by_start.iter().sum());
}

/// A number of tours, modulo 2^64, for each of the 25 cells of a block.
type PerCell = [u64; 25];

/// A hop from the cell `exit` of one block to the cell `entry` of another.
struct Door {
    exit: usize,
    entry: usize,
}

/// The doors from block `from` to block `to`, on a square that is `side` blocks wide.
fn doors_between(side: usize, from: usize, to: usize) -> Vec<Door> {
    let on_board =
        |block: usize, cell: usize| (block / side * 5 + cell / 5, block % side * 5 + cell % 5);
    let mut doors = Vec::new();
    for exit in 0..25 {
        for entry in 0..25 {
            if is_hop(on_board(from, exit), on_board(to, entry)) {
                doors.push(Door { exit, entry });
            }
        }
    }
    doors
}

/// A second way to count composed tours, modulo 2^64, which walks each ordering by itself. Blocks,
/// and the cells of a block, are numbered from 0 in reading order.
struct Walk {
    /// The number of tiles with each entry and exit, as `tiles[entry][exit]`.
    tiles: [PerCell; 25],
    /// The doors between each two blocks, as `doors[from][to]`.
    doors: Vec<Vec<Vec<Door>>>,
}

impl Walk {
    /// The walk of a square that is `side` blocks wide.
    fn new(side: usize) -> Self {
        let mut tiles = [[0; 25]; 25];
        for (entry, start) in cells(size(5, 5)).enumerate() {
            for (exit, end) in cells(size(5, 5)).enumerate() {
                tiles[entry][exit] = Library::builtin().between(start, end).len() as u64;
            }
        }
        let blocks = side * side;
        let doors_from = |from| {
            (0..blocks)
                .map(|to| doors_between(side, from, to))
                .collect()
        };
        let doors = (0..blocks).map(doors_from).collect();
        Self { tiles, doors }
    }

    /// The number of ways to leave a block at each cell, given the ways to enter it at each.
    fn exits(&self, entries: PerCell) -> PerCell {
        let mut exits = [0_u64; 25];
        for (ways, tiles) in entries.into_iter().zip(&self.tiles) {
            if ways == 0 {
                continue;
            }
            for (exit, &count) in exits.iter_mut().zip(tiles) {
                *exit = exit.wrapping_add(ways.wrapping_mul(count));
            }
        }
        exits
    }

    /// The number of tours that enter `block` in the ways that `entries` counts, and then visit
    /// the blocks whose bits are set in `unvisited`.
    fn onward(&self, block: usize, unvisited: u32, entries: PerCell) -> u64 {
        let exits = self.exits(entries);
        if unvisited == 0 {
            return exits.into_iter().fold(0, u64::wrapping_add);
        }
        let mut tours = 0_u64;
        for (next, doors) in self.doors[block].iter().enumerate() {
            let bit = 1 << next;
            if unvisited & bit == 0 || doors.is_empty() {
                continue;
            }
            let mut entries = [0_u64; 25];
            for door in doors {
                entries[door.entry] = entries[door.entry].wrapping_add(exits[door.exit]);
            }
            tours = tours.wrapping_add(self.onward(next, unvisited & !bit, entries));
        }
        tours
    }

    /// The number of tours that begin in block `first`.
    fn tours_from(&self, first: usize) -> u64 {
        let every_block = (1 << self.doors.len()) - 1;
        self.onward(first, every_block & !(1 << first), [1; 25])
    }
}

/// The two methods are compared in their lowest 64 bits.
#[test]
fn composed_counts_match_a_walk_of_every_ordering() {
    // One first block of each symmetry class, and the size of its class.
    for (side, firsts) in [(3, [(0, 4), (1, 4), (4, 1)]), (4, [(0, 4), (1, 8), (5, 4)])] {
        let walk = Walk::new(side as usize);
        let mut walked = 0_u64;
        for (first, images) in firsts {
            walked = walked.wrapping_add(walk.tours_from(first).wrapping_mul(images));
        }
        let total = Count::new(size(5 * side, 5 * side)).composed().unwrap();
        assert_eq!(total.iter_u64_digits().next(), Some(walked));
    }
}
