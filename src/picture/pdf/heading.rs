//! What stands round the boards of a page: a title and, on a worksheet, a line for a name, the rule and an example.

use super::book::MARGIN;
use super::page::Page;
use crate::Size;
use crate::base::hop::HOPS;
use crate::picture::canvas::{Anchor, Canvas, Point, Rect};
use crate::picture::font::{Face, LINE_HEIGHT};
use crate::picture::marks;
use crate::picture::palette::{BLACK, MUTED, PAPER};

/// In points, as are the other lengths here.
const LEFT: f32 = MARGIN + 10.0;
const NAME_WIDTH: f32 = 170.0;
const DIAGRAM_HEIGHT: f32 = 60.0;

/// The sizes of texts, in points to a pixel.
const TITLE_SCALE: f32 = 1.1;
const RULE_SCALE: f32 = 0.66;
const FOOTER_SCALE: f32 = 0.5;

const RULE: &str = "Each number is a hop from the one before: 3 cells along a row or column, or 2 along a diagonal. \
    A hop may pass over anything. From the dot, you can hop to any ring.";
const EXAMPLE: &str = "Example: 3 must be a hop from both 2 and 4. Only one cell is.";

/// The example's board, and the row and column of each of its steps. The third is the one to be found.
const EXAMPLE_SIZE: Size = Size { rows: 4, cols: 5 };
const EXAMPLE_PATH: [(i32, i32); 4] = [(0, 0), (3, 0), (1, 2), (3, 4)];

#[derive(Clone, Copy, Default)]
pub(super) struct Heading<'a> {
    pub(super) title: &'a str,
    pub(super) has_rules: bool,
    pub(super) footer: &'a str,
}

impl Heading<'_> {
    fn title_lines(self, page_width: f32) -> Vec<String> {
        let room = page_width
            - 2.0 * LEFT
            - if self.has_rules {
                NAME_WIDTH + 12.0
            } else {
                0.0
            };
        Face::Bold.wrapped(self.title, room / TITLE_SCALE)
    }

    fn title_bottom(self, page_width: f32) -> f32 {
        MARGIN
            + TITLE_SCALE
                * LINE_HEIGHT
                * self
                    .title_lines(page_width)
                    .len()
                    .max(self.has_rules.into()) as f32
    }

    /// How far down the page it reaches.
    pub(super) fn bottom(self, page_width: f32) -> f32 {
        self.title_bottom(page_width)
            + if self.has_rules {
                DIAGRAM_HEIGHT + 4.0
            } else {
                0.0
            }
    }

    pub(super) fn draw(self, page: &mut Page<'_>, paper: Point) {
        write(
            page,
            Point {
                x: LEFT,
                y: MARGIN - 3.0,
            },
            &self.title_lines(paper.x),
            Face::Bold,
            TITLE_SCALE,
        );
        if !self.footer.is_empty() {
            let place = Point {
                x: paper.x - LEFT,
                y: paper.y - MARGIN + 2.0,
            };
            page.within(place, FOOTER_SCALE, |page| {
                page.text(Point::ORIGIN, Anchor::End, self.footer, MUTED)
            });
        }
        if !self.has_rules {
            return;
        }
        let (right, top) = (paper.x - LEFT, self.title_bottom(paper.x) + 2.0);
        write(
            page,
            Point {
                x: right - NAME_WIDTH,
                y: MARGIN + 4.0,
            },
            &["Name".into()],
            Face::Plain,
            RULE_SCALE,
        );
        let on_line = |x: f32| Point {
            x,
            y: MARGIN + 16.0,
        };
        page.line(
            on_line(right - NAME_WIDTH + 32.0),
            on_line(right),
            0.5,
            BLACK,
        );

        let example_left = LEFT + 0.6 * (right - LEFT);
        page.within(
            Point { x: LEFT, y: top },
            DIAGRAM_HEIGHT / (7.0 * CELL),
            draw_hops,
        );
        page.within(
            Point {
                x: example_left,
                y: top,
            },
            DIAGRAM_HEIGHT / (EXAMPLE_SIZE.rows as f32 * CELL),
            draw_example,
        );
        let example_width = DIAGRAM_HEIGHT * EXAMPLE_SIZE.cols as f32 / EXAMPLE_SIZE.rows as f32;
        for (text, left, right) in [
            (RULE, LEFT + DIAGRAM_HEIGHT, example_left - 12.0),
            (EXAMPLE, example_left + example_width, right),
        ] {
            let lines = Face::Plain.wrapped(text, (right - left - 8.0) / RULE_SCALE);
            write(
                page,
                Point {
                    x: left + 8.0,
                    y: top,
                },
                &lines,
                Face::Plain,
                RULE_SCALE,
            );
        }
    }
}

fn write(page: &mut Page<'_>, corner: Point, lines: &[String], face: Face, scale: f32) {
    page.within(corner, scale, |page| {
        for (index, line) in lines.iter().enumerate() {
            page.write(
                Point {
                    x: 0.0,
                    y: LINE_HEIGHT * (index as f32 + 0.5),
                },
                Anchor::Start,
                line,
                BLACK,
                face,
            );
        }
    });
}

/// The side of a diagram's cell, in its own pixels.
const CELL: f32 = 24.0;

fn cell(row: i32, col: i32) -> Rect {
    Rect {
        x: CELL * col as f32,
        y: CELL * row as f32,
        width: CELL,
        height: CELL,
    }
}

fn draw_cells(page: &mut Page<'_>, size: Size) {
    size.iter()
        .for_each(|at| page.outline(cell(at.y as i32, at.x as i32), 0.0, 0.8, MUTED));
}

/// The eight hops from the middle of seven cells a side.
fn draw_hops(page: &mut Page<'_>) {
    draw_cells(page, Size { rows: 7, cols: 7 });
    let middle = cell(3, 3);
    page.fill(middle.inset(4.0), 8.0, BLACK);
    for (down, right) in HOPS {
        let (from, landing) = (middle.centre(), cell(3 + down, 3 + right));
        page.line(from, from.towards(landing.centre(), 0.88, 0.0), 1.5, BLACK);
        page.outline(landing.inset(5.0), 7.0, 2.4, BLACK);
    }
}

fn draw_example(page: &mut Page<'_>) {
    draw_cells(page, EXAMPLE_SIZE);
    let cells = EXAMPLE_PATH.map(|(row, col)| cell(row, col));
    for [from, to] in cells.array_windows().map(|hop| hop.map(Rect::centre)) {
        page.line(from, to, 1.0, MUTED);
        page.arrow(from, to, 8.0, BLACK);
    }
    for (step, rect) in (1..).zip(cells) {
        page.fill(rect.inset(3.0), 9.0, PAPER);
        marks::number(
            page,
            rect.centre(),
            step,
            PAPER,
            if step == 3 { Face::Plain } else { Face::Bold },
            false,
        );
    }
    page.outline(cells[2].inset(2.0), 10.0, 1.2, BLACK);
}
