//! Tiles of sizes other than 5x5, which are searched for when they are needed.
//!
//! A random search nearly always finds a tile at once, but it cannot prove that there is none. So
//! when it keeps failing, an exhaustive search settles the matter. That answer is the same for
//! every seed, and is remembered.

use std::ops::ControlFlow;

use crate::Size;
use crate::search::{BlockHops, Goal, Node, Walk, enumerate, rotation};
use crate::support::Memo;
use crate::support::seed::Seed;

/// The longest that a block's shorter side can be, in cells, for an exhaustive search of its tiles
/// to take only seconds. The block must also have at most `MAX_LISTABLE_CELLS` cells.
const MAX_LISTABLE_SHORT_SIDE: u32 = 5;

/// The most cells that a block can have, if all its tiles are to be listed in seconds.
const MAX_LISTABLE_CELLS: u64 = 36;

/// The number of random searches for a margin tile that are tried before an exhaustive search, on a
/// block so small that the exhaustive search is quick.
const ATTEMPTS_IF_LISTABLE: usize = 16;

/// The number of random searches for a margin tile that are tried before an exhaustive search, on a
/// block so large that the exhaustive search would be slow. On such a block the tile always exists.
const ATTEMPTS_IF_LARGE: usize = 100_000;

/// The number of block sizes that the memo of [`Finder`]s is made for. It can hold more.
const EXPECTED_SIZES: usize = 32;

/// The number of pairs of ends that a [`Finder`]'s memo is made for. It can hold more.
const EXPECTED_PAIRS: usize = 256;

/// Whether a block of `size` is small enough for an exhaustive search to list all its tiles in
/// seconds. A larger block has a tile between any two different cells, unless it has a side of 4
/// and the two cells have the same colour in that block's two-colouring.
pub(crate) fn is_listable(size: Size) -> bool {
    size.short_side() <= MAX_LISTABLE_SHORT_SIDE && size.cells() <= MAX_LISTABLE_CELLS
}

/// Searches for the tiles of one size of block. It keeps what is the same for every seed.
pub(crate) struct Finder {
    size: Size,
    hops: BlockHops,
    /// The results of the exhaustive search, by entry and exit: the path of the first tile that it
    /// found, or `None` if there is no tile with those ends.
    listed: Memo<(u8, u8), Option<Vec<u8>>>,
}

impl Finder {
    /// Returns the shared finder for blocks of `size`. No block has more than 255 cells, so there
    /// are few finders, and they are never freed.
    pub(crate) fn of(size: Size) -> &'static Self {
        static ALL: Memo<Size, Finder> = Memo::new(EXPECTED_SIZES);
        ALL.get(size, || Self {
            size,
            hops: BlockHops::new(size),
            listed: Memo::new(EXPECTED_PAIRS),
        })
    }

    /// Finds a tile from the cell `entry` to the cell `exit`, calls `keep` with the tile's cells in
    /// step order, and returns the result of `keep`. `None` is a proof that there is no such tile.
    ///
    /// The tile depends on the arguments alone, so caching it cannot change a tour.
    pub(crate) fn search<T>(
        &self,
        entry: u8,
        exit: u8,
        seed: Seed,
        keep: impl FnOnce(&[u8]) -> T,
    ) -> Option<T> {
        if self.is_ruled_out(entry, exit) {
            return None;
        }
        let goal = Goal {
            start: Some(entry.into()),
            ends: Some(&[Node::from(exit)]),
        };
        let pair_label = u64::from(entry) << u8::BITS | u64::from(exit);
        let mut dice = seed.branch(pair_label).dice();
        let size = self.size;
        let attempts = if is_listable(size) {
            ATTEMPTS_IF_LISTABLE
        } else {
            ATTEMPTS_IF_LARGE
        };
        let may_go_on = |work: u64| work <= size.cells().pow(2);
        for _ in 0..attempts {
            let mut walk = Walk::new(&self.hops);
            let is_found = rotation::search(&mut walk, goal, may_go_on, &mut dice);
            if is_found {
                return Some(keep(walk.path()));
            }
        }
        self.first_listed(entry, exit).map(keep)
    }

    /// Whether it is known without searching that no tile goes from `entry` to `exit`: they are the
    /// same cell of a block that has several, or the colouring forbids it, or an earlier exhaustive
    /// search found none.
    #[inline]
    fn is_ruled_out(&self, entry: u8, exit: u8) -> bool {
        let size = self.size;
        if entry == exit && size.cells() > 1 {
            return true;
        }
        if size.share_colour(size.cell(entry.into()), size.cell(exit.into())) {
            return true;
        }
        matches!(self.listed.known((entry, exit)), Some(None))
    }

    /// Returns the path of the first tile from `entry` to `exit` that an exhaustive search finds,
    /// or `None` if there is no such tile. The answer is remembered.
    #[cold]
    fn first_listed(&self, entry: u8, exit: u8) -> Option<&[u8]> {
        let search = || {
            let hops = enumerate::hops(self.size.rows, self.size.cols);
            let stop_at_first = |path: &[u8]| ControlFlow::Break(path.to_vec());
            enumerate::tours(&hops, entry, Some(exit), stop_at_first).break_value()
        };
        let first = self.listed.get((entry, exit), search).as_deref();
        if first.is_none() {
            self.rule_out_images(entry, exit);
        }
        first
    }

    /// Given that no tile goes from the cell `entry` to the cell `exit`, records that none joins
    /// any turned or mirrored image of that pair of cells either, in either direction. That spares
    /// each of those pairs a slow exhaustive search.
    fn rule_out_images(&self, entry: u8, exit: u8) {
        let size = self.size;
        let images = |cell: u8| {
            size.images(size.cell(cell.into()))
                .map(|image| size.index(image) as u8)
        };
        for (one, other) in images(entry).zip(images(exit)) {
            self.listed.get((one, other), || None);
            self.listed.get((other, one), || None);
        }
    }
}
