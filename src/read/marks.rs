//! Which marks are holes, and which are empty cells.

use super::token::sign;
use crate::Advice;
use crate::base::message;
use crate::{Error, Standing, Verdict};

/// `NaN`, `NA`, `None` or `null`. Settings call it `_`.
pub(super) const MISSING: char = '\u{1}';
/// `null` in the `grid` of a JSON object, which is how we write a hole.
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
        // A shape may be drawn in 0 and 1.
        let is_bit = |mark: char| mark == '1' && (self.empty == Some('1') || self.empty == Some('0'));
        let is_taken = |&mark: &char| {
            (matches!(mark, '1'..='9') && !is_bit(mark))
                || (sign(mark).is_some() && !" =&$'\"`".contains(mark))
        };
        Err(Error::Unsupported(match self.holes.into_iter().chain(self.empty).find(is_taken) {
            Some(mark) => message!("{mark:?} is a step or a separator, and cannot mark holes or empty cells"),
            None if self.holes.is_some() && self.holes == self.empty => {
                message!(Advice::Holes(None), " and ", Advice::Empty(None), " need different marks")
            }
            None => return Ok(()),
        }))
    }

    pub(super) fn names(self, mark: char) -> bool {
        [self.holes, self.empty].contains(&Some(usual(mark)))
    }

    /// A mark may be doubled to fill its column. `...` is none: it shows that cells were left out.
    pub(super) fn spelled(self, text: &str) -> Option<char> {
        if matches!(text, "NA" | "<NA>" | "NaN" | "nan" | "None" | "null" | "NULL" | "missing") {
            return Some(MISSING);
        }
        let first = text.chars().next()?;
        let is_mark = self.names(first) || ".-_x#*".contains(usual(first));
        (is_mark && text != "..." && text.chars().count() <= 3 && text.chars().all(|c| c == first))
            .then(|| usual(first))
    }

    /// Whether `mark` is a hole, on a board with the marks `seen`.
    pub(super) fn is_hole(self, mark: char, seen: &[char]) -> bool {
        let is_empty = |&other: &char| other != mark && seen.contains(&other) && !self.is_hole(other, seen);
        match mark {
            _ if self.names(mark) => self.holes == Some(usual(mark)),
            'x' | '#' | '*' | NULL => true,
            // These two give way where empty cells have another mark.
            '.' => self.holes.is_none() && seen.iter().any(is_empty),
            MISSING => self.holes.is_none() && is_empty(&'0'),
            _ => false,
        }
    }

    /// Names the setting for a mark that could as well mean the other thing.
    pub(super) fn note(self, seen: &[char], verdict: &Verdict) -> Option<crate::Message> {
        let &Verdict { size, cells, filled, standing, .. } = verdict;
        let is_game = matches!(standing, Standing::Game { .. });
        seen.iter().filter(|&&mark| !self.names(mark)).find_map(|&mark| {
            let shown = match mark {
                ' ' => "a blank".into(),
                MISSING => "a missing value (null, NaN)".into(),
                NULL => "null".into(),
                _ => format!("`{mark}`"),
            };
            let name = usual(mark);
            if !self.is_hole(mark, seen) {
                // As holes, a game's empty cells would leave a whole tour.
                let could_be_shape = is_game && (mark != '0' || 3 * filled >= cells);
                let is_open = self.holes.is_none() && cells == size.cells();
                (is_open && (could_be_shape || (mark == '.' && filled == 0))).then(|| {
                    message!(
                        "read {shown} as an empty cell; ",
                        Advice::Holes(Some(name)),
                        " reads it as a hole"
                    )
                })
            } else if matches!(mark, '.' | MISSING) {
                // Only one mark can be named as empty, but naming any hole has the same effect.
                let setting = self.empty.map_or(Advice::Empty(Some(name)), |_| Advice::Holes(Some('x')));
                Some(message!(
                    "read {shown} as a hole, because empty cells have another mark; ",
                    setting,
                    " reads it as empty"
                ))
            } else {
                let could_draw_the_shape = filled == 0 && (mark == '#' || 2 * cells < size.cells());
                (filled == cells || could_draw_the_shape).then(|| {
                    message!(
                        "read {shown} as a hole; ",
                        Advice::Empty(Some(name)),
                        " reads it as an empty cell"
                    )
                })
            }
        })
    }
}
