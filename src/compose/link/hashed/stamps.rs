//! The fast path of a linked formula: the stamps of many blocks in a straight line.
//!
//! A block's tile follows from its position in the ordering, and from how the blocks round it meet.
//! Asking the formula for those block by block would be slow. So the line is cut into *stretches*,
//! in each of which they follow a simple pattern, and each kind of stretch has a loop of its own:
//!
//! | The stretch | Its positions | Its loop |
//! | --- | --- | --- |
//! | Runs along a line of the ordering | Go up or down by 1 | [`stamp_straight`] |
//! | Crosses the ordering's lines | Are two quadratics, in turn | [`stamp_every_second`] |
//! | Crosses a small piece of a Hilbert curve | Are in a table | [`stamp_from_table`] |
//!
//! In this snake, a row is a stretch of the first kind. The first column is one of the second kind,
//! in which 0, 8, 16 and 7, 15, 23 take turns. In a spiral, the gaps between positions change too.
//!
//! ```text
//!  0  1  2  3
//!  7  6  5  4
//!  8  9 10 11
//! 15 14 13 12
//! 16 17 18 19
//! 23 22 21 20
//! ```
//!
//! The few blocks between stretches take the rule for doors in full.
//!
//! Inlining is forced here and in `doors`, so that each loop is compiled whole into its AVX2 copy.
//! That saves a fifth of the time of writing 10,000 x 10,000 as text.

use std::array;

use super::Hashed;
use super::doors::{Doors, TileDraw};
use crate::compose::block::Room;
use crate::compose::doors::Door;
use crate::compose::ordering::{BlockTable, Blocks, Located, Progress};
use crate::compose::stamp::{Line, Stamps};
use crate::compose::tile_source::{MARGIN_CHOICES, TileSource};
use crate::compose::{Layout, Stamp};
use crate::tiles::{Laying, PaddedSteps, builtin};

/// How many blocks must lie between a block and the boundary of its *regular* region, in which a
/// formula's ordering keeps to one pattern, for the fast loops to stamp that block. The block's
/// doors then follow the pattern, and the tour's ends cannot affect them.
const EDGE_BLOCKS: u32 = 4;

/// A threshold, in blocks, for stamping a straight piece of a formula's ordering that begins too
/// near the boundary of its regular region for the fast loop. A piece of at most this length is
/// stamped wholly by the slow, general rule. A longer one switches to the fast loop as soon as it
/// is far enough inside the region.
const MAX_SHORT_STRAIGHT: u32 = 3 * EDGE_BLOCKS;

/// When a line of blocks to be stamped runs across the straight lines of a formula's ordering, the
/// formula is asked for the positions of this many of its first blocks: three even ones and three
/// odd ones. The positions of the later blocks are extrapolated from those six.
const SAMPLED_BLOCKS: u32 = 6;

/// The number of blocks at each end of a [`BlockTable`]'s part of the ordering that must be stamped
/// by the slow, general rule for doors. The doors of those blocks depend on blocks outside the
/// table.
const TABLE_END_BLOCKS: u64 = 2;

