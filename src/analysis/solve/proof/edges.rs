//! Which hops are taken, dropped or still open, and what follows from that nearby.
//!
//! A *hub* joins the cells where the path may begin or end, which turns the path into a loop. Then
//! every node takes exactly two edges, and no loop may close early.

use crate::search::{Goal, Graph, Node};

pub(super) type Edge = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Taken,
    Dropped,
}

/// The node at which the choices so far were found to be impossible.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict(pub(super) Node);

/// An edge, seen from one of its nodes.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) to: Node,
    pub(super) edge: Edge,
}

#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) taken: u32,
    pub(super) open: u32,
    /// The far end of the run of taken edges that ends here; the node itself if there is none.
    pub(super) mate: Node,
}

pub(super) struct Edges {
    /// A node's links run from `bounds[node]` up to the next bound.
    bounds: Vec<u32>,
    links: Vec<Link>,
    pub(super) ends: Vec<[Node; 2]>,
    pub(super) states: Vec<State>,
    pub(super) nodes: Vec<Tally>,
    taken: usize,
    /// Each edge decided, with the mates that its two nodes had.
    trail: Vec<(Edge, [Node; 2])>,
    unsettled: Vec<Node>,
}

impl Edges {
    /// `goal` may leave the start free only if it leaves the end free too.
    pub(super) fn new(graph: &Graph, goal: Goal<'_>) -> Self {
        let hub = graph.len() as Node;
        let hops =
            graph.nodes().flat_map(|node| graph.neighbours(node).iter().map(move |&other| [node, other]));
        let to_hub = graph.nodes().filter(|&node| goal.start == Some(node) || goal.may_end_at(node));
        let ends: Vec<[Node; 2]> =
            hops.filter(|[a, b]| a < b).chain(to_hub.map(|node| [node, hub])).collect();

        let mut nodes: Vec<Tally> = (0..=hub).map(|mate| Tally { taken: 0, open: 0, mate }).collect();
        ends.as_flattened().iter().for_each(|&node| nodes[node as usize].open += 1);
        let mut bounds = vec![0];
        bounds.extend(nodes.iter().scan(0, |total, node| {
            *total += node.open;
            Some(*total)
        }));
        let (mut links, mut next) = (vec![Link { to: 0, edge: 0 }; 2 * ends.len()], bounds.clone());
        for (edge, &[a, b]) in (0..).zip(&ends) {
            for (from, to) in [(a, b), (b, a)] {
                links[next[from as usize] as usize] = Link { to, edge };
                next[from as usize] += 1;
            }
        }
        let states = vec![State::Open; ends.len()];
        Self {
            bounds,
            links,
            ends,
            states,
            nodes,
            taken: 0,
            trail: Vec::new(),
            unsettled: (0..=hub).collect(),
        }
    }

    pub(super) fn hub(&self) -> Node {
        self.nodes.len() as Node - 1
    }

    #[inline]
    pub(super) fn links(&self, node: Node) -> &[Link] {
        &self.links[self.bounds[node as usize] as usize..self.bounds[node as usize + 1] as usize]
    }

    #[inline]
    pub(super) fn state(&self, edge: Edge) -> State {
        self.states[edge as usize]
    }

    pub(super) fn links_that_are(&self, node: Node, state: State) -> impl Iterator<Item = Link> {
        self.links(node).iter().copied().filter(move |link| self.state(link.edge) == state)
    }

    pub(super) fn between(&self, a: Node, b: Node) -> Option<Edge> {
        // The hub is the last node, and the only one with many links.
        self.links(a.min(b)).iter().find(|link| link.to == a.max(b)).map(|link| link.edge)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.taken == self.nodes.len()
    }

    /// The number of edges decided, which [`Self::undo_to`] can return to.
    pub(super) fn decided(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn decide(&mut self, edge: Edge, state: State) -> Result<(), Conflict> {
        let [a, b] = self.ends[edge as usize];
        match self.state(edge) {
            State::Open => {}
            earlier => return if earlier == state { Ok(()) } else { Err(Conflict(a)) },
        }
        let mates = [a, b].map(|node| self.nodes[node as usize].mate);
        let takes = state == State::Taken;
        let is_full = |node: Node| self.nodes[node as usize].taken == 2;
        if takes && (is_full(a) || is_full(b) || (mates[0] == b && self.taken + 1 < self.nodes.len())) {
            return Err(Conflict(a));
        }

        self.states[edge as usize] = state;
        self.trail.push((edge, mates));
        for node in [a, b] {
            self.nodes[node as usize].open -= 1;
            self.nodes[node as usize].taken += u32::from(takes);
            self.unsettled.push(node);
        }
        if takes {
            self.taken += 1;
            self.nodes[mates[0] as usize].mate = mates[1];
            self.nodes[mates[1] as usize].mate = mates[0];
            let closing = self.between(mates[0], mates[1]).filter(|&edge| self.state(edge) == State::Open);
            if let Some(closing) = closing.filter(|_| self.taken + 1 < self.nodes.len()) {
                return self.decide(closing, State::Dropped);
            }
        }
        Ok(())
    }

    /// A node with two edges drops the rest, and a node with only two left takes them.
    pub(super) fn settle(&mut self) -> Result<(), Conflict> {
        while let Some(node) = self.unsettled.pop() {
            let Tally { taken, open, .. } = self.nodes[node as usize];
            let state = match taken + open {
                0 | 1 => return Err(Conflict(node)),
                _ if open == 0 => continue,
                _ if taken == 2 => State::Dropped,
                2 => State::Taken,
                _ => continue,
            };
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
        for (edge, mates) in self.trail.drain(decided..).rev() {
            let was_taken = std::mem::replace(&mut self.states[edge as usize], State::Open) == State::Taken;
            self.taken -= usize::from(was_taken);
            for (node, mate) in self.ends[edge as usize].into_iter().zip(mates) {
                self.nodes[node as usize].open += 1;
                if was_taken {
                    self.nodes[node as usize].taken -= 1;
                    self.nodes[mate as usize].mate = node;
                }
            }
        }
    }

    /// The path of a complete loop, from `start`, which is next to the hub.
    pub(super) fn path_from(&self, start: Node) -> Vec<Node> {
        let onward = |&(behind, node): &(Node, Node)| {
            let next = self.links_that_are(node, State::Taken).find(|link| link.to != behind)?.to;
            (next != self.hub()).then_some((node, next))
        };
        std::iter::successors(Some((self.hub(), start)), onward).map(|(_, node)| node).collect()
    }
}
