//! The tour of a rectangle of blocks, laid on a larger board and perhaps turned. Nothing is copied.

use std::sync::Arc;

use crate::compose::block::Heading;
use crate::compose::stamp::{Line, Stamps};
use crate::compose::{Block, Composition, Layout, Leg};
use crate::support::Memo;
use crate::tiles::{Laying, OwnedTile, builtin};
use crate::{Library, Size};

/// No leg has more steps.
const LONGEST_LEG: u64 = u8::MAX as u64;

/// A tour of part of the board, whose top left block lies at `corner`.
pub(in crate::compose) struct Piece {
    pub(in crate::compose) tour: Arc<Composition>,
    pub(in crate::compose) corner: Block,
}

pub(in crate::compose) struct Image {
    piece: Arc<Piece>,
    /// The whole board is turned, with the piece on it.
    laying: Laying,
    /// The turned margin tiles so far. A tile never moves, so its address names it.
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

    pub(super) fn steps(&self) -> u64 {
        self.piece.tour.steps()
    }

    pub(super) fn legs_in<'a>(
        &'a self,
        layout: &Layout,
        block: Block,
        visit: &mut dyn FnMut(Leg<'a>),
    ) {
        if let Some(own) = self.own_block(layout, block) {
            self.piece
                .tour
                .legs_in(own, |leg| visit(self.laid(layout, leg)));
        }
    }

    pub(super) fn legs_from<'a>(
        &'a self,
        layout: &Layout,
        step: u64,
        most: u64,
        legs: &mut Vec<Leg<'a>>,
    ) {
        let (after_last, old) = (self.steps() + 1, legs.len());
        let end = after_last.min(step + 25 * most + LONGEST_LEG);
        let own = if self.laying.is_reversed {
            after_last + 1 - end..after_last + 1 - step
        } else {
            step..end
        };
        legs.extend(self.piece.tour.legs(own).map(|leg| self.laid(layout, leg)));
        if self.laying.is_reversed {
            legs[old..].reverse();
        }
        // The range may have cut the last one short.
        legs.pop_if(|_| end < after_last);
    }

    #[inline(never)]
    pub(super) fn stamps<'a>(&'a self, layout: &Layout, line: Line, stamps: &mut Stamps<'a>) {
        let Some(first) = self.own_block(layout, line.first) else {
            return;
        };
        let Size { rows, cols } = self.piece.tour.layout().shape();
        let turned = Heading::CLOCKWISE
            .iter()
            .position(|&heading| heading == line.heading)
            .unwrap_or(0);
        let way = (turned + 4 - usize::from(self.laying.quarters)) % 4;
        let room = [first.y + 1, cols - first.x, rows - first.y, first.x + 1][way];
        self.piece.tour.stamps(
            Line {
                first,
                heading: Heading::CLOCKWISE[way],
                len: line.len.min(room),
                laying: self.laying,
            },
            stamps,
        );
        let (own, size) = (
            self.piece.tour.layout(),
            self.piece.tour.layout().size_of(first),
        );
        if self.laying != Laying::AS_IT_IS && !own.is_ordinary(first) {
            stamps
                .parts()
                .0
                .iter_mut()
                .for_each(|stamp| stamp.steps = &self.margin_tile(size, stamp.steps).steps);
        }
        if self.laying.is_reversed {
            let past_last = self.steps() + 1;
            stamps.renumber(size.cells(), |first, len| {
                Some(past_last - (first + len - 1))
            });
            stamps
                .parts()
                .1
                .into_iter()
                .flatten()
                .for_each(|cut| cut.from = size.len() as u8 - cut.from - cut.len);
        }
    }

    /// The piece's block that comes to lie on `block` of the board.
    #[inline]
    fn own_block(&self, layout: &Layout, block: Block) -> Option<Block> {
        let (Block { y, x }, Piece { tour, corner }) =
            (layout.turned(block, 4 - self.laying.quarters), &*self.piece);
        Some(Block {
            y: y.wrapping_sub(corner.y),
            x: x.wrapping_sub(corner.x),
        })
        .filter(|&own| tour.layout().contains(own))
    }

    /// One of the piece's legs, as it lies on the board.
    #[inline]
    fn laid<'a>(&'a self, layout: &Layout, leg: Leg<'a>) -> Leg<'a> {
        let corner = self.piece.corner;
        let block = layout.turned(
            Block {
                y: corner.y + leg.block.y,
                x: corner.x + leg.block.x,
            },
            self.laying.quarters,
        );
        let (area, len) = (layout.area(block), leg.tile.path.len() as u8);
        let tile = match builtin::index_of(leg.tile.steps) {
            _ if self.laying == Laying::AS_IT_IS => leg.tile,
            Some(index) => Library::builtin().tile(self.laying.of_builtin()(index)),
            None => self.margin_tile(leg.tile.size, leg.tile.steps).tile(),
        };
        if self.laying.is_reversed {
            Leg {
                block,
                area,
                tile,
                from: len - leg.to,
                to: len - leg.from,
                first: self.steps() + 1 - leg.last(),
            }
        } else {
            Leg {
                block,
                area,
                tile,
                ..leg
            }
        }
    }

    fn margin_tile(&self, size: Size, steps: &[u8]) -> &OwnedTile {
        self.margins
            .get(steps.as_ptr().addr(), || self.laying.tile_of(size, steps))
    }
}
