//! Links an ordering by choosing in turn, and stores every leg: first the doors, then the tiles and
//! splices. Memory is in proportion to the blocks.

mod doors;
mod tiles;

use std::ops::Range;

use doors::{Choice, Choices};
use prefetch_index::prefetch_index;
use smallvec::{SmallVec, smallvec};
use tiles::Placed;

use super::splice::Splicer;
use crate::Cell;
use crate::compose::ends::Ends;
use crate::compose::stamp::{Line, Stamps};
use crate::compose::tile_source::{TileId, TileSource};
use crate::compose::{Block, BlockGraph, Layout, Leg, Stamp};
use crate::search::Node;
use crate::support::seed::Dice;

const NO_LEG: u32 = u32::MAX;

/// Among blocks that splices have cut, so many whole ones in a row are worth a run of their own.
const WHOLE_RUN: u32 = 8;

/// The processor is asked to load the leg of a block this far ahead.
const LEGS_AHEAD: u32 = 32;

/// A [`Leg`] in 20 bytes.
#[derive(Clone, Copy)]
struct StoredLeg {
    /// The block's number in reading order.
    place: u32,
    tile: TileId,
    from: u8,
    to: u8,
    first: u32,
    /// The leg before this one in the same block.
    earlier: u32,
}

impl StoredLeg {
    #[inline(always)]
    fn in_block<'a>(&self, tiles: &'a TileSource, block: Block) -> Leg<'a> {
        let (&Self { tile, from, to, .. }, first) = (self, self.first.into());
        Leg {
            from,
            to,
            ..if tile == TileId::LOOSE {
                tiles.loose_leg(block, first)
            } else {
                tiles.leg(block, tile, first)
            }
        }
    }
}

/// It is always the only section of its tour.
pub(in crate::compose) struct Stored {
    /// In step order.
    legs: Vec<StoredLeg>,
    /// The last leg of each block of the board. A block of holes has none.
    last_legs: SmallVec<[u32; 4]>,
}

/// `None` if the tiles do not allow this ordering.
#[inline(always)]
pub(super) fn link(
    tiles: &TileSource,
    blocks: &BlockGraph,
    ordering: &[Node],
    ends: Ends<Cell>,
    splicer: &mut Splicer,
    dice: &mut Dice,
) -> Option<Stored> {
    let mut doors = Choices::new();
    doors::choose(tiles, blocks, ordering, ends, &mut doors, dice)?;
    if ordering.len() == blocks.len() {
        return Some(Stored::unspliced(tiles, blocks, ordering, &doors, dice));
    }
    let placed = tiles::place(tiles, blocks, ordering, &doors, splicer, dice)?;
    Some(Stored::in_step_order(
        tiles,
        blocks,
        &placed,
        ordering.len(),
    ))
}

impl Stored {
    /// No legs yet, and room for so many.
    #[inline(always)]
    pub(in crate::compose) fn new(layout: &Layout, legs: usize) -> Self {
        Self {
            legs: Vec::with_capacity(legs),
            last_legs: smallvec![NO_LEG; layout.blocks() as usize],
        }
    }

    /// Adds the leg that is some `steps` of a tile, counted from 0.
    #[inline]
    pub(in crate::compose) fn push(&mut self, place: u32, tile: TileId, steps: Range<u8>) {
        let (first, index) = (self.steps() as u32 + 1, self.legs.len() as u32);
        let earlier = std::mem::replace(&mut self.last_legs[place as usize], index);
        self.legs.push(StoredLeg {
            place,
            tile,
            from: steps.start,
            to: steps.end,
            first,
            earlier,
        });
    }

    /// What was pushed for each leg.
    pub(in crate::compose) fn into_parts(
        self,
    ) -> impl DoubleEndedIterator<Item = (u32, TileId, Range<u8>)> {
        self.legs
            .into_iter()
            .map(|leg| (leg.place, leg.tile, leg.from..leg.to))
    }

    /// Each block is one leg.
    #[inline(always)]
    fn unspliced(
        tiles: &TileSource,
        blocks: &BlockGraph,
        ordering: &[Node],
        doors: &[Choice],
        dice: &mut Dice,
    ) -> Self {
        let (layout, mut stored, mut first, mut own_dice) = (
            &tiles.layout,
            Self::new(&tiles.layout, ordering.len()),
            1,
            dice.clone(),
        );
        let last_legs = &mut stored.last_legs[..];
        for ((&node, [into, out]), index) in ordering.iter().zip(doors.array_windows()).zip(0..) {
            let block = blocks.block(node);
            let tile = tiles.draw(block, into.door.entry, out.door.exit, &mut own_dice);
            let (place, to) = (layout.place(block), layout.size_of(block).len() as u8);
            stored.legs.push(StoredLeg {
                place,
                tile,
                from: 0,
                to,
                first,
                earlier: NO_LEG,
            });
            (last_legs[place as usize], first) = (index, first + u32::from(to));
        }
        *dice = own_dice;
        stored
    }

