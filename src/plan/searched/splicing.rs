//! Draws each block's tile, and splices in the blocks that the trunk left out.
//!
//! If a tile hops from `u` to `v`, and both can hop into the block next door, at `x` and `y`,
//! then that hop can give way to a detour through the whole of that block:
//!
//! ```text
//! u -> v    becomes    u -> x -> (a tile from x to y) -> y -> v
//! ```
//!
//! With the full library this never fails. Of a 5x5 block's 25 cells, 15 can hop straight out
//! through a given side. The other 10 touch at most 20 of a tile's 24 hops, so 4 hops remain:
//! enough for one splice on each side. A margin block draws tiles until one has the hops needed.

use super::BlockGraph;
use super::linking::Seam;
use crate::plan::layout::Door;
use crate::plan::stock::{Stock, TileId};
use crate::search::Node;
use crate::seed::Dice;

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
        Self { node, tile: TileId { entry, exit, number: 0 }, resume, first_guest: 0, guests: 0 }
    }
}

/// The trunk's blocks followed by all the others, or `None` if some block found no host.
pub(super) fn place(
    stock: &Stock,
    blocks: &BlockGraph,
    trunk: &[Node],
    seams: &[Seam],
    dice: &mut Dice,
) -> Option<Vec<Placed>> {
    let mut placed = Vec::with_capacity(blocks.len());
    let linked = trunk.iter().zip(seams.windows(2));
    placed.extend(linked.map(|(&node, seams)| Placed::new(node, seams[0].door.entry, seams[1].door.exit, 0)));
    let mut waiting = Vec::new();
    if trunk.len() < blocks.len() {
        waiting = vec![true; blocks.len()];
        trunk.iter().for_each(|&node| waiting[node as usize] = false);
    }

    // Breadth first, since the tree of splices can be as deep as the board is long.
    let (mut wanted, mut guests, mut best) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..blocks.len() {
        let mut host = *placed.get(index)?;
        let block = blocks.block(host.node);
        let choices = stock.choices(block, host.tile.entry, host.tile.exit);
        let drawn = dice.below(choices);
        host.tile.number = drawn as u8;

        if placed.len() < blocks.len() {
            wanted.clear();
            wanted.extend(blocks.sides(host.node).filter(|&node| waiting[node as usize]));
            best.clear();
            for number in (drawn..choices).chain(0..drawn).chain(stock.spares(block)) {
                if best.len() == wanted.len() {
                    break;
                }
                let tile = TileId { number: number as u8, ..host.tile };
                guests.clear();
                for &node in &wanted {
                    guests.extend(splice(stock, blocks, Placed { tile, ..host }, node, &guests, dice));
                }
                if guests.len() > best.len() {
                    host.tile = tile;
                    best.clone_from(&guests);
                }
            }
            best.sort_by_key(|guest| guest.resume);
            best.iter().for_each(|guest| waiting[guest.node as usize] = false);
            (host.first_guest, host.guests) = (placed.len() as u32, best.len() as u8);
            placed.extend_from_slice(&best);
        }
        placed[index] = host;
    }
    Some(placed)
}

/// A detour through `guest` from some hop of the host's tile that none of `others` has taken.
fn splice(
    stock: &Stock,
    blocks: &BlockGraph,
    host: Placed,
    guest: Node,
    others: &[Placed],
    dice: &mut Dice,
) -> Option<Placed> {
    let (from, to) = (blocks.block(host.node), blocks.block(guest));
    let doors = stock.layout.doors(from, to);
    let landings = |cell: u8| {
        let from_cell: &[Door] = &doors[doors.partition_point(|door| door.exit < cell)..];
        from_cell.iter().take_while(move |door| door.exit == cell).map(|door| door.entry)
    };
    let tile = stock.tile(from, host.tile);
    dice.cycle(doors).find_map(|out| {
        let resume = tile.steps[usize::from(out.exit)] + 1;
        let &back = tile
            .path
            .get(usize::from(resume))
            .filter(|_| others.iter().all(|other| other.resume != resume))?;
        let exit = landings(back).find(|&exit| stock.choices(to, out.entry, exit) > 0)?;
        Some(Placed::new(guest, out.entry, exit, resume))
    })
}
