//! Joins a stray to the nearest other loop by a *bridge*: a path there and a path back, through
//! holes that become cells. Each loop drops one hop for it, so the two always become one.
//!
//! ```text
//! stray   holes   other loop
//!
//!   |                 |                |                 |
//!   a     o     o     b                a --- o --- o --- b      the crossing
//!   |                 |     becomes
//!   c     o     o     d                c --- o --- o --- d      the path back
//!   |                 |                |                 |
//! ```
//!
//! The path there is a *crossing*, and a breadth-first search finds a few of the shortest. The path
//! back is a chain that goes only through holes. Each crossing is tried with each choice of the two
//! dropped hops, and the cheapest bridge is built.
//!
//! A tiny stray, or *speck*, is turned into holes instead, unless a bridge costs less.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Cover;
use super::chain::Rules;
use super::loops::Loops;
use super::spot::{Spot, State, WAYS, Way, opposite, ways};
use crate::support::seed::Dice;

/// Limits the search for paths through holes from one loop of a cover to another. The number of
/// paths that it looks for is this constant divided by their length in hops, kept between
/// `MIN_CROSSINGS` and `MAX_CROSSINGS`.
const CROSSED_HOLES: usize = 60;
const MIN_CROSSINGS: usize = 3;
const MAX_CROSSINGS: usize = 16;

/// Limits the detour of a *bridge*, which joins two loops of a cover by a path out through holes
/// and a path back. The path back is allowed a price of `MAX_HOLE_PRICE` for each hop of the path
/// out, and for this many extra hops.
const DETOUR_HOLES: u32 = 4;

/// The highest price that any caller sets on turning a hole into a cell. It converts a limit on the
/// length of a path through holes into a limit on its price.
const MAX_HOLE_PRICE: u32 = 6;

/// While a cover's loops are joined, a loop is a *speck* if its length times this number is less
/// than the cells of all the loops. A speck is turned into holes, if its cells are allowed to
/// change, unless joining it to another loop across holes is cheaper.
const SPECK_SHARE: usize = 100;

/// While a cover's loops are being joined, which stray loops (all but the longest) may be turned
/// into holes if they cannot be joined to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Droppable {
    /// Only strays that have a tiny share of the cells.
    Specks,
    Any,
}

/// The first of the two paths of a bridge, which joins two loops across holes. It leads from a cell
/// of a stray loop, through any number of holes, to a cell of another loop.
struct Crossing {
    /// The cell of the stray.
    first: Spot,
    /// The cell of the other loop.
    last: Spot,
    /// The direction of each hop from `first` to `last`.
    hops: Vec<Way>,
}

/// Which hop each of two loops drops to make room for a bridge. Each field is 0 or 1, and picks one
/// of the two hops of the cell at which the bridge's first path meets that loop.
#[derive(Clone, Copy)]
struct Cuts {
    stray: usize,
    other: usize,
}

impl Cuts {
    const ALL: [Self; 4] = [
        Self { stray: 0, other: 0 },
        Self { stray: 1, other: 0 },
        Self { stray: 0, other: 1 },
        Self { stray: 1, other: 1 },
    ];
}

/// All that is needed to build again a bridge (two paths through holes that join two loops) that
/// was built to learn its price, and then undone.
struct Blueprint<'a> {
    crossing: &'a Crossing,
    cuts: Cuts,
    /// The price that the trial had to stay under.
    limit: u32,
    /// The cover's dice before the trial, so that the search for the path back goes the same way.
    dice: Dice,
}

/// An entry in the queue of the breadth-first search for paths through holes, from one loop of a
/// cover to the others.
#[derive(Clone, Copy)]
struct Reached {
    spot: Spot,
    /// The number of holes on the path from the stray to `spot`, including `spot` itself.
    holes: u32,
}

impl Cover {
    /// Tries to get rid of the loop `stray`, by joining it to another loop with a *bridge*: two
    /// paths through holes that become cells. Or it turns the whole loop into holes, provided that
    /// every cell is allowed to change. It does that to a tiny loop unless a bridge is cheaper, and
    /// with `Droppable::Any` to any loop that it cannot bridge.
    ///
    /// Returns true if it did either, or if a bridge has already reached the loop in this pass of
    /// joining.
    pub(super) fn bridge_or_drop(
        &mut self,
        stray: &[Spot],
        loops: &mut Loops,
        droppable: Droppable,
    ) -> bool {
        // If another stray has just been joined to this one, `stray` no longer lists the whole
        // loop. It waits for the next pass.
        if loops.is_bridged(stray[0]) {
            return true;
        }
        let is_speck = stray.len() * SPECK_SHARE < loops.cell_count();
        let prices = stray.iter().map(|&spot| self.state(spot).price_to_flip());
        let drop_price: Option<u32> = prices.sum();
        let limit = match drop_price {
            Some(price) if is_speck => price,
            _ => u32::MAX,
        };

        let crossings = self.crossings(stray, loops, limit);
        if let Some(best) = self.cheapest_bridge(&crossings, limit) {
            self.dice = best.dice;
            self.build_bridge(best.crossing, best.cuts, best.limit);
            loops.add_bridge(best.crossing.first, best.crossing.last, self.edited_spots());
            return true;
        }

        let may_drop = is_speck || droppable == Droppable::Any;
        if !may_drop || drop_price.is_none() {
            return false;
        }
        for &spot in stray {
            let state = &mut self.states[spot as usize];
            state.hops = 0;
            state.wants = State::HOLE_HOPS;
        }
        true
    }

