//! The PNG canvas.
//!
//! Every shape is drawn in the same way. For each pixel in a box round the shape, a function gives
//! the share of the pixel that the shape covers, from the distance between the pixel's centre and
//! the shape's edge. The shape's colour is blended in by that share, which smooths the edge.

use ab_glyph::{Font, point};
use colorous::Color;

use super::canvas::{Anchor, Canvas};
use super::font::{BASELINE, FONT_SIZE, Face};
use super::geometry::{Point, Rect};
use super::outline::Segment;
use super::palette::{PAPER, blend};
use super::{MAX_PIXELS, Width};
use crate::base::message;
use crate::support::memory;
use crate::{Advice, Error};

/// The most pixels in a PNG. They take 300 MB.
const MAX_AREA: f32 = 100_000_000.0;

/// The bytes of memory for each pixel that the system must be able to grant before a PNG is drawn:
/// three bytes of colour, and one to spare.
const BYTES_PER_PIXEL: u64 = 4;

const PRINTED_PIXELS_PER_INCH: f32 = 300.0;
const INCHES_PER_METRE: f32 = 1.0 / 0.0254;

/// The distance from the centre of a pixel to its side.
const HALF_PIXEL: f32 = 0.5;

/// The number of straight lines that a curve is drawn as in a PNG.
const ARC_PIECES: usize = 12;

/// How far, in pixels, the straight lines that stand for a rounded corner of a tour's line may
/// stray from the true curve in a PNG.
const CURVE_TOLERANCE: f32 = 0.15;

/// A canvas that paints into an image in memory, and then encodes that as a PNG file.
pub(super) struct Raster {
    width: usize,
    height: usize,
    /// The red, green and blue of each pixel, in reading order.
    pixels: Vec<[u8; 3]>,
    /// Where the origin of what is being drawn lies in the image.
    origin: Point,
    /// The number of the image's pixels that one unit of what is being drawn takes.
    scale: f32,
    /// The density that the file states, if the picture was given a width on paper.
    pixels_per_metre: Option<u32>,
}

impl Raster {
    /// A white canvas for a drawing of the size `extent`, which is scaled to `chosen_width` if that
    /// is given.
    pub(super) fn new(extent: Point, chosen_width: Option<Width>) -> Result<Self, Error> {
        let across = pixels_across(extent, chosen_width)?;
        let scale = across / extent.x;
        let width = across.max(1.0) as usize;
        let height = (scale * extent.y).round().max(1.0) as usize;
        memory::require(BYTES_PER_PIXEL * (width * height) as u64)?;
        let pixels_per_metre = match chosen_width {
            Some(chosen) if chosen.length().pixels().is_none() => {
                Some((across / chosen.length().inches() * INCHES_PER_METRE).round() as u32)
            }
            _ => None,
        };
        Ok(Self {
            width,
            height,
            pixels: vec![PAPER.into_array(); width * height],
            origin: Point::ORIGIN,
            scale,
            pixels_per_metre,
        })
    }

    /// Encodes the image, and returns the bytes of the PNG file.
    pub(super) fn finish(self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        // Compressing takes much of the time of a black line's picture, so a third of the bytes is
        // well worth having.
        let is_grey = self
            .pixels
            .iter()
            .all(|&[red, green, blue]| red == green && red == blue);
        let samples: Vec<u8> = if is_grey {
            encoder.set_color(png::ColorType::Grayscale);
            self.pixels.into_iter().map(|[red, _, _]| red).collect()
        } else {
            encoder.set_color(png::ColorType::Rgb);
            self.pixels.into_flattened()
        };
        let density = |pixels: u32| png::PixelDimensions {
            xppu: pixels,
            yppu: pixels,
            unit: png::Unit::Meter,
        };
        encoder.set_pixel_dims(self.pixels_per_metre.map(density));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&samples)?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Converts `point` from the coordinates of what is being drawn to the image's pixels.
    fn in_pixels(&self, point: Point) -> Point {
        Point {
            x: self.origin.x + self.scale * point.x,
            y: self.origin.y + self.scale * point.y,
        }
    }

    /// Converts `rect` from the coordinates of what is being drawn to the image's pixels.
    fn rect_in_pixels(&self, rect: Rect) -> Rect {
        let Point { x, y } = self.in_pixels(rect.top_left());
        Rect::new(x, y, self.scale * rect.width, self.scale * rect.height)
    }

    /// Blends `colour` into each pixel of the image that meets `bounds`. `cover` is given the
    /// pixel's centre, and returns the share of the pixel that the shape covers.
    fn paint(&mut self, bounds: Rect, colour: Color, cover: impl Fn(Point) -> f32) {
        let span =
            |from: f32, to: f32, limit: usize| from as usize..(to.ceil() as usize).min(limit);
        for y in span(bounds.y, bounds.bottom(), self.height) {
            for x in span(bounds.x, bounds.right(), self.width) {
                let centre = Point::new(x as f32 + HALF_PIXEL, y as f32 + HALF_PIXEL);
                self.tint(x, y, colour, cover(centre));
            }
        }
    }

