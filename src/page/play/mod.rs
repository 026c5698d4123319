//! The Play screen.

mod action;
mod boards;
mod help;
mod history;
mod paste;
mod slip;
mod view;

pub use action::Action;
pub use boards::{daily, new_game, puzzle, shaped_game, shapes};
pub use help::coach;
pub use history::History;
pub use paste::{Pasted, download_board, open_board};
pub use view::View;
