//! The engine of the Tiles screen, which has three parts: browsing and exporting the built-in
//! library (`choice.rs`), linking four tiles by hand (`chain.rs`), and the method that needs only
//! one tile (`one.rs`).

mod chain;
mod choice;
mod one;

use serde::Serialize;

use crate::{Cell, Library, Size, Tile};
pub use chain::Chain;
pub use choice::Choice;
pub use one::one_tile;
#[cfg(test)]
pub use {chain::ChainView, choice::Gallery, one::OneTile};

/// The number of cells along each side of a built-in tile.
const SIDE: u32 = 5;

/// A tile of the built-in library, with the number by which the page names it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NumberedTile {
    /// The tile's position in an export of the whole library, from 1.
    number: usize,
    #[cfg_attr(test, ts(type = "Cell[]"))]
    path: Vec<Cell>,
}

impl NumberedTile {
    fn new(tile: Tile<'_>) -> Self {
        let found = Library::builtin().find(tile);
        Self {
            number: found.map_or(0, |(index, _)| index + 1),
            path: tile.path().collect(),
        }
    }
}

/// Returns the size of a built-in tile, which is 5x5.
fn tile_size() -> Size {
    Library::builtin().size()
}
