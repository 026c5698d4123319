//! The formats that tours are written in.

pub mod formats;
pub mod plans;
