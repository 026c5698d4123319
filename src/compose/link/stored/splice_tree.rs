//! Draws each block's tile, and grows a tree of splices over the blocks that the ordering left out.

use super::doors::Choice;
use crate::compose::BlockGraph;
use crate::compose::link::splice::{Guest, Splicer};
use crate::compose::tile_source::{TileId, TileSource};
use crate::search::Node;
use crate::support::seed::Dice;

/// A block in the tour.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) node: Node,
    pub(super) tile: TileId,
    /// For a spliced block, the step of its host's tile at which the host resumes.
    pub(super) resume: u8,
    /// The blocks spliced into this one are the `guests` from `first_guest` on, in step order.
    pub(super) first_guest: u32,
    pub(super) guests: u8,
}

impl Placed {
    fn new(node: Node, entry: u8, exit: u8, resume: u8) -> Self {
        Self {
            node,
            tile: TileId {
                entry,
                exit,
                number: 0,
            },
            resume,
            first_guest: 0,
            guests: 0,
        }
    }
}

/// The ordering's blocks followed by all the others, or `None` if some block found no host.
pub(super) fn place(
    tiles: &TileSource,
    blocks: &BlockGraph,
    ordering: &[Node],
    doors: &[Choice],
    splicer: &mut Splicer,
    dice: &mut Dice,
) -> Option<Vec<Placed>> {
    let mut placed = Vec::with_capacity(blocks.len());
    let linked = ordering.iter().zip(doors.array_windows());
    placed.extend(
        linked.map(|(&node, [into, out])| Placed::new(node, into.door.entry, out.door.exit, 0)),
    );
    let mut waiting = vec![true; blocks.len()];
    ordering
        .iter()
        .for_each(|&node| waiting[node as usize] = false);

    // Breadth first, since the tree of splices can be as deep as the board is long.
    let mut guests = Vec::new();
    for index in 0..blocks.len() {
        let mut host = *placed.get(index)?;
        let block = blocks.block(host.node);
        host.tile = tiles.draw(block, host.tile.entry, host.tile.exit, dice);

        if placed.len() < blocks.len() {
            let wanted = blocks
                .sides(host.node)
                .filter(|&node| waiting[node as usize]);
            guests.clear();
            guests.extend(wanted.map(|node| Guest::from(blocks.block(node))));
            let (tile, splices) = splicer.host(tiles, (block, host.tile), &guests, dice);
            (host.tile, host.first_guest, host.guests) =
                (tile, placed.len() as u32, splices.len() as u8);
            for splice in splices {
                let node = blocks.node(guests[splice.guest].first);
                waiting[node as usize] = false;
                placed.push(Placed::new(node, splice.entry, splice.exit, splice.resume));
            }
        }
        placed[index] = host;
    }
    Some(placed)
}
