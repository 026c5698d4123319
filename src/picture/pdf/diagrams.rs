//! The two small diagrams that explain the game on a worksheet: the eight hops from a cell, and an
//! example of finding a number. Each is drawn in pixels of its own, and then scaled to the page.

use super::page::Page;
use crate::Size;
use crate::base::hop::HOPS;
use crate::picture::canvas::{Canvas, SQUARE};
use crate::picture::font::Face;
use crate::picture::geometry::{Point, Rect};
use crate::picture::marks::{self, Backing};
use crate::picture::palette::{BLACK, MUTED, PAPER};

/// The side of a cell in a worksheet's diagrams of the game's rule, in the diagram's own pixels.
const CELL_SIDE: f32 = 24.0;
const CELL_LINE_WIDTH: f32 = 0.8;

/// The size of the board in a worksheet's diagram of the eight hops. It just holds them all, from
/// its middle cell.
const HOPS_SIZE: Size = Size { rows: 7, cols: 7 };

/// The row, and also the column, of the middle cell in a worksheet's diagram of the eight hops.
const MIDDLE: i32 = 3;

/// In a worksheet's diagram of the eight hops, the radius of the dot from which they start.
const DOT_RADIUS: f32 = 8.0;

/// In a worksheet's diagram of the eight hops, the radius of the ring on which each lands.
const LANDING_RADIUS: f32 = 7.0;
const LANDING_LINE_WIDTH: f32 = 2.4;

/// In a worksheet's diagram of the eight hops, the fraction of the way to its landing cell's centre
/// at which each line stops.
const HOP_REACH: f32 = 0.88;
const HOP_LINE_WIDTH: f32 = 1.5;

/// The size of the board in a worksheet's example of finding a number.
const EXAMPLE_SIZE: Size = Size { rows: 4, cols: 5 };

/// The row and column, from 0, of each step of the worksheet's example.
const EXAMPLE_PATH: [(i32, i32); 4] = [(0, 0), (3, 0), (1, 2), (3, 4)];

/// The step that the worked example at the top of a worksheet shows how to find. The example's
/// other steps are given.
const FOUND_STEP: usize = 3;

const EXAMPLE_LINE_WIDTH: f32 = 1.0;
const EXAMPLE_ARROW_LENGTH: f32 = 8.0;

/// In a worksheet's example, the radius of the white disc that hides the lines behind each number.
const DISC_RADIUS: f32 = 9.0;

/// In a worksheet's example, the radius of the ring round the step that is found.
const FOUND_RADIUS: f32 = 10.0;
const FOUND_LINE_WIDTH: f32 = 1.2;

/// Draws the diagram of the eight hops from a cell, `height` points high, with its top left at
/// `corner`.
pub(super) fn draw_hops(page: &mut Page<'_>, corner: Point, height: f32) {
    page.within(corner, scale_for(HOPS_SIZE, height), |page| {
        draw_cells(page, HOPS_SIZE);
        let from = cell_rect(MIDDLE, MIDDLE).centre();
        page.fill(Rect::around(from, DOT_RADIUS), DOT_RADIUS, BLACK);
        for (down, right) in HOPS {
            let landing = cell_rect(MIDDLE + down, MIDDLE + right).centre();
            page.line(
                from,
                from.towards(landing, HOP_REACH, 0.0),
                HOP_LINE_WIDTH,
                BLACK,
            );
            let ring = Rect::around(landing, LANDING_RADIUS);
            page.outline(ring, LANDING_RADIUS, LANDING_LINE_WIDTH, BLACK);
        }
    });
}

/// Draws the example of finding a step between two given ones, `height` points high, with its top
/// left at `corner`.
pub(super) fn draw_example(page: &mut Page<'_>, corner: Point, height: f32) {
    let centres = EXAMPLE_PATH.map(|(row, col)| cell_rect(row, col).centre());
    page.within(corner, scale_for(EXAMPLE_SIZE, height), |page| {
        draw_cells(page, EXAMPLE_SIZE);
        for &[from, to] in centres.array_windows() {
            page.line(from, to, EXAMPLE_LINE_WIDTH, MUTED);
            page.arrow(from, to, EXAMPLE_ARROW_LENGTH, BLACK);
        }
        for (step, centre) in (1..).zip(centres) {
            page.fill(Rect::around(centre, DISC_RADIUS), DISC_RADIUS, PAPER);
            let face = if step == FOUND_STEP {
                Face::Plain
            } else {
                Face::Bold
            };
            marks::number(page, centre, step as u64, PAPER, face, Backing::None);
        }
        let ring = Rect::around(centres[FOUND_STEP - 1], FOUND_RADIUS);
        page.outline(ring, FOUND_RADIUS, FOUND_LINE_WIDTH, BLACK);
    });
}

/// The width of a worksheet's example diagram when it is drawn `height` high.
pub(super) fn example_width(height: f32) -> f32 {
    height * EXAMPLE_SIZE.cols as f32 / EXAMPLE_SIZE.rows as f32
}

/// The scale, in points to a pixel, at which a worksheet's diagram of a board of `size` is `height`
/// points high.
fn scale_for(size: Size, height: f32) -> f32 {
    height / (size.rows as f32 * CELL_SIDE)
}

/// The rectangle of the cell at `row` and `col`, from 0, in a worksheet's diagram of the rules.
fn cell_rect(row: i32, col: i32) -> Rect {
    Rect::new(
        CELL_SIDE * col as f32,
        CELL_SIDE * row as f32,
        CELL_SIDE,
        CELL_SIDE,
    )
}

/// Outlines every cell of a diagram's board of `size`.
fn draw_cells(page: &mut Page<'_>, size: Size) {
    for cell in size.iter() {
        let rect = cell_rect(cell.y as i32, cell.x as i32);
        page.outline(rect, SQUARE, CELL_LINE_WIDTH, MUTED);
    }
}
