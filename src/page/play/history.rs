//! A [`Game`] with the moves that led to it, as a link holds them. The rules are the game's own.

use std::ops::Range;

use crate::page::Refusal;
use crate::page::link::{Link, Move, Saved, damaged};
use crate::{Board, Cell, Fault, FaultKind, Format, Game, Output, Size, Square, Style};

/// Explanations go up to here, and a browser still draws the board at once. Every step and cell then fits
/// the 16 bits that a link has for it.
const MAX_CELLS: u64 = 10_000;

/// A puzzle's history can grow without end, so past this it is cut down to the numbers that stand.
const MAX_MOVES: usize = 20_000;
const MAX_TITLE_BYTES: usize = 80;

/// A saved game whose moves have all been found legal.
pub struct History {
    pub(super) saved: Saved,
    /// Before any move.
    pub(super) start: Game,
    /// After the moves that are not undone.
    pub(super) game: Game,
}

/// A game with no numbers, if the page can play on such a board.
pub(super) fn blank(size: Size, is_hole: impl Fn(Cell) -> bool) -> Result<Game, Refusal> {
    if size.cells() > MAX_CELLS {
        return Err(Refusal::new(format!(
            "the page plays on up to 10,000 cells, and {size} has more; “tilehop solve” takes larger boards"
        )));
    }
    let game = Game::from_board(Board::from_fn(size, |cell| {
        if is_hole(cell) {
            Square::Hole
        } else {
            Square::Empty
        }
    })?)?;
    if game.last_step() == 0 {
        Err(Refusal::new("this board is all holes"))
    } else {
        Ok(game)
    }
}

/// A game on the cells of `board`, with none of its numbers.
pub(super) fn blank_of(board: &Board) -> Result<Game, Refusal> {
    blank(board.size(), |cell| board[cell] == Square::Hole)
}

/// A cell as a link holds it: its place in reading order, from 0.
fn index(size: Size, cell: Cell) -> u16 {
    ((cell.row() - 1) * size.cols() + cell.col() - 1) as u16
}

fn cell(size: Size, index: u16) -> Cell {
    Cell::new(
        u32::from(index) / size.cols() + 1,
        u32::from(index) % size.cols() + 1,
    )
}

impl History {
    /// The numbers of `board` are clues. It must be the board of a [`blank`] game, but for those.
    pub fn new(title: String, board: Board) -> Result<Self, Refusal> {
        let size = board.size();
        let saved = Saved {
            title,
            rows: size.rows() as u16,
            cols: size.cols() as u16,
            holes: size
                .iter()
                .filter(|&cell| board[cell] == Square::Hole)
                .map(|cell| index(size, cell))
                .collect(),
            clues: board
                .steps()
                .into_iter()
                .map(|(step, cell)| (step as u16, index(size, cell)))
                .collect(),
            moves: Vec::new(),
            undone: 0,
            pen: None,
            helped: false,
        };
        let start = Game::with_clues(board)?;
        Ok(Self {
            saved,
            game: start.clone(),
            start,
        })
    }

