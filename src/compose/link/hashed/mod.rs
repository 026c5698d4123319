//! Links a formula with the built-in tiles, and stores nothing that grows with the board.
//!
//! Each door and each tile is *hashed*: drawn from the seed and the block's position alone, again
//! whenever it is needed (`doors`). `legs` and `stamps` read the tour in that way.
//!
//! The tour is the formula's blocks, each taken whole. Only the first and the last can be cut by
//! splices. So its sections take one of three forms:
//!
//! ```text
//! as a rule                      all blocks
//! with arms                      first, ARM, first, the blocks between, last, ARM, last
//! both ends in the first block   first, all the other blocks, first
//! ```
//!
//! `stored` does the same job for any ordering and any tiles. Its draws differ, and neither's may
//! change, since saved links must keep their tours.

mod doors;
mod legs;
mod stamps;

use std::ops::Range;
use std::sync::Arc;

use doors::{Doors, TileDraw};
use smallvec::smallvec;

use super::arm::Arm;
use super::splice::{Guest, Splice, Splicer};
use super::{Section, Sections, Stored};
use crate::Cell;
use crate::compose::ends::Ends;
use crate::compose::ordering::{Formula, Rectangle};
use crate::compose::tile_source::{TileId, TileSource};
use crate::compose::{Block, Layout};
use crate::support::seed::{Dice, Seed};

/// The most blocks for which a formula's tour is worked out at once and stored. For a tour this
/// small, that is quicker than hashing each block whenever it is needed.
const MAX_STORED_BLOCKS: u64 = 256;

/// A section of a tour that takes consecutive blocks of a formula, each whole. Its doors and tiles
/// are not stored, but worked out from the seed on demand.
pub(in crate::compose) struct Hashed {
    doors: Arc<Doors>,
    /// The positions in the formula of the section's blocks.
    positions: Range<u64>,
    /// The steps, from 0, that the section's blocks would take if the formula were the whole tour.
    cells: Range<u64>,
}

impl Hashed {
    /// The section of a tour that takes the blocks at `positions` of the formula that `doors`
    /// links.
    fn new(layout: &Layout, doors: Arc<Doors>, positions: Range<u64>) -> Self {
        let formula = doors.formula();
        let last = positions.end - 1;
        let last_block_cells = layout.area(formula.block_at(last)).size.cells();
        let start = cells_before(layout, formula, positions.start);
        let end = cells_before(layout, formula, last) + last_block_cells;
        Self {
            doors,
            positions,
            cells: start..end,
        }
    }
}

/// The number of cells in all the blocks that `formula` takes before the block at `position`.
fn cells_before(layout: &Layout, formula: &dyn Formula, position: u64) -> u64 {
    let located = formula
        .locate(layout, formula.block_at(position))
        .expect("a formula locates its own blocks");
    located.progress.cells_before
}

/// Links `formula` into a tour with the given `ends`, and returns the tour's sections in step
/// order. Returns `None` if a splice is needed, and no tile of its host block allows it, or if a
/// loop of one block has no hop to close it.
///
/// The formula's doors and tiles are hashed from `seed`. Every other choice is drawn from `dice`.
pub(super) fn link(
    tiles: &TileSource,
    formula: Arc<dyn Formula>,
    ends: Ends<Cell>,
    seed: Seed,
    dice: &mut Dice,
) -> Option<Sections> {
    let layout = tiles.layout();
    let len = formula.len();
    let (first, last) = formula.first_and_last();
    if let Ends::Open {
        start: Some(start),
        end: Some(end),
    } = ends
        && layout.block_of(end) != last
    {
        // Both ends lie in the first block, and the formula ends next door to it.
        let draw = TileDraw {
            entry: layout.index_in_block(start),
            exit: layout.index_in_block(end),
            bits: dice.bits(),
        };
        return round_trip(tiles, &formula, draw.tile_in(tiles, first), seed, dice);
    }

    let ends_in_blocks = if ends == Ends::Loop && len == 1 {
        // A loop of one block is a tile whose ends are a hop apart.
        let closing_hop = dice.cycle(layout.doors(first, first)).next()?;
        Ends::Open {
            start: Some(closing_hop.entry),
            end: Some(closing_hop.exit),
        }
    } else {
        ends.map(|cell| layout.index_in_block(cell))
    };
    let doors = Doors::new(layout, formula, 0..len, ends_in_blocks, seed);
    if len == layout.blocks() && len <= MAX_STORED_BLOCKS {
        return Some(smallvec![Section::Stored(store_all(tiles, &doors))]);
    }
    let doors = Arc::new(doors);
    if doors.formula().arms().is_empty() {
        let all_blocks = Hashed::new(layout, doors, 0..len);
        return Some(smallvec![Section::Hashed(all_blocks)]);
    }
    link_with_arms(tiles, &doors, dice)
}

