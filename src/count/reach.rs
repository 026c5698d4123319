//! Decides whether an exact count is worth starting, and what to advise if not.

use super::order::Forecast;
use super::{MAX_ESTIMATED_CELLS, composed};
use crate::Advice;
use crate::base::message;
use crate::{Error, Message, Size};

/// No order of a larger board is even looked for.
pub(crate) const MAX_CELLS: u64 = 200;
const MAX_SHORT_SIDE: u32 = 8;

/// The states that a count may follow, without a grant of memory and with one: about half a minute's work on two cores, and about a week's.
const USUAL_WORK: f64 = 5e8;
const MAX_WORK: f64 = 1e13;

/// With less memory there are far more passes. Past this many times too little, a count would never end.
const MAX_SHORTAGE: f64 = 64.0;

const BYTES_PER_STATE: f64 = 24.0;
const GIB: f64 = (1 << 30) as f64;

/// Advice is for counts that take at most hours, on an ordinary machine, and fit 128 bits.
const ADVISED_WORK: f64 = 2e10;
const ADVISED_GIB: u64 = 16;
const ADVISED_CELLS: u64 = 120;

pub(super) fn check_size(size: Size) -> Result<(), Error> {
    if size.cells() <= MAX_CELLS && size.short_side() <= MAX_SHORT_SIDE {
        Ok(())
    } else {
        Err(too_large(size))
    }
}

pub(super) fn check_work(
    size: Size,
    Forecast { widest, work }: Forecast,
    memory: Option<u64>,
) -> Result<(), Error> {
    let bytes = widest * BYTES_PER_STATE;
    let is_advised = work <= ADVISED_WORK && size.cells() <= ADVISED_CELLS;
    let gibibytes = ((bytes / GIB).ceil() as u64)
        .clamp(1, ADVISED_GIB)
        .next_power_of_two();
    let cause = match memory {
        _ if work > MAX_WORK => return Err(too_large(size)),
        Some(memory) if bytes > MAX_SHORTAGE * memory as f64 => "needs far more memory than that",
        None if work > USUAL_WORK => "would take over half a minute",
        _ => return Ok(()),
    };
    let grant = is_advised.then(|| {
        message!(
            Advice::Memory {
                gibibytes: Some(gibibytes)
            },
            " to grant the time and the memory"
        )
    });
    let options = grant.into_iter().chain(other_methods(size));
    Err(Error::Limit(advising(
        format!("an exact count of {size} {cause}"),
        options,
    )))
}

pub(super) fn too_large(size: Size) -> Error {
    Error::Limit(advising(
        format!("{size} is out of reach of an exact count"),
        other_methods(size),
    ))
}

/// `cause`, and then the estimate if it serves this board.
pub(super) fn not_composed(size: Size, cause: String) -> Message {
    advising(cause, estimate(size).into_iter())
}

fn estimate(size: Size) -> Option<Message> {
    (size.cells() <= MAX_ESTIMATED_CELLS).then(|| message!(Advice::Estimate, " for the total"))
}

fn other_methods(size: Size) -> impl Iterator<Item = Message> {
    let divides = size.rows.is_multiple_of(5) && size.cols.is_multiple_of(5);
    let is_few = size.long_side() <= 20
        || (size.short_side() == 5 && size.cells() <= 25 * composed::MAX_BLOCKS);
    estimate(size)
        .into_iter()
        .chain((divides && is_few).then(|| message!(Advice::Composed, " for an exact lower bound")))
}

fn advising(cause: String, options: impl Iterator<Item = Message>) -> Message {
    let lead_ins = ["; use "].into_iter().chain(std::iter::repeat(", or "));
    lead_ins
        .zip(options)
        .fold(cause.into(), |text: Message, (lead_in, option)| {
            text.then(lead_in).then(option)
        })
}
