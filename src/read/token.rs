//! Cuts a line into tokens, with no regard for its context.

use super::marks::Marks;
use crate::Advice;
use crate::Error;
use crate::base::message;
use crate::support::memory;

/// Codes above this are kept for marks.
pub(super) const MAX_NUMBER: u64 = u64::MAX / 2;

pub(super) const FILL_EVERY_CELL: &str = "write \".\" for each empty cell, and \"x\" for each hole";

pub(super) const BLANK: Token = Token::Mark(' ');
pub(super) const OPEN: Token = Token::Sign('[');
pub(super) const CLOSE: Token = Token::Sign(']');
pub(super) const COMMA: Token = Token::Sign(',');
pub(super) const BAR: Token = Token::Sign('|');
pub(super) const SEMICOLON: Token = Token::Sign(';');
pub(super) const TAB: Token = Token::Sign('\t');
/// LaTeX's `\\`.
pub(super) const ROW_END: Token = Token::Sign('\n');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(u64),
    /// An empty cell or a hole.
    Mark(char),
    /// As much of anything else as a message shows, padded with spaces.
    Word([u8; 15]),
    /// Punctuation. All brackets are `[` and `]`, and all bars are `|`.
    Sign(char),
    Key(Key),
}

/// The name of a part of a listed cell, before a `:` or `=`, or above a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Row,
    Col,
    Step,
}

impl Key {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "row" | "r" | "y" => Self::Row,
            "col" | "column" | "c" | "x" => Self::Col,
            "step" | "move" | "n" | "number" | "order" | "value" => Self::Step,
            _ => return None,
        })
    }
}

impl Token {
    /// What `text` stands for in a cell.
    pub(super) fn new(text: &str, marks: Marks) -> Self {
        let plain = text.trim_matches(['*', '_']);
        let negative = || {
            text.strip_prefix(['-', '−'])
                .and_then(number)
                .filter(|_| marks.names('-'))
        };
        let mark = || {
            marks
                .spelled(text)
                .or_else(|| marks.spelled(plain))
                .or(negative().map(|_| '-'))
        };
        number(plain)
            .map(Self::Number)
            .or_else(|| mark().map(Self::Mark))
            .unwrap_or_else(|| {
                let (mut word, len) = ([b' '; 15], text.floor_char_boundary(15));
                word[..len].copy_from_slice(&text.as_bytes()[..len]);
                Self::Word(word)
            })
    }

    /// A value from a binary format means what it does in print.
    #[inline]
    pub(super) fn of_float(value: f64, marks: Marks) -> Self {
        exact(value).map_or_else(|| Self::new(&value.to_string(), marks), Self::Number)
    }

    /// Whether it takes a cell's place, rightly or not.
    pub(super) fn is_cell(&self) -> bool {
        !matches!(self, Self::Sign(_) | Self::Key(_))
    }

    pub(super) fn number(&self) -> Option<u64> {
        if let Self::Number(number) = *self {
            Some(number)
        } else {
            None
        }
    }

    /// Whether it is one letter, such as labels a row or a column.
    pub(super) fn is_letter(&self) -> bool {
        self.word()
            .is_some_and(|word| word.len() == 1 && word.starts_with(char::is_alphabetic))
    }

    pub(super) fn word(&self) -> Option<&str> {
        if let Self::Word(bytes) = self {
            str::from_utf8(bytes).ok().map(str::trim_end)
        } else {
            None
        }
    }
}

/// Spreadsheets and NumPy write 12 as `12.0`, `12.` or `1.2e+01`.
fn number(text: &str) -> Option<u64> {
    let float = || {
        exact(
            text.starts_with(|c: char| c.is_ascii_digit())
                .then(|| text.parse().ok())??,
        )
    };
    text.parse()
        .ok()
        .filter(|&number| number <= MAX_NUMBER)
        .or_else(float)
}

/// A float as a step, if it is exactly one.
pub(super) fn exact(value: f64) -> Option<u64> {
    (value.fract() == 0.0 && (0.0..9e15).contains(&value)).then_some(value as u64)
}

/// The sign that `c` is, where a space stands for all that only parts cells.
pub(super) fn sign(c: char) -> Option<char> {
    Some(match c {
        ',' | ';' | '\t' | '&' | '=' | ':' => c,
        '[' | '(' | '{' => '[',
        ']' | ')' | '}' => ']',
        '|' | '│' | '┃' | '║' => '|',
        '"' | '\'' | '`' => '"',
        '$' | '←'..='⇿' | '⬅'..='⬍' | '➡' | '\u{fe0f}' => ' ',
        _ => return c.is_whitespace().then_some(' '),
    })
}

/// The runs of text between signs.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| sign(c).is_some())
        .filter(|piece| !piece.is_empty())
}

