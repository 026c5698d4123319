//! A tour's cells in step order, from either end and from any step.
//!
//! Finding the leg that holds a step is slow beside following a leg. So each end of the iterator
//! works out many cells at once, and hands them out one by one.

use std::iter::FusedIterator;
use std::ops::Range;

use crate::{Cell, Tour};

/// The number of steps whose cells the iterator over a tour's path works out together. Looking
/// up the first of them is slow, and the rest then follow cheaply.
const STEPS_AT_ONCE: u64 = 2_000;

/// When the iterator over a tour's path skips at least this many steps, it is taken to be jumping
/// about, and works out only the cell that it lands on.
const LONG_JUMP: usize = 100;

#[derive(Clone, Debug)]
pub(super) struct Path<'a> {
    tour: &'a Tour,
    /// The steps that are left.
    steps: Range<u64>,
    front: Fetched,
    back: Fetched,
}

/// A cache for one end of the iterator over a tour's path: the cells of consecutive steps, from
/// step `first` on.
#[derive(Clone, Debug, Default)]
struct Fetched {
    first: u64,
    cells: Vec<Cell>,
}

impl Fetched {
    /// The cell of `step`, for the iterator over a tour's path. If this cache lacks it, the cache
    /// is refilled with the cells of the steps `nearby`, which must include it.
    #[inline]
    fn cell(&mut self, tour: &Tour, step: u64, nearby: Range<u64>) -> Cell {
        if step.wrapping_sub(self.first) >= self.cells.len() as u64 {
            self.first = nearby.start;
            self.cells.clear();
            // The cells come leg by leg, and `for_each` makes a tight loop of each leg.
            tour.plan
                .cells(nearby)
                .for_each(|cell| self.cells.push(cell));
        }
        self.cells[(step - self.first) as usize]
    }
}

impl<'a> Path<'a> {
    pub(super) fn new(tour: &'a Tour, steps: Range<u64>) -> Self {
        Self {
            tour,
            steps,
            front: Fetched::default(),
            back: Fetched::default(),
        }
    }
}

/// How many steps' cells the iterator over a tour's path should work out at once, after it has
/// `skipped` that many steps. After a long jump it is only 1, since another jump is likely, and the
/// cells of the following steps would go unused.
fn steps_to_fetch(skipped: usize) -> u64 {
    if skipped < LONG_JUMP {
        STEPS_AT_ONCE
    } else {
        1
    }
}

impl Iterator for Path<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Cell> {
        let step = self.steps.nth(skipped)?;
        let end = self.steps.end.min(step + steps_to_fetch(skipped));
        Some(self.front.cell(self.tour, step, step..end))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.steps.size_hint()
    }

    fn count(self) -> usize {
        self.steps.count()
    }

    fn last(mut self) -> Option<Cell> {
        self.next_back()
    }
}

impl DoubleEndedIterator for Path<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Cell> {
        self.nth_back(0)
    }

    #[inline]
    fn nth_back(&mut self, skipped: usize) -> Option<Cell> {
        let step = self.steps.nth_back(skipped)?;
        let earliest = (step + 1).saturating_sub(steps_to_fetch(skipped));
        let first = self.steps.start.max(earliest);
        Some(self.back.cell(self.tour, step, first..step + 1))
    }
}

impl ExactSizeIterator for Path<'_> {}

impl FusedIterator for Path<'_> {}
