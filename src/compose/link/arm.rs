//! An *arm* is a straight line of blocks, each spliced into the one before, in constant memory.
//!
//! The tour goes out along the arm, takes the last block whole, and comes back:
//!
//! ```text
//! root --> [ 0 --> ] [ 1 --> ] [ 2 ]      the legs, numbered in step order
//! root <-- [ <-- 4 ] [ <-- 3 ]
//! ```
//!
//! The last block is the arm's *tip*. Each of the others is a *host*, since the next block is
//! spliced into it, and has two legs: one on the way out, and one on the way back.
//!
//! All that a host asks of the next block is the pair of cells by which that is entered and left.
//! There are few pairs, so one soon comes up again, and from there on the same choices serve again.

use rustc_hash::FxHashMap;

use super::splice::{Guest, Splice, Splicer};
use crate::compose::ordering::Rectangle;
use crate::compose::stamp::{Line, PartialStamp, Stamp, Stamps};
use crate::compose::tile_source::{TileId, TileSource};
use crate::compose::{Block, Leg};
use crate::support::seed::Dice;
use crate::{Cell, Size};

/// A section of a tour that goes out along a straight line of blocks and comes back, because each
/// block is spliced into the one before. The last block is the *tip*, and the others are *hosts*.
pub(in crate::compose) struct Arm {
    /// The arm's blocks, as a rectangle of one line that leads from the first host to the tip.
    line: Rectangle,
    hosts: Hosts,
    /// The tile of the arm's last block, which may be a margin.
    tip_tile: TileId,
    /// The number of cells in each block of the arm but the last.
    host_cells: u64,
    /// The number of cells in the whole arm.
    cells: u64,
}

/// The tile and the splice of one block of an arm, into which the arm's next block is spliced.
#[derive(Clone, Copy)]
struct Host {
    tile: TileId,
    /// The step of the tile, from 0, at which the tour resumes on its way back along the arm. This
    /// is also the number of steps that the block takes on the way out.
    resume: u8,
    /// The number of steps that the arm's earlier blocks take on the way out.
    outward_before: u64,
}

/// The tile and the splice of every block but the last in an arm, which is a line of blocks, each
/// spliced into the one before. They are stored only until they repeat.
struct Hosts {
    /// The choices for the arm's first blocks. An extra item at the end holds, in `outward_before`,
    /// the steps that all of those take on the way out, and its other fields mean nothing.
    stored: Vec<Host>,
    /// The index in `stored` from which the choices repeat once they are used up, or `None` if the
    /// arm ends before they repeat.
    repeat_from: Option<usize>,
    /// For each item of `stored`, the cells at which the tour enters and leaves its block.
    ends: Vec<BlockEnds>,
}

/// Which of the stored choices of tile and splice one block of an arm uses. The choices repeat
/// along the arm, so only the first few are stored.
struct Repetition {
    /// The index of the choice in [`Hosts::stored`].
    index: usize,
    /// The number of times that the repeating choices have been gone through before this block.
    rounds: u64,
}

/// The cells at which the tour enters and leaves a block of an arm. They are rows and columns
/// within the block, because a cell's number would mean another cell in a wider margin block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BlockEnds {
    entry: Cell,
    exit: Cell,
}

impl BlockEnds {
    /// The cells at which the detour of `splice` enters and leaves the block that is spliced in.
    /// `size` is the size of that block.
    fn of_splice(splice: Splice, size: Size) -> Self {
        Self {
            entry: size.cell(splice.entry.into()),
            exit: size.cell(splice.exit.into()),
        }
    }

    /// Draws one of the tiles of `block` that go from this entry to this exit.
    fn draw_tile(self, tiles: &TileSource, block: Block, dice: &mut Dice) -> TileId {
        let size = tiles.layout().area(block).size;
        let entry = size.index(self.entry) as u8;
        let exit = size.index(self.exit) as u8;
        let number = dice.below(tiles.choices(block, entry, exit)) as u8;
        TileId {
            entry,
            exit,
            number,
        }
    }
}

