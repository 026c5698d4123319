//! Records which edges are taken, dropped or still open, and draws the consequences nearby.
//!
//! With [the hub](crate::search::Goal), a solution is one loop through every node. That gives
//! three rules. Here `=` is a taken edge and `.` an open one:
//!
//! ```text
//! a = b = c      b has two edges, so it drops b . d
//!     .
//!     d
//!
//! a . b . c      b has only two edges left, so it takes both
//!
//! a = b = c      a . c would close a loop that misses other nodes, so it is dropped
//! :.......:
//! ```
//!
//! For the third rule, each end of a path of taken edges knows the path's other end. Every decision
//! goes in an undo log, so that the search can take it back.

use crate::search::{CellGraph, Goal, HubEdge, Node, Stopped, WorkBudget};

/// The index of an undirected edge of the graph that is being searched.
pub(crate) type Edge = u32;

/// What the exact search has decided about an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeState {
    /// The edge is undecided.
    Open,
    /// The edge is in the solution.
    Taken,
    /// The edge is not in the solution.
    Dropped,
}

/// Why the exact search broke off while it was drawing the consequences of a decision.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    /// The decisions so far allow no solution. The contradiction showed at this node.
    Conflict(Node),
    /// The work budget stopped the search.
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// An entry of a node's adjacency list: one of its edges, and the neighbour that the edge leads to.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) to: Node,
    pub(crate) edge: Edge,
}

/// How many of a node's edges are taken and how many are undecided, and where the taken ones lead.
#[derive(Clone, Copy)]
pub(crate) struct Degree {
    taken: u32,
    open: u32,
    /// The other end of the path of taken edges that ends at this node, or the node itself if it
    /// has no taken edge. It is out of date while the node is in the middle of a path.
    far_end: Node,
}

impl Degree {
    /// The number of the node's edges that are taken.
    #[inline]
    pub(crate) fn taken(self) -> u32 {
        self.taken
    }

    /// The number of the node's edges that are undecided.
    #[inline]
    pub(crate) fn open(self) -> u32 {
        self.open
    }
}

/// Where an edge is found: its lower-numbered node, and its index in that node's adjacency list.
/// The two are packed in one integer to save memory.
#[derive(Clone, Copy)]
struct LowerEnd(u32);

impl LowerEnd {
    /// The factor by which a node is multiplied, to pack it with an index in its adjacency list.
    /// Only the hub, the extra node that joins the path's ends, has more edges than this, and it is
    /// never an edge's lower-numbered node.
    const LINKS_PER_NODE: u32 = 16;

    fn new(node: Node, link_index: u32) -> Self {
        Self(Self::LINKS_PER_NODE * node + link_index)
    }

    #[inline]
    fn node(self) -> Node {
        self.0 / Self::LINKS_PER_NODE
    }

    #[inline]
    fn link_index(self) -> u32 {
        self.0 % Self::LINKS_PER_NODE
    }
}

/// An entry of the undo log of edges: one edge that was taken or dropped.
struct Decision {
    edge: Edge,
    /// For each of the edge's two nodes, the other end of its path of taken edges, as that was
    /// before the decision.
    far_ends: [Node; 2],
}

/// The graph that the exact search works on, with whether each edge is taken, dropped or undecided.
/// It is a problem's graph plus the hub, an extra node that closes the path into a loop.
pub(crate) struct Edges {
    /// For each node, the index in `links` at which its adjacency list begins. One more entry marks
    /// the end of the last list.
    bounds: Vec<u32>,
    /// The adjacency lists of all the nodes, one after another.
    links: Vec<Link>,
    /// For each edge, where it is found in the adjacency list of its lower-numbered node.
    lower_ends: Vec<LowerEnd>,
    states: Vec<EdgeState>,
    degrees: Vec<Degree>,
    taken_count: usize,
    /// The undo log: every edge that is taken or dropped, in the order that they were decided.
    decisions: Vec<Decision>,
    /// The nodes whose undecided edges may now be forced, which [`Self::settle`] has yet to check.
    unsettled: Vec<Node>,
}

