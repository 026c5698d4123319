//! The solver.

mod command;
mod completions;
mod enumeration;
pub mod samples;
mod solving;
