//! The rule that all the nodes must be able to get two edges at once.
//!
//! It catches the counting arguments that a search over edges would take exponential time to find.
//! Say that every edge joins a black node to a white one, and that 5 nodes are black and 4 white.
//! The black nodes want 10 edges and the white ones can take only 8, though each node alone may
//! have plenty to choose from.
//!
//! Each edge becomes two opposite *arcs*, and each node must send flow along two arcs and receive
//! it along two:
//!
//! ```text
//!                       sender a ---> receiver b
//! a - b    becomes
//!                       sender b ---> receiver a
//! ```
//!
//! A loop gives such a flow, by using both arcs of each of its edges. So:
//!
//! - If there is no flow, there is no loop.
//! - If every flow uses an arc, its edge must be taken.
//! - If no flow uses an arc, its edge can be dropped.
//!
//! One flow is found by augmenting paths. Any other differs from it along cycles of the residual
//! graph, so an arc is the same in every flow if its ends lie in different strongly connected
//! components of that graph.

use super::components::Components;
use super::edges::{Edge, EdgeState, Edges, Halt, Link};
use super::sides::{Side, across, is_receiver, node_of, receiver, sender};
use crate::search::{Node, Stopped, WorkBudget};

/// The number of arcs along which each node must send flow, and also receive it. It is the number
/// of edges that a loop has at a node.
const FULL_LOAD: u32 = 2;

/// Stands in for the predecessor of a vertex that the search for an augmenting path has not
/// reached.
const UNREACHED: Side = Side::MAX;

/// A network flow in which each node sends a unit along two of its edges, and receives one along
/// two. If there is no such flow, no loop passes through every node. The flow is kept between
/// checks, since a few changes bring it up to date.
pub(super) struct Flow {
    /// For each edge, whether flow runs along it in each direction: first from its lower-numbered
    /// node, and then from its higher.
    is_used: Vec<[bool; 2]>,
    /// For each sender and each receiver of the flow network, how many of its arcs carry flow.
    load: Vec<u32>,
    /// For each sender and each receiver, how the latest search for an augmenting path reached it.
    arrivals: Vec<Arrival>,
    /// The senders and receivers that the latest search for an augmenting path reached, in order.
    queue: Vec<Side>,
    components: Components,
}

/// How the breadth-first search for an augmenting path reached a vertex of the flow network: from
/// which vertex, and along which edge.
#[derive(Clone, Copy)]
struct Arrival {
    from: Side,
    edge: Edge,
}

impl Flow {
    /// A flow over the graph of `edges` that uses no arc yet.
    pub(super) fn new(edges: &Edges, budget: &mut WorkBudget<'_>) -> Result<Self, Stopped> {
        let side_count = 2 * edges.node_count();
        let unreached = Arrival {
            from: UNREACHED,
            edge: 0,
        };
        let is_used = budget.filled(edges.states().len(), [false; 2])?;
        let arrivals = budget.filled(side_count, unreached)?;
        Ok(Self {
            is_used,
            load: vec![0; side_count],
            arrivals,
            queue: Vec::new(),
            components: Components::default(),
        })
    }

    /// In how many of its two directions `edge` carries flow.
    pub(super) fn arcs_in_use(&self, edge: Edge) -> u32 {
        self.is_used[edge as usize].into_iter().map(u32::from).sum()
    }

