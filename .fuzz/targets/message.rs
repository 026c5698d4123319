//! The page's messages.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tilehop_fuzz::ask(bytes));
