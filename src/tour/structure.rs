//! What the writers, the pictures and the page may ask about how a tour is put together. The plan
//! itself stays private.

use std::ops::Range;

use super::Tour;
use crate::compose::{Layout, Run};
use crate::{Block, Leg, Window};

impl Tour {
    /// How the board is cut into blocks.
    pub(crate) fn layout(&self) -> &Layout {
        self.plan.layout()
    }

    pub(crate) fn has_holes(&self) -> bool {
        self.plan.has_holes()
    }

    /// Whether the cells of `block` were toured one by one, as in a mixed tour, and not by a tile.
    pub(crate) fn is_loose(&self, block: Block) -> bool {
        self.plan.is_loose(block)
    }

    /// Whether a tile tours every block of the board, so that there are doors and an ordering to
    /// show: no block is loose, and no cell is a hole.
    pub(crate) fn is_composed(&self) -> bool {
        self.plan.is_all_tiles()
    }

    /// A hash that equal tours of one request share. A batch tells its tours apart by it.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.plan.fingerprint()
    }

    /// Shows `visit` each leg that lies in `block`.
    pub(crate) fn for_each_leg_in<'a>(&'a self, block: Block, visit: impl FnMut(Leg<'a>)) {
        self.plan.legs_in(block, visit);
    }

    /// Replaces the contents of `legs` with the first few legs in the range `steps`, and moves the
    /// start of the range past them. A leg that reaches out of the range is cut short.
    pub(crate) fn next_legs<'a>(&'a self, steps: &mut Range<u64>, legs: &mut Vec<Leg<'a>>) {
        self.plan.next_legs(steps, legs);
    }

    /// Shows `visit` runs of blocks that together cover `window`.
    #[inline]
    pub(crate) fn for_each_run<'a>(&'a self, window: Window, visit: impl FnMut(&Run<'_, 'a>)) {
        self.plan.runs(window, visit);
    }

    /// Whether the runs of `window` go down its columns, as they do if it is tall and narrow.
    /// Otherwise they go in reading order.
    pub(crate) fn runs_go_down(&self, window: Window) -> bool {
        self.plan.is_narrow(window)
    }
}
