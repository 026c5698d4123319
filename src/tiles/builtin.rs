//! All 5x5 tiles, as the build script laid them out.

use super::{PADDED_STEPS, PaddedSteps};
use crate::support::seed;

/// For each tile, the step in each cell. Only a static array has one address, which [`index_of`] relies on.
#[cfg(not(target_family = "wasm"))]
pub(super) static STEPS: [u8; 25 * COUNT + PADDED_STEPS] =
    *include_bytes!(concat!(env!("OUT_DIR"), "/steps.bin"));

/// A browser works the steps out far sooner than it could download them. The paths compress three times as well.
#[cfg(target_family = "wasm")]
pub(super) static STEPS: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| {
    PATHS
        .chunks(25)
        .flat_map(crate::search::enumerate::invert)
        .chain([0; PADDED_STEPS])
        .collect()
});

/// For each tile, the cell of each step.
pub(super) static PATHS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/paths.bin"));

/// The tiles of a pair run from `BOUNDS[entry * 25 + exit]` up to the next bound.
pub(super) static BOUNDS: [u32; 626] = include!(concat!(env!("OUT_DIR"), "/bounds.rs"));

pub(super) const COUNT: usize = BOUNDS[625] as usize;

/// Each pair's first tile and number of tiles, padded so that a look-up needs no bounds test.
static PAIRS: [[(u16, u16); 32]; 32] = {
    let mut pairs = [[(0, 0); 32]; 32];
    let mut pair = 0;
    while pair < 625 {
        pairs[pair / 25][pair % 25] = (
            BOUNDS[pair] as u16,
            (BOUNDS[pair + 1] - BOUNDS[pair]) as u16,
        );
        pair += 1;
    }
    pairs
};

/// The index of the tile that `bits` draws between two different cells.
///
/// This does what [`super::Library`] does, without the indirection, for the innermost loops.
#[inline(always)]
pub(crate) fn draw(entry: u8, exit: u8, bits: u32) -> usize {
    let (first, count) = PAIRS[usize::from(entry) % 32][usize::from(exit) % 32];
    usize::from(first) + seed::below(bits, count.into())
}

/// The steps of the tile at `index`.
#[inline(always)]
pub(crate) fn padded(index: usize) -> &'static PaddedSteps {
    STEPS[25 * index..25 * index + PADDED_STEPS]
        .first_chunk()
        .expect("it has that length")
}

/// The index of the tile that `steps` were borrowed from, if it is one of these.
#[inline(always)]
pub(crate) fn index_of(steps: &[u8]) -> Option<usize> {
    STEPS
        .element_offset(steps.first()?)
        .map(|offset| offset / 25)
}
