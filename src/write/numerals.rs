//! Formats a step with one vector add and one store.
//!
//! A step's text is its *prefix* (padding, and the thousands) plus its *suffix* (the last three digits
//! and the separator), added byte by byte. Suffixes come from a table. It runs on past 999 with a
//! carry into the prefix's last digit, so one prefix serves a whole tile unless that digit is a 9.
//!
//! ```text
//! prefix " 4171" 0   0   0   0
//! suffix  0 ... 1  '0' '0' '7' ' '    entry 1007
//! text   " 4172007 "
//! ```

use std::ops::Range;

use wide::u8x16;

use crate::plan::Stamp;
use crate::wording::digits;

/// The bytes in a vector, and in an entry of the table.
const LANE: usize = 16;

/// The longest text: 19 digits and a separator. The first digits, which do not fit a vector, are its *spill*.
const MAX_LEN: usize = 20;

/// The most bytes that writing one step touches.
pub(super) const STEP_ROOM: usize = MAX_LEN + LANE;

/// A suffix is looked up by a byte, from any entry on.
const REACH: usize = 256;

/// Room for every entry, and for the reach from any of them.
const TABLE_BYTES: usize = 1 << 15;
type Table = [u8; TABLE_BYTES + REACH * LANE];

/// A prefix serves at most 41 stamps, so one row of them fits in this.
const SPAN_BYTES: usize = 1 << 13;
const SPAN_ROOM: usize = SPAN_BYTES + 5 * STEP_ROOM;

/// The steps that share a prefix, with those of the tile that straddles the next thousand.
const SUFFIXES: u64 = 1025;

/// What a range of steps have in common.
#[derive(Clone, Default)]
pub(super) struct Prefix {
    steps: Range<u64>,
    bytes: [u8; LANE],
    spill: [u8; MAX_LEN - LANE],
    /// Where step 0's suffix would be read, modulo the table, so that it ends where the text does.
    suffix: u16,
    len: u8,
}

impl Prefix {
    #[inline]
    pub(super) fn serves(&self, stamp: &Stamp<'_>) -> bool {
        self.steps.start <= stamp.first && stamp.first + 25 <= self.steps.end
    }
}

/// A stamp with its own copy of the tile, so that writing a row reads memory in order.
pub(super) struct StampCopy {
    first: u64,
    steps: [u8; 25],
}

impl From<&Stamp<'_>> for StampCopy {
    #[inline]
    fn from(stamp: &Stamp<'_>) -> Self {
        Self { first: stamp.first, steps: *stamp.steps }
    }
}

pub(super) struct Numerals {
    /// Steps are right-aligned to this; 0 for no padding.
    width: usize,
    longest: usize,
    /// Steps under 1,000 with leading spaces, then suffixes with leading zeros. Entries are right-aligned.
    suffixes: Box<Table>,
    latest: Prefix,
}

impl Numerals {
    pub(super) fn new(last_step: u64, separator: u8, padded: bool) -> Self {
        let entry = |value: u64, padding: u8| {
            let digit = |place: u64| {
                if value < place && place > 1 { padding } else { b'0' + (value / place % 10) as u8 }
            };
            let mut bytes = [0; LANE];
            bytes[LANE - 5..].copy_from_slice(&[
                u8::from(value >= 1000),
                digit(100),
                digit(10),
                digit(1),
                separator,
            ]);
            bytes
        };
        let small = (0..=last_step.min(999)).map(|step| entry(step, b' '));
        let large = (0..if last_step < 1000 { 0 } else { SUFFIXES }).map(|low| entry(low, b'0'));
        let mut suffixes: Box<Table> = Box::new([0; _]);
        suffixes.as_chunks_mut().0.iter_mut().zip(small.chain(large)).for_each(|(slot, entry)| *slot = entry);
        let (width, longest) = (if padded { digits(last_step) } else { 0 }, digits(last_step) + 1);
        Self { width, longest, suffixes, latest: Prefix::default() }
    }

    /// The bytes that writing `steps` steps may touch.
    pub(super) fn room_for(&self, steps: usize) -> usize {
        steps * self.longest + SPAN_ROOM
    }

    /// The prefix for all of a stamp's steps, if they have one.
    #[inline]
    pub(super) fn prefix_for(&mut self, stamp: &Stamp<'_>) -> Option<&Prefix> {
        if !self.latest.serves(stamp) {
            self.set_prefix(stamp.first);
        }
        self.latest.serves(stamp).then_some(&self.latest)
    }

