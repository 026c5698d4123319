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
use crate::Cell;
use crate::search::{Stopped, WorkBudget};

/// Joining a cover's loops counts as stuck once passes that bring no progress have gone over about
/// this many squares in all. The number of such passes is kept between `MIN_IDLE_PASSES` and
/// `MAX_IDLE_PASSES`.
const IDLE_SPOTS: usize = 3_000_000;
const MIN_IDLE_PASSES: usize = 10;
const MAX_IDLE_PASSES: usize = 60;

/// The number of passes without progress after which joining a cover's loops counts as stuck, under
/// [`Effort::QuickChanges`].
const QUICK_IDLE_PASSES: usize = 3;

/// The number of times in a row that joining a cover's loops may get stuck, and change cells, with
/// no progress to show for it. The next time it gives up.
const MAX_TIMES_STUCK: usize = 6;

/// Under [`Effort::Changes`], a pass of joining loops counts as progress only if it gets rid of
/// more than one stray loop in this many. Among thousands, luck alone would remove a few in pass
/// after pass, and joining would never count as stuck.
const NEGLIGIBLE_SHARE: usize = 100;

/// The number of times that one pass tries to shake a stray loop, which is to force a hop out of
/// it.
const SHAKE_ATTEMPTS: usize = 4;

/// To shake a stray loop is to force a hop out of it, which leaves two cells a hop short. This is
/// the most nodes that the search to mend those may visit.
const SHAKE_NODES: usize = 2_000;

/// Forcing a hop out of a stray loop leaves two cells a hop short. In a pass where joining is
/// stuck, mending those may pay this much to change cells and holes, for each time in a row that it
/// has got stuck.
const SHAKE_PRICE_PER_TIME_STUCK: u32 = 6;

/// The work that one pass of joining loops charges to the budget for each spot of the cover.
const PASS_WORK_PER_SPOT: usize = 4;

/// The further work that a pass charges for each spot of a loop that is not yet joined.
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
struct Exit {
    /// The cell of the stray from which the hop leaves.
    spot: Spot,
    way: Way,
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

    /// Records a pass of joining that left `strays` loops besides the longest, and whether that is
    /// progress.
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

    /// Whether joining a cover's loops should give up: it is stuck, and either may not change cells
    /// and holes or has got stuck more than `MAX_TIMES_STUCK` times in a row.
    fn is_hopeless(&self) -> bool {
        self.is_stuck() && (!self.may_change() || self.times_stuck() > MAX_TIMES_STUCK)
    }

    /// Which stray loops this pass may turn into holes. Any may go when joining is stuck for the
    /// last time before it would give up.
    fn droppable(&self) -> Droppable {
        if self.is_stuck() && self.times_stuck() == MAX_TIMES_STUCK {
            Droppable::Any
        } else {
            Droppable::Specks
        }
    }

    /// The most that this pass may pay to change cells and holes, when it mends the cover after
    /// forcing a hop out of a stray loop. It is 0 unless joining is stuck.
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
                        self.exchange(spot, along, across);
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

    /// Where `progress` allows changes, tries to join loops of `strays` to others across holes, or
    /// to turn them into holes. It takes those that no hop leads out of, or all if joining is
    /// stuck. For each stray that remains, it returns the hops that lead from there to other loops,
    /// unless there are none.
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
    fn exits(&self, stray: &[Spot], loops: &Loops) -> Vec<Exit> {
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

    /// Tries a few times to make a loop take a random one of `exits`, the hops from it to other
    /// loops. It keeps the first attempt after which every cell can get its hops again, by changes
    /// to cells and holes that cost `max_price` or less.
    fn shake(&mut self, exits: &[Exit], max_price: u32) {
        for _ in 0..SHAKE_ATTEMPTS {
            let exit = exits[self.dice.below(exits.len())];
            let is_taken = self.attempt(|cover| cover.force_exit(exit, max_price));
            if is_taken {
                break;
            }
        }
    }

    /// Takes the hop `exit` between two loops, drops a random hop at each of its ends, and gives
    /// the two cells that this leaves short a hop each, paying at most `max_price` for changes.
    /// Returns whether that worked, which it does not if `exit` is taken already. The edits are
    /// logged.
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
