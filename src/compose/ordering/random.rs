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

use std::ops::Range;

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

/// A node, or a place on the ring. There are few enough, and short ones are quicker to move.
type Short = u16;

const OFF_RING: Short = Short::MAX;

/// Another ordering of the blocks of `path`, which keeps any end that `ends` fixes. `None` if it is cancelled.
pub(in crate::compose) fn shuffled(
    blocks: &BlockGraph,
    path: Vec<Node>,
    ends: Ends<Node>,
    dice: &mut Dice,
    watch: Watch<'_>,
) -> Option<Vec<Node>> {
    let (len, graph) = (path.len(), blocks.graph());
    let mut ring = Ring::new(blocks, path, ends);
    for turn in 0..if len > 2 {
        EXTRA_MOVES + MOVES_PER_BLOCK * len
    } else {
        0
    } {
        if turn % WATCHED_MOVES == 0 && watch.is_cancelled() {
            return None;
        }
        let forwards = dice.below(2) == 0;
        let node = match ends {
            Ends::Open { .. } if turn % END_MOVES == 0 => ring.beside(ring.hub(), !forwards),
            _ => ring.nodes[dice.below(ring.nodes.len())].into(),
        };
        if node != ring.hub()
            && let Some(&other) = graph.neighbors_slice(node).get(dice.below(8))
        {
            ring.try_joining(node, other, forwards);
        }
    }

    let (anchor, forwards) = match ends {
        Ends::Loop => (ring.nodes[dice.below(len)].into(), dice.below(2) == 0),
        Ends::Open {
            start: Some(start), ..
        } => (ring.hub(), ring.beside(ring.hub(), true) == start),
        Ends::Open { end: Some(end), .. } => (ring.hub(), ring.beside(ring.hub(), false) == end),
        Ends::Open { .. } => (ring.hub(), dice.below(2) == 0),
    };
    let onward = |&node: &Node| Some(ring.beside(node, forwards));
    Some(
        std::iter::successors(Some(anchor), onward)
            .skip(1)
            .take(len)
            .collect(),
    )
}

struct Ring<'a> {
    blocks: &'a BlockGraph,
    nodes: Vec<Short>,
    /// Each node's place in `nodes`. It has room for any number, so that a look-up needs no bounds test.
    places: Box<[Short; 1 << Short::BITS]>,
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
        let nodes = nodes
            .into_iter()
            .map(|node| node.try_into().expect("a random order has few blocks"))
            .collect();
        let places = vec![OFF_RING; 1 << Short::BITS]
            .try_into()
            .expect("it has that length");
        let mut ring = Self {
            blocks,
            nodes,
            places,
            pinned,
        };
        ring.find_places(0..ring.nodes.len());
        ring
    }

    fn hub(&self) -> Node {
        self.blocks.len() as Node
    }

    fn beside(&self, node: Node, forwards: bool) -> Node {
        let (place, last) = (self.places[node as usize] as usize, self.nodes.len() - 1);
        let next = if forwards {
            if place == last { 0 } else { place + 1 }
        } else {
            place.checked_sub(1).unwrap_or(last)
        };
        self.nodes[next].into()
    }

    fn try_joining(&mut self, a: Node, b: Node, forwards: bool) {
        if self.places[b as usize] == OFF_RING {
            return;
        }
        let (after_a, after_b) = (self.beside(a, forwards), self.beside(b, forwards));
        let is_allowed = match self.hub() {
            hub if after_a == hub => !self.pinned.contains(&Some(a)),
            hub if after_b == hub => !self.pinned.contains(&Some(b)),
            _ => self
                .blocks
                .block(after_a)
                .touches(self.blocks.block(after_b)),
        };
        if is_allowed {
            let (a, b) = if forwards { (after_a, after_b) } else { (a, b) };
            self.reverse_between(
                self.places[a as usize] as usize,
                self.places[b as usize] as usize,
            );
        }
    }

    /// Cuts the ring before two places and turns one part round. Either part gives the same ring, so
    /// it turns the shorter.
    fn reverse_between(&mut self, one: usize, other: usize) {
        let (low, high, len) = (one.min(other), one.max(other), self.nodes.len());
        if 2 * (high - low) <= len {
            self.nodes[low..high].reverse();
            return self.find_places(low..high);
        }
        // This part runs on round the end of the list. Its two pieces are exchanged as far as both reach.
        let ((early, late), shared) = (self.nodes.split_at_mut(high), low.min(len - high));
        let ((early_rest, early), (late, late_rest)) = (
            early[..low].split_at_mut(low - shared),
            late.split_at_mut(shared),
        );
        early.swap_with_slice(late);
        [early_rest, early, late, late_rest]
            .into_iter()
            .for_each(<[Short]>::reverse);
        [0..low, high..len]
            .into_iter()
            .for_each(|part| self.find_places(part));
    }

    fn find_places(&mut self, part: Range<usize>) {
        let (first, places) = (part.start, &mut *self.places);
        self.nodes[part]
            .iter()
            .enumerate()
            .for_each(|(later, &node)| places[usize::from(node)] = (first + later) as Short);
    }
}
