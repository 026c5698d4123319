//! One line: its tokens, and what it looks like by itself.

use super::census::Census;
use crate::Error;
use crate::read::marks::Marks;
use crate::read::token::{self, BAR, CLOSE, COMMA, OPEN, Token};

const COMMENT_CHARS: [char; 4] = ['#', '/', '%', '>'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// A ruled line, or brackets alone.
    Rule,
    /// `- - -`, which is a ruled line or a row of empty cells.
    Dashes,
    /// `xx...xx`, which is a row of a drawn shape if others like it are near.
    Drawing,
    /// Mostly words.
    Title,
    /// Mostly cells.
    Row,
    /// The first row of a Markdown table.
    Header,
}

pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    pub(super) tokens: Vec<Token>,
    pub(super) kind: Kind,
}

impl Line {
    pub(super) fn new(number: u64, mut text: String, marks: Marks) -> Result<Self, Error> {
        if memchr::memchr2(b'\0', b'\x1b', text.as_bytes()).is_some() {
            if text.contains('\0') {
                let cause = "this is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as CSV in UTF-8";
                return Err(Error::unreadable(number, cause));
            }
            text = without_colours(&text);
        }
        if memchr::memchr3(b'"', b'\t', b';', text.as_bytes()).is_some() && text.contains(',') {
            text = without_thousands_separators(text);
        }
        if text.trim_start().starts_with("```")
            && !text.contains(',')
            && text.split_whitespace().count() == 1
        {
            // A Markdown fence.
            return Ok(Self {
                number,
                text,
                tokens: Vec::new(),
                kind: Kind::Rule,
            });
        }
        let mut line = Self {
            number,
            tokens: token::tokens(&text, marks)?,
            text,
            kind: Kind::Row,
        };
        line.kind = line.kind(marks);
        Ok(line)
    }

    pub(super) fn is_row(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::Header)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Token> {
        self.tokens.iter().copied().filter(Token::is_cell)
    }

    pub(super) fn count(&self, wanted: Token) -> usize {
        self.tokens.iter().filter(|&&token| token == wanted).count()
    }

    /// The comment characters that it begins with.
    pub(super) fn comment(&self) -> &str {
        let text = self.text.trim_start();
        &text[..text.len() - text.trim_start_matches(COMMENT_CHARS).len()]
    }

    /// Its text after those, trimmed.
    pub(super) fn uncommented(&self) -> &str {
        self.text
            .trim_start()
            .trim_start_matches(COMMENT_CHARS)
            .trim()
    }

    /// Its text, if that is one piece.
    pub(super) fn only_piece(&self) -> Option<&str> {
        let mut pieces = token::pieces(self.text.trim_start_matches(['/', '%', '>', ' ']));
        pieces.next().filter(|_| pieces.next().is_none())
    }

    fn kind(&self, marks: Marks) -> Kind {
        // Nearly every line of a large board is settled here.
        if matches!(self.tokens[..], [Token::Number(_), _, _, ..])
            && self
                .tokens
                .iter()
                .all(|token| matches!(*token, Token::Number(_) | COMMA))
        {
            return Kind::Row;
        }
        if self.is_ruled() {
            let is_spaced = !self.text.contains([':', '=']) && self.cells().count() > 2;
            let are_marks = is_spaced
                && self
                    .cells()
                    .all(|cell| matches!(cell, Token::Mark('-' | '#')));
            return if are_marks { Kind::Dashes } else { Kind::Rule };
        }
        if self.is_drawing(marks) {
            return Kind::Drawing;
        }

        let census = Census::of(self, marks);
        if census.is_remark() {
            Kind::Title
        } else if census.is_mostly_cells()
            || census.has_unknown_marks()
            || self.is_lettered_row(&census)
        {
            Kind::Row
        } else if census.has_words() {
            Kind::Title
        } else if census.has_fields
            || self.count(OPEN).min(self.count(CLOSE)) > 3
            || self.is_one_hole()
        {
            Kind::Row
        } else if self.uncommented().is_empty() {
            Kind::Blank
        } else {
            Kind::Rule
        }
    }

