//! Turns a list of cells into a verdict.

use super::token::{Token, not_a_cell};
use super::{Found, Reader, grid};
use crate::base::message;
use crate::board::large;
use crate::support::memory;
use crate::{Advice, Board, Cell, Error, Message, Size, Square};

/// A list of cells takes 8 bytes for each.
const MAX_LISTED: u64 = 200_000_000;

/// How far some cells reach, with their coordinates as written.
#[derive(Default)]
pub(super) struct Extent {
    last_row: u32,
    last_col: u32,
    has_zero: bool,
}

impl Extent {
    /// Takes in the cell whose row and column begin `row`.
    pub(super) fn add(&mut self, row: &[Token], line: Option<u64>) -> Result<Cell, Error> {
        let [y, x] = [row[0], row[1]].map(|token| token.number().unwrap_or(u64::MAX));
        if y.max(x) > Size::MAX_SIDE.into() {
            let cause =
                "a listed cell needs its row and its column, as two numbers up to 1,000,000,000";
            let word = row
                .iter()
                .find_map(Token::word)
                .filter(|word| word.chars().all(char::is_numeric));
            return Err(word.map_or_else(
                || Error::unreadable(line, cause),
                |word| not_a_cell(line, word),
            ));
        }
        let cell = Cell {
            y: y as u32,
            x: x as u32,
        };
        (self.last_row, self.last_col) = (self.last_row.max(cell.y), self.last_col.max(cell.x));
        self.has_zero |= y.min(x) == 0;
        Ok(cell)
    }

    /// The board's size, and what the coordinates count from.
    pub(super) fn settle(&self, reader: Reader, line: Option<u64>) -> Result<(Size, u32), Error> {
        if self.has_zero && reader.from_zero == Some(false) {
            let setting = Advice::FromZero(Some(true));
            let cause = message!(
                "this list has a row or column 0, and so cannot count from 1; use ",
                setting
            );
            return Err(Error::unreadable(line, cause));
        }
        let base = u32::from(!reader.from_zero.unwrap_or(self.has_zero));
        let reached = Size::new(self.last_row + 1 - base, self.last_col + 1 - base)?;
        let size = reader.size.unwrap_or(reached);
        if reached.rows > size.rows || reached.cols > size.cols {
            let cause = message!(
                "this list reaches {reached}, past the {size} that ",
                Advice::Size(None),
                " states"
            );
            return Err(Error::unreadable(line, cause));
        }
        Ok((size, base))
    }

    /// What was assumed of a list that is no tour.
    pub(super) fn notes(&self, reader: Reader, size: Size) -> Vec<Message> {
        let base = (reader.from_zero.is_none() && !self.has_zero).then(|| {
            message!(
                "counted the list's rows and columns from 1; ",
                Advice::FromZero(Some(true)),
                " counts from 0"
            )
        });
        let holes = message!(
            ", and ",
            Advice::Holes(Some('.')),
            " makes holes of the cells that it leaves out"
        );
        base.into_iter()
            .chain(reader.size.is_none().then(|| size_note(size).then(holes)))
            .collect()
    }
}

pub(super) fn size_note(size: Size) -> Message {
    message!(
        "took the board to be {size}, as far as the list reaches; ",
        Advice::Size(None),
        " changes this"
    )
}

/// Cells in step order.
pub(super) struct CellList {
    reader: Reader,
    line: Option<u64>,
    cells: Vec<Cell>,
    count: u64,
    extent: Extent,
    /// Cells after an illegal hop cannot change the verdict, so those of a board too large to draw are not kept.
    is_broken: bool,
}

impl CellList {
    pub(super) fn new(reader: Reader, line: Option<u64>) -> Self {
        Self {
            reader,
            line,
            cells: Vec::new(),
            count: 0,
            extent: Extent::default(),
            is_broken: false,
        }
    }

    pub(super) fn push(&mut self, row: &[Token], line: Option<u64>) -> Result<(), Error> {
        let cell = self.extent.add(row, line)?;
        self.count += 1;
        let area = u64::from(self.extent.last_row + 1) * u64::from(self.extent.last_col + 1);
        if self.count > MAX_LISTED.min(Board::MAX_CELLS + area) {
            return Err(Error::Limit(
                "this list has more cells than its board, or than the limit of 200,000,000".into(),
            ));
        }
        if !self.is_broken || self.count <= Board::MAX_CELLS {
            self.is_broken |= self
                .cells
                .last()
                .is_some_and(|&last| !cell.is_hop_from(last));
            self.cells.try_reserve(1).map_err(|_| memory::shortage())?;
            self.cells.push(cell);
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Found, Error> {
        let Self { reader, line, .. } = self;
        let (size, base) = self.extent.settle(reader, line)?;
        self.cells.iter_mut().for_each(|cell| {
            *cell = Cell {
                y: cell.y - base,
                x: cell.x - base,
            }
        });
        let is_shape = reader.marks.is_hole('.');
        // A loop may end with its first cell again, once it has been everywhere.
        if let [first, .., before, last] = self.cells[..]
            && (first == last && last.is_hop_from(before))
            && (self.count == size.cells() + 1 || is_shape)
        {
            self.cells.pop();
            self.count -= 1;
        }

        let count = self.count;
        let (verdict, board) = if size.cells() <= Board::MAX_CELLS {
            memory::require((size_of::<Square>() * size.len()) as u64)?;
            let mut board = Board::along(size, self.cells.iter().copied());
            if is_shape && board.verify().fault().is_none() {
                for cell in size.iter() {
                    board.set(
                        cell,
                        board.get(cell).step().map_or(Square::Hole, Square::Step),
                    )?;
                }
            }
            (grid::verify(&board, count.min(size.cells()))?, Some(board))
        } else if size.cells() <= 2 * count && !is_shape {
            memory::require(size.cells() / 8)?;
            (large::check_path(size, &self.cells, count), None)
        } else {
            return Err(Error::Limit(message!(
                "these {count} cells span {size}; past 4,000,000 cells, a list must fill half its board, with no holes"
            )));
        };
        let notes = if verdict.is_complete() || is_shape {
            Vec::new()
        } else {
            self.extent.notes(reader, size)
        };
        Ok(Found {
            verdict,
            line,
            notes,
            board,
            size_is_guessed: reader.size.is_none() && !is_shape,
        })
    }
}
