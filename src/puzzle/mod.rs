//! Puzzles with one solution, graded by the reasoning that they need.

mod explanation;
mod making;
mod reasoning;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

pub use explanation::{Deduction, Explanation};
use reasoning::UNKNOWN;
use serde::{Deserialize, Serialize};

use crate::Advice;
use crate::base::message;
use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::{Hops, Playfield};
use crate::support::seed::Seed;
use crate::support::serial;
use crate::{Board, Error, Obstacle, Request, Size, Solution, Solver, Square, Watch};

const MAX_CELLS: usize = 400;

/// A small board may give a puzzle that is too easy. It is taken to be too small after so many.
const ATTEMPTS: usize = 200;

/// The solver's budget for finding a first tour of a shape.
const SHAPE_WORK: u64 = 2_000_000_000;

/// The hardest kind of deduction that a puzzle needs. It displays, and serialises, in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// A number has only one free cell a hop from the known numbers just before and after it.
    Easy,
    /// Every route between two known numbers, up to 9 hops apart, has a number in one cell.
    #[default]
    Medium,
    /// A number has two or three places, and a short trial rules out all but one.
    Hard,
}

impl Grade {
    /// Every grade, from the easiest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// The grade's name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    fn easier(self) -> Option<Self> {
        Self::ALL.iter().copied().rfind(|&other| other < self)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Grade {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let expected = "a grade is one of easy, medium and hard";
        Self::ALL.iter().copied().find(|grade| grade.name() == name).ok_or(Error::Syntax { expected })
    }
}

/// A board with some numbers given, and exactly one way to complete it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The numbers that are given. None can go without the puzzle leaving its grade.
    #[serde(rename = "grid")]
    pub board: Board,
    /// The one tour that keeps them.
    pub solution: Board,
    /// No easier kind of deduction can finish it.
    pub grade: Grade,
    /// The seed that made it.
    #[serde(with = "serial::as_text")]
    pub seed: u64,
}

/// Makes puzzles. A shape, a grade and a seed give the same one on every platform.
///
/// ```
/// use tilehop::{Grade, Setter, Solver};
///
/// let puzzle = Setter::new("8".parse()?)?.grade(Grade::Easy).make(7)?;
/// assert!(Solver::new().count(&puzzle.board, 2)?.is_unique());
/// assert_eq!(Solver::new().explain(&puzzle.board)?.grade, Some(Grade::Easy));
/// # Ok::<(), tilehop::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Setter<'a> {
    shape: Board,
    grade: Grade,
    watch: Watch<'a>,
}

impl<'a> Setter<'a> {
    /// Medium puzzles on a rectangle.
    ///
    /// # Errors
    /// [`Error::Limit`] past 400 cells.
    pub fn new(size: Size) -> Result<Self, Error> {
        check_cells(size.cells())?;
        Self::of_shape(&Board::new(size)?)
    }

    /// Medium puzzles on the cells of `board`. Its numbers are ignored.
    ///
    /// # Errors
    /// [`Error::Limit`] past 400 cells.
    pub fn of_shape(board: &Board) -> Result<Self, Error> {
        check_cells(board.cells().count() as u64)?;
        Ok(Self { shape: board.with_path([]), grade: Grade::default(), watch: Watch::new() })
    }

    /// Chooses the grade.
    pub fn grade(self, grade: Grade) -> Self {
        Self { grade, ..self }
    }

    /// Lets `watch` cancel the work.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch, ..self }
    }

    /// Makes the puzzle of a seed.
    ///
    /// # Errors
    /// [`Error::NoTour`] if the board has no tour, [`Error::GaveUp`] if that is undecided, and
    /// [`Error::Unsupported`] if the board is too small for the grade.
    pub fn make(&self, seed: u64) -> Result<Puzzle, Error> {
        let (shape, mut budget) =
            (Playfield::new(&self.shape, false), WorkBudget::new(|_| !self.watch.is_cancelled()));
        let (hops, mut dice) =
            (shape.hops(&mut budget).map_err(|Stopped| Error::Cancelled)?, Seed::new(seed).dice());
        let mut tour = self.first_tour(hops, seed)?;
        for _ in 0..ATTEMPTS {
            making::mix(&hops.graph, &mut tour, &mut dice);
            let clues = making::clues(&hops.graph, &tour, self.grade, &mut dice, &mut budget);
            if let Some(clues) = clues.map_err(|Stopped| Error::Cancelled)? {
                let solution = self.shape.with_path(tour.iter().map(|&node| hops.cells[node as usize]));
                let mut board = solution.clone();
                for (&node, _) in tour.iter().zip(clues).filter(|&(_, clue)| clue == UNKNOWN) {
                    board.set(hops.cells[node as usize], Square::Empty)?;
                }
                return Ok(Puzzle { board, solution, grade: self.grade, seed });
            }
        }
        let grade = self.grade;
        Err(Error::Unsupported(message!(
            "this board is too small for a {grade} puzzle: {ATTEMPTS} tries all came out easier; take a larger board, or a lower ",
            Advice::Grade
        )))
    }

    /// The tour to begin mixing from.
    fn first_tour(&self, hops: &Hops, seed: u64) -> Result<Vec<Node>, Error> {
        let size = self.shape.size();
        if hops.cells.len() == size.len() {
            return Ok(Request::new(size)
                .seed(seed)
                .build()?
                .path()
                .filter_map(|cell| hops.node(cell))
                .collect());
        }
        match Solver::new().timeout(Duration::MAX).budget(SHAPE_WORK).watch(self.watch).solve(&self.shape)? {
            Solution::Solved { tour, .. } => {
                Ok(tour.steps().into_iter().filter_map(|(_, cell)| hops.node(cell)).collect())
            }
            Solution::Impossible { .. } | Solution::Lost { .. } => Err(Error::NoTour(Obstacle::Shape)),
            Solution::Unknown { .. } => {
                self.watch.check()?;
                Err(Error::GaveUp("found no tour of this shape, and no proof that it has none".into()))
            }
        }
    }
}

fn check_cells(cells: u64) -> Result<(), Error> {
    if cells > MAX_CELLS as u64 {
        return Err(Error::Limit(message!(
            "a puzzle has up to 400 cells, such as 20x20, and this board has {cells}"
        )));
    }
    Ok(())
}
