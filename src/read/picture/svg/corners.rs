//! Counts the corners that usvg gives a shape, before it makes them.
//!
//! usvg turns an arc into curves that stray from it by at most a tenth of a unit. So an arc with a
//! vast radius takes a few bytes to write, and becomes millions of curves.

use svgtypes::{Length, PathParser, PathSegment};

use super::style::Property;

/// The most corners of a rectangle, a circle or a line, besides those of vast arcs.
const PLAIN_CORNERS: usize = 4;

/// The fewest bytes that one corner of a polygon takes, as in `-1-1`.
const BYTES_PER_POINT: usize = 4;

/// About the most corners that a shape with `properties` has.
pub(super) fn count(properties: &[Property]) -> usize {
    let corners_from = |property: &Property| match property.name {
        "d" => of_path(property.value),
        "points" => property.value.len() / BYTES_PER_POINT,
        "r" | "rx" | "ry" => {
            let radius = property.value.parse::<Length>();
            radius.map_or(0, |radius| of_circle(radius.number))
        }
        _ => 0,
    };
    let counts = properties.iter().map(corners_from);
    counts.fold(PLAIN_CORNERS, usize::saturating_add)
}

/// About the most corners of the path whose `d` attribute is `data`.
fn of_path(data: &str) -> usize {
    let mut corners = 0_usize;
    // A bound on how far from the origin the path has been.
    let mut reach = 0.0_f64;
    for segment in PathParser::from(data).map_while(Result::ok) {
        let distance = distance_of_end(segment);
        if segment.is_abs() {
            reach = reach.max(distance);
        } else {
            reach += distance;
        }
        let mut added = 1;
        if let PathSegment::EllipticalArc { rx, ry, .. } = segment {
            let shorter = rx.abs().min(ry.abs());
            let longer = rx.abs().max(ry.abs());
            // An ellipse that is too small to join the arc's ends is enlarged until it does.
            if shorter > 0.0 {
                added = of_circle(longer * (reach / shorter).max(1.0));
            }
        }
        corners = corners.saturating_add(added);
    }
    corners
}

/// A bound on the distance of the end of `segment` from the point that it is measured from.
fn distance_of_end(segment: PathSegment) -> f64 {
    use PathSegment::*;
    match segment {
        MoveTo { x, y, .. }
        | LineTo { x, y, .. }
        | CurveTo { x, y, .. }
        | SmoothCurveTo { x, y, .. }
        | Quadratic { x, y, .. }
        | SmoothQuadratic { x, y, .. }
        | EllipticalArc { x, y, .. } => x.abs() + y.abs(),
        HorizontalLineTo { x, .. } => x.abs(),
        VerticalLineTo { y, .. } => y.abs(),
        ClosePath { .. } => 0.0,
    }
}

/// The curves in a whole circle of `radius`, by the formula of kurbo, which usvg calls.
fn of_circle(radius: f64) -> usize {
    const CURVES_PER_SIXTH_ROOT: f64 = 1.5;
    (CURVES_PER_SIXTH_ROOT * radius.abs().powf(1.0 / 6.0)).ceil() as usize
}
