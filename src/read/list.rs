//! Turns a list of cells into a verdict.

use super::token::Token;
use super::{Found, Reader};
use crate::Advice;
use crate::base::message;
use crate::board::large;
use crate::{Board, Cell, Error, Size};

/// A list of cells takes 8 bytes for each.
const MAX_LISTED: u64 = 200_000_000;

/// Cells in step order, with their coordinates as written.
#[derive(Default)]
pub(super) struct CellList {
    cells: Vec<Cell>,
    count: u64,
    /// The greatest row and column, and whether any is 0.
    extent: (u32, u32),
    saw_zero: bool,
    /// Cells after the first illegal hop cannot change the verdict, and are not kept.
    broken: bool,
}

impl CellList {
    pub(super) fn push(&mut self, pair: [Token; 2], line: Option<u64>) -> Result<(), Error> {
        let [row, col] = pair.map(|token| token.number().unwrap_or(u64::MAX));
        if row.max(col) > Size::MAX_SIDE.into() {
            return Err(Error::unreadable(
                line,
                "a board needs over two columns, and a list of cells needs two numbers up to 1,000,000,000 on each line",
            ));
        }
        let cell = Cell { y: row as u32, x: col as u32 };
        self.extent = (self.extent.0.max(cell.y), self.extent.1.max(cell.x));
        self.saw_zero |= row.min(col) == 0;
        self.count += 1;
        let area = u64::from(self.extent.0 + 1) * u64::from(self.extent.1 + 1);
        if self.count > MAX_LISTED.min(Board::MAX_CELLS + area) || self.cells.try_reserve(1).is_err() {
            return Err(Error::Limit(
                "this list has more cells than its board, or than memory or the limit of 200,000,000".into(),
            ));
        }
        if !self.broken {
            self.broken = self.cells.last().is_some_and(|&last| !cell.is_hop_from(last));
            self.cells.push(cell);
        }
        Ok(())
    }

    pub(super) fn finish(
        mut self,
        reader: &Reader,
        line: Option<u64>,
        mut notes: Vec<crate::Message>,
    ) -> Result<Found, Error> {
        let from_zero = reader.from_zero.unwrap_or(self.saw_zero);
        if self.saw_zero && !from_zero {
            return Err(Error::unreadable(
                line,
                message!(
                    "this list has a row or column 0, and so cannot count from 1; use ",
                    Advice::FromZero(Some(true))
                ),
            ));
        }
        let base = u32::from(!from_zero);
        self.cells.iter_mut().for_each(|cell| *cell = Cell { y: cell.y - base, x: cell.x - base });
        let reached = Size::new(self.extent.0 + 1 - base, self.extent.1 + 1 - base)?;
        let size = reader.size.unwrap_or(reached);
        if reached.rows > size.rows || reached.cols > size.cols {
            return Err(Error::unreadable(
                line,
                message!("this list reaches {reached}, past the {size} that ", Advice::Size(None), " states"),
            ));
        }
        if size.cells() > Board::MAX_CELLS.max(2 * self.count) {
            let count = self.count;
            return Err(Error::Limit(message!(
                "these {count} cells span {size}; past 4,000,000 cells, a list must fill half its board"
            )));
        }

        let board =
            (size.cells() <= Board::MAX_CELLS).then(|| Board::along(size, self.cells.iter().copied()));
        let verdict =
            board.as_ref().map_or_else(|| large::check_path(size, &self.cells, self.count), Board::verify);
        if reader.from_zero.is_none() && (from_zero || !verdict.is_complete()) {
            notes.push(message!(
                "read a list of cells whose rows and columns count from {base}; ",
                Advice::FromZero(None),
                " states this"
            ));
        }
        let size_is_guessed = reader.size.is_none() && !verdict.is_complete();
        if size_is_guessed {
            notes.push(message!(
                "took the board to be {size}, as far as the list reaches; ",
                Advice::Size(None),
                " changes this"
            ));
        }
        Ok(Found { verdict, line, notes, board, size_is_guessed })
    }
}
