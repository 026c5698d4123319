//! Symmetric tours. The board is cut into blocks that the turn lays on each other. One sector is toured, and its
//! turned images follow it:
//!
//! ```text
//! quarter      half, with an even side      half, round a centre block
//!  0 | 1           0                        0 0 | 1
//! ---+---        -----                      3 | c | 1
//!  3 | 2           1                        3 | 2 2
//! ```
//!
//! A board that is one block, and a centre block, are searched cell by cell.

mod centre;
mod orbits;

use std::ops::Range;
use std::sync::Arc;

use orbits::Orbits;

use super::composition::Origin;
use super::ends::Ends;
use super::link::{Image, Piece, Section, Sections};
use super::strategy::Strategy;
use super::tile_source::TileSource;
use super::{Bands, Block, Composition, Layout, Order, Planner, Request, choice};
use crate::base::{check_ends, message};
use crate::support::seed::{Dice, Seed};
use crate::tiles::Laying;
use crate::{Advice, Cell, Error, Obstacle, Size, Symmetry, Watch};

/// A block's cells are numbered in a byte.
const MAX_BLOCK_CELLS: u32 = 255;

/// Nearly every choice of doors serves, so this many never run out in the tests.
const ATTEMPTS: usize = 200;

/// The part of planning that all seeds of a symmetric request share.
pub(crate) struct SymmetricPlanner {
    symmetry: Symmetry,
    layout: Layout,
    order: Order,
    /// The starts that will do, on an odd board. It is empty if any will, as on a loop, which is renumbered later.
    starts: Vec<Cell>,
}

impl SymmetricPlanner {
    pub(crate) fn new(request: &Request, symmetry: Symmetry) -> Result<Self, Error> {
        let Request {
            size,
            start,
            end,
            closed,
            ..
        } = *request;
        check_ends(size, start, end, closed)?;
        let starts = match size.centre() {
            _ if symmetry == Symmetry::Quarter && size.rows != size.cols => {
                Err(Obstacle::NotSquare(size))
            }
            Some(_) if symmetry == Symmetry::Quarter => Err(Obstacle::OddSquare(size)),
            Some(centre) => odd_starts(request, centre),
            None if size.short_side() == 4 && size.long_side() % 2 == 1 => {
                Err(Obstacle::OppositeColours(size))
            }
            None => match start.zip(end) {
                Some((start, end)) if end.is_hop_from(start) => return Err(both_ends()),
                Some((start, end)) => Err(Obstacle::EndsApart(start, end)),
                None => Ok(Vec::new()),
            },
        };
        let (starts, layout) = (starts.map_err(Error::NoTour)?, symmetric_layout(size));
        Ok(Self {
            symmetry,
            order: choice::order_of_pieces(request, &layout),
            layout,
            starts,
        })
    }

