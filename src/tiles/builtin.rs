//! All 5x5 tiles, as `pack.rs` laid them out.

use crate::seed;

/// For each tile, the step in each cell.
pub(super) static STEPS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/steps.bin"));

/// For each tile, the cell of each step.
pub(super) static PATHS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/paths.bin"));

/// The tiles of a pair run from `BOUNDS[entry * 25 + exit]` up to the next bound.
pub(super) static BOUNDS: [u32; 626] = include!(concat!(env!("OUT_DIR"), "/bounds.rs"));

/// The index of the tile that `bits` draws between two different cells.
///
/// This and [`steps`] do what [`super::Library`] does, without the indirection, for the innermost loops.
#[inline]
pub(crate) fn draw(entry: u8, exit: u8, bits: u32) -> u16 {
    let pair = usize::from(entry) * 25 + usize::from(exit);
    let (first, end) = (BOUNDS[pair], BOUNDS[pair + 1]);
    (first as usize + seed::below(bits, (end - first) as usize)) as u16
}

#[inline]
pub(crate) fn steps(tile: u16) -> &'static [u8; 25] {
    &STEPS.as_chunks().0[usize::from(tile)]
}
