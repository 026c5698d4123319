//! What stands round the boards on a page of a PDF: a title, a footer and, on a worksheet, a line
//! for a name and the rules. Lengths are in points.
//!
//! ```text
//! The hopping game                              Name ______________
//! +------+ Each number is a hop       +-------+ Example: 3 must be
//! | hops | from the one before ...    |example| a hop from both ...
//! +------+                            +-------+
//! ```

use colorous::Color;

use super::page::Page;
use super::{MARGIN, diagrams};
use crate::picture::canvas::{Anchor, Canvas};
use crate::picture::font::{Face, LINE_HEIGHT};
use crate::picture::geometry::Point;
use crate::picture::palette::{BLACK, MUTED};

/// The distance in points from each side of a PDF's page to the text of its heading.
const INDENT: f32 = MARGIN + 10.0;

/// The gap in points between two parts of a PDF page's heading that stand side by side.
const COLUMN_GAP: f32 = 12.0;

/// The `y`, in points, of the top of the first line of a PDF page's title. It lies a little inside
/// the margin, because a line of text has blank room above its letters.
const TITLE_TOP: f32 = MARGIN - 3.0;

/// How far in points the middle of a PDF page's footer lies below the top of the bottom margin.
const FOOTER_DROP: f32 = 2.0;

/// On a worksheet, the width in points of the word "Name" together with the line for writing a name
/// on.
const NAME_WIDTH: f32 = 170.0;

/// On a worksheet, the width in points that is left for the word "Name", before the line for
/// writing a name on.
const NAME_LABEL_WIDTH: f32 = 32.0;

/// On a worksheet, the `y` in points of the top of the word "Name".
const NAME_TOP: f32 = MARGIN + 4.0;

/// On a worksheet, the `y` in points of the line for writing a name on.
const NAME_LINE_Y: f32 = MARGIN + 16.0;
const NAME_LINE_WIDTH: f32 = 0.5;

/// The height in points of the two diagrams that explain the rules on a worksheet.
const DIAGRAM_HEIGHT: f32 = 60.0;

/// On a worksheet, the gap in points above the diagrams of the game's rules, and below them.
const RULES_PADDING: f32 = 2.0;

/// The gap between a diagram of the rules and the text on its right.
const DIAGRAM_GAP: f32 = 8.0;

/// The share of the width of a worksheet's heading that the rule of the game takes, with its
/// diagram. The example has the rest.
const RULE_SHARE: f32 = 0.6;

/// The scale of a PDF page's title: the points that its text takes on the page for each pixel of
/// its usual size in a picture.
const TITLE_SCALE: f32 = 1.1;

/// The scale of the text of the game's rules on a worksheet: the points that it takes on the page
/// for each pixel of its usual size in a picture.
const RULE_SCALE: f32 = 0.66;

/// The scale of the text in a PDF page's footer: the points that it takes on the page for each
/// pixel of its usual size in a picture.
const FOOTER_SCALE: f32 = 0.5;

const RULE: &str = "Each number is a hop from the one before: 3 cells along a row or column, or 2 along a diagonal. \
    A hop may pass over anything. From the dot, you can hop to any ring.";
const EXAMPLE: &str = "Example: 3 must be a hop from both 2 and 4. Only one cell is.";

/// What is written round the boards on each page of one part of a PDF: a title, a footer, and
/// perhaps the rules of the game. The default is blank.
#[derive(Clone, Copy, Default)]
pub(super) struct Heading<'a> {
    pub(super) title: &'a str,
    /// Whether the page also has the rules of the game, and a line for a name.
    pub(super) has_rules: bool,
    pub(super) footer: &'a str,
    /// Over pictures for a pen plotter, the colour of their line. The title is then drawn in that
    /// colour, and as outlines.
    pub(super) pen_colour: Option<Color>,
}

impl<'a> Heading<'a> {
    /// A heading that has only a title.
    pub(super) fn titled(title: &'a str) -> Self {
        Self {
            title,
            ..Self::default()
        }
    }

    /// The title, broken into lines that fit a page `page_width` points wide.
    fn title_lines(self, page_width: f32) -> Vec<String> {
        let mut room = page_width - 2.0 * INDENT;
        if self.has_rules {
            room -= NAME_WIDTH + COLUMN_GAP;
        }
        Face::Bold.wrapped(self.title, room / TITLE_SCALE)
    }

