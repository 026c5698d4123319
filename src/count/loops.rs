//! Turns a question about tours into one about loops, which are all that a sweep can count.
//!
//! A loop here is a cycle through every node, with no start and no direction. An open tour becomes
//! a loop by way of the *hub*: one extra node, with an edge to every node at which the tour may
//! begin or end. See [`Goal`].

use crate::search::{Goal, HubEdge, Node};

/// Which cycles through every node of a graph are to be counted. A count handles only cycles, so
/// open tours are made into them.
#[derive(Clone, Copy)]
pub(super) enum Loops<'a> {
    /// The cycles of the graph itself.
    OfGraph,
    /// The paths that meet a goal, each made into a cycle by an extra node, the hub.
    ThroughHub(Goal<'a>),
}

impl Loops<'_> {
    /// Whether the loops to be counted never, sometimes or always take an edge between `node` and
    /// the hub, the extra node that joins a path's two ends.
    pub(super) fn hub_edge(self, node: Node) -> HubEdge {
        match self {
            Self::OfGraph => HubEdge::Never,
            Self::ThroughHub(goal) => goal.hub_edge(node),
        }
    }
}

/// The conditions on the ends of the tours to be counted, in terms of a graph's nodes.
///
/// If `closed` is set and both ends are given, the caller must see to it that they are neighbours.
pub(super) struct TourEnds {
    pub(super) start: Option<Node>,
    pub(super) end: Option<Node>,
    pub(super) closed: bool,
}

impl TourEnds {
    /// Which cycles must be counted in order to count the tours with these ends. For closed tours
    /// with at most one end given, they are the cycles of the graph itself. Otherwise they are the
    /// cycles through an extra node that joins a tour's two ends.
    pub(super) fn loops(&self) -> Loops<'_> {
        let has_both_ends = self.start.is_some() && self.end.is_some();
        if self.closed && !has_both_ends {
            return Loops::OfGraph;
        }
        Loops::ThroughHub(Goal {
            start: self.start,
            ends: self.end.as_ref().map(std::slice::from_ref),
        })
    }

    /// The number of tours that each of [`Self::loops`] stands for, in a graph of `node_count`
    /// nodes. A loop can be followed either way and from any node, unless an end is given.
    pub(super) fn tours_per_loop(&self, node_count: usize) -> u64 {
        const DIRECTIONS: u64 = 2;
        match self.loops() {
            Loops::ThroughHub(goal) => goal.paths_per_loop(),
            Loops::OfGraph if self.start.is_some() || self.end.is_some() => DIRECTIONS,
            Loops::OfGraph => DIRECTIONS * node_count as u64,
        }
    }
}
