//! What is drawn on cells: hops, doors, numbers and rings.

use colorous::Color;

use super::canvas::{Anchor, Canvas, Point, Rect};
use super::font::{DIGIT_WIDTH, Face};
use super::palette::{PAPER, ink_on};

/// The widths of the lines.
pub(super) const HOP_WIDTH: f32 = 1.3;
pub(super) const DOOR_WIDTH: f32 = 4.0;

/// A hop between the centres of two cells, with its arrow some way `along`.
pub(super) fn hop(
    canvas: &mut impl Canvas,
    [from, to]: [Point; 2],
    along: f32,
    width: f32,
    colour: Color,
) {
    let arrow = 4.4 + 2.4 * width;
    canvas.arc(from, to, bend(from, to), width, colour);
    canvas.arrow(
        on_hop([from, to], along - 0.01),
        on_hop([from, to], along + 0.01),
        arrow,
        colour,
    );
}

pub(super) fn on_hop([from, to]: [Point; 2], along: f32) -> Point {
    from.towards(to, along, 4.0 * bend(from, to) * along * (1.0 - along))
}

/// A hop bends, so as not to hide behind the numbers that it passes over.
fn bend(from: Point, to: Point) -> f32 {
    if from.x == to.x || from.y == to.y {
        0.14
    } else {
        0.2
    }
}

/// A number on a ground of some colour. If it `is_over_lines`, it brings a patch of that ground.
pub(super) fn number(
    canvas: &mut impl Canvas,
    centre: Point,
    number: u64,
    ground: Color,
    face: Face,
    is_over_lines: bool,
) {
    let text = number.to_string();
    if is_over_lines {
        let width = DIGIT_WIDTH * text.len().max(2) as f32 + 6.0;
        canvas.fill(
            Rect {
                x: centre.x - width / 2.0,
                y: centre.y - 11.0,
                width,
                height: 22.0,
            },
            11.0,
            ground,
        );
    }
    canvas.write(centre, Anchor::Middle, &text, ink_on(ground), face);
}

/// It has a pale edge, so that it shows on any colour.
pub(super) fn ring(canvas: &mut impl Canvas, rect: Rect, corner: f32, width: f32, colour: Color) {
    canvas.outline(rect, corner, width + 2.5, PAPER);
    canvas.outline(rect, corner, width, colour);
}
