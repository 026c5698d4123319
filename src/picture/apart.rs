//! The method in a picture: the tiles apart, what is added to each, and the doors between.

use super::canvas::{Anchor, Canvas, Point, Rect};
use super::figure::VECTOR_CELLS;
use super::font::{Face, LINE_HEIGHT};
use super::frame::{Content, Frame};
use super::palette::{DOOR, INK, PAPER, blend, heat};
use super::{Look, Scene, marks};
use crate::base::message;
use crate::{Advice, Cell, Error, Leg, Tour, Window};

const CELL: f32 = 40.0;

/// Between two tiles that lie side by side. Above each tile its sums come on top of that.
const GAP: f32 = 44.0;

pub(super) struct Apart<'a> {
    pub(super) frame: Frame,
    tour: &'a Tour,
    /// By block, and then by their tile's steps.
    legs: Vec<Leg<'a>>,
    /// The room above each row of blocks.
    sums_height: f32,
}

impl<'a> Apart<'a> {
    pub(super) fn new(scene: &'a Scene<'a>, look: Look<'_>) -> Result<Self, Error> {
        let refusal = |cause: &str| message!(Advice::TilesStyle, " {cause}");
        let tour = scene.tour().ok_or_else(|| {
            Error::Unsupported(refusal("applies only to a tour that is built here"))
        })?;
        if scene.size().cells() > VECTOR_CELLS {
            return Err(Error::Limit(refusal(
                "takes up to 40,000 cells, such as 200x200",
            )));
        }
        let mut legs: Vec<Leg<'_>> = tour.legs().collect();
        if legs.iter().any(|leg| tour.is_loose(leg.block)) {
            return Err(Error::Unsupported(refusal(
                "needs a tile in every block, and some cells here were toured one by one",
            )));
        }
        legs.sort_by_key(|leg| (leg.block, leg.from));
        let most_sums = legs
            .chunk_by(|a, b| a.block == b.block)
            .map(<[_]>::len)
            .max()
            .unwrap_or(1);
        let (sums_height, layout) = (LINE_HEIGHT * most_sums as f32 + 4.0, tour.layout());
        let board = Point {
            x: CELL * layout.size.cols as f32 + GAP * (layout.cols.count - 1) as f32,
            y: CELL * layout.size.rows as f32
                + (GAP / 2.0 + sums_height) * layout.rows.count as f32
                - GAP / 2.0,
        };
        let caption = format!(
            "{}: add each sum to its tile, and follow the red doors",
            scene.caption
        );
        let frame = Frame::new(
            Content {
                board,
                all: board,
                window: scene.window,
                key: None,
                caption: &caption,
            },
            look,
        );
        Ok(Self {
            frame,
            tour,
            legs,
            sums_height,
        })
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas) {
        let (tour, ground) = (self.tour, |step: u64| {
            blend(PAPER, heat(step as f32 / self.tour.last_step() as f32), 0.3)
        });
        // Each cell, with its step in its tile and in the tour.
        let cells = || {
            self.legs.iter().flat_map(|leg| {
                leg.tile_steps()
                    .zip(leg.first..)
                    .map(|(own, step)| (leg.cell_at(step), own, step))
            })
        };
        cells().for_each(|(cell, _, step)| {
            canvas.fill(self.place(cell).inset(1.0), 3.0, ground(step))
        });
        let blocks = || self.legs.chunk_by(|a, b| a.block == b.block);
        blocks().for_each(|legs| canvas.outline(self.area(legs[0].area), 3.0, 2.0, INK));

        let next = |leg: &Leg<'_>| {
            tour.cell_at(leg.last() + 1)
                .ok()
                .or(tour.is_closed().then(|| tour.start()))
        };
        let hops = self.legs.iter().filter_map(|leg| {
            Some([
                leg.exit(),
                next(leg).filter(|&next| !leg.area.contains(next))?,
            ])
        });
        let doors: Vec<[Cell; 2]> = hops.collect();
        for &door in &doors {
            let (centres, along) = self.crossing(door);
            marks::hop(canvas, centres, along, marks::DOOR_WIDTH, DOOR);
        }
        // A door stops at the rings round its cells.
        for leg in &self.legs {
            for step in [leg.first, leg.last()] {
                canvas.fill(self.place(leg.cell_at(step)).inset(4.0), 6.0, ground(step));
            }
        }
        for (cell, own, step) in cells() {
            marks::number(
                canvas,
                self.place(cell).centre(),
                own,
                ground(step),
                Face::Plain,
                true,
            );
        }
        for (cells, colour) in [
            (doors.as_flattened(), DOOR),
            (&[tour.start(), tour.end()][..], INK),
        ] {
            cells.iter().for_each(|&cell| {
                marks::ring(canvas, self.place(cell).inset(4.0), 6.0, 2.5, colour)
            });
        }
        blocks().for_each(|legs| self.draw_sums(canvas, legs, &doors));
        self.frame.draw(canvas);
    }

    /// They go to the side that is farther from the doors that pass above the tile.
    fn draw_sums(&self, canvas: &mut impl Canvas, legs: &[Leg<'_>], doors: &[[Cell; 2]]) {
        let (cells, Rect { x, y, width, .. }) = (legs[0].area, self.area(legs[0].area));
        let crossings = doors
            .iter()
            .filter(|[from, to]| (from.y < cells.origin.y) != (to.y < cells.origin.y));
        let middles = crossings
            .map(|&door| self.crossing(door))
            .map(|(centres, along)| marks::on_hop(centres, along).x);
        let clearance = |at: f32| {
            middles
                .clone()
                .map(|middle| (middle - at).abs())
                .fold(width / 2.0, f32::min)
        };
        let (anchor, x) = if clearance(x + width - CELL / 2.0) > clearance(x + CELL / 2.0) {
            (Anchor::End, x + width - 2.0)
        } else {
            (Anchor::Start, x + 2.0)
        };
        for (line, leg) in (0..).zip(legs.iter().rev()) {
            let (own, added) = (leg.tile_steps(), leg.first as i64 - 1 - i64::from(leg.from));
            let part = if legs.len() > 1 {
                format!("{} to {}: ", own.start(), own.end())
            } else {
                String::new()
            };
            let text = format!(
                "{part}{} {}",
                if added < 0 { '−' } else { '+' },
                added.abs()
            );
            let (y, width) = (
                y - 4.0 - LINE_HEIGHT * (line as f32 + 0.5),
                Face::Bold.width(&text) + 4.0,
            );
            canvas.fill(
                Rect {
                    x: anchor.left(x, width - 4.0) - 2.0,
                    y: y - 9.0,
                    width,
                    height: 18.0,
                },
                4.0,
                PAPER,
            );
            canvas.bold(Point { x, y }, anchor, &text, INK);
        }
    }

    /// The centres of a door's cells, and how far along it is clearest of both tiles.
    fn crossing(&self, door: [Cell; 2]) -> ([Point; 2], f32) {
        let (centres, layout) = (
            door.map(|cell| self.place(cell).centre()),
            self.tour.layout(),
        );
        let tiles = door.map(|cell| self.area(layout.area(layout.block_of(cell))));
        let clearance = |along: &f32| {
            let point = marks::on_hop(centres, *along);
            tiles[0]
                .distance_to(point, 0.0)
                .min(tiles[1].distance_to(point, 0.0))
        };
        let places = (2_u8..19).map(|twentieths| f32::from(twentieths) / 20.0);
        (
            centres,
            places
                .max_by(|a, b| clearance(a).total_cmp(&clearance(b)))
                .unwrap_or(0.5),
        )
    }

    fn place(&self, cell: Cell) -> Rect {
        let (corner, block) = (
            self.frame.board().corner(),
            self.tour.layout().block_of(cell),
        );
        let x = corner.x + CELL * cell.x as f32 + GAP * block.x as f32;
        let y = corner.y
            + CELL * cell.y as f32
            + (GAP / 2.0 + self.sums_height) * block.y as f32
            + self.sums_height;
        Rect {
            x,
            y,
            width: CELL,
            height: CELL,
        }
    }

    fn area(&self, Window { origin, size }: Window) -> Rect {
        Rect {
            width: CELL * size.cols as f32,
            height: CELL * size.rows as f32,
            ..self.place(origin)
        }
    }
}