    /// Strokes the parabola from the first of `points` to the last, whose control point is the
    /// second. Its ends are cut square, so that where it meets the next, no pixel is painted twice.
    fn parabola(&mut self, points: [Point; 3], width: f32, colour: Color) {
        let [from, control, to] = points.map(|point| self.in_pixels(point));
        let width = self.scale * width;
        let corners = flattened(from, control, to);
        let last_piece = corners.len() - 2;
        let bounds = stroke_bounds(Rect::holding(&corners), width);
        self.paint(bounds, colour, |point| {
            let (piece, distance) = nearest_piece(&corners, point);
            let is_before_start = piece == 0 && point.lead_over(from, control) < 0.0;
            let is_past_end = piece == last_piece && point.lead_over(to, control) <= 0.0;
            if is_before_start || is_past_end {
                0.0
            } else {
                stroke_cover(width, distance)
            }
        });
    }

    /// Blends the fraction `share` of `colour` into the pixel at `x` and `y`, if the image has that
    /// pixel. A share outside 0 to 1 counts as the nearer of those.
    #[inline]
    fn tint(&mut self, x: usize, y: usize, colour: Color, share: f32) {
        if share > 0.0 && x < self.width && y < self.height {
            let pixel = &mut self.pixels[y * self.width + x];
            let [r, g, b] = *pixel;
            *pixel = blend(Color { r, g, b }, colour, share.min(1.0)).into_array();
        }
    }
}

/// The width in pixels of the PNG of a drawing of the size `extent`. A `chosen_width` in pixels is
/// refused if the image would exceed a PNG's limit on its side or its area. With a width in mm, cm
/// or inches, or with none, the image gets fewer pixels instead.
fn pixels_across(extent: Point, chosen_width: Option<Width>) -> Result<f32, Error> {
    let max_scale_by_side = MAX_PIXELS / extent.x.max(extent.y);
    let max_scale_by_area = (MAX_AREA / extent.x / extent.y).sqrt();
    let most = (extent.x * max_scale_by_side.min(max_scale_by_area)).floor();
    let Some(pixels) = chosen_width.and_then(|chosen| chosen.length().pixels()) else {
        let wanted = match chosen_width {
            Some(on_paper) => PRINTED_PIXELS_PER_INCH * on_paper.length().inches(),
            None => extent.x,
        };
        return Ok(wanted.round().min(most));
    };
    if pixels > most {
        return Err(Error::Limit(message!(
            "a PNG has up to 100,000,000 pixels and 32,767 a side, so this one's ",
            Advice::Width,
            " is at most {most}px; SVG and PDF have no such limit"
        )));
    }
    Ok(pixels)
}

/// The corners of a chain of straight lines that stays within [`CURVE_TOLERANCE`] of the parabola
/// that runs between `from` and `to` with this `control` point. All are in the image's pixels.
fn flattened(from: Point, control: Point, to: Point) -> Vec<Point> {
    // The parabola's middle is half this far from its chord. With n pieces, each is 1/n² as far.
    let bulge = control.distance_to(from.towards(to, 0.5, 0.0));
    let pieces = (bulge / 2.0 / CURVE_TOLERANCE).sqrt().ceil().max(1.0);
    let corner = |index: u32| {
        let along = index as f32 / pieces;
        let on_first_leg = from.towards(control, along, 0.0);
        let on_second_leg = control.towards(to, along, 0.0);
        on_first_leg.towards(on_second_leg, along, 0.0)
    };
    (0..=pieces as u32).map(corner).collect()
}

/// Which of the straight lines between successive `corners` lies nearest to `point`, counted from
/// 0, and how far from it that is.
fn nearest_piece(corners: &[Point], point: Point) -> (usize, f32) {
    let mut nearest = 0;
    let mut least_squared = f32::MAX;
    for (piece, &[from, to]) in corners.array_windows().enumerate() {
        let squared = point.squared_distance_to_line(from, to);
        if squared < least_squared {
            nearest = piece;
            least_squared = squared;
        }
    }
    (nearest, least_squared.sqrt())
}

/// The share of a pixel that a stroke of this `width` covers, if the pixel's centre lies `distance`
/// from the middle of the stroke. The result is not clamped, so it can be below 0 or above 1.
fn stroke_cover(width: f32, distance: f32) -> f32 {
    (width / 2.0 + HALF_PIXEL - distance).min(width)
}

/// The box that holds every pixel touched by a stroke of this `width` whose middle stays in `rect`.
fn stroke_bounds(rect: Rect, width: f32) -> Rect {
    rect.inset(-width / 2.0 - HALF_PIXEL)
}

