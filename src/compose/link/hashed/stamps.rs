//! The fast path of a linked formula: the stamps of many blocks in a line.

use super::Hashed;
use super::doors::{Doors, Draws};
use crate::compose::layout::Door;
use crate::compose::leg::{Line, Stamps};
use crate::compose::ordering::{Located, Place, Segment};
use crate::compose::{Block, Layout, Stamp};
use crate::tiles::{Laying, builtin};

/// A block that has so many others in a straight line on both sides is far enough from any end or bend to be plain.
const STRAIGHT: u32 = 4;

impl Hashed {
    /// It stops at a block near an end of the ordering, which is left to [`Self::leg_in`].
    pub(in crate::compose::link) fn stamps(&self, layout: &Layout, line: Line, stamps: &mut Stamps<'_>) {
        if line.heading.is_sideways() {
            self.stamps_of_row(layout, line, stamps);
        } else if self.stamps_across_rows(layout, line, stamps).is_none() {
            self.stamps_of_row(layout, line.take(1), stamps);
        }
    }

    fn stamps_of_row(&self, layout: &Layout, mut line: Line, stamps: &mut Stamps<'_>) {
        let (mut segments, mut draws) = (Vec::new(), Draws::new());
        let (y, goes_left) = (line.first.y, line.heading.right < 0);
        let left = if goes_left { line.first.x + 1 - line.len } else { line.first.x };
        self.doors.formula.segments(layout, y, left..left + line.len, &mut segments);
        if goes_left {
            // The segments stop at a block that is left to an arm, so they may not reach the one that is wanted first.
            if segments.iter().map(|segment| segment.len).sum::<u32>() < line.len {
                let has_first = line.len > 1 && self.doors.formula.locate(layout, line.first).is_some();
                if has_first {
                    self.stamps_of_row(layout, line.take(line.len / 2), stamps);
                }
                return;
            }
            segments.reverse();
        }
        let plain = self.doors.plain_positions();
        for &Segment { place, len, is_leftwards, arriving: [a, b, c], leaving: [d, e, f] } in &segments {
            if place.position < plain.start || place.position + u64::from(len) > plain.end {
                if len > 1 {
                    // Its nearer half may be far enough from the end.
                    self.stamps_of_row(layout, line.take(len / 2), stamps);
                }
                return;
            }
            let second = Block { y, x: if is_leftwards { c.x.wrapping_sub(1) } else { c.x + 1 } };
            let within = if len > 1 { layout.doors(c, second) } else { &[] };
            let outer = |from: Block, to: Block| (layout.doors(from, to), 1);
            let tables = [outer(a, b), outer(b, c), (within, len as usize - 1), outer(d, e), outer(e, f)];
            let (place, is_backwards) = (self.own(place), is_leftwards != goes_left);
            stamp_segment(
                &self.doors,
                place,
                is_backwards,
                &tables,
                &mut draws,
                line.laying,
                stamps.grow(len as usize),
            );
            line = line.skip(len);
        }
    }

    /// A column that crosses rows which go back and forth. Every second block is then the same number of places on.
    fn stamps_across_rows(&self, layout: &Layout, line: Line, stamps: &mut Stamps<'_>) -> Option<()> {
        let (formula, x) = (&self.doors.formula, line.first.x);
        let line = line.take(formula.rows_alike(line.first, line.heading));
        let is_ordinary = |x: u32| layout.cols.is_ordinary(x);
        (line.len > 2 && (x.checked_sub(2)?..=x + 2).all(is_ordinary)).then_some(())?;
        let locate = |count: u32| formula.locate(layout, line.skip(count).first);
        let [first, second, third] = [locate(0)?, locate(1)?, locate(2)?];
        (first.behind.min(first.ahead) >= STRAIGHT).then_some(())?;

        let row = |Located { place, heading, .. }| {
            (self.own(place), layout.doors(line.first, line.first.moved(heading, 1)))
        };
        let stride = Place {
            position: third.place.position.wrapping_sub(first.place.position),
            cells_before: third.place.cells_before.wrapping_sub(first.place.cells_before),
        };
        stamp_column(
            &self.doors,
            [first, second].map(row),
            stride,
            line.laying,
            stamps.grow(line.len as usize),
        );
        Some(())
    }

    /// A place in the formula, with its cells counted from this section's first.
    #[inline]
    fn own(&self, place: Place) -> Place {
        Place { cells_before: place.cells_before - self.cells.start, ..place }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
fn stamp_segment(
    doors: &Doors,
    place: Place,
    is_backwards: bool,
    tables: &[(&[Door], usize); 5],
    draws: &mut Draws,
    laying: Laying,
    stamps: &mut [Stamp<'_>],
) {
    let (tiles, first) = (doors.batch(place.position, tables, draws), place.cells_before + 1);
    let tiles = tiles.map(|(entry, exit, bits)| builtin::draw(entry, exit, bits));
    if laying == Laying::AS_IT_IS {
        stamp_in_turn(stamps, tiles, first);
    } else {
        stamp_in_turn(stamps, tiles.map(laying.of_builtin()), first);
    }
    if is_backwards {
        stamps.reverse();
    }
}

#[inline(always)]
fn stamp_in_turn(stamps: &mut [Stamp<'_>], tiles: impl Iterator<Item = usize>, mut first: u64) {
    for (stamp, tile) in stamps.iter_mut().zip(tiles) {
        *stamp = Stamp { steps: builtin::padded(tile), first };
        first += 25;
    }
}

/// `rows` has the place and the doors of the first two blocks.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
fn stamp_column(
    doors: &Doors,
    rows: [(Place, &[Door]); 2],
    stride: Place,
    laying: Laying,
    stamps: &mut [Stamp<'_>],
) {
    let laid = laying.of_builtin();
    for (skipped, (Place { mut position, mut cells_before }, table)) in rows.into_iter().enumerate() {
        for stamp in stamps[skipped..].iter_mut().step_by(2) {
            let (entry, exit, bits) = doors.in_straight_line(position, table);
            *stamp = Stamp {
                steps: builtin::padded(laid(builtin::draw(entry, exit, bits))),
                first: cells_before + 1,
            };
            position = position.wrapping_add(stride.position);
            cells_before = cells_before.wrapping_add(stride.cells_before);
        }
    }
}
