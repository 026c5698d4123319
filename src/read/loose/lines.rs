//! Finds the lines that hold the board.

use super::Numbered;
use crate::Error;
use crate::read::source::Line;
use crate::read::token::{self, COMMENT_CHARS, LineKind, OPENING, Token};

pub(super) struct Body<'a> {
    pub(super) rows: Vec<Numbered<&'a str>>,
    /// The rows, with the lines among them that hold only brackets.
    pub(super) with_rules: Vec<Numbered<&'a str>>,
    /// Whether the first row stands over a Markdown table's ruled line.
    pub(super) has_header: bool,
}

pub(super) fn body<'a>(
    lines: &'a [Line],
    holes: Option<char>,
    notes: &mut Vec<String>,
) -> Result<Body<'a>, Error> {
    let mut kinds: Vec<LineKind> = lines.iter().map(|line| line.kind).collect();
    reclassify_dashes(lines, &mut kinds);
    reclassify_boxes(lines, &mut kinds);
    reclassify_titles(lines, &mut kinds, holes);
    let indices = |kind: LineKind| {
        kinds.iter().enumerate().filter(move |(_, found)| **found == kind).map(|(index, _)| index)
    };
    let rows: Vec<&Line> = indices(LineKind::Row).map(|index| &lines[index]).collect();
    let span = rows
        .first()
        .zip(rows.last())
        .map(|(first, last)| first.number..last.number)
        .ok_or_else(crate::read::no_board)?;

    let prefix = comment_prefix(&rows, holes, notes)?;
    let titles: Vec<&Line> = indices(LineKind::Title).map(|index| &lines[index]).collect();
    let is_comment = |line: &Line| prefix.is_empty() && !comment_chars(&line.text).is_empty();
    if let Some(line) = titles.iter().find(|line| span.contains(&line.number) && !is_comment(line)) {
        let shown = token::excerpt(token::first_word(&line.text, holes).unwrap_or(&line.text));
        let cause = format!(
            "{shown:?} stands among the rows; mend it or, if another board follows, put a blank line before it"
        );
        return Err(Error::unreadable(line.number, cause));
    }
    notes.extend(
        titles
            .iter()
            .take(3)
            .map(|line| format!("skipped line {}, which is a title or a comment", line.number)),
    );

    let bare = |line: &'a Line| {
        let stripped = line.text.trim_start().strip_prefix(prefix).filter(|_| !prefix.is_empty());
        Numbered { line: line.number, item: stripped.unwrap_or(&line.text) }
    };
    let untitled = || lines.iter().zip(&kinds).filter(|(_, kind)| **kind != LineKind::Title);
    let has_header = untitled().take(2).map(|(_, &kind)| kind).eq([LineKind::Row, LineKind::Rule])
        && rows[0].text.contains('|')
        && indices(LineKind::Rule).filter(|&index| span.contains(&lines[index].number)).count() == 1;
    let with_rules = untitled().map(|(line, _)| bare(line)).collect();
    Ok(Body { rows: rows.into_iter().map(bare).collect(), with_rules, has_header })
}

/// Dashes draw rules and mark empty cells. The rows that hold numbers show which they do here.
fn reclassify_dashes(lines: &[Line], kinds: &mut [LineKind]) {
    let only = |line: &Line, dashes: &str| {
        line.text.contains('-') && token::pieces(&line.text).all(|piece| piece == dashes)
    };
    let rows = || lines.iter().filter(|line| line.kind == LineKind::Row);
    for dashes in ["--", "---"] {
        if rows()
            .any(|line| line.text.contains(dashes) && token::pieces(&line.text).any(|piece| piece == dashes))
        {
            kinds
                .iter_mut()
                .zip(lines)
                .filter(|(_, line)| only(line, dashes))
                .for_each(|(kind, _)| *kind = LineKind::Row);
        }
    }
    // Markdown allows `|-|-|` under the header.
    let header = lines.iter().position(|line| line.text.contains('|')).unwrap_or(lines.len());
    if let Some([above, line]) = lines.get(header..header + 2)
        && only(line, "-")
        && !kinds[header..]
            .iter()
            .zip(&lines[header..])
            .any(|(&kind, line)| kind == LineKind::Rule && line.text.contains('|'))
        && (above.kind == LineKind::Title
            || token::pieces(&above.text).next().is_none()
            || rows().filter(|row| row.text.contains('-')).count() == 1)
    {
        kinds[header + 1] = LineKind::Rule;
    }
}

