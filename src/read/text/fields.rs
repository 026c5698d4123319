//! Cells that a sign parts, as in CSV or a Markdown table, so that one can be blank.

use super::edges::{Edges, Ends};
use super::line::Line;
use super::sides::{Side, Sides};
use super::table::Row;
use crate::read::token::{BAR, BLANK, COMMA, ROW_END, SEMICOLON, TAB, Token};

/// In the order in which they are tried.
const SIGNS: [Token; 5] = [BAR, Token::Sign('&'), SEMICOLON, COMMA, TAB];

#[derive(Clone, Copy)]
pub(super) struct Fields {
    sign: Token,
    sides: Sides,
    /// Whether the sign also parts one row from the next, as in the body of an array.
    follows_rows: bool,
    /// Whether it is the last thing on every line that has it.
    ends_lines: bool,
}

impl Fields {
    /// The first sign that most rows have, with at most one cell between any two.
    pub(super) fn of(lines: &[Line]) -> Option<Self> {
        let rows: Vec<&Line> = lines.iter().filter(|line| line.is_row()).collect();
        let parts_most_rows =
            |&sign: &Token| 2 * rows.iter().filter(|row| parts(row, sign)).count() > rows.len();
        let sign = SIGNS.into_iter().find(parts_most_rows)?;
        if sign == TAB && tabs_only_line_up(&rows) {
            return None;
        }
        let sides = if sign == BAR {
            Sides::among_bars(&rows, lines)
        } else {
            Sides::as_drawn(&rows)
        };
        let follows_rows = sign != BAR && follows_all_but_last(&rows, sign);
        let ends_lines = rows
            .iter()
            .all(|row| row.tokens.last() == Some(&sign) || !row.tokens.contains(&sign));
        Some(Self {
            sign,
            sides,
            follows_rows,
            ends_lines,
        })
    }

    pub(super) fn edges(&self) -> Edges {
        let ends = match self.sign {
            BAR => Ends::Bars(self.sides),
            _ if self.ends_lines => Ends::Separator,
            _ => Ends::Shown,
        };
        Edges { indent: 0, ends }
    }

    pub(super) fn feed(&self, line: &Line, rows: &mut Vec<Row>) {
        let sign = self.sign;
        let mut tokens = &line.tokens[..];
        // A tab beside a border is padding.
        if self.sides.left != Side::Open
            && let [BAR, TAB, rest @ ..] | [BAR, rest @ ..] = tokens
        {
            tokens = rest;
        }
        if self.sides.right != Side::Open
            && let [rest @ .., TAB, BAR] | [rest @ .., BAR] = tokens
        {
            tokens = rest;
        }
        if self.follows_rows {
            tokens = tokens.strip_suffix(&[sign]).unwrap_or(tokens);
        }
        let is_row = |part: &&[Token]| part.iter().any(|token| token.is_cell() || *token == sign);
        for part in tokens.split(|&token| token == ROW_END).filter(is_row) {
            let mut cells = Vec::with_capacity(part.len() / 2 + 1);
            for field in part.split(|&token| token == sign) {
                let before = cells.len();
                cells.extend(field.iter().copied().filter(Token::is_cell));
                cells.resize(cells.len().max(before + 1), BLANK);
            }
            rows.push(Row::new(line, cells));
        }
    }
}

/// Whether `row` has `sign`, with at most one cell between any two.
fn parts(row: &Line, sign: Token) -> bool {
    let mut fields = row.tokens.split(|&token| token == sign || token == ROW_END);
    // Bars at the sides alone part nothing.
    let has_only_sides = sign == BAR && row.tokens.first() == Some(&BAR) && row.count(BAR) <= 2;
    row.tokens.contains(&sign)
        && !has_only_sides
        && fields.all(|field| field.iter().filter(|token| token.is_cell()).count() <= 1)
}

/// Tabs that only line cells up come in any number, between rows that have as many cells each.
fn tabs_only_line_up(rows: &[&Line]) -> bool {
    let tabs = rows[0].count(TAB);
    let cells = rows[0].cells().count();
    rows.iter().any(|row| row.count(TAB) != tabs)
        && rows.iter().all(|row| row.cells().count() == cells)
        && cells > 3
}

/// Whether every row but the last ends in one more `sign`.
fn follows_all_but_last(rows: &[&Line], sign: Token) -> bool {
    let [others @ .., last] = rows else {
        return false;
    };
    let is_followed =
        |row: &&Line| row.tokens.last() == Some(&sign) && row.count(sign) == last.count(sign) + 1;
    !others.is_empty() && others.iter().all(is_followed) && last.tokens.last() != Some(&sign)
}
