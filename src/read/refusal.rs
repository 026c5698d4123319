//! The errors that several stages of the reader give. Each says how to get the file read.

use super::marks::MAX_REPEATS;
use super::token::is_negative_number;
use crate::base::message;
use crate::{Advice, Error, Message};

/// The advice that ends an error about a board's text in which some cells are left blank, so that
/// the reader cannot tell which row or column each step is in.
pub(super) const FILL_EVERY_CELL: &str = "write \".\" for each empty cell, and \"x\" for each hole";

/// One of the two ways in which an ambiguous file could be read.
pub(super) struct Reading<'a> {
    /// The setting that selects this reading.
    setting: Message,
    /// What the file is under this reading, in a few words such as "a whole tour".
    gives: &'a str,
}

impl<'a> Reading<'a> {
    pub(super) fn new(setting: impl Into<Message>, gives: &'a str) -> Self {
        Self {
            setting: setting.into(),
            gives,
        }
    }
}

/// The error for a file that can be read in two ways. Its message states the `doubt`, and then
/// offers the `first` and the `second` way to read the file, each with the setting that selects it.
pub(super) fn two_readings(
    line: impl Into<Option<u64>>,
    doubt: &str,
    first: Reading<'_>,
    second: Reading<'_>,
) -> Error {
    let cause = message!(
        "{doubt}; use ",
        first.setting,
        format!(" for {}, or ", first.gives),
        second.setting,
        format!(" for {}", second.gives)
    );
    Error::unreadable(line, cause)
}

/// The error for a `word` that stands where a cell should, but is neither a step nor a character
/// for a hole or an empty cell. The message guesses the cause from the word, such as a negative
/// number or digits that have run together, and says how to mend it.
pub(super) fn not_a_cell(line: impl Into<Option<u64>>, word: &str) -> Error {
    let first = word.chars().next().unwrap_or_default();
    let cause = if matches!(word, "..." | "…") {
        "\"...\" shows that cells were left out; print the whole board".into()
    } else if word.is_empty() {
        message!("this row has fewer cells than others; {FILL_EVERY_CELL}")
    } else if word.contains(char::REPLACEMENT_CHARACTER) {
        "this is not UTF-8 text; save the file as UTF-8".into()
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        message!(
            "the digits {word}... run together, or are too large for a step; put spaces between steps"
        )
    } else if word.chars().all(char::is_numeric) {
        message!("{word:?} is not in the plain digits 0 to 9; type it again")
    } else if is_negative_number(word) {
        message!(
            "{word} is negative, so it is not a step; ",
            how_to_name('-')
        )
    } else if word.chars().all(|c| c == first) && word.chars().count() <= MAX_REPEATS {
        message!(
            "{word:?} is not a step or a known mark; ",
            how_to_name(first)
        )
    } else {
        message!("{word:?} is not a step, an empty cell (0 . _ -) or a hole (x # *); mend it")
    };
    Error::unreadable(line, cause)
}

/// The part of an error's message that offers two settings: one to read the character `mark` as an
/// empty cell, and one to read it as a hole.
fn how_to_name(mark: char) -> Message {
    message!(
        Advice::Empty(Some(mark)),
        " reads it as an empty cell, and ",
        Advice::Holes(Some(mark)),
        " as a hole"
    )
}

/// The error for a cell of an ordering's grid, on `line`, that holds something other than a number.
pub(super) fn not_a_position(line: Option<u64>) -> Error {
    let cause = "each block needs its position, as a whole number from 1";
    Error::unreadable(line, cause)
}
