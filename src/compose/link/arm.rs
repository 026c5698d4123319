//! An *arm* is a straight line of blocks, each spliced into the one before, in constant memory.
//!
//! The tour goes out along the arm, takes the last block whole, and comes back:
//!
//! ```text
//! host --> [ 0 --> ] [ 1 --> ] [ 2 ]      the legs, numbered in step order
//! host <-- [ <-- 4 ] [ <-- 3 ]
//! ```
//!
//! All that a block asks of the next is the pair of cells by which that is entered and left. There
//! are few pairs, so one soon comes up again, and from there on the same choices serve again.

use rustc_hash::FxHashMap;

use super::splice::{Splice, Splicer};
use crate::Cell;
use crate::compose::ordering::Rectangle;
use crate::compose::stamp::{Line, Stamp, Stamps};
use crate::compose::tile_source::{TileId, TileSource};
use crate::compose::{Block, Leg};
use crate::support::seed::Dice;

pub(in crate::compose) struct Arm {
    line: Rectangle,
    /// The choices for each block but the last, until they begin to repeat. An extra item at the end has only
    /// `outward_before`, as the total.
    hosts: Vec<Host>,
    /// Once `hosts` are used up, they repeat from this one.
    repeat_from: usize,
    /// The tile of the last block, which may be a margin.
    tip: TileId,
    /// The cells of each block but the last.
    host_cells: u64,
    /// The cells of the whole arm.
    cells: u64,
}

#[derive(Clone, Copy)]
struct Host {
    tile: TileId,
    resume: u8,
    /// The steps that the hosts before it take on the way out.
    outward_before: u64,
}

impl Arm {
    /// The arm along `line` that `root` leads into. `None` if some block has no tile that takes the next.
    pub(super) fn grow(
        tiles: &TileSource,
        line: Rectangle,
        root: Splice,
        dice: &mut Dice,
    ) -> Option<Self> {
        let area = |along: u32| tiles.layout.area(line.block(along, 0));
        // As rows and columns, since a cell's number means another cell in a wider margin block.
        let ends_in = |along: u32, splice: Splice| {
            [splice.entry, splice.exit].map(|at| area(along).size.cell(at.into()))
        };
        let draw = |along: u32, ends: [Cell; 2], dice: &mut Dice| {
            let [entry, exit] = ends.map(|cell| area(along).size.index(cell) as u8);
            TileId {
                entry,
                exit,
                number: dice.below(tiles.choices(line.block(along, 0), entry, exit)) as u8,
            }
        };

        let (last, mut splicer, mut met) =
            (line.length - 1, Splicer::default(), FxHashMap::default());
        // The hosts must be alike. Margins lie side by side, and an arm never leads right across them.
        if area(0).size != area(last.saturating_sub(1)).size {
            return None;
        }
        let (mut ends, mut hosts, mut outward_before) = (vec![ends_in(0, root)], Vec::new(), 0);
        let mut repeat_from = 0;
        for along in 0..last {
            if let Some(earlier) = met.insert(ends[hosts.len()], hosts.len()) {
                repeat_from = earlier;
                break;
            }
            let host = (line.block(along, 0), draw(along, ends[hosts.len()], dice));
            let (tile, &[splice]) =
                splicer.host(tiles, host, &[line.block(along + 1, 0).into()], dice)
            else {
                return None;
            };
            hosts.push(Host {
                tile,
                resume: splice.resume,
                outward_before,
            });
            ends.push(ends_in(along + 1, splice));
            outward_before += u64::from(splice.resume);
        }
        hosts.push(Host {
            tile: TileId::default(),
            resume: 0,
            outward_before,
        });

        let host_cells = area(0).size.cells();
        let cells = u64::from(last) * host_cells + area(last).size.cells();
        let mut arm = Self {
            line,
            hosts,
            repeat_from,
            tip: TileId::default(),
            host_cells,
            cells,
        };
        arm.tip = draw(
            last,
            ends[if arm.repeats() {
                arm.repeated(last.into()).0
            } else {
                last as usize
            }],
            dice,
        );
        Some(arm)
    }

