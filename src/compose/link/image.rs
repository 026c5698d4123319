//! The tour of a rectangle of blocks, laid on a larger board and perhaps turned or reversed.
//!
//! A symmetric tour links each *piece* of its sector once, as a tour of its own. The whole tour is
//! then a list of *images* of those pieces. Nothing is copied: a question about a block or a step
//! of an image is translated into one about the piece, and the answer is translated back.

use std::sync::Arc;

use crate::compose::block::Heading;
use crate::compose::stamp::{Line, Stamps};
use crate::compose::{Block, Composition, Layout, Leg};
use crate::support::Memo;
use crate::tiles::{Laying, OwnedTile, builtin};
use crate::{Library, Size, Tile};

/// An upper bound on the number of steps in one leg. `Image::legs_from` asks for this many steps
/// more than it needs. It drops the last leg that it gets, which may have been cut short, and the
/// extra steps ensure that at least one leg remains.
const LONGEST_LEG: u64 = u8::MAX as u64;

/// The number of quarter turns that make a full turn.
const FULL_TURN: u8 = 4;

/// A part of a symmetric tour's sector: the tour of one rectangle of blocks, planned as a board of
/// its own, and where that rectangle lies on the whole board.
pub(in crate::compose) struct Piece {
    pub(in crate::compose) tour: Arc<Composition>,
    /// The block of the whole board on which the piece's top left block lies.
    pub(in crate::compose) corner: Block,
}

/// A section of a symmetric tour that repeats the tour of a [`Piece`], perhaps turned about the
/// board's centre, and perhaps with its steps reversed.
pub(in crate::compose) struct Image {
    piece: Arc<Piece>,
    /// How the piece is turned and whether it is reversed. The whole board turns, with the piece.
    laying: Laying,
    /// The turned copies of the piece's margin tiles that have been made so far. The key is the
    /// address of the original's steps, which identifies it because a tile never moves.
    margins: Memo<usize, OwnedTile>,
}

impl Image {
    pub(in crate::compose) fn new(piece: &Arc<Piece>, laying: Laying) -> Self {
        Self {
            piece: Arc::clone(piece),
            laying,
            margins: piece.tour.layout().margin_memo(),
        }
    }

    /// The number of steps in this copy of a piece of a symmetric tour, which is the number in the
    /// piece.
    pub(super) fn steps(&self) -> u64 {
        self.piece.tour.steps()
    }

    /// Calls `visit` with each leg of this copy of a piece of a symmetric tour that lies in `block`
    /// of the whole board's `layout`.
    pub(super) fn legs_in<'a>(
        &'a self,
        layout: &Layout,
        block: Block,
        visit: &mut dyn FnMut(Leg<'a>),
    ) {
        if let Some(piece_block) = self.piece_block(layout, block) {
            let tour = &self.piece.tour;
            tour.legs_in(piece_block, |leg| visit(self.laid_leg(layout, leg)));
        }
    }

