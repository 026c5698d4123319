//! Prints one row of many stamps, in the fastest way that the processor allows.
//!
//! Each stamp is first *prepared*: all that is needed to print it is copied into one list, so that printing a
//! row reads memory in order.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::ops::Range;

use super::numerals::{DigitLayout, Numerals, Prefix, STEP_ROOM};
use crate::compose::Stamp;

/// The most bytes that printing a row of one stamp touches.
pub(super) const STAMP_ROOM: usize = 5 * STEP_ROOM;

/// Prepared tiles that lie side by side, and whose texts have one layout.
pub(super) struct PreparedTiles {
    layout: DigitLayout,
    places: Range<usize>,
}

impl PreparedTiles {
    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    /// Takes in the tiles that were prepared next, if they fit.
    pub(super) fn join(&mut self, next: &Self) -> bool {
        let fits = self.layout == next.layout && self.places.end == next.places.start;
        self.places.end = if fits { next.places.end } else { self.places.end };
        fits
    }
}

/// Holds the prepared tiles. The default uses no AVX2.
#[derive(Default)]
pub(super) struct RowPrinter {
    portable: Vec<portable::PreparedTile>,
    #[cfg(target_arch = "x86_64")]
    avx2: Vec<avx2::PreparedTile>,
    #[cfg(target_arch = "x86_64")]
    simd: Option<pulp::x86::V3>,
}

impl RowPrinter {
    pub(super) fn fastest() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            simd: pulp::x86::V3::try_new(),
            ..Self::default()
        }
    }

    pub(super) fn clear(&mut self) {
        self.portable.clear();
        #[cfg(target_arch = "x86_64")]
        self.avx2.clear();
    }

    /// The AVX2 token, if tiles of this layout are printed with it.
    #[cfg(target_arch = "x86_64")]
    fn simd_for(&self, layout: DigitLayout) -> Option<pulp::x86::V3> {
        self.simd.filter(|_| avx2::LENS.contains(&layout.len))
    }

    /// Prepares `stamps` for as long as their texts have one layout. `None` if the steps of the first do not
    /// share a prefix.
    #[inline]
    pub(super) fn add(&mut self, stamps: &[Stamp<'_>], numerals: &mut Numerals) -> Option<PreparedTiles> {
        let layout = numerals.prefix_for(stamps.first()?)?.layout;
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.simd_for(layout) {
            return Some(avx2::add(simd, &mut self.avx2, layout, stamps, numerals));
        }
        Some(add(&mut self.portable, layout, stamps, numerals, portable::PreparedTile::new))
    }

    /// Prints `row` of each tile, and returns the length.
    #[inline]
    pub(super) fn print(
        &self,
        PreparedTiles { layout, places }: &PreparedTiles,
        row: usize,
        out: &mut [u8],
    ) -> usize {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.simd_for(*layout) {
            return avx2::print(simd, layout.len, &self.avx2[places.clone()], row, out);
        }
        portable::print(*layout, &self.portable[places.clone()], row, out)
    }
}

#[inline(always)]
fn add<P>(
    prepared: &mut Vec<P>,
    layout: DigitLayout,
    stamps: &[Stamp<'_>],
    numerals: &mut Numerals,
    prepare: impl Fn(&Stamp<'_>, &Prefix) -> P,
) -> PreparedTiles {
    let first = prepared.len();
    prepared.reserve(stamps.len());
    for (index, stamp) in stamps.iter().enumerate() {
        Stamp::fetch_ahead(stamps, index);
        let Some(prefix) = numerals.prefix_for(stamp).filter(|prefix| prefix.layout == layout) else { break };
        prepared.push(prepare(stamp, prefix));
    }
    PreparedTiles { layout, places: first..prepared.len() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::wording::digits;

    #[test]
    fn every_printer_agrees_with_the_standard_formatter_around_every_power_of_ten() {
        let steps = std::array::from_fn(|cell| (cell * 7 % 25) as u8);
        for (power, padded) in (0..=18).flat_map(|power| [(power, false), (power, true)]) {
            let last = 10_u64.pow(power);
            let mut numerals = Numerals::new(last, b',', padded);
            let width = if padded { digits(last) } else { 0 };
            let near = |round: u64| round.saturating_sub(30).max(1)..=last.min(round + 30);
            let rounds = (0..=power).flat_map(|lower| [1, 2].map(|digit| digit * 10_u64.pow(lower)));
            for first in rounds.chain([123_456_789_987_654_321 % last]).flat_map(near) {
                let mut out = [0; 2 * STAMP_ROOM];
                let len = numerals.write_one(first, &mut out);
                assert_eq!(&out[..len], format!("{first:width$},").as_bytes());

                let stamps = [Stamp { first, steps: &steps }; 2];
                for mut printer in [RowPrinter::default(), RowPrinter::fastest()] {
                    let prepared = printer.add(&stamps, &mut numerals);
                    let has_carry = first / 1000 != (first + 24) / 1000 || digits(first) < digits(first + 24);
                    assert!(prepared.is_some() || has_carry, "{first}");
                    let Some(prepared) = prepared.filter(|_| first + 24 <= last) else { continue };
                    for (row, offsets) in steps[..25].chunks(5).enumerate() {
                        let text = offsets.iter().map(|&step| format!("{:width$},", first + u64::from(step)));
                        let len = printer.print(&prepared, row, &mut out);
                        assert_eq!(&out[..len], text.collect::<String>().repeat(2).as_bytes());
                    }
                }
            }
        }
    }
}
