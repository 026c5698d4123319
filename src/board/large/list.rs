//! Checks a list of cells that spans a large board, with one bit of memory for each cell.

use crate::board::{Fault, FaultKind, Standing, Verdict};
use crate::{Cell, Size};

const WORD_BITS: usize = u64::BITS as usize;

/// A set of the cells of one board, with a bit for each cell in reading order.
struct CellSet {
    size: Size,
    words: Vec<u64>,
}

impl CellSet {
    fn empty(size: Size) -> Self {
        Self {
            size,
            words: vec![0; size.len().div_ceil(WORD_BITS)],
        }
    }

    fn contains(&self, cell: Cell) -> bool {
        let index = self.size.index(cell);
        self.words[index / WORD_BITS] & 1 << (index % WORD_BITS) != 0
    }

    fn insert(&mut self, cell: Cell) {
        let index = self.size.index(cell);
        self.words[index / WORD_BITS] |= 1 << (index % WORD_BITS);
    }
}

/// The verdict on the board of `size` that has step 1 in the first cell of `path`, step 2 in the
/// next, and so on. The cells must all lie on the board. `listed` is the number of cells that the
/// input listed, and gives the verdict's count of filled cells. It exceeds the length of `path` if
/// the reader dropped the cells after an illegal hop.
pub(crate) fn check_path(size: Size, path: &[Cell], listed: u64) -> Verdict {
    let standing = match follow(size, path) {
        Err(fault) => Standing::Invalid(fault),
        Ok(taken) => legal_standing(path, &taken),
    };
    Verdict {
        size,
        cells: size.cells(),
        filled: listed.min(size.cells()),
        standing,
    }
}

/// Follows `path` over a board of `size`, and returns the set of its cells. Fails at the first step
/// that repeats a cell, or that is not a hop from the step before.
fn follow(size: Size, path: &[Cell]) -> Result<CellSet, Fault> {
    let mut taken = CellSet::empty(size);
    for (index, &cell) in path.iter().enumerate() {
        let step = index as u64 + 1;
        if taken.contains(cell) {
            let steps_before = path.iter().take_while(|&&other| other != cell).count();
            return Err(Fault::revisit(step, cell, steps_before as u64 + 1));
        }
        taken.insert(cell);
        if index > 0 {
            let from = path[index - 1];
            if !cell.is_hop_from(from) {
                return Err(Fault::new(step, cell, FaultKind::IllegalHop { from }));
            }
        }
    }
    Ok(taken)
}

/// Whether a board whose `path` breaks no rule is a tour or an unfinished game. An empty path gives
/// `Standing::Clues`. `taken` is the set of the path's cells.
fn legal_standing(path: &[Cell], taken: &CellSet) -> Standing {
    let Some(&last) = path.last() else {
        return Standing::Clues;
    };
    if path.len() == taken.size.len() {
        return Standing::Complete {
            start: path[0],
            end: last,
        };
    }
    let stuck = taken.size.hops_from(last).all(|cell| taken.contains(cell));
    Standing::Game { last, stuck }
}
