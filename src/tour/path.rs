//! A tour's cells in step order, from either end and from any step.

use std::iter::FusedIterator;
use std::ops::Range;

use crate::{Cell, Tour};

/// Cells are worked out this many at a time, which repays finding the first.
const STEPS_AT_ONCE: u64 = 2_000;

#[derive(Clone, Debug)]
pub(super) struct Path<'a> {
    tour: &'a Tour,
    /// The steps that are left.
    steps: Range<u64>,
    front: Fetched,
    back: Fetched,
}

/// The cells of some steps in a row.
#[derive(Clone, Debug, Default)]
struct Fetched {
    first: u64,
    cells: Vec<Cell>,
}

impl Fetched {
    /// The cell of `step`. If it is not here, it is fetched with all of `nearby`.
    #[inline]
    fn cell(&mut self, tour: &Tour, step: u64, nearby: Range<u64>) -> Cell {
        if step.wrapping_sub(self.first) >= self.cells.len() as u64 {
            self.first = nearby.start;
            self.cells.clear();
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

/// After a long jump another is likely, so the cells beside it are not worth fetching.
fn reach(skipped: usize) -> u64 {
    if skipped < 100 { STEPS_AT_ONCE } else { 1 }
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
        Some(self.front.cell(
            self.tour,
            step,
            step..self.steps.end.min(step + reach(skipped)),
        ))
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
        let first = self
            .steps
            .start
            .max((step + 1).saturating_sub(reach(skipped)));
        Some(self.back.cell(self.tour, step, first..step + 1))
    }
}

impl ExactSizeIterator for Path<'_> {}

impl FusedIterator for Path<'_> {}
