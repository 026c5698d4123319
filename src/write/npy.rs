//! NumPy's array format, version 1.0.

use super::buffer::Buffer;
use crate::support::schema::NpyHeader;
use crate::{Size, Tour, Window};

/// The bytes in each element, for a tour of `board`.
pub(super) fn element_len(board: Size) -> usize {
    if board.cells() > u32::MAX.into() {
        8
    } else {
        4
    }
}

/// The tours of a batch are stacked along a first axis.
pub(super) fn header(board: Size, window: Size, batch: Option<u64>, has_holes: bool) -> Vec<u8> {
    let mut shape = Vec::from_iter(batch);
    shape.extend([window.rows, window.cols].map(u64::from));
    NpyHeader {
        element_bytes: element_len(board),
        shape: &shape,
        has_holes,
    }
    .bytes()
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
        tour.paint(chunk, room.as_chunks_mut().0, |first, later| {
            (first + u64::from(later)).to_le_bytes()
        });
    }
    out.advance(len);
}
