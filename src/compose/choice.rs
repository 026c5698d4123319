//! The one place that decides how a request is tried: with which strategies, and between which
//! ends. It follows the section on orders in `docs/commands.md`.
//!
//! A Build link stores only its request, so nothing that is decided here for the built-in tiles
//! may change.

use smallvec::{SmallVec, smallvec};

use super::ends::Ends;
use super::strategy::Strategy;
use super::{Layout, Order, Request};
use crate::Cell;
use crate::base::Wanted;

/// The most blocks that a board can have for the order `auto` to prefer the search whatever the
/// ends are. Up to here a search costs no time that anyone would notice, and gives more variety
/// than the snake.
const QUICK_SEARCH_BLOCKS: u64 = 10_000;

/// The most cells that a board can have for the order `auto` to choose the search, with the
/// built-in tiles. A larger board always gets the snake, since a search would keep the user
/// waiting.
const MAX_AUTO_SEARCH_CELLS: u64 = 4_000_000;

/// The strategies that make up one order, in the sequence in which they are tried.
pub(super) type Strategies = &'static [Strategy];

/// The strategies of the order `search`. Each is tried only if those before it gave no tour.
pub(super) const SEARCH: Strategies = &[
    Strategy::SearchAllBlocks,
    Strategy::FollowTiles,
    Strategy::JoinEnds,
];
const SNAKE: Strategies = &[Strategy::Snake];
const RANDOM: Strategies = &[Strategy::Random];
const HILBERT: Strategies = &[Strategy::Hilbert];
const SPIRAL: Strategies = &[Strategy::Spiral];

/// The most orders, such as `snake` and `search`, that are tried for one request. `auto` tries this
/// many with the user's tiles.
pub(super) const MAX_ORDERS: usize = 5;

/// Returns the orders to try for `request`, first to last, each as its list of strategies. There
/// are at most [`MAX_ORDERS`].
pub(super) fn orders(request: &Request, layout: &Layout) -> &'static [Strategies] {
    if layout.blocks() == 1 {
        return &[&[Strategy::SearchAllBlocks]];
    }
    if request.ordering.is_some() {
        return &[&[Strategy::Given]];
    }
    match request.order {
        Order::Auto => auto_orders(request, layout),
        Order::Search => &[SEARCH],
        Order::Snake => &[SNAKE],
        Order::Random => &[RANDOM],
        Order::Hilbert => &[HILBERT],
        Order::Spiral => &[SPIRAL],
    }
}

/// Returns the orders that `auto` stands for, first to last. With the user's tiles that is every
/// order. With the built-in tiles it is either the search or the snake.
fn auto_orders(request: &Request, layout: &Layout) -> &'static [Strategies] {
    if request.library.is_some() {
        // Straight rows suit a tile that may be turned, and a strip has little else.
        if request.turn || layout.is_strip() {
            return &[SNAKE, SEARCH, HILBERT, SPIRAL, RANDOM];
        }
        return &[SEARCH, SNAKE, HILBERT, SPIRAL, RANDOM];
    }
    if request.size.cells() > MAX_AUTO_SEARCH_CELLS {
        return &[SNAKE];
    }
    if layout.blocks() <= QUICK_SEARCH_BLOCKS || has_hard_ends(request, layout) {
        &[SEARCH]
    } else {
        &[SNAKE]
    }
}

/// Returns the order to use within each piece, or rectangle of blocks, of a symmetric tour's
/// sector. That is the request's own order, unless it is `auto`, which becomes the search or the
/// snake by the number of blocks in `whole`, the layout of the whole board. The ends play no part
/// in that, since a piece's ends always suit the snake.
pub(super) fn order_of_pieces(request: &Request, whole: &Layout) -> Order {
    match request.order {
        Order::Auto if whole.blocks() <= QUICK_SEARCH_BLOCKS => Order::Search,
        Order::Auto => Order::Snake,
        order => order,
    }
}

/// Whether `request` asks for ends that the snake's plain loop cannot give by being renumbered.
/// That is so if both ends are chosen. On a strip, which has no loop of blocks, it is also so if
/// one end is chosen or the tour is closed.
fn has_hard_ends(request: &Request, layout: &Layout) -> bool {
    let has_both_ends = request.start.is_some() && request.end.is_some();
    let has_an_end = request.start.is_some() || request.end.is_some();
    has_both_ends || (layout.is_strip() && (request.closed || has_an_end))
}

/// Alternative ends for a tour, any one of which meets the request as well as another.
type EndGroup = SmallVec<[Ends<Cell>; 1]>;

/// Groups of alternative ends for a tour. A later group is a last resort, for when no tour could
/// be linked with any ends of an earlier one.
pub(super) type EndGroups = SmallVec<[EndGroup; 1]>;

/// Returns the ends between which the planner tries to link a tour for `request`, best first.
///
/// As a rule they are just those of [`Wanted::to_link`]: a loop, or the request's own ends. But a
/// loop that is renumbered from a chosen cell begins in the middle of a tile, which a user who gave
/// the tiles or the ordering would not want. For such a request with one chosen end, the loop is
/// only a last resort.
pub(super) fn ends(request: &Request, layout: &Layout) -> EndGroups {
    let is_one_block = layout.blocks() == 1;
    let keeps_tiles_whole =
        request.library.is_some() || (request.ordering.is_some() && !is_one_block);
    if let (Some(chosen), None) | (None, Some(chosen)) = (request.start, request.end)
        && keeps_tiles_whole
        && (request.closed || request.turn)
    {
        let exact = exact_ends(request, chosen);
        if is_one_block {
            return smallvec![exact];
        }
        return smallvec![exact, smallvec![Ends::Loop]];
    }
    smallvec![smallvec![Wanted::from(request).to_link()]]
}

/// Returns the alternative ends that put `chosen`, the only chosen end of `request`, at an end of
/// the linked tour, so that no loop has to be renumbered. For an open tour there is one
/// alternative, whose other end is free. For a closed tour there is one for each cell that is a hop
/// from `chosen`.
fn exact_ends(request: &Request, chosen: Cell) -> EndGroup {
    let Request { start, end, .. } = *request;
    if !request.closed {
        return smallvec![Ends::Open { start, end }];
    }
    let with_other_end = |other: Cell| Ends::Open {
        start: Some(start.unwrap_or(other)),
        end: Some(end.unwrap_or(other)),
    };
    request.size.hops_from(chosen).map(with_other_end).collect()
}
