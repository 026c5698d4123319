//! Prints one row of cells across many tiles that lie side by side.
//!
//! This is the fastest way to print a large board, because its steps never exist as integers. A
//! stamp is a tile's own steps, which are bytes, plus a constant. [`prepare`] splits that constant
//! once into a prefix and a suffix, as `numerals.rs` describes them. Each row of the tile is then
//! printed five cells at a time, by adding the tile's bytes to the suffix.
//!
//! ```text
//! the stamp's first step    4171990          prefix "4171000 " and suffix 990
//! a row of the tile         0  13  6  1  14
//! suffixes                  990 1003 996 991 1004
//! text                      "4171990 4172003 4171996 4171991 4172004 "
//! ```
//!
//! There are two printers, which write the same bytes. `avx2.rs` needs two stores for five cells,
//! and `portable.rs` needs five but serves every processor and every length of text.
//!
//! Inlining is forced in this folder because AVX2 is enabled only within one function. Any
//! instruction outside it becomes a call, which makes a large grid many times slower to write.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use super::numerals::{Numerals, STEP_ROOM, Text};
use crate::compose::Stamp;
use crate::tiles::PaddedSteps;

/// The number of neighbouring cells whose steps are printed as text at once: one row of a 5x5 tile.
const GROUP: usize = 5;

/// The bytes of output that must be free for printing five neighbouring cells as text at once,
/// including the excess that vector stores write past their end.
pub(super) const GROUP_ROOM: usize = GROUP * STEP_ROOM;

/// The steps of five neighbouring cells within their tile, counted from 0, which are printed as one
/// group. The last three bytes are ignored, and are there so that one 8-byte load fetches the
/// group.
type GroupOffsets = [u8; 8];

/// A stamp that is ready to be printed as text. Its first step has been split into a *prefix*, the
/// text of a multiple of 1,000, and a *suffix*, the remainder.
#[repr(C, align(32))]
pub(super) struct Prepared<'a> {
    /// The text of the multiple of 1,000 at or below the first step.
    prefix: Text,
    /// The first step modulo 1,000.
    suffix: u32,
    /// For each cell of the tile, how far its step lies past the first.
    steps: &'a PaddedSteps,
}

/// Converts as many of `stamps` as it can, from the first, into the form that the row printer
/// takes, and appends them to `prepared`. Returns the length in bytes that the text of each of
/// their steps has.
///
/// It stops at the first stamp whose texts have another length, or whose `tile_cells` steps cannot
/// all be spelled from one prefix (the text of a multiple of 1,000). That may be the very first
/// stamp.
#[inline(never)]
pub(super) fn prepare<'a>(
    stamps: &[Stamp<'a>],
    tile_cells: u16,
    numerals: &mut Numerals,
    prepared: &mut Vec<Prepared<'a>>,
) -> u8 {
    let (first_prefix, _) = numerals.split(stamps[0].first);
    let text_len = first_prefix.len;
    prepared.reserve(stamps.len());
    let mut done = 0;
    while let Some(stamp) = stamps.get(done) {
        let (&prefix, suffix) = numerals.split(stamp.first);
        if prefix.len != text_len || suffix + tile_cells > prefix.suffix_limit {
            break;
        }
        // Neighbours mostly share a prefix, so the inner loop takes them without a look-up.
        let prefix_step = stamp.first - u64::from(suffix);
        let max_suffix = u64::from(prefix.suffix_limit - tile_cells).min(999);
        while let Some(&Stamp { steps, first }) = stamps.get(done)
            && first.wrapping_sub(prefix_step) <= max_suffix
        {
            prepared.push(Prepared {
                prefix: prefix.text,
                suffix: (first - prefix_step) as u32,
                steps,
            });
            done += 1;
        }
    }
    text_len
}

/// The part of one row of a tile that is to be printed as text. One value serves all the tiles that
/// are printed side by side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileRow {
    /// The index in the tile, in reading order, of the first cell to print.
    pub(super) first_cell: u8,
    /// The number of cells to print.
    pub(super) cols: u8,
    /// The bytes in the text of each cell, with its separator.
    pub(super) text_len: u8,
}

