//! Cuts a board into blocks that a turn of the board lays on each other.
//!
//! Each side is cut symmetrically, with its margins in the middle: into two mirrored halves if that
//! can be done, and otherwise round one middle band. If both sides have a middle band, the board
//! has a centre block.

use crate::Size;
use crate::compose::bands::Middle;
use crate::compose::{Bands, Layout};

/// The most cells that a block may have, since its cells are numbered in a byte.
const MAX_BLOCK_CELLS: u32 = 255;

/// Returns a layout of a board of `size` that looks the same after a half turn, and on a square
/// after a quarter turn too.
pub(super) fn symmetric_layout(size: Size) -> Layout {
    let row_halves = Bands::in_halves(size.rows, size.cols);
    let col_halves = Bands::in_halves(size.cols, size.rows);
    // A centre block has a tile that was searched for, and only a margin can be given one.
    let has_centre_block = row_halves.is_none() && col_halves.is_none();
    let middle = if has_centre_block {
        Middle::Margin
    } else {
        Middle::UsualOrMargin
    };
    let mut rows = row_halves.unwrap_or_else(|| Bands::round_middle(size.rows, size.cols, middle));
    let mut cols = col_halves.unwrap_or_else(|| Bands::round_middle(size.cols, size.rows, middle));

    if middle_width(rows) * middle_width(cols) > MAX_BLOCK_CELLS {
        // Both middle bands are 17 wide, so one must be cut again. On the shorter side, the piece
        // that then has two margins is not a long strip, and so needs no arm of splices.
        let shorter = [&mut rows, &mut cols]
            .into_iter()
            .filter(|bands| bands.count() > 1)
            .min_by_key(|bands| bands.count());
        if let Some(bands) = shorter {
            *bands = bands.with_nines();
        }
    }
    Layout::of_bands(rows, cols)
}

/// The width, in cells, of the middle row or column of blocks in `bands`.
fn middle_width(bands: Bands) -> u32 {
    bands.span(bands.count() / 2).len() as u32
}
