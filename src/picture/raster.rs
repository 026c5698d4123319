//! The PNG canvas. Edges are smoothed by each pixel's distance from the shape.

use colorous::Color;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use super::canvas::{Anchor, CHAR_WIDTH, Canvas, Point, Rect};
use super::palette::blend;

/// Whether the font has a character.
pub(super) fn can_show(character: char) -> bool {
    get_raster(character, FontWeight::Bold, RasterHeight::Size20).is_some()
}

pub(super) struct Raster {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Raster {
    pub(super) fn new(extent: Point) -> Self {
        let (width, height) = (extent.x.ceil() as usize, extent.y.ceil() as usize);
        Self { width, height, pixels: vec![[255; 3]; width * height] }
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Paints each pixel of `bounds` by the share that `cover` gives for its centre.
    fn paint(&mut self, bounds: Rect, colour: Color, cover: impl Fn(Point) -> f32) {
        let span =
            |from: f32, len: f32, limit: usize| from as usize..((from + len).ceil() as usize).min(limit);
        for y in span(bounds.y, bounds.height, self.height) {
            for x in span(bounds.x, bounds.width, self.width) {
                let share = cover(Point { x: x as f32 + 0.5, y: y as f32 + 0.5 });
                if share > 0.0 {
                    let [r, g, b] = self.pixels[y * self.width + x];
                    self.pixels[y * self.width + x] =
                        blend(Color { r, g, b }, colour, share.min(1.0)).into_array();
                }
            }
        }
    }
}

/// How far `point` lies outside a rounded rectangle; negative inside it.
fn distance_to(rect: Rect, corner: f32, point: Point) -> f32 {
    let centre = rect.centre();
    let x = (point.x - centre.x).abs() - rect.width / 2.0 + corner;
    let y = (point.y - centre.y).abs() - rect.height / 2.0 + corner;
    length(x.max(0.0), y.max(0.0)) + x.max(y).min(0.0) - corner
}

fn length(x: f32, y: f32) -> f32 {
    Point { x: 0.0, y: 0.0 }.distance_to(Point { x, y })
}

impl Canvas for Raster {
    fn fill(&mut self, rect: Rect, corner: f32, colour: Color) {
        self.paint(rect, colour, |point| 0.5 - distance_to(rect, corner, point));
    }

    fn outline(&mut self, rect: Rect, corner: f32, width: f32, colour: Color) {
        self.paint(rect.inset(-width), colour, |point| {
            width / 2.0 + 0.5 - distance_to(rect, corner, point).abs()
        });
    }

    fn line(&mut self, from: Point, to: Point, width: f32, colour: Color) {
        let (run, rise) = (to.x - from.x, to.y - from.y);
        let bounds = Rect { x: from.x.min(to.x), y: from.y.min(to.y), width: run.abs(), height: rise.abs() };
        self.paint(bounds.inset(-width), colour, |point| {
            let (x, y) = (point.x - from.x, point.y - from.y);
            let along = ((x * run + y * rise) / (run * run + rise * rise)).clamp(0.0, 1.0);
            width / 2.0 + 0.5 - length(x - along * run, y - along * rise)
        });
    }

    fn polyline(&mut self, points: &[Point], width: f32, colour: Color) {
        points.array_windows().for_each(|&[from, to]| self.line(from, to, width, colour));
    }

    fn triangle(&mut self, [a, b, c]: [Point; 3], colour: Color) {
        // How far a point lies to one side of an edge.
        let beside = |from: Point, to: Point, point: Point| {
            ((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x))
                / from.distance_to(to)
        };
        let (inwards, reach) = (beside(a, b, c).signum(), a.distance_to(b).max(a.distance_to(c)));
        self.paint(Rect { x: a.x, y: a.y, width: 0.0, height: 0.0 }.inset(-reach - 1.0), colour, |point| {
            let depths = [(a, b), (b, c), (c, a)].map(|(from, to)| inwards * beside(from, to, point));
            0.5 + depths.into_iter().fold(f32::MAX, f32::min)
        });
    }

    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color) {
        let points: [Point; 13] = std::array::from_fn(|piece| {
            let along = piece as f32 / 12.0;
            from.towards(to, along, 4.0 * bend * along * (1.0 - along))
        });
        self.polyline(&points, width, colour);
    }

    fn write(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, is_bold: bool) {
        let left = anchor.left(at.x, CHAR_WIDTH * text.chars().count() as f32);
        let weight = if is_bold { FontWeight::Bold } else { FontWeight::Regular };
        for (place, character) in text.chars().enumerate() {
            let Some(glyph) = get_raster(character, weight, RasterHeight::Size20) else {
                continue;
            };
            let (width, height) = (glyph.width() as f32, glyph.height() as f32);
            let bounds = Rect {
                x: (left + CHAR_WIDTH * place as f32).round(),
                y: (at.y - height / 2.0).round(),
                width,
                height,
            };
            self.paint(bounds, colour, |point| {
                glyph
                    .pixel((point.x - bounds.x) as usize, (point.y - bounds.y) as usize)
                    .map_or(0.0, |ink| f32::from(ink) / 255.0)
            });
        }
    }
}
