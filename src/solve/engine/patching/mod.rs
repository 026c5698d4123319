//! *Patching* finds one solution quickly, where no clue lies between the path's ends. It covers
//! the nodes with any loops, and then joins those into one.
//!
//! A pass has three stages, and takes time in step with the nodes:
//!
//! 1. Every node gets two edges, which makes loops. That is easy, and `chain` does it.
//! 2. Two loops that run side by side become one, by exchanging two edges:
//!
//!    ```text
//!    - a - a' -              - a   a' -
//!                 becomes      |   |
//!    - b - b' -              - b   b' -
//!    ```
//!
//! 3. Each loop that is still on its own is *shaken*: it is made to take an edge that leads out of
//!    it, and a chain mends the rest. The next pass goes on from there.
//!
//! A failure proves nothing, but shows the exact search which nodes are in the way.
//!
//! # Why this is not `crate::cover`
//!
//! That module joins loops by the same idea, but on the board itself: an edge is one of eight
//! directions, a cell takes a few bytes, and cells can turn into holes and back. Patching works on
//! the exact search's graph, whose nodes have no rows or columns, and whose hub may have an edge to
//! every other node. It keeps to the edges that the exact search has forced, and stops after each
//! pass to take turns with that search. So the two share an idea but no data. Each also has random
//! draws of its own, and merging them would change the tours that one of them gives.

mod chain;
mod cover;

use petgraph::unionfind::UnionFind;

use super::exact::{EdgeState, Edges, Link};
use crate::search::{Node, Stopped, WorkBudget};
use crate::support::seed::Dice;
use chain::{ChainSearch, WantedChain};
use cover::{Cover, NO_NODE};

/// A quick, incomplete search for one loop through every node: it covers the nodes with any loops
/// and joins those, a pass at a time. This is the state that it keeps between passes.
#[derive(Default)]
pub(super) struct Patching {
    cover: Cover,
    /// The number of edges that the exact search had decided when the cover was begun. The cover is
    /// begun afresh when that number changes.
    decided_count: usize,
    /// The nodes that held up the last pass: those that could not get two edges, or else one node
    /// of each loop that could not be joined to the largest.
    trouble_spots: Vec<Node>,
    chains: ChainSearch,
}

/// The size of one loop of the solver's cover, and one of its nodes picked at random. It sorts by
/// size first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct LoopSample {
    size: u32,
    node: Node,
}

/// The other three edges involved when two loops are joined by a new edge from node `a` of one to
/// node `b` of the other: the edge that each loop loses, and the second new edge between the loops.
struct Exchange {
    removed_at_a: Link,
    removed_at_b: Link,
    /// The new edge that leads from the old neighbour of `a` to the old neighbour of `b`.
    added: Link,
}

impl Patching {
    /// The nodes at which the latest try at covering the graph with one loop failed. They are
    /// either nodes that could not get two edges, or one node from each loop but the largest.
    pub(super) fn trouble_spots(&self) -> &[Node] {
        &self.trouble_spots
    }

