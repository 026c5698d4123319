//! The public [`Ordering`]: a list of every block of a board, which is checked when it is made.
//!
//! A user can give one to a request, or ask a tour for its own.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::BlockGraph;
use crate::base::message;
use crate::compose::Block;
use crate::search::Node;
use crate::support::wording::digits;
use crate::{Cell, Error, Size};

/// A sequence that takes every block of a board once, each touching the one before.
///
/// It is written as a grid with one number for each block: its position, from 1. It serialises as
/// that grid's rows.
///
/// ```
/// use tilehop::{Ordering, Request};
///
/// let crossed: Ordering = "1 3\n4 2".parse()?;
/// let tour = Request::new(crossed.board()).ordering(crossed.clone()).build()?;
/// assert_eq!(tour.ordering()?, crossed);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ordering {
    /// The number of rows and columns of blocks.
    shape: Size,
    /// Every block, in the sequence in which a tour takes them.
    blocks: Vec<Block>,
}

impl Ordering {
    /// The most blocks that an ordering can list.
    pub const MAX_BLOCKS: u64 = 5_000_000;

    /// The ordering that takes `blocks` in turn, on a board whose rows and columns of blocks are
    /// `shape`.
    ///
    /// # Errors
    /// [`Error::InvalidOrdering`] with the first position at fault, and [`Error::Limit`] past
    /// [`Self::MAX_BLOCKS`].
    pub fn new(shape: Size, blocks: impl IntoIterator<Item = Block>) -> Result<Self, Error> {
        Self::check_size(shape)?;
        // The position of each block in reading order, or 0 for a block that is not yet taken.
        let mut positions = vec![0; shape.len()];
        let mut taken: Vec<Block> = Vec::with_capacity(shape.len());
        for (position, block) in (1_u32..).zip(blocks) {
            let fault = |cause: String| Error::InvalidOrdering {
                position: position.into(),
                cause,
            };
            let place = Cell {
                y: block.y,
                x: block.x,
            };
            if !shape.contains(place) {
                let cause = format!("block {block} is not one of the {shape} blocks");
                return Err(fault(cause));
            }
            let earlier = positions[shape.index(place)];
            if earlier > 0 {
                let cause = format!("block {block} has position {earlier} already");
                return Err(fault(cause));
            }
            if let Some(before) = taken.last()
                && !before.touches(block)
            {
                let previous = position - 1;
                let cause = format!(
                    "its block, {block}, shares no side or corner with block {before} \
                     at position {previous}"
                );
                return Err(fault(cause));
            }
            positions[shape.index(place)] = position;
            taken.push(block);
        }
        if taken.len() < shape.len() {
            let cause = format!(
                "it is missing; {shape} blocks need each of 1 to {} once",
                shape.cells()
            );
            return Err(Error::InvalidOrdering {
                position: taken.len() as u64 + 1,
                cause,
            });
        }
        Ok(Self {
            shape,
            blocks: taken,
        })
    }

    /// Fails if `shape`, in rows and columns of blocks, has more blocks than an ordering can list.
    pub(crate) fn check_size(shape: Size) -> Result<(), Error> {
        if shape.cells() > Self::MAX_BLOCKS {
            return Err(Error::Limit(message!(
                "an ordering lists up to 5,000,000 blocks, and not {shape}"
            )));
        }
        Ok(())
    }

    /// The rows and columns of blocks.
    pub fn shape(&self) -> Size {
        self.shape
    }

    /// The board with 5x5 cells for each block. Boards with margins have the same blocks.
    pub fn board(&self) -> Size {
        Size {
            rows: Size::BLOCK.rows * self.shape.rows,
            cols: Size::BLOCK.cols * self.shape.cols,
        }
    }

    /// The blocks, in order.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Each block's position, from 1, row by row.
    pub fn positions(&self) -> Vec<u32> {
        let mut positions = vec![0; self.blocks.len()];
        for (position, &Block { y, x }) in (1..).zip(&self.blocks) {
            positions[self.shape.index(Cell { y, x })] = position;
        }
        positions
    }

    pub(in crate::compose) fn first_and_last(&self) -> (Block, Block) {
        (self.blocks[0], self.blocks[self.blocks.len() - 1])
    }

    /// The ordering's blocks in sequence, as nodes of `graph`.
    pub(in crate::compose) fn nodes(&self, graph: &BlockGraph) -> Vec<Node> {
        self.blocks.iter().map(|&block| graph.node(block)).collect()
    }
}

impl fmt::Display for Ordering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = digits(self.shape.cells());
        for (place, position) in self.shape.iter().zip(self.positions()) {
            let ends_row = place.col() == self.shape.cols;
            let separator = if ends_row { "\n" } else { " " };
            write!(f, "{position:width$}{separator}")?;
        }
        Ok(())
    }
}

impl Serialize for Ordering {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.positions().chunks(self.shape.cols as usize))
    }
}

impl<'de> Deserialize<'de> for Ordering {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<Vec<u32>>::deserialize(deserializer)?;
        let shape = Size::of_rows(&rows).map_err(de::Error::custom)?;
        let mut numbered: Vec<(u32, Cell)> = rows.concat().into_iter().zip(shape.iter()).collect();
        numbered.sort_unstable();
        // The list stops at the first number that is out of sequence, so that `new` reports the
        // position that was due there as missing.
        let mut in_turn = Vec::new();
        for (due, (position, Cell { y, x })) in (1..).zip(numbered) {
            if position != due {
                break;
            }
            in_turn.push(Block { y, x });
        }
        Self::new(shape, in_turn).map_err(de::Error::custom)
    }
}

impl fmt::Debug for Ordering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ordering({})\n{self}", self.shape)
    }
}