    /// Updates the network flow to agree with the edges that `edges` has decided. Then marks an
    /// edge as taken if every valid flow uses one of its two directions, and as dropped if no valid
    /// flow uses one of them. Fails with a conflict if no flow gives every node two edges.
    pub(super) fn deduce(
        &mut self,
        edges: &mut Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Halt> {
        self.fit_to_decided_edges(edges, budget)?;
        for node in 0..edges.node_count() as Node {
            while self.load[sender(node) as usize] < FULL_LOAD {
                self.augment(edges, node, budget)?;
            }
        }
        let is_used = &self.is_used;
        let is_arc = |side, link| is_residual(edges, is_used, side, link);
        self.components.find(edges, is_arc, budget)?;
        self.decide_fixed_arcs(edges, budget)
    }

    /// Makes the flow use both directions of each taken edge and neither of a dropped one. An
    /// undecided edge loses the flow in a direction if that would make a node send, or receive,
    /// more than two units.
    fn fit_to_decided_edges(
        &mut self,
        edges: &Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        for (both_sides, degree) in self.load.chunks_exact_mut(2).zip(edges.degrees()) {
            both_sides.fill(degree.taken());
        }
        for ((arcs, &state), edge) in self.is_used.iter_mut().zip(edges.states()).zip(0..) {
            budget.spend(2)?;
            if state != EdgeState::Open {
                *arcs = [state == EdgeState::Taken; 2];
                continue;
            }
            let [a, b] = edges.ends(edge);
            for (is_used, (from, to)) in arcs.iter_mut().zip([(a, b), (b, a)]) {
                let from = sender(from) as usize;
                let to = receiver(to) as usize;
                *is_used &= self.load[from] < FULL_LOAD && self.load[to] < FULL_LOAD;
                self.load[from] += u32::from(*is_used);
                self.load[to] += u32::from(*is_used);
            }
        }
        Ok(())
    }

    /// Makes `node` send flow along one more arc, by a breadth-first search for an augmenting path
    /// to a node that receives fewer than two units. Fails with a conflict if there is no such
    /// path.
    fn augment(
        &mut self,
        edges: &Edges,
        node: Node,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Halt> {
        for side in self.queue.drain(..) {
            self.arrivals[side as usize].from = UNREACHED;
        }
        let source = sender(node);
        self.arrivals[source as usize].from = source;
        self.queue.push(source);
        let mut visited = 0;
        while let Some(&side) = self.queue.get(visited) {
            visited += 1;
            let links = edges.links(node_of(side));
            budget.spend(links.len())?;
            for &link in links {
                let next = across(side, link);
                if self.arrivals[next as usize].from != UNREACHED
                    || !is_residual(edges, &self.is_used, side, link)
                {
                    continue;
                }
                self.arrivals[next as usize] = Arrival {
                    from: side,
                    edge: link.edge,
                };
                self.queue.push(next);
                if is_receiver(next) && self.load[next as usize] < FULL_LOAD {
                    self.flip_path(source, next);
                    return Ok(());
                }
            }
        }
        Err(Halt::Conflict(node))
    }

    /// Sends one more unit of flow along the augmenting path that was just found from `source` to
    /// `sink`, by swapping which of the path's arcs are used.
    fn flip_path(&mut self, source: Side, sink: Side) {
        self.load[sink as usize] += 1;
        self.load[source as usize] += 1;
        let mut side = sink;
        while side != source {
            let Arrival { from, edge } = self.arrivals[side as usize];
            self.is_used[edge as usize][arc_index(from, node_of(side))] ^= true;
            side = from;
        }
    }

    /// Decides each undecided edge that has a direction which every valid flow uses, or which none
    /// uses. The edge is taken in the first case, and dropped in the second. The residual graph's
    /// components must be up to date. Fails with a conflict if an edge cannot be taken.
    fn decide_fixed_arcs(
        &self,
        edges: &mut Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Halt> {
        for (edge, arcs) in (0..).zip(&self.is_used) {
            budget.spend(2)?;
            if !edges.is_open(edge) {
                continue;
            }
            let [a, b] = edges.ends(edge);
            for (&is_used, (from, to)) in arcs.iter().zip([(a, b), (b, a)]) {
                // An arc can change only if it lies on a cycle of the residual graph.
                if edges.is_open(edge) && !self.components.are_same(sender(from), receiver(to)) {
                    let state = if is_used {
                        EdgeState::Taken
                    } else {
                        EdgeState::Dropped
                    };
                    edges.decide(edge, state)?;
                }
            }
        }
        Ok(())
    }
}

/// Which of an edge's two arcs joins `side`, a sender or a receiver, to the node `neighbour`: 0 for
/// the arc that leaves the lower-numbered node, and 1 for the arc that leaves the higher.
#[inline]
fn arc_index(side: Side, neighbour: Node) -> usize {
    let is_higher = node_of(side) > neighbour;
    let is_sender = !is_receiver(side);
    usize::from(is_higher == is_sender)
}

/// Whether the residual graph of the flow `is_used` has an arc out of `side` along `link`. The edge
/// must be undecided, and its arc must be unused if `side` is a sender, or used if it is a
/// receiver.
#[inline]
fn is_residual(edges: &Edges, is_used: &[[bool; 2]], side: Side, link: Link) -> bool {
    edges.is_open(link.edge)
        && is_used[link.edge as usize][arc_index(side, link.to)] == is_receiver(side)
}
