//! Counts, estimates and random play.

pub mod commands;
pub mod composed;
pub mod exact;
pub mod sampling;
