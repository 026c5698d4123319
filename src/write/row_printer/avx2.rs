//! Looks up all of a stamp's suffixes at once, and prints a row of it with two 32-byte stores.
//!
//! Bytes can be shuffled only within each 16-byte lane, and a lane holds four suffixes. So the first lane of a
//! row takes its first four, and the other lanes take its last four.

use std::arch::x86_64::__m256i;
use std::ops::RangeInclusive;

use pulp::cast;
use pulp::x86::V3;

use super::PreparedTiles;
use crate::compose::Stamp;
use crate::write::numerals::{DigitLayout, ENTRIES, LANE, Numerals, Prefix, suffix};

/// Five longer texts would not fit two vectors, and five shorter ones would share a lane.
pub(super) const LENS: RangeInclusive<u8> = 4..=12;

/// A shuffle gives 0 for any place from this one up.
const NONE: u8 = 0x80;

/// The first byte of each entry's suffix, then the second, and so on.
static PLANES: [[u8; ENTRIES + 2 * LANE]; 4] = {
    let (mut planes, mut index) = ([[0; _]; _], 0);
    while index < 4 * ENTRIES {
        planes[index % 4][index / 4] = suffix(index / 4)[index % 4];
        index += 1;
    }
    planes
};

/// Where each byte of a row comes from.
#[derive(Clone, Copy)]
struct Shuffles {
    of_prefix: [u8; 4 * LANE],
    of_suffixes: [u8; 4 * LANE],
}

/// By the length of a text.
static SHUFFLES: [Shuffles; 13] = {
    let mut all = [Shuffles { of_prefix: [NONE; _], of_suffixes: [NONE; _] }; _];
    let mut index = 4 * 64;
    while index < 13 * 64 {
        let (len, at) = (index / 64, index % 64);
        let (cell_in_lane, place) = (at / len - (at >= LANE) as usize, at % len);
        all[len].of_prefix[at] = place as u8;
        // A text ends in the four bytes of its suffix, and then the separator.
        if place + 5 >= len && place + 1 < len {
            all[len].of_suffixes[at] = (4 * cell_in_lane + place + 5 - len) as u8;
        }
        index += 1;
    }
    all
};

#[repr(C, align(32))]
pub(super) struct PreparedTile {
    /// Four bytes for each cell, and some to spare.
    suffixes: [u8; 7 * LANE],
    prefix: [u8; LANE],
}

impl PreparedTile {
    #[inline(always)]
    fn new(simd: V3, stamp: &Stamp<'_>, prefix: &Prefix) -> Self {
        let (avx2, entry) = (simd.avx2, usize::from(prefix.entry(stamp.first)) % ENTRIES);
        // The unpacking below cannot cross lanes, so the steps are first put where it needs them.
        let steps = avx2._mm256_permutevar8x32_epi32(cast(*stamp.steps), cast([0, 2, 4, 6, 1, 3, 5, 7]));
        // Each step finds its byte in one of two lanes, and 0 in the other.
        let early = avx2._mm256_add_epi8(steps, cast([NONE - LANE as u8; 32]));
        let late = avx2._mm256_sub_epi8(steps, cast([LANE as u8; 32]));
        let [carries, hundreds, tens, units] = PLANES.each_ref().map(
            #[inline(always)]
            |plane| {
                let from_early = avx2._mm256_shuffle_epi8(in_both_lanes(simd, &plane[entry..]), early);
                let from_late = avx2._mm256_shuffle_epi8(in_both_lanes(simd, &plane[entry + LANE..]), late);
                avx2._mm256_or_si256(from_early, from_late)
            },
        );
        let (a, b) = (avx2._mm256_unpacklo_epi8(carries, hundreds), avx2._mm256_unpacklo_epi8(tens, units));
        let (c, d) = (avx2._mm256_unpackhi_epi8(carries, hundreds), avx2._mm256_unpackhi_epi8(tens, units));
        let suffixes: [u8; 8 * LANE] = cast([
            avx2._mm256_unpacklo_epi16(a, b),
            avx2._mm256_unpackhi_epi16(a, b),
            avx2._mm256_unpacklo_epi16(c, d),
            avx2._mm256_unpackhi_epi16(c, d),
        ]);
        Self { suffixes: *suffixes.first_chunk().expect("eight lanes hold seven"), prefix: prefix.bytes }
    }
}

#[inline(always)]
fn in_both_lanes(simd: V3, bytes: &[u8]) -> __m256i {
    simd.avx2._mm256_broadcastsi128_si256(cast::<[u8; LANE], _>(*bytes.first_chunk().expect("a whole lane")))
}

pub(super) fn add(
    simd: V3,
    prepared: &mut Vec<PreparedTile>,
    layout: DigitLayout,
    stamps: &[Stamp<'_>],
    numerals: &mut Numerals,
) -> PreparedTiles {
    simd.vectorize(
        #[inline(always)]
        move || {
            super::add(
                prepared,
                layout,
                stamps,
                numerals,
                #[inline(always)]
                |stamp, prefix| PreparedTile::new(simd, stamp, prefix),
            )
        },
    )
}

pub(super) fn print(simd: V3, len: u8, prepared: &[PreparedTile], row: usize, out: &mut [u8]) -> usize {
    let (shuffles, stride, first) = (&SHUFFLES[usize::from(len)], 5 * usize::from(len), row % 5 * 20);
    simd.vectorize(
        #[inline(always)]
        move || {
            let (avx2, first, mut at) = (simd.avx2, first.min(80), 0);
            let of_prefix: [__m256i; 2] = cast(shuffles.of_prefix);
            let of_suffixes: [__m256i; 2] = cast(shuffles.of_suffixes);
            for tile in prepared {
                let prefix = in_both_lanes(simd, &tile.prefix);
                let first_four = in_both_lanes(simd, &tile.suffixes[first..]);
                let last_four = in_both_lanes(simd, &tile.suffixes[first + 4..]);
                let suffixes = [avx2._mm256_blend_epi32::<0xf0>(first_four, last_four), last_four];
                for (half, text) in out[at..][..4 * LANE].as_chunks_mut::<32>().0.iter_mut().enumerate() {
                    *text = cast(avx2._mm256_add_epi8(
                        avx2._mm256_shuffle_epi8(prefix, of_prefix[half]),
                        avx2._mm256_shuffle_epi8(suffixes[half], of_suffixes[half]),
                    ));
                }
                at += stride;
            }
            at
        },
    )
}
