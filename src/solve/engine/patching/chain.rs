//! Gives a node one more edge in the cover, by a *chain*: a path of edges that are in turn added
//! and removed, and that ends at another node with room for an edge.
//!
//! ```text
//! a   b - c   d    becomes    a - b   c - d
//! ```
//!
//! The nodes at the two ends gain an edge each, and those between keep as many as they had. A
//! breadth-first search finds a shortest chain.

use super::cover::{Cover, NO_EDGE, NO_NODE};
use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::engine::exact::{Edge, Edges, Link};
use crate::support::seed::Dice;

/// A state of the search for a chain of edges that are in turn added and removed: a node, and
/// whether the chain is to add an edge there or to remove one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ChainState(u32);

impl ChainState {
    /// Stands in for the predecessor of a state that the solver has not reached, in its search for
    /// a chain of added and removed edges that gives a node one more.
    const UNREACHED: Self = Self(u32::MAX);

    #[inline]
    fn adding_at(node: Node) -> Self {
        Self(2 * node)
    }

    /// The next state of the search for a chain of edges that are in turn added and removed, when
    /// the chain goes on to the node `to`. If this state adds an edge, the next removes one, and
    /// the other way round.
    #[inline]
    fn followed_to(self, to: Node) -> Self {
        Self(2 * to + u32::from(self.is_adding()))
    }

    #[inline]
    fn node(self) -> Node {
        self.0 / 2
    }

