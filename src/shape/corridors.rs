//! Joins the separate parts of a set of blocks by short, straight corridors.
//!
//! All the parts grow outwards together, in one breadth-first search. Each block of a part is a
//! *source*, and claims the open blocks that are nearest to it. Where the claims of two parts that
//! are not yet joined meet, a corridor is drawn between the two sources. The nearest parts meet
//! first, so the corridors make a minimum spanning tree.
//!
//! ```text
//! A A . . . . B B          A A a a b b B B          A A + + + + B B
//! A A . . . . . B    ->    A A a a b b b B    ->    A A . . . . . B
//!     two parts              their claims              a corridor
//! ```

use std::collections::VecDeque;

use petgraph::unionfind::UnionFind;

use crate::Block;
use crate::compose::Layout;

/// Stands in for the owner of a block that is not yet claimed, in the search for corridors of
/// blocks that join the separate parts of a shape or its rim.
const UNCLAIMED: u32 = u32::MAX;

/// The role of a block in the search for corridors, which are lines of blocks that join the
/// separate parts of a shape or its rim.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    /// The block belongs to one of the parts that are to be joined.
    Part,
    /// A corridor may cross the block.
    Open,
    /// The block is neither joined nor crossed.
    Shut,
}

/// A block of one of the separate parts of a shape or its rim, which lines of blocks called
/// corridors are to join.
#[derive(Clone, Copy)]
struct Source {
    block: Block,
    /// The index of the block's part.
    part: usize,
}

/// The state of the search for corridors between the separate parts of a shape or its rim: the
/// blocks of those parts, and which of them has claimed each open block as the nearest to it.
struct Claims {
    sources: Vec<Source>,
    /// The number of parts.
    parts: usize,
    /// For each block of the board, the index in `sources` of the block that has claimed it, or
    /// [`UNCLAIMED`]. A source owns itself.
    owners: Vec<u32>,
}

impl Claims {
    /// Groups the blocks that `ground` calls [`Ground::Part`] into connected parts, by flood fills.
    /// No open block is claimed yet.
    fn of_parts(layout: &Layout, ground: &impl Fn(Block) -> Ground) -> Self {
        let mut claims = Self {
            sources: Vec::new(),
            parts: 0,
            owners: vec![UNCLAIMED; layout.blocks() as usize],
        };
        let is_new_source = |block: Block, owners: &[u32]| {
            ground(block) == Ground::Part && owners[layout.place(block) as usize] == UNCLAIMED
        };
        for first in layout.blocks_meeting(layout.size().into()) {
            if !is_new_source(first, &claims.owners) {
                continue;
            }
            let part = claims.parts;
            claims.parts += 1;
            let mut waiting = vec![first];
            while let Some(block) = waiting.pop() {
                if is_new_source(block, &claims.owners) {
                    claims.owners[layout.place(block) as usize] = claims.sources.len() as u32;
                    claims.sources.push(Source { block, part });
                    waiting.extend(neighbours(layout, block));
                }
            }
        }
        claims
    }
}

/// The blocks of corridors: short, straight lines that join the separate parts of a shape or its
/// rim, where they can be joined. `ground` says which blocks are in a part, and which are open to a
/// corridor. Two blocks are of one part if they share a side. A block may be listed twice.
pub(super) fn corridors(layout: &Layout, ground: impl Fn(Block) -> Ground) -> Vec<Block> {
    let Claims {
        sources,
        parts,
        mut owners,
    } = Claims::of_parts(layout, &ground);
    let index = |block: Block| layout.place(block) as usize;
    let is_open = |block: Block| ground(block) == Ground::Open;

    let mut queue: VecDeque<Block> = sources.iter().map(|source| source.block).collect();
    let mut joined = UnionFind::new(parts);
    let mut separate_parts = parts;
    let mut corridors = Vec::new();
    while separate_parts > 1
        && let Some(block) = queue.pop_front()
    {
        let owner = owners[index(block)];
        for other in neighbours(layout, block) {
            let rival = owners[index(other)];
            if rival == UNCLAIMED {
                if is_open(other) {
                    owners[index(other)] = owner;
                    queue.push_back(other);
                }
            } else if rival != owner {
                let from = sources[owner as usize];
                let to = sources[rival as usize];
                let were_apart = joined.union(from.part, to.part);
                if were_apart {
                    separate_parts -= 1;
                    corridors.extend(line(from.block, to.block).filter(|&block| is_open(block)));
                }
            }
        }
    }
    corridors
}

/// The blocks of `layout` that share a side with `block`.
fn neighbours(layout: &Layout, block: Block) -> impl Iterator<Item = Block> {
    let beside = Block::SIDES.map(|offset| block.beside(offset));
    beside.into_iter().filter(|&other| layout.contains(other))
}

/// The blocks nearest to the straight line from `from` to `to`, leaving out those two. Each shares
/// a side with the one before it.
fn line(from: Block, to: Block) -> impl Iterator<Item = Block> {
    let down = i64::from(to.y) - i64::from(from.y);
    let right = i64::from(to.x) - i64::from(from.x);
    let steps = down.abs() + right.abs();
    (1..steps).map(move |step| {
        // The rows get their share of the steps so far, rounded, and the columns get the rest.
        let rows = (step * down.abs() + steps / 2) / steps;
        let cols = step - rows;
        let offset = (
            (rows * down.signum()) as i32,
            (cols * right.signum()) as i32,
        );
        from.beside(offset)
    })
}
