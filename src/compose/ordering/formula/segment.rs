use super::Place;
use crate::compose::Block;

/// 5x5 blocks that lie side by side in one row, and that an ordering takes one after another.
///
/// Output goes row by row, and a segment lets it work out many tiles at once.
#[derive(Clone, Copy, Debug)]
pub(in crate::compose) struct Segment {
    /// The place of the block that is taken first.
    pub(in crate::compose) place: Place,
    pub(in crate::compose) len: u32,
    pub(in crate::compose) is_leftwards: bool,
    /// The two blocks before the segment, then its first. A door depends on the doors beside it.
    pub(in crate::compose) arriving: [Block; 3],
    /// Its last block, then the two after it.
    pub(in crate::compose) leaving: [Block; 3],
}

impl Segment {
    /// `leftmost` is the place of the block at the left, and `block_after` gives the block that the
    /// ordering takes so many after that one.
    #[inline]
    pub(super) fn new(
        leftmost: Place,
        len: u32,
        is_leftwards: bool,
        block_after: impl Fn(i32) -> Block,
    ) -> Self {
        let earlier = if is_leftwards { len - 1 } else { 0 };
        let (first, last) = (-(earlier as i32), (len - 1 - earlier) as i32);
        Self {
            place: Place {
                position: leftmost.position - u64::from(earlier),
                cells_before: leftmost.cells_before - 25 * u64::from(earlier),
            },
            len,
            is_leftwards,
            arriving: [block_after(first - 2), block_after(first - 1), block_after(first)],
            leaving: [block_after(last), block_after(last + 1), block_after(last + 2)],
        }
    }
}
