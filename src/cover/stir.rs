//! Changes a cover at random. Each cell keeps its two hops, but the loops must be joined again afterwards.

use super::chain::Rules;
use super::{Cover, Spot, Way, ways};
use crate::search::{Stopped, WorkBudget};

/// A rock that needs a longer search than this is put somewhere else.
const ROCK_NEEDS: usize = 400;

impl Cover {
    /// In each sweep, every hop looks to one side, and is exchanged if another runs beside it there. That moves about
    /// two hops in five.
    pub(crate) fn stir(&mut self, sweeps: usize, budget: &mut WorkBudget<'_>) -> Result<(), Stopped> {
        for block in (0..sweeps).flat_map({
            let blocks = self.around.len() as Spot;
            move |_| 1..blocks
        }) {
            budget.spend(100)?;
            for spot in 32 * block..32 * block + 25 {
                // A hop is looked at from its upper end.
                for along in ways(self.state(spot).hops & 0xf0) {
                    let across = self.dice.below(8) as Way;
                    let (own, beside) = (self.state(spot), self.state(self.landing(spot, across)));
                    if own.has(along) & beside.has(along) & !own.has(across)
                        && across != 7 - along
                        && !self.state(self.landing(spot, along)).has(across)
                    {
                        self.exchange(spot, along, across);
                    }
                }
            }
        }
        Ok(())
    }

    /// Makes holes of random cells until `rocks` have changed, and says whether it could.
    pub(crate) fn place_rocks(&mut self, rocks: u64, budget: &mut WorkBudget<'_>) -> Result<bool, Stopped> {
        let chosen: Vec<Spot> = self.wanted.chosen().map(|cell| self.spot(cell)).collect();
        let may_go = |spot: &Spot| self.state(*spot).wants == 2 && !chosen.contains(spot);
        let mut spots: Vec<Spot> = self.spots().filter(may_go).collect();
        let mut missing = rocks - self.changed().count() as u64;
        while missing > 0 && !spots.is_empty() {
            budget.spend(200)?;
            let spot = spots.swap_remove(self.dice.below(spots.len()));
            missing -= u64::from(self.attempt(|cover| {
                let lacking = ways(cover.state(spot).hops).fold(spot, |_, way| cover.try_toggle(spot, way));
                cover.try_change(spot);
                cover.mend(lacking, Rules { most_needs: ROCK_NEEDS, ..Rules::FREE }).ok()?;
                cover.is_mended()
            }));
        }
        Ok(missing == 0)
    }
}
