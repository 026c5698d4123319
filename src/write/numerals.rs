//! Formats a step with one vector add and one store.
//!
//! A step's text is its *prefix*, which is the text of the round thousand before it, plus its *suffix*, added byte by
//! byte. A suffix runs on past 999 with a carry into the last digit of the thousands, so one prefix serves a whole tile
//! unless that digit is a 9.
//!
//! ```text
//! prefix " 4171000 "
//! suffix  000010070     for 1007
//! text   " 4172007 "
//! ```

use wide::u8x16;

use crate::support::wording::digits;

/// The bytes in a vector.
pub(super) const LANE: usize = 16;

/// The longest text: 19 digits and a separator. The first digits, which do not fit a vector, are its *spill*.
const MAX_LEN: usize = 20;

/// The most bytes that writing one step touches.
pub(super) const STEP_ROOM: usize = 32 + LANE;

/// A tile's own step is a byte, so the suffixes of a stamp go less than this far past its first.
const REACH: usize = 256;

/// The most prefixes that are kept. A row of a spiral has a different one in each block, and the next row mostly the same.
const KEPT_PREFIXES: u64 = 1 << 12;

/// Each suffix at the end of a vector of zeros, before the separator's byte.
static SUFFIXES: [u8; (1024 + 1 + REACH) * LANE] = {
    let (mut bytes, mut at) = ([0; _], 0);
    while at < 4 * (1000 + REACH) {
        bytes[at / 4 * LANE + LANE - 5 + at % 4] = (at / 4 / [1000, 100, 10, 1][at % 4] % 10) as u8;
        at += 1;
    }
    bytes
};

/// Three digits after a space: the first thousand with leading spaces, and the second with leading zeros.
static TRIPLES: [[u8; 4]; 2000] = {
    let (mut triples, mut at) = ([[b' '; 4]; _], 0);
    while at < 3 * 2000 {
        let (number, power) = (at / 3, [100, 10, 1][at % 3]);
        if number >= power {
            triples[number][1 + at % 3] = b'0' + (number / power % 10) as u8;
        }
        at += 1;
    }
    triples
};

/// Padding, digits and a separator, and then bytes of no meaning.
pub(super) type Text = [u8; MAX_LEN];

#[derive(Clone, Copy, Default)]
pub(super) struct Prefix {
    thousands: u64,
    pub(super) text: Text,
    pub(super) len: u8,
    /// It serves the suffixes below this.
    pub(super) reach: u16,
}

pub(super) struct Numerals {
    /// Steps are right-aligned to this; 0 for no padding.
    width: usize,
    /// The most bytes in a text.
    pub(super) longest: usize,
    separator: u8,
    /// The whole texts of a hole and of the steps under 1,000, which have no prefix.
    small: Vec<(Text, u8)>,
    /// By the last bits of their thousands.
    prefixes: Vec<Prefix>,
}

impl Numerals {
    /// For about `wanted` of the steps up to `last_step`. A `hole` stands for step 0.
    pub(super) fn new(last_step: u64, wanted: u64, separator: u8, padded: bool, hole: &[u8]) -> Self {
        let (width, longest) = (if padded { digits(last_step) } else { 0 }, digits(last_step).max(hole.len()) + 1);
        let kept = (last_step / 1000).min(wanted / 1000).min(KEPT_PREFIXES - 1) as usize + 1;
        let prefixes = vec![Prefix::default(); kept.next_power_of_two()];
        let mut numerals = Self { width, longest, separator, small: Vec::new(), prefixes };
        let (mut text, len) = ([b' '; _], hole.len().max(width) + 1);
        text[len - 1 - hole.len()..len].copy_from_slice(&[hole, &[separator]].concat());
        let steps = (1..=last_step.min(999)).map(|step| numerals.spell(step));
        numerals.small = [(text, len as u8)].into_iter().chain(steps).collect();
        numerals
    }

