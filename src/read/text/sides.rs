//! Whether a bar that begins or ends every row is a border, or parts off a blank cell.
//!
//! ```text
//! |  2 |    |  1 |           |  2 |    |  1 |
//! |    |  5 |    |           |    |  5 |    |
//!   three columns       five columns, as the spaces show
//! ```

use super::line::Line;
use crate::read::token::{self, BAR, TAB, Token};

/// A program may print one space after a border, so it takes more to show a cell there.
const MIN_TRAILING_SPACES: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    /// The outermost field is a cell.
    Open,
    Border,
    /// A border as far as the text shows, though a blank cell beyond it would look the same. `edges` settles it.
    LikelyBorder,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sides {
    pub(super) left: Side,
    pub(super) right: Side,
}

impl Sides {
    /// A side is a border if every row that has bars has one there.
    pub(super) fn as_drawn(rows: &[&Line]) -> Self {
        let side = |end: fn(&[Token]) -> Option<&Token>| {
            let is_barred = |row: &&&Line| end(&row.tokens) == Some(&BAR);
            // Tabs may push a border out of its line.
            let is_excused = |row: &&&Line| row.count(BAR) == 0 || row.tokens.contains(&TAB);
            let most_are_barred = 2 * rows.iter().filter(is_barred).count() > rows.len();
            let all_agree = rows.iter().all(|row| is_barred(&row) || is_excused(&row));
            if most_are_barred && all_agree {
                Side::Border
            } else {
                Side::Open
            }
        };
        Self {
            left: side(<[Token]>::first),
            right: side(<[Token]>::last),
        }
    }

    /// The sides of `rows` whose cells are parted by bars too. `lines` also has the titles and ruled lines.
    pub(super) fn among_bars(rows: &[&Line], lines: &[Line]) -> Self {
        let drawn = Self::as_drawn(rows);
        let has_border = drawn.left == Side::Border || drawn.right == Side::Border;
        if !has_border || !rows.iter().any(|row| drawn.has_blank_cell(row)) {
            return drawn;
        }
        let bars = rows[0].count(BAR);
        let mut others = lines.iter().filter(|line| !line.is_row());
        match others.find(|line| line.text.matches(is_junction).count() == bars) {
            Some(guide) => drawn.following(guide),
            None => drawn.by_spaces(&Spaces::of(rows)),
        }
    }

    fn has_blank_cell(self, row: &Line) -> bool {
        row.tokens.array_windows().any(|pair| *pair == [BAR, BAR])
            || (self.left == Side::Open && row.tokens.first() == Some(&BAR))
            || (self.right == Side::Open && row.tokens.last() == Some(&BAR))
    }

    /// A header or a ruled line that goes on past the outermost bar shows a cell there.
    fn following(self, guide: &Line) -> Self {
        let text = guide.text.trim();
        Self {
            left: if text.starts_with(is_junction) {
                self.left
            } else {
                Side::Open
            },
            right: if text.ends_with(is_junction) {
                self.right
            } else {
                Side::Open
            },
        }
    }

    /// A blank cell leaves as many spaces as the others take, though those that end a line are often lost.
    fn by_spaces(self, spaces: &Spaces) -> Self {
        // An outer cell lacks the space on one side of an inner one.
        let narrowest_cell = spaces.narrowest_field.saturating_sub(1);
        let widths_of_a_cell = narrowest_cell.max(MIN_TRAILING_SPACES)..=spaces.widest_field;
        let may_end_in_border =
            self.right == Side::Border && !widths_of_a_cell.contains(&spaces.after);
        if self.left == Side::Border && spaces.before < narrowest_cell {
            return Self {
                left: Side::Border,
                right: if may_end_in_border {
                    Side::Border
                } else {
                    Side::Open
                },
            };
        }
        let right = if may_end_in_border {
            Side::LikelyBorder
        } else {
            Side::Open
        };
        // Nobody draws a border at the left alone, and indents it by a cell.
        let left = match self.left {
            Side::Border if right != Side::Open || spaces.before == 0 => Side::LikelyBorder,
            _ => Side::Open,
        };
        Self { left, right }
    }
}

/// Widths in characters, over all the rows.
struct Spaces {
    /// The least that comes before a row's first bar, and after its last.
    before: usize,
    after: usize,
    /// Of the fields between two bars.
    narrowest_field: usize,
    widest_field: usize,
}

impl Spaces {
    fn of(rows: &[&Line]) -> Self {
        let mut spaces = Self {
            before: usize::MAX,
            after: usize::MAX,
            narrowest_field: usize::MAX,
            widest_field: 0,
        };
        for row in rows {
            let widths: Vec<usize> = row
                .text
                .split(is_bar)
                .map(|field| field.chars().count())
                .collect();
            let [before, ref fields @ .., after] = widths[..] else {
                continue;
            };
            spaces.before = spaces.before.min(before);
            spaces.after = spaces.after.min(after);
            for &width in fields {
                spaces.narrowest_field = spaces.narrowest_field.min(width);
                spaces.widest_field = spaces.widest_field.max(width);
            }
        }
        spaces
    }
}

pub(super) fn is_bar(c: char) -> bool {
    token::sign(c) == Some('|')
}

/// A bar, or where one meets a ruled line.
fn is_junction(c: char) -> bool {
    is_bar(c) || matches!(c, '+' | '┌'..='╋' | '╒'..='╰')
}
