use super::exact::{Edge, Edges, Link, State};
use crate::search::{Node, Stopped, WorkBudget};

/// In place of a node or an edge.
pub(super) const NONE: u32 = u32::MAX;
const NO_LINK: Link = Link {
    to: NONE,
    edge: NONE,
};

/// Up to two edges for each node. Once each has two, they make loops that cover the graph.
#[derive(Default)]
pub(super) struct Cover(pub(super) Vec<[Link; 2]>);

impl Cover {
    pub(super) fn empty(nodes: usize, budget: &mut WorkBudget<'_>) -> Result<Self, Stopped> {
        budget.filled(nodes, [NO_LINK; 2]).map(Self)
    }

    pub(super) fn has_room(&self, node: Node) -> bool {
        self.has(node, NONE)
    }

    #[inline]
    pub(super) fn has(&self, node: Node, edge: Edge) -> bool {
        self.0[node as usize].iter().any(|link| link.edge == edge)
    }

    fn replace(&mut self, node: Node, old: Edge, new: Link) {
        let links = &mut self.0[node as usize];
        links[usize::from(links[0].edge != old)] = new;
    }

    pub(super) fn join(&mut self, node: Node, link: Link) {
        self.replace(node, NONE, link);
        self.replace(link.to, NONE, Link { to: node, ..link });
    }

    pub(super) fn part(&mut self, node: Node, link: Link) {
        self.replace(node, link.edge, NO_LINK);
        self.replace(link.to, link.edge, NO_LINK);
    }

    /// The edges of a node that the cover has and could give up.
    pub(super) fn loose<'a>(
        &self,
        edges: &'a Edges,
        node: Node,
    ) -> impl Iterator<Item = Link> + use<'a> {
        self.0[node as usize]
            .into_iter()
            .filter(|link| link.edge != NONE && edges.state(link.edge) == State::Open)
    }
}
