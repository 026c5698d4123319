//! The rule that a loop cannot pass through a graph that is in pieces, or that one node holds
//! together.
//!
//! ```text
//! a       d
//! | \   / |      A loop through all five would have to pass
//! |   c   |      through the cut node c twice.
//! | /   \ |
//! b       e
//! ```
//!
//! This is Hopcroft and Tarjan's test. A depth-first search numbers the nodes as it reaches them.
//! A node is a cut node if the subtree of one of its children has no edge to an earlier node.

use super::edges::{EdgeState, Edges, Halt};
use crate::search::{Node, WorkBudget};

/// The number of a node that the solver's depth-first search for a cut node has not reached. The
/// others count from 1.
const UNREACHED: u32 = 0;

/// The working space of the test for a cut node, which is kept from call to call to save
/// allocating it.
#[derive(Default)]
pub(super) struct Cuts {
    /// For each node, its number in the order that the depth-first search reached the nodes.
    order: Vec<u32>,
    stack: Vec<Frame>,
}

/// A node on the stack of the depth-first search for a cut node.
struct Frame {
    node: Node,
    /// The least number, in order of discovery, of any node that the subtree of `node` is so far
    /// known to have an edge to.
    low: u32,
    /// The index, among the edges of `node`, of the next one to follow.
    next_link: u32,
}

impl Cuts {
    /// Fails with a conflict if the graph, without its dropped edges, is disconnected or has a cut
    /// node. No loop could then pass through every node.
    pub(super) fn check(&mut self, edges: &Edges, budget: &mut WorkBudget<'_>) -> Result<(), Halt> {
        self.order.clear();
        self.order.resize(edges.node_count(), UNREACHED);
        self.stack.clear();
        let mut reached = 1;
        self.enter(edges.hub(), reached);
        while let Some(frame) = self.stack.last_mut() {
            budget.spend(6)?;
            if let Some(child) = frame.next_child(edges, &self.order) {
                reached += 1;
                self.enter(child, reached);
                continue;
            }
            let Frame { node, low, .. } = *frame;
            self.stack.pop();
            // The search ends on coming back to the root, whose first subtree must hold every node.
            let [_root, .., parent] = self.stack.as_mut_slice() else {
                break;
            };
            if low >= self.order[parent.node as usize] {
                return Err(Halt::Conflict(node));
            }
            parent.low = low.min(parent.low);
        }
        match self.order.iter().position(|&order| order == UNREACHED) {
            Some(cut_off) => Err(Halt::Conflict(cut_off as Node)),
            None => Ok(()),
        }
    }

    /// Pushes `node` on the stack of the depth-first search, and numbers it `order`.
    #[inline]
    fn enter(&mut self, node: Node, order: u32) {
        self.order[node as usize] = order;
        self.stack.push(Frame {
            node,
            low: order,
            next_link: 0,
        });
    }
}

impl Frame {
    /// Goes on through the edges of this frame's node that are not dropped, and returns the next
    /// neighbour that the depth-first search has not reached, or `None` if there is no more.
    /// `order` numbers the nodes that have been reached. `low` is lowered to the least such number
    /// among the neighbours that are skipped.
    #[inline]
    fn next_child(&mut self, edges: &Edges, order: &[u32]) -> Option<Node> {
        for link in &edges.links(self.node)[self.next_link as usize..] {
            self.next_link += 1;
            if edges.state(link.edge) == EdgeState::Dropped {
                continue;
            }
            match order[link.to as usize] {
                UNREACHED => return Some(link.to),
                reached_at => self.low = self.low.min(reached_at),
            }
        }
        None
    }
}
