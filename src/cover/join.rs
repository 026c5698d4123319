//! Makes one loop of many. Two that run side by side become one by exchanging two hops:
//!
//! ```text
//! - a - a' -              - a   a' -
//!              becomes      |   |
//! - b - b' -              - b   b' -
//! ```
//!
//! A loop that is still on its own is a *stray*. It is made to take a hop that leads out of it, and a chain mends the
//! rest. That may cut other loops off, so it goes in passes.

use std::ops::Range;

use petgraph::unionfind::UnionFind;

use super::chain::Rules;
use super::{Cover, Spot, Way, ways};
use crate::Cell;
use crate::search::{Stopped, WorkBudget};

/// Passes that leave no fewer strays may take about this many spots in all, within these bounds.
const IDLE_SPOTS: usize = 3_000_000;
const IDLE_PASSES: (usize, usize) = (10, 60);
const QUICK_PASSES: usize = 3;

/// Changes are given up when so many rounds of them have left no fewer strays.
const IDLE_CHANGES: usize = 6;

/// Where changes could join the strays, getting rid of one in so many is no progress. Among thousands of them, luck
/// would bring that much for ever more passes.
const NEGLIGIBLE_SHARE: usize = 100;

const SHAKES: usize = 4;
const SHAKE_NEEDS: usize = 2_000;

/// How hard to try, and whether cells may change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    NoChanges,
    /// Only where much trying has failed.
    Changes,
    /// As soon as a few passes have.
    QuickChanges,
}

/// The loops as a pass found them, and which it has since joined.
pub(super) struct Loops {
    /// For each spot that is a cell, its loop.
    pub(super) labels: Vec<u32>,
    /// The spots of each loop, one loop after another.
    spots: Vec<Spot>,
    ranges: Vec<Range<usize>>,
    sets: UnionFind<u32>,
    /// For each set, whether this pass has built a bridge to it.
    bridged: Vec<bool>,
}

impl Loops {
    pub(super) fn are_apart(&self, a: Spot, b: Spot) -> bool {
        !self
            .sets
            .equiv(self.labels[a as usize], self.labels[b as usize])
    }

    pub(super) fn unite(&mut self, a: Spot, b: Spot) {
        self.sets
            .union(self.labels[a as usize], self.labels[b as usize]);
    }

    pub(super) fn is_bridged(&self, spot: Spot) -> bool {
        self.bridged[self.sets.find(self.labels[spot as usize]) as usize]
    }

    pub(super) fn mark_bridged(&mut self, spot: Spot) {
        self.bridged[self.sets.find(self.labels[spot as usize]) as usize] = true;
    }

    /// The spots of every loop but the longest, the shortest first.
    fn strays(&mut self) -> Vec<Vec<Spot>> {
        let mut sizes = vec![0; self.ranges.len()];
        (0..)
            .zip(&self.ranges)
            .for_each(|(label, range)| sizes[self.sets.find_mut(label) as usize] += range.len());
        let longest = (0..sizes.len()).max_by_key(|&set| sizes[set]);
        let mut strays = vec![Vec::new(); sizes.len()];
        for (label, range) in (0..).zip(&self.ranges) {
            let set = self.sets.find_mut(label) as usize;
            if Some(set) != longest {
                strays[set].extend(&self.spots[range.clone()]);
            }
        }
        strays.retain(|stray| !stray.is_empty());
        strays.sort_by_key(Vec::len);
        strays
    }
}

