//! Numbers the vertices of the flow network. Each node of the graph is there twice, as two *sides*:
//! a sender, which arcs leave, and a receiver, which arcs enter.

use super::edges::Link;
use crate::search::Node;

/// A vertex of the flow network, which has each node of the graph twice: `2 * node` is the node as
/// a sender of flow, and `2 * node + 1` is the node as a receiver.
pub(super) type Side = u32;

#[inline]
pub(super) fn sender(node: Node) -> Side {
    2 * node
}

#[inline]
pub(super) fn receiver(node: Node) -> Side {
    2 * node + 1
}

#[inline]
pub(super) fn is_receiver(side: Side) -> bool {
    side % 2 == 1
}

/// The node of the graph whose sender or receiver, in the flow network, is `side`.
#[inline]
pub(super) fn node_of(side: Side) -> Node {
    side / 2
}

/// The vertex of the flow network that the edge `link` joins to `side`: the neighbour's receiver if
/// `side` is a sender, and the neighbour's sender if `side` is a receiver.
#[inline]
pub(super) fn across(side: Side, link: Link) -> Side {
    2 * link.to + 1 - side % 2
}
