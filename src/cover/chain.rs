//! Gives a cell one more hop, by a *chain*: it takes a hop to a neighbour, which drops one of its own, so that a third
//! cell lacks one, and so on until a hop lands on a cell that has room.
//!
//! ```text
//! a   b - c   d    becomes    a - b   c - d
//! ```
//!
//! Where cells may change, a chain can also pay to go on through a hole, or to make a hole of the cell that lacks a
//! hop. The search finds the cheapest chain, and of those a short one.

use super::offers::{Offer, Offers};
use super::{Cover, Spot, Way, ways};
use crate::search::{Stopped, WorkBudget};

/// A chain that has paid, and can then go to so many places for nothing, has left its dead end behind.
const OPEN_GROUND: usize = 600;

/// A spot that is to take a hop is `2 * spot`, and one that is to drop a hop `2 * spot + 1`.
type Need = u32;

/// How a chain goes on from one spot to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Move {
    Begin,
    Take(Way),
    Drop(Way),
    /// The hop is taken, and the hole that it lands on becomes a cell.
    TakeHole(Way),
    /// The cell becomes a hole, and so drops its other hop.
    Vanish(Way),
}

/// What a search may do.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) most_price: u32,
    pub(super) most_needs: usize,
    /// If not, the chain only goes through holes.
    pub(super) may_drop: bool,
    /// Whether it may stop on open ground, and leave the lack there.
    pub(super) may_escape: bool,
    /// A hop that must stay, by its two spots.
    pub(super) kept: [Spot; 2],
    /// The search goes on from only so many [crowded](Marks::set_crowded) spots, and passes the rest by.
    pub(super) most_crowded: usize,
    /// The search stops once so many of its chains have turned out tangled.
    pub(super) most_tangles: usize,
    /// Whether all the chains of the search together use each hop only once. That misses a few sound chains, but
    /// hardly any that it finds is tangled.
    pub(super) uses_hops_once: bool,
}

