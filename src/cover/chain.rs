//! Gives a cell one more hop, by a *chain*: an augmenting path of hops that are taken and dropped
//! in turn.
//!
//! The cell that lacks a hop, the *root*, takes one to a neighbour. The neighbour now has one too
//! many, and drops another, so that a third cell lacks one. This goes on until a hop lands on a
//! cell that had a lack of its own. Here `a` is the root, and `d` had room:
//!
//! ```text
//! a   b - c   d    becomes    a - b   c - d
//! ```
//!
//! # Paying
//!
//! Where cells may change, a chain has two more moves, each at the price of the square that it
//! changes. It can hop into a hole `o`, which becomes a cell and lacks its second hop. Or the cell
//! that lacks a hop can become a hole, and pass its lack to its one neighbour:
//!
//! ```text
//! a   o   d        becomes    a - o - d
//! a - b   d        becomes    o   b - d
//! ```
//!
//! # The search
//!
//! The search is Dijkstra's, in a graph where most edges are free. It goes breadth first through
//! the free moves (`marks.rs`), and sets each priced move aside as an *offer* (`offers.rs`). When
//! no free move is left, it accepts the cheapest offer and goes on from there. So it finds the
//! cheapest chain, and among those a short one. The cover is not edited until a chain is complete.
//!
//! # Tangles
//!
//! The search can reach a cell twice: once with a lack, and once with a hop too many. So a chain
//! can go round a cycle of odd length and come back over one of its own hops. Below, solid lines
//! are hops that the cover has, and dotted lines are hops that the chain takes:
//!
//! ```text
//!                  . d
//!                .   |     take a-b, drop b-c, take c-d, drop d-e, take e-c,
//! a . . b --- c      |     and then drop c-b, which has been dropped already
//!                .   |
//!                  . e
//! ```
//!
//! Such a chain is *tangled*. (Real odd cycles are longer than this triangle.) Edmonds' blossom
//! algorithm would deal with them exactly. Here a chain is simply checked as it is applied. If it
//! is tangled it is undone, and the search goes on.

use std::ops::ControlFlow;

use super::Cover;
use super::marks::{Move, Need};
use super::offers::{Offer, Offers};
use super::spot::{Spot, State, WAYS, Way, WaySet, opposite, set_of, ways};

/// A search for a chain of edits, which gives a cell a missing hop, can pay to change a cell or a
/// hole in order to leave a dead end. Once it has visited more than this many nodes since it last
/// paid, it counts as having left the dead end for *open ground*.
const OPEN_GROUND_NODES: usize = 600;

/// The limits on one search for a chain, and the moves that it may use. A chain takes and drops
/// hops in turn, so as to give a cell of a cover a hop that it lacks.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// The highest total price that the chain may pay for changing cells and holes.
    pub(super) max_price: u32,
    /// The search gives up after visiting this many nodes.
    pub(super) max_nodes: usize,
    /// Whether the chain may drop hops. If not, it can only go through holes.
    pub(super) may_drop: bool,
    /// Whether a chain that has paid its way out of a dead end may stop on open ground, and leave
    /// the lack there for a later search.
    pub(super) may_escape: bool,
    /// The two spots of a hop that the chain must not drop. They may not become holes either.
    pub(super) kept_hop: [Spot; 2],
    /// The number of [crowded](super::Marks::set_crowded) spots that the search goes on from. It
    /// treats any further ones as dead ends.
    pub(super) max_crowded: usize,
    /// The search gives up once this many of its chains have turned out to be tangled.
    pub(super) max_tangles: usize,
    /// Whether all the chains of the search together use each hop only once. That misses a few
    /// sound chains, but hardly any that it finds is tangled.
    pub(super) uses_hops_once: bool,
}

impl Rules {
    /// The value of `kept_hop` that protects no hop from being dropped. Spot 0 is outside the
    /// cover, and never a cell.
    const NO_HOP: [Spot; 2] = [0; 2];

    /// The rules of a search for a chain that may take and drop any hops, but may not pay to turn a
    /// cell into a hole or back. It has no other limit.
    pub(super) const FREE: Self = Self {
        max_price: 0,
        max_nodes: usize::MAX,
        may_drop: true,
        may_escape: false,
        kept_hop: Self::NO_HOP,
        max_crowded: usize::MAX,
        max_tangles: usize::MAX,
        uses_hops_once: false,
    };

    /// Whether the hop between `a` and `b` is `kept_hop`, which must not be dropped while a cover's
    /// hops are rearranged to give a cell one more.
    #[inline]
    fn keeps(&self, a: Spot, b: Spot) -> bool {
        self.kept_hop == [a, b] || self.kept_hop == [b, a]
    }
}

