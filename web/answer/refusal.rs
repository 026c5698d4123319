//! Says why not, in the page's own words.

use std::fmt;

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

impl From<tilehop::Error> for Refusal {
    fn from(error: tilehop::Error) -> Self {
        Self::new(error)
    }
}

/// One of the library's messages as a sentence, with each setting named as the page labels it.
pub(super) fn sentence(message: &str) -> String {
    let text = tilehop::reword_advice(message, |name, value| {
        let (label, value) = match (name, value) {
            ("from_zero", "true") => ("counts from", "0"),
            ("from_zero", "false") => ("counts from", "1"),
            ("from_zero", _) => ("counts from", ""),
            _ => (name, value.trim_matches('\'')),
        };
        let label = capitalised(&label.replace('_', " "));
        if value.is_empty() { format!("“{label}”") } else { format!("“{label}: {value}”") }
    });
    // What is left in backticks is a mark or a command, which the page puts in quotes.
    let quotes = [""].into_iter().chain(["“", "”"].into_iter().cycle());
    let text: String = quotes.zip(text.split('`')).flat_map(<[&str; 2]>::from).collect();
    capitalised(&text) + if text.ends_with(['.', '!', '?']) { "" } else { "." }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
