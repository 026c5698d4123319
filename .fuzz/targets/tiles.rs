//! Tile libraries.
#![no_main]

use tilehop::Library;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let is_sound = Library::check(bytes).is_ok_and(|report| report.faults.is_empty());
    assert_eq!(Library::read(bytes).is_ok(), is_sound);
});
