//! Prints a row of a stamp with one store for each step.

use super::{GROUP, Prepared, Row};
use crate::write::numerals::{self, LANE};

pub(super) fn print(row: Row, prepared: &[Prepared<'_>], out: &mut [u8]) -> usize {
    let print = if usize::from(row.len) > LANE {
        print_as::<true>
    } else {
        print_as::<false>
    };
    print(row, prepared, out)
}

fn print_as<const SPILLS: bool>(row: Row, prepared: &[Prepared<'_>], out: &mut [u8]) -> usize {
    row.in_groups(prepared, out, |tile, steps, out| {
        let offsets = steps
            .first_chunk::<GROUP>()
            .expect("a group is shorter than a load");
        numerals::write::<SPILLS, GROUP>(&tile.prefix, row.len, tile.suffix as u16, offsets, out);
    })
}
