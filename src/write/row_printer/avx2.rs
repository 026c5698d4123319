//! The row printer for AVX2, which prints five cells with two 32-byte stores. It stays beside
//! `portable.rs` because that takes five stores. It saves an eighth of the time of writing
//! 10,000 x 10,000 as text.
//!
//! The digits of all five suffixes are worked out in one vector. Then each store is the sum of two
//! byte shuffles: one repeats the prefix, and the other moves each suffix's digits into place.
//!
//! AVX2 shuffles bytes only within each 16-byte lane, and a lane holds four suffixes. So the first
//! lane holds those of cells 0 to 3, and the second those of cells 1 to 4. The two stores overlap,
//! so that the second ends where the text does. With texts of 8 bytes:
//!
//! ```text
//! text            | cell 0 | cell 1 | cell 2 | cell 3 | cell 4 |
//! first store     |   first lane    |   second lane   |
//! second store             |   first lane    |   second lane   |
//! ```

use std::arch::x86_64::__m256i;
use std::ops::RangeInclusive;

use pulp::cast;
use pulp::x86::V3;

use super::{GROUP, GroupOffsets, Prepared, TileRow};
use crate::write::numerals::{LANE, SUFFIX_DIGITS};

/// The number of bytes in an AVX2 vector, and so in one store.
const STORE: usize = 2 * LANE;

/// The shortest text of a step that the AVX2 printer takes: that of step 1,000 with its separator.
const MIN_TEXT_LEN: usize = SUFFIX_DIGITS + 1;

/// The longest text of a step that the AVX2 printer takes, since five must fit in two 32-byte
/// stores.
const MAX_TEXT_LEN: usize = 2 * STORE / GROUP;

/// The lengths of a cell's text, with its separator, that the AVX2 printer can print.
pub(super) const TEXT_LENS: RangeInclusive<u8> = MIN_TEXT_LEN as u8..=MAX_TEXT_LEN as u8;

/// The index that makes an AVX2 byte shuffle give 0, in place of a byte of its input.
const ZERO: u8 = 0x80;

/// The AVX2 byte shuffle that widens a tile's own steps for five cells from a byte to 32 bits each.
/// It puts cells 0 to 3 in the first lane, and cells 1 to 4 in the second.
const WIDEN: [u32; 8] = {
    const fn cell(index: u8) -> u32 {
        u32::from_le_bytes([index, ZERO, ZERO, ZERO])
    }
    [
        cell(0),
        cell(1),
        cell(2),
        cell(3),
        cell(1),
        cell(2),
        cell(3),
        cell(4),
    ]
};

/// The AVX2 printer's byte shuffles that lay out the texts of five cells, for one length of text.
/// Each array has an index for every byte of the first 32-byte store, and then of the second.
#[derive(Clone, Copy)]
struct Shuffles {
    /// Which byte of the prefix goes here.
    of_prefix: [u8; 2 * STORE],
    /// Which byte of the suffixes' digits is added to it, or [`ZERO`].
    of_suffixes: [u8; 2 * STORE],
}

impl Shuffles {
    /// AVX2 byte shuffles that give only zeros, from which those that print cells are built.
    const BLANK: Self = Self {
        of_prefix: [ZERO; _],
        of_suffixes: [ZERO; _],
    };

    /// The AVX2 byte shuffles that build the texts of five cells, each `text_len` bytes long, from
    /// the prefix that they share and the digits of their suffixes.
    const fn new(text_len: usize) -> Self {
        let mut shuffles = Self::BLANK;
        let mut byte = 0;
        while byte < 2 * STORE {
            let store_start = byte / STORE * second_store_start(text_len);
            let in_output = store_start + byte % STORE;
            let in_text = in_output % text_len;
            shuffles.of_prefix[byte] = in_text as u8;

            // A text ends in the digits of its suffix, and then the separator.
            let before_separator = text_len - 1 - in_text;
            if 1 <= before_separator && before_separator <= SUFFIX_DIGITS {
                let lane = byte % STORE / LANE;
                let cell_in_lane = in_output / text_len - lane;
                let digit = before_separator - 1;
                shuffles.of_suffixes[byte] = (SUFFIX_DIGITS * cell_in_lane + digit) as u8;
            }
            byte += 1;
        }
        shuffles
    }
}

/// The AVX2 printer writes five texts of `text_len` bytes with two 32-byte stores. This is the
/// offset at which the second begins, so that it ends with the last text. It is 0 if the first
/// store already covers them.
const fn second_store_start(text_len: usize) -> usize {
    (GROUP * text_len).saturating_sub(STORE)
}

