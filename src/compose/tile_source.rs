//! Gives the tile for any block: from the library if it is 5x5, and by search if not.

use std::ops::Range;
use std::sync::Arc;

use nohash_hasher::BuildNoHashHasher;
use rustc_hash::FxHashMap;

use super::cell_set::CellSet;
use super::doors::{Door, KINDS, Meeting};
use super::{Block, Layout, Leg};
use crate::support::Memo;
use crate::support::seed::{Dice, Seed};
use crate::tiles::margin::Finder;
use crate::tiles::{OwnedTile, PaddedSteps};
use crate::{Library, Tile};

/// The margin tiles that one tour draws from for each pair of ends. Keeping them few bounds the
/// cache, whatever the size of the board.
pub(super) const MARGIN_CHOICES: usize = 4;

/// Names one of a block's tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TileId {
    pub(super) entry: u8,
    pub(super) exit: u8,
    pub(super) number: u8,
}

impl TileId {
    /// The block is loose: its steps are listed one by one, and come from no library or search.
    pub(super) const LOOSE: Self = Self {
        entry: u8::MAX,
        exit: u8::MAX,
        number: 0,
    };
}

/// The cells of a loose block, ranked by their steps.
pub(super) struct LooseTile {
    pub(super) steps: [u8; 25],
    pub(super) path: [u8; 25],
    pub(super) len: u8,
}

/// What [`TileSource::exits_by_entry`] has worked out, by kind of block.
type Exits = Memo<usize, Vec<CellSet>>;

/// The user's tiles, with their turned copies if those are allowed. All seeds of a request share them.
pub(super) struct OwnTiles {
    library: Arc<Library>,
    exits: Exits,
    /// What [`TileSource::gaps`] has worked out.
    gaps: Memo<(Meeting, u8), Box<[u16]>>,
}

impl OwnTiles {
    pub(super) fn new(library: Arc<Library>) -> Arc<Self> {
        Arc::new(Self {
            library,
            exits: Memo::new(KINDS),
            gaps: Memo::new(1024),
        })
    }
}

pub(super) struct TileSource {
    pub(super) layout: Layout,
    own: Option<Arc<OwnTiles>>,
    seed: Seed,
    /// The margin tiles found so far, by [`Self::margin_key`].
    margins: Memo<u32, OwnedTile, BuildNoHashHasher<u32>>,
    /// For the built-in tiles.
    exits: Exits,
    pub(super) loose: FxHashMap<Block, LooseTile>,
}

impl TileSource {
    pub(super) fn new(layout: Layout, own: Option<Arc<OwnTiles>>, seed: Seed) -> Self {
        Self {
            layout,
            own,
            seed,
            margins: layout.margin_memo(),
            exits: Memo::new(KINDS),
            loose: FxHashMap::default(),
        }
    }

    #[inline]
    pub(super) fn library(&self) -> &Library {
        self.own
            .as_ref()
            .map_or(Library::builtin(), |own| &own.library)
    }

    /// Whether any block takes its tile from the user's library.
    pub(super) fn uses_own_tiles(&self) -> bool {
        self.own.is_some()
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
    pub(super) fn has_builtin_tile(&self, block: Block, entry: u8, exit: u8) -> bool {
        if self.layout.is_ordinary(block) {
            entry != exit
        } else {
            self.margin_choices(block, entry, exit) > 0
        }
    }

    /// For each entry of a block, the exits to which it has a tile.
    #[inline]
    pub(super) fn exits_by_entry(&self, block: Block) -> &[CellSet] {
        self.own
            .as_ref()
            .map_or(&self.exits, |own| &own.exits)
            .get(self.layout.kind(block), || {
                let cells = 0..self.layout.size_of(block).len() as u8;
                let exits = |entry: u8| {
                    cells
                        .clone()
                        .filter(|&exit| self.choices(block, entry, exit) > 0)
                        .collect()
                };
                cells.clone().map(exits).collect()
            })
    }

    /// For each door from `block` to `next`, how many in a row from there on, going round, have no tile from `entry`.
    /// `None` for the built-in tiles, which have hardly any gaps.
    #[inline(always)]
    pub(super) fn gaps(&self, block: Block, entry: u8, next: Block) -> Option<&[u16]> {
        let meeting = self.layout.meeting(block, next);
        Some(self.own.as_ref()?.gaps.get((meeting, entry), || {
            let doors = self.layout.doors_of(meeting);
            let has_none = |door: &&Door| self.choices(block, entry, door.exit) == 0;
            let gap = |first: usize| {
                doors[first..]
                    .iter()
                    .chain(&doors[..first])
                    .take_while(has_none)
                    .count()
            };
            (0..doors.len()).map(|first| gap(first) as u16).collect()
        }))
    }

    /// Draws one of the tiles between two cells of a block.
    #[inline(always)]
    pub(super) fn draw(&self, block: Block, entry: u8, exit: u8, dice: &mut Dice) -> TileId {
        let number = if self.layout.is_ordinary(block) {
            let tiles = self.ordinary_tiles(entry, exit);
            let number = dice.below(tiles.len());
            // A small tour is written out straight away, and few tiles are in the processor's fastest cache.
            self.library().prefetch(tiles.start + number);
            number
        } else {
            dice.below(self.margin_choices(block, entry, exit))
        };
        TileId {
            entry,
            exit,
            number: number as u8,
        }
    }

    #[inline(always)]
    fn ordinary_tiles(&self, entry: u8, exit: u8) -> Range<usize> {
        self.library().pair(entry, exit)
    }

    #[inline(never)]
    fn margin_choices(&self, block: Block, entry: u8, exit: u8) -> usize {
        if self.layout.blocks() == 1 {
            // Only a block that is the whole board can lack a tile for some ends, and only a search can tell.
            return self
                .search(
                    block,
                    TileId {
                        entry,
                        exit,
                        number: 0,
                    },
                )
                .is_some()
                .into();
        }
        let shape = self.layout.size_of(block);
        let barred =
            entry == exit || shape.share_colour(shape.cell(entry.into()), shape.cell(exit.into()));
        if barred { 0 } else { MARGIN_CHOICES }
    }

    /// Tile numbers past the usual choices, for when none of those admits a splice.
    pub(super) fn spares(&self, block: Block) -> Range<usize> {
        if self.layout.is_ordinary(block) {
            0..0
        } else {
            MARGIN_CHOICES..256
        }
    }

    /// The leg that is the whole of a tile, from step `first` on.
    #[inline(always)]
    pub(super) fn leg(&self, block: Block, id: TileId, first: u64) -> Leg<'_> {
        let tile = self.tile(block, id);
        Leg {
            block,
            area: self.layout.area(block),
            tile,
            from: 0,
            to: tile.path.len() as u8,
            first,
        }
    }

