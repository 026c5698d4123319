use colorous::Color;

use super::font::Face;
use super::palette::PAPER;
use crate::Cell;

/// In pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub(super) x: f32,
    pub(super) y: f32,
}

impl Point {
    pub(super) const ORIGIN: Self = Self { x: 0.0, y: 0.0 };

    /// Unlike `hypot`, a square root gives the same bits on every platform.
    pub(super) fn distance_to(self, other: Self) -> f32 {
        let (run, rise) = (other.x - self.x, other.y - self.y);
        (run * run + rise * rise).sqrt()
    }

    /// The point `along` of the way to `to`, and to the left by `aside` times the distance.
    pub(super) fn towards(self, to: Self, along: f32, aside: f32) -> Self {
        let (run, rise) = (to.x - self.x, to.y - self.y);
        Self {
            x: self.x + along * run + aside * rise,
            y: self.y + along * rise - aside * run,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Rect {
    pub(super) fn corner(self) -> Point {
        Point {
            x: self.x,
            y: self.y,
        }
    }

    pub(super) fn centre(self) -> Point {
        Point {
            x: self.x + self.width / 2.0,
            y: self.y + self.height / 2.0,
        }
    }

    /// How far `point` lies outside it, with its corners rounded; negative inside it.
    #[inline]
    pub(super) fn distance_to(self, point: Point, corner: f32) -> f32 {
        let centre = self.centre();
        let x = (point.x - centre.x).abs() - self.width / 2.0 + corner;
        let y = (point.y - centre.y).abs() - self.height / 2.0 + corner;
        Point::ORIGIN.distance_to(Point {
            x: x.max(0.0),
            y: y.max(0.0),
        }) + x.max(y).min(0.0)
            - corner
    }

    /// Drawn in by `by` on every side.
    pub(super) fn inset(self, by: f32) -> Self {
        Self {
            x: self.x + by,
            y: self.y + by,
            width: self.width - 2.0 * by,
            height: self.height - 2.0 * by,
        }
    }
}

/// Which part of a line of text its point marks. Text is always centred vertically.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// Where a text of some width begins, if this part of it is at `x`.
    pub(super) fn left(self, x: f32, width: f32) -> f32 {
        match self {
            Self::Start => x,
            Self::Middle => x - width / 2.0,
            Self::End => x - width,
        }
    }
}

/// What a figure is drawn on.
pub(crate) trait Canvas {
    fn fill(&mut self, rect: Rect, corner: f32, colour: Color);
    fn outline(&mut self, rect: Rect, corner: f32, width: f32, colour: Color);
    fn line(&mut self, from: Point, to: Point, width: f32, colour: Color);
    fn polyline(&mut self, points: &[Point], width: f32, colour: Color);
    /// One stroke through the top left corners of cells that are a pixel wide.
    fn path(&mut self, cells: &[Cell], is_closed: bool, width: f32, colour: Color);
    fn triangle(&mut self, corners: [Point; 3], colour: Color);
    /// A parabola whose middle lies left of the straight way, by `bend` times its length.
    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color);
    fn write(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face);
    /// Draws with the origin moved to `corner`, and enlarged by `scale`.
    fn within(&mut self, corner: Point, scale: f32, draw: impl FnOnce(&mut Self));

    fn text(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color) {
        self.write(at, anchor, text, colour, Face::Plain);
    }

    fn bold(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color) {
        self.write(at, anchor, text, colour, Face::Bold);
    }

    /// An arrowhead `length` long, halfway between two different points.
    fn arrow(&mut self, from: Point, to: Point, length: f32, colour: Color) {
        let share = length / from.distance_to(to);
        let corner = |along: f32, aside: f32| from.towards(to, 0.5 + along * share, aside * share);
        self.triangle(
            [corner(0.62, 0.0), corner(-0.38, 0.45), corner(-0.38, -0.45)],
            colour,
        );
    }

    /// A straight dashed line with a cross on it, which no legal hop or door looks like.
    fn crossed_out(&mut self, from: Point, to: Point, colour: Color) {
        let length = from.distance_to(to).max(1.0);
        let dashes = (length / 13.0).ceil();
        let dash = |index: u32| {
            [0.0, 0.45].map(|part| from.towards(to, (index as f32 + part) / dashes, 0.0))
        };
        // Halfway along a diagonal hop lies a number, so there the cross comes sooner.
        let is_diagonal_hop = from.x != to.x && from.y != to.y && length > 100.0;
        let (along, arm) = (if is_diagonal_hop { 0.25 } else { 0.5 }, 7.0 / length);
        let cross = [arm, -arm].map(|aside| {
            [
                from.towards(to, along - arm, aside),
                from.towards(to, along + arm, -aside),
            ]
        });
        for (width, colour) in [(7.0, PAPER), (3.5, colour)] {
            (0..dashes as u32)
                .map(dash)
                .chain(cross)
                .filter(|[from, to]| from != to)
                .for_each(|[from, to]| self.line(from, to, width, colour));
        }
    }

    /// Makes what `draw` draws appear after a delay in seconds, on a canvas that can move.
    fn after(&mut self, _delay: Option<f32>, draw: impl FnOnce(&mut Self)) {
        draw(self);
    }
}
