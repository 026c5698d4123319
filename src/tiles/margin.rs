//! Tiles of sizes other than 5x5, searched for when they are needed.

use std::ops::ControlFlow;

use crate::Size;
use crate::search::{CellGraph, Goal, Node, enumerate, rotation};
use crate::support::seed::Seed;

/// Whether all tiles of a size can be listed in seconds. That takes in every size on which
/// some pair of different cells, of different colours, has no tile.
pub(crate) fn is_listable(size: Size) -> bool {
    size.short_side() <= 5 && size.cells() <= 36
}

/// The cells, in step order, of a tile from `entry` to `exit`. `None` is a proof that there is none.
///
/// The result depends on the arguments alone, so caching it cannot change a tour.
pub(crate) fn search(size: Size, hops: &CellGraph, entry: u8, exit: u8, seed: Seed) -> Option<Vec<u8>> {
    let equal_ends = entry == exit && size.cells() > 1;
    if equal_ends || size.share_colour(size.cell(entry.into()), size.cell(exit.into())) {
        return None;
    }
    let goal = Goal { start: Some(entry.into()), ends: Some(&[Node::from(exit)]) };
    let mut dice = seed.branch(u64::from(entry) << 8 | u64::from(exit)).dice();
    // Listing is the last resort. It is slow on the larger sizes, where a tile always exists.
    let attempts = if is_listable(size) { 16 } else { 100_000 };
    (0..attempts)
        .find_map(|_| rotation::attempt(hops, goal, |work| work <= size.cells().pow(2), &mut dice).ok())
        .map(|path| path.into_iter().map(|node| node as u8).collect())
        .or_else(|| {
            let first = |path: &[u8]| ControlFlow::Break(path.to_vec());
            enumerate::tours(&enumerate::hops(size.rows, size.cols), entry, Some(exit), first).break_value()
        })
}
