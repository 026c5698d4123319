//! Makes one loop of the many that a filled cover has. It goes in passes, with up to three steps.
//!
//! 1. Two loops that run side by side become one by *exchanging* two hops:
//!
//!    ```text
//!    - a - a' -              - a   a' -
//!                 becomes      |   |
//!    - b - b' -              - b   b' -
//!    ```
//!
//! 2. Every loop but the longest is now a *stray*. Where cells may change, a stray that no hop
//!    leads out of is bridged or dropped (`bridge.rs`). So is any stray once joining is *stuck*,
//!    which is when many passes have brought no progress.
//! 3. Each other stray is *shaken*. It is made to take a hop that leads out of it, here `a - b`, so
//!    both of those cells drop a hop. A chain then mends the lacks of `c` and `d`:
//!
//!    ```text
//!    - a - c -               - a   c -
//!                 becomes      |   :    a chain
//!    - b - d -               - b   d -
//!    ```
//!
//!    The chain may cut other loops off, which the next pass deals with.

use petgraph::unionfind::UnionFind;

use super::Cover;
use super::bridge::Droppable;
use super::chain::Rules;
use super::loops::Loops;
use super::spot::{Spot, WAYS, Way, ways};
use super::stir::Exchange;
use crate::Cell;
use crate::search::{Stopped, WorkBudget};

/// Joining a cover's loops counts as stuck after a number of passes in a row that bring no
/// progress. That number is this constant divided by the cover's cells and holes, kept between
/// `MIN_IDLE_PASSES` and `MAX_IDLE_PASSES`.
const IDLE_SPOTS: usize = 3_000_000;
const MIN_IDLE_PASSES: usize = 10;
const MAX_IDLE_PASSES: usize = 60;

/// The number of passes without progress after which joining a cover's loops counts as stuck, under
/// [`Effort::QuickChanges`].
const QUICK_IDLE_PASSES: usize = 3;

/// The most times in a row that joining a cover's loops can get stuck, and answer by changing cells
/// and holes, without making progress. The next time that it is stuck, it gives up.
const MAX_TIMES_STUCK: usize = 6;

/// Under [`Effort::Changes`], a pass of joining loops counts as progress only if the number of
/// loops besides the longest has fallen by more than one part in this many since the last progress.
/// Among thousands of loops, luck alone would remove a few in pass after pass, and joining would
/// never count as stuck.
const NEGLIGIBLE_SHARE: usize = 100;

/// The most times that one pass of joining a cover's loops tries to *shake* each loop but the
/// longest, which is to make it take a random hop to another loop.
const SHAKE_ATTEMPTS: usize = 4;

/// The most nodes that one search may visit to restore two lost hops while a cover's loops are
/// joined. They are lost when a loop is *shaken*: made to take a hop to another loop, for which the
/// cell at each end of the new hop drops an old one.
const SHAKE_NODES: usize = 2_000;

/// Sets the most that joining a cover's loops pays to change cells and holes, when it has forced a
/// loop to take a hop to another, and must restore the two hops that this displaced. In a pass
/// where joining is stuck, the limit is this price for each time in a row that it has got stuck.
const SHAKE_PRICE_PER_TIME_STUCK: u32 = 6;

/// The work that one pass of joining loops charges to the budget for each cell or hole of the
/// cover.
const PASS_WORK_PER_SPOT: usize = 4;

/// The work, on top of `PASS_WORK_PER_SPOT`, that a pass of joining a cover's loops charges to the
/// budget for each cell of a loop other than the longest.
const WORK_PER_STRAY_SPOT: usize = 16;

/// Whether joining a cover's loops may turn cells into holes and back, and how soon it resorts to
/// that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    NoChanges,
    /// Cells and holes may change: at once for a loop that no hop leads out of, and otherwise only
    /// after many passes have failed to join the loops.
    Changes,
    /// Like `Changes`, but it waits for only a few failed passes.
    QuickChanges,
}

/// The outcome of trying to join all the loops of a cover into one.
pub(crate) enum Joining {
    Complete,
    /// Joining gave up. This has one cell of each loop but the longest.
    Strays(Vec<Cell>),
}

impl Joining {
    pub(crate) fn is_complete(&self) -> bool {
        matches!(self, Self::Complete)
    }
}

/// A hop that a cover has not taken, and that would lead from one of its shorter loops to another
/// loop.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// The cell of the stray from which the hop leaves.
    pub(super) spot: Spot,
    pub(super) way: Way,
}

/// Tracks whether the passes that join a cover's loops still reduce the number of strays, which are
/// all the loops but the longest.
struct Progress {
    effort: Effort,
    /// The number of passes without progress after which joining counts as stuck.
    patience: usize,
    /// The number of strays after the last pass that made progress.
    fewest_strays: usize,
    /// The number of passes since the last one that made progress.
    idle_passes: usize,
}

