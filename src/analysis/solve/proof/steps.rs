//! Honours clues, by keeping the set of steps that each node may still hold.
//!
//! A node may hold step `s` only if one neighbour may hold `s - 1` and another `s + 1`. The hub
//! holds both 0 and the step after the last.

use super::edges::{Conflict, Edge, Edges, State};
use crate::analysis::solve::puzzle::Clue;
use crate::search::Node;

pub(super) struct Steps {
    words: usize,
    /// A set of bits for each node.
    sets: Vec<u64>,
    /// What the clues alone allow.
    given: Vec<u64>,
    /// The nodes to narrow again.
    stale: Vec<bool>,
    /// Each node's taken and open edges when it was last narrowed.
    seen: Vec<(u32, u32)>,
    scratch: Vec<u64>,
}

impl Steps {
    /// The sets take `nodes * nodes` bits, and so does each pass over them.
    pub(super) const MAX_NODES: usize = 5_000;

    pub(super) fn new(edges: &Edges, clues: &[Clue]) -> Self {
        let (hub, nodes) = (edges.hub() as usize, edges.nodes.len());
        let words = (hub + 2).div_ceil(64);
        let set_of = |steps: &mut dyn Iterator<Item = usize>| {
            let mut set = vec![0; words];
            steps.for_each(|step| set[step / 64] |= 1 << (step % 64));
            set
        };
        let mut given = set_of(&mut (1..=hub)).repeat(hub);
        given.extend(set_of(&mut [0, hub + 1].into_iter()));
        for clue in clues {
            given[clue.node as usize * words..][..words]
                .copy_from_slice(&set_of(&mut [clue.step].into_iter()));
        }
        Self {
            words,
            sets: given.clone(),
            given,
            stale: vec![true; nodes],
            seen: vec![(0, 0); nodes],
            scratch: vec![0; 3 * words],
        }
    }

    /// Forgets what followed from edges that are open again.
    pub(super) fn reset(&mut self) {
        self.sets.copy_from_slice(&self.given);
        self.stale.fill(true);
    }

    #[inline]
    fn set(&self, node: Node) -> &[u64] {
        &self.sets[node as usize * self.words..][..self.words]
    }

    pub(super) fn count(&self, node: Node) -> u32 {
        self.set(node).iter().map(|word| word.count_ones()).sum()
    }

    pub(super) fn least(&self, node: Node) -> usize {
        let set = self.set(node);
        set.iter()
            .position(|&word| word != 0)
            .map_or(0, |word| 64 * word + set[word].trailing_zeros() as usize)
    }

    /// Word `index` of the steps one above those of `node`, and of those one below.
    #[inline]
    fn shifted(&self, node: Node, index: usize) -> (u64, u64) {
        let set = self.set(node);
        let below = index.checked_sub(1).map_or(0, |lower| set[lower] >> 63);
        (set[index] << 1 | below, set[index] >> 1 | set.get(index + 1).map_or(0, |higher| higher << 63))
    }

    pub(super) fn deduce(&mut self, edges: &mut Edges) -> Result<(), Conflict> {
        for ((stale, seen), node) in self.stale.iter_mut().zip(&mut self.seen).zip(&edges.nodes) {
            *stale |= std::mem::replace(seen, (node.taken, node.open)) != *seen;
        }
        loop {
            for node in 0..edges.hub() {
                if std::mem::take(&mut self.stale[node as usize]) {
                    for index in 0..self.words {
                        self.narrow(edges, node, index, self.supported(edges, node, index));
                    }
                }
            }
            self.place_each_step_once(edges)?;
            if !self.stale[..edges.hub() as usize].contains(&true) {
                break;
            }
        }
        for edge in 0..edges.ends.len() as Edge {
            let [a, b] = edges.ends[edge as usize];
            let meets = |index: usize| {
                let (above, below) = self.shifted(a, index);
                (above | below) & self.set(b)[index] != 0
            };
            if edges.state(edge) == State::Open && !(0..self.words).any(meets) {
                edges.decide(edge, State::Dropped)?;
            }
        }
        Ok(())
    }

    /// The steps for which `node` has a predecessor and a successor, using all its taken edges.
    #[inline]
    fn supported(&self, edges: &Edges, node: Node, index: usize) -> u64 {
        let pair = |(above, below): (u64, u64), (other_above, other_below): (u64, u64)| {
            above & other_below | below & other_above
        };
        let (mut taken, mut open) = ((0, 0), (0, 0));
        let (mut two_taken, mut two_open) = (0, 0);
        for link in edges.links(node) {
            let (any, two) = match edges.state(link.edge) {
                State::Dropped => continue,
                State::Taken => (&mut taken, &mut two_taken),
                State::Open => (&mut open, &mut two_open),
            };
            let shifted = self.shifted(link.to, index);
            *two |= pair(*any, shifted);
            *any = (any.0 | shifted.0, any.1 | shifted.1);
        }
        [two_open, pair(taken, open), two_taken][edges.nodes[node as usize].taken as usize]
    }

    fn narrow(&mut self, edges: &Edges, node: Node, index: usize, allowed: u64) {
        let word = &mut self.sets[node as usize * self.words + index];
        if *word & !allowed != 0 {
            *word &= allowed;
            for link in edges.links(node).iter().filter(|link| edges.state(link.edge) != State::Dropped) {
                self.stale[link.to as usize] = true;
            }
        }
    }

    /// A node with one step left denies it to the others, and a step with one node left claims it.
    fn place_each_step_once(&mut self, edges: &Edges) -> Result<(), Conflict> {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.fill(0);
        let result = self.place_with(edges, scratch.as_chunks_mut().0);
        self.scratch = scratch;
        result
    }

    /// `totals` gathers, word by word, the steps that are settled, possible, and possible twice.
    fn place_with(&mut self, edges: &Edges, totals: &mut [[u64; 3]]) -> Result<(), Conflict> {
        for node in 0..edges.hub() {
            let count = self.count(node);
            for ([settled, once, twice], &word) in totals.iter_mut().zip(self.set(node)) {
                if count == 0 || (count == 1 && *settled & word != 0) {
                    return Err(Conflict(node));
                }
                *settled |= if count == 1 { word } else { 0 };
                *twice |= *once & word;
                *once |= word;
            }
        }
        if totals.iter().map(|[_, once, _]| once.count_ones()).sum::<u32>() < edges.hub() {
            return Err(Conflict(edges.hub()));
        }
        for node in 0..edges.hub() {
            if self.count(node) > 1 {
                let claimed = totals.iter().zip(self.set(node)).any(|([.., twice], word)| word & !twice != 0);
                for (index, [settled, _, twice]) in totals.iter().enumerate() {
                    self.narrow(edges, node, index, if claimed { !twice } else { !settled });
                }
            }
        }
        Ok(())
    }
}
