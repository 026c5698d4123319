//! Reading boards, orderings and pictures.

pub mod boards;
pub mod layouts;
pub mod limits;
pub mod stencils;
