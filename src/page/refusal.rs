//! Says why not, in the page's own words.

use std::fmt;

use crate::{Advice, Error};

/// A sentence for the player.
#[derive(Debug)]
pub struct Refusal(String);

impl Refusal {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(sentence(&cause.to_string()))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::new(error.worded(field))
    }
}

/// A setting as the page labels it, such as “Order: snake”.
pub(super) fn field(advice: Advice) -> String {
    let (label, value) = match advice {
        Advice::CheckTiles => return "“tilehop tiles check”".into(),
        Advice::VerifyBoard => return "“tilehop verify”".into(),
        Advice::FromZero(from_zero) => (
            "Counts from".into(),
            from_zero.map(|zero| u8::from(!zero).to_string()),
        ),
        Advice::TourShape => ("New game: your own shape".into(), None),
        Advice::Holes(Some(mark)) | Advice::Empty(Some(mark)) if mark.is_whitespace() => {
            (capitalised(advice.name()), Some("a space".into()))
        }
        _ => (
            capitalised(&advice.name().replace('_', " ")),
            advice.value(),
        ),
    };
    value.map_or_else(
        || format!("“{label}”"),
        |value| format!("“{label}: {value}”"),
    )
}

pub(super) fn sentence(text: &str) -> String {
    capitalised(text)
        + if text.ends_with(['.', '!', '?']) {
            ""
        } else {
            "."
        }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
