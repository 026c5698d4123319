//! NumPy arrays.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let array = [b"\x93NUMPY", bytes.get(6..).unwrap_or_default()].concat();
    tilehop_fuzz::read(tilehop::Reader::new(), &array);
});
