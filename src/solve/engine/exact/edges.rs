//! Which hops are taken, dropped or still open, and what follows from that nearby.
//!
//! With [the hub](crate::search::Goal), every node takes exactly two edges, and no loop may close early.

use crate::search::{CellGraph, Goal, HubEdge, Node, Stopped, WorkBudget};

pub(crate) type Edge = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Open,
    Taken,
    Dropped,
}

/// Why drawing consequences broke off.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    /// The choices so far are impossible, as was found at this node.
    Conflict(Node),
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// An edge, seen from one of its nodes.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) to: Node,
    pub(crate) edge: Edge,
}

#[derive(Clone, Copy)]
pub(crate) struct Degree {
    pub(crate) taken: u32,
    pub(crate) open: u32,
    /// The far end of the path of taken edges that ends here; the node itself if there is none.
    pub(crate) far_end: Node,
}

pub(crate) struct Edges {
    /// A node's links run from `bounds[node]` up to the next bound.
    bounds: Vec<u32>,
    links: Vec<Link>,
    /// For each edge, 16 times its lower node, plus its place among that node's links.
    lower_ends: Vec<u32>,
    pub(crate) states: Vec<State>,
    pub(crate) nodes: Vec<Degree>,
    taken: usize,
    /// Each edge decided, with the far_ends that its two nodes had.
    trail: Vec<(Edge, [Node; 2])>,
    unsettled: Vec<Node>,
}

impl Edges {
    /// A node's links come in the order of its neighbours, and then the one to the hub.
    pub(super) fn new(
        graph: &CellGraph,
        goal: Goal<'_>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        let hub = graph.len() as Node;
        let has_hub = |node: Node| goal.hub_edge(node) != HubEdge::Never;
        let mut nodes = Vec::with_capacity(graph.len() + 1);
        nodes.extend(graph.nodes().map(|node| Degree {
            taken: 0,
            open: graph.neighbours(node).len() as u32 + u32::from(has_hub(node)),
            far_end: node,
        }));
        nodes.push(Degree {
            taken: 0,
            open: graph.nodes().filter(|&node| has_hub(node)).count() as u32,
            far_end: hub,
        });
        let mut bounds = vec![0];
        bounds.extend(nodes.iter().scan(0, |total, node| {
            *total += node.open;
            Some(*total)
        }));

        let link_count = bounds[nodes.len()] as usize;
        let (mut links, mut lower_ends) = (
            Vec::<Link>::with_capacity(link_count),
            Vec::with_capacity(link_count / 2),
        );
        for node in graph.nodes() {
            budget.spend(16)?;
            for (place, to) in (0..).zip(
                graph
                    .neighbours(node)
                    .iter()
                    .copied()
                    .chain(has_hub(node).then_some(hub)),
            ) {
                let back = (to < node).then(|| {
                    links[bounds[to as usize] as usize..]
                        .iter()
                        .find(|link| link.to == node)
                });
                let edge = back
                    .flatten()
                    .map_or(lower_ends.len() as Edge, |link| link.edge);
                lower_ends.extend((to > node).then_some(16 * node + place));
                links.push(Link { to, edge });
            }
        }
        for node in graph.nodes().filter(|&node| has_hub(node)) {
            links.push(Link {
                to: node,
                ..links[bounds[node as usize + 1] as usize - 1]
            });
        }
        let states = budget.filled(lower_ends.len(), State::Open)?;
        // Any other node has nothing to settle yet.
        let unsettled = (0..=hub)
            .filter(|&node| nodes[node as usize].open <= 2)
            .collect();
        Ok(Self {
            bounds,
            links,
            lower_ends,
            states,
            nodes,
            taken: 0,
            trail: Vec::new(),
            unsettled,
        })
    }

    pub(crate) fn hub(&self) -> Node {
        self.nodes.len() as Node - 1
    }

    #[inline]
    pub(crate) fn links(&self, node: Node) -> &[Link] {
        &self.links[self.bounds[node as usize] as usize..self.bounds[node as usize + 1] as usize]
    }

    /// The two nodes of an edge, the lower first.
    #[inline]
    pub(super) fn ends(&self, edge: Edge) -> [Node; 2] {
        let (node, place) = (
            self.lower_ends[edge as usize] / 16,
            self.lower_ends[edge as usize] % 16,
        );
        [
            node,
            self.links[(self.bounds[node as usize] + place) as usize].to,
        ]
    }

