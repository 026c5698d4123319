//! For each cell that could take the next step, whether a tour goes on from there. `starts` asks
//! that of step 1, and `moves` of the next step of a game.
//!
//! Each cell is a search of its own, and a few may be very hard. So the cells are gone through
//! twice: first with a limit of work for each, and then with none for those that are undecided.

mod moves;
mod starts;

pub use moves::Moves;
pub use starts::Starts;

use super::Outcome;
use super::engine::Progress;
use crate::Cell;

/// The work that the solver gets to decide whether a tour goes on from one cell, in each of two
/// passes over the cells that could take the next step. The first pass has a limit, so that a hard
/// cell does not hold up the others.
const WORK_PER_CELL_BY_PASS: [u64; 2] = [20_000_000, u64::MAX];

/// The verdict that the result of a search for one tour amounts to.
fn outcome_of(progress: &Progress<Vec<Cell>>) -> Outcome {
    match progress {
        Progress::Found(_) => Outcome::Solved,
        Progress::Exhausted => Outcome::Impossible,
        Progress::Paused => Outcome::Unknown,
    }
}
