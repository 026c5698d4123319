use std::ops::RangeInclusive;

use super::Block;
use crate::{Cell, Tile, Window};

/// Consecutive steps in one block: a whole tile, or part of one. See [`crate::Tour::legs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg<'a> {
    pub(crate) block: Block,
    pub(crate) area: Window,
    pub(crate) tile: Tile<'a>,
    /// The leg is the tile's steps from `from` up to `to`, counted from 0.
    pub(crate) from: u8,
    pub(crate) to: u8,
    /// The tour's step at `from`.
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

    /// The tile's own steps, from 1, that the leg takes: all of them, unless the block has several legs.
    pub fn tile_steps(&self) -> RangeInclusive<u64> {
        u64::from(self.from) + 1..=self.to.into()
    }

    pub(crate) fn len(&self) -> u64 {
        u64::from(self.to - self.from)
    }

    /// The leg's cells in step order, each numbered within the block.
    pub(crate) fn path(&self) -> &'a [u8] {
        &self.tile.path[self.from.into()..self.to.into()]
    }

    /// The cell of a step that the leg holds.
    pub(crate) fn cell_at(&self, step: u64) -> Cell {
        self.area
            .cell(self.path()[(step - self.first) as usize].into())
    }

    /// The step in the block's `index`-th cell, if this leg is the one that covers it.
    #[inline]
    pub(crate) fn step_at(&self, index: usize) -> Option<u64> {
        let step = self.tile.steps[index];
        (self.from..self.to)
            .contains(&step)
            .then(|| self.first + u64::from(step - self.from))
    }

    /// The steps before `step` and the steps from it on. Either part may be empty.
    pub(crate) fn split_at(self, step: u64) -> (Self, Self) {
        let before = step.saturating_sub(self.first).min(self.len());
        let cut = self.from + before as u8;
        (
            Self { to: cut, ..self },
            Self {
                from: cut,
                first: self.first + before,
                ..self
            },
        )
    }
}
