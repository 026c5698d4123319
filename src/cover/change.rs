//! Tours cells that may change, with as few changes as it can find.
//!
//! A *change* turns a cell into a hole, or a hole into a cell. Filling and joining pay for changes
//! greedily, one lack or stray at a time, so the first tour has more than it needs. A local search
//! then improves on that: [`Cover::reconsider`] undoes the changes in a small neighbourhood, tours
//! again, and keeps the result unless it is worse.

use super::Cover;
use super::join::Effort;
use super::spot::{Spot, State};
use crate::Cell;
use crate::search::{Stopped, WorkBudget};

/// The largest radius, in cells, of the neighbourhood in which [`Cover::reconsider`] undoes the
/// changes to cells and holes, before it tours the cells again.
const MAX_RADIUS: usize = 10;

/// On average, one call of [`Cover::reconsider`] in this many also lets the tour's ends move to
/// other cells, unless the request chose them. That can spare the shape a dropped or added cell.
const FREE_ENDS_ONE_IN: usize = 8;

/// The amount that is added to the price of each change (a cell made a hole, or the reverse) when
/// two tours are compared. It makes the number of changes count for more than their own prices,
/// which say how much each would show.
const PRICE_PER_CHANGE: u32 = 12;

impl Cover {
    /// The price that forbids a cover to turn a cell into a hole, or a hole into a cell.
    pub(crate) const MUST_STAY: u8 = State::MUST_STAY;

    /// Allows each cell to become a hole, and each hole a cell, at the price that `price` gives for
    /// it. A price of `Self::MUST_STAY` forbids the change. A chosen start or end always stays a
    /// cell.
    pub(crate) fn allow_changes(&mut self, price: impl Fn(Cell) -> u8) {
        for spot in self.spots() {
            let cell = self.cell(spot);
            let is_chosen = self.wanted.chosen().any(|end| end == cell);
            self.states[spot as usize].price = if is_chosen {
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

    /// Tries to make the cover one tour: gives every cell its hops and joins the loops, turning
    /// cells into holes or holes into cells where it must. Returns whether that gave a tour of at
    /// least one cell.
    pub(crate) fn tour_with_changes(
        &mut self,
        effort: Effort,
        budget: &mut WorkBudget<'_>,
    ) -> Result<bool, Stopped> {
        self.fill_with_changes(budget)?;
        if !self.is_filled() {
            return Ok(false);
        }
        let joining = self.join(effort, budget)?;
        Ok(joining.is_complete() && self.cell_spots().next().is_some())
    }

    /// Makes one try at a tour with fewer *changes*, which are cells made holes or holes made
    /// cells. It undoes the changes near a random change, sometimes lets the tour's ends move, and
    /// tours the cells again. The old tour is put back if that fails or has a higher total price.
    /// Returns the number of changes in the tour that is kept.
    pub(crate) fn reconsider(&mut self, budget: &mut WorkBudget<'_>) -> Result<usize, Stopped> {
        let old_states = self.states.clone();
        let old_changes: Vec<Spot> = self.changed_spots().collect();
        let old_price = self.total_price();

        let index = self.dice.below(old_changes.len());
        let Some(&centre) = old_changes.get(index) else {
            return Ok(0);
        };
        let radius = self.dice.below(MAX_RADIUS + 1) as u32;
        let frees_ends = self.dice.below(FREE_ENDS_ONE_IN) == 0;
        self.undo_changes_near(&old_changes, self.cell(centre), radius);
        if frees_ends {
            self.free_unchosen_ends();
        }

        let is_toured = self.tour_with_changes(Effort::QuickChanges, budget)?;
        if is_toured && self.total_price() <= old_price {
            return Ok(self.changed_spots().count());
        }
        self.states = old_states;
        Ok(old_changes.len())
    }

    /// The spots that have turned from cells into holes, or from holes into cells.
    fn changed_spots(&self) -> impl Iterator<Item = Spot> {
        self.spots().filter(|&spot| self.state(spot).is_changed())
    }

    /// The cost of all the present changes to cells and holes, by which two tours are compared.
    fn total_price(&self) -> u32 {
        self.changed_spots()
            .map(|spot| u32::from(self.state(spot).price) + PRICE_PER_CHANGE)
            .sum()
    }

    /// Turns each of the `changed` spots that lies within `radius` rows and columns of `centre`
    /// back into the cell or hole that it was when the cover was made, and drops its hops.
    fn undo_changes_near(&mut self, changed: &[Spot], centre: Cell, radius: u32) {
        for &spot in changed {
            let cell = self.cell(spot);
            let distance = cell.y.abs_diff(centre.y).max(cell.x.abs_diff(centre.x));
            if distance > radius {
                continue;
            }
            self.drop_hops(spot);
            let state = &mut self.states[spot as usize];
            state.wants = if state.was_cell {
                State::INNER_HOPS
            } else {
                State::HOLE_HOPS
            };
        }
    }

    /// Makes each end of the tour that the request did not choose want two hops again, so that
    /// filling can put the ends somewhere else.
    fn free_unchosen_ends(&mut self) {
        for spot in self.spots() {
            if !self.state(spot).is_end() {
                continue;
            }
            let cell = self.cell(spot);
            if !self.wanted.ends().any(|end| end == cell) {
                self.states[spot as usize].wants = State::INNER_HOPS;
            }
        }
    }
}
