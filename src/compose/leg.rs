//! [`Leg`]: the unit in which a tour is handed out.
//!
//! A leg is a range of a tile's steps, placed in a block and numbered on from a step of the tour.
//! It borrows its tile, so it is cheap to make, to copy and to split.

use std::ops::RangeInclusive;

use super::Block;
use crate::{Cell, Tile, Window};

/// Consecutive steps in one block: a whole tile, or part of one. See [`crate::Tour::legs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg<'a> {
    pub(crate) block: Block,
    pub(crate) area: Window,
    pub(crate) tile: Tile<'a>,
    /// The first of the tile's steps that the leg takes, counted from 0.
    pub(crate) from: u8,
    /// One past the last of the tile's steps that the leg takes, counted from 0.
    pub(crate) to: u8,
    /// The tour's step in the leg's first cell.
    pub(crate) first: u64,
}

impl<'a> Leg<'a> {
    /// The block that the leg lies in.
    pub fn block(&self) -> Block {
        self.block
    }

    /// The cells of that block.
    pub fn area(&self) -> Window {
        self.area
    }

    /// The tour's step at [`Self::entry`].
    pub fn first(&self) -> u64 {
        self.first
    }

    /// The tour's step at [`Self::exit`].
    pub fn last(&self) -> u64 {
        self.first + self.len() - 1
    }

    /// The cell of the board at which the leg begins.
    pub fn entry(&self) -> Cell {
        self.cell_at(self.first)
    }

    /// The cell of the board at which the leg ends.
    pub fn exit(&self) -> Cell {
        self.cell_at(self.last())
    }

    /// The block's tile, as it lies on the board.
    pub fn tile(&self) -> Tile<'a> {
        self.tile
    }

    /// The tile's own steps, from 1, that the leg takes: all of them, unless the block has
    /// several legs.
    pub fn tile_steps(&self) -> RangeInclusive<u64> {
        u64::from(self.from) + 1..=self.to.into()
    }

    /// The number of steps in the leg.
    pub(crate) fn len(&self) -> u64 {
        u64::from(self.to - self.from)
    }

    /// The leg's cells in step order, each numbered within the block.
    pub(crate) fn path(&self) -> &'a [u8] {
        &self.tile.path[self.from.into()..self.to.into()]
    }

    /// The cell of the board that holds the tour's `step`, which must be one of the leg's.
    pub(crate) fn cell_at(&self, step: u64) -> Cell {
        let index = self.path()[(step - self.first) as usize];
        self.area.cell(index.into())
    }

    /// The tour's step in the block's cell number `index`, or `None` if this leg does not cover
    /// that cell.
    #[inline]
    pub(crate) fn step_at(&self, index: usize) -> Option<u64> {
        let tile_step = self.tile.steps[index];
        if (self.from..self.to).contains(&tile_step) {
            Some(self.first + u64::from(tile_step - self.from))
        } else {
            None
        }
    }

    /// Splits the leg in two: the part before the tour's `step`, and the part from that step on.
    /// Either part may be empty.
    pub(crate) fn split_at(self, step: u64) -> (Self, Self) {
        let steps_before = step.saturating_sub(self.first).min(self.len());
        let cut = self.from + steps_before as u8;
        let earlier = Self { to: cut, ..self };
        let later = Self {
            from: cut,
            first: self.first + steps_before,
            ..self
        };
        (earlier, later)
    }
}
