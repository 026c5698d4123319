//! Cuts a board into blocks, and lists the doors between them. A row or column of blocks is a *band*.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashSet;

use super::Block;
use crate::search::CellGraph;
use crate::{Cell, Size, Window};

/// One side of the board, cut into bands of equal width. The last band takes the remainder.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands {
    pub(crate) count: u32,
    width: u32,
    side: u32,
    /// The band that is wider or narrower than the rest, or one past the last.
    margin: u32,
}

impl Bands {
    /// Blocks of 5x6, 5x7 and 4x5 to 4x9 lack a tile for some pairs of ends. These cuts avoid
    /// them, unless one is the whole board.
    fn new(side: u32, other_side: u32) -> Self {
        let (width, count) = match (other_side, side % 5) {
            (4 | 6 | 7, _) => (10, side / 10),
            (_, 1 | 2) => (5, (side / 5).saturating_sub(1)),
            _ => (5, side / 5),
        };
        Self::of_width(side, width, count.max(1))
    }

    fn of_width(side: u32, width: u32, count: u32) -> Self {
        Self { count, width, side, margin: if side == count * width { count } else { count - 1 } }
    }

    #[inline]
    pub(crate) fn span(self, band: u32) -> Range<u32> {
        let start = band * self.width;
        start..if band + 1 == self.count { self.side } else { start + self.width }
    }

    pub(crate) fn holding(self, coordinate: u32) -> u32 {
        (coordinate / self.width).min(self.count - 1)
    }

    /// The bands that meet a range of coordinates.
    pub(crate) fn meeting(self, range: Range<u32>) -> Range<u32> {
        self.holding(range.start)..self.holding(range.end - 1) + 1
    }

    /// The width of the first band, which all but the last share.
    pub(crate) fn usual_width(self) -> u32 {
        self.span(0).end
    }

    /// The bands that are 5 wide.
    #[inline]
    pub(super) fn ordinary(self) -> Range<u32> {
        0..if self.width == 5 { self.margin } else { 0 }
    }
}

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

/// Blocks come in four kinds: usual, right margin, bottom margin and corner.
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
        Self::of_bands(size, Bands::new(size.rows, size.cols), Bands::new(size.cols, size.rows))
    }

    /// Bands of 5, and a narrower one for any remainder. Its margins must be loose, since they have no tiles.
    pub(crate) fn of_fives(size: Size) -> Self {
        let bands = |side: u32| Bands::of_width(side, 5, side.div_ceil(5));
        Self::of_bands(size, bands(size.rows), bands(size.cols))
    }

    fn of_bands(size: Size, rows: Bands, cols: Bands) -> Self {
        Self {
            size,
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
        block.y < self.rows.ordinary().end && block.x < self.cols.ordinary().end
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

    /// A cell's number within its own block.
    pub(super) fn index_in_block(&self, cell: Cell) -> u8 {
        self.area(self.block_of(cell)).index(cell) as u8
    }

    #[inline]
    pub(super) fn kind(&self, block: Block) -> usize {
        usize::from(block.y == self.rows.margin) * 2 + usize::from(block.x == self.cols.margin)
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
