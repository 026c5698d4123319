//! Links an ordering by choosing in turn, and stores every leg: first the doors, then the tiles and
//! splices. Memory is in proportion to the blocks.

mod doors;
mod tiles;

use std::ops::Range;
use std::sync::Arc;

use doors::Choice;
use tiles::Placed;

use super::splice::Splicer;
use crate::Cell;
use crate::compose::ends::Ends;
use crate::compose::leg::Stamps;
use crate::compose::tile_source::{TileId, TileSource};
use crate::compose::{Block, BlockGraph, Leg, Stamp};
use crate::search::Node;
use crate::support::seed::Dice;

const NO_LEG: u32 = u32::MAX;

/// A [`Leg`] in 20 bytes.
#[derive(Clone, Copy)]
struct StoredLeg {
    node: Node,
    tile: TileId,
    from: u8,
    to: u8,
    first: u32,
    /// The leg before this one in the same block.
    earlier: u32,
}

pub(in crate::compose) struct Stored {
    blocks: Arc<BlockGraph>,
    /// In step order.
    legs: Vec<StoredLeg>,
    /// The last leg of each block.
    last_legs: Vec<u32>,
}

/// `None` if the tiles do not allow this ordering.
pub(super) fn link(
    tiles: &TileSource,
    blocks: &Arc<BlockGraph>,
    ordering: &[Node],
    ends: Ends<Cell>,
    splicer: &mut Splicer,
    dice: &mut Dice,
) -> Option<Stored> {
    let doors = doors::choose(tiles, blocks, ordering, ends, dice)?;
    if ordering.len() == blocks.len() {
        return Some(Stored::unspliced(tiles, blocks, ordering, &doors, dice));
    }
    let placed = tiles::place(tiles, blocks, ordering, &doors, splicer, dice)?;
    Some(Stored::in_step_order(tiles, blocks, &placed, ordering.len()))
}

impl Stored {
    /// Each block is one leg.
    fn unspliced(
        tiles: &TileSource,
        blocks: &Arc<BlockGraph>,
        ordering: &[Node],
        doors: &[Choice],
        dice: &mut Dice,
    ) -> Self {
        let (mut legs, mut last_legs, mut first) =
            (Vec::with_capacity(ordering.len()), vec![NO_LEG; ordering.len()], 1);
        for (&node, [into, out]) in ordering.iter().zip(doors.array_windows()) {
            let (block, entry, exit) = (blocks.block(node), into.door.entry, out.door.exit);
            let tile = TileId { entry, exit, number: dice.below(tiles.choices(block, entry, exit)) as u8 };
            let to =
                if tiles.layout.is_ordinary(block) { 25 } else { tiles.layout.area(block).size.len() as u8 };
            last_legs[node as usize] = legs.len() as u32;
            legs.push(StoredLeg { node, tile, from: 0, to, first, earlier: NO_LEG });
            first += u32::from(to);
        }
        Self { blocks: Arc::clone(blocks), legs, last_legs }
    }

    /// Walks the tree of splices, cutting each tile into legs around its guests.
    fn in_step_order(
        tiles: &TileSource,
        blocks: &Arc<BlockGraph>,
        placed: &[Placed],
        ordered: usize,
    ) -> Self {
        let mut legs = Vec::with_capacity(2 * placed.len() - ordered);
        let mut last_legs = vec![NO_LEG; placed.len()];
        let mut first = 1;
        // Hosts that wait for a guest to finish: index, the step to resume at, and guests served.
        let mut waiting: Vec<(u32, u8, u8)> = Vec::new();
        for root in 0..ordered as u32 {
            let mut next = Some((root, 0, 0));
            while let Some((index, from, served)) = next {
                let host = placed[index as usize];
                let to;
                if served < host.guests {
                    let guest = host.first_guest + u32::from(served);
                    to = placed[guest as usize].resume;
                    waiting.push((index, to, served + 1));
                    next = Some((guest, 0, 0));
                } else {
                    to = tiles.layout.area(blocks.block(host.node)).size.len() as u8;
                    next = waiting.pop();
                }
                let earlier = std::mem::replace(&mut last_legs[host.node as usize], legs.len() as u32);
                legs.push(StoredLeg { node: host.node, tile: host.tile, from, to, first, earlier });
                first += u32::from(to - from);
            }
        }
        Self { blocks: Arc::clone(blocks), legs, last_legs }
    }

    pub(super) fn leg_count(&self) -> u64 {
        self.legs.len() as u64
    }

    pub(super) fn steps(&self) -> u64 {
        self.legs.last().map_or(0, |leg| u64::from(leg.first) + u64::from(leg.to - leg.from) - 1)
    }

    pub(super) fn first_step(&self, index: u64) -> u64 {
        self.legs[index as usize].first.into()
    }

    #[inline]
    pub(super) fn leg<'a>(&self, tiles: &'a TileSource, index: u64) -> Leg<'a> {
        let StoredLeg { node, tile, from, to, first, .. } = self.legs[index as usize];
        Leg { from, to, ..tiles.leg(self.blocks.block(node), tile, first.into()) }
    }

    /// Stops at a block that is not one leg.
    #[inline]
    pub(super) fn stamps<'a>(&self, tiles: &'a TileSource, y: u32, xs: Range<u32>, stamps: &mut Stamps<'a>) {
        let (library, legs, last_legs) = (tiles.library().padded(), &self.legs[..], &self.last_legs[..]);
        let stamp = |(place, node): (&mut Stamp<'a>, Node)| {
            let StoredLeg { tile, first, earlier, .. } = legs[last_legs[node as usize] as usize];
            *place = Stamp { steps: library(tile.entry, tile.exit, tile.number), first: first.into() };
            (earlier == NO_LEG).then_some(())
        };
        // Blocks that lie side by side have consecutive nodes.
        let first = self.blocks.node(Block { y, x: xs.start });
        let nodes = first..first + xs.len() as Node;
        let whole = stamps.grow(nodes.len()).iter_mut().zip(nodes).map_while(stamp).count();
        stamps.truncate(whole);
    }

    #[inline]
    pub(super) fn legs_in<'a>(&self, tiles: &'a TileSource, block: Block, mut visit: impl FnMut(Leg<'a>)) {
        let mut index = self.last_legs[self.blocks.node(block) as usize];
        while index != NO_LEG {
            visit(self.leg(tiles, index.into()));
            index = self.legs[index as usize].earlier;
        }
    }
}
