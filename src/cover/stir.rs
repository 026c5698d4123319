//! Changes the hops of a cover at random, so that nothing shows of the tour that it came from.
//!
//! Two directions from a cell span a parallelogram of four hops. If just two opposite sides are
//! taken, they can be exchanged for the other two:
//!
//! ```text
//! spot --- ahead                spot     ahead
//!                    becomes     |         |
//! beside --- *                  beside     *
//! ```
//!
//! Each cell keeps its number of hops, but loops split and merge, so they must be joined again
//! afterwards. An exchange undoes itself, so stirring favours no cover.

use super::Cover;
use super::spot::{SPOTS_PER_BLOCK, Spot, Way, opposite};
use crate::search::{Stopped, WorkBudget};
use crate::tiles::BLOCK_CELLS;

/// The three ways to split into two pairs the four hop directions that lead onward in reading
/// order. Each pair spans one of the six parallelograms of hops whose top corner is a given cell.
const PAIRINGS: [[[Way; 2]; 2]; 3] = [[[4, 5], [6, 7]], [[4, 6], [5, 7]], [[4, 7], [5, 6]]];

/// The work that is charged to the budget for one pass of random exchanges of hops over one block.
const WORK_PER_BLOCK: usize = 100;

/// An exchange of two opposite sides of a parallelogram of hops for the other two.
#[derive(Clone, Copy)]
pub(super) struct Exchange {
    /// One corner of the parallelogram.
    pub(super) spot: Spot,
    /// The direction from that corner of the two hops that are dropped.
    pub(super) along: Way,
    /// The direction from that corner of the two hops that are taken.
    pub(super) across: Way,
}

impl Cover {
    /// Changes the hops at random, in `sweeps` passes over the board. In each, every spot tries to
    /// exchange the sides of two of the six parallelograms of hops that it is the top corner of.
    pub(crate) fn stir(
        &mut self,
        sweeps: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        self.stir_by(sweeps, budget, Self::exchange)
    }

    /// Goes over the board as [`Self::stir`] does, but has `make` deal with each exchange of hops
    /// that is drawn and is possible.
    pub(super) fn stir_by(
        &mut self,
        sweeps: usize,
        budget: &mut WorkBudget<'_>,
        make: impl Fn(&mut Self, Exchange),
    ) -> Result<(), Stopped> {
        for _ in 0..sweeps {
            for number in self.block_numbers() {
                budget.spend(WORK_PER_BLOCK)?;
                let mut choices = self.dice.small_choices();
                let first = SPOTS_PER_BLOCK * number;
                for spot in first..first + BLOCK_CELLS as Spot {
                    let pairing = PAIRINGS[choices.below(PAIRINGS.len() as u16)];
                    for [one, other] in pairing {
                        if let Some(exchange) = self.possible_exchange(spot, one, other) {
                            make(self, exchange);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Looks at the parallelogram of hops that the directions `one` and `other` span from `spot`.
    /// If just two opposite sides are taken, it returns the exchange of those for the other two.
    #[inline]
    pub(super) fn possible_exchange(&self, spot: Spot, one: Way, other: Way) -> Option<Exchange> {
        let own = self.state(spot);
        let along = if own.has(one) { one } else { other };
        let across = if own.has(one) { other } else { one };
        let ahead = self.state(self.landing(spot, along));
        let beside = self.state(self.landing(spot, across));
        // `&` makes one branch of these four tests, each of which is hard to predict.
        let is_possible =
            own.has(along) & beside.has(along) & !own.has(across) & !ahead.has(across);
        is_possible.then_some(Exchange {
            spot,
            along,
            across,
        })
    }

    /// Makes `exchange`: drops two opposite sides of its parallelogram of hops, and takes the other
    /// two. The edits are not logged.
    #[inline]
    pub(super) fn exchange(&mut self, exchange: Exchange) {
        let Exchange {
            spot,
            along,
            across,
        } = exchange;
        let mut corner = spot;
        for way in [along, across, opposite(along), opposite(across)] {
            corner = self.toggle(corner, way);
        }
    }
}
