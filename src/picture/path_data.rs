//! Writes segments as the data of an SVG `path` element, in as few bytes as it plainly can.
//!
//! A tour's line may have millions of segments. So each is written relative to the one before, by
//! the shortest command that draws it. The numbers are whole or halves, so no error builds up.
//!
//! ```text
//! M0 0h3l2 2v3z               straight hops
//! M1.5 0q1.5 0 2.5 1t1 2.5    rounded corners
//! ```

use std::fmt::Write;

use super::geometry::Point;
use super::outline::Segment;

/// The number of segments on each line of an SVG's source, in a long path. Editors cope badly with
/// one huge line.
const SEGMENTS_PER_LINE: usize = 40;

/// Appends to `svg` the value of the attribute `d` for a path of `segments`.
pub(super) fn write(segments: impl Iterator<Item = Segment>, svg: &mut String) {
    let mut pen = Point::ORIGIN;
    // The control point that the command `t` would imply, if the last segment was a curve.
    let mut smooth_control = None;
    for (index, segment) in segments.enumerate() {
        let is_line_full = index > 0 && index.is_multiple_of(SEGMENTS_PER_LINE);
        if is_line_full {
            svg.push('\n');
        }
        match segment {
            Segment::Move(to) => {
                add_command(svg, 'M', &[to.x, to.y]);
                pen = to;
            }
            Segment::Line(to) => {
                add_line(svg, to.x - pen.x, to.y - pen.y);
                pen = to;
            }
            Segment::Curve { control, to } => {
                let offsets = [
                    control.x - pen.x,
                    control.y - pen.y,
                    to.x - pen.x,
                    to.y - pen.y,
                ];
                if smooth_control == Some(control) {
                    add_command(svg, 't', &offsets[2..]);
                } else {
                    add_command(svg, 'q', &offsets);
                }
                pen = to;
            }
            Segment::Close => svg.push('z'),
        }
        smooth_control = match segment {
            Segment::Curve { control, to } => Some(control.towards(to, 2.0, 0.0)),
            _ => None,
        };
    }
}

/// Appends to `svg` the shortest command of path data for a straight line that goes this far
/// `right` and `down`.
fn add_line(svg: &mut String, right: f32, down: f32) {
    if down == 0.0 {
        add_command(svg, 'h', &[right]);
    } else if right == 0.0 {
        add_command(svg, 'v', &[down]);
    } else {
        add_command(svg, 'l', &[right, down]);
    }
}

/// Appends to `svg` one command of path data: its `letter`, and then its `numbers`.
fn add_command(svg: &mut String, letter: char, numbers: &[f32]) {
    svg.push(letter);
    for (index, number) in numbers.iter().enumerate() {
        // A minus sign is enough to part two numbers.
        if index > 0 && number.is_sign_positive() {
            svg.push(' ');
        }
        write!(svg, "{number}").expect("a string takes any text");
    }
}
