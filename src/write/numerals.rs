//! Formats a step with one vector add and one store.
//!
//! A step's text is its *prefix* (padding, the thousands and the separator) plus its *suffix* (the last three
//! digits), added byte by byte. Suffixes come from a table. It runs on past 999 with a carry into the last
//! digit of the thousands, so one prefix serves a whole tile unless that digit is a 9.
//!
//! ```text
//! prefix " 4171" 0   0   0  ' '
//! suffix  0 ... 1  '0' '0' '7' 0     entry for 1007
//! text   " 4172007 "
//! ```

use std::ops::Range;

use wide::u8x16;

use crate::compose::Stamp;
use crate::support::wording::digits;

/// The bytes in a vector.
pub(super) const LANE: usize = 16;

/// The longest text: 19 digits and a separator. The first digits, which do not fit a vector, are its *spill*.
const MAX_LEN: usize = 20;

/// The most bytes that writing one step touches.
pub(super) const STEP_ROOM: usize = MAX_LEN + LANE;

/// The table of suffixes. The first 1,000 *entries* have leading spaces, for steps under 1,000, and the rest
/// have leading zeros.
pub(super) const ENTRIES: usize = 2048;

/// A tile's own step is a byte, so a look-up goes less than this far past a stamp's first entry.
const REACH: usize = 256;

/// An entry's carry and three digits.
pub(super) const fn suffix(entry: usize) -> [u8; 4] {
    [
        (entry >= 2000) as u8,
        if entry < 100 { b' ' } else { b'0' + (entry / 100 % 10) as u8 },
        if entry < 10 { b' ' } else { b'0' + (entry / 10 % 10) as u8 },
        b'0' + (entry % 10) as u8,
    ]
}

static SUFFIXES: [[u8; 4]; ENTRIES] = {
    let (mut suffixes, mut entry) = ([[0; 4]; _], 0);
    while entry < ENTRIES {
        suffixes[entry] = suffix(entry);
        entry += 1;
    }
    suffixes
};

/// The same, each at the end of a vector of zeros, before the separator's byte.
static SPACED: [u8; (ENTRIES + 1 + REACH) * LANE] = {
    let (mut bytes, mut at) = ([0; _], 0);
    while at < 4 * ENTRIES {
        bytes[at / 4 * LANE + LANE - 5 + at % 4] = SUFFIXES[at / 4][at % 4];
        at += 1;
    }
    bytes
};

/// What must be the same for steps to be printed together: the length of the text, and its spill.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct DigitLayout {
    pub(super) len: u8,
    spill: [u8; MAX_LEN - LANE],
}

/// What a range of steps have in common.
#[derive(Default)]
pub(super) struct Prefix {
    steps: Range<u64>,
    pub(super) bytes: [u8; LANE],
    pub(super) layout: DigitLayout,
    /// Added to a step, it gives that step's entry.
    shift: u16,
}

impl Prefix {
    #[inline]
    fn serves(&self, stamp: &Stamp<'_>) -> bool {
        (self.steps.start <= stamp.first) & (stamp.first + 25 <= self.steps.end)
    }

    #[inline]
    pub(super) fn entry(&self, step: u64) -> u16 {
        self.shift.wrapping_add(step as u16)
    }
}

pub(super) struct Numerals {
    /// Steps are right-aligned to this; 0 for no padding.
    width: usize,
    pub(super) longest: usize,
    separator: u8,
    latest: Prefix,
}

impl Numerals {
    pub(super) fn new(last_step: u64, separator: u8, padded: bool) -> Self {
        let (width, longest) = (if padded { digits(last_step) } else { 0 }, digits(last_step) + 1);
        Self { width, longest, separator, latest: Prefix::default() }
    }

    /// The prefix for all of a stamp's steps, if they have one.
    #[inline(always)]
    pub(super) fn prefix_for(&mut self, stamp: &Stamp<'_>) -> Option<&Prefix> {
        if !self.latest.serves(stamp) {
            self.set_prefix(stamp.first);
        }
        self.latest.serves(stamp).then_some(&self.latest)
    }

    /// In a turned sector, every stamp of a row needs one.
    #[inline(always)]
    fn set_prefix(&mut self, step: u64) {
        let (thousands, digits) = (step / 1000, digits(step));
        let (round, len) = (1000 * thousands, digits.max(self.width) + 1);
        let steps = match (thousands, self.width) {
            (0, 0) => 10_u64.pow(digits as u32 - 1)..10_u64.pow(digits as u32),
            (0, _) => 0..1000,
            _ => round..round + if thousands % 10 == 9 { 1000 } else { 1025 },
        };
        let triple = |entry: u64| u128::from(u32::from_be_bytes(SUFFIXES[entry as usize]));
        // The thousands as 16 bytes, the last lowest. A digit has all the bits of a space.
        let (mut text, mut rest) = (u128::from_ne_bytes([b' '; LANE]), thousands);
        for shift in [0, 24, 48, 72, 96, 120] {
            if rest < 1000 {
                text |= if rest > 0 { triple(rest) << shift } else { 0 };
                break;
            }
            text |= triple(1000 + rest % 1000) << shift;
            rest /= 1000;
        }
        let in_vector = (text << 32 | u128::from(self.separator)) << (8 * LANE.saturating_sub(len));
        let spill = ((text >> 96) as u32).unbounded_shl(8 * (MAX_LEN - len) as u32);
        self.latest = Prefix {
            steps,
            bytes: in_vector.to_be_bytes(),
            layout: DigitLayout { len: len as u8, spill: spill.to_be_bytes() },
            shift: (if thousands == 0 { 0_u16 } else { 1000 }).wrapping_sub(round as u16),
        };
    }

    #[inline(never)]
    fn set_prefix_seldom(&mut self, step: u64) {
        self.set_prefix(step);
    }

    /// Writes one step, and returns its length.
    #[inline(always)]
    pub(super) fn write_one(&mut self, step: u64, out: &mut [u8]) -> usize {
        if !self.latest.steps.contains(&step) {
            self.set_prefix_seldom(step);
        }
        write::<true, 1>(self.latest.layout, &self.latest.bytes, self.latest.entry(step), &[0], out)
    }
}

/// Writes the steps that lie `offsets` past an entry. Each store writes a whole vector, and the next step
/// overwrites what was too much.
///
/// The `%` operations change no value. They let the compiler drop its bounds tests.
#[inline(always)]
pub(super) fn write<const SPILLS: bool, const N: usize>(
    layout: DigitLayout,
    prefix: &[u8; LANE],
    entry: u16,
    offsets: &[u8; N],
    out: &mut [u8],
) -> usize {
    let (len, out) = (usize::from(layout.len) % 32, &mut out[..N * STEP_ROOM]);
    // Reading from within an entry makes the suffix end where the text does.
    let suffix = usize::from(entry) % ENTRIES * LANE + LANE.saturating_sub(len);
    let suffixes = SPACED[suffix..suffix + REACH * LANE].as_chunks::<LANE>().0;
    let (prefix, spill_len) = (u8x16::from_array(*prefix), if SPILLS { len.saturating_sub(LANE) } else { 0 });
    for (place, &offset) in offsets.iter().enumerate() {
        let text = &mut out[place * len..][..STEP_ROOM];
        if SPILLS {
            text[..layout.spill.len()].copy_from_slice(&layout.spill);
        }
        let suffix = u8x16::from_array(suffixes[usize::from(offset)]);
        text[spill_len..][..LANE].copy_from_slice(&(prefix + suffix).to_array());
    }
    N * len
}
