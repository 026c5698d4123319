//! Finds which cells of a shape can start a tour.
//!
//! Few cells need a search of their own. A closed tour shows that every cell is a start. Any other
//! tour can be reversed, so its last cell is a start too, and rotating it gives many more last
//! cells.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{WORK_PER_CELL_BY_PASS, outcome_of};
use crate::search::{Stopped, WorkBudget, rotation};
use crate::solve::engine::{NEVER_PAUSE, Progress};
use crate::solve::{Outcome, Playfield};
use crate::support::memory;
use crate::support::seed::{Dice, Seed};
use crate::support::serial::Listed;
use crate::{Cell, Error, Size, Square};

/// The work that the solver is allowed, for each cell of the board, to look for a closed tour. One
/// would show at once that every cell can start a tour.
const LOOP_WORK_PER_CELL: u64 = 2_000;

/// The least that the solver's allowance of work for finding a closed tour can be, however small
/// the board. A closed tour would show at once that every cell can start a tour.
const MIN_LOOP_WORK: u64 = 100_000_000;

/// How many random tail reversals are made in a tour that has been found, for each cell of the
/// board. Each gives a tour with a new last cell, and so shows a cell that can start a tour.
const ROTATIONS_PER_CELL: usize = 20;

/// For each cell of a shape, whether a tour starts there.
///
/// It displays as a grid: `S` starts a tour, `.` does not, `?` is undecided and `x` is a hole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starts {
    size: Size,
    /// For each square in reading order, whether a tour starts there. A hole has `None`.
    outcomes: Vec<Option<Outcome>>,
    /// Whether the search had all the memory that it asked for.
    had_memory: bool,
}

impl Starts {
    /// Finds which cells of the board can start a tour. Those that are not decided when `budget`
    /// runs out are unknown.
    pub(in crate::solve) fn of(playfield: &Playfield<'_>, budget: &mut WorkBudget<'_>) -> Self {
        let board = playfield.board();
        let undecided = |cell: Cell| match board.get(cell) {
            Square::Hole => None,
            _ => Some(Outcome::Unknown),
        };
        let mut starts = Self {
            size: board.size(),
            outcomes: board.size().iter().map(undecided).collect(),
            had_memory: true,
        };
        // Being stopped is no error here, since the cells that were decided are still worth having.
        let _ = starts.decide(playfield, budget);
        starts.had_memory = budget.finish(()).is_ok();
        starts
    }

    /// The same map, unless cells are undecided because memory ran short.
    ///
    /// # Errors
    /// [`Error::Limit`] in that case.
    pub fn unless_short_of_memory(self) -> Result<Self, Error> {
        if self.had_memory {
            Ok(self)
        } else {
            Err(memory::shortage())
        }
    }

    /// Records for each cell whether a tour starts there, until all are decided or `budget` stops.
    fn decide(
        &mut self,
        playfield: &Playfield<'_>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        if let Some(shared) = outcome_of_every_cell(playfield, budget)? {
            for outcome in self.outcomes.iter_mut().flatten() {
                *outcome = shared;
            }
            return Ok(());
        }
        let cells: Vec<Cell> = playfield.board().cells().collect();
        let mut dice = Seed::new(0).dice();
        for work in WORK_PER_CELL_BY_PASS {
            for &cell in &cells {
                if self.get(cell) != Some(Outcome::Unknown) {
                    continue;
                }
                let pause_at = budget.spent().saturating_add(work);
                let progress = playfield.find(&[(1, cell)], pause_at, budget)?;
                self.set(cell, outcome_of(&progress));
                if let Progress::Found(path) = progress {
                    self.mark_rotated_ends(playfield, &path, &mut dice, budget)?;
                }
            }
        }
        Ok(())
    }

    /// Makes many other tours from the tour `path`, by reversing random tails of it, and records
    /// the last cell of each as a start, since a whole tour can be reversed.
    fn mark_rotated_ends(
        &mut self,
        playfield: &Playfield<'_>,
        path: &[Cell],
        dice: &mut Dice,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        let graph = playfield.graph(budget)?;
        let nodes = graph.nodes_along(path);
        let ends = rotation::other_ends(graph.graph().as_ref(), &nodes, dice);
        for end in ends.take(ROTATIONS_PER_CELL * nodes.len()) {
            budget.spend(8 + nodes.len() / 4)?;
            self.set(graph.cell(end), Outcome::Solved);
        }
        Ok(())
    }

    fn set(&mut self, cell: Cell, outcome: Outcome) {
        self.outcomes[self.size.index(cell)] = Some(outcome);
    }

    /// [`Outcome::Solved`] if a tour starts in `cell`. `None` for a hole, or a cell off the board.
    pub fn get(&self, cell: Cell) -> Option<Outcome> {
        if !self.size.contains(cell) {
            return None;
        }
        self.outcomes[self.size.index(cell)]
    }

    /// The cells with this outcome, in reading order.
    pub fn cells(&self, outcome: Outcome) -> impl Iterator<Item = Cell> {
        self.size
            .iter()
            .filter(move |&cell| self.get(cell) == Some(outcome))
    }

    /// Unknown if any cell is, and otherwise whether any cell starts a tour.
    pub fn outcome(&self) -> Outcome {
        Outcome::of_all(self.outcomes.iter().flatten().copied())
    }
}

/// The outcome that every cell shares as the start of a tour, if one search or two can show it. It
/// is `Solved` if the shape has a closed tour, and `Impossible` if the shape has no tour of the
/// wanted kind. Returns `None` if neither is shown.
fn outcome_of_every_cell(
    playfield: &Playfield<'_>,
    budget: &mut WorkBudget<'_>,
) -> Result<Option<Outcome>, Stopped> {
    let work = if playfield.is_closed() {
        NEVER_PAUSE
    } else {
        MIN_LOOP_WORK.max(LOOP_WORK_PER_CELL * playfield.cell_count() as u64)
    };
    // This is the budget's first search, so the work allowed is also the total at which to pause.
    let closed_tour = Playfield::closed(playfield.board()).find(&[], work, budget)?;
    if let Progress::Found(_) = closed_tour {
        return Ok(Some(Outcome::Solved));
    }
    if playfield.is_closed() {
        return Ok(Some(Outcome::Impossible));
    }
    match playfield.find(&[], budget.spent() + work, budget)? {
        Progress::Exhausted => Ok(Some(Outcome::Impossible)),
        Progress::Found(_) | Progress::Paused => Ok(None),
    }
}

impl fmt::Display for Starts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.size.iter() {
            let symbol = match self.get(cell) {
                Some(Outcome::Solved) => "S",
                Some(Outcome::Impossible) => ".",
                Some(Outcome::Unknown) => "?",
                None => "x",
            };
            let ends_row = cell.col() == self.size.cols;
            let separator = if ends_row { "\n" } else { " " };
            f.write_str(symbol)?;
            f.write_str(separator)?;
        }
        Ok(())
    }
}

impl Serialize for Starts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_struct("Starts", 3)?;
        for (name, outcome) in [("starts", Outcome::Solved), ("undecided", Outcome::Unknown)] {
            report.serialize_field(name, &Listed(|| self.cells(outcome)))?;
        }
        report.serialize_field("verdict", &self.outcome())?;
        report.end()
    }
}