    /// Makes one more pass at covering the graph with a single loop, which has every edge that
    /// `edges` has taken and none that it has dropped. Returns the path along that loop, without
    /// the hub that joins its ends. Returns `None` if the pass fails, and `trouble_spots` then says
    /// where.
    pub(super) fn run_pass(
        &mut self,
        edges: &Edges,
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Vec<Node>>, Stopped> {
        if self.cover.node_count() == 0 || self.decided_count != edges.decided_count() {
            self.begin_cover(edges, dice, budget)?;
        }
        self.fill_cover(edges, dice, budget)?;
        if !self.trouble_spots.is_empty() {
            return Ok(None);
        }
        let mut loops = self.find_loops(budget)?;
        self.join_loops(edges, &mut loops, budget)?;
        let strays = sample_stray_loops(edges, &mut loops, dice, budget)?;
        if strays.is_empty() {
            // Taking the cover makes the next pass begin afresh, and so find another solution.
            let cover = std::mem::take(&mut self.cover);
            let neighbours_in_loop = |node| cover.links(node).map(|link| link.to);
            return edges.path_along(neighbours_in_loop, budget).map(Some);
        }
        for stray in strays {
            self.trouble_spots.push(stray.node);
            self.shake(edges, stray.node, &loops, dice, budget)?;
        }
        Ok(None)
    }

    /// Starts a new cover with the edges that `edges` has taken. Then greedily adds undecided edges
    /// between nodes that have fewer than two, favouring neighbours with few undecided edges.
    fn begin_cover(
        &mut self,
        edges: &Edges,
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        self.cover = Cover::without_edges(edges.node_count(), budget)?;
        self.chains.reset(edges.node_count(), budget)?;
        self.decided_count = edges.decided_count();
        for node in (0..edges.hub()).filter(|&node| edges.degree(node).taken() > 0) {
            for link in edges.links_that_are(node, EdgeState::Taken) {
                if link.to > node {
                    self.cover.add(node, link);
                }
            }
        }
        for node in 0..edges.hub() {
            budget.spend(16)?;
            while self.cover.has_room(node) {
                let fits = |link: &Link| {
                    link.to != edges.hub()
                        && self.cover.has_room(link.to)
                        && !self.cover.has(node, link.edge)
                };
                let options = edges.links_that_are(node, EdgeState::Open).filter(fits);
                let Some(link) = dice.least(options, |link| edges.degree(link.to).open()) else {
                    break;
                };
                self.cover.add(node, link);
            }
        }
        Ok(())
    }

    /// Tries to give every node two edges in the cover. Afterwards `trouble_spots` is empty if that
    /// succeeded, and otherwise holds nodes that are short of an edge.
    fn fill_cover(
        &mut self,
        edges: &Edges,
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        self.trouble_spots.clear();
        for node in 0..=edges.hub() {
            for _edge in 0..2 {
                if !self.cover.has_room(node) {
                    break;
                }
                let wanted = WantedChain::from_node(node);
                let cover = &mut self.cover;
                let has_chain = self.chains.add_edge(cover, edges, wanted, dice, budget)?;
                if !has_chain {
                    self.trouble_spots.push(node);
                    return Ok(());
                }
            }
        }
        // A chain that was followed only part of the way may have taken an earlier node's edge.
        budget.spend(self.cover.node_count())?;
        self.trouble_spots = (0..=edges.hub())
            .filter(|&node| self.cover.has_room(node))
            .collect();
        Ok(())
    }

    /// The loops of the cover, as sets of nodes. Every node must have its two edges.
    fn find_loops(&self, budget: &mut WorkBudget<'_>) -> Result<UnionFind<Node>, Stopped> {
        let mut loops = UnionFind::new(self.cover.node_count());
        for node in 0..self.cover.node_count() as Node {
            budget.spend(4)?;
            for link in self.cover.links(node) {
                if link.to > node {
                    loops.union(node, link.to);
                }
            }
        }
        Ok(loops)
    }

    /// Joins two loops of the cover wherever they have edges `a-c` and `b-d` that can be swapped
    /// for `a-b` and `c-d`, and merges the two loops' sets of nodes in `loops`.
    fn join_loops(
        &mut self,
        edges: &Edges,
        loops: &mut UnionFind<Node>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        for a in 0..edges.hub() {
            budget.spend(16)?;
            for a_to_b in edges.links_that_are(a, EdgeState::Open) {
                let b = a_to_b.to;
                if b <= a || loops.find_mut(a) == loops.find_mut(b) {
                    continue;
                }
                if let Some(exchange) = self.find_exchange(edges, a, b) {
                    self.cover.remove(a, exchange.removed_at_a);
                    self.cover.remove(b, exchange.removed_at_b);
                    self.cover.add(a, a_to_b);
                    self.cover.add(exchange.removed_at_a.to, exchange.added);
                    loops.union(a, b);
                }
            }
        }
        Ok(())
    }

    /// Looks for a way to join two loops by the edge between their nodes `a` and `b`. Each of those
    /// nodes loses its edge to a neighbour in its loop, and an undecided edge joins the two
    /// neighbours. Returns `None` if there is no such way. It does not change the cover.
    fn find_exchange(&self, edges: &Edges, a: Node, b: Node) -> Option<Exchange> {
        for removed_at_a in self.cover.removable(edges, a) {
            for removed_at_b in self.cover.removable(edges, b) {
                let to = removed_at_b.to;
                if let Some(edge) = edges.between(removed_at_a.to, to)
                    && edges.is_open(edge)
                {
                    return Some(Exchange {
                        removed_at_a,
                        removed_at_b,
                        added: Link { to, edge },
                    });
                }
            }
        }
        None
    }

    /// Disturbs a loop of the cover that could not be joined to another, so that the next pass
    /// might join it. Goes round the loop from the node `start` to the first node with a usable
    /// edge into another loop, adds one such edge at random, removes an edge at each of its ends,
    /// and tries to mend the cover. `loops` has each loop's nodes.
    fn shake(
        &mut self,
        edges: &Edges,
        start: Node,
        loops: &UnionFind<Node>,
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let mut previous = NO_NODE;
        let mut node = start;
        // An earlier shake may have broken this loop, or led it into a long one.
        while node != NO_NODE && loops.equiv(node, start) {
            budget.spend(32)?;
            let exit = pick_any(dice, self.exits(edges, node, loops));
            let removed_here = pick_any(dice, self.cover.removable(edges, node));
            if let Some(exit) = exit
                && let Some(removed_here) = removed_here
            {
                let Some(removed_there) = pick_any(dice, self.cover.removable(edges, exit.to))
                else {
                    break;
                };
                self.cover.remove(node, removed_here);
                self.cover.remove(exit.to, removed_there);
                self.cover.add(node, exit);
                // If no chain keeps the new edge, the next pass takes one that does not.
                let wanted = WantedChain::from_node(removed_here.to)
                    .freezing([exit.edge, removed_here.edge]);
                let cover = &mut self.cover;
                self.chains.add_edge(cover, edges, wanted, dice, budget)?;
                break;
            }
            let [left, right] = self.cover.links(node).map(|link| link.to);
            let next = if left == previous { right } else { left };
            if next == start {
                break;
            }
            previous = node;
            node = next;
        }
        Ok(())
    }

    /// The edges by which the loop through `node` could be led into another of `loops`. Each starts
    /// at `node`, is undecided, is not in the cover, and ends at a node that has an edge which the
    /// cover is allowed to remove.
    fn exits(
        &self,
        edges: &Edges,
        node: Node,
        loops: &UnionFind<Node>,
    ) -> impl Iterator<Item = Link> {
        let open_links = edges.links_that_are(node, EdgeState::Open);
        open_links.filter(move |link| {
            !loops.equiv(link.to, node)
                && !self.cover.has(node, link.edge)
                && self.cover.removable(edges, link.to).next().is_some()
        })
    }
}

/// For each of `loops` except the largest, its size and one of its nodes picked at random, with the
/// smallest loop first. The result is empty if a single loop covers the graph.
fn sample_stray_loops(
    edges: &Edges,
    loops: &mut UnionFind<Node>,
    dice: &mut Dice,
    budget: &mut WorkBudget<'_>,
) -> Result<Vec<LoopSample>, Stopped> {
    let mut samples = budget.filled(edges.node_count(), LoopSample::default())?;
    for node in 0..=edges.hub() {
        budget.spend(2)?;
        let sample = &mut samples[loops.find_mut(node) as usize];
        sample.size += 1;
        // This is reservoir sampling: each node of the loop is equally likely to be left.
        if dice.below(sample.size as usize) == 0 {
            sample.node = node;
        }
    }
    samples.retain(|sample| sample.size > 0);
    samples.sort_unstable();
    samples.pop();
    Ok(samples)
}

/// One of `links` at random, or `None` if there are none.
#[inline]
fn pick_any(dice: &mut Dice, links: impl Iterator<Item = Link>) -> Option<Link> {
    dice.least(links, |_| 0)
}
