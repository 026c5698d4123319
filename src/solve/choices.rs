//! For each cell that could take the next step, whether a tour goes on from there.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};
use serde_json::json;

use super::Outcome;
use super::engine::Progress;
use super::playfield::{Playfield, Steps};
use crate::search::{Node, Stopped, WorkBudget, rotation};
use crate::support::memory;
use crate::support::seed::Seed;
use crate::support::serial::Listed;
use crate::{Cell, Error, Size, Square};

/// Every cell first gets this much work, so that a hard one does not hold up the others.
const FIRST_PASS: u64 = 20_000_000;

/// The work that is spent on finding a loop, which would settle every start at once.
const LOOP_WORK_PER_CELL: u64 = 2_000;
const MIN_LOOP_WORK: u64 = 100_000_000;

const ROTATIONS_PER_CELL: usize = 20;

/// For each cell of a shape, whether a tour starts there.
///
/// It displays as a grid: `S` starts a tour, `.` does not, `?` is undecided and `x` is a hole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starts {
    size: Size,
    outcomes: Vec<Option<Outcome>>,
    had_memory: bool,
}

impl Starts {
    pub(super) fn of(field: &Playfield<'_>, budget: &mut WorkBudget<'_>) -> Self {
        let size = field.board.size();
        let unknown =
            |cell: Cell| (field.board.get(cell) != Square::Hole).then_some(Outcome::Unknown);
        let mut starts = Self {
            size,
            outcomes: size.iter().map(unknown).collect(),
            had_memory: true,
        };
        // Whatever is not decided by then stays unknown.
        let _ = starts.decide(field, budget);
        Self {
            had_memory: budget.finish(()).is_ok(),
            ..starts
        }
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

    fn decide(
        &mut self,
        field: &Playfield<'_>,
        budget: &mut WorkBudget<'_>,
    ) -> Result<(), Stopped> {
        // A closed tour starts anywhere, and a shape with no tour at all starts nowhere.
        let patience = if field.closed {
            u64::MAX
        } else {
            MIN_LOOP_WORK.max(LOOP_WORK_PER_CELL * field.len as u64)
        };
        let everywhere = match Playfield::new(field.board, true).find(&[], patience, budget)? {
            Progress::Found(_) => Some(Outcome::Solved),
            _ if field.closed => Some(Outcome::Impossible),
            _ => (field.find(&[], budget.spent() + patience, budget)? == Progress::Exhausted)
                .then_some(Outcome::Impossible),
        };
        if let Some(everywhere) = everywhere {
            self.outcomes
                .iter_mut()
                .flatten()
                .for_each(|outcome| *outcome = everywhere);
            return Ok(());
        }

        let (cells, mut dice) = (
            field.board.cells().collect::<Vec<Cell>>(),
            Seed::new(0).dice(),
        );
        for (patience, &cell) in passes(&cells) {
            if self.get(cell) != Some(Outcome::Unknown) {
                continue;
            }
            let progress = field.find(
                &[(1, cell)],
                budget.spent().saturating_add(patience),
                budget,
            )?;
            self.outcomes[self.size.index(cell)] = Some(outcome_of(&progress));
            if let Progress::Found(path) = progress {
                // Any tour's end is the start of its reverse.
                let hops = field.hops(budget)?;
                let path: Vec<Node> = path
                    .into_iter()
                    .filter_map(|cell| hops.node(cell))
                    .collect();
                for end in rotation::other_ends(&*hops.graph, &path, &mut dice)
                    .take(ROTATIONS_PER_CELL * path.len())
                {
                    budget.spend(8 + path.len() / 4)?;
                    self.outcomes[self.size.index(hops.cells[end as usize])] =
                        Some(Outcome::Solved);
                }
            }
        }
        Ok(())
    }

    /// [`Outcome::Solved`] if a tour starts in `cell`. `None` for a hole.
    pub fn get(&self, cell: Cell) -> Option<Outcome> {
        self.size
            .contains(cell)
            .then(|| self.outcomes[self.size.index(cell)])?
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

/// Each item with the work for a first try, and then each again with no limit.
fn passes<T>(items: impl IntoIterator<Item = T> + Clone) -> impl Iterator<Item = (u64, T)> {
    [FIRST_PASS, u64::MAX]
        .into_iter()
        .flat_map(move |patience| items.clone().into_iter().map(move |item| (patience, item)))
}

fn outcome_of(progress: &Progress<Vec<Cell>>) -> Outcome {
    match progress {
        Progress::Found(_) => Outcome::Solved,
        Progress::Exhausted => Outcome::Impossible,
        Progress::Paused => Outcome::Unknown,
    }
}

impl fmt::Display for Starts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.iter().try_for_each(|cell| {
            f.write_str(match self.get(cell) {
                Some(Outcome::Solved) => "S",
                Some(Outcome::Impossible) => ".",
                Some(Outcome::Unknown) => "?",
                None => "x",
            })?;
            f.write_str(if cell.col() == self.size.cols {
                "\n"
            } else {
                " "
            })
        })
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

/// For each legal hop of a game, whether the game can still be won after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moves {
    /// The step to be played: the first that is not on the board.
    pub step: u64,
    /// Each cell that can take it, in reading order. [`Outcome::Solved`] wins.
    pub hops: Vec<(Cell, Outcome)>,
    /// Unknown if any hop is, and otherwise whether any wins. A finished tour is solved.
    pub outcome: Outcome,
}

impl Moves {
    pub(super) fn of(field: &Playfield<'_>, steps: &Steps, budget: &mut WorkBudget<'_>) -> Self {
        let played = (1..)
            .zip(steps)
            .take_while(|(wanted, (step, _))| wanted == step)
            .count();
        let step = played as u64 + 1;
        let cells: Vec<Cell> = match steps[..played].last() {
            Some(&(_, last)) => field.board.size().hops_from(last).collect(),
            None => field.board.cells().collect(),
        };
        let is_empty = |cell: &Cell| field.board.get(*cell) == Square::Empty;
        let mut hops: Vec<(Cell, Outcome)> = cells
            .into_iter()
            .filter(is_empty)
            .map(|cell| (cell, Outcome::Unknown))
            .collect();

        if steps.is_empty() {
            let starts = Starts::of(field, budget);
            hops.iter_mut()
                .for_each(|(cell, outcome)| *outcome = starts.get(*cell).unwrap_or(*outcome));
        } else {
            for (patience, index) in passes(0..hops.len()) {
                let (cell, Outcome::Unknown) = hops[index] else {
                    continue;
                };
                let after = [&steps[..played], &[(step, cell)], &steps[played..]].concat();
                let Ok(progress) =
                    field.find(&after, budget.spent().saturating_add(patience), budget)
                else {
                    break;
                };
                hops[index].1 = outcome_of(&progress);
            }
        }
        let is_won = played == field.len
            && played > 0
            && (!field.closed || steps[0].1.is_hop_from(steps[played - 1].1));
        let outcome = if is_won {
            Outcome::Solved
        } else {
            Outcome::of_all(hops.iter().map(|&(_, outcome)| outcome))
        };
        Self {
            step,
            hops,
            outcome,
        }
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = || {
            self.hops
                .iter()
                .map(|(cell, outcome)| json!({ "cell": cell, "verdict": outcome }))
        };
        let mut report = serializer.serialize_struct("Moves", 3)?;
        report.serialize_field("moves", &Listed(moves))?;
        report.serialize_field("step", &self.step)?;
        report.serialize_field("verdict", &self.outcome)?;
        report.end()
    }
}