impl TileRow {
    /// Prints this row of each of `tiles` into `out` as text, and returns the total length.
    ///
    /// `print_group` is given a tile, the tile's own steps for five of its cells, and the room to
    /// write their texts at the start of. It always writes five, and if the row had fewer left then
    /// the next tile overwrites the excess.
    #[inline(always)]
    fn print_in_groups(
        self,
        tiles: &[Prepared<'_>],
        out: &mut [u8],
        print_group: impl Fn(&Prepared<'_>, GroupOffsets, &mut [u8]),
    ) -> usize {
        let cols = usize::from(self.cols);
        let text_len = usize::from(self.text_len);
        if cols <= GROUP {
            for (index, tile) in tiles.iter().enumerate() {
                let start = index * cols * text_len;
                let offsets = tile.offsets_from(self.first_cell);
                print_group(tile, offsets, &mut out[start..][..GROUP_ROOM]);
            }
        } else {
            for (index, tile) in tiles.iter().enumerate() {
                let tile_start = index * cols * text_len;
                for col in (0..self.cols).step_by(GROUP) {
                    let start = tile_start + usize::from(col) * text_len;
                    let offsets = tile.offsets_from(self.first_cell + col);
                    print_group(tile, offsets, &mut out[start..][..GROUP_ROOM]);
                }
            }
        }
        tiles.len() * cols * text_len
    }
}

impl Prepared<'_> {
    /// Returns the tile's own steps, counted from 0, for the five cells from index `cell` onwards
    /// in reading order.
    #[inline(always)]
    fn offsets_from(&self, cell: u8) -> GroupOffsets {
        let onward = &self.steps[cell.into()..];
        *onward.first_chunk().expect("the steps are padded")
    }
}

/// Prints a row of cells across many tiles as text, with either AVX2 or portable code. The default
/// is the portable code.
#[derive(Clone, Copy, Default)]
pub(super) struct RowPrinter {
    /// Proof that the processor has AVX2, if it is to be used.
    #[cfg(target_arch = "x86_64")]
    simd: Option<pulp::x86::V3>,
}

impl RowPrinter {
    /// The fastest printer that this processor can run.
    pub(super) fn fastest() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            simd: pulp::x86::V3::try_new(),
        }
    }

    /// Prints the steps in `row` of each of `tiles` as text at the start of `out`, and returns the
    /// total length.
    #[inline]
    pub(super) fn print(self, row: TileRow, tiles: &[Prepared<'_>], out: &mut [u8]) -> usize {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.simd
            && avx2::TEXT_LENS.contains(&row.text_len)
        {
            return avx2::print(simd, row, tiles, out);
        }
        portable::print(row, tiles, out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::wording::digits;
    use crate::write::numerals::{Notation, Padding};

    #[test]
    fn every_printer_agrees_with_the_standard_formatter_around_every_power_of_ten() {
        for power in 0..=18 {
            check_board(power, Padding::None);
            check_board(power, Padding::Spaces);
        }
    }

    /// Tests every way of printing steps as text against the standard formatter, on a board whose
    /// last step is 10 to the `power`.
    fn check_board(power: u32, padding: Padding) {
        let last = 10_u64.pow(power);
        let notation = Notation {
            padding,
            separator: b',',
            hole: b"x",
        };
        let mut numerals = Numerals::new(last, 5000, notation);
        let width = match padding {
            Padding::Spaces => digits(last),
            Padding::None => 0,
        };
        for first in awkward_steps(power) {
            let mut out = [0; 2 * STEP_ROOM];
            let len = numerals.write(&[first, 0], &mut out);
            let expected = format!("{first:width$},{:>width$},", "x");
            assert_eq!(&out[..len], expected.as_bytes());

            for (rows, cols) in [(5, 5), (8, 4), (15, 17)] {
                if first + (rows * cols) as u64 <= last {
                    check_stamp(&mut numerals, width, first, rows, cols);
                }
            }
        }
    }

    /// For testing how steps are printed, those up to 10 to the `power` that lie near a carry, or
    /// near a change in the number of digits.
    fn awkward_steps(power: u32) -> Vec<u64> {
        let last = 10_u64.pow(power);
        let mut centres = Vec::new();
        for lower in 0..=power {
            centres.push(10_u64.pow(lower));
            centres.push(2 * 10_u64.pow(lower));
        }
        centres.push(123_456_789_987_654_321 % last);

        let mut steps = Vec::new();
        for centre in centres {
            steps.extend([255, 150, 25, 24, 1].map(|less| centre.saturating_sub(less)));
            steps.extend(centre..centre + 3);
        }
        steps.retain(|step| (1..=last).contains(step));
        steps
    }

    /// Checks both row printers on two copies of a stamp of `rows` by `cols` that begins at the
    /// step `first`. `width` is the width to which `numerals` pads.
    fn check_stamp(numerals: &mut Numerals, width: usize, first: u64, rows: usize, cols: usize) {
        let cells = rows * cols;
        let steps = &std::array::from_fn(|cell| (cell * 7 % cells) as u8);
        let stamps = [Stamp { first, steps }; 2];
        let mut prepared = Vec::new();
        let text_len = prepare(&stamps, cells as u16, numerals, &mut prepared);

        let needs_two_carries = first / 10_000 != (first + cells as u64 - 1) / 10_000;
        let lacks_prefix = first < 1000 || needs_two_carries;
        assert_eq!(prepared.is_empty(), lacks_prefix, "{first}");
        if lacks_prefix {
            return;
        }
        let spell = |&offset: &u8| format!("{:width$},", first + u64::from(offset));
        for printer in [RowPrinter::default(), RowPrinter::fastest()] {
            for (y, offsets) in steps[..cells].chunks(cols).enumerate() {
                let row = TileRow {
                    first_cell: (y * cols) as u8,
                    cols: cols as u8,
                    text_len,
                };
                let mut out = [0; 8 * GROUP_ROOM];
                let len = printer.print(row, &prepared, &mut out);
                let expected: String = offsets.iter().map(spell).collect();
                assert_eq!(&out[..len], expected.repeat(2).as_bytes());
            }
        }
    }
}
