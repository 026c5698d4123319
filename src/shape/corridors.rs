//! Joins the parts of a set of blocks by short corridors. The parts grow outwards together, and each two that meet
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

/// The open blocks that join all the parts that can be joined, going by `ways`.
pub(super) fn corridors(
    layout: &Layout,
    ground: impl Fn(Block) -> Ground,
    ways: &[(i32, i32)],
) -> Vec<Block> {
    let beside =
        |block: Block| ways.iter().map(move |&way| block.beside(way)).filter(|&other| layout.contains(other));
    let place = |block: Block| layout.place(block) as usize;
    let (mut owners, mut queue, mut parts) = (vec![UNCLAIMED; layout.blocks() as usize], VecDeque::new(), 0);
    for first in layout.blocks_meeting(layout.size.into()) {
        if ground(first) == Ground::Part && owners[place(first)] == UNCLAIMED {
            let mut waiting = vec![first];
            while let Some(block) = waiting.pop() {
                if ground(block) == Ground::Part
                    && std::mem::replace(&mut owners[place(block)], parts) == UNCLAIMED
                {
                    queue.push_back(block);
                    waiting.extend(beside(block));
                }
            }
            parts += 1;
        }
    }

    // For each open block that is claimed, the way by which it was reached.
    let (mut came_by, mut sets) = (vec![u8::MAX; owners.len()], UnionFind::new(parts as usize));
    let mut corridors = Vec::new();
    while let Some(block) = queue.pop_front().filter(|_| parts > 1) {
        let owner = owners[place(block)];
        for (index, other) in (0..).zip(ways).map(|(index, &way)| (index, block.beside(way))) {
            match layout.contains(other).then(|| owners[place(other)]) {
                Some(UNCLAIMED) if ground(other) == Ground::Open => {
                    (owners[place(other)], came_by[place(other)]) = (owner, index);
                    queue.push_back(other);
                }
                Some(rival) if rival != UNCLAIMED && rival != owner && sets.union(owner, rival) => {
                    parts -= 1;
                    for mut at in [block, other] {
                        while let Some(&(down, right)) = ways.get(usize::from(came_by[place(at)])) {
                            corridors.push(at);
                            at = at.beside((-down, -right));
                        }
                    }
                }
                _ => {}
            }
        }
    }
    corridors
}
