use smallvec::SmallVec;

use super::arm::Arm;
use super::hashed::Hashed;
use super::image::Image;
use super::stored::Stored;
use crate::compose::stamp::{Line, Stamps};
use crate::compose::tile_source::{TileId, TileSource};
use crate::compose::{Block, Leg};

/// Legs that follow one another, and are kept in the same way. Each section counts its own steps from 1.
pub(in crate::compose) enum Section {
    Stored(Stored),
    Hashed(Hashed),
    Arm(Box<Arm>),
    Image(Image),
    /// What a splice leaves of its host: the steps `from..to` of a tile, counted from 0.
    Cut {
        block: Block,
        tile: TileId,
        from: u8,
        to: u8,
    },
}

/// In step order. Most tours have one.
pub(in crate::compose) type Sections = SmallVec<[Section; 1]>;

impl Section {
    pub(in crate::compose) fn steps(&self) -> u64 {
        match self {
            Self::Stored(stored) => stored.steps(),
            Self::Hashed(hashed) => hashed.steps(),
            Self::Arm(arm) => arm.steps(),
            Self::Image(image) => image.steps(),
            Self::Cut { from, to, .. } => (to - from).into(),
        }
    }

    /// Shows `visit` each leg that lies in `block`.
    #[inline]
    pub(in crate::compose) fn legs_in<'a>(
        &'a self,
        tiles: &'a TileSource,
        block: Block,
        mut visit: impl FnMut(Leg<'a>),
    ) {
        match *self {
            Self::Stored(ref stored) => stored.legs_in(tiles, block, visit),
            Self::Hashed(ref hashed) => hashed.leg_in(tiles, block).into_iter().for_each(visit),
            Self::Arm(ref arm) => arm.legs_in(tiles, block).for_each(visit),
            Self::Image(ref image) => image.legs_in(&tiles.layout, block, &mut visit),
            Self::Cut {
                block: own,
                tile,
                from,
                to,
            } if own == block => {
                visit(Leg {
                    from,
                    to,
                    ..tiles.leg(block, tile, 1)
                });
            }
            Self::Cut { .. } => {}
        }
    }

    /// Appends the leg that holds `step`, and about `most - 1` of those after it.
    pub(in crate::compose) fn legs_from<'a>(
        &'a self,
        tiles: &'a TileSource,
        step: u64,
        most: u64,
        legs: &mut Vec<Leg<'a>>,
    ) {
        let indices = |count: u64, first_step: &dyn Fn(u64) -> u64| {
            let first = leg_holding(step, self.steps(), count, first_step);
            first..count.min(first + most)
        };
        match *self {
            Self::Stored(ref stored) => {
                let indices = indices(stored.leg_count(), &|index| stored.first_step(index));
                legs.extend(indices.map(|index| stored.leg(tiles, index)));
            }
            Self::Hashed(ref hashed) => {
                let indices = indices(hashed.leg_count(), &|index| {
                    hashed.first_step(&tiles.layout, index)
                });
                hashed.legs(tiles, indices, legs);
            }
            Self::Arm(ref arm) => {
                legs.extend(
                    indices(arm.leg_count(), &|index| arm.first_step(index))
                        .map(|index| arm.leg(tiles, index)),
                );
            }
            Self::Image(ref image) => image.legs_from(&tiles.layout, step, most, legs),
            Self::Cut { block, .. } => self.legs_in(tiles, block, |leg| legs.push(leg)),
        }
    }

    /// Fills `stamps`, which is empty, for some of the first blocks of `line`. They must have all their legs here.
    #[inline]
    pub(in crate::compose) fn stamps<'a>(
        &'a self,
        tiles: &'a TileSource,
        line: Line,
        stamps: &mut Stamps<'a>,
    ) {
        match self {
            Self::Stored(stored) => stored.stamps(tiles, line, stamps),
            Self::Hashed(hashed) => hashed.stamps(tiles, line, stamps),
            Self::Image(image) => image.stamps(&tiles.layout, line, stamps),
            Self::Arm(arm) => arm.stamps(tiles, line, stamps),
            Self::Cut { .. } => {}
        }
    }
}

/// Which of `count` legs, with so many `steps` in all, holds `step`. It bisects, after trying where that would be
/// if all were equally long.
fn leg_holding(step: u64, steps: u64, count: u64, first_step: &dyn Fn(u64) -> u64) -> u64 {
    let guess = (step - 1) / (steps / count);
    let (mut candidates, mut guesses) = (0..count.min(step), guess..guess + 2);
    while candidates.end - candidates.start > 1 {
        let guess = guesses.find(|&guess| candidates.start < guess && guess < candidates.end);
        let middle = guess.unwrap_or(candidates.start.midpoint(candidates.end));
        if first_step(middle) <= step {
            candidates.start = middle
        } else {
            candidates.end = middle
        }
    }
    candidates.start
}
