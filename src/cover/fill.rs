//! Gives every cell the hops that it wants, which covers the cells with loops.
//!
//! 1. Cells take hops greedily, to the neighbours that have the fewest other options.
//! 2. Free chains mend the lacks that are left. A search that fails has reached every cell to which
//!    its lack could be moved. Those cells are *crowded*: too few hops lead to them.
//! 3. If the tour is open and has ends to spare, cells that still lack a hop become those ends.
//! 4. Where cells may change, chains that pay mend the rest. That goes in rounds, and step 2 runs
//!    again after each.

use super::Cover;
use super::chain::{Failure, Rules};
use super::spot::{SPOTS_PER_BLOCK, Spot, State, WAYS, Way, WaySet, set_of, ways};
use crate::Cell;
use crate::search::{Stopped, WorkBudget};

/// The work that is charged to the budget for each cell or hole of a cover, in the first pass of
/// giving the cells their hops, which is greedy.
const GREEDY_WORK_PER_SPOT: usize = 12;

/// The most rounds, in filling a cover, in which a missing hop is passed on to a cell nearby and
/// sought again from there. That is done for a *tangled* cell: every chain of edits that was found
/// to give it a hop ran back over the chain's own hops.
const TANGLED_ROUNDS: usize = 12;

/// If more cells of a cover than this lack a hop, a search from each through the whole board would
/// be slow. So then, in the first rounds that change cells and holes, a search is allowed to stop
/// once it has moved the missing hop out of its dead end, without supplying that hop.
const FEW_LACKS: usize = 16;

/// Filling a cover changes cells and holes in rounds, to give cells their missing hops. This is the
/// number of early rounds in which a chain of edits is allowed to stop once it has moved a missing
/// hop out of its dead end, leaving a later search to supply that hop.
const ESCAPING_ROUNDS: usize = 4;

/// Filling a cover changes cells and holes in rounds, to give cells their missing hops. After this
/// many rounds, a cell that still cannot get its hops is itself made a hole, if it is allowed to
/// change.
const PAYING_ROUNDS: usize = 12;

/// The index, from 0, of the last round in which filling a cover changes cells and holes, to give
/// cells their missing hops. A cell that still lacks a hop after that is not allowed to become a
/// hole, such as a chosen end that no hop can reach.
const LAST_ROUND: usize = 2 * PAYING_ROUNDS + 1;

/// The fixed part of a limit on the searches that change cells and holes to give a cover's cells
/// their missing hops. The limit is on how many *crowded* cells, which have too few possible hops
/// to go round, all the searches of the first round visit together. It doubles with each round.
/// This part is enough to search a small shape in full.
const CROWDED_VISITS: usize = 2_000_000;

/// The number of visits that each cell or hole of a cover adds to [`CROWDED_VISITS`], the limit on
/// the searches that change cells and holes to supply missing hops.
const CROWDED_VISITS_PER_SPOT: usize = 8;

/// A cover's search for a missing hop, when it is allowed to change cells and holes, gives up after
/// finding this many *tangled* chains of edits, which run back over their own hops. The fault is
/// then most likely in a part that all its chains share.
const MAX_PAID_TANGLES: usize = 40;

/// A cover's search for a missing hop, when it is not allowed to change any cell or hole, gives up
/// after this many *tangled* chains of edits, which run back over their own hops. The limit is
/// higher than `MAX_PAID_TANGLES`, because the cells that a failed search has reached are used to
/// prove that a shape has no tour.
const MAX_FREE_TANGLES: usize = 300;

/// The outcome of trying to give every cell of a cover its hops.
pub(crate) enum Filling {
    /// Every cell has the hops that it wants.
    Complete,
    /// Some lacks could not be mended. These are the cells among which hops run short.
    Crowded(Vec<Cell>),
}

/// Where a cover is still short of hops, once all has been done that needs no change to a cell or a
/// hole.
struct Shortage {
    /// The spots that still lack a hop.
    lacking: Vec<Spot>,
    /// Every spot to which one of those lacks could be moved for free.
    crowded: Vec<Spot>,
}

/// The result of one pass over all the spots of a cover, which tried to give each the hops that it
/// lacks without changing any cell or hole.
struct Sweep {
    /// Whether any lack was mended.
    has_mended: bool,
    /// The spots whose lacks remain because every chain that was found was tangled.
    tangled: Vec<Spot>,
    /// Every spot to which a search that failed could have moved its lack.
    crowded: Vec<Spot>,
}

impl Cover {
    /// Tries to give every cell its hops, without changing any cell or hole.
    pub(crate) fn fill(&mut self, budget: &mut WorkBudget<'_>) -> Result<Filling, Stopped> {
        self.take_hops_greedily(budget)?;
        let mut shortage = self.mend_for_free(budget)?;
        self.make_spare_ends(&mut shortage.lacking);
        if shortage.lacking.is_empty() {
            return Ok(Filling::Complete);
        }
        let crowded = shortage.crowded.into_iter().map(|spot| self.cell(spot));
        Ok(Filling::Crowded(crowded.collect()))
    }

