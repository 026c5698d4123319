use std::ops::RangeInclusive;

use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use super::Block;
use super::block::Heading;
use crate::tiles::{Laying, PADDED_STEPS};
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
        self.area.cell(self.path()[(step - self.first) as usize].into())
    }

    /// The step in the block's `index`-th cell, if this leg is the one that covers it.
    #[inline]
    pub(crate) fn step_at(&self, index: usize) -> Option<u64> {
        let step = self.tile.steps[index];
        (self.from..self.to).contains(&step).then(|| self.first + u64::from(step - self.from))
    }

    /// The steps before `step` and the steps from it on. Either part may be empty.
    pub(crate) fn split_at(self, step: u64) -> (Self, Self) {
        let before = step.saturating_sub(self.first).min(self.len());
        let cut = self.from + before as u8;
        (Self { to: cut, ..self }, Self { from: cut, first: self.first + before, ..self })
    }
}

/// A leg that is a whole 5x5 tile, as nearly all are. Each cell holds `first` plus its entry in `steps`, so
/// the tile can be stamped into the output without following its path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp<'a> {
    /// The first 25 are the tile's. The others let a row be read as a whole vector.
    pub(crate) steps: &'a [u8; PADDED_STEPS],
    pub(crate) first: u64,
}

impl Stamp<'_> {
    /// Has the processor start loading a later stamp's tile. Tiles are drawn at random, so few are in its
    /// fastest cache.
    #[inline(always)]
    pub(crate) fn fetch_ahead(stamps: &[Self], index: usize) {
        if let Some(later) = stamps.get(index + 12) {
            [0, 24].into_iter().for_each(|cell| prefetch_index(later.steps, cell));
        }
    }
}

/// Some 5x5 blocks in a straight line, whose stamps are wanted in that order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) first: Block,
    pub(super) heading: Heading,
    pub(super) len: u32,
    /// How their tiles are to lie. Only built-in tiles are ever turned.
    pub(super) laying: Laying,
}

impl Line {
    /// What is left after so many blocks.
    #[inline]
    pub(super) fn skip(self, count: u32) -> Self {
        Self { first: self.first.moved(self.heading, count as i32), len: self.len - count, ..self }
    }

    #[inline]
    pub(super) fn take(self, count: u32) -> Self {
        Self { len: self.len.min(count), ..self }
    }
}

/// Blocks are worked out this many at a time: enough to repay starting, and few enough to stay in cache.
pub(super) const BATCH: u32 = 256;

/// The stamps of one batch. It is a `Vec` that keeps its old items when it shrinks, because writing
/// placeholders for each batch slows a fill measurably.
#[derive(Default)]
pub(super) struct Stamps<'a> {
    places: SmallVec<[Stamp<'a>; BATCH as usize]>,
    len: usize,
}

impl<'a> Stamps<'a> {
    #[inline]
    pub(super) fn as_mut_slice(&mut self) -> &mut [Stamp<'a>] {
        &mut self.places[..self.len]
    }

    /// Adds `count` stamps, to be overwritten.
    #[inline]
    pub(super) fn grow(&mut self, count: usize) -> &mut [Stamp<'a>] {
        self.len += count;
        if self.places.len() < self.len {
            self.places.resize(self.len, Stamp { steps: &[0; _], first: 0 });
        }
        &mut self.places[self.len - count..self.len]
    }

    #[inline]
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}
