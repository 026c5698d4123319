//! Searches for an ordering for a library with so few tiles that hardly any ordering links.
//!
//! This is a backtracking search in the petgraph graph of blocks. With each block of its path it
//! keeps the set of *exits*: the cells at which some choice of tiles along the path can leave that
//! block. The next block's exits follow from those, through the doors between the two and the
//! library's tiles. If there are none, the search turns away from that block at once.
//!
//! The search stops after a fixed number of moves, and gives the longest path that had the right
//! ends. The linker splices in the other blocks.

use petgraph::csr::Csr;

use super::BlockGraph;
use crate::Cell;
use crate::compose::cell_set::CellSet;
use crate::compose::doors::Door;
use crate::compose::ends::Ends;
use crate::compose::tile_source::TileSource;
use crate::search::Node;
use crate::support::seed::Dice;

/// The moves that one backtracking search for an ordering may make, for each block of the board.
/// The number is small because many short searches do better than a long one.
const MOVES_PER_BLOCK: usize = 8;

/// When the backtracking search for an ordering saves a copy of its best path, copying this many
/// nodes counts as one of the moves that it is allowed.
const COPIED_NODES_PER_MOVE: usize = 256;

/// The longest ordering with the given `ends` that one short search finds and that `tiles` can
/// link. It may leave blocks out. Returns `None` if the search finds no such ordering.
pub(in crate::compose) fn follow_tiles(
    tiles: &TileSource,
    blocks: &BlockGraph,
    ends: Ends<Cell>,
    dice: &mut Dice,
) -> Option<Vec<Node>> {
    let board = TiledBlocks { tiles, blocks };
    let start = match ends {
        Ends::Open {
            start: Some(cell), ..
        } => board.locate(cell),
        _ => board.random_start(dice)?,
    };
    let finish = match ends {
        Ends::Open { end: None, .. } => Finish::Anywhere,
        Ends::Open {
            end: Some(cell), ..
        } => Finish::At(board.locate(cell)),
        Ends::Loop => Finish::HopBefore(start),
    };
    board.longest_ordering(start, finish, dice)
}

/// A cell of the board, given as its block's node and its number within that block.
#[derive(Clone, Copy)]
struct BlockCell {
    node: Node,
    cell: u8,
}

/// Where the tour has to end, in the backtracking search for an ordering that the tiles can link.
#[derive(Clone, Copy)]
enum Finish {
    Anywhere,
    /// The tour ends at this cell.
    At(BlockCell),
    /// The tour is a loop, so it ends in another block, one hop before this cell, its start.
    HopBefore(BlockCell),
}

/// The last block of a path in the search for an ordering, with the cells at which the path's tiles
/// can leave it.
#[derive(Clone, Copy)]
struct Reached {
    node: Node,
    exits: CellSet,
}

/// The graph of blocks together with their tiles, which tell where a tour can go from each block.
#[derive(Clone, Copy)]
struct TiledBlocks<'a> {
    tiles: &'a TileSource,
    blocks: &'a BlockGraph,
}

impl<'a> TiledBlocks<'a> {
    /// Searches by backtracking, for a limited number of moves, and returns the longest ordering
    /// found along which the tiles can lead from `start` to `finish`. The ordering may leave blocks
    /// out. Returns `None` if no ordering that was tried can end as `finish` requires.
    fn longest_ordering(
        self,
        start: BlockCell,
        finish: Finish,
        dice: &mut Dice,
    ) -> Option<Vec<Node>> {
        let block_count = self.blocks.len();
        let mut stack = SearchStack::new(self.blocks);
        // The best ordering is the first `best_len` nodes of the stack's path, until the path is
        // about to lose them. Only then are they copied into `saved`.
        let mut best_len = 0;
        let mut saved = Vec::new();
        let mut next = Some(Reached {
            node: start.node,
            exits: self.exits_by_entry(start.node)[usize::from(start.cell)],
        });
        let mut moves = 0;
        while moves < MOVES_PER_BLOCK * block_count && best_len < block_count {
            moves += 1;
            if let Some(reached) = next.take()
                && (moves == 1 || !reached.exits.is_empty())
            {
                stack.push(reached, dice);
                if stack.path.len() > best_len && self.can_finish(reached, finish) {
                    best_len = stack.path.len();
                }
            }
            let Some(last) = stack.last() else {
                break;
            };
            if let Some(node) = stack.take_untried() {
                next = Some(self.go_on(last, node));
                continue;
            }
            if stack.path.len() == best_len && saved.len() < best_len {
                saved.clone_from(&stack.path);
                moves += best_len / COPIED_NODES_PER_MOVE;
            }
            stack.pop();
        }

        if best_len == 0 {
            None
        } else if saved.len() < best_len {
            Some(stack.path[..best_len].to_vec())
        } else {
            Some(saved)
        }
    }

    /// The node of the block that holds `cell`, and the cell's number within that block.
    fn locate(self, cell: Cell) -> BlockCell {
        let layout = self.tiles.layout();
        BlockCell {
            node: self.blocks.node(layout.block_of(cell)),
            cell: layout.index_in_block(cell),
        }
    }

    /// A random cell of a random block. It is one at which some tile begins, if the block has any.
    fn random_start(self, dice: &mut Dice) -> Option<BlockCell> {
        let node = dice.below(self.blocks.len()) as Node;
        let entries = (0..).zip(self.exits_by_entry(node));
        let (cell, _) = dice.least(entries, |(_, exits)| u32::from(exits.is_empty()))?;
        Some(BlockCell { node, cell })
    }

