//! One state of the frontier, in two forms: a [`State`] to work on, and a [`Word`] to store.
//!
//! A `State` has a byte for each slot, and is just as large as one AVX2 register:
//!
//! ```text
//! byte    0    1      2       3            30       31
//!       scratch    slot 0  slot 1  ...  slot 28   origin
//! ```
//!
//! Slot `s` lies in byte `PATH_END + s`, so the code of one end of a partial path is also the index
//! of the other end's byte. The codes `FRESH` and `FULL`, taken as indices, point at the scratch
//! bytes, where a write does no harm. That saves a branch.
//!
//! A `Word` is an integer with a few bits for each slot. Only the later end of a partial path
//! stores where the other end is, and the earlier end is stored as `FRESH`. So the stored code of
//! slot `s` is less than `PATH_END + s`, and early slots need few bits:
//!
//! ```text
//! slot   0   1-2   3-6   7-14   15-28
//! bits   1    2     3     4       5
//! ```

use std::hash::Hash;
use std::ops::{BitOr, Shl, Shr};

use wide::u8x32;

use crate::count::frontier::{FRESH, FULL, Frontier, PATH_END};

/// The length in bytes of one unpacked [`State`] of the exact count, which just fills an AVX2
/// register. Indices into its bytes are taken modulo this, which saves a bounds check.
const STATE_BYTES: usize = 32;

/// The index of the byte, in a [`State`] of the exact count, that holds its
/// [origin](State::origin): which stored state it descends from.
const ORIGIN_BYTE: usize = STATE_BYTES - 1;

/// The most partly decided nodes that a [`State`] of the exact count has room for. Each takes a
/// *slot* of one byte.
const MAX_SLOTS: usize = ORIGIN_BYTE - PATH_END as usize;

/// One state of the exact count, unpacked for work. For each partly decided node it has a byte, the
/// node's *code*, which says how many of the node's edges are in use, and where the partial path
/// from the node ends. It also has two scratch bytes, and a last byte that tells which stored state
/// this one descends from.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct State([u8; STATE_BYTES]);

impl Frontier for State {
    #[inline]
    fn code(&self, slot: u8) -> u8 {
        self.0[usize::from(PATH_END + slot) % STATE_BYTES]
    }

    #[inline]
    fn set_code(&mut self, slot: u8, code: u8) {
        self.0[usize::from(PATH_END + slot) % STATE_BYTES] = code;
    }
}

/// How many edges each partly decided node has taken, in one state of the exact count. It is two
/// sets, with a bit for each node's slot. A slot in neither set has taken one edge.
#[derive(Clone, Copy)]
pub(super) struct Degrees {
    /// The set of slots that have taken no edge.
    pub(super) fresh: u32,
    /// The set of slots that have taken two edges.
    pub(super) full: u32,
}

impl Degrees {
    /// The number of edges, from 0 to 2, that the node in `slot` has taken, in this state of the
    /// exact count.
    #[inline]
    pub(super) fn of(self, slot: u32) -> u32 {
        1 + (self.full >> slot & 1) - (self.fresh >> slot & 1)
    }
}

impl State {
    /// A slot number that belongs to no node in a state of the exact count. A write to it lands in
    /// byte 0 of the state, which is scratch space, so the write has no effect and needs no branch
    /// to skip it.
    pub(super) const SCRATCH_SLOT: u8 = STATE_BYTES as u8 - PATH_END;

    /// The index of the stored state that this state descends from, in the chunk of states that the
    /// exact count is working on. The number of ways to reach this state is looked up there.
    #[inline]
    pub(super) fn origin(&self) -> usize {
        self.0[ORIGIN_BYTE].into()
    }

    #[inline]
    pub(super) fn degrees(&self) -> Degrees {
        let slots_with =
            |code: u8| u8x32::from(self.0).simd_eq(u8x32::splat(code)).to_bitmask() >> PATH_END;
        Degrees {
            fresh: slots_with(FRESH),
            full: slots_with(FULL),
        }
    }

    /// This state of the exact count, packed into one integer for storing and hashing. States whose
    /// slots hold equal codes give equal integers. No slot past the first `W::SLOTS` may be in use.
    #[inline]
    pub(super) fn pack<W: Word>(&self) -> W {
        let mut key = W::from(0);
        for slot in 0..W::SLOTS {
            let code = self.code(slot);
            // The earlier end of a partial path is left out, since the later end points at it.
            let stored = if code < PATH_END + slot { code } else { FRESH };
            key = key | W::from(stored) << FIRST_BITS[usize::from(slot)];
        }
        key
    }

    /// Overwrites this state of the exact count with the one that [`Self::pack`] made `key` from.
    /// Its [origin](Self::origin), the index of the stored state that it descends from, becomes
    /// `origin`.
    #[inline]
    pub(super) fn unpack<W: Word>(&mut self, key: W, origin: u8) {
        for slot in 0..W::SLOTS {
            let first_bit = FIRST_BITS[usize::from(slot)];
            let width = FIRST_BITS[usize::from(slot) + 1] - first_bit;
            let code = (key >> first_bit).low_byte() & ((1 << width) - 1);
            self.set_code(slot, code);
            // Point the earlier end of the path back at this one. Other codes hit a scratch byte.
            self.0[usize::from(code) % STATE_BYTES] = PATH_END + slot;
        }
        self.0[ORIGIN_BYTE] = origin;
    }
}

/// For each slot of a [`State`] of the exact count, the position of the slot's lowest bit once the
/// state is packed into an integer. A slot holds the code of one partly decided node. Entry `n` is
/// also the number of bits in the first `n` slots.
const FIRST_BITS: [u32; MAX_SLOTS + 1] = {
    let mut first_bits = [0; MAX_SLOTS + 1];
    let mut slot = 0;
    while slot < MAX_SLOTS {
        let possible_codes = PATH_END as usize + slot;
        first_bits[slot + 1] = first_bits[slot] + possible_codes.next_power_of_two().ilog2();
        slot += 1;
    }
    first_bits
};

/// The integer type, `u64` or `u128`, in which the exact count stores each packed state, and the
/// number of ways to reach it.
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
    /// The most slots that the exact count can pack into this integer type. A slot holds the code
    /// of one partly decided node.
    const SLOTS: u8;
    fn low_byte(self) -> u8;
    fn overflowing_add(self, other: Self) -> (Self, bool);
}

macro_rules! impl_word {
    ($word:ty, slots: $slots:expr) => {
        impl Word for $word {
            const SLOTS: u8 = {
                assert!(FIRST_BITS[$slots] <= Self::BITS);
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
impl_word!(u64, slots: 18);
impl_word!(u128, slots: 29);
