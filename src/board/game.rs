use super::{Board, Fault, FaultKind, Square};
use crate::base::message;
use crate::{Cell, Error, Size};

/// A game in play: a board on which only legal hops are made. Playing and undoing take constant time.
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    path: Vec<Cell>,
    /// The cells that are not holes.
    len: usize,
}

impl Game {
    /// A game on an empty rectangle.
    ///
    /// # Errors
    /// [`Error::Limit`] past [`Board::MAX_CELLS`].
    pub fn new(size: Size) -> Result<Self, Error> {
        Self::from_board(Board::new(size)?)
    }

    /// The game that has reached `board`, which may have holes.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] if it breaks a rule, and [`Error::Unsupported`] if its steps are
    /// clues, and do not run on from 1.
    pub fn from_board(board: Board) -> Result<Self, Error> {
        let steps = board.steps();
        let verdict = board.verdict_from(&steps);
        if let Some(fault) = verdict.fault() {
            return Err(fault.into());
        }
        if let Some((missing, _)) = (1..).zip(&steps).find(|(wanted, (step, _))| wanted != step) {
            return Err(Error::Unsupported(message!(
                "a game's steps run on from 1, and this board lacks step {missing}"
            )));
        }
        Ok(Self {
            board,
            path: steps.into_iter().map(|(_, cell)| cell).collect(),
            len: verdict.cells as usize,
        })
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells played, in step order.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// The cells in which the next step may go, in reading order. Step 1 may go in any.
    pub fn legal_hops(&self) -> impl Iterator<Item = Cell> {
        let anywhere = self.path.is_empty().then(|| self.board.cells()).into_iter().flatten();
        let onward = self.path.last().into_iter().flat_map(|&last| self.board.size().hops_from(last));
        anywhere.chain(onward).filter(|&cell| self.board.get(cell) == Square::Empty)
    }

    /// Puts the next step in `cell`.
    ///
    /// # Errors
    /// The rule that this would break. The game is then as it was.
    pub fn play(&mut self, cell: Cell) -> Result<(), Fault> {
        let step = self.path.len() as u64 + 1;
        let kind = match (self.board.get(cell), self.path.last()) {
            (Square::Hole, _) => FaultKind::Hole,
            (Square::Step(earlier), _) => FaultKind::Revisit { earlier },
            (Square::Empty, Some(&from)) if !cell.is_hop_from(from) => FaultKind::IllegalHop { from },
            (Square::Empty, _) => {
                self.board.squares[self.board.size.index(cell)] = Square::Step(step);
                self.path.push(cell);
                return Ok(());
            }
        };
        Err(Fault::new(step, cell, kind))
    }

    /// Takes back the latest step, if there is one, and gives its cell.
    pub fn undo(&mut self) -> Option<Cell> {
        self.path.pop().inspect(|&cell| self.board.squares[self.board.size.index(cell)] = Square::Empty)
    }

    /// Whether every cell has its step.
    pub fn is_won(&self) -> bool {
        self.path.len() == self.len && self.len > 0
    }

    /// Whether no hop is left, and the game is not won.
    pub fn is_stuck(&self) -> bool {
        !self.is_won() && self.legal_hops().next().is_none()
    }
}
