//! Splices the blocks that an ordering leaves out into their neighbours.
//!
//! If a tile hops from `u` to `v`, and both can hop into the block next door, at `x` and `y`,
//! then that hop can give way to a detour through the whole of that block. The first block is the *host*,
//! and the second its *guest*:
//!
//! ```text
//! u -> v    becomes    u -> x -> (a tile from x to y) -> y -> v
//! ```
//!
//! With the full library this never fails. Of a 5x5 block's 25 cells, 15 can hop straight out
//! through a given side. The other 10 touch at most 20 of a tile's 24 hops, so 4 hops remain:
//! enough for one splice on each side. A margin block draws tiles until one has the hops needed.

use rustc_hash::FxHashMap;

use crate::compose::Block;
use crate::compose::cell_set::CellSet;
use crate::compose::doors::Meeting;
use crate::compose::tile_source::{TileId, TileSource};
use crate::support::seed::Dice;

/// The blocks by which a detour leaves its host and comes back to it. They are usually one.
#[derive(Clone, Copy)]
pub(super) struct Guest {
    pub(super) first: Block,
    pub(super) last: Block,
}

impl From<Block> for Guest {
    fn from(block: Block) -> Self {
        Self {
            first: block,
            last: block,
        }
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

/// Finds splices. It reuses its lists, since there may be millions of hosts.
#[derive(Default)]
pub(super) struct Splicer {
    trial: Vec<Splice>,
    best: Vec<Splice>,
    /// By how a host meets a guest: for each cell of the host, the hops from it that a detour can replace.
    usable_hops: FxHashMap<(Meeting, Meeting), Vec<CellSet>>,
}

impl Splicer {
    /// Goes through the host's tiles from `drawn` on, for the first that takes the most of `guests`.
    /// Gives that tile, and its splices in step order.
    pub(super) fn host(
        &mut self,
        tiles: &TileSource,
        (host, drawn): (Block, TileId),
        guests: &[Guest],
        dice: &mut Dice,
    ) -> (TileId, &[Splice]) {
        let meetings = |guest: Guest| {
            (
                tiles.layout.meeting(host, guest.first),
                tiles.layout.meeting(host, guest.last),
            )
        };
        // With few tiles, most hops can take no splice, and it pays to know which.
        for &guest in guests.iter().filter(|_| tiles.uses_own_tiles()) {
            self.usable_hops
                .entry(meetings(guest))
                .or_insert_with(|| usable_hops(tiles, host, guest));
        }
        let usable = |guest: Guest| self.usable_hops.get(&meetings(guest)).map(Vec::as_slice);
        let could_take = |&&guest: &&Guest| usable(guest).is_none_or(|hops| has_room(hops, drawn));
        let most = guests.iter().filter(could_take).count();

        let (choices, mut chosen) = (tiles.choices(host, drawn.entry, drawn.exit), drawn);
        let mut numbers = (drawn.number.into()..choices)
            .chain(0..drawn.number.into())
            .chain(tiles.spares(host));
        self.best.clear();
        while self.best.len() < most
            && let Some(number) = numbers.next()
        {
            let id = TileId {
                number: number as u8,
                ..drawn
            };
            let tile = tiles.tile(host, id);
            self.trial.clear();
            for (index, &guest) in guests.iter().enumerate() {
                let hops = usable(guest);
                let found = dice
                    .cycle(tiles.layout.doors(host, guest.first))
                    .find_map(|out| {
                        let resume = tile.steps[usize::from(out.exit)] + 1;
                        let &back = tile.path.get(usize::from(resume))?;
                        let is_free = hops
                            .is_none_or(|hops| hops[usize::from(out.exit)].contains(back))
                            && self.trial.iter().all(|other| other.resume != resume);
                        let exit =
                            is_free.then(|| exit_to(tiles, host, guest, out.entry, back))??;
                        Some(Splice {
                            guest: index,
                            entry: out.entry,
                            exit,
                            resume,
                        })
                    });
                self.trial.extend(found);
            }
            if self.trial.len() > self.best.len() {
                chosen = id;
                self.best.clone_from(&self.trial);
            }
        }
        self.best.sort_by_key(|splice| splice.resume);
        (chosen, &self.best)
    }
}

fn usable_hops(tiles: &TileSource, host: Block, guest: Guest) -> Vec<CellSet> {
    let (layout, mut usable) = (
        &tiles.layout,
        vec![CellSet::default(); tiles.layout.size_of(host).len()],
    );
    for out in layout.doors(host, guest.first) {
        for back in layout
            .doors(host, host)
            .iter()
            .filter(|hop| hop.exit == out.exit)
            .map(|hop| hop.entry)
        {
            if exit_to(tiles, host, guest, out.entry, back).is_some() {
                usable[usize::from(out.exit)].insert(back);
            }
        }
    }
    usable
}

/// Whether a tile with these ends might have one of `hops`. No tile hops out of its exit, or into its entry.
fn has_room(hops: &[CellSet], TileId { entry, exit, .. }: TileId) -> bool {
    let only_to_entry = CellSet::from_iter([entry]);
    (0..)
        .zip(hops)
        .any(|(from, &to): (u8, &CellSet)| from != exit && to | only_to_entry != only_to_entry)
}

/// A cell by which a guest that is entered at `entry` can be left for the host's cell `back`.
fn exit_to(
    tiles: &TileSource,
    host: Block,
    Guest { first, last }: Guest,
    entry: u8,
    back: u8,
) -> Option<u8> {
    let doors = tiles.layout.doors(host, last);
    let from_back = doors[doors.partition_point(|door| door.exit < back)..]
        .iter()
        .take_while(|door| door.exit == back);
    from_back
        .map(|door| door.entry)
        .find(|&exit| first != last || tiles.choices(first, entry, exit) > 0)
}
