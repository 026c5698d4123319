//! Decides the hops one at a time, remembering only the *frontier*: the nodes that have both
//! decided and undecided hops. The exact count and the estimate both follow a sweep.
//!
//! What is counted is loops, to which [the hub](crate::search::Goal) reduces paths.

use crate::search::{Goal, Graph, HubEdge, Node};

/// Each node of the frontier has a numbered *slot*, which holds a *code* for the edges that it has taken:
/// none, both, or one. With one, it is the end of a partial path, and its code is `PATH_END` plus the slot of
/// that path's other end.
pub(super) const FRESH: u8 = 0;
pub(super) const FULL: u8 = 1;
pub(super) const PATH_END: u8 = 2;

/// A code for each slot of the frontier.
pub(super) trait Frontier {
    fn code(&self, slot: u8) -> u8;
    fn set_code(&mut self, slot: u8, code: u8);
}

/// The edges that a node with this code has yet to take.
#[inline]
pub(super) fn need(code: u8) -> u8 {
    u8::from(code != FULL) + u8::from(code == FRESH)
}

/// Makes one partial path of the two that end at `slots`, which have `codes`.
#[inline(always)]
pub(super) fn join(frontier: &mut (impl Frontier + ?Sized), slots: [u8; 2], codes: [u8; 2]) {
    let far = |end: usize| {
        std::hint::select_unpredictable(
            codes[end] < PATH_END,
            slots[end],
            codes[end].wrapping_sub(PATH_END),
        )
    };
    slots
        .into_iter()
        .for_each(|slot| frontier.set_code(slot, FULL));
    frontier.set_code(far(0), PATH_END + far(1));
    frontier.set_code(far(1), PATH_END + far(0));
}

/// What is counted: a goal's paths, as loops through the hub, or with `None` the graph's own loops.
pub(super) type Loops<'a> = Option<Goal<'a>>;

/// The loops behind the tours of a graph of so many nodes, and the tours that each stands for.
/// If both ends are given, it is for the caller to see that a closed tour can have them.
pub(super) fn loops_of_tours(
    [start, end]: &[Option<Node>; 2],
    closed: bool,
    nodes: usize,
) -> (Loops<'_>, u64) {
    let goal = Goal {
        start: *start,
        ends: end.as_ref().map(std::slice::from_ref),
    };
    match (start, end) {
        (None, None) if closed => (None, 2 * nodes as u64),
        (None, _) | (_, None) if closed => (None, 2),
        _ => (Some(goal), goal.paths_per_loop()),
    }
}

/// One edge to decide.
pub(super) struct Choice {
    pub(super) nodes: [Node; 2],
    pub(super) slots: [u8; 2],
    pub(super) forced: bool,
    /// The edges of each node that come later.
    pub(super) later: [u32; 2],
    /// Once every node has been met: the other slots in use, which must be full for the loop to close.
    others: Option<Vec<u8>>,
}

impl Choice {
    /// Whether both nodes have room, and the edge closes no loop but the whole one.
    #[inline]
    pub(super) fn may_take(&self, frontier: &(impl Frontier + ?Sized)) -> bool {
        let [a, b] = self.slots;
        match (frontier.code(a), frontier.code(b)) {
            (FULL, _) | (_, FULL) => false,
            (code, _) if code == PATH_END + b => self
                .others
                .as_ref()
                .is_some_and(|others| others.iter().all(|&slot| frontier.code(slot) == FULL)),
            _ => true,
        }
    }

    pub(super) fn may_ever_close(&self) -> bool {
        self.others.is_some()
    }

    #[inline]
    pub(super) fn take(&self, frontier: &mut (impl Frontier + ?Sized)) {
        let codes = self.slots.map(|slot| frontier.code(slot));
        if codes[0] == PATH_END + self.slots[1] {
            self.slots
                .into_iter()
                .for_each(|slot| frontier.set_code(slot, FULL));
        } else {
            join(frontier, self.slots, codes);
        }
    }

