//! The words and lines of a board, out of their context.

use crate::Error;

/// Codes above this are kept for holes and empty cells.
pub(super) const MAX_NUMBER: u64 = u64::MAX / 2;

pub(super) const COMMENT_CHARS: [char; 4] = ['#', '/', '%', '>'];
pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSING: [char; 3] = [']', ')', '}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(u64),
    /// One of `._-x#*`, or the user's mark for holes.
    Mark(char),
    /// An empty field.
    Blank,
    Word(&'a str),
}

impl<'a> Token<'a> {
    pub(super) fn new(text: &'a str, holes: Option<char>) -> Self {
        if let Some(number) = text.parse().ok().filter(|&number| number <= MAX_NUMBER) {
            return Self::Number(number);
        }
        let unquoted = text.trim_matches(|c| Some(c) != holes && matches!(c, '"' | '\'' | '`'));
        if unquoted.is_empty() {
            return Self::Blank;
        }
        if matches!(unquoted, "NA" | "NaN" | "nan" | "None") {
            // How R, pandas and Python print a missing value.
            return Self::Mark('_');
        }
        let without_emphasis = unquoted.trim_matches(['*', '_']);
        let mark = |text| mark(text, holes).map(Self::Mark);
        mark(unquoted)
            .or_else(|| mark(without_emphasis))
            .or_else(|| whole_number(without_emphasis))
            .unwrap_or(Self::Word(text))
    }

    pub(super) fn is_word(self) -> bool {
        matches!(self, Self::Word(_))
    }

    pub(super) fn number(self) -> Option<u64> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

/// A mark may be doubled to fill its column. `...` is no mark: it shows that cells were left out.
fn mark(text: &str, holes: Option<char>) -> Option<char> {
    let first = text.chars().next()?;
    let mark = match first {
        _ if Some(first) == holes => first,
        '.' | '·' => '.',
        '-' | '–' | '—' => '-',
        'x' | 'X' | '×' => 'x',
        '_' | '#' | '*' => first,
        _ => return None,
    };
    (text.chars().all(|c| c == first) && text.chars().count() <= 3 && text != "...").then_some(mark)
}

/// Spreadsheets and NumPy write 12 as `12.0`, `12.` or `1.2e+01`.
fn whole_number(text: &str) -> Option<Token<'static>> {
    let value: f64 = text.starts_with(|c: char| c.is_ascii_digit()).then(|| text.parse().ok())??;
    exact(value).map(Token::Number)
}

/// A float as a step, if it is exactly one.
pub(super) fn exact(value: f64) -> Option<u64> {
    (value.fract() == 0.0 && (0.0..9e15).contains(&value)).then_some(value as u64)
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

fn is_separator(c: char) -> bool {
    !c.is_ascii_digit()
        && (c.is_whitespace()
            || matches!(c, ',' | ';' | ':')
            || is_bar(c)
            || OPENING.contains(&c)
            || CLOSING.contains(&c))
}

pub(super) fn can_mark(c: char) -> bool {
    !is_separator(c) && !matches!(c, '1'..='9')
}

/// The runs of text between separators of any kind.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|piece| !piece.is_empty())
}

pub(super) fn tokens(text: &str, holes: Option<char>) -> impl Iterator<Item = Token<'_>> {
    pieces(text).map(move |piece| Token::new(piece, holes))
}

/// The first piece of `text` that is no cell.
pub(super) fn first_word(text: &str, holes: Option<char>) -> Option<&str> {
    pieces(text).find(|piece| Token::new(piece, holes).is_word())
}

/// As much of a user's word as a message shows.
pub(super) fn excerpt(word: &str) -> String {
    word.chars().take(20).collect()
}

pub(super) fn not_a_cell(line: u64, word: &str) -> Error {
    let shown = excerpt(word);
    let cause = match word {
        "..." | "…" => "`...` shows that cells were left out; print the whole board".into(),
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("{shown}... is too large to be a step")
        }
        _ => format!(
            "{shown:?} is not a step, an empty cell (0 . _ -) or a hole (x # *); mend it, or name a hole's mark with `holes()`"
        ),
    };
    Error::unreadable(line, cause)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    Blank,
    /// Part of a frame: a ruled line, or brackets alone.
    Rule,
    /// Mostly words.
    Title,
    /// Mostly cells.
    Row,
}

impl LineKind {
    pub(super) fn of(line: &str, holes: Option<char>) -> Self {
        let text = line.trim_start().trim_start_matches(COMMENT_CHARS).trim();
        if text.is_empty() {
            // A spreadsheet's empty row is all tabs.
            return if line.matches('\t').count() >= 3 { Self::Row } else { Self::Blank };
        }
        if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ' || byte == b',') {
            return if text == "," { Self::Rule } else { Self::Row };
        }
        let is_drawing = |c: char| matches!(c, '=' | '+' | '`' | '~' | '\u{2500}'..='\u{257f}') && !is_bar(c);
        let is_ruled =
            text.contains(is_drawing) || text.contains("--") || text.contains(":-") || text.contains("-:");
        if is_ruled && text.chars().all(|c| c == '-' || is_drawing(c) || is_separator(c)) {
            return Self::Rule;
        }
        let has_prose = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3).count() > 1;
        let (words, cells) = tokens(text, holes).fold((0, 0), |(words, cells), token| match token {
            Token::Word(_) => (words + 1, cells),
            Token::Blank => (words, cells),
            // As in `10 rows x 10 columns`.
            Token::Mark('x') if has_prose => (words, cells),
            _ => (words, cells + 1),
        });
        match (words, cells) {
            (0, 0) if text.contains(OPENING) || text.contains(CLOSING) => Self::Rule,
            _ if words == 0 || words < cells => Self::Row,
            _ => Self::Title,
        }
    }
}
