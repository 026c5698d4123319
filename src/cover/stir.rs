//! Changes a cover at random. Each cell keeps its two hops, but the loops must be joined again afterwards.

use super::chain::Rules;
use super::{Cover, Spot, Way, ways};
use crate::search::{Stopped, WorkBudget};

/// The three ways to pair off the hops that lead onward in reading order.
const SQUARES: [[[Way; 2]; 2]; 3] = [[[4, 5], [6, 7]], [[4, 6], [5, 7]], [[4, 7], [5, 6]]];

/// A rock that needs a longer search than this is put somewhere else.
const ROCK_NEEDS: usize = 400;

impl Cover {
    /// In each sweep, every spot looks at two of the six squares of hops that it is the top corner of. Where two opposite
    /// sides are taken, it exchanges them for the other two. That undoes itself, so it favours no cover.
    pub(crate) fn stir(
        &mut self,
        sweeps: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        for _ in 0..sweeps {
            for block in 1..self.around.len() as Spot {
                budget.spend(100)?;
                let mut choices = self.dice.small_choices();
                for spot in 32 * block..32 * block + 25 {
                    for [one, other] in SQUARES[choices.below(3)] {
                        let own = self.state(spot);
                        let (along, across) = if own.has(one) {
                            (one, other)
                        } else {
                            (other, one)
                        };
                        let (ahead, beside) = (
                            self.state(self.landing(spot, along)),
                            self.state(self.landing(spot, across)),
                        );
                        if own.has(along)
                            & beside.has(along)
                            & !own.has(across)
                            & !ahead.has(across)
                        {
                            self.exchange(spot, along, across);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Makes holes of random cells until `rocks` have changed, or no more can.
    pub(crate) fn place_rocks(
        &mut self,
        rocks: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let chosen: Vec<Spot> = self.wanted.chosen().map(|cell| self.spot(cell)).collect();
        let may_go =
            |cover: &Self, spot: Spot| cover.state(spot).wants == 2 && !chosen.contains(&spot);
        let mut missing = rocks - self.changed().count();
        // Where every hop changes colour, as on a side of 4, cells can only go in twos.
        for at_once in [1, 2] {
            let mut spots: Vec<Spot> = self.spots().filter(|&spot| may_go(self, spot)).collect();
            while missing >= at_once && !spots.is_empty() {
                self.marks.pay(budget)?;
                let first = spots.swap_remove(self.dice.below(spots.len()));
                let going: Vec<Spot> = self
                    .walk(first)
                    .take(at_once)
                    .take_while(|&spot| may_go(self, spot))
                    .collect();
                if going.len() == at_once && self.attempt(|cover| cover.make_holes(&going)) {
                    missing -= at_once;
                }
            }
        }
        Ok(())
    }

    /// Takes some cells in a row out of their loop, and mends it.
    fn make_holes(&mut self, spots: &[Spot]) -> Option<()> {
        for &spot in spots {
            ways(self.state(spot).hops).for_each(|way| _ = self.try_toggle(spot, way));
            self.try_change(spot);
        }
        if let Some(lacking) = self
            .log
            .iter()
            .map(|&(spot, _)| spot)
            .find(|&spot| self.state(spot).lack() > 0)
        {
            self.mend(
                lacking,
                Rules {
                    most_needs: ROCK_NEEDS,
                    ..Rules::FREE
                },
            )
            .ok()?;
        }
        self.is_mended()
    }
}
