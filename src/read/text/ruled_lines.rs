//! Tells ruled lines from rows, where a line by itself could be either.
//!
//! The chief case is a line of dashes. It is a row of empty cells if the other rows use such dashes
//! as marks, and otherwise it is as a rule decoration:
//!
//! ```text
//! | 1 | - | - | 2 |             |  1  |  0  |  0  |  2  |
//! | - | - | - | - |  a row      | --- | --- | --- | --- |  a ruled line
//! ```
//!
//! This module also finds the header of a Markdown table, and the filler lines of a drawn box.

use super::line::{Kind, Line};
use crate::read::marks::Marks;
use crate::read::token::{BAR, BLANK, Token};
use crate::read::tokenize;

/// The length from which a run of dashes is part of a ruled line, if no row uses dashes as marks.
const MIN_RULE_DASHES: usize = 3;

/// The most lines of text that one row of a drawn box may take.
const MAX_LINES_IN_TALL_ROW: usize = 3;

/// The fewest rows of several lines each that show a board to be drawn with tall cells.
const MIN_TALL_ROWS: usize = 4;

/// Decides, for each of a board's `lines` that could be a row or a ruled line, which it is. Returns
/// how the board uses dashes, so that later lines can be decided alike.
pub(super) fn settle(lines: &mut [Line], marks: Marks) -> Dashes {
    let dashes = Dashes::of(lines, marks);
    settle_markdown_rule(lines, dashes.mark_len);
    if dashes.mark_len.is_none() && !marks.names('-') {
        settle_dashed_border(lines);
    }
    for line in lines.iter_mut() {
        dashes.settle(line);
    }
    settle_box_lid(lines);
    settle_tall_rows(lines);
    settle_markdown_header(lines);
    dashes
}

/// What a board's rows show about its use of dashes, which decides whether a line of nothing but
/// dashes is a row or a ruled line.
pub(super) struct Dashes {
    /// The length of the longest run of dashes that marks one cell, or `None` if no row has any.
    mark_len: Option<usize>,
    /// The most cells in any line that is plainly a row, or `None` if no line is.
    width: Option<usize>,
    /// Whether the user has named `-` as a mark.
    is_named: bool,
}

impl Dashes {
    fn of(lines: &[Line], marks: Marks) -> Self {
        let rows = || lines.iter().filter(|line| line.is_row());
        let longest_in_rows = rows()
            .filter(|row| row.tokens.contains(&Token::Mark('-')))
            .filter_map(longest_dash)
            .max();
        Self {
            mark_len: longest_in_rows.or_else(|| dash_of_twin_lines(lines)),
            width: rows().map(|row| row.cells().count()).max(),
            is_named: marks.names('-'),
        }
    }

    /// Makes `line` of a board's text a row or a ruled line, if it is like `- - -` and could be
    /// either.
    ///
    /// As a rule it is a row if it has separators such as commas, if other rows have such dashes,
    /// or if there are no other rows. If they have no dashes, but it is like a row in all else, it
    /// becomes a blank row, which the module `margins` keeps or drops. In a comment, it must match
    /// the other rows in both marks and width.
    pub(super) fn settle(&self, line: &mut Line) {
        if line.kind != Kind::Dashes {
            return;
        }
        if !line.comment().is_empty() {
            // After a `#`, the dashes are a ruled line in a comment, unless the `#` is a hole in a
            // row like the others.
            let is_like_others = self.mark_len.is_some()
                && self.width.is_none_or(|width| width == line.cells().count());
            line.kind = if is_like_others {
                Kind::Row
            } else {
                Kind::Rule
            };
            return;
        }
        let is_separator = |token: &Token| !token.is_cell() && *token != BAR;
        if line.tokens.iter().any(is_separator) {
            line.kind = Kind::Row;
            return;
        }

        let len = longest_dash(line).unwrap_or(1);
        let is_row = match (self.mark_len, self.width) {
            (Some(mark_len), _) => len <= mark_len,
            (None, Some(width)) => width == line.cells().count() && len < MIN_RULE_DASHES,
            (None, None) => true,
        };
        line.kind = if is_row { Kind::Row } else { Kind::Rule };
        let rows_have_no_dashes = self.mark_len.is_none() && self.width.is_some();
        if rows_have_no_dashes && !self.is_named {
            for cell in line.tokens.iter_mut().filter(|token| token.is_cell()) {
                *cell = BLANK;
            }
        }
    }
}

/// The length of the longest run of dashes that stands between separators in `line`, if any does.
fn longest_dash(line: &Line) -> Option<usize> {
    tokenize::pieces(&line.text)
        .filter(|piece| piece.chars().all(|c| "-–—".contains(c)))
        .map(|piece| piece.chars().count())
        .max()
}

/// The longest run of dashes in the first two adjacent `lines` that are the same line of
/// dashes. Nobody rules a table twice, so such lines are rows, and that run is the board's mark.
fn dash_of_twin_lines(lines: &[Line]) -> Option<usize> {
    let [first, _] = lines
        .array_windows()
        .find(|[above, below]| above.kind == Kind::Dashes && above.text == below.text)?;
    longest_dash(first)
}

