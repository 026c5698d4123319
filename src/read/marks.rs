//! Marks: the characters that stand in a board's text for holes and for empty cells.
//!
//! As a rule `x`, `#` and `*` are holes, and `0`, `.`, `_`, `-` and a blank are empty cells. The
//! user may *name* one mark of each kind, which overrides its usual meaning. `meaning` has the
//! cases in which the rest of a grid changes what a mark means.

use super::tokenize::sign;
use crate::base::message;
use crate::{Advice, Error};

/// The mark that stands for a missing value: `NaN`, `NA` or `None`. The user names it as `_`.
pub(super) const MISSING: char = '\u{1}';

/// The mark that stands for `null`, which is how we write a hole in JSON. The user names it as `_`.
pub(super) const NULL: char = '\u{2}';

/// The most times that a mark may be repeated to fill one cell's column, as in `---`.
pub(super) const MAX_REPEATS: usize = 3;

/// The punctuation that the user may name as a mark. Any other is needed to separate cells.
const NAMEABLE_SIGNS: &str = " =:&$'\"`";

/// The characters that the user has named as the marks for holes and for empty cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    pub(super) holes: Option<char>,
    pub(super) empty: Option<char>,
}

/// The one character that stands for `mark` and all that look like it, such as `x` for `X` and `×`.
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
    /// Fails if the user has named a character that cannot be a mark, or one mark for both uses.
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

    /// Whether the user has named `mark`, either for holes or for empty cells.
    pub(super) fn names(self, mark: char) -> bool {
        [self.holes, self.empty].contains(&Some(canonical(mark)))
    }

    /// The mark that a cell's `text` spells, if it spells one. A mark may be written up to three
    /// times to fill its column, as in `--`. But `...` is no mark, since it shows that cells were
    /// left out.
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

    /// Whether `mark` is a hole, going by the user's settings or else by its usual meaning. The
    /// module `meaning` has the exceptions.
    pub(super) fn is_hole(self, mark: char) -> bool {
        if self.names(mark) {
            self.holes == Some(canonical(mark))
        } else {
            matches!(mark, 'x' | '#' | '*')
        }
    }
}

/// What a message to the user calls `mark`.
pub(super) fn shown(mark: char) -> String {
    match mark {
        ' ' => "a blank".into(),
        MISSING => "a missing value".into(),
        NULL => "null".into(),
        _ => format!("\"{mark}\""),
    }
}
