//! Prints a row of a stamp with one store for each step.

use crate::compose::Stamp;
use crate::write::numerals::{self, DigitLayout, LANE, Prefix};

pub(super) struct PreparedTile {
    prefix: [u8; LANE],
    steps: [[u8; 5]; 5],
    entry: u16,
}

impl PreparedTile {
    #[inline]
    pub(super) fn new(stamp: &Stamp<'_>, prefix: &Prefix) -> Self {
        let steps = std::array::from_fn(|y| stamp.steps.as_chunks().0[y]);
        Self { prefix: prefix.bytes, steps, entry: prefix.entry(stamp.first) }
    }
}

pub(super) fn print(layout: DigitLayout, prepared: &[PreparedTile], row: usize, out: &mut [u8]) -> usize {
    let print = if usize::from(layout.len) > LANE { print_as::<true> } else { print_as::<false> };
    print(layout, prepared, row, out)
}

fn print_as<const SPILLS: bool>(
    layout: DigitLayout,
    prepared: &[PreparedTile],
    row: usize,
    out: &mut [u8],
) -> usize {
    prepared.iter().fold(0, |len, PreparedTile { prefix, steps, entry }| {
        len + numerals::write::<SPILLS, 5>(layout, prefix, *entry, &steps[row % 5], &mut out[len..])
    })
}
