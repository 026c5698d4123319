//! Tiles of sizes other than 5x5, searched for when they are needed.

use std::ops::ControlFlow;

use crate::Size;
use crate::search::{BlockHops, Goal, Node, Walk, enumerate, rotation};
use crate::support::Memo;
use crate::support::seed::Seed;

/// Whether all tiles of a size can be listed in seconds. That takes in every size on which
/// some pair of different cells, of different colours, has no tile.
pub(crate) fn is_listable(size: Size) -> bool {
    size.short_side() <= 5 && size.cells() <= 36
}

/// Finds the tiles of one size. It keeps what is the same for every seed.
pub(crate) struct Finder {
    size: Size,
    hops: BlockHops,
    /// By entry and exit, the first tile in a list of them all.
    listed: Memo<(u8, u8), Option<Vec<u8>>>,
}

impl Finder {
    /// No block has more than 255 cells, so there are few of these, and they are kept for good.
    pub(crate) fn of(size: Size) -> &'static Self {
        static ALL: Memo<Size, Finder> = Memo::new(32);
        ALL.get(size, || Self {
            size,
            hops: BlockHops::new(size),
            listed: Memo::new(256),
        })
    }

    /// Shows `keep` the cells of a tile from `entry` to `exit`, in step order. `None` is a proof that there is none.
    ///
    /// The tile depends on the arguments alone, so caching it cannot change a tour.
    pub(crate) fn search<T>(
        &self,
        entry: u8,
        exit: u8,
        seed: Seed,
        keep: impl FnOnce(&[u8]) -> T,
    ) -> Option<T> {
        let (size, equal_ends) = (self.size, entry == exit && self.size.cells() > 1);
        if equal_ends || size.share_colour(size.cell(entry.into()), size.cell(exit.into())) {
            return None;
        }
        if self
            .listed
            .known((entry, exit))
            .is_some_and(Option::is_none)
        {
            return None;
        }
        let goal = Goal {
            start: Some(entry.into()),
            ends: Some(&[Node::from(exit)]),
        };
        let mut dice = seed.branch(u64::from(entry) << 8 | u64::from(exit)).dice();
        // Listing is the last resort. It is slow on the larger sizes, where a tile always exists.
        let attempts = if is_listable(size) { 16 } else { 100_000 };
        for _ in 0..attempts {
            let mut walk = Walk::new(&self.hops);
            if rotation::search(
                &mut walk,
                goal,
                |work| work <= size.cells().pow(2),
                &mut dice,
            ) {
                return Some(keep(walk.path()));
            }
        }
        self.first_listed(entry, exit).map(keep)
    }

    #[cold]
    fn first_listed(&self, entry: u8, exit: u8) -> Option<&[u8]> {
        let size = self.size;
        let list = || {
            let first = |path: &[u8]| ControlFlow::Break(path.to_vec());
            enumerate::tours(
                &enumerate::hops(size.rows, size.cols),
                entry,
                Some(exit),
                first,
            )
            .break_value()
        };
        let first = self.listed.get((entry, exit), list).as_deref();
        if first.is_none() {
            // Proving that is slow, and the proof holds for the pair's mirror images, in either direction.
            let images = |cell: u8| {
                size.images(size.cell(cell.into()))
                    .map(|image| size.index(image) as u8)
            };
            for (one, other) in images(entry).zip(images(exit)) {
                [(one, other), (other, one)]
                    .into_iter()
                    .for_each(|ends| _ = self.listed.get(ends, || None));
            }
        }
        first
    }
}
