//! Marks: the characters that stand in a board's text for holes and for empty cells.
//!
//! As a rule `x`, `#` and `*` are holes, and `0`, `.`, `_`, `-` and a blank are empty cells. The
//! user may *name* one mark of each kind, which overrides its usual meaning. `meaning` has the
//! cases in which the rest of a grid changes what a mark means.

use super::tokenize::sign;
use crate::base::message;
use crate::{Advice, Error};

/// The internal character that stands for a cell written as a missing value, such as `NaN`, `NA` or
/// `None`. To set whether such cells are holes or empty, the user gives the character `_`.
pub(super) const MISSING: char = '\u{1}';

/// The internal character that stands for a cell written as `null`, which is how we write a hole in
/// JSON. To set whether such cells are holes or empty, the user gives the character `_`.
pub(super) const NULL: char = '\u{2}';

/// The most times that a mark may be repeated to fill one cell's column, as in `---`.
pub(super) const MAX_REPEATS: usize = 3;

/// The separator characters that the user is still allowed to choose for holes or for empty cells.
/// The other separators, such as commas and brackets, are always needed to separate cells.
const NAMEABLE_SIGNS: &str = " =:&$'\"`";

/// The user's two settings for reading a board: the character that stands for a hole, and the one
/// that stands for an empty cell. Either can be unset. A character that is set here is said to be
/// *named*.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    pub(super) holes: Option<char>,
    pub(super) empty: Option<char>,
}

/// The standard form of `mark`, a character for a hole or an empty cell, which it shares with the
/// characters that look like it. So `X` and `×` give `x`. The internal characters for a missing
/// value and for `null` give `_`.
pub(super) fn canonical(mark: char) -> char {
    match mark {
        '·' => '.',
        '–' | '—' => '-',
        'X' | '×' => 'x',
        MISSING | NULL => '_',
        _ => mark,
    }
}

impl Marks {
    /// Fails if a character that the user has chosen for holes or for empty cells cannot serve,
    /// since it is a digit from 2 to 9 or is needed as a separator, or if the user has chosen the
    /// same character for both.
    pub(super) fn check(self) -> Result<(), Error> {
        for mark in self.holes.into_iter().chain(self.empty) {
            // A mask is drawn in 0 and 1, so those two digits can be marks.
            let is_step = matches!(mark, '2'..='9');
            let is_separator = sign(mark).is_some() && !NAMEABLE_SIGNS.contains(mark);
            if is_step || is_separator {
                return Err(Error::Unsupported(message!(
                    "{mark:?} is a step or a separator, and cannot mark holes or empty cells"
                )));
            }
        }
        if self.holes.is_some() && self.holes == self.empty {
            return Err(Error::Unsupported(message!(
                Advice::Holes(None),
                " and ",
                Advice::Empty(None),
                " need different marks"
            )));
        }
        Ok(())
    }

    /// Whether the user has chosen the character `mark`, or one that counts as the same (as `X`
    /// does for `x`), to stand for holes or for empty cells.
    pub(super) fn names(self, mark: char) -> bool {
        [self.holes, self.empty].contains(&Some(canonical(mark)))
    }

    /// The character for a hole or an empty cell that a cell's `text` stands for, or `None` if the
    /// text is anything else. The character can be repeated up to three times to fill its column,
    /// and has one standard form, so `XX` gives `x`. Words such as `NaN` and `null` give `MISSING`
    /// and `NULL`. But `...` gives `None`, since it shows that cells were left out.
    pub(super) fn spelled(self, text: &str) -> Option<char> {
        match text {
            "NA" | "<NA>" | "NaN" | "nan" | "None" | "missing" => return Some(MISSING),
            "null" | "NULL" => return Some(NULL),
            "..." => return None,
            _ => {}
        }
        let first = text.chars().next()?;
        let is_mark = self.names(first) || ".-_x#*".contains(canonical(first));
        if is_mark && text.chars().count() <= MAX_REPEATS && text.chars().all(|c| c == first) {
            Some(canonical(first))
        } else {
            None
        }
    }

    /// Whether the character `mark` stands for a hole, going by the user's settings or else by its
    /// usual meaning, in which `x`, `#` and `*` are holes. The module `meaning` can overrule the
    /// usual meaning, from the rest of a grid.
    pub(super) fn is_hole(self, mark: char) -> bool {
        if self.names(mark) {
            self.holes == Some(canonical(mark))
        } else {
            matches!(mark, 'x' | '#' | '*')
        }
    }
}

/// How a message to the user refers to `mark`, a character for a hole or an empty cell: in
/// quotation marks, or as "a blank", "a missing value" or "null".
pub(super) fn shown(mark: char) -> String {
    match mark {
        ' ' => "a blank".into(),
        MISSING => "a missing value".into(),
        NULL => "null".into(),
        _ => format!("\"{mark}\""),
    }
}
