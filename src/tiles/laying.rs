//! Tiles as they lie in the turned sectors of a symmetric tour.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::{Library, Tile, builtin};
use crate::Size;

/// For each laying and built-in tile, one more than the index of the tile that it becomes. 0 is not yet known, so a
/// small tour works out only what it needs.
static LAID: [[AtomicU16; builtin::COUNT]; 8] = [const { [const { AtomicU16::new(0) }; _] }; _];

/// Quarter turns clockwise, and whether the steps run backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Laying {
    pub(crate) quarters: u8,
    pub(crate) is_reversed: bool,
}

impl Laying {
    pub(crate) const AS_IT_IS: Self = Self::turned(0);

    pub(crate) const fn turned(quarters: u8) -> Self {
        Self { quarters, is_reversed: false }
    }

    /// The cells, in step order, of a tile that is laid down this way.
    pub(crate) fn path_of(self, tile: Tile<'_>) -> Vec<u8> {
        let Size { rows, cols } = tile.size;
        let laid = if self.quarters % 2 == 1 { Size { rows: cols, cols: rows } } else { tile.size };
        let cells = tile.path().map(|cell| laid.index(tile.size.turned(cell, self.quarters)) as u8);
        if self.is_reversed { cells.rev().collect() } else { cells.collect() }
    }

    /// Takes the index of a built-in tile to that of the tile that it becomes.
    #[inline]
    pub(crate) fn of_builtin(self) -> impl Fn(usize) -> usize {
        let known = &LAID[usize::from(self.quarters) + 4 * usize::from(self.is_reversed)];
        move |index| match known[index].load(Relaxed) {
            0 => self.find(index, &known[index]),
            laid => usize::from(laid - 1),
        }
    }

    #[cold]
    fn find(self, index: usize, known: &AtomicU16) -> usize {
        let library = Library::builtin();
        let path = self.path_of(library.tile(index));
        let laid = library.pair(path[0], path[24]).find(|&other| library.tile(other).path == path);
        let laid = laid.expect("the library has every tile");
        known.store(laid as u16 + 1, Relaxed);
        laid
    }
}
