//! The solver.

pub mod completions;
pub mod solving;
