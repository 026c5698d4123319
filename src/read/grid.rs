//! Turns rows of cells into a verdict: by way of a board if it fits, and as a stream if not.

use super::marks::{NULL, usual};
use super::meaning::{Meanings, Seen, Steps, zero_in_doubt};
use super::sink::{Form, check_width};
use super::token::{MAX_NUMBER, Token, not_a_cell};
use super::{Found, Reader};
use crate::base::message;
use crate::board::large::GridCheck;
use crate::support::memory;
use crate::{Advice, Board, Cell, Error, Message, Size, Square, Standing, Verdict};

/// A mark is held as this plus its place among those seen, since its meaning can depend on later ones.
const FIRST_MARK: u64 = MAX_NUMBER + 2;

/// With fewer cells than this, one number over and over is a repeated step and no mask.
const MIN_MASK_CELLS: u64 = 4;

pub(super) struct Grid {
    reader: Reader,
    form: Form,
    line: Option<u64>,
    rows: u32,
    cols: usize,
    seen: Vec<Seen>,
    codes: Vec<u64>,
    /// Takes the rows once there are too many to hold.
    stream: Option<GridCheck>,
}

impl Grid {
    pub(super) fn new(reader: Reader, form: Form, line: Option<u64>) -> Self {
        Self {
            reader,
            form,
            line,
            rows: 0,
            cols: 0,
            seen: Vec::new(),
            codes: Vec::new(),
            stream: None,
        }
    }

    fn is_own(&self) -> bool {
        self.form == Form::OwnGrid
    }

    pub(super) fn push(&mut self, row: &[Token], line: Option<u64>) -> Result<(), Error> {
        check_width(row.len(), line)?;
        self.cols = row.len();
        self.codes
            .try_reserve(row.len())
            .map_err(|_| memory::shortage())?;
        let shift = u64::from(self.reader.from_zero == Some(true));
        for (x, token) in (0..).zip(row) {
            let cell = Cell { y: self.rows, x };
            let code = match *token {
                Token::Number(number @ 2..) => number + shift,
                Token::Number(bit) => {
                    let digit = char::from(b'0' + bit as u8);
                    let is_mark = bit + shift == 0 || self.reader.marks.names(digit);
                    if is_mark {
                        self.code(digit, cell)
                    } else {
                        bit + shift
                    }
                }
                Token::Mark(mark) => self.code(mark, cell),
                _ => {
                    return Err(match not_a_cell(line, token.word().unwrap_or_default()) {
                        Error::Unreadable { line: None, cause } => {
                            Error::unreadable(None, message!("at {cell}: ", cause))
                        }
                        error => error,
                    });
                }
            };
            self.codes.push(code);
        }
        self.rows += 1;
        if self.stream.is_none() && u64::from(self.rows) * self.cols as u64 > Board::MAX_CELLS {
            memory::require(GridCheck::memory(self.cols))?;
            self.stream = Some(GridCheck::new(self.cols));
        }
        if let Some(stream) = &mut self.stream {
            resolve(&mut self.codes, &self.seen);
            self.codes
                .chunks(self.cols)
                .try_for_each(|row| stream.push(row))?;
            self.codes.clear();
        }
        Ok(())
    }

    fn code(&mut self, mark: char, cell: Cell) -> u64 {
        let place = self
            .seen
            .iter()
            .position(|seen| seen.mark == mark)
            .unwrap_or_else(|| {
                let marks = self.reader.marks;
                let is_hole =
                    marks.is_hole(mark) || (self.is_own() && mark == NULL && !marks.names(mark));
                self.seen.push(Seen {
                    mark,
                    is_hole,
                    count: 0,
                    cell,
                });
                self.seen.len() - 1
            });
        self.seen[place].count += 1;
        FIRST_MARK + place as u64
    }

    pub(super) fn finish(mut self) -> Result<Found, Error> {
        let (line, reader) = (self.line, self.reader);
        let size = Size::new(self.rows, self.cols as u32).map_err(|_| reader.subject.missing())?;
        if let Some(stated) = reader.size.filter(|&stated| stated != size) {
            let cause = message!(
                "this board is {size}, not the {stated} that ",
                Advice::Size(None),
                " states"
            );
            return Err(Error::unreadable(line, cause));
        }
        let mut notes = Vec::new();
        if !self.is_own() {
            self.settle_marks(size, &mut notes)?;
        }
        let lone_zero = self
            .seen
            .iter()
            .find(|seen| seen.mark == '0' && seen.count == 1 && !seen.is_hole);
        let is_open = !self.is_own() && reader.from_zero.is_none() && !reader.marks.names('0');
        let (verdict, board) =
            self.verdict(size, lone_zero.map(|seen| seen.cell).filter(|_| is_open))?;

        if verdict.cells == 0 && !self.is_own() {
            let setting = Advice::Empty(Some(usual(self.seen[0].mark)));
            return Err(Error::unreadable(
                line,
                message!(
                    "every cell is a hole; ",
                    setting,
                    " reads them as cells to visit"
                ),
            ));
        }
        if !self.is_own() {
            let corners = size.images(Cell { y: 0, x: 0 });
            let is_bare = board.as_ref().is_some_and(|board| {
                corners
                    .into_iter()
                    .all(|cell| board.get(cell).step().is_none())
            });
            let is_array = self.form == Form::Array;
            let mut meanings = self.meanings(&mut notes);
            meanings.note_surprise(&verdict, is_bare);
            if is_array {
                meanings.note_zeros_of_array(&verdict);
            }
        }
        if reader.from_zero == Some(true) && !verdict.is_complete() {
            notes.push("steps are reported from 1, so each is one more than in the file".into());
        }
        Ok(Found {
            verdict,
            line,
            notes,
            board,
            size_is_guessed: false,
        })
    }

