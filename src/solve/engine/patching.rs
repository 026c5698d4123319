//! Finds one path quickly, where there are no clues: cover the nodes with any loops, then patch those into one.
//!
//! Giving every node two edges is easy. A node that lacks one starts a *chain* of edges that are
//! in turn added and removed, and that ends at another such node. Two loops that run side by side
//! then become one by exchanging two edges:
//!
//! ```text
//! - a - a' -              - a   a' -
//!              becomes      |   |
//! - b - b' -              - b   b' -
//! ```
//!
//! A loop that is still on its own is shaken: it is made to take an edge that leads out of it, and
//! chains mend the rest. Each pass takes time in step with the nodes. A failure proves nothing, but
//! shows the exact search where to look.

use petgraph::unionfind::UnionFind;

use super::cover::{Cover, NONE};
use super::exact::{Edge, Edges, Link, State};
use crate::search::{Node, Stopped, WorkBudget};
use crate::support::seed::Dice;

/// A node that is to gain an edge is `2 * node`, and one that is to lose an edge `2 * node + 1`.
type Need = u32;

#[derive(Default)]
pub(super) struct Patching {
    cover: Cover,
    /// The edges that were decided when the cover was last fitted to them.
    decided: usize,
    /// The nodes that held up the last pass.
    troubles: Vec<Node>,
    /// For each need, the need and edge from which the search for a chain reached it.
    came_by: Vec<(Need, Edge)>,
    queue: Vec<Need>,
}

impl Patching {
    pub(super) fn troubles(&self) -> impl Iterator<Item = Node> {
        self.troubles.iter().copied()
    }

