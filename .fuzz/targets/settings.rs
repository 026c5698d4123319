//! Orderings, and the values of options.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use tilehop::{Cell, Format, Grade, Order, Ordering, Size, Window};

fn comes_back<T: FromStr + Display + Debug + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Ordering::read(bytes);
    let text = String::from_utf8_lossy(bytes);
    let _ = text.parse::<Order>();
    let checks = [
        comes_back::<Size>,
        comes_back::<Cell>,
        comes_back::<Window>,
        comes_back::<Format>,
        comes_back::<Grade>,
    ];
    checks.iter().for_each(|check| check(&text));
});