    /// A loop is numbered from the start of a sector, whatever ends were asked for.
    pub(crate) fn plan(&self, user_seed: u64) -> Result<Composition, Error> {
        let (seed, size, Size { rows, cols }) =
            (Seed::new(user_seed), self.layout.size, self.layout.shape());
        let (mut dice, tiles) = (seed.dice(), TileSource::new(self.layout, None, seed));
        let start = seed.branch(0).dice().cycle(&self.starts).next().copied();
        if self.layout.blocks() == 1 {
            let path = Orbits::new(size, self.symmetry).search(start, &mut dice);
            let path = path.ok_or(Error::NoTour(Obstacle::Exhausted(size)))?;
            return Ok(Composition::along(&Layout::of_fives(size), &path));
        }
        for _ in 0..ATTEMPTS {
            let has_centre = rows % 2 == 1 && cols % 2 == 1;
            let found = if has_centre {
                self.round_centre(&tiles, start, &mut dice)
            } else {
                self.in_sectors(&mut dice)
            };
            match found {
                Ok(sections) => {
                    let (ends, symmetry) = (Ends::Open { start, end: None }, Some(self.symmetry));
                    let origin = Origin {
                        seed: user_seed,
                        strategy: Strategy::Snake,
                        ends,
                        symmetry,
                    };
                    return Ok(Composition::new(
                        tiles,
                        sections,
                        (self.order == Order::Snake).then_some(origin),
                    ));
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

    /// The first sector runs from one end of its seam to the other, and stops a hop from the next sector's start.
    fn in_sectors(&self, dice: &mut Dice) -> Result<Sections, Miss> {
        let Size { rows, cols } = self.layout.shape();
        let (down, right, first, last) = match self.symmetry {
            Symmetry::Quarter => (rows / 2, cols / 2, (rows / 2, 1), (1, cols / 2)),
            Symmetry::Half if rows % 2 == 0 => (rows / 2, cols, (rows / 2, 1), (rows / 2, cols)),
            Symmetry::Half => (rows, cols / 2, (1, cols / 2), (rows, cols / 2)),
        };
        let quarters = self.symmetry.quarters();
        let [end, next_start] = self.door(
            last.into(),
            self.layout.turned(first.into(), quarters),
            dice,
        );
        let piece = self.piece(
            [0..down, 0..right],
            [self.layout.size.turned(next_start, 4 - quarters), end],
            dice,
        )?;
        Ok(self
            .symmetry
            .turns()
            .map(|quarters| Section::Image(Image::new(&piece, Laying::turned(quarters))))
            .collect())
    }

    /// The two cells of any door between two blocks that touch.
    fn door(&self, from: Block, to: Block, dice: &mut Dice) -> [Cell; 2] {
        let doors = self.layout.doors(from, to);
        let door = doors[dice.below(doors.len())];
        [(from, door.exit), (to, door.entry)]
            .map(|(block, cell)| self.layout.area(block).cell(cell.into()))
    }

    /// Tours some rows and columns of blocks, between two of their cells.
    fn piece(
        &self,
        [ys, xs]: [Range<u32>; 2],
        ends: [Cell; 2],
        dice: &mut Dice,
    ) -> Result<Arc<Piece>, Miss> {
        let corner = Block {
            y: ys.start,
            x: xs.start,
        };
        let layout = Layout::of_bands(self.layout.rows.part(ys), self.layout.cols.part(xs));
        let [start, end] = ends.map(|cell| self.layout.area(corner).local(cell));
        let request = Request::new(layout.size)
            .start(start)
            .end(end)
            .order(self.order);
        let seed = u64::from(dice.bits()) << 32 | u64::from(dice.bits());
        match Planner::on(layout, &request).and_then(|planner| planner.plan(seed, Watch::new())) {
            Ok(tour) => Ok(Arc::new(Piece { tour, corner })),
            Err(Error::NoTour(_) | Error::GaveUp(_)) => Err(Miss::Unlucky),
            Err(error) => Err(Miss::Refused(error)),
        }
    }
}

/// Why one attempt failed.
enum Miss {
    /// Other doors may serve.
    Unlucky,
    Refused(Error),
}

fn both_ends() -> Error {
    let (start, end) = (Advice::Start, Advice::End);
    Error::Unsupported(message!(
        "a symmetric loop is numbered from one chosen cell; drop ",
        start,
        " or ",
        end
    ))
}

/// A half turn reverses the tour of an odd board, so either end decides the other.
fn odd_starts(
    &Request {
        size,
        start,
        end,
        closed,
        ..
    }: &Request,
    centre: Cell,
) -> Result<Vec<Cell>, Obstacle> {
    let opposite = |cell: Cell| size.turned(cell, 2);
    match start.or(end.map(opposite)) {
        Some(first) if first == centre && size.cells() > 1 => Err(Obstacle::EndInCentre(centre)),
        Some(first)
            if let Some(end) = end
                && end != opposite(first) =>
        {
            Err(Obstacle::NotOpposite(first, end))
        }
        Some(first) if closed && !first.is_hop_from(opposite(first)) => {
            Err(Obstacle::EndsApart(first, opposite(first)))
        }
        Some(first) => Ok(vec![first]),
        // Only the cells at the centre's corners are a hop from their opposites.
        None if closed => Ok(size
            .images(Cell {
                y: centre.y - 1,
                x: centre.x - 1,
            })
            .take(4)
            .collect()),
        None => Ok(Vec::new()),
    }
}

/// A cut that a half turn leaves as it is, as does a quarter turn on a square.
fn symmetric_layout(size: Size) -> Layout {
    let sides = [(size.rows, size.cols), (size.cols, size.rows)];
    let halves = sides.map(|(side, other)| Bands::in_halves(side, other));
    let has_centre = halves.iter().all(Option::is_none);
    let [mut rows, mut cols] = std::array::from_fn(|axis| {
        halves[axis]
            .unwrap_or_else(|| Bands::round_middle(sides[axis].0, sides[axis].1, !has_centre))
    });
    let middle = |bands: Bands| bands.span(bands.count / 2).len() as u32;
    if middle(rows) * middle(cols) > MAX_BLOCK_CELLS {
        // Both are 17. On the shorter side, the piece that has two margins is no long strip, and so needs no arm.
        let cuttable = [&mut rows, &mut cols]
            .into_iter()
            .filter(|bands| bands.count > 1);
        cuttable
            .min_by_key(|bands| bands.count)
            .into_iter()
            .for_each(|bands| *bands = bands.with_nines());
    }
    Layout::of_bands(rows, cols)
}
