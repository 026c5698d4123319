//! Reads the legs of a linked formula: one at a time, or in step order.

use std::ops::Range;
use std::sync::Arc;

use super::doors::Doors;
use crate::compose::tile_source::TileSource;
use crate::compose::{Block, Layout, Leg};

/// Some consecutive blocks of a formula, each taken whole.
pub(in crate::compose) struct Hashed {
    pub(super) doors: Arc<Doors>,
    pub(super) positions: Range<u64>,
    /// The steps, from 0, that these blocks would take if the formula were the whole tour.
    pub(super) cells: Range<u64>,
}

impl Hashed {
    pub(super) fn new(layout: &Layout, doors: Arc<Doors>, positions: Range<u64>) -> Self {
        let last = positions.end - 1;
        let last_cells = layout.area(doors.formula.block_at(last)).size.cells();
        let cells = cells_before(layout, &doors, positions.start)
            ..cells_before(layout, &doors, last) + last_cells;
        Self {
            doors,
            positions,
            cells,
        }
    }

    pub(in crate::compose::link) fn steps(&self) -> u64 {
        self.cells.end - self.cells.start
    }

    pub(in crate::compose::link) fn leg_count(&self) -> u64 {
        self.positions.end - self.positions.start
    }

    pub(in crate::compose::link) fn first_step(&self, layout: &Layout, index: u64) -> u64 {
        cells_before(layout, &self.doors, self.positions.start + index) - self.cells.start + 1
    }

    pub(in crate::compose::link) fn leg_in<'a>(
        &self,
        tiles: &'a TileSource,
        block: Block,
    ) -> Option<Leg<'a>> {
        let place = self.doors.formula.locate(&tiles.layout, block)?.place;
        let (_, drawn) = self
            .positions
            .contains(&place.position)
            .then(|| self.doors.at(&tiles.layout, place.position))?;
        Some(tiles.leg(
            block,
            drawn.tile_in(tiles, block),
            place.cells_before - self.cells.start + 1,
        ))
    }

    pub(in crate::compose::link) fn legs<'a>(
        &self,
        tiles: &'a TileSource,
        indices: Range<u64>,
        legs: &mut Vec<Leg<'a>>,
    ) {
        let mut first = self.first_step(&tiles.layout, indices.start);
        let wanted = self.positions.start + indices.start..self.positions.start + indices.end;
        self.doors.along(&tiles.layout, wanted, |block, drawn| {
            let leg = tiles.leg(block, drawn.tile_in(tiles, block), first);
            first += leg.len();
            legs.push(leg);
        });
    }
}

fn cells_before(layout: &Layout, doors: &Doors, position: u64) -> u64 {
    let located = doors
        .formula
        .locate(layout, doors.formula.block_at(position));
    located
        .expect("a formula locates its own blocks")
        .place
        .cells_before
}
