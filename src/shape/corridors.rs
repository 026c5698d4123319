//! Joins the parts of a set of blocks by short, straight corridors. The parts grow outwards together, and each two that meet
//! for the first time are joined there, which makes a minimum spanning tree.

use std::collections::VecDeque;

use petgraph::unionfind::UnionFind;

use crate::Block;
use crate::compose::Layout;

const UNCLAIMED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    /// To be joined.
    Part,
    /// A corridor may cross it.
    Open,
    Shut,
}

/// The open blocks that join all the parts that can be joined. Blocks are of one part if they share a side.
pub(super) fn corridors(layout: &Layout, ground: impl Fn(Block) -> Ground) -> Vec<Block> {
    let beside = |block: Block| {
        Block::SIDES
            .map(|way| block.beside(way))
            .into_iter()
            .filter(|&other| layout.contains(other))
    };
    let place = |block: Block| layout.place(block) as usize;
    // Each block of a part is a source, and claims the open blocks that are nearest to it.
    let (mut owners, mut sources, mut parts) =
        (vec![UNCLAIMED; layout.blocks() as usize], Vec::new(), 0);
    for first in layout
        .blocks_meeting(layout.size.into())
        .filter(|&block| ground(block) == Ground::Part)
    {
        let (mut waiting, known) = (vec![first], sources.len());
        while let Some(block) = waiting.pop() {
            if ground(block) == Ground::Part && owners[place(block)] == UNCLAIMED {
                owners[place(block)] = sources.len() as u32;
                sources.push((block, parts));
                waiting.extend(beside(block));
            }
        }
        parts += usize::from(sources.len() > known);
    }

    let mut queue: VecDeque<Block> = sources.iter().map(|&(block, _)| block).collect();
    let (mut sets, mut corridors) = (UnionFind::new(parts), Vec::new());
    while let Some(block) = queue.pop_front().filter(|_| parts > 1) {
        let owner = owners[place(block)];
        for other in beside(block) {
            match owners[place(other)] {
                UNCLAIMED if ground(other) == Ground::Open => {
                    owners[place(other)] = owner;
                    queue.push_back(other);
                }
                rival if rival != UNCLAIMED && rival != owner => {
                    let [(from, part), (to, other_part)] =
                        [owner, rival].map(|source| sources[source as usize]);
                    if sets.union(part, other_part) {
                        parts -= 1;
                        corridors
                            .extend(line(from, to).filter(|&block| ground(block) == Ground::Open));
                    }
                }
                _ => {}
            }
        }
    }
    corridors
}

/// The blocks nearest to the straight line between two, each sharing a side with the last.
fn line(from: Block, to: Block) -> impl Iterator<Item = Block> {
    let (down, right) = (
        i64::from(to.y) - i64::from(from.y),
        i64::from(to.x) - i64::from(from.x),
    );
    let steps = down.abs() + right.abs();
    (1..steps).map(move |step| {
        let rows = (step * down.abs() + steps / 2) / steps;
        from.beside((
            (rows * down.signum()) as i32,
            ((step - rows) * right.signum()) as i32,
        ))
    })
}
