//! How a cover numbers the squares of the board and the directions of hops, and what it stores for
//! each square.
//!
//! The covered blocks are numbered from 1, in reading order. The 25 squares of a block are its
//! *places*. A *spot* is `32 * block + place`, so a shift and a mask take it apart. A *way* is the
//! direction of a hop, and opposite ways add up to 7.
//!
//! ```text
//!        spots of block 1    spots of block 2           the ways from *
//!
//!        32 33 34 35 36      64 65 66 67 68             . . . 0 . . .
//!        37 38 39 40 41      69 70 71 72 73             . 1 . . . 2 .
//!        42 43 44 45 46      74 75 76 77 78             . . . . . . .
//!        47 48 49 50 51      79 80 81 82 83             3 . . * . . 4
//!        52 53 54 55 56      84 85 86 87 88             . . . . . . .
//!                                                       . 5 . . . 6 .
//!                                                       . . . 7 . . .
//! ```
//!
//! If those two blocks lie side by side, way 3 from spot 70 lands on spot 40, and way 4 leads back.
//! Way 0 from spot 70 leaves the cover. It lands in block 0, whose spots are all holes.

use crate::Cell;
use crate::base::hop::HOPS;
use crate::tiles::{BLOCK_CELLS, BLOCK_SIDE};

/// The index of a cell or a hole in a cover: 32 times the number of its block, plus its place in
/// that block.
pub(super) type Spot = u32;

/// The direction of a hop, as an index into [`HOPS`].
pub(super) type Way = u8;

/// A set of hop directions, with one bit for each [`Way`].
pub(super) type WaySet = u8;

/// The number of directions in which a hop can go.
pub(super) const WAYS: Way = 8;

/// The number of indices that each 5x5 block takes up in a cover: one for each of its 25 squares,
/// padded to a power of two.
pub(super) const SPOTS_PER_BLOCK: u32 = 32;

/// The direction that leads back along a hop in the direction `way`.
#[inline]
pub(super) fn opposite(way: Way) -> Way {
    WAYS - 1 - way
}

/// The set that holds only `way`.
#[inline]
pub(super) fn set_of(way: Way) -> WaySet {
    1 << way
}

/// The directions in `set`, in rising order.
#[inline]
pub(super) fn ways(mut set: WaySet) -> impl Iterator<Item = Way> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let way = set.trailing_zeros() as Way;
        set &= set - 1;
        Some(way)
    })
}

/// The direction of the hop from `from` to `to`, which must be a hop apart.
#[inline]
pub(super) fn way_between(from: Cell, to: Cell) -> Way {
    let down = to.y.wrapping_sub(from.y) as i32;
    let right = to.x.wrapping_sub(from.x) as i32;
    let way = HOPS.iter().position(|&hop| hop == (down, right));
    way.expect("a tour goes by hops") as Way
}

/// The index of `cell` among the 25 cells of its block, in reading order.
#[inline]
pub(super) fn place_in_block(cell: Cell) -> u32 {
    cell.y % BLOCK_SIDE * BLOCK_SIDE + cell.x % BLOCK_SIDE
}

/// Where a hop lands, relative to the block that it starts in.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    /// The block that the hop lands in, as an index into the 3x3 blocks around its start, in
    /// reading order. So 4 is the block that it starts in.
    pub(super) block: u8,
    /// The index of the cell that the hop lands on, among the 25 of its block.
    pub(super) place: u8,
}

/// Where each hop lands, indexed by the place in a block that it starts from and by its direction.
static LANDINGS: [[Landing; WAYS as usize]; SPOTS_PER_BLOCK as usize] = {
    let side = BLOCK_SIDE as i32;
    let padding = Landing { block: 0, place: 0 };
    let mut landings = [[padding; WAYS as usize]; SPOTS_PER_BLOCK as usize];
    let mut place = 0;
    while place < BLOCK_CELLS {
        let mut way = 0;
        while way < WAYS as usize {
            let (down, right) = HOPS[way];
            // These count from the top left corner of the 3x3 blocks.
            let y = side + place as i32 / side + down;
            let x = side + place as i32 % side + right;
            landings[place][way] = Landing {
                block: (y / side * 3 + x / side) as u8,
                place: (y % side * side + x % side) as u8,
            };
            way += 1;
        }
        place += 1;
    }
    landings
};

