//! Can every node still get two edges? This catches the counting arguments, such as too many cells
//! of one colour, that a search over edges would take exponential time to find.
//!
//! Each edge becomes two opposite *arcs*, and each node must send two and receive two. A loop
//! gives such a flow, with both arcs of each of its edges. So if no flow exists, no loop does; an
//! arc that every flow uses must be taken; and one that none uses can be dropped.

use super::edges::{Edge, Edges, Halt, Link, State};
use crate::search::{Node, Stopped, WorkBudget};

/// A node as sender is `2 * node`, and as receiver `2 * node + 1`.
type Side = u32;

const UNSEEN: u32 = u32::MAX;

/// The flow is kept from call to call, since a few changes mend it.
pub(super) struct Flow {
    /// For each edge, whether each of its nodes sends along it.
    used: Vec<[bool; 2]>,
    /// For each side, the arcs in use.
    load: Vec<u32>,
    /// For each side, the side and edge from which the current search reached it.
    came_by: Vec<(Side, Edge)>,
    queue: Vec<Side>,
    components: Components,
}

impl Flow {
    pub(super) fn new(edges: &Edges, budget: &mut WorkBudget<'_>) -> Result<Self, Stopped> {
        let sides = 2 * edges.nodes.len();
        let (used, came_by) = (
            budget.filled(edges.states.len(), [false; 2])?,
            budget.filled(sides, (UNSEEN, 0))?,
        );
        Ok(Self {
            used,
            load: vec![0; sides],
            came_by,
            queue: Vec::new(),
            components: Components::default(),
        })
    }

    /// How many of an edge's two arcs the current flow uses.
    pub(super) fn support(&self, edge: Edge) -> u32 {
        self.used[edge as usize].into_iter().map(u32::from).sum()
    }