/// A title can be mostly numbers. Then its length tells it from a row with a slip in it.
fn reclassify_titles(lines: &[Line], kinds: &mut [LineKind], holes: Option<char>) {
    let rows: Vec<usize> = (0..lines.len()).filter(|&index| kinds[index] == LineKind::Row).collect();
    let Some(&middle) = rows.get(rows.len() / 2) else { return };
    let delimiters = |text: &str| text.matches([',', ';', '|', '\t']).count();
    let (usual_pieces, usual_delimiters) =
        (token::pieces(&lines[middle].text).count(), delimiters(&lines[middle].text));
    let rows_with_hash = rows.iter().filter(|&&index| lines[index].text.contains('#')).count();

    // A row with a remark beside it, or with a slip in it, must not be skipped as a title.
    let holds_a_row = |text: &str| {
        let cells = token::tokens(text, holes).filter(|token| !token.is_word()).count();
        let is_half_a_pair =
            cells == 1 && usual_delimiters == 1 && delimiters(text) == 1 && token::pieces(text).count() == 2;
        (cells >= usual_pieces && usual_pieces > 3)
            || (is_half_a_pair && text.contains(|c: char| c.is_ascii_digit()))
    };
    let is_title = |&&index: &&usize| {
        let text = lines[index].text.as_str();
        let tokens: Vec<Token<'_>> = token::tokens(text, holes).collect();
        let fits =
            tokens.len() == usual_pieces || (usual_delimiters > 2 && delimiters(text) == usual_delimiters);
        let is_side = |token: &Token<'_>| {
            [rows.len() - 1, usual_pieces].map(|side| Token::Number(side as u64)).contains(token)
        };
        let states_size = index == rows[0]
            && usual_pieces > 3
            && tokens.len() <= 3
            && tokens.iter().filter(|token| **token != Token::Mark('x')).all(is_side);
        let is_comment = comment_chars(text).starts_with('#') && rows_with_hash == 1 && holes != Some('#');
        // A list may open or close beside a name.
        let is_in_list = text.contains(OPENING) && lines[middle].text.contains(OPENING);
        let is_wordy = tokens.iter().any(|token| token.is_word()) && !is_in_list && !holds_a_row(text);
        !fits && !tokens.is_empty() && (states_size || is_comment || is_wordy)
    };
    let titles: Vec<&usize> =
        rows.iter().take_while(is_title).chain(rows.iter().rev().take_while(is_title)).collect();
    for (line, kind) in lines.iter().zip(kinds.iter_mut()) {
        if *kind == LineKind::Title
            && comment_chars(&line.text).is_empty()
            && usual_pieces > 1
            && holds_a_row(&line.text)
        {
            *kind = LineKind::Row;
        }
    }
    titles.into_iter().for_each(|&index| kinds[index] = LineKind::Title);
}

/// In a drawn box, a lid of underscores is a rule, and so are the blank lines that make cells tall.
fn reclassify_boxes(lines: &[Line], kinds: &mut [LineKind]) {
    let rows = || lines.iter().filter(|line| line.kind == LineKind::Row);
    let is_lid = |line: &Line| line.text.chars().all(|c| c == '_' || c == ' ');
    if rows().all(|line| is_lid(line) || line.text.contains(token::is_bar)) && !rows().all(is_lid) {
        kinds
            .iter_mut()
            .zip(lines)
            .filter(|(_, line)| is_lid(line))
            .for_each(|(kind, _)| *kind = LineKind::Rule);
    }

    let is_filled = |line: &&Line| token::pieces(&line.text).next().is_some();
    let bands: Vec<&[Line]> =
        lines.split(|line| line.kind != LineKind::Row).filter(|band| !band.is_empty()).collect();
    if bands.len() >= 4
        && bands
            .iter()
            .all(|band| (2..=3).contains(&band.len()) && band.iter().filter(is_filled).count() <= 1)
    {
        let kept: Vec<u64> =
            bands.iter().map(|band| band.iter().find(is_filled).unwrap_or(&band[0]).number).collect();
        let spare = kinds
            .iter_mut()
            .zip(lines)
            .filter(|(_, line)| line.kind == LineKind::Row && kept.binary_search(&line.number).is_err());
        spare.for_each(|(kind, _)| *kind = LineKind::Rule);
    }
}

fn comment_chars(text: &str) -> &str {
    let text = text.trim_start();
    &text[..text.len() - text.trim_start_matches(COMMENT_CHARS).len()]
}

/// The comment characters that begin every row, or nothing.
fn comment_prefix<'a>(
    rows: &[&'a Line],
    holes: Option<char>,
    notes: &mut Vec<String>,
) -> Result<&'a str, Error> {
    let prefix = comment_chars(&rows[0].text);
    if prefix.is_empty()
        || prefix.starts_with(|c| Some(c) == holes)
        || rows.iter().any(|row| comment_chars(&row.text) != prefix)
    {
        return Ok("");
    }
    let rests = || rows.iter().map(|row| &row.text.trim_start()[prefix.len()..]);
    let could_be_holes = holes.is_none()
        && Token::new(prefix, None) == Token::Mark('#')
        && rests().all(|rest| rest.starts_with([' ', '\t', ',', ';']));
    if could_be_holes {
        // Nobody draws a column of holes beside plain numbers, or doubles only the first mark.
        let has_marks =
            rests().flat_map(|rest| token::tokens(rest, None)).any(|token| matches!(token, Token::Mark(_)));
        if rests().any(|rest| rest.contains(prefix) || !rest.starts_with([' ', '\t']))
            || (prefix == "#" && has_marks)
        {
            let cause = "the `#` that begins each row could be a comment or a hole; use `holes('#')` for a hole, `holes(x)` for a comment";
            return Err(Error::unreadable(rows[0].number, cause));
        }
        if prefix == "#" {
            notes.push(
                "read the `#` that begins each row as a comment; `holes('#')` reads it as a hole".into(),
            );
        }
    }
    Ok(prefix)
}