/// Where the hop from `spot` in the direction `way` lands, relative to the block of `spot`.
#[inline]
pub(super) fn landing_from(spot: Spot, way: Way) -> Landing {
    // Both remainders also spare a bounds check.
    LANDINGS[spot as usize % SPOTS_PER_BLOCK as usize][usize::from(way) % WAYS as usize]
}

/// What a cover stores for one square of the board: whether it is a cell, and which hops it has.
#[derive(Clone, Copy)]
pub(super) struct State {
    /// The directions in which a hop is taken.
    pub(super) hops: WaySet,
    /// The number of hops that the square needs: 2, or 1 at an end of the tour, or 0 if it is a
    /// hole at present.
    pub(super) wants: u8,
    /// Whether the square was a cell when the cover was made.
    pub(super) was_cell: bool,
    /// The price of making the square a hole if it was a cell, or a cell if it was a hole. It is
    /// [`Self::MUST_STAY`] if that is not allowed.
    pub(super) price: u8,
}

impl State {
    /// The number of hops that a hole must have in a cover.
    pub(super) const HOLE_HOPS: u8 = 0;
    /// The number of hops that the first or last cell of an open tour must have in a cover.
    pub(super) const END_HOPS: u8 = 1;
    /// The number of hops that a cell must have in a cover, unless it is an end of the tour.
    pub(super) const INNER_HOPS: u8 = 2;

    /// The `price` of a cell that may not become a hole, or of a hole that may not become a cell.
    pub(super) const MUST_STAY: u8 = 0;
    /// The price of undoing a change in a cover: of turning a cell that became a hole back into a
    /// cell, or a hole that became a cell back into a hole. No change costs less.
    const UNDO_PRICE: u32 = 1;

    /// The state in which a hole begins, when a cover is made.
    pub(super) const HOLE: Self = Self {
        hops: 0,
        wants: Self::HOLE_HOPS,
        was_cell: false,
        price: Self::MUST_STAY,
    };

    /// The state in which a cell begins, when a cover is made. It has no hops yet.
    pub(super) const CELL: Self = Self {
        hops: 0,
        wants: Self::INNER_HOPS,
        was_cell: true,
        price: Self::MUST_STAY,
    };

    #[inline]
    pub(super) fn is_cell(self) -> bool {
        self.wants != Self::HOLE_HOPS
    }

    /// Whether the square is an end of the tour, and so wants only one hop.
    #[inline]
    pub(super) fn is_end(self) -> bool {
        self.wants == Self::END_HOPS
    }

    /// Whether the square is a cell that is not an end of the tour, and so wants two hops.
    #[inline]
    pub(super) fn is_inner(self) -> bool {
        self.wants == Self::INNER_HOPS
    }

    /// Whether the square is a hole that began as a cell, or a cell that began as a hole.
    #[inline]
    pub(super) fn is_changed(self) -> bool {
        self.is_cell() != self.was_cell
    }

    /// Whether the hop in the direction `way` is taken.
    #[inline]
    pub(super) fn has(self, way: Way) -> bool {
        self.hops >> way & 1 == 1
    }

    /// The number of hops that the square wants and does not have. It is negative if there are too
    /// many.
    #[inline]
    pub(super) fn lack(self) -> i32 {
        i32::from(self.wants) - self.hops.count_ones() as i32
    }

    /// The price of turning the square into a hole if it is a cell at present, or into a cell if it
    /// is a hole. `None` if that is not allowed.
    pub(super) fn price_to_flip(self) -> Option<u32> {
        if self.is_changed() {
            Some(Self::UNDO_PRICE)
        } else if self.price == Self::MUST_STAY {
            None
        } else {
            Some(self.price.into())
        }
    }
}