    /// Tries to give every cell its hops, keeping those that are taken already as a start. Where it
    /// must, it turns cells into holes or holes into cells, as cheaply as it can.
    /// [`Self::is_filled`] tells whether it succeeded.
    pub(super) fn fill_with_changes(&mut self, budget: &mut WorkBudget<'_>) -> Result<(), Stopped> {
        self.take_hops_greedily(budget)?;
        let mut shortage = self.mend_for_free(budget)?;
        self.dice.shuffle(&mut shortage.lacking);
        self.make_spare_ends(&mut shortage.lacking);
        for round in 0..=LAST_ROUND {
            if shortage.lacking.is_empty() {
                break;
            }
            self.pay_for_lacks(&shortage, round, budget)?;
            if round < LAST_ROUND {
                shortage = self.mend_for_free(budget)?;
            }
        }
        Ok(())
    }

    /// Whether every cell has the hops that it wants.
    pub(super) fn is_filled(&self) -> bool {
        self.spots().all(|spot| self.state(spot).lack() == 0)
    }

    /// Has each cell in turn take hops to neighbours that have room, for as long as it wants more.
    /// It prefers the neighbours that have the fewest other options.
    fn take_hops_greedily(&mut self, budget: &mut WorkBudget<'_>) -> Result<(), Stopped> {
        // For each spot, the number of its neighbours that are not yet known to be full.
        let mut options = self.count_neighbours();
        for spot in self.spots() {
            budget.spend(GREEDY_WORK_PER_SPOT)?;
            while self.state(spot).lack() > 0 {
                let Some(way) = self.way_to_neediest_neighbour(spot, &options) else {
                    break;
                };
                let neighbour = self.toggle(spot, way);
                for joined in [spot, neighbour] {
                    if self.state(joined).lack() == 0 {
                        self.withdraw_option(joined, &mut options);
                    }
                }
            }
        }
        Ok(())
    }

    /// For each spot, the number of cells that are a hop away from it.
    fn count_neighbours(&self) -> Vec<u8> {
        let mut counts = vec![0; self.states.len()];
        for spot in self.cell_spots() {
            for way in 0..WAYS {
                counts[self.landing(spot, way) as usize] += 1;
            }
            // Hops that leave the cover all land in block 0. Its counts are never used, and are
            // reset so that they cannot overflow.
            counts[..SPOTS_PER_BLOCK as usize].fill(0);
        }
        counts
    }

    /// The direction of the hop that `spot` should take next, when cells take hops greedily. Of the
    /// cells that lack a hop and are not yet joined to `spot`, it leads to the one with the least
    /// entry in `options`, which counts the cells that each could still hop to. Ties are broken at
    /// random. `None` if there is no such cell.
    fn way_to_neediest_neighbour(&mut self, spot: Spot, options: &[u8]) -> Option<Way> {
        // The closures borrow all of `self`, so the draws are made on a copy of the dice.
        let mut dice = self.dice.clone();
        let has_room = |&way: &Way| self.state(self.landing(spot, way)).lack() > 0;
        let candidates = ways(!self.state(spot).hops).filter(has_room);
        let way = dice.least(candidates, |&way| {
            options[self.landing(spot, way) as usize].into()
        });
        self.dice = dice;
        way
    }

    /// Lowers `options`, each cell's count of neighbours that it could still take a hop to, around
    /// `full`, a cell that has just got its last hop.
    fn withdraw_option(&self, full: Spot, options: &mut [u8]) {
        for way in 0..WAYS {
            let count = &mut options[self.landing(full, way) as usize];
            *count = count.saturating_sub(1);
        }
    }

    /// Gives cells the hops that they lack, as far as it can without changing any cell or hole.
    /// Returns where hops are still short.
    fn mend_for_free(&mut self, budget: &mut WorkBudget<'_>) -> Result<Shortage, Stopped> {
        let mut tangled_rounds = 0;
        loop {
            let sweep = self.sweep_with_free_chains(budget)?;
            if !sweep.tangled.is_empty() && tangled_rounds < TANGLED_ROUNDS {
                for spot in sweep.tangled {
                    self.move_lack(spot);
                }
                tangled_rounds += 1;
            } else if sweep.crowded.is_empty() || !sweep.has_mended {
                let lacking = self.spots().filter(|&spot| self.state(spot).lack() > 0);
                return Ok(Shortage {
                    lacking: lacking.collect(),
                    crowded: sweep.crowded,
                });
            }
        }
    }

