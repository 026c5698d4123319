//! Tours of shapes, and levels with rocks.

pub mod rocks;
pub mod shapes;
