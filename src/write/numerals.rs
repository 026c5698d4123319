//! Formats steps without dividing for each digit.
//!
//! A step's text is a *head* (padding and the leading digits) and a *tail* (the last four digits
//! and the separator). Tails come from a table, and a head serves 10,000 steps in a row.

use crate::words::digits;

/// The most bytes that writing one step touches.
pub(super) const STEP_ROOM: usize = 24;

const TAILS: u64 = 10_000;

/// A tail is looked up by a byte, from any entry on.
const TABLE_SLACK: usize = 256;

/// How to write a run of steps that share a head and a length.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    head: [u8; 16],
    head_len: u8,
    len: u8,
    /// The table entry of the run's first step.
    tail: u16,
}

pub(super) struct Numerals {
    /// Steps are right-aligned to this; 0 for no padding.
    width: usize,
    /// Steps under 10,000 as they stand, then all four-digit tails with their leading zeros.
    tails: Vec<[u8; 8]>,
    /// The latest head, and the leading digits that it spells.
    pattern: Pattern,
    high: u64,
}

impl Numerals {
    pub(super) fn new(last_step: u64, separator: u8, padded: bool) -> Self {
        let width = if padded { digits(last_step) } else { 0 };
        let tail = |low: u64, len: usize, fill: u8| {
            let mut bytes = [separator; 8];
            let mut rest = low;
            for (place, byte) in bytes[..len].iter_mut().rev().enumerate() {
                *byte = if rest > 0 || place == 0 { b'0' + (rest % 10) as u8 } else { fill };
                rest /= 10;
            }
            bytes
        };
        let small =
            (0..TAILS.min(last_step + 1)).map(|step| tail(step, digits(step).max(width.min(4)), b' '));
        let large = (0..if last_step < TAILS { 0 } else { TAILS }).map(|low| tail(low, 4, b'0'));
        let tails = small.chain(large).chain([[0; 8]; TABLE_SLACK]).collect();
        let pattern = Pattern { head: [0; 16], head_len: 0, len: 0, tail: 0 };
        Self { width, tails, pattern, high: u64::MAX }
    }

    /// The pattern for `count` steps from `first`, unless they differ in head or length.
    #[inline]
    pub(super) fn pattern(&mut self, first: u64, count: u64) -> Option<Pattern> {
        let (high, low) = (first / TAILS, first % TAILS);
        if high != self.high {
            self.set_head(high);
        }
        let last = low + count - 1;
        if high > 0 {
            return (last < TAILS).then_some(Pattern { tail: (TAILS + low) as u16, ..self.pattern });
        }
        let len = |step: u64| digits(step).max(self.width) as u8 + 1;
        (last < TAILS && len(low) == len(last)).then_some(Pattern {
            tail: low as u16,
            len: len(low),
            ..self.pattern
        })
    }

    #[cold]
    fn set_head(&mut self, high: u64) {
        let mut formatter = itoa::Buffer::new();
        let text = if high == 0 { "" } else { formatter.format(high) };
        let head_len = text.len().max(self.width.saturating_sub(4));
        let mut head = [b' '; 16];
        head[head_len - text.len()..head_len].copy_from_slice(text.as_bytes());
        self.pattern = Pattern { head, head_len: head_len as u8, len: head_len as u8 + 5, tail: 0 };
        self.high = high;
    }

    /// Writes the steps that lie `offsets` past the pattern's first, and returns their length.
    ///
    /// `out` needs [`STEP_ROOM`] bytes for each. Every store overshoots, and the next one mends it.
    #[inline]
    pub(super) fn write<const N: usize>(&self, pattern: &Pattern, offsets: [u8; N], out: &mut [u8]) -> usize {
        // Clamping changes no value, and lets the compiler drop the bounds tests below.
        let (head_len, len) =
            (usize::from(pattern.head_len).min(16), usize::from(pattern.len).min(STEP_ROOM));
        let out = &mut out[..N * STEP_ROOM];
        let tails = &self.tails[pattern.tail.into()..][..TABLE_SLACK];
        for (place, offset) in offsets.into_iter().enumerate() {
            let text = &mut out[place * len..][..STEP_ROOM];
            text[..16].copy_from_slice(&pattern.head);
            text[head_len..][..8].copy_from_slice(&tails[usize::from(offset)]);
        }
        N * len
    }

    /// Writes one step, and returns its length.
    #[inline]
    pub(super) fn write_one(&mut self, step: u64, out: &mut [u8]) -> usize {
        self.pattern(step, 1).map_or(0, |pattern| self.write(&pattern, [0], out))
    }
}
