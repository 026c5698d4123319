//! Puzzles with one solution, graded by the reasoning that they need.

mod explanation;
mod making;
mod reasoning;

use std::fmt;
use std::hash::BuildHasher;
use std::str::FromStr;
use std::time::Duration;

pub use explanation::{Deduction, Explanation};
use reasoning::UNKNOWN;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::Advice;
use crate::base::message;
use crate::compose::Layout;
use crate::cover::Wanted;
use crate::mix::Mixer;
use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::Playfield;
use crate::support::batch::Sieve;
use crate::support::seed::Seed;
use crate::support::serial;
use crate::{Batch, Board, Builder, Cell, Error, Request, Shape, Size, Square, Watch};

const MAX_CELLS: usize = 400;

/// A small board may give a puzzle that is too easy. It is taken to be too small after so many.
const ATTEMPTS: u64 = 200;

/// The solver's budget for finding a first tour of a shape.
const SHAPE_WORK: u64 = 2_000_000_000;

/// The seeds that a batch tries at least.
const PATIENCE: u64 = 300;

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
    builder: Builder<'a>,
    grade: Grade,
}

impl<'a> Setter<'a> {
    /// Medium puzzles on a rectangle.
    ///
    /// # Errors
    /// [`Error::Limit`] past 400 cells.
    pub fn new(size: Size) -> Result<Self, Error> {
        Self::of_request(&Request::new(size))
    }

    /// Medium puzzles on the cells of `board`. Its numbers are ignored.
    ///
    /// # Errors
    /// [`Error::Limit`] past 400 cells.
    pub fn of_shape(board: &Board) -> Result<Self, Error> {
        Self::of_request(&Request::of_shape(Shape::from(board)))
    }

    /// Medium puzzles whose solutions are mixed tours of `request`, which may have a shape, rocks or chosen ends.
    ///
    /// # Errors
    /// [`Error::Limit`] past 400 cells.
    pub fn of_request(request: &Request) -> Result<Self, Error> {
        check_cells(request.cells().saturating_sub(request.rocks))?;
        let mut builder = Builder::new(&request.clone().mix(true)).timeout(Duration::MAX);
        builder.solver = builder.solver.budget(SHAPE_WORK);
        Ok(Self { builder, grade: Grade::default() })
    }

    /// What builds the solutions.
    pub fn builder(&self) -> &Builder<'a> {
        &self.builder
    }

    /// Chooses the grade.
    pub fn grade(self, grade: Grade) -> Self {
        Self { grade, ..self }
    }

    /// Lets `watch` cancel the work.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { builder: self.builder.watch(watch.without_progress()), ..self }
    }

    /// Makes the puzzle of a seed.
    ///
    /// # Errors
    /// [`Error::NoTour`] if the board has no tour, [`Error::GaveUp`] if that is undecided, and
    /// [`Error::Unsupported`] if the board is too small for the grade.
    pub fn make(&self, seed: u64) -> Result<Puzzle, Error> {
        let Builder { request, watch, .. } = &self.builder;
        let mut solution = Board::try_from(&self.builder.build(seed)?)?;
        let (blank, mut budget) = (solution.with_path([]), WorkBudget::new(|_| !watch.is_cancelled()));
        let (field, seed_of_tries) = (Playfield::new(&blank, false), Seed::new(seed).branch(2));
        let (hops, mut dice) =
            (field.hops(&mut budget).map_err(|Stopped| Error::Cancelled)?, seed_of_tries.dice());
        let (mixer, layout) = (Mixer::default(), Layout::of_fives(blank.size()).into());
        for attempt in 0..ATTEMPTS {
            let path: Vec<Cell> = solution.steps().into_iter().map(|(_, cell)| cell).collect();
            let tour: Vec<Node> = path.iter().filter_map(|&cell| hops.node(cell)).collect();
            let clues = making::clues(&hops.graph, &tour, self.grade, &mut dice, &mut budget);
            if let Some(clues) = clues.map_err(|Stopped| Error::Cancelled)? {
                let mut board = solution.clone();
                for (&cell, _) in path.iter().zip(clues).filter(|&(_, clue)| clue == UNKNOWN) {
                    board.set(cell, Square::Empty)?;
                }
                return Ok(Puzzle { board, solution, grade: self.grade, seed });
            }
            let mixed =
                mixer.mix(&layout, path, Wanted::from(request), seed_of_tries.branch(attempt), &mut budget);
            solution = blank.with_path(mixed.map_err(|Stopped| Error::Cancelled)?);
        }
        let grade = self.grade;
        Err(Error::Unsupported(message!(
            "this board is too small for a {grade} puzzle: {ATTEMPTS} tries all came out easier; take a larger board, or a lower ",
            Advice::Grade
        )))
    }

    /// The puzzles of a [`Batch`], from `seed`, as they are made. After an error there are no more.
    ///
    /// # Errors
    /// As for [`Batch::check`]. An item fails as [`Self::make`] does, or with [`Error::Shortfall`].
    pub fn batch(
        &self,
        seed: u64,
        batch: impl Into<Batch>,
    ) -> Result<impl Iterator<Item = Result<Puzzle, Error>>, Error> {
        let sieve = Sieve::new(batch.into(), PATIENCE, || None)?;
        Ok(sieve.sift(seed, |seed| self.make(seed), |puzzle| FxBuildHasher.hash_one(&puzzle.board)))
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
