//! Shuffles an ordering, so that every other with such ends is about as likely.
//!
//! The ordering is held as a ring. If it is open, a *hub* that touches every block closes it. One
//! move picks a block `a` and one of its eight sides and corners, where `b` lies. If the blocks
//! after the two touch as well, the part between them is turned round:
//!
//! ```text
//! a - a' - ... - b - b'    becomes    a - b - ... - a' - b'
//! ```
//!
//! Otherwise nothing changes. When `a'` is the hub this is a Pósa rotation, and moves an end. Each
//! move is exactly as likely as the one that undoes it, so in the long run no ordering is favoured.

use super::BlockGraph;
use crate::Watch;
use crate::compose::ends::Ends;
use crate::search::Node;
use crate::support::seed::Dice;

pub(in crate::compose) const MOVES_PER_BLOCK: usize = 150;

/// Without these extra moves, a small board's ends would stay near where they began.
const EXTRA_MOVES: usize = 3_000;

/// One move in this many is made at an end, which would otherwise hardly travel on a large board.
const END_MOVES: usize = 32;

const WATCHED_MOVES: usize = 1 << 14;

const OFF_RING: u32 = u32::MAX;

/// Another ordering of the blocks of `path`, which keeps any end that `ends` fixes. `None` if it is cancelled.
pub(in crate::compose) fn shuffled(
    blocks: &BlockGraph,
    path: Vec<Node>,
    ends: Ends<Node>,
    dice: &mut Dice,
    watch: Watch<'_>,
) -> Option<Vec<Node>> {
    let len = path.len();
    let mut ring = Ring::new(blocks, path, ends);
    for turn in 0..if len > 2 { EXTRA_MOVES + MOVES_PER_BLOCK * len } else { 0 } {
        if turn % WATCHED_MOVES == 0 && watch.is_cancelled() {
            return None;
        }
        let forwards = dice.below(2) == 0;
        let node = match ends {
            Ends::Open { .. } if turn % END_MOVES == 0 => ring.beside(ring.hub(), !forwards),
            _ => ring.nodes[dice.below(ring.nodes.len())],
        };
        if node != ring.hub()
            && let Some(&other) = blocks.neighbours(node).get(dice.below(8))
        {
            ring.try_joining(node, other, forwards);
        }
    }

    let (anchor, forwards) = match ends {
        Ends::Loop => (ring.nodes[dice.below(len)], dice.below(2) == 0),
        Ends::Open { start: Some(start), .. } => (ring.hub(), ring.beside(ring.hub(), true) == start),
        Ends::Open { end: Some(end), .. } => (ring.hub(), ring.beside(ring.hub(), false) == end),
        Ends::Open { .. } => (ring.hub(), dice.below(2) == 0),
    };
    let onward = |&node: &Node| Some(ring.beside(node, forwards));
    Some(std::iter::successors(Some(anchor), onward).skip(1).take(len).collect())
}

struct Ring<'a> {
    blocks: &'a BlockGraph,
    nodes: Vec<Node>,
    /// Each node's place in `nodes`.
    places: Vec<u32>,
    /// The blocks that must stay beside the hub.
    pinned: [Option<Node>; 2],
}

impl<'a> Ring<'a> {
    fn new(blocks: &'a BlockGraph, mut nodes: Vec<Node>, ends: Ends<Node>) -> Self {
        let mut pinned = [None; 2];
        if let Ends::Open { start, end } = ends {
            pinned = [start, end];
            nodes.push(blocks.len() as Node);
        }
        let mut places = vec![OFF_RING; blocks.len() + 1];
        (0..).zip(&nodes).for_each(|(place, &node)| places[node as usize] = place);
        Self { blocks, nodes, places, pinned }
    }

    fn hub(&self) -> Node {
        self.blocks.len() as Node
    }

    fn beside(&self, node: Node, forwards: bool) -> Node {
        let (place, last) = (self.places[node as usize] as usize, self.nodes.len() - 1);
        match forwards {
            true => self.nodes[if place == last { 0 } else { place + 1 }],
            false => self.nodes[place.checked_sub(1).unwrap_or(last)],
        }
    }

    fn try_joining(&mut self, a: Node, b: Node, forwards: bool) {
        if self.places[b as usize] == OFF_RING {
            return;
        }
        let (after_a, after_b) = (self.beside(a, forwards), self.beside(b, forwards));
        let is_allowed = match self.hub() {
            hub if after_a == hub => !self.pinned.contains(&Some(a)),
            hub if after_b == hub => !self.pinned.contains(&Some(b)),
            _ => self.blocks.block(after_a).touches(self.blocks.block(after_b)),
        };
        if is_allowed {
            let (a, b) = if forwards { (after_a, after_b) } else { (a, b) };
            self.reverse_between(self.places[a as usize] as usize, self.places[b as usize] as usize);
        }
    }

    /// Cuts the ring before two places and turns one part round. Either part gives the same ring, so
    /// it turns the shorter.
    fn reverse_between(&mut self, one: usize, other: usize) {
        let (low, high, len) = (one.min(other), one.max(other), self.nodes.len());
        let (first, end) = if 2 * (high - low) <= len { (low, high) } else { (high, low + len) };
        let wrapped = |place: usize| if place < len { place } else { place - len };
        for offset in 0..(end - first) / 2 {
            let (left, right) = (wrapped(first + offset), wrapped(end - 1 - offset));
            self.nodes.swap(left, right);
            self.places[self.nodes[left] as usize] = left as u32;
            self.places[self.nodes[right] as usize] = right as u32;
        }
    }
}
