//! Splits a *drawing*: a shape, or the first steps of a game, with one character for each cell.
//!
//! ```text
//! x....x        ####
//! .1..2.       ######      With only one character, the "pen",
//! x....x        ####       the spaces are cells too.
//! ```

use super::line::{Kind, Line};
use super::row::Row;
use crate::Error;
use crate::read::marks::Marks;
use crate::read::refusal::not_a_cell;
use crate::read::sink::check_width;
use crate::read::token::{BLANK, Token};
use crate::read::{Reader, Subject};
use crate::support::memory;

/// Cuts the lines of a board's text into cells, where each character is a cell, as in `x..1.x`.
pub(super) struct Drawing {
    /// Whether dashes are among the drawing's marks, so that a line of them is a row.
    has_dashes: bool,
    /// Where the drawing lies within its lines, if spaces are cells.
    bounds: Option<Bounds>,
    /// Whether digits that stand side by side are each a step of their own.
    has_single_digits: bool,
}

/// The range of character positions that a board takes up in each line, if it is drawn with one
/// character for each cell, and spaces are cells too.
#[derive(Clone, Copy, Default)]
struct Bounds {
    /// The number of spaces before the drawing's first column.
    indent: usize,
    width: usize,
}

impl Drawing {
    /// The splitter for a board with one character for each cell, as in `x..1.x`, or `None` if
    /// `lines` are not such a drawing. They are one if more of them look like that than like
    /// ordinary rows, or if some do and all the rows use just one character and spaces. A tile or
    /// an ordering is never a drawing.
    pub(super) fn of(lines: &[Line], reader: Reader) -> Option<Self> {
        let of_kind = |kind: Kind| lines.iter().filter(move |line| line.kind == kind);
        let first_drawn = of_kind(Kind::Drawing).next()?;
        let pen = first_drawn.text.trim_start().chars().next()?;
        let rows: Vec<&Line> = lines
            .iter()
            .filter(|line| line.kind == Kind::Drawing || line.is_row())
            .collect();
        let has_one_pen = rows
            .iter()
            .all(|row| row.text.chars().all(|c| c == pen || c == ' '));
        let is_mostly_drawn = of_kind(Kind::Drawing).count() > of_kind(Kind::Row).count();
        if reader.subject != Subject::Board || !(has_one_pen || is_mostly_drawn) {
            return None;
        }
        let bounds = Bounds::of(&rows)?;
        let spaces_are_cells = has_one_pen || reader.marks.names(' ');
        Some(Self {
            has_dashes: of_kind(Kind::Drawing).any(|line| line.text.contains('-')),
            bounds: spaces_are_cells.then_some(bounds),
            has_single_digits: has_single_digits(&rows),
        })
    }

    /// Whether `line` is a row of this drawing, which has a character for each cell. That is so if
    /// the line was classified as drawn or as a row. If the drawing has dashes among its marks, it
    /// is also so for a single run of text that begins with `---`, after any `#`.
    pub(super) fn is_row(&self, line: &Line) -> bool {
        let is_dashes = |piece: &str| piece.trim_start_matches('#').starts_with("---");
        line.kind == Kind::Drawing
            || line.is_row()
            || (self.has_dashes && line.only_piece().is_some_and(is_dashes))
    }

    /// The row that has a cell for each character of the drawn `line`. It fails if the row is too
    /// wide, if memory runs short, or if digits run together.
    pub(super) fn row(&self, line: &Line, marks: Marks) -> Result<Row, Error> {
        let text = match self.bounds {
            Some(_) => line.text.trim_end(),
            None => line.only_piece().unwrap_or(line.text.trim_end()),
        };
        let Bounds { indent, width } = self.bounds.unwrap_or_default();
        check_width(text.chars().count().max(width), Some(line.number))?;
        memory::require((2 * size_of::<Token>() * text.len().max(width)) as u64)?;

        let cell = |c: char| {
            if c == ' ' {
                BLANK
            } else {
                Token::of_char(c, marks)
            }
        };
        let mut cells: Vec<Token> = text.chars().skip(indent).map(cell).collect();
        cells.resize(cells.len().max(width), BLANK);
        // Digits side by side are a mask, or single steps, or else longer steps that run together.
        let is_mask = !cells.iter().any(|cell| matches!(cell, Token::Number(2..)));
        if !is_mask && !self.has_single_digits {
            check_digits_are_apart(&cells, line.number)?;
        }
        Ok(Row {
            cells,
            ..Row::empty(line.number)
        })
    }
}

impl Bounds {
    /// The narrowest bounds that hold all that is drawn in `rows`, or `None` if nothing is.
    fn of(rows: &[&Line]) -> Option<Self> {
        let indent = rows
            .iter()
            .filter(|row| !row.tokens.is_empty())
            .map(|row| row.text.len() - row.text.trim_start_matches(' ').len())
            .min()?;
        let end = rows
            .iter()
            .map(|row| row.text.trim_end().chars().count())
            .max()?;
        Some(Self {
            indent,
            width: end.saturating_sub(indent),
        })
    }
}

/// Whether each digit in the drawn `rows` is a step of its own. Steps of two digits would make the
/// rows differ in length, or make some digit occur twice.
fn has_single_digits(rows: &[&Line]) -> bool {
    let texts: Vec<&str> = rows
        .iter()
        .map(|row| row.only_piece().unwrap_or(&row.text))
        .collect();
    let is_rectangle = texts
        .array_windows()
        .all(|[above, below]| above.chars().count() == below.chars().count());
    let occurrences = |digit: char| texts.iter().flat_map(|text| text.matches(digit)).count();
    is_rectangle && ('1'..='9').all(|digit| occurrences(digit) <= 1)
}

/// Fails if two digits other than 0 stand side by side in `cells`, a row with one character for
/// each cell, since they could be one step of two digits. `line` is the line number for the error.
fn check_digits_are_apart(cells: &[Token], line: u64) -> Result<(), Error> {
    for pair in cells.array_windows() {
        if let [Token::Number(first @ 1..), Token::Number(second @ 1..)] = pair {
            return Err(not_a_cell(line, &format!("{first}{second}")));
        }
    }
    Ok(())
}
