//! The marks that several kinds of picture draw on cells: hops, numbers, rings and crosses.
//!
//! Lengths are in pixels. A mark that must show on any colour is drawn twice: first wider and in
//! white, and then in its own colour.

use colorous::Color;

use super::canvas::{Anchor, Canvas};
use super::font::{DIGIT_WIDTH, Face};
use super::geometry::{Point, Rect};
use super::palette::{PAPER, ink_on};

/// The width of the line for a hop within a block.
pub(super) const HOP_WIDTH: f32 = 1.3;

/// The width of the line for a door, which is a hop between blocks.
pub(super) const DOOR_WIDTH: f32 = 4.0;

/// The fraction of the way along a line at which its middle lies.
pub(super) const HALFWAY: f32 = 0.5;

/// The gap left on each side of a coloured cell, which sets it off from its neighbours.
pub(super) const CELL_GAP: f32 = 1.0;

/// The radius of the corners of a coloured cell, and of an outline round such cells.
pub(super) const CELL_RADIUS: f32 = 3.0;

/// How far inside its cell's edge a ring round the cell's number lies, in pixels.
pub(super) const RING_INSET: f32 = 4.0;

/// The radius of the corners of a ring round a cell's number.
pub(super) const RING_RADIUS: f32 = 6.0;

/// The usual width of the line of a ring round a cell's number.
pub(super) const RING_WIDTH: f32 = 2.5;

/// A ring round a cell is drawn over a white line, so that it shows on any colour. That line is
/// this many pixels wider than the ring's.
const RING_EDGE: f32 = 2.5;

/// The fixed part of the length of a hop's arrowhead, in pixels. The rest grows with the width of
/// the hop's line.
const ARROW_LENGTH: f32 = 4.4;

/// How much longer a hop's arrowhead is for each pixel of the line's width.
const ARROW_LENGTH_PER_WIDTH: f32 = 2.4;

/// To aim the arrowhead on a hop's bent line, the line's direction is measured from this fraction
/// of the hop before the arrowhead to the same fraction after it.
const TANGENT_REACH: f32 = 0.01;

/// How far the middle of a hop along a row or column is bent aside, as a share of its length.
const STRAIGHT_BEND: f32 = 0.14;

/// How far the middle of a diagonal hop is bent aside, as a share of its length.
const DIAGONAL_BEND: f32 = 0.2;

/// The height in pixels of the round-ended patch of colour that hides any lines behind a cell's
/// number.
const PATCH_HEIGHT: f32 = 22.0;

/// How much wider the patch behind a number is than the number's digits.
const PATCH_PADDING: f32 = 6.0;

/// The patch of colour that hides any lines behind a cell's number is at least wide enough for this
/// many digits.
const MIN_PATCH_DIGITS: usize = 2;

/// The width of the lines of a cross, and of the dashes of a crossed-out hop.
const CROSS_WIDTH: f32 = 3.5;

/// The width of the white lines under those of a cross.
const CROSS_EDGE_WIDTH: f32 = 7.0;

/// How far the cross on a crossed-out hop reaches from its centre, along the hop and across it.
const CROSS_REACH: f32 = 7.0;

/// The longest distance from the start of one dash of a crossed-out hop to the start of the next.
const DASH_PITCH: f32 = 13.0;

/// In the dashed line that a picture draws for a faulty or losing move, the share of the distance
/// from one dash to the next that the dash itself takes.
const DASH_SHARE: f32 = 0.45;

/// The length in pixels above which the slanting line of a crossed-out move is assumed to pass over
/// a cell. Its cross is then moved from the middle of the line, where it would cover that cell's
/// number.
const MIN_DIAGONAL_HOP: f32 = 100.0;

/// The fraction of the way along a crossed-out diagonal hop at which its cross lies. It is not a
/// half, because the cross would then cover the number of the cell that the hop passes over.
const DIAGONAL_CROSS_ALONG: f32 = 0.25;