    fn meanings<'a>(&'a mut self, notes: &'a mut Vec<Message>) -> Meanings<'a> {
        let Reader {
            marks, from_zero, ..
        } = self.reader;
        Meanings {
            marks,
            base_is_stated: from_zero.is_some(),
            line: self.line,
            seen: &mut self.seen,
            notes,
        }
    }

    fn settle_marks(&mut self, size: Size, notes: &mut Vec<Message>) -> Result<(), Error> {
        self.mark_mask(size);
        let count = size.cells() - self.seen.iter().map(|seen| seen.count).sum::<u64>();
        let past_count = self
            .codes
            .iter()
            .filter(|code| (count + 1..=size.cells()).contains(code))
            .count() as u64;
        self.meanings(notes).settle(Steps { count, past_count })?;
        // A rule that gives a mark another meaning says so, and a stream has taken the usual one.
        if self.stream.is_some() && !notes.is_empty() {
            let cause = message!(
                "this large board has two marks that could be empty cells; name the hole with ",
                Advice::Holes(None)
            );
            return Err(Error::unreadable(self.line, cause));
        }
        Ok(())
    }

    /// A mask holds only 0 and one other number, such as 1 or 255. That becomes the mark `1`.
    fn mark_mask(&mut self, size: Size) {
        let zeros = match self.seen[..] {
            [] => 0,
            [
                Seen {
                    mark: '0', count, ..
                },
            ] if self.reader.marks.empty != Some('0') => count,
            _ => return,
        };
        let Some(at) = self.codes.iter().position(|&code| code < FIRST_MARK) else {
            return;
        };
        let (value, count) = (self.codes[at], size.cells() - zeros);
        let is_uniform = self
            .codes
            .iter()
            .all(|&code| code == value || code >= FIRST_MARK);
        if is_uniform && count >= MIN_MASK_CELLS && (zeros > 0 || matches!(value, 1 | 255)) {
            let code = FIRST_MARK + self.seen.len() as u64;
            self.codes
                .iter_mut()
                .filter(|held| **held == value)
                .for_each(|held| *held = code);
            self.seen.push(Seen {
                mark: '1',
                is_hole: self.reader.marks.is_hole('1'),
                count,
                cell: size.cell(at),
            });
        }
    }

    /// Fails for a game one step short that is also a tour counted from `zero`.
    fn verdict(
        &mut self,
        size: Size,
        zero: Option<Cell>,
    ) -> Result<(Verdict, Option<Board>), Error> {
        let (verdict, board, is_tour_from_zero) = if let Some(stream) = self.stream.take() {
            let (verdict, is_tour_from_zero) = stream.finish(zero.is_none());
            (verdict, None, is_tour_from_zero)
        } else {
            resolve(&mut self.codes, &self.seen);
            memory::require((size_of::<Square>() * size.len()) as u64)?;
            let board = Board::from_codes(size, std::mem::take(&mut self.codes));
            let marks: u64 = self.seen.iter().map(|seen| seen.count).sum();
            let verdict = verify(&board, size.cells() - marks)?;
            let leads_to_one = |zero: Cell| {
                size.hops_from(zero)
                    .any(|cell| board.get(cell) == Square::Step(1))
            };
            let is_one_short = matches!(verdict.standing, Standing::Game { .. })
                && verdict.filled + 1 == verdict.cells;
            let is_tour_from_zero = is_one_short && zero.is_some_and(leads_to_one);
            (verdict, Some(board), is_tour_from_zero)
        };
        match zero {
            Some(zero) if is_tour_from_zero => Err(zero_in_doubt(
                self.line,
                zero,
                ["a game one step short", "a whole tour"],
            )),
            _ => Ok((verdict, board)),
        }
    }
}

/// Checks a board that has so many `steps`, if there is memory to sort them in a list that grows by doubling.
pub(super) fn verify(board: &Board, steps: u64) -> Result<Verdict, Error> {
    memory::require(size_of::<(u64, Cell)>() as u64 * steps.next_power_of_two())?;
    Ok(board.verify())
}

/// Makes each mark among `codes` a hole or an empty cell.
fn resolve(codes: &mut [u64], seen: &[Seen]) {
    if !seen.is_empty() {
        for code in codes.iter_mut().filter(|code| **code >= FIRST_MARK) {
            *code = if seen[(*code - FIRST_MARK) as usize].is_hole {
                Board::HOLE
            } else {
                Board::EMPTY
            };
        }
    }
}
