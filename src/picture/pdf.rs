//! The PDF canvas. Text is set in Helvetica, which every reader has, so no font is embedded.

use colorous::Color;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Ref, Str, TextStr};

use super::canvas::{Anchor, Canvas, Point, Rect};

const FONTS: [(Name<'_>, Name<'_>); 2] =
    [(Name(b"Plain"), Name(b"Helvetica")), (Name(b"Bold"), Name(b"Helvetica-Bold"))];
const FONT_SIZE: f32 = 16.0;

/// How far along its sides the control points of a quarter circle lie from their corner.
const ROUNDING: f32 = 0.448;

/// Whether the fonts have a character.
pub(super) fn can_show(character: char) -> bool {
    !encoding_rs::WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).2
}

/// One page, measured in points from its top left.
pub(super) struct Page {
    size: Point,
    content: Content,
}

impl Page {
    pub(super) fn new(size: Point) -> Self {
        let mut content = Content::new();
        content
            .transform([1.0, 0.0, 0.0, -1.0, 0.0, size.y])
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
        Self { size, content }
    }

    /// Draws with the top left at `corner`, and `scale` points to a pixel.
    pub(super) fn within(&mut self, corner: Point, scale: f32, draw: impl FnOnce(&mut Self)) {
        self.content.save_state().transform([scale, 0.0, 0.0, scale, corner.x, corner.y]);
        draw(self);
        self.content.restore_state();
    }

    fn trace_rect(&mut self, Rect { x, y, width, height }: Rect, corner: f32) -> &mut Content {
        if corner == 0.0 {
            return self.content.rect(x, y, width, height);
        }
        let (right, bottom, near) = (x + width, y + height, corner * ROUNDING);
        self.content.move_to(x + corner, y).line_to(right - corner, y).cubic_to(
            right - near,
            y,
            right,
            y + near,
            right,
            y + corner,
        );
        self.content.line_to(right, bottom - corner).cubic_to(
            right,
            bottom - near,
            right - near,
            bottom,
            right - corner,
            bottom,
        );
        self.content.line_to(x + corner, bottom).cubic_to(
            x + near,
            bottom,
            x,
            bottom - near,
            x,
            bottom - corner,
        );
        self.content.line_to(x, y + corner).cubic_to(x, y + near, x + near, y, x + corner, y).close_path()
    }

    fn trace(&mut self, points: &[Point]) -> &mut Content {
        self.content.move_to(points[0].x, points[0].y);
        points[1..].iter().fold(&mut self.content, |content, point| content.line_to(point.x, point.y))
    }

    fn with_pen(&mut self, width: f32, colour: Color) -> &mut Self {
        let [r, g, b] = shares(colour);
        self.content.set_line_width(width).set_stroke_rgb(r, g, b);
        self
    }

    fn with_paint(&mut self, colour: Color) -> &mut Self {
        let [r, g, b] = shares(colour);
        self.content.set_fill_rgb(r, g, b);
        self
    }
}

fn shares(colour: Color) -> [f32; 3] {
    colour.into_array().map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}

/// Exact for digits, and near enough to centre a line of words.
fn width_of(text: &str) -> f32 {
    let advance = |c: char| if " ,.:;'fijlrt".contains(c) { 0.278 } else { 0.556 };
    FONT_SIZE * text.chars().map(advance).sum::<f32>()
}

impl Canvas for Page {
    fn fill(&mut self, rect: Rect, corner: f32, colour: Color) {
        self.with_paint(colour).trace_rect(rect, corner).fill_nonzero();
    }

    fn outline(&mut self, rect: Rect, corner: f32, width: f32, colour: Color) {
        self.with_pen(width, colour).trace_rect(rect, corner).stroke();
    }

    fn line(&mut self, from: Point, to: Point, width: f32, colour: Color) {
        self.polyline(&[from, to], width, colour);
    }

    fn polyline(&mut self, points: &[Point], width: f32, colour: Color) {
        self.with_pen(width, colour).trace(points).stroke();
    }

    fn triangle(&mut self, corners: [Point; 3], colour: Color) {
        self.with_paint(colour).trace(&corners).fill_nonzero();
    }

    fn arc(&mut self, from: Point, to: Point, bend: f32, width: f32, colour: Color) {
        let [a, b] = [1.0, 2.0].map(|thirds| from.towards(to, thirds / 3.0, 4.0 / 3.0 * bend));
        self.with_pen(width, colour).trace(&[from]).cubic_to(a.x, a.y, b.x, b.y, to.x, to.y).stroke();
    }

    fn write(&mut self, at: Point, anchor: Anchor, text: &str, colour: Color, is_bold: bool) {
        let content = &mut self.with_paint(colour).content;
        content.begin_text().set_font(FONTS[usize::from(is_bold)].0, FONT_SIZE);
        content.set_text_matrix([
            1.0,
            0.0,
            0.0,
            -1.0,
            anchor.left(at.x, width_of(text)),
            at.y + 0.36 * FONT_SIZE,
        ]);
        content.show(Str(&encoding_rs::WINDOWS_1252.encode(text).0)).end_text();
    }
}

pub(super) fn bind(pages: Vec<Page>, title: &str) -> Vec<u8> {
    let (mut pdf, mut next) = (pdf_writer::Pdf::new(), Ref::new(1));
    let [catalog, tree, info, plain, bold] = [(); 5].map(|()| next.bump());
    let ids: Vec<[Ref; 2]> = pages.iter().map(|_| [next.bump(), next.bump()]).collect();
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title));
    pdf.pages(tree).kids(ids.iter().map(|&[page, _]| page)).count(ids.len() as i32);
    for (id, (_, font)) in [plain, bold].into_iter().zip(FONTS) {
        pdf.type1_font(id).base_font(font).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    for (Page { size, content }, [id, stream]) in pages.into_iter().zip(ids) {
        pdf.stream(stream, &content.finish());
        let mut page = pdf.page(id);
        page.parent(tree).media_box(pdf_writer::Rect::new(0.0, 0.0, size.x, size.y)).contents(stream);
        page.resources().fonts().pair(FONTS[0].0, plain).pair(FONTS[1].0, bold);
    }
    pdf.finish()
}
