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

const SPACES: u128 = u128::from_ne_bytes([b' '; LANE]);

/// Each suffix at the end of a vector of zeros, before the separator's byte.
static SUFFIXES: [u8; (1024 + 1 + REACH) * LANE] = {
    let (mut bytes, mut at) = ([0; _], 0);
    while at < 4 * (1000 + REACH) {
        bytes[at / 4 * LANE + LANE - 5 + at % 4] = (at / 4 / [1000, 100, 10, 1][at % 4] % 10) as u8;
        at += 1;
    }
    bytes
};

/// Three digits after a zero byte: the first thousand with leading spaces, and the second with leading zeros.
static TRIPLES: [[u8; 4]; 2000] = {
    let (mut triples, mut at) = ([[0; 4]; _], 0);
    while at < 3 * 2000 {
        let (number, power) = (at / 3, [100, 10, 1][at % 3]);
        triples[number][1 + at % 3] = if number < power {
            b' '
        } else {
            b'0' + (number / power % 10) as u8
        };
        at += 1;
    }
    triples
};

/// Padding, digits and a separator, and then bytes of no meaning.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Text {
    pub(super) vector: [u8; LANE],
    spill: [u8; MAX_LEN - LANE],
}

/// Texts by step, with room for any stamp that begins at one of the first 1,024.
pub(super) type Words = [[u8; 4]; 1024 + REACH];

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
    pub(super) fn new(
        last_step: u64,
        wanted: u64,
        separator: u8,
        padded: bool,
        hole: &[u8],
    ) -> Self {
        let (width, longest) = (
            if padded { digits(last_step) } else { 0 },
            digits(last_step).max(hole.len()) + 1,
        );
        let kept = (last_step.min(wanted) / 1000 + 1)
            .next_power_of_two()
            .min(KEPT_PREFIXES);
        let prefixes = vec![Prefix::default(); kept as usize];
        let mut numerals = Self {
            width,
            longest,
            separator,
            small: Vec::new(),
            prefixes,
        };
        let hole_word = hole
            .iter()
            .fold(u32::from_ne_bytes([b' '; 4]), |word, &byte| {
                word << 8 | u32::from(byte)
            });
        let hole = numerals.joined(
            SPACES << 8 | u128::from(hole_word >> 24),
            hole_word & 0xff_ffff,
            hole.len(),
        );
        numerals.small = [hole]
            .into_iter()
            .chain((1..=last_step.min(999)).map(|step| numerals.spell(step)))
            .collect();
        numerals
    }

    /// The text of a step, and its length.
    #[inline(always)]
    fn spell(&self, step: u64) -> (Text, u8) {
        let triple = |rest: u64| {
            u32::from_be_bytes(
                TRIPLES[if rest < 1000 {
                    rest
                } else {
                    1000 + rest % 1000
                } as usize],
            )
        };
        // A digit has all the bits of a space.
        let (mut thousands, mut rest, mut shift) = (SPACES, step / 1000, 0);
        while rest > 0 {
            thousands |= u128::from(triple(rest)) << shift;
            (rest, shift) = (rest / 1000, shift + 24);
        }
        self.joined(thousands, triple(step), digits(step))
    }

    /// The text of a word of so many `characters`, from its last three and those before. The last of each is the lowest.
    #[inline(always)]
    fn joined(&self, earlier: u128, last_three: u32, characters: usize) -> (Text, u8) {
        let len = characters.max(self.width) + 1;
        let vector = (earlier << 32 | u128::from(last_three << 8 | u32::from(self.separator)))
            << (8 * LANE.saturating_sub(len));
        let spill = ((earlier >> 96) as u32).unbounded_shl(8 * (MAX_LEN - len) as u32);
        (
            Text {
                vector: vector.to_be_bytes(),
                spill: spill.to_be_bytes(),
            },
            len as u8,
        )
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
        let reach = if thousands == 0 {
            0
        } else if thousands % 10 == 9 {
            1000
        } else {
            1000 + REACH as u16
        };
        self.prefixes[slot] = Prefix {
            thousands,
            text,
            len,
            reach,
        };
    }

    /// Writes some steps, and returns their length.
    #[inline]
    pub(super) fn write(&mut self, steps: &[u64], out: &mut [u8]) -> usize {
        // The processor runs much further ahead if it need not load a text to know where the next one goes.
        match self.width {
            _ if self.longest > LANE => self.write_as::<true, false>(steps, out),
            0 => self.write_as::<false, false>(steps, out),
            _ => self.write_as::<false, true>(steps, out),
        }
    }

    /// Every text, if each is four bytes long. That is so for a grid of 100 to 999 cells.
    pub(super) fn words(&self) -> Option<Box<Words>> {
        let word = |step: usize| {
            self.small
                .get(step)
                .and_then(|(text, _)| text.vector.first_chunk())
                .copied()
                .unwrap_or_default()
        };
        (self.width == 3).then(|| Box::new(std::array::from_fn(word)))
    }

    #[inline(always)]
    fn write_as<const SPILLS: bool, const IS_PADDED: bool>(
        &mut self,
        steps: &[u64],
        out: &mut [u8],
    ) -> usize {
        let padded_len = self.width as u8 + 1;
        steps.iter().fold(0, |at, &step| {
            let (text, len, suffix) = match self.small.get(step.min(1000) as usize) {
                Some((text, len)) => (text, *len, 0),
                None => {
                    let (prefix, suffix) = self.split(step);
                    (&prefix.text, prefix.len, suffix)
                }
            };
            let len = if IS_PADDED { padded_len } else { len };
            write::<SPILLS, 1>(text, len, suffix, &[0], &mut out[at..]);
            at + usize::from(len)
        })
    }
}

/// Writes the steps that lie `offsets` past a prefix and a suffix. Each store writes a whole vector, and the next step
/// overwrites what was too much.
///
/// The `%` and `min` operations change no value. They let the compiler drop its bounds tests.
#[inline(always)]
pub(super) fn write<const SPILLS: bool, const N: usize>(
    prefix: &Text,
    len: u8,
    suffix: u16,
    offsets: &[u8; N],
    out: &mut [u8],
) {
    let (len, out) = (usize::from(len) % 32, &mut out[..N * STEP_ROOM]);
    let spill = if SPILLS {
        len.saturating_sub(LANE).min(MAX_LEN - LANE)
    } else {
        0
    };
    // Reading from within an entry makes the suffix end where the text does.
    let first = usize::from(suffix) % 1024 * LANE + LANE.saturating_sub(len);
    let suffixes = SUFFIXES[first..first + REACH * LANE].as_chunks::<LANE>().0;
    let in_vector = u8x16::from_array(prefix.vector);
    for (place, &offset) in offsets.iter().enumerate() {
        let text = &mut out[place * len..][..STEP_ROOM];
        if SPILLS {
            text[..MAX_LEN - LANE].copy_from_slice(&prefix.spill);
        }
        let suffix = u8x16::from_array(suffixes[usize::from(offset)]);
        text[spill..][..LANE].copy_from_slice(&(in_vector + suffix).to_array());
    }
}
