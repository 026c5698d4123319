//! The rules of play, for games and puzzles alike.
//!
//! A [`Game`] keeps its numbers twice over: by cell, in a [`Board`], and by step, in a list. So it
//! can check a new number against the steps before and after it without searching the board.

use super::{Board, Fault, FaultKind, Square};
use crate::{Cell, Error, Size};

/// A cell that lies off every board. In a game's list of cells by step, it marks a step that has
/// not been written.
const NOWHERE: Cell = Cell::new(0, 0);

/// A game or a puzzle in play: a board on which no rule is broken.
///
/// A *clue* is a number that was given, and cannot be taken back. A game with clues is a puzzle,
/// and its other numbers are usually written in any order. Playing and undoing take constant time,
/// on average.
///
/// It serialises as `clues`, which is a [`Board`], and `written`: each other step and its cell, in
/// order.
///
/// ```
/// use tilehop::{Cell, Game, Outcome, Solver};
///
/// let mut game = Game::new("5".parse()?)?;
/// game.play(Cell::new(1, 1))?;
/// assert!(game.play(Cell::new(1, 2)).is_err());
/// while !game.is_won() {
///     let moves = Solver::new().moves(game.board())?;
///     let winning = moves.hops.iter().find(|(_, outcome)| *outcome == Outcome::Solved);
///     game.play(winning.expect("the game has stayed winnable").0)?;
/// }
/// assert_eq!(game.path().len(), 25);
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    board: Board,
    /// The cell of each step, with step 1 at index 0. A missing step has [`NOWHERE`].
    cells: Vec<Cell>,
    /// The number of steps that run on from step 1 with none missing.
    unbroken: usize,
    /// The cells of the numbers that are not clues, in the order in which they were written.
    written: Vec<Cell>,
    /// The number of clues: the steps that were given, and cannot be taken back.
    clues: usize,
}

impl Game {
    /// A game on an empty rectangle.
    ///
    /// # Errors
    /// [`Error::Limit`] past [`Board::MAX_CELLS`].
    pub fn new(size: Size) -> Result<Self, Error> {
        Self::from_board(Board::new(size)?)
    }

    /// The game that has reached `board`, which may have holes. If its steps run on from 1, they
    /// can be undone. If not, they are the clues of a puzzle.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] if it breaks a rule.
    pub fn from_board(board: Board) -> Result<Self, Error> {
        let mut game = Self::with_clues(board)?;
        let has_gaps = game.clues != game.unbroken;
        if !has_gaps {
            game.written = game.path().to_vec();
            game.clues = 0;
        }
        Ok(game)
    }

