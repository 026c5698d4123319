//! Tours once they are built, alone and in batches.

pub mod batches;
pub mod paths;
pub mod tables;
