//! The Tiles screen: the library, linking tiles by hand, and the method with one tile.

mod chain;
mod choice;
mod one;

use crate::{Cell, Library, Size, Tile};
pub use chain::Chain;
pub use choice::Choice;
pub use one::one_tile;
use serde::Serialize;

/// The side of a tile.
const SIDE: u32 = 5;

/// A tile of the built-in library.
#[derive(Serialize)]
pub struct Shown {
    /// Its place in the library's export, from 1.
    number: usize,
    path: Vec<Cell>,
}

impl Shown {
    fn new(tile: Tile<'_>) -> Self {
        Self {
            number: Library::builtin()
                .find(tile)
                .map_or(0, |(index, _)| index + 1),
            path: tile.path().collect(),
        }
    }
}

fn block() -> Size {
    Library::builtin().size()
}
