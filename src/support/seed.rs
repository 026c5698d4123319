//! All randomness. The tours that links open depend on the exact arithmetic here.
//!
//! A [`Seed`] gives a random word for any index, so one door or tile of a huge tour can be worked
//! out without those before it. Seeds form a tree: each part of the work takes a branch of its own,
//! and its draws then cannot disturb another part's. [`Dice`] are an ordinary generator, for work
//! that is done in order.
//!
//! rand promises portable words from its named generators, but not from its range sampling or its
//! shuffles, so words are reduced to ranges here.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The constant by which the wyrand random number generator advances its state for each word.
const WYRAND_STEP: u64 = 0xa076_1d64_78bd_642f;

/// The constant that the wyrand random number generator combines with its state by exclusive or, to
/// get the second factor of its multiplication.
const WYRAND_MASK: u64 = 0xe703_7ed1_a0b4_28db;

/// A source of random words that can be read in any order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed(u64);

impl Seed {
    /// A seed that never changes, whose words serve as a hash function where no user's seed is
    /// wanted.
    pub(crate) const FIXED: Self = Self(0x9e37_79b9_7f4a_7c15);

    /// Scrambles a user's seed, so that neighbouring seeds share no words.
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed).next_u64())
    }

    /// The random word at `index`, by the wyrand method: one 128-bit product, whose halves are
    /// combined by exclusive or.
    #[inline]
    pub(crate) fn word(self, index: u64) -> u64 {
        let state = self.0.wrapping_add(index.wrapping_mul(WYRAND_STEP));
        let product = u128::from(state) * u128::from(state ^ WYRAND_MASK);
        (product >> 64) as u64 ^ product as u64
    }

    /// A new seed that is independent of this one, and of the branch for any other `label`.
    pub(crate) fn branch(self, label: u64) -> Self {
        Self(Self(!self.0).word(label))
    }

    /// A generator that starts from this seed, for work that makes its random choices in order.
    pub(crate) fn dice(self) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }
}

/// Scales 32 random bits to a number from 0 to `bound - 1`. `bound` must be less than 2^32.
#[inline]
pub(crate) fn below(bits: u32, bound: usize) -> usize {
    ((u64::from(bits) * bound as u64) >> 32) as usize
}

/// A seeded random generator, whose choices are the same on every platform.
#[derive(Clone)]
pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Draws 32 random bits.
    #[inline]
    pub(crate) fn bits(&mut self) -> u32 {
        (self.0.next_u64() >> 32) as u32
    }

    /// Draws a number from 0 to `bound - 1`. `bound` must be less than 2^32.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        below(self.bits(), bound)
    }

    /// Draws one random word, from which a few small choices can be made more cheaply than by a
    /// draw for each.
    #[inline]
    pub(crate) fn small_choices(&mut self) -> SmallChoices {
        SmallChoices(self.0.next_u64())
    }

    /// Draws a uniform number that is at least 0 and less than 1.
    #[inline]
    pub(crate) fn fraction(&mut self) -> f64 {
        let bits = self.0.next_u64() >> (u64::BITS - f64::MANTISSA_DIGITS);
        bits as f64 / (1_u64 << f64::MANTISSA_DIGITS) as f64
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            let other = self.below(last + 1);
            items.swap(last, other);
        }
    }

    /// Yields each of `items` once, in their order, but starting at a random one and wrapping
    /// round.
    pub(crate) fn cycle<'a, T>(
        &mut self,
        items: &'a [T],
    ) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let first = self.below(items.len());
        let (before, after) = items.split_at(first);
        after.iter().chain(before)
    }

    /// Returns the one of `items` with the least `cost`, or `None` if there are no items. It breaks
    /// ties at random, and makes one random draw for each item.
    #[inline]
    pub(crate) fn least<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut cost: impl FnMut(&T) -> u32,
    ) -> Option<T> {
        let mut best = None;
        let mut least_key = u64::MAX;
        for item in items {
            // The cost fills the high half of the key, so the random low half only breaks ties.
            let item_cost = u64::from(cost(&item));
            let tie_break = u64::from(self.bits());
            let key = item_cost << u32::BITS | tie_break;
            best = std::hint::select_unpredictable(key <= least_key, Some(item), best);
            least_key = least_key.min(key);
        }
        best
    }
}

/// One random word that serves for several small choices. It is read as a fraction: a choice
/// multiplies it by a bound, takes the whole part, and leaves the rest for the next choice.
pub(crate) struct SmallChoices(u64);

impl SmallChoices {
    /// Chooses a number from 0 to `bound - 1`. A `bound` of 0 would spoil all later choices.
    #[inline]
    pub(crate) fn below(&mut self, bound: u16) -> usize {
        debug_assert!(bound > 0);
        let scaled = u128::from(self.0) * u128::from(bound);
        self.0 = scaled as u64;
        (scaled >> 64) as usize
    }
}