    /// A game that has gone along `path`, as far as its hops are legal. It was not played here, so it counts
    /// as helped.
    pub fn along(
        title: String,
        shape: &Board,
        path: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, Refusal> {
        let mut history = Self::new(title, blank_of(shape)?.board().clone())?;
        let _: Result<(), Refusal> = (1..)
            .zip(path)
            .try_for_each(|(step, cell)| history.write(step, cell));
        history.saved.helped = !history.saved.moves.is_empty();
        Ok(history)
    }

    pub fn resume(saved: Saved) -> Result<Self, Refusal> {
        Self::checked(saved).ok_or_else(damaged)
    }

    fn checked(saved: Saved) -> Option<Self> {
        let size = Size::new(saved.rows.into(), saved.cols.into()).ok()?;
        let mut holes = saved.holes.clone();
        holes.sort_unstable();
        let mut given = blank(size, |cell| holes.binary_search(&index(size, cell)).is_ok()).ok()?;
        saved
            .clues
            .iter()
            .try_for_each(|&(step, at)| given.write(step.into(), cell(size, at)))
            .ok()?;
        let start = Game::with_clues(given.board().clone()).ok()?;

        let restarts_early = saved
            .moves
            .iter()
            .rev()
            .skip(1)
            .any(|made| matches!(made, Move::Restart));
        if restarts_early || saved.moves.len() > MAX_MOVES || saved.title.len() > MAX_TITLE_BYTES {
            return None;
        }
        let made = saved.moves.len().checked_sub(saved.undone.into())?;
        let mut history = Self {
            saved,
            game: start.clone(),
            start,
        };
        history.replay(0..history.saved.moves.len()).ok()?;
        history.go_back_to(made).ok()?;
        Some(history)
    }

    pub fn link(&self) -> String {
        Link::Game(self.saved.clone()).to_string()
    }

    /// A link to the same board with other moves, and nothing to redo.
    pub fn link_with(&self, moves: Vec<Move>, helped: bool) -> String {
        Link::Game(Saved {
            moves,
            undone: 0,
            pen: None,
            helped,
            ..self.saved.clone()
        })
        .to_string()
    }

    /// The moves that write the numbers now on the board.
    pub fn standing(&self) -> Vec<Move> {
        let size = self.game.board().size();
        self.game
            .written()
            .map(|(step, cell)| Move::Write {
                step: step as u16,
                cell: index(size, cell),
            })
            .collect()
    }

    /// Whether the board is as it was given.
    pub fn is_untouched(&self) -> bool {
        self.game.written().next().is_none()
    }

    /// The moves that are not undone.
    pub fn made(&self) -> &[Move] {
        &self.saved.moves[..self.saved.moves.len() - usize::from(self.saved.undone)]
    }

    /// Keeps the first `count` moves, and leaves the others to be redone.
    pub fn go_back_to(&mut self, count: usize) -> Result<(), Refusal> {
        self.saved.undone = (self.saved.moves.len() - count) as u16;
        self.game = self.start.clone();
        self.replay(0..count)
    }

    fn replay(&mut self, moves: Range<usize>) -> Result<(), Refusal> {
        moves
            .into_iter()
            .try_for_each(|index| self.apply(&self.saved.moves[index].clone()))
    }

    fn apply(&mut self, made: &Move) -> Result<(), Refusal> {
        let (size, game) = (self.game.board().size(), &mut self.game);
        match *made {
            // Only a puzzle is filled in out of order.
            Move::Write { step, .. }
                if !game.is_puzzle() && game.missing().next() != Some(step.into()) =>
            {
                Err(damaged())
            }
            Move::Write { step, cell: at } => game
                .write(step.into(), cell(size, at))
                .map_err(|fault| refused(step.into(), fault)),
            Move::Erase { cell: at }
                if game.is_puzzle() && game.erase(cell(size, at)).is_some() =>
            {
                Ok(())
            }
            Move::Erase { .. } => Err(Refusal::new(
                "only your own numbers in a puzzle can be erased",
            )),
            Move::Restart => {
                *game = self.start.clone();
                Ok(())
            }
            Move::Finish(ref cells) => {
                let is_legal = cells.iter().all(|&at| game.play(cell(size, at)).is_ok());
                if is_legal && game.is_won() && !cells.is_empty() {
                    Ok(())
                } else {
                    Err(damaged())
                }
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
            self.saved.moves = self.standing();
        }
        (self.saved.undone, self.saved.pen) = (0, None);
        Ok(())
    }

    pub fn write(&mut self, step: u64, cell: Cell) -> Result<(), Refusal> {
        self.make(Move::Write {
            step: step as u16,
            cell: self.index(cell)?,
        })
    }

    pub fn index(&self, cell: Cell) -> Result<u16, Refusal> {
        let size = self.game.board().size();
        size.contains(cell)
            .then(|| index(size, cell))
            .ok_or_else(|| Refusal::new("that cell is off the board"))
    }

    pub fn cell(&self, index: u16) -> Cell {
        cell(self.game.board().size(), index)
    }

    /// The step and the cell of the latest move, if it wrote a number.
    pub fn latest(&self) -> Option<(u64, Cell)> {
        let &Move::Write { step, cell } = self.made().last()? else {
            return None;
        };
        Some((step.into(), self.cell(cell)))
    }

    /// The number to write next. In a puzzle it goes on from the latest, upwards or else downwards, and then
    /// to the next gap.
    pub fn pen(&self) -> Option<u64> {
        let (game, latest) = (&self.game, self.latest().map(|(step, _)| step));
        if !game.is_puzzle() {
            return game.missing().next();
        }
        let beside = latest.into_iter().flat_map(|step| [step + 1, step - 1]);
        let gap_ends = game
            .missing()
            .filter(|&step| game.beside(step).next().is_some());
        let later = gap_ends.clone().filter(|&step| Some(step) > latest);
        let chosen = self.saved.pen.map(u64::from);
        chosen
            .into_iter()
            .chain(beside)
            .chain(later)
            .chain(gap_ends)
            .find(|&step| game.is_missing(step))
    }

    pub fn set_pen(&mut self, step: impl Into<Option<u64>>) {
        self.saved.pen = step.into().map(|step| step as u16);
    }

    /// The board as it stands, as a file. A PDF is meant for a printer. Text cannot tell a clue from an entry, so that of
    /// a puzzle has only its clues.
    pub fn download(&self, format: Format) -> Result<Vec<u8>, Refusal> {
        let (output, board, mut bytes) = (Output::new(format), self.game.board(), Vec::new());
        let title = Some(self.saved.title.as_str()).filter(|title| {
            title
                .chars()
                .all(|c| c.is_ascii_graphic() || " ×".contains(c))
        });
        match format {
            Format::Svg | Format::Png | Format::Pdf
                if self.game.is_puzzle() || self.is_untouched() =>
            {
                output
                    .title(title)
                    .write_attempt(self.start.board(), board, &mut bytes)?;
            }
            _ if self.game.is_puzzle() => output.write_board(self.start.board(), &mut bytes)?,
            Format::Pdf => output
                .style(Style::Print)
                .title(title)
                .write_board(board, &mut bytes)?,
            _ => output.write_board(board, &mut bytes)?,
        }
        Ok(bytes)
    }
}

/// Why `step` cannot be written, for a player who can see the board and needs no coordinates.
fn refused(step: u64, fault: Fault) -> Refusal {
    Refusal::new(match fault.kind() {
        FaultKind::Hole => "that is not a cell of the board".into(),
        FaultKind::Revisit { earlier, .. } => format!("that cell already holds {earlier}"),
        FaultKind::IllegalHop { .. } => {
            let other = if fault.step() == step {
                step - 1
            } else {
                step + 1
            };
            format!(
                "{step} must be a hop from {other}: 3 cells along a row or column, or 2 along a diagonal"
            )
        }
        _ => fault.to_string(),
    })
}
