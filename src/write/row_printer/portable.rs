//! The row printer for any processor, with one 16-byte store for each cell.
//!
//! It stays beside `avx2.rs` because that needs AVX2, and takes texts of only 5 to 12 bytes.

use super::{GROUP, Prepared, TileRow};
use crate::write::numerals::{self, LANE, NO_SPILL, WITH_SPILL};

/// Prints the steps in `row` of each of `tiles` as text at the start of `out`, on any processor,
/// and returns the total length.
pub(super) fn print(row: TileRow, tiles: &[Prepared<'_>], out: &mut [u8]) -> usize {
    let print = if usize::from(row.text_len) > LANE {
        print_as::<WITH_SPILL>
    } else {
        print_as::<NO_SPILL>
    };
    print(row, tiles, out)
}

/// Prints one row of each of `tiles` as text. It is [`print()`], compiled for steps whose texts are
/// longer than a 16-byte vector if `SPILLS`, and otherwise for texts that fit in one.
fn print_as<const SPILLS: bool>(row: TileRow, tiles: &[Prepared<'_>], out: &mut [u8]) -> usize {
    row.print_in_groups(tiles, out, |tile, offsets, room| {
        let offsets = offsets
            .first_chunk::<GROUP>()
            .expect("a group is shorter than a load");
        let suffix = tile.suffix as u16;
        numerals::write::<SPILLS, GROUP>(&tile.prefix, row.text_len, suffix, offsets, room);
    })
}