    /// Whether it has strokes, and nothing else but signs.
    fn is_ruled(&self) -> bool {
        let text = self.uncommented();
        let is_stroke =
            |c: char| "-=+~".contains(c) || ('─'..='╿').contains(&c) && token::sign(c).is_none();
        text.chars()
            .all(|c| is_stroke(c) || token::sign(c).is_some())
            && text.contains(is_stroke)
    }

    /// A row that is labelled `A` or `B` may have no other cell, if empty cells are blank. `n = 5` is a title.
    fn is_lettered_row(&self, census: &Census<'_>) -> bool {
        let has_other_signs = || {
            self.tokens
                .iter()
                .any(|token| !token.is_cell() && *token != BAR)
        };
        census.word_count == 1
            && self.cells().next().is_some_and(|first| first.is_letter())
            && (census.has_fields || !has_other_signs())
    }

    /// A `#` by itself is an empty comment, unless blank cells lie beside it.
    fn is_one_hole(&self) -> bool {
        self.text.trim() == "#" && !matches!(self.text.as_str(), "#" | "# ")
    }

    /// Marks and digits with no spaces, or so few kinds of character that they may be marks. Spaces may lie
    /// between runs of one character.
    fn is_drawing(&self, marks: Marks) -> bool {
        let is_run = |piece: &str| {
            piece.chars().all(|c| {
                self.text.trim_start().starts_with(c)
                    && !c.is_ascii_digit()
                    && token::sign(c).is_none()
            })
        };
        if self.text.split_whitespace().all(is_run)
            && self
                .text
                .split_whitespace()
                .any(|run| run.chars().count() > 3)
        {
            return true;
        }
        let Some(piece) = self
            .only_piece()
            .filter(|piece| self.tokens.len() < 5 && piece.chars().count() > 3)
        else {
            return false;
        };
        let mut kinds = Vec::new();
        for c in piece.chars() {
            kinds.extend((!kinds.contains(&c) && kinds.len() < 32).then_some(c));
        }
        let is_cell = |c: &char| {
            Token::new(c.encode_utf8(&mut [0; 4]), marks)
                .word()
                .is_none()
        };
        // Emphasis, as in `__7__`, takes at most two underscores on a side.
        let may_be_one_cell = !piece.contains("___");
        match Token::new(piece, marks) {
            Token::Number(_) if may_be_one_cell => kinds.iter().all(|c| matches!(c, '0' | '1')),
            Token::Mark(_) if may_be_one_cell => false,
            _ => kinds.len() <= 3 || kinds.iter().all(is_cell),
        }
    }
}

/// Leaves out a terminal's escapes, such as `ESC[1;31m`.
fn without_colours(text: &str) -> String {
    let after_escape = |part| match str::strip_prefix(part, '[') {
        Some(codes) => codes
            .split_once(|c: char| c.is_ascii_alphabetic())
            .map_or("", |(_, rest)| rest),
        None => part,
    };
    let mut parts = text.split('\x1b');
    parts
        .next()
        .into_iter()
        .chain(parts.map(after_escape))
        .collect()
}

/// Joins up `1,234`, where quotes, tabs or semicolons show that it is one field among others.
fn without_thousands_separators(text: String) -> String {
    const ENDS: [char; 3] = ['"', '\t', ';'];
    let is_grouped = |field: &str| {
        let mut groups = field.trim_end_matches(ENDS).trim().split(',').enumerate();
        let is_group = |(at, group): (usize, &str)| {
            group.bytes().all(|byte| byte.is_ascii_digit())
                && if at == 0 {
                    (1..=3).contains(&group.len()) && !group.starts_with('0')
                } else {
                    group.len() == 3
                }
        };
        field.contains(',') && groups.all(is_group)
    };
    if text
        .split(ENDS)
        .filter(|field| !field.trim().is_empty())
        .nth(1)
        .is_none()
    {
        return text;
    }
    let mut joined = String::with_capacity(text.len());
    for field in text.split_inclusive(ENDS) {
        if is_grouped(field) {
            joined.extend(field.split(','))
        } else {
            joined.push_str(field)
        }
    }
    joined
}
