//! A loop cannot pass through a graph that is in pieces, or that one node holds together.

use super::edges::{Edges, Halt, State};
use crate::search::{Node, WorkBudget};

#[derive(Default)]
pub(super) struct Cuts {
    /// The order in which each node was reached, from 1; 0 if it was not.
    order: Vec<u32>,
    /// The path of the search: a node, the least order that its subtree touches, and its next link.
    path: Vec<(Node, u32, u32)>,
}

impl Cuts {
    /// Hopcroft and Tarjan's test for a cut node, without recursion.
    pub(super) fn check(&mut self, edges: &Edges, budget: &mut WorkBudget<'_>) -> Result<(), Halt> {
        self.order.clear();
        self.order.resize(edges.nodes.len(), 0);
        self.path.clear();
        self.path.push((edges.hub(), 1, 0));
        self.order[edges.hub() as usize] = 1;
        let mut reached = 1;
        while let Some((node, low, next)) = self.path.last_mut() {
            budget.spend(6)?;
            let mut child = None;
            for link in &edges.links(*node)[*next as usize..] {
                *next += 1;
                match self.order[link.to as usize] {
                    _ if edges.state(link.edge) == State::Dropped => {}
                    0 => {
                        child = Some(link.to);
                        break;
                    }
                    order => *low = (*low).min(order),
                }
            }
            if let Some(child) = child {
                reached += 1;
                self.order[child as usize] = reached;
                self.path.push((child, reached, 0));
                continue;
            }
            let (node, low) = (*node, *low);
            self.path.pop();
            match self.path.as_mut_slice() {
                // The root's first subtree must hold everything.
                [] | [_] => break,
                [.., (parent, ..)] if low >= self.order[*parent as usize] => {
                    return Err(Halt::Conflict(node));
                }
                [.., (_, parent_low, _)] => *parent_low = low.min(*parent_low),
            }
        }
        self.order
            .iter()
            .position(|&order| order == 0)
            .map_or(Ok(()), |node| Err(Halt::Conflict(node as Node)))
    }
}
