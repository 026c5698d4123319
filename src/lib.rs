//! x
mod analysis;
mod board;
mod error;
mod grid;
mod parallel;
mod picture;
mod plan;
mod progress;
mod read;
mod schema;
mod search;
mod seed;
mod tiles;
mod tour;
mod words;
mod write;

pub use analysis::{Count, Estimate, Outcome, Simulation, Solution, Solver, Starts, Tally};
pub use board::{Board, Fault, Square, Standing, Verdict};
pub use error::{Error, Obstacle};
pub use grid::{Cell, Size, Window};
pub use num_bigint::BigUint;
pub use plan::{Order, Request};
pub use read::{Found, Reader, TileReport};
pub use tiles::{Library, Selection, Tile};
pub use tour::{StepInt, Tour};
pub use write::{Format, Output};
