//! Finds a few rectangles by which the snake leads from any block to any other.
//!
//! Between two corners of a rectangle the route is known. Otherwise the rectangle is cut in two,
//! next to one of the ends, and the snake crosses the cut at the edge. That gives each half a
//! corner for an end, so a few cuts finish the job whatever the size of the board:
//!
//! ```text
//!  3  4  5 |  6  8      From 0 to 14. The first cut goes under the start. The top
//!  2  1  0 |  7  9      half is cut again beside it, and then every part runs from
//! ---------------       corner to corner.
//! 14 13 12   11 10
//! ```
//!
//! A single line can only be taken from end to end. If no cuts avoid that, the blocks that lie
//! beyond the start or the end are left out as *arms*, for the linker to splice in.

use super::Rectangle;
use crate::compose::Block;

/// The deepest that cuts within cuts are nested, when a rectangle is cut up for a snake between two
/// blocks. No pair of blocks needs more.
const MAX_NESTING: u32 = 3;

/// A rectangle of blocks, and how the snake goes through it from the rectangle's corner.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    /// The snake takes the rectangle line by line, back and forth.
    Plain(Rectangle),
    /// The rectangle has two lines, and the snake takes a block of each in turn. It ends at the
    /// opposite corner.
    Zigzag(Rectangle),
}

impl Part {
    #[inline]
    pub(super) fn rect(self) -> Rectangle {
        let (Self::Plain(rect) | Self::Zigzag(rect)) = self;
        rect
    }
}

/// How the snake ordering covers some blocks: the rectangles that it takes in turn, and the lines
/// of blocks that it leaves to be spliced in.
pub(super) struct Route {
    /// The rectangles that the snake takes, in order. Some may be empty.
    pub(super) parts: Vec<Part>,
    /// The lines of blocks that the snake leaves out, for the linker to splice in.
    pub(super) arms: Vec<Rectangle>,
}

impl Route {
    pub(super) fn without_arms(parts: Vec<Part>) -> Self {
        Self {
            parts,
            arms: Vec::new(),
        }
    }

    /// The snake's route that takes this route and then `next`.
    fn followed_by(mut self, next: Self) -> Self {
        self.parts.extend(next.parts);
        self.arms.extend(next.arms);
        self
    }
}

/// One of the two ends of a line of blocks, in a rectangle that the snake takes line by line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineEnd {
    /// The end on the same side as the rectangle's corner.
    Near,
    /// The end on the side away from the rectangle's corner.
    Far,
}

/// The snake's route through all of `rect` from block `first` to block `last`. A route that leaves
/// no blocks to be spliced in is preferred, and after that one whose cuts of `rect` are nested
/// least deeply. Returns `None` if no route is found.
pub(super) fn join(rect: Rectangle, first: Block, last: Block) -> Option<Route> {
    let least_nested = |hosts: &[Block]| {
        (0..=MAX_NESTING).find_map(|nesting| route_through(rect, first, last, nesting, hosts))
    };
    least_nested(&[]).or_else(|| least_nested(&[first, last]))
}

/// A route for the snake through all of `rect`, from block `from` to block `to`, with cuts of
/// `rect` nested at most `nesting` deep. Arms, the lines of blocks left to be spliced in, may grow
/// only from the blocks `hosts`. Returns `None` if no such route is found.
fn route_through(
    rect: Rectangle,
    from: Block,
    to: Block,
    nesting: u32,
    hosts: &[Block],
) -> Option<Route> {
    if rect.length == 1 || rect.depth == 1 {
        let route = along_line(rect, from, to);
        let is_allowed = route.arms.iter().all(|arm| hosts.contains(&arm.host()));
        return if is_allowed { Some(route) } else { None };
    }
    if let Some(parts) = between_corners(rect, from, to) {
        return Some(Route::without_arms(parts));
    }
    if nesting == 0 {
        return None;
    }
    rect.views()
        .find_map(|view| route_across_cut(view, from, to, nesting - 1, hosts))
}

