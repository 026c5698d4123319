//! Where a path must begin and end, and how that makes it a loop.
//!
//! A *hub* is one more node, joined to every node at which the path may begin or end. A path
//! through every node is then a loop through the hub as well, in which every node takes exactly two
//! edges. The solver and the count both work on such loops.

use super::Node;

/// `None` leaves the choice to the search. With several `ends` there must be a `start`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Goal<'a> {
    pub(crate) start: Option<Node>,
    pub(crate) ends: Option<&'a [Node]>,
}

/// Whether a loop takes the edge between a node and the hub.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HubEdge {
    Never,
    Maybe,
    Always,
}

impl Goal<'_> {
    pub(crate) fn may_end_at(&self, node: Node) -> bool {
        self.ends.is_none_or(|ends| ends.contains(&node))
    }

    pub(crate) fn hub_edge(&self, node: Node) -> HubEdge {
        if self.start == Some(node) || self.ends == Some(&[node]) {
            HubEdge::Always
        } else if self.start.is_none() || self.may_end_at(node) {
            HubEdge::Maybe
        } else {
            HubEdge::Never
        }
    }

    /// The paths that one loop stands for: both directions, unless an end is fixed.
    pub(crate) fn paths_per_loop(&self) -> u64 {
        if self.start.is_none() && self.ends.is_none() {
            2
        } else {
            1
        }
    }
}
