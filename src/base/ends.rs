//! The checks on a rectangle's size and a tour's ends that need no search.

use super::{Size, Wanted};
use crate::{Error, Obstacle};

/// The shortest side that a board with a tour can have, unless it is a single cell. With a shorter
/// side, hops cannot reach every cell.
pub(crate) const MIN_TOURED_SIDE: u32 = 4;

/// Fails if the start or the end that `wanted` chooses is off a board of `size`, or if a quick
/// test, with no search, proves that the board has no tour such as `wanted` asks for. Passing does
/// not prove that there is such a tour.
pub(crate) fn check_ends(size: Size, wanted: Wanted) -> Result<(), Error> {
    let Wanted { start, end, closed } = wanted;
    for cell in [start, end].into_iter().flatten() {
        size.check(cell)?;
    }
    let no_tour = |obstacle: Obstacle| Err(Error::NoTour(obstacle));
    if size.cells() == 1 {
        // One cell is a tour by itself, but it is not a hop from itself.
        let only = size.cell(0);
        if closed {
            return no_tour(Obstacle::EndsApart(only, only));
        }
        return Ok(());
    }
    if size.short_side() < MIN_TOURED_SIDE {
        return no_tour(Obstacle::ShortSide(size.short_side()));
    }
    let (Some(start), Some(end)) = (start, end) else {
        return Ok(());
    };
    if start == end {
        return no_tour(Obstacle::EqualEnds(start));
    }
    if closed && !end.is_hop_from(start) {
        return no_tour(Obstacle::EndsApart(start, end));
    }
    if size.share_colour(start, end) {
        return no_tour(Obstacle::SameColour(start, end));
    }
    Ok(())
}
