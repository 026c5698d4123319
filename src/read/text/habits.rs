//! What holds for all of a board's lines: a comment prefix, decimal commas, and what dashes are for.

use super::line::{Kind, Line};
use crate::Advice;
use crate::Error;
use crate::base::message;
use crate::read::marks::Marks;
use crate::read::token::{self, BAR, CLOSE, COMMA, Token};

pub(super) struct Habits {
    marks: Marks,
    prefix: String,
    has_decimal_commas: bool,
    /// Whether a line of dashes, with no other beside it, is a ruled line.
    dashes_rule: bool,
    /// Whether the first row is a Markdown table's header.
    pub(super) has_header: bool,
}

impl Habits {
    /// Works them out, and leaves no line of the kind [`Kind::Dashes`].
    pub(super) fn of(
        lines: &mut [Line],
        marks: Marks,
        notes: &mut Vec<crate::Message>,
    ) -> Result<Self, Error> {
        let rows: Vec<&Line> = lines.iter().filter(|line| line.kind == Kind::Row).collect();
        let (prefix, has_decimal_commas) = (prefix(&rows, marks, notes)?.into(), has_decimal_commas(&rows));
        let mut habits = Self { marks, prefix, has_decimal_commas, dashes_rule: false, has_header: false };
        lines.iter_mut().for_each(|line| habits.rewrite(line));
        habits.settle_dashes(lines, notes);
        settle_boxes(lines);

        let table: Vec<&Line> =
            lines.iter().filter(|line| matches!(line.kind, Kind::Row | Kind::Rule)).collect();
        habits.has_header = matches!(table[..], [header, rule, ref rest @ .., _]
            if header.kind == Kind::Row && header.count(BAR) > 0 && rule.kind == Kind::Rule && rest.iter().all(|line| line.kind == Kind::Row));
        Ok(habits)
    }

    /// Treats a later line of a large board as the first ones were.
    pub(super) fn apply(&self, line: &mut Line, follows_dashes: &mut bool) {
        self.rewrite(line);
        let follows = std::mem::replace(follows_dashes, line.kind == Kind::Dashes);
        if line.kind == Kind::Dashes {
            line.kind = if self.dashes_rule && !follows { Kind::Rule } else { Kind::Row };
        }
    }

    fn rewrite(&self, line: &mut Line) {
        let bare =
            (!self.prefix.is_empty()).then(|| line.text.trim_start().strip_prefix(&self.prefix)).flatten();
        if bare.is_some() || self.has_decimal_commas {
            let mut text = bare.unwrap_or(&line.text).to_owned();
            if self.has_decimal_commas {
                let points: Vec<usize> = inner_commas(&text).collect();
                points.into_iter().for_each(|at| text.replace_range(at..=at, "."));
            }
            *line = Line::new(line.number, text, self.marks);
        }
    }

    /// Dashes are cells, except under a Markdown header, or where they are longer than the rows' own, or where
    /// the rows have none and they lie as ruled lines do: singly, and between other lines or at both ends.
    fn settle_dashes(&mut self, lines: &mut [Line], notes: &mut Vec<crate::Message>) {
        let dashes: Vec<bool> = lines.iter().map(|line| line.kind == Kind::Dashes).collect();
        if !dashes.contains(&true) {
            return;
        }
        let rows = || lines.iter().filter(|line| line.kind == Kind::Row);
        let longest = |line: &Line| {
            token::pieces(&line.text).filter(|piece| piece.bytes().all(|c| c == b'-')).map(str::len).max()
        };
        let (typed, width) = (rows().filter_map(longest).max(), rows().map(|row| row.cells().count()).max());
        let (table, last) = (lines.iter().position(|line| line.count(BAR) > 0), lines.len() - 1);
        for at in (0..lines.len()).filter(|&at| dashes[at]) {
            let is_header = |above: &Line| above.kind == Kind::Title || above.cells().next().is_none();
            let is_drawn = table.is_some_and(|top| at == top + 1 && is_header(&lines[top]))
                || typed.or(table.map(|_| 2)).is_some_and(|typed| longest(&lines[at]) > Some(typed));
            let is_single =
                dashes[at.saturating_sub(1)..=last.min(at + 1)].iter().filter(|&&is| is).count() == 1;
            let is_placed = is_single && ((0 < at && at < last) || (dashes[0] && dashes[last]));
            let fits = width.is_none_or(|width| width == lines[at].cells().count());
            let is_guess = !is_drawn && typed.is_none() && !self.marks.names('-') && (is_placed || !fits);
            if is_guess && !std::mem::replace(&mut self.dashes_rule, true) && fits && table.is_none() {
                let line = lines[at].number;
                notes.push(message!(
                    "read the dashes of line {line} as a ruled line; ",
                    Advice::Empty(Some('-')),
                    " reads them as cells"
                ));
            }
            self.dashes_rule |= is_drawn && typed.is_none();
            lines[at].kind = if is_drawn || is_guess { Kind::Rule } else { Kind::Row };
        }
    }
}