/// Makes ruled lines of the first and the last row among `lines`, if they are the same line of long
/// dashes, and so a border. It is for boards whose other rows have no dashes.
fn settle_dashed_border(lines: &mut [Line]) {
    let mut rows = lines
        .iter_mut()
        .filter(|line| line.is_row() || line.kind == Kind::Dashes);
    let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) else {
        return;
    };
    if top.kind == Kind::Dashes && top.text == bottom.text && top.text.contains("--") {
        top.kind = Kind::Rule;
        bottom.kind = Kind::Rule;
    }
}

/// Makes the second line of a table with bars a ruled line, if it is Markdown's dashes below a
/// header.
///
/// The dashes stay undecided if they look like a row: they are padded as the first line is, and
/// that line has cells, or is a title above rows that mark cells with dashes as long. `mark_len` is
/// the longest run of dashes that marks a cell in those rows.
fn settle_markdown_rule(lines: &mut [Line], mark_len: Option<usize>) {
    let Some(top) = lines.iter().position(|line| line.count(BAR) > 0) else {
        return;
    };
    let [header, rule, ..] = &mut lines[top..] else {
        return;
    };
    // `None` compares as less than any length.
    let has_longer_dashes_than_marks = |line: &Line| longest_dash(line) > mark_len;
    // A table may begin with its ruled line, and have no header.
    let is_headless = header.text.contains('-')
        && (header.kind == Kind::Rule || has_longer_dashes_than_marks(header));
    if rule.kind != Kind::Dashes || is_headless {
        return;
    }
    let is_padded_alike = header.text.contains(' ') == rule.text.contains(' ');
    let could_be_row = if header.kind == Kind::Title {
        !has_longer_dashes_than_marks(rule)
    } else {
        header.has_cells()
    };
    if !is_padded_alike || !could_be_row {
        rule.kind = Kind::Rule;
    }
}

/// Marks the first row among `lines` as a header, if they are a Markdown table: a table with bars
/// whose only ruled line is its second.
///
/// A table that opens with a line of bare bars may close with one too. That line becomes a ruled
/// line, if the rows above it are padded and have no blank cell.
fn settle_markdown_header(lines: &mut [Line]) {
    let mut table: Vec<&mut Line> = lines
        .iter_mut()
        .filter(|line| line.count(BAR) > 0 && matches!(line.kind, Kind::Row | Kind::Rule))
        .collect();
    let [header, rule, body @ .., last] = &mut table[..] else {
        return;
    };
    let is_markdown = header.is_row()
        && rule.kind == Kind::Rule
        && body.iter().all(|line| line.is_row())
        && last.is_row();
    if !is_markdown {
        return;
    }
    header.kind = Kind::Header;

    let is_bare_bars = |line: &Line| line.text.trim().bytes().all(|byte| byte == b'|');
    let is_padded_and_full =
        |line: &Line| line.text.trim().contains(' ') && line.cells().count() + 1 == line.count(BAR);
    if is_bare_bars(header)
        && is_bare_bars(last)
        && !body.is_empty()
        && body.iter().all(|line| is_padded_and_full(line))
    {
        last.kind = Kind::Rule;
    }
}

/// Makes a ruled line of each of `lines` that is only underscores and spaces, if the board is drawn
/// in a box, with a bar at the start of a row.
fn settle_box_lid(lines: &mut [Line]) {
    let is_boxed_row = |line: &Line| line.kind == Kind::Row && line.tokens.first() == Some(&BAR);
    if !lines.iter().any(is_boxed_row) {
        return;
    }
    for line in lines {
        if line.text.chars().all(|c| c == '_' || c == ' ') {
            line.kind = Kind::Rule;
        }
    }
}

/// Makes ruled lines of the blank `lines` that only give height to the cells of a drawn box, so
/// that one row is left between each two of the box's rules.
fn settle_tall_rows(lines: &mut [Line]) {
    // A band is the lines between two rules.
    let bands: Vec<&mut [Line]> = lines
        .split_mut(|line| line.kind != Kind::Row)
        .filter(|band| !band.is_empty())
        .collect();
    let could_be_one_row = |band: &[Line]| {
        band.len() <= MAX_LINES_IN_TALL_ROW
            && band.iter().filter(|line| line.has_cells()).count() <= 1
    };
    let tall_bands = bands.iter().filter(|band| band.len() > 1).count();
    if tall_bands < MIN_TALL_ROWS || !bands.iter().all(|band| could_be_one_row(band)) {
        return;
    }
    for band in bands {
        let filled = band.iter().position(Line::has_cells).unwrap_or(0);
        let kept_number = band[filled].number;
        for line in band.iter_mut().filter(|line| line.number != kept_number) {
            line.kind = Kind::Rule;
        }
    }
}
