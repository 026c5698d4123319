//! The ordering of a tour's blocks, drawn as a line through them with an arrow on every door.

use std::collections::HashSet;

use super::Scene;
use super::canvas::{Canvas, Point, Rect};
use super::palette::{INK, MUTED, PAPER, blend, heat};
use crate::base::message;
use crate::{Advice, Block, Error, Leg};

/// Blocks that lie closer together than this, in pixels, leave no room for a line between them.
const MIN_PITCH: f32 = 5.0;

/// Arrows on smaller blocks come only on every few doors, to leave the line visible.
const ARROW_SPACING: f32 = 40.0;

/// A map of the blocks has this share of the board's size. The gap between them has this share of that, or more.
const MAP_SCALE: f32 = 0.4;
const MAP_GAP: f32 = 0.1;
const LEAST_MAP_GAP: f32 = 32.0;

/// Where a map of the blocks goes, from the corner of a board of `size`.
pub(super) fn beside(size: Point) -> Rect {
    let (width, height) = ((MAP_SCALE * size.x).round(), (MAP_SCALE * size.y).round());
    let gap = (MAP_GAP * width.min(height)).max(LEAST_MAP_GAP).round();
    if size.x > size.y {
        Rect {
            x: ((size.x - width) / 2.0).round(),
            y: size.y + gap,
            width,
            height,
        }
    } else {
        Rect {
            x: size.x + gap,
            y: ((size.y - height) / 2.0).round(),
            width,
            height,
        }
    }
}

pub(super) struct Route {
    /// On a map, each block, with how far through the steps on show it is first entered.
    boxes: Vec<(Rect, f32)>,
    /// A stroke for each door. They make one line on a whole board, and a window cuts that into several.
    lines: Vec<Vec<[Point; 2]>>,
    /// The distance between the middles of two ordinary blocks.
    pitch: f32,
}

impl Route {
    /// The route through the scene's window, drawn in `board`, which has the cells unless it `is_map`.
    pub(super) fn new(scene: &Scene<'_>, board: Rect, is_map: bool) -> Result<Self, Error> {
        let no_tour = || {
            Error::Unsupported(message!(
                Advice::Blocks,
                " applies only to a tour that is built here"
            ))
        };
        let (tour, window) = (scene.tour().ok_or_else(no_tour)?, scene.window);
        let (layout, last_step) = (tour.layout(), tour.last_step());
        let scale = Point {
            x: board.width / window.size.cols as f32,
            y: board.height / window.size.rows as f32,
        };
        let pitch = 5.0 * scale.x.min(scale.y);
        if pitch < MIN_PITCH {
            let size = window.size;
            return Err(Error::Limit(message!(
                "the blocks of {size} are too small to draw with ",
                Advice::Blocks,
                "; show up to 1000x1000 with ",
                Advice::Window
            )));
        }
        let middle = |block: Block| {
            let area = layout.area(block);
            let from_corner = |at: u32, corner: u32, side: u32| {
                (i64::from(at) - i64::from(corner)) as f32 + side as f32 / 2.0
            };
            let x = from_corner(area.origin.x, window.origin.x, area.size.cols) * scale.x;
            let y = from_corner(area.origin.y, window.origin.y, area.size.rows) * scale.y;
            Point {
                x: board.x + x.clamp(0.0, board.width),
                y: board.y + y.clamp(0.0, board.height),
            }
        };

        let mut legs: Vec<Leg<'_>> = Vec::new();
        layout
            .blocks_meeting(window)
            .for_each(|block| tour.for_each_leg_in(block, |leg| legs.push(leg)));
        legs.retain(|leg| !tour.is_loose(leg.block));
        if legs.is_empty() {
            return Err(Error::Unsupported(message!(
                "no block here is one tile, so ",
                Advice::Blocks,
                " has nothing to draw"
            )));
        }
        legs.sort_by_key(|leg| leg.first);
        let shows_end = legs[legs.len() - 1].last() == last_step;
        // Each stretch of consecutive legs, with the blocks outside the window that it comes from and goes to.
        let blocks_of = |legs: &[Leg<'_>]| {
            let outside = |step: u64| tour.cell_at(step).ok().map(|cell| layout.block_of(cell));
            let (first, last) = (legs[0].first, legs[legs.len() - 1].last());
            // A loop's closing door is drawn once: from its last block, if that is on show.
            let closing = scene.closing_step.filter(|_| first == 1 && !shows_end);
            let (before, after) = (
                closing.unwrap_or(first - 1),
                if Some(last) == scene.closing_step {
                    1
                } else {
                    last + 1
                },
            );
            let (before, after) = (outside(before), outside(after));
            before
                .into_iter()
                .chain(legs.iter().map(|leg| leg.block))
                .chain(after)
                .collect::<Vec<Block>>()
        };
        let stretches: Vec<Vec<Block>> = legs
            .chunk_by(|a, b| a.last() + 1 == b.first)
            .map(blocks_of)
            .collect();
        let doors: HashSet<[Block; 2]> = stretches
            .iter()
            .flat_map(|blocks| blocks.array_windows().copied())
            .collect();

        // A door that is also taken the other way, as in a splice, keeps to the right.
        let stroke = |&[from, to]: &[Block; 2]| match (middle(from), middle(to)) {
            (start, end) if doors.contains(&[to, from]) => {
                [0.1, 0.9].map(|along| start.towards(end, along, -0.1))
            }
            (start, end) => [start, end],
        };
        let strokes = |blocks: &Vec<Block>| {
            blocks
                .array_windows()
                .map(stroke)
                .filter(|[from, to]| from != to)
                .collect()
        };
        let (mut seen, last) = (HashSet::new(), (legs.len() - 1).max(1) as f32);
        let boxed = |(rank, leg): (usize, &Leg<'_>)| {
            let (shown, at) = (
                leg.area.overlap(window).size,
                window.local(leg.area.overlap(window).origin),
            );
            let (x, y) = (
                board.x + scale.x * at.x as f32,
                board.y + scale.y * at.y as f32,
            );
            (
                Rect {
                    x,
                    y,
                    width: scale.x * shown.cols as f32,
                    height: scale.y * shown.rows as f32,
                },
                rank as f32 / last,
            )
        };
        let boxes = legs
            .iter()
            .enumerate()
            .filter(|(_, leg)| is_map && seen.insert(leg.block))
            .map(boxed)
            .collect();
        Ok(Self {
            boxes,
            lines: stretches.iter().map(strokes).collect(),
            pitch,
        })
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas, is_print: bool) {
        for &(rect, fraction) in &self.boxes {
            if is_print {
                canvas.outline(rect.inset(3.0), 5.0, 1.5, MUTED);
            } else {
                canvas.fill(rect.inset(3.0), 5.0, blend(PAPER, heat(fraction), 0.6));
            }
        }
        let width = (self.pitch / 16.0).max(1.2);
        let arrow = (4.0 * width).max(7.0);
        let every = (ARROW_SPACING / self.pitch).ceil() as usize;
        // A pale edge sets the line off from the cells.
        for (edge, colour) in [((width / 2.0).min(3.0), PAPER), (0.0, INK)] {
            for line in self.lines.iter().filter(|line| !line.is_empty()) {
                let mut points = line.concat();
                points.dedup();
                canvas.polyline(&points, width + 2.0 * edge, colour);
                for &[from, to] in line.iter().step_by(every) {
                    // Two corner doors may cross halfway, so the arrow comes later.
                    canvas.arrow(from.towards(to, 0.36, 0.0), to, arrow + 3.0 * edge, colour);
                }
            }
        }
    }
}
