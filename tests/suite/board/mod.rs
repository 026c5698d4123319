//! Boards and games, as a program that plays them uses them.

pub mod game;
pub mod saving;
pub mod stopping;
