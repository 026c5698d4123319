//! Refuses the settings of a request that cannot give a right result together.

use crate::base::message;
use crate::shape::none_left;
use crate::support::memory;
use crate::{Advice, Error, Obstacle, Order, Request};

/// Mixing and rocks keep something for every cell.
const MAX_LOOSE_CELLS: u64 = 4_000_000;
const BYTES_PER_LOOSE_CELL: u64 = 70;

pub(super) fn check(request: &Request) -> Result<(), Error> {
    let Request {
        size, rocks, mix, ..
    } = *request;
    let cells = request.cells();
    let by_blocks = [
        (Advice::Tiles, request.library.is_some()),
        (Advice::Ordering, request.ordering.is_some()),
        (
            Advice::Order,
            request.order != Order::Auto && (mix || rocks > 0 || request.order != Order::Search),
        ),
    ];
    let by_cells = [
        (Advice::Mix, mix),
        (Advice::Rocks, rocks > 0),
        (Advice::Shape, cells < size.cells()),
    ];
    let first_set = |settings: &[(Advice, bool)]| {
        settings
            .iter()
            .find(|(_, is_set)| *is_set)
            .map(|&(setting, _)| setting)
    };
    if let Some((by_blocks, by_cells)) = first_set(&by_blocks).zip(first_set(&by_cells)) {
        return Err(Error::Unsupported(message!(
            by_blocks,
            " decides every block of a rectangle, which ",
            by_cells,
            " does not keep to; drop one of them"
        )));
    }
    let asymmetric = [
        (Advice::Tiles, request.library.is_some()),
        (Advice::Ordering, request.ordering.is_some()),
        (Advice::Rocks, rocks > 0),
        (Advice::Shape, cells < size.cells()),
    ];
    if request.symmetry.is_some() {
        if let Some(setting) = first_set(&asymmetric) {
            return Err(Error::Unsupported(message!(
                Advice::Symmetry,
                " turns a sector of a plain rectangle, and cannot keep to ",
                setting,
                "; drop one of them"
            )));
        }
        if let order @ (Order::Hilbert | Order::Spiral) = request.order {
            return Err(Error::Unsupported(message!(
                "the {order} order cannot end where ",
                Advice::Symmetry,
                " needs a sector to; use ",
                Advice::AutoOrder
            )));
        }
    }
    if let Some(setting) = first_set(&by_cells).filter(|&setting| setting != Advice::Shape) {
        if cells > MAX_LOOSE_CELLS {
            return Err(Error::Limit(message!(
                setting,
                " takes up to 4,000,000 cells, and this board has {cells}"
            )));
        }
        memory::require(BYTES_PER_LOOSE_CELL * cells)?;
    }
    if rocks > 0 && rocks >= cells {
        return Err(none_left(cells));
    }
    if let Some(shape) = request.shape.as_deref()
        && (shape.size() != size || shape.cells() == 0)
    {
        return Err(Error::Unsupported(
            "a shape needs at least one cell, and the size of its request".into(),
        ));
    }
    if request.shape.is_some() || rocks > 0 {
        check_ends(request)?;
    }
    Ok(())
}

/// Rules out the ends that no tour has, whichever cells it takes.
fn check_ends(request: &Request) -> Result<(), Error> {
    for cell in request.start.into_iter().chain(request.end) {
        request.size.check(cell)?;
        if request
            .shape
            .as_ref()
            .is_some_and(|shape| !shape.contains(cell))
        {
            return Err(Error::Hole(cell));
        }
    }
    let (Some(start), Some(end)) = (request.start, request.end) else {
        return Ok(());
    };
    if start == end && request.cells() - request.rocks > 1 {
        return Err(Error::NoTour(Obstacle::EqualEnds(start)));
    }
    if request.closed && !end.is_hop_from(start) {
        return Err(Error::NoTour(Obstacle::EndsApart(start, end)));
    }
    Ok(())
}
