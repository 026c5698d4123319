//! The hop rule: 3 cells along a row or a column, or 2 along a diagonal.
//!
//! ```text
//! . . . 0 . . .
//! . 1 . . . 2 .
//! . . . . . . .
//! 3 . . @ . . 4      Each number is the index in `HOPS` of the hop from `@` that lands there.
//! . . . . . . .
//! . 5 . . . 6 .
//! . . . 7 . . .
//! ```
//!
//! The build script compiles this file too, so it imports nothing.

/// Every hop as (rows down, columns right), in the reading order of where it lands.
pub(crate) const HOPS: [(i32, i32); 8] = [
    (-3, 0),
    (-2, -2),
    (-2, 2),
    (0, -3),
    (0, 3),
    (2, -2),
    (2, 2),
    (3, 0),
];

/// The most rows or columns that one hop spans.
pub(crate) const REACH: u32 = 3;

/// The row and the column of each cell that is a hop from `(y, x)`, on a board of `rows` by `cols`.
/// They come in reading order, and all count from 0.
pub(crate) fn landings(y: u32, x: u32, rows: u32, cols: u32) -> impl Iterator<Item = (u32, u32)> {
    // A hop past the top or the left edge wraps round to a huge number, and so fails the test too.
    HOPS.into_iter()
        .map(move |(down, right)| (y.wrapping_add_signed(down), x.wrapping_add_signed(right)))
        .filter(move |&(y, x)| y < rows && x < cols)
}