    /// Takes in a tile for a margin block, given as its cells in step order.
    pub(super) fn adopt(&self, block: Block, path: &[u8]) -> TileId {
        let id = TileId {
            entry: path[0],
            exit: path[path.len() - 1],
            number: 0,
        };
        let tile = || OwnedTile::new(self.layout.size_of(block), path);
        self.margins.get(self.margin_key(block)(id), tile);
        id
    }

    /// What [`Self::leg`] gives, for a loose block.
    pub(super) fn loose_leg(&self, block: Block, first: u64) -> Leg<'_> {
        let (area, LooseTile { steps, path, len }) = (self.layout.area(block), &self.loose[&block]);
        let tile = Tile {
            size: area.size,
            steps: &steps[..area.size.len()],
            path: &path[..usize::from(*len)],
        };
        Leg {
            block,
            area,
            tile,
            from: 0,
            to: *len,
            first,
        }
    }

    /// The tile of a 5x5 block.
    #[inline(always)]
    fn ordinary_tile(&self, id: TileId) -> Tile<'_> {
        self.library()
            .tile(self.ordinary_tiles(id.entry, id.exit).start + usize::from(id.number))
    }

    #[inline(always)]
    pub(super) fn tile(&self, block: Block, id: TileId) -> Tile<'_> {
        if self.layout.is_ordinary(block) {
            return self.ordinary_tile(id);
        }
        self.margins(block)(id).tile()
    }

    /// A quick look-up of the steps of the tiles of blocks like `block`.
    #[inline(always)]
    pub(super) fn steps_like<'a>(&'a self, block: Block) -> impl Fn(TileId) -> &'a PaddedSteps {
        let (is_ordinary, library, margins) = (
            self.layout.is_ordinary(block),
            self.library().padded(),
            self.margins(block),
        );
        #[inline(always)]
        move |id| {
            if is_ordinary {
                library(id.entry, id.exit, id.number)
            } else {
                &margins(id).steps
            }
        }
    }

    /// A quick look-up of the tiles of margin blocks like `block`.
    #[inline(always)]
    pub(super) fn margins<'a>(&'a self, block: Block) -> impl Fn(TileId) -> &'a OwnedTile + Copy {
        let key = self.margin_key(block);
        #[inline(always)]
        move |id| match self.margins.known(key(id)) {
            Some(tile) => tile,
            None => self
                .search(block, id)
                .expect("the linker chose ends that have a tile"),
        }
    }

    #[cold]
    #[inline(never)]
    fn search(&self, block: Block, id: TileId) -> Option<&OwnedTile> {
        let key = self.margin_key(block)(id);
        self.margins.known(key).or_else(|| {
            let seed = self.seed.branch(id.number.into());
            let size = self.layout.size_of(block);
            let keep = |path: &[u8]| self.margins.get(key, || OwnedTile::new(size, path));
            Finder::of(size).search(id.entry, id.exit, seed, keep)
        })
    }

    /// Numbers the tiles of blocks like `block`. The usual ones have no gaps between them, and so stay in cache.
    #[inline(always)]
    fn margin_key(&self, block: Block) -> impl Fn(TileId) -> u32 + Copy + use<> {
        let (kind, cells, choices) = (
            self.layout.kind(block) as u32,
            self.layout.size_of(block).cells() as u32,
            MARGIN_CHOICES as u32,
        );
        #[inline(always)]
        move |TileId {
                  entry,
                  exit,
                  number,
              }| {
            let (pair, number) = (
                u32::from(entry) * cells + u32::from(exit),
                u32::from(number),
            );
            kind << 30 | (number / choices) << 24 | (pair * choices + number % choices)
        }
    }
}
