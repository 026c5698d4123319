//! A board on which no rule is broken.

use crate::{Board, Cell, Size, Square};

use crate::page::Refusal;

/// Explanations go up to here, and a browser still draws the board at once.
const MAX_CELLS: u64 = 10_000;

/// Within [`MAX_CELLS`], every step and every cell's place fits this.
pub type Step = u16;

#[derive(Clone)]
pub struct Sheet {
    board: Board,
    /// The cell of each step, from step 1.
    places: Vec<Option<Cell>>,
}

impl Sheet {
    pub fn new(size: Size, is_hole: impl Fn(Cell) -> bool) -> Result<Self, Refusal> {
        if size.cells() > MAX_CELLS {
            return Err(Refusal::new(format!(
                "the page plays on up to 10,000 cells, and {size} has more; “tilehop solve” takes larger boards"
            )));
        }
        let board = Board::from_fn(size, |cell| if is_hole(cell) { Square::Hole } else { Square::Empty })?;
        match board.cells().count() {
            0 => Err(Refusal::new("this board is all holes")),
            cells => Ok(Self { board, places: vec![None; cells] }),
        }
    }

    /// The shape of `board`, with no numbers.
    pub fn blank(board: &Board) -> Result<Self, Refusal> {
        Self::new(board.size(), |cell| board.get(cell) == Square::Hole)
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn last_step(&self) -> Step {
        self.places.len() as Step
    }

    /// The numbers on the board, in order.
    pub fn steps(&self) -> impl Iterator<Item = (Step, Cell)> {
        (1..).zip(&self.places).filter_map(|(step, place)| Some((step, (*place)?)))
    }

    /// The numbers that are not, in order.
    pub fn missing(&self) -> impl DoubleEndedIterator<Item = Step> + Clone {
        (1..=self.last_step()).filter(|&step| self.is_missing(step))
    }

    pub fn is_missing(&self, step: Step) -> bool {
        (1..=self.last_step()).contains(&step) && self.place(step).is_none()
    }

    pub fn place(&self, step: Step) -> Option<Cell> {
        *self.places.get(usize::from(step).checked_sub(1)?)?
    }

    pub fn step_in(&self, cell: Cell) -> Option<Step> {
        self.board.get(cell).step().map(|step| step as Step)
    }

    /// The numbers just before and after `step`, where they are on the board.
    pub fn neighbours(&self, step: Step) -> impl Iterator<Item = (Step, Cell)> {
        [step.wrapping_sub(1), step.wrapping_add(1)]
            .into_iter()
            .filter_map(|other| Some((other, self.place(other)?)))
    }

    /// The cells that can take a missing `step`.
    pub fn open_to(&self, step: Step) -> Vec<Cell> {
        let is_reached = |cell: Cell| self.neighbours(step).all(|(_, other)| cell.is_hop_from(other));
        self.board.cells().filter(|&cell| self.board.get(cell) == Square::Empty && is_reached(cell)).collect()
    }

    pub fn write(&mut self, step: Step, cell: Cell) -> Result<(), Refusal> {
        let too_far = self.neighbours(step).find(|&(_, other)| !cell.is_hop_from(other));
        let fault = match (self.board.get(cell), too_far) {
            _ if !self.is_missing(step) => format!("{step} is not a missing number"),
            (Square::Hole, _) => "that is not a cell of the board".into(),
            (Square::Step(earlier), _) => format!("that cell already holds {earlier}"),
            (Square::Empty, Some((other, _))) => format!(
                "{step} must be a hop from {other}: 3 cells along a row or column, or 2 along a diagonal"
            ),
            (Square::Empty, None) => {
                self.places[usize::from(step) - 1] = Some(cell);
                return Ok(self.board.set(cell, Square::Step(step.into()))?);
            }
        };
        Err(Refusal::new(fault))
    }

    pub fn erase(&mut self, cell: Cell) -> Result<(), Refusal> {
        let step = self.step_in(cell).ok_or_else(|| Refusal::new("that cell holds no number"))?;
        self.places[usize::from(step) - 1] = None;
        Ok(self.board.set(cell, Square::Empty)?)
    }

    /// The place of a cell of the board in reading order, from 0.
    pub fn index(&self, cell: Cell) -> u16 {
        ((cell.row() - 1) * self.board.size().cols() + cell.col() - 1) as u16
    }

    /// The inverse of [`Self::index`].
    pub fn cell(&self, index: u16) -> Cell {
        let (index, cols) = (u32::from(index), self.board.size().cols());
        Cell::new(index / cols + 1, index % cols + 1)
    }
}
