//! One face for both planners: the legs of a tour, by block and by step.

use std::ops::Range;

use super::searched::Searched;
use super::snake::{Run, Snake};
use super::stock::Stock;
use super::{Block, Layout, Leg, Stamp};
use crate::Cell;

pub(super) enum Route {
    Snake(Snake),
    Searched(Searched),
}

pub(crate) struct Plan {
    stock: Stock,
    route: Route,
    steps: u64,
    /// A loop may be numbered from any cell. This many of the route's first steps come last.
    shift: u64,
}

impl Plan {
    pub(super) fn new(stock: Stock, route: Route) -> Self {
        let steps = match &route {
            Route::Snake(_) => stock.layout.size.cells(),
            Route::Searched(searched) => searched.steps(),
        };
        Self { stock, route, steps, shift: 0 }
    }

    /// Moves the numbers round to a chosen end. The route must be a loop, or have that end already.
    pub(super) fn renumbered(self, start: Option<Cell>, end: Option<Cell>) -> Self {
        let shift = match (start, end) {
            (Some(start), _) => self.step_at(start) - 1,
            (None, Some(end)) => self.step_at(end) % self.steps,
            (None, None) => 0,
        };
        Self { shift, ..self }
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.stock.layout
    }

    /// The step in a cell of the board.
    pub(crate) fn step_at(&self, cell: Cell) -> u64 {
        let mut step = 0;
        self.legs_in(self.layout().block_of(cell), |leg| {
            step = leg.step_at(leg.area.index(cell)).unwrap_or(step)
        });
        step
    }

    /// Shows `visit` each leg that covers part of `block`.
    #[inline]
    pub(crate) fn legs_in<'a>(&'a self, block: Block, mut visit: impl FnMut(Leg<'a>)) {
        let mut visit_shifted = |leg: Leg<'a>| {
            let (moved, kept) = leg.split_at(self.shift + 1);
            for part in [moved, kept].into_iter().filter(|part| part.len() > 0) {
                visit(Leg { first: self.shifted(part.first), ..part });
            }
        };
        match &self.route {
            Route::Snake(snake) => visit_shifted(snake.leg_in(&self.stock, block)),
            Route::Searched(searched) => searched.legs_in(&self.stock, block, visit_shifted),
        }
    }

    /// Shows `visit` one row of blocks within the columns `xs`, from left to right: the stamps of
    /// one or more blocks from the one named, or none if that block is cut by `xs` or has no stamp.
    #[inline]
    pub(crate) fn stamps_in(&self, row: u32, xs: Range<u32>, mut visit: impl FnMut(Block, &[Stamp<'_>])) {
        let (cols, uncut) = (self.layout().cols.meeting(xs.clone()), xs.start.div_ceil(5)..xs.end / 5);
        let (mut col, mut stamps) = (cols.start, Vec::new());
        while col < cols.end {
            let block = Block { row, col };
            if let Some(run) = self.run_rightwards(block, &uncut) {
                stamps.clear();
                run.stamps(self.shifted(run.steps().start), &mut stamps);
                visit(block, &stamps);
                col += stamps.len() as u32;
            } else {
                let mut stamp = None;
                if uncut.contains(&col) {
                    self.legs_in(block, |leg| stamp = leg.stamp());
                }
                visit(block, stamp.as_slice());
                col += 1;
            }
        }
    }

    /// The snake's run that has `block` at its left end, and lies within `cols`.
    fn run_rightwards(&self, block: Block, cols: &Range<u32>) -> Option<Run> {
        let Route::Snake(snake) = &self.route else { return None };
        let allowed = snake.run_cols(self.layout(), block.row);
        let mut end = allowed.end.min(cols.end).min(block.col + Run::MAX_LEN);
        while allowed.start.max(cols.start) <= block.col && block.col < end {
            let run = snake.run(self.layout(), block.row, block.col..end);
            if self.shift < run.steps().start || run.steps().end <= self.shift + 1 {
                return Some(run);
            }
            // The numbers start again within this run.
            end = block.col.midpoint(end);
        }
        None
    }

    /// The legs in step order, cut to a range of the tour's steps.
    #[inline]
    pub(crate) fn legs(&self, steps: Range<u64>) -> impl Iterator<Item = Leg<'_>> {
        let (mut step, mut run) = (steps.start, None);
        let mut index = self.leg_holding(self.unshifted(step));
        std::iter::from_fn(move || {
            let wanted = steps.end.checked_sub(step).filter(|&wanted| wanted > 0)?;
            let from = self.unshifted(step);
            let in_run = |run: &Option<Run>| run.as_ref()?.leg_holding(from);
            let whole = in_run(&run).unwrap_or_else(|| {
                if let Route::Snake(snake) = &self.route
                    && let Some(next) = snake.run_from(
                        self.layout(),
                        index,
                        wanted.div_ceil(25).try_into().unwrap_or(u32::MAX),
                    )
                {
                    run = Some(next);
                }
                in_run(&run).unwrap_or_else(|| self.route_leg(index))
            });
            let leg = whole.split_at(from).1.split_at(from + wanted).0;
            let first = step;
            step += leg.len();
            index = if leg.last() == self.steps { 0 } else { index + 1 };
            Some(Leg { first, ..leg })
        })
    }

    /// The cells in step order.
    pub(crate) fn path(&self) -> impl Iterator<Item = Cell> {
        self.legs(1..self.steps + 1)
            .flat_map(|leg| leg.path().iter().map(move |&cell| leg.area.cell(cell.into())))
    }

    #[inline]
    fn shifted(&self, route_step: u64) -> u64 {
        if route_step > self.shift { route_step - self.shift } else { route_step + self.steps - self.shift }
    }

    fn unshifted(&self, step: u64) -> u64 {
        if step + self.shift > self.steps { step + self.shift - self.steps } else { step + self.shift }
    }

    fn route_leg(&self, index: u64) -> Leg<'_> {
        match &self.route {
            Route::Snake(snake) => snake.leg(&self.stock, index),
            Route::Searched(searched) => searched.leg(&self.stock, index),
        }
    }

    /// The index of the leg that holds a step of the route, by bisection.
    fn leg_holding(&self, route_step: u64) -> u64 {
        let first_step = |index: u64| match &self.route {
            Route::Snake(snake) => snake.first_step(self.layout(), index),
            Route::Searched(searched) => searched.first_step(index),
        };
        let mut candidates = match &self.route {
            Route::Snake(snake) => 0..snake.leg_count(),
            Route::Searched(searched) => 0..searched.leg_count(),
        };
        while candidates.end - candidates.start > 1 {
            let middle = candidates.start.midpoint(candidates.end);
            if first_step(middle) <= route_step { candidates.start = middle } else { candidates.end = middle }
        }
        candidates.start
    }
}
