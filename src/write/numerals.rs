//! Turns a step into decimal text with one vector addition and one store.
//!
//! A step's text is the sum, byte by byte, of two parts. The *prefix* is the text of the multiple
//! of 1,000 at or below the step, and is cached. The *suffix* is the remainder, whose digits come
//! from a table as the values 0 to 9.
//!
//! ```text
//! prefix " 4171000 "
//! suffix  000010070     for 1007
//! text   " 4172007 "
//! ```
//!
//! As the example shows, a suffix may run on past 999, and then adds 1 to the last digit of the
//! thousands. So one prefix serves every step of a tile, unless that digit is a 9 and would carry.
//!
//! Each store writes a whole vector, however short the text is. The next text overwrites the
//! excess, so the output needs some room past its end.

use wide::u8x16;

use crate::support::wording::digits;

/// The number of bytes in a 128-bit vector.
pub(super) const LANE: usize = 16;

/// The length of the longest text of a step: 19 digits and a separator.
const MAX_LEN: usize = 20;

/// The most bytes by which a step's text can be longer than a 16-byte vector. Those leading bytes
/// are kept apart, and are called the text's *spill*.
const MAX_SPILL: usize = MAX_LEN - LANE;

/// A power of two that is greater than the length of any step's text. Taking a length modulo this
/// changes nothing, and lets the compiler drop bounds checks.
const LEN_BOUND: usize = 32;

/// A power of two that is greater than any remainder of a division by 1,000. Taking such a
/// remainder modulo this changes nothing, and lets the compiler drop bounds checks.
const REMAINDER_BOUND: usize = 1024;

/// The bytes of output that must be free for writing one step as text, including the excess that a
/// vector store writes past its end.
pub(super) const STEP_ROOM: usize = LEN_BOUND + LANE;

/// A bound on how far the steps of one tile lie past its first, since each such offset is a byte.
/// The tables that turn steps into text have this many spare entries.
const OFFSET_BOUND: usize = 256;

/// The number of digits in a step's *suffix*, which is how far the step lies past a cached multiple
/// of 1,000. It is four and not three because a tile's steps may run on past the next multiple, as
/// with the suffix 1007.
pub(super) const SUFFIX_DIGITS: usize = 4;

/// The most *prefixes*, the texts of multiples of 1,000, that are cached for spelling steps. A row
/// of a spiral has a different prefix in each block, and the next row mostly needs the same ones
/// again.
const MAX_CACHED_PREFIXES: u64 = 1 << 12;

/// Sixteen ASCII spaces as one integer, for padding the text of a step or a hole.
const SPACES: u128 = u128::from_ne_bytes([b' '; LANE]);

/// A 16-byte vector for each *suffix* from 0 up, which is added to the text of a multiple of 1,000
/// to spell a later step. It ends with the suffix's digits, as the values 0 to 9, and a zero in the
/// separator's place. Its other bytes are zeros. There are spare vectors at the end, so that the
/// compiler can see that [`write()`] stays within the table.
static SUFFIXES: [u8; (REMAINDER_BOUND + 1 + OFFSET_BOUND) * LANE] = {
    let mut bytes = [0; _];
    let mut suffix = 0;
    while suffix < 1000 + OFFSET_BOUND {
        let first_digit = (suffix + 1) * LANE - 1 - SUFFIX_DIGITS;
        bytes[first_digit] = (suffix / 1000) as u8;
        bytes[first_digit + 1] = (suffix / 100 % 10) as u8;
        bytes[first_digit + 2] = (suffix / 10 % 10) as u8;
        bytes[first_digit + 3] = (suffix % 10) as u8;
        suffix += 1;
    }
    bytes
};

/// A table for spelling a number three digits at a time. Each entry is a zero byte and then three
/// ASCII characters. Entry `n` is `n` with leading spaces, as at the start of a number, and entry
/// `1000 + n` is `n` with leading zeros.
static TRIPLES: [[u8; 4]; 2000] = {
    const fn digit(number: usize, power: usize) -> u8 {
        if number < power {
            b' '
        } else {
            b'0' + (number / power % 10) as u8
        }
    }
    let mut triples = [[0; 4]; _];
    let mut number = 0;
    while number < triples.len() {
        triples[number] = [0, digit(number, 100), digit(number, 10), digit(number, 1)];
        number += 1;
    }
    triples
};