impl Progress {
    /// The state before the first pass of joining loops, on a cover of `spots` cells and holes.
    fn new(effort: Effort, spots: usize) -> Self {
        let patience = if effort == Effort::QuickChanges {
            QUICK_IDLE_PASSES
        } else {
            (IDLE_SPOTS / spots).clamp(MIN_IDLE_PASSES, MAX_IDLE_PASSES)
        };
        Self {
            effort,
            patience,
            fewest_strays: usize::MAX,
            idle_passes: 0,
        }
    }

    /// Records that a pass of joining left `strays` loops besides the longest. If that is enough of
    /// a fall to count as progress, the count of idle passes returns to 0. Otherwise it goes up by
    /// one.
    fn record_pass(&mut self, strays: usize) {
        let negligible = if self.effort == Effort::Changes {
            self.fewest_strays / NEGLIGIBLE_SHARE
        } else {
            0
        };
        if strays < self.fewest_strays - negligible {
            self.fewest_strays = strays;
            self.idle_passes = 0;
        } else {
            self.idle_passes += 1;
        }
    }

    fn may_change(&self) -> bool {
        self.effort != Effort::NoChanges
    }

    /// Whether joining loops is stuck in this pass: the passes since it last made progress have
    /// just reached a multiple of `patience`.
    fn is_stuck(&self) -> bool {
        self.idle_passes > 0 && self.idle_passes.is_multiple_of(self.patience)
    }

    /// The number of times that joining a cover's loops has got stuck since it last made progress.
    fn times_stuck(&self) -> usize {
        self.idle_passes / self.patience
    }

    /// Whether joining a cover's loops should give up: it is stuck, and either is not allowed to
    /// change cells and holes, or has got stuck more than `MAX_TIMES_STUCK` times in a row.
    fn is_hopeless(&self) -> bool {
        self.is_stuck() && (!self.may_change() || self.times_stuck() > MAX_TIMES_STUCK)
    }

    /// Which loops, other than the longest, this pass of joining is allowed to turn into holes. It
    /// is only tiny ones, except when joining is stuck for the last time before it would give up.
    /// Then it is any.
    fn droppable(&self) -> Droppable {
        if self.is_stuck() && self.times_stuck() == MAX_TIMES_STUCK {
            Droppable::Any
        } else {
            Droppable::Specks
        }
    }

    /// The most that this pass of joining may pay to change cells and holes, when it has forced a
    /// loop to take a hop to another, and must restore the two hops that this displaced. It is 0
    /// unless joining is stuck.
    fn max_shake_price(&self) -> u32 {
        if self.is_stuck() {
            SHAKE_PRICE_PER_TIME_STUCK * self.times_stuck() as u32
        } else {
            0
        }
    }
}

