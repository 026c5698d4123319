//! Finds which of a game's legal hops still win, by playing each and looking for a tour.

use serde::ser::{Serialize, SerializeStruct, Serializer};
use serde_json::json;

use super::{Starts, WORK_PER_CELL_BY_PASS, outcome_of};
use crate::search::WorkBudget;
use crate::solve::{GivenSteps, Outcome, Playfield};
use crate::support::serial::Listed;
use crate::{Board, Cell, Square};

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
    /// Finds, for each cell where the lowest step missing from `steps` could be played, whether a
    /// tour goes on from there. A cell that is not decided when `budget` runs out has an unknown
    /// outcome.
    pub(in crate::solve) fn of(
        playfield: &Playfield<'_>,
        steps: &GivenSteps,
        budget: &mut WorkBudget<'_>,
    ) -> Self {
        let played = &steps[..played_count(steps)];
        let mut moves = Self {
            step: played.len() as u64 + 1,
            hops: undecided_hops(playfield.board(), played),
            outcome: Outcome::Unknown,
        };
        if steps.is_empty() {
            moves.decide_as_starts(playfield, budget);
        } else {
            moves.decide_by_playing(playfield, steps, budget);
        }
        moves.outcome = if is_won(playfield, played) {
            Outcome::Solved
        } else {
            Outcome::of_all(moves.hops.iter().map(|&(_, outcome)| outcome))
        };
        moves
    }

    /// Decides the moves on a board with no numbers, where a move wins if its cell starts a tour.
    fn decide_as_starts(&mut self, playfield: &Playfield<'_>, budget: &mut WorkBudget<'_>) {
        let starts = Starts::of(playfield, budget);
        for (cell, outcome) in &mut self.hops {
            if let Some(as_start) = starts.get(*cell) {
                *outcome = as_start;
            }
        }
    }

    /// Decides each move by adding it to the numbers `steps` and looking for a tour that keeps them
    /// all. If `budget` runs out, the remaining moves stay unknown.
    fn decide_by_playing(
        &mut self,
        playfield: &Playfield<'_>,
        steps: &GivenSteps,
        budget: &mut WorkBudget<'_>,
    ) {
        let (earlier, later) = steps.split_at(self.step as usize - 1);
        for work in WORK_PER_CELL_BY_PASS {
            for (cell, outcome) in &mut self.hops {
                if *outcome != Outcome::Unknown {
                    continue;
                }
                let with_move = [earlier, &[(self.step, *cell)], later].concat();
                let pause_at = budget.spent().saturating_add(work);
                let Ok(progress) = playfield.find(&with_move, pause_at, budget) else {
                    return;
                };
                *outcome = outcome_of(&progress);
            }
        }
    }
}

/// How many of the numbers `steps` run from 1 with none missing.
fn played_count(steps: &GivenSteps) -> usize {
    (1..)
        .zip(steps)
        .take_while(|(expected, (step, _))| expected == step)
        .count()
}

/// The empty cells of `board` that are a hop from the last of the steps `played`, or all its empty
/// cells if none is played. Each is paired with an unknown outcome.
fn undecided_hops(board: &Board, played: &GivenSteps) -> Vec<(Cell, Outcome)> {
    let cells: Vec<Cell> = match played.last() {
        Some(&(_, last)) => board.size().hops_from(last).collect(),
        None => board.cells().collect(),
    };
    cells
        .into_iter()
        .filter(|&cell| board.get(cell) == Square::Empty)
        .map(|cell| (cell, Outcome::Unknown))
        .collect()
}

/// Whether the steps `played` are already a whole tour of the board, and closed if it must be.
fn is_won(playfield: &Playfield<'_>, played: &GivenSteps) -> bool {
    if played.is_empty() || played.len() != playfield.cell_count() {
        return false;
    }
    let (_, first) = played[0];
    let (_, last) = played[played.len() - 1];
    !playfield.is_closed() || first.is_hop_from(last)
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
