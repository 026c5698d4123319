//! Turns rows of tokens into a verdict: by way of a board if it fits, and as a stream if not.

use super::list::CellList;
use super::marks::{self, MISSING};
use super::token::{MAX_NUMBER, Token, not_a_cell};
use super::{Found, Reader};
use crate::Advice;
use crate::base::message;
use crate::board::large::{self, GridCheck};
use crate::support::memory;
use crate::{Board, Cell, Error, Size, Square};

/// A mark is held as this plus its place among those seen, since its meaning can depend on later ones.
const FIRST_MARK: u64 = MAX_NUMBER + 2;

#[derive(Default)]
pub(super) struct Collector {
    reader: Reader,
    first_line: Option<u64>,
    pub(super) notes: Vec<crate::Message>,
    pub(super) rows: u64,
    cols: usize,
    pub(super) seen: Vec<char>,
    codes: Vec<u64>,
    /// Takes the rows once there are too many to hold.
    stream: Option<GridCheck>,
    /// What each mark was passed on as.
    meanings: Vec<u64>,
    list: CellList,
}

impl Collector {
    pub(super) fn new(reader: Reader) -> Self {
        Self { reader, ..Self::default() }
    }

    pub(super) fn push(&mut self, row: &[Token], line: Option<u64>) -> Result<(), Error> {
        if self.rows == 0 {
            (self.cols, self.first_line) = (row.len(), line);
            check_width(self.cols, line)?;
        }
        self.rows += 1;
        if row.len() != self.cols || row.is_empty() {
            let cause = format!("row {} has {} cells, but the first has {}", self.rows, row.len(), self.cols);
            return Err(Error::unreadable(line, cause));
        }
        if let &[first, second] = row
            && self.reader.is_list(2)
        {
            return self.list.push([first, second], line);
        }

        self.codes.try_reserve(row.len()).map_err(|_| memory::shortage())?;
        let shift = u64::from(self.reader.from_zero == Some(true));
        for (x, token) in row.iter().enumerate() {
            let code = match *token {
                Token::Number(number @ 2..) => number + shift,
                Token::Number(bit) => {
                    let digit = char::from(b'0' + bit as u8);
                    if self.reader.marks.names(digit) || bit + shift == 0 {
                        self.code(digit)
                    } else {
                        bit + shift
                    }
                }
                Token::Mark(mark) => self.code(mark),
                _ => {
                    let error = not_a_cell(line, token.word().unwrap_or_default());
                    let placed = || Error::unreadable(None, format!("at {},{}: {error}", self.rows, x + 1));
                    return Err(if line.is_some() { error } else { placed() });
                }
            };
            self.codes.push(code);
        }
        if self.rows * self.cols as u64 > Board::MAX_CELLS {
            self.settle_marks(line)?;
            let stream = self.stream.get_or_insert_with(|| GridCheck::new(self.cols));
            self.codes.chunks(self.cols).try_for_each(|row| stream.push(row))?;
            self.codes.clear();
        }
        Ok(())
    }

    fn code(&mut self, mark: char) -> u64 {
        let place = self.seen.iter().position(|&seen| seen == mark).unwrap_or(self.seen.len());
        self.seen.extend((place == self.seen.len()).then_some(mark));
        FIRST_MARK + place as u64
    }

