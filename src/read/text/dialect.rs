//! What holds for all of a board's lines: a comment prefix, decimal commas, and what dashes are for.

use super::line::{Kind, Line};
use crate::base::message;
use crate::read::marks::Marks;
use crate::read::token::{self, BAR, BLANK, CLOSE, COMMA, Token};
use crate::read::{Reader, Subject, two_readings};
use crate::{Advice, Error, Message};

pub(super) struct Dialect {
    marks: Marks,
    prefix: String,
    has_decimal_commas: bool,
    /// The longest dash that marks a cell among others, and the most cells in a row.
    dash_len: Option<usize>,
    width: Option<usize>,
}

impl Dialect {
    /// Works it out, and applies it to `lines`.
    pub(super) fn settle(
        lines: &mut [Line],
        reader: Reader,
        notes: &mut Vec<Message>,
    ) -> Result<Self, Error> {
        let rows: Vec<&Line> = lines.iter().filter(|line| line.is_row()).collect();
        // A mark that begins only the few lines that are plainly rows is no prefix.
        let is_bare_marks = |line: &&Line| {
            line.kind == Kind::Drawing || (line.kind == Kind::Dashes && line.comment().is_empty())
        };
        let is_mostly_marks = lines.iter().filter(is_bare_marks).count() >= rows.len();
        let prefix = if is_mostly_marks {
            ""
        } else {
            prefix(&rows, reader, notes)?
        }
        .into();
        let has_decimal_commas = has_decimal_commas(&rows);
        let mut dialect = Self {
            marks: reader.marks,
            prefix,
            has_decimal_commas,
            dash_len: None,
            width: None,
        };
        lines
            .iter_mut()
            .try_for_each(|line| dialect.rewrite(line))?;

        let rows = || lines.iter().filter(|line| line.is_row());
        let with_dashes = rows().filter(|row| row.tokens.contains(&Token::Mark('-')));
        dialect.dash_len = with_dashes
            .filter_map(longest_dash)
            .max()
            .or_else(|| repeated_dash(lines));
        dialect.width = rows().map(|row| row.cells().count()).max();
        settle_markdown_rule(lines, dialect.dash_len);
        if dialect.dash_len.is_none() && !reader.marks.names('-') {
            settle_dashed_border(lines);
        }
        lines
            .iter_mut()
            .for_each(|line| dialect.settle_dashes(line));
        settle_boxes(lines);
        settle_markdown_header(lines);
        Ok(dialect)
    }

    /// Treats a later line of a large board as the first ones were.
    pub(super) fn apply(&self, line: &mut Line) -> Result<(), Error> {
        self.rewrite(line)?;
        self.settle_dashes(line);
        Ok(())
    }

    fn rewrite(&self, line: &mut Line) -> Result<(), Error> {
        let is_rewritten =
            !line.tokens.is_empty() && (self.has_decimal_commas || !self.prefix.is_empty());
        let bare = || {
            line.text
                .trim_start()
                .strip_prefix(&self.prefix)
                .filter(|_| !self.prefix.is_empty())
        };
        if is_rewritten && (self.has_decimal_commas || bare().is_some()) {
            let mut text = bare().unwrap_or(&line.text).to_owned();
            if self.has_decimal_commas {
                let points: Vec<usize> = inner_commas(&text).collect();
                points
                    .into_iter()
                    .for_each(|at| text.replace_range(at..=at, "."));
            }
            *line = Line::new(line.number, text, self.marks)?;
        }
        Ok(())
    }

    /// A line of dashes is a row if it has signs such as commas, or other rows have such dashes. If they have none, and it is a row in all else,
    /// it is a blank row, which `margins` decides on.
    fn settle_dashes(&self, line: &mut Line) {
        if line.kind != Kind::Dashes {
            return;
        }
        // After a `#`, the dashes are a ruled line in a comment, unless it is a hole in a row like the others.
        if !line.comment().is_empty() {
            let is_like_others = self.dash_len.is_some()
                && self.width.is_none_or(|width| width == line.cells().count());
            line.kind = if is_like_others {
                Kind::Row
            } else {
                Kind::Rule
            };
            return;
        }
        let len = longest_dash(line).unwrap_or(1);
        if line
            .tokens
            .iter()
            .any(|token| !token.is_cell() && *token != BAR)
        {
            line.kind = Kind::Row;
            return;
        }
        let is_row = match (self.dash_len, self.width) {
            (Some(dash_len), _) => len <= dash_len,
            (None, None) => true,
            (None, Some(width)) => width == line.cells().count() && len < 3,
        };
        line.kind = if is_row { Kind::Row } else { Kind::Rule };
        if self.dash_len.is_none() && self.width.is_some() && !self.marks.names('-') {
            line.tokens
                .iter_mut()
                .filter(|token| token.is_cell())
                .for_each(|token| *token = BLANK);
        }
    }
}

