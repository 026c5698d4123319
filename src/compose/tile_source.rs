//! Gives the tile for any block: from the library if it is 5x5, and by search if not.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use elsa::sync::FrozenMap;
use rustc_hash::FxHashMap;

use super::cell_set::CellSet;
use super::layout::KINDS;
use super::{Block, Layout, Leg};
use crate::search::enumerate::invert;
use crate::support::seed::Seed;
use crate::tiles::margin;
use crate::{Library, Tile};

/// The margin tiles that one tour draws from for each pair of ends. Keeping them few bounds the
/// cache, whatever the size of the board.
const MARGIN_CHOICES: usize = 4;

/// Names one of a block's tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct TileId {
    pub(super) entry: u8,
    pub(super) exit: u8,
    pub(super) number: u8,
}

impl TileId {
    /// The block is loose: its steps are listed one by one, and come from no library or search.
    pub(super) const LOOSE: Self = Self { entry: u8::MAX, exit: u8::MAX, number: 0 };
}

/// The cells of a loose block, ranked by their steps.
pub(super) struct LooseTile {
    pub(super) steps: [u8; 25],
    pub(super) path: [u8; 25],
    pub(super) len: u8,
}

pub(super) struct TileSource {
    pub(super) layout: Arc<Layout>,
    own_library: Option<Arc<Library>>,
    seed: Seed,
    /// The margin tiles found so far, by kind of block: the steps, then the path. Empty where there is no such tile.
    margins: FrozenMap<(usize, TileId), Box<[u8]>>,
    /// What [`Self::exits_by_entry`] has worked out.
    exits: [OnceLock<Vec<CellSet>>; KINDS],
    pub(super) loose: FxHashMap<Block, LooseTile>,
}

impl TileSource {
    pub(super) fn new(layout: Arc<Layout>, own_library: Option<Arc<Library>>, seed: Seed) -> Self {
        Self {
            layout,
            own_library,
            seed,
            margins: FrozenMap::new(),
            exits: Default::default(),
            loose: FxHashMap::default(),
        }
    }

    #[inline]
    pub(super) fn library(&self) -> &Library {
        self.own_library.as_deref().unwrap_or(Library::builtin())
    }

    /// Whether any block takes its tile from the user's library.
    pub(super) fn uses_own_tiles(&self) -> bool {
        self.own_library.is_some()
    }

    /// How many tiles there are to draw from, between two cells of a block.
    #[inline(always)]
    pub(super) fn choices(&self, block: Block, entry: u8, exit: u8) -> usize {
        if self.layout.is_ordinary(block) {
            self.ordinary_tiles(entry, exit).len()
        } else {
            self.margin_choices(block, entry, exit)
        }
    }

    /// Whether [`Self::choices`] has any, for the built-in tiles.
    #[inline(always)]
    pub(super) fn has_tile(&self, block: Block, entry: u8, exit: u8) -> bool {
        if self.layout.is_ordinary(block) {
            entry != exit
        } else {
            self.margin_choices(block, entry, exit) > 0
        }
    }

    /// For each entry of a block, the exits to which it has a tile.
    #[inline]
    pub(super) fn exits_by_entry(&self, block: Block) -> &[CellSet] {
        self.exits[self.layout.kind(block)].get_or_init(|| {
            let cells = 0..self.layout.area(block).size.len() as u8;
            let exits =
                |entry: u8| cells.clone().filter(|&exit| self.choices(block, entry, exit) > 0).collect();
            cells.clone().map(exits).collect()
        })
    }

    #[inline(always)]
    fn ordinary_tiles(&self, entry: u8, exit: u8) -> Range<usize> {
        self.library().pair(entry, exit)
    }

    #[inline(never)]
    fn margin_choices(&self, block: Block, entry: u8, exit: u8) -> usize {
        if self.layout.blocks() == 1 {
            // Only a block that is the whole board can lack a tile for some ends, and only a search can tell.
            let barren = || self.layout.barren.lock().expect("nothing panics while it is held");
            let is_known = barren().contains(&(entry, exit));
            if is_known || self.margin(block, TileId { entry, exit, number: 0 }).is_empty() {
                barren().insert((entry, exit));
                return 0;
            }
            return 1;
        }
        let shape = self.layout.area(block).size;
        let barred = entry == exit || shape.share_colour(shape.cell(entry.into()), shape.cell(exit.into()));
        if barred { 0 } else { MARGIN_CHOICES }
    }

    /// Tile numbers past the usual choices, for when none of those admits a splice.
    pub(super) fn spares(&self, block: Block) -> Range<usize> {
        if self.layout.is_ordinary(block) { 0..0 } else { MARGIN_CHOICES..256 }
    }

    /// The leg that is the whole of a tile, from step `first` on.
    #[inline(always)]
    pub(super) fn leg(&self, block: Block, id: TileId, first: u64) -> Leg<'_> {
        let tile = self.tile(block, id);
        Leg { block, area: self.layout.area(block), tile, from: 0, to: tile.path.len() as u8, first }
    }

    /// Takes in a tile for a margin block, given as its cells in step order.
    pub(super) fn adopt(&self, block: Block, path: &[u8]) -> TileId {
        let id = TileId { entry: path[0], exit: path[path.len() - 1], number: 0 };
        self.margins.insert((self.layout.kind(block), id), [&invert(path), path].concat().into());
        id
    }

    /// What [`Self::leg`] gives, for a loose block.
    pub(super) fn loose_leg(&self, block: Block, first: u64) -> Leg<'_> {
        let (area, LooseTile { steps, path, len }) = (self.layout.area(block), &self.loose[&block]);
        let tile =
            Tile { size: area.size, steps: &steps[..area.size.len()], path: &path[..usize::from(*len)] };
        Leg { block, area, tile, from: 0, to: *len, first }
    }

    /// The tile of a 5x5 block.
    #[inline(always)]
    fn ordinary_tile(&self, id: TileId) -> Tile<'_> {
        self.library().tile(self.ordinary_tiles(id.entry, id.exit).start + usize::from(id.number))
    }

    #[inline]
    pub(super) fn tile(&self, block: Block, id: TileId) -> Tile<'_> {
        if self.layout.is_ordinary(block) {
            return self.ordinary_tile(id);
        }
        self.margin_tile(block, id)
    }

    fn margin_tile(&self, block: Block, id: TileId) -> Tile<'_> {
        let size = self.layout.area(block).size;
        let (steps, path) = self.margin(block, id).split_at(size.len());
        Tile { size, steps, path }
    }

    fn margin(&self, block: Block, id: TileId) -> &[u8] {
        let key = (self.layout.kind(block), id);
        self.margins.get(&key).unwrap_or_else(|| {
            let (shape, hops) = (self.layout.area(block).size, self.layout.hops(block));
            let seed = self.seed.branch(id.number.into());
            let path = margin::search(shape, hops, id.entry, id.exit, seed).unwrap_or_default();
            self.margins.insert(key, [invert(&path), path].concat().into())
        })
    }
}
