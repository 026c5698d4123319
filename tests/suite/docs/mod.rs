//! What the docs show and promise.

pub mod architecture;
pub mod by_hand;
pub mod compatibility;
pub mod readme;
