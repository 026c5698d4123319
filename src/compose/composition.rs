//! The finished plan of a tour: its legs, by block and by step.

use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::FxHasher;

use super::ends::Ends;
use super::link::{Section, Sections};
use super::stamp::{Line, Stamps};
use super::strategy::Strategy;
use super::tile_source::TileSource;
use super::{Block, Layout, Leg, Stamp};
use crate::{Cell, Symmetry};

/// A formula draws every tile afresh for each seed, so its tours differ within this many steps.
const TELLING_STEPS: u64 = 10_000;

/// Legs are worked out this many at a time: enough to repay starting, and few enough to stay in cache.
const LEGS_AT_ONCE: u64 = 128;

pub(crate) struct Composition {
    tiles: TileSource,
    /// In the order in which they were linked.
    sections: Sections,
    steps: u64,
    /// A loop may be numbered from any cell. So many steps are moved from the front of `sections` to the back.
    shift: u64,
    /// `None` for a tour that is stored, and so is small enough to be compared step by step.
    origin: Option<Origin>,
}

/// On a given board, all that decides a formula's tour before it is renumbered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Origin {
    pub(super) seed: u64,
    pub(super) strategy: Strategy,
    pub(super) ends: Ends<Cell>,
    pub(super) symmetry: Option<Symmetry>,
}

impl Composition {
    #[inline]
    pub(super) fn new(tiles: TileSource, sections: Sections, origin: Option<Origin>) -> Self {
        Self {
            steps: sections.iter().map(Section::steps).sum(),
            tiles,
            sections,
            shift: 0,
            origin,
        }
    }

    /// Each section, with the number of steps before it.
    #[inline]
    fn sections(&self) -> impl Iterator<Item = (u64, &Section)> {
        let (mut before, mut earlier) = (0, None);
        self.sections.iter().map(move |section| {
            before += earlier.replace(section).map_or(0, Section::steps);
            (before, section)
        })
    }

    /// Moves the numbers round to a chosen end. The tour must be a loop, or have that end already.
    pub(crate) fn renumber(&mut self, start: Option<Cell>, end: Option<Cell>) {
        self.shift = match (start, end) {
            (Some(start), _) => self.step_at(start) - 1,
            (None, Some(end)) => self.step_at(end) % self.steps,
            (None, None) => 0,
        };
    }

    /// Whether both follow one formula in the same way, and so are the same tour.
    pub(crate) fn has_same_origin(&self, other: &Self) -> bool {
        let key = |plan: &Self| (plan.layout().size, plan.origin, plan.shift);
        self.origin.is_some() && key(self) == key(other)
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.tiles.layout
    }

