//! Checks boards too large to hold.
//!
//! A grid is read through a window of seven rows, which holds every hop of its middle row. Nearly
//! every step has one predecessor and one successor a hop away, and is then forgotten. The others
//! are *breaks*: they cut the steps into chains, and the chains alone decide the verdict. One chain
//! from 1 to the number of cells is a tour.

use std::collections::VecDeque;

use super::verdict::FaultKind;
use super::{Board, Fault, Standing, Verdict};
use crate::base::hop::{HOPS, REACH};
use crate::{Cell, Error, Size};

/// Seven rows of this width take 56 MB.
pub(crate) const MAX_COLS: usize = 1_000_000;

const MAX_BREAKS: usize = 500_000;

const MARGIN: usize = REACH as usize;

/// A step with other than one predecessor or one successor a hop away.
struct Break {
    step: u64,
    cell: Cell,
    is_head: bool,
    is_tail: bool,
    has_empty_landing: bool,
}

/// Takes a grid row by row, where 0 is an empty cell.
pub(crate) struct GridCheck {
    cols: usize,
    rows: u32,
    /// The last seven rows, with holes beyond the board's edges.
    window: VecDeque<Vec<u64>>,
    /// For each cell of the middle row: its successors, plus 16 times its predecessors.
    links: Vec<u8>,
    breaks: Vec<Break>,
    /// The least step of which two copies are a hop from one cell.
    fork: Option<Fault>,
    filled: u64,
    holes: u64,
    some_empty: Option<Cell>,
}

impl GridCheck {
    /// The most memory that a check of rows of `cols` takes: its window, and its breaks as they grow and are sorted.
    pub(crate) fn memory(cols: usize) -> u64 {
        (size_of::<u64>() * (2 * MARGIN + 2) * cols + size_of::<Break>() * 2 * (MAX_BREAKS + cols))
            as u64
    }

    pub(crate) fn new(cols: usize) -> Self {
        Self {
            cols,
            rows: 0,
            window: vec![vec![Board::HOLE; cols + 2 * MARGIN]; 2 * MARGIN + 1].into(),
            links: vec![0; cols],
            breaks: Vec::new(),
            fork: None,
            filled: 0,
            holes: 0,
            some_empty: None,
        }
    }

    pub(crate) fn push(&mut self, row: &[u64]) -> Result<(), Error> {
        Size::new(self.rows + 1, 1)?;
        self.advance(|cells| cells.copy_from_slice(row));
        if self.breaks.len() > MAX_BREAKS {
            return Err(Error::Limit(
                "this is far from a tour: past 4,000,000 cells, a board may have at most 500,000 breaks in its steps".into(),
            ));
        }
        Ok(())
    }

    fn advance(&mut self, fill: impl FnOnce(&mut [u64])) {
        self.window.rotate_left(1);
        fill(&mut self.window[2 * MARGIN][MARGIN..][..self.cols]);
        self.rows += 1;
        let Some(y) = self.rows.checked_sub(REACH + 1) else {
            return;
        };

        let cols = self.cols;
        let steps = &self.window[MARGIN][MARGIN..][..cols];
        let landings = HOPS.map(|(down, right)| {
            &self.window[(REACH as i32 + down) as usize][(REACH as i32 + right) as usize..][..cols]
        });
        for (x, (links, &step)) in self.links.iter_mut().zip(steps).enumerate() {
            let link = |other: u64| {
                u8::from(other == step.wrapping_add(1))
                    + 16 * u8::from(other == step.wrapping_sub(1))
            };
            *links = landings.iter().map(|landing| link(landing[x])).sum();
        }

        for (x, (&links, &step)) in self.links.iter().zip(steps).enumerate() {
            let cell = Cell { y, x: x as u32 };
            match step {
                Board::HOLE => self.holes += 1,
                Board::EMPTY => self.some_empty = Some(cell),
                _ => {
                    self.filled += 1;
                    // An empty cell only looks like the predecessor of step 1.
                    let (before, after) = (if step == 1 { 0 } else { links / 16 }, links % 16);
                    if (before, after) == (1, 1) {
                        continue;
                    }
                    let holding = |wanted: u64| {
                        HOPS.iter()
                            .zip(&landings)
                            .rev()
                            .find(|(_, landing)| landing[x] == wanted)
                    };
                    let forks = [(before, step - 1), (after, step + 1)]
                        .into_iter()
                        .filter(|&(count, _)| count > 1);
                    let repeats = forks.filter_map(|(_, repeated)| {
                        let (&(down, right), _) = holding(repeated)?;
                        let cell = Cell {
                            y: y.wrapping_add_signed(down),
                            x: cell.x.wrapping_add_signed(right),
                        };
                        Some(Fault::new(
                            repeated,
                            cell,
                            FaultKind::Repeat { other: None },
                        ))
                    });
                    self.fork = Fault::first(repeats.chain(self.fork));
                    let has_empty_landing = holding(Board::EMPTY).is_some();
                    self.breaks.push(Break {
                        step,
                        cell,
                        is_head: before == 0,
                        is_tail: after == 0,
                        has_empty_landing,
                    });
                }
            }
        }
    }