    /// The puzzle whose clues are all the numbers of `board`.
    ///
    /// ```
    /// use tilehop::{Game, Setter};
    ///
    /// let puzzle = Setter::new("6".parse()?)?.make(0)?;
    /// let mut game = Game::with_clues(puzzle.board)?;
    /// for (step, cell) in puzzle.solution.steps().into_iter().rev() {
    ///     if game.cell_of(step).is_none() {
    ///         game.write(step, cell)?;
    ///     }
    /// }
    /// assert!(game.is_won());
    /// # Ok::<(), tilehop::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] if it breaks a rule.
    pub fn with_clues(board: Board) -> Result<Self, Error> {
        let steps = board.steps();
        let verdict = board.verdict_from(&steps);
        if let Some(fault) = verdict.fault() {
            return Err(fault.into());
        }
        let mut cells = vec![NOWHERE; verdict.cells as usize];
        for &(step, cell) in &steps {
            cells[step as usize - 1] = cell;
        }
        let unbroken = count_until_missing(&cells);
        Ok(Self {
            board,
            cells,
            unbroken,
            written: Vec::new(),
            clues: steps.len(),
        })
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells of steps 1, 2, 3, ..., up to the first step that is missing.
    pub fn path(&self) -> &[Cell] {
        &self.cells[..self.unbroken]
    }

    /// Each number that is not a clue, and its cell, in the order in which they were written.
    pub fn written(&self) -> impl DoubleEndedIterator<Item = (u64, Cell)> + Clone {
        self.written
            .iter()
            .filter_map(|&cell| Some((self.board[cell].step()?, cell)))
    }

    /// Whether it has clues.
    pub fn is_puzzle(&self) -> bool {
        self.clues > 0
    }

    /// The step that fills the board.
    pub fn last_step(&self) -> u64 {
        self.cells.len() as u64
    }

    /// The cell that holds `step`, if any does.
    pub fn cell_of(&self, step: u64) -> Option<Cell> {
        let index = usize::try_from(step).ok()?.checked_sub(1)?;
        self.cells
            .get(index)
            .copied()
            .filter(|&cell| cell != NOWHERE)
    }

    /// Whether `step` has yet to be written.
    pub fn is_missing(&self, step: u64) -> bool {
        (1..=self.last_step()).contains(&step) && self.cell_of(step).is_none()
    }

    /// The steps that have yet to be written, in order.
    pub fn missing(&self) -> impl DoubleEndedIterator<Item = u64> + Clone {
        (self.next_step()..=self.last_step()).filter(|&step| self.is_missing(step))
    }

    /// The cells of the steps just before and just after `step`, where those are on the board.
    pub fn beside(&self, step: u64) -> impl Iterator<Item = Cell> {
        [step.wrapping_sub(1), step.saturating_add(1)]
            .into_iter()
            .filter_map(|other| self.cell_of(other))
    }

    /// The cells in which `step` may be written, in reading order.
    pub fn places_for(&self, step: u64) -> impl Iterator<Item = Cell> {
        // A step next to one that is written must go a hop from it. Any other may go anywhere. So
        // just one of the two iterators below exists.
        let neighbour = self.beside(step).next();
        let near = neighbour.map(|cell| self.board.size().hops_from(cell));
        let anywhere = match neighbour {
            Some(_) => None,
            None => Some(self.board.cells()),
        };
        let candidates = anywhere
            .into_iter()
            .flatten()
            .chain(near.into_iter().flatten());
        candidates.filter(move |&cell| self.fault(step, cell).is_none())
    }

    /// The cells in which the first missing step may go, in reading order.
    pub fn legal_hops(&self) -> impl Iterator<Item = Cell> {
        self.places_for(self.next_step())
    }

    /// Puts the first missing step in `cell`.
    ///
    /// # Errors
    /// The rule that this would break. The game is then as it was.
    pub fn play(&mut self, cell: Cell) -> Result<(), Fault> {
        self.write(self.next_step(), cell)
    }

    /// Puts any missing `step` in `cell`.
    ///
    /// # Errors
    /// As for [`Self::play`].
    pub fn write(&mut self, step: u64, cell: Cell) -> Result<(), Fault> {
        if let Some(fault) = self.fault(step, cell) {
            return Err(fault);
        }
        *self.board.square_mut(cell) = Square::Step(step);
        self.cells[step as usize - 1] = cell;
        self.written.push(cell);
        self.unbroken += count_until_missing(&self.cells[self.unbroken..]);
        Ok(())
    }

    /// Takes back the number that was written last, if there is one, and gives its cell.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = *self.written.last()?;
        self.erase(cell);
        Some(cell)
    }

    /// Takes back the number in `cell`, and gives it. `None` if the cell holds a clue, or no
    /// number.
    pub fn erase(&mut self, cell: Cell) -> Option<u64> {
        let step = self.board[cell].step()?;
        let position = self.written.iter().rposition(|&other| other == cell)?;
        self.written.remove(position);
        *self.board.square_mut(cell) = Square::Empty;
        self.cells[step as usize - 1] = NOWHERE;
        self.unbroken = self.unbroken.min(step as usize - 1);
        Some(step)
    }

    /// Whether every cell has its step.
    pub fn is_won(&self) -> bool {
        self.unbroken == self.cells.len() && self.unbroken > 0
    }

    /// Whether the first missing step has nowhere to go.
    pub fn is_stuck(&self) -> bool {
        !self.is_won() && self.legal_hops().next().is_none()
    }

    /// The least step that is not on the board. Once the game is won, it is one past the last step.
    fn next_step(&self) -> u64 {
        self.unbroken as u64 + 1
    }

    /// The rule that writing `step` in `cell` would break, or `None` if that is legal.
    fn fault(&self, step: u64, cell: Cell) -> Option<Fault> {
        let fault = |kind: FaultKind| Some(Fault::new(step, cell, kind));
        match self.board[cell] {
            Square::Hole => return fault(FaultKind::Hole),
            Square::Step(earlier) => return fault(FaultKind::Revisit { earlier }),
            Square::Empty => {}
        }
        if step == 0 {
            return fault(FaultKind::Zero);
        }
        let cells = self.last_step();
        if step > cells {
            return fault(FaultKind::PastTheEnd { cells });
        }
        let other = self.cell_of(step);
        if other.is_some() {
            return fault(FaultKind::Repeat { other });
        }
        if let Some(from) = self.cell_of(step - 1)
            && !cell.is_hop_from(from)
        {
            return fault(FaultKind::IllegalHop { from });
        }
        if let Some(next) = self.cell_of(step + 1)
            && !cell.is_hop_from(next)
        {
            // An illegal hop is always the fault of the later of its two steps.
            let kind = FaultKind::IllegalHop { from: cell };
            return Some(Fault::new(step + 1, next, kind));
        }
        None
    }
}

/// The number of entries at the start of `cells` that come before the first `NOWHERE`. `cells`
/// lists a game's cells by step, from any step on, with `NOWHERE` for a step that has not been
/// written.
fn count_until_missing(cells: &[Cell]) -> usize {
    cells.iter().take_while(|&&cell| cell != NOWHERE).count()
}
