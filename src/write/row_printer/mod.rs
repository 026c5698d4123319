//! Prints one row of many stamps, in the fastest way that the processor allows.
//!
//! Each stamp is first *prepared*, which finds the prefix that all its rows share.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use super::numerals::{Numerals, Prefix, STEP_ROOM, Text};
use crate::compose::Stamp;
use crate::tiles::PaddedSteps;

/// So many steps are printed at once.
const GROUP: usize = 5;

/// The most bytes that printing a group touches.
pub(super) const GROUP_ROOM: usize = GROUP * STEP_ROOM;

#[repr(C, align(32))]
pub(super) struct Prepared<'a> {
    prefix: Text,
    suffix: u32,
    steps: &'a PaddedSteps,
}

/// Prepares `stamps` of so many `cells`, for as long as each has a prefix and their texts have one length, which it gives.
/// The cells from `shown[0]` to `shown[1]` will be printed.
#[inline(never)]
pub(super) fn prepare<'a>(
    stamps: &[Stamp<'a>],
    cells: u16,
    shown: [u8; 2],
    numerals: &mut Numerals,
    prepared: &mut Vec<Prepared<'a>>,
) -> u8 {
    let (len, mut done) = (numerals.split(stamps[0].first).0.len, 0);
    prepared.reserve(stamps.len());
    while let Some(stamp) = stamps.get(done) {
        let (
            &Prefix {
                text: prefix,
                len: own_len,
                reach,
                ..
            },
            suffix,
        ) = numerals.split(stamp.first);
        if own_len != len || suffix + cells > reach {
            break;
        }
        // Neighbours mostly share a prefix.
        let (round, most) = (
            stamp.first - u64::from(suffix),
            u64::from(reach - cells).min(999),
        );
        while let Some(&Stamp { steps, first }) = stamps
            .get(done)
            .filter(|stamp| stamp.first.wrapping_sub(round) <= most)
        {
            Stamp::fetch_ahead(stamps, done, shown);
            prepared.push(Prepared {
                prefix,
                suffix: (first - round) as u32,
                steps,
            });
            done += 1;
        }
    }
    len
}

/// What is printed of each tile: `cols` cells from cell `first` on, as texts of `len` bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) first: u8,
    pub(super) cols: u8,
    pub(super) len: u8,
}

impl Row {
    /// Has `print` write each group of steps at the start of some room, and gives the length of all. It may write more
    /// steps than the row has left, which the next tile overwrites.
    #[inline(always)]
    fn in_groups(
        self,
        prepared: &[Prepared<'_>],
        out: &mut [u8],
        print: impl Fn(&Prepared<'_>, [u8; 8], &mut [u8]),
    ) -> usize {
        let (cols, len) = (usize::from(self.cols), usize::from(self.len));
        let steps = |tile: &Prepared<'_>, cell: u8| {
            *tile.steps[cell.into()..]
                .first_chunk()
                .expect("the steps are padded")
        };
        let places = prepared
            .iter()
            .enumerate()
            .map(|(index, tile)| (tile, index * cols * len));
        if cols <= GROUP {
            for (tile, at) in places {
                print(tile, steps(tile, self.first), &mut out[at..][..GROUP_ROOM]);
            }
        } else {
            for (tile, at) in places {
                for col in (0..self.cols).step_by(GROUP) {
                    print(
                        tile,
                        steps(tile, self.first + col),
                        &mut out[at + usize::from(col) * len..][..GROUP_ROOM],
                    );
                }
            }
        }
        prepared.len() * cols * len
    }
}

/// The default uses no AVX2.
#[derive(Clone, Copy, Default)]
pub(super) struct RowPrinter {
    #[cfg(target_arch = "x86_64")]
    simd: Option<pulp::x86::V3>,
}

impl RowPrinter {
    pub(super) fn fastest() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            simd: pulp::x86::V3::try_new(),
        }
    }

    /// Prints a row of each tile, and returns the length.
    #[inline]
    pub(super) fn print(self, row: Row, prepared: &[Prepared<'_>], out: &mut [u8]) -> usize {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.simd.filter(|_| avx2::LENS.contains(&row.len)) {
            return avx2::print(simd, row, prepared, out);
        }
        portable::print(row, prepared, out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::wording::digits;

    #[test]
    fn every_printer_agrees_with_the_standard_formatter_around_every_power_of_ten() {
        for (power, padded) in (0..=18).flat_map(|power| [(power, false), (power, true)]) {
            let last = 10_u64.pow(power);
            let mut numerals = Numerals::new(last, 5000, b',', padded, b"x");
            let width = if padded { digits(last) } else { 0 };
            let near = |round: u64| {
                [255, 150, 25, 24, 1]
                    .map(|less| round.saturating_sub(less))
                    .into_iter()
                    .chain(round..round + 3)
            };
            let rounds =
                (0..=power).flat_map(|lower| [1, 2].map(|digit| digit * 10_u64.pow(lower)));
            for first in rounds
                .chain([123_456_789_987_654_321 % last])
                .flat_map(near)
                .filter(|first| (1..=last).contains(first))
            {
                let mut out = [0; 8 * GROUP_ROOM];
                let len = numerals.write(&[first, 0], &mut out);
                assert_eq!(
                    &out[..len],
                    format!("{first:width$},{:>width$},", "x").as_bytes()
                );

                for (cells, cols) in [(25, 5), (32, 4), (255, 17)]
                    .into_iter()
                    .filter(|&(cells, _)| first + cells as u64 <= last)
                {
                    let (steps, mut prepared) = (
                        std::array::from_fn(|cell| (cell * 7 % cells) as u8),
                        Vec::new(),
                    );
                    let len = prepare(
                        &[Stamp {
                            first,
                            steps: &steps,
                        }; 2],
                        cells as u16,
                        [0, 0],
                        &mut numerals,
                        &mut prepared,
                    );
                    let needs_two_carries = first / 10_000 != (first + cells as u64 - 1) / 10_000;
                    assert_eq!(
                        prepared.is_empty(),
                        first < 1000 || needs_two_carries,
                        "{first}"
                    );
                    for printer in [RowPrinter::default(), RowPrinter::fastest()]
                        .into_iter()
                        .filter(|_| !prepared.is_empty())
                    {
                        for (y, offsets) in steps[..cells].chunks(cols).enumerate() {
                            let text = offsets
                                .iter()
                                .map(|&step| format!("{:width$},", first + u64::from(step)));
                            let len = printer.print(
                                Row {
                                    first: (y * cols) as u8,
                                    cols: cols as u8,
                                    len,
                                },
                                &prepared,
                                &mut out,
                            );
                            assert_eq!(&out[..len], text.collect::<String>().repeat(2).as_bytes());
                        }
                    }
                }
            }
        }
    }
}
