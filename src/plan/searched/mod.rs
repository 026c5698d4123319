//! The planner that serves any request, with memory in proportion to the blocks: an ordering,
//! then doors, then tiles and splices.

mod blocks;
mod feeling;
mod linking;
mod ordering;
mod splicing;

use std::sync::Arc;

pub(crate) use blocks::BlockGraph;
use splicing::Placed;

use super::stock::{Stock, TileId};
use super::{Block, Leg};
use crate::Cell;
use crate::search::Node;
use crate::seed::Dice;

/// With a library that has gaps, each strategy is tried until its rounds add up to this many
/// blocks, within these bounds.
const RETRY_BLOCKS: usize = 400_000;
const ROUNDS: (usize, usize) = (1, 2_000);

/// Ways to choose a trunk, in the order that they are tried.
#[derive(Clone, Copy)]
enum Strategy {
    /// Order the blocks without regard to the library.
    Longest,
    /// Go only where the library leads.
    Felt,
    /// Join the ends, and leave all else to splices.
    Shortest,
}

const NO_LEG: u32 = u32::MAX;

/// Where the tour begins and ends, as cells or as blocks.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ends<T> {
    Open {
        start: Option<T>,
        end: Option<T>,
    },
    /// The two cells of any door.
    Loop,
}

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

pub(crate) struct Searched {
    blocks: Arc<BlockGraph>,
    /// In step order.
    legs: Vec<StoredLeg>,
    /// The last leg of each block.
    last_legs: Vec<u32>,
}

impl Searched {
    /// A plan between any one of `choices` of ends.
    ///
    /// The first try succeeds unless the library has gaps, or the board is one block with no tour.
    pub(super) fn find(
        stock: &Stock,
        blocks: &Arc<BlockGraph>,
        choices: &[Ends<Cell>],
        dice: &mut Dice,
    ) -> Option<Self> {
        let rounds =
            if blocks.len() == 1 { 1 } else { (RETRY_BLOCKS / blocks.len()).clamp(ROUNDS.0, ROUNDS.1) };
        let node = |cell: Option<Cell>| cell.map(|cell| blocks.node(stock.layout.block_of(cell)));
        for strategy in [Strategy::Longest, Strategy::Felt, Strategy::Shortest] {
            for &ends in
                choices.iter().cycle().skip(dice.below(choices.len())).take(rounds.max(choices.len()))
            {
                let end_blocks = match ends {
                    Ends::Open { start, end } => Ends::Open { start: node(start), end: node(end) },
                    Ends::Loop => Ends::Loop,
                };
                let trunk = match strategy {
                    Strategy::Longest => Some(ordering::longest(&stock.layout, blocks, end_blocks, dice)),
                    Strategy::Felt => feeling::trunk(stock, blocks, ends, dice),
                    Strategy::Shortest => Some(ordering::shortest(blocks, end_blocks, dice)),
                };
                let planned = trunk.and_then(|trunk| {
                    let seams = linking::link(stock, blocks, &trunk, ends, dice)?;
                    let placed = splicing::place(stock, blocks, &trunk, &seams, dice)?;
                    Some(Self::in_step_order(stock, blocks, &placed, trunk.len()))
                });
                if planned.is_some() {
                    return planned;
                }
            }
        }
        None
    }

    /// Walks the tree of splices, cutting each tile into legs around its guests.
    fn in_step_order(stock: &Stock, blocks: &Arc<BlockGraph>, placed: &[Placed], trunk_len: usize) -> Self {
        let mut legs = Vec::with_capacity(2 * placed.len() - trunk_len);
        let mut last_legs = vec![NO_LEG; placed.len()];
        let mut first = 1;
        // Hosts that wait for a guest to finish: index, the step to resume at, and guests served.
        let mut waiting: Vec<(u32, u8, u8)> = Vec::new();
        for root in 0..trunk_len as u32 {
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
                    to = stock.layout.area(blocks.block(host.node)).size.len() as u8;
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
    pub(super) fn leg<'a>(&self, stock: &'a Stock, index: u64) -> Leg<'a> {
        let StoredLeg { node, tile, from, to, first, .. } = self.legs[index as usize];
        let block = self.blocks.block(node);
        Leg { area: stock.layout.area(block), tile: stock.tile(block, tile), from, to, first: first.into() }
    }

    #[inline]
    pub(super) fn legs_in<'a>(&self, stock: &'a Stock, block: Block, mut visit: impl FnMut(Leg<'a>)) {
        let mut index = self.last_legs[self.blocks.node(block) as usize];
        while index != NO_LEG {
            visit(self.leg(stock, index.into()));
            index = self.legs[index as usize].earlier;
        }
    }
}