/// The distance of `point` from the line through `from` and `to`. Its sign tells which side of the
/// line the point is on.
fn signed_distance(from: Point, to: Point, point: Point) -> f32 {
    let cross_product = (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
    cross_product / from.distance_to(to)
}

impl Canvas for Raster {
    fn fill(&mut self, rect: Rect, radius: f32, colour: Color) {
        let rect = self.rect_in_pixels(rect);
        let radius = self.scale * radius;
        if radius > 0.0 {
            self.paint(rect, colour, |point| {
                HALF_PIXEL - rect.distance_to(point, radius)
            });
        } else {
            // Square cells abut, and smoothing would leave a hairline between them.
            let left = rect.x.round();
            let top = rect.y.round();
            let width = rect.right().round() - left;
            let height = rect.bottom().round() - top;
            self.paint(Rect::new(left, top, width, height), colour, |_| 1.0);
        }
    }

    fn outline(&mut self, rect: Rect, radius: f32, width: f32, colour: Color) {
        let rect = self.rect_in_pixels(rect);
        let radius = self.scale * radius;
        let width = self.scale * width;
        let cover = |point: Point| stroke_cover(width, rect.distance_to(point, radius).abs());
        self.paint(stroke_bounds(rect, width), colour, cover);
    }

    fn line(&mut self, from: Point, to: Point, width: f32, colour: Color) {
        let from = self.in_pixels(from);
        let to = self.in_pixels(to);
        let width = self.scale * width;
        let bounds = stroke_bounds(Rect::holding(&[from, to]), width);
        self.paint(bounds, colour, |point| {
            stroke_cover(width, point.squared_distance_to_line(from, to).sqrt())
        });
    }

    fn stroke(&mut self, segments: impl Iterator<Item = Segment>, width: f32, colour: Color) {
        let mut beginning = Point::ORIGIN;
        let mut pen = Point::ORIGIN;
        for segment in segments {
            match segment {
                Segment::Move(to) => {
                    beginning = to;
                    pen = to;
                }
                Segment::Line(to) => {
                    self.line(pen, to, width, colour);
                    pen = to;
                }
                Segment::Curve { control, to } => {
                    self.parabola([pen, control, to], width, colour);
                    pen = to;
                }
                Segment::Close => self.line(pen, beginning, width, colour),
            }
        }
    }

    fn polyline(&mut self, points: &[Point], width: f32, colour: Color) {
        for &[from, to] in points.array_windows() {
            self.line(from, to, width, colour);
        }
    }

    fn triangle(&mut self, corners: [Point; 3], colour: Color) {
        let [a, b, c] = corners.map(|corner| self.in_pixels(corner));
        // This sign makes distances positive on the inner side of each edge.
        let inwards = signed_distance(a, b, c).signum();
        let reach = a.distance_to(b).max(a.distance_to(c));
        self.paint(Rect::around(a, reach + 1.0), colour, |point| {
            let edges = [(a, b), (b, c), (c, a)];
            let depths = edges.map(|(from, to)| inwards * signed_distance(from, to, point));
            HALF_PIXEL + depths.into_iter().fold(f32::MAX, f32::min)
        });
    }

    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color) {
        let points: [Point; ARC_PIECES + 1] =
            std::array::from_fn(|piece| from.along_arc(to, bend, piece as f32 / ARC_PIECES as f32));
        self.polyline(&points, width, colour);
    }

    fn write(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face) {
        let left = anchor.left(at.x, face.width(text));
        let mut pen = self.in_pixels(Point::new(left, at.y + BASELINE));
        // ab_glyph sizes a font by the height of a line, and not by its em.
        let size = self.scale * FONT_SIZE * face.ems(face.font().height_unscaled());
        for character in text.chars() {
            let position = point(pen.x, pen.y.round());
            let placed = face
                .glyph(character)
                .map(|id| id.with_scale_and_position(size, position));
            if let Some(glyph) = placed.and_then(|glyph| face.font().outline_glyph(glyph)) {
                let corner = glyph.px_bounds().min;
                glyph.draw(|right, down, share| {
                    let x = (corner.x + right as f32) as usize;
                    let y = (corner.y + down as f32) as usize;
                    self.tint(x, y, colour, share);
                });
            }
            pen.x += self.scale * face.advance(character);
        }
    }

    fn write_outlines(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face) {
        self.write(at, anchor, text, colour, face);
    }

    fn within(&mut self, origin: Point, scale: f32, draw: impl FnOnce(&mut Self)) {
        let outer_origin = self.origin;
        let outer_scale = self.scale;
        self.origin = self.in_pixels(origin);
        self.scale *= scale;
        draw(self);
        self.origin = outer_origin;
        self.scale = outer_scale;
    }
}
