//! The fast path of a linked formula: the stamps of many blocks in a line.
//!
//! A block's tile follows from its position and from how the blocks round it meet. The line is taken in stretches
//! for which the formula knows those cheaply, and the few blocks between stretches take the rule in full.

use std::array;

use super::Hashed;
use super::doors::{Doors, Drawn};
use crate::compose::doors::Door;
use crate::compose::ordering::{Blocks, Listed, Located, Place};
use crate::compose::stamp::{Line, Stamps};
use crate::compose::tile_source::{MARGIN_CHOICES, TileSource};
use crate::compose::{Block, Layout, Stamp};
use crate::tiles::{Laying, PaddedSteps, builtin};

/// A block so far inside a regular region has regular surroundings, and is far enough from the tour's ends to be plain.
const INSIDE: u32 = 4;

/// The places of a stretch across the ordering's lines are worked out from those of its first so many blocks.
const SAMPLES: u32 = 6;

impl Hashed {
    /// It stops at a block that is not its own.
    pub(in crate::compose::link) fn stamps<'a>(
        &self,
        tiles: &'a TileSource,
        line: Line,
        stamps: &mut Stamps<'a>,
    ) {
        // Each way to find a tile gets loops of its own.
        if !tiles.layout.is_ordinary(line.first) {
            let margins = tiles.margins(line.first);
            self.stamp_line(
                &tiles.layout,
                line,
                stamps,
                #[inline(always)]
                move |drawn| &margins(drawn.tile(MARGIN_CHOICES)).steps,
            );
        } else if line.laying == Laying::AS_IT_IS {
            self.stamp_line(&tiles.layout, line, stamps, |drawn| {
                builtin::padded(index_of(drawn))
            });
        } else {
            let laid = line.laying.of_builtin();
            self.stamp_line(&tiles.layout, line, stamps, move |drawn| {
                builtin::padded(laid(index_of(drawn)))
            });
        }
    }

    fn stamp_line<'a>(
        &self,
        layout: &Layout,
        mut line: Line,
        stamps: &mut Stamps<'a>,
        steps_of: impl Fn(Drawn) -> &'a PaddedSteps + Copy,
    ) {
        let (doors, cells) = (&*self.doors, layout.size_of(line.first).cells());
        let stamper = Stamper {
            doors,
            layout,
            cells,
            skipped: self.cells.start,
            steps_of,
        };
        while line.len > 0 {
            let before = stamps.blocks();
            if let Some(listed) = doors.formula.listed(layout, line.first) {
                let (first, stride, len) = listed.spots_of(line);
                stamp_listed(stamper, listed, first, stride, stamps.grow(len));
            } else if let Some(located) = doors.formula.locate(layout, line.first)
                && self.positions.contains(&located.place.position)
            {
                self.stamp_stretch(stamper, line, located, stamps);
            } else {
                return;
            }
            line = line.skip(stamps.blocks() - before);
        }
    }

    /// Stamps one or more blocks, of which the first is `located`.
    fn stamp_stretch<'a>(
        &self,
        stamper: Stamper<'_, impl Fn(Drawn) -> &'a PaddedSteps + Copy>,
        line: Line,
        Located {
            place,
            heading,
            behind,
            ahead,
        }: Located,
        stamps: &mut Stamps<'a>,
    ) {
        let (layout, formula) = (stamper.layout, &self.doors.formula);
        let (regular, alike) = (
            formula.regular(line.first, line.heading),
            layout.alike(line.first, line.heading),
        );
        let [back, onward] = array::from_fn(|side| regular[side].min(alike[side]));
        let is_inside = back >= INSIDE && !self.doors.plain_positions().is_empty();
        let inside = if is_inside {
            (onward + 1).saturating_sub(INSIDE).min(line.len)
        } else {
            0
        };

        if behind + ahead > 0 && heading.is_sideways() == line.heading.is_sideways() {
            let is_backwards = heading != line.heading;
            let own = if is_backwards {
                place.position - self.positions.start + 1
            } else {
                self.positions.end - place.position
            };
            let straight = (1 + if is_backwards { behind } else { ahead })
                .min(line.len)
                .min(own.min(u32::MAX.into()) as u32);
            let to_inside = INSIDE
                .checked_sub(back)
                .filter(|&blocks| blocks > 0 && straight > 3 * INSIDE);
            let len = if inside > 0 {
                inside
            } else {
                to_inside.unwrap_or(straight)
            };
            let earlier = if is_backwards { u64::from(len) - 1 } else { 0 };
            let place = Place {
                position: place.position - earlier,
                cells_before: place.cells_before - earlier * stamper.cells,
            };
            let stamps = stamps.grow(len);
            if inside > 0 {
                stamp_straight(
                    stamper,
                    place,
                    layout.doors(line.first, line.first.moved(heading, 1)),
                    stamps,
                );
            } else {
                stamper.in_full(place, stamps);
            }
            if is_backwards {
                stamps.reverse();
            }
        } else if inside >= SAMPLES {
            let place = |count: u32| {
                formula
                    .locate(layout, line.block(count))
                    .expect("the region is regular")
                    .place
            };
            let stamps = stamps.grow(inside);
            for skipped in 0..2 {
                let places = [0, 2, 4].map(|count| place(skipped + count));
                let (even, mut blocks) = (places[0].position & !1, Blocks::new());
                formula.blocks(layout, even - 1..even + 3, &mut blocks);
                let tables = array::from_fn(|door| layout.doors(blocks[door], blocks[door + 1]));
                stamp_every_second(stamper, places, tables, &mut stamps[skipped as usize..]);
            }
        } else {
            stamper.in_full(place, stamps.grow(1));
        }
    }
}