    /// Goes through all the spots once. For each hop that one lacks, it looks for a chain of taken
    /// and dropped hops that supplies it and changes no cell or hole, and applies that.
    fn sweep_with_free_chains(&mut self, budget: &mut WorkBudget<'_>) -> Result<Sweep, Stopped> {
        let rules = Rules {
            max_tangles: MAX_FREE_TANGLES,
            ..Rules::FREE
        };
        let mut has_mended = false;
        let mut tangled = Vec::new();
        for spot in self.spots() {
            while self.state(spot).lack() > 0 {
                let earlier_marks = self.marks.len();
                self.log.clear();
                let outcome = self.search(spot, rules);
                self.marks.pay(budget)?;
                if let Err(failure) = outcome {
                    if failure == Failure::Tangled {
                        tangled.push(spot);
                    }
                    // The next search would fail wherever this one did. The marks stay, to keep it
                    // out of there.
                    break;
                }
                self.marks.truncate(earlier_marks);
                has_mended = true;
            }
        }
        let crowded = self.marks.spots_with_lack().collect();
        self.marks.truncate(0);
        Ok(Sweep {
            has_mended,
            tangled,
            crowded,
        })
    }

    /// Tries once to give a hop to each spot that lacks one in `shortage`, paying to change cells
    /// and holes. `round` counts these calls from 0, and later rounds search further. Where that
    /// fails, the missing hop is passed to a cell nearby, or from round `PAYING_ROUNDS` on, the
    /// spot becomes a hole if it is allowed to.
    fn pay_for_lacks(
        &mut self,
        shortage: &Shortage,
        round: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let lacks = shortage.lacking.len();
        let crowded_visits = CROWDED_VISITS + CROWDED_VISITS_PER_SPOT * self.states.len();
        let rules = Rules {
            max_price: u32::MAX,
            may_escape: round < ESCAPING_ROUNDS && lacks > FEW_LACKS,
            max_crowded: (crowded_visits / lacks).saturating_mul(1 << round),
            max_tangles: MAX_PAID_TANGLES,
            ..Rules::FREE
        };
        self.marks.set_crowded(&shortage.crowded);
        for &spot in &shortage.lacking {
            self.marks.pay(budget)?;
            if self.state(spot).lack() <= 0 {
                continue;
            }
            let outcome = self.mend_at_a_price(spot, rules);
            if outcome.is_ok() {
                continue;
            }
            let may_be_hole = self.state(spot).price_to_flip().is_some();
            if round >= PAYING_ROUNDS && may_be_hole {
                self.drop_hops(spot);
                self.states[spot as usize].wants = State::HOLE_HOPS;
            } else {
                self.move_lack(spot);
            }
        }
        Ok(())
    }

    /// Applies the cheapest chain of edits that gives `spot` another hop, and returns the price of
    /// the cells and holes that it changed. If every chain that is found runs back over its own
    /// hops, it searches once more, using each hop only once. Fails if no chain could be applied.
    fn mend_at_a_price(&mut self, spot: Spot, rules: Rules) -> Result<u32, Failure> {
        self.log.clear();
        let outcome = self.mend(spot, rules);
        if outcome != Err(Failure::Tangled) {
            return outcome;
        }
        let stricter_rules = Rules {
            uses_hops_once: true,
            ..rules
        };
        self.mend(spot, stricter_rules)
    }

    /// If `spot` still lacks a hop, gives it one to a random cell that is a hop away. If that cell
    /// had all its hops, it drops a random one, so that a third cell lacks a hop instead. The edits
    /// are not logged.
    fn move_lack(&mut self, spot: Spot) {
        let state = self.state(spot);
        let mut ways_to_cells: WaySet = 0;
        for way in ways(!state.hops) {
            if self.state(self.landing(spot, way)).is_cell() {
                ways_to_cells |= set_of(way);
            }
        }
        let Some(way) = self.random_way(ways_to_cells) else {
            return;
        };
        // This comes after the draw, since a seed's tour depends on the number of draws.
        if state.lack() <= 0 {
            return;
        }
        let neighbour = self.landing(spot, way);
        if self.state(neighbour).lack() == 0
            && let Some(dropped) = self.random_way(self.state(neighbour).hops)
        {
            self.toggle(neighbour, dropped);
        }
        self.toggle(spot, way);
    }

    /// Makes the tour's start or end, where it has none yet, out of cells in `lacking` that have
    /// one of their two hops, and removes them from that list. An end needs no second hop. It makes
    /// no end if the tour must be a loop, or if there are too few such cells to bring the tour's
    /// ends to two.
    fn make_spare_ends(&mut self, lacking: &mut Vec<Spot>) {
        if self.wanted.is_loop() || lacking.is_empty() {
            return;
        }
        let ends = self.spots().filter(|&spot| self.state(spot).is_end());
        let spare = 2 - ends.count();
        let has_one_of_two_hops = |spot: &mut Spot| {
            let state = self.state(*spot);
            state.is_inner() && state.lack() == 1
        };
        let candidates = lacking.extract_if(.., has_one_of_two_hops);
        let new_ends: Vec<Spot> = candidates.take(spare).collect();
        // A path has two ends or none.
        if new_ends.len() < spare {
            lacking.extend(new_ends);
            return;
        }
        for end in new_ends {
            self.make_end(end);
        }
    }
}
