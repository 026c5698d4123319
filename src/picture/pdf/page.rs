//! The PDF canvas.

use colorous::Color;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Str};

use super::document::{Glyphs, font_name};
use crate::Cell;
use crate::picture::canvas::{Anchor, Canvas, Point, Rect};
use crate::picture::font::{BASELINE, FONT_SIZE, Face};

/// How far along its sides the control points of a quarter circle lie from their corner.
const ROUNDING: f32 = 0.448;

/// One page, measured in points from its top left.
pub(super) struct Page<'a> {
    pub(super) content: Content,
    glyphs: &'a mut [Glyphs; 2],
}

impl<'a> Page<'a> {
    pub(super) fn new(size: Point, glyphs: &'a mut [Glyphs; 2]) -> Self {
        let mut content = Content::new();
        content
            .transform([1.0, 0.0, 0.0, -1.0, 0.0, size.y])
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
        Self { content, glyphs }
    }

    /// Has `draw` measure from `corner`. Shapes that are alike then have the same bytes, which compress to little.
    fn at(&mut self, corner: Point, draw: impl FnOnce(&mut Content)) {
        self.within(
            Point {
                x: short(corner.x),
                y: short(corner.y),
            },
            1.0,
            |page| draw(&mut page.content),
        );
    }
}

/// Digits that no printer could show would take room in the file.
fn short(length: f32) -> f32 {
    (100.0 * length).round() / 100.0
}

fn shares(colour: Color) -> [f32; 3] {
    colour
        .into_array()
        .map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}

fn with_pen(content: &mut Content, width: f32, colour: Color) -> &mut Content {
    let [r, g, b] = shares(colour);
    content.set_line_width(width).set_stroke_rgb(r, g, b)
}

fn with_paint(content: &mut Content, colour: Color) -> &mut Content {
    let [r, g, b] = shares(colour);
    content.set_fill_rgb(r, g, b)
}

fn offset(from: Point, to: Point) -> [f32; 2] {
    [short(to.x - from.x), short(to.y - from.y)]
}

/// From the origin, which stands for the first point.
fn trace<'c>(content: &'c mut Content, points: &[Point]) -> &'c mut Content {
    let onward = points[1..].iter().map(|&point| offset(points[0], point));
    onward.fold(content.move_to(0.0, 0.0), |content, [x, y]| {
        content.line_to(x, y)
    })
}

/// With its top left at the origin.
fn trace_rect(
    content: &mut Content,
    Rect { width, height, .. }: Rect,
    corner: f32,
) -> &mut Content {
    let [right, bottom, corner, near] = [width, height, corner, corner * ROUNDING].map(short);
    if corner == 0.0 {
        return content.rect(0.0, 0.0, right, bottom);
    }
    let [near_right, near_bottom] = [right - near, bottom - near].map(short);
    content
        .move_to(corner, 0.0)
        .line_to(right - corner, 0.0)
        .cubic_to(near_right, 0.0, right, near, right, corner);
    content.line_to(right, bottom - corner).cubic_to(
        right,
        near_bottom,
        near_right,
        bottom,
        right - corner,
        bottom,
    );
    content
        .line_to(corner, bottom)
        .cubic_to(near, bottom, 0.0, near_bottom, 0.0, bottom - corner);
    content
        .line_to(0.0, corner)
        .cubic_to(0.0, near, near, 0.0, corner, 0.0)
        .close_path()
}

impl Canvas for Page<'_> {
    fn fill(&mut self, rect: Rect, corner: f32, colour: Color) {
        self.at(rect.corner(), |content| {
            _ = trace_rect(with_paint(content, colour), rect, corner).fill_nonzero()
        });
    }

    fn outline(&mut self, rect: Rect, corner: f32, width: f32, colour: Color) {
        self.at(rect.corner(), |content| {
            _ = trace_rect(with_pen(content, width, colour), rect, corner).stroke()
        });
    }

    fn line(&mut self, from: Point, to: Point, width: f32, colour: Color) {
        self.polyline(&[from, to], width, colour);
    }

    fn polyline(&mut self, points: &[Point], width: f32, colour: Color) {
        self.at(points[0], |content| {
            _ = trace(with_pen(content, width, colour), points).stroke()
        });
    }

    fn path(&mut self, cells: &[Cell], is_closed: bool, width: f32, colour: Color) {
        let content = with_pen(&mut self.content, width, colour)
            .move_to(cells[0].x as f32, cells[0].y as f32);
        cells[1..]
            .iter()
            .for_each(|cell| _ = content.line_to(cell.x as f32, cell.y as f32));
        if is_closed || cells.len() == 1 {
            content.close_and_stroke()
        } else {
            content.stroke()
        };
    }

    fn triangle(&mut self, corners: [Point; 3], colour: Color) {
        self.at(corners[0], |content| {
            _ = trace(with_paint(content, colour), &corners).fill_nonzero()
        });
    }

    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color) {
        let [[ax, ay], [bx, by]] =
            [1.0, 2.0].map(|thirds| offset(from, from.towards(to, thirds / 3.0, 4.0 / 3.0 * bend)));
        let [x, y] = offset(from, to);
        self.at(from, |content| {
            _ = with_pen(content, width, colour)
                .move_to(0.0, 0.0)
                .cubic_to(ax, ay, bx, by, x, y)
                .stroke()
        });
    }

    fn write(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face) {
        let (codes, left) = (
            self.glyphs[face as usize].codes(face, text),
            short(anchor.left(at.x, face.width(text))),
        );
        with_paint(&mut self.content, colour)
            .begin_text()
            .set_font(font_name(face), FONT_SIZE);
        self.content
            .set_text_matrix([1.0, 0.0, 0.0, -1.0, left, short(at.y + BASELINE)])
            .show(Str(&codes))
            .end_text();
    }

    fn within(&mut self, corner: Point, scale: f32, draw: impl FnOnce(&mut Self)) {
        self.content
            .save_state()
            .transform([scale, 0.0, 0.0, scale, corner.x, corner.y]);
        draw(self);
        self.content.restore_state();
    }
}
