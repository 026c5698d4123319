//! Cuts lines into rows of tokens. Brackets mark the rows if there are any; otherwise lines do.

use super::lines::Body;
use super::{Numbered, Row};
use crate::Error;
use crate::read::token::{self, CLOSING, OPENING, Token};

type Text<'a> = Numbered<&'a str>;

/// `array([[`, within a list of boards.
const MAX_DEPTH: usize = 4;

pub(super) fn rows<'a>(body: &Body<'a>, holes: Option<char>) -> Result<Vec<Row<'a>>, Error> {
    if body.rows.iter().any(|text| r_label(text.item).is_some()) {
        return r_matrix(&body.rows, holes);
    }
    if let Some(rows) = bracketed(&body.with_rules, holes)? {
        return Ok(rows);
    }
    let spaced: Vec<Row<'a>> =
        body.rows.iter().map(|text| row(text, token::tokens(text.item, holes))).collect();
    let delimiters: [fn(char) -> bool; 4] = [token::is_bar, |c| c == ';', |c| c == ',', |c| c == '\t'];
    Ok(delimiters
        .into_iter()
        .find_map(|delimiter| delimited(&body.rows, delimiter, holes))
        .or_else(|| spaced_pairs(&body.rows, holes))
        .or_else(|| (!is_plausible(&spaced)).then(|| fixed_width(&body.rows, holes))?)
        .unwrap_or_else(|| spaced.into_iter().filter(|row| !row.item.is_empty()).collect()))
}

fn row<'a>(text: &Text<'_>, tokens: impl IntoIterator<Item = Token<'a>>) -> Row<'a> {
    Numbered { line: text.line, item: tokens.into_iter().collect() }
}

/// Rows of one length, with no number past their cells.
fn is_plausible(rows: &[Row<'_>]) -> bool {
    let cells = (rows.len() * rows[0].item.len()) as u64;
    rows.iter().all(|row| {
        row.item.len() == rows[0].item.len() && row.item.iter().all(|token| token.number() <= Some(cells))
    })
}

/// The number in a leading `[3,]`, and the rest of the line.
fn r_label(text: &str) -> Option<(usize, &str)> {
    let (label, rest) = text.trim_start().strip_prefix('[')?.split_once(",]")?;
    Some((label.trim().parse().ok()?, rest))
}

/// R prints a wide matrix in several parts, each with all the row labels.
fn r_matrix<'a>(texts: &[Text<'a>], holes: Option<char>) -> Result<Vec<Row<'a>>, Error> {
    let mut rows: Vec<Row<'a>> = Vec::new();
    for text in texts {
        match r_label(text.item) {
            Some((label, rest)) if label == rows.len() + 1 => {
                rows.push(row(text, token::tokens(rest, holes)))
            }
            Some((label, rest)) if (1..=rows.len()).contains(&label) => {
                rows[label - 1].item.extend(token::tokens(rest, holes))
            }
            None if text.item.trim_start().starts_with("[,")
                && (rows.is_empty() || !text.item.contains("[,1]")) => {}
            _ => {
                return Err(Error::unreadable(
                    text.line,
                    "this is not the next row of the R matrix; put a blank line between boards",
                ));
            }
        }
    }
    Ok(rows)
}

/// The innermost brackets as rows, wherever lines break. `None` if cells lie outside them, or each
/// holds one cell: then the brackets are only decoration.
fn bracketed<'a>(texts: &[Text<'a>], holes: Option<char>) -> Result<Option<Vec<Row<'a>>>, Error> {
    if !texts.iter().any(|text| text.item.contains(OPENING)) {
        return Ok(None);
    }
    let (mut rows, mut open): (Vec<Row<'a>>, Option<Row<'a>>) = (Vec::new(), None);
    let (mut depth, mut stray) = (0_usize, false);
    let is_stray = |token: Token<'_>| matches!(token, Token::Number(_) | Token::Word("..."));
    for text in texts {
        for part in text.item.split_inclusive(|c| OPENING.contains(&c) || CLOSING.contains(&c) || c == ';') {
            match &mut open {
                Some(row) => row.item.extend(token::tokens(part, holes)),
                None => {
                    stray |=
                        token::tokens(part, holes).any(|token| is_stray(token) || token == Token::Mark('.'))
                }
            }
            if part.ends_with(OPENING) {
                depth += 1;
                stray |=
                    open.replace(row(text, [])).is_some_and(|outer| outer.item.into_iter().any(is_stray));
            } else if part.ends_with(CLOSING) {
                depth = depth.saturating_sub(1);
                rows.extend(open.take());
            } else if part.ends_with(';') && open.as_ref().is_some_and(|row| row.item.len() > 2) {
                // MATLAB and Julia end a row with a semicolon.
                rows.extend(open.replace(row(text, [])));
            }
            if depth > MAX_DEPTH {
                return Err(Error::Limit(format!(
                    "line {}: brackets may nest at most {MAX_DEPTH} deep",
                    text.line
                )));
            }
        }
    }
    if let Some(row) = open {
        return Err(Error::unreadable(row.line, "a bracket opens here and is never closed"));
    }
    Ok((!stray && rows.iter().any(|row| row.item.len() > 1)).then_some(rows))
}

