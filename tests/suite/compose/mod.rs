//! Tours of rectangles, composed from tiles.

pub mod ends;
pub mod formulas;
pub mod giant;
pub mod orderings;
pub mod own_tiles;
pub mod rectangles;
pub mod symmetry;
pub mod variety;
