//! Finds the strongly connected components of the flow's residual graph, by Tarjan's method with an
//! explicit stack. petgraph's would need a graph to be built at every step of the exact search.

use super::edges::{Edges, Link};
use super::sides::{Side, across, node_of};
use crate::search::{Stopped, WorkBudget};

/// The label of a vertex of the solver's flow network that Tarjan's search for strongly connected
/// components has not reached.
const UNREACHED: u32 = u32::MAX;

/// A flag for the labels in Tarjan's search. Each vertex of a finished component is labelled with
/// this plus the component's root vertex. Such a label is greater than any order of discovery, so
/// it never lowers another vertex's low-link.
const FINISHED: u32 = 1 << 31;

/// The strongly connected components of the flow's residual graph, and the working space in which
/// Tarjan's method finds them.
#[derive(Default)]
pub(super) struct Components {
    /// For each vertex, its low-link until its component is finished: the earliest order of
    /// discovery that it is known to reach. After that, [`FINISHED`] plus the component's root.
    labels: Vec<u32>,
    /// Tarjan's stack: the vertices that have been reached and are in no finished component.
    unfinished: Vec<Side>,
    /// The path of the depth-first search, from its root to the vertex that it is at.
    path: Vec<Frame>,
    /// The number of vertices that the depth-first search has reached.
    reached: u32,
}

/// A vertex on the path of the depth-first search for strongly connected components.
struct Frame {
    side: Side,
    /// The number of vertices that the search reached before this one.
    order: u32,
    /// The index, among the edges of this vertex's node, of the next one to follow.
    next_link: u32,
}

impl Components {
    /// Whether `a` and `b` are in the same strongly connected component, as last found.
    pub(super) fn are_same(&self, a: Side, b: Side) -> bool {
        self.labels[a as usize] == self.labels[b as usize]
    }

    /// Finds the strongly connected components among the senders and receivers of the nodes that
    /// have an undecided edge. `is_arc` says whether an arc leaves a vertex along an edge.
    pub(super) fn find(
        &mut self,
        edges: &Edges,
        is_arc: impl Fn(Side, Link) -> bool,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let side_count = 2 * edges.node_count();
        self.labels.clear();
        self.labels.resize(side_count, UNREACHED);
        self.reached = 0;
        for root in 0..side_count as Side {
            if edges.degree(node_of(root)).open() == 0 {
                continue;
            }
            if self.labels[root as usize] == UNREACHED {
                self.enter(root);
            }
            while let Some(frame) = self.path.last_mut() {
                budget.spend(6)?;
                if let Some(child) = frame.next_child(edges, &is_arc, &mut self.labels) {
                    self.enter(child);
                    continue;
                }
                let Frame { side, order, .. } = *frame;
                if self.labels[side as usize] == order {
                    self.finish_component(side);
                }
                self.path.pop();
            }
        }
        Ok(())
    }

    /// Moves the depth-first search to `side`, a vertex that it has not reached before.
    #[inline]
    fn enter(&mut self, side: Side) {
        let order = self.reached;
        self.reached += 1;
        self.labels[side as usize] = order;
        self.unfinished.push(side);
        self.path.push(Frame {
            side,
            order,
            next_link: 0,
        });
    }

    /// Pops `root` and every vertex above it off Tarjan's stack, and labels them as one component.
    #[inline]
    fn finish_component(&mut self, root: Side) {
        while let Some(member) = self.unfinished.pop() {
            self.labels[member as usize] = FINISHED + root;
            if member == root {
                break;
            }
        }
    }
}

impl Frame {
    /// Goes on through the arcs out of this frame's vertex, and returns the next vertex that the
    /// depth-first search has not reached, or `None` if there is no more. This vertex's low-link in
    /// `labels` is lowered to the least label among the vertices that are skipped.
    #[inline]
    fn next_child(
        &mut self,
        edges: &Edges,
        is_arc: impl Fn(Side, Link) -> bool,
        labels: &mut [u32],
    ) -> Option<Side> {
        let side = self.side;
        for &link in &edges.links(node_of(side))[self.next_link as usize..] {
            if is_arc(side, link) {
                let next = across(side, link);
                match labels[next as usize] {
                    // `next_link` stays, so that the child's low-link is taken over on coming back.
                    UNREACHED => return Some(next),
                    label => labels[side as usize] = labels[side as usize].min(label),
                }
            }
            self.next_link += 1;
        }
        None
    }
}
