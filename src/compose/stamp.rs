//! Legs in the form in which they are written out: many at a time, and without following their paths.

use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use super::Block;
use super::block::Heading;
use crate::tiles::{Laying, PaddedSteps, builtin};

/// A leg as its tile and a constant. If it is the whole tile, each cell holds `first` plus its entry in `steps`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp<'a> {
    pub(crate) steps: &'a PaddedSteps,
    /// The tour's step at which the leg begins.
    pub(crate) first: u64,
}

impl Stamp<'_> {
    /// Has the processor start loading a later stamp's tile. Tiles are drawn at random, so few are in its
    /// fastest cache.
    #[inline(always)]
    pub(crate) fn fetch_ahead(stamps: &[Self], index: usize, cells: [u8; 2]) {
        if let Some(later) = stamps.get(index + 12) {
            cells
                .into_iter()
                .for_each(|cell| prefetch_index(later.steps, cell.into()));
        }
    }
}

/// What a stamp is, among blocks that splices have cut.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    /// How far along the line its block lies.
    pub(crate) block: u16,
    /// It has `len` of the tile's steps, from `from` on.
    pub(crate) from: u8,
    pub(crate) len: u8,
}

/// Some blocks of one size in a straight line, whose stamps are wanted in that order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) first: Block,
    pub(super) heading: Heading,
    pub(super) len: u32,
    /// How their tiles are to lie, if they are built-in ones.
    pub(super) laying: Laying,
}

impl Line {
    /// No line is longer: enough to repay starting, and few enough to stay in cache.
    pub(super) const MAX_LEN: u32 = 512;

    #[inline]
    pub(super) fn block(self, count: u32) -> Block {
        self.first.moved(self.heading, count as i32)
    }

    /// What is left after so many blocks.
    #[inline]
    pub(super) fn skip(self, count: u32) -> Self {
        Self {
            first: self.block(count),
            len: self.len - count,
            ..self
        }
    }

    #[inline]
    pub(super) fn take(self, count: u32) -> Self {
        Self {
            len: self.len.min(count),
            ..self
        }
    }
}

/// All the legs of the first few blocks of a line: one whole tile for each, or else any number, each with its [`Cut`].
pub(super) struct Stamps<'a> {
    /// It keeps its old items when it is cleared, because writing placeholders for each line slows a fill measurably.
    places: SmallVec<[Stamp<'a>; 8]>,
    len: usize,
    cuts: Vec<Cut>,
    blocks: u32,
}

const BLANK: Stamp<'_> = Stamp {
    steps: &[0; _],
    first: 0,
};

impl<'a> Stamps<'a> {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            places: SmallVec::from_buf([BLANK; _]),
            len: 0,
            cuts: Vec::new(),
            blocks: 0,
        }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        (self.len, self.blocks) = (0, 0);
        self.cuts.clear();
    }

    /// How many blocks it holds.
    #[inline]
    pub(super) fn blocks(&self) -> u32 {
        self.blocks
    }

    /// The stamps, and their cuts unless each block is one whole tile.
    #[inline]
    pub(super) fn parts(&mut self) -> (&mut [Stamp<'a>], Option<&mut [Cut]>) {
        let is_whole = self.cuts.is_empty() && self.len > 0;
        (
            &mut self.places[..self.len],
            (!is_whole).then_some(&mut self.cuts),
        )
    }

    /// Adds `count` blocks that are whole tiles, to be overwritten.
    #[inline]
    pub(super) fn grow(&mut self, count: u32) -> &mut [Stamp<'a>] {
        self.blocks += count;
        self.room(count as usize)
    }

    /// Adds a block with these legs, each with the tile's steps that it takes.
    #[inline]
    pub(super) fn push_cut(&mut self, legs: impl IntoIterator<Item = (Stamp<'a>, [u8; 2])>) {
        for (stamp, [from, to]) in legs {
            self.room(1)[0] = stamp;
            self.cuts.push(Cut {
                block: self.blocks as u16,
                from,
                len: to - from,
            });
        }
        self.blocks += 1;
    }

    #[inline(always)]
    fn room(&mut self, count: usize) -> &mut [Stamp<'a>] {
        self.len += count;
        if self.places.len() < self.len {
            self.places.resize(self.len, BLANK);
        }
        &mut self.places[self.len - count..self.len]
    }

    /// Keeps only so many blocks.
    #[inline]
    pub(super) fn truncate(&mut self, blocks: u32) {
        if blocks >= self.blocks {
            return;
        }
        let (stamps, cuts) = self.parts();
        let whole = stamps.len().min(blocks as usize);
        self.len = cuts.map_or(whole, |cuts| {
            cuts.partition_point(|cut| u32::from(cut.block) < blocks)
        });
        self.cuts.truncate(self.len);
        self.blocks = blocks;
    }

    /// Lays down the tiles that are built-in ones.
    #[inline]
    pub(super) fn lay_builtin(&mut self, laying: Laying) {
        if laying == Laying::AS_IT_IS {
            return;
        }
        let laid = laying.of_builtin();
        for stamp in self.parts().0 {
            stamp.steps = builtin::index_of(stamp.steps)
                .map_or(stamp.steps, |index| builtin::padded(laid(index)));
        }
    }

    /// Gives each leg a new first step, from its old one and its length. The first block with a leg that gets none is
    /// dropped, with all after it.
    #[inline]
    pub(super) fn renumber(&mut self, tile_len: u64, new_first: impl Fn(u64, u64) -> Option<u64>) {
        let fails = |stamp: &mut Stamp<'_>, len: u64| {
            new_first(stamp.first, len)
                .map(|first| stamp.first = first)
                .is_none()
        };
        let failed = match self.parts() {
            (stamps, None) => stamps.iter_mut().position(|stamp| fails(stamp, tile_len)),
            (stamps, Some(cuts)) => stamps
                .iter_mut()
                .zip(cuts)
                .find_map(|(stamp, cut)| fails(stamp, cut.len.into()).then_some(cut.block.into())),
        };
        failed
            .into_iter()
            .for_each(|block| self.truncate(block as u32));
    }
}