/// The number of bits in three characters, when a step's text is packed into an integer with one
/// byte for each character.
const TRIPLE_BITS: u32 = 24;

/// The characters of one number: any padding, its digits and a separator. The length is kept
/// elsewhere, and the bytes past it have no meaning.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Text {
    /// The whole text if it fits, and otherwise its last [`LANE`] bytes.
    pub(super) vector: [u8; LANE],
    /// The first bytes of a text that is too long for `vector`.
    spill: [u8; MAX_SPILL],
}

/// The bytes in the text of a step on a grid of 100 to 999 cells: three digits and a separator.
pub(super) const WORD_LEN: usize = 4;

/// The text of each step, for writing a grid of 100 to 999 cells, where all are [`WORD_LEN`] bytes
/// long. The table has spare entries, so that a look-up needs no bounds check.
pub(super) struct Words([[u8; WORD_LEN]; REMAINDER_BOUND + OFFSET_BOUND]);

impl Words {
    /// The text of the step `first + offset`.
    #[inline]
    pub(super) fn get(&self, first: u64, offset: u8) -> [u8; WORD_LEN] {
        self.0[first as usize % REMAINDER_BOUND + usize::from(offset)]
    }
}

/// The cached text of a multiple of 1,000. A later step is spelled by adding to it, byte by byte,
/// the digits of the step's *suffix*, which is how far the step lies past that multiple.
#[derive(Clone, Copy, Default)]
pub(super) struct Prefix {
    /// The multiple, divided by 1,000.
    thousands: u64,
    pub(super) text: Text,
    /// The number of bytes in `text`.
    pub(super) len: u8,
    /// The least suffix that cannot be added to `text`.
    pub(super) suffix_limit: u16,
}

/// Whether the text of a short number is padded with spaces to the width of the longest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Padding {
    None,
    /// Spaces go before the digits, so that columns line up.
    Spaces,
}

/// How a text format writes one cell: its padding, the separator after it, and the word for a hole.
#[derive(Clone, Copy)]
pub(super) struct Notation {
    pub(super) padding: Padding,
    /// The byte that follows each cell.
    pub(super) separator: u8,
    /// The text, of up to four bytes, that is written for step 0, which stands for a hole.
    pub(super) hole: &'static [u8],
}

/// Writes steps as decimal text in one [`Notation`]. It caches the texts of multiples of 1,000,
/// called *prefixes*, and spells a step by adding its last digits to one of those.
pub(super) struct Numerals {
    /// The width to which steps are right-aligned, or 0 for no padding.
    width: usize,
    /// The most bytes in the text of a step or a hole, with its separator.
    longest: usize,
    separator: u8,
    /// The text and length of a hole, at index 0, and of each step under 1,000. These steps have
    /// no prefix.
    small: Vec<(Text, u8)>,
    /// A cache whose length is a power of two. The low bits of a prefix's thousands are its slot.
    prefixes: Vec<Prefix>,
}

impl Numerals {
    /// Prepares to write steps up to `last_step`. `expected_steps` is about how many different
    /// steps will be written, and only sizes the cache.
    pub(super) fn new(last_step: u64, expected_steps: u64, notation: Notation) -> Self {
        let width = match notation.padding {
            Padding::Spaces => digits(last_step),
            Padding::None => 0,
        };
        let expected_prefixes = last_step.min(expected_steps) / 1000 + 1;
        let slots = expected_prefixes
            .next_power_of_two()
            .min(MAX_CACHED_PREFIXES);
        let mut numerals = Self {
            width,
            longest: digits(last_step).max(notation.hole.len()) + 1,
            separator: notation.separator,
            small: Vec::new(),
            prefixes: vec![Prefix::default(); slots as usize],
        };
        let hole = numerals.spell_hole(notation.hole);
        let small_steps = (1..=last_step.min(999)).map(|step| numerals.spell(step));
        numerals.small = [hole].into_iter().chain(small_steps).collect();
        numerals
    }

    /// The most bytes in the text of a step or a hole, with its separator.
    #[inline]
    pub(super) fn longest(&self) -> usize {
        self.longest
    }

