//! Reads the legs of a [`Hashed`] section: one at a time, or many in step order. Each of its blocks
//! is one leg, and the legs are numbered from 0.

use std::ops::Range;

use super::{Hashed, cells_before};
use crate::compose::tile_source::TileSource;
use crate::compose::{Block, Layout, Leg};

impl Hashed {
    /// The number of steps in this section of a formula's tour.
    pub(in crate::compose::link) fn steps(&self) -> u64 {
        self.cells.end - self.cells.start
    }

    pub(in crate::compose::link) fn leg_count(&self) -> u64 {
        self.positions.end - self.positions.start
    }

    /// The step at which leg number `index` begins, counted from 1 within this section of a
    /// formula's tour.
    pub(in crate::compose::link) fn first_step(&self, layout: &Layout, index: u64) -> u64 {
        let position = self.positions.start + index;
        cells_before(layout, self.doors.formula(), position) - self.cells.start + 1
    }

    /// The section's leg in `block`, or `None` if the section does not take that block.
    pub(in crate::compose::link) fn leg_in<'a>(
        &self,
        tiles: &'a TileSource,
        block: Block,
    ) -> Option<Leg<'a>> {
        let progress = self.doors.formula().locate(tiles.layout(), block)?.progress;
        if !self.positions.contains(&progress.position) {
            return None;
        }
        let draw = self.doors.draw_at(tiles.layout(), progress.position);
        let first_step = progress.cells_before - self.cells.start + 1;
        Some(tiles.leg(block, draw.tile_in(tiles, block), first_step))
    }

    /// Appends to `legs` the section's legs whose numbers are in `indices`, in step order.
    pub(in crate::compose::link) fn append_legs<'a>(
        &self,
        tiles: &'a TileSource,
        indices: Range<u64>,
        legs: &mut Vec<Leg<'a>>,
    ) {
        let layout = tiles.layout();
        let positions = self.positions.start + indices.start..self.positions.start + indices.end;
        let mut first_step = self.first_step(layout, indices.start);
        self.doors.visit_blocks(layout, positions, |block, draw| {
            let leg = tiles.leg(block, draw.tile_in(tiles, block), first_step);
            first_step += leg.len();
            legs.push(leg);
        });
    }
}
