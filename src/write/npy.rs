//! A tour in NumPy's array format, version 1.0: a header, and then each step as a little-endian
//! integer in reading order. A hole is 0.

use super::buffer::Buffer;
use crate::support::schema::NpyHeader;
use crate::{Size, Tour, Window};

/// The bytes in each element of the NumPy array for a tour of `board`: 4 if a `u32` can hold its
/// number of cells, or else 8.
pub(super) fn element_len(board: Size) -> usize {
    if board.cells() > u32::MAX.into() {
        size_of::<u64>()
    } else {
        size_of::<u32>()
    }
}

/// The header of an array that holds a part of `board` of the size `shown`. If `batch` is a number
/// of tours, they are stacked along a first axis of that length.
pub(super) fn header(board: Size, shown: Size, batch: Option<u64>, has_holes: bool) -> Vec<u8> {
    let mut shape = Vec::from_iter(batch);
    shape.extend([shown.rows, shown.cols].map(u64::from));
    let header = NpyHeader {
        element_bytes: element_len(board),
        shape: &shape,
        has_holes,
    };
    header.bytes()
}

/// Appends the steps of the cells of `chunk` to `out`, as the elements of a NumPy array.
pub(super) fn write(tour: &Tour, chunk: Window, out: &mut Buffer) {
    let element_len = element_len(tour.size());
    let len = chunk.size.len() * element_len;
    let room = &mut out.room(len)[..len];
    if element_len == size_of::<u32>() {
        let (elements, _) = room.as_chunks_mut();
        tour.paint(chunk, elements, |first, offset| {
            (first as u32).wrapping_add(offset.into()).to_le_bytes()
        });
    } else {
        let (elements, _) = room.as_chunks_mut();
        tour.paint(chunk, elements, |first, offset| {
            (first + u64::from(offset)).to_le_bytes()
        });
    }
    out.advance(len);
}
