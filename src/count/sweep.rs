//! Puts a graph's edges in the order in which a count decides them: to take each, or to skip it.
//!
//! A set of edges is a loop through every node if each node has exactly two of them, and they close
//! no shorter cycle. A *sweep* checks both rules as it goes, from the [frontier](super::frontier)
//! alone. A node gets a slot of the frontier at its first edge and gives it up after its last, so
//! the slots are far fewer than the nodes.
//!
//! The slots depend only on the order of the edges, so [`Sweep::new`] assigns them once. The exact
//! count then follows both outcomes of every [`Choice`], and the estimate follows one at random.

use super::frontier::{FRESH, FULL, Frontier, PATH_END, edges_needed, join_paths};
use super::loops::Loops;
use crate::search::{Graph, HubEdge, Node};

/// One edge of a graph, with all that a count of the graph's loops needs in order to *decide* it:
/// to *take* the edge into a loop, or to skip it. Each array has an entry for each of the edge's
/// two nodes.
pub(super) struct Choice {
    pub(super) nodes: [Node; 2],
    /// The slots of the frontier that the edge's two nodes occupy.
    pub(super) slots: [u8; 2],
    /// Whether every loop must take the edge, because it joins a fixed end of the tour to the hub.
    pub(super) is_forced: bool,
    /// For each of the edge's two nodes, the number of its edges that are decided after this one.
    pub(super) later_edges: [u32; 2],
    /// The slots in use besides this edge's own, which must all be full for the edge to close the
    /// loop. `None` while the sweep has yet to meet some node, since the loop cannot close then.
    other_slots: Option<Vec<u8>>,
}

impl Choice {
    /// Whether a count may take this edge, where `frontier` describes the edges taken so far: both
    /// of its nodes have room for another edge, and it closes no cycle except one through every
    /// node.
    #[inline]
    pub(super) fn may_take(&self, frontier: &(impl Frontier + ?Sized)) -> bool {
        let [a, b] = self.slots;
        match (frontier.code(a), frontier.code(b)) {
            (FULL, _) | (_, FULL) => false,
            (code, _) if code == PATH_END + b => self
                .other_slots
                .as_ref()
                .is_some_and(|others| others.iter().all(|&slot| frontier.code(slot) == FULL)),
            _ => true,
        }
    }

    /// Whether this edge comes late enough in a count that it could close a loop through every
    /// node. That is so if every node has at least one decided edge by then, counting this edge.
    pub(super) fn may_ever_close(&self) -> bool {
        self.other_slots.is_some()
    }

    /// Records in `frontier` that the loop being built uses this edge of the graph. The result
    /// means nothing unless [`Self::may_take`] held.
    #[inline]
    pub(super) fn take(&self, frontier: &mut (impl Frontier + ?Sized)) {
        let codes = self.slots.map(|slot| frontier.code(slot));
        let closes_loop = codes[0] == PATH_END + self.slots[1];
        if closes_loop {
            for slot in self.slots {
                frontier.set_code(slot, FULL);
            }
        } else {
            join_paths(frontier, self.slots, codes);
        }
    }

    /// Updates a count's `frontier` once this edge has been taken or skipped: frees the slot of a
    /// node that has no later edge. Returns false if either node can no longer get two edges, and
    /// `frontier` is then of no further use.
    #[inline]
    pub(super) fn finish(&self, frontier: &mut (impl Frontier + ?Sized)) -> bool {
        for side in 0..2 {
            let slot = self.slots[side];
            let later_edges = self.later_edges[side];
            let needed = u32::from(edges_needed(frontier.code(slot)));
            if later_edges == 0 {
                frontier.set_code(slot, FRESH);
            }
            if needed > later_edges {
                return false;
            }
        }
        true
    }
}

/// Every edge of a graph, in the order in which a count of the loops through all its nodes decides
/// whether a loop uses that edge.
pub(super) struct Sweep {
    pub(super) choices: Vec<Choice>,
    /// The number of nodes, including the hub if there is one.
    pub(super) node_count: usize,
    /// The number of slots that the frontier needs at its widest.
    pub(super) slot_count: usize,
}

