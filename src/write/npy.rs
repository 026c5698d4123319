//! NumPy's array format, version 1.0.

use super::buffer::Buffer;
use crate::support::schema::{NPY_MAGIC, NPY_WITH_HOLES};
use crate::{Size, Tour, Window};

/// The bytes in each element, for a tour of `board`.
pub(super) fn element_len(board: Size) -> usize {
    if board.cells() > u32::MAX.into() { 8 } else { 4 }
}

/// The tours of a batch are stacked along a first axis.
pub(super) fn header(board: Size, window: Size, batch: Option<u64>, has_holes: bool) -> Vec<u8> {
    let stack = batch.map(|tours| format!("{tours}, ")).unwrap_or_default();
    let (bytes, Size { rows, cols }) = (element_len(board), window);
    let (element, shape) =
        (format!("'descr': '<u{bytes}', 'fortran_order': False"), format!("({stack}{rows}, {cols})"));
    let fields = if has_holes {
        format!("{NPY_WITH_HOLES}: {shape}, {element}, }}")
    } else {
        format!("{{{element}, 'shape': {shape}, }}")
    };
    // The format asks for the data to begin at a multiple of 64 bytes.
    let prelude_len = NPY_MAGIC.len() + 4;
    let len = (prelude_len + fields.len() + 1).next_multiple_of(64) - prelude_len;
    [NPY_MAGIC, &[1, 0], &(len as u16).to_le_bytes(), format!("{fields:0$}\n", len - 1).as_bytes()].concat()
}

pub(super) fn write(tour: &Tour, chunk: Window, out: &mut Buffer) {
    let element_len = element_len(tour.size());
    let len = chunk.size.len() * element_len;
    let room = &mut out.room(len)[..len];
    if element_len == 4 {
        tour.paint(chunk, room.as_chunks_mut().0, |first, later| {
            (first as u32).wrapping_add(later.into()).to_le_bytes()
        });
    } else {
        tour.paint(chunk, room.as_chunks_mut().0, |first, later| (first + u64::from(later)).to_le_bytes());
    }
    out.advance(len);
}
