//! Prints a row of a stamp with one 64-byte store.
//!
//! Bytes can be shuffled only within each 16-byte lane. So a lane first takes the suffixes of the four steps
//! that it can overlap, and then spreads their digits.

use std::arch::x86_64::__m512i;
use std::ops::RangeInclusive;

use prefetch_index::prefetch_index;
use pulp::cast;
use pulp::x86::V4;

use super::Plate;
use crate::write::numerals::{ENTRIES, LANE, SUFFIXES};

/// Five longer texts would not fit a vector, and five shorter ones would share a lane.
pub(super) const LENS: RangeInclusive<u8> = 4..=12;

const BYTES_AHEAD: usize = 512;

/// A shuffle gives 0 for this place.
const NONE: u8 = 0x80;

/// Where each byte of a vector comes from, in three shuffles.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Shuffles {
    steps: [u8; 64],
    digits: [u8; 64],
    prefix: [u8; 64],
}

/// By the length of a text.
static SHUFFLES: [Shuffles; 13] = {
    let mut all = [Shuffles { steps: [NONE; 64], digits: [NONE; 64], prefix: [NONE; 64] }; _];
    let mut index = 4 * 64;
    while index < 13 * 64 {
        let (len, at) = (index / 64, index % 64);
        let (first_in_lane, place) = (at / LANE * LANE / len, at % len);
        if at % 4 == 0 {
            all[len].steps[at] = (first_in_lane + at % LANE / 4) as u8;
        }
        if place + 5 >= len && place + 1 < len {
            all[len].digits[at] = (4 * (at / len - first_in_lane) + place + 5 - len) as u8;
        }
        all[len].prefix[at] = place as u8;
        index += 1;
    }
    all
};

pub(super) fn print(simd: V4, len: u8, plates: &[Plate], row: usize, out: &mut [u8]) -> usize {
    let (shuffles, stride, first) = (&SHUFFLES[usize::from(len)], 5 * usize::from(len), row % 5 * 5);
    simd.vectorize(
        #[inline(always)]
        move || {
            let (words, bytes) = (simd.avx512f, simd.avx512bw);
            let shuffle = |vector: __m512i, places: [u8; 64]| bytes._mm512_shuffle_epi8(vector, cast(places));
            let (Shuffles { steps: of_steps, digits, prefix: of_prefix }, mut at) = (*shuffles, 0);
            for plate in plates {
                let steps = words
                    ._mm512_set1_epi64(i64::from_le_bytes(std::array::from_fn(|x| plate.steps[first + x])));
                let table = SUFFIXES[usize::from(plate.entry) % ENTRIES..].as_chunks::<16>().0;
                let suffixes =
                    words._mm512_permutex2var_epi32(cast(table[0]), shuffle(steps, of_steps), cast(table[1]));
                let prefix = shuffle(words._mm512_broadcast_i32x4(cast(plate.prefix)), of_prefix);
                let text: [u8; 64] = cast(bytes._mm512_add_epi8(prefix, shuffle(suffixes, digits)));
                out[at..at + 64].copy_from_slice(&text);
                prefetch_index(&*out, at + BYTES_AHEAD);
                at += stride;
            }
            at
        },
    )
}