    /// The text that is written for a cell that is a hole, and that text's length. It is `word`,
    /// such as `x`, with padding and a separator.
    fn spell_hole(&self, word: &[u8]) -> (Text, u8) {
        let mut characters = SPACES;
        for &byte in word {
            characters = characters << 8 | u128::from(byte);
        }
        let last_three = (characters % (1 << TRIPLE_BITS)) as u32;
        let leading_spaces = SPACES << (u128::BITS - TRIPLE_BITS);
        let earlier = leading_spaces | characters >> TRIPLE_BITS;
        self.assemble(earlier, last_three, word.len())
    }

    /// The text of `step` and that text's length, worked out three digits at a time without the
    /// cache.
    #[inline]
    fn spell(&self, step: u64) -> (Text, u8) {
        let mut earlier = SPACES;
        let mut rest = step / 1000;
        let mut shift = 0;
        while rest > 0 {
            // An ASCII digit has every bit that a space has, so `|` replaces the space.
            earlier |= u128::from(last_triple(rest)) << shift;
            rest /= 1000;
            shift += TRIPLE_BITS;
        }
        self.assemble(earlier, last_triple(step), digits(step))
    }

    /// Packs a step's digits or a hole's word, of `word_len` characters, and the separator into a
    /// [`Text`], and returns that with its length. `last_three` holds the last three characters,
    /// and `earlier` holds the rest after spaces. In both integers the last character is the lowest
    /// byte.
    #[inline]
    fn assemble(&self, earlier: u128, last_three: u32, word_len: usize) -> (Text, u8) {
        let len = word_len.max(self.width) + 1;
        let ending = last_three << 8 | u32::from(self.separator);
        let right_aligned = earlier << u32::BITS | u128::from(ending);
        let vector = right_aligned << (8 * LANE.saturating_sub(len));
        // These are the four bytes that were shifted out to make room for the ending.
        let overflow = (earlier >> (u128::BITS - u32::BITS)) as u32;
        let spill = overflow.unbounded_shl(8 * (MAX_LEN - len) as u32);
        let text = Text {
            vector: vector.to_be_bytes(),
            spill: spill.to_be_bytes(),
        };
        (text, len as u8)
    }

    /// Splits `step` into its *prefix*, the cached text of the multiple of 1,000 at or below it,
    /// and its *suffix*, the remainder. For a step under 1,000 the prefix has a `suffix_limit` of
    /// 0, which tells the caller to spell the step another way.
    #[inline]
    pub(super) fn split(&mut self, step: u64) -> (&Prefix, u16) {
        let thousands = step / 1000;
        let slot = thousands as usize & (self.prefixes.len() - 1);
        if self.prefixes[slot].thousands != thousands {
            self.cache_prefix(slot, thousands);
        }
        let suffix = (step - 1000 * thousands) as u16;
        (&self.prefixes[slot], suffix)
    }

    /// Works out the text of the step `1000 * thousands`, and stores it in `slot` of the cache of
    /// prefixes.
    #[inline(never)]
    fn cache_prefix(&mut self, slot: usize, thousands: u64) {
        let (text, len) = self.spell(1000 * thousands);
        let suffix_limit = if thousands == 0 {
            0
        } else if thousands % 10 == 9 {
            // Adding 1 to this digit would need a carry.
            1000
        } else {
            1000 + OFFSET_BOUND as u16
        };
        self.prefixes[slot] = Prefix {
            thousands,
            text,
            len,
            suffix_limit,
        };
    }

    /// A table of the four-byte text of every step, for a grid of 100 to 999 cells, where all steps
    /// are padded to three digits. It is `None` for any other size or format.
    pub(super) fn words(&self) -> Option<Box<Words>> {
        if self.width + 1 != WORD_LEN {
            return None;
        }
        let word = |step: usize| match self.small.get(step) {
            Some((text, _)) => *text.vector.first_chunk().expect("a vector holds a word"),
            None => [0; WORD_LEN],
        };
        Some(Box::new(Words(std::array::from_fn(word))))
    }