impl Hashed {
    /// Fills the empty list `stamps` for the first blocks of `line`. It stops before the first
    /// block that is not in this section.
    pub(in crate::compose::link) fn stamps<'a>(
        &self,
        tiles: &'a TileSource,
        line: Line,
        stamps: &mut Stamps<'a>,
    ) {
        // Each way to find a tile is a closure of its own type, and so gets loops of its own.
        let layout = tiles.layout();
        if !layout.is_ordinary(line.first) {
            let margin_tile = tiles.margins(line.first);
            self.stamp_line(
                layout,
                line,
                stamps,
                #[inline(always)]
                move |draw| margin_tile(draw.tile_among(MARGIN_CHOICES)).padded_steps(),
            );
        } else if line.laying == Laying::AS_IT_IS {
            self.stamp_line(layout, line, stamps, |draw| {
                builtin::padded(builtin_index(draw))
            });
        } else {
            let laid_index = line.laying.of_builtin();
            self.stamp_line(layout, line, stamps, move |draw| {
                builtin::padded(laid_index(builtin_index(draw)))
            });
        }
    }

    /// Adds to `stamps` the blocks of `line`, a few at a time, until one is not in this section of
    /// a formula's tour. `steps_of` gives the steps of the tile that is drawn for a block.
    fn stamp_line<'a>(
        &self,
        layout: &Layout,
        mut line: Line,
        stamps: &mut Stamps<'a>,
        steps_of: impl Fn(TileDraw) -> &'a PaddedSteps + Copy,
    ) {
        let formula = self.doors.formula();
        let stamper = Stamper {
            doors: &self.doors,
            layout,
            block_cells: layout.size_of(line.first).cells(),
            cells_before_section: self.cells.start,
            steps_of,
        };
        while line.len > 0 {
            let blocks_before = stamps.blocks();
            if let Some(table) = formula.table_around(layout, line.first) {
                let crossing = TableCrossing::new(table, line);
                stamp_from_table(stamper, table, crossing, stamps.grow(crossing.len));
            } else if let Some(located) = formula.locate(layout, line.first)
                && self.positions.contains(&located.progress.position)
            {
                self.stamp_stretch(stamper, line, located, stamps);
            } else {
                return;
            }
            line = line.skip(stamps.blocks() - blocks_before);
        }
    }

    /// Adds to `stamps` one or more of the first blocks of `line` in a formula's tour: as many as
    /// can be stamped by one method. `located` says where the line's first block comes in the
    /// ordering.
    fn stamp_stretch<'a>(
        &self,
        stamper: Stamper<'_, impl Fn(TileDraw) -> &'a PaddedSteps + Copy>,
        line: Line,
        located: Located,
        stamps: &mut Stamps<'a>,
    ) {
        let region = self.region_on(stamper.layout, line);
        let follows_ordering = located.straight != Room::NONE
            && located.heading.is_sideways() == line.heading.is_sideways();
        if follows_ordering {
            self.stamp_along(stamper, line, located, region, stamps);
        } else if region.inner_len >= SAMPLED_BLOCKS {
            stamp_across(stamper, line, stamps.grow(region.inner_len));
        } else {
            stamper.stamp_by_full_rule(located.progress, stamps.grow(1));
        }
    }

    /// Measures the region round the first block of `line` in which the formula's ordering keeps to
    /// one pattern and all blocks have one size. Returns how many of the region's blocks lie behind
    /// the line, and how many of the line's first blocks are deep enough inside for the fast loops.
    #[inline]
    fn region_on(&self, layout: &Layout, line: Line) -> Region {
        let regular = self.doors.formula().regular_room(line.first, line.heading);
        let alike = layout.alike(line.first, line.heading);
        let behind = regular.behind.min(alike.behind);
        let ahead = regular.ahead.min(alike.ahead);
        let begins_inside = behind >= EDGE_BLOCKS && !self.doors.inner_positions().is_empty();
        let inner_len = if begins_inside {
            (ahead + 1).saturating_sub(EDGE_BLOCKS).min(line.len)
        } else {
            0
        };
        Region { behind, inner_len }
    }

    /// Adds to `stamps` one or more of the first blocks of `line`, for a line that runs along a
    /// straight piece of a formula's ordering, forwards or backwards. `located` says where the
    /// line's first block comes in the ordering, and `region` whether the fast loop can begin
    /// there.
    #[inline]
    fn stamp_along<'a>(
        &self,
        stamper: Stamper<'_, impl Fn(TileDraw) -> &'a PaddedSteps + Copy>,
        line: Line,
        located: Located,
        region: Region,
        stamps: &mut Stamps<'a>,
    ) {
        let straight_len = self.straight_len(line, located);
        let len = if region.inner_len > 0 {
            region.inner_len
        } else if region.behind < EDGE_BLOCKS && straight_len > MAX_SHORT_STRAIGHT {
            // Go only as far as the block from which the fast loop can take over.
            EDGE_BLOCKS - region.behind
        } else {
            straight_len
        };

        // The loops go in the ordering's direction. If the line runs against it, they begin at the
        // stretch's far end, and the stamps are reversed afterwards.
        let is_backwards = located.heading != line.heading;
        let blocks_back = if is_backwards { u64::from(len) - 1 } else { 0 };
        let earliest = Progress {
            position: located.progress.position - blocks_back,
            cells_before: located.progress.cells_before - blocks_back * stamper.block_cells,
        };
        let new_stamps = stamps.grow(len);
        if region.inner_len > 0 {
            let next_block = line.first.moved(located.heading, 1);
            let table = stamper.layout.doors(line.first, next_block);
            stamp_straight(stamper, earliest, table, new_stamps);
        } else {
            stamper.stamp_by_full_rule(earliest, new_stamps);
        }
        if is_backwards {
            new_stamps.reverse();
        }
    }

    /// How many of the first blocks of `line` are in this section of a formula's tour and are
    /// consecutive in the ordering. `located` says where the first block comes in the ordering,
    /// which must run parallel to the line there.
    #[inline]
    fn straight_len(&self, line: Line, located: Located) -> u32 {
        let position = located.progress.position;
        let more_blocks = if located.heading == line.heading {
            u64::from(located.straight.ahead).min(self.positions.end - 1 - position)
        } else {
            u64::from(located.straight.behind).min(position - self.positions.start)
        };
        line.len.min(1 + more_blocks as u32)
    }
}

