//! Where a path must begin and end, and how that makes it a loop.
//!
//! A *hub* is one more node, joined to every node at which the path may begin or end. A path
//! through every node is then a loop through the hub as well, in which every node takes exactly two
//! edges. The solver and the count both work on such loops.
//!
//! A request's `Wanted` names cells and may ask for a loop. A search knows only nodes, and a
//! [`Goal`] puts a loop as a start with a set of ends: the start's neighbours.

use super::Node;

/// The nodes at which a path through every node of a graph may begin and end.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Goal<'a> {
    /// The first node of the path. `None` allows any.
    pub(crate) start: Option<Node>,
    /// The nodes at which the path may end. `None` allows any. If there are several, `start` must
    /// be given.
    pub(crate) ends: Option<&'a [Node]>,
}

/// Whether a loop takes the edge between a node and the *hub*, the extra node that joins the two
/// ends of a path. In other words, whether the node is an end of the path.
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

    /// Whether `node` is never, maybe or always an end of a path that meets this goal.
    pub(crate) fn hub_edge(&self, node: Node) -> HubEdge {
        if self.start == Some(node) || self.ends == Some(&[node]) {
            HubEdge::Always
        } else if self.start.is_none() || self.may_end_at(node) {
            HubEdge::Maybe
        } else {
            HubEdge::Never
        }
    }

    /// The number of paths that one counted loop stands for, when an extra node joins each path's
    /// ends into a loop. It is 2, one for each direction, if this goal restricts neither end, and
    /// otherwise 1.
    pub(crate) fn paths_per_loop(&self) -> u64 {
        if self.start.is_none() && self.ends.is_none() {
            2
        } else {
            1
        }
    }
}
