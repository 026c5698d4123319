//! Cuts a board into blocks.

use std::hash::{BuildHasher, Hash};

use super::block::Heading;
use super::doors::{Door, DoorTables, ENDS, Meeting};
use super::{Bands, Block};
use crate::support::Memo;
use crate::{Cell, Size, Window};

/// However long a margin is, a tour draws hardly more tiles than this for it.
const MOST_MARGIN_TILES: u32 = 1 << 13;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) size: Size,
    pub(crate) rows: Bands,
    pub(crate) cols: Bands,
    /// Whether every block is 5x5. Asking that first spares the innermost loops the arithmetic of margins.
    is_plain: bool,
    tables: &'static DoorTables,
}

impl Layout {
    pub(crate) fn new(size: Size) -> Self {
        Self::of_bands(
            Bands::new(size.rows, size.cols),
            Bands::new(size.cols, size.rows),
        )
    }

    /// Bands of 5, and a narrower one for any remainder. Its margins must be loose, since they have no tiles.
    pub(crate) fn of_fives(size: Size) -> Self {
        Self::of_bands(Bands::of_fives(size.rows), Bands::of_fives(size.cols))
    }

    pub(super) fn of_bands(rows: Bands, cols: Bands) -> Self {
        Self {
            size: Size {
                rows: rows.side(),
                cols: cols.side(),
            },
            rows,
            cols,
            is_plain: rows.are_ordinary() && cols.are_ordinary(),
            tables: DoorTables::of(rows.widths(), cols.widths()),
        }
    }

    pub(crate) fn blocks(&self) -> u64 {
        u64::from(self.rows.count) * u64::from(self.cols.count)
    }

    /// The rows and columns of blocks.
    pub(crate) fn shape(&self) -> Size {
        Size {
            rows: self.rows.count,
            cols: self.cols.count,
        }
    }

    /// A block's number in reading order, on a board whose blocks can be stored.
    #[inline]
    pub(crate) fn place(&self, block: Block) -> u32 {
        block.y * self.cols.count + block.x
    }

    /// The inverse of [`Self::place`].
    #[inline]
    pub(crate) fn block_at(&self, place: u32) -> Block {
        Block {
            y: place / self.cols.count,
            x: place % self.cols.count,
        }
    }

    /// Whether a block is 5x5, and so takes its tile from a library.
    #[inline]
    pub(super) fn is_ordinary(&self, block: Block) -> bool {
        self.is_plain || (self.rows.is_ordinary(block.y) && self.cols.is_ordinary(block.x))
    }

    pub(super) fn has_ordinary_blocks(&self) -> bool {
        self.is_ordinary(Block::TOP_LEFT)
    }

    /// A memo with room for the margin tiles of one tour.
    pub(super) fn margin_memo<K: Copy + Eq + Hash, V, S: BuildHasher + Default>(
        &self,
    ) -> Memo<K, V, S> {
        Memo::new(2 * (self.rows.count + self.cols.count).min(MOST_MARGIN_TILES) as usize)
    }

    pub(crate) fn contains(&self, block: Block) -> bool {
        block.y < self.rows.count && block.x < self.cols.count
    }

    pub(crate) fn is_strip(&self) -> bool {
        self.rows.count == 1 || self.cols.count == 1
    }

    #[inline]
    pub(crate) fn area(&self, block: Block) -> Window {
        if self.is_plain {
            return Window {
                origin: Cell {
                    y: 5 * block.y,
                    x: 5 * block.x,
                },
                size: Size::BLOCK,
            };
        }
        Window::spanning(self.rows.span(block.y), self.cols.span(block.x))
    }

    pub(crate) fn block_of(&self, cell: Cell) -> Block {
        Block {
            y: self.rows.holding(cell.y),
            x: self.cols.holding(cell.x),
        }
    }

    /// The blocks that have a cell in `window`, in reading order.
    pub(crate) fn blocks_meeting(&self, window: Window) -> impl Iterator<Item = Block> {
        let xs = self.cols.meeting(window.xs());
        self.rows
            .meeting(window.ys())
            .flat_map(move |y| xs.clone().map(move |x| Block { y, x }))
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
        if self.is_plain {
            return 0;
        }
        usize::from(self.rows.is_margin(block.y)) * 2 + usize::from(self.cols.is_margin(block.x))
    }

    #[inline]
    pub(crate) fn size_of(&self, block: Block) -> Size {
        if self.is_plain {
            Size::BLOCK
        } else {
            self.tables.sizes[self.kind(block)]
        }
    }

    /// How many blocks of its own kind lie straight behind and ahead of `block`.
    #[inline]
    pub(super) fn alike(&self, block: Block, heading: Heading) -> [u32; 2] {
        let (bands, band) = if heading.is_sideways() {
            (self.cols, block.x)
        } else {
            (self.rows, block.y)
        };
        let (before, after) = (
            band - bands.alike(band).start,
            bands.alike(band).end - 1 - band,
        );
        if heading.down + heading.right > 0 {
            [before, after]
        } else {
            [after, before]
        }
    }

    /// What all pairs of blocks that have the same doors share.
    #[inline]
    pub(super) fn meeting(&self, from: Block, to: Block) -> Meeting {
        let kinds = if self.is_plain {
            [0; 2]
        } else {
            [from, to].map(|block| self.kind(block))
        };
        Meeting::new(
            kinds[0],
            kinds[1],
            (to.y + 1 - from.y) * 3 + (to.x + 1 - from.x),
        )
    }

    /// The hops between two blocks that touch, or within one, sorted by exit and entry.
    #[inline(always)]
    pub(crate) fn doors(&self, from: Block, to: Block) -> &'static [Door] {
        self.doors_of(self.meeting(from, to))
    }

    #[inline(always)]
    pub(super) fn doors_of(&self, meeting: Meeting) -> &'static [Door] {
        self.tables.doors(meeting)
    }

    /// A quicker [`Self::doors_of`], for long loops.
    #[inline]
    pub(super) fn all_doors(&self) -> impl Fn(Meeting) -> &'static [Door] {
        self.tables.all()
    }

    /// The doors by which a tour may begin or end in `block`: the one at `cell`, or else any.
    pub(super) fn end_doors(&self, block: Block, cell: Option<u8>) -> &'static [Door] {
        match cell {
            Some(cell) => std::slice::from_ref(&ENDS[usize::from(cell)]),
            None => &ENDS[..self.size_of(block).len()],
        }
    }
}