    /// A few of the shortest paths from the loop `stray` to other loops, through holes that may
    /// become cells. Each has fewer than `limit` holes, since a hole costs at least 1.
    fn crossings(&mut self, stray: &[Spot], loops: &Loops, limit: u32) -> Vec<Crossing> {
        let sources = stray.iter().map(|&spot| Reached { spot, holes: 0 });
        let mut queue: Vec<Reached> = sources.collect();
        self.dice.shuffle(&mut queue);
        let mut came_by = FxHashMap::<Spot, Way>::default();
        let mut found = Vec::new();
        let mut next = 0;
        while let Some(&Reached { spot, holes }) = queue.get(next) {
            let enough = (CROSSED_HOLES / (holes as usize + 1)).clamp(MIN_CROSSINGS, MAX_CROSSINGS);
            if found.len() >= enough || holes >= limit {
                break;
            }
            next += 1;
            for way in 0..WAYS {
                let to = self.landing(spot, way);
                let state = self.state(to);
                if state.is_cell() {
                    if loops.are_apart(stray[0], to) {
                        found.push(self.trace_crossing(spot, way, &came_by));
                    }
                } else if state.price_to_flip().is_some()
                    && let Entry::Vacant(entry) = came_by.entry(to)
                {
                    entry.insert(way);
                    queue.push(Reached {
                        spot: to,
                        holes: holes + 1,
                    });
                }
            }
        }
        found
    }

    /// The path through holes between two loops that a search has just found, traced back from its
    /// last hop, which leaves `from` in the direction `last_way`. For each hole on the path,
    /// `came_by` has the direction of the hop that led into that hole.
    fn trace_crossing(
        &self,
        from: Spot,
        last_way: Way,
        came_by: &FxHashMap<Spot, Way>,
    ) -> Crossing {
        let mut first = from;
        let mut hops = vec![last_way];
        while let Some(&way) = came_by.get(&first) {
            hops.push(way);
            first = self.landing(first, opposite(way));
        }
        hops.reverse();
        Crossing {
            first,
            last: self.landing(from, last_way),
            hops,
        }
    }

    /// Finds the cheapest way to join two loops by a *bridge*, a path out through holes and a path
    /// back. It builds and undoes a bridge with each of the `crossings` as its path out, and with
    /// each choice of the hops that the loops drop. Returns how to build the cheapest again, or
    /// `None` if none cost less than `limit`.
    fn cheapest_bridge<'a>(
        &mut self,
        crossings: &'a [Crossing],
        mut limit: u32,
    ) -> Option<Blueprint<'a>> {
        let mut best = None;
        for crossing in crossings {
            for cuts in Cuts::ALL {
                let dice = self.dice.clone();
                self.log.clear();
                if let Some(price) = self.build_bridge(crossing, cuts, limit) {
                    best = Some(Blueprint {
                        crossing,
                        cuts,
                        limit,
                        dice,
                    });
                    limit = price;
                }
                self.undo_to(0);
            }
        }
        best
    }

    /// Joins two loops by two paths through holes, out along `crossing` and back, after each loop
    /// drops the hop that `cuts` picks. Returns the price of making those holes cells, or `None` if
    /// it finds no short path back that keeps the price under `limit`. The edits are logged, and
    /// the caller must undo those of a failure.
    fn build_bridge(&mut self, crossing: &Crossing, cuts: Cuts, limit: u32) -> Option<u32> {
        let stray_cut = ways(self.state(crossing.first).hops).nth(cuts.stray)?;
        let other_cut = ways(self.state(crossing.last).hops).nth(cuts.other)?;
        let lacking = self.try_toggle(crossing.first, stray_cut);
        self.try_toggle(crossing.last, other_cut);

        let mut at = crossing.first;
        let mut price_there = 0;
        for &way in &crossing.hops {
            at = self.try_toggle(at, way);
            if at != crossing.last {
                price_there += self.state(at).price_to_flip()?;
                self.try_flip(at);
            }
        }

        let affordable = limit.checked_sub(price_there + 1)?;
        let longest_detour_price = MAX_HOLE_PRICE * (crossing.hops.len() as u32 + DETOUR_HOLES);
        let rules = Rules {
            max_price: affordable.min(longest_detour_price),
            may_drop: false,
            ..Rules::FREE
        };
        let price_back = self.mend(lacking, rules).ok()?;
        Some(price_there + price_back)
    }
}
