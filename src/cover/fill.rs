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

/// The work that is charged to the budget for each spot of a cover, in the first pass of filling,
/// where cells take hops greedily.
const GREEDY_WORK_PER_SPOT: usize = 12;

/// A cell may lack a hop because every chain of edits that would give it one runs back over itself.
/// This is the most rounds in which such lacks are moved to cells nearby, and tried again from
/// there.
const TANGLED_ROUNDS: usize = 12;

/// If more cells of a cover than this lack a hop, a search from each through the whole board would
/// be slow. So in the first rounds that pay to change cells and holes, a search may stop once it
/// has moved the missing hop out of its dead end.
const FEW_LACKS: usize = 16;

/// Filling a cover pays for changes to cells and holes in rounds. In the first this many, a chain
/// of edits may just move a missing hop out of its dead end, and leave it for a later search to
/// mend.
const ESCAPING_ROUNDS: usize = 4;

/// Filling a cover pays for changes to cells and holes in rounds. After this many, a cell that
/// still cannot get its hops is made a hole, if it may be.
const PAYING_ROUNDS: usize = 12;

/// The index, from 0, of the last round in which filling a cover pays for changes to cells and
/// holes. A cell that still lacks a hop then is one that must stay, such as a chosen end that no
/// hop can reach.
const LAST_ROUND: usize = 2 * PAYING_ROUNDS + 1;

/// Limits the searches that pay for changes to give cells their hops. It is the fixed part of how
/// many crowded spots, those among which hops run short, all the searches of the first round may
/// visit together, and lets a small shape be searched in full. Each round may visit twice as many
/// as the one before.
const CROWDED_VISITS: usize = 2_000_000;

/// What each spot of the cover adds to [`CROWDED_VISITS`].
const CROWDED_VISITS_PER_SPOT: usize = 8;

/// A cover's search for a missing hop, if it may pay to change cells and holes, gives up after
/// finding this many chains of edits that run back over their own hops. The fault is then most
/// likely in a part that they all share.
const MAX_PAID_TANGLES: usize = 40;

/// A search for a missing hop that may change no cell or hole gives up after this many tangled
/// chains, which run back over their own hops. It goes on for longer than one that may, because the
/// spots that it reaches are what proves that a shape has no tour.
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

    /// Tries to give every cell its hops, starting from those that are taken already. It changes as
    /// few cells and holes as it can to do so. [`Self::is_filled`] tells whether it succeeded.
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

    /// The direction of a new hop from `spot` to the neighbour with the fewest `options`, or cells
    /// left to hop to, among those that lack a hop and have none to `spot`. Ties are broken at
    /// random.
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
    /// and holes. `round` counts these calls from 0. Later rounds search further, and in the end
    /// make holes of the cells that they cannot mend.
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

    /// Applies the cheapest chain of edits that gives `spot` another hop, and returns its price. If
    /// every chain that it finds runs back over its own hops, it searches once more, using each hop
    /// only once.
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

    /// If `spot` still lacks a hop, passes that lack to a cell nearby. The spot takes a hop to a
    /// random neighbour, which drops a random hop of its own if it is full.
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

    /// Makes ends of the tour out of spots in `lacking` that have one of their two hops, and
    /// removes them from that list. It makes none if the tour must be a loop, or if there are too
    /// few such spots to bring the tour's ends to two.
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