impl Edges {
    /// The edges of `graph`, all undecided, plus an edge to the hub from each node at which `goal`
    /// lets the path begin or end.
    pub(super) fn new(
        graph: &CellGraph,
        goal: Goal<'_>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Self, Stopped> {
        let degrees = initial_degrees(graph, goal);
        let mut bounds = Vec::with_capacity(degrees.len() + 1);
        let mut link_count = 0;
        bounds.push(0);
        for degree in &degrees {
            link_count += degree.open;
            bounds.push(link_count);
        }
        let mut edges = Self {
            bounds,
            links: Vec::with_capacity(link_count as usize),
            lower_ends: Vec::with_capacity(link_count as usize / 2),
            states: Vec::new(),
            degrees,
            taken_count: 0,
            decisions: Vec::new(),
            unsettled: Vec::new(),
        };
        edges.fill_links(graph, goal, budget)?;
        edges.states = budget.filled(edges.lower_ends.len(), EdgeState::Open)?;
        // Nothing is forced yet at a node with more than two edges.
        edges.unsettled = (0..=edges.hub())
            .filter(|&node| edges.degree(node).open <= 2)
            .collect();
        Ok(edges)
    }

    /// Writes the adjacency list of every node, and numbers the edges. A node's list has its
    /// neighbours in the order of `graph`, and then the hub if `goal` lets the node be an end.
    fn fill_links(
        &mut self,
        graph: &CellGraph,
        goal: Goal<'_>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let hub = self.hub();
        for node in graph.nodes() {
            budget.spend(16)?;
            let neighbours = graph.neighbours(node);
            for (link_index, &to) in (0..).zip(neighbours) {
                if to > node {
                    self.push_new_edge(LowerEnd::new(node, link_index), to);
                } else {
                    let edge = self.between(to, node).expect("the graph is symmetric");
                    self.links.push(Link { to, edge });
                }
            }
            if may_join_hub(goal, node) {
                self.push_new_edge(LowerEnd::new(node, neighbours.len() as u32), hub);
            }
        }
        for node in graph.nodes().filter(|&node| may_join_hub(goal, node)) {
            let last_link = self.bounds[node as usize + 1] as usize - 1;
            let edge = self.links[last_link].edge;
            self.links.push(Link { to: node, edge });
        }
        Ok(())
    }

    /// Gives the next unused index to a new edge, and appends the edge to the adjacency list that
    /// is being written. `lower_end` locates the edge at its lower-numbered node, and `to` is its
    /// other node.
    #[inline]
    fn push_new_edge(&mut self, lower_end: LowerEnd, to: Node) {
        let edge = self.lower_ends.len() as Edge;
        self.lower_ends.push(lower_end);
        self.links.push(Link { to, edge });
    }

    /// The extra node that joins the two ends of the path into a loop. It is the last node.
    pub(crate) fn hub(&self) -> Node {
        self.degrees.len() as Node - 1
    }

    /// The number of nodes, counting the hub, which is the extra node that closes the loop.
    #[inline]
    pub(crate) fn node_count(&self) -> usize {
        self.degrees.len()
    }

    #[inline]
    pub(crate) fn degree(&self, node: Node) -> Degree {
        self.degrees[node as usize]
    }

    /// Each node's counts of taken and undecided edges, indexed by node.
    pub(super) fn degrees(&self) -> &[Degree] {
        &self.degrees
    }

    /// The adjacency list of `node`: all its edges, whether taken, dropped or undecided.
    #[inline]
    pub(crate) fn links(&self, node: Node) -> &[Link] {
        let first = self.bounds[node as usize] as usize;
        let end = self.bounds[node as usize + 1] as usize;
        &self.links[first..end]
    }

    /// The two nodes of `edge`, the lower-numbered first.
    #[inline]
    pub(super) fn ends(&self, edge: Edge) -> [Node; 2] {
        let lower_end = self.lower_ends[edge as usize];
        let lower = lower_end.node();
        let link = self.bounds[lower as usize] + lower_end.link_index();
        [lower, self.links[link as usize].to]
    }

