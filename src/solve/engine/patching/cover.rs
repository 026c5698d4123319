//! The edges that patching has picked so far, up to two at each node.
//!
//! `crate::cover` keeps a cover too, as a bit for each direction of hop. That cannot serve here,
//! where nodes have no rows or columns, and the hub may have an edge to every other node.

use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::engine::exact::{Edge, Edges, Link};

/// Stands in for a node where there is none, as at the far end of an edge that a node lacks in the
/// solver's cover.
pub(super) const NO_NODE: Node = Node::MAX;

/// Stands in for an edge where there is none.
pub(super) const NO_EDGE: Edge = Edge::MAX;

/// The placeholder in either of a node's two slots for an edge of the solver's cover, while that
/// slot has no edge.
const NO_LINK: Link = Link {
    to: NO_NODE,
    edge: NO_EDGE,
};

/// A set of edges with at most two at each node. Once every node has two, they form loops that
/// cover the graph.
#[derive(Default)]
pub(super) struct Cover {
    /// For each node, its two edges in the cover. An edge that it lacks is [`NO_LINK`].
    links: Vec<[Link; 2]>,
}

impl Cover {
    pub(super) fn without_edges(
        node_count: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        let links = budget.filled(node_count, [NO_LINK; 2])?;
        Ok(Self { links })
    }

    pub(super) fn node_count(&self) -> usize {
        self.links.len()
    }

    /// The two edges that the cover has at `node`. An edge that the node lacks is [`NO_EDGE`], and
    /// leads to [`NO_NODE`].
    #[inline]
    pub(super) fn links(&self, node: Node) -> [Link; 2] {
        self.links[node as usize]
    }

    /// Whether `node` has fewer than two edges in the cover.
    pub(super) fn has_room(&self, node: Node) -> bool {
        self.has(node, NO_EDGE)
    }

    /// How many more edges `node` needs in order to have two in the cover.
    #[inline]
    pub(super) fn room(&self, node: Node) -> usize {
        let links = &self.links[node as usize];
        links.iter().filter(|link| link.edge == NO_EDGE).count()
    }

    /// Whether `edge` is one of the two that the cover has at `node`.
    #[inline]
    pub(super) fn has(&self, node: Node, edge: Edge) -> bool {
        let links = &self.links[node as usize];
        links.iter().any(|link| link.edge == edge)
    }

    /// Adds the edge `link` out of `node` to the cover. Both of its ends must have room for it.
    pub(super) fn add(&mut self, node: Node, link: Link) {
        self.replace(node, NO_EDGE, link);
        self.replace(link.to, NO_EDGE, Link { to: node, ..link });
    }

    /// Removes the edge `link` out of `node` from the cover, at both of its ends.
    pub(super) fn remove(&mut self, node: Node, link: Link) {
        self.replace(node, link.edge, NO_LINK);
        self.replace(link.to, link.edge, NO_LINK);
    }

    /// Puts `new` in place of the edge `old`, which must be one of the two that the cover has at
    /// `node`. The other ends of both edges are left as they are.
    fn replace(&mut self, node: Node, old: Edge, new: Link) {
        let links = &mut self.links[node as usize];
        let index = usize::from(links[0].edge != old);
        links[index] = new;
    }

    /// The edges that the cover has at `node` and is allowed to remove: those that are still
    /// undecided in `edges`.
    pub(super) fn removable<'a>(
        &self,
        edges: &'a Edges,
        node: Node,
    ) -> impl Iterator<Item = Link> + use<'a> {
        self.links(node)
            .into_iter()
            .filter(|link| link.edge != NO_EDGE && edges.is_open(link.edge))
    }
}
