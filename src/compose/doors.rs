//! The doors between blocks: every hop from one block into a block that touches it.
//!
//! The doors between two blocks depend only on their sizes and on the direction from one to the
//! other, which together are a [`Meeting`]. A board has at most four sizes of block, so it has few
//! meetings. The list of doors for each is worked out when it is first wanted, and all boards that
//! are cut alike share the lists.

use std::sync::OnceLock;

use super::bands::Widths;
use crate::support::Memo;
use crate::{Cell, Size, Window};

/// The length of the tables of doors that are indexed by a `u8`, which then needs no bounds test.
const BYTE_VALUES: usize = 256;

/// The number of kinds of block on a board: in a margin row, a margin column, both or neither. Each
/// kind has one size. See [`kind_of`].
pub(super) const KINDS: usize = 4;

/// The kind of a block that lies in no margin.
pub(super) const USUAL_KIND: usize = 0;

/// The number of directions that a [`Meeting`] of two blocks can have: from a block to each of the
/// eight that touch it, and to itself.
const DIRECTIONS: usize = 9;

/// The number of different [`Meeting`]s of two blocks on one board.
const MEETINGS: usize = KINDS * KINDS * DIRECTIONS;

/// The number of ways to cut a board that the memo of [`DoorTables`] is made for. It can hold more.
const EXPECTED_CUTS: usize = 64;

/// A hop from one block into another. Each cell is numbered in its own block's reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    /// The cell by which the tour leaves the first block.
    pub(crate) exit: u8,
    /// The cell at which the tour enters the second block.
    pub(crate) entry: u8,
}

impl Door {
    /// A stand-in door for the start or the end of a tour at `cell`. With it, the first and the
    /// last block lie between two doors, as every other block does.
    pub(super) const fn end(cell: u8) -> Self {
        Self {
            exit: cell,
            entry: cell,
        }
    }
}

/// The stand-in door, [`Door::end`], for a tour's end at each cell that a block can have.
pub(super) static END_DOORS: [Door; BYTE_VALUES] = {
    let mut doors = [Door::end(0); BYTE_VALUES];
    let mut cell = 0;
    while cell < doors.len() {
        doors[cell] = Door::end(cell as u8);
        cell += 1;
    }
    doors
};

/// Returns the number of a block's kind: 0 for a usual block, 1 for one in a margin column, 2 for
/// one in a margin row, and 3 for one in both.
#[inline]
pub(super) fn kind_of(is_in_margin_row: bool, is_in_margin_col: bool) -> usize {
    usize::from(is_in_margin_row) * 2 + usize::from(is_in_margin_col)
}

/// How two blocks meet: the kind of each and the direction from the first to the second, packed in
/// a byte. On one board, pairs of blocks that meet in the same way have the same doors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Meeting(u8);

impl Meeting {
    /// Packs the kinds of two blocks with the `direction` from the first to the second. That is the
    /// second block's place, from 0 in reading order, in the 3x3 blocks centred on the first.
    #[inline]
    pub(super) fn new(from_kind: usize, to_kind: usize, direction: u32) -> Self {
        let kinds = from_kind * KINDS + to_kind;
        Self((kinds * DIRECTIONS + direction as usize) as u8)
    }

    fn first_kind(self) -> usize {
        usize::from(self.0) / DIRECTIONS / KINDS
    }

    fn second_kind(self) -> usize {
        usize::from(self.0) / DIRECTIONS % KINDS
    }

    fn direction(self) -> usize {
        usize::from(self.0) % DIRECTIONS
    }
}

/// The lists of doors for every way in which two blocks can meet, on boards whose blocks have
/// certain sizes. Each list is worked out on first use.
#[derive(Debug)]
pub(super) struct DoorTables {
    /// The size of each kind of block.
    sizes: [Size; KINDS],
    by_meeting: [OnceLock<Box<[Door]>>; MEETINGS],
    /// Every list of doors, once all are worked out, in a table that any byte can index.
    all: OnceLock<Box<[&'static [Door]; BYTE_VALUES]>>,
}

impl DoorTables {
    /// Returns the shared tables of doors for boards whose rows of blocks have these `heights`, and
    /// whose columns have these `widths`. Few different heights and widths occur, so the tables are
    /// never freed.
    pub(super) fn of(heights: Widths, widths: Widths) -> &'static Self {
        static ALL: Memo<(Widths, Widths), DoorTables> = Memo::new(EXPECTED_CUTS);
        let size = |rows: u32, cols: u32| Size { rows, cols };
        ALL.get((heights, widths), || Self {
            // These are in the order of `kind_of`.
            sizes: [
                size(heights.usual, widths.usual),
                size(heights.usual, widths.margin),
                size(heights.margin, widths.usual),
                size(heights.margin, widths.margin),
            ],
            by_meeting: [const { OnceLock::new() }; _],
            all: OnceLock::new(),
        })
    }

    /// The size of a block of the given `kind`.
    #[inline]
    pub(super) fn block_size(&self, kind: usize) -> Size {
        self.sizes[kind]
    }

    /// The doors between two blocks that meet as `meeting` says, sorted by exit and then by entry.
    #[inline]
    pub(super) fn doors(&self, meeting: Meeting) -> &[Door] {
        self.by_meeting[usize::from(meeting.0)].get_or_init(move || self.find_doors(meeting))
    }

    /// Returns a function that does what [`Self::doors`] does, but with no test of whether a list
    /// is ready. For that, it first works out the doors of every meeting.
    #[inline]
    pub(super) fn all(&'static self) -> impl Fn(Meeting) -> &'static [Door] {
        let doors_at = |index: usize| self.doors(Meeting((index % MEETINGS) as u8));
        let all = self
            .all
            .get_or_init(|| Box::new(std::array::from_fn(doors_at)));
        move |meeting| all[usize::from(meeting.0)]
    }

    /// Works out the doors between two blocks that meet as `meeting` says. It lays the two on a
    /// large board, and lists every hop from the first that lands in the second.
    #[cold]
    fn find_doors(&self, meeting: Meeting) -> Box<[Door]> {
        let first = self.sizes[meeting.first_kind()];
        let second = self.sizes[meeting.second_kind()];
        // The second block begins before the first, level with it, or after it, along each axis.
        // The first lies far enough from the board's edges to leave room for that.
        let tops = [0, second.rows, second.rows + first.rows];
        let lefts = [0, second.cols, second.cols + first.cols];
        let from = Window {
            origin: Cell {
                y: second.rows,
                x: second.cols,
            },
            size: first,
        };
        let to = Window {
            origin: Cell {
                y: tops[meeting.direction() / lefts.len()],
                x: lefts[meeting.direction() % lefts.len()],
            },
            size: second,
        };
        let board = Size {
            rows: Size::MAX_SIDE,
            cols: Size::MAX_SIDE,
        };

        let mut doors = Vec::new();
        for exit in from.iter() {
            for entry in board.hops_from(exit) {
                if to.contains(entry) {
                    doors.push(Door {
                        exit: from.index(exit) as u8,
                        entry: to.index(entry) as u8,
                    });
                }
            }
        }
        doors.into_boxed_slice()
    }
}
