//! The hop rule. The build script compiles this file too, so it imports nothing.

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

/// Where hops from `(y, x)` land on a board of `rows` by `cols`, in reading order, from 0.
pub(crate) fn landings(y: u32, x: u32, rows: u32, cols: u32) -> impl Iterator<Item = (u32, u32)> {
    HOPS.into_iter()
        .map(move |(down, right)| (y.wrapping_add_signed(down), x.wrapping_add_signed(right)))
        .filter(move |&(y, x)| y < rows && x < cols)
}