    /// For each cell of the block of `node`, the cells at which the tiles that begin there end.
    #[inline]
    fn exits_by_entry(self, node: Node) -> &'a [CellSet] {
        self.tiles.exits_by_entry(self.blocks.block(node))
    }

    /// The doors from the block `from` into the block `next` that the tour could use: those whose
    /// exit cell is in `from.exits`, the cells at which the tiles along the path so far can end.
    #[inline]
    fn open_doors(self, from: Reached, next: Node) -> impl Iterator<Item = &'static Door> {
        let layout = self.tiles.layout();
        let doors = layout.doors(self.blocks.block(from.node), self.blocks.block(next));
        doors
            .iter()
            .filter(move |door| from.exits.contains(door.exit))
    }

    /// Returns what the search for an ordering would reach by going from the block `from` into the
    /// block `next`: that block, with the cells at which its tiles could then end. The set of cells
    /// is empty if the tiles cannot go that way.
    #[inline]
    fn go_on(self, from: Reached, next: Node) -> Reached {
        let exits_by_entry = self.exits_by_entry(next);
        let mut exits = CellSet::default();
        for door in self.open_doors(from, next) {
            exits = exits | exits_by_entry[usize::from(door.entry)];
        }
        Reached { node: next, exits }
    }

    /// Whether a tour whose last block is `last` can end where `finish` requires.
    #[inline]
    fn can_finish(self, last: Reached, finish: Finish) -> bool {
        match finish {
            Finish::Anywhere => true,
            Finish::At(end) => last.node == end.node && last.exits.contains(end.cell),
            Finish::HopBefore(start) => {
                let first_block = self.blocks.block(start.node);
                first_block.touches(self.blocks.block(last.node))
                    && self
                        .open_doors(last, start.node)
                        .any(|door| door.entry == start.cell)
            }
        }
    }
}

/// The path of a backtracking search for an ordering of blocks, and the alternatives that it has
/// yet to try.
struct SearchStack<'a> {
    graph: &'a Csr,
    path: Vec<Node>,
    /// One frame for each block of the path.
    frames: Vec<Frame>,
    /// The blocks that have yet to be tried after the path's first block, then those after its
    /// second block, and so on. Within each group the best candidate comes last.
    untried: Vec<Candidate>,
    /// For each block, whether it is on the path.
    is_taken: Vec<bool>,
    /// For each block, the number of its neighbours that are not on the path.
    free_neighbours: Vec<u8>,
}

/// What the backtracking search for an ordering remembers about one block of its path.
struct Frame {
    /// The cells at which the tiles along the path can leave this block.
    exits: CellSet,
    /// The index in [`SearchStack::untried`] at which the candidates to follow this block begin.
    first_untried: usize,
}

/// A block that the backtracking search for an ordering may try next. The least candidate is tried
/// first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The block's number of free neighbours in the high 32 bits, and random bits to break ties.
    rank: u64,
    node: Node,
}

impl<'a> SearchStack<'a> {
    fn new(blocks: &'a BlockGraph) -> Self {
        let graph = blocks.graph();
        let degrees = blocks.nodes().map(|node| graph.out_degree(node) as u8);
        Self {
            graph,
            path: Vec::new(),
            frames: Vec::new(),
            untried: Vec::new(),
            is_taken: vec![false; blocks.len()],
            free_neighbours: degrees.collect(),
        }
    }

    /// The last block of the path in the search for an ordering, and the cells at which tiles can
    /// leave it, or `None` if the path is empty.
    #[inline]
    fn last(&self) -> Option<Reached> {
        Some(Reached {
            node: *self.path.last()?,
            exits: self.frames.last()?.exits,
        })
    }

    /// Removes and returns the best block that the search for an ordering has yet to try after its
    /// path's last block, or `None` if there is none.
    #[inline]
    fn take_untried(&mut self) -> Option<Node> {
        if self.untried.len() <= self.frames.last()?.first_untried {
            return None;
        }
        let candidate = self.untried.pop()?;
        Some(candidate.node)
    }

    /// Appends the block `reached` to the path of the search for an ordering. The block's
    /// neighbours that are not on the path become candidates to follow it. The candidate that
    /// itself has the fewest neighbours off the path will be tried first.
    fn push(&mut self, reached: Reached, dice: &mut Dice) {
        let Reached { node, exits } = reached;
        let first_untried = self.untried.len();
        self.is_taken[node as usize] = true;
        self.path.push(node);
        self.frames.push(Frame {
            exits,
            first_untried,
        });
        for &neighbour in self.graph.neighbors_slice(node) {
            self.free_neighbours[neighbour as usize] -= 1;
            if !self.is_taken[neighbour as usize] {
                let ways_on = u64::from(self.free_neighbours[neighbour as usize]);
                let tie_break = u64::from(dice.bits());
                self.untried.push(Candidate {
                    rank: ways_on << u32::BITS | tie_break,
                    node: neighbour,
                });
            }
        }
        self.untried[first_untried..].sort_unstable_by(|a, b| b.cmp(a));
    }

    /// Backtracks in the search for an ordering, by removing the last block from its path. Every
    /// block that could follow that one must have been tried.
    fn pop(&mut self) {
        let Some(node) = self.path.pop() else {
            return;
        };
        self.frames.pop();
        self.is_taken[node as usize] = false;
        for &neighbour in self.graph.neighbors_slice(node) {
            self.free_neighbours[neighbour as usize] += 1;
        }
    }
}
