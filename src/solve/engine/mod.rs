//! Finds every path that solves a [`Problem`], one after another. Nothing here knows about boards.
//!
//! ```text
//! reduce ---> parts ---> for each, a portfolio that takes turns between:
//!                          patching   quick, where there are no clues
//!                          bridge     quick, where there are few
//!                          exact      finds them all, and so can prove that there are no more
//! ```
//!
//! `reduce` fills in the steps that the clues force, and splits the rest into independent parts.
//! `product` puts the parts' solutions together again, in every combination.
//!
//! The exact search, the portfolio and the product are each an [`Engine`], which can be paused and
//! resumed. They measure their effort in units of work, and none reads a clock.

mod bridge;
mod exact;
mod gaps;
#[cfg(test)]
mod known_counts;
mod part;
mod patching;
mod portfolio;
mod problem;
mod product;
mod reduce;

pub(super) use portfolio::Portfolio;
pub(super) use problem::{Clue, Problem};
pub(super) use product::Product;
pub(super) use reduce::reduce;

use crate::search::{Node, Stopped, WorkBudget};

/// A count of work that is never reached. Given as the point at which a search is to pause, it lets
/// the search run until it has an answer or its budget stops it.
pub(super) const NEVER_PAUSE: u64 = u64::MAX;

/// How one call to a resumable search ended.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Progress<T = Vec<Node>> {
    /// The search found a solution that it has not returned before.
    Found(T),
    /// The search proved that there are no more solutions.
    Exhausted,
    /// The search did the work that this call allowed. The next call goes on from there.
    Paused,
}

/// A resumable search, which returns the solutions of one problem one at a time.
pub(super) trait Engine {
    /// Searches until it has another solution, or has proved that there is none, or the total work
    /// counted by `budget` has reached about `pause_at`.
    fn run(&mut self, pause_at: u64, budget: &mut WorkBudget<'_>) -> Result<Progress, Stopped>;
}
