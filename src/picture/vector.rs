//! The SVG canvas.

use std::fmt::{self, Write};

use colorous::Color;

use super::MAX_PIXELS;
use super::canvas::{Anchor, Canvas, Point, Rect};

/// The animation is CSS, so it needs no script, and a still viewer shows the finished picture.
const ANIMATION: &str = "<style>g g{animation:appear .25s both}@keyframes appear{from{opacity:0}}\
    @media (prefers-reduced-motion){g g{animation:none}}</style>";

pub(super) struct Vector {
    svg: String,
    animated: bool,
}

impl Vector {
    pub(super) fn new(Point { x: width, y: height }: Point, title: &str) -> Self {
        // A picture that is too long is shown smaller. It loses nothing, since it can be zoomed.
        let scale = (MAX_PIXELS / width.max(height)).min(1.0);
        let [shown_width, shown_height] = [width, height].map(|side| (side * scale).floor().min(MAX_PIXELS));
        let mut canvas = Self { svg: String::new(), animated: false };
        canvas.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" role="img">"#
        ));
        canvas.add(format_args!("<title>{}</title>", escaped(title)));
        canvas.add(format_args!(r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##));
        canvas.add(format_args!(
            r#"<g font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15" text-anchor="middle" stroke-linecap="round">"#
        ));
        canvas
    }

    pub(super) fn finish(mut self) -> String {
        self.add(format_args!("</g>{}</svg>", if self.animated { ANIMATION } else { "" }));
        self.svg
    }

    fn add(&mut self, element: fmt::Arguments<'_>) {
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.svg, "{element}");
    }

    fn add_rect(&mut self, Rect { x, y, width, height }: Rect, corner: f32, paint: fmt::Arguments<'_>) {
        // Square cells abut, and smoothing would leave a hairline between them.
        let edge =
            if corner > 0.0 { format!(r#"rx="{corner}""#) } else { r#"shape-rendering="crispEdges""#.into() };
        self.add(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {edge} {paint}/>"#));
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

    fn triangle(&mut self, corners: [Point; 3], colour: Color) {
        self.add(format_args!(r##"<polygon points="{}" fill="#{colour:x}"/>"##, listed(&corners)));
    }

    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color) {
        let control = from.towards(to, 0.5, 2.0 * bend);
        self.add(format_args!(
            r##"<path d="M{} {}Q{:.1} {:.1} {} {}" fill="none" stroke="#{colour:x}" stroke-width="{width}"/>"##,
            from.x, from.y, control.x, control.y, to.x, to.y
        ));
    }

    fn write(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, is_bold: bool) {
        let weight = if is_bold { r#" font-weight="bold""# } else { "" };
        let anchor = match anchor {
            Anchor::Start => r#" text-anchor="start""#,
            Anchor::Middle => "",
            Anchor::End => r#" text-anchor="end""#,
        };
        // Not every viewer honours `dominant-baseline`, so the baseline is placed by hand.
        let (x, y, text) = (at.x, at.y + 5.5, escaped(text));
        self.add(format_args!(r##"<text x="{x}" y="{y}"{anchor}{weight} fill="#{colour:x}">{text}</text>"##));
    }

    fn after(&mut self, delay: Option<f32>, draw: impl FnOnce(&mut Self)) {
        let Some(delay) = delay else { return draw(self) };
        self.animated = true;
        self.add(format_args!(r#"<g style="animation-delay:{delay:.3}s">"#));
        draw(self);
        self.add(format_args!("</g>"));
    }
}

fn listed(points: &[Point]) -> String {
    points.iter().map(|Point { x, y }| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let hostile = "</title><script>a && b</script>";
        let mut canvas = Vector::new(Point { x: 9.0, y: 9.0 }, hostile);
        canvas.text(Point { x: 0.0, y: 0.0 }, Anchor::Start, hostile, super::super::palette::INK);
        let svg = canvas.finish();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(
            document.descendants().filter(|node| node.is_element() && node.text() == Some(hostile)).count(),
            2
        );
    }
}