    #[inline]
    pub(crate) fn state(&self, edge: Edge) -> EdgeState {
        self.states[edge as usize]
    }

    /// Whether each edge is taken, dropped or undecided, indexed by edge.
    #[inline]
    pub(super) fn states(&self) -> &[EdgeState] {
        &self.states
    }

    #[inline]
    pub(crate) fn is_open(&self, edge: Edge) -> bool {
        self.state(edge) == EdgeState::Open
    }

    /// The edges of `node` that are in `state`.
    pub(crate) fn links_that_are(
        &self,
        node: Node,
        state: EdgeState,
    ) -> impl Iterator<Item = Link> {
        self.links(node)
            .iter()
            .copied()
            .filter(move |link| self.state(link.edge) == state)
    }

    /// The edge that joins the nodes `a` and `b`, in whatever state, if the graph has one.
    pub(crate) fn between(&self, a: Node, b: Node) -> Option<Edge> {
        // The lower node's list is short, since only the hub has many links and it is numbered
        // last.
        let links = self.links(a.min(b));
        let link = links.iter().find(|link| link.to == a.max(b))?;
        Some(link.edge)
    }

    /// The number of edges that are neither taken nor dropped.
    pub(super) fn open_count(&self) -> usize {
        self.states.len() - self.decisions.len()
    }

    /// The number of edges that are taken or dropped. [`Self::undo_to`] takes this number, to come
    /// back to the present state.
    pub(crate) fn decided_count(&self) -> usize {
        self.decisions.len()
    }

    /// The edges that were taken or dropped after the first `count` such decisions, in the order
    /// that they were decided.
    pub(super) fn decided_since(&self, count: usize) -> impl Iterator<Item = Edge> {
        self.decisions[count..].iter().map(|decision| decision.edge)
    }

    /// Takes or drops `edge`, as `state` says. Fails with a conflict if the edge is already decided
    /// the other way, or if taking it would give a node three edges or close a loop too early.
    pub(super) fn decide(&mut self, edge: Edge, state: EdgeState) -> Result<(), Halt> {
        let [a, b] = self.ends(edge);
        match self.state(edge) {
            EdgeState::Open => {}
            earlier if earlier == state => return Ok(()),
            _ => return Err(Halt::Conflict(a)),
        }
        let far_ends = [self.degree(a).far_end, self.degree(b).far_end];
        let is_taken = state == EdgeState::Taken;
        if is_taken && !self.may_join(a, b) {
            return Err(Halt::Conflict(a));
        }

        self.states[edge as usize] = state;
        self.decisions.push(Decision { edge, far_ends });
        for node in [a, b] {
            let degree = &mut self.degrees[node as usize];
            degree.open -= 1;
            degree.taken += u32::from(is_taken);
            self.unsettled.push(node);
        }
        if is_taken {
            self.taken_count += 1;
            return self.record_path_ends(far_ends);
        }
        Ok(())
    }

    /// Whether the edge between `a` and `b` can be taken: neither node has two taken edges already,
    /// and the edge would not close a loop that misses some node.
    #[inline]
    fn may_join(&self, a: Node, b: Node) -> bool {
        if self.degree(a).taken == 2 || self.degree(b).taken == 2 {
            return false;
        }
        let closes_loop = self.degree(a).far_end == b;
        !(closes_loop && self.is_too_early_to_close())
    }

    /// Whether too few edges are taken for one more to complete a loop through every node. While
    /// that is so, no edge is allowed to close a loop.
    #[inline]
    fn is_too_early_to_close(&self) -> bool {
        self.taken_count + 1 < self.node_count()
    }

