//! What a partly filled board *needs*, and the *routes* that could meet each need. Every deduction
//! compares the routes of a few needs.
//!
//! Here the numbers are on the board, and the letters are free cells:
//!
//! ```text
//! need                              its routes
//! Onward    6 must lead on to 7     6-a     6-b
//! Gap       3 must lead to 6        3-c-d-6     3-c-e-6
//! Through   f must be visited       f-g     f-9
//! ```
//!
//! Both routes of the gap go first to `c`, so 4 goes there. Steps count from 0
//! throughout the code, and from 1 only in the words that a person reads.

use smallvec::{SmallVec, smallvec};

use crate::search::Node;

/// The most routes that the reason for one deduction may ask a person to check.
pub(super) const MAX_ROUTES: usize = 8;

/// The most hops that a route may have in the reason for a deduction.
pub(super) const MAX_HOPS: usize = 5;

/// A short path of hops that could be part of a puzzle's solution, as its nodes with both ends.
pub(super) type Route = SmallVec<[Node; MAX_HOPS + 1]>;

/// A step of a puzzle, counted from 0, and the node of the cell that it goes in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub(super) step: usize,
    pub(super) node: Node,
}

/// One local requirement that every solution of a partly filled puzzle must meet, by one of a few
/// short routes. Its steps count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// The unknown step `to` needs a free cell a hop from the known step `from`, which is the step
    /// just before or just after it.
    Onward { from: usize, to: usize },
    /// The known steps `from` and `to`, with no known step between them, need to be joined by a
    /// route over free cells.
    Gap { from: usize, to: usize },
    /// The free cell with this node needs a way in and another way out. Each of its routes is a
    /// single hop from the cell.
    Through(Node),
}

impl Need {
    /// The missing steps that any route which meets this requirement of a puzzle would place, each
    /// paired with the index in the route of the cell that it would go in.
    pub(super) fn unknown_steps(self) -> impl Iterator<Item = (usize, usize)> {
        let steps = match self {
            Self::Onward { to, .. } => to..to + 1,
            Self::Gap { from, to } => from + 1..to,
            Self::Through(_) => 0..0,
        };
        steps.zip(1..)
    }

    /// The number of hops in each route that could meet this requirement of a puzzle: 3 if step 3
    /// must lead to step 6.
    pub(super) fn hops(self) -> usize {
        match self {
            Self::Gap { from, to } => to - from,
            Self::Onward { .. } | Self::Through(_) => 1,
        }
    }

    /// The placed steps that this requirement of a puzzle is about: the one that its routes lead on
    /// from, or the two that they join. A need for a way through a cell has none.
    pub(super) fn anchors(self) -> SmallVec<[usize; 2]> {
        match self {
            Self::Onward { from, .. } => smallvec![from],
            Self::Gap { from, to } => smallvec![from, to],
            Self::Through(_) => smallvec![],
        }
    }

    /// The first missing step that all of `routes` put in the same cell, with that cell. `routes`
    /// are ways to meet this requirement of a puzzle. Returns `None` if they agree on no step, or
    /// there are no routes.
    pub(super) fn agreed_by<'r>(
        self,
        routes: impl Iterator<Item = &'r Route> + Clone,
    ) -> Option<Placement> {
        let first = routes.clone().next()?;
        for (step, index) in self.unknown_steps() {
            let node = first[index];
            if routes.clone().all(|route| route[index] == node) {
                return Some(Placement { step, node });
            }
        }
        None
    }
}