/// Why a search found no chain that would give its cell another hop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Failure {
    /// The search found no chain within its rules.
    Blocked,
    /// Each chain that the search found ran back over its own hops, as it can round an odd cycle.
    Tangled,
}

/// The last edit of a chain of taken and dropped hops, which gives a cell of a cover one more hop.
/// It says what becomes of the chain's last cell, which the other edits leave one hop short.
#[derive(Clone, Copy)]
enum Ending {
    /// The spot takes the hop in this direction, to a cell that has room for it.
    TakeHop(Way),
    /// The spot has no hops, and becomes a hole.
    BecomeHole,
    /// The spot keeps the lack, for a later search to mend.
    KeepLack,
}

/// In the search for a chain of taken and dropped hops, a spot that the chain so far leaves one hop
/// short, with what is needed to try the moves from there.
#[derive(Clone, Copy)]
struct Lack {
    spot: Spot,
    /// The spot's state in the cover, which does not show the chain's edits.
    state: State,
    /// The direction of the hop by which the chain came, as a set. It is empty at the root. The
    /// chain has taken or dropped that hop already, so `state` is wrong about it.
    came_by: WaySet,
    /// Random bits, which decide the direction that is tried first and break ties between offers.
    random: u32,
}

impl Cover {
    /// Gives `root` one more hop, by finding and applying a chain of hops that are taken and
    /// dropped in turn. Returns the total price of the cells and holes that the chain changed, or
    /// fails if it finds no chain within `rules`. The edits are logged, so they can be undone.
    pub(super) fn mend(&mut self, root: Spot, rules: Rules) -> Result<u32, Failure> {
        let earlier_marks = self.marks.len();
        let outcome = self.search(root, rules);
        self.marks.truncate(earlier_marks);
        outcome
    }

    /// Gives `root` one more hop as [`Self::mend`] does, but leaves the nodes that its search
    /// reached in `marks`. Later searches avoid those nodes until the caller clears them.
    pub(super) fn search(&mut self, root: Spot, rules: Rules) -> Result<u32, Failure> {
        let mut offers = Offers::default();
        let mut search = Search::begin(self, root, rules, &mut offers);
        while search.is_within_limits() {
            let flow = if let Some(need) = self.marks.get(search.next) {
                search.visit(self, need)
            } else if let Some(offer) = search.offers.take(&self.marks) {
                search.accept(self, offer)
            } else {
                break;
            };
            if flow.is_break() {
                return Ok(search.offers.price());
            }
        }
        if search.tangles > 0 {
            Err(Failure::Tangled)
        } else {
            Err(Failure::Blocked)
        }
    }

    /// Makes the edits of the chain that the search has recorded from its first cell to `last`,
    /// taking and dropping hops in turn, and then applies `ending`. Returns false, and undoes the
    /// edits, if the chain turns out to run back over its own hops.
    fn apply_chain(&mut self, last: Spot, ending: Ending) -> bool {
        let log_start = self.log.len();
        let had_expected_hops = self.apply_moves(last);
        match ending {
            Ending::TakeHop(way) => {
                self.try_toggle(last, way);
            }
            Ending::BecomeHole => self.try_flip(last),
            Ending::KeepLack => {}
        }
        let is_sound = had_expected_hops && self.has_no_new_faults(log_start, last);
        if !is_sound {
            self.undo_to(log_start);
        }
        is_sound
    }

    /// Takes and drops the hops of the chain that the search has recorded in `marks`, which leaves
    /// `last` a hop short, and logs the edits. Returns whether each hop to be dropped was there,
    /// and each hop to be taken was not.
    ///
    /// The marks lead from `last` back to the root. Each move can be made by itself, so it does no
    /// harm to go backwards.
    fn apply_moves(&mut self, last: Spot) -> bool {
        let mut had_expected_hops = true;
        let mut need = Need::to_take(last);
        while let Some(by) = self.marks.move_to(need)
            && let Some(way) = by.way()
        {
            let to = need.spot();
            let from = self.landing(to, opposite(way));
            let drops_hop = matches!(by, Move::Drop(_) | Move::Vanish(_));
            had_expected_hops &= self.state(from).has(way) == drops_hop;
            self.try_toggle(from, way);
            match by {
                Move::TakeHole(_) => self.try_flip(to),
                Move::Vanish(_) => self.try_flip(from),
                _ => {}
            }
            need = match by {
                Move::Drop(_) => Need::to_drop(from),
                _ => Need::to_take(from),
            };
        }
        had_expected_hops
    }