pub(super) fn tokens(text: &str, marks: Marks) -> Result<Vec<Token>, Error> {
    let (mut tokens, mut rest, mut is_quoted) = (Vec::new(), text, false);
    // No token is shorter than a byte, so this is the only allocation.
    tokens
        .try_reserve_exact(text.len())
        .map_err(|_| memory::shortage())?;
    let is_latex = text.contains('\\');
    loop {
        rest = plain_numbers(rest, &mut tokens);
        let Some(first) = rest.chars().next() else {
            return Ok(tokens);
        };
        let after = &rest[first.len_utf8()..];
        let (token, later) = match sign(first).filter(|_| first == ' ' || !marks.names(first)) {
            Some('"') => {
                is_quoted = !is_quoted;
                (
                    (is_quoted && after.trim_start().starts_with(first)).then_some(BLANK),
                    after,
                )
            }
            Some(sign) if sign == ' ' || (is_latex && "{}".contains(first)) => (None, after),
            Some(sign) => (Some(Token::Sign(sign)), after),
            None if rest.starts_with("->") => (None, &rest[2..]),
            None if first == '\\' => latex(after, marks),
            None => {
                let ends = |&(at, c): &(usize, char)| {
                    at > 0
                        && c != first
                        && (sign(c).is_some() || c == '\\' || rest[at..].starts_with("->"))
                };
                let (piece, later) = rest.split_at(
                    rest.char_indices()
                        .find(ends)
                        .map_or(rest.len(), |end| end.0),
                );
                let is_name = later
                    .trim_start_matches(['"', '\'', ' '])
                    .starts_with([':', '=']);
                (
                    is_name
                        .then(|| Key::named(piece).map(Token::Key))
                        .flatten()
                        .or_else(|| Some(Token::new(piece, marks))),
                    later,
                )
            }
        };
        tokens.extend(token);
        rest = later;
    }
}

/// Takes numbers, spaces and commas, which are nearly all of a large board, and returns what follows.
#[inline]
fn plain_numbers<'a>(text: &'a str, tokens: &mut Vec<Token>) -> &'a str {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(&first) = bytes.get(at) {
        let digits = bytes[at..]
            .iter()
            .take(18)
            .take_while(|byte| byte.is_ascii_digit());
        let (len, value) = digits.fold((0, 0), |(len, value), &digit| {
            (len + 1, value * 10 + u64::from(digit - b'0'))
        });
        match (first, bytes.get(at + len)) {
            (b' ', _) => {}
            (b',', _) => tokens.push(COMMA),
            (b'0'..=b'9', Some(b' ')) => {
                tokens.push(Token::Number(value));
                at += 1;
            }
            (b'0'..=b'9', None | Some(b',' | b'\t' | b';' | b']')) => {
                tokens.push(Token::Number(value))
            }
            _ => break,
        }
        at += len.max(1);
    }
    &text[at..]
}

/// What the command after a backslash stands for, and the text after it.
fn latex(text: &str, marks: Marks) -> (Option<Token>, &str) {
    let later = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let without = |arguments: usize| {
        (0..arguments).fold(later, |rest, _| {
            let argument = rest
                .trim_start()
                .starts_with(['{', '['])
                .then(|| rest.split_once('}'));
            argument.flatten().map_or(rest, |(_, rest)| rest)
        })
    };
    match &text[..text.len() - later.len()] {
        "" if text.starts_with('\\') => (Some(ROW_END), &text[1..]),
        "" => (
            None,
            text.strip_prefix(['[', ']', '(', ')', '!']).unwrap_or(text),
        ),
        "begin" => (None, without(2)),
        "end" | "cline" | "color" | "textcolor" | "cellcolor" | "phantom" => (None, without(1)),
        "cdot" => (Some(Token::Mark('.')), later),
        "times" => (Some(Token::Mark('x')), later),
        "hline" | "toprule" | "midrule" | "bottomrule" | "left" | "right" | "bf" => (None, later),
        _ if later.starts_with('{') => (None, later),
        name => (Some(Token::new(&format!("\\{name}"), marks)), later),
    }
}

/// Why `word` is no cell, with advice that leads to the right board.
pub(super) fn not_a_cell(line: impl Into<Option<u64>>, word: &str) -> Error {
    let choice = |mark: char| {
        message!(
            Advice::Empty(Some(mark)),
            " reads it as an empty cell, and ",
            Advice::Holes(Some(mark)),
            " as a hole"
        )
    };
    let first = word.chars().next().unwrap_or_default();
    let cause = if matches!(word, "..." | "…") {
        "\"...\" shows that cells were left out; print the whole board".into()
    } else if word.is_empty() {
        message!("this row has fewer cells than others; {FILL_EVERY_CELL}")
    } else if word.contains(char::REPLACEMENT_CHARACTER) {
        "this is not UTF-8 text; save the file as UTF-8".into()
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        message!(
            "the digits {word}... run together, or are too large for a step; put spaces between steps"
        )
    } else if word.chars().all(char::is_numeric) {
        message!("{word:?} is not in the plain digits 0 to 9; type it again")
    } else if word.strip_prefix(['-', '−']).and_then(number).is_some() {
        message!("{word} is negative, so it is not a step; ", choice('-'))
    } else if word.chars().all(|c| c == first) && word.chars().count() <= 3 {
        message!("{word:?} is not a step or a known mark; ", choice(first))
    } else {
        message!("{word:?} is not a step, an empty cell (0 . _ -) or a hole (x # *); mend it")
    };
    Error::unreadable(line, cause)
}
