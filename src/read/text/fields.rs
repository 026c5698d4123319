//! Cells that a sign parts, as in CSV or a Markdown table, so that one can be blank.

use super::line::Line;
use super::table::Row;
use crate::read::token::{BAR, BLANK, COMMA, ROW_END, SEMICOLON, TAB, Token};

#[derive(Clone, Copy)]
pub(super) struct Fields {
    sign: Token,
    /// Whether a bar draws the left side, and the right.
    sides: [bool; 2],
    /// Whether the sign also parts one row from the next, as in the body of an array.
    follows_rows: bool,
}

impl Fields {
    /// The first sign that most rows have, with at most one cell between any two.
    pub(super) fn of(rows: &[&Line]) -> Option<Self> {
        let parts = |row: &Line, sign: Token| {
            let mut fields = row.tokens.split(|&token| token == sign || token == ROW_END);
            row.tokens.contains(&sign)
                && fields.all(|field| field.iter().filter(|token| token.is_cell()).count() <= 1)
        };
        // Bars at the sides alone part nothing.
        let is_used = |&sign: &Token| {
            2 * rows
                .iter()
                .filter(|row| parts(row, sign) && (sign != BAR || row.count(BAR) > 2 || row.tokens[0] != BAR))
                .count()
                > rows.len()
        };
        let sign = [BAR, Token::Sign('&'), SEMICOLON, COMMA, TAB].into_iter().find(is_used)?;
        let is_same = |count: &dyn Fn(&Line) -> usize| rows.iter().all(|row| count(row) == count(rows[0]));
        // Tabs that only line cells up come in any number.
        if sign == TAB
            && !is_same(&|row| row.count(TAB))
            && is_same(&|row| row.cells().count())
            && rows[0].cells().count() > 3
        {
            return None;
        }
        let sides = [<[Token]>::first, <[Token]>::last].map(|end| {
            2 * rows.iter().filter(|row| end(&row.tokens) == Some(&BAR)).count() > rows.len()
                && rows.iter().all(|row| {
                    end(&row.tokens) == Some(&BAR) || row.count(BAR) == 0 || row.tokens.contains(&TAB)
                })
        });
        let (last, others) = rows.split_last()?;
        let is_followed =
            |row: &&Line| row.tokens.last() == Some(&sign) && row.count(sign) == last.count(sign) + 1;
        let follows_rows = sign != BAR
            && !others.is_empty()
            && others.iter().all(is_followed)
            && last.tokens.last() != Some(&sign);
        Some(Self { sign, sides, follows_rows })
    }

    pub(super) fn feed(&self, line: &Line, rows: &mut Vec<Row>) {
        let (Self { sign, sides: [left, right], follows_rows }, mut tokens) = (*self, &line.tokens[..]);
        // A tab beside a side is padding.
        if left && let [BAR, TAB, rest @ ..] | [BAR, rest @ ..] = tokens {
            tokens = rest;
        }
        if right && let [rest @ .., TAB, BAR] | [rest @ .., BAR] = tokens {
            tokens = rest;
        }
        tokens = tokens.strip_suffix(&[sign]).filter(|_| follows_rows).unwrap_or(tokens);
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