    /// One more pass, which keeps to what `edges` has decided. Gives the path if one loop is left.
    pub(super) fn improve(
        &mut self,
        edges: &Edges,
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Vec<Node>>, Stopped> {
        if self.cover.0.is_empty() || self.decided != edges.decided() {
            self.begin(edges, dice, budget)?;
        }
        self.troubles.clear();
        for node in 0..=edges.hub() {
            for _ in 0..2 {
                if self.cover.has_room(node)
                    && !self.add_chain(edges, node, [NONE; 2], dice, budget)?
                {
                    self.troubles.push(node);
                    return Ok(None);
                }
            }
        }
        budget.spend(self.cover.0.len())?;
        self.troubles = (0..=edges.hub())
            .filter(|&node| self.cover.has_room(node))
            .collect();
        if !self.troubles.is_empty() {
            return Ok(None);
        }
        let mut loops = self.patch(edges, budget)?;

        // For each loop: its nodes, and a random one of them.
        let mut members = budget.filled(self.cover.0.len(), (0_u32, 0))?;
        for node in 0..=edges.hub() {
            budget.spend(2)?;
            let (count, chosen) = &mut members[loops.find_mut(node) as usize];
            *count += 1;
            *chosen = if dice.below(*count as usize) == 0 {
                node
            } else {
                *chosen
            };
        }
        members.retain(|&(count, _)| count > 0);
        members.sort_unstable();
        members.pop();
        if members.is_empty() {
            let cover = std::mem::take(&mut self.cover.0);
            return edges
                .path_along(|node| cover[node as usize].map(|link| link.to), budget)
                .map(Some);
        }
        for (_, node) in members {
            self.troubles.push(node);
            self.shake(edges, node, &loops, dice, budget)?;
        }
        Ok(None)
    }

    /// Takes the edges that are decided, and then any that fit, favouring nodes with few options.
    fn begin(
        &mut self,
        edges: &Edges,
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        self.cover = Cover::empty(edges.nodes.len(), budget)?;
        self.came_by = budget.filled(2 * edges.nodes.len(), (NONE, NONE))?;
        self.decided = edges.decided();
        for node in (0..edges.hub()).filter(|&node| edges.nodes[node as usize].taken > 0) {
            edges
                .links_that_are(node, State::Taken)
                .filter(|link| link.to > node)
                .for_each(|link| self.cover.join(node, link));
        }
        for node in 0..edges.hub() {
            budget.spend(16)?;
            while self.cover.has_room(node) {
                let fits = |link: &Link| {
                    link.to != edges.hub()
                        && self.cover.has_room(link.to)
                        && !self.cover.has(node, link.edge)
                };
                let options = edges.links_that_are(node, State::Open).filter(fits);
                let Some(link) = dice.least(options, |link| edges.nodes[link.to as usize].open)
                else {
                    break;
                };
                self.cover.join(node, link);
            }
        }
        Ok(())
    }

    /// Gives `node` one more edge, by a shortest chain that changes none of `kept`.
    fn add_chain(
        &mut self,
        edges: &Edges,
        node: Node,
        kept: [Edge; 2],
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<bool, Stopped> {
        // The hub touches every node, so a chain through it is costly, and moves an end for no reason.
        let end = match self.find_chain(edges, node, kept, edges.hub(), dice, budget)? {
            None => self.find_chain(edges, node, kept, NONE, dice, budget)?,
            end => end,
        };
        let Some(end) = end else { return Ok(false) };
        let back =
            |&need: &Need| Some(self.came_by[need as usize].0).filter(|&before| before != need);
        let mut chain: Vec<Need> = std::iter::successors(Some(end), back).collect();
        let mut from = chain.pop().unwrap_or(end) / 2;
        let mut next_link = |came_by: &[(Need, Edge)]| {
            chain.pop().map(|need| Link {
                to: need / 2,
                edge: came_by[need as usize].1,
            })
        };
        while let Some(added) = next_link(&self.came_by) {
            let removed = next_link(&self.came_by);
            // A chain that goes round an odd loop may meet its own edges again. Then it is followed
            // only that far, which moves the lack to another node.
            if self.cover.has(from, added.edge)
                || removed.map_or(!self.cover.has_room(added.to), |link| {
                    !self.cover.has(added.to, link.edge)
                })
            {
                break;
            }
            removed
                .into_iter()
                .for_each(|removed| self.cover.part(added.to, removed));
            self.cover.join(from, added);
            from = removed.map_or(from, |removed| removed.to);
        }
        Ok(true)
    }

    /// The need at which a chain from `node` can end, if there is one that avoids the node `barred`.
    fn find_chain(
        &mut self,
        edges: &Edges,
        node: Node,
        kept: [Edge; 2],
        barred: Node,
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<Option<Need>, Stopped> {
        for need in self.queue.drain(..) {
            self.came_by[need as usize].0 = NONE;
        }
        self.came_by[2 * node as usize].0 = 2 * node;
        self.queue.push(2 * node);
        let mut done = 0;
        while let Some(&need) = self.queue.get(done) {
            done += 1;
            let (at, gains) = (need / 2, need % 2 == 0);
            let own = self.cover.0[at as usize];
            let links = if gains { edges.links(at) } else { &own };
            budget.spend(2 * links.len())?;
            for link in dice.cycle(links) {
                let may_change = link.edge != NONE
                    && link.to != barred
                    && edges.state(link.edge) == State::Open
                    && !kept.contains(&link.edge);
                let next = link.to.wrapping_mul(2) + u32::from(gains);
                if !may_change
                    || (gains && self.cover.has(at, link.edge))
                    || self.came_by[next as usize].0 != NONE
                {
                    continue;
                }
                self.came_by[next as usize] = (need, link.edge);
                self.queue.push(next);
                let room = self.cover.0[link.to as usize]
                    .iter()
                    .filter(|link| link.edge == NONE)
                    .count();
                if gains && room > usize::from(link.to == node) {
                    return Ok(Some(next));
                }
            }
        }
        Ok(None)
    }

    /// Joins all the loops that run side by side, and gives the sets of nodes that now share one.
    fn patch(
        &mut self,
        edges: &Edges,
        budget: &mut WorkBudget<'_>,
    ) -> Result<UnionFind<Node>, Stopped> {
        let mut loops = UnionFind::new(self.cover.0.len());
        for (node, links) in (0..).zip(&self.cover.0) {
            budget.spend(4)?;
            links
                .iter()
                .filter(|link| link.to > node)
                .for_each(|link| _ = loops.union(node, link.to));
        }
        for a in 0..edges.hub() {
            budget.spend(16)?;
            for across in edges
                .links_that_are(a, State::Open)
                .filter(|link| link.to > a)
            {
                let b = across.to;
                if loops.find_mut(a) == loops.find_mut(b) {
                    continue;
                }
                let square = self
                    .cover
                    .loose(edges, a)
                    .flat_map(|from_a| {
                        self.cover
                            .loose(edges, b)
                            .map(move |from_b| (from_a, from_b))
                    })
                    .find_map(|(from_a, from_b)| {
                        let edge = edges
                            .between(from_a.to, from_b.to)
                            .filter(|&edge| edges.state(edge) == State::Open)?;
                        Some((from_a, from_b, edge))
                    });
                if let Some((from_a, from_b, edge)) = square {
                    self.cover.part(a, from_a);
                    self.cover.part(b, from_b);
                    self.cover.join(a, across);
                    self.cover.join(
                        from_a.to,
                        Link {
                            to: from_b.to,
                            edge,
                        },
                    );
                    loops.union(a, b);
                }
            }
        }
        Ok(loops)
    }

    /// Makes the loop of `node` take an edge out of it, at that node or the first after it that has one.
    fn shake(
        &mut self,
        edges: &Edges,
        node: Node,
        loops: &UnionFind<Node>,
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let (mut behind, mut at) = (NONE, node);
        // An earlier shake may have broken this loop, or led it into a long one.
        while at != NONE && loops.equiv(at, node) && (behind == NONE || at != node) {
            budget.spend(32)?;
            let leads_out = |link: &Link| {
                !loops.equiv(link.to, at)
                    && !self.cover.has(at, link.edge)
                    && self.cover.loose(edges, link.to).next().is_some()
            };
            let out = dice.least(
                edges.links_that_are(at, State::Open).filter(leads_out),
                |_| 0,
            );
            let own = dice.least(self.cover.loose(edges, at), |_| 0);
            if let Some((out, own)) = out.zip(own) {
                let Some(other) = dice.least(self.cover.loose(edges, out.to), |_| 0) else {
                    break;
                };
                self.cover.part(at, own);
                self.cover.part(out.to, other);
                self.cover.join(at, out);
                // If no chain keeps the new edge, the next pass takes one that does not.
                return self
                    .add_chain(edges, own.to, [out.edge, own.edge], dice, budget)
                    .map(drop);
            }
            let [left, right] = self.cover.0[at as usize];
            (behind, at) = (at, if left.to == behind { right.to } else { left.to });
        }
        Ok(())
    }
}