    fn repeats(&self) -> bool {
        self.hosts.len() < self.line.length as usize
    }

    /// Which of `hosts` serves block `along`, and how many times they have repeated by then.
    fn repeated(&self, along: u64) -> (usize, u64) {
        let (lead_in, period) = (
            self.repeat_from as u64,
            (self.hosts.len() - 1 - self.repeat_from) as u64,
        );
        match along.checked_sub(lead_in).filter(|_| self.repeats()) {
            Some(past) => ((lead_in + past % period) as usize, past / period),
            None => (along as usize, 0),
        }
    }

    /// The steps taken on the way out before block `along`.
    fn outward_before(&self, along: u64) -> u64 {
        self.host(along).outward_before
    }

    /// The choices for block `along`.
    #[inline]
    fn host(&self, along: u64) -> Host {
        let (index, rounds) = self.repeated(along);
        let round = self.hosts[self.hosts.len() - 1].outward_before
            - self.hosts[self.repeat_from].outward_before;
        Host {
            outward_before: self.hosts[index].outward_before + rounds * round,
            ..self.hosts[index]
        }
    }

    fn last(&self) -> u64 {
        u64::from(self.line.length) - 1
    }

    pub(super) fn steps(&self) -> u64 {
        self.cells
    }

    pub(super) fn leg_count(&self) -> u64 {
        2 * self.last() + 1
    }

    pub(super) fn first_step(&self, index: u64) -> u64 {
        if index <= self.last() {
            return self.outward_before(index) + 1;
        }
        // On the way back, this many hosts are still to be finished.
        let hosts = self.leg_count() - index;
        self.homeward_step(hosts, self.outward_before(hosts))
    }

    /// The step at which the way back comes to the last of the first so many `hosts`, which took so many on the way out.
    #[inline]
    fn homeward_step(&self, hosts: u64, outward: u64) -> u64 {
        self.cells - (hosts * self.host_cells - outward) + 1
    }

    pub(super) fn leg<'a>(&self, tiles: &'a TileSource, index: u64) -> Leg<'a> {
        let along = index.min(self.leg_count() - 1 - index);
        let (block, first) = (self.line.block(along as u32, 0), self.first_step(index));
        if along == self.last() {
            return tiles.leg(block, self.tip, first);
        }
        let Host { tile, resume, .. } = self.host(along);
        let whole = tiles.leg(block, tile, first);
        if index == along {
            Leg {
                to: resume,
                ..whole
            }
        } else {
            Leg {
                from: resume,
                ..whole
            }
        }
    }

    /// It stops at the last block.
    pub(super) fn stamps<'a>(&self, tiles: &'a TileSource, line: Line, stamps: &mut Stamps<'a>) {
        let along = |count: u32| {
            self.line
                .offsets(line.block(count))
                .map(|(along, _)| u64::from(along))
        };
        let steps_of = tiles.steps_like(line.first);
        for along in (0..line.len)
            .map_while(along)
            .take_while(|&along| along < self.last())
        {
            let Host {
                tile,
                resume,
                outward_before,
            } = self.host(along);
            let (steps, back) = (
                steps_of(tile),
                self.homeward_step(along + 1, outward_before + u64::from(resume)),
            );
            stamps.push_cut([
                (
                    Stamp {
                        steps,
                        first: outward_before + 1,
                    },
                    [0, resume],
                ),
                (
                    Stamp { steps, first: back },
                    [resume, self.host_cells as u8],
                ),
            ]);
        }
        stamps.lay_builtin(line.laying);
    }

    pub(super) fn legs_in<'a>(
        &self,
        tiles: &'a TileSource,
        block: Block,
    ) -> impl Iterator<Item = Leg<'a>> {
        let outward = self.line.offsets(block).map(|(along, _)| u64::from(along));
        let homeward = outward
            .filter(|&along| along < self.last())
            .map(|along| self.leg_count() - 1 - along);
        outward
            .into_iter()
            .chain(homeward)
            .map(|index| self.leg(tiles, index))
    }
}