/// The AVX2 printer's byte shuffles that lay out five cells, indexed by the length of a cell's
/// text.
static SHUFFLES: [Shuffles; MAX_TEXT_LEN + 1] = {
    let mut all = [Shuffles::BLANK; _];
    let mut text_len = MIN_TEXT_LEN;
    while text_len <= MAX_TEXT_LEN {
        all[text_len] = Shuffles::new(text_len);
        text_len += 1;
    }
    all
};

/// 2^19 / 100, rounded up. Multiplying a number of up to four digits by it and dropping 19 bits
/// divides by 100 exactly.
const HUNDREDTH: u16 = 5243;

/// 2^16 / 10, rounded up. Multiplying a number under 100 by it and dropping 16 bits divides by 10
/// exactly.
const TENTH: u16 = 6554;

/// For the AVX2 printer, replaces each 32-bit number in `suffixes` with its four decimal digits,
/// one to a byte, with the units in the lowest. A *suffix* is how far a step lies past a multiple
/// of 1,000.
#[inline(always)]
fn decimal_digits(simd: V3, suffixes: __m256i) -> __m256i {
    let avx2 = simd.avx2;
    // `mulhi` drops 16 bits, and the shift drops the other three.
    let scaled = avx2._mm256_mulhi_epu16(suffixes, cast([HUNDREDTH; 16]));
    let hundreds = avx2._mm256_srli_epi16::<3>(scaled);
    // One addition takes the hundreds out of the low 16 bits, and puts their count in the high 16.
    let moved_hundreds = avx2._mm256_mullo_epi32(hundreds, cast([(1_u32 << 16) - 100; 8]));
    let pairs = avx2._mm256_add_epi32(suffixes, moved_hundreds);
    // In the same way, the tens of each pair of digits move from its low byte to its high byte.
    let tens = avx2._mm256_mulhi_epu16(pairs, cast([TENTH; 16]));
    let moved_tens = avx2._mm256_mullo_epi16(tens, cast([(1_u16 << 8) - 10; 16]));
    avx2._mm256_add_epi16(pairs, moved_tens)
}

/// The suffixes of five cells of `tile`: how far each one's step lies past the tile's prefix, a
/// multiple of 1,000. `offsets` is the tile's own steps for those cells. The results are 32-bit
/// numbers, in the order that [`WIDEN`] gives.
#[inline(always)]
fn group_suffixes(simd: V3, tile: &Prepared<'_>, offsets: GroupOffsets) -> __m256i {
    let in_both_lanes = simd.avx._mm256_set1_epi64x(i64::from_le_bytes(offsets));
    let widened = simd.avx2._mm256_shuffle_epi8(in_both_lanes, cast(WIDEN));
    let first_suffix = simd.avx._mm256_set1_epi32(tile.suffix as i32);
    simd.avx2._mm256_add_epi32(widened, first_suffix)
}

/// Prints the steps in `row` of each of `tiles` as text at the start of `out`, with AVX2, and
/// returns the total length. The length of each step's text must be in [`TEXT_LENS`].
pub(super) fn print(simd: V3, row: TileRow, tiles: &[Prepared<'_>], out: &mut [u8]) -> usize {
    let shuffles = &SHUFFLES[usize::from(row.text_len)];
    simd.vectorize(
        #[inline(always)]
        move || print_inlined(simd, shuffles, row, tiles, out),
    )
}

/// Prints one row of each of `tiles` as text: the body of [`print()`]. It must be inlined into
/// [`V3::vectorize`], where AVX2 is enabled.
#[inline(always)]
fn print_inlined(
    simd: V3,
    shuffles: &Shuffles,
    row: TileRow,
    tiles: &[Prepared<'_>],
    out: &mut [u8],
) -> usize {
    let avx2 = simd.avx2;
    // The `min` changes no value. It lets the compiler drop a bounds check.
    let second_start = second_store_start(row.text_len.into()).min(STORE);
    let of_prefix: [__m256i; 2] = cast(shuffles.of_prefix);
    let of_suffixes: [__m256i; 2] = cast(shuffles.of_suffixes);
    row.print_in_groups(
        tiles,
        out,
        #[inline(always)]
        |tile, offsets, room| {
            let prefix = avx2._mm256_broadcastsi128_si256(cast(tile.prefix.vector));
            let digits = decimal_digits(simd, group_suffixes(simd, tile, offsets));
            for (store, start) in [0, second_start].into_iter().enumerate() {
                let prefixes = avx2._mm256_shuffle_epi8(prefix, of_prefix[store]);
                let suffixes = avx2._mm256_shuffle_epi8(digits, of_suffixes[store]);
                let text: [u8; STORE] = cast(avx2._mm256_add_epi8(prefixes, suffixes));
                room[start..start + STORE].copy_from_slice(&text);
            }
        },
    )
}
