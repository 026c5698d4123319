//! The Play screen.

mod action;
mod boards;
mod help;
mod history;
mod paste;
mod view;

pub use action::Action;
pub use boards::{daily, new_game, puzzle, shapes};
pub use help::coach;
pub use history::History;
pub use paste::Pasted;
pub use view::View;
