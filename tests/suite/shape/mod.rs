//! Tours of shapes, and levels with rocks.

mod fitting;
mod rocks;
mod samples;
mod shapes;
mod symmetric;