    /// Appends to `legs` about `wanted` consecutive legs of this copy of a piece of a symmetric
    /// tour, or fewer at its end. The first is cut so that it begins at the copy's `step`.
    pub(super) fn legs_from<'a>(
        &'a self,
        layout: &Layout,
        step: u64,
        wanted: u64,
        legs: &mut Vec<Leg<'a>>,
    ) {
        // The end of the range may cut a leg short, and that leg is dropped below. The extra steps
        // make sure that it is not the only one.
        let past_last = self.steps() + 1;
        let end = past_last.min(step + Size::BLOCK.cells() * wanted + LONGEST_LEG);
        let piece_steps = if self.laying.is_reversed {
            past_last + 1 - end..past_last + 1 - step
        } else {
            step..end
        };
        let old_len = legs.len();
        let piece_legs = self.piece.tour.legs(piece_steps);
        legs.extend(piece_legs.map(|leg| self.laid_leg(layout, leg)));
        if self.laying.is_reversed {
            legs[old_len..].reverse();
        }
        if end < past_last {
            legs.pop();
        }
    }

    /// Fills the empty list `stamps` for some of the first blocks of `line`, from the stamps of the
    /// matching blocks in the piece of a symmetric tour that this section copies. It adds none if
    /// the line begins outside the copy.
    #[inline(never)]
    pub(super) fn stamps<'a>(&'a self, layout: &Layout, line: Line, stamps: &mut Stamps<'a>) {
        let Some(piece_line) = self.piece_line(layout, line) else {
            return;
        };
        self.piece.tour.stamps(piece_line, stamps);

        // The piece has laid its built-in tiles as the line asked, but not its margin tiles.
        let piece_layout = self.piece.tour.layout();
        let block_size = piece_layout.size_of(piece_line.first);
        if self.laying != Laying::AS_IT_IS && !piece_layout.is_ordinary(piece_line.first) {
            for stamp in stamps.stamps_mut() {
                stamp.steps = self
                    .laid_margin_tile(block_size, stamp.steps)
                    .padded_steps();
            }
        }
        if self.laying.is_reversed {
            self.renumber_backwards(stamps, block_size);
        }
    }

    /// Turns the step numbers of `stamps`, which are those of a piece of a symmetric tour, into
    /// those of this reversed copy of it. The stamps' blocks all have `block_size`, and their tiles
    /// have been reversed already.
    fn renumber_backwards(&self, stamps: &mut Stamps<'_>, block_size: Size) {
        let past_last = self.steps() + 1;
        stamps.renumber(block_size.cells(), |first, len| {
            let last = first + len - 1;
            Some(past_last - last)
        });
        if let Some(cuts) = stamps.parts().cuts {
            for cut in cuts {
                cut.from = block_size.len() as u8 - cut.from - cut.len;
            }
        }
    }

    /// Translates the board's `line` of blocks into the line that it is a copy of, in the unturned
    /// piece of a symmetric tour. The result is cut short where it would leave the piece. Returns
    /// `None` if `line` begins outside this copy.
    #[inline]
    fn piece_line(&self, layout: &Layout, line: Line) -> Option<Line> {
        let first = self.piece_block(layout, line.first)?;
        // Each heading is given by its index in `Heading::CLOCKWISE`: up, right, down or left.
        let on_board = Heading::CLOCKWISE
            .iter()
            .position(|&heading| heading == line.heading)
            .unwrap_or(0);
        let turns_back = usize::from(FULL_TURN - self.laying.quarters);
        let in_piece = (on_board + turns_back) % Heading::CLOCKWISE.len();
        let Size { rows, cols } = self.piece.tour.layout().shape();
        let blocks_to_edge = [first.y + 1, cols - first.x, rows - first.y, first.x + 1];
        Some(Line {
            first,
            heading: Heading::CLOCKWISE[in_piece],
            len: line.len.min(blocks_to_edge[in_piece]),
            laying: self.laying,
        })
    }

    /// Translates `block` of the whole board into the block that it is a copy of, in the unturned
    /// piece of a symmetric tour. Returns `None` if `block` lies outside this copy of the piece.
    #[inline]
    fn piece_block(&self, layout: &Layout, block: Block) -> Option<Block> {
        let Piece { tour, corner } = &*self.piece;
        let turned_back = layout.turned(block, FULL_TURN - self.laying.quarters);
        let piece_block = Block {
            y: turned_back.y.wrapping_sub(corner.y),
            x: turned_back.x.wrapping_sub(corner.x),
        };
        if tour.layout().contains(piece_block) {
            Some(piece_block)
        } else {
            None
        }
    }

    /// What `leg`, from a piece of a symmetric tour, becomes in this copy of the piece: moved and
    /// turned to its block of the board, and reversed if the copy is.
    #[inline]
    fn laid_leg<'a>(&'a self, layout: &Layout, leg: Leg<'a>) -> Leg<'a> {
        let corner = self.piece.corner;
        let unturned = Block {
            y: corner.y + leg.block.y,
            x: corner.x + leg.block.x,
        };
        let block = layout.turned(unturned, self.laying.quarters);
        let laid = Leg {
            block,
            area: layout.area(block),
            tile: self.laid_tile(leg.tile),
            ..leg
        };
        if !self.laying.is_reversed {
            return laid;
        }
        let tile_len = leg.tile.path.len() as u8;
        Leg {
            from: tile_len - leg.to,
            to: tile_len - leg.from,
            first: self.steps() + 1 - leg.last(),
            ..laid
        }
    }

    /// What `tile`, from a piece of a symmetric tour, becomes when it is turned and reversed as
    /// this copy of the piece is.
    #[inline]
    fn laid_tile<'a>(&'a self, tile: Tile<'a>) -> Tile<'a> {
        if self.laying == Laying::AS_IT_IS {
            return tile;
        }
        match builtin::index_of(tile.steps) {
            Some(index) => {
                let laid_index = self.laying.of_builtin();
                Library::builtin().tile(laid_index(index))
            }
            None => self.laid_margin_tile(tile.size, tile.steps).tile(),
        }
    }

    /// What a margin tile of `size`, which has `steps` in its cells, becomes when it is turned and
    /// reversed as this copy of a piece of a symmetric tour is. The result is made once, and then
    /// cached.
    fn laid_margin_tile(&self, size: Size, steps: &[u8]) -> &OwnedTile {
        let address = steps.as_ptr().addr();
        self.margins
            .get(address, || self.laying.tile_of(size, steps))
    }
}