impl Rules {
    pub(super) const FREE: Self = Self {
        most_price: 0,
        most_needs: usize::MAX,
        may_drop: true,
        may_escape: false,
        kept: [0; 2],
        most_crowded: usize::MAX,
        most_tangles: usize::MAX,
        uses_hops_once: false,
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Failure {
    /// There is no chain within the rules.
    Blocked,
    /// Each chain that was found came back over its own hops, as it can round an odd loop.
    Tangled,
}

/// The needs that searches have reached, and how.
pub(super) struct Marks {
    moves: Vec<Option<Move>>,
    reached: Vec<Need>,
    /// The marks that have been forgotten since they were last paid for.
    unpaid: usize,
    /// For each spot. It is empty until [`Self::set_crowded`] is called.
    is_crowded: Vec<bool>,
}

impl Marks {
    pub(super) fn new(spots: usize) -> Self {
        Self {
            moves: vec![None; 2 * spots],
            reached: Vec::new(),
            unpaid: 0,
            is_crowded: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.reached.len()
    }

    /// Forgets all but the first `len`.
    pub(super) fn truncate(&mut self, len: usize) {
        self.unpaid += self.reached.len() - len;
        self.reached
            .drain(len..)
            .for_each(|need| self.moves[need as usize] = None);
    }

    /// Spends the work of the searches so far.
    pub(super) fn pay(&mut self, budget: &mut WorkBudget<'_>) -> Result<(), Stopped> {
        budget.spend(50 + 12 * std::mem::take(&mut self.unpaid))
    }

    /// The spots to which a lack was moved.
    pub(super) fn lacking(&self) -> impl Iterator<Item = Spot> {
        self.reached
            .iter()
            .filter(|&need| need % 2 == 0)
            .map(|need| need / 2)
    }

    /// Notes the spots to which lacks can be moved for nothing, without ever meeting another.
    pub(super) fn set_crowded(&mut self, crowded: &[Spot]) {
        self.is_crowded = vec![false; self.moves.len() / 2];
        for &spot in crowded {
            self.is_crowded[spot as usize] = true;
        }
    }

    #[inline]
    fn is_crowded(&self, spot: Spot) -> bool {
        self.is_crowded.get(spot as usize) == Some(&true)
    }

    /// Whether an offer leads only to where the search has been already.
    fn is_stale(&self, offer: &Offer) -> bool {
        offer.by.is_some() && self.moves[2 * offer.spot as usize].is_some()
    }

    /// Whether the search came to `need` along the hop that leaves its spot by `way`.
    #[inline]
    fn came_along(&self, need: Need, way: Way) -> bool {
        matches!(self.moves[need as usize], Some(Move::Take(by) | Move::Drop(by) | Move::Vanish(by)) if by == 7 - way)
    }

    #[inline]
    fn reach(&mut self, need: Need, by: Move) {
        if self.moves[need as usize].is_none() {
            self.moves[need as usize] = Some(by);
            self.reached.push(need);
        }
    }
}

impl Cover {
    /// Finds a chain for `root`, follows it, and gives its price. The log can undo it.
    pub(super) fn mend(&mut self, root: Spot, rules: Rules) -> Result<u32, Failure> {
        let known = self.marks.len();
        let found = self.search(root, rules);
        self.marks.truncate(known);
        found
    }

    /// The same, but it leaves its marks, and later searches keep off those.
    pub(super) fn search(&mut self, root: Spot, rules: Rules) -> Result<u32, Failure> {
        let first = self.marks.len();
        let mut tangles = 0;
        let mut crowded = 0;
        let mut next = first;
        let mut paid_at = first;
        let mut offers = Offers::default();
        self.marks.reach(2 * root, Move::Begin);
        while next - first < rules.most_needs && tangles < rules.most_tangles {
            let Some(&need) = self.marks.reached.get(next) else {
                let Some(Offer { spot, by, .. }) = offers.take(|offer| self.marks.is_stale(offer))
                else {
                    break;
                };
                paid_at = next;
                match by {
                    Some(by) => self.marks.reach(2 * spot, by),
                    None if self.follow(spot, |cover| cover.try_change(spot)) => {
                        return Ok(offers.price());
                    }
                    None => tangles += 1,
                }
                continue;
            };
            next += 1;
            let price = offers.price();
            let (at, state) = (need / 2, self.state(need / 2));
            let is_kept = |to: Spot| rules.kept == [at, to] || rules.kept == [to, at];
            if need % 2 == 1 {
                for way in ways(state.hops) {
                    let to = self.landing(at, way);
                    let is_used = rules.uses_hops_once && self.marks.came_along(2 * at, way);
                    if !is_kept(to) && !is_used {
                        self.marks.reach(2 * to, Move::Drop(way));
                    }
                }
                continue;
            }
            if self.marks.is_crowded(at) {
                crowded += 1;
                if crowded > rules.most_crowded {
                    // Such a spot is no sign of open ground.
                    paid_at += 1;
                    continue;
                }
            }
            if rules.may_escape && price > 0 && next - paid_at > OPEN_GROUND {
                if self.follow(at, |_| ()) {
                    return Ok(price);
                }
                tangles += 1;
            }

            let (turn, by) = (self.dice.bits(), self.marks.moves[need as usize]);
            let mut offer = |extra: Option<u32>, spot: Spot, by: Option<Move>| {
                let offer = Offer {
                    tie_break: turn.rotate_left(spot),
                    spot,
                    by,
                };
                if let Some(extra) = extra
                    && price + extra <= rules.most_price
                {
                    offers.add(price + extra, offer);
                }
            };
            // The hop by which the chain came is no longer as the state has it.
            let came = match by {
                Some(Move::Drop(way) | Move::Vanish(way) | Move::TakeHole(way)) => 1 << (7 - way),
                _ => 0,
            };
            for way in (0..8)
                .map(|way| (way + turn as Way % 8) % 8)
                .filter(|&way| (state.hops | came) >> way & 1 == 0)
            {
                let (to, other) = (self.landing(at, way), self.state(self.landing(at, way)));
                if !other.is_cell() {
                    offer(other.price(), to, Some(Move::TakeHole(way)));
                } else if other.lack() > i32::from(to == root) {
                    if self.follow(at, |cover| _ = cover.try_toggle(at, way)) {
                        return Ok(price);
                    }
                    tangles += 1;
                } else if rules.may_drop
                    && !(rules.uses_hops_once && self.marks.came_along(2 * at + 1, way))
                {
                    self.marks.reach(2 * to + 1, Move::Take(way));
                }
            }
            if rules.may_drop && state.wants == 2 && !rules.kept.contains(&at) {
                match ways(state.hops & !came).next() {
                    Some(way) => offer(
                        state.price(),
                        self.landing(at, way),
                        Some(Move::Vanish(way)),
                    ),
                    None => offer(state.price(), at, None),
                }
            }
        }
        Err(if tangles > 0 {
            Failure::Tangled
        } else {
            Failure::Blocked
        })
    }

    /// Follows the chain that leaves `last` with a lack, and then runs `finish`. If it is tangled, nothing changes.
    fn follow(&mut self, last: Spot, finish: impl FnOnce(&mut Self)) -> bool {
        let (logged, mut need, mut is_right) = (self.log.len(), 2 * last, true);
        // Each change can be made by itself, so it does no harm to go backwards.
        while let Some(
            by @ (Move::Take(way) | Move::Drop(way) | Move::TakeHole(way) | Move::Vanish(way)),
        ) = self.marks.moves[need as usize]
        {
            let (to, from) = (need / 2, self.landing(need / 2, 7 - way));
            is_right &= self.state(from).has(way) == matches!(by, Move::Drop(_) | Move::Vanish(_));
            self.try_toggle(from, way);
            match by {
                Move::TakeHole(_) => self.try_change(to),
                Move::Vanish(_) => self.try_change(from),
                _ => {}
            }
            need = 2 * from + Need::from(matches!(by, Move::Drop(_)));
        }
        finish(self);
        // A chain leaves no lack but where it ends, and where there was one.
        let is_sound = |&(spot, _): &(Spot, _)| {
            let lack = self.state(spot).lack();
            let before = || {
                self.log[logged..]
                    .iter()
                    .find(|entry| entry.0 == spot)
                    .map_or(0, |entry| entry.1.lack())
            };
            lack == 0 || (lack > 0 && (spot == last || lack <= before()))
        };
        is_right &= self.log[logged..].iter().all(is_sound);
        if !is_right {
            self.undo(logged);
        }
        is_right
    }
}
