//! Cuts a board into blocks, and lists the doors between them.

use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashSet;

use super::{Bands, Block};
use crate::search::CellGraph;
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
        Self { exit: cell, entry: cell }
    }
}

/// A [`Door::end`] for every cell that a block can have.
static ENDS: [Door; 256] = {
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

/// The ways in which two blocks can meet: the kind of each, and one of nine directions, counting a block with itself.
pub(super) const MEETINGS: usize = KINDS * KINDS * 9;

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) size: Size,
    pub(crate) rows: Bands,
    pub(crate) cols: Bands,
    doors: [OnceLock<Vec<Door>>; MEETINGS],
    hops: [OnceLock<CellGraph>; KINDS],
    /// The entries and exits that are known to have no tile. Proving that is slow, and the same for every seed.
    pub(super) barren: Mutex<FxHashSet<(u8, u8)>>,
}

impl Layout {
    pub(crate) fn new(size: Size) -> Self {
        Self::of_bands(Bands::new(size.rows, size.cols), Bands::new(size.cols, size.rows))
    }

    /// Bands of 5, and a narrower one for any remainder. Its margins must be loose, since they have no tiles.
    pub(crate) fn of_fives(size: Size) -> Self {
        Self::of_bands(Bands::of_fives(size.rows), Bands::of_fives(size.cols))
    }

    pub(super) fn of_bands(rows: Bands, cols: Bands) -> Self {
        Self {
            size: Size { rows: rows.side(), cols: cols.side() },
            rows,
            cols,
            doors: [const { OnceLock::new() }; MEETINGS],
            hops: Default::default(),
            barren: Mutex::default(),
        }
    }

    pub(crate) fn blocks(&self) -> u64 {
        u64::from(self.rows.count) * u64::from(self.cols.count)
    }

    /// The rows and columns of blocks.
    pub(crate) fn shape(&self) -> Size {
        Size { rows: self.rows.count, cols: self.cols.count }
    }

    /// A block's number in reading order, on a board whose blocks can be stored.
    #[inline]
    pub(crate) fn place(&self, block: Block) -> u32 {
        block.y * self.cols.count + block.x
    }

    /// The inverse of [`Self::place`].
    #[inline]
    pub(crate) fn block_at(&self, place: u32) -> Block {
        Block { y: place / self.cols.count, x: place % self.cols.count }
    }

    /// Whether a block is 5x5, and so takes its tile from a library.
    #[inline]
    pub(super) fn is_ordinary(&self, block: Block) -> bool {
        self.rows.is_ordinary(block.y) && self.cols.is_ordinary(block.x)
    }

    pub(super) fn has_ordinary_blocks(&self) -> bool {
        self.is_ordinary(Block::TOP_LEFT)
    }

    pub(crate) fn contains(&self, block: Block) -> bool {
        block.y < self.rows.count && block.x < self.cols.count
    }

    pub(crate) fn is_strip(&self) -> bool {
        self.rows.count == 1 || self.cols.count == 1
    }

    #[inline]
    pub(crate) fn area(&self, block: Block) -> Window {
        Window::spanning(self.rows.span(block.y), self.cols.span(block.x))
    }

    pub(crate) fn block_of(&self, cell: Cell) -> Block {
        Block { y: self.rows.holding(cell.y), x: self.cols.holding(cell.x) }
    }

    /// The blocks that have a cell in `window`, in reading order.
    pub(crate) fn blocks_meeting(&self, window: Window) -> impl Iterator<Item = Block> {
        let xs = self.cols.meeting(window.xs());
        self.rows.meeting(window.ys()).flat_map(move |y| xs.clone().map(move |x| Block { y, x }))
    }

    /// Where a block lands after quarter turns clockwise, in a layout that they leave as it is.
    #[inline]
    pub(super) fn turned(&self, Block { y, x }: Block, quarters: u8) -> Block {
        let Cell { y, x } = self.shape().turned(Cell { y, x }, quarters);
        Block { y, x }
    }

    /// A cell's number within its own block.
    pub(super) fn index_in_block(&self, cell: Cell) -> u8 {
        self.area(self.block_of(cell)).index(cell) as u8
    }

    #[inline]
    pub(super) fn kind(&self, block: Block) -> usize {
        usize::from(self.rows.is_margin(block.y)) * 2 + usize::from(self.cols.is_margin(block.x))
    }

    /// A number that is the same for all pairs of blocks that have the same doors.
    #[inline]
    pub(super) fn meeting(&self, from: Block, to: Block) -> usize {
        let direction = (to.y + 1 - from.y) * 3 + (to.x + 1 - from.x);
        (self.kind(from) * KINDS + self.kind(to)) * 9 + direction as usize
    }

    /// The hops between two blocks that touch, or within one, sorted by exit and entry.
    #[inline(always)]
    pub(crate) fn doors(&self, from: Block, to: Block) -> &[Door] {
        self.doors[self.meeting(from, to)].get_or_init(move || self.find_doors(from, to))
    }

    #[cold]
    fn find_doors(&self, from: Block, to: Block) -> Vec<Door> {
        let (from, to) = (self.area(from), self.area(to));
        let doors_at = |exit: Cell| {
            let landings = self.size.hops_from(exit).filter(move |&entry| to.contains(entry));
            landings.map(move |entry| Door { exit: from.index(exit) as u8, entry: to.index(entry) as u8 })
        };
        from.iter().flat_map(doors_at).collect()
    }

    /// The doors by which a tour may begin or end in `block`: the one at `cell`, or else any.
    pub(super) fn end_doors(&self, block: Block, cell: Option<u8>) -> &'static [Door] {
        match cell {
            Some(cell) => std::slice::from_ref(&ENDS[usize::from(cell)]),
            None => &ENDS[..self.area(block).size.len()],
        }
    }

    /// The graph of hops within a block.
    pub(super) fn hops(&self, block: Block) -> &CellGraph {
        self.hops[self.kind(block)].get_or_init(|| CellGraph::of_hops(self.area(block).size))
    }
}
