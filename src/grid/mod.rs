//! Geometry: the hop rule, cells, sizes, windows, and the ends that no tour can have.

mod cell;
mod ends;
pub(crate) mod hop;
mod size;
mod window;

pub use cell::Cell;
pub(crate) use ends::check_ends;
pub use size::Size;
pub use window::Window;