impl Cover {
    /// Joins all the loops. If it fails, it gives a cell of
    /// each stray.
    pub(crate) fn join(
        &mut self,
        effort: Effort,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Result<(), Vec<Cell>>, Stopped> {
        let may_change = effort != Effort::NoChanges;
        let patience = match effort {
            Effort::QuickChanges => QUICK_PASSES,
            _ => (IDLE_SPOTS / self.states.len()).clamp(IDLE_PASSES.0, IDLE_PASSES.1),
        };
        let (mut fewest, mut idle) = (usize::MAX, 0);
        loop {
            budget.spend(4 * self.states.len())?;
            let mut loops = self.loops();
            self.exchange_all(&mut loops);
            let strays = loops.strays();
            let negligible = if effort == Effort::Changes {
                fewest / NEGLIGIBLE_SHARE
            } else {
                0
            };
            if strays.len() < fewest - negligible {
                fewest = strays.len();
                idle = 0;
            } else {
                idle += 1;
            }
            let (is_stuck, cells) = (idle > 0 && idle % patience == 0, loops.spots.len());
            if strays.is_empty() {
                return Ok(Ok(()));
            } else if is_stuck && (!may_change || idle > IDLE_CHANGES * patience) {
                return Ok(Err(strays
                    .iter()
                    .map(|stray| self.cell(stray[0]))
                    .collect()));
            }

            // A bridge relies on the labels, which any shake spoils. So all bridges come first.
            let mut shaken = Vec::new();
            for stray in &strays {
                budget.spend(16 * stray.len())?;
                self.marks.pay(budget)?;
                let exits = self.exits(stray, &loops);
                let is_last_chance = idle == IDLE_CHANGES * patience;
                if !(may_change
                    && (is_stuck || exits.is_empty())
                    && self.bridge_or_drop(stray, &mut loops, cells, is_last_chance))
                {
                    shaken.push(exits);
                }
            }
            let most_price = if is_stuck {
                6 * (idle / patience) as u32
            } else {
                0
            };
            for exits in shaken.iter().filter(|exits| !exits.is_empty()) {
                self.marks.pay(budget)?;
                let _ = (0..SHAKES).any(|_| self.attempt(|cover| cover.shake(exits, most_price)));
            }
        }
    }

    /// A cell of each piece that no hop joins to the largest.
    pub(crate) fn other_pieces(&self) -> Vec<Cell> {
        let mut sets = UnionFind::<Spot>::new(self.states.len());
        let cells = || self.spots().filter(|&spot| self.state(spot).is_cell());
        for spot in cells() {
            let onward = (4..8)
                .map(|way| self.landing(spot, way))
                .filter(|&to| self.state(to).is_cell());
            onward.for_each(|to| _ = sets.union(spot, to));
        }
        let mut sizes = vec![0_u32; self.states.len()];
        cells().for_each(|spot| sizes[sets.find_mut(spot) as usize] += 1);
        let largest = cells()
            .map(|spot| sets.find(spot) as usize)
            .max_by_key(|&set| sizes[set]);
        largest.into_iter().for_each(|set| sizes[set] = 0);
        let is_first = |&spot: &Spot| std::mem::take(&mut sizes[sets.find(spot) as usize]) > 0;
        cells()
            .filter(is_first)
            .map(|spot| self.cell(spot))
            .collect()
    }

    fn loops(&self) -> Loops {
        let (mut labels, mut spots, mut ranges) =
            (vec![u32::MAX; self.states.len()], Vec::new(), Vec::new());
        // The path must be walked from one of its ends.
        for wants in [1, 2] {
            for first in self.spots().filter(|&spot| self.state(spot).wants == wants) {
                if labels[first as usize] == u32::MAX {
                    let before = spots.len();
                    spots.extend(
                        self.walk(first)
                            .inspect(|&spot| labels[spot as usize] = ranges.len() as u32),
                    );
                    ranges.push(before..spots.len());
                }
            }
        }
        Loops {
            labels,
            spots,
            sets: UnionFind::new(ranges.len()),
            bridged: vec![false; ranges.len()],
            ranges,
        }
    }

    /// Joins all the loops that run side by side.
    fn exchange_all(&mut self, loops: &mut Loops) {
        let longest = (0..loops.ranges.len()).max_by_key(|&label| loops.ranges[label].len());
        let mut others: Vec<usize> = (0..loops.ranges.len())
            .filter(|&label| Some(label) != longest)
            .collect();
        others.sort_by_key(|&label| loops.ranges[label].len());
        let mut apart = others.len();
        for label in others {
            for index in loops.ranges[label].clone() {
                let spot = loops.spots[index];
                for across in ways(!self.state(spot).hops) {
                    let other = self.landing(spot, across);
                    if let Some(along) = ways(self.state(spot).hops & self.state(other).hops).next()
                        && loops.are_apart(spot, other)
                    {
                        self.exchange(spot, along, across);
                        loops.unite(spot, other);
                        apart -= 1;
                    }
                }
                if apart == 0 {
                    return;
                }
            }
        }
    }

    /// Drops the hop `along` from a spot, and the one beside it, and takes the two `across`.
    #[inline]
    pub(super) fn exchange(&mut self, spot: Spot, along: Way, across: Way) {
        [along, across, 7 - along, 7 - across]
            .into_iter()
            .fold(spot, |at, way| self.toggle(at, way));
    }

    /// The hops from a stray to other loops.
    fn exits(&self, stray: &[Spot], loops: &Loops) -> Vec<(Spot, Way)> {
        let hops = stray
            .iter()
            .flat_map(|&spot| ways(!self.state(spot).hops).map(move |way| (spot, way)));
        let leads_out = |&(spot, way): &(Spot, Way)| {
            self.state(self.landing(spot, way)).is_cell()
                && loops.are_apart(spot, self.landing(spot, way))
        };
        hops.filter(leads_out).collect()
    }

    /// Takes one of `exits`, and mends what that breaks.
    fn shake(&mut self, exits: &[(Spot, Way)], most_price: u32) -> Option<()> {
        let (spot, way) = exits[self.dice.below(exits.len())];
        let other = Some(self.landing(spot, way)).filter(|_| !self.state(spot).has(way))?;
        let (own, others) = (
            self.any_way(self.state(spot).hops)?,
            self.any_way(self.state(other).hops)?,
        );
        let lacking = self.try_toggle(spot, own);
        self.try_toggle(other, others);
        self.try_toggle(spot, way);
        let rules = Rules {
            most_price,
            most_needs: SHAKE_NEEDS,
            kept: [spot, other],
            ..Rules::FREE
        };
        self.mend(lacking, rules).ok()?;
        self.is_mended()
    }

    /// Whether the latest trial has left no lack.
    pub(super) fn is_mended(&self) -> Option<()> {
        self.log
            .iter()
            .all(|&(spot, _)| self.state(spot).lack() == 0)
            .then_some(())
    }
}