#[inline(always)]
fn index_of(Drawn { entry, exit, bits }: Drawn) -> usize {
    builtin::draw(entry, exit, bits)
}

impl Listed<'_> {
    /// The spots on `line`: the first, the way to the next, and how many there are.
    fn spots_of(
        &self,
        Line {
            first,
            heading,
            len,
            ..
        }: Line,
    ) -> (usize, isize, u32) {
        let (rows, Block { y, x }) = (self.spots.len() as u32 / self.cols, self.top_left);
        let (y, x) = (first.y - y, first.x - x);
        let (at, side, way) = if heading.is_sideways() {
            (x, self.cols, heading.right)
        } else {
            (y, rows, heading.down)
        };
        let stride = heading.down as isize * self.cols as isize + heading.right as isize;
        (
            (y * self.cols + x) as usize,
            stride,
            len.min(if way > 0 { side - at } else { at + 1 }),
        )
    }
}

/// Makes the stamps of blocks of one size.
#[derive(Clone, Copy)]
struct Stamper<'h, S> {
    doors: &'h Doors,
    layout: &'h Layout,
    /// In each block.
    cells: u64,
    /// The formula's cells before this section's first.
    skipped: u64,
    steps_of: S,
}

impl<'a, S: Fn(Drawn) -> &'a PaddedSteps> Stamper<'_, S> {
    #[inline(always)]
    fn stamp(&self, drawn: Drawn, cells_before: u64) -> Stamp<'a> {
        Stamp {
            steps: (self.steps_of)(drawn),
            first: cells_before - self.skipped + 1,
        }
    }

    /// Blocks that follow one another from `first` on, by the rule in full.
    #[inline(never)]
    fn in_full(&self, first: Place, stamps: &mut [Stamp<'a>]) {
        let (positions, mut done) = (first.position..first.position + stamps.len() as u64, 0);
        self.doors.along(self.layout, positions, |_, drawn| {
            stamps[done] = self.stamp(drawn, first.cells_before + done as u64 * self.cells);
            done += 1;
        });
    }
}

/// Blocks that follow one another in a straight line, and so all have one `table` of doors.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
fn stamp_straight<'a, S: Fn(Drawn) -> &'a PaddedSteps>(
    stamper: Stamper<'_, S>,
    first: Place,
    table: &[Door],
    stamps: &mut [Stamp<'a>],
) {
    let (
        doors,
        Place {
            mut position,
            mut cells_before,
        },
    ) = (stamper.doors, first);
    let (odd, rest) = stamps.split_at_mut(position as usize % 2);
    if let [stamp] = odd {
        *stamp = stamper.stamp(doors.plain(position, [table; 3]), cells_before);
        (position, cells_before) = (position + 1, cells_before + stamper.cells);
    }
    let (pairs, rest) = rest.as_chunks_mut();
    let mut before = doors.plain_even(position, table);
    for pair in pairs {
        let after = doors.plain_even(position + 2, table);
        let [even, odd] = doors.plain_pair(
            position,
            std::mem::replace(&mut before, after),
            table,
            after.0,
        );
        *pair = [
            stamper.stamp(even, cells_before),
            stamper.stamp(odd, cells_before + stamper.cells),
        ];
        (position, cells_before) = (position + 2, cells_before + 2 * stamper.cells);
    }
    if let [stamp] = rest {
        *stamp = stamper.stamp(doors.plain(position, [table; 3]), cells_before);
    }
}

/// Every second block of a regular region, from the `places` of the first three.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
fn stamp_every_second<'a, S: Fn(Drawn) -> &'a PaddedSteps>(
    stamper: Stamper<'_, S>,
    places: [Place; 3],
    tables: [&[Door]; 3],
    stamps: &mut [Stamp<'a>],
) {
    let onward = |[first, second, third]: [u64; 3]| {
        let (mut next, mut rise) = (first, second.wrapping_sub(first));
        let gain = third.wrapping_sub(second).wrapping_sub(rise);
        move || {
            let value = next;
            (next, rise) = (next.wrapping_add(rise), rise.wrapping_add(gain));
            value
        }
    };
    let mut position = onward(places.map(|place| place.position));
    let mut cells_before = onward(places.map(|place| place.cells_before));
    for stamp in stamps.iter_mut().step_by(2) {
        *stamp = stamper.stamp(stamper.doors.plain(position(), tables), cells_before());
    }
}

/// The blocks of a table, from the spot at `index` on.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
fn stamp_listed<'a, S: Fn(Drawn) -> &'a PaddedSteps>(
    stamper: Stamper<'_, S>,
    listed: Listed<'_>,
    mut index: usize,
    stride: isize,
    stamps: &mut [Stamp<'a>],
) {
    let (Listed { start, spots, .. }, plain, doors_of) = (
        listed,
        stamper.doors.plain_positions(),
        stamper.layout.all_doors(),
    );
    let known = plain.start.max(start.position + 2)
        ..plain
            .end
            .min((start.position + spots.len() as u64).saturating_sub(2));
    for stamp in stamps {
        let spot = &spots[index];
        let (position, cells_before) = (
            start.position + u64::from(spot.position),
            start.cells_before + u64::from(spot.cells_before),
        );
        if known.contains(&position) {
            let meetings = &spot.meetings[1 - position as usize % 2..];
            let tables = [
                doors_of(meetings[0]),
                doors_of(meetings[1]),
                doors_of(meetings[2]),
            ];
            *stamp = stamper.stamp(stamper.doors.plain(position, tables), cells_before);
        } else {
            stamper.in_full(
                Place {
                    position,
                    cells_before,
                },
                std::slice::from_mut(stamp),
            );
        }
        index = index.wrapping_add_signed(stride);
    }
}
