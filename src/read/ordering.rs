//! Makes an ordering of a grid that holds each block's position.

use std::io::Read;
use std::str::FromStr;

use super::sink::{Form, Sink};
use super::token::Token;
use super::{Reader, Subject, source};
use crate::support::memory;
use crate::{Block, Error, Message, Ordering, Size};

impl Ordering {
    /// Reads a grid of positions, in any layout that a [`Reader`] takes for a grid.
    ///
    /// # Errors
    /// [`Error::Unreadable`] unless the input is one grid of numbers, and otherwise as for [`Self::new`].
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let mut positions = Positions::default();
        source::read(
            input,
            Reader {
                subject: Subject::Ordering,
                ..Reader::new()
            },
            &mut positions,
        )?;
        let shape =
            Size::new(positions.rows, positions.cols).map_err(|_| Subject::Ordering.missing())?;
        memory::require(((size_of::<Block>() + size_of::<u32>()) * shape.len()) as u64)?;
        Self::new(
            shape,
            positions
                .blocks
                .into_iter()
                .take(shape.len())
                .map_while(|block| block),
        )
    }
}

impl FromStr for Ordering {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

#[derive(Default)]
struct Positions {
    rows: u32,
    cols: u32,
    /// The block of each position, from 1.
    blocks: Vec<Option<Block>>,
}

impl Positions {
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
        match self.blocks[position as usize - 1].replace(block) {
            Some(other) => fault(format!(
                "blocks {other} and {block} both have it; give one ordering, with each position once"
            )),
            None => Ok(()),
        }
    }
}

impl Sink for Positions {
    fn begin(&mut self, form: Form, line: Option<u64>) -> Result<(), Error> {
        let cause = match form {
            _ if self.rows > 0 => {
                "a second ordering begins; give one ordering, with no blank line inside it"
            }
            Form::CellList | Form::StepTable => {
                "this is a list; give a grid that holds each block's position"
            }
            Form::Grid | Form::Array | Form::OwnGrid => return Ok(()),
        };
        Err(Error::unreadable(line, cause))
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

pub(super) fn not_a_position(line: Option<u64>) -> Error {
    Error::unreadable(
        line,
        "each block needs its position, as a whole number from 1",
    )
}
