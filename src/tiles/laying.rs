//! Tiles as they lie in the later sectors of a symmetric tour: turned, and perhaps run backwards.
//!
//! A [`Laying`] leaves the moving of cells to [`Turn`], and adds the reversal. The two types stay
//! apart because a symmetric tour never mirrors a tile, and the public `Turn` never reverses one.
//!
//! A built-in tile that is turned or reversed is another built-in tile. So nothing is copied for
//! those: a table takes the one index to the other.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::{BLOCK_CELLS, Library, OwnedTile, Turn, builtin};
use crate::Size;
use crate::search::enumerate::invert;

/// The number of different [`Laying`]s: each rotation of a tile, run forwards and backwards.
const LAYINGS: usize = 2 * Turn::ROTATIONS as usize;

/// The value of an element of [`LAID_INDICES`], the cache of turned and reversed built-in tiles,
/// that has not been worked out yet.
const UNKNOWN: u16 = 0;

/// A cache of what each built-in tile becomes when it is turned or reversed. It is indexed by the
/// laying and by the tile, and holds one more than the index of the resulting tile, or
/// [`UNKNOWN`]. It is filled on demand, so a small tour works out only what it needs.
static LAID_INDICES: [[AtomicU16; builtin::COUNT]; LAYINGS] =
    [const { [const { AtomicU16::new(UNKNOWN) }; _] }; _];

/// How a sector of a symmetric tour, and so each of its tiles, is made from the first sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Laying {
    /// Quarter turns clockwise, from 0 to 3.
    pub(crate) quarters: u8,
    /// Whether the steps run backwards.
    pub(crate) is_reversed: bool,
}

impl Laying {
    /// The laying that changes nothing: the sector of a symmetric tour, and so each of its tiles,
    /// is neither turned nor reversed.
    pub(crate) const AS_IT_IS: Self = Self::turned(0);

    /// The laying that turns a sector of a symmetric tour, and so each of its tiles, by `quarters`
    /// quarter turns clockwise, and does not reverse its steps.
    pub(crate) const fn turned(quarters: u8) -> Self {
        Self {
            quarters,
            is_reversed: false,
        }
    }

    /// Returns a copy of a tile, turned and reversed as this laying says. The tile is given by its
    /// `size` and its `steps`, which may be padded.
    pub(crate) fn tile_of(self, size: Size, steps: &[u8]) -> OwnedTile {
        let turn = Turn {
            mirrored: false,
            quarters: self.quarters,
        };
        let mut path = turn.apply(size, &invert(&steps[..size.len()]));
        if self.is_reversed {
            path.reverse();
        }
        OwnedTile::new(turn.size_of(size), &path)
    }

    /// Returns a function from the index of a built-in tile to the index of the built-in tile that
    /// it becomes when it is turned and reversed as `self` says.
    #[inline]
    pub(crate) fn of_builtin(self) -> impl Fn(usize) -> usize + Copy {
        let reversal = usize::from(Turn::ROTATIONS) * usize::from(self.is_reversed);
        let cache = &LAID_INDICES[usize::from(self.quarters) + reversal];
        move |index| match cache[index].load(Relaxed) {
            UNKNOWN => self.find_builtin(index, &cache[index]),
            cached => usize::from(cached - 1),
        }
    }

    /// Finds the index of the built-in tile that the one at `index` becomes when it is turned and
    /// reversed as `self` says. It also records the answer in `slot`, which is that tile's element
    /// of [`LAID_INDICES`].
    #[cold]
    fn find_builtin(self, index: usize, slot: &AtomicU16) -> usize {
        let library = Library::builtin();
        let laid = self.tile_of(Size::BLOCK, library.tile(index).steps);
        let path = laid.tile().path;
        let laid_index = library
            .pair(path[0], path[BLOCK_CELLS - 1])
            .find(|&other| library.tile(other).path == path)
            .expect("the library has every tile");
        slot.store(laid_index as u16 + 1, Relaxed);
        laid_index
    }
}
