//! Tours with a half turn about the middle of a block, the *centre block*.
//!
//! That block has a symmetric tour of its own. Four rectangles of blocks, the *sails*, lie round it
//! as on a windmill, and the half turn lays each on the one opposite:
//!
//! ```text
//! 0 0 T t 1      c  the centre block
//! 0 0 R 1 1      R  the root of sail 0, which shares a side with the centre block
//! 3 3 c 1 1      T  the tip of sail 0, at the board's edge
//! 3 3 2 2 2      t  the block of the next sail that lies beside that tip
//! 3 3 2 2 2
//! ```
//!
//! The centre's tour makes a detour through two neighbouring sails. It enters the first at its
//! root, crosses to the second at the tip, and comes back from the second's root. Later it makes
//! the image of that detour through the other two. On a strip there are only two sails, and each
//! detour takes one.

use std::ops::Range;
use std::sync::Arc;

use super::{BlockRect, HALF_TURN, Miss, Orbits, SymmetricPlanner};
use crate::compose::Block;
use crate::compose::block::Heading;
use crate::compose::link::{Image, Piece, Section, Sections};
use crate::compose::tile_source::{TileId, TileSource};
use crate::support::seed::Dice;
use crate::tiles::Laying;
use crate::{Cell, Size};

/// One of the four rectangles of blocks that lie round the centre block of a symmetric tour.
struct Sail {
    blocks: BlockRect,
    /// The sail's block that shares a side with the centre block.
    root: Block,
    /// The sail's block at the board's edge, straight out from the centre block through `root`.
    tip: Block,
    /// The block of the next sail, clockwise, that shares a side with `tip`.
    beside_tip: Block,
}

/// In a symmetric tour, the plan of a detour from the centre block through half of the *sails*, the
/// rectangles of blocks round that block. It says after which step the centre block's tour is
/// interrupted, which sail comes first, and in which cells the detour begins and ends.
#[derive(Clone, Copy)]
struct Detour {
    /// The number of the centre block's steps that come before the detour.
    steps_before: usize,
    /// The index of the first sail that the detour takes. It goes on clockwise from there.
    first_sail: usize,
    /// The cell of the board at which the detour begins, in its first sail.
    start: Cell,
    /// The cell of the board at which the detour ends, in its last sail.
    end: Cell,
}

/// A symmetric tour of a board's centre block, with the place where it first leaves for the blocks
/// round it.
struct CentreTour {
    /// The cells of the board that the centre block's tour takes, in step order.
    path: Vec<Cell>,
    detour: Detour,
}

impl SymmetricPlanner {
    /// Makes one attempt at the symmetric tour of a board that has a centre block, from `start` if
    /// that is given. It stores the centre block's tile in `tiles`, and returns the tour's
    /// sections. It fails if the centre block or a rectangle round it could not be toured this
    /// time.
    pub(super) fn round_centre(
        &self,
        tiles: &TileSource,
        start: Option<Cell>,
        dice: &mut Dice,
    ) -> Result<Sections, Miss> {
        let sails = self.sails();
        let centre_area = self.layout.area(self.centre_block());
        let centre_tour = match start {
            Some(start) if !centre_area.contains(start) => self.start_in_sail(&sails, start, dice),
            _ => self.start_in_centre(&sails, start, dice),
        };
        let CentreTour { path, detour } = centre_tour.ok_or(Miss::Unlucky)?;
        let pieces = self.tour_sails(&sails, detour, dice)?;

        let tile_path: Vec<u8> = path
            .iter()
            .map(|&cell| centre_area.index(cell) as u8)
            .collect();
        let tile = tiles.adopt(self.centre_block(), &tile_path);
        Ok(self.join_sections(tile, detour.steps_before, &pieces))
    }

    /// Finds a tour of the centre block, for a symmetric tour whose `start` lies in one of the
    /// `sails`, the rectangles of blocks round that block. The first detour through the sails then
    /// comes before all of the centre block's steps. Returns `None` if the quick search finds no
    /// tour of the block.
    fn start_in_sail(&self, sails: &[Sail], start: Cell, dice: &mut Dice) -> Option<CentreTour> {
        let start_block = self.layout.block_of(start);
        let first_sail = sails
            .iter()
            .position(|sail| sail.blocks.contains(start_block))?;
        let last_sail = half_of(sails, first_sail).last()?;
        let door = self.draw_door(last_sail.root, self.centre_block(), dice);
        let path = self.centre_path(Some(door.entry), dice)?;
        let detour = Detour {
            steps_before: 0,
            first_sail,
            start,
            end: door.exit,
        };
        Some(CentreTour { path, detour })
    }

    /// Finds a tour of the centre block, for a symmetric tour that begins in that block, at `start`
    /// if that is given. It then draws a hop, in the first half of the block's tour, to be replaced
    /// by the detour through the `sails`, the rectangles of blocks round the centre. Returns `None`
    /// if the quick search finds no tour of the block, or if no hop can be replaced.
    fn start_in_centre(
        &self,
        sails: &[Sail],
        start: Option<Cell>,
        dice: &mut Dice,
    ) -> Option<CentreTour> {
        let path = self.centre_path(start, dice)?;
        let places = (1..=path.len() / 2).flat_map(|steps_before| {
            (0..sails.len()).map(move |first_sail| (steps_before, first_sail))
        });
        let detours = places.filter_map(|(steps_before, first_sail)| {
            let last_sail = half_of(sails, first_sail).last()?;
            Some(Detour {
                steps_before,
                first_sail,
                start: self.landing_in_root(path[steps_before - 1], &sails[first_sail])?,
                end: self.landing_in_root(path[steps_before], last_sail)?,
            })
        });
        // All have the same cost, so each is as likely as another.
        let detour = dice.least(detours, |_| 0)?;
        Some(CentreTour { path, detour })
    }

