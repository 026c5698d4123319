use prefetch_index::prefetch_index;

use super::memory;
use super::seed::Seed;
use crate::Error;

/// A set of hashes. It is not a `HashSet`, which could not be told to load a place ahead of time. Waiting for that is
/// a tenth of a small tour's time.
pub(super) struct Seen {
    /// A hash lies in the first free place from its own on. 0 is free, so a hash of 0 is taken for 1.
    places: Vec<u64>,
    len: usize,
    /// The places that all the hashes will need. Knowing that, it can grow in long strides and not overshoot.
    needed: usize,
}

impl Seen {
    pub(super) fn new(most: u64) -> Self {
        let needed = (most.min(1 << 28) as usize).div_ceil(3) * 4;
        Self {
            places: Vec::new(),
            len: 0,
            needed: needed.next_power_of_two(),
        }
    }

    #[inline]
    pub(super) fn expect(&self, hash: u64) {
        prefetch_index(&self.places, self.own_place(hash.max(1)));
    }

    /// Whether `hash` is new.
    #[inline]
    pub(super) fn insert(&mut self, hash: u64) -> Result<bool, Error> {
        if self.len >= self.places.len() / 4 * 3 {
            self.grow()?;
        }
        let is_new = self.put(hash.max(1));
        self.len += usize::from(is_new);
        Ok(is_new)
    }

    /// It takes the highest bits, so that growing keeps the order, and goes through memory once.
    #[inline]
    fn own_place(&self, hash: u64) -> usize {
        ((u128::from(Seed::FIXED.word(hash)) * self.places.len() as u128) >> 64) as usize
    }

    #[inline]
    fn put(&mut self, hash: u64) -> bool {
        let mut place = self.own_place(hash);
        while self.places[place] != 0 && self.places[place] != hash {
            place = (place + 1) & (self.places.len() - 1);
        }
        std::mem::replace(&mut self.places[place], hash) == 0
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        let (mut places, old_len) = (Vec::new(), self.places.len().max(8));
        let len = self.needed.clamp(2 * old_len, old_len.saturating_mul(8));
        places
            .try_reserve_exact(len)
            .map_err(|_| memory::shortage())?;
        places.resize(len, 0);
        let old = std::mem::replace(&mut self.places, places);
        old.into_iter()
            .filter(|&hash| hash != 0)
            .for_each(|hash| _ = self.put(hash));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_each_hash_again_after_it_has_grown() {
        let mut seen = Seen::new(1_000);
        for is_new in [true, false] {
            assert!((0..5_000).all(|number| seen.insert(number << 32).unwrap() == is_new));
        }
    }
}
