//! Says why no ordering could be linked, and which change to the request would give a tour.
//!
//! Whether a few tiles can be linked is hard to foresee. So a change is named only after it has been tried.

use super::tile_source::TileSource;
use super::{Order, Planner, Request};
use crate::base::message;
use crate::{Advice, Cell, Error, Message, Watch};

/// Changes are tried on boards of up to this many blocks. Past it, a second plan would take too much memory.
const MAX_TRIED_BLOCKS: u64 = 1_000_000;

/// What the user's tiles failed to do.
pub(super) fn cause(request: &Request, tiles: &TileSource) -> String {
    let layout = &tiles.layout;
    let choices =
        |cell: Cell, entry: u8, exit: u8| tiles.choices(layout.block_of(cell), entry, exit);
    let none_starts =
        |&cell: &Cell| (0..25).all(|exit| choices(cell, layout.index_in_block(cell), exit) == 0);
    let none_ends =
        |&cell: &Cell| (0..25).all(|entry| choices(cell, entry, layout.index_in_block(cell)) == 0);

    if let Some(start) = request.start.filter(none_starts) {
        format!("no tile of this library starts where {start} lies in its block")
    } else if let Some(end) = request.end.filter(none_ends) {
        format!("no tile of this library ends where {end} lies in its block")
    } else if request.ordering.is_some() {
        "found no way to link these tiles in this ordering".into()
    } else if !matches!(request.order, Order::Auto | Order::Search) {
        format!(
            "found no way to link these tiles in the {} order",
            request.order
        )
    } else {
        format!(
            "found no way to link these tiles into such a tour of {}",
            request.size
        )
    }
}

/// What to do about it. It fails only if `watch` cancels the work.
pub(super) fn remedy(request: &Request, blocks: u64, watch: Watch<'_>) -> Result<Message, Error> {
    if request.library.is_some() && blocks <= MAX_TRIED_BLOCKS {
        for (changed, words) in changes(request) {
            let is_linked =
                Planner::new(&changed).is_ok_and(|planner| planner.can_link(changed.seed, watch));
            watch.check()?;
            if is_linked {
                return Ok(message!("add tiles, or ", words));
            }
        }
    }
    Ok("add tiles".into())
}

/// Each change that might help, with its words. Those that keep more of the request come first.
fn changes(request: &Request) -> Vec<(Request, Message)> {
    let same = || request.clone();
    let mut changes = Vec::new();
    if !request.turn {
        changes.push((same().turn(true), message!("allow ", Advice::Turn)));
    }
    if request.ordering.is_some() {
        changes.push((
            same().order(Order::Auto),
            message!("drop ", Advice::Ordering),
        ));
    } else if request.order != Order::Auto {
        changes.push((
            same().order(Order::Auto),
            message!("use ", Advice::AutoOrder),
        ));
    }
    if request.end.is_some() {
        changes.push((same().end(None), message!("drop ", Advice::End)));
    }
    if request.start.is_some() {
        changes.push((same().start(None), message!("drop ", Advice::Start)));
    }
    changes.push((
        same().seed(request.seed.wrapping_add(1)),
        message!("try another ", Advice::Seed),
    ));
    changes
}