    /// Returns a cell that is a hop from `cell` and lies in the root of `sail`, if any does. The
    /// root is the block of that rectangle that shares a side with the centre block.
    fn landing_in_root(&self, cell: Cell, sail: &Sail) -> Option<Cell> {
        let root_area = self.layout.area(sail.root);
        let mut landings = self.layout.size().hops_from(cell);
        landings.find(|&landing| root_area.contains(landing))
    }

    /// Makes one quick search for a symmetric tour of the centre block alone, from `start` if that
    /// is given. Returns the tour's cells in step order, or `None` if this search fails. All cells
    /// are in the board's coordinates.
    fn centre_path(&self, start: Option<Cell>, dice: &mut Dice) -> Option<Vec<Cell>> {
        let area = self.layout.area(self.centre_block());
        let local_start = start.map(|cell| area.local(cell));
        let path = Orbits::new(area.size, self.symmetry).attempt(local_start, dice)?;
        Some(path.into_iter().map(|cell| area.global(cell)).collect())
    }

    /// Tours the `sails`, the rectangles of blocks round the centre block, that `detour` goes
    /// through, and returns those tours in step order. It draws a door from each sail into the
    /// next. It fails if some sail cannot be toured between its two ends.
    fn tour_sails(
        &self,
        sails: &[Sail],
        detour: Detour,
        dice: &mut Dice,
    ) -> Result<Vec<Arc<Piece>>, Miss> {
        let mut pieces = Vec::new();
        let mut start = detour.start;
        let mut taken = half_of(sails, detour.first_sail).peekable();
        while let Some(sail) = taken.next() {
            let blocks = sail.blocks.clone();
            let is_last = taken.peek().is_none();
            if is_last {
                pieces.push(self.tour_piece(blocks, start, detour.end, dice)?);
            } else {
                let door = self.draw_door(sail.tip, sail.beside_tip, dice);
                pieces.push(self.tour_piece(blocks, start, door.exit, dice)?);
                start = door.entry;
            }
        }
        Ok(pieces)
    }

    /// Returns the sections of the whole tour, in step order. They are the centre block's `tile`,
    /// interrupted after `steps_before` steps by the `pieces` of the detour, and later by the
    /// images of those pieces under the half turn.
    fn join_sections(&self, tile: TileId, steps_before: usize, pieces: &[Arc<Piece>]) -> Sections {
        let block = self.centre_block();
        let tile_len = self.layout.size_of(block).len();
        // On a board with two odd sides, the second half of the tour is the first run backwards.
        let is_reversed = self.layout.size().centre().is_some();
        let steps_before_image = if is_reversed {
            tile_len - steps_before
        } else {
            steps_before + tile_len / 2
        };

        let push_centre = |sections: &mut Sections, steps: Range<usize>| {
            if !steps.is_empty() {
                sections.push(Section::Cut {
                    block,
                    tile,
                    from: steps.start as u8,
                    to: steps.end as u8,
                });
            }
        };
        let as_toured = |piece| Section::Image(Image::new(piece, Laying::AS_IT_IS));
        let half_turn = Laying {
            quarters: HALF_TURN,
            is_reversed,
        };
        let turned = |piece| Section::Image(Image::new(piece, half_turn));

        let mut sections = Sections::new();
        push_centre(&mut sections, 0..steps_before);
        sections.extend(pieces.iter().map(as_toured));
        push_centre(&mut sections, steps_before..steps_before_image);
        if is_reversed {
            sections.extend(pieces.iter().rev().map(turned));
        } else {
            sections.extend(pieces.iter().map(turned));
        }
        push_centre(&mut sections, steps_before_image..tile_len);
        sections
    }

    fn centre_block(&self) -> Block {
        Block {
            y: self.layout.rows().count() / 2,
            x: self.layout.cols().count() / 2,
        }
    }

    /// Returns the rectangles of blocks round the centre block, clockwise from the top left. There
    /// are four, or two on a strip.
    fn sails(&self) -> Vec<Sail> {
        let centre = self.centre_block();
        let Block { y, x } = centre;
        let Size { rows, cols } = self.layout.shape();
        // Their roots lie in the directions of `Heading::CLOCKWISE` from the centre block.
        let rectangles = [
            BlockRect::new(0..y, 0..x + 1),
            BlockRect::new(0..y + 1, x + 1..cols),
            BlockRect::new(y + 1..rows, x..cols),
            BlockRect::new(y..rows, 0..x),
        ];
        let mut sails = Vec::new();
        for (side, blocks) in rectangles.into_iter().enumerate() {
            let outward = Heading::CLOCKWISE[side];
            let onward = Heading::CLOCKWISE[(side + 1) % Heading::CLOCKWISE.len()];
            let blocks_to_edge = if outward.is_sideways() { x } else { y };
            if blocks_to_edge == 0 {
                continue;
            }
            let tip = centre.moved(outward, blocks_to_edge as i32);
            sails.push(Sail {
                blocks,
                root: centre.moved(outward, 1),
                tip,
                beside_tip: tip.moved(onward, 1),
            });
        }
        sails
    }
}

/// The half of the `sails`, the rectangles round a symmetric tour's centre block, that one detour
/// takes: clockwise, from the sail at index `first`.
fn half_of(sails: &[Sail], first: usize) -> impl Iterator<Item = &Sail> {
    sails.iter().cycle().skip(first).take(sails.len() / 2)
}
