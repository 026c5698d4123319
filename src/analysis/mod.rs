//! Questions about tours: solving, setting puzzles, counting, listing orderings and tiles, and random play. Nothing else depends on these.

mod count;
mod export;
mod orderings;
mod puzzle;
mod simulate;
mod solve;

pub use count::{Count, Estimate};
pub use export::Selection;
pub use orderings::Orderings;
pub use puzzle::{Deduction, Explanation, Grade, Puzzle, Setter};
pub use simulate::{Simulation, Tally};
pub use solve::{Completions, Moves, Outcome, Solution, Solver, Starts, WatchedSolver};
