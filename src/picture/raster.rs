//! The PNG canvas. Edges are smoothed by each pixel's distance from the shape.

use ab_glyph::{Font, point};
use colorous::Color;

use super::canvas::{Anchor, Canvas, Point, Rect};
use super::font::{BASELINE, FONT_SIZE, Face};
use super::palette::blend;
use super::{MAX_PIXELS, Width};
use crate::base::message;
use crate::support::memory;
use crate::{Advice, Cell, Error};

/// The most pixels of a picture, which take 300 MB.
const MAX_AREA: f32 = 100_000_000.0;

const PRINTED_PIXELS_PER_INCH: f32 = 300.0;
const INCHES_PER_METRE: f32 = 1.0 / 0.0254;

pub(super) struct Raster {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
    /// Where the origin of what is drawn lies, and the pixels that one of its units takes.
    origin: Point,
    scale: f32,
    pixels_per_metre: Option<u32>,
}

impl Raster {
    /// A picture that would be too large is drawn more coarsely, unless its pixels were chosen.
    pub(super) fn new(extent: Point, shown: Option<Width>) -> Result<Self, Error> {
        let most = (extent.x
            * (MAX_PIXELS / extent.x.max(extent.y)).min((MAX_AREA / extent.x / extent.y).sqrt()))
        .floor();
        let wanted = shown
            .map_or(extent.x, |shown| PRINTED_PIXELS_PER_INCH * shown.inches)
            .round();
        let across = shown.and_then(Width::pixels).unwrap_or(wanted.min(most));
        if across > most {
            return Err(Error::Limit(message!(
                "a PNG has up to 100,000,000 pixels and 32,767 a side, so this one's ",
                Advice::Width,
                " is at most {most}px; SVG and PDF have no such limit"
            )));
        }
        let (scale, printed) = (
            across / extent.x,
            shown.filter(|shown| shown.pixels().is_none()),
        );
        let [width, height] =
            [across, (scale * extent.y).round()].map(|side| side.max(1.0) as usize);
        memory::require(4 * (width * height) as u64)?;
        let pixels_per_metre =
            printed.map(|shown| (across / shown.inches * INCHES_PER_METRE).round() as u32);
        Ok(Self {
            width,
            height,
            pixels: vec![[255; 3]; width * height],
            origin: Point::ORIGIN,
            scale,
            pixels_per_metre,
        })
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let density = |pixels: u32| png::PixelDimensions {
            xppu: pixels,
            yppu: pixels,
            unit: png::Unit::Meter,
        };
        encoder.set_pixel_dims(self.pixels_per_metre.map(density));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }

    fn in_pixels(&self, Point { x, y }: Point) -> Point {
        Point {
            x: self.origin.x + self.scale * x,
            y: self.origin.y + self.scale * y,
        }
    }

    fn rect_in_pixels(
        &self,
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
    ) -> Rect {
        let Point { x, y } = self.in_pixels(Point { x, y });
        Rect {
            x,
            y,
            width: self.scale * width,
            height: self.scale * height,
        }
    }

    /// Paints each pixel of `bounds` by the share that `cover` gives for its centre.
    fn paint(&mut self, bounds: Rect, colour: Color, cover: impl Fn(Point) -> f32) {
        let span = |from: f32, len: f32, limit: usize| {
            from as usize..((from + len).ceil() as usize).min(limit)
        };
        for y in span(bounds.y, bounds.height, self.height) {
            for x in span(bounds.x, bounds.width, self.width) {
                self.tint(
                    x,
                    y,
                    colour,
                    cover(Point {
                        x: x as f32 + 0.5,
                        y: y as f32 + 0.5,
                    }),
                );
            }
        }
    }

    #[inline]
    fn tint(&mut self, x: usize, y: usize, colour: Color, share: f32) {
        if share > 0.0 && x < self.width && y < self.height {
            let [r, g, b] = self.pixels[y * self.width + x];
            self.pixels[y * self.width + x] =
                blend(Color { r, g, b }, colour, share.min(1.0)).into_array();
        }
    }
}

/// The share of a pixel that a stroke covers, at some distance from its middle.
fn stroke_cover(width: f32, distance: f32) -> f32 {
    (width / 2.0 + 0.5 - distance).min(width)
}

fn length(x: f32, y: f32) -> f32 {
    Point::ORIGIN.distance_to(Point { x, y })
}

