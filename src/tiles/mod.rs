//! Tiles: tours of one block. They are packed in the binary, searched for, or selected for export.

pub(crate) mod builtin;
mod library;
pub(crate) mod margin;
mod selection;
mod stats;

pub use library::{Library, Tile};
pub use selection::Selection;
