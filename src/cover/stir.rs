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
use super::spot::{SPOTS_PER_BLOCK, Spot, Way};
use crate::search::{Stopped, WorkBudget};
use crate::tiles::BLOCK_CELLS;

/// The three ways to split into two pairs the four hop directions that lead onward in reading
/// order. Each pair spans one of the six parallelograms of hops whose top corner is a given cell.
const PAIRINGS: [[[Way; 2]; 2]; 3] = [[[4, 5], [6, 7]], [[4, 6], [5, 7]], [[4, 7], [5, 6]]];

/// The work that is charged to the budget for one pass of random exchanges of hops over one block.
const WORK_PER_BLOCK: usize = 100;

impl Cover {
    /// Changes the hops at random, in `sweeps` passes over the board. In each, every spot tries to
    /// exchange the sides of two of the six parallelograms of hops that it is the top corner of.
    pub(crate) fn stir(
        &mut self,
        sweeps: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        for _ in 0..sweeps {
            for number in self.block_numbers() {
                budget.spend(WORK_PER_BLOCK)?;
                let mut choices = self.dice.small_choices();
                let first = SPOTS_PER_BLOCK * number;
                for spot in first..first + BLOCK_CELLS as Spot {
                    let pairing = PAIRINGS[choices.below(PAIRINGS.len() as u16)];
                    for [one, other] in pairing {
                        self.exchange_if_possible(spot, one, other);
                    }
                }
            }
        }
        Ok(())
    }

    /// Looks at the parallelogram of hops that the directions `one` and `other` span from `spot`.
    /// If just two opposite sides are taken, it exchanges them for the other two.
    #[inline]
    fn exchange_if_possible(&mut self, spot: Spot, one: Way, other: Way) {
        let own = self.state(spot);
        let along = if own.has(one) { one } else { other };
        let across = if own.has(one) { other } else { one };
        let ahead = self.state(self.landing(spot, along));
        let beside = self.state(self.landing(spot, across));
        // `&` makes one branch of these four tests, each of which is hard to predict.
        if own.has(along) & beside.has(along) & !own.has(across) & !ahead.has(across) {
            self.exchange(spot, along, across);
        }
    }
}
