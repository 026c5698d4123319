use std::ops::Range;

use super::arm::Arm;
use super::hashed::Hashed;
use super::stored::Stored;
use crate::compose::leg::Stamps;
use crate::compose::tile_source::{TileId, TileSource};
use crate::compose::{Block, Layout, Leg};

/// Legs that follow one another, and are kept in the same way. Each section counts its own steps from 1.
pub(in crate::compose) enum Section {
    Stored(Stored),
    Hashed(Hashed),
    Arm(Arm),
    /// What a splice leaves of its host: the steps `from..to` of a tile, counted from 0.
    Cut {
        block: Block,
        tile: TileId,
        from: u8,
        to: u8,
    },
}

impl Section {
    pub(in crate::compose) fn steps(&self) -> u64 {
        match self {
            Self::Stored(stored) => stored.steps(),
            Self::Hashed(hashed) => hashed.steps(),
            Self::Arm(arm) => arm.steps(),
            Self::Cut { from, to, .. } => (to - from).into(),
        }
    }

    /// Shows `visit` each leg that lies in `block`.
    #[inline]
    pub(in crate::compose) fn legs_in<'a>(
        &self,
        tiles: &'a TileSource,
        block: Block,
        mut visit: impl FnMut(Leg<'a>),
    ) {
        match *self {
            Self::Stored(ref stored) => stored.legs_in(tiles, block, visit),
            Self::Hashed(ref hashed) => hashed.leg_in(tiles, block).into_iter().for_each(visit),
            Self::Arm(ref arm) => arm.legs_in(tiles, block).for_each(visit),
            Self::Cut { block: own, tile, from, to } if own == block => {
                visit(Leg { from, to, ..tiles.leg(block, tile, 1) });
            }
            Self::Cut { .. } => {}
        }
    }

    /// Appends the leg that holds `step`, and up to `most - 1` of those after it.
    pub(in crate::compose) fn legs_from<'a>(
        &self,
        tiles: &'a TileSource,
        step: u64,
        most: u64,
        legs: &mut Vec<Leg<'a>>,
    ) {
        let first = self.leg_holding(&tiles.layout, step);
        let indices = first..self.leg_count().min(first + most);
        match *self {
            Self::Stored(ref stored) => legs.extend(indices.map(|index| stored.leg(tiles, index))),
            Self::Hashed(ref hashed) => hashed.legs(tiles, indices, legs),
            Self::Arm(ref arm) => legs.extend(indices.map(|index| arm.leg(tiles, index))),
            Self::Cut { block, .. } => self.legs_in(tiles, block, |leg| legs.push(leg)),
        }
    }

    /// Appends a stamp for each of columns `xs` in a row of 5x5 blocks, up to the first for which
    /// it has none.
    #[inline]
    pub(in crate::compose) fn stamps<'a>(
        &self,
        tiles: &'a TileSource,
        y: u32,
        xs: Range<u32>,
        stamps: &mut Stamps<'a>,
    ) {
        match self {
            Self::Stored(stored) => stored.stamps(tiles, y, xs, stamps),
            Self::Hashed(hashed) => hashed.stamps(&tiles.layout, y, xs, stamps),
            Self::Arm(_) | Self::Cut { .. } => {}
        }
    }

    fn leg_count(&self) -> u64 {
        match self {
            Self::Stored(stored) => stored.leg_count(),
            Self::Hashed(hashed) => hashed.leg_count(),
            Self::Arm(arm) => arm.leg_count(),
            Self::Cut { .. } => 1,
        }
    }

    /// The index of the leg that holds `step`, by bisection.
    fn leg_holding(&self, layout: &Layout, step: u64) -> u64 {
        let first_step = |index: u64| match self {
            Self::Stored(stored) => stored.first_step(index),
            Self::Hashed(hashed) => hashed.first_step(layout, index),
            Self::Arm(arm) => arm.first_step(index),
            Self::Cut { .. } => 1,
        };
        let mut candidates = 0..self.leg_count().min(step);
        while candidates.end - candidates.start > 1 {
            let middle = candidates.start.midpoint(candidates.end);
            if first_step(middle) <= step { candidates.start = middle } else { candidates.end = middle }
        }
        candidates.start
    }
}