    #[inline]
    fn is_adding(self) -> bool {
        self.0.is_multiple_of(2)
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// How the breadth-first search for a chain reached a state: from which, and along which edge.
#[derive(Clone, Copy)]
struct Arrival {
    from: ChainState,
    edge: Edge,
}

/// A request for a *chain*: a path of edges that are in turn added to the solver's cover and
/// removed from it. It names the node that is to gain an edge, and the edges and the node that the
/// chain must not touch.
#[derive(Clone, Copy)]
pub(super) struct WantedChain {
    start: Node,
    /// Edges that the chain may neither add nor remove. [`NO_EDGE`] fills a place that is not used.
    frozen_edges: [Edge; 2],
    /// A node that the chain may not go to, or [`NO_NODE`].
    barred_node: Node,
}

impl WantedChain {
    /// Asks for any chain of added and removed edges that gives the node `start` one more edge in
    /// the solver's cover.
    pub(super) fn from_node(start: Node) -> Self {
        Self {
            start,
            frozen_edges: [NO_EDGE; 2],
            barred_node: NO_NODE,
        }
    }

    /// The same request for a chain of added and removed edges, but one that leaves both of
    /// `frozen_edges` as they are.
    pub(super) fn freezing(self, frozen_edges: [Edge; 2]) -> Self {
        Self {
            frozen_edges,
            ..self
        }
    }

    /// Whether a chain of edits to the solver's cover may add or remove the edge `link`: the edge
    /// exists, `edges` has not decided it, it is not in `frozen_edges`, and it does not lead to
    /// `barred_node`.
    #[inline]
    fn may_change(&self, edges: &Edges, link: Link) -> bool {
        link.edge != NO_EDGE
            && link.to != self.barred_node
            && edges.is_open(link.edge)
            && !self.frozen_edges.contains(&link.edge)
    }
}

/// The working space of the breadth-first search for a chain: a path of edges that are in turn
/// added to a cover and removed from it, so that the nodes at its two ends gain an edge each.
#[derive(Default)]
pub(super) struct ChainSearch {
    /// For each state of the search for a chain, how the latest search reached it.
    arrivals: Vec<Arrival>,
    /// The states that the latest search for a chain reached, in order.
    queue: Vec<ChainState>,
}

impl ChainSearch {
    /// Allocates the space to search a graph of `node_count` nodes for chains of added and removed
    /// edges, with no state reached.
    pub(super) fn reset(
        &mut self,
        node_count: usize,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let unreached = Arrival {
            from: ChainState::UNREACHED,
            edge: NO_EDGE,
        };
        self.arrivals = budget.filled(2 * node_count, unreached)?;
        Ok(())
    }

    /// Gives the node that `wanted` names one more edge in `cover`, by adding and removing edges in
    /// turn along a short chain. The chain avoids the hub, the extra node that joins the path's
    /// ends, if it can. Returns whether a chain was found. A chain that comes back to an edge which
    /// it has already changed is applied only that far, and leaves some node short of an edge.
    pub(super) fn add_edge(
        &mut self,
        cover: &mut Cover,
        edges: &Edges,
        wanted: WantedChain,
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<bool, Stopped> {
        // The hub may touch every node, so a chain through it is costly to look for, and it moves
        // an end of the path for no reason. It is the last resort.
        let avoiding_hub = WantedChain {
            barred_node: edges.hub(),
            ..wanted
        };
        let mut end = self.find(cover, edges, avoiding_hub, dice, budget)?;
        if end.is_none() {
            end = self.find(cover, edges, wanted, dice, budget)?;
        }
        let Some(end) = end else { return Ok(false) };
        self.apply(cover, wanted.start, end);
        Ok(true)
    }

    /// Searches breadth first for a chain of edges, in turn added to `cover` and removed from it,
    /// that gives the node in `wanted` one more edge. Returns the chain's last state, from which
    /// the rest can be traced back through `arrivals`, or `None` if no chain is found. It does not
    /// change `cover`.
    fn find(
        &mut self,
        cover: &Cover,
        edges: &Edges,
        wanted: WantedChain,
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<ChainState>, Stopped> {
        for state in self.queue.drain(..) {
            self.arrivals[state.index()].from = ChainState::UNREACHED;
        }
        let first = ChainState::adding_at(wanted.start);
        self.arrivals[first.index()].from = first;
        self.queue.push(first);
        let mut visited = 0;
        while let Some(&state) = self.queue.get(visited) {
            visited += 1;
            let node = state.node();
            let is_adding = state.is_adding();
            let in_cover = cover.links(node);
            let links = if is_adding {
                edges.links(node)
            } else {
                &in_cover
            };
            budget.spend(2 * links.len())?;
            for &link in dice.cycle(links) {
                if !wanted.may_change(edges, link) || (is_adding && cover.has(node, link.edge)) {
                    continue;
                }
                let next = state.followed_to(link.to);
                if self.arrivals[next.index()].from != ChainState::UNREACHED {
                    continue;
                }
                self.arrivals[next.index()] = Arrival {
                    from: state,
                    edge: link.edge,
                };
                self.queue.push(next);
                // A chain that comes back to its start needs room there for its first edge too.
                let reserved = usize::from(link.to == wanted.start);
                if is_adding && cover.room(link.to) > reserved {
                    return Ok(Some(next));
                }
            }
        }
        Ok(None)
    }

    /// Adds and removes edges of `cover` in turn, along the chain that the latest search found from
    /// the node `start` to the state `end`. If the chain comes back to an edge that it has already
    /// changed, the rest of it is not applied.
    fn apply(&self, cover: &mut Cover, start: Node, end: ChainState) {
        let mut chain = self.links_backwards(start, end);
        let mut from = start;
        while let Some(added) = chain.pop() {
            let removed = chain.pop();
            let can_make_room = match removed {
                Some(removed) => cover.has(added.to, removed.edge),
                None => cover.has_room(added.to),
            };
            // A chain that goes round an odd cycle may meet its own edges again. It is then
            // followed only that far, which leaves another node short of an edge.
            if cover.has(from, added.edge) || !can_make_room {
                break;
            }
            let Some(removed) = removed else {
                cover.add(from, added);
                break;
            };
            cover.remove(added.to, removed);
            cover.add(from, added);
            from = removed.to;
        }
    }

    /// The edges of the chain that the latest search found from the node `start` to the state
    /// `end`, with the last edge first. Each link points away from `start`.
    fn links_backwards(&self, start: Node, end: ChainState) -> Vec<Link> {
        let mut links = Vec::new();
        let mut state = end;
        while state != ChainState::adding_at(start) {
            let Arrival { from, edge } = self.arrivals[state.index()];
            links.push(Link {
                to: state.node(),
                edge,
            });
            state = from;
        }
        links
    }
}
