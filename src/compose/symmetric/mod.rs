//! Symmetric tours. The board is cut into blocks that the turn lays on each other (`cut`). One
//! sector is toured, and its turned images follow it:
//!
//! ```text
//! quarter      half, with an even side      half, round a centre block
//!  0 | 1           0                        0 0 | 1
//! ---+---        -----                      3 | c | 1
//!  3 | 2           1                        3 | 2 2
//! ```
//!
//! A sector consists of *pieces*: rectangles of blocks, each of which an ordinary [`Planner`] tours
//! between two given cells. In the first two drawings the sector is one piece, and its end is a hop
//! from the image of its start, so the images join up into a loop. `centre` deals with the third.
//!
//! A board that is one block, and a centre block, are searched cell by cell (`orbits`).

mod centre;
mod cut;
mod orbits;
mod starts;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use orbits::Orbits;
pub(crate) use starts::allowed_starts;

use super::composition::Origin;
use super::ends::Ends;
use super::link::{Image, Piece, Section, Sections};
use super::strategy::Strategy;
use super::tile_source::TileSource;
use super::{Block, Composition, Layout, Order, Planner, Request, choice};
use crate::base::{Wanted, check_ends, message};
use crate::support::seed::{Dice, Seed};
use crate::tiles::Laying;
use crate::{Advice, Cell, Error, Obstacle, Size, Symmetry, Watch};

/// The number of times that a symmetric tour is attempted, each with new doors, before the planner
/// gives up. Nearly every choice of doors serves, so the tests never use them all.
const MAX_ATTEMPTS: usize = 200;

/// The label with which a symmetric tour's seed is branched, to give the separate seed that picks
/// the tour's start among the allowed cells.
const START_BRANCH: u64 = 0;

/// The number of quarter turns in half a turn.
const HALF_TURN: u8 = 2;

/// The number of quarter turns in a full turn.
const FULL_TURN: u8 = 4;

/// Plans the tours of one symmetric request. It holds the part of the work that all seeds share.
pub(crate) struct SymmetricPlanner {
    symmetry: Symmetry,
    layout: Layout,
    /// The order in which each piece of a sector takes its blocks.
    order: Order,
    /// The cells in which the tour may start, on a board with two odd sides. It is empty if any
    /// cell will do, as on all other boards, where the tour is a loop that is renumbered later.
    starts: Vec<Cell>,
}

/// Why one attempt at a symmetric tour failed.
enum Miss {
    /// The random choices led to no tour. Others may serve.
    Unlucky,
    /// The request cannot be served, so another attempt would fail too.
    Refused(Error),
}

/// A rectangle of blocks, as the rows and the columns of blocks that it spans, counted from 0.
#[derive(Clone)]
struct BlockRect {
    ys: Range<u32>,
    xs: Range<u32>,
}

impl BlockRect {
    fn new(ys: Range<u32>, xs: Range<u32>) -> Self {
        Self { ys, xs }
    }

    fn contains(&self, block: Block) -> bool {
        self.ys.contains(&block.y) && self.xs.contains(&block.x)
    }
}

/// The first sector of a symmetric tour that has no centre block: a rectangle of `blocks`, with the
/// `first` block, where the sector's tour begins, and the `last`, where it ends. Both of those
/// blocks lie on the border with the other sectors.
struct Sector {
    blocks: BlockRect,
    first: Block,
    last: Block,
}

/// A door as two cells of the board: the `exit` from one block, and the `entry` into the next.
struct DoorCells {
    exit: Cell,
    entry: Cell,
}

impl SymmetricPlanner {
    /// Makes the planner for `request`, or says why no tour with this `symmetry` can meet it.
    pub(crate) fn new(request: &Request, symmetry: Symmetry) -> Result<Self, Error> {
        check_ends(request.size, Wanted::from(request))?;
        let starts = allowed_starts(request, symmetry, request.size.centre())?;
        let layout = cut::symmetric_layout(request.size);
        Ok(Self {
            symmetry,
            order: choice::order_of_pieces(request, &layout),
            layout,
            starts,
        })
    }

    /// The cells in which the tour may start, on a board with two odd sides. It is empty if any
    /// cell will do.
    pub(crate) fn starts(&self) -> &[Cell] {
        &self.starts
    }

    /// Plans the request's tour for `user_seed`. A loop is numbered from the start of a sector,
    /// whatever ends were asked for, so the caller must renumber it. It fails if a board of one
    /// block has no such tour, if every attempt fails, or if the order cannot serve a part of the
    /// sector.
    pub(crate) fn plan(&self, user_seed: u64) -> Result<Composition, Error> {
        let size = self.layout.size();
        let seed = Seed::new(user_seed);
        let start = self.draw_start(seed);
        let mut dice = seed.dice();
        if self.layout.blocks() == 1 {
            let path = Orbits::new(size, self.symmetry).search(start, &mut dice);
            let path = path.ok_or(Error::NoTour(Obstacle::Exhausted(size)))?;
            return Ok(Composition::along(&Layout::of_fives(size), &path));
        }

        let tiles = TileSource::builtin(self.layout, seed);
        let has_centre_block = self.layout.shape().centre().is_some();
        for _ in 0..MAX_ATTEMPTS {
            let attempt = if has_centre_block {
                self.round_centre(&tiles, start, &mut dice)
            } else {
                self.in_sectors(&mut dice)
            };
            match attempt {
                Ok(sections) => {
                    let origin = self.origin(user_seed, start);
                    return Ok(Composition::new(tiles, sections, origin));
                }
                Err(Miss::Unlucky) => {}
                Err(Miss::Refused(error)) => return Err(error),
            }
        }
        Err(Error::GaveUp(message!(
            "found no such tour of {size}; try another ",
            Advice::Seed,
            " or ",
            Advice::Start
        )))
    }