    /// The text of a step, and its length.
    #[inline(always)]
    fn spell(&self, step: u64) -> (Text, u8) {
        let (mut bytes, len) = ([b' '; 3 * MAX_LEN], digits(step).max(self.width) + 1);
        let (mut rest, mut end) = (step, 2 * MAX_LEN);
        bytes[end] = self.separator;
        for _ in 0..7 {
            let triple = if rest < 1000 { rest } else { 1000 + rest % 1000 };
            bytes[end - 4..end].copy_from_slice(&TRIPLES[triple as usize]);
            (rest, end) = (rest / 1000, end - 3);
            if rest == 0 {
                break;
            }
        }
        (*bytes[2 * MAX_LEN + 1 - len..].first_chunk().expect("there is room after it"), len as u8)
    }

    /// The prefix and the suffix of a step. Under 1,000 the prefix serves no suffix.
    #[inline(always)]
    pub(super) fn split(&mut self, step: u64) -> (&Prefix, u16) {
        let thousands = step / 1000;
        let slot = thousands as usize & (self.prefixes.len() - 1);
        if self.prefixes[slot].thousands != thousands {
            self.set_prefix(slot, thousands);
        }
        (&self.prefixes[slot], (step - 1000 * thousands) as u16)
    }

    #[inline(never)]
    fn set_prefix(&mut self, slot: usize, thousands: u64) {
        let (text, len) = self.spell(1000 * thousands);
        let reach = if thousands == 0 { 0 } else if thousands % 10 == 9 { 1000 } else { 1000 + REACH as u16 };
        self.prefixes[slot] = Prefix { thousands, text, len, reach };
    }

    /// Writes one step, and returns its length.
    #[inline(always)]
    pub(super) fn write_one(&mut self, step: u64, out: &mut [u8]) -> usize {
        self.write_as::<true>(step, out)
    }

    /// Writes some steps, and returns their length.
    #[inline]
    pub(super) fn write_all(&mut self, steps: &[u64], out: &mut [u8]) -> usize {
        if self.longest > LANE {
            return steps.iter().fold(0, |len, &step| len + self.write_as::<true>(step, &mut out[len..]));
        }
        steps.iter().fold(0, |len, &step| len + self.write_as::<false>(step, &mut out[len..]))
    }

    #[inline(always)]
    fn write_as<const SPILLS: bool>(&mut self, step: u64, out: &mut [u8]) -> usize {
        if step < self.small.len() as u64 {
            let ((text, len), copied) = (&self.small[step as usize], if SPILLS { MAX_LEN } else { LANE });
            out[..copied].copy_from_slice(&text[..copied]);
            return usize::from(*len);
        }
        let (prefix, suffix) = self.split(step);
        write::<SPILLS, 1>(&prefix.text, prefix.len, suffix, &[0], out);
        prefix.len.into()
    }
}

/// Writes the steps that lie `offsets` past a prefix and a suffix. Each store writes a whole vector, and the next step
/// overwrites what was too much.
///
/// The `%` and `min` operations change no value. They let the compiler drop its bounds tests.
#[inline(always)]
pub(super) fn write<const SPILLS: bool, const N: usize>(prefix: &Text, len: u8, suffix: u16, offsets: &[u8; N], out: &mut [u8]) {
    let (len, out) = (usize::from(len) % 32, &mut out[..N * STEP_ROOM]);
    let spill = if SPILLS { len.saturating_sub(LANE).min(MAX_LEN - LANE) } else { 0 };
    // Reading from within an entry makes the suffix end where the text does.
    let first = usize::from(suffix) % 1024 * LANE + LANE.saturating_sub(len);
    let suffixes = SUFFIXES[first..first + REACH * LANE].as_chunks::<LANE>().0;
    let in_vector = u8x16::from_array(*prefix[spill..].first_chunk().expect("a text holds a vector"));
    for (place, &offset) in offsets.iter().enumerate() {
        let text = &mut out[place * len..][..STEP_ROOM];
        if SPILLS {
            text[..MAX_LEN - LANE].copy_from_slice(&prefix[..MAX_LEN - LANE]);
        }
        let suffix = u8x16::from_array(suffixes[usize::from(offset)]);
        text[spill..][..LANE].copy_from_slice(&(in_vector + suffix).to_array());
    }
}
