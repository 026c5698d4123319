//! The SVG canvas. Each shape is one element on a line of its own, appended to a string.

use std::fmt::{self, Write};

use colorous::Color;

use super::canvas::{Anchor, Canvas};
use super::font::{BASELINE, FONT_SIZE, Face};
use super::geometry::{Point, Rect};
use super::outline::Segment;
use super::{MAX_PIXELS, Width, path_data};

/// The style sheet that fades each part of an animated picture in after its own delay. Being CSS it
/// needs no script, and a still viewer shows the finished picture.
const ANIMATION: &str = "<style>g[style]{animation:appear .25s both}@keyframes appear{from{opacity:0}}\
    @media (prefers-reduced-motion){g[style]{animation:none}}</style>";

/// What an SVG has behind its drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Backdrop {
    /// A white rectangle, without which some viewers show no white.
    White,
    /// No rectangle, since a pen plotter would draw it.
    None,
}

/// A canvas that builds the text of an SVG document.
pub(super) struct Vector {
    svg: String,
    /// Whether anything has been drawn with a delay, so that the style sheet is needed.
    is_animated: bool,
}

impl Vector {
    /// Begins an SVG document for a drawing of `extent` pixels. If `chosen_width` is given, viewers
    /// show the drawing at that width.
    pub(super) fn new(
        extent: Point,
        chosen_width: Option<Width>,
        title: &str,
        backdrop: Backdrop,
    ) -> Self {
        // Cutters' and lasers' programs often ignore the stated size, and take a unit for a
        // millimetre. So on paper it is one, and the drawing is scaled to suit.
        let millimetres = chosen_width.and_then(|chosen| chosen.length().millimetres());
        let width = millimetres.unwrap_or(extent.x);
        let height = match millimetres {
            Some(_) => width * (extent.y / extent.x),
            None => extent.y,
        };
        let scaling = match millimetres {
            Some(_) => format!(r#" transform="scale({})""#, width / extent.x),
            None => String::new(),
        };
        let [shown_width, shown_height] = shown_size(extent, chosen_width);
        let mut canvas = Self {
            svg: String::new(),
            is_animated: false,
        };
        canvas.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" role="img" style="background:#fff">"#
        ));
        canvas.add(format_args!("<title>{}</title>", escaped(title)));
        if backdrop == Backdrop::White {
            canvas.add(format_args!(
                r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##
            ));
        }
        canvas.add(format_args!(
            r#"<g font-family="DejaVu Sans,Verdana,sans-serif" font-size="{FONT_SIZE}" text-anchor="middle" stroke-linecap="round"{scaling}>"#
        ));
        canvas
    }

    /// Closes the document, and returns its text.
    pub(super) fn finish(mut self) -> String {
        let style_sheet = if self.is_animated { ANIMATION } else { "" };
        self.add(format_args!("</g>{style_sheet}</svg>"));
        self.svg
    }

    /// Appends `text` to the document, and ends the line.
    fn add(&mut self, text: fmt::Arguments<'_>) {
        self.add_part(text);
        self.svg.push('\n');
    }

    /// Appends `text` to the document, without ending the line.
    fn add_part(&mut self, text: fmt::Arguments<'_>) {
        self.svg.write_fmt(text).expect("a string takes any text");
    }

    /// Appends a `path` element that follows `segments`. `paint` is its attributes for fill and
    /// stroke.
    fn add_path(&mut self, segments: impl Iterator<Item = Segment>, paint: fmt::Arguments<'_>) {
        self.svg.push_str(r#"<path d=""#);
        path_data::write(segments, &mut self.svg);
        self.add(format_args!(r#"" {paint}/>"#));
    }

    /// Appends a `rect` element with corners of this `radius`. `paint` is its attributes for fill
    /// and stroke.
    fn add_rect(&mut self, rect: Rect, radius: f32, paint: fmt::Arguments<'_>) {
        let Rect {
            x,
            y,
            width,
            height,
        } = rect;
        // Square cells abut, and smoothing would leave a hairline between them.
        let edge = if radius > 0.0 {
            format!(r#"rx="{radius}""#)
        } else {
            r#"shape-rendering="crispEdges""#.into()
        };
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {edge} {paint}/>"#
        ));
    }
}

impl Canvas for Vector {
    fn fill(&mut self, rect: Rect, radius: f32, colour: Color) {
        self.add_rect(rect, radius, format_args!(r##"fill="#{colour:x}""##));
    }

    fn outline(&mut self, rect: Rect, radius: f32, width: f32, colour: Color) {
        self.add_rect(
            rect,
            radius,
            format_args!(r##"fill="none" stroke="#{colour:x}" stroke-width="{width}""##),
        );
    }

    fn line(&mut self, from: Point, to: Point, width: f32, colour: Color) {
        self.add(format_args!(
            r##"<line x1="{:.1}" y1="{:.1}" x2="{:.1}" y2="{:.1}" stroke="#{colour:x}" stroke-width="{width}"/>"##,
            from.x, from.y, to.x, to.y
        ));
    }

    fn polyline(&mut self, points: &[Point], width: f32, colour: Color) {
        self.add(format_args!(
            r##"<polyline points="{}" fill="none" stroke="#{colour:x}" stroke-width="{width}" stroke-linejoin="round"/>"##,
            point_list(points)
        ));
    }

    fn stroke(&mut self, segments: impl Iterator<Item = Segment>, width: f32, colour: Color) {
        self.add_path(
            segments,
            format_args!(
                r##"fill="none" stroke="#{colour:x}" stroke-width="{width}" stroke-linejoin="round""##
            ),
        );
    }

    fn triangle(&mut self, corners: [Point; 3], colour: Color) {
        self.add(format_args!(
            r##"<polygon points="{}" fill="#{colour:x}"/>"##,
            point_list(&corners)
        ));
    }

    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color) {
        // A quadratic curve's middle lies half as far aside as its control point.
        let control = from.towards(to, 0.5, 2.0 * bend);
        self.add(format_args!(
            r##"<path d="M{} {}Q{:.1} {:.1} {} {}" fill="none" stroke="#{colour:x}" stroke-width="{width}"/>"##,
            from.x, from.y, control.x, control.y, to.x, to.y
        ));
    }

    fn write(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face) {
        let weight = if face == Face::Bold {
            r#" font-weight="bold""#
        } else {
            ""
        };
        let anchor = match anchor {
            Anchor::Start => r#" text-anchor="start""#,
            Anchor::Middle => "",
            Anchor::End => r#" text-anchor="end""#,
        };
        // Not every viewer honours `dominant-baseline`, so the baseline is placed by hand.
        let y = at.y + BASELINE;
        let x = at.x;
        let text = escaped(text);
        self.add(format_args!(
            r##"<text x="{x}" y="{y}"{anchor}{weight} fill="#{colour:x}">{text}</text>"##
        ));
    }

    fn write_outlines(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, face: Face) {
        let origin = Point::new(anchor.left(at.x, face.width(text)), at.y + BASELINE);
        self.within(origin, face.pixels_per_unit(), |canvas| {
            let outlines = face.outlines(text).into_iter();
            canvas.add_path(outlines, format_args!(r##"fill="#{colour:x}""##));
        });
    }

    fn within(&mut self, origin: Point, scale: f32, draw: impl FnOnce(&mut Self)) {
        if origin == Point::ORIGIN && scale == 1.0 {
            draw(self);
            return;
        }
        self.add(format_args!(
            r#"<g transform="translate({} {}) scale({scale})">"#,
            origin.x, origin.y
        ));
        draw(self);
        self.add(format_args!("</g>"));
    }

    fn after(&mut self, delay: Option<f32>, draw: impl FnOnce(&mut Self)) {
        let Some(delay) = delay else {
            draw(self);
            return;
        };
        self.is_animated = true;
        self.add(format_args!(r#"<g style="animation-delay:{delay:.3}s">"#));
        draw(self);
        self.add(format_args!("</g>"));
    }
}

/// The values of the `width` and `height` attributes of an SVG of `extent` pixels. They are in the
/// unit of `chosen_width` if that is given.
fn shown_size(extent: Point, chosen_width: Option<Width>) -> [String; 2] {
    if let Some(chosen) = chosen_width {
        let height = chosen.length().times(extent.y / extent.x);
        return [chosen.to_string(), height.to_string()];
    }
    // A picture that is too long is shown smaller. It loses nothing, since it can be zoomed.
    let scale = (MAX_PIXELS / extent.x.max(extent.y)).min(1.0);
    [extent.x, extent.y].map(|side| (side * scale).floor().clamp(1.0, MAX_PIXELS).to_string())
}

/// `points` as the value of an SVG `points` attribute, such as `1.0,2.5 3.0,4.0`.
fn point_list(points: &[Point]) -> String {
    let texts: Vec<String> = points
        .iter()
        .map(|Point { x, y }| format!("{x:.1},{y:.1}"))
        .collect();
    texts.join(" ")
}

/// `text` with the characters that XML would take for markup replaced by entities.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::palette::INK;

    #[test]
    fn text_stays_text() {
        let hostile = "</title><script>a && b</script>";
        let mut canvas = Vector::new(Point::new(9.0, 9.0), None, hostile, Backdrop::White);
        canvas.text(Point::ORIGIN, Anchor::Start, hostile, INK);
        let svg = canvas.finish();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let with_that_text = document
            .descendants()
            .filter(|node| node.is_element() && node.text() == Some(hostile));
        assert_eq!(with_that_text.count(), 2);
    }
}