    /// Writes the texts of `steps` at the start of `out`, and returns their total length. `out`
    /// must have [`STEP_ROOM`] bytes from the start of the last text.
    #[inline]
    pub(super) fn write(&mut self, steps: &[u64], out: &mut [u8]) -> usize {
        if self.longest > LANE {
            self.write_as::<WITH_SPILL, LOAD_EACH_LEN>(steps, out)
        } else if self.width == 0 {
            self.write_as::<NO_SPILL, LOAD_EACH_LEN>(steps, out)
        } else {
            self.write_as::<NO_SPILL, ONE_LEN>(steps, out)
        }
    }

    /// Writes `steps` as text: the loop of [`Self::write`], compiled once for each case. `SPILLS`
    /// says that a text may be longer than a 16-byte vector. `HAS_ONE_LEN` says that every text is
    /// padded to the same length: the processor runs much further ahead if it need not load a text
    /// to know where the next goes.
    #[inline]
    fn write_as<const SPILLS: bool, const HAS_ONE_LEN: bool>(
        &mut self,
        steps: &[u64],
        out: &mut [u8],
    ) -> usize {
        let padded_len = self.width as u8 + 1;
        let mut written = 0;
        for &step in steps {
            let (text, own_len, suffix) = match self.small.get(step.min(1000) as usize) {
                Some((text, len)) => (text, *len, 0),
                None => {
                    let (prefix, suffix) = self.split(step);
                    (&prefix.text, prefix.len, suffix)
                }
            };
            let len = if HAS_ONE_LEN { padded_len } else { own_len };
            write::<SPILLS, 1>(text, len, suffix, &[0], &mut out[written..]);
            written += usize::from(len);
        }
        written
    }
}

/// The value of the const parameter `SPILLS` where a step's text may be longer than 16 bytes.
pub(super) const WITH_SPILL: bool = true;
/// The value of the const parameter `SPILLS` where every step's text fits in a 16-byte vector.
pub(super) const NO_SPILL: bool = false;

/// The value of the const parameter `HAS_ONE_LEN` where every step's text is padded to one length.
const ONE_LEN: bool = true;
/// The value of the const parameter `HAS_ONE_LEN` for when the texts of steps are not known to
/// share one length, so that each one's length is looked up.
const LOAD_EACH_LEN: bool = false;

/// The ASCII of the last three digits of `number`, with the last digit in the lowest byte. A number
/// of fewer digits has spaces before it.
#[inline]
fn last_triple(number: u64) -> u32 {
    let index = if number < 1000 {
        number
    } else {
        1000 + number % 1000
    };
    u32::from_be_bytes(TRIPLES[index as usize])
}

/// Writes the texts of `N` steps, of `len` bytes each, end to end at the start of `out`. `prefix`
/// is the text of a multiple of 1,000, and step `i` is that multiple plus `suffix` plus
/// `offsets[i]`. `SPILLS` must be true if `len` is more than 16.
#[inline]
pub(super) fn write<const SPILLS: bool, const N: usize>(
    prefix: &Text,
    len: u8,
    suffix: u16,
    offsets: &[u8; N],
    out: &mut [u8],
) {
    // Each `%` and `min` here changes no value. They let the compiler drop its bounds checks.
    let len = usize::from(len) % LEN_BOUND;
    let out = &mut out[..N * STEP_ROOM];
    let spill_len = if SPILLS {
        len.saturating_sub(LANE).min(MAX_SPILL)
    } else {
        0
    };
    // Starting to read partway into an entry moves its digits left, to where the text ends.
    let start = usize::from(suffix) % REMAINDER_BOUND * LANE + LANE.saturating_sub(len);
    let (suffixes, _) = SUFFIXES[start..start + OFFSET_BOUND * LANE].as_chunks::<LANE>();
    let prefix_vector = u8x16::from_array(prefix.vector);
    for (index, &offset) in offsets.iter().enumerate() {
        let room = &mut out[index * len..][..STEP_ROOM];
        if SPILLS {
            room[..MAX_SPILL].copy_from_slice(&prefix.spill);
        }
        let suffix_vector = u8x16::from_array(suffixes[usize::from(offset)]);
        let text = prefix_vector + suffix_vector;
        room[spill_len..][..LANE].copy_from_slice(&text.to_array());
    }
}