/// Works out the tile of every block of the board from `doors`, and stores the tour's legs. The
/// formula of `doors` must take every block.
fn store_all(tiles: &TileSource, doors: &Doors) -> Stored {
    let layout = tiles.layout();
    let block_count = layout.blocks();
    let mut stored = Stored::new(layout, block_count as usize);
    doors.visit_blocks(layout, 0..block_count, |block, draw| {
        let all_steps = 0..layout.size_of(block).len() as u8;
        stored.push(layout.place(block), draw.tile_in(tiles, block), all_steps);
    });
    stored
}

/// The sections of a tour whose formula has arms: the first block with its arms, the blocks in
/// between, and the last block with its arms. Returns `None` if an arm cannot be spliced in.
fn link_with_arms(tiles: &TileSource, doors: &Arc<Doors>, dice: &mut Dice) -> Option<Sections> {
    let last = doors.formula().len() - 1;
    let mut sections = block_with_arms(tiles, doors, 0, dice)?;
    if last > 1 {
        let between = Hashed::new(tiles.layout(), Arc::clone(doors), 1..last);
        sections.push(Section::Hashed(between));
    }
    if last > 0 {
        let last_sections = block_with_arms(tiles, doors, last, dice)?;
        sections.extend(last_sections);
    }
    Some(sections)
}

/// Returns, in step order, the sections for the block at `position` of a formula and for its arms,
/// the lines of left-out blocks that are spliced into it. Returns `None` if an arm cannot be
/// spliced in.
fn block_with_arms(
    tiles: &TileSource,
    doors: &Doors,
    position: u64,
    dice: &mut Dice,
) -> Option<Sections> {
    let block = doors.formula().block_at(position);
    let drawn = doors
        .draw_at(tiles.layout(), position)
        .tile_in(tiles, block);
    let all_arms = doors.formula().arms().iter().copied();
    let arms: Vec<Rectangle> = all_arms.filter(|arm| arm.host() == block).collect();
    let guests: Vec<Guest> = arms.iter().map(|arm| arm.block(0, 0).into()).collect();
    host_sections(tiles, block, drawn, &guests, dice, |splice, dice| {
        let arm = Arm::grow(tiles, arms[splice.guest], splice, dice)?;
        Some(Section::Arm(Box::new(arm)))
    })
}

/// The sections of a tour that begins and ends in the first block of `formula`, with the entry and
/// exit of the tile `drawn`. All the formula's other blocks are one detour from that block. Returns
/// `None` if no tile of the first block allows the detour.
fn round_trip(
    tiles: &TileSource,
    formula: &Arc<dyn Formula>,
    drawn: TileId,
    seed: Seed,
    dice: &mut Dice,
) -> Option<Sections> {
    let layout = tiles.layout();
    let (host, last) = formula.first_and_last();
    let others = 1..formula.len();
    let guest = Guest {
        first: formula.block_at(others.start),
        last,
    };
    host_sections(tiles, host, drawn, &[guest], dice, |splice, _| {
        let ends = Ends::Open {
            start: Some(splice.entry),
            end: Some(splice.exit),
        };
        let doors = Doors::new(layout, Arc::clone(formula), others.clone(), ends, seed);
        let detour = Hashed::new(layout, Arc::new(doors), others.clone());
        Some(Section::Hashed(detour))
    })
}

/// Splices all the `guests` into `block`, and returns the block's legs and the detours between them
/// as sections, in step order. Returns `None` if some guest cannot be spliced in.
///
/// `drawn` is the first tile to try for the block, and `make_detour` makes each guest's section.
fn host_sections(
    tiles: &TileSource,
    block: Block,
    drawn: TileId,
    guests: &[Guest],
    dice: &mut Dice,
    make_detour: impl Fn(Splice, &mut Dice) -> Option<Section>,
) -> Option<Sections> {
    let mut splicer = Splicer::default();
    let spliced = splicer.splice_in(tiles, block, drawn, guests, dice);
    if spliced.splices.len() < guests.len() {
        return None;
    }
    let host_leg = |steps: Range<u8>| Section::Cut {
        block,
        tile: spliced.tile,
        from: steps.start,
        to: steps.end,
    };
    let mut sections = Sections::new();
    let mut from = 0;
    for &splice in spliced.splices {
        let detour = make_detour(splice, dice)?;
        sections.push(host_leg(from..splice.resume));
        sections.push(detour);
        from = splice.resume;
    }
    let tile_len = tiles.layout().size_of(block).len() as u8;
    sections.push(host_leg(from..tile_len));
    Some(sections)
}
