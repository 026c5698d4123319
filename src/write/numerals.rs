//! Formats a step with one vector add and one store.
//!
//! A step's text is its *head* (padding, and the thousands) plus its *tail* (the last three digits
//! and the separator), added byte by byte. Tails come from a table. It runs on past 999 with a
//! carry into the head's last digit, so one head serves a whole tile unless that digit is a 9.
//!
//! ```text
//! head   " 4171" 0   0   0   0
//! tail    0 ... 1  '0' '0' '7' ' '    entry 1007
//! text   " 4172007 "
//! ```

use std::ops::Range;

use wide::u8x16;

use crate::plan::Stamp;
use crate::wording::digits;

/// The bytes in a vector, and in an entry of the table.
const LANE: usize = 16;

/// The longest text: 19 digits and a separator. What does not fit a vector is its *lead*.
const MAX_LEN: usize = 20;

/// The most bytes that writing one step touches.
pub(super) const STEP_ROOM: usize = MAX_LEN + LANE;

/// A tail is looked up by a byte, from any entry on.
const REACH: usize = 256;

/// Room for every entry, and for the reach from any of them.
const TABLE_BYTES: usize = 1 << 15;
type Table = [u8; TABLE_BYTES + REACH * LANE];

/// A head serves at most 41 stamps, so one row of them fits in this.
const STRETCH_BYTES: usize = 1 << 13;
const STRETCH_ROOM: usize = STRETCH_BYTES + 5 * STEP_ROOM;

/// The steps that share a head, with those of the tile that straddles the next thousand.
const TAILS: u64 = 1025;

/// What a range of steps have in common.
#[derive(Clone, Default)]
pub(super) struct Head {
    steps: Range<u64>,
    bytes: [u8; LANE],
    lead: [u8; MAX_LEN - LANE],
    /// Where step 0's tail would be read, modulo the table, so that it ends where the text does.
    tail: u16,
    len: u8,
}

impl Head {
    #[inline]
    pub(super) fn serves(&self, stamp: &Stamp<'_>) -> bool {
        self.steps.start <= stamp.first && stamp.first + 25 <= self.steps.end
    }
}

/// A stamp with its own copy of the tile, so that writing a row reads memory in order.
pub(super) struct Piece {
    first: u64,
    steps: [u8; 25],
}

impl From<&Stamp<'_>> for Piece {
    #[inline]
    fn from(stamp: &Stamp<'_>) -> Self {
        Self { first: stamp.first, steps: *stamp.steps }
    }
}

