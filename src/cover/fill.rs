//! Gives every cell the hops that it wants, which covers the cells with loops.

use super::chain::{Failure, Rules};
use super::{Cover, Spot, ways};
use crate::Cell;
use crate::search::{Stopped, WorkBudget};

/// The rounds in which a lack whose chains are all tangled is moved, to be tried from somewhere else.
const TANGLED_ROUNDS: usize = 12;

/// With more lacks than this, a search from each through the whole board would be slow.
const FEW_LACKS: usize = 16;

/// In the first rounds of paying, a chain may stop on open ground. After the last, a cell that lacks a hop goes.
const ESCAPING_ROUNDS: usize = 4;
const PAYING_ROUNDS: usize = 12;

/// The searches of the first round of paying may go through about this many crowded spots in all: a fixed number, so
/// that a small shape is searched in full, and some for each spot. Each later round may go through twice as many.
const CROWDED_VISITS: usize = 2_000_000;
const CROWDED_VISITS_PER_SPOT: usize = 8;

/// A search stops after so many tangled chains, since the tangle is then most likely in a part that they all share. One
/// that may not pay goes on for longer, because the spots that it reaches are what proves that a shape has no tour.
const PAID_TANGLES: usize = 40;
const FREE_TANGLES: usize = 300;

impl Cover {
    /// Covers the cells as they are. If it cannot, it gives the cells among which hops run short.
    pub(crate) fn fill(
        &mut self,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Result<(), Vec<Cell>>, Stopped> {
        let (lacking, crowded) = self.take_what_is_free(budget)?;
        let is_covered = self.make_ends(lacking).is_empty();
        Ok(if is_covered {
            Ok(())
        } else {
            Err(crowded.into_iter().map(|spot| self.cell(spot)).collect())
        })
    }

    /// Covers the cells, from the hops that are taken already, and changes as few as it can to do so.
    pub(super) fn fill_with_changes(&mut self, budget: &mut WorkBudget<'_>) -> Result<(), Stopped> {
        let (mut lacking, mut crowded) = self.take_what_is_free(budget)?;
        self.dice.shuffle(&mut lacking);
        lacking = self.make_ends(lacking);
        for round in 0.. {
            if lacking.is_empty() {
                break;
            }
            let may_escape = round < ESCAPING_ROUNDS && lacking.len() > FEW_LACKS;
            let visits = CROWDED_VISITS + CROWDED_VISITS_PER_SPOT * self.states.len();
            let most_crowded = (visits / lacking.len()).saturating_mul(1 << round);
            let rules = Rules {
                most_price: u32::MAX,
                may_escape,
                most_crowded,
                most_tangles: PAID_TANGLES,
                ..Rules::FREE
            };
            self.marks.set_crowded(&crowded);
            for &spot in &lacking {
                self.marks.pay(budget)?;
                if self.state(spot).lack() > 0 && !self.mend_at_a_price(spot, rules) {
                    self.give_way(spot, round >= PAYING_ROUNDS);
                }
            }
            if round > 2 * PAYING_ROUNDS {
                // Only a chosen end is left, and no hop can reach it.
                break;
            }
            (lacking, crowded) = self.mend_for_free(budget)?;
        }
        Ok(())
    }

    /// Follows the cheapest chain from `spot`, and says whether there was one.
    fn mend_at_a_price(&mut self, spot: Spot, rules: Rules) -> bool {
        self.log.clear();
        match self.mend(spot, rules) {
            Ok(_) => true,
            Err(Failure::Blocked) => false,
            Err(Failure::Tangled) => self
                .mend(
                    spot,
                    Rules {
                        uses_hops_once: true,
                        ..rules
                    },
                )
                .is_ok(),
        }
    }

    /// Whether every cell has the hops that it wants.
    pub(super) fn is_filled(&self) -> bool {
        self.spots().all(|spot| self.state(spot).lack() == 0)
    }

    fn take_what_is_free(
        &mut self,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(Vec<Spot>, Vec<Spot>), Stopped> {
        // The neighbours of each spot that still have room.
        let mut options = vec![0_u8; self.states.len()];
        for spot in self.spots().filter(|&spot| self.state(spot).is_cell()) {
            (0..8).for_each(|way| options[self.landing(spot, way) as usize] += 1);
            // The block that stands for all others is counted too, and never read.
            options[..32].fill(0);
        }
        for spot in self.spots() {
            budget.spend(12)?;
            while self.state(spot).lack() > 0 {
                let (mut dice, free) = (self.dice.clone(), ways(!self.state(spot).hops));
                let open = free.filter(|&way| self.state(self.landing(spot, way)).lack() > 0);
                let way = dice.least(open, |&way| {
                    options[self.landing(spot, way) as usize].into()
                });
                self.dice = dice;
                let Some(way) = way else { break };
                for full in [spot, self.toggle(spot, way)]
                    .into_iter()
                    .filter(|&spot| self.state(spot).lack() == 0)
                {
                    for other in (0..8).map(|way| self.landing(full, way) as usize) {
                        options[other] = options[other].saturating_sub(1);
                    }
                }
            }
        }
        self.mend_for_free(budget)
    }

    /// Follows every chain that costs nothing. Gives the spots that still lack a hop, and all to which those lacks
    /// could be moved.
    fn mend_for_free(
        &mut self,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(Vec<Spot>, Vec<Spot>), Stopped> {
        let mut tangled_rounds = 0;
        loop {
            let (mut has_changed, mut tangled) = (false, Vec::new());
            for spot in self.spots() {
                while self.state(spot).lack() > 0 {
                    // Where one search has failed, so would the next. Its marks stay, to spare that.
                    let known = self.marks.len();
                    self.log.clear();
                    let outcome = self.search(
                        spot,
                        Rules {
                            most_tangles: FREE_TANGLES,
                            ..Rules::FREE
                        },
                    );
                    self.marks.pay(budget)?;
                    if let Err(failure) = outcome {
                        tangled.extend((failure == Failure::Tangled).then_some(spot));
                        break;
                    }
                    self.marks.truncate(known);
                    has_changed = true;
                }
            }
            let crowded: Vec<Spot> = self.marks.lacking().collect();
            self.marks.truncate(0);
            if !tangled.is_empty() && tangled_rounds < TANGLED_ROUNDS {
                tangled
                    .into_iter()
                    .for_each(|spot| self.give_way(spot, false));
                tangled_rounds += 1;
            } else if crowded.is_empty() || !has_changed {
                return Ok((
                    self.spots()
                        .filter(|&spot| self.state(spot).lack() > 0)
                        .collect(),
                    crowded,
                ));
            }
        }
    }

    /// Moves a spot's lack to some cell nearby or, if it `must_go`, makes a hole of it.
    fn give_way(&mut self, spot: Spot, must_go: bool) {
        let state = self.state(spot);
        if must_go && state.price().is_some() {
            ways(state.hops).for_each(|way| _ = self.toggle(spot, way));
            self.states[spot as usize].wants = 0;
            return;
        }
        let to_cells =
            ways(!state.hops).filter(|&way| self.state(self.landing(spot, way)).is_cell());
        let Some(way) = self
            .any_way(to_cells.fold(0, |set, way| set | 1 << way))
            .filter(|_| state.lack() > 0)
        else {
            return;
        };
        let other = self.landing(spot, way);
        if self.state(other).lack() == 0
            && let Some(dropped) = self.any_way(self.state(other).hops)
        {
            self.toggle(other, dropped);
        }
        self.toggle(spot, way);
    }

    /// Lets the tour end at spots that have only one hop, as far as it has ends to spare. Gives the others.
    fn make_ends(&mut self, mut lacking: Vec<Spot>) -> Vec<Spot> {
        let ends = self
            .spots()
            .filter(|&spot| self.state(spot).wants == 1)
            .count();
        let spare = if self.wanted.is_loop() || lacking.is_empty() {
            0
        } else {
            2 - ends
        };
        let can_end =
            |spot: &mut Spot| self.state(*spot).wants == 2 && self.state(*spot).lack() == 1;
        let ends: Vec<Spot> = lacking.extract_if(.., can_end).take(spare).collect();
        // A path has two ends or none.
        if ends.len() == spare {
            ends.into_iter().for_each(|end| self.make_end(end));
        } else {
            lacking.extend(ends);
        }
        lacking
    }
}
