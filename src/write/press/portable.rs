//! Prints a row of a stamp with one store for each step.

use crate::plan::Stamp;
use crate::write::numerals::{self, LANE, Prefix, Shape};

pub(super) struct Plate {
    prefix: [u8; LANE],
    steps: [[u8; 5]; 5],
    entry: u16,
}

impl Plate {
    #[inline]
    pub(super) fn new(stamp: &Stamp<'_>, prefix: &Prefix) -> Self {
        let steps = std::array::from_fn(|y| stamp.steps.as_chunks().0[y]);
        Self { prefix: prefix.bytes, steps, entry: prefix.entry(stamp.first) }
    }
}

pub(super) fn print(shape: Shape, plates: &[Plate], row: usize, out: &mut [u8]) -> usize {
    let print = if usize::from(shape.len) > LANE { print_as::<true> } else { print_as::<false> };
    print(shape, plates, row, out)
}

fn print_as<const SPILLS: bool>(shape: Shape, plates: &[Plate], row: usize, out: &mut [u8]) -> usize {
    plates.iter().fold(0, |len, Plate { prefix, steps, entry }| {
        len + numerals::write::<SPILLS, 5>(shape, prefix, *entry, &steps[row % 5], &mut out[len..])
    })
}