impl Sweep {
    /// Lists the edges of `graph` for a count of `loops`. The nodes come in `order`, and each
    /// brings its edges to the nodes before it.
    ///
    /// Every node must have an edge, and fewer than 250 nodes may be partly decided at once, so
    /// that a node's code can be held in a byte. Neither condition is checked.
    pub(super) fn new(graph: impl Graph, order: &[Node], loops: Loops<'_>) -> Self {
        let hub = graph.node_count() as Node;
        let has_hub = matches!(loops, Loops::ThroughHub(_));
        let node_count = graph.node_count() + usize::from(has_hub);
        let edges = edges_in_order(graph, order, loops);
        let mut undecided = vec![0; node_count];
        for &node in edges.as_flattened() {
            undecided[node as usize] += 1;
        }

        let mut table = SlotTable::default();
        let mut choices = Vec::with_capacity(edges.len());
        for nodes in edges {
            let slots = [table.assign(nodes[0]), table.assign(nodes[1])];
            let other_slots = if table.nodes_met == node_count {
                Some(table.in_use_except(slots))
            } else {
                None
            };
            for (node, slot) in nodes.into_iter().zip(slots) {
                undecided[node as usize] -= 1;
                if undecided[node as usize] == 0 {
                    table.free(slot);
                }
            }
            choices.push(Choice {
                nodes,
                slots,
                is_forced: nodes[1] == hub && loops.hub_edge(nodes[0]) == HubEdge::Always,
                later_edges: nodes.map(|node| undecided[node as usize]),
                other_slots,
            });
        }
        Self {
            choices,
            node_count,
            slot_count: table.holders.len(),
        }
    }
}

/// Hands out the numbered slots of a count's frontier (the nodes with both decided and undecided
/// edges) while a [`Sweep`] is being built. A slot that is freed goes to a later node.
#[derive(Default)]
struct SlotTable {
    /// The node in each slot of the frontier, or `None` if the slot is free.
    holders: Vec<Option<Node>>,
    /// The number of nodes that have been given a slot so far.
    nodes_met: usize,
}

impl SlotTable {
    /// Returns the slot that `node` holds, after giving it the first free one if it has none.
    fn assign(&mut self, node: Node) -> u8 {
        if let Some(slot) = self.holders.iter().position(|&holder| holder == Some(node)) {
            return slot as u8;
        }
        self.nodes_met += 1;
        if let Some(slot) = self.holders.iter().position(Option::is_none) {
            self.holders[slot] = Some(node);
            return slot as u8;
        }
        self.holders.push(Some(node));
        (self.holders.len() - 1) as u8
    }

    fn free(&mut self, slot: u8) {
        self.holders[usize::from(slot)] = None;
    }

    /// The slots of a count's frontier that hold a partly decided node, other than the two
    /// `excluded` ones.
    fn in_use_except(&self, excluded: [u8; 2]) -> Vec<u8> {
        (0..)
            .zip(&self.holders)
            .filter(|(slot, holder)| holder.is_some() && !excluded.contains(slot))
            .map(|(slot, _)| slot)
            .collect()
    }
}

/// Lists the edges of `graph` in the order in which a count decides them: each node of `order` in
/// turn brings its edges to the nodes before it. If `loops` has a hub, an extra node that joins a
/// tour's two ends, then its edges are listed too, each with the hub as its second node.
fn edges_in_order(graph: impl Graph, order: &[Node], loops: Loops<'_>) -> Vec<[Node; 2]> {
    let hub = graph.node_count() as Node;
    let mut undecided: Vec<usize> = (0..hub).map(|node| graph.neighbors(node).count()).collect();
    let mut is_met = vec![false; graph.node_count()];
    let mut edges = Vec::new();
    for &node in order {
        is_met[node as usize] = true;
        if loops.hub_edge(node) == HubEdge::Always {
            edges.push([node, hub]);
        }
        let mut earlier: Vec<Node> = graph
            .neighbors(node)
            .filter(|&other| is_met[other as usize])
            .collect();
        // Nodes that are about to leave the frontier go first.
        earlier.sort_by_key(|&other| undecided[other as usize]);
        for other in earlier {
            edges.push([other, node]);
            for end in [other, node] {
                undecided[end as usize] -= 1;
                // An optional edge to the hub comes last of a node's edges. The others have then
                // settled whether it is needed, so it adds few states.
                if loops.hub_edge(end) == HubEdge::Maybe && undecided[end as usize] == 0 {
                    edges.push([end, hub]);
                }
            }
        }
    }
    edges
}
