//! Help for serialising.

use serde::{Serialize, Serializer};

/// A list whose items are made as it is written, since they may be too many to hold.
pub(crate) struct Listed<F>(pub(crate) F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Listed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
