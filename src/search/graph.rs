use super::{Stopped, WorkBudget};
use crate::Size;

pub(crate) type Node = u32;

/// The distance to a node that no path reaches.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// An undirected graph in which no node has more than 8 neighbours, as no block or cell has.
///
/// It is two flat lists, and not one of petgraph's types, so that building a large one can be broken off.
#[derive(Debug)]
pub(crate) struct Graph {
    /// A node's neighbours run from `bounds[node]` up to the next bound.
    bounds: Vec<u32>,
    neighbours: Vec<Node>,
}

impl Graph {
    /// `neighbours` must be symmetric. Seeded choices among them depend on their order.
    pub(crate) fn new<I: Iterator<Item = Node>>(nodes: usize, neighbours: impl Fn(Node) -> I) -> Self {
        WorkBudget::unstoppable(|budget| Self::metered(nodes, budget, neighbours))
    }

    pub(crate) fn metered<I: Iterator<Item = Node>>(
        nodes: usize,
        budget: &mut WorkBudget<'_>,
        neighbours: impl Fn(Node) -> I,
    ) -> Result<Self, Stopped> {
        let mut graph =
            Self { bounds: Vec::with_capacity(nodes + 1), neighbours: Vec::with_capacity(8 * nodes) };
        graph.bounds.push(0);
        for node in 0..nodes as Node {
            budget.spend(12)?;
            neighbours(node).for_each(|other| graph.neighbours.push(other));
            graph.bounds.push(graph.neighbours.len() as u32);
        }
        Ok(graph)
    }

    /// The hops of a whole rectangle, with its cells numbered in reading order.
    pub(crate) fn of_hops(size: Size) -> Self {
        Self::new(size.len(), |node| {
            size.hops_from(size.cell(node as usize)).map(move |cell| size.index(cell) as Node)
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub(crate) fn neighbours(&self, node: Node) -> &[Node] {
        &self.neighbours[self.bounds[node as usize] as usize..self.bounds[node as usize + 1] as usize]
    }

    /// Shows `visit` a node's neighbours. Most nodes have eight, and a loop over exactly so many is unrolled.
    #[inline(always)]
    pub(crate) fn unrolled<T>(&self, node: Node, visit: impl FnOnce(&[Node]) -> T) -> T {
        let neighbours = self.neighbours(node);
        match neighbours.first_chunk::<8>() {
            Some(eight) => visit(eight),
            None => visit(neighbours),
        }
    }

    pub(crate) fn degrees(&self) -> impl Iterator<Item = u32> {
        self.bounds.iter().zip(&self.bounds[1..]).map(|(start, end)| end - start)
    }

    /// Each node's distance from the nearest of `sources`.
    pub(crate) fn distances(&self, sources: impl IntoIterator<Item = Node>) -> Vec<u32> {
        WorkBudget::unstoppable(|budget| self.metered_distances(sources, budget))
    }

    pub(crate) fn metered_distances(
        &self,
        sources: impl IntoIterator<Item = Node>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Vec<u32>, Stopped> {
        let mut distances = vec![UNREACHED; self.len()];
        let mut queue: Vec<Node> = sources.into_iter().collect();
        for &source in &queue {
            distances[source as usize] = 0;
        }
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            done += 1;
            budget.spend(8)?;
            for &next in self.neighbours(node) {
                if distances[next as usize] == UNREACHED {
                    distances[next as usize] = distances[node as usize] + 1;
                    queue.push(next);
                }
            }
        }
        Ok(distances)
    }
}