/// Draws a hop as a bent line between two `ends`, the centres of its cells. Its arrowhead lies the
/// fraction `arrow_along` of the way.
pub(super) fn hop(
    canvas: &mut impl Canvas,
    ends: [Point; 2],
    arrow_along: f32,
    width: f32,
    colour: Color,
) {
    let [from, to] = ends;
    canvas.arc(from, to, bend(from, to), width, colour);
    let behind = on_hop(ends, arrow_along - TANGENT_REACH);
    let ahead = on_hop(ends, arrow_along + TANGENT_REACH);
    let length = ARROW_LENGTH + ARROW_LENGTH_PER_WIDTH * width;
    canvas.arrow(behind, ahead, length, colour);
}

/// The point that lies the fraction `along` of the way along the bent line of a hop.
pub(super) fn on_hop([from, to]: [Point; 2], along: f32) -> Point {
    from.along_arc(to, bend(from, to), along)
}

/// How far the middle of the hop between two points is bent aside, as a share of the hop's length.
/// A hop is drawn bent so that the numbers in the cells between its ends do not hide it.
fn bend(from: Point, to: Point) -> f32 {
    if from.x == to.x || from.y == to.y {
        STRAIGHT_BEND
    } else {
        DIAGONAL_BEND
    }
}

/// What is drawn behind a cell's number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Backing {
    None,
    /// A patch of the cell's colour, which hides any lines that pass under the number.
    Patch,
}

/// Writes `number` at `centre`, in black or white, whichever reads better on the colour `ground`.
pub(super) fn number(
    canvas: &mut impl Canvas,
    centre: Point,
    number: u64,
    ground: Color,
    face: Face,
    backing: Backing,
) {
    let text = number.to_string();
    if backing == Backing::Patch {
        let width = DIGIT_WIDTH * text.len().max(MIN_PATCH_DIGITS) as f32 + PATCH_PADDING;
        let radius = PATCH_HEIGHT / 2.0;
        let patch = Rect::new(
            centre.x - width / 2.0,
            centre.y - radius,
            width,
            PATCH_HEIGHT,
        );
        canvas.fill(patch, radius, ground);
    }
    canvas.write(centre, Anchor::Middle, &text, ink_on(ground), face);
}

/// Outlines `rect` in `colour`, over a wider white line so that the outline shows on any
/// background.
pub(super) fn ring(canvas: &mut impl Canvas, rect: Rect, radius: f32, width: f32, colour: Color) {
    canvas.outline(rect, radius, width + RING_EDGE, PAPER);
    canvas.outline(rect, radius, width, colour);
}

/// Draws the two diagonals of `rect` as a cross.
pub(super) fn cross(canvas: &mut impl Canvas, rect: Rect, colour: Color) {
    let [top_left, top_right, bottom_right, bottom_left] = rect.corners();
    let diagonals = [[top_left, bottom_right], [top_right, bottom_left]];
    edged_lines(canvas, &diagonals, colour);
}

/// Draws a faulty or losing move as a straight dashed line with a cross on it, which no legal hop
/// or door looks like.
pub(super) fn crossed_out_hop(canvas: &mut impl Canvas, from: Point, to: Point, colour: Color) {
    let length = from.distance_to(to).max(1.0);
    let dashes = (length / DASH_PITCH).ceil();
    let mut lines = Vec::new();
    for dash in 0..dashes as u32 {
        let start = from.towards(to, dash as f32 / dashes, 0.0);
        let end = from.towards(to, (dash as f32 + DASH_SHARE) / dashes, 0.0);
        lines.push([start, end]);
    }

    let is_diagonal_hop = from.x != to.x && from.y != to.y && length > MIN_DIAGONAL_HOP;
    let along = if is_diagonal_hop {
        DIAGONAL_CROSS_ALONG
    } else {
        HALFWAY
    };
    let reach = CROSS_REACH / length;
    for aside in [reach, -reach] {
        let start = from.towards(to, along - reach, aside);
        let end = from.towards(to, along + reach, -aside);
        lines.push([start, end]);
    }
    lines.retain(|[start, end]| start != end);
    edged_lines(canvas, &lines, colour);
}

/// Draws straight `lines` in `colour`, each given by its two ends. Wider white lines go underneath,
/// so that they show on any background.
fn edged_lines(canvas: &mut impl Canvas, lines: &[[Point; 2]], colour: Color) {
    for &[from, to] in lines {
        canvas.line(from, to, CROSS_EDGE_WIDTH, PAPER);
    }
    for &[from, to] in lines {
        canvas.line(from, to, CROSS_WIDTH, colour);
    }
}
