//! Puzzles with one solution, graded by the reasoning that they need.

mod explanation;
mod making;
mod reasoning;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

pub use explanation::{Deduction, Explanation};
use reasoning::UNKNOWN;
use serde::{Deserialize, Serialize, Serializer};

use super::solve::{Hops, Shape};
use crate::search::{Goal, Meter, Node, Stopped, rotation};
use crate::seed::{Dice, Seed};
use crate::{Board, Error, Obstacle, Outcome, Request, Size, Solver, Square, Watch};

const MAX_CELLS: usize = 400;

/// A small board may give a puzzle that is too easy. It is taken to be too small after so many.
const ATTEMPTS: usize = 200;

/// The search for a first tour of a shape: the solver's work, and then tries by rotations.
const SHAPE_WORK: u64 = 2_000_000_000;
const SHAPE_TRIES: usize = 200;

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    #[serde(serialize_with = "as_text")]
    pub seed: u64,
}

/// JavaScript rounds integers above 2^53.
fn as_text<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

/// Makes puzzles. A shape, a grade and a seed give the same one on every platform and in every release.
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
pub struct Setter {
    shape: Board,
    grade: Grade,
}

impl Setter {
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
        Ok(Self { shape: board.with_path([]), grade: Grade::default() })
    }

    /// Chooses the grade.
    pub fn grade(self, grade: Grade) -> Self {
        Self { grade, ..self }
    }

    /// Makes the puzzle of a seed.
    ///
    /// # Errors
    /// [`Error::NoTour`] if the board has no tour, [`Error::GaveUp`] if that is undecided, and
    /// [`Error::Unsupported`] if the board is too small for the grade.
    pub fn make(&self, seed: u64) -> Result<Puzzle, Error> {
        self.make_watched(seed, Watch::new())
    }

    /// [`Self::make`], which `watch` can cancel.
    ///
    /// # Errors
    /// As for [`Self::make`], and [`Error::Cancelled`].
    pub fn make_watched(&self, seed: u64, watch: Watch<'_>) -> Result<Puzzle, Error> {
        let (shape, mut meter) = (Shape::new(&self.shape, false), Meter::new(|_| !watch.is_cancelled()));
        let (hops, mut dice) =
            (shape.hops(&mut meter).map_err(|Stopped| Error::Cancelled)?, Seed::new(seed).dice());
        let mut tour = self.first_tour(hops, seed, &mut dice)?;
        for _ in 0..ATTEMPTS {
            making::mix(&hops.graph, &mut tour, &mut dice);
            let clues = making::clues(&hops.graph, &tour, self.grade, &mut dice, &mut meter);
            if let Some(clues) = clues.map_err(|Stopped| Error::Cancelled)? {
                let solution = self.shape.with_path(tour.iter().map(|&node| hops.cells[node as usize]));
                let mut board = solution.clone();
                for (&node, _) in tour.iter().zip(clues).filter(|&(_, clue)| clue == UNKNOWN) {
                    board.set(hops.cells[node as usize], Square::Empty)?;
                }
                return Ok(Puzzle { board, solution, grade: self.grade, seed });
            }
        }
        Err(Error::Unsupported(format!(
            "this board is too small for a {} puzzle: {ATTEMPTS} tries all came out easier; take a larger board, or a lower `grade()`",
            self.grade
        )))
    }

    /// The solver may pick other tours in later releases, so its own is the last resort.
    fn first_tour(&self, hops: &Hops, seed: u64, dice: &mut Dice) -> Result<Vec<Node>, Error> {
        let size = self.shape.size();
        if hops.cells.len() == size.len() {
            return Ok(Request::new(size)
                .seed(seed)
                .build()?
                .path()
                .filter_map(|cell| hops.node(cell))
                .collect());
        }
        let solution = Solver::new().timeout(Duration::MAX).budget(SHAPE_WORK).solve(&self.shape)?;
        let Some(tour) = solution.board else {
            return Err(match solution.outcome {
                Outcome::Impossible => Error::NoTour(Obstacle::Shape),
                _ => Error::GaveUp("found no tour of this shape, and no proof that it has none".into()),
            });
        };
        let rotated = (0..SHAPE_TRIES)
            .find_map(|_| rotation::attempt(&hops.graph, Goal::default(), |_| true, dice).ok());
        Ok(rotated
            .unwrap_or_else(|| tour.steps().into_iter().filter_map(|(_, cell)| hops.node(cell)).collect()))
    }
}

fn check_cells(cells: u64) -> Result<(), Error> {
    if cells > MAX_CELLS as u64 {
        return Err(Error::Limit(format!(
            "a puzzle has up to 400 cells, such as 20x20, and this board has {cells}"
        )));
    }
    Ok(())
}
