//! All 5x5 tiles, as `pack.rs` laid them out.

use crate::seed;

/// For each tile, the step in each cell.
pub(super) static STEPS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/steps.bin"));

/// For each tile, the cell of each step.
pub(super) static PATHS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/paths.bin"));

/// The tiles of a pair run from `BOUNDS[entry * 25 + exit]` up to the next bound.
pub(super) static BOUNDS: [u32; 626] = include!(concat!(env!("OUT_DIR"), "/bounds.rs"));

/// The steps of the tile that `bits` draws between two different cells.
///
/// This is what [`super::Library::tile`] finds, without the indirection, for the innermost loop.
#[inline]
pub(crate) fn draw(entry: u8, exit: u8, bits: u32) -> &'static [u8; 25] {
    let pair = usize::from(entry) * 25 + usize::from(exit);
    let (first, end) = (BOUNDS[pair] as usize, BOUNDS[pair + 1] as usize);
    &STEPS.as_chunks().0[first + seed::below(bits, end - first)]
}
