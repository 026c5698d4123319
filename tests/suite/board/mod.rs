//! Boards and games, as a program that plays them uses them.

pub mod library;
