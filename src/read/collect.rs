//! Turns rows of numbers into a verdict: by way of a board if it fits, and as a stream if not.

use super::token::{Token, not_a_cell};
use super::{Found, Reader};
use crate::board::large::{self, GridCheck};
use crate::{Board, Cell, Error, Size, Square, memory};

/// A row holds numbers as they were written, and these two codes.
pub(super) const HOLE: u64 = Board::HOLE;
pub(super) const BLANK: u64 = Board::HOLE - 1;

/// A list of cells takes 8 bytes for each.
const MAX_LISTED: u64 = 200_000_000;

impl Reader {
    /// A token as an entry of a row.
    pub(super) fn code(&self, token: Token<'_>, dots_are_holes: bool, line: u64) -> Result<u64, Error> {
        match token {
            Token::Number(number) => Ok(number),
            Token::Mark(mark) if Some(mark) == self.holes || matches!(mark, 'x' | '#' | '*') => Ok(HOLE),
            Token::Mark('.') if dots_are_holes => Ok(HOLE),
            Token::Mark(_) | Token::Blank => Ok(BLANK),
            Token::Word(word) => Err(not_a_cell(line, word)),
        }
    }
}

pub(super) struct Collector<'a> {
    reader: &'a Reader,
    first_line: Option<u64>,
    pub(super) notes: Vec<String>,
    pub(super) rows: u64,
    pub(super) cols: usize,
    pub(super) saw_zero: bool,
    codes: Vec<u64>,
    /// Takes over from `codes` once there are too many.
    stream: Option<GridCheck>,
    list: CellList,
}

impl<'a> Collector<'a> {
    pub(super) fn new(reader: &'a Reader) -> Self {
        let (notes, codes, list) = Default::default();
        Self { reader, first_line: None, notes, rows: 0, cols: 0, saw_zero: false, codes, stream: None, list }
    }

    /// No board has two columns and a tour, so two numbers to a row are a list of cells.
    pub(super) fn is_list(&self) -> bool {
        self.cols == 2 && self.reader.size.is_none_or(|size| size.cols != 2)
    }

