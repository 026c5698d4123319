//! Finds a few rectangles by which the snake leads from any block to any other.
//!
//! Between two corners of a rectangle the way is known. Otherwise the rectangle is cut in two, next to one
//! of the ends, and the snake crosses the cut at the edge. That gives each half a corner for an
//! end, so a few cuts finish the job whatever the size of the board:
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

/// No pair of blocks needs cuts within cuts deeper than this.
const MAX_DEPTH: u32 = 3;

/// A rectangle, and how the snake goes through it from its corner.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    /// Line by line, back and forth.
    Plain(Rectangle),
    /// Two lines at once, to the opposite corner.
    Zigzag(Rectangle),
}

impl Part {
    #[inline]
    pub(super) fn rect(self) -> Rectangle {
        let (Self::Plain(rect) | Self::Zigzag(rect)) = self;
        rect
    }
}

/// The parts in order, and the arms that are left out.
type Way = (Vec<Part>, Vec<Rectangle>);

/// The way with the fewest cuts, and with no arms if that can be.
pub(super) fn join(rect: Rectangle, first: Block, last: Block) -> Option<Way> {
    [&[][..], &[first, last]]
        .into_iter()
        .find_map(|hosts| (0..=MAX_DEPTH).find_map(|depth| cover(rect, first, last, depth, hosts)))
}

/// A way through all of `rect`, with cuts nested up to `depth` deep. Arms may grow only from `hosts`.
fn cover(rect: Rectangle, from: Block, to: Block, depth: u32, hosts: &[Block]) -> Option<Way> {
    if rect.length == 1 || rect.depth == 1 {
        let (parts, arms) = line(rect, from, to);
        let has_host = |arm: &Rectangle| hosts.contains(&arm.host());
        return arms.iter().all(has_host).then_some((parts, arms));
    }
    if let Some(parts) = between_corners(rect, from, to) {
        return Some((parts, Vec::new()));
    }
    let depth = depth.checked_sub(1)?;
    rect.views().find_map(|view| {
        let (from_line, to_line) = (view.offsets(from)?.1, view.offsets(to)?.1);
        let cuts = [
            from_line + 1,
            from_line + 2,
            to_line,
            to_line.saturating_sub(1),
        ];
        cuts.into_iter()
            .filter(|&cut| from_line < cut && cut <= to_line)
            .find_map(|cut| {
                // Between lines of two blocks, the crossing may also be a corner door.
                (0..if view.length == 2 { 2 } else { 1 }).find_map(|landing| {
                    let near = cover(
                        view.lines(0..cut),
                        from,
                        view.block(0, cut - 1),
                        depth,
                        hosts,
                    )?;
                    let far = cover(
                        view.lines(cut..view.depth),
                        view.block(landing, cut),
                        to,
                        depth,
                        hosts,
                    )?;
                    Some(([near.0, far.0].concat(), [near.1, far.1].concat()))
                })
            })
    })
}

/// Along a rectangle that is one block thick, with what lies beyond the two ends as arms.
pub(super) fn line(rect: Rectangle, from: Block, to: Block) -> Way {
    let rect = if rect.depth == 1 {
        rect
    } else {
        rect.transposed()
    };
    let along = |view: Rectangle, block: Block| view.offsets(block).map_or(0, |(along, _)| along);
    let view = if along(rect, from) <= along(rect, to) {
        rect
    } else {
        rect.mirrored()
    };
    let (first, last) = (along(view, from), along(view, to));
    let arms = [
        view.part(0..first, 0..1).mirrored(),
        view.part(last + 1..view.length, 0..1),
    ];
    (
        vec![Part::Plain(view.part(first..last + 1, 0..1))],
        arms.into_iter().filter(|arm| arm.len() > 0).collect(),
    )
}

/// `None` unless the two blocks are different corners. The lines run sideways, as output does.
fn between_corners(rect: Rectangle, from: Block, to: Block) -> Option<Vec<Part>> {
    let view = rect
        .views()
        .find(|view| view.block(0, 0) == from && view.along.is_sideways())?;
    let (along, across) = view.offsets(to)?;
    let ends_far = along == view.length - 1;
    if across == view.depth - 1 && (ends_far || along == 0) {
        return Some(to_last_line(view, ends_far));
    }
    // Both lie in the first line: go down the first column, and come back up through the rest.
    (across == 0 && ends_far).then(|| {
        let rest = view.part(1..view.length, 0..view.depth).flipped();
        [
            vec![Part::Plain(view.transposed().lines(0..1))],
            to_last_line(rest, true),
        ]
        .concat()
    })
}

/// From the corner to the near or the far end of the last line, of which there are at least two.
pub(super) fn to_last_line(rect: Rectangle, ends_far: bool) -> Vec<Part> {
    if ends_far == (rect.depth % 2 == 1) {
        return vec![Part::Plain(rect)];
    }
    let plain = rect.depth - 2;
    let zigzag = rect.lines(plain..rect.depth);
    vec![
        Part::Plain(rect.lines(0..plain)),
        Part::Zigzag(if ends_far { zigzag } else { zigzag.mirrored() }),
    ]
}
