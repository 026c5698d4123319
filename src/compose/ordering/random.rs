//! Shuffles an ordering, so that every ordering with the same kind of ends is about equally likely.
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
use crate::compose::Block;
use crate::compose::ends::Ends;
use crate::search::Node;
use crate::support::seed::Dice;

/// The moves that shuffling an ordering makes for each of its blocks.
pub(in crate::compose) const MOVES_PER_BLOCK: usize = 150;

/// The fixed number of moves that the shuffle of an ordering makes on top of `MOVES_PER_BLOCK` for
/// each block. Without them, the ends of a small board's ordering would stay near where they began.
const EXTRA_MOVES: usize = 3_000;

/// When an open ordering is shuffled, one move in this many is made at an end of the ordering
/// instead of at a random block. Without such moves, the ends would hardly travel on a large board.
const END_MOVE_INTERVAL: usize = 32;

/// The number of moves of the shuffle between two checks of whether it has been cancelled.
const CANCEL_CHECK_INTERVAL: usize = 1 << 14;

/// The integer type of a node, or of an index into the ring that is being shuffled. Only boards of
/// few blocks are shuffled, and short numbers are quicker to move.
type Short = u16;

/// While an ordering is shuffled as a ring, the index on that ring of any block that it leaves out.
const OFF_RING: Short = Short::MAX;

/// Shuffles the ordering `path` into a random ordering of the same blocks. Any end that `ends`
/// fixes is kept, and a loop stays a loop. Returns `None` if `watch` cancels the work.
pub(in crate::compose) fn shuffled(
    blocks: &BlockGraph,
    path: Vec<Node>,
    ends: Ends<Node>,
    dice: &mut Dice,
    watch: Watch<'_>,
) -> Option<Vec<Node>> {
    let len = path.len();
    let graph = blocks.graph();
    let mut ring = Ring::new(blocks, path, ends);
    let move_count = if len > 2 {
        EXTRA_MOVES + MOVES_PER_BLOCK * len
    } else {
        0
    };
    for turn in 0..move_count {
        if turn % CANCEL_CHECK_INTERVAL == 0 && watch.is_cancelled() {
            return None;
        }
        let direction = Direction::random(dice);
        let is_end_move = matches!(ends, Ends::Open { .. }) && turn % END_MOVE_INTERVAL == 0;
        let node = if is_end_move {
            ring.next(ring.hub(), direction.opposite())
        } else {
            ring.random_node(dice)
        };
        if node == ring.hub() {
            continue;
        }
        // The draw is among all eight slots even at the edge of the board, so that a move is as
        // likely as the one that undoes it.
        let slot = dice.below(Block::AROUND.len());
        if let Some(&neighbour) = graph.neighbors_slice(node).get(slot) {
            ring.try_joining(node, neighbour, direction);
        }
    }
    Some(ring.to_ordering(len, ends, dice))
}

/// One of the two ways round the ring in which an ordering's blocks are held while it is shuffled.
#[derive(Clone, Copy)]
enum Direction {
    Forwards,
    Backwards,
}

impl Direction {
    #[inline]
    fn random(dice: &mut Dice) -> Self {
        match dice.below(2) {
            0 => Self::Forwards,
            _ => Self::Backwards,
        }
    }

    #[inline]
    fn opposite(self) -> Self {
        match self {
            Self::Forwards => Self::Backwards,
            Self::Backwards => Self::Forwards,
        }
    }
}

/// An ordering that is being shuffled, held as a cycle of nodes. An open ordering is closed by one
/// extra node, the hub.
struct Ring<'a> {
    blocks: &'a BlockGraph,
    /// The nodes in their order round the ring. The first follows the last.
    nodes: Vec<Short>,
    /// Each node's index in `nodes`, or [`OFF_RING`]. The array has room for any `Short`, so that
    /// indexing it with one needs no bounds check.
    indices: Box<[Short; 1 << Short::BITS]>,
    /// The ordering's chosen first and last blocks, if any. They must stay next to the hub.
    pinned: [Option<Node>; 2],
}

impl<'a> Ring<'a> {
    /// Makes the ring on which the ordering `path` is shuffled. Unless `ends` is a loop, an extra
    /// node, the hub, is put after the last block to close the ring.
    fn new(blocks: &'a BlockGraph, mut path: Vec<Node>, ends: Ends<Node>) -> Self {
        let mut pinned = [None; 2];
        if let Ends::Open { start, end } = ends {
            pinned = [start, end];
            let hub = blocks.len() as Node;
            path.push(hub);
        }
        let nodes = path
            .into_iter()
            .map(|node| node.try_into().expect("a random order has few blocks"))
            .collect();
        let indices = vec![OFF_RING; 1 << Short::BITS]
            .try_into()
            .expect("it has that length");
        let mut ring = Self {
            blocks,
            nodes,
            indices,
            pinned,
        };
        ring.update_indices(0..ring.nodes.len());
        ring
    }

    /// The number of the extra node that joins the two ends of an open ordering while it is
    /// shuffled as a ring. No block has it.
    fn hub(&self) -> Node {
        self.blocks.len() as Node
    }