    pub(super) fn push(&mut self, row: &mut [u64], line: Option<u64>) -> Result<(), Error> {
        if self.rows == 0 {
            (self.cols, self.first_line) = (row.len(), line);
        }
        self.rows += 1;
        if row.len() != self.cols || row.is_empty() {
            return Err(Error::unreadable(
                line,
                format!("row {} has {} cells, but the first has {}", self.rows, row.len(), self.cols),
            ));
        }
        if self.is_list() {
            return self.list.push(row[0], row[1], line);
        }

        let (from_zero, zeros_are_holes) =
            (self.reader.from_zero == Some(true), self.reader.holes == Some('0'));
        self.saw_zero |= !zeros_are_holes && row.contains(&0);
        for code in row.iter_mut() {
            *code = match *code {
                BLANK => Board::EMPTY,
                HOLE => HOLE,
                0 if zeros_are_holes => HOLE,
                number => number + u64::from(from_zero),
            };
        }
        if self.stream.is_none() && (self.codes.len() + row.len()) as u64 > Board::MAX_CELLS {
            check_width(self.cols, line)?;
            let stream = self.stream.insert(GridCheck::new(self.cols));
            std::mem::take(&mut self.codes).chunks(self.cols).try_for_each(|row| stream.push(row))?;
        }
        match &mut self.stream {
            Some(stream) => stream.push(row)?,
            None => {
                self.codes.try_reserve(row.len()).map_err(|_| memory::shortage())?;
                self.codes.extend_from_slice(row);
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Found, Error> {
        let line = self.first_line;
        if self.is_list() {
            return self.list.finish(self.reader, line, self.notes);
        }
        let size = Size::new(self.rows as u32, self.cols as u32).map_err(|_| super::no_board())?;
        if let Some(stated) = self.reader.size.filter(|&stated| stated != size) {
            return Err(Error::unreadable(
                line,
                format!("this board is {size}, not the {stated} that `size()` states"),
            ));
        }

        let zero_may_start = self.reader.from_zero.is_none() && self.saw_zero;
        let (verdict, board, from_zero) = if let Some(stream) = self.stream {
            let (verdict, from_zero) = stream.finish(!zero_may_start);
            (verdict, None, from_zero)
        } else {
            // The check sorts the steps, in a list that grows by doubling.
            let steps = self.codes.iter().filter(|&&code| code != Board::EMPTY && code != HOLE).count();
            memory::require((size_of::<(u64, Cell)>() * steps.next_power_of_two()) as u64)?;
            let board = Board::from_codes(size, self.codes);
            let verdict = board.verify();
            let shifted =
                (zero_may_start && verdict.filled + 1 == verdict.cells).then(|| counted_from_zero(&board));
            match shifted.transpose()?.map(|board| (board.verify(), board)) {
                Some((verdict, board)) if verdict.is_complete() => (verdict, Some(board), true),
                _ => (verdict, Some(board), false),
            }
        };
        if verdict.cells == 0 {
            return Err(Error::unreadable(line, "every cell is a hole; mark the cells to visit with `.`"));
        }
        if self.reader.from_zero == Some(true) && !verdict.is_complete() {
            self.notes.push("steps are reported from 1, so each is one more than in the file".into());
        } else if from_zero {
            self.notes.push(
                "counted from 0, which makes a complete tour; `from_zero(false)` reads 0 as empty".into(),
            );
        } else if zero_may_start && verdict.filled + 1 == verdict.cells {
            self.notes
                .push("read the one 0 as an empty cell; `from_zero(true)` reads it as the first step".into());
        }
        Ok(Found { verdict, line, notes: self.notes, board })
    }
}

pub(super) fn check_width(cols: usize, line: Option<u64>) -> Result<(), Error> {
    if cols <= large::MAX_COLS {
        return Ok(());
    }
    let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    Err(Error::Limit(format!("{place}a row may have at most 1,000,000 cells")))
}

fn counted_from_zero(board: &Board) -> Result<Board, Error> {
    Board::from_fn(board.size(), |cell| match board.get(cell) {
        Square::Hole => Square::Hole,
        square => Square::Step(square.step().unwrap_or(0) + 1),
    })
}

/// Cells in step order, with their coordinates as written.
#[derive(Default)]
struct CellList {
    cells: Vec<Cell>,
    count: u64,
    /// The greatest row and column, and whether any is 0.
    extent: (u32, u32),
    saw_zero: bool,
    /// Cells after the first illegal hop cannot change the verdict, and are not kept.
    broken: bool,
}

impl CellList {
    fn push(&mut self, row: u64, col: u64, line: Option<u64>) -> Result<(), Error> {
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

    fn finish(mut self, reader: &Reader, line: Option<u64>, mut notes: Vec<String>) -> Result<Found, Error> {
        let from_zero = reader.from_zero.unwrap_or(self.saw_zero);
        if self.saw_zero && !from_zero {
            return Err(Error::unreadable(
                line,
                "this list has a row or column 0, and so cannot count from 1; use `from_zero(true)`",
            ));
        }
        let base = u32::from(!from_zero);
        self.cells.iter_mut().for_each(|cell| *cell = Cell { y: cell.y - base, x: cell.x - base });
        let reached = Size::new(self.extent.0 + 1 - base, self.extent.1 + 1 - base)?;
        let size = reader.size.unwrap_or(reached);
        if reached.rows > size.rows || reached.cols > size.cols {
            return Err(Error::unreadable(
                line,
                format!("this list reaches {reached}, past the {size} that `size()` states"),
            ));
        }
        if size.cells() > Board::MAX_CELLS.max(2 * self.count) {
            let count = self.count;
            return Err(Error::Limit(format!(
                "these {count} cells span {size}; past 4,000,000 cells, a list must fill half its board"
            )));
        }

        let board =
            (size.cells() <= Board::MAX_CELLS).then(|| Board::along(size, self.cells.iter().copied()));
        let verdict =
            board.as_ref().map_or_else(|| large::check_path(size, &self.cells, self.count), Board::verify);
        if reader.from_zero.is_none() && (from_zero || !verdict.is_complete()) {
            notes.push(format!(
                "read a list of cells whose rows and columns count from {base}; `from_zero()` states this"
            ));
        }
        if reader.size.is_none() && !verdict.is_complete() {
            notes.push(format!(
                "took the board to be {size}, as far as the list reaches; `size()` changes this"
            ));
        }
        Ok(Found { verdict, line, notes, board })
    }
}
