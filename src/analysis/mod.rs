//! Questions about tours: solving, counting and random play. Nothing else depends on these.

mod count;
mod simulate;
mod solve;

pub use count::{Count, Estimate};
pub use simulate::{Simulation, Tally};
pub use solve::{Outcome, Solution, Solver, Starts};
