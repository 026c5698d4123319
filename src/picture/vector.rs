//! The SVG canvas.

use std::fmt::{self, Write};

use colorous::Color;

use super::canvas::{Anchor, Canvas, Point, Rect};
use super::font::{BASELINE, FONT_SIZE, Face};
use super::{MAX_PIXELS, Width};
use crate::Cell;

/// The animation is CSS, so it needs no script, and a still viewer shows the finished picture.
const ANIMATION: &str = "<style>g[style]{animation:appear .25s both}@keyframes appear{from{opacity:0}}\
    @media (prefers-reduced-motion){g[style]{animation:none}}</style>";

/// A long path is broken into lines of so many hops, for the sake of editors.
const HOPS_PER_LINE: usize = 40;

pub(super) struct Vector {
    svg: String,
    animated: bool,
}

impl Vector {
    /// A plotter would draw a `backdrop`, and some viewers show no white without one.
    pub(super) fn new(
        Point {
            x: width,
            y: height,
        }: Point,
        shown: Option<Width>,
        title: &str,
        has_backdrop: bool,
    ) -> Self {
        // A picture that is too long is shown smaller. It loses nothing, since it can be zoomed.
        let scale = (MAX_PIXELS / width.max(height)).min(1.0);
        let [shown_width, shown_height] = match shown {
            Some(Width { number, unit, .. }) => {
                [number, number * height / width].map(|side| format!("{side}{unit}"))
            }
            None => [width, height]
                .map(|side| (side * scale).floor().clamp(1.0, MAX_PIXELS).to_string()),
        };
        let mut canvas = Self {
            svg: String::new(),
            animated: false,
        };
        canvas.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" role="img" style="background:#fff">"#
        ));
        canvas.add(format_args!("<title>{}</title>", escaped(title)));
        if has_backdrop {
            canvas.add(format_args!(
                r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##
            ));
        }
        canvas.add(format_args!(
            r#"<g font-family="DejaVu Sans,Verdana,sans-serif" font-size="{FONT_SIZE}" text-anchor="middle" stroke-linecap="round">"#
        ));
        canvas
    }

    pub(super) fn finish(mut self) -> String {
        self.add(format_args!(
            "</g>{}</svg>",
            if self.animated { ANIMATION } else { "" }
        ));
        self.svg
    }

    fn add(&mut self, element: fmt::Arguments<'_>) {
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.svg, "{element}");
    }

    fn add_rect(
        &mut self,
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
        corner: f32,
        paint: fmt::Arguments<'_>,
    ) {
        // Square cells abut, and smoothing would leave a hairline between them.
        let edge = if corner > 0.0 {
            format!(r#"rx="{corner}""#)
        } else {
            r#"shape-rendering="crispEdges""#.into()
        };
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {edge} {paint}/>"#
        ));
    }
}

impl Canvas for Vector {
    fn fill(&mut self, rect: Rect, corner: f32, colour: Color) {
        self.add_rect(rect, corner, format_args!(r##"fill="#{colour:x}""##));
    }

    fn outline(&mut self, rect: Rect, corner: f32, width: f32, colour: Color) {
        self.add_rect(
            rect,
            corner,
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
            listed(points)
        ));
    }

    fn path(&mut self, cells: &[Cell], is_closed: bool, width: f32, colour: Color) {
        let _ = write!(self.svg, r#"<path d="M{} {}"#, cells[0].x, cells[0].y);
        for (index, [from, to]) in (1..).zip(cells.array_windows()) {
            let _ = match (
                i64::from(to.x) - i64::from(from.x),
                i64::from(to.y) - i64::from(from.y),
            ) {
                (right, 0) => write!(self.svg, "h{right}"),
                (0, down) => write!(self.svg, "v{down}"),
                (right, down) => write!(
                    self.svg,
                    "l{right}{}{down}",
                    if down < 0 { "" } else { " " }
                ),
            };
            self.svg
                .extend((index % HOPS_PER_LINE == 0).then_some('\n'));
        }
        let ending = if is_closed || cells.len() == 1 {
            "z"
        } else {
            ""
        };
        self.add(format_args!(
            r##"{ending}" fill="none" stroke="#{colour:x}" stroke-width="{width}" stroke-linejoin="round"/>"##
        ));
    }

    fn triangle(&mut self, corners: [Point; 3], colour: Color) {
        self.add(format_args!(
            r##"<polygon points="{}" fill="#{colour:x}"/>"##,
            listed(&corners)
        ));
    }

    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color) {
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
        let (x, y, text) = (at.x, at.y + BASELINE, escaped(text));
        self.add(format_args!(
            r##"<text x="{x}" y="{y}"{anchor}{weight} fill="#{colour:x}">{text}</text>"##
        ));
    }

    fn within(&mut self, corner: Point, scale: f32, draw: impl FnOnce(&mut Self)) {
        if (corner, scale) == (Point::ORIGIN, 1.0) {
            return draw(self);
        }
        self.add(format_args!(
            r#"<g transform="translate({} {}) scale({scale})">"#,
            corner.x, corner.y
        ));
        draw(self);
        self.add(format_args!("</g>"));
    }

    fn after(&mut self, delay: Option<f32>, draw: impl FnOnce(&mut Self)) {
        let Some(delay) = delay else {
            return draw(self);
        };
        self.animated = true;
        self.add(format_args!(r#"<g style="animation-delay:{delay:.3}s">"#));
        draw(self);
        self.add(format_args!("</g>"));
    }
}

fn listed(points: &[Point]) -> String {
    points
        .iter()
        .map(|Point { x, y }| format!("{x:.1},{y:.1}"))
        .collect::<Vec<_>>()
        .join(" ")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let hostile = "</title><script>a && b</script>";
        let mut canvas = Vector::new(Point { x: 9.0, y: 9.0 }, None, hostile, true);
        canvas.text(
            Point { x: 0.0, y: 0.0 },
            Anchor::Start,
            hostile,
            super::super::palette::INK,
        );
        let svg = canvas.finish();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(
            document
                .descendants()
                .filter(|node| node.is_element() && node.text() == Some(hostile))
                .count(),
            2
        );
    }
}
