//! The doors between blocks. They depend only on the blocks' sizes, so all boards that are cut alike share them.

use std::sync::OnceLock;

use crate::support::Memo;
use crate::{Cell, Size, Window};

/// A hop from one block into another, each cell numbered in its own block's reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    pub(crate) exit: u8,
    pub(crate) entry: u8,
}

impl Door {
    /// An end of the tour, as a door to or from nowhere.
    pub(super) const fn end(cell: u8) -> Self {
        Self {
            exit: cell,
            entry: cell,
        }
    }
}

/// A [`Door::end`] for every cell that a block can have.
pub(super) static ENDS: [Door; 256] = {
    let mut doors = [Door::end(0); 256];
    let mut cell = 0;
    while cell < doors.len() {
        doors[cell] = Door::end(cell as u8);
        cell += 1;
    }
    doors
};

/// Blocks come in four kinds: usual, in a margin of the columns, in one of the rows, and in both.
pub(super) const KINDS: usize = 4;

const MEETINGS: usize = KINDS * KINDS * 9;

/// How two blocks meet: the kind of each, and one of nine directions, counting a block with itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Meeting(u8);

impl Meeting {
    /// `direction` counts the 3x3 blocks round the first in reading order.
    #[inline]
    pub(super) fn new(from: usize, to: usize, direction: u32) -> Self {
        Self(((from * KINDS + to) * 9 + direction as usize) as u8)
    }
}

#[derive(Debug)]
pub(super) struct DoorTables {
    /// By kind of block.
    pub(super) sizes: [Size; KINDS],
    by_meeting: [OnceLock<Box<[Door]>>; MEETINGS],
    /// The same once all are worked out, with room for any byte.
    all: OnceLock<Box<[&'static [Door]; 256]>>,
}

impl DoorTables {
    /// The tables for bands of these usual and margin widths. Bands have few widths, so they are kept for good.
    pub(super) fn of(heights: [u32; 2], widths: [u32; 2]) -> &'static Self {
        static ALL: Memo<([u32; 2], [u32; 2]), DoorTables> = Memo::new(64);
        ALL.get((heights, widths), || Self {
            sizes: std::array::from_fn(|kind| Size {
                rows: heights[kind / 2],
                cols: widths[kind % 2],
            }),
            by_meeting: [const { OnceLock::new() }; _],
            all: OnceLock::new(),
        })
    }

    /// Sorted by exit and entry.
    #[inline(always)]
    pub(super) fn doors(&self, Meeting(meeting): Meeting) -> &[Door] {
        self.by_meeting[usize::from(meeting)].get_or_init(move || self.find(meeting.into()))
    }

    /// A quicker [`Self::doors`], which first works out every table.
    #[inline]
    pub(super) fn all(&'static self) -> impl Fn(Meeting) -> &'static [Door] {
        let table = |meeting: usize| self.doors(Meeting((meeting % MEETINGS) as u8));
        let all = self
            .all
            .get_or_init(|| Box::new(std::array::from_fn(table)));
        move |Meeting(meeting)| all[usize::from(meeting)]
    }

    #[cold]
    fn find(&self, meeting: usize) -> Box<[Door]> {
        let (own, other) = (
            self.sizes[meeting / 9 / KINDS],
            self.sizes[meeting / 9 % KINDS],
        );
        // The first block lies where the other has room on any side of it.
        let from = Window {
            origin: Cell {
                y: other.rows,
                x: other.cols,
            },
            size: own,
        };
        let y = [0, other.rows, other.rows + own.rows][meeting % 9 / 3];
        let x = [0, other.cols, other.cols + own.cols][meeting % 3];
        let to = Window {
            origin: Cell { y, x },
            size: other,
        };
        let doors_at = |exit: Cell| {
            let all = Size {
                rows: Size::MAX_SIDE,
                cols: Size::MAX_SIDE,
            };
            let landings = all.hops_from(exit).filter(move |&entry| to.contains(entry));
            landings.map(move |entry| Door {
                exit: from.index(exit) as u8,
                entry: to.index(entry) as u8,
            })
        };
        from.iter().flat_map(doors_at).collect()
    }
}