    /// Records that `first` and `last` are now the two ends of one path of taken edges. Drops the
    /// edge between them, if it would close a loop that misses some node.
    #[inline]
    fn record_path_ends(&mut self, [first, last]: [Node; 2]) -> Result<(), Halt> {
        self.degrees[first as usize].far_end = last;
        self.degrees[last as usize].far_end = first;
        if let Some(closing) = self.between(first, last)
            && self.is_open(closing)
            && self.is_too_early_to_close()
        {
            return self.decide(closing, EdgeState::Dropped);
        }
        Ok(())
    }

    /// Decides every edge that is forced by each node's need for exactly two edges. A node with two
    /// taken edges drops its others, and a node with only two edges that are not dropped takes
    /// both. Fails with a conflict if a node has fewer than two left, or if a forced edge cannot be
    /// taken.
    pub(super) fn settle(&mut self, budget: &mut WorkBudget<'_>) -> Result<(), Halt> {
        while let Some(node) = self.unsettled.pop() {
            let Degree { taken, open, .. } = self.degree(node);
            if taken + open < 2 {
                return Err(Halt::Conflict(node));
            }
            if open == 0 {
                continue;
            }
            let forced_state = if taken == 2 {
                EdgeState::Dropped
            } else if taken + open == 2 {
                EdgeState::Taken
            } else {
                continue;
            };
            budget.spend(24)?;
            for index in self.bounds[node as usize]..self.bounds[node as usize + 1] {
                let edge = self.links[index as usize].edge;
                if self.is_open(edge) {
                    self.decide(edge, forced_state)?;
                }
            }
        }
        Ok(())
    }

    /// Makes edges undecided again, the latest first, until only `decided_count` are decided.
    pub(super) fn undo_to(&mut self, decided_count: usize) {
        self.unsettled.clear();
        while self.decisions.len() > decided_count
            && let Some(Decision { edge, far_ends }) = self.decisions.pop()
        {
            let was_taken = self.state(edge) == EdgeState::Taken;
            self.states[edge as usize] = EdgeState::Open;
            self.taken_count -= usize::from(was_taken);
            for (node, far_end) in self.ends(edge).into_iter().zip(far_ends) {
                self.degrees[node as usize].open += 1;
                if was_taken {
                    self.degrees[node as usize].taken -= 1;
                    self.degrees[far_end as usize].far_end = node;
                }
            }
        }
    }

    /// Turns a loop through every node into a path, by leaving out the hub, the extra node that
    /// joins the path's ends. `neighbours_in_loop` gives the two nodes next to a node in the loop.
    pub(crate) fn path_along(
        &self,
        neighbours_in_loop: impl Fn(Node) -> [Node; 2],
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<Node>, Stopped> {
        let mut path = Vec::with_capacity(self.node_count());
        let mut previous = self.hub();
        let mut node = neighbours_in_loop(self.hub())[0];
        while node != self.hub() {
            budget.spend(4)?;
            path.push(node);
            let [left, right] = neighbours_in_loop(node);
            let next = if left == previous { right } else { left };
            previous = node;
            node = next;
        }
        Ok(path)
    }
}

/// Whether `goal` lets the path begin or end at `node`, which then needs an edge to the hub, the
/// extra node that closes the solver's path into a loop.
fn may_join_hub(goal: Goal<'_>, node: Node) -> bool {
    goal.hub_edge(node) != HubEdge::Never
}

/// The counts of edges at each node of `graph` while all are undecided, followed by the counts at
/// the hub, an extra node that is joined to wherever `goal` lets the path begin or end.
fn initial_degrees(graph: &CellGraph, goal: Goal<'_>) -> Vec<Degree> {
    let mut degrees = Vec::with_capacity(graph.len() + 1);
    let mut hub_edges = 0;
    for node in graph.nodes() {
        let edges_to_hub = u32::from(may_join_hub(goal, node));
        hub_edges += edges_to_hub;
        degrees.push(Degree {
            taken: 0,
            open: graph.neighbours(node).len() as u32 + edges_to_hub,
            far_end: node,
        });
    }
    degrees.push(Degree {
        taken: 0,
        open: hub_edges,
        far_end: graph.len() as Node,
    });
    degrees
}