    /// Walks the tree of splices, cutting each tile into legs around its guests.
    fn in_step_order(
        tiles: &TileSource,
        blocks: &BlockGraph,
        placed: &[Placed],
        ordered: usize,
    ) -> Self {
        let mut stored = Self::new(&tiles.layout, 2 * placed.len() - ordered);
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
                stored.push(
                    tiles.layout.place(blocks.block(host.node)),
                    host.tile,
                    from..to,
                );
            }
        }
        stored
    }

    pub(super) fn leg_count(&self) -> u64 {
        self.legs.len() as u64
    }

    pub(super) fn steps(&self) -> u64 {
        self.legs.last().map_or(0, |leg| {
            u64::from(leg.first) + u64::from(leg.to - leg.from) - 1
        })
    }

    pub(super) fn first_step(&self, index: u64) -> u64 {
        self.legs[index as usize].first.into()
    }

    #[inline]
    pub(super) fn leg<'a>(&self, tiles: &'a TileSource, index: u64) -> Leg<'a> {
        let leg = &self.legs[index as usize];
        leg.in_block(tiles, tiles.layout.block_at(leg.place))
    }

    /// Each block with its stamp, if there are as many legs as blocks. None may be loose or missing.
    #[inline]
    pub(in crate::compose) fn whole_stamps<'a>(
        &'a self,
        tiles: &'a TileSource,
    ) -> Option<impl Iterator<Item = (Block, Stamp<'a>)>> {
        let stamps = self.legs.iter().map(
            #[inline(always)]
            |&StoredLeg {
                 place, tile, first, ..
             }| {
                let block = tiles.layout.block_at(place);
                (
                    block,
                    Stamp {
                        steps: tiles.steps_like(block)(tile),
                        first: first.into(),
                    },
                )
            },
        );
        (self.legs.len() == self.last_legs.len()).then_some(stamps)
    }

    /// It stops at a loose block.
    #[inline]
    pub(super) fn stamps<'a>(&self, tiles: &'a TileSource, line: Line, stamps: &mut Stamps<'a>) {
        let (steps_of, legs, last_legs) = (
            tiles.steps_like(line.first),
            &self.legs[..],
            &self.last_legs[..],
        );
        let stamp_of = |leg: &StoredLeg| Stamp {
            steps: steps_of(leg.tile),
            first: leg.first.into(),
        };
        let is_loose = |leg: &StoredLeg| leg.tile.entry == TileId::LOOSE.entry;
        let is_whole = |leg: &&StoredLeg| leg.earlier == NO_LEG && !is_loose(leg);
        let (first, stride) = (
            tiles.layout.place(line.first),
            (line.heading.down * tiles.layout.cols.count as i32 + line.heading.right) as u32,
        );
        let last_leg =
            |count: u32| last_legs.get(first.wrapping_add(count.wrapping_mul(stride)) as usize);
        let last_at = |count: u32| {
            // Where the ordering runs across the line, each leg lies in another part of memory.
            last_leg(count + LEGS_AHEAD)
                .into_iter()
                .for_each(|&later| prefetch_index(legs, later as usize));
            legs.get(*last_leg(count)? as usize)
        };
        if last_at(0).filter(is_whole).is_some() {
            let mut whole = 0;
            for place in stamps.grow(line.len) {
                let Some(leg) = last_at(whole).filter(is_whole) else {
                    break;
                };
                (*place, whole) = (
                    Stamp {
                        steps: steps_of(leg.tile),
                        first: leg.first.into(),
                    },
                    whole + 1,
                );
            }
            stamps.truncate(whole);
        } else {
            let mut whole = 0;
            for last in (0..line.len)
                .map(last_at)
                .take_while(|last| !last.is_some_and(is_loose))
            {
                let all = std::iter::successors(last, |leg| legs.get(leg.earlier as usize));
                stamps.push_cut(all.map(|leg| (stamp_of(leg), [leg.from, leg.to])));
                whole = last.filter(is_whole).map_or(0, |_| whole + 1);
                if whole == WHOLE_RUN {
                    stamps.truncate(stamps.blocks() - whole);
                    break;
                }
            }
        }
        stamps.lay_builtin(line.laying);
    }

    #[inline]
    pub(super) fn legs_in<'a>(
        &self,
        tiles: &'a TileSource,
        block: Block,
        mut visit: impl FnMut(Leg<'a>),
    ) {
        let mut index = self.last_legs[tiles.layout.place(block) as usize];
        while let Some(leg) = self.legs.get(index as usize) {
            visit(leg.in_block(tiles, block));
            index = leg.earlier;
        }
    }
}
