//! Splices the blocks that an ordering leaves out into their neighbours.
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

use crate::plan::Block;
use crate::plan::layout::Door;
use crate::plan::supply::{Supply, TileId};
use crate::seed::Dice;

/// The blocks by which a detour leaves its host and comes back to it. They are usually one.
#[derive(Clone, Copy)]
pub(super) struct Guest {
    pub(super) first: Block,
    pub(super) last: Block,
}

impl From<Block> for Guest {
    fn from(block: Block) -> Self {
        Self { first: block, last: block }
    }
}

/// A detour from one hop of a host's tile.
#[derive(Clone, Copy)]
pub(super) struct Splice {
    /// The guest's index among those that were offered.
    pub(super) guest: usize,
    /// The cell at which the guest is entered, and the one at which it is left.
    pub(super) entry: u8,
    pub(super) exit: u8,
    /// The step of the host's tile, from 0, at which the host resumes.
    pub(super) resume: u8,
}

/// Keeps its lists from host to host, of which there may be millions.
#[derive(Default)]
pub(super) struct Splicer {
    trial: Vec<Splice>,
    best: Vec<Splice>,
}

impl Splicer {
    /// Goes through the host's tiles from `drawn` on, for the first that takes the most of `guests`.
    /// Gives that tile, and its splices in step order.
    pub(super) fn host(
        &mut self,
        supply: &Supply,
        (host, drawn): (Block, TileId),
        guests: &[Guest],
        dice: &mut Dice,
    ) -> (TileId, &[Splice]) {
        let (choices, mut chosen) = (supply.choices(host, drawn.entry, drawn.exit), drawn);
        self.best.clear();
        for number in (drawn.number.into()..choices).chain(0..drawn.number.into()).chain(supply.spares(host))
        {
            if self.best.len() == guests.len() {
                break;
            }
            let tile = TileId { number: number as u8, ..drawn };
            self.trial.clear();
            for guest in guests.iter().copied().enumerate() {
                self.trial.extend(splice(supply, (host, tile), guest, &self.trial, dice));
            }
            if self.trial.len() > self.best.len() {
                chosen = tile;
                self.best.clone_from(&self.trial);
            }
        }
        self.best.sort_by_key(|splice| splice.resume);
        (chosen, &self.best)
    }
}

/// A detour through a guest from some hop of the host's tile that none of `others` has taken.
fn splice(
    supply: &Supply,
    (host, tile): (Block, TileId),
    (guest, Guest { first, last }): (usize, Guest),
    others: &[Splice],
    dice: &mut Dice,
) -> Option<Splice> {
    let (outward, homeward) = (supply.layout.doors(host, first), supply.layout.doors(host, last));
    let landings = |cell: u8| {
        let from_cell: &[Door] = &homeward[homeward.partition_point(|door| door.exit < cell)..];
        from_cell.iter().take_while(move |door| door.exit == cell).map(|door| door.entry)
    };
    let tile = supply.tile(host, tile);
    dice.cycle(outward).find_map(|out| {
        let resume = tile.steps[usize::from(out.exit)] + 1;
        let &back = tile
            .path
            .get(usize::from(resume))
            .filter(|_| others.iter().all(|other| other.resume != resume))?;
        let exit =
            landings(back).find(|&exit| first != last || supply.choices(first, out.entry, exit) > 0)?;
        Some(Splice { guest, entry: out.entry, exit, resume })
    })
}
