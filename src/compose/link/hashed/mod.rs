//! Links a formula, and stores nothing that grows with the board.
//!
//! The tour is the formula's blocks, each taken whole. Only the first and the last can be cut: to
//! host arms or, when both ends lie in the first block, to host all the others.

mod doors;
mod legs;
mod stamps;

use std::sync::Arc;

use doors::{Doors, Drawn};
pub(in crate::compose) use legs::Hashed;
use smallvec::smallvec;

use super::arm::Arm;
use super::splice::{Guest, Splice, Splicer};
use super::{Section, Sections, Stored};
use crate::Cell;
use crate::compose::Block;
use crate::compose::ends::Ends;
use crate::compose::ordering::{Formula, Rectangle};
use crate::compose::tile_source::{TileId, TileSource};
use crate::support::seed::{Dice, Seed};

/// The tour of so few blocks is stored, since that is quicker than working each out where it is needed.
const STORED_BLOCKS: u64 = 256;

/// `None` if no tile of a host takes its guests.
pub(super) fn link(
    tiles: &TileSource,
    formula: Arc<dyn Formula>,
    ends: Ends<Cell>,
    seed: Seed,
    dice: &mut Dice,
) -> Option<Sections> {
    let (layout, len, (first, last)) = (&tiles.layout, formula.len(), formula.first_and_last());
    let ends = match ends {
        Ends::Open {
            start: Some(start),
            end: Some(end),
        } if layout.block_of(end) != last => {
            let (entry, exit) = (layout.index_in_block(start), layout.index_in_block(end));
            let tile = Drawn {
                entry,
                exit,
                bits: dice.bits(),
            }
            .tile_in(tiles, first);
            return round_trip(tiles, formula, tile, seed, dice);
        }
        // A loop of one block is a tile whose ends are a hop apart.
        Ends::Loop if len == 1 => {
            let closing = dice.cycle(layout.doors(first, first)).next()?;
            Ends::Open {
                start: Some(closing.entry),
                end: Some(closing.exit),
            }
        }
        ends => ends.map(|cell| layout.index_in_block(cell)),
    };

    let doors = Doors::new(layout, formula, 0, ends, seed);
    if len == layout.blocks() && len <= STORED_BLOCKS {
        let mut stored = Stored::new(layout, len as usize);
        doors.along(layout, 0..len, |block, drawn| {
            stored.push(
                layout.place(block),
                drawn.tile_in(tiles, block),
                0..layout.size_of(block).len() as u8,
            );
        });
        return Some(smallvec![Section::Stored(stored)]);
    }
    let doors = Arc::new(doors);
    let mut with_arms = |position: u64| {
        let (block, drawn) = doors.at(layout, position);
        let grows_here = |arm: &&Rectangle| arm.host() == block;
        let arms: Vec<Rectangle> = doors
            .formula
            .arms()
            .iter()
            .filter(grows_here)
            .copied()
            .collect();
        let guests: Vec<Guest> = arms.iter().map(|arm| arm.block(0, 0).into()).collect();
        hosting(
            tiles,
            (block, drawn.tile_in(tiles, block)),
            &guests,
            dice,
            |splice, dice| {
                Arm::grow(tiles, arms[splice.guest], splice, dice)
                    .map(|arm| Section::Arm(Box::new(arm)))
            },
        )
    };
    let whole = |positions| Section::Hashed(Hashed::new(layout, Arc::clone(&doors), positions));
    if doors.formula.arms().is_empty() {
        return Some(smallvec![whole(0..len)]);
    }
    let mut sections = with_arms(0)?;
    sections.extend((len > 2).then(|| whole(1..len - 1)));
    sections.extend(if len > 1 {
        with_arms(len - 1)?
    } else {
        Sections::new()
    });
    Some(sections)
}

/// The formula's first block with `tile`, and all its other blocks as one detour from that.
fn round_trip(
    tiles: &TileSource,
    formula: Arc<dyn Formula>,
    tile: TileId,
    seed: Seed,
    dice: &mut Dice,
) -> Option<Sections> {
    let (layout, len, (host, last)) = (&tiles.layout, formula.len(), formula.first_and_last());
    let (guest, mut formula) = (
        Guest {
            first: formula.block_at(1),
            last,
        },
        Some(formula),
    );
    hosting(tiles, (host, tile), &[guest], dice, |splice, _| {
        let ends = Ends::Open {
            start: Some(splice.entry),
            end: Some(splice.exit),
        };
        let doors = Doors::new(layout, formula.take()?, 1, ends, seed);
        Some(Section::Hashed(Hashed::new(
            layout,
            Arc::new(doors),
            1..len,
        )))
    })
}

/// A block's legs, with the `detour` through each of its guests between them.
fn hosting(
    tiles: &TileSource,
    (block, drawn): (Block, TileId),
    guests: &[Guest],
    dice: &mut Dice,
    mut detour: impl FnMut(Splice, &mut Dice) -> Option<Section>,
) -> Option<Sections> {
    let mut splicer = Splicer::default();
    let (tile, splices) = splicer.host(tiles, (block, drawn), guests, dice);
    if splices.len() < guests.len() {
        return None;
    }
    let (mut sections, mut from) = (Sections::new(), 0);
    for &splice in splices {
        sections.extend([
            Section::Cut {
                block,
                tile,
                from,
                to: splice.resume,
            },
            detour(splice, dice)?,
        ]);
        from = splice.resume;
    }
    sections.push(Section::Cut {
        block,
        tile,
        from,
        to: tiles.layout.size_of(block).len() as u8,
    });
    Some(sections)
}
