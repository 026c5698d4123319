use super::{Board, Fault, FaultKind, Square};
use crate::{Cell, Error, Size};

/// Stands for the cell of a step that is not on the board.
const NOWHERE: Cell = Cell::new(0, 0);

/// A game or a puzzle in play: a board on which no rule is broken.
///
/// A *clue* is a number that was given, and cannot be taken back. A game with clues is a puzzle, and its
/// other numbers are usually written in any order. Playing and undoing take constant time, on average.
///
/// It serialises as `clues`, which is a [`Board`], and `written`: each other step and its cell, in order.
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
    /// The cell of each step, from step 1.
    cells: Vec<Cell>,
    /// The steps from 1 up to here are all on the board, and the next is not.
    unbroken: usize,
    /// The cells of the numbers that are not clues, in the order in which they were written.
    written: Vec<Cell>,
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

    /// The game that has reached `board`, which may have holes. If its steps run on from 1, they can be undone.
    /// If not, they are the clues of a puzzle.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] if it breaks a rule.
    pub fn from_board(board: Board) -> Result<Self, Error> {
        let game = Self::with_clues(board)?;
        Ok(if game.clues == game.unbroken {
            Self {
                written: game.path().to_vec(),
                clues: 0,
                ..game
            }
        } else {
            game
        })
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
        steps
            .iter()
            .for_each(|&(step, cell)| cells[step as usize - 1] = cell);
        let unbroken = cells.iter().take_while(|&&cell| cell != NOWHERE).count();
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
        let from = self.beside(step).next();
        let anywhere = from
            .is_none()
            .then(|| self.board.cells())
            .into_iter()
            .flatten();
        let near = from
            .into_iter()
            .flat_map(|from| self.board.size().hops_from(from));
        anywhere
            .chain(near)
            .filter(move |&cell| self.fault(step, cell).is_none())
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
        self.fault(step, cell).map_or(Ok(()), Err)?;
        self.board.squares[self.board.size.index(cell)] = Square::Step(step);
        self.cells[step as usize - 1] = cell;
        self.written.push(cell);
        self.unbroken += self.cells[self.unbroken..]
            .iter()
            .take_while(|&&cell| cell != NOWHERE)
            .count();
        Ok(())
    }

    /// Takes back the number that was written last, if there is one, and gives its cell.
    pub fn undo(&mut self) -> Option<Cell> {
        self.written
            .last()
            .copied()
            .inspect(|&cell| _ = self.erase(cell))
    }

    /// Takes back the number in `cell`, and gives it. `None` if the cell holds a clue, or no number.
    pub fn erase(&mut self, cell: Cell) -> Option<u64> {
        let (step, place) = (
            self.board[cell].step()?,
            self.written.iter().rposition(|&other| other == cell)?,
        );
        self.written.remove(place);
        self.board.squares[self.board.size.index(cell)] = Square::Empty;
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

    fn next_step(&self) -> u64 {
        self.unbroken as u64 + 1
    }

    /// The rule that writing `step` in `cell` would break.
    fn fault(&self, step: u64, cell: Cell) -> Option<Fault> {
        let too_far = |other: u64| {
            self.cell_of(other)
                .filter(|&other| !cell.is_hop_from(other))
        };
        let kind = match self.board[cell] {
            Square::Hole => FaultKind::Hole,
            Square::Step(earlier) => FaultKind::Revisit { earlier },
            _ if step == 0 => FaultKind::Zero,
            _ if step > self.last_step() => FaultKind::PastTheEnd {
                cells: self.last_step(),
            },
            _ if self.cell_of(step).is_some() => FaultKind::Repeat {
                other: self.cell_of(step),
            },
            _ => match too_far(step - 1) {
                Some(from) => FaultKind::IllegalHop { from },
                None => {
                    return Some(Fault::new(
                        step + 1,
                        too_far(step + 1)?,
                        FaultKind::IllegalHop { from: cell },
                    ));
                }
            },
        };
        Some(Fault::new(step, cell, kind))
    }
}