/// A route for the snake through all of `rect`, from block `from` to block `to`, that cuts `rect`
/// in two between two of its lines. The route covers the half with `from`, crosses the cut at the
/// first block of a line, and then covers the half with `to`. Returns `None` if none of the few
/// cuts that are tried gives a route, as when the line of `to` is not after that of `from`.
///
/// Within each half, cuts may be nested `nesting` deep. Arms, the lines of blocks left to be
/// spliced in, may grow only from the blocks `hosts`.
fn route_across_cut(
    rect: Rectangle,
    from: Block,
    to: Block,
    nesting: u32,
    hosts: &[Block],
) -> Option<Route> {
    let from_line = rect.offset_of(from)?.across;
    let to_line = rect.offset_of(to)?.across;
    // A cut is given as the number of the first line after it.
    let cuts = [
        from_line + 1,
        from_line + 2,
        to_line,
        to_line.saturating_sub(1),
    ];
    // The snake lands on the first block of that line. Between lines of two blocks it may also
    // cross by a corner door, and land on the second.
    let landings = if rect.length == 2 { 0..2 } else { 0..1 };
    for cut in cuts {
        if cut <= from_line || cut > to_line {
            continue;
        }
        let first_half = rect.lines(0..cut);
        let second_half = rect.lines(cut..rect.depth);
        let before_cut = rect.block(0, cut - 1);
        let Some(first_route) = route_through(first_half, from, before_cut, nesting, hosts) else {
            continue;
        };
        for landing in landings.clone() {
            let after_cut = rect.block(landing, cut);
            if let Some(second_route) = route_through(second_half, after_cut, to, nesting, hosts) {
                return Some(first_route.followed_by(second_route));
            }
        }
    }
    None
}

/// The snake's straight route from block `from` to block `to` in `rect`, which is one block thick.
/// The blocks that lie beyond those two become arms: lines of blocks for the linker to splice in.
pub(super) fn along_line(rect: Rectangle, from: Block, to: Block) -> Route {
    let index_in = |line: Rectangle, block: Block| line.offset_of(block).map_or(0, |at| at.along);
    let mut line = rect;
    if line.depth != 1 {
        line = line.transposed();
    }
    if index_in(line, from) > index_in(line, to) {
        line = line.mirrored();
    }
    let first = index_in(line, from);
    let last = index_in(line, to);
    let before_first = line.part(0..first, 0..1).mirrored();
    let after_last = line.part(last + 1..line.length, 0..1);
    Route {
        parts: vec![Part::Plain(line.part(first..last + 1, 0..1))],
        arms: [before_first, after_last]
            .into_iter()
            .filter(|arm| arm.len() > 0)
            .collect(),
    }
}

/// The rectangles, in order, that make up a snake through all of `rect` from block `from` to block
/// `to`, or `None` unless those are two different corners. The snake's lines run along the board's
/// rows, as output does.
fn between_corners(rect: Rectangle, from: Block, to: Block) -> Option<Vec<Part>> {
    let view = rect
        .views()
        .find(|view| view.block(0, 0) == from && view.along.is_sideways())?;
    let target = view.offset_of(to)?;
    let line_end = if target.along == view.length - 1 {
        LineEnd::Far
    } else if target.along == 0 {
        LineEnd::Near
    } else {
        return None;
    };
    if target.across == view.depth - 1 {
        return Some(to_last_line(view, line_end));
    }
    if target.across != 0 || line_end == LineEnd::Near {
        return None;
    }
    // Both corners lie in the first line: go down the first column, and come back up the rest.
    let first_column = view.transposed().lines(0..1);
    let rest = view.part(1..view.length, 0..view.depth).flipped();
    let mut parts = vec![Part::Plain(first_column)];
    parts.extend(to_last_line(rest, LineEnd::Far));
    Some(parts)
}

/// The rectangles, in order, that make up a snake through all of `rect`, from its corner to the
/// given `end` of its last line. `rect` must have at least two lines.
pub(super) fn to_last_line(rect: Rectangle, end: LineEnd) -> Vec<Part> {
    let plain_end = if rect.depth.is_multiple_of(2) {
        LineEnd::Near
    } else {
        LineEnd::Far
    };
    if end == plain_end {
        return vec![Part::Plain(rect)];
    }
    // Taking the last two lines together crosses the rectangle once instead of twice.
    let plain_lines = rect.depth - 2;
    let last_two = rect.lines(plain_lines..rect.depth);
    let zigzag = match end {
        LineEnd::Far => last_two,
        LineEnd::Near => last_two.mirrored(),
    };
    vec![
        Part::Plain(rect.lines(0..plain_lines)),
        Part::Zigzag(zigzag),
    ]
}
