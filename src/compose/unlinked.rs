//! Says why no ordering could be linked, and which change to the request would give a tour.
//!
//! Whether a few tiles can be linked is hard to foresee. So a change is advised only after it has
//! been tried, and has given a tour.

use super::tile_source::TileSource;
use super::{Order, Planner, Request};
use crate::base::message;
use crate::tiles::BLOCK_CELLS;
use crate::{Advice, Cell, Error, Message, Watch};

/// The most blocks that a board can have for a failed request to be planned again with changed
/// settings, to find a change worth advising. On a larger board, a second plan would take too much
/// memory.
const MAX_TRIED_BLOCKS: u64 = 1_000_000;

/// A request that differs in one setting from one that failed, with the words that advise the user
/// to make that change.
struct Change {
    request: Request,
    advice: Message,
}

/// Returns the first half of the message for a `request` that could not be linked: what the user's
/// tiles failed to do.
pub(super) fn cause(request: &Request, tiles: &TileSource) -> String {
    if let Some(start) = request.start
        && !has_tile_from(tiles, start)
    {
        return format!("no tile of this library starts where {start} lies in its block");
    }
    if let Some(end) = request.end
        && !has_tile_to(tiles, end)
    {
        return format!("no tile of this library ends where {end} lies in its block");
    }
    if request.ordering.is_some() {
        return "found no way to link these tiles in this ordering".into();
    }
    let size = request.size;
    match request.order {
        Order::Auto | Order::Search => {
            format!("found no way to link these tiles into such a tour of {size}")
        }
        order => format!("found no way to link these tiles in the {order} order"),
    }
}

/// Whether the block that holds the board's cell `start` has a tile that begins in that cell.
fn has_tile_from(tiles: &TileSource, start: Cell) -> bool {
    let block = tiles.layout().block_of(start);
    let entry = tiles.layout().index_in_block(start);
    (0..BLOCK_CELLS as u8).any(|exit| tiles.choices(block, entry, exit) > 0)
}

/// Whether the block that holds the board's cell `end` has a tile that ends in that cell.
fn has_tile_to(tiles: &TileSource, end: Cell) -> bool {
    let block = tiles.layout().block_of(end);
    let exit = tiles.layout().index_in_block(end);
    (0..BLOCK_CELLS as u8).any(|entry| tiles.choices(block, entry, exit) > 0)
}

/// Returns the advice for a `request` that could not be linked, on a board of `blocks` blocks. The
/// advice is always to add tiles. With the user's tiles, on up to [`MAX_TRIED_BLOCKS`], changed
/// requests are also planned, and the first change that gives a tour is offered as an alternative.
/// It fails only if `watch` cancels the work.
pub(super) fn remedy(request: &Request, blocks: u64, watch: Watch<'_>) -> Result<Message, Error> {
    if request.library.is_some() && blocks <= MAX_TRIED_BLOCKS {
        for change in changes(request) {
            let is_linked = Planner::new(&change.request)
                .is_ok_and(|planner| planner.can_link(change.request.seed, watch));
            watch.check()?;
            if is_linked {
                return Ok(message!("add tiles, or ", change.advice));
            }
        }
    }
    Ok("add tiles".into())
}

/// Lists the changes to `request` that might let it be linked. Those that keep more of what the
/// user asked for come first.
fn changes(request: &Request) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut add = |request: Request, advice: Message| changes.push(Change { request, advice });
    let copy = || request.clone();
    if !request.turn {
        add(copy().turn(true), message!("allow ", Advice::Turn));
    }
    if request.ordering.is_some() {
        add(
            copy().order(Order::Auto),
            message!("drop ", Advice::Ordering),
        );
    } else if request.order != Order::Auto {
        add(
            copy().order(Order::Auto),
            message!("use ", Advice::AutoOrder),
        );
    }
    if request.end.is_some() {
        add(copy().end(None), message!("drop ", Advice::End));
    }
    if request.start.is_some() {
        add(copy().start(None), message!("drop ", Advice::Start));
    }
    let next_seed = request.seed.wrapping_add(1);
    add(
        copy().seed(next_seed),
        message!("try another ", Advice::Seed),
    );
    changes
}