/// A delimiter counts if it leaves at most one token in each field. Then a field can be empty.
fn delimited<'a>(
    texts: &[Text<'a>],
    delimiter: fn(char) -> bool,
    holes: Option<char>,
) -> Option<Vec<Row<'a>>> {
    if !texts.iter().any(|text| text.item.contains(delimiter)) {
        return None;
    }
    // Bars also draw a table's two sides, whatever parts its fields.
    let has_left = texts.iter().all(|text| text.item.trim_start().starts_with(token::is_bar));
    let has_right = texts.iter().all(|text| text.item.trim_end().ends_with(token::is_bar));
    let fields = |text: &Text<'a>| {
        let mut inner = text.item;
        inner = inner.trim_start().strip_prefix(token::is_bar).filter(|_| has_left).unwrap_or(inner);
        inner = inner.trim_end().strip_suffix(token::is_bar).filter(|_| has_right).unwrap_or(inner);
        let field = |field: &'a str| {
            let mut tokens = token::tokens(field, holes);
            let token = tokens.next().unwrap_or(Token::Blank);
            tokens.next().is_none().then_some(token)
        };
        Some(Numbered { line: text.line, item: inner.split(delimiter).map(field).collect::<Option<_>>()? })
    };
    texts.iter().map(fields).collect()
}

/// `1,1 1,4 3,2`: a list of cells with several to a line.
fn spaced_pairs<'a>(texts: &[Text<'a>], holes: Option<char>) -> Option<Vec<Row<'a>>> {
    let pair = |text: &Text<'a>, word: &'a str| {
        let (row_part, col_part) = word.trim_end_matches([',', ';']).split_once(',')?;
        let tokens = [row_part, col_part].map(|part| Token::new(part, holes));
        tokens.iter().all(|token| token.number().is_some()).then(|| row(text, tokens))
    };
    let words =
        |text: &Text<'a>| text.item.split([' ', '\t', ';']).filter(|word| !matches!(*word, "" | "->" | "→"));
    texts.iter().flat_map(|text| words(text).map(move |word| pair(text, word))).collect()
}

/// Columns of one width, in which a long number may touch its neighbour. Either the ends or the
/// starts of all tokens then lie a multiple of that width apart.
fn fixed_width<'a>(texts: &[Text<'a>], holes: Option<char>) -> Option<Vec<Row<'a>>> {
    let span = |text: &Text<'a>, piece: &str| {
        let start = piece.as_ptr().addr() - text.item.as_ptr().addr();
        start..start + piece.len()
    };
    let spans = || texts.iter().flat_map(|text| token::pieces(text.item).map(|piece| span(text, piece)));
    [true, false].into_iter().find_map(|right_aligned| {
        let edges = || spans().map(|span| if right_aligned { span.end } else { span.start });
        let anchor = edges().min()?;
        let width =
            Some(edges().fold(0, |width, edge| gcd(width, edge - anchor))).filter(|&width| width > 1)?;
        let cut = |text: &Text<'a>| {
            let mut tokens = Vec::new();
            for piece in token::pieces(text.item) {
                let mut rest = piece.is_ascii().then_some(piece)?;
                while !rest.is_empty() {
                    let len =
                        if right_aligned { (rest.len() - 1) % width + 1 } else { rest.len().min(width) };
                    tokens.push(Token::new(&rest[..len], holes));
                    rest = &rest[len..];
                }
            }
            Some(row(text, tokens))
        };
        let rows: Vec<Row<'a>> = texts.iter().map(cut).collect::<Option<_>>()?;
        rows.iter().all(|row| row.item.len() == rows[0].item.len()).then_some(rows)
    })
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
