//! What the search for a chain has visited, and how it got there.
//!
//! The search is breadth first, and its nodes are [`Need`]s. [`Marks`] is its queue, its visited
//! set and its parent links all at once. A cover keeps one for all its searches and clears only the
//! entries that were used, so a short search costs little on a large board.

use super::spot::{Spot, Way, opposite};
use crate::search::{Stopped, WorkBudget};

/// The fixed work that is charged to the budget at each call of `Marks::pay`, on top of the work
/// for the nodes that a cover's searches for missing hops have reached.
const WORK_PER_PAYMENT: usize = 50;

/// The work that is charged for each node that a cover's searches for missing hops have reached.
const WORK_PER_MARK: usize = 12;

/// A node of a cover's search for a chain, which takes and drops hops in turn to give a cell one
/// more hop. It is twice a cell's index, plus 1 if that cell must next drop a hop, or plus 0 if it
/// must take one.
#[derive(Clone, Copy)]
pub(super) struct Need(u32);

impl Need {
    /// The node, in a cover's search for a missing hop, at which `spot` lacks a hop and must take
    /// one.
    #[inline]
    pub(super) fn to_take(spot: Spot) -> Self {
        Self(2 * spot)
    }

    /// The node, in a cover's search for a missing hop, at which `spot` has a hop too many and must
    /// drop one.
    #[inline]
    pub(super) fn to_drop(spot: Spot) -> Self {
        Self(2 * spot + 1)
    }

    #[inline]
    pub(super) fn spot(self) -> Spot {
        self.0 / 2
    }

    #[inline]
    pub(super) fn must_drop(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// One link of a chain of taken and dropped hops: the edit that leads from one spot to the next,
/// which lies a hop away in the given direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Move {
    /// No edit. This marks the spot at which the chain starts.
    Begin,
    /// The hop is taken, so the next spot has one too many.
    Take(Way),
    /// The hop is dropped, so the next spot lacks one.
    Drop(Way),
    /// The hop is taken, and the hole that it lands on becomes a cell, which lacks its second hop.
    TakeHole(Way),
    /// The cell that lacks a hop becomes a hole and drops its other hop, so the next spot lacks
    /// one.
    Vanish(Way),
}

impl Move {
    /// The direction of the hop that the move takes or drops. `None` for [`Self::Begin`].
    #[inline]
    pub(super) fn way(self) -> Option<Way> {
        match self {
            Self::Begin => None,
            Self::Take(way) | Self::Drop(way) | Self::TakeHole(way) | Self::Vanish(way) => {
                Some(way)
            }
        }
    }
}

/// The queue, visited set and parent links of a cover's breadth-first searches for chains of taken
/// and dropped hops: the nodes reached, in order, with the move that led to each.
pub(super) struct Marks {
    /// For each [`Need`], the move by which a search first reached it, if one has.
    moves: Vec<Option<Move>>,
    /// The nodes that have been reached, in order. This is the queue of the breadth-first search.
    reached: Vec<Need>,
    /// The number of marks that have been cleared since work was last charged to the budget.
    unpaid: usize,
    /// For each spot, whether it was among those given to [`Self::set_crowded`]. The list is empty
    /// until that is called.
    is_crowded: Vec<bool>,
}

impl Marks {
    /// An empty record of what the searches for missing hops have reached, for a cover of `spots`
    /// cells and holes.
    pub(super) fn new(spots: usize) -> Self {
        Self {
            moves: vec![None; 2 * spots],
            reached: Vec::new(),
            unpaid: 0,
            is_crowded: Vec::new(),
        }
    }

    /// The number of nodes that a cover's searches for missing hops have marked as reached.
    pub(super) fn len(&self) -> usize {
        self.reached.len()
    }

    /// The node at `index` in the queue of a cover's search for a missing hop, or `None` if the
    /// queue is not that long.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<Need> {
        self.reached.get(index).copied()
    }

    /// The move by which a cover's search for a missing hop reached `need`, or `None` if none has.
    #[inline]
    pub(super) fn move_to(&self, need: Need) -> Option<Move> {
        self.moves[need.index()]
    }

    /// Records that a cover's search for a missing hop has reached `need` by the move `by`, and
    /// queues it, unless it was reached before.
    #[inline]
    pub(super) fn reach(&mut self, need: Need, by: Move) {
        if self.moves[need.index()].is_none() {
            self.moves[need.index()] = Some(by);
            self.reached.push(need);
        }
    }

    /// Whether a cover's search for a missing hop came to `need` by taking or dropping the hop that
    /// leaves the need's cell in the direction `way`. A hop into a hole does not count.
    #[inline]
    pub(super) fn came_along(&self, need: Need, way: Way) -> bool {
        match self.move_to(need) {
            Some(Move::Take(by) | Move::Drop(by) | Move::Vanish(by)) => by == opposite(way),
            _ => false,
        }
    }

    /// Forgets all but the first `len` nodes that a cover's searches for missing hops have reached.
    /// The forgotten ones are counted as work that is yet to be charged to the budget.
    pub(super) fn truncate(&mut self, len: usize) {
        self.unpaid += self.reached.len() - len;
        for need in self.reached.drain(len..) {
            self.moves[need.index()] = None;
        }
    }

    /// Charges `budget` for the nodes that a cover's searches for missing hops have reached and
    /// then forgotten since the last call.
    pub(super) fn pay(&mut self, budget: &mut WorkBudget<'_>) -> Result<(), Stopped> {
        let marks = std::mem::take(&mut self.unpaid);
        budget.spend(WORK_PER_PAYMENT + WORK_PER_MARK * marks)
    }

    /// The cells that a cover's searches for missing hops have reached as lacking a hop, and have
    /// not yet forgotten. A missing hop could be passed on to any of them.
    pub(super) fn spots_with_lack(&self) -> impl Iterator<Item = Spot> {
        let lacks = self.reached.iter().filter(|need| !need.must_drop());
        lacks.map(|need| need.spot())
    }

    /// Records which spots are `crowded`, in place of any that were recorded before. Crowded cells
    /// have too few possible hops to go round: a missing hop can be passed from one to another, but
    /// not supplied without changing a cell or a hole.
    pub(super) fn set_crowded(&mut self, crowded: &[Spot]) {
        self.is_crowded = vec![false; self.moves.len() / 2];
        for &spot in crowded {
            self.is_crowded[spot as usize] = true;
        }
    }

    /// Whether `spot` was in the last list given to [`Self::set_crowded`], of the cells that have
    /// too few possible hops to go round.
    #[inline]
    pub(super) fn is_crowded(&self, spot: Spot) -> bool {
        self.is_crowded.get(spot as usize) == Some(&true)
    }
}
