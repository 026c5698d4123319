//! Prints one row of many stamps, in the fastest way that the processor allows.

#[cfg(target_arch = "x86_64")]
mod avx512;

use super::numerals::{self, LANE, Prefix, STEP_ROOM, Shape};
use crate::plan::Stamp;
use crate::tiles::PADDED_STEPS;

/// The most bytes that printing a row of one stamp touches.
pub(super) const STAMP_ROOM: usize = 5 * STEP_ROOM;

/// A stamp with its own copy of all that printing it takes, so that a row reads memory in order.
pub(super) struct Plate {
    prefix: [u8; LANE],
    steps: [u8; PADDED_STEPS],
    entry: u16,
}

impl Plate {
    #[inline]
    pub(super) fn new(stamp: &Stamp<'_>, prefix: &Prefix) -> Self {
        Self { prefix: prefix.bytes, steps: *stamp.steps, entry: prefix.entry(stamp.first) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Press {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
}

impl Press {
    pub(super) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = pulp::x86::V4::try_new() {
            return Self::Avx512(simd);
        }
        Self::Portable
    }

    /// Prints `row` of each plate, and returns the length.
    #[inline]
    pub(super) fn print(self, shape: Shape, plates: &[Plate], row: usize, out: &mut [u8]) -> usize {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) if avx512::LENS.contains(&shape.len) => {
                avx512::print(simd, shape.len, plates, row, out)
            }
            _ if usize::from(shape.len) > LANE => portable::<true>(shape, plates, row, out),
            _ => portable::<false>(shape, plates, row, out),
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn portable<const SPILLS: bool>(shape: Shape, plates: &[Plate], row: usize, out: &mut [u8]) -> usize {
    plates.iter().fold(0, |len, plate| {
        let offsets = &plate.steps.as_chunks().0[row % 5];
        len + numerals::write::<SPILLS, 5>(shape, &plate.prefix, plate.entry, offsets, &mut out[len..])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wording::digits;
    use crate::write::numerals::Numerals;

    #[test]
    fn every_press_agrees_with_the_standard_formatter_around_every_power_of_ten() {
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

                let stamp = Stamp { first, steps: &steps };
                let Some(prefix) = numerals.prefix_for(&stamp).filter(|_| first + 24 <= last) else {
                    continue;
                };
                let plates = [(); 2].map(|()| Plate::new(&stamp, prefix));
                for (row, offsets) in steps[..25].chunks(5).enumerate() {
                    let text: String =
                        offsets.iter().map(|&step| format!("{:width$},", first + u64::from(step))).collect();
                    for press in [Press::Portable, Press::fastest()] {
                        let len = press.print(prefix.shape, &plates, row, &mut out);
                        assert_eq!(&out[..len], text.repeat(2).as_bytes(), "{press:?}");
                    }
                }
            }
        }
    }
}
