//! Splices the blocks that an ordering leaves out into their neighbours.
//!
//! If a tile hops from `u` to `v`, and both can hop into the block next door, at `x` and `y`, then
//! that hop can give way to a detour through the whole of that block. The first block is the
//! *host*, and the second its *guest*:
//!
//! ```text
//! u -> v    becomes    u -> x -> (a tile from x to y) -> y -> v
//! ```
//!
//! With the full library this never fails. Of a 5x5 block's 25 cells, 15 can hop straight out
//! through a given side. The other 10 touch at most 20 of a tile's 24 hops, so 4 hops remain:
//! enough for one splice on each side. A margin block draws tiles until one has the hops needed.

use rustc_hash::FxHashMap;

use crate::Tile;
use crate::compose::Block;
use crate::compose::cell_set::CellSet;
use crate::compose::doors::{Door, Meeting};
use crate::compose::tile_source::{TileId, TileSource};
use crate::support::seed::Dice;

/// The blocks that a splice's detour is to take, given by the first and the last of them. Both
/// touch the host, the block that the detour leaves from. Usually they are one and the same block.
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

/// A detour that replaces one hop of a block's tile, and goes through a [`Guest`]: the block or
/// blocks spliced in.
#[derive(Clone, Copy)]
pub(super) struct Splice {
    /// The guest's index in the list that was given to [`Splicer::splice_in`].
    pub(super) guest: usize,
    /// The cell of the guest's first block at which the detour begins.
    pub(super) entry: u8,
    /// The cell of the guest's last block at which the detour ends.
    pub(super) exit: u8,
    /// The step of the host's tile, from 0, at which the tour resumes after the detour.
    pub(super) resume: u8,
}

/// The tile that was chosen for a block that others are spliced into, and the splices that cut it.
pub(super) struct SplicedTile<'a> {
    pub(super) tile: TileId,
    /// The splices, in step order. A guest for which no splice was found has none.
    pub(super) splices: &'a [Splice],
}

/// Finds splices, for one host block after another. It reuses its lists, since there may be
/// millions of hosts.
#[derive(Default)]
pub(super) struct Splicer {
    /// The splices found so far in the tile that is being tried.
    trial: Vec<Splice>,
    /// The splices of the tile that has taken the most guests so far.
    best: Vec<Splice>,
    /// The results of [`Host::usable_hops`], by how the host meets the guest. They are worked out
    /// only for the user's own tiles.
    usable_hops: FxHashMap<GuestMeetings, Vec<CellSet>>,
}

/// A cache key for splices: how the host block, which a detour leaves from, meets the first and the
/// last block of the detour. Splices with equal keys have the same doors to choose from.
#[derive(PartialEq, Eq, Hash)]
struct GuestMeetings {
    first: Meeting,
    last: Meeting,
}

/// A guest, the block or blocks of one detour, for which a splice is being sought in a host block's
/// tile. It comes with the host's hops that the detour could replace, if those have been worked
/// out.
#[derive(Clone, Copy)]
struct Applicant<'a> {
    /// The guest's index in the list that was given to [`Splicer::splice_in`].
    index: usize,
    guest: Guest,
    /// The result of [`Host::usable_hops`] for this guest, or `None` if it was not worked out.
    usable_hops: Option<&'a [CellSet]>,
}

impl Splicer {
    /// Chooses a tile for the host `block`, and splices into it as many as possible of the
    /// `guests`, the neighbouring blocks that need a detour. Returns the tile and its splices,
    /// which are fewer than the guests if some guest could not be spliced in.
    ///
    /// It tries the tile `drawn` first, and then the others with the same entry and exit. The first
    /// tile that admits the most guests is chosen.
    pub(super) fn splice_in(
        &mut self,
        tiles: &TileSource,
        block: Block,
        drawn: TileId,
        guests: &[Guest],
        dice: &mut Dice,
    ) -> SplicedTile<'_> {
        let host = Host { tiles, block };
        // With few tiles, most hops can take no splice, and it pays to know which.
        if tiles.uses_own_tiles() {
            for &guest in guests {
                self.usable_hops
                    .entry(host.meetings(guest))
                    .or_insert_with(|| host.usable_hops(guest));
            }
        }
        let usable_hops = |guest| self.usable_hops.get(&host.meetings(guest));
        let might_fit = |guest| usable_hops(guest).is_none_or(|hops| might_have_any(drawn, hops));
        let most_possible = guests.iter().filter(|&&guest| might_fit(guest)).count();