    #[inline(never)]
    fn set_prefix(&mut self, step: u64) {
        let (thousands, len) = (step / 1000, digits(step).max(self.width) + 1);
        let (steps, entry) = match (thousands, self.width) {
            (0, 0) => {
                let least = 10_u64.pow(len as u32 - 2);
                (least..10 * least, least as usize)
            }
            (0, _) => (0..1000, 0),
            _ => {
                (1000 * thousands..1000 * thousands + if thousands % 10 == 9 { 1000 } else { SUFFIXES }, 1000)
            }
        };
        // Right-aligned, with zeros where the suffix will go.
        let mut text = [0; MAX_LEN + LANE];
        text[..MAX_LEN - 4].fill(b' ');
        if thousands > 0 {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(thousands).as_bytes();
            text[MAX_LEN - 4 - digits.len()..MAX_LEN - 4].copy_from_slice(digits);
        }
        let (prefix, in_vector) = (&mut self.latest, len.min(LANE));
        let suffix = (((entry + 1) * LANE - in_vector) as u16)
            .wrapping_sub((steps.start as u16).wrapping_mul(LANE as u16));
        prefix.bytes.copy_from_slice(&text[MAX_LEN - in_vector..][..LANE]);
        prefix.spill.copy_from_slice(&text[MAX_LEN - len..][..MAX_LEN - LANE]);
        (prefix.steps, prefix.suffix, prefix.len) = (steps, suffix, len as u8);
    }

    /// Writes one row of each stamp, all of which `prefix` serves, and returns the length.
    #[inline(always)]
    pub(super) fn write_stamps(
        &self,
        prefix: &Prefix,
        stamps: &[StampCopy],
        row: usize,
        out: &mut [u8],
    ) -> usize {
        let out = out.first_chunk_mut().expect("`room_for` leaves room for a span");
        if usize::from(prefix.len) > LANE {
            write_stamps::<true>(&self.suffixes, prefix, stamps, row, out)
        } else {
            write_stamps::<false>(&self.suffixes, prefix, stamps, row, out)
        }
    }

    /// Writes one step, and returns its length.
    #[inline]
    pub(super) fn write_one(&mut self, step: u64, out: &mut [u8]) -> usize {
        if !self.latest.steps.contains(&step) {
            self.set_prefix(step);
        }
        write::<true, 1>(&self.suffixes, &self.latest, step, &[0], out)
    }
}

// Here and in `write`, the remainders change no value. They let the compiler drop every bounds test.
#[inline(always)]
fn write_stamps<const SPILLS: bool>(
    suffixes: &Table,
    prefix: &Prefix,
    stamps: &[StampCopy],
    row: usize,
    out: &mut [u8; SPAN_ROOM],
) -> usize {
    let mut len = 0;
    for stamp in stamps {
        len += write::<SPILLS, 5>(
            suffixes,
            prefix,
            stamp.first,
            &stamp.steps.as_chunks().0[row % 5],
            &mut out[len % SPAN_BYTES..],
        );
    }
    len
}

/// Writes the steps that lie `offsets` past `first`. Every store overshoots, and the next one mends it.
#[inline(always)]
fn write<const SPILLS: bool, const N: usize>(
    suffixes: &Table,
    prefix: &Prefix,
    first: u64,
    offsets: &[u8; N],
    out: &mut [u8],
) -> usize {
    let (len, out) = (usize::from(prefix.len) % 32, &mut out[..N * STEP_ROOM]);
    let suffix = usize::from(prefix.suffix).wrapping_add((first as usize).wrapping_mul(LANE)) % TABLE_BYTES;
    let suffixes = suffixes[suffix..suffix + REACH * LANE].as_chunks::<LANE>().0;
    let (bytes, spill_len) =
        (u8x16::from_array(prefix.bytes), if SPILLS { len.saturating_sub(LANE) } else { 0 });
    for (place, &offset) in offsets.iter().enumerate() {
        let text = &mut out[place * len..][..STEP_ROOM];
        if SPILLS {
            text[..prefix.spill.len()].copy_from_slice(&prefix.spill);
        }
        let suffix = u8x16::from_array(suffixes[usize::from(offset)]);
        text[spill_len..][..LANE].copy_from_slice(&(bytes + suffix).to_array());
    }
    N * len
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_formatter_around_every_power_of_ten() {
        for (power, padded) in (0..=18).flat_map(|power| [(power, false), (power, true)]) {
            let last = 10_u64.pow(power);
            let mut numerals = Numerals::new(last, b',', padded);
            let width = if padded { digits(last) } else { 0 };
            let near = |round: u64| round.saturating_sub(30).max(1)..=last.min(round + 30);
            for first in
                (0..=power).flat_map(|lower| near(10_u64.pow(lower)).chain(near(2 * 10_u64.pow(lower))))
            {
                let mut out = [0; SPAN_ROOM];
                let len = numerals.write_one(first, &mut out);
                assert_eq!(&out[..len], format!("{first:width$},").as_bytes());

                let stamp = Stamp { first, steps: &std::array::from_fn(|cell| cell as u8 % 5 * 6) };
                if let Some(prefix) = numerals.prefix_for(&stamp).filter(|_| first + 24 <= last).cloned() {
                    let len = numerals.write_stamps(&prefix, &[StampCopy::from(&stamp)], 2, &mut out);
                    assert_eq!(
                        &out[..len],
                        [0, 6, 12, 18, 24]
                            .map(|step| format!("{:width$},", first + step))
                            .concat()
                            .as_bytes()
                    );
                }
            }
        }
    }
}