/// How deep a line of blocks to be stamped lies within a region in which the formula keeps to one
/// pattern and all blocks have one size. That decides how much of the line the fast loops can
/// stamp.
#[derive(Clone, Copy)]
struct Region {
    /// The number of the region's blocks that lie straight behind the line's first block.
    behind: u32,
    /// How many of the line's first blocks are far enough inside the region for the fast loops.
    inner_len: u32,
}

/// The index among all the built-in tiles of the tile that `draw` picks for a 5x5 block.
#[inline(always)]
fn builtin_index(draw: TileDraw) -> usize {
    builtin::draw(draw.entry, draw.exit, draw.bits)
}

/// Which entries of a [`BlockTable`], a table of blocks' positions in an ordering, belong to a
/// straight line of blocks across it: a first index, a stride and a count.
#[derive(Clone, Copy)]
struct TableCrossing {
    /// The index of the table's entry for the line's first block.
    first: usize,
    /// What is added to the index of one block's entry to get that of the line's next block.
    stride: isize,
    /// The number of the line's blocks that are in the table.
    len: u32,
}

impl TableCrossing {
    /// Finds which entries of `table`, a table of blocks' positions in an ordering, belong to the
    /// blocks of `line`, up to where the line leaves the table. The line must begin in the table.
    fn new(table: BlockTable<'_>, line: Line) -> Self {
        let cols = table.cols;
        let rows = table.entries.len() as u32 / cols;
        let row = line.first.y - table.top_left.y;
        let col = line.first.x - table.top_left.x;
        let heading = line.heading;
        let blocks_to_edge = match (heading.down, heading.right) {
            (0, 1) => cols - col,
            (0, _) => col + 1,
            (1, _) => rows - row,
            (_, _) => row + 1,
        };
        Self {
            first: (row * cols + col) as usize,
            stride: heading.down as isize * cols as isize + heading.right as isize,
            len: line.len.min(blocks_to_edge),
        }
    }
}

/// What is needed to make the stamps of a line of blocks, all of one size, in a formula's tour.
#[derive(Clone, Copy)]
struct Stamper<'h, S> {
    doors: &'h Doors,
    layout: &'h Layout,
    /// The number of cells in each block of the line.
    block_cells: u64,
    /// The number of cells in the blocks that the formula takes before this section begins.
    cells_before_section: u64,
    /// A function that gives the steps of the tile that a [`TileDraw`] picks.
    steps_of: S,
}

