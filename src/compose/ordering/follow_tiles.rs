//! Searches for an ordering for a library with so few tiles that hardly any ordering links.
//!
//! This is a backtracking search over blocks that carries the cells by which the latest block can
//! be left, and so turns away from a door as soon as the library cannot reach it.

use petgraph::csr::Csr;

use super::BlockGraph;
use crate::Cell;
use crate::compose::cell_set::CellSet;
use crate::compose::ends::Ends;
use crate::compose::tile_source::TileSource;
use crate::search::Node;
use crate::support::seed::Dice;

/// Many short searches do better than a long one.
const MOVES_PER_BLOCK: usize = 8;

/// The longest ordering found that the library can link, if there is any.
pub(in crate::compose) fn follow_tiles(
    tiles: &TileSource,
    blocks: &BlockGraph,
    ends: Ends<Cell>,
    dice: &mut Dice,
) -> Option<Vec<Node>> {
    let layout = &tiles.layout;
    let locate = |cell: Cell| {
        (
            blocks.node(layout.block_of(cell)),
            layout.index_in_block(cell),
        )
    };
    let exits_by_entry = |node: Node| tiles.exits_by_entry(blocks.block(node));
    let open_doors = |node: Node, exits: CellSet, next: Node| {
        layout
            .doors(blocks.block(node), blocks.block(next))
            .iter()
            .filter(move |door| exits.contains(door.exit))
    };
    let exits_after = |node: Node, exits: CellSet, next: Node| {
        let onward = exits_by_entry(next);
        open_doors(node, exits, next).fold(CellSet::default(), |all, door| {
            all | onward[usize::from(door.entry)]
        })
    };

    let (first, entry) = match ends {
        Ends::Open {
            start: Some(start), ..
        } => locate(start),
        _ => {
            let node = dice.below(blocks.len()) as Node;
            (
                node,
                dice.least((0..).zip(exits_by_entry(node)), |(_, exits)| {
                    u32::from(exits.is_empty())
                })?
                .0,
            )
        }
    };
    let chosen_end = if let Ends::Open { end, .. } = ends {
        end.map(locate)
    } else {
        None
    };
    let may_end = |node: Node, exits: CellSet| match ends {
        Ends::Open { .. } => {
            chosen_end.is_none_or(|(last, exit)| node == last && exits.contains(exit))
        }
        Ends::Loop => {
            blocks.block(first).touches(blocks.block(node))
                && open_doors(node, exits, first).any(|door| door.entry == entry)
        }
    };

    let mut walk = Walk::new(blocks);
    let (mut best, mut best_len) = (Vec::new(), 0);
    let mut next = Some((first, exits_by_entry(first)[usize::from(entry)]));
    let mut moves = 0;
    while moves < MOVES_PER_BLOCK * blocks.len() && best_len < blocks.len() {
        moves += 1;
        if let Some((node, exits)) = next
            .take()
            .filter(|(_, exits)| moves == 1 || !exits.is_empty())
        {
            walk.push(node, exits, dice);
            if walk.path.len() > best_len && may_end(node, exits) {
                best_len = walk.path.len();
            }
        }
        let Some((&node, &(exits, tried))) = walk.path.last().zip(walk.frames.last()) else {
            break;
        };
        if walk.untried.len() > tried {
            next = walk
                .untried
                .pop()
                .map(|(_, other)| (other, exits_after(node, exits, other)));
            continue;
        }
        // The best ordering is copied only when the path is about to lose it.
        if walk.path.len() == best_len && best.len() < best_len {
            best.clone_from(&walk.path);
            moves += best_len / 256;
        }
        walk.pop();
    }
    (best_len > 0).then(|| {
        if best.len() < best_len {
            walk.path[..best_len].to_vec()
        } else {
            best
        }
    })
}

struct Walk<'a> {
    graph: &'a Csr,
    path: Vec<Node>,
    /// For each block of the path: its possible exits, and where its part of `untried` begins.
    frames: Vec<(CellSet, usize)>,
    /// The blocks not yet tried after each block of the path, each with its rank, the best last.
    untried: Vec<(u64, Node)>,
    is_taken: Vec<bool>,
    /// For each block, its neighbours that are not on the path.
    onward: Vec<u8>,
}

impl<'a> Walk<'a> {
    fn new(blocks: &'a BlockGraph) -> Self {
        let graph = blocks.graph();
        let onward = blocks
            .nodes()
            .map(|node| graph.out_degree(node) as u8)
            .collect();
        Self {
            graph,
            path: Vec::new(),
            frames: Vec::new(),
            untried: Vec::new(),
            is_taken: vec![false; blocks.len()],
            onward,
        }
    }

    /// The blocks with the fewest ways on are tried first.
    fn push(&mut self, node: Node, exits: CellSet, dice: &mut Dice) {
        let tried = self.untried.len();
        self.is_taken[node as usize] = true;
        self.path.push(node);
        self.frames.push((exits, tried));
        for &other in self.graph.neighbors_slice(node) {
            self.onward[other as usize] -= 1;
            if !self.is_taken[other as usize] {
                self.untried.push((
                    u64::from(self.onward[other as usize]) << 32 | u64::from(dice.bits()),
                    other,
                ));
            }
        }
        self.untried[tried..].sort_unstable_by(|a, b| b.cmp(a));
    }

    fn pop(&mut self) {
        if let Some(node) = self.path.pop() {
            self.frames.pop();
            self.is_taken[node as usize] = false;
            self.graph
                .neighbors_slice(node)
                .iter()
                .for_each(|&other| self.onward[other as usize] += 1);
        }
    }
}
