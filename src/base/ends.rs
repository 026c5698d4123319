use super::{Cell, Size};
use crate::{Error, Obstacle};

/// Rules out the tours that need no search to rule out.
pub(crate) fn check_ends(
    size: Size,
    start: Option<Cell>,
    end: Option<Cell>,
    closed: bool,
) -> Result<(), Error> {
    start
        .into_iter()
        .chain(end)
        .try_for_each(|cell| size.check(cell))?;
    let obstacle = match start.zip(end) {
        _ if size.cells() == 1 && closed => Obstacle::EndsApart(size.cell(0), size.cell(0)),
        _ if size.cells() == 1 => return Ok(()),
        _ if size.short_side() < 4 => Obstacle::ShortSide(size.short_side()),
        Some((start, end)) if start == end => Obstacle::EqualEnds(start),
        Some((start, end)) if closed && !end.is_hop_from(start) => Obstacle::EndsApart(start, end),
        Some((start, end)) if size.share_colour(start, end) => Obstacle::SameColour(start, end),
        _ => return Ok(()),
    };
    Err(Error::NoTour(obstacle))
}