impl<'a, S: Fn(TileDraw) -> &'a PaddedSteps> Stamper<'_, S> {
    /// The stamp of the block for which `draw` was drawn. The formula takes `cells_before` cells
    /// before that block.
    #[inline(always)]
    fn stamp(&self, draw: TileDraw, cells_before: u64) -> Stamp<'a> {
        Stamp {
            steps: (self.steps_of)(draw),
            first: cells_before - self.cells_before_section + 1,
        }
    }

    /// Fills `stamps` for consecutive blocks of a formula's ordering, beginning with the one at
    /// `first`. It draws the doors by the general rule, which is slower than the fast loops but is
    /// right at every position.
    #[inline(never)]
    fn stamp_by_full_rule(&self, first: Progress, stamps: &mut [Stamp<'a>]) {
        let positions = first.position..first.position + stamps.len() as u64;
        let mut done = 0;
        self.doors.visit_blocks(self.layout, positions, |_, draw| {
            let cells_before = first.cells_before + done as u64 * self.block_cells;
            stamps[done] = self.stamp(draw, cells_before);
            done += 1;
        });
    }
}

/// Fills `stamps` for consecutive blocks of the ordering, beginning with the one at `first`. They
/// lie in a straight line well inside a region where the formula keeps to one pattern, so all their
/// doors come from one `table`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
fn stamp_straight<'a, S: Fn(TileDraw) -> &'a PaddedSteps>(
    stamper: Stamper<'_, S>,
    first: Progress,
    table: &[Door],
    stamps: &mut [Stamp<'a>],
) {
    let doors = stamper.doors;
    let mut position = first.position;
    let mut cells_before = first.cells_before;

    // Blocks are drawn in pairs that begin at even positions, so one may be left over at each end.
    let (unpaired_first, rest) = stamps.split_at_mut(position as usize % 2);
    if let [stamp] = unpaired_first {
        *stamp = stamper.stamp(doors.inner_draw(position, [table; 3]), cells_before);
        position += 1;
        cells_before += stamper.block_cells;
    }
    let (pairs, unpaired_last) = rest.as_chunks_mut();
    let mut into = doors.even_door(position, table);
    for pair in pairs {
        let out_of = doors.even_door(position + 2, table);
        let [even, odd] = doors.inner_pair(position, into, table, out_of);
        *pair = [
            stamper.stamp(even, cells_before),
            stamper.stamp(odd, cells_before + stamper.block_cells),
        ];
        into = out_of;
        position += 2;
        cells_before += 2 * stamper.block_cells;
    }
    if let [stamp] = unpaired_last {
        *stamp = stamper.stamp(doors.inner_draw(position, [table; 3]), cells_before);
    }
}

/// Fills `stamps` for the first blocks of `line`, which runs across the straight lines of a
/// formula's ordering. Those blocks must lie well inside a region where the ordering keeps to one
/// pattern, since their positions are extrapolated. `stamps` must have at least [`SAMPLED_BLOCKS`]
/// slots.
#[inline]
fn stamp_across<'a>(
    stamper: Stamper<'_, impl Fn(TileDraw) -> &'a PaddedSteps + Copy>,
    line: Line,
    stamps: &mut [Stamp<'a>],
) {
    let layout = stamper.layout;
    let formula = stamper.doors.formula();
    let progress_at = |count: u32| {
        let located = formula.locate(layout, line.block(count));
        located.expect("the region is regular").progress
    };
    // The line's even blocks follow one pattern, and its odd blocks another.
    for parity in 0..2 {
        let samples = [0, 2, 4].map(|count| progress_at(parity + count));
        // The first block's pair, with one more block on each side, gives the tables of doors.
        let pair_start = samples[0].position & !1;
        let mut blocks = Blocks::new();
        formula.append_blocks(layout, pair_start - 1..pair_start + 3, &mut blocks);
        let tables = array::from_fn(|index| layout.doors(blocks[index], blocks[index + 1]));
        stamp_every_second(stamper, samples, tables, &mut stamps[parity as usize..]);
    }
}

/// Fills items 0, 2, 4 and so on of `stamps`, for a line of blocks that crosses a region where a
/// formula's ordering keeps to one pattern.
///
/// `samples` says where the blocks of items 0, 2 and 4 come in the ordering, and the places of the
/// later blocks are extrapolated from those. `tables` holds the three lists of doors that
/// [`Doors::inner_draw`] needs, which are the same for all these blocks.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
fn stamp_every_second<'a, S: Fn(TileDraw) -> &'a PaddedSteps>(
    stamper: Stamper<'_, S>,
    samples: [Progress; 3],
    tables: [&[Door]; 3],
    stamps: &mut [Stamp<'a>],
) {
    let mut position = Quadratic::through(samples.map(|sample| sample.position));
    let mut cells_before = Quadratic::through(samples.map(|sample| sample.cells_before));
    for stamp in stamps.iter_mut().step_by(2) {
        let draw = stamper.doors.inner_draw(position.term, tables);
        *stamp = stamper.stamp(draw, cells_before.term);
        position.advance();
        cells_before.advance();
    }
}

/// A sequence of numbers whose differences change by a constant amount, stepped through by addition
/// alone. The arithmetic wraps, so that the differences may be negative.
struct Quadratic {
    /// The present term of the sequence.
    term: u64,
    /// The next term minus the present one.
    difference: u64,
    /// The constant amount by which `difference` changes from each term to the next.
    second_difference: u64,
}

impl Quadratic {
    /// The quadratic sequence that begins with three given terms, at the first of them.
    #[inline(always)]
    fn through([first, second, third]: [u64; 3]) -> Self {
        let difference = second.wrapping_sub(first);
        let next_difference = third.wrapping_sub(second);
        Self {
            term: first,
            difference,
            second_difference: next_difference.wrapping_sub(difference),
        }
    }

    /// Moves on to the next term of the sequence.
    #[inline(always)]
    fn advance(&mut self) {
        self.term = self.term.wrapping_add(self.difference);
        self.difference = self.difference.wrapping_add(self.second_difference);
    }
}

/// Fills `stamps` for a line of blocks whose positions in the ordering are listed in `table`.
/// `crossing` says which of the table's entries belong to those blocks.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
fn stamp_from_table<'a, S: Fn(TileDraw) -> &'a PaddedSteps>(
    stamper: Stamper<'_, S>,
    table: BlockTable<'_>,
    crossing: TableCrossing,
    stamps: &mut [Stamp<'a>],
) {
    let BlockTable { start, entries, .. } = table;
    let inner = stamper.doors.inner_positions();
    let doors_of = stamper.layout.all_doors();
    // The shortcut serves the blocks that are far from the ends of both the tour and the table.
    let table_end = start.position + entries.len() as u64;
    let quick_start = inner.start.max(start.position + TABLE_END_BLOCKS);
    let quick_end = inner.end.min(table_end.saturating_sub(TABLE_END_BLOCKS));

    let mut index = crossing.first;
    for stamp in stamps {
        let entry = &entries[index];
        let position = start.position + u64::from(entry.position);
        let cells_before = start.cells_before + u64::from(entry.cells_before);
        if (quick_start..quick_end).contains(&position) {
            // Of the four meetings round the block, its pair has the last three if the position is
            // even, and the first three if it is odd.
            let meetings = &entry.meetings[1 - position as usize % 2..];
            let tables = [
                doors_of(meetings[0]),
                doors_of(meetings[1]),
                doors_of(meetings[2]),
            ];
            *stamp = stamper.stamp(stamper.doors.inner_draw(position, tables), cells_before);
        } else {
            let progress = Progress {
                position,
                cells_before,
            };
            stamper.stamp_by_full_rule(progress, std::slice::from_mut(stamp));
        }
        index = index.wrapping_add_signed(crossing.stride);
    }
}