fn longest_dash(line: &Line) -> Option<usize> {
    let dashes = token::pieces(&line.text).filter(|piece| piece.chars().all(|c| "-–—".contains(c)));
    dashes.map(|piece| piece.chars().count()).max()
}

/// The same line of dashes above the rows and below them is a border, if no row has dashes.
fn settle_dashed_border(lines: &mut [Line]) {
    let mut table = lines
        .iter_mut()
        .filter(|line| line.is_row() || line.kind == Kind::Dashes);
    if let (Some(top), Some(bottom)) = (table.next(), table.next_back())
        && top.kind == Kind::Dashes
        && top.text == bottom.text
        && top.text.contains("--")
    {
        top.kind = Kind::Rule;
        bottom.kind = Kind::Rule;
    }
}

/// The length of the dashes in two lines of them that are together and alike. Nobody rules a table twice, so those are rows.
fn repeated_dash(lines: &[Line]) -> Option<usize> {
    let are_twins =
        |[above, below]: &&[Line; 2]| above.kind == Kind::Dashes && above.text == below.text;
    let [first, _] = lines.array_windows().find(are_twins)?;
    longest_dash(first)
}

/// Dashes on the second line of a table with bars are Markdown's rule, unless they look like a row: they are padded as the
/// first line is, and that line has cells or else the rows have such dashes, of up to `dash_len`, as marks.
fn settle_markdown_rule(lines: &mut [Line], dash_len: Option<usize>) {
    let Some(top) = lines.iter().position(|line| line.count(BAR) > 0) else {
        return;
    };
    let [header, rule, ..] = &mut lines[top..] else {
        return;
    };
    // A table may begin with its ruled line, and have no header.
    let is_headless =
        header.text.contains('-') && (header.kind == Kind::Rule || longest_dash(header) > dash_len);
    if rule.kind != Kind::Dashes || is_headless {
        return;
    }
    let is_padded_alike = header.text.contains(' ') == rule.text.contains(' ');
    let could_be_row = match header.kind {
        Kind::Title => longest_dash(rule) <= dash_len,
        _ => header.cells().next().is_some(),
    };
    if !is_padded_alike || !could_be_row {
        rule.kind = Kind::Rule;
    }
}

/// A Markdown table has one ruled line, below its header. Bare bars at its foot, below rows that are padded and
/// have no blank cell, close it as they opened it.
fn settle_markdown_header(lines: &mut [Line]) {
    let mut table: Vec<&mut Line> = lines
        .iter_mut()
        .filter(|line| line.count(BAR) > 0 && matches!(line.kind, Kind::Row | Kind::Rule))
        .collect();
    if let [header, rule, body @ .., last] = &mut table[..]
        && (header.is_row() && rule.kind == Kind::Rule)
        && (last.is_row() && body.iter().all(|line| line.is_row()))
    {
        header.kind = Kind::Header;
        let is_bare = |line: &Line| line.text.trim().bytes().all(|byte| byte == b'|');
        let is_padded = |line: &&mut Line| {
            line.text.trim().contains(' ') && line.cells().count() + 1 == line.count(BAR)
        };
        if is_bare(header) && is_bare(last) && !body.is_empty() && body.iter().all(is_padded) {
            last.kind = Kind::Rule;
        }
    }
}

/// In a drawn box, a lid of underscores is a ruled line, and the blank lines that make cells tall are too.
fn settle_boxes(lines: &mut [Line]) {
    let is_lid = |line: &Line| line.text.chars().all(|c| c == '_' || c == ' ');
    if lines
        .iter()
        .any(|line| line.kind == Kind::Row && line.tokens.first() == Some(&BAR))
    {
        lines
            .iter_mut()
            .filter(|line| is_lid(line))
            .for_each(|line| line.kind = Kind::Rule);
    }
    let is_filled = |line: &Line| line.cells().next().is_some();
    let bands: Vec<&mut [Line]> = lines
        .split_mut(|line| line.kind != Kind::Row)
        .filter(|band| !band.is_empty())
        .collect();
    let is_tall = |band: &&mut [Line]| {
        band.len() <= 3 && band.iter().filter(|line| is_filled(line)).count() <= 1
    };
    if bands.iter().filter(|band| band.len() > 1).count() >= 4 && bands.iter().all(is_tall) {
        for band in bands {
            let kept = band[band.iter().position(is_filled).unwrap_or(0)].number;
            band.iter_mut()
                .filter(|line| line.number != kept)
                .for_each(|line| line.kind = Kind::Rule);
        }
    }
}

