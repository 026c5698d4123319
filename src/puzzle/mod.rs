//! Puzzles with one solution, graded by the reasoning that they need.

mod choices;
mod deduction;
mod explanation;
mod grade;
mod making;
mod position;
mod reasoner;

use std::hash::BuildHasher;
use std::rc::Rc;
use std::time::Duration;

pub use deduction::Deduction;
pub use explanation::{Explanation, Hint};
pub use grade::{Grade, ReasonKind};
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

/// A hash shares the tours out among the grades. A shape that gives none for a grade in so many mixes has too few to share.
const SHARING_ATTEMPTS: usize = 100;

/// A board with some numbers given, and exactly one way to complete it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The numbers that are given: the first, the last, and others of which none can go
    /// without the puzzle leaving its grade.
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
    /// The easiest and the hardest of a batch.
    grades: [Grade; 2],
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
        let builder = Builder::new(&request.clone().mix(true))
            .timeout(Duration::MAX)
            .solver_budget(SHAPE_WORK);
        Ok(Self {
            builder,
            grades: [Grade::default(); 2],
        })
    }

    /// What builds the solutions.
    pub fn builder(&self) -> &Builder<'a> {
        &self.builder
    }

    /// Chooses the grade.
    pub fn grade(self, grade: Grade) -> Self {
        self.grades(grade, grade)
    }

    /// Has a batch go evenly from one grade to another. A single puzzle has the first.
    pub fn grades(self, first: Grade, last: Grade) -> Self {
        Self {
            grades: [first, last],
            ..self
        }
    }

    /// Lets `watch` cancel the work.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self {
            builder: self.builder.watch(watch.without_progress()),
            ..self
        }
    }

    /// Makes the puzzle of a seed. Each grade has another solution, so that one answer does not give away the next.
    ///
    /// # Errors
    /// [`Error::NoTour`] if the board has no tour, [`Error::GaveUp`] if that is undecided, and
    /// [`Error::Unsupported`] if the board is too small for the grade.
    pub fn make(&self, seed: u64) -> Result<Puzzle, Error> {
        self.make_of(self.grades[0], seed)
    }

    fn make_of(&self, grade: Grade, seed: u64) -> Result<Puzzle, Error> {
        let request = self.builder.request();
        let tour = self.builder.build(seed)?;
        let (blank, mut path) = (
            Board::try_from(&tour)?.with_path([]),
            tour.path().collect::<Vec<Cell>>(),
        );
        let (field, mut budget) = (
            Playfield::new(&blank, false),
            WorkBudget::new(|_| !self.builder.is_cancelled()),
        );
        let (hops, tries) = (
            &field
                .hops(&mut budget)
                .map_err(|Stopped| Error::Cancelled)?,
            Seed::new(seed).branch(2),
        );
        let (mixer, layout, mut dice) = (
            Mixer::default(),
            Layout::of_fives(blank.size()),
            tries.dice(),
        );
        let mut mixes = 0..;
        for _ in 0..ATTEMPTS {
            let mut nodes: Vec<Node> = Vec::new();
            for mix in mixes.by_ref().take(SHARING_ATTEMPTS) {
                let mixed = mixer.mix(
                    &layout,
                    path,
                    Wanted::from(request),
                    tries.branch(mix),
                    &mut budget,
                );
                path = mixed.map_err(|Stopped| Error::Cancelled)?;
                nodes = path.iter().filter_map(|&cell| hops.node(cell)).collect();
                let hash = nodes
                    .iter()
                    .fold(tries, |hash, &node| hash.branch(node.into()))
                    .word(0);
                if Grade::ALL[(hash % Grade::ALL.len() as u64) as usize] == grade {
                    break;
                }
            }
            let clues = making::clues(hops, &nodes, grade, &mut dice, &mut budget);
            if let Some(clues) = clues.map_err(|Stopped| Error::Cancelled)? {
                let solution = blank.with_path(path.iter().copied());
                let mut board = solution.clone();
                for (&cell, _) in path.iter().zip(clues).filter(|(_, clue)| clue.is_none()) {
                    board.set(cell, Square::Empty)?;
                }
                return Ok(Puzzle {
                    board,
                    solution,
                    grade,
                    seed,
                });
            }
        }
        Err(Error::Unsupported(message!(
            "this board is too small for the grade {grade}: {ATTEMPTS} tries all came out easier; take a larger board, or a lower ",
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
        let (batch, made) = (batch.into(), Rc::new(std::cell::Cell::new(0)));
        let (sieve, counter) = (Sieve::new(batch, PATIENCE, || None)?, Rc::clone(&made));
        let make =
            move |seed: u64| self.make_of(self.grade_in_batch(made.get(), batch.count()), seed);
        let puzzles = sieve.sift(seed, make, |puzzle| FxBuildHasher.hash_one(&puzzle.board));
        Ok(puzzles.inspect(move |_| counter.update(|made| made + 1)))
    }

    /// Each grade gets an even share. If there are too few to go round, the first and the last still get one.
    fn grade_in_batch(&self, place: u64, count: u64) -> Grade {
        let [first, last] = self.grades.map(|grade| grade as i128);
        let (place, count, grades) = (
            i128::from(place),
            i128::from(count),
            (last - first).abs() + 1,
        );
        let rise = if count < grades {
            place * (grades - 1) / (count - 1).max(1)
        } else {
            place * grades / count
        };
        Grade::ALL[(first + rise * (last - first).signum()) as usize]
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