    /// Whether the edits in the undo log from `log_start` on have left no edited square with too
    /// many hops, and none lacking more hops than it did before. Only `last`, where the chain of
    /// edits ends, is allowed to lack more.
    fn has_no_new_faults(&self, log_start: usize, last: Spot) -> bool {
        let edits = &self.log[log_start..];
        let lack_before = |spot: Spot| {
            let first_edit = edits.iter().find(|saved| saved.spot == spot);
            first_edit.map_or(0, |saved| saved.state.lack())
        };
        edits.iter().map(|saved| saved.spot).all(|spot| {
            let lack = self.state(spot).lack();
            lack == 0 || (lack > 0 && (spot == last || lack <= lack_before(spot)))
        })
    }
}

/// The state of one search for a chain: hops that are taken and dropped in turn, to give a cell a
/// hop that it lacks. Its queue is in the cover's `marks`.
///
/// A method that returns a [`ControlFlow`] breaks once it has applied a chain, which ends the
/// search. The methods are inlined, and `offers` is only borrowed, so that the counters can stay in
/// registers: this is the inner loop of touring a shape.
struct Search<'a> {
    /// The spot that is to get one more hop.
    root: Spot,
    rules: Rules,
    offers: &'a mut Offers,
    /// The index of the root's node in the queue. Earlier nodes belong to earlier searches.
    first: usize,
    /// The index in the queue of the next node to visit.
    next: usize,
    /// The value of `next` when the search last paid for a move, plus one for each crowded spot
    /// that it has skipped since. So `next - paid_at` measures the free ground beyond that move.
    paid_at: usize,
    /// The number of chains that turned out to be tangled.
    tangles: usize,
    /// The number of crowded spots that the search has reached with a lack.
    crowded_visits: usize,
}

impl<'a> Search<'a> {
    /// Starts a search for a chain of taken and dropped hops that gives the cell `root` one more
    /// hop. It puts `root` in the search's queue.
    #[inline]
    fn begin(cover: &mut Cover, root: Spot, rules: Rules, offers: &'a mut Offers) -> Self {
        let first = cover.marks.len();
        cover.marks.reach(Need::to_take(root), Move::Begin);
        Self {
            root,
            rules,
            offers,
            first,
            next: first,
            paid_at: first,
            tangles: 0,
            crowded_visits: 0,
        }
    }

    /// Whether the search for a chain is still under both of its limits: on the nodes visited, and
    /// on the *tangled* chains found, which are those that ran back over their own hops.
    #[inline]
    fn is_within_limits(&self) -> bool {
        self.next - self.first < self.rules.max_nodes && self.tangles < self.rules.max_tangles
    }

    /// Extends a chain of taken and dropped hops by `offer`, a paid change to a cell or a hole, and
    /// queues the cell that then lacks a hop. If `offer.by` is `None`, the chain instead ends by
    /// making a hole of the offer's cell, and this breaks if the chain could be applied.
    #[inline]
    fn accept(&mut self, cover: &mut Cover, offer: Offer) -> ControlFlow<()> {
        self.paid_at = self.next;
        match offer.by {
            Some(by) => cover.marks.reach(Need::to_take(offer.spot), by),
            None => self.end_chain(cover, offer.spot, Ending::BecomeHole)?,
        }
        ControlFlow::Continue(())
    }

    /// Tries every way to extend a chain of taken and dropped hops from `need`, the next entry in
    /// the search's queue. Breaks if that completed a chain.
    #[inline]
    fn visit(&mut self, cover: &mut Cover, need: Need) -> ControlFlow<()> {
        self.next += 1;
        let spot = need.spot();
        let state = cover.state(spot);
        if need.must_drop() {
            self.queue_drops(cover, spot, state.hops);
            return ControlFlow::Continue(());
        }
        if cover.marks.is_crowded(spot) {
            self.crowded_visits += 1;
            if self.crowded_visits > self.rules.max_crowded {
                // A skipped spot is no sign of open ground.
                self.paid_at += 1;
                return ControlFlow::Continue(());
            }
        }
        if self.rules.may_escape && self.is_on_open_ground() {
            self.end_chain(cover, spot, Ending::KeepLack)?;
        }

        let random = cover.dice.bits();
        let came_by = match cover.marks.move_to(need) {
            Some(Move::Drop(way) | Move::Vanish(way) | Move::TakeHole(way)) => {
                set_of(opposite(way))
            }
            _ => 0,
        };
        let lack = Lack {
            spot,
            state,
            came_by,
            random,
        };
        self.try_new_hops(cover, lack)?;
        self.offer_to_vanish(cover, lack);
        ControlFlow::Continue(())
    }

    /// Whether this search for a missing hop has paid to change a cell or a hole, and has visited
    /// more than `OPEN_GROUND_NODES` nodes since it last paid. That is taken as a sign that the
    /// missing hop has been moved out of the dead end in which it began.
    #[inline]
    fn is_on_open_ground(&self) -> bool {
        self.offers.price() > 0 && self.next - self.paid_at > OPEN_GROUND_NODES
    }

