//! The set in which a batch remembers its results, to tell whether the next is a repeat.
//!
//! It is a hash table with linear probing. It is not a `HashSet`, which could not be told to load a
//! bucket ahead of time. That saves a tenth of the time of a batch of 12,000,000 tours of 10x10.

use prefetch_index::prefetch_index;

use super::memory;
use super::seed::Seed;
use crate::Error;

/// The value of an empty bucket in `Seen`, the set of the hashes of a batch's results. A hash of 0
/// is therefore stored as 1.
const FREE: u64 = 0;

/// The most hashes that a [`Seen`] plans its growth for. It can still grow to hold more.
const MAX_PLANNED_HASHES: u64 = 1 << 28;

/// The number of buckets that an empty [`Seen`] is taken to have, when it first grows.
const MIN_BUCKETS: usize = 8;

/// The largest factor by which the number of a [`Seen`]'s buckets grows at once.
const MAX_GROWTH: usize = 8;

/// The set of the 64-bit hashes of a batch's results, which tells whether the next result is a
/// repeat. The bucket for a hash can be prefetched before the hash is inserted.
pub(super) struct Seen {
    /// The table, which is at most three quarters full, and whose length is 0 or a power of two. A
    /// hash lies in the first bucket that was free, from its home bucket onwards.
    buckets: Vec<u64>,
    /// The number of hashes in the set.
    len: usize,
    /// The number of buckets that all the expected hashes will need. Knowing that, the table can
    /// grow in long strides and not overshoot.
    planned_buckets: usize,
}

impl Seen {
    /// An empty set, which expects to hold up to `most` hashes. It allocates nothing yet.
    pub(super) fn new(most: u64) -> Self {
        let hashes = most.min(MAX_PLANNED_HASHES) as usize;
        let buckets_when_three_quarters_full = hashes.div_ceil(3) * 4;
        Self {
            buckets: Vec::new(),
            len: 0,
            planned_buckets: buckets_when_three_quarters_full.next_power_of_two(),
        }
    }

    /// Starts loading the bucket for `hash` into the cache, so that inserting it need not wait.
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch_index(&self.buckets, self.home_bucket(storable(hash)));
    }

    /// Adds `hash` to the set, and returns whether it is new. Fails if the system refuses memory.
    #[inline]
    pub(super) fn insert(&mut self, hash: u64) -> Result<bool, Error> {
        let capacity = self.buckets.len() / 4 * 3;
        if self.len >= capacity {
            self.grow()?;
        }
        let is_new = self.put(storable(hash));
        self.len += usize::from(is_new);
        Ok(is_new)
    }

    /// The index of the bucket at which the search for `hash` begins. It comes from the highest
    /// bits of the scrambled hash, so that hashes keep their order when the table grows, and moving
    /// them is one pass through memory.
    #[inline]
    fn home_bucket(&self, hash: u64) -> usize {
        let scrambled = u128::from(Seed::FIXED.word(hash));
        ((scrambled * self.buckets.len() as u128) >> u64::BITS) as usize
    }

    /// Writes `hash`, which must not be [`FREE`], into a table that has room, and returns whether
    /// it is new there. It leaves the count of hashes to the caller.
    #[inline]
    fn put(&mut self, hash: u64) -> bool {
        let mut index = self.home_bucket(hash);
        while self.buckets[index] != FREE && self.buckets[index] != hash {
            index = (index + 1) & (self.buckets.len() - 1);
        }
        let is_new = self.buckets[index] == FREE;
        self.buckets[index] = hash;
        is_new
    }

    /// Moves the hashes to a table that is two to eight times as large, and as near to the planned
    /// size as that allows. Fails if the system refuses the memory.
    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        let old_len = self.buckets.len().max(MIN_BUCKETS);
        let new_len = self
            .planned_buckets
            .clamp(2 * old_len, old_len.saturating_mul(MAX_GROWTH));
        let mut buckets = Vec::new();
        buckets
            .try_reserve_exact(new_len)
            .map_err(|_| memory::shortage())?;
        buckets.resize(new_len, FREE);
        let old_buckets = std::mem::replace(&mut self.buckets, buckets);
        for hash in old_buckets {
            if hash != FREE {
                self.put(hash);
            }
        }
        Ok(())
    }
}

/// The value that stands for `hash` in `Seen`, the set of the hashes of a batch's results: itself,
/// or 1 in place of 0, which marks an empty bucket.
#[inline]
fn storable(hash: u64) -> u64 {
    hash.max(FREE + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_each_hash_again_after_it_has_grown() {
        let mut seen = Seen::new(1_000);
        for is_new in [true, false] {
            for number in 0..5_000 {
                assert_eq!(seen.insert(number << 32).unwrap(), is_new);
            }
        }
    }
}
