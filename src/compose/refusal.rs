//! Why a request that the rules allow gets no tour from its planner, and what would serve.

use super::ends::Ends;
use super::ordering::Formulas;
use super::strategy::{MAX_RANDOM_BLOCKS, Strategy};
use super::{Layout, Order, Ordering, Request};
use crate::Advice;
use crate::base::message;
use crate::support::memory;
use crate::{Cell, Error};

/// The most that a stored tour takes while it is planned, counting space that is reserved and never
/// touched. It makes under 1 GB for [`Ordering::MAX_BLOCKS`].
const BYTES_PER_BLOCK: u64 = 195;

/// Refuses an order or an ordering that cannot have the request's size or ends.
pub(super) fn check_fit(
    request: &Request,
    layout: &Layout,
    formulas: &Formulas,
    strategy: Strategy,
) -> Result<(), Error> {
    let Request {
        size,
        start,
        end,
        closed,
        ..
    } = *request;
    if let Some(ordering) = request
        .ordering
        .as_ref()
        .filter(|ordering| ordering.shape() != layout.shape())
    {
        let (own, needed, board) = (ordering.shape(), layout.shape(), ordering.board());
        return Err(Error::Unsupported(message!(
            "the ordering has {own} blocks, and {size} is cut into {needed}; a board of {board} would fit it"
        )));
    }
    if request.library.is_some() && !layout.has_ordinary_blocks() {
        return Err(Error::Unsupported(message!(
            "{size} is not cut into any 5x5 block, so it would use none of your tiles; drop ",
            Advice::Tiles,
            ", or take sides of 5, 10, or 13 and more"
        )));
    }
    let ends = if closed && start.and(end).is_none() {
        Ends::Loop
    } else {
        Ends::Open { start, end }
    };
    if strategy.serves(request, formulas, ends.map(|cell| layout.block_of(cell))) {
        return Ok(());
    }
    if let Some(ordering) = &request.ordering {
        return Err(misfit(ordering, layout, ends));
    }
    let reach = match strategy {
        Strategy::Hilbert if layout.is_strip() => {
            "a Hilbert curve runs from one end of this board to the other"
        }
        Strategy::Hilbert => "a Hilbert curve runs between the blocks at two neighbouring corners",
        _ => "a spiral runs between the block at a corner and one at its centre",
    };
    let wanted = if ends == Ends::Loop {
        "be closed"
    } else {
        "begin and end in these cells"
    };
    Err(Error::Unsupported(message!(
        "{reach}, and so cannot {wanted}; use ",
        Advice::SnakeOrder
    )))
}

fn misfit(ordering: &Ordering, layout: &Layout, ends: Ends<Cell>) -> Error {
    let ((first, last), len) = (ordering.first_and_last(), ordering.blocks().len() as u64);
    let elsewhere = |name: &str, cell: Cell, block| {
        let area = layout.area(block);
        format!("its block, {block}, has the cells {area}, and the {name} {cell} is not among them")
    };
    let (position, cause) = match ends {
        Ends::Open {
            start: Some(start), ..
        } if layout.block_of(start) != first => (1, elsewhere("start", start, first)),
        Ends::Open { end: Some(end), .. } => (len, elsewhere("end", end, last)),
        _ => (
            len,
            format!("its block, {last}, must touch the first block, {first}, for a closed tour"),
        ),
    };
    Error::InvalidOrdering { position, cause }
}

/// Refuses a board with too many blocks to store a choice for each.
pub(super) fn check_room(request: &Request, layout: &Layout) -> Result<(), Error> {
    let (size, blocks) = (request.size, layout.blocks());
    let advised = || match request.order {
        _ if request.library.is_some() => {
            ("a tour from your own tiles", "take a smaller board".into())
        }
        _ if request.ordering.is_some() => ("a listed ordering", "take a smaller board".into()),
        _ => ("the search", message!("use ", Advice::SnakeOrder)),
    };
    let is_random = request.order == Order::Random && request.ordering.is_none();
    let bytes = BYTES_PER_BLOCK.saturating_mul(blocks);
    let refusal = if is_random && blocks > MAX_RANDOM_BLOCKS {
        message!(
            "a random order takes up to 20,000 blocks, such as 700x700, and {size} has more; use ",
            Advice::AutoOrder
        )
    } else if blocks > Ordering::MAX_BLOCKS {
        let (what, advice) = advised();
        message!(
            "{what} takes up to 5,000,000 blocks, and {size} has {blocks}; ",
            advice
        )
    } else if !memory::is_available(bytes) {
        let (megabytes, (what, advice)) = (bytes >> 20, advised());
        message!(
            "{what} needs up to {megabytes} MB for this board; allow more memory, or ",
            advice
        )
    } else {
        return Ok(());
    };
    Err(Error::Limit(refusal))
}