    /// Draws the title at the top left of a `page` that is `page_width` points wide.
    fn draw_title(self, page: &mut Page<'_>, page_width: f32) {
        let lines = self.title_lines(page_width);
        let corner = Point::new(INDENT, TITLE_TOP);
        let Some(colour) = self.pen_colour else {
            return write_lines(page, corner, &lines, Face::Bold, TITLE_SCALE);
        };
        page.within(corner, TITLE_SCALE, |page| {
            for (index, line) in lines.iter().enumerate() {
                page.write_outlines(
                    start_of_line(index),
                    Anchor::Start,
                    line,
                    colour,
                    Face::Bold,
                );
            }
        });
    }

    /// The `y`, in points, at which the title ends on a page `page_width` points wide.
    fn title_bottom(self, page_width: f32) -> f32 {
        let mut lines = self.title_lines(page_width).len();
        if self.has_rules {
            // The line for a name takes room even if the title is empty.
            lines = lines.max(1);
        }
        MARGIN + TITLE_SCALE * LINE_HEIGHT * lines as f32
    }

    /// The `y`, in points, at which the title and any rules end on a page `page_width` points wide.
    /// The boards begin there.
    pub(super) fn bottom(self, page_width: f32) -> f32 {
        let rules_height = if self.has_rules {
            DIAGRAM_HEIGHT + 2.0 * RULES_PADDING
        } else {
            0.0
        };
        self.title_bottom(page_width) + rules_height
    }

    /// Draws the heading and the footer on `page`, whose width and height in points are `paper`.
    pub(super) fn draw(self, page: &mut Page<'_>, paper: Point) {
        let right = paper.x - INDENT;
        self.draw_title(page, paper.x);
        if !self.footer.is_empty() {
            let end = Point::new(right, paper.y - MARGIN + FOOTER_DROP);
            page.within(end, FOOTER_SCALE, |page| {
                page.text(Point::ORIGIN, Anchor::End, self.footer, MUTED);
            });
        }
        if self.has_rules {
            draw_name_line(page, right);
            draw_rules(page, self.title_bottom(paper.x) + RULES_PADDING, right);
        }
    }
}

/// Draws the word "Name" at the top of a worksheet's `page`, and after it a line to write on.
/// `right` is the `x` at which that line ends.
fn draw_name_line(page: &mut Page<'_>, right: f32) {
    let left = right - NAME_WIDTH;
    write_lines(
        page,
        Point::new(left, NAME_TOP),
        &["Name".into()],
        Face::Plain,
        RULE_SCALE,
    );
    let from = Point::new(left + NAME_LABEL_WIDTH, NAME_LINE_Y);
    let to = Point::new(right, NAME_LINE_Y);
    page.line(from, to, NAME_LINE_WIDTH, BLACK);
}

/// Draws the rule of the game and an example side by side, each as a diagram and a text. `top` is
/// the `y` at which they begin, and `right` is the `x` that they reach across to.
fn draw_rules(page: &mut Page<'_>, top: f32, right: f32) {
    let example_left = INDENT + RULE_SHARE * (right - INDENT);
    diagrams::draw_hops(page, Point::new(INDENT, top), DIAGRAM_HEIGHT);
    diagrams::draw_example(page, Point::new(example_left, top), DIAGRAM_HEIGHT);

    let mut write_beside = |text: &str, diagram_right: f32, text_right: f32| {
        let room = text_right - diagram_right - DIAGRAM_GAP;
        let lines = Face::Plain.wrapped(text, room / RULE_SCALE);
        let corner = Point::new(diagram_right + DIAGRAM_GAP, top);
        write_lines(page, corner, &lines, Face::Plain, RULE_SCALE);
    };
    // The diagram of the hops is square.
    write_beside(RULE, INDENT + DIAGRAM_HEIGHT, example_left - COLUMN_GAP);
    write_beside(
        EXAMPLE,
        example_left + diagrams::example_width(DIAGRAM_HEIGHT),
        right,
    );
}

/// Writes `lines` of black text, aligned on the left, with their top left at `corner`. `scale` is
/// the points that the text takes on the page for each pixel of its usual size in a picture.
fn write_lines(page: &mut Page<'_>, corner: Point, lines: &[String], face: Face, scale: f32) {
    page.within(corner, scale, |page| {
        for (index, line) in lines.iter().enumerate() {
            page.write(start_of_line(index), Anchor::Start, line, BLACK, face);
        }
    });
}

/// Where line number `index` of a text begins, counted from 0, in pixels from the text's top left.
fn start_of_line(index: usize) -> Point {
    Point::new(0.0, LINE_HEIGHT * (index as f32 + 0.5))
}