impl Hosts {
    /// Chooses a tile and a splice for each block of the arm `line` but the last, until the choices
    /// repeat. The splice `root` leads into the first block.
    ///
    /// Returns `None` if some block has no tile into which the next can be spliced.
    fn choose(tiles: &TileSource, line: Rectangle, root: Splice, dice: &mut Dice) -> Option<Self> {
        let size_of = |block: Block| tiles.layout().area(block).size;
        let tip = line.length - 1;
        let mut splicer = Splicer::default();
        let mut ends_by_block = vec![BlockEnds::of_splice(root, size_of(line.block(0, 0)))];
        let mut block_by_ends = FxHashMap::default();
        let mut stored = Vec::new();
        let mut repeat_from = None;
        let mut outward_before = 0;
        for along in 0..tip {
            let ends = ends_by_block[along as usize];
            repeat_from = block_by_ends.insert(ends, along as usize);
            if repeat_from.is_some() {
                break;
            }
            let block = line.block(along, 0);
            let next = line.block(along + 1, 0);
            let drawn = ends.draw_tile(tiles, block, dice);
            let spliced = splicer.splice_in(tiles, block, drawn, &[Guest::from(next)], dice);
            let &splice = spliced.splices.first()?;
            stored.push(Host {
                tile: spliced.tile,
                resume: splice.resume,
                outward_before,
            });
            ends_by_block.push(BlockEnds::of_splice(splice, size_of(next)));
            outward_before += u64::from(splice.resume);
        }
        stored.push(Host {
            tile: TileId::default(),
            resume: 0,
            outward_before,
        });
        Some(Self {
            stored,
            repeat_from,
            ends: ends_by_block,
        })
    }

    /// The cells at which the tour enters and leaves block number `along` of an arm, a line of
    /// blocks each spliced into the one before. This also works for the arm's last block.
    fn ends_of(&self, along: u64) -> BlockEnds {
        self.ends[self.repetition(along).index]
    }

    /// Which of the stored choices of tile and splice serves block number `along` of an arm, a line
    /// of blocks each spliced into the one before.
    fn repetition(&self, along: u64) -> Repetition {
        if let Some(repeat_from) = self.repeat_from
            && let Some(past_lead_in) = along.checked_sub(repeat_from as u64)
        {
            let period = (self.stored.len() - 1 - repeat_from) as u64;
            return Repetition {
                index: repeat_from + (past_lead_in % period) as usize,
                rounds: past_lead_in / period,
            };
        }
        Repetition {
            index: along as usize,
            rounds: 0,
        }
    }

    /// The tile and the splice of block number `along` of an arm, a line of blocks each spliced
    /// into the one before. For the arm's last block, only `outward_before` has a meaning.
    #[inline]
    fn get(&self, along: u64) -> Host {
        let Repetition { index, rounds } = self.repetition(along);
        let mut host = self.stored[index];
        if let Some(repeat_from) = self.repeat_from {
            let outward_in_all = self.stored[self.stored.len() - 1].outward_before;
            let outward_per_round = outward_in_all - self.stored[repeat_from].outward_before;
            host.outward_before += rounds * outward_per_round;
        }
        host
    }
}

impl Arm {
    /// Builds an arm, a line of blocks each spliced into the one before, by choosing tiles for the
    /// blocks of `line`. The splice `root` leads into the first block. Returns `None` if some block
    /// has no tile into which the next block can be spliced, or if the blocks before the last
    /// differ in size.
    pub(super) fn grow(
        tiles: &TileSource,
        line: Rectangle,
        root: Splice,
        dice: &mut Dice,
    ) -> Option<Self> {
        let size_at = |along: u32| tiles.layout().area(line.block(along, 0)).size;
        let tip = line.length - 1;
        // The hosts must be alike, and comparing the first with the last is enough: margins lie
        // side by side, and an arm never leads right across them.
        if size_at(0) != size_at(tip.saturating_sub(1)) {
            return None;
        }
        let hosts = Hosts::choose(tiles, line, root, dice)?;
        let tip_ends = hosts.ends_of(tip.into());
        let tip_tile = tip_ends.draw_tile(tiles, line.block(tip, 0), dice);
        let host_cells = size_at(0).cells();
        Some(Self {
            line,
            hosts,
            tip_tile,
            host_cells,
            cells: u64::from(tip) * host_cells + size_at(tip).cells(),
        })
    }

