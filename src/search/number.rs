//! How a search stores nodes, and positions on its path.

use std::ops::Range;

use wide::u8x16;

use super::Node;

/// `u32` serves any graph. `u8` serves one of up to 255 nodes, whose tables then lie on the stack and need no bounds tests.
pub(crate) trait Number: Copy + Ord + Into<Node> {
    /// Has an item for each node.
    type Table<T: Copy>: AsRef<[T]> + AsMut<[T]>;

    /// Has room for a path.
    type Path: AsRef<[Self]> + AsMut<[Self]>;

    /// No node has it, and no position.
    const NONE: Self;

    fn new(value: usize) -> Self;

    #[inline(always)]
    fn get(self) -> usize {
        self.into() as usize
    }

    fn table<T: Copy>(nodes: usize, item: T) -> Self::Table<T>;

    fn path(nodes: usize) -> Self::Path;

    fn first_of(path: &mut Self::Path, count: usize) -> Vec<Node>;

    /// Reverses the `tail` of a path among so many `nodes`, and brings their `positions` up to date.
    fn reverse(
        path: &mut Self::Path,
        tail: Range<usize>,
        positions: &mut Self::Table<Self>,
        nodes: usize,
    );
}

impl Number for u32 {
    type Table<T: Copy> = Vec<T>;
    type Path = Vec<Self>;

    // One more must not overflow a 32-bit target's `usize`.
    const NONE: Self = Self::MAX - 1;

    #[inline(always)]
    fn new(value: usize) -> Self {
        value as Self
    }

    fn table<T: Copy>(nodes: usize, item: T) -> Vec<T> {
        vec![item; nodes]
    }

    fn path(nodes: usize) -> Vec<Self> {
        vec![0; nodes]
    }

    fn first_of(path: &mut Vec<Self>, count: usize) -> Vec<Node> {
        path.truncate(count);
        std::mem::take(path)
    }

    #[inline]
    fn reverse(path: &mut Vec<Self>, tail: Range<usize>, positions: &mut Vec<Self>, _: usize) {
        path[tail.clone()].reverse();
        (tail.start as Self..)
            .zip(&path[tail])
            .for_each(|(position, &node)| positions[node.get()] = position);
    }
}

impl Number for u8 {
    type Table<T: Copy> = [T; 256];
    type Path = [Self; 3 * 256];

    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn new(value: usize) -> Self {
        value as Self
    }

    #[inline(always)]
    fn table<T: Copy>(_: usize, item: T) -> [T; 256] {
        [item; _]
    }

    #[inline(always)]
    fn path(_: usize) -> Self::Path {
        [0; _]
    }

    #[inline]
    fn first_of(path: &mut Self::Path, count: usize) -> Vec<Node> {
        path[..count].iter().map(|&node| node.into()).collect()
    }

    /// Each loop goes through as many vectors as all the nodes fill, however short the tail, so that the processor
    /// foresees its length. What lands past the path's end does no harm.
    #[inline(always)]
    fn reverse(
        path: &mut Self::Path,
        tail: Range<usize>,
        positions: &mut [Self; 256],
        nodes: usize,
    ) {
        let (first, len, vectors) = (
            tail.start as Self,
            tail.len() as Self,
            nodes.div_ceil(16).min(16),
        );
        // The middle third of the room takes a copy of the first, backwards.
        let (own, spare) = path.split_at_mut(256);
        for (vector, backwards) in own.as_chunks::<16>().0[..vectors]
            .iter()
            .zip(spare[..256].as_chunks_mut().0.iter_mut().rev())
        {
            *backwards = u128::from_le_bytes(*vector).to_be_bytes();
        }
        for (index, vector) in positions.as_chunks_mut::<16>().0[..vectors]
            .iter_mut()
            .enumerate()
        {
            let (from, to) = (
                512 - usize::from(first + len) + 16 * index,
                first.get() + 16 * index,
            );
            path.copy_within(from..from + 16, to);
            let past_first = u8x16::from_array(*vector) - u8x16::splat(first);
            let is_in_tail = past_first.min(u8x16::splat(len - 1)).simd_eq(past_first);
            *vector = is_in_tail
                .select(
                    u8x16::splat(first + len - 1) - past_first,
                    u8x16::from_array(*vector),
                )
                .to_array();
        }
    }
}