    /// The verdict. Unless `base_is_stated`, also whether the board would be a tour if it counted from 0.
    pub(crate) fn finish(mut self, base_is_stated: bool) -> (Verdict, bool) {
        let size = Size {
            rows: self.rows,
            cols: self.cols as u32,
        };
        for _ in 0..REACH {
            self.advance(|cells| cells.fill(Board::HOLE));
        }
        let (cells, filled) = (size.cells() - self.holes, self.filled);
        self.breaks.sort_by_key(|found| (found.step, found.cell));

        let mut is_tour_from_zero = false;
        let standing = match (
            Fault::first(self.chain_faults(cells).chain(self.fork)),
            self.breaks.as_slice(),
        ) {
            (Some(fault), _) => Standing::Invalid(fault),
            (None, [first, last] | [first @ last]) if first.step == 1 && last.step == filled => {
                match self.some_empty {
                    None => Standing::Complete {
                        start: first.cell,
                        end: last.cell,
                    },
                    Some(empty) => {
                        is_tour_from_zero =
                            !base_is_stated && filled + 1 == cells && empty.is_hop_from(first.cell);
                        Standing::Game {
                            last: last.cell,
                            stuck: !last.has_empty_landing,
                        }
                    }
                }
            }
            (None, _) => Standing::Clues,
        };
        (
            Verdict {
                size,
                cells,
                filled,
                standing,
            },
            is_tour_from_zero,
        )
    }

    /// Sweeps the breaks in step order. A chain that begins within another repeats a step, and one
    /// that begins right after another is reached by an illegal hop.
    fn chain_faults(&self, cells: u64) -> impl Iterator<Item = Fault> {
        let mut in_chain = false;
        let mut last_tail: Option<&Break> = None;
        self.breaks.iter().filter_map(move |found| {
            let kind = match last_tail {
                _ if found.step > cells => Some(FaultKind::PastTheEnd { cells }),
                _ if found.is_head && in_chain => Some(FaultKind::Repeat { other: None }),
                Some(tail) if found.is_head && tail.step == found.step => Some(FaultKind::Repeat {
                    other: Some(tail.cell),
                }),
                Some(tail) if found.is_head && tail.step + 1 == found.step => {
                    Some(FaultKind::IllegalHop { from: tail.cell })
                }
                _ => None,
            };
            in_chain = !found.is_tail;
            last_tail = found.is_tail.then_some(found).or(last_tail);
            kind.map(|kind| Fault::new(found.step, found.cell, kind))
        })
    }
}

/// Checks a list of cells within `size`, with one bit for each cell of the board.
pub(crate) fn check_path(size: Size, path: &[Cell], listed: u64) -> Verdict {
    let mut taken = vec![0_u64; size.len().div_ceil(64)];
    let bit = |cell: Cell| (size.index(cell) / 64, 1 << (size.index(cell) % 64));
    let fault = (0..path.len()).find_map(|index| {
        let (step, cell) = (index as u64 + 1, path[index]);
        let (word, mask) = bit(cell);
        if taken[word] & mask != 0 {
            return Some(Fault::revisit(
                step,
                cell,
                path.iter().position(|&other| other == cell)? as u64 + 1,
            ));
        }
        taken[word] |= mask;
        let from = path[index.checked_sub(1)?];
        (!cell.is_hop_from(from)).then(|| Fault::new(step, cell, FaultKind::IllegalHop { from }))
    });
    let standing = match (fault, path.first(), path.last()) {
        (Some(fault), ..) => Standing::Invalid(fault),
        (None, Some(&start), Some(&end)) if path.len() == size.len() => {
            Standing::Complete { start, end }
        }
        (None, _, Some(&last)) => Standing::Game {
            last,
            stuck: size
                .hops_from(last)
                .map(bit)
                .all(|(word, mask)| taken[word] & mask != 0),
        },
        (None, ..) => Standing::Clues,
    };
    Verdict {
        size,
        cells: size.cells(),
        filled: listed.min(size.cells()),
        standing,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::{CellGraph, Goal, rotation};
    use crate::support::seed::Seed;

    proptest! {
            #![proptest_config(ProptestConfig { cases: 5000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

            #[test]
            fn streaming_agrees_with_the_plain_check(
                seed: u64,
                played in prop_oneof![Just(80_u64), 0..80_u64],
                edits in prop::collection::vec((0..80_usize, prop_oneof![5 => 0..84_u64, 1 => Just(Board::HOLE)]), 0..4),
            ) {
                let size = Size::new(8, 10).unwrap();
                let mut codes = vec![0_u64; 80];
                let (hops, mut dice) = (CellGraph::of_hops(size), Seed::new(seed).dice());
    let tour = (0..100).find_map(|_| rotation::attempt(&hops, Goal::default(), |_| true, &mut dice).ok());
    (1..).zip(tour.unwrap()).for_each(|(step, node)| codes[node as usize] = step);
                prop_assert!(Board::from_codes(size, codes.clone()).verify().is_complete());
                codes.iter_mut().filter(|code| **code > played).for_each(|code| *code = 0);
                edits.iter().for_each(|&(index, code)| codes[index] = code);

                let mut check = GridCheck::new(10);
                codes.chunks(10).for_each(|row| check.push(row).unwrap());
                let (streamed, plain) = (check.finish(true).0, Board::from_codes(size, codes).verify());
                match plain.fault().map(|fault| (fault.step(), fault.kind())) {
                    // A chain that runs past the end is named by its last step.
                    Some((step, FaultKind::PastTheEnd { .. })) => prop_assert!(streamed.fault().unwrap().step() >= step),
                    Some((step, _)) => prop_assert_eq!(streamed.fault().map(|fault| fault.step()), Some(step)),
                    None => prop_assert_eq!(streamed, plain),
                }
            }
        }
}
