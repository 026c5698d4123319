//! The PDF canvas, which turns shapes into the operators of a page's content stream.
//!
//! A page may have tens of thousands of cells, so two things keep it small. Lengths are rounded to
//! hundredths. And each shape is drawn from an origin of its own, so that shapes which are alike
//! have the same bytes, and compress to little.

use colorous::Color;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Str};

use super::POINTS_PER_INCH;
use super::document::{Glyphs, font_name};
use crate::picture::canvas::{Anchor, Canvas, SQUARE};
use crate::picture::font::{BASELINE, FONT_SIZE, Face};
use crate::picture::geometry::{Point, Rect};
use crate::picture::outline::Segment;

/// How far from a rectangle's corner the control points of the Bézier curve that rounds it lie, as
/// a share of the radius. It makes the curve nearly a quarter circle.
const CONTROL_SHARE: f32 = 0.448;

/// A canvas for one page of a PDF, measured in points from its top left.
pub(super) struct Page<'a> {
    content: Content,
    /// The number of the page's points that one unit of what is being drawn takes.
    scale: f32,
    /// The glyphs that the whole document has used so far, indexed by [`Face`].
    glyphs: &'a mut [Glyphs; 2],
}

impl<'a> Page<'a> {
    /// A blank page of `size` points, which records in `glyphs` the characters written on it.
    pub(super) fn new(size: Point, glyphs: &'a mut [Glyphs; 2]) -> Self {
        let mut content = Content::new();
        // PDF measures upwards from the bottom of the page, and a canvas downwards from the top.
        content.transform(flipped_at(0.0, size.y));
        content.set_line_cap(LineCapStyle::RoundCap);
        content.set_line_join(LineJoinStyle::RoundJoin);
        Self {
            content,
            scale: 1.0,
            glyphs,
        }
    }

    /// The bytes of the page's content stream, before compression.
    pub(super) fn finish(self) -> Vec<u8> {
        self.content.finish().into_vec()
    }

    /// Runs `draw` on the page's content, with the origin moved to `origin`.
    fn draw_at(&mut self, origin: Point, draw: impl FnOnce(&mut Content)) {
        let origin = Point::new(rounded(origin.x), rounded(origin.y));
        self.within(origin, 1.0, |page| draw(&mut page.content));
    }
}

/// The PDF matrix that moves the origin to `x` and `y`, and turns the `y` axis the other way.
fn flipped_at(x: f32, y: f32) -> [f32; 6] {
    [1.0, 0.0, 0.0, -1.0, x, y]
}

/// `length` rounded to hundredths. Digits that no printer could show would take room in the file.
fn rounded(length: f32) -> f32 {
    (100.0 * length).round() / 100.0
}

/// The red, green and blue of `colour` as PDF takes them: from 0 to 1, rounded to thousandths.
fn channels(colour: Color) -> [f32; 3] {
    const THOUSANDTH_OF_FULL: f32 = 0.255;
    colour
        .into_array()
        .map(|channel| (f32::from(channel) / THOUSANDTH_OF_FULL).round() / 1000.0)
}

/// Sets the width and colour of the lines that `content` strokes next.
fn set_pen(content: &mut Content, width: f32, colour: Color) {
    let [r, g, b] = channels(colour);
    content.set_line_width(width);
    content.set_stroke_rgb(r, g, b);
}

/// Sets the colour of the shapes and text that `content` fills next.
fn set_paint(content: &mut Content, colour: Color) {
    let [r, g, b] = channels(colour);
    content.set_fill_rgb(r, g, b);
}

/// The position of `point` as measured from `origin`, rounded to hundredths.
fn relative(origin: Point, point: Point) -> Point {
    Point::new(rounded(point.x - origin.x), rounded(point.y - origin.y))
}

/// Adds to `content` a path of straight lines through `points`, moved so that the first point lies
/// at the origin. The path is not yet stroked or filled.
fn trace_lines(content: &mut Content, points: &[Point]) {
    content.move_to(0.0, 0.0);
    for &point in &points[1..] {
        let Point { x, y } = relative(points[0], point);
        content.line_to(x, y);
    }
}

/// Adds to `content` a path round a rectangle of the size of `rect`, with its top left at the
/// origin and its corners rounded to `radius`. The path is not yet stroked or filled.
fn trace_rect(content: &mut Content, rect: Rect, radius: f32) {
    let right = rounded(rect.width);
    let bottom = rounded(rect.height);
    // Each control point lies on a side, this far from the corner.
    let near = rounded(radius * CONTROL_SHARE);
    let radius = rounded(radius);
    if radius == SQUARE {
        content.rect(0.0, 0.0, right, bottom);
        return;
    }
    let near_right = rounded(right - near);
    let near_bottom = rounded(bottom - near);
    // The path goes clockwise from the top: a side, and then the corner after it.
    content.move_to(radius, 0.0);
    content.line_to(right - radius, 0.0);
    content.cubic_to(near_right, 0.0, right, near, right, radius);
    content.line_to(right, bottom - radius);
    content.cubic_to(
        right,
        near_bottom,
        near_right,
        bottom,
        right - radius,
        bottom,
    );
    content.line_to(radius, bottom);
    content.cubic_to(near, bottom, 0.0, near_bottom, 0.0, bottom - radius);
    content.line_to(0.0, radius);
    content.cubic_to(0.0, near, near, 0.0, radius, 0.0);
    content.close_path();
}