/// In a drawn box, a lid of underscores is a ruled line, and the blank lines that make cells tall are too.
fn settle_boxes(lines: &mut [Line]) {
    let is_lid = |line: &Line| line.text.chars().all(|c| c == '_' || c == ' ');
    if lines.iter().any(|line| line.kind == Kind::Row && line.tokens.first() == Some(&BAR)) {
        lines.iter_mut().filter(|line| is_lid(line)).for_each(|line| line.kind = Kind::Rule);
    }
    let is_filled = |line: &Line| line.cells().next().is_some();
    let bands: Vec<&mut [Line]> =
        lines.split_mut(|line| line.kind != Kind::Row).filter(|band| !band.is_empty()).collect();
    let is_tall =
        |band: &&mut [Line]| band.len() <= 3 && band.iter().filter(|line| is_filled(line)).count() <= 1;
    if bands.iter().filter(|band| band.len() > 1).count() >= 4 && bands.iter().all(is_tall) {
        for band in bands {
            let kept = band[band.iter().position(is_filled).unwrap_or(0)].number;
            band.iter_mut().filter(|line| line.number != kept).for_each(|line| line.kind = Kind::Rule);
        }
    }
}

/// The comment or bullet that begins every row, or nothing.
fn prefix<'a>(rows: &[&'a Line], marks: Marks, notes: &mut Vec<crate::Message>) -> Result<&'a str, Error> {
    let lead = |row: &'a Line| {
        let bullet = ["-- ", "- ", "* "].into_iter().find(|bullet| row.text.trim_start().starts_with(bullet));
        bullet.map_or(row.comment(), str::trim_end)
    };
    let prefix = rows.first().map_or("", |row| lead(row));
    let Some(first) = prefix.chars().next().filter(|&first| !marks.names(first)) else { return Ok("") };
    if rows.iter().any(|row| lead(row) != prefix) {
        return Ok("");
    }
    let rests = || rows.iter().map(|row| &row.text.trim_start()[prefix.len()..]);
    if marks.spelled(prefix).is_none() || !rests().all(|rest| rest.starts_with([' ', '\t', ',', ';'])) {
        return Ok(prefix);
    }
    // Nobody draws a column of one mark beside plain numbers, or doubles only the first mark.
    let is_repeated = rests()
        .any(|rest| token::pieces(rest).any(|piece| piece == prefix) || !rest.starts_with([' ', '\t']));
    let has_marks = || rows.iter().any(|row| row.cells().skip(1).any(|cell| matches!(cell, Token::Mark(_))));
    if first != '#' && is_repeated {
        return Ok("");
    }
    if first == '#' && marks.holes.is_none() && (is_repeated || (prefix == "#" && has_marks())) {
        let cause = message!(
            "the `#` that begins each row could be a comment or a hole; use ",
            Advice::Holes(Some('#')),
            " for a hole, ",
            Advice::Holes(Some('x')),
            " for a comment"
        );
        return Err(Error::unreadable(rows[0].number, cause));
    }
    if prefix != "##" && marks.holes.is_none() {
        let setting = if first == '-' { Advice::Empty } else { Advice::Holes };
        notes.push(message!(
            "read the `{prefix}` that begins each row as a comment; ",
            setting(Some(first)),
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
        let is_mark = |c: char| !c.is_ascii_digit() && token::sign(c).is_none_or(|sign| sign == ',');
        let touches_mark = |(at, _): (usize, &str)| {
            row.text[..at].ends_with(is_mark) || row.text[at + 1..].starts_with(is_mark)
        };
        // `0,0 3,0` is two cells of a list.
        let is_two_pairs = matches!(row.tokens[..], [_, COMMA, _, _, COMMA, _]) && !row.text.contains('"');
        if is_two_pairs || row.text.match_indices(',').any(touches_mark) {
            return false;
        }
        for at in inner_commas(&row.text) {
            let after = row.text[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit());
            if inner_commas(&row.text[row.text.len() - after.len() - 1..]).next() == Some(1) {
                return false;
            }
            let is_zero = row.text[at + 1..row.text.len() - after.len()].bytes().all(|digit| digit == b'0');
            *(if is_zero || after.starts_with(['e', 'E']) { &mut zeros } else { &mut others }) += 1;
        }
    }
    zeros > 4 * others
        && rows.len() > 3
        && rows.iter().all(|row| row.tokens.len() > 3 && !row.tokens.contains(&CLOSE))
}
