//! Works out the suffixes of five steps at once, and prints them with two 32-byte stores.
//!
//! Bytes can be shuffled only within each 16-byte lane, and a lane holds four suffixes. So the first lane of each
//! store draws on the first four, and the second on the last four. The second store ends where the text does.

use std::arch::x86_64::__m256i;
use std::ops::RangeInclusive;

use pulp::cast;
use pulp::x86::V3;

use super::{GROUP, Prepared, Row};
use crate::write::numerals::LANE;

/// Five longer texts would not fit two vectors, and no step under 1,000 is printed here.
pub(super) const LENS: RangeInclusive<u8> = 5..=12;

/// A shuffle gives 0 for any place from this one up.
const NONE: u8 = 0x80;

/// Widens the first four steps, and then the last four, to 32 bits.
const WIDEN: [u32; 8] = {
    let first = u32::from_le_bytes([0, NONE, NONE, NONE]);
    [
        first,
        first + 1,
        first + 2,
        first + 3,
        first + 1,
        first + 2,
        first + 3,
        first + 4,
    ]
};

/// Where each byte of the text comes from.
#[derive(Clone, Copy)]
struct Shuffles {
    of_prefix: [u8; 4 * LANE],
    of_suffixes: [u8; 4 * LANE],
}

/// Where the second store begins.
const fn second_store(len: usize) -> usize {
    (GROUP * len).saturating_sub(2 * LANE)
}

/// By the length of a text.
static SHUFFLES: [Shuffles; 13] = {
    let mut all = [Shuffles {
        of_prefix: [NONE; _],
        of_suffixes: [NONE; _],
    }; _];
    let mut index = 5 * 64;
    while index < 13 * 64 {
        let (len, byte) = (index / 64, index % 64);
        let at = byte % 32 + byte / 32 * second_store(len);
        let (cell_in_lane, place) = (at / len - byte / LANE % 2, at % len);
        all[len].of_prefix[byte] = place as u8;
        // A text ends in the four digits of its suffix, and then the separator.
        if place + 5 >= len && place + 1 < len {
            all[len].of_suffixes[byte] = (4 * cell_in_lane + len - 2 - place) as u8;
        }
        index += 1;
    }
    all
};

/// The four digits of each suffix, the last first. Each division is a multiplication that is exact for these numbers.
#[inline(always)]
fn digits(simd: V3, suffixes: __m256i) -> __m256i {
    let avx2 = simd.avx2;
    let hundreds =
        avx2._mm256_srli_epi16::<3>(avx2._mm256_mulhi_epu16(suffixes, cast([5243_u16; 16])));
    // Each step takes the higher part out of the lower half, and puts it in the upper half.
    let pairs = avx2._mm256_add_epi32(
        suffixes,
        avx2._mm256_mullo_epi32(hundreds, cast([65_536 - 100_u32; 8])),
    );
    let tens = avx2._mm256_mulhi_epu16(pairs, cast([6554_u16; 16]));
    avx2._mm256_add_epi16(
        pairs,
        avx2._mm256_mullo_epi16(tens, cast([256 - 10_u16; 16])),
    )
}

pub(super) fn print(simd: V3, row: Row, prepared: &[Prepared<'_>], out: &mut [u8]) -> usize {
    let shuffles = &SHUFFLES[usize::from(row.len)];
    simd.vectorize(
        #[inline(always)]
        move || {
            let (avx, avx2, second) = (simd.avx, simd.avx2, second_store(row.len.into()).min(32));
            let of_prefix: [__m256i; 2] = cast(shuffles.of_prefix);
            let of_suffixes: [__m256i; 2] = cast(shuffles.of_suffixes);
            row.in_groups(
                prepared,
                out,
                #[inline(always)]
                |tile, steps, out| {
                    let prefix = avx2._mm256_broadcastsi128_si256(cast(tile.prefix.vector));
                    let steps = avx2._mm256_shuffle_epi8(
                        avx._mm256_set1_epi64x(i64::from_le_bytes(steps)),
                        cast(WIDEN),
                    );
                    let all = digits(
                        simd,
                        avx2._mm256_add_epi32(steps, avx._mm256_set1_epi32(tile.suffix as i32)),
                    );
                    for (half, at) in [0, second].into_iter().enumerate() {
                        let text: [u8; 32] = cast(avx2._mm256_add_epi8(
                            avx2._mm256_shuffle_epi8(prefix, of_prefix[half]),
                            avx2._mm256_shuffle_epi8(all, of_suffixes[half]),
                        ));
                        out[at..at + 32].copy_from_slice(&text);
                    }
                },
            )
        },
    )
}
