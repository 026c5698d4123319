//! Lists every tour of a short rectangle with a side of 4.
//!
//! On such a board, rotations do not reach every tour, so they would not be fair. But the shortest
//! boards have so few tours that mixing can pick one from a list of them all.

use std::ops::ControlFlow;

use crate::base::Wanted;
use crate::search::enumerate;
use crate::tiles::margin;
use crate::{Cell, Size};

/// Whether a rectangle of this `size` is mixed by picking from a list of all its tours.
pub(super) fn is_listed(size: Size) -> bool {
    size.short_side() == 4 && margin::is_listable(size)
}

/// All the tours of a rectangle that have the `wanted` ends. [`is_listed`] must hold for its
/// `size`.
pub(super) fn all_tours(size: Size, wanted: Wanted) -> Vec<Vec<Cell>> {
    let hops = enumerate::hops(size.rows, size.cols);
    let node_of = |cell: Cell| size.index(cell) as u8;
    let end = wanted.end.map(node_of);
    let mut tours = Vec::new();
    for start in size.iter() {
        if wanted.start.is_some_and(|chosen| chosen != start) {
            continue;
        }
        let _: ControlFlow<()> = enumerate::tours(&hops, node_of(start), end, |nodes| {
            let path: Vec<Cell> = nodes.iter().map(|&node| size.cell(node.into())).collect();
            if !wanted.closed || start.is_hop_from(path[path.len() - 1]) {
                tours.push(path);
            }
            ControlFlow::Continue(())
        });
    }
    tours
}