impl Cover {
    /// Tries to join all the loops into one. Every cell must have its hops already.
    pub(crate) fn join(
        &mut self,
        effort: Effort,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Joining, Stopped> {
        let mut progress = Progress::new(effort, self.states.len());
        loop {
            budget.spend(PASS_WORK_PER_SPOT * self.states.len())?;
            let mut loops = Loops::of(self);
            self.join_side_by_side(&mut loops);
            let strays = loops.strays();
            if strays.is_empty() {
                return Ok(Joining::Complete);
            }
            progress.record_pass(strays.len());
            if progress.is_hopeless() {
                let cells = strays.iter().map(|stray| self.cell(stray[0]));
                return Ok(Joining::Strays(cells.collect()));
            }

            // A bridge relies on the labels, which any shake spoils. So all bridges come first.
            let to_shake = self.bridge_strays(&strays, &mut loops, &progress, budget)?;
            for exits in &to_shake {
                self.marks.pay(budget)?;
                self.shake(exits, progress.max_shake_price());
            }
        }
    }

    /// One cell of each connected component of the graph of all possible hops, except the largest.
    /// If there is any, the cells have no tour.
    pub(crate) fn other_pieces(&self) -> Vec<Cell> {
        let mut pieces = UnionFind::<Spot>::new(self.states.len());
        for spot in self.cell_spots() {
            // The other half of the ways are the same hops, seen from their other ends.
            for way in WAYS / 2..WAYS {
                let to = self.landing(spot, way);
                if self.state(to).is_cell() {
                    pieces.union(spot, to);
                }
            }
        }

        let mut sizes = vec![0_u32; self.states.len()];
        for spot in self.cell_spots() {
            let piece = pieces.find_mut(spot) as usize;
            sizes[piece] += 1;
        }
        let piece_of = |spot: Spot| pieces.find(spot) as usize;
        let largest = self
            .cell_spots()
            .map(piece_of)
            .max_by_key(|&piece| sizes[piece]);

        // From here on, a size of 0 marks a piece that needs no cell in the list, or has one.
        if let Some(largest) = largest {
            sizes[largest] = 0;
        }
        let mut cells = Vec::new();
        for spot in self.cell_spots() {
            let size = &mut sizes[piece_of(spot)];
            if *size > 0 {
                *size = 0;
                cells.push(self.cell(spot));
            }
        }
        cells
    }

    /// Joins all the loops that run side by side somewhere, by exchanging two parallel hops for the
    /// two that cross between them. The joins are recorded in `loops`.
    fn join_side_by_side(&mut self, loops: &mut Loops) {
        let shorter_loops = loops.all_but_longest();
        let mut joins_needed = shorter_loops.len();
        for indices in shorter_loops {
            for index in indices {
                let spot = loops.spot(index);
                for across in ways(!self.state(spot).hops) {
                    let other = self.landing(spot, across);
                    let parallel_hops = self.state(spot).hops & self.state(other).hops;
                    if let Some(along) = ways(parallel_hops).next()
                        && loops.are_apart(spot, other)
                    {
                        self.exchange(Exchange {
                            spot,
                            along,
                            across,
                        });
                        loops.unite(spot, other);
                        joins_needed -= 1;
                    }
                }
                if joins_needed == 0 {
                    return;
                }
            }
        }
    }

    /// Tries to get rid of some `strays`, which are all the loops but the longest, by joining them
    /// to other loops across holes or by turning them into holes. It does so only if `progress`
    /// allows changes, and only for a stray with no possible hop to another loop, unless joining is
    /// stuck.
    ///
    /// Returns a list for each stray that remains, of its possible hops to other loops. Empty lists
    /// are left out.
    fn bridge_strays(
        &mut self,
        strays: &[Vec<Spot>],
        loops: &mut Loops,
        progress: &Progress,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Vec<Exit>>, Stopped> {
        let mut to_shake = Vec::new();
        for stray in strays {
            budget.spend(WORK_PER_STRAY_SPOT * stray.len())?;
            self.marks.pay(budget)?;
            let exits = self.exits(stray, loops);
            if progress.may_change() && (progress.is_stuck() || exits.is_empty()) {
                let is_dealt_with = self.bridge_or_drop(stray, loops, progress.droppable());
                if is_dealt_with {
                    continue;
                }
            }
            if !exits.is_empty() {
                to_shake.push(exits);
            }
        }
        Ok(to_shake)
    }

    /// The hops that could be taken from the cells of the loop `stray` to cells of other loops.
    pub(super) fn exits(&self, stray: &[Spot], loops: &Loops) -> Vec<Exit> {
        let mut exits = Vec::new();
        for &spot in stray {
            for way in ways(!self.state(spot).hops) {
                let to = self.landing(spot, way);
                if self.state(to).is_cell() && loops.are_apart(spot, to) {
                    exits.push(Exit { spot, way });
                }
            }
        }
        exits
    }

    /// Tries a few times to make a loop take a random one of `exits`, which are its possible hops
    /// to other loops. It keeps the first try after which every cell can get its hops again, by
    /// changes to cells and holes that cost `max_price` or less. The tries that fail are undone.
    fn shake(&mut self, exits: &[Exit], max_price: u32) {
        for _ in 0..SHAKE_ATTEMPTS {
            let exit = exits[self.dice.below(exits.len())];
            let is_taken = self.attempt(|cover| cover.force_exit(exit, max_price));
            if is_taken {
                break;
            }
        }
    }

    /// Makes the cover take the hop `exit` between two loops. The cell at each end of that hop
    /// drops a random old hop, which leaves two other cells a hop short. A chain of edits then
    /// mends both, paying at most `max_price` to change cells and holes.
    ///
    /// Returns whether that worked, and false if `exit` is taken already. The edits are logged, and
    /// the caller must undo those of a failure.
    fn force_exit(&mut self, exit: Exit, max_price: u32) -> bool {
        let Exit { spot, way } = exit;
        // Shaking another stray may have taken the hop since it was listed.
        if self.state(spot).has(way) {
            return false;
        }
        let other = self.landing(spot, way);
        let Some(dropped_here) = self.random_way(self.state(spot).hops) else {
            return false;
        };
        let Some(dropped_there) = self.random_way(self.state(other).hops) else {
            return false;
        };
        let lacking = self.try_toggle(spot, dropped_here);
        self.try_toggle(other, dropped_there);
        self.try_toggle(spot, way);
        let rules = Rules {
            max_price,
            max_nodes: SHAKE_NODES,
            kept_hop: [spot, other],
            ..Rules::FREE
        };
        let outcome = self.mend(lacking, rules);
        outcome.is_ok() && self.is_mended()
    }
}
