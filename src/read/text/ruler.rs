//! Measures the fixed columns in which a board's cells stand.
//!
//! Each cell has an *anchor*: the position in its line of the edge by which it is aligned. That is
//! its start if cells are aligned left, and its end if they are aligned right. The columns' width
//! is the greatest common divisor of the distances between anchors.
//!
//! ```text
//! 0123456789012
//!   1       12      The cells end at 3, 12 and 6, so they are aligned right
//!      5            in columns of width 3.
//! ```

use super::line::{Line, Piece};
use super::span;

/// The most characters in one column of a board's text whose columns all have one width.
const MAX_WIDTH: usize = 20;

/// The fewest cells with something written in them that make a line plainly a row of a board. A
/// line with fewer could be a title, or a row in which most cells are blank.
pub(super) const MIN_FULL_ROW: usize = 4;

/// The width of a board's fixed columns, in characters, and how cells are aligned within them.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    pub(super) width: usize,
    pub(super) alignment: Alignment,
}

#[derive(Clone, Copy)]
pub(super) enum Alignment {
    Left,
    Right,
}

/// The text of one cell in fixed columns, and where it stands in its line.
pub(super) struct AlignedCell<'a> {
    pub(super) text: &'a str,
    /// The position of the cell's start if cells are aligned left, or of its end if aligned right.
    pub(super) anchor: usize,
}

impl Ruler {
    /// Measures the fixed columns in which the cells of `rows` stand: the greatest width at which
    /// all the cells' starts, or all their ends, line up. It is `None` unless that width is 2 to 20
    /// characters. A first row of under four tokens is ignored as a title, if no other row is so
    /// short.
    pub(super) fn of(rows: &[&Line]) -> Option<Self> {
        // A first line of a few numbers may be a title, so it counts only if later lines are short
        // too.
        let is_full = |row: &&Line| row.tokens.len() >= MIN_FULL_ROW;
        let rows = match rows {
            [first, others @ ..] if !is_full(first) && others.iter().all(is_full) => others,
            _ => rows,
        };
        let pieces = || rows.iter().flat_map(|row| row.pieces());
        let by_ends = common_distance(pieces().map(|piece| piece.end));
        let by_starts = common_distance(pieces().map(|piece| piece.start));
        let width = by_ends.max(by_starts);
        if !(2..=MAX_WIDTH).contains(&width) {
            return None;
        }
        // Pieces of one length keep to both. They are aligned left if they begin where a column
        // would.
        let border = span::left_border(rows).unwrap_or(0);
        let begins_column = pieces().next()?.start % width == border % width;
        let is_left = by_starts > by_ends || (by_starts == by_ends && begins_column);
        let alignment = if is_left {
            Alignment::Left
        } else {
            Alignment::Right
        };
        Some(Self { width, alignment })
    }

    /// Each cell of `line` that is not blank. A run of text that is wider than a column is cut into
    /// several cells.
    pub(super) fn cells(self, line: &Line) -> impl Iterator<Item = AlignedCell<'_>> {
        line.pieces().flat_map(move |piece| {
            let count = if piece.text.is_ascii() {
                piece.text.len().div_ceil(self.width)
            } else {
                1
            };
            (0..count).map(move |index| self.cell_of(&piece, index, count))
        })
    }

    /// Cuts `piece`, a run of text in which `count` cells touch one another, at the columns' width,
    /// and returns cell number `index`, from 0. With columns of 3 aligned right, `83100` is `83`
    /// and `100`.
    fn cell_of<'a>(self, piece: &Piece<'a>, index: usize, count: usize) -> AlignedCell<'a> {
        let &Piece { text, start, end } = piece;
        match self.alignment {
            Alignment::Left if count == 1 => AlignedCell {
                text,
                anchor: start,
            },
            Alignment::Right if count == 1 => AlignedCell { text, anchor: end },
            Alignment::Left => {
                let from = index * self.width;
                let to = text.len().min(from + self.width);
                AlignedCell {
                    text: &text[from..to],
                    anchor: start + from,
                }
            }
            Alignment::Right => {
                let to = text.len() - (count - 1 - index) * self.width;
                let from = to.saturating_sub(self.width);
                AlignedCell {
                    text: &text[from..to],
                    anchor: start + to,
                }
            }
        }
    }

    /// The character position in `line` of each cell that is not blank: that of the cell's start if
    /// cells are aligned left, or of its end if they are aligned right.
    pub(super) fn anchors(self, line: &Line) -> impl Iterator<Item = usize> {
        self.cells(line).map(|cell| cell.anchor)
    }
}

/// The number of characters in the longest run of text between separators, in any of `rows`.
pub(super) fn longest_piece(rows: &[&Line]) -> usize {
    rows.iter()
        .flat_map(|row| row.pieces())
        .map(|piece| piece.end - piece.start)
        .max()
        .unwrap_or(0)
}

/// The largest number that divides every distance between the `positions` of cells in lines of
/// text, which suggests their columns' width. It is 0 if they are all equal.
fn common_distance(mut positions: impl Iterator<Item = usize>) -> usize {
    let first = positions.next().unwrap_or(0);
    positions.fold(0, |divisor, position| {
        greatest_common_divisor(divisor, position.abs_diff(first))
    })
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if a == 0 {
        b
    } else {
        greatest_common_divisor(b % a, a)
    }
}
