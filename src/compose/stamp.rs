//! Legs in the form in which they are written out: many at a time, and without following their
//! paths.
//!
//! A tile already holds the step in each of its cells. So a block is written by adding one constant
//! to those, row by row, and a [`Stamp`] is just the tile and the constant:
//!
//! ```text
//! a row of the tile      first     that row of the tour
//!  0 17 22 10 16      +   101   =  101 118 123 111 117
//! ```
//!
//! `runs` asks for the stamps of a [`Line`] of blocks, and a section of the tour puts them in a
//! [`Stamps`] buffer.

use std::ops::Range;

use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use super::Block;
use super::block::Heading;
use crate::tiles::{Laying, PaddedSteps, builtin};

/// How far the writers look ahead in a run: while one stamp is written, the tile of the stamp this
/// many places later is prefetched into the processor's cache.
const PREFETCH_DISTANCE: usize = 12;

/// The number of stamps that [`Stamps`] can hold without allocating.
const INLINE_STAMPS: usize = 8;

/// A leg as the steps of its tile and a constant. If the leg is the whole tile, the tour's step in
/// each cell is `first` plus that cell's element of `steps`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp<'a> {
    pub(crate) steps: &'a PaddedSteps,
    /// The tour's step at which the leg begins.
    pub(crate) first: u64,
}

impl Stamp<'_> {
    /// Has the processor start loading the tile of a stamp that comes a little after `index` in
    /// `stamps`. `shown` is the part of that tile that will be read. Tiles are drawn at random, so
    /// few are in the processor's fastest cache.
    #[inline]
    pub(crate) fn fetch_ahead(stamps: &[Self], index: usize, shown: ShownCells) {
        if let Some(later) = stamps.get(index + PREFETCH_DISTANCE) {
            prefetch_index(later.steps, shown.first.into());
            prefetch_index(later.steps, shown.last.into());
        }
    }
}

/// The first and the last cell that a window shows of a block, numbered in the block's reading
/// order.
#[derive(Clone, Copy)]
pub(crate) struct ShownCells {
    pub(crate) first: u8,
    pub(crate) last: u8,
}

/// Which block of a run a stamp belongs to, and which steps of that block's tile the stamp covers.
/// If splices have cut the run's blocks into several legs, every stamp of the run has a `Cut`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    /// The position of the stamp's block along the run, from 0.
    pub(crate) block: u16,
    /// The first of the tile's steps that the stamp takes, counted from 0.
    pub(crate) from: u8,
    /// The number of the tile's steps that the stamp takes.
    pub(crate) len: u8,
}

/// The stamp of a leg that may take only a part of its tile.
pub(super) struct PartialStamp<'a> {
    pub(super) stamp: Stamp<'a>,
    /// The steps of the tile that the leg takes, counted from 0.
    pub(super) tile_steps: Range<u8>,
}

/// A query for stamps: blocks of one size in a straight line, whose stamps are wanted in order from
/// the `first` block. The line need not follow the tour's ordering.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) first: Block,
    pub(super) heading: Heading,
    /// The number of blocks in the line.
    pub(super) len: u32,
    /// How the blocks' tiles are to be turned and reversed, if they are built-in tiles.
    pub(super) laying: Laying,
}

impl Line {
    /// The most blocks of one straight line whose stamps are asked for at once: enough to repay the
    /// cost of starting, and few enough to stay in cache.
    pub(super) const MAX_LEN: u32 = 512;

    /// The block that lies `count` blocks along the line from its first.
    #[inline]
    pub(super) fn block(self, count: u32) -> Block {
        self.first.moved(self.heading, count as i32)
    }

    /// The line without its first `count` blocks.
    #[inline]
    pub(super) fn skip(self, count: u32) -> Self {
        Self {
            first: self.block(count),
            len: self.len - count,
            ..self
        }
    }

    /// The line cut short to at most `count` blocks.
    #[inline]
    pub(super) fn take(self, count: u32) -> Self {
        Self {
            len: self.len.min(count),
            ..self
        }
    }
}

/// A reusable buffer for the stamps of all the legs in the first few blocks of a [`Line`]. Either
/// each block is one whole tile and has one stamp, or every stamp has a [`Cut`].
pub(super) struct Stamps<'a> {
    /// The storage for the stamps, of which the first `len` are in use. Old stamps stay in it when
    /// the buffer is cleared, because writing placeholders for each line slows a fill measurably.
    slots: SmallVec<[Stamp<'a>; INLINE_STAMPS]>,
    len: usize,
    /// The cut of each stamp. It is empty if each block is one whole tile.
    cuts: Vec<Cut>,
    /// The number of blocks that the stamps cover.
    blocks: u32,
}

/// A mutable view of a [`Stamps`] buffer: its stamps and, as a separate slice, their cuts, which
/// say what block and what steps of its tile each stamp covers.
pub(super) struct StampsAndCuts<'s, 'a> {
    pub(super) stamps: &'s mut [Stamp<'a>],
    /// The cut of each stamp, or `None` if there are stamps and each is its block's whole tile.
    pub(super) cuts: Option<&'s mut [Cut]>,
}