    #[inline]
    pub(crate) fn state(&self, edge: Edge) -> State {
        self.states[edge as usize]
    }

    pub(crate) fn links_that_are(&self, node: Node, state: State) -> impl Iterator<Item = Link> {
        self.links(node)
            .iter()
            .copied()
            .filter(move |link| self.state(link.edge) == state)
    }

    pub(crate) fn between(&self, a: Node, b: Node) -> Option<Edge> {
        // The hub is the last node, and the only one with many links.
        self.links(a.min(b))
            .iter()
            .find(|link| link.to == a.max(b))
            .map(|link| link.edge)
    }

    pub(super) fn open(&self) -> usize {
        self.states.len() - self.trail.len()
    }

    /// The edges decided after the first `count`.
    pub(super) fn decided_since(&self, count: usize) -> impl Iterator<Item = Edge> {
        self.trail[count..].iter().map(|&(edge, _)| edge)
    }

    /// The number of edges decided, which [`Self::undo_to`] can return to.
    pub(crate) fn decided(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn decide(&mut self, edge: Edge, state: State) -> Result<(), Halt> {
        let [a, b] = self.ends(edge);
        match self.state(edge) {
            State::Open => {}
            earlier => {
                return if earlier == state {
                    Ok(())
                } else {
                    Err(Halt::Conflict(a))
                };
            }
        }
        let far_ends = [a, b].map(|node| self.nodes[node as usize].far_end);
        let takes = state == State::Taken;
        let is_full = |node: Node| self.nodes[node as usize].taken == 2;
        if takes
            && (is_full(a) || is_full(b) || (far_ends[0] == b && self.taken + 1 < self.nodes.len()))
        {
            return Err(Halt::Conflict(a));
        }

        self.states[edge as usize] = state;
        self.trail.push((edge, far_ends));
        for node in [a, b] {
            self.nodes[node as usize].open -= 1;
            self.nodes[node as usize].taken += u32::from(takes);
            self.unsettled.push(node);
        }
        if takes {
            self.taken += 1;
            self.nodes[far_ends[0] as usize].far_end = far_ends[1];
            self.nodes[far_ends[1] as usize].far_end = far_ends[0];
            let closing = self
                .between(far_ends[0], far_ends[1])
                .filter(|&edge| self.state(edge) == State::Open);
            if let Some(closing) = closing.filter(|_| self.taken + 1 < self.nodes.len()) {
                return self.decide(closing, State::Dropped);
            }
        }
        Ok(())
    }

    /// A node with two edges drops the rest, and a node with only two left takes them.
    pub(super) fn settle(&mut self, budget: &mut WorkBudget<'_>) -> Result<(), Halt> {
        while let Some(node) = self.unsettled.pop() {
            let Degree { taken, open, .. } = self.nodes[node as usize];
            let state = match taken + open {
                0 | 1 => return Err(Halt::Conflict(node)),
                _ if open == 0 => continue,
                _ if taken == 2 => State::Dropped,
                2 => State::Taken,
                _ => continue,
            };
            budget.spend(24)?;
            for index in self.bounds[node as usize]..self.bounds[node as usize + 1] {
                let edge = self.links[index as usize].edge;
                if self.state(edge) == State::Open {
                    self.decide(edge, state)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn undo_to(&mut self, decided: usize) {
        self.unsettled.clear();
        while self.trail.len() > decided
            && let Some((edge, far_ends)) = self.trail.pop()
        {
            let was_taken =
                std::mem::replace(&mut self.states[edge as usize], State::Open) == State::Taken;
            self.taken -= usize::from(was_taken);
            for (node, far_end) in self.ends(edge).into_iter().zip(far_ends) {
                self.nodes[node as usize].open += 1;
                if was_taken {
                    self.nodes[node as usize].taken -= 1;
                    self.nodes[far_end as usize].far_end = node;
                }
            }
        }
    }

    /// The path along a loop through every node, given as the two nodes that are `beside` each.
    pub(crate) fn path_along(
        &self,
        beside: impl Fn(Node) -> [Node; 2],
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Node>, Stopped> {
        let (mut path, mut behind, mut node) = (
            Vec::with_capacity(self.nodes.len()),
            self.hub(),
            beside(self.hub())[0],
        );
        while node != self.hub() {
            budget.spend(4)?;
            path.push(node);
            let [left, right] = beside(node);
            (behind, node) = (node, if left == behind { right } else { left });
        }
        Ok(path)
    }
}
