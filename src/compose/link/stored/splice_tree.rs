//! Draws the tiles of an ordering that leaves blocks out, and splices those blocks in.
//!
//! Each block in the tour hosts as many as it can of the left-out blocks that share a side with it,
//! and those guests become hosts in their turn. So a tree of splices grows from each block of the
//! ordering. Going through the trees depth first then gives the legs in step order:
//!
//! ```text
//! ordering   A - B        legs   A  C  D  C  A  B
//!            |
//! spliced    C - D
//! ```

use super::Stored;
use super::doors::Choice;
use crate::compose::BlockGraph;
use crate::compose::link::splice::{Guest, Splicer};
use crate::compose::tile_source::{TileId, TileSource};
use crate::search::Node;
use crate::support::seed::Dice;

/// A block that has its place in the tour, as an item of the linker's list of which blocks are
/// spliced into which.
#[derive(Clone, Copy)]
struct TreeBlock {
    node: Node,
    /// The block's tile. Until the tile is drawn, only its entry and exit have a meaning.
    tile: TileId,
    /// For a block that is spliced in, the step of its host's tile, from 0, at which the tour
    /// resumes after this block. It is 0 for a block of the ordering.
    host_resumes_at: u8,
    /// The index in the list of the first block that is spliced into this one. The others follow
    /// that block in the list, in step order.
    first_guest: u32,
    /// The number of blocks that are spliced into this one.
    guest_count: u8,
}

impl TreeBlock {
    /// A block that is entered and left at the cells `entry` and `exit`, and that has no tile and
    /// no blocks spliced into it yet.
    fn new(node: Node, entry: u8, exit: u8) -> Self {
        Self {
            node,
            tile: TileId {
                entry,
                exit,
                number: 0,
            },
            host_resumes_at: 0,
            first_guest: 0,
            guest_count: 0,
        }
    }
}

/// The point at which the next leg of a block begins, during the linker's walk through the blocks
/// that are spliced into one another.
#[derive(Clone, Copy)]
struct LegStart {
    /// The block's index in the list of [`TreeBlock`]s.
    index: u32,
    /// The step of the block's tile, from 0, at which the leg begins.
    from: u8,
    /// The number of the block's guests that the tour has been through before this leg.
    guests_done: u8,
}

impl LegStart {
    /// The start of the first leg of the block at `index` in the linker's list of [`TreeBlock`]s,
    /// which says which blocks are spliced into which.
    fn of_block(index: u32) -> Self {
        Self {
            index,
            from: 0,
            guests_done: 0,
        }
    }
}

/// Draws a tile for each block of `ordering`, between its two `doors`, splices in all the other
/// `blocks`, and returns the tour's legs. Returns `None` if some block cannot be spliced in.
pub(super) fn link(
    tiles: &TileSource,
    blocks: &BlockGraph,
    ordering: &[Node],
    doors: &[Choice],
    splicer: &mut Splicer,
    dice: &mut Dice,
) -> Option<Stored> {
    let trees = grow_trees(tiles, blocks, ordering, doors, splicer, dice)?;
    Some(legs_in_step_order(tiles, blocks, &trees, ordering.len()))
}

/// Chooses a tile for each of the `blocks`. For each block that `ordering` leaves out, it also
/// chooses a host, the neighbour into which that block is spliced. Returns the ordering's blocks
/// followed by all the others, or `None` if some block finds no host.
fn grow_trees(
    tiles: &TileSource,
    blocks: &BlockGraph,
    ordering: &[Node],
    doors: &[Choice],
    splicer: &mut Splicer,
    dice: &mut Dice,
) -> Option<Vec<TreeBlock>> {
    let mut trees = Vec::with_capacity(blocks.len());
    let mut needs_host = vec![true; blocks.len()];
    for (&node, [into, out_of]) in ordering.iter().zip(doors.array_windows()) {
        trees.push(TreeBlock::new(node, into.door().entry, out_of.door().exit));
        needs_host[node as usize] = false;
    }

    // The trees grow breadth first, with the list as the queue. Recursion would not do, since a
    // tree can be as deep as the board is long.
    let mut guests = Vec::new();
    for index in 0..blocks.len() {
        let mut host = *trees.get(index)?;
        let block = blocks.block(host.node);
        host.tile = tiles.draw(block, host.tile.entry, host.tile.exit, dice);

        if trees.len() < blocks.len() {
            let hostless = blocks
                .sides(host.node)
                .filter(|&node| needs_host[node as usize]);
            guests.clear();
            guests.extend(hostless.map(|node| Guest::from(blocks.block(node))));
            let spliced = splicer.splice_in(tiles, block, host.tile, &guests, dice);
            host.tile = spliced.tile;
            host.first_guest = trees.len() as u32;
            host.guest_count = spliced.splices.len() as u8;
            for splice in spliced.splices {
                let node = blocks.node(guests[splice.guest].first);
                needs_host[node as usize] = false;
                trees.push(TreeBlock {
                    host_resumes_at: splice.resume,
                    ..TreeBlock::new(node, splice.entry, splice.exit)
                });
            }
        }
        trees[index] = host;
    }
    Some(trees)
}

/// Walks the `trees` of splices depth first, cuts each tile into legs round its guests, and stores
/// the legs. The first `root_count` items of `trees` are the blocks of the ordering.
fn legs_in_step_order(
    tiles: &TileSource,
    blocks: &BlockGraph,
    trees: &[TreeBlock],
    root_count: usize,
) -> Stored {
    let layout = tiles.layout();
    let splice_count = trees.len() - root_count;
    let mut stored = Stored::new(layout, trees.len() + splice_count);
    // The hosts that the tour has left for a guest, each with the leg at which it will resume.
    let mut suspended: Vec<LegStart> = Vec::new();
    for root in 0..root_count as u32 {
        let mut next = Some(LegStart::of_block(root));
        while let Some(leg) = next {
            let host = trees[leg.index as usize];
            let block = blocks.block(host.node);
            let to;
            if leg.guests_done < host.guest_count {
                let guest = host.first_guest + u32::from(leg.guests_done);
                to = trees[guest as usize].host_resumes_at;
                suspended.push(LegStart {
                    index: leg.index,
                    from: to,
                    guests_done: leg.guests_done + 1,
                });
                next = Some(LegStart::of_block(guest));
            } else {
                to = layout.area(block).size.len() as u8;
                next = suspended.pop();
            }
            stored.push(layout.place(block), host.tile, leg.from..to);
        }
    }
    stored
}
