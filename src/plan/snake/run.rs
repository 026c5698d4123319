use std::ops::Range;

use crate::plan::{Leg, Stamp};
use crate::tiles::builtin;
use crate::{Library, Window};

/// Neighbouring 5x5 blocks of one row, which the snake takes one after another.
pub(in crate::plan) struct Run {
    pub(super) row: u32,
    pub(super) cols: Range<u32>,
    pub(super) heads_right: bool,
    pub(super) first: u64,
    /// Indices into the built-in library, in step order.
    pub(super) tiles: [u16; Self::MAX_LEN as usize],
}

impl Run {
    /// Long enough to repay starting a run, and short enough for its stamps to stay in cache.
    pub(in crate::plan) const MAX_LEN: u32 = 256;

    pub(in crate::plan) fn steps(&self) -> Range<u64> {
        self.first..self.first + 25 * self.cols.len() as u64
    }

    /// Appends the stamps from left to right, numbered so that the run's first step is `first`.
    #[inline]
    pub(in crate::plan) fn stamps(&self, first: u64, stamps: &mut Vec<Stamp<'_>>) {
        let stamp = |(index, &tile): (usize, &u16)| Stamp {
            steps: builtin::steps(tile),
            first: first + 25 * index as u64,
        };
        let in_step_order = self.tiles[..self.cols.len()].iter().enumerate();
        if self.heads_right {
            stamps.extend(in_step_order.map(stamp));
        } else {
            stamps.extend(in_step_order.rev().map(stamp));
        }
    }

    /// The leg that holds `step`, if the run does.
    #[inline]
    pub(in crate::plan) fn leg_holding(&self, step: u64) -> Option<Leg<'static>> {
        let index = self.steps().contains(&step).then(|| (step - self.first) as u32 / 25)?;
        let (y, x) = (
            5 * self.row,
            5 * if self.heads_right { self.cols.start + index } else { self.cols.end - 1 - index },
        );
        let tile = Library::builtin().tile(self.tiles[index as usize].into());
        Some(Leg {
            area: Window::spanning(y..y + 5, x..x + 5),
            tile,
            from: 0,
            to: 25,
            first: self.first + 25 * u64::from(index),
        })
    }
}