    pub(super) fn deduce(
        &mut self,
        edges: &mut Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Halt> {
        self.keep_what_fits(edges, budget)?;
        for node in 0..edges.nodes.len() as Node {
            while self.load[2 * node as usize] < 2 {
                self.augment(edges, node, budget)?;
            }
        }

        // An arc can change only if it lies on a cycle of changes.
        let used = &self.used;
        self.components.label(
            edges,
            |side, link| is_onward(edges, used, side, link),
            budget,
        )?;
        for (edge, used) in used.iter().enumerate() {
            budget.spend(2)?;
            if edges.states[edge] != State::Open {
                continue;
            }
            let [a, b] = edges.ends(edge as Edge);
            for (direction, (from, to)) in [(a, b), (b, a)].into_iter().enumerate() {
                if edges.states[edge] == State::Open && !self.components.join(2 * from, 2 * to + 1)
                {
                    edges.decide(
                        edge as Edge,
                        if used[direction] {
                            State::Taken
                        } else {
                            State::Dropped
                        },
                    )?;
                }
            }
        }
        Ok(())
    }

    fn keep_what_fits(
        &mut self,
        edges: &Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        for (load, node) in self.load.chunks_exact_mut(2).zip(&edges.nodes) {
            load.fill(node.taken);
        }
        for ((used, &state), edge) in self.used.iter_mut().zip(&edges.states).zip(0..) {
            budget.spend(2)?;
            if state != State::Open {
                *used = [state == State::Taken; 2];
                continue;
            }
            let [a, b] = edges.ends(edge);
            for (used, (from, to)) in used.iter_mut().zip([(a, b), (b, a)]) {
                let (sender, receiver) = (2 * from as usize, 2 * to as usize + 1);
                *used &= self.load[sender] < 2 && self.load[receiver] < 2;
                self.load[sender] += u32::from(*used);
                self.load[receiver] += u32::from(*used);
            }
        }
        Ok(())
    }

    /// Gives `node` one more arc, by flipping a path of arcs that ends at a receiver with room.
    fn augment(
        &mut self,
        edges: &Edges,
        node: Node,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Halt> {
        for side in self.queue.drain(..) {
            self.came_by[side as usize].0 = UNSEEN;
        }
        let source = 2 * node;
        self.came_by[source as usize].0 = source;
        self.queue.push(source);
        let mut done = 0;
        while let Some(&side) = self.queue.get(done) {
            done += 1;
            budget.spend(edges.links(side / 2).len())?;
            for &link in edges.links(side / 2) {
                let next = across(side, link);
                if self.came_by[next as usize].0 != UNSEEN
                    || !is_onward(edges, &self.used, side, link)
                {
                    continue;
                }
                self.came_by[next as usize] = (side, link.edge);
                self.queue.push(next);
                if next % 2 == 1 && self.load[next as usize] < 2 {
                    self.load[next as usize] += 1;
                    self.load[source as usize] += 1;
                    self.flip_back(next, source);
                    return Ok(());
                }
            }
        }
        Err(Halt::Conflict(node))
    }

    fn flip_back(&mut self, mut side: Side, source: Side) {
        while side != source {
            let (before, edge) = self.came_by[side as usize];
            self.used[edge as usize][direction(before, side / 2)] ^= true;
            side = before;
        }
    }
}

#[inline]
fn across(side: Side, link: Link) -> Side {
    2 * link.to + 1 - side % 2
}

/// Which of an edge's arcs joins `side` to `other`. The first is the one from the lesser node.
#[inline]
fn direction(side: Side, other: Node) -> usize {
    usize::from((side / 2 > other) == side.is_multiple_of(2))
}

/// A change leaves a sender along an unused arc, and a receiver along a used one.
#[inline]
fn is_onward(edges: &Edges, used: &[[bool; 2]], side: Side, link: Link) -> bool {
    edges.state(link.edge) == State::Open
        && used[link.edge as usize][direction(side, link.to)] == (side % 2 == 1)
}

/// Strongly connected components of sides, by Tarjan's method. petgraph's would need a graph built
/// at every node of the search.
#[derive(Default)]
struct Components {
    /// While a side is on `open`, the least order that it reaches. Then `FINISHED` plus its root.
    low: Vec<u32>,
    open: Vec<Side>,
    /// The path of the search: a side, its order, and its next link.
    path: Vec<(Side, u32, u32)>,
}

impl Components {
    const FINISHED: u32 = 1 << 31;

    fn join(&self, a: Side, b: Side) -> bool {
        self.low[a as usize] == self.low[b as usize]
    }

    fn label(
        &mut self,
        edges: &Edges,
        is_onward: impl Fn(Side, Link) -> bool,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        self.low.clear();
        self.low.resize(2 * edges.nodes.len(), UNSEEN);
        let mut order = 0;
        for root in
            (0..self.low.len() as Side).filter(|side| edges.nodes[*side as usize / 2].open > 0)
        {
            let mut entering = (self.low[root as usize] == UNSEEN).then_some(root);
            loop {
                if let Some(side) = entering.take() {
                    self.low[side as usize] = order;
                    self.open.push(side);
                    self.path.push((side, order, 0));
                    order += 1;
                }
                let Some((side, own_order, next)) = self.path.last_mut() else {
                    break;
                };
                let side = *side;
                budget.spend(6)?;
                // A link is looked at again after its side is finished, to take over its low.
                for &link in &edges.links(side / 2)[*next as usize..] {
                    if is_onward(side, link) {
                        match self.low[across(side, link) as usize] {
                            UNSEEN => {
                                entering = Some(across(side, link));
                                break;
                            }
                            low => self.low[side as usize] = self.low[side as usize].min(low),
                        }
                    }
                    *next += 1;
                }
                if entering.is_none() {
                    if self.low[side as usize] == *own_order {
                        let first = self
                            .open
                            .iter()
                            .rposition(|&member| member == side)
                            .unwrap_or(0);
                        self.open
                            .drain(first..)
                            .for_each(|member| self.low[member as usize] = Self::FINISHED + side);
                    }
                    self.path.pop();
                }
            }
        }
        Ok(())
    }
}