    /// Draws one of the cells in which the tour may start. Returns `None` if any cell will do.
    fn draw_start(&self, seed: Seed) -> Option<Cell> {
        let mut dice = seed.branch(START_BRANCH).dice();
        dice.cycle(&self.starts).next().copied()
    }

    /// Returns everything that decides the tour for `user_seed`, so that equal tours can be
    /// recognised without comparing their steps. Returns `None` unless the planner uses the order
    /// `snake` within each sector.
    fn origin(&self, user_seed: u64, start: Option<Cell>) -> Option<Origin> {
        if self.order != Order::Snake {
            return None;
        }
        Some(Origin {
            seed: user_seed,
            strategy: Strategy::Snake,
            ends: Ends::Open { start, end: None },
            symmetry: Some(self.symmetry),
        })
    }

    /// Makes one attempt at the symmetric tour of a board that has no centre block. It draws a door
    /// from the first sector into the second, tours the first sector to suit that door, and returns
    /// the turned images of that tour, one for each sector. It fails if the sector cannot be toured
    /// between the ends that the door gives.
    fn in_sectors(&self, dice: &mut Dice) -> Result<Sections, Miss> {
        let sector = self.first_sector();
        let quarters = self.symmetry.quarters();
        let first_of_next_sector = self.layout.turned(sector.first, quarters);
        let door = self.draw_door(sector.last, first_of_next_sector, dice);
        // The second sector starts at the door's entry. Turning that back gives the first's start.
        let start = self.layout.size().turned(door.entry, FULL_TURN - quarters);
        let piece = self.tour_piece(sector.blocks, start, door.exit, dice)?;
        let image = |quarters: u8| Section::Image(Image::new(&piece, Laying::turned(quarters)));
        Ok(self.symmetry.turns().map(image).collect())
    }

    /// Returns the first sector of a board that has no centre block: its top left quarter, or its
    /// top half, or its left half if the rows of blocks cannot be halved.
    fn first_sector(&self) -> Sector {
        let Size { rows, cols } = self.layout.shape();
        // `Block::new` counts from 1.
        match self.symmetry {
            Symmetry::Quarter => Sector {
                blocks: BlockRect::new(0..rows / 2, 0..cols / 2),
                first: Block::new(rows / 2, 1),
                last: Block::new(1, cols / 2),
            },
            Symmetry::Half if rows.is_multiple_of(2) => Sector {
                blocks: BlockRect::new(0..rows / 2, 0..cols),
                first: Block::new(rows / 2, 1),
                last: Block::new(rows / 2, cols),
            },
            Symmetry::Half => Sector {
                blocks: BlockRect::new(0..rows, 0..cols / 2),
                first: Block::new(1, cols / 2),
                last: Block::new(rows, cols / 2),
            },
        }
    }

    /// Draws one of the doors from the block `from` into the block `to`, which must touch it.
    fn draw_door(&self, from: Block, to: Block, dice: &mut Dice) -> DoorCells {
        let doors = self.layout.doors(from, to);
        let drawn = dice.below(doors.len());
        DoorCells {
            exit: self.layout.area(from).cell(doors[drawn].exit.into()),
            entry: self.layout.area(to).cell(doors[drawn].entry.into()),
        }
    }

    /// Tours the rectangle `blocks` from the board's cell `start` to its cell `end`, by planning it
    /// as a board of its own. It fails with `Miss::Unlucky` if no tour is found between those
    /// cells, and with `Miss::Refused` on any other error from the planner.
    fn tour_piece(
        &self,
        blocks: BlockRect,
        start: Cell,
        end: Cell,
        dice: &mut Dice,
    ) -> Result<Arc<Piece>, Miss> {
        let corner = Block {
            y: blocks.ys.start,
            x: blocks.xs.start,
        };
        let rows = self.layout.rows().part(blocks.ys);
        let cols = self.layout.cols().part(blocks.xs);
        let layout = Layout::of_bands(rows, cols);
        let corner_area = self.layout.area(corner);
        let request = Request::new(layout.size())
            .start(corner_area.local(start))
            .end(corner_area.local(end))
            .order(self.order);

        let high_bits = dice.bits();
        let low_bits = dice.bits();
        let seed = u64::from(high_bits) << u32::BITS | u64::from(low_bits);
        let planner = Planner::with_layout(layout, &request);
        match planner.and_then(|planner| planner.plan(seed, Watch::new())) {
            Ok(tour) => Ok(Arc::new(Piece { tour, corner })),
            Err(Error::NoTour(_) | Error::GaveUp(_)) => Err(Miss::Unlucky),
            Err(error) => Err(Miss::Refused(error)),
        }
    }
}
