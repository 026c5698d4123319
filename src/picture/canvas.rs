//! [`Canvas`]: the few shapes that every picture is made of.
//!
//! A drawing calls only these methods, and so looks the same in every format. There are three
//! canvases: `vector.rs` for SVG, `raster.rs` for PNG and `pdf/page.rs` for PDF.

use colorous::Color;

use super::font::Face;
use super::geometry::{Point, Rect};
use super::outline::Segment;

/// The radius of a rectangle's corners when they are not rounded.
pub(super) const SQUARE: f32 = 0.0;

/// How far an arrowhead's tip lies ahead of the point at which the arrowhead is placed, as a share
/// of the arrowhead's length.
const ARROW_TIP: f32 = 0.62;

/// How far an arrowhead's base lies behind the point at which the arrowhead is placed, as a share
/// of the arrowhead's length.
const ARROW_BASE: f32 = 0.38;

/// Half the width of an arrowhead's base, as a share of the arrowhead's length.
const ARROW_HALF_WIDTH: f32 = 0.45;

/// Which part of a line of text its position marks. Text is always centred vertically.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The `x` of the left edge of a text that is `width` wide, when the part of it that this
    /// anchor names (its start, middle or end) is at `x`.
    pub(super) fn left(self, x: f32, width: f32) -> f32 {
        match self {
            Self::Start => x,
            Self::Middle => x - width / 2.0,
            Self::End => x - width,
        }
    }
}

/// A surface that shapes and text are drawn on, each over the ones before. Lengths are in pixels.
/// A `width` is that of a stroke, and a `radius` that of a rectangle's rounded corners.
pub(crate) trait Canvas {
    fn fill(&mut self, rect: Rect, radius: f32, colour: Color);
    fn outline(&mut self, rect: Rect, radius: f32, width: f32, colour: Color);
    fn line(&mut self, from: Point, to: Point, width: f32, colour: Color);
    fn polyline(&mut self, points: &[Point], width: f32, colour: Color);

    /// Draws one stroke along `segments`, with round ends and corners.
    fn stroke(&mut self, segments: impl Iterator<Item = Segment>, width: f32, colour: Color);

    /// Fills a triangle.
    fn triangle(&mut self, corners: [Point; 3], colour: Color);

    /// Draws a parabola whose middle lies left of the straight line between `from` and `to`, by
    /// `bend` times that line's length.
    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color);

    /// Writes one line of `text`, with the part that `anchor` names at the point `at`.
    fn write(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face);

    /// Draws what [`Self::write`] does, but as the filled outlines of the letters. A pen plotter
    /// draws those, and would leave text out.
    fn write_outlines(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face);

    /// Runs `draw` with the origin moved to `origin`, and with all that it draws enlarged by
    /// `scale`.
    fn within(&mut self, origin: Point, scale: f32, draw: impl FnOnce(&mut Self));

    /// The number of pixels of what is being drawn that make an inch of paper, on a canvas that
    /// decides for itself how large a picture is printed.
    fn pixels_per_inch(&self) -> Option<f32> {
        None
    }

    /// Writes one line of text in the plain face.
    fn text(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color) {
        self.write(at, anchor, text, colour, Face::Plain);
    }

    /// Writes one line of text in the bold face.
    fn bold(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color) {
        self.write(at, anchor, text, colour, Face::Bold);
    }

    /// Draws an arrowhead, with no shaft, halfway between `from` and `to`. It is `length` long and
    /// points towards `to`. The two points must differ.
    fn arrow(&mut self, from: Point, to: Point, length: f32, colour: Color) {
        let share = length / from.distance_to(to);
        let corner = |along: f32, aside: f32| from.towards(to, 0.5 + along * share, aside * share);
        let tip = corner(ARROW_TIP, 0.0);
        let left = corner(-ARROW_BASE, ARROW_HALF_WIDTH);
        let right = corner(-ARROW_BASE, -ARROW_HALF_WIDTH);
        self.triangle([tip, left, right], colour);
    }

    /// Runs `draw`, and in an animated SVG makes what it draws appear after `delay` seconds. If
    /// `delay` is `None`, or the canvas has no animation, the drawing is there from the start.
    fn after(&mut self, _delay: Option<f32>, draw: impl FnOnce(&mut Self)) {
        draw(self);
    }
}
