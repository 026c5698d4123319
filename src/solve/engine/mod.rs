//! Finds every path that solves a [`Problem`], one after another.
//!
//! ```text
//! reduce ---> parts ---> for each, a portfolio that takes turns between:
//!                          patching   quick, where there are no clues
//!                          bridge     quick, where there are few
//!                          exact      finds them all, and so can prove that there are no more
//! ```
//!
//! Each is an [`Engine`]. None reads a clock.

mod bridge;
mod cover;
mod exact;
mod gaps;
#[cfg(test)]
mod known_counts;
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

/// How a call to an engine ended.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Progress<T = Vec<Node>> {
    /// A solution that it has not given before.
    Found(T),
    /// It is proved that there are no more.
    Exhausted,
    /// The budget is spent. The next call goes on from here.
    Paused,
}

pub(super) trait Engine {
    /// Works until it has a solution, or until `budget` has counted to about `until`.
    fn run(&mut self, until: u64, budget: &mut WorkBudget<'_>) -> Result<Progress, Stopped>;
}