/// Adds to `content` a path that follows `segments`. The path is not yet stroked or filled.
fn trace_segments(content: &mut Content, segments: impl Iterator<Item = Segment>) {
    let mut pen = Point::ORIGIN;
    for segment in segments {
        match segment {
            Segment::Move(to) => {
                content.move_to(to.x, to.y);
                pen = to;
            }
            Segment::Line(to) => {
                content.line_to(to.x, to.y);
                pen = to;
            }
            Segment::Curve { control, to } => {
                // PDF has only cubic curves. One is a parabola if its control points lie two thirds
                // of the way from its ends to the parabola's.
                let first = relative(Point::ORIGIN, pen.towards(control, 2.0 / 3.0, 0.0));
                let second = relative(Point::ORIGIN, to.towards(control, 2.0 / 3.0, 0.0));
                content.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
                pen = to;
            }
            Segment::Close => {
                content.close_path();
            }
        }
    }
}

impl Canvas for Page<'_> {
    fn fill(&mut self, rect: Rect, radius: f32, colour: Color) {
        self.draw_at(rect.top_left(), |content| {
            set_paint(content, colour);
            trace_rect(content, rect, radius);
            content.fill_nonzero();
        });
    }

    fn outline(&mut self, rect: Rect, radius: f32, width: f32, colour: Color) {
        self.draw_at(rect.top_left(), |content| {
            set_pen(content, width, colour);
            trace_rect(content, rect, radius);
            content.stroke();
        });
    }

    fn line(&mut self, from: Point, to: Point, width: f32, colour: Color) {
        self.polyline(&[from, to], width, colour);
    }

    fn polyline(&mut self, points: &[Point], width: f32, colour: Color) {
        self.draw_at(points[0], |content| {
            set_pen(content, width, colour);
            trace_lines(content, points);
            content.stroke();
        });
    }

    fn stroke(&mut self, segments: impl Iterator<Item = Segment>, width: f32, colour: Color) {
        set_pen(&mut self.content, width, colour);
        trace_segments(&mut self.content, segments);
        self.content.stroke();
    }

    fn triangle(&mut self, corners: [Point; 3], colour: Color) {
        self.draw_at(corners[0], |content| {
            set_paint(content, colour);
            trace_lines(content, &corners);
            content.fill_nonzero();
        });
    }

    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color) {
        // PDF has only cubic curves. One is a parabola if its control points lie a third and two
        // thirds of the way along, and four thirds as far aside as the parabola's middle.
        let aside = 4.0 / 3.0 * bend;
        let first = relative(from, from.towards(to, 1.0 / 3.0, aside));
        let second = relative(from, from.towards(to, 2.0 / 3.0, aside));
        let end = relative(from, to);
        self.draw_at(from, |content| {
            set_pen(content, width, colour);
            content.move_to(0.0, 0.0);
            content.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
            content.stroke();
        });
    }

    fn write(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face) {
        let codes = self.glyphs[face as usize].encode(face, text);
        let left = rounded(anchor.left(at.x, face.width(text)));
        let baseline = rounded(at.y + BASELINE);
        let content = &mut self.content;
        set_paint(content, colour);
        content.begin_text();
        content.set_font(font_name(face), FONT_SIZE);
        // The page is flipped, so the text is flipped back.
        content.set_text_matrix(flipped_at(left, baseline));
        content.show(Str(&codes));
        content.end_text();
    }

    fn write_outlines(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face) {
        let origin = Point::new(anchor.left(at.x, face.width(text)), at.y + BASELINE);
        self.within(origin, face.pixels_per_unit(), |page| {
            set_paint(&mut page.content, colour);
            trace_segments(&mut page.content, face.outlines(text).into_iter());
            page.content.fill_nonzero();
        });
    }

    fn within(&mut self, origin: Point, scale: f32, draw: impl FnOnce(&mut Self)) {
        let outer_scale = self.scale;
        self.scale *= scale;
        self.content.save_state();
        self.content
            .transform([scale, 0.0, 0.0, scale, origin.x, origin.y]);
        draw(self);
        self.content.restore_state();
        self.scale = outer_scale;
    }

    fn pixels_per_inch(&self) -> Option<f32> {
        Some(POINTS_PER_INCH / self.scale)
    }
}