    /// Extends a chain of taken and dropped hops from `spot`, which has a hop too many: queues each
    /// neighbour that would lack a hop if `spot` dropped one of its `hops` that the rules let it
    /// drop.
    #[inline]
    fn queue_drops(&self, cover: &mut Cover, spot: Spot, hops: WaySet) {
        for way in ways(hops) {
            let to = cover.landing(spot, way);
            let is_used = self.is_used_up(cover, Need::to_take(spot), way);
            if !self.rules.keeps(spot, to) && !is_used {
                cover.marks.reach(Need::to_take(to), Move::Drop(way));
            }
        }
    }

    /// Extends a chain of taken and dropped hops by each hop that the cell of `lack` could take,
    /// starting in a random direction. A hop to a cell that also lacks one completes the chain. A
    /// hop to a cell that has all its hops is queued, and a hop to a hole is set aside with the
    /// price of making that hole a cell. Breaks if a chain was applied.
    #[inline]
    fn try_new_hops(&mut self, cover: &mut Cover, lack: Lack) -> ControlFlow<()> {
        let unavailable = lack.state.hops | lack.came_by;
        let first_way = lack.random as Way % WAYS;
        for turn in 0..WAYS {
            let way = (first_way + turn) % WAYS;
            if unavailable >> way & 1 == 1 {
                continue;
            }
            let to = cover.landing(lack.spot, way);
            let other = cover.state(to);
            // The chain's first move has used up one lack of the root.
            let used_lacks = i32::from(to == self.root);
            if !other.is_cell() {
                self.offer(lack, other.price_to_flip(), to, Some(Move::TakeHole(way)));
            } else if other.lack() > used_lacks {
                self.end_chain(cover, lack.spot, Ending::TakeHop(way))?;
            } else if self.rules.may_drop && !self.is_used_up(cover, Need::to_drop(lack.spot), way)
            {
                cover.marks.reach(Need::to_drop(to), Move::Take(way));
            }
        }
        ControlFlow::Continue(())
    }

    /// Queues, with its price, the move that makes a hole of the cell of `lack`, if the rules allow
    /// it. The search tries that move once it has no cheaper way to extend its chain of taken and
    /// dropped hops. The cell's remaining hop is dropped, so the cell at that hop's other end lacks
    /// one instead. If no hop remains, the chain ends.
    #[inline]
    fn offer_to_vanish(&mut self, cover: &Cover, lack: Lack) {
        let may_vanish = self.rules.may_drop
            && lack.state.is_inner()
            && !self.rules.kept_hop.contains(&lack.spot);
        if !may_vanish {
            return;
        }
        let price = lack.state.price_to_flip();
        match ways(lack.state.hops & !lack.came_by).next() {
            Some(way) => {
                let to = cover.landing(lack.spot, way);
                self.offer(lack, price, to, Some(Move::Vanish(way)));
            }
            None => self.offer(lack, price, lack.spot, None),
        }
    }

    /// Queues the move `by`, which changes a cell or a hole at `price`, for the search to try once
    /// it has no cheaper move. The move extends a chain of taken and dropped hops from the cell of
    /// `lack` to `to`. If `by` is `None`, that cell becomes a hole and the chain ends. Nothing is
    /// queued if `price` is `None`, which forbids the change, or if the chain would cost more than
    /// the rules allow.
    #[inline]
    fn offer(&mut self, lack: Lack, price: Option<u32>, to: Spot, by: Option<Move>) {
        let Some(price) = price else { return };
        let chain_price = self.offers.price() + price;
        if chain_price <= self.rules.max_price {
            let offer = Offer {
                tie_break: lack.random.rotate_left(to),
                spot: to,
                by,
            };
            self.offers.add(chain_price, offer);
        }
    }

    /// Whether the search is barred from using the hop from the cell of `need` in the direction
    /// `way`. That is so if its rules allow each hop only once, and it reached `need` along this
    /// hop.
    #[inline]
    fn is_used_up(&self, cover: &Cover, need: Need, way: Way) -> bool {
        self.rules.uses_hops_once && cover.marks.came_along(need, way)
    }

    /// Applies to `cover` the chain of taken and dropped hops that leads to `last` and finishes
    /// with `ending`, and breaks. If the chain runs back over its own hops, it is undone and
    /// counted in `tangles`, and the search continues.
    #[inline]
    fn end_chain(&mut self, cover: &mut Cover, last: Spot, ending: Ending) -> ControlFlow<()> {
        if cover.apply_chain(last, ending) {
            return ControlFlow::Break(());
        }
        self.tangles += 1;
        ControlFlow::Continue(())
    }
}