    /// Makes each mark that is held a hole or an empty cell.
    fn settle_marks(&mut self, line: Option<u64>) -> Result<(), Error> {
        let meaning =
            |&mark| if self.reader.marks.is_hole(mark, &self.seen) { Board::HOLE } else { Board::EMPTY };
        let meanings: Vec<u64> = self.seen.iter().map(meaning).collect();
        if !meanings.starts_with(&self.meanings) {
            let cause = message!(
                "this large board has two marks that could be empty cells; name the hole with ",
                Advice::Holes(None)
            );
            return Err(Error::unreadable(line, cause));
        }
        if !meanings.is_empty() {
            let marks = self.codes.iter_mut().filter(|code| **code >= FIRST_MARK);
            marks.for_each(|code| *code = meanings[(*code - FIRST_MARK) as usize]);
        }
        self.meanings = meanings;
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Found, Error> {
        let (line, reader) = (self.first_line, self.reader);
        if reader.is_list(self.cols) {
            return self.list.finish(&reader, line, self.notes);
        }
        let size = Size::new(self.rows as u32, self.cols as u32).map_err(|_| super::no_board())?;
        if let Some(stated) = reader.size.filter(|&stated| stated != size) {
            return Err(Error::unreadable(
                line,
                message!("this board is {size}, not the {stated} that ", Advice::Size(None), " states"),
            ));
        }
        self.settle_marks(line)?;

        let zero_may_start =
            reader.from_zero.is_none() && self.seen.contains(&'0') && !reader.marks.names('0');
        let (verdict, board, from_zero) = if let Some(stream) = self.stream {
            let (verdict, from_zero) = stream.finish(!zero_may_start);
            (verdict, None, from_zero)
        } else {
            // The check sorts the steps, in a list that grows by doubling.
            memory::require((size_of::<(u64, Cell)>() * self.codes.len().next_power_of_two()) as u64)?;
            let board = Board::from_codes(size, self.codes);
            let verdict = board.verify();
            let shifted =
                (zero_may_start && verdict.filled + 1 == verdict.cells).then(|| counted_from_zero(&board));
            match shifted.transpose()?.map(|board| (board.verify(), board)) {
                Some((verdict, board)) if verdict.is_complete() => (verdict, Some(board), true),
                _ => (verdict, Some(board), false),
            }
        };

        // These are holes only because 0 was empty, and now 0 has turned out to be a step.
        let gave_way =
            |&&mark: &&char| from_zero && matches!(mark, '.' | MISSING) && !reader.marks.is_hole(mark, &[]);
        if let Some(&mark) = self.seen.iter().find(gave_way) {
            let mark = Some(marks::usual(mark));
            let cause = message!(
                "0 could be an empty cell or the first step; state ",
                Advice::FromZero(Some(false)),
                " or ",
                Advice::FromZero(Some(true)),
                ", and add ",
                Advice::Holes(mark),
                " if that mark is a hole, or ",
                Advice::Empty(mark),
                " if not"
            );
            return Err(Error::unreadable(line, cause));
        }
        if verdict.cells == 0 {
            let mark = marks::usual(self.seen[0]);
            return Err(Error::unreadable(
                line,
                message!(
                    "every cell is a hole; ",
                    Advice::Empty(Some(mark)),
                    " reads them as cells to visit"
                ),
            ));
        }
        let base_note = if reader.from_zero == Some(true) && !verdict.is_complete() {
            Some("steps are reported from 1, so each is one more than in the file".into())
        } else if from_zero {
            Some(message!(
                "counted from 0, which makes a complete tour; ",
                Advice::FromZero(Some(false)),
                " reads 0 as empty"
            ))
        } else {
            (zero_may_start && verdict.filled + 1 == verdict.cells).then_some(message!(
                "read the one 0 as an empty cell; ",
                Advice::FromZero(Some(true)),
                " reads it as the first step"
            ))
        };
        self.notes.extend(base_note.into_iter().chain(reader.marks.note(&self.seen, &verdict)));
        Ok(Found { verdict, line, notes: self.notes, board, size_is_guessed: false })
    }
}

pub(super) fn check_width(cols: usize, line: Option<u64>) -> Result<(), Error> {
    if cols <= large::MAX_COLS {
        return Ok(());
    }
    let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    Err(Error::Limit(message!("{place}a row may have at most 1,000,000 cells")))
}

fn counted_from_zero(board: &Board) -> Result<Board, Error> {
    Board::from_fn(board.size(), |cell| match board.get(cell) {
        Square::Hole => Square::Hole,
        square => Square::Step(square.step().unwrap_or(0) + 1),
    })
}
