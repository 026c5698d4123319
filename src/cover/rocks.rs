//! Makes holes of random cells of a filled cover. Such a hole is a *rock*.
//!
//! Taking a cell out of its loop leaves its two neighbours with a lack each. The cell becomes a
//! rock only if a short, free chain mends those. The chain may split loops, so they must be joined
//! again afterwards.

use super::Cover;
use super::chain::Rules;
use super::spot::{Spot, ways};
use crate::search::{Stopped, WorkBudget};

/// The number of nodes that a cover's search may visit to restore the hops that a new rock takes
/// from its neighbours. A rock that needs a longer search is put somewhere else.
const MAX_SEARCH_NODES: usize = 400;

impl Cover {
    /// Turns random cells into holes, the *rocks*, until the cover has `rocks` of them in all, or
    /// no more cells can go. A cell goes only if the cells around it can get their hops again. The
    /// tour's ends and any chosen start or end stay. The loops must be joined again afterwards.
    pub(crate) fn place_rocks(
        &mut self,
        rocks: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let chosen: Vec<Spot> = self.wanted.chosen().map(|cell| self.spot(cell)).collect();
        let may_go =
            |cover: &Self, spot: Spot| cover.state(spot).is_inner() && !chosen.contains(&spot);
        let mut missing = rocks - self.changed().count();
        // Where every hop changes colour, as on a side of 4, cells can only go in twos.
        for at_once in [1, 2] {
            let mut untried: Vec<Spot> = self.spots().filter(|&spot| may_go(self, spot)).collect();
            while missing >= at_once && !untried.is_empty() {
                self.marks.pay(budget)?;
                let index = self.dice.below(untried.len());
                let first = untried.swap_remove(index);
                let going: Vec<Spot> = self
                    .walk(first)
                    .take(at_once)
                    .take_while(|&spot| may_go(self, spot))
                    .collect();
                if going.len() < at_once {
                    continue;
                }
                let have_gone = self.attempt(|cover| cover.make_holes(&going));
                if have_gone {
                    missing -= at_once;
                }
            }
        }
        Ok(())
    }

    /// Turns `spots`, which are consecutive cells of a loop, into holes, and closes the gap by
    /// taking and dropping hops nearby. Returns whether every cell has its hops again. The edits
    /// are logged.
    fn make_holes(&mut self, spots: &[Spot]) -> bool {
        for &spot in spots {
            for way in ways(self.state(spot).hops) {
                self.try_toggle(spot, way);
            }
            self.try_flip(spot);
        }
        let lacking = self
            .edited_spots()
            .find(|&spot| self.state(spot).lack() > 0);
        if let Some(lacking) = lacking {
            let rules = Rules {
                max_nodes: MAX_SEARCH_NODES,
                ..Rules::FREE
            };
            let outcome = self.mend(lacking, rules);
            if outcome.is_err() {
                return false;
            }
        }
        self.is_mended()
    }
}