pub(super) struct Numerals {
    /// Steps are right-aligned to this; 0 for no padding.
    width: usize,
    longest: usize,
    /// Steps under 1,000 with leading spaces, then tails with leading zeros. Entries are right-aligned.
    tails: Box<Table>,
    latest: Head,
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
        let large = (0..if last_step < 1000 { 0 } else { TAILS }).map(|low| entry(low, b'0'));
        let mut tails: Box<Table> = Box::new([0; _]);
        tails.as_chunks_mut().0.iter_mut().zip(small.chain(large)).for_each(|(slot, entry)| *slot = entry);
        let (width, longest) = (if padded { digits(last_step) } else { 0 }, digits(last_step) + 1);
        Self { width, longest, tails, latest: Head::default() }
    }

    /// The bytes that writing `steps` steps may touch.
    pub(super) fn room_for(&self, steps: usize) -> usize {
        steps * self.longest + STRETCH_ROOM
    }

    /// The head for all of a stamp's steps, if they have one.
    #[inline]
    pub(super) fn head_for(&mut self, stamp: &Stamp<'_>) -> Option<&Head> {
        if !self.latest.serves(stamp) {
            self.set_head(stamp.first);
        }
        self.latest.serves(stamp).then_some(&self.latest)
    }

    #[inline(never)]
    fn set_head(&mut self, step: u64) {
        let (thousands, len) = (step / 1000, digits(step).max(self.width) + 1);
        let (steps, entry) = match (thousands, self.width) {
            (0, 0) => {
                let least = 10_u64.pow(len as u32 - 2);
                (least..10 * least, least as usize)
            }
            (0, _) => (0..1000, 0),
            _ => (1000 * thousands..1000 * thousands + if thousands % 10 == 9 { 1000 } else { TAILS }, 1000),
        };
        // Right-aligned, with zeros where the tail will go.
        let mut text = [0; MAX_LEN + LANE];
        let mut rest = thousands;
        text[..MAX_LEN - 4].fill(b' ');
        for byte in
            text[..MAX_LEN - 4].iter_mut().rev().take(if thousands == 0 { 0 } else { digits(thousands) })
        {
            (*byte, rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        let (head, in_vector) = (&mut self.latest, len.min(LANE));
        let tail = (((entry + 1) * LANE - in_vector) as u16)
            .wrapping_sub((steps.start as u16).wrapping_mul(LANE as u16));
        head.bytes.copy_from_slice(&text[MAX_LEN - in_vector..][..LANE]);
        head.lead.copy_from_slice(&text[MAX_LEN - len..][..MAX_LEN - LANE]);
        (head.steps, head.tail, head.len) = (steps, tail, len as u8);
    }

    /// Writes one row of each stamp, all of which `head` serves, and returns the length.
    #[inline]
    pub(super) fn write_stamps(&self, head: &Head, stamps: &[Piece], row: usize, out: &mut [u8]) -> usize {
        let out = out.first_chunk_mut().expect("`room_for` leaves room for a stretch");
        if usize::from(head.len) > LANE {
            write_stamps::<true>(&self.tails, head, stamps, row, out)
        } else {
            write_stamps::<false>(&self.tails, head, stamps, row, out)
        }
    }

    /// Writes one step, and returns its length.
    #[inline]
    pub(super) fn write_one(&mut self, step: u64, out: &mut [u8]) -> usize {
        if !self.latest.steps.contains(&step) {
            self.set_head(step);
        }
        write::<true, 1>(&self.tails, &self.latest, step, &[0], out)
    }
}

// Here and in `write`, the remainders change no value. They let the compiler drop every bounds test.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn write_stamps<const LEADS: bool>(
    tails: &Table,
    head: &Head,
    stamps: &[Piece],
    row: usize,
    out: &mut [u8; STRETCH_ROOM],
) -> usize {
    let mut len = 0;
    for stamp in stamps {
        len += write::<LEADS, 5>(
            tails,
            head,
            stamp.first,
            &stamp.steps.as_chunks().0[row % 5],
            &mut out[len % STRETCH_BYTES..],
        );
    }
    len
}

/// Writes the steps that lie `offsets` past `first`. Every store overshoots, and the next one mends it.
#[inline(always)]
fn write<const LEADS: bool, const N: usize>(
    tails: &Table,
    head: &Head,
    first: u64,
    offsets: &[u8; N],
    out: &mut [u8],
) -> usize {
    let (len, out) = (usize::from(head.len) % 32, &mut out[..N * STEP_ROOM]);
    let tail = usize::from(head.tail).wrapping_add((first as usize).wrapping_mul(LANE)) % TABLE_BYTES;
    let tails = tails[tail..tail + REACH * LANE].as_chunks::<LANE>().0;
    let (bytes, lead_len) = (u8x16::from_array(head.bytes), if LEADS { len.saturating_sub(LANE) } else { 0 });
    for (place, &offset) in offsets.iter().enumerate() {
        let text = &mut out[place * len..][..STEP_ROOM];
        if LEADS {
            text[..head.lead.len()].copy_from_slice(&head.lead);
        }
        let tail = u8x16::from_array(tails[usize::from(offset)]);
        text[lead_len..][..LANE].copy_from_slice(&(bytes + tail).to_array());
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
                let mut out = [0; STRETCH_ROOM];
                let len = numerals.write_one(first, &mut out);
                assert_eq!(&out[..len], format!("{first:width$},").as_bytes());

                let stamp = Stamp { first, steps: &std::array::from_fn(|cell| cell as u8 % 5 * 6) };
                if let Some(head) = numerals.head_for(&stamp).filter(|_| first + 24 <= last).cloned() {
                    let len = numerals.write_stamps(&head, &[Piece::from(&stamp)], 2, &mut out);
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
