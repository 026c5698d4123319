//! Tools that know nothing of the game: seeds, batches, threads, memory, watching work, and small
//! help with text.

pub(crate) mod batch;
mod memo;
pub(crate) mod memory;
pub(crate) mod parallel;
pub(crate) mod schema;
pub(crate) mod seed;
mod seen;
pub(crate) mod serial;
mod watch;
pub(crate) mod wording;

pub use batch::Batch;
pub(crate) use memo::Memo;
pub use watch::Watch;
