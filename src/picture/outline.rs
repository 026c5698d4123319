//! [`Segment`]: the pieces of which a tour's line, and the outline of a letter, are made.
//!
//! In the style `curve`, the line leaves each hop at its middle, and bends towards the next hop
//! along a parabola whose control point is the cell between them:
//!
//! ```text
//! a ------ m - . _   b          a, b and c are cells
//!                 `. |          m and n are the middles of the hops
//!                   \|
//!                    n
//!                    |
//!                    c
//! ```
//!
//! Straight hops often lie on top of each other. Rounding parts them wherever the line turns.

use super::geometry::Point;
use crate::Cell;

/// One step in tracing a line or an outline. Each begins where the one before it ended.
#[derive(Clone, Copy)]
pub(crate) enum Segment {
    /// Lifts the pen, and begins a new part at this point.
    Move(Point),
    /// A straight line to this point.
    Line(Point),
    /// A parabola that sets off towards `control`, and arrives at `to` from there.
    Curve { control: Point, to: Point },
    /// A straight line back to where this part began. If the pen is there already, it only joins
    /// the two ends, and a part with no other segment shows as a dot.
    Close,
}

/// The centre of `cell`, in a drawing whose unit is a cell, and whose origin is the centre of the
/// top left cell.
fn centre(cell: Cell) -> Point {
    Point::new(cell.x as f32, cell.y as f32)
}

/// The middle of the hop between two cells, measured as their [`centre`]s are.
fn middle(from: Cell, to: Cell) -> Point {
    centre(from).towards(centre(to), 0.5, 0.0)
}

/// Straight lines through the centres of `cells`, of which there must be at least one. If
/// `is_closed`, the last leads back to the first. The unit is a cell.
pub(super) fn straight(cells: &[Cell], is_closed: bool) -> impl Iterator<Item = Segment> {
    let lines = cells[1..].iter().map(|&cell| Segment::Line(centre(cell)));
    let ending = (is_closed || cells.len() == 1).then_some(Segment::Close);
    let beginning = [Segment::Move(centre(cells[0]))];
    beginning.into_iter().chain(lines).chain(ending)
}

/// The line through `cells` with its corners rounded. There must be at least three. If
/// `is_closed`, the line is a smooth loop, and otherwise it runs from the centre of the first cell
/// to that of the last. The unit is a cell.
pub(super) fn rounded(cells: &[Cell], is_closed: bool) -> impl Iterator<Item = Segment> {
    let first = cells[0];
    let last = cells[cells.len() - 1];
    let corner = |cell: Cell, next: Cell| Segment::Curve {
        control: centre(cell),
        to: middle(cell, next),
    };
    let (beginning, ending) = if is_closed {
        (
            [Segment::Move(middle(last, first)), corner(first, cells[1])],
            vec![corner(last, first), Segment::Close],
        )
    } else {
        (
            [
                Segment::Move(centre(first)),
                Segment::Line(middle(first, cells[1])),
            ],
            vec![Segment::Line(centre(last))],
        )
    };
    let inner_hops = cells[1..].array_windows();
    let inner_corners = inner_hops.map(move |&[cell, next]| corner(cell, next));
    beginning.into_iter().chain(inner_corners).chain(ending)
}
