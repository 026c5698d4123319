//! Joins a stray to the nearest other loop by a *bridge*: a way there and a way back, through holes that become cells.
//! Each loop drops one hop for it, so the two always become one.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::chain::Rules;
use super::join::Loops;
use super::{Cover, Spot, Way, ways};

/// The ways there that are tried: up to so many, and with about so many holes in all.
const CROSSINGS: usize = 16;
const CROSSED_HOLES: usize = 60;

/// The way back may pass through this many more holes than the way there.
const DETOUR: u32 = 4;
const DEAREST_HOLE: u32 = 6;

/// A stray with less than one part in so many of the cells is a speck, and goes unless a bridge is cheaper.
const SPECK_SHARE: usize = 100;

/// A way there: its first spot, and its hops.
type Crossing = (Spot, Vec<Way>);

impl Cover {
    /// Gets rid of a stray, one way or the other, on a board of so many `cells`. Says whether it could.
    pub(super) fn bridge_or_drop(
        &mut self,
        stray: &[Spot],
        loops: &mut Loops,
        cells: usize,
        is_last_chance: bool,
    ) -> bool {
        // A stray that another has just been joined to is no longer all in `stray`. It waits for the next pass.
        if loops.is_bridged(stray[0]) {
            return true;
        }
        let is_speck = stray.len() * SPECK_SHARE < cells;
        let drop_price: Option<u32> = stray.iter().map(|&spot| self.state(spot).price()).sum();
        let (mut best, mut least) = (None, drop_price.filter(|_| is_speck).unwrap_or(u32::MAX));
        let crossings = self.crossings(stray, loops, least);
        for (crossing, cuts) in crossings
            .iter()
            .flat_map(|crossing| (0..4).map(move |cuts| (crossing, cuts)))
        {
            let dice = self.dice.clone();
            self.log.clear();
            if let Some(price) = self.build(crossing, cuts, least) {
                (best, least) = (Some((crossing, cuts, dice, least)), price);
            }
            self.undo(0);
        }
        if let Some((crossing, cuts, dice, limit)) = best {
            self.dice = dice;
            self.build(crossing, cuts, limit);
            let last = crossing
                .1
                .iter()
                .fold(crossing.0, |at, &way| self.landing(at, way));
            loops.unite(crossing.0, last);
            self.log
                .iter()
                .for_each(|&(spot, _)| loops.labels[spot as usize] = loops.labels[last as usize]);
            loops.mark_bridged(last);
            return true;
        }
        let must_go = drop_price.is_some() && (is_speck || is_last_chance);
        for &spot in stray.iter().filter(|_| must_go) {
            (
                self.states[spot as usize].hops,
                self.states[spot as usize].wants,
            ) = (0, 0);
        }
        must_go
    }

    /// The shortest ways from a stray to other loops, of those that could cost less than `limit`.
    fn crossings(&mut self, stray: &[Spot], loops: &Loops, limit: u32) -> Vec<Crossing> {
        let mut queue: Vec<(Spot, u32)> = stray.iter().map(|&spot| (spot, 0)).collect();
        self.dice.shuffle(&mut queue);
        let (mut came_by, mut found, mut next) = (FxHashMap::<Spot, Way>::default(), Vec::new(), 0);
        while let Some(&(at, holes)) = queue.get(next).filter(|&&(_, holes)| {
            found.len() < (CROSSED_HOLES / (holes as usize + 1)).clamp(3, CROSSINGS)
                && holes < limit
        }) {
            next += 1;
            for way in 0..8 {
                let (to, state) = (self.landing(at, way), self.state(self.landing(at, way)));
                if state.is_cell() && loops.are_apart(stray[0], to) {
                    let (mut first, mut hops) = (at, vec![way]);
                    while let Some(&way) = came_by.get(&first) {
                        hops.push(way);
                        first = self.landing(first, 7 - way);
                    }
                    hops.reverse();
                    found.push((first, hops));
                } else if let (false, Some(_), Entry::Vacant(entry)) =
                    (state.is_cell(), state.price(), came_by.entry(to))
                {
                    entry.insert(way);
                    queue.push((to, holes + 1));
                }
            }
        }
        found
    }

    /// Builds a bridge for less than `limit`, and gives its price. Two bits of `cuts` say which hop each loop drops.
    fn build(&mut self, (first, hops): &Crossing, cuts: usize, limit: u32) -> Option<u32> {
        let last = hops.iter().fold(*first, |at, &way| self.landing(at, way));
        let (own, others) = (
            ways(self.state(*first).hops).nth(cuts % 2)?,
            ways(self.state(last).hops).nth(cuts / 2)?,
        );
        let lacking = self.try_toggle(*first, own);
        self.try_toggle(last, others);
        let (mut at, mut price) = (*first, 0);
        for &way in hops {
            at = self.try_toggle(at, way);
            if at != last {
                price += self.state(at).price()?;
                self.try_change(at);
            }
        }
        let most_price = limit
            .checked_sub(price + 1)?
            .min(DEAREST_HOLE * (hops.len() as u32 + DETOUR));
        Some(
            price
                + self
                    .mend(
                        lacking,
                        Rules {
                            most_price,
                            may_drop: false,
                            ..Rules::FREE
                        },
                    )
                    .ok()?,
        )
    }
}
