//! The one place that decides how a request is tried. It follows the table of orders in `docs/commands.md`.
//!
//! A Build link stores only its request, so nothing that is decided here for the built-in tiles may change.

use smallvec::{SmallVec, smallvec};

use super::ends::Ends;
use super::strategy::Strategy;
use super::{Layout, Order, Request};
use crate::Cell;

/// Up to here a search costs no time that anyone would notice, and gives more variety than the snake.
const QUICK_SEARCH_BLOCKS: u64 = 10_000;

/// Past this, a search would keep the user waiting.
const MAX_AUTO_SEARCH_CELLS: u64 = 4_000_000;

/// The strategies of one order, to be tried in turn.
pub(super) type Strategies = &'static [Strategy];

pub(super) const SEARCH: Strategies = &[
    Strategy::SearchAllBlocks,
    Strategy::FollowTiles,
    Strategy::JoinEnds,
];
const SNAKE: Strategies = &[Strategy::Snake];
const RANDOM: Strategies = &[Strategy::Random];
const HILBERT: Strategies = &[Strategy::Hilbert];
const SPIRAL: Strategies = &[Strategy::Spiral];

pub(super) const MAX_ORDERS: usize = 5;

/// The orders to try, in turn: up to [`MAX_ORDERS`].
pub(super) fn orders(request: &Request, layout: &Layout) -> &'static [Strategies] {
    let uses_own_tiles = request.library.is_some();
    match request.order {
        _ if layout.blocks() == 1 => &[&[Strategy::SearchAllBlocks]],
        _ if request.ordering.is_some() => &[&[Strategy::Given]],
        Order::Search => &[SEARCH],
        Order::Snake => &[SNAKE],
        Order::Random => &[RANDOM],
        Order::Hilbert => &[HILBERT],
        Order::Spiral => &[SPIRAL],
        // Straight rows suit a tile that may be turned, and a strip has little else.
        Order::Auto if uses_own_tiles && (request.turn || layout.is_strip()) => {
            &[SNAKE, SEARCH, HILBERT, SPIRAL, RANDOM]
        }
        Order::Auto if uses_own_tiles => &[SEARCH, SNAKE, HILBERT, SPIRAL, RANDOM],
        Order::Auto if request.size.cells() > MAX_AUTO_SEARCH_CELLS => &[SNAKE],
        Order::Auto if layout.blocks() <= QUICK_SEARCH_BLOCKS || has_hard_ends(request, layout) => {
            &[SEARCH]
        }
        Order::Auto => &[SNAKE],
    }
}

/// The order for the pieces of a symmetric tour. Their ends lie where they suit the snake.
pub(super) fn order_of_pieces(request: &Request, whole: &Layout) -> Order {
    match request.order {
        Order::Auto if whole.blocks() <= QUICK_SEARCH_BLOCKS => Order::Search,
        Order::Auto => Order::Snake,
        order => order,
    }
}

/// Whether the snake's plain loop cannot give these ends: both are chosen, or the board is a strip, which has no loop.
fn has_hard_ends(
    &Request {
        start, end, closed, ..
    }: &Request,
    layout: &Layout,
) -> bool {
    start.and(end).is_some() || (layout.is_strip() && (closed || start.or(end).is_some()))
}

/// Any one of a group will do, and a later group is a last resort.
pub(super) type EndGroups = SmallVec<[SmallVec<[Ends<Cell>; 1]>; 1]>;

/// The ends to link between.
pub(super) fn ends(request: &Request, layout: &Layout) -> EndGroups {
    let Request {
        size,
        start,
        end,
        closed,
        turn,
        ..
    } = *request;
    let is_one_block = layout.blocks() == 1;
    let keeps_tiles_whole =
        request.library.is_some() || (request.ordering.is_some() && !is_one_block);
    let chosen = match (start, end) {
        (Some(cell), None) | (None, Some(cell)) if keeps_tiles_whole && (closed || turn) => cell,
        (None, _) | (_, None) if closed => return smallvec![smallvec![Ends::Loop]],
        _ => return smallvec![smallvec![Ends::Open { start, end }]],
    };
    let with_other_end = |other: Option<Cell>| Ends::Open {
        start: start.or(other),
        end: end.or(other),
    };
    let exact = if closed {
        size.hops_from(chosen)
            .map(Some)
            .map(with_other_end)
            .collect()
    } else {
        smallvec![with_other_end(None)]
    };
    // A loop can be numbered from the chosen cell, but that begins a tile in its middle.
    if is_one_block {
        smallvec![exact]
    } else {
        smallvec![exact, smallvec![Ends::Loop]]
    }
}
