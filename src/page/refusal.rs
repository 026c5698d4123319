//! The engine's one error type, a sentence that the page shows as it is.
//!
//! The library's errors name settings as [`Advice`]. This module words each setting as the page
//! labels it, where the command line would name a flag.

use std::fmt;

use crate::{Advice, Error};

/// The reason why the engine will not answer a message, as a sentence for the player.
#[derive(Debug)]
pub struct Refusal(String);

impl Refusal {
    /// Makes the page's error message for `cause`, which is given a capital letter and a full stop.
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(sentence(&cause.to_string()))
    }

    /// Returns this refusal with `label`, the name of the field at fault, in front of it.
    pub(super) fn about(self, label: &str) -> Self {
        Self::new(format!("“{label}”: {}", uncapitalised(&self.0)))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::new(error.worded(setting_label))
    }
}

/// Returns the page's words for the setting that `advice` recommends, in quotation marks, such as
/// “Order: snake”.
pub(super) fn setting_label(advice: Advice) -> String {
    match advice {
        Advice::CheckTiles => "“tilehop tiles check”".into(),
        Advice::VerifyBoard => "“tilehop verify”".into(),
        Advice::FromZero(None) => "“Counts from”".into(),
        Advice::FromZero(Some(true)) => "“Counts from: 0”".into(),
        Advice::FromZero(Some(false)) => "“Counts from: 1”".into(),
        Advice::TourShape => "“New game: your own shape”".into(),
        Advice::Holes(Some(mark)) | Advice::Empty(Some(mark)) if mark.is_whitespace() => {
            format!("“{}: a space”", capitalised(advice.name()))
        }
        _ => {
            let label = capitalised(&advice.name().replace('_', " "));
            match advice.value() {
                Some(value) => format!("“{label}: {value}”"),
                None => format!("“{label}”"),
            }
        }
    }
}

/// Returns `text` with its first letter in upper case, and with a full stop added unless it already
/// ends in `.`, `!` or `?`.
pub(super) fn sentence(text: &str) -> String {
    let mut sentence = capitalised(text);
    if !text.ends_with(['.', '!', '?']) {
        sentence.push('.');
    }
    sentence
}

/// Returns `text` with its first letter in upper case.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// Returns `text` with its first letter in lower case.
fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_lowercase().chain(letters).collect(),
        None => String::new(),
    }
}