/// The comment or bullet that begins every row, or nothing.
fn prefix<'a>(
    rows: &[&'a Line],
    reader: Reader,
    notes: &mut Vec<Message>,
) -> Result<&'a str, Error> {
    let marks = reader.marks;
    let lead = |row: &'a Line| {
        let bullet = ["-- ", "- ", "* "]
            .into_iter()
            .find(|bullet| row.text.trim_start().starts_with(bullet));
        bullet.map_or(row.comment(), str::trim_end)
    };
    let prefix = rows.first().map_or("", |row| lead(row));
    let Some(first) = prefix.chars().next().filter(|&first| !marks.names(first)) else {
        return Ok("");
    };
    // Marks that do not line up are cells, with blank ones before them. A pasted first line may have lost its indentation.
    let indent = |row: &Line| row.text.len() - row.text.trim_start().len();
    let lines_up = rows[1..]
        .array_windows()
        .all(|[above, below]| indent(above) == indent(below));
    if !lines_up || rows.iter().any(|row| lead(row) != prefix) {
        return Ok("");
    }
    let rests = || {
        rows.iter()
            .map(|row| &row.text.trim_start()[prefix.len()..])
    };
    let could_be_cell = marks.spelled(prefix).is_some() && reader.subject == Subject::Board;
    if !could_be_cell || !rests().all(|rest| rest.starts_with([' ', '\t', ',', ';'])) {
        return Ok(prefix);
    }
    // Nobody draws a column of one mark beside plain numbers, or doubles only the first mark.
    let is_repeated = rests().any(|rest| {
        token::pieces(rest).any(|piece| piece == prefix) || !rest.starts_with([' ', '\t'])
    });
    let has_marks = || {
        rows.iter().any(|row| {
            row.cells()
                .skip(1)
                .any(|cell| matches!(cell, Token::Mark(_)))
        })
    };
    if first != '#' && is_repeated {
        return Ok("");
    }
    let as_cell = if first == '-' {
        Advice::Empty(Some(first))
    } else {
        Advice::Holes(Some(first))
    };
    let is_in_doubt = match first {
        '#' => is_repeated || (prefix == "#" && has_marks()),
        // Beside a full board, these would be its only empty cells.
        '-' => !has_marks() && rows.iter().all(|row| row.tokens.iter().all(Token::is_cell)),
        _ => false,
    };
    if marks.holes.is_none() && is_in_doubt {
        let doubt = format!("the {prefix:?} that begins each row could be a cell or a comment");
        let readings = [
            (as_cell.into(), "a cell"),
            (Advice::Holes(Some('x')).into(), "a comment"),
        ];
        return Err(two_readings(rows[0].number, &doubt, readings));
    }
    if marks.holes.is_none() && prefix != "##" {
        notes.push(message!(
            "read the {prefix:?} that begins each row as a comment; ",
            as_cell,
            " reads it as a cell"
        ));
    }
    Ok(prefix)
}

/// Where a comma has a digit on each side.
fn inner_commas(text: &str) -> impl Iterator<Item = usize> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    memchr::memchr_iter(b',', text.as_bytes())
        .filter(move |&at| is_digit(at.wrapping_sub(1)) && is_digit(at + 1))
}

/// As in `24,0;31,0`: commas never join three numbers or touch a mark, and nearly all come before a 0.
fn has_decimal_commas(rows: &[&Line]) -> bool {
    let (mut zeros, mut others) = (0, 0);
    for row in rows {
        let is_mark =
            |c: char| !c.is_ascii_digit() && token::sign(c).is_none_or(|sign| sign == ',');
        let touches_mark = |(at, _): (usize, &str)| {
            row.text[..at].ends_with(is_mark) || row.text[at + 1..].starts_with(is_mark)
        };
        // `0,0 3,0` is two cells of a list.
        let is_two_pairs =
            matches!(row.tokens[..], [_, COMMA, _, _, COMMA, _]) && !row.text.contains('"');
        if is_two_pairs || row.text.match_indices(',').any(touches_mark) {
            return false;
        }
        for at in inner_commas(&row.text) {
            let after = row.text[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit());
            if inner_commas(&row.text[row.text.len() - after.len() - 1..]).next() == Some(1) {
                return false;
            }
            let is_zero = row.text[at + 1..row.text.len() - after.len()]
                .bytes()
                .all(|digit| digit == b'0');
            *(if is_zero || after.starts_with(['e', 'E']) {
                &mut zeros
            } else {
                &mut others
            }) += 1;
        }
    }
    zeros > 4 * others
        && rows.len() > 3
        && rows
            .iter()
            .all(|row| row.tokens.len() > 3 && !row.tokens.contains(&CLOSE))
}
