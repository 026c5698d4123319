//! The path that [`super::rotation`] has so far, and its moves.
//!
//! A small board's time goes mostly here. So loops over neighbours are few, and avoid branches that
//! depend on chance, which the processor would guess wrong.

use std::hint::select_unpredictable;

use prefetch_index::prefetch_index;

use super::number::Number;
use super::{Graph, Node};
use crate::support::seed::Dice;

/// Added to a node's cost once it is on the path. No node has so many neighbours, so a free one is always cheaper.
const TAKEN: u8 = 16;

/// No node has more neighbours.
const MOST: usize = 8;

/// A graph of up to this many nodes fits in the processor's cache.
const CACHED_NODES: usize = 50_000;

pub(crate) struct Walk<G, N: Number> {
    pub(super) graph: G,
    path: N::Path,
    len: usize,
    positions: N::Table<N>,
    /// Each node's neighbours that are not on the path, plus [`TAKEN`].
    costs: N::Table<u8>,
    may_end: N::Table<bool>,
    /// Whether the end is saved for last, and so kept off the path.
    saves_end: bool,
}

impl<G: Graph, N: Number> Walk<G, N> {
    #[inline(always)]
    pub(crate) fn new(graph: G) -> Self {
        let nodes = graph.node_count();
        Self {
            graph,
            path: N::path(nodes),
            len: 0,
            positions: N::table(nodes, Number::NONE),
            costs: N::table(nodes, 0),
            may_end: N::table(nodes, false),
            saves_end: false,
        }
    }

    /// It must come first. It is not part of [`Self::new`], which would then have to copy the tables.
    #[inline(always)]
    pub(super) fn count_costs(&mut self) {
        self.graph.count_neighbours(self.costs.as_mut());
    }

    #[inline(always)]
    pub(super) fn allow_end(&mut self, node: N) {
        self.may_end.as_mut()[node.get()] = true;
    }

    #[inline(always)]
    pub(super) fn allow_any_end(&mut self) {
        self.may_end.as_mut().fill(true);
    }

    /// Keeps `end` off the path, which is then to stop beside it.
    #[inline(always)]
    pub(super) fn save(&mut self, end: N) {
        each_beside(self.graph, end, |node| self.allow_end(node));
        self.costs.as_mut()[end.get()] += TAKEN;
        self.saves_end = true;
    }

    #[inline(always)]
    pub(crate) fn path(&self) -> &[N] {
        &self.path.as_ref()[..self.len]
    }

    #[inline(always)]
    pub(crate) fn take_path(&mut self) -> Vec<Node> {
        N::first_of(&mut self.path, self.len)
    }

    #[inline(always)]
    pub(super) fn last(&self) -> N {
        self.path.as_ref()[self.len - 1]
    }

    #[inline(always)]
    fn free(&self) -> usize {
        self.graph.node_count() - usize::from(self.saves_end) - self.len
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.free() == 0
    }

