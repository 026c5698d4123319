//! A shape, or the first steps of a game, drawn with one character for each cell.

use super::line::{Kind, Line};
use super::table::Row;
use crate::Error;
use crate::read::marks::Marks;
use crate::read::sink::check_width;
use crate::read::token::{BLANK, Token, not_a_cell};
use crate::read::{Reader, Subject};
use crate::support::memory;

pub(super) struct Drawing {
    /// Whether dashes are among its marks, so that a line of them is a row.
    has_dashes: bool,
    /// If spaces are cells: the characters before its first column, and its width.
    span: Option<(usize, usize)>,
    /// Whether digits that are side by side are cells of their own.
    has_single_digits: bool,
}

impl Drawing {
    /// Where most lines are drawn, or some are and the rest hold only their character.
    pub(super) fn of(lines: &[Line], reader: Reader) -> Option<Self> {
        let of_kind = |kind: Kind| lines.iter().filter(move |line| line.kind == kind);
        let drawn = || {
            lines
                .iter()
                .filter(|line| line.kind == Kind::Drawing || line.is_row())
        };
        let pen = of_kind(Kind::Drawing)
            .next()?
            .text
            .trim_start()
            .chars()
            .next()?;
        let has_one_pen = drawn().all(|line| line.text.chars().all(|c| c == pen || c == ' '));
        let is_drawing = has_one_pen || of_kind(Kind::Drawing).count() > of_kind(Kind::Row).count();
        let indent = |line: &Line| line.text.len() - line.text.trim_start_matches(' ').len();
        let first = drawn()
            .filter(|line| !line.tokens.is_empty())
            .map(indent)
            .min()?;
        let last = drawn()
            .map(|line| line.text.trim_end().chars().count())
            .max()?;
        let has_spaces = has_one_pen || reader.marks.names(' ');
        (is_drawing && reader.subject == Subject::Board).then(|| Self {
            has_dashes: of_kind(Kind::Drawing).any(|line| line.text.contains('-')),
            span: has_spaces.then_some((first, last.saturating_sub(first))),
            has_single_digits: has_single_digits(drawn()),
        })
    }

    pub(super) fn takes(&self, line: &Line) -> bool {
        let is_dashes = |piece: &str| piece.trim_start_matches('#').starts_with("---");
        line.kind == Kind::Drawing
            || line.is_row()
            || (self.has_dashes && line.only_piece().is_some_and(is_dashes))
    }

    pub(super) fn row(&self, line: &Line, marks: Marks) -> Result<Row, Error> {
        let (first, width) = self.span.unwrap_or_default();
        let text = line
            .only_piece()
            .filter(|_| self.span.is_none())
            .unwrap_or(line.text.trim_end());
        check_width(text.chars().count().max(width), Some(line.number))?;
        memory::require((2 * size_of::<Token>() * text.len().max(width)) as u64)?;
        let cell = |c: char| {
            if c == ' ' {
                BLANK
            } else {
                Token::new(c.encode_utf8(&mut [0; 4]), marks)
            }
        };
        let mut cells: Vec<Token> = text.chars().skip(first).map(cell).collect();
        cells.resize(cells.len().max(width), BLANK);
        // Digits side by side are a mask, or single steps, or else longer steps that have run together.
        let is_mask = cells.iter().all(|cell| cell.number() <= Some(1));
        if !is_mask && !self.has_single_digits {
            check_digits_are_apart(&cells, line.number)?;
        }
        Ok(Row {
            line: line.number,
            cells,
            ..Row::default()
        })
    }
}

/// Steps of two digits would make the lines differ in length, or bring some digit twice.
fn has_single_digits<'a>(lines: impl Iterator<Item = &'a Line>) -> bool {
    let pieces: Vec<&str> = lines
        .map(|line| line.only_piece().unwrap_or(&line.text))
        .collect();
    let is_rectangle = pieces
        .array_windows()
        .all(|[above, below]| above.chars().count() == below.chars().count());
    let occurrences = |digit: char| pieces.iter().flat_map(|piece| piece.matches(digit)).count();
    is_rectangle && ('1'..='9').all(|digit| occurrences(digit) <= 1)
}

fn check_digits_are_apart(cells: &[Token], line: u64) -> Result<(), Error> {
    for pair in cells.array_windows() {
        if let [Token::Number(first @ 1..), Token::Number(second @ 1..)] = pair {
            return Err(not_a_cell(line, &format!("{first}{second}")));
        }
    }
    Ok(())
}
