use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{PADDED_STEPS, PaddedSteps, Tile, builtin};
use crate::search::enumerate::invert;
use crate::{Cell, Error, Size};

/// Distinct tiles of one size, indexed by start and end cell. Every tile in it is a tour.
///
/// It serialises as an export does, in the format `tilehop-tiles`.
///
/// ```
/// use tilehop::{Cell, Library};
///
/// let library = Library::builtin();
/// assert_eq!(library.tiles().len(), 12_400);
/// assert!(library.between(Cell::new(1, 1), Cell::new(2, 3)).len() >= 8);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Library {
    size: Size,
    /// The tiles of a pair run from `bounds[entry * cells + exit]` up to the next bound.
    bounds: Cow<'static, [u32]>,
    steps: Cow<'static, [u8]>,
    paths: Cow<'static, [u8]>,
}

impl Library {
    /// The longest side of a tile. It lets a step or a cell fit in a byte.
    pub(crate) const MAX_SIDE: u32 = 14;

    /// Every 5x5 tile.
    pub fn builtin() -> &'static Self {
        #[cfg(not(target_family = "wasm"))]
        static BUILTIN: Library = Library::with_builtin_steps(&builtin::STEPS);
        #[cfg(target_family = "wasm")]
        static BUILTIN: std::sync::LazyLock<Library> =
            std::sync::LazyLock::new(|| Library::with_builtin_steps(&builtin::STEPS));
        &BUILTIN
    }

    const fn with_builtin_steps(steps: &'static [u8]) -> Self {
        let (bounds, paths) = (
            Cow::Borrowed(builtin::BOUNDS.as_slice()),
            Cow::Borrowed(builtin::PATHS),
        );
        Self {
            size: Size::BLOCK,
            bounds,
            steps: Cow::Borrowed(steps),
            paths,
        }
    }

    /// A library of these tiles, which may come from several libraries. Repeats are dropped.
    ///
    /// ```
    /// let few = tilehop::Library::from_tiles(tilehop::Library::builtin().tiles().take(3))?;
    /// assert_eq!(few.tiles().len(), 3);
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Unsupported`] if there are none, if their sizes differ, or if one is no tour of its block.
    pub fn from_tiles<'a>(tiles: impl IntoIterator<Item = Tile<'a>>) -> Result<Self, Error> {
        let tiles: Vec<Tile<'a>> = tiles.into_iter().collect();
        let size = tiles
            .first()
            .map(|tile| tile.size)
            .filter(|&size| tiles.iter().all(|tile| tile.size == size));
        let size = size
            .ok_or_else(|| Error::Unsupported("a library needs tiles, all of one size".into()))?;
        if !tiles.iter().all(|tile| tile.is_tour()) {
            return Err(Error::Unsupported(
                "each tile of a library must be a tour of its block".into(),
            ));
        }
        Ok(Self::from_paths(
            size,
            tiles.iter().map(|tile| tile.path.to_vec()).collect(),
        ))
    }

    /// Indexes tours of `size`, each given as its cells in step order. Repeats are dropped.
    pub(crate) fn from_paths(size: Size, paths: Vec<Vec<u8>>) -> Self {
        Self::from_flat_paths(size, paths.concat())
    }

    /// The same, from tours that lie end to end.
    pub(crate) fn from_flat_paths(size: Size, mut tiles: Vec<u8>) -> Self {
        let cells = size.len();
        let pair =
            |path: &[u8]| (usize::from(path[0]) * cells + usize::from(path[cells - 1])) as u32;
        let mut order: Vec<(u32, u32)> = tiles.chunks(cells).map(pair).zip(0..).collect();
        tiles
            .chunks_mut(cells)
            .for_each(|tile| tile.copy_from_slice(&invert(tile)));
        let grid = |index: u32| &tiles[index as usize * cells..][..cells];
        order.sort_unstable_by_key(|&(pair, index)| (pair, grid(index)));
        order.dedup_by_key(|&mut (_, index)| grid(index));

        let mut steps = Vec::with_capacity(order.len() * cells + PADDED_STEPS);
        order
            .iter()
            .for_each(|&(_, index)| steps.extend_from_slice(grid(index)));
        tiles.clear();
        tiles.extend(steps.chunks(cells).flat_map(invert));
        steps.extend([0; PADDED_STEPS]);
        let bounds = (0..=(cells * cells) as u32)
            .map(|pair| order.partition_point(|tile| tile.0 < pair) as u32);
        Self {
            size,
            bounds: bounds.collect(),
            steps: steps.into(),
            paths: tiles.into(),
        }
    }

    /// The size of each tile.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every tile, sorted by start, end and grid.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = Tile<'_>> {
        (0..self.paths.len() / self.size.len()).map(|index| self.tile(index))
    }

    /// The tiles from `start` to `end`. There are none for a cell off the block.
    pub fn between(&self, start: Cell, end: Cell) -> impl ExactSizeIterator<Item = Tile<'_>> {
        let index = |cell| {
            self.size
                .contains(cell)
                .then(|| self.size.index(cell) as u8)
        };
        let pair = index(start)
            .zip(index(end))
            .map(|(entry, exit)| self.pair(entry, exit));
        pair.unwrap_or_default().map(|index| self.tile(index))
    }

    /// The indices of the tiles from `entry` to `exit`.
    #[inline(always)]
    pub(crate) fn pair(&self, entry: u8, exit: u8) -> Range<usize> {
        let pair = usize::from(entry) * self.size.len() + usize::from(exit);
        self.bounds[pair] as usize..self.bounds[pair + 1] as usize
    }

    /// A quick look-up of a 5x5 tile by its entry, its exit and its number among the tiles between those.
    #[inline]
    pub(crate) fn padded<'a>(&'a self) -> impl Fn(u8, u8, u8) -> &'a PaddedSteps {
        let (bounds, steps): (&[u32], &[u8]) = (&self.bounds, &self.steps);
        move |entry, exit, number| {
            let index =
                bounds[usize::from(entry) * 25 + usize::from(exit)] as usize + usize::from(number);
            steps[25 * index..]
                .first_chunk()
                .expect("padding follows the last tile")
        }
    }

    /// A hint that the steps of a 5x5 tile will soon be read.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        [0, 24]
            .into_iter()
            .for_each(|cell| prefetch_index::prefetch_index(&self.steps, 25 * index + cell));
    }

    #[inline(always)]
    pub(crate) fn tile(&self, index: usize) -> Tile<'_> {
        let cells = self.size.len();
        Tile {
            size: self.size,
            steps: &self.steps[index * cells..][..cells],
            path: &self.paths[index * cells..][..cells],
        }
    }
}

impl From<&Library> for Arc<Library> {
    /// A copy, which for [`Library::builtin`] costs nothing.
    fn from(library: &Library) -> Self {
        Self::new(library.clone())
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Library({} tiles of {})", self.tiles().len(), self.size)
    }
}
