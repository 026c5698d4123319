//! A bit set of the cells of one block, such as the exits that tiles can reach from some entry.

use std::ops::BitOr;

/// The number of cells that one word of a [`CellSet`] has bits for.
const WORD_BITS: u8 = u64::BITS as u8;

/// A set of one block's cells, each numbered in reading order. No block has more than 255 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellSet([u64; 4]);

impl CellSet {
    pub(super) const ALL: Self = Self([u64::MAX; _]);

    #[inline]
    pub(super) fn contains(&self, cell: u8) -> bool {
        let word = self.0[usize::from(cell / WORD_BITS)];
        (word >> (cell % WORD_BITS)) & 1 == 1
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: u8) {
        self.0[usize::from(cell / WORD_BITS)] |= 1 << (cell % WORD_BITS);
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == [0; _]
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl FromIterator<u8> for CellSet {
    fn from_iter<I: IntoIterator<Item = u8>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}
