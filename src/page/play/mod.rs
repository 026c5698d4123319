//! The engine of the Play screen.
//!
//! Each message decodes its link into a [`History`], which is a game with the moves that led to it.
//! An [`Action`] changes the history, and the answer is a [`View`] of it, with the next link.
//!
//! The *pen* is the number that the next tap writes. In a plain game it is always the first missing
//! number. A puzzle can be filled in any order, so there the player can move the pen.

mod action;
mod blank;
mod boards;
mod coach;
mod download;
mod help;
mod history;
mod import;
mod outlook;
mod paste;
mod slip;
mod view;

pub use action::Action;
pub use boards::{daily, new_game, puzzle, shaped_game, shapes};
pub use coach::coach;
pub use download::{download_board, download_game};
pub use history::History;
pub use import::view_of_board;
pub use paste::Pasted;
pub use view::View;
#[cfg(test)]
pub use {boards::NamedShape, coach::Mark};