    /// The number of the last block, counted from 0, of this line of blocks each spliced into the
    /// one before.
    fn tip(&self) -> u64 {
        u64::from(self.line.length) - 1
    }

    /// The number of `block`, counted from 0 along the arm, a line of blocks each spliced into the
    /// one before, or `None` if it is not in the arm.
    #[inline]
    fn number_of(&self, block: Block) -> Option<u64> {
        let offset = self.line.offset_of(block)?;
        Some(offset.along.into())
    }

    /// The number of steps in the arm, a line of blocks each spliced into the one before.
    pub(super) fn steps(&self) -> u64 {
        self.cells
    }

    /// The number of legs in the arm, a line of blocks each spliced into the one before: one in its
    /// last block, and two in each of the others.
    pub(super) fn leg_count(&self) -> u64 {
        2 * self.tip() + 1
    }

    /// The step at which leg number `index` begins, counted from 1 within this line of blocks each
    /// spliced into the one before.
    pub(super) fn first_step(&self, index: u64) -> u64 {
        if index <= self.tip() {
            return self.hosts.get(index).outward_before + 1;
        }
        let unfinished_hosts = self.leg_count() - index;
        let outward = self.hosts.get(unfinished_hosts).outward_before;
        self.homeward_step(unfinished_hosts, outward)
    }

    /// The step, counted from 1 within an arm, at which the tour re-enters block number `hosts - 1`
    /// on its way back. An arm is a line of blocks each spliced into the one before. `outward` is
    /// the number of steps in the arm's first `hosts` blocks on the way out.
    #[inline]
    fn homeward_step(&self, hosts: u64, outward: u64) -> u64 {
        let steps_left = hosts * self.host_cells - outward;
        self.cells - steps_left + 1
    }

    /// Leg number `index`, counted from 0 in step order, of this line of blocks each spliced into
    /// the one before.
    pub(super) fn leg<'a>(&self, tiles: &'a TileSource, index: u64) -> Leg<'a> {
        let along = index.min(self.leg_count() - 1 - index);
        let block = self.line.block(along as u32, 0);
        let first = self.first_step(index);
        if along == self.tip() {
            return tiles.leg(block, self.tip_tile, first);
        }
        let host = self.hosts.get(along);
        let mut leg = tiles.leg(block, host.tile, first);
        let is_outward = index == along;
        if is_outward {
            leg.to = host.resume;
        } else {
            leg.from = host.resume;
        }
        leg
    }

    /// Calls `visit` with each of the arm's legs that lies in `block`, in step order.
    pub(super) fn legs_in<'a>(
        &self,
        tiles: &'a TileSource,
        block: Block,
        mut visit: impl FnMut(Leg<'a>),
    ) {
        let Some(along) = self.number_of(block) else {
            return;
        };
        visit(self.leg(tiles, along));
        if along < self.tip() {
            visit(self.leg(tiles, self.leg_count() - 1 - along));
        }
    }

    /// Fills the empty list `stamps` for the first blocks of `line`. Each block gets two stamps:
    /// its leg on the way out along the arm, and its leg on the way back. It stops before the arm's
    /// last block, and before any block that is not in the arm.
    pub(super) fn stamps<'a>(&self, tiles: &'a TileSource, line: Line, stamps: &mut Stamps<'a>) {
        let steps_of = tiles.steps_like(line.first);
        for count in 0..line.len {
            let along = match self.number_of(line.block(count)) {
                Some(along) if along < self.tip() => along,
                _ => break,
            };
            let host = self.hosts.get(along);
            let steps = steps_of(host.tile);
            let outward_after = host.outward_before + u64::from(host.resume);
            let outward = Stamp {
                steps,
                first: host.outward_before + 1,
            };
            let homeward = Stamp {
                steps,
                first: self.homeward_step(along + 1, outward_after),
            };
            stamps.push_cut([
                PartialStamp {
                    stamp: outward,
                    tile_steps: 0..host.resume,
                },
                PartialStamp {
                    stamp: homeward,
                    tile_steps: host.resume..self.host_cells as u8,
                },
            ]);
        }
        stamps.lay_builtin(line.laying);
    }
}
