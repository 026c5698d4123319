//! A partly filled board, and what it *needs*: that some route joins two numbers, leads on from one, or passes through a
//! free cell. Every deduction compares the routes of a few needs.

use std::sync::LazyLock;

use smallvec::{SmallVec, smallvec};

use crate::base::hop::{HOPS, REACH};
use crate::search::Node;
use crate::solve::Hops;

/// No reason rests on more routes, or on a longer one.
pub(super) const MAX_ROUTES: usize = 8;
pub(super) const MAX_HOPS: usize = 5;

pub(super) type Route = SmallVec<[Node; MAX_HOPS + 1]>;

/// Steps count from 0 here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// A hop from the known step `from` to a free cell, for the step `to` beside it.
    Onward { from: usize, to: usize },
    /// A route over free cells between two known steps, with none known between them.
    Gap { from: usize, to: usize },
    /// A way into a free cell, and another out. Each of its routes is one hop, from the cell.
    Through(Node),
}

impl Need {
    /// The unknown steps that its routes place, each with its place in a route.
    pub(super) fn steps(self) -> impl Iterator<Item = (usize, usize)> {
        let steps = match self {
            Self::Onward { to, .. } => to..to + 1,
            Self::Gap { from, to } => from + 1..to,
            Self::Through(_) => 0..0,
        };
        steps.zip(1..)
    }

    pub(super) fn hops(self) -> usize {
        if let Self::Gap { from, to } = self {
            to - from
        } else {
            1
        }
    }

    /// The known steps that it starts from.
    pub(super) fn anchors(self) -> SmallVec<[usize; 2]> {
        match self {
            Self::Onward { from, .. } => smallvec![from],
            Self::Gap { from, to } => smallvec![from, to],
            Self::Through(_) => smallvec![],
        }
    }
}

/// A route can lead no farther than this along a row or column.
const FARTHEST: usize = REACH as usize * MAX_HOPS;

/// By the rows and columns between two cells of an endless board: bit `n` says whether `n` hops can join them.
static SPANS: LazyLock<[[u8; FARTHEST + 1]; FARTHEST + 1]> = LazyLock::new(|| {
    let (mut spans, mut reached) = ([[0; FARTHEST + 1]; FARTHEST + 1], vec![(0_i32, 0_i32)]);
    for hops in 0..=MAX_HOPS {
        reached.sort_unstable();
        reached.dedup();
        reached.iter().for_each(|(y, x)| {
            spans[y.unsigned_abs() as usize][x.unsigned_abs() as usize] |= 1 << hops
        });
        reached = reached
            .iter()
            .flat_map(|(y, x)| HOPS.map(|(down, right)| (y + down, x + right)))
            .collect();
    }
    spans
});

pub(super) struct Position<'a> {
    pub(super) hops: &'a Hops,
    /// The node of each step, and the step of each node.
    nodes: Vec<Option<Node>>,
    steps: Vec<Option<usize>>,
}

impl<'a> Position<'a> {
    /// `nodes` break no rule.
    pub(super) fn new(hops: &'a Hops, nodes: Vec<Option<Node>>) -> Self {
        let mut steps = vec![None; nodes.len()];
        nodes.iter().enumerate().for_each(|(step, node)| {
            node.iter()
                .for_each(|&node| steps[node as usize] = Some(step))
        });
        Self { hops, nodes, steps }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn node(&self, step: usize) -> Option<Node> {
        *self.nodes.get(step)?
    }

    pub(super) fn step(&self, node: Node) -> Option<usize> {
        self.steps[node as usize]
    }

    pub(super) fn place(&mut self, step: usize, node: Node) {
        (self.nodes[step], self.steps[node as usize]) = (Some(node), Some(step));
    }

    pub(super) fn take_back(&mut self, step: usize, node: Node) {
        (self.nodes[step], self.steps[node as usize]) = (None, None);
    }

    /// Until the first and the last step are placed, any free cell might be an end, and need only one way.
    pub(super) fn has_ends(&self) -> bool {
        self.node(0).and(self.node(self.len() - 1)).is_some()
    }

    /// The unknown steps just before and after a step.
    pub(super) fn missing_beside(&self, step: usize) -> impl Iterator<Item = usize> {
        [step.wrapping_sub(1), step + 1]
            .into_iter()
            .filter(|&other| self.nodes.get(other) == Some(&None))
    }

    pub(super) fn free_beside(&self, node: Node) -> impl Iterator<Item = Node> {
        self.hops
            .graph
            .neighbours(node)
            .iter()
            .copied()
            .filter(|&other| self.step(other).is_none())
    }

    /// The cells a hop away that can still take a hop: the free ones, and numbers that lack a neighbour.
    pub(super) fn ways(&self, node: Node) -> impl Iterator<Item = Node> {
        let is_open = |&other: &Node| {
            self.step(other)
                .is_none_or(|step| self.missing_beside(step).next().is_some())
        };
        self.hops
            .graph
            .neighbours(node)
            .iter()
            .copied()
            .filter(is_open)
    }

    /// The gap that follows the known step `from`, if it has at most `hops`.
    pub(super) fn gap_after(&self, from: usize, hops: usize) -> Option<Need> {
        self.node(from)?;
        let to = (from + 1..=from + hops).find(|&step| self.node(step).is_some())?;
        (to > from + 1).then_some(Need::Gap { from, to })
    }

    /// Lists the routes of a need, and stops at one more than [`MAX_ROUTES`].
    pub(super) fn find_routes(&self, need: Need, routes: &mut Vec<Route>) {
        let node = |step: usize| self.node(step).expect("a need starts from known steps");
        routes.clear();
        match need {
            Need::Onward { from, .. } => routes.extend(
                self.free_beside(node(from))
                    .map(|to| smallvec![node(from), to]),
            ),
            Need::Gap { from, to } => {
                self.extend_route(&mut smallvec![node(from)], node(to), to - from, routes)
            }
            Need::Through(cell) => {
                routes.extend(self.ways(cell).map(|other| smallvec![cell, other]))
            }
        }
    }

    fn extend_route(&self, route: &mut Route, goal: Node, hops: usize, routes: &mut Vec<Route>) {
        let (end, goal_cell) = (route[route.len() - 1], self.hops.cells[goal as usize]);
        if hops == 1 {
            return routes.push(route.iter().copied().chain([goal]).collect());
        }
        for next in self.free_beside(end) {
            let cell = self.hops.cells[next as usize];
            let row = SPANS.get(cell.y.abs_diff(goal_cell.y) as usize);
            let spans = row
                .and_then(|row| row.get(cell.x.abs_diff(goal_cell.x) as usize))
                .copied()
                .unwrap_or(0);
            if spans >> (hops - 1) & 1 == 1 && !route.contains(&next) && routes.len() <= MAX_ROUTES
            {
                route.push(next);
                self.extend_route(route, goal, hops - 1, routes);
                route.pop();
            }
        }
    }
}