    /// The last step, which is the number of cells that are not holes.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn has_holes(&self) -> bool {
        self.steps < self.layout().size.cells()
    }

    /// Whether the block's steps were found one by one, and not as a tile.
    pub(crate) fn is_loose(&self, block: Block) -> bool {
        self.tiles.loose.contains_key(&block)
    }

    /// Whether every block of the board has a tile.
    pub(crate) fn is_all_tiles(&self) -> bool {
        self.tiles.loose.is_empty() && !self.has_holes()
    }

    /// A hash that equal tours of one request share.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        if self.layout().blocks() == 1 {
            // Only here can two legs in a row be in one block, so that one tour has several lists of legs.
            self.path()
                .for_each(|cell| hasher.write_u64(u64::from(cell.y) << 32 | u64::from(cell.x)));
            return hasher.finish();
        }
        let steps = if self.origin.is_some() {
            self.steps.min(TELLING_STEPS)
        } else {
            self.steps
        };
        for leg in self.legs(1..steps + 1) {
            hasher.write_u64(u64::from(leg.block.y) << 32 | u64::from(leg.block.x));
            hasher.write(leg.path());
        }
        hasher.finish()
    }

    /// The step in a cell of the board, or 0 for a hole.
    pub(crate) fn step_at(&self, cell: Cell) -> u64 {
        let mut step = 0;
        self.legs_in(self.layout().block_of(cell), |leg| {
            step = leg.step_at(leg.area.index(cell)).unwrap_or(step)
        });
        step
    }

    /// Shows `visit` each leg that covers part of `block`.
    #[inline]
    pub(crate) fn legs_in<'a>(&'a self, block: Block, mut visit: impl FnMut(Leg<'a>)) {
        for (before, section) in self.sections() {
            section.legs_in(&self.tiles, block, |leg| {
                let (moved, kept) = Leg {
                    first: before + leg.first,
                    ..leg
                }
                .split_at(self.shift + 1);
                for part in [moved, kept].into_iter().filter(|part| part.len() > 0) {
                    visit(Leg {
                        first: self.shifted(part.first),
                        ..part
                    });
                }
            });
        }
    }

    /// Fills `stamps` for as many as it can of the first blocks of `line`, which may be none.
    #[inline]
    pub(super) fn stamps<'a>(&'a self, line: Line, stamps: &mut Stamps<'a>) {
        stamps.clear();
        let serves = |&(_, section): &(u64, &'a Section)| {
            section.stamps(&self.tiles, line, stamps);
            stamps.blocks() > 0
        };
        let before = self.sections().find(serves).map_or(0, |(before, _)| before);
        if self.shift > 0 {
            // The leg in which the numbers wrap round to 1 is really two.
            let shifted = |first: u64, len: u64| {
                Some(self.shifted(before + first)).filter(|first| first + len - 1 <= self.steps)
            };
            stamps.renumber(self.layout().size_of(line.first).cells(), shifted);
        } else if before > 0 {
            stamps
                .parts()
                .0
                .iter_mut()
                .for_each(|stamp| stamp.first += before);
        }
    }

    /// Each block with its stamp, if they are stored and each is one whole tile.
    #[inline]
    pub(crate) fn whole_stamps(&self) -> Option<impl Iterator<Item = (Block, Stamp<'_>)>> {
        let [Section::Stored(stored)] = &self.sections[..] else {
            return None;
        };
        stored
            .whole_stamps(&self.tiles)
            .filter(|_| self.shift == 0 && self.is_all_tiles())
    }

    /// Replaces `legs` with the first few of a range of steps, cut to it, and takes their steps off the range.
    pub(crate) fn next_legs<'a>(&'a self, steps: &mut Range<u64>, legs: &mut Vec<Leg<'a>>) {
        legs.clear();
        if steps.is_empty() {
            return;
        }
        let (before, section) = self.section_holding(self.unshifted(steps.start));
        let (from, wanted) = (
            self.unshifted(steps.start) - before,
            steps.end - steps.start,
        );
        section.legs_from(
            &self.tiles,
            from,
            wanted.div_ceil(25).min(LEGS_AT_ONCE),
            legs,
        );
        legs.truncate(legs.partition_point(|leg| leg.first < from + wanted));
        let last = legs.len() - 1;
        legs[0] = legs[0].split_at(from).1;
        legs[last] = legs[last].split_at(from + wanted).0;
        legs.iter_mut()
            .for_each(|leg| leg.first = leg.first - from + steps.start);
        steps.start = legs[last].last() + 1;
    }

    /// The legs in step order, cut to a range of the tour's steps.
    pub(crate) fn legs(&self, mut steps: Range<u64>) -> impl Iterator<Item = Leg<'_>> {
        let (mut batch, mut taken) = (Vec::new(), 0);
        std::iter::from_fn(move || {
            if taken == batch.len() {
                self.next_legs(&mut steps, &mut batch);
                taken = 0;
            }
            batch.get(taken).copied().inspect(|_| taken += 1)
        })
    }

    /// The cells of a range of steps, in order.
    pub(crate) fn cells(&self, steps: Range<u64>) -> impl Iterator<Item = Cell> {
        self.legs(steps).flat_map(|leg| {
            leg.path()
                .iter()
                .map(move |&cell| leg.area.cell(cell.into()))
        })
    }

    /// The cells in step order.
    pub(crate) fn path(&self) -> impl Iterator<Item = Cell> {
        self.cells(1..self.steps + 1)
    }

    fn section_holding(&self, linked_step: u64) -> (u64, &Section) {
        self.sections()
            .take_while(|&(before, _)| before < linked_step)
            .last()
            .expect("steps count from 1")
    }

    #[inline]
    fn shifted(&self, linked_step: u64) -> u64 {
        if linked_step > self.shift {
            linked_step - self.shift
        } else {
            linked_step + self.steps - self.shift
        }
    }

    fn unshifted(&self, step: u64) -> u64 {
        if step + self.shift > self.steps {
            step + self.shift - self.steps
        } else {
            step + self.shift
        }
    }
}
