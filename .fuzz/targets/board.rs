//! Text and JSON. The last byte chooses the settings, and a line ending chooses none.
#![no_main]

use tilehop::{Reader, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&last, text)) = bytes.split_last() else {
        return;
    };
    let (marks, bits) = (
        [None, Some('.'), Some('0'), Some('é')],
        usize::from(last ^ b'\n'),
    );
    let reader = Reader::new()
        .holes(marks[bits & 3])
        .empty([None, Some('-'), Some('1'), Some(' ')][bits >> 2 & 3])
        .from_zero([None, None, Some(true), Some(false)][bits >> 4 & 3])
        .size(Size::new([0, 1, 3, 5][bits >> 6], 5).ok());
    tilehop_fuzz::read(reader, text);
});
