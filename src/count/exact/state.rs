//! A frontier in two forms: a byte for each slot to work on, and a few bits for each to store.

use std::hash::Hash;
use std::ops::{BitOr, Shl, Shr};

use wide::u8x32;

use crate::count::sweep::{FRESH, FULL, Frontier, PATH_END};

/// A slot's code is in byte `PATH_END + slot`. So the code of one end of a partial path is also the index of
/// the other end's byte. Bytes 0 and 1 take writes that are to have no effect, and the last byte tells which
/// state of a batch this one came from.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct State([u8; 32]);

impl Frontier for State {
    #[inline(always)]
    fn code(&self, slot: u8) -> u8 {
        self.0[usize::from(PATH_END + slot) % 32]
    }

    #[inline(always)]
    fn set_code(&mut self, slot: u8, code: u8) {
        self.0[usize::from(PATH_END + slot) % 32] = code;
    }
}

/// Sets of slots. A slot in neither is the end of a partial path.
#[derive(Clone, Copy)]
pub(super) struct Degrees {
    pub(super) fresh: u32,
    pub(super) full: u32,
}

impl State {
    /// A slot that no node has. Its index wraps round to byte 0.
    pub(super) const SCRATCH: u8 = 32 - PATH_END;

    #[inline(always)]
    pub(super) fn origin(&self) -> usize {
        self.0[31].into()
    }

    #[inline(always)]
    pub(super) fn degrees(&self) -> Degrees {
        let with =
            |code: u8| u8x32::from(self.0).simd_eq(u8x32::splat(code)).to_bitmask() >> PATH_END;
        Degrees {
            fresh: with(FRESH),
            full: with(FULL),
        }
    }

    /// Only the later end of a partial path stores where the other is, so early slots need few bits.
    #[inline(always)]
    pub(super) fn pack<W: Word>(&self) -> W {
        (0..W::SLOTS).fold(W::from(0), |key, slot| {
            let code = if self.code(slot) < PATH_END + slot {
                self.code(slot)
            } else {
                FRESH
            };
            key | W::from(code) << SHIFTS[usize::from(slot)]
        })
    }

    #[inline(always)]
    pub(super) fn unpack<W: Word>(&mut self, key: W, origin: u8) {
        for slot in 0..W::SLOTS {
            let (from, to) = (SHIFTS[usize::from(slot)], SHIFTS[usize::from(slot) + 1]);
            let code = (key >> from).low_byte() & ((1 << (to - from)) - 1);
            self.set_code(slot, code);
            self.0[usize::from(code) % 32] = PATH_END + slot;
        }
        self.0[31] = origin;
    }
}

/// Where each slot's bits begin.
const SHIFTS: [u32; 30] = {
    let (mut shifts, mut slot) = ([0; 30], 0);
    while slot < 29 {
        shifts[slot + 1] = shifts[slot] + (PATH_END as usize + slot).next_power_of_two().ilog2();
        slot += 1;
    }
    shifts
};

/// Holds a packed frontier, or a number of ways.
pub(super) trait Word:
    Copy
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + From<u8>
    + Into<u128>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The most slots that it holds.
    const SLOTS: u8;
    fn low_byte(self) -> u8;
    fn overflowing_add(self, other: Self) -> (Self, bool);
}

macro_rules! word {
    ($word:ty, $slots:expr) => {
        impl Word for $word {
            const SLOTS: u8 = {
                assert!(SHIFTS[$slots] <= Self::BITS);
                $slots
            };

            fn low_byte(self) -> u8 {
                self as u8
            }

            fn overflowing_add(self, other: Self) -> (Self, bool) {
                self.overflowing_add(other)
            }
        }
    };
}
word!(u64, 18);
word!(u128, 29);