    /// Whether both nodes can still get their edges. A node that has no more frees its slot.
    #[inline]
    pub(super) fn finish(&self, frontier: &mut (impl Frontier + ?Sized)) -> bool {
        self.slots.into_iter().zip(self.later).all(|(slot, later)| {
            let is_possible = u32::from(need(frontier.code(slot))) <= later;
            if later == 0 {
                frontier.set_code(slot, FRESH);
            }
            is_possible
        })
    }
}

pub(super) struct Sweep {
    pub(super) choices: Vec<Choice>,
    /// The nodes, with the hub if there is one.
    pub(super) nodes: usize,
    pub(super) slots: usize,
}

impl Sweep {
    /// Meets the nodes in `order`. Every node must have an edge, and the frontier must stay under 250.
    pub(super) fn new(graph: impl Graph, order: &[Node], loops: Loops<'_>) -> Self {
        let hub = graph.node_count() as Node;
        let edges = edges_in_order(graph, order, loops);
        let nodes = graph.node_count() + usize::from(loops.is_some());
        let mut later = vec![0; nodes];
        edges
            .as_flattened()
            .iter()
            .for_each(|&node| later[node as usize] += 1);

        let (mut holders, mut met): (Vec<Option<Node>>, usize) = (Vec::new(), 0);
        let choice = |ends: [Node; 2]| {
            let slots = ends.map(|node| {
                later[node as usize] -= 1;
                let slot = holders
                    .iter()
                    .position(|&holder| holder == Some(node))
                    .unwrap_or_else(|| {
                        met += 1;
                        holders
                            .iter()
                            .position(Option::is_none)
                            .unwrap_or(holders.len())
                    });
                holders.resize(holders.len().max(slot + 1), None);
                holders[slot] = Some(node);
                slot as u8
            });
            let in_use = (0..)
                .zip(&holders)
                .filter(|(slot, holder)| holder.is_some() && !slots.contains(slot));
            let others = (met == nodes).then(|| in_use.map(|(slot, _)| slot).collect());
            let later = ends.map(|node| later[node as usize]);
            for (slot, _) in slots
                .into_iter()
                .zip(later)
                .filter(|&(_, later)| later == 0)
            {
                holders[usize::from(slot)] = None;
            }
            let forced = ends[1] == hub
                && loops.is_some_and(|goal| goal.hub_edge(ends[0]) == HubEdge::Always);
            Choice {
                nodes: ends,
                slots,
                forced,
                later,
                others,
            }
        };
        let choices = edges.into_iter().map(choice).collect();
        Self {
            choices,
            nodes,
            slots: holders.len(),
        }
    }
}

/// Each node in turn decides its edges to the nodes before it.
fn edges_in_order(graph: impl Graph, order: &[Node], loops: Loops<'_>) -> Vec<[Node; 2]> {
    let hub = graph.node_count() as Node;
    let mut undecided: Vec<usize> = (0..hub).map(|node| graph.neighbors(node).count()).collect();
    let mut is_met = vec![false; graph.node_count()];
    let mut edges = Vec::new();
    let hub_edge = |node: Node| loops.map_or(HubEdge::Never, |goal| goal.hub_edge(node));
    for &node in order {
        is_met[node as usize] = true;
        edges.extend((hub_edge(node) == HubEdge::Always).then_some([node, hub]));
        // Nodes that are about to leave the frontier go first.
        let mut earlier: Vec<Node> = graph
            .neighbors(node)
            .filter(|&other| is_met[other as usize])
            .collect();
        earlier.sort_by_key(|&other| undecided[other as usize]);
        for other in earlier {
            edges.push([other, node]);
            for end in [other, node] {
                undecided[end as usize] -= 1;
                // Deciding a free end last of all leaves it no choice, so it adds few states.
                edges.extend(
                    (hub_edge(end) == HubEdge::Maybe && undecided[end as usize] == 0)
                        .then_some([end, hub]),
                );
            }
        }
    }
    edges
}
