//! Makes puzzles from seeds, singly or in batches.
//!
//! The seed's tour is mixed into a solution for the wanted grade, and numbers are taken out of that
//! while the grade's deductions can put them back. If the result is too easy, the tour is mixed
//! again.

use std::hash::BuildHasher;
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::solutions::Solutions;
use super::{Grade, clues};
use crate::base::{Wanted, message};
use crate::search::{Node, Stopped, WorkBudget};
use crate::solve::Playfield;
use crate::support::batch::Sieve;
use crate::support::seed::Seed;
use crate::support::serial;
use crate::{Advice, Batch, Board, Builder, Cell, Error, Request, Shape, Size, Square, Watch};

/// The most cells that a puzzle may have.
const MAX_CELLS: u64 = 400;

/// The most tours that are tried as the solution of one puzzle. A small board often gives a puzzle
/// that is too easy, and if every try does, the board counts as too small for the grade.
const ATTEMPTS: u64 = 200;

/// The work that the solver may do to find the first tour of a puzzle's shape.
const SHAPE_WORK: u64 = 2_000_000_000;

/// The fewest seeds that a batch of puzzles tries before it gives up on finding another.
const BATCH_PATIENCE: u64 = 300;

/// The label of the branch of a user's seed from which a puzzle makes its random choices. Building
/// the tour uses other branches.
const PUZZLE_STREAM: u64 = 2;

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
    /// The grade of a single puzzle, and of the first puzzle of a batch.
    first_grade: Grade,
    /// The grade of the last puzzle of a batch.
    last_grade: Grade,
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

    /// Medium puzzles whose solutions are mixed tours of `request`, which may have a shape, rocks
    /// or chosen ends.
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
            first_grade: Grade::default(),
            last_grade: Grade::default(),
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
            first_grade: first,
            last_grade: last,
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

    /// Makes the puzzle of a seed. Except on a tiny shape, each grade has another solution, so that
    /// one answer does not give away the next.
    ///
    /// # Errors
    /// [`Error::NoTour`] if the board has no tour, [`Error::GaveUp`] if that is undecided, and
    /// [`Error::Unsupported`] if the board is too small for the grade.
    pub fn make(&self, seed: u64) -> Result<Puzzle, Error> {
        self.make_at_grade(self.first_grade, seed)
    }

    /// Makes the puzzle of `seed` at `grade`, whatever grades this setter has been given.
    fn make_at_grade(&self, grade: Grade, seed: u64) -> Result<Puzzle, Error> {
        let tour = self.builder.build(seed)?;
        let blank = Board::try_from(&tour)?.with_path([]);
        let draft = self.find_draft(&blank, tour.path().collect(), grade, seed);
        let Some(Draft { path, clues }) = draft.map_err(|Stopped| Error::Cancelled)? else {
            return Err(Error::Unsupported(message!(
                "this board is too small for the grade {grade}: {ATTEMPTS} tries all came out too easy; take a larger board, or a lower ",
                Advice::Grade
            )));
        };
        let solution = blank.with_path(path.iter().copied());
        let mut board = solution.clone();
        for (cell, clue) in path.into_iter().zip(clues) {
            if clue.is_none() {
                board.set(cell, Square::Empty)?;
            }
        }
        Ok(Puzzle {
            board,
            solution,
            grade,
            seed,
        })
    }

    /// Mixes `path`, a tour of the empty board `blank`, again and again, until clues can be chosen
    /// from the mixed tour that make a puzzle of `grade`. Returns that tour and its clues, or
    /// `None` if every attempt comes out too easy, or with too few kinds of reason.
    fn find_draft(
        &self,
        blank: &Board,
        mut path: Vec<Cell>,
        grade: Grade,
        seed: u64,
    ) -> Result<Option<Draft>, Stopped> {
        let mut budget = WorkBudget::new(|_| !self.builder.is_cancelled());
        let graph = Playfield::open(blank).graph(&mut budget)?;
        let seed = Seed::new(seed).branch(PUZZLE_STREAM);
        let ends = Wanted::from(self.builder.request());
        let mut solutions = Solutions::new(&graph, blank.size(), ends, seed);
        let mut dice = seed.dice();
        for _ in 0..ATTEMPTS {
            path = solutions.mix_for_grade(path, grade, &mut budget)?;
            let nodes = graph.nodes_along(&path);
            if let Some(clues) = clues::choose(&graph, &nodes, grade, &mut dice, &mut budget)? {
                return Ok(Some(Draft { path, clues }));
            }
        }
        Ok(None)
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
        let batch = batch.into();
        // How many different puzzles there are in all cannot be known.
        let sieve = Sieve::new(batch, BATCH_PATIENCE, || None)?;
        // A puzzle's grade depends on how many came before it. The sieve drops repeats, so they are
        // counted as they leave it.
        let kept = Rc::new(std::cell::Cell::new(0));
        let kept_so_far = Rc::clone(&kept);
        let make = move |seed: u64| {
            let grade = self.grade_in_batch(kept_so_far.get(), batch.count());
            self.make_at_grade(grade, seed)
        };
        let puzzles = sieve.sift(seed, make, |puzzle| FxBuildHasher.hash_one(&puzzle.board));
        Ok(puzzles.inspect(move |_| kept.set(kept.get() + 1)))
    }

    /// The grade of the puzzle at `index` in a batch of `count`. Each grade from the first to the
    /// last gets an even share. With too few puzzles to go round, the batch still begins at the
    /// first grade and, unless it has only one puzzle, ends at the last.
    fn grade_in_batch(&self, index: u64, count: u64) -> Grade {
        let index = i128::from(index);
        let count = i128::from(count);
        let first = self.first_grade as i128;
        let span = self.last_grade as i128 - first;
        let grade_count = span.abs() + 1;
        let grades_from_first = if count < grade_count {
            index * (grade_count - 1) / (count - 1).max(1)
        } else {
            index * grade_count / count
        };
        Grade::ALL[(first + grades_from_first * span.signum()) as usize]
    }
}

/// A puzzle before it is written on a board: its solution, and which steps are given.
struct Draft {
    /// The cells of the solution, in step order.
    path: Vec<Cell>,
    /// For each step, its node if the puzzle gives that step, and otherwise `None`.
    clues: Vec<Option<Node>>,
}

/// Fails if a board of `cells` cells is too large for a puzzle.
fn check_cells(cells: u64) -> Result<(), Error> {
    if cells > MAX_CELLS {
        return Err(Error::Limit(message!(
            "a puzzle has up to 400 cells, such as 20x20, and this board has {cells}"
        )));
    }
    Ok(())
}
