//! Where the first and the last of a board's fixed columns lie, if some of its cells are blank.

use super::columns::{Alignment, Ruler, longest_piece};
use super::edges::{Edges, Ends};
use super::line::Line;
use super::sides::is_bar;
use crate::Error;
use crate::read::token::{BAR, FILL_EVERY_CELL, Token};
use crate::support::memory;

/// On a board with a shorter side, half the cells may be filled by chance.
const MIN_DENSE_SIDE: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Span {
    /// The place at which the first column's cells are aligned.
    pub(super) origin: usize,
    pub(super) count: usize,
    pub(super) edges: Edges,
}

impl Span {
    /// The columns of `rows`. Only lines that are padded to one length show a blank last column.
    pub(super) fn of(rows: &[&Line], ruler: Ruler) -> Result<Self, Error> {
        let used = Used::of(rows, ruler);
        let used_columns = used.columns(ruler);
        let is_mostly_filled = 2 * used.cells >= rows.len() * used_columns
            && rows.len().min(used_columns) >= MIN_DENSE_SIDE;
        // If a column has room for two cells, every other column may be blank.
        if !is_mostly_filled && ruler.width >= 2 * (longest_piece(rows) + 1) {
            return Err(too_few_cells(rows));
        }

        let border = left_border(rows);
        let room = used.first.saturating_sub(border.unwrap_or(0));
        let blank_before = match ruler.alignment {
            Alignment::Left => room / ruler.width,
            // The first column may lack the space that parts it from another.
            Alignment::Right => ((room + 1) / ruler.width).saturating_sub(1),
        };
        let padded_len = padded_len(rows);
        let room = padded_len.unwrap_or(0).saturating_sub(used.last);
        let blank_after = match ruler.alignment {
            Alignment::Left => ((room + 1) / ruler.width).saturating_sub(1),
            Alignment::Right => room / ruler.width,
        };

        let edges = Edges {
            indent: if border.is_some() { 0 } else { blank_before },
            ends: if padded_len.is_some() {
                Ends::Shown
            } else {
                Ends::Trimmed { is_mostly_filled }
            },
        };
        let origin = used.first - blank_before * ruler.width;
        let count = blank_before + used_columns + blank_after;
        memory::require((size_of::<Token>() * count * rows.len()) as u64)?;
        Ok(Self {
            origin,
            count,
            edges,
        })
    }
}

/// The cells that are not blank.
struct Used {
    /// How many there are, apart from letters that label the rows.
    cells: usize,
    /// The places at which the first and the last of their columns are aligned.
    first: usize,
    last: usize,
}

impl Used {
    fn of(lines: &[&Line], ruler: Ruler) -> Self {
        let places: Vec<usize> = lines.iter().flat_map(|line| ruler.places(line)).collect();
        let first = places.iter().copied().min().unwrap_or(0);
        let last = places.iter().copied().max().unwrap_or(0);
        let letters = lines
            .iter()
            .flat_map(|line| line.cells())
            .filter(Token::is_letter)
            .count();
        Self {
            cells: places.len().saturating_sub(letters),
            first,
            last,
        }
    }

    fn columns(&self, ruler: Ruler) -> usize {
        (self.last - self.first) / ruler.width + 1
    }
}

pub(super) fn too_few_cells(rows: &[&Line]) -> Error {
    let cause =
        format!("too few cells are filled to show where the columns are; {FILL_EVERY_CELL}");
    Error::unreadable(rows[0].number, cause)
}

/// The characters that a bar at the left of every row takes, with its indentation and any space after it.
pub(super) fn left_border(rows: &[&Line]) -> Option<usize> {
    if !rows.iter().all(|row| row.tokens.first() == Some(&BAR)) {
        return None;
    }
    let through_bar = rows.first()?.text.chars().position(is_bar)? + 1;
    let is_spaced = rows
        .iter()
        .all(|row| row.text.chars().nth(through_bar) == Some(' '));
    Some(through_bar + usize::from(is_spaced))
}

/// The length that all `rows` have, without a bar at their end.
pub(super) fn padded_len(rows: &[&Line]) -> Option<usize> {
    let len = |row: &Line| {
        row.text
            .strip_suffix(is_bar)
            .unwrap_or(&row.text)
            .chars()
            .count()
    };
    let first = len(rows.first()?);
    rows.iter().all(|row| len(row) == first).then_some(first)
}