/// The placeholder in a slot of [`Stamps`] that has never been written.
const BLANK: Stamp<'_> = Stamp {
    steps: &[0; _],
    first: 0,
};

impl<'a> Stamps<'a> {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            slots: SmallVec::from_buf([BLANK; _]),
            len: 0,
            cuts: Vec::new(),
            blocks: 0,
        }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.len = 0;
        self.blocks = 0;
        self.cuts.clear();
    }

    /// The number of blocks whose stamps the buffer holds.
    #[inline]
    pub(super) fn blocks(&self) -> u32 {
        self.blocks
    }

    #[inline]
    pub(super) fn stamps_mut(&mut self) -> &mut [Stamp<'a>] {
        &mut self.slots[..self.len]
    }

    /// Whether the buffer has stamps, and each is the whole tile of its block.
    #[inline]
    fn is_whole(&self) -> bool {
        self.cuts.is_empty() && self.len > 0
    }

    /// Borrows the buffer's stamps mutably, together with their cuts. A cut says which block a
    /// stamp belongs to and which steps of the tile it covers. The cuts are `None` if the buffer
    /// has stamps and each is a whole tile.
    #[inline]
    pub(super) fn parts(&mut self) -> StampsAndCuts<'_, 'a> {
        let cuts = if self.is_whole() {
            None
        } else {
            Some(self.cuts.as_mut_slice())
        };
        StampsAndCuts {
            stamps: &mut self.slots[..self.len],
            cuts,
        }
    }

    /// Appends `count` blocks that are each one whole tile, and returns the slots for their stamps.
    /// The slots hold stale values, which the caller must overwrite.
    #[inline]
    pub(super) fn grow(&mut self, count: u32) -> &mut [Stamp<'a>] {
        self.blocks += count;
        self.add_slots(count as usize)
    }

    /// Appends one block whose tile is cut into the given `legs`.
    #[inline]
    pub(super) fn push_cut(&mut self, legs: impl IntoIterator<Item = PartialStamp<'a>>) {
        for PartialStamp { stamp, tile_steps } in legs {
            let slots = self.add_slots(1);
            slots[0] = stamp;
            self.cuts.push(Cut {
                block: self.blocks as u16,
                from: tile_steps.start,
                len: tile_steps.end - tile_steps.start,
            });
        }
        self.blocks += 1;
    }

    /// Lengthens the list of stamps by `count`, and returns the new ones for the caller to
    /// overwrite. It leaves the number of blocks as it is.
    #[inline]
    fn add_slots(&mut self, count: usize) -> &mut [Stamp<'a>] {
        self.len += count;
        if self.slots.len() < self.len {
            self.slots.resize(self.len, BLANK);
        }
        &mut self.slots[self.len - count..self.len]
    }

    /// Keeps the stamps of only the first `blocks` blocks.
    #[inline]
    pub(super) fn truncate(&mut self, blocks: u32) {
        if blocks >= self.blocks {
            return;
        }
        self.len = if self.is_whole() {
            self.len.min(blocks as usize)
        } else {
            self.cuts
                .partition_point(|cut| u32::from(cut.block) < blocks)
        };
        self.cuts.truncate(self.len);
        self.blocks = blocks;
    }

    /// Turns and reverses, as `laying` says, the tile of each stamp that has a built-in tile. Other
    /// stamps are left as they are.
    #[inline]
    pub(super) fn lay_builtin(&mut self, laying: Laying) {
        if laying == Laying::AS_IT_IS {
            return;
        }
        let laid_index = laying.of_builtin();
        for stamp in self.stamps_mut() {
            if let Some(index) = builtin::index_of(stamp.steps) {
                stamp.steps = builtin::padded(laid_index(index));
            }
        }
    }

    /// Gives each stamp a new first step, which `new_first` computes from its old first step and
    /// its number of steps. A whole tile has `tile_len` steps. Where `new_first` returns `None`,
    /// that stamp's block and all later blocks are dropped.
    #[inline]
    pub(super) fn renumber(&mut self, tile_len: u64, new_first: impl Fn(u64, u64) -> Option<u64>) {
        let StampsAndCuts { stamps, cuts } = self.parts();
        match cuts {
            None => {
                for (block, stamp) in stamps.iter_mut().enumerate() {
                    let Some(first) = new_first(stamp.first, tile_len) else {
                        self.truncate(block as u32);
                        return;
                    };
                    stamp.first = first;
                }
            }
            Some(cuts) => {
                for (stamp, cut) in stamps.iter_mut().zip(cuts) {
                    let Some(first) = new_first(stamp.first, cut.len.into()) else {
                        let block = cut.block.into();
                        self.truncate(block);
                        return;
                    };
                    stamp.first = first;
                }
            }
        }
    }
}