    /// Whether the walk could go on from `node` or, once it is full, stop there.
    #[inline(always)]
    pub(super) fn is_promising(&self, node: N) -> bool {
        let (cost, may_end) = (
            self.costs.as_ref()[node.get()],
            self.may_end.as_ref()[node.get()],
        );
        if self.is_full() {
            may_end
        } else {
            cost % TAKEN > u8::from(may_end & self.saves_end)
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, node: N) {
        self.take(node);
        each_beside(self.graph, node, |other| {
            self.costs.as_mut()[other.get()] -= 1
        });
    }

    /// Puts `node` on the path, but does not yet tell its neighbours.
    #[inline(always)]
    pub(super) fn take(&mut self, node: N) {
        (
            self.path.as_mut()[self.len],
            self.positions.as_mut()[node.get()],
        ) = (node, Number::new(self.len));
        self.costs.as_mut()[node.get()] += TAKEN;
        self.len += 1;
    }

    /// Goes on, up to `most` times, to the free neighbour from which the fewest edges lead on. Gives the nodes that it
    /// added, and whether it then looked for another and found none.
    #[inline(always)]
    pub(super) fn extend(&mut self, most: u64, dice: &mut Dice) -> (u64, bool) {
        let (graph, last) = (self.graph, self.last());
        if self.is_full() || self.costs.as_ref()[last.get()] == TAKEN {
            let mut own_dice = dice.clone();
            each_beside(graph, last, |_| _ = own_dice.bits());
            *dice = own_dice;
            return (0, true);
        }
        let before = self.len;
        let is_stuck = self.extend_to(before + most.min(self.free() as u64) as usize, dice);
        ((self.len - before) as u64, is_stuck)
    }

    #[inline(never)]
    fn extend_to(&mut self, limit: usize, dice: &mut Dice) -> bool {
        let (graph, mut node) = (self.graph, self.last());
        // These copies stay in registers through the loop.
        let (mut own_dice, mut len) = (dice.clone(), self.len);
        let (path, positions, costs) = (
            self.path.as_mut(),
            self.positions.as_mut(),
            self.costs.as_mut(),
        );
        // The loop tells each node's neighbours that it is taken, as it chooses among them. The first's know already.
        each_beside(graph, node, |other| costs[other.get()] += 1);
        while let Some(next) = cheapest_beside(graph, node, costs, &mut own_dice) {
            if len + 1 == limit {
                (self.len, *dice) = (len, own_dice);
                self.push(next);
                return false;
            }
            (path[len], positions[next.get()]) = (next, Number::new(len));
            costs[next.get()] += TAKEN;
            (node, len) = (next, len + 1);
            look_ahead(graph, &path[..len], positions, costs);
        }
        (self.len, *dice) = (len, own_dice);
        true
    }

    /// The position from which a stuck path is best reversed, by the `cost` of the end that it would then have.
    /// 0 turns the whole path round. The cut that is `undoing` the last is a last resort.
    #[inline(always)]
    pub(super) fn cheapest_cut(
        &self,
        start_is_free: bool,
        undoing: usize,
        dice: &mut Dice,
        mut cost: impl FnMut(N) -> u32,
    ) -> Option<usize> {
        let (mut cuts, mut count) = ([0; 16], 0);
        each_beside(self.graph, self.last(), |node| {
            let cut = self.positions.as_ref()[node.get()].get() + 1;
            cuts[count % 16] = cut as u32;
            count += usize::from(cut < self.len - 1);
        });
        cuts[count % 16] = 0;
        count += usize::from(start_is_free && self.len > 1);
        // Each key is the cost, then random bits to break ties. The last of equals wins.
        let (mut least, mut best, mut own_dice) = (u64::MAX, 0, dice.clone());
        for &cut in &cuts[..count.min(MOST + 1)] {
            let cut = cut as usize;
            let cost = cost(self.path.as_ref()[cut]) | u32::from(cut == undoing).wrapping_neg();
            let key = u64::from(cost) << 32 | u64::from(own_dice.bits());
            (best, least) = (
                select_unpredictable(key <= least, cut, best),
                least.min(key),
            );
        }
        *dice = own_dice;
        (count > 0).then_some(best)
    }

    #[inline(always)]
    pub(super) fn reverse_from(&mut self, cut: usize) {
        N::reverse(
            &mut self.path,
            cut..self.len,
            &mut self.positions,
            self.graph.node_count(),
        );
    }
}

#[inline(always)]
fn each_beside<N: Number>(graph: impl Graph, node: N, mut visit: impl FnMut(N)) {
    let others = graph.beside(node.into());
    // Counting to the most spares a loop that the compiler would make for long lists.
    for place in 0..MOST {
        let Some(&other) = others.get(place) else {
            break;
        };
        visit(N::new(other.into() as usize));
    }
}

/// Takes one off the cost of each neighbour of `node`, and gives the cheapest that is free.
#[inline(always)]
fn cheapest_beside<N: Number>(
    graph: impl Graph,
    node: N,
    costs: &mut [u8],
    dice: &mut Dice,
) -> Option<N> {
    // Each key is the cost, then random bits to break ties. The last of equals wins.
    let (mut least, mut best) = (u64::MAX, node.get());
    each_beside(
        graph,
        node,
        #[inline(always)]
        |other| {
            let cost = u64::from(costs[other.get()]) - 1;
            costs[other.get()] = cost as u8;
            let key = cost << 32 | u64::from(dice.bits());
            (best, least) = (
                select_unpredictable(key <= least, other.get(), best),
                least.min(key),
            );
        },
    );
    (least >> 32 < TAKEN.into()).then(|| N::new(best))
}

/// On a large graph most of the time goes to waiting for memory. The path tends to go straight, so this has
/// the processor load the nodes that it would then come to.
#[inline(always)]
fn look_ahead<N: Number>(graph: impl Graph, path: &[N], positions: &[N], costs: &[u8]) {
    if costs.len() > CACHED_NODES
        && let [.., earlier, _, _, _, last] = *path
        && let ahead = (2 * last.get()).wrapping_sub(earlier.get())
        && ahead < costs.len()
    {
        graph.prefetch(ahead as u32);
        prefetch_index(positions, ahead);
        prefetch_index(costs, ahead);
    }
}
