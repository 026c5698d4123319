//! Tours cells that may change, with as few changes as it can find.

use super::join::Effort;
use super::{Cover, Spot, ways};
use crate::Cell;
use crate::search::{Stopped, WorkBudget};

/// A change is undone with all the others within up to so many rows and columns.
const RADIUS: usize = 10;

/// Added to each price, so that the number of changes counts for more than how they look.
const CHANGE_PRICE: u32 = 12;

impl Cover {
    /// The price of a cell or a hole that may not change.
    pub(crate) const MUST_STAY: u8 = 0;

    /// Lets each cell become a hole, and each hole a cell, at its `price`. The chosen ends stay.
    pub(crate) fn allow_changes(&mut self, price: impl Fn(Cell) -> u8) {
        for spot in self.spots() {
            let cell = self.cell(spot);
            self.states[spot as usize].price = if self.wanted.chosen().any(|end| end == cell) {
                Self::MUST_STAY
            } else {
                price(cell)
            };
        }
    }

    /// The cells that were made holes, and the holes that were made cells.
    pub(crate) fn changed(&self) -> impl Iterator<Item = Cell> {
        self.changed_spots().map(|spot| self.cell(spot))
    }

    fn changed_spots(&self) -> impl Iterator<Item = Spot> {
        self.spots()
            .filter(|&spot| self.state(spot).is_cell() != self.state(spot).was_cell)
    }

    /// Fills and joins, and says whether that gave a tour.
    pub(crate) fn tour_with_changes(
        &mut self,
        effort: Effort,
        budget: &mut WorkBudget<'_>,
    ) -> Result<bool, Stopped> {
        self.fill_with_changes(budget)?;
        Ok(self.is_filled()
            && self.join(effort, budget)?.is_ok()
            && self.spots().any(|spot| self.state(spot).is_cell()))
    }

    /// Undoes the changes in one neighbourhood and tours again. It keeps the result unless that costs more, and gives
    /// the number of changes.
    pub(crate) fn reconsider(&mut self, budget: &mut WorkBudget<'_>) -> Result<usize, Stopped> {
        let (before, changed): (_, Vec<Spot>) =
            (self.states.clone(), self.changed_spots().collect());
        let Some(&middle) = changed.get(self.dice.below(changed.len())) else {
            return Ok(0);
        };
        let (middle, radius) = (self.cell(middle), self.dice.below(RADIUS + 1) as u32);
        let price = |cover: &Self| {
            cover
                .changed_spots()
                .map(|spot| u32::from(cover.state(spot).price) + CHANGE_PRICE)
                .sum::<u32>()
        };
        let (old_price, frees_ends) = (price(self), self.dice.below(8) == 0);
        for spot in self.spots() {
            let (state, cell) = (self.state(spot), self.cell(spot));
            if state.is_cell() != state.was_cell
                && cell.y.abs_diff(middle.y).max(cell.x.abs_diff(middle.x)) <= radius
            {
                ways(state.hops).for_each(|way| _ = self.toggle(spot, way));
                self.states[spot as usize].wants = 2 * u8::from(state.was_cell);
            } else if frees_ends && state.wants == 1 && !self.wanted.ends().any(|end| end == cell) {
                self.states[spot as usize].wants = 2;
            }
        }
        if self.tour_with_changes(Effort::QuickChanges, budget)? && price(self) <= old_price {
            return Ok(self.changed_spots().count());
        }
        self.states = before;
        Ok(changed.len())
    }
}
