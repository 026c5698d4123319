//! Finds where the first and the last of a board's fixed columns lie, if some cells are blank.
//!
//! The outermost columns may be wholly blank, and then only spaces show them. Spaces at the left
//! may also be indentation. Those at the right count only if all lines are padded to one length.
//! With `_` for a space, this board has a blank column on each side:
//!
//! ```text
//! _____1________2___
//! ________5_________
//! ```

use super::edges::{Edges, Ends};
use super::line::Line;
use super::ruler::{Alignment, Ruler, longest_piece};
use crate::Error;
use crate::read::refusal::FILL_EVERY_CELL;
use crate::read::token::{BAR, Token};
use crate::read::tokenize::is_bar;
use crate::support::memory;

/// The fewest rows, and the fewest columns, that a board in fixed columns needs in order to count
/// as densely filled when half its cells are. The text of such a board is trusted not to hide a
/// wholly blank column. A smaller board can be half filled by chance.
const MIN_DENSE_SIDE: usize = 4;

/// Where a board's fixed columns lie within its lines, including any that are wholly blank.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// The position in each line at which the cells of the first column are aligned.
    pub(super) first_anchor: usize,
    /// The number of columns.
    pub(super) count: usize,
    pub(super) edges: Edges,
}

impl Span {
    /// Finds where the first of the fixed columns of `ruler` lies in `rows`, and how many columns
    /// there are. Fails if too few cells are filled to be sure of the columns' width.
    pub(super) fn of(rows: &[&Line], ruler: Ruler) -> Result<Self, Error> {
        let used = UsedCells::of(rows, ruler);
        let used_columns = (used.last_anchor - used.first_anchor) / ruler.width + 1;
        let is_mostly_filled = 2 * used.count >= rows.len() * used_columns
            && rows.len().min(used_columns) >= MIN_DENSE_SIDE;
        // If a column has room for two cells, it may be two columns, of which one is always blank.
        if !is_mostly_filled && ruler.width >= 2 * (longest_piece(rows) + 1) {
            return Err(too_few_cells(rows));
        }

        let border = left_border(rows);
        let padded_len = padded_len(rows);
        let room_before = used.first_anchor.saturating_sub(border.unwrap_or(0));
        let room_after = padded_len.unwrap_or(0).saturating_sub(used.last_anchor);
        // On one side of its anchor, the room includes the used column itself. And the outermost
        // column there may lack the space that would part it from another.
        let blanks_past_cell = |room: usize| ((room + 1) / ruler.width).saturating_sub(1);
        let blank_before = match ruler.alignment {
            Alignment::Left => room_before / ruler.width,
            Alignment::Right => blanks_past_cell(room_before),
        };
        let blank_after = match ruler.alignment {
            Alignment::Left => blanks_past_cell(room_after),
            Alignment::Right => room_after / ruler.width,
        };

        let edges = Edges {
            indent: if border.is_some() { 0 } else { blank_before },
            ends: if padded_len.is_some() {
                Ends::Shown
            } else {
                Ends::Trimmed { is_mostly_filled }
            },
        };
        let count = blank_before + used_columns + blank_after;
        memory::require((size_of::<Token>() * count * rows.len()) as u64)?;
        Ok(Self {
            first_anchor: used.first_anchor - blank_before * ruler.width,
            count,
            edges,
        })
    }
}

/// How many cells are not blank in a board's text with columns of one width, and how far left and
/// right they reach.
struct UsedCells {
    /// The number of cells that are not blank, apart from letters that label the rows.
    count: usize,
    /// The position in its line at which the leftmost cell is aligned.
    first_anchor: usize,
    /// The position in its line at which the rightmost cell is aligned.
    last_anchor: usize,
}

impl UsedCells {
    fn of(rows: &[&Line], ruler: Ruler) -> Self {
        let anchors: Vec<usize> = rows.iter().flat_map(|row| ruler.anchors(row)).collect();
        let letters = rows
            .iter()
            .flat_map(|row| row.cells())
            .filter(Token::is_letter)
            .count();
        Self {
            count: anchors.len().saturating_sub(letters),
            first_anchor: anchors.iter().copied().min().unwrap_or(0),
            last_anchor: anchors.iter().copied().max().unwrap_or(0),
        }
    }
}

/// The error for `rows` with so few cells filled that they do not show where their columns are.
pub(super) fn too_few_cells(rows: &[&Line]) -> Error {
    let cause =
        format!("too few cells are filled to show where the columns are; {FILL_EVERY_CELL}");
    Error::unreadable(rows[0].number, cause)
}

/// The width in characters of a border at the left of `rows`, or `None` unless all begin with a
/// bar. It includes the indentation, the bar, and a space if one follows the bar in every row.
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

/// The length in characters that all `rows` share, not counting a bar at their end. It is `None` if
/// their lengths differ.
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
