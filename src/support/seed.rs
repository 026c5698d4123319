//! All randomness. The tours that links open depend on the exact arithmetic here.
//!
//! rand promises portable words from its named generators, but not from its range sampling or its
//! shuffles, so words are reduced here.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A source of random words that can be read in any order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed(u64);

impl Seed {
    /// For hashing, where no user's seed is wanted.
    pub(crate) const FIXED: Self = Self(0x9e37_79b9_7f4a_7c15);

    /// Scrambles a user's seed, so that neighbouring seeds share no words.
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed).next_u64())
    }

    /// The word at `index`, by the wyrand method: one wide multiplication, folded.
    #[inline]
    pub(crate) fn word(self, index: u64) -> u64 {
        let state = self
            .0
            .wrapping_add(index.wrapping_mul(0xa076_1d64_78bd_642f));
        let product = u128::from(state) * u128::from(state ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }

    /// An independent source for each `label`.
    pub(crate) fn branch(self, label: u64) -> Self {
        Self(Self(!self.0).word(label))
    }

    /// A stream of choices, for work that is done in order.
    pub(crate) fn dice(self) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }
}

/// Reduces 32 random bits to a number below `bound`, which must fit 32 bits.
#[inline]
pub(crate) fn below(bits: u32, bound: usize) -> usize {
    ((u64::from(bits) * bound as u64) >> 32) as usize
}

/// A seeded stream of choices.
#[derive(Clone)]
pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    #[inline]
    pub(crate) fn bits(&mut self) -> u32 {
        (self.0.next_u64() >> 32) as u32
    }

    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        below(self.bits(), bound)
    }

    /// One random word, which is enough for a few small choices.
    #[inline]
    pub(crate) fn small_choices(&mut self) -> SmallChoices {
        SmallChoices(self.0.next_u64())
    }

    /// Uniform from 0 up to 1.
    #[inline]
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// Every item once, from a random one onwards.
    pub(crate) fn cycle<'a, T>(
        &mut self,
        items: &'a [T],
    ) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let (before, after) = items.split_at(self.below(items.len()));
        after.iter().chain(before)
    }

    /// One of the items with the least `cost`.
    #[inline(always)]
    pub(crate) fn least<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut cost: impl FnMut(&T) -> u32,
    ) -> Option<T> {
        let (mut best, mut least) = (None, u64::MAX);
        for item in items {
            let key = u64::from(cost(&item)) << 32 | u64::from(self.bits());
            best = std::hint::select_unpredictable(key <= least, Some(item), best);
            least = least.min(key);
        }
        best
    }
}

/// A random fraction. Each choice takes its leading bits, and leaves the rest for the next.
pub(crate) struct SmallChoices(u64);

impl SmallChoices {
    #[inline]
    pub(crate) fn below(&mut self, bound: u16) -> usize {
        debug_assert!(bound > 0);
        let scaled = u128::from(self.0) * u128::from(bound);
        self.0 = scaled as u64;
        (scaled >> 64) as usize
    }
}
