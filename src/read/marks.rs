//! The marks that stand for holes and empty cells, and what each usually means.

use super::token::sign;
use crate::base::message;
use crate::{Advice, Error};

/// `NaN`, `NA` or `None`. Settings call it `_`.
pub(super) const MISSING: char = '\u{1}';
/// `null`, which settings also call `_`. It is how we write a hole in JSON.
pub(super) const NULL: char = '\u{2}';

/// The marks that the user has named.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    pub(super) holes: Option<char>,
    pub(super) empty: Option<char>,
}

/// One character for all that look alike.
pub(super) fn usual(mark: char) -> char {
    match mark {
        '·' => '.',
        '–' | '—' => '-',
        'X' | '×' => 'x',
        MISSING | NULL => '_',
        _ => mark,
    }
}

impl Marks {
    pub(super) fn check(self) -> Result<(), Error> {
        // A mask is drawn in 0 and 1, so those two can be marks.
        let is_taken = |&mark: &char| {
            matches!(mark, '2'..='9') || (sign(mark).is_some() && !" =:&$'\"`".contains(mark))
        };
        Err(Error::Unsupported(
            match self.holes.into_iter().chain(self.empty).find(is_taken) {
                Some(mark) => message!(
                    "{mark:?} is a step or a separator, and cannot mark holes or empty cells"
                ),
                None if self.holes.is_some() && self.holes == self.empty => {
                    message!(
                        Advice::Holes(None),
                        " and ",
                        Advice::Empty(None),
                        " need different marks"
                    )
                }
                None => return Ok(()),
            },
        ))
    }

    pub(super) fn names(self, mark: char) -> bool {
        [self.holes, self.empty].contains(&Some(usual(mark)))
    }

    /// A mark may be doubled to fill its column. `...` is none: it shows that cells were left out.
    pub(super) fn spelled(self, text: &str) -> Option<char> {
        match text {
            "NA" | "<NA>" | "NaN" | "nan" | "None" | "missing" => return Some(MISSING),
            "null" | "NULL" => return Some(NULL),
            _ => {}
        }
        let first = text.chars().next()?;
        let is_mark = self.names(first) || ".-_x#*".contains(usual(first));
        (is_mark && text != "..." && text.chars().count() <= 3 && text.chars().all(|c| c == first))
            .then(|| usual(first))
    }

    /// Whether `mark` is a hole, going by the settings and its usual meaning. `meaning` has the exceptions.
    pub(super) fn is_hole(self, mark: char) -> bool {
        if self.names(mark) {
            self.holes == Some(usual(mark))
        } else {
            matches!(mark, 'x' | '#' | '*')
        }
    }
}

/// A mark as a message shows it.
pub(super) fn shown(mark: char) -> String {
    match mark {
        ' ' => "a blank".into(),
        MISSING => "a missing value".into(),
        NULL => "null".into(),
        _ => format!("\"{mark}\""),
    }
}
