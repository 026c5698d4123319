//! Decides whether an exact count is worth starting, and what to advise if it is not.
//!
//! There are two checks. [`check_size`] refuses a board that is plainly too large. For any other,
//! an order of the cells is found, and [`check_work`] judges the forecast for that order.

use super::order::Forecast;
use super::{MAX_ESTIMATED_CELLS, composed};
use crate::base::message;
use crate::{Advice, Error, Message, Size};

/// The most cells that a board may have for an exact count to be considered. For a larger board we
/// do not even look for an order of the cells.
pub(super) const MAX_CELLS: u64 = 200;

/// The longest that a board's shorter side may be for an exact count to be considered.
const MAX_SHORT_SIDE: u32 = 8;

/// An exact count is refused if it is forecast to work through more states than this, unless the
/// user grants memory. They are about half a minute's work on two cores.
const USUAL_WORK: f64 = 5e8;

/// An exact count is refused if it is forecast to work through more states than this, even with a
/// grant of memory. They are about a week's work on two cores.
const MAX_WORK: f64 = 1e13;

/// An exact count is refused if its forecast memory is more than this many times the memory
/// granted. A count that is short of memory is split into many passes over the graph, and past this
/// ratio they would take far too long.
const MAX_SHORTAGE: f64 = 64.0;

const BYTES_PER_STATE: f64 = 24.0;
const GIB: f64 = (1 << 30) as f64;

/// The error that refuses an exact count advises granting memory only if the count is forecast to
/// work through at most this many states. That is a few hours' work.
const MAX_ADVISED_WORK: f64 = 2e10;

/// The most memory, in GiB, that the error for a refused exact count advises granting: what an
/// ordinary machine has.
const MAX_ADVISED_GIB: u64 = 16;

/// The error that refuses an exact count advises granting memory only if the board has at most this
/// many cells. The number of tours of such a board can be held in 128 bits.
const MAX_ADVISED_CELLS: u64 = 120;

/// The error that refuses an exact count advises counting only the tours that take each 5x5 block
/// whole, if no side of the board is longer than this. A board 5 cells thick can be longer.
const MAX_COMPOSED_SIDE: u32 = 20;

/// Fails if a board of `size` is too large for an exact count, whatever the order of its cells.
pub(super) fn check_size(size: Size) -> Result<(), Error> {
    if size.cells() <= MAX_CELLS && size.short_side() <= MAX_SHORT_SIDE {
        Ok(())
    } else {
        Err(too_large(size))
    }
}

/// Fails if `forecast` says that an exact count of a board of `size` takes too much time or memory.
/// `memory` is the bytes that the user has granted, if any. A grant also allows more time.
pub(super) fn check_work(size: Size, forecast: Forecast, memory: Option<u64>) -> Result<(), Error> {
    if forecast.work > MAX_WORK {
        return Err(too_large(size));
    }
    let bytes = forecast.widest * BYTES_PER_STATE;
    let cause = match memory {
        Some(memory) if bytes > MAX_SHORTAGE * memory as f64 => "needs far more memory than that",
        None if forecast.work > USUAL_WORK => "would take over half a minute",
        _ => return Ok(()),
    };
    let mut options = Vec::new();
    if forecast.work <= MAX_ADVISED_WORK && size.cells() <= MAX_ADVISED_CELLS {
        options.push(grant_advice(bytes));
    }
    options.extend(other_methods(size));
    let cause = format!("an exact count of {size} {cause}");
    Err(Error::Limit(with_options(cause, options)))
}

/// The error for a board of `size` that no grant of memory brings within reach of an exact count.
pub(super) fn too_large(size: Size) -> Error {
    let cause = format!("{size} is out of reach of an exact count");
    Error::Limit(with_options(cause, other_methods(size)))
}

/// The message that refuses to count the tours that take each 5x5 block whole: `cause`, and then
/// the advice to use an estimate, if a board of `size` is small enough for one.
pub(super) fn not_composed(size: Size, cause: String) -> Message {
    with_options(cause, estimate_advice(size))
}

/// The advice to grant memory to a count that is forecast to need `bytes`. The amount is rounded up
/// to a power of two, and is at most what an ordinary machine has.
fn grant_advice(bytes: f64) -> Message {
    let needed = (bytes / GIB).ceil() as u64;
    let gibibytes = Some(needed.clamp(1, MAX_ADVISED_GIB).next_power_of_two());
    message!(
        Advice::Memory { gibibytes },
        " to grant the time and the memory"
    )
}

/// The advice to use an estimate, or `None` if a board of `size` is too large for one.
fn estimate_advice(size: Size) -> Option<Message> {
    if size.cells() > MAX_ESTIMATED_CELLS {
        return None;
    }
    Some(message!(Advice::Estimate, " for the total"))
}

/// Advice to use each method, other than the exact count, that can handle a board of `size`.
fn other_methods(size: Size) -> Vec<Message> {
    let mut options = Vec::from_iter(estimate_advice(size));
    let is_short_strip =
        size.short_side() == Size::BLOCK.rows && size.cells() <= composed::MAX_CELLS;
    let has_few_orderings = size.long_side() <= MAX_COMPOSED_SIDE || is_short_strip;
    if composed::has_no_margins(size) && has_few_orderings {
        options.push(message!(Advice::Composed, " for an exact lower bound"));
    }
    options
}

/// Joins `cause` and any `options` into one sentence: "CAUSE; use FIRST, or SECOND".
fn with_options(cause: String, options: impl IntoIterator<Item = Message>) -> Message {
    let mut sentence = Message::from(cause);
    for (index, option) in options.into_iter().enumerate() {
        let lead_in = if index == 0 { "; use " } else { ", or " };
        sentence = sentence.then(lead_in).then(option);
    }
    sentence
}