        let mut chosen = drawn;
        let mut numbers = host.tile_numbers_from(drawn);
        self.best.clear();
        while self.best.len() < most_possible
            && let Some(number) = numbers.next()
        {
            let id = TileId {
                number: number as u8,
                ..drawn
            };
            let tile = tiles.tile(block, id);
            self.trial.clear();
            for (index, &guest) in guests.iter().enumerate() {
                let applicant = Applicant {
                    index,
                    guest,
                    usable_hops: usable_hops(guest).map(Vec::as_slice),
                };
                let mut doors = dice.cycle(tiles.layout().doors(block, guest.first));
                let found =
                    doors.find_map(|&door| host.splice_at(tile, door, applicant, &self.trial));
                if let Some(splice) = found {
                    self.trial.push(splice);
                }
            }
            if self.trial.len() > self.best.len() {
                chosen = id;
                self.best.clone_from(&self.trial);
            }
        }
        self.best.sort_by_key(|splice| splice.resume);
        SplicedTile {
            tile: chosen,
            splices: &self.best,
        }
    }
}

/// A block into whose tile other blocks are to be spliced, with the source of the board's tiles.
#[derive(Clone, Copy)]
struct Host<'a> {
    tiles: &'a TileSource,
    block: Block,
}

impl Host<'_> {
    /// How the host block meets the first and the last block of `guest`.
    #[inline]
    fn meetings(self, guest: Guest) -> GuestMeetings {
        let layout = self.tiles.layout();
        GuestMeetings {
            first: layout.meeting(self.block, guest.first),
            last: layout.meeting(self.block, guest.last),
        }
    }

    /// The numbers of the block's tiles that have the same entry and exit as `drawn`, in the order
    /// in which to try splicing into them. They start at the number of `drawn` and wrap round: 2,
    /// 3, 0, 1 if it is number 2 of four. For a margin block, the numbers of further tiles follow,
    /// each of which must be searched for.
    #[inline]
    fn tile_numbers_from(self, drawn: TileId) -> impl Iterator<Item = usize> {
        let count = self.tiles.choices(self.block, drawn.entry, drawn.exit);
        let first = usize::from(drawn.number);
        let spares = self.tiles.spares(self.block);
        (first..count).chain(0..first).chain(spares)
    }

    /// Tries to make a splice that leaves this block's `tile` by `door`, goes through the blocks of
    /// `applicant`, and comes back at the tile's next step. Returns `None` if the tile has no next
    /// step, if those blocks have no way back to that step's cell, or if one of the splices `taken`
    /// has replaced that hop already.
    #[inline]
    fn splice_at(
        self,
        tile: Tile<'_>,
        door: Door,
        applicant: Applicant<'_>,
        taken: &[Splice],
    ) -> Option<Splice> {
        let resume = tile.steps[usize::from(door.exit)] + 1;
        let return_cell = *tile.path.get(usize::from(resume))?;
        if let Some(hops) = applicant.usable_hops
            && !hops[usize::from(door.exit)].contains(return_cell)
        {
            return None;
        }
        if taken.iter().any(|other| other.resume == resume) {
            return None;
        }
        Some(Splice {
            guest: applicant.index,
            entry: door.entry,
            exit: self.guest_exit(applicant.guest, door.entry, return_cell)?,
            resume,
        })
    }

    /// The hops within the host block that a detour through `guest` could replace. Element `c` is
    /// the set of the host's cells `d` such that the hop from cell `c` to cell `d` could be
    /// replaced.
    fn usable_hops(self, guest: Guest) -> Vec<CellSet> {
        let layout = self.tiles.layout();
        let mut usable = vec![CellSet::default(); layout.size_of(self.block).len()];
        for door in layout.doors(self.block, guest.first) {
            // The doors from a block to itself are the hops within it.
            for hop in layout.doors(self.block, self.block) {
                if hop.exit == door.exit && self.guest_exit(guest, door.entry, hop.entry).is_some()
                {
                    usable[usize::from(door.exit)].insert(hop.entry);
                }
            }
        }
        usable
    }

    /// Finds the cell at which a detour through `guest` can end: a cell of the guest's last block
    /// that is a hop from `return_cell` of this host block. If the guest is a single block, that
    /// block must also have a tile from its cell `entry` to the cell found. Returns `None` if there
    /// is no such cell.
    fn guest_exit(self, guest: Guest, entry: u8, return_cell: u8) -> Option<u8> {
        // A hop can be made in either direction, so these doors out of the host lead back in too.
        let doors = self.tiles.layout().doors(self.block, guest.last);
        let first = doors.partition_point(|door| door.exit < return_cell);
        let is_one_block = guest.first == guest.last;
        doors[first..]
            .iter()
            .take_while(|door| door.exit == return_cell)
            .map(|door| door.entry)
            .find(|&exit| !is_one_block || self.tiles.choices(guest.first, entry, exit) > 0)
    }
}

/// A quick test of whether any tile with the same entry and exit as `tile` could contain one of
/// `hops`. Element `c` of `hops` is the set of cells on which those hops from cell `c` land. The
/// answer is false only if each hop leaves the exit or lands on the entry, which no tile's hop
/// does.
fn might_have_any(tile: TileId, hops: &[CellSet]) -> bool {
    let only_entry = CellSet::from_iter([tile.entry]);
    let has_other_than_entry = |cells: CellSet| (cells | only_entry) != only_entry;
    (0_u8..)
        .zip(hops)
        .any(|(from, &landings)| from != tile.exit && has_other_than_entry(landings))
}
