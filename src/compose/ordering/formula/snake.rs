//! Rows taken back and forth, in a few patches that follow one another.
//!
//! ```text
//!     open            closed, even rows      closed, odd rows
//!  0  1  2  3          15  0  1  2             11  0  1  2
//!  7  6  5  4          14  5  4  3             10  7  5  3
//!  8  9 10 11          13  6  7  8              9  8  6  4
//! 15 14 13 12          12 11 10  9
//! ```
//!
//! A loop keeps the first column for the way back. Where plain rows would finish on the wrong
//! side, the last two are *woven* together through corner doors. `joining` finds the patches that
//! lead from any block to any other.

use super::joining::{self, Bend};
use super::{Formula, Located, Patch, Place};
use crate::compose::{Block, Layout};

pub(in crate::compose) struct Snake {
    /// Each with the place of its first block.
    bends: Vec<(Place, Bend)>,
    len: u64,
    arms: Vec<Patch>,
}

impl Snake {
    /// From the top left, with no regard for where it ends.
    pub(in crate::compose) fn open(layout: &Layout) -> Self {
        Self::new(layout, vec![Bend::Plain(Patch::whole(layout))], Vec::new())
    }

    /// A loop. On a strip, which has none, it is the first block with the rest as an arm.
    pub(in crate::compose) fn closed(layout: &Layout) -> Self {
        let whole = Patch::whole(layout);
        if layout.is_strip() {
            let (bends, arms) = joining::line(whole, Block::TOP_LEFT, Block::TOP_LEFT);
            return Self::new(layout, bends, arms);
        }
        let mut bends = joining::to_last_line(whole.part(1..whole.length, 0..whole.depth), false);
        bends.push(Bend::Plain(whole.flipped().transposed().lines(0..1)));
        Self::new(layout, bends, Vec::new())
    }

    /// From `first` to `last`, with arms only where it finds no way without. `None` if they are one
    /// block of a board that is not a strip.
    pub(in crate::compose) fn between(layout: &Layout, first: Block, last: Block) -> Option<Self> {
        let (bends, arms) = joining::join(Patch::whole(layout), first, last)?;
        Some(Self::new(layout, bends, arms))
    }

    fn new(layout: &Layout, bends: Vec<Bend>, arms: Vec<Patch>) -> Self {
        let mut next = Place::default();
        let placed = |bend: Bend| {
            let place = next;
            next = next.after(layout, bend.patch());
            (place, bend)
        };
        let bends = bends.into_iter().filter(|bend| bend.patch().len() > 0).map(placed).collect();
        Self { bends, len: next.position, arms }
    }
}

/// Line `across` of a plain patch, in the direction in which it is taken.
#[inline]
fn line(patch: Patch, across: u32) -> Patch {
    let line = patch.lines(across..across + 1);
    if across.is_multiple_of(2) { line } else { line.mirrored() }
}

impl Formula for Snake {
    fn len(&self) -> u64 {
        self.len
    }

    #[inline]
    fn block_at(&self, position: u64) -> Block {
        let index = self.bends.iter().rposition(|(place, _)| place.position <= position).unwrap_or(0);
        let (place, bend) = self.bends[index];
        let within = position - place.position;
        match bend {
            Bend::Plain(patch) => {
                let length = u64::from(patch.length);
                line(patch, (within / length) as u32).block((within % length) as u32, 0)
            }
            Bend::Woven(patch) => patch.block((within / 2) as u32, (within % 2) as u32),
        }
    }

    fn locate(&self, layout: &Layout, block: Block) -> Option<Located> {
        self.bends.iter().find_map(|&(place, bend)| {
            let (along, across) = bend.patch().offsets(block)?;
            Some(match bend {
                Bend::Plain(patch) => {
                    let (line, place) = (line(patch, across), place.after(layout, patch.lines(0..across)));
                    Located::in_line(layout, place, line, line.offsets(block)?.0)
                }
                Bend::Woven(patch) => {
                    let place = place.after(layout, patch.part(0..along, 0..2));
                    Located::alone(place.after(layout, patch.part(along..along + 1, 0..across)))
                }
            })
        })
    }

    fn arms(&self) -> &[Patch] {
        &self.arms
    }
}
