//! Reads the legs of a linked formula: one at a time, or in step order.

use std::ops::Range;
use std::sync::Arc;

use super::doors::{Doors, Draws, draw_tile};
use crate::compose::layout::Door;
use crate::compose::tile_source::{TileId, TileSource};
use crate::compose::{Block, Layout, Leg};

/// Some consecutive blocks of a formula, each taken whole.
pub(in crate::compose) struct Hashed {
    pub(super) doors: Arc<Doors>,
    positions: Range<u64>,
    /// The steps, from 0, that these blocks would take if the formula were the whole tour.
    pub(super) cells: Range<u64>,
}

impl Hashed {
    pub(super) fn new(layout: &Layout, doors: Arc<Doors>, positions: Range<u64>) -> Self {
        let last = positions.end - 1;
        let last_cells = layout.area(doors.formula.block_at(last)).size.cells();
        let cells =
            cells_before(layout, &doors, positions.start)..cells_before(layout, &doors, last) + last_cells;
        Self { doors, positions, cells }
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
        let mut tile = None;
        if self.positions.contains(&place.position) {
            self.tiles(tiles, place.position..place.position + 1, |_, drawn| tile = Some(drawn));
        }
        Some(tiles.leg(block, tile?, place.cells_before - self.cells.start + 1))
    }

    pub(in crate::compose::link) fn legs<'a>(
        &self,
        tiles: &'a TileSource,
        indices: Range<u64>,
        legs: &mut Vec<Leg<'a>>,
    ) {
        let mut first = self.first_step(&tiles.layout, indices.start);
        let wanted = self.positions.start + indices.start..self.positions.start + indices.end;
        self.tiles(tiles, wanted, |block, tile| {
            let leg = tiles.leg(block, tile, first);
            first += leg.len();
            legs.push(leg);
        });
    }

    /// Shows `visit` the tile at each of up to a batch of positions. It asks the formula for their blocks all at
    /// once, since a Hilbert curve is slow to find any one.
    #[inline]
    fn tiles(&self, tiles: &TileSource, wanted: Range<u64>, mut visit: impl FnMut(Block, TileId)) {
        let plain = self.doors.plain_positions();
        let batch_start = plain.start.clamp(wanted.start, wanted.end);
        let batch = batch_start..plain.end.clamp(batch_start, wanted.end);
        let one_by_one = |positions: Range<u64>| positions.map(|position| self.doors.tile(tiles, position));

        one_by_one(wanted.start..batch.start).for_each(|(block, tile)| visit(block, tile));
        if !batch.is_empty() {
            let mut blocks = Vec::with_capacity((batch.end - batch.start) as usize + 4);
            self.doors.formula.blocks(&tiles.layout, batch.start - 2..batch.end + 2, &mut blocks);
            let mut tables: Vec<(&[Door], usize)> = Vec::with_capacity(blocks.len());
            for table in blocks.array_windows().map(|&[from, to]| tiles.layout.doors(from, to)) {
                match tables.last_mut() {
                    Some((last, count)) if std::ptr::eq(*last, table) => *count += 1,
                    _ => tables.push((table, 1)),
                }
            }
            let mut draws = Draws::new();
            for ((entry, exit, bits), &block) in
                self.doors.batch(batch.start, &tables, &mut draws).zip(&blocks[2..])
            {
                visit(block, draw_tile(tiles, block, entry, exit, bits));
            }
        }
        one_by_one(batch.end..wanted.end).for_each(|(block, tile)| visit(block, tile));
    }
}

fn cells_before(layout: &Layout, doors: &Doors, position: u64) -> u64 {
    let located = doors.formula.locate(layout, doors.formula.block_at(position));
    located.expect("a formula locates its own blocks").place.cells_before
}
