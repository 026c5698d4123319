//! The Play screen. A game and a puzzle are one type: a puzzle has clues, and its steps go in any order.

mod action;
mod boards;
mod game;
mod help;
mod paste;
mod sheet;
mod view;

pub use action::Action;
pub use boards::{daily, new_game, puzzle, shapes};
pub use game::Game;
pub use help::coach;
pub use paste::Pasted;
pub use view::View;
