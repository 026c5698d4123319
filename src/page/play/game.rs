//! A game with its history.

use std::collections::HashSet;

use crate::{Board, Cell, Format, Output, Size, Square, Style};

use super::sheet::{Sheet, Step};
use crate::page::Refusal;
use crate::page::link::{Link, Move, Saved, damaged};

/// A puzzle's history can grow without end, so past this it is cut down to the numbers that stand.
const MAX_MOVES: usize = 20_000;
const MAX_TITLE_BYTES: usize = 80;

/// A saved game whose moves have all been found legal.
pub struct Game {
    pub(super) saved: Saved,
    /// The board before any move.
    pub(super) given: Sheet,
    /// The board after the moves that are not undone.
    pub(super) sheet: Sheet,
}

impl Game {
    pub fn new(title: String, given: Sheet) -> Self {
        let (board, size) = (given.board(), given.board().size());
        let holes = size.iter().filter(|&cell| board.get(cell) == Square::Hole);
        let saved = Saved {
            title,
            rows: size.rows() as u16,
            cols: size.cols() as u16,
            holes: holes.map(|cell| given.index(cell)).collect(),
            clues: given.steps().map(|(step, cell)| (step, given.index(cell))).collect(),
            moves: Vec::new(),
            undone: 0,
            pen: None,
            helped: false,
        };
        Self { saved, sheet: given.clone(), given }
    }

    /// A game that has gone along `path`, as far as its hops are legal. It was not played here, so it counts
    /// as helped.
    pub fn along(
        title: String,
        shape: &Board,
        path: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, Refusal> {
        let mut game = Self::new(title, Sheet::blank(shape)?);
        let _: Result<(), Refusal> =
            (1..=game.sheet.last_step()).zip(path).try_for_each(|(step, cell)| game.write(step, cell));
        game.saved.helped = !game.saved.moves.is_empty();
        Ok(game)
    }

    pub fn resume(saved: Saved) -> Result<Self, Refusal> {
        Self::checked(saved).ok_or_else(damaged)
    }

    fn checked(saved: Saved) -> Option<Self> {
        let size = Size::new(saved.rows.into(), saved.cols.into()).ok()?;
        let holes: HashSet<u32> = saved.holes.iter().map(|&index| index.into()).collect();
        let is_hole = |cell: Cell| holes.contains(&((cell.row() - 1) * size.cols() + cell.col() - 1));
        let mut given = Sheet::new(size, is_hole).ok()?;
        saved.clues.iter().try_for_each(|&(step, cell)| given.write(step, given.cell(cell))).ok()?;

        let restarts_early = saved.moves.iter().rev().skip(1).any(|made| matches!(made, Move::Restart));
        if restarts_early || saved.moves.len() > MAX_MOVES || saved.title.len() > MAX_TITLE_BYTES {
            return None;
        }
        let made = saved.moves.len().checked_sub(saved.undone.into())?;
        let mut game = Self { saved, sheet: given.clone(), given };
        game.replay(0..game.saved.moves.len()).ok()?;
        game.go_back_to(made).ok()?;
        Some(game)
    }

    pub fn link(&self) -> String {
        Link::Game(self.saved.clone()).to_string()
    }

    pub fn is_puzzle(&self) -> bool {
        !self.saved.clues.is_empty()
    }

    /// Whether the board is as it was given.
    pub fn is_untouched(&self) -> bool {
        self.sheet.board() == self.given.board()
    }

    /// The moves that are not undone.
    pub fn made(&self) -> &[Move] {
        &self.saved.moves[..self.saved.moves.len() - usize::from(self.saved.undone)]
    }

    /// Keeps the first `count` moves, and leaves the others to be redone.
    pub fn go_back_to(&mut self, count: usize) -> Result<(), Refusal> {
        self.saved.undone = (self.saved.moves.len() - count) as u16;
        self.sheet = self.given.clone();
        self.replay(0..count)
    }

    fn replay(&mut self, moves: std::ops::Range<usize>) -> Result<(), Refusal> {
        moves.into_iter().try_for_each(|index| self.apply(&self.saved.moves[index].clone()))
    }

    fn apply(&mut self, made: &Move) -> Result<(), Refusal> {
        let is_puzzle = self.is_puzzle();
        let sheet = &mut self.sheet;
        match *made {
            Move::Write { step: step @ 2.., .. } if !is_puzzle && sheet.is_missing(step - 1) => {
                Err(damaged())
            }
            Move::Write { step, cell } => sheet.write(step, sheet.cell(cell)),
            Move::Erase { cell } if is_puzzle && self.given.step_in(sheet.cell(cell)).is_none() => {
                sheet.erase(sheet.cell(cell))
            }
            Move::Erase { .. } => Err(Refusal::new("only your own numbers in a puzzle can be erased")),
            Move::Restart => {
                *sheet = self.given.clone();
                Ok(())
            }
            Move::Finish(ref cells) => {
                let missing: Vec<Step> = sheet.missing().collect();
                if cells.is_empty() || cells.len() != missing.len() {
                    return Err(damaged());
                }
                missing
                    .into_iter()
                    .zip(cells)
                    .try_for_each(|(step, &cell)| sheet.write(step, sheet.cell(cell)))
            }
        }
    }

    /// Makes a move. What was undone can then no longer be redone.
    pub fn make(&mut self, made: Move) -> Result<(), Refusal> {
        let kept = self.made().len();
        self.apply(&made)?;
        self.saved.moves.truncate(kept);
        if matches!(self.saved.moves.last(), Some(Move::Restart)) {
            self.saved.moves.clear();
        }
        self.saved.moves.push(made);
        if self.saved.moves.len() > MAX_MOVES {
            let own = self.sheet.steps().filter(|&(step, _)| self.given.is_missing(step));
            self.saved.moves =
                own.map(|(step, cell)| Move::Write { step, cell: self.sheet.index(cell) }).collect();
        }
        (self.saved.undone, self.saved.pen) = (0, None);
        Ok(())
    }

    pub fn write(&mut self, step: Step, cell: Cell) -> Result<(), Refusal> {
        self.make(Move::Write { step, cell: self.index(cell)? })
    }

    pub fn index(&self, cell: Cell) -> Result<u16, Refusal> {
        let is_on_board = self.sheet.board().size().contains(cell);
        is_on_board.then(|| self.sheet.index(cell)).ok_or_else(|| Refusal::new("that cell is off the board"))
    }

    /// The number to write next. In a puzzle it goes on from the latest, upwards or else downwards, and then
    /// to the next gap.
    pub fn pen(&self) -> Option<Step> {
        let sheet = &self.sheet;
        if !self.is_puzzle() {
            return sheet.missing().next();
        }
        let latest = match self.made().last() {
            Some(&Move::Write { step, .. }) => Some(step),
            _ => None,
        };
        let beside = latest.into_iter().flat_map(|step| [step + 1, step - 1]);
        let gap_ends = sheet.missing().filter(|&step| sheet.neighbours(step).next().is_some());
        let later = gap_ends.clone().filter(|&step| Some(step) > latest);
        self.saved
            .pen
            .into_iter()
            .chain(beside)
            .chain(later)
            .chain(gap_ends)
            .find(|&step| sheet.is_missing(step))
    }

    /// The board as it stands, as a file. A PDF is meant for a printer.
    pub fn download(&self, format: Format) -> Result<Vec<u8>, Refusal> {
        let output = match format {
            Format::Pdf => Output::new(format).style(Style::Print),
            _ => Output::new(format),
        };
        let mut bytes = Vec::new();
        output.write_board(self.sheet.board(), &mut bytes)?;
        Ok(bytes)
    }
}