impl Canvas for Raster {
    fn fill(&mut self, rect: Rect, corner: f32, colour: Color) {
        let (rect, corner) = (self.rect_in_pixels(rect), self.scale * corner);
        if corner > 0.0 {
            return self.paint(rect, colour, |point| 0.5 - rect.distance_to(point, corner));
        }
        // Square cells abut, and smoothing would leave a hairline between them.
        let [x, y, right, bottom] =
            [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height].map(f32::round);
        self.paint(
            Rect {
                x,
                y,
                width: right - x,
                height: bottom - y,
            },
            colour,
            |_| 1.0,
        );
    }

    fn outline(&mut self, rect: Rect, corner: f32, width: f32, colour: Color) {
        let (rect, corner, width) = (
            self.rect_in_pixels(rect),
            self.scale * corner,
            self.scale * width,
        );
        let cover = |point: Point| stroke_cover(width, rect.distance_to(point, corner).abs());
        self.paint(rect.inset(-width / 2.0 - 0.5), colour, cover);
    }

    fn line(&mut self, from: Point, to: Point, width: f32, colour: Color) {
        let (from, to, width) = (self.in_pixels(from), self.in_pixels(to), self.scale * width);
        let (run, rise) = (to.x - from.x, to.y - from.y);
        let squared_length = (run * run + rise * rise).max(f32::MIN_POSITIVE);
        let bounds = Rect {
            x: from.x.min(to.x),
            y: from.y.min(to.y),
            width: run.abs(),
            height: rise.abs(),
        };
        self.paint(bounds.inset(-width / 2.0 - 0.5), colour, |point| {
            let (x, y) = (point.x - from.x, point.y - from.y);
            let along = ((x * run + y * rise) / squared_length).clamp(0.0, 1.0);
            stroke_cover(width, length(x - along * run, y - along * rise))
        });
    }

    fn path(&mut self, cells: &[Cell], is_closed: bool, width: f32, colour: Color) {
        let point = |cell: &Cell| Point {
            x: cell.x as f32,
            y: cell.y as f32,
        };
        let last = &cells[if is_closed { 0 } else { cells.len() - 1 }];
        for (from, to) in cells.iter().zip(cells[1..].iter().chain([last])) {
            self.line(point(from), point(to), width, colour);
        }
    }

    fn polyline(&mut self, points: &[Point], width: f32, colour: Color) {
        points
            .array_windows()
            .for_each(|&[from, to]| self.line(from, to, width, colour));
    }

    fn triangle(&mut self, corners: [Point; 3], colour: Color) {
        let [a, b, c] = corners.map(|corner| self.in_pixels(corner));
        // How far a point lies to one side of an edge.
        let beside = |from: Point, to: Point, point: Point| {
            ((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x))
                / from.distance_to(to)
        };
        let (inwards, reach) = (
            beside(a, b, c).signum(),
            a.distance_to(b).max(a.distance_to(c)),
        );
        self.paint(
            Rect {
                x: a.x,
                y: a.y,
                width: 0.0,
                height: 0.0,
            }
            .inset(-reach - 1.0),
            colour,
            |point| {
                let depths =
                    [(a, b), (b, c), (c, a)].map(|(from, to)| inwards * beside(from, to, point));
                0.5 + depths.into_iter().fold(f32::MAX, f32::min)
            },
        );
    }

    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color) {
        let points: [Point; 13] = std::array::from_fn(|piece| {
            let along = piece as f32 / 12.0;
            from.towards(to, along, 4.0 * bend * along * (1.0 - along))
        });
        self.polyline(&points, width, colour);
    }

    fn write(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face) {
        let Point { mut x, y } = self.in_pixels(Point {
            x: anchor.left(at.x, face.width(text)),
            y: at.y + BASELINE,
        });
        // ab_glyph sizes a font by the height of a line, and not by its em.
        let size = self.scale * FONT_SIZE * face.ems(face.font().height_unscaled());
        for character in text.chars() {
            let placed = face
                .glyph(character)
                .map(|glyph| glyph.with_scale_and_position(size, point(x, y.round())));
            if let Some(glyph) = placed.and_then(|glyph| face.font().outline_glyph(glyph)) {
                let corner = glyph.px_bounds().min;
                glyph.draw(|right, down, share| {
                    self.tint(
                        (corner.x + right as f32) as usize,
                        (corner.y + down as f32) as usize,
                        colour,
                        share,
                    );
                });
            }
            x += self.scale * face.advance(character);
        }
    }

    fn within(&mut self, corner: Point, scale: f32, draw: impl FnOnce(&mut Self)) {
        let outer = (self.origin, self.scale);
        (self.origin, self.scale) = (self.in_pixels(corner), self.scale * scale);
        draw(self);
        (self.origin, self.scale) = outer;
    }
}
