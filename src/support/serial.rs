//! Adapters for serde: a list that is never held in memory, and a seed as a string.

use serde::{Serialize, Serializer};

/// Serialises as a list of the items of the iterator that its closure returns. The items are made
/// as the list is written, since there can be too many to hold.
pub(crate) struct Listed<F>(pub(crate) F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Listed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// For `#[serde(with)]`: serialises a `u64` seed as a string, because JavaScript rounds integers
/// above 2^53.
pub(crate) mod as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(crate) fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}
