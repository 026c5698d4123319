//! Reads an [`Ordering`] from a grid that has a number for each block: the block's *position* in
//! the ordering, from 1.

use std::io::Read;
use std::str::FromStr;

use super::refusal::not_a_position;
use super::sink::{Form, Sink};
use super::token::Token;
use super::{Reader, Subject, source};
use crate::support::memory;
use crate::{Block, Error, Message, Ordering, Size};

impl Ordering {
    /// Reads a grid of positions, in any layout that a [`Reader`] takes for a grid.
    ///
    /// # Errors
    /// [`Error::Unreadable`] unless the input is one grid of numbers, and otherwise as for
    /// [`Self::new`].
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let reader = Reader {
            subject: Subject::Ordering,
            ..Reader::new()
        };
        let mut positions = Positions::default();
        source::read(input, reader, &mut positions)?;

        let shape =
            Size::new(positions.rows, positions.cols).map_err(|_| Subject::Ordering.missing())?;
        memory::require(((size_of::<Block>() + size_of::<u32>()) * shape.len()) as u64)?;
        // The blocks stop at the first position that is missing, which `new` then reports.
        let by_position = positions.blocks.into_iter().take(shape.len());
        Self::new(shape, by_position.map_while(|block| block))
    }
}

impl FromStr for Ordering {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

/// Receives the rows of an ordering's file, a grid with each block's position in the ordering, and
/// collects the blocks in that order.
#[derive(Default)]
struct Positions {
    rows: u32,
    cols: u32,
    /// `blocks[p - 1]` is the block at position `p` of the ordering, once it has been read.
    blocks: Vec<Option<Block>>,
}

impl Positions {
    /// Records that `block` is at `position`, from 1, in the ordering that is being read. Fails if
    /// the position is out of range, or if another block already has it.
    fn place(&mut self, position: u64, block: Block) -> Result<(), Error> {
        let fault = |cause: String| Err(Error::InvalidOrdering { position, cause });
        if !(1..=Ordering::MAX_BLOCKS).contains(&position) {
            return fault(format!(
                "block {block} has it, but positions count from 1, up to 5,000,000"
            ));
        }
        let lacking = (position as usize).saturating_sub(self.blocks.len());
        self.blocks
            .try_reserve(lacking)
            .map_err(|_| memory::shortage())?;
        self.blocks.resize(self.blocks.len() + lacking, None);
        let earlier = self.blocks[position as usize - 1].replace(block);
        match earlier {
            Some(other) => fault(format!(
                "blocks {other} and {block} both have it; give one ordering, with each position once"
            )),
            None => Ok(()),
        }
    }
}

impl Sink for Positions {
    fn begin(&mut self, form: Form, line: Option<u64>) -> Result<(), Error> {
        if self.rows > 0 {
            let cause = "a second ordering begins; give one ordering, with no blank line inside it";
            return Err(Error::unreadable(line, cause));
        }
        match form {
            Form::Grid | Form::Array | Form::OwnGrid => Ok(()),
            Form::CellList | Form::StepTable => {
                let cause = "this is a list; give a grid that holds each block's position";
                Err(Error::unreadable(line, cause))
            }
        }
    }

    fn push(&mut self, row: &[Token], line: Option<u64>) -> Result<(), Error> {
        self.cols = row.len() as u32;
        Ordering::check_size(Size {
            rows: self.rows + 1,
            cols: self.cols,
        })?;
        for (x, cell) in (0..).zip(row) {
            let position = cell.number().ok_or_else(|| not_a_position(line))?;
            self.place(position, Block { y: self.rows, x })?;
        }
        self.rows += 1;
        Ok(())
    }

    fn finish(&mut self, _: Vec<Message>) -> Result<(), Error> {
        Ok(())
    }
}
