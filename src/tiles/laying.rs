//! Tiles as they lie in the turned sectors of a symmetric tour.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::{Library, OwnedTile, builtin};
use crate::Size;
use crate::search::enumerate::invert;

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
        Self {
            quarters,
            is_reversed: false,
        }
    }

    /// The size of a block once it is turned this way, or turned back.
    pub(crate) fn size_of(self, size: Size) -> Size {
        if self.quarters % 2 == 1 {
            Size {
                rows: size.cols,
                cols: size.rows,
            }
        } else {
            size
        }
    }

    /// What the tile of `size` with these `steps` becomes.
    pub(crate) fn tile_of(self, size: Size, steps: &[u8]) -> OwnedTile {
        let (laid, path) = (self.size_of(size), invert(&steps[..size.len()]));
        let cells = path
            .iter()
            .map(|&cell| laid.index(size.turned(size.cell(cell.into()), self.quarters)) as u8);
        OwnedTile::new(
            laid,
            &if self.is_reversed {
                cells.rev().collect::<Vec<u8>>()
            } else {
                cells.collect()
            },
        )
    }

    /// Takes the index of a built-in tile to that of the tile that it becomes.
    #[inline]
    pub(crate) fn of_builtin(self) -> impl Fn(usize) -> usize + Copy {
        let known = &LAID[usize::from(self.quarters) + 4 * usize::from(self.is_reversed)];
        move |index| match known[index].load(Relaxed) {
            0 => self.find(index, &known[index]),
            laid => usize::from(laid - 1),
        }
    }

    #[cold]
    fn find(self, index: usize, known: &AtomicU16) -> usize {
        let library = Library::builtin();
        let laid = self.tile_of(Size::BLOCK, library.tile(index).steps);
        let path = laid.tile().path;
        let laid = library
            .pair(path[0], path[24])
            .find(|&other| library.tile(other).path == path);
        let laid = laid.expect("the library has every tile");
        known.store(laid as u16 + 1, Relaxed);
        laid
    }
}