    /// A random node of the ordering that is being shuffled. It may be the hub, the extra node that
    /// joins the two ends.
    #[inline]
    fn random_node(&self, dice: &mut Dice) -> Node {
        let index = dice.below(self.nodes.len());
        self.nodes[index].into()
    }

    /// The node that comes after `node` on the way round the ring, an ordering that is being
    /// shuffled, in `direction`.
    fn next(&self, node: Node, direction: Direction) -> Node {
        let index = usize::from(self.indices[node as usize]);
        let last = self.nodes.len() - 1;
        let next_index = match direction {
            Direction::Forwards if index == last => 0,
            Direction::Forwards => index + 1,
            Direction::Backwards => index.checked_sub(1).unwrap_or(last),
        };
        self.nodes[next_index].into()
    }

    /// Makes one move of the shuffle, if it is allowed. The move makes the touching blocks `a` and
    /// `b` consecutive on the ring by reversing the part between them, which also makes the node
    /// after `a` and the node after `b`, in `direction`, consecutive.
    ///
    /// Nothing is done if `b` is not on the ring, if those two following nodes are blocks that do
    /// not touch, or if a chosen first or last block would no longer be an end of the ordering.
    fn try_joining(&mut self, a: Node, b: Node, direction: Direction) {
        if self.indices[b as usize] == OFF_RING {
            return;
        }
        let after_a = self.next(a, direction);
        let after_b = self.next(b, direction);
        let hub = self.hub();
        let is_allowed = if after_a == hub {
            !self.pinned.contains(&Some(a))
        } else if after_b == hub {
            !self.pinned.contains(&Some(b))
        } else {
            let block_after_a = self.blocks.block(after_a);
            block_after_a.touches(self.blocks.block(after_b))
        };
        if is_allowed {
            let cut_before = match direction {
                Direction::Forwards => [after_a, after_b],
                Direction::Backwards => [a, b],
            };
            let one = usize::from(self.indices[cut_before[0] as usize]);
            let other = usize::from(self.indices[cut_before[1] as usize]);
            self.reverse_between(one, other);
        }
    }

    /// Cuts the ring, an ordering that is being shuffled, before the indices `one` and `other`, and
    /// reverses one of the two parts. Either part would give the same cycle, so the shorter is
    /// reversed.
    fn reverse_between(&mut self, one: usize, other: usize) {
        let low = one.min(other);
        let high = one.max(other);
        if 2 * (high - low) <= self.nodes.len() {
            self.nodes[low..high].reverse();
            self.update_indices(low..high);
        } else {
            self.reverse_outside(low, high);
        }
    }

    /// Reverses the part of the ring, an ordering that is being shuffled, that begins at index
    /// `high`, runs on round the end of the list, and stops before index `low`.
    fn reverse_outside(&mut self, low: usize, high: usize) {
        // The part's head and tail change places, for as far as both reach without wrapping round.
        // Its middle is what is left over, at either the back or the front of the list.
        let len = self.nodes.len();
        let swapped_len = low.min(len - high);
        let (front, back) = self.nodes.split_at_mut(high);
        let (front_middle, tail) = front[..low].split_at_mut(low - swapped_len);
        let (head, back_middle) = back.split_at_mut(swapped_len);
        tail.swap_with_slice(head);
        front_middle.reverse();
        tail.reverse();
        head.reverse();
        back_middle.reverse();
        self.update_indices(0..low);
        self.update_indices(high..len);
    }

    /// Records the index on the ring, an ordering that is being shuffled, of each node that now
    /// lies at the indices `part`.
    fn update_indices(&mut self, part: Range<usize>) {
        let first = part.start;
        let indices = &mut *self.indices;
        for (offset, &node) in self.nodes[part].iter().enumerate() {
            indices[usize::from(node)] = (first + offset) as Short;
        }
    }

    /// Reads the ring's `len` blocks off as an ordering with the given `ends`. A loop begins at a
    /// random block, and the direction is random unless a chosen end decides it.
    fn to_ordering(&self, len: usize, ends: Ends<Node>, dice: &mut Dice) -> Vec<Node> {
        let before_first = match ends {
            Ends::Loop => self.random_node(dice),
            Ends::Open { .. } => self.hub(),
        };
        let direction = match ends {
            Ends::Open {
                start: Some(start), ..
            } => self.direction_from_hub(start, Direction::Forwards),
            Ends::Open { end: Some(end), .. } => self
                .direction_from_hub(end, Direction::Backwards)
                .opposite(),
            Ends::Open { .. } | Ends::Loop => Direction::random(dice),
        };
        let mut ordering = Vec::with_capacity(len);
        let mut node = before_first;
        for _ in 0..len {
            node = self.next(node, direction);
            ordering.push(node);
        }
        ordering
    }

    /// The direction round the ring of an ordering being shuffled in which its end block `end`
    /// comes right after the hub, the extra node that joins the two ends. It is `preferred` if both
    /// directions would do.
    fn direction_from_hub(&self, end: Node, preferred: Direction) -> Direction {
        if self.next(self.hub(), preferred) == end {
            preferred
        } else {
            preferred.opposite()
        }
    }
}
