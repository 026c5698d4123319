//! The [`Token`], which is what every format is parsed into, and how one cell's text becomes one.
//!
//! | Text | Token |
//! | --- | --- |
//! | `12`, `012`, `12.0`, `**12**` | `Number(12)` |
//! | `.`, `--`, `X` | `Mark('.')`, `Mark('-')`, `Mark('x')` |
//! | `,`, `(` | `Sign(',')`, `Sign('[')` |
//! | `row`, before `:` or `=` | `Key(Row)` |
//! | Anything else | `Word` |

use super::marks::Marks;

/// The largest value of a [`Token::Number`]. The reader of a grid uses the values above it as codes
/// for characters such as `.` and `x`, which stand in place of steps.
pub(super) const MAX_NUMBER: u64 = u64::MAX / 2;

/// The number of bytes that a token keeps from the start of a word (text that is neither a number
/// nor a mark). An error's message shows no more of the word than that.
pub(super) const WORD_BYTES: usize = 15;

/// A bound below which an `f64` holds every whole number exactly. It is a little under 2^53.
const EXACT_FLOAT_LIMIT: f64 = 9e15;

/// The token for a cell that has nothing written in it, such as an empty field of a CSV row.
pub(super) const BLANK: Token = Token::Mark(' ');
pub(super) const OPEN: Token = Token::Sign('[');
pub(super) const CLOSE: Token = Token::Sign(']');
pub(super) const COMMA: Token = Token::Sign(',');
pub(super) const BAR: Token = Token::Sign('|');
pub(super) const SEMICOLON: Token = Token::Sign(';');
pub(super) const TAB: Token = Token::Sign('\t');
/// The token for `\\`, which ends a row in LaTeX.
pub(super) const ROW_END: Token = Token::Sign('\n');

/// The smallest unit that a file is parsed into: one cell's content, or one punctuation character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(u64),
    /// A character that stands for an empty cell or a hole.
    Mark(char),
    /// The first bytes of any text that is not a number or a mark, padded with spaces.
    Word([u8; WORD_BYTES]),
    /// A punctuation character. All brackets become `[` and `]`, and all bars become `|`.
    Sign(char),
    Key(Key),
}

/// The name of a field in a list of cells, as in `{"row":1,"col":4}` or the header `row,col,step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Row,
    Col,
    Step,
}

impl Key {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "row" | "r" | "y" => Some(Self::Row),
            "col" | "column" | "c" | "x" => Some(Self::Col),
            "step" | "move" | "n" | "number" | "order" | "value" => Some(Self::Step),
            _ => None,
        }
    }
}

impl Token {
    /// The token that one cell's `text` stands for: a number, a mark for an empty cell or a hole
    /// (such as `.` or `x`, or one that the user has named in `marks`), or failing those a word.
    pub(super) fn new(text: &str, marks: Marks) -> Self {
        let without_emphasis = text.trim_matches(['*', '_']);
        if let Some(number) = parse_number(without_emphasis) {
            return Self::Number(number);
        }
        let mark = marks
            .spelled(text)
            .or_else(|| marks.spelled(without_emphasis));
        if let Some(mark) = mark {
            return Self::Mark(mark);
        }
        if marks.names('-') && is_negative_number(text) {
            return Self::Mark('-');
        }
        let len = text.floor_char_boundary(WORD_BYTES);
        let mut word = [b' '; WORD_BYTES];
        word[..len].copy_from_slice(&text.as_bytes()[..len]);
        Self::Word(word)
    }

    /// The token for a cell whose text is the one character `c`.
    pub(super) fn of_char(c: char, marks: Marks) -> Self {
        Self::new(c.encode_utf8(&mut [0; 4]), marks)
    }

    /// The token for a float `value` from npy or JSON. It is the token that the value would give if
    /// it were printed as text: `12.0` is the number 12, NaN is a missing value, and `1.5` is a
    /// word.
    #[inline]
    pub(super) fn of_float(value: f64, marks: Marks) -> Self {
        match whole_number(value) {
            Some(number) => Self::Number(number),
            None => Self::new(&value.to_string(), marks),
        }
    }

    /// Whether this token takes the place of a cell in a row: a number, a mark such as `.` or `x`,
    /// or even a word. Punctuation and the names of fields do not.
    pub(super) fn is_cell(&self) -> bool {
        !matches!(self, Self::Sign(_) | Self::Key(_))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    pub(super) fn is_mark(&self) -> bool {
        matches!(self, Self::Mark(_))
    }

    pub(super) fn is_word(&self) -> bool {
        self.word().is_some()
    }

    /// Whether this token is a word of one ASCII letter, like the `A` that labels a row or a
    /// column.
    pub(super) fn is_letter(&self) -> bool {
        self.word()
            .is_some_and(|word| word.len() == 1 && word.starts_with(char::is_alphabetic))
    }

    /// Whether this token is an empty cell that is written out, such as `0` or `.`. A blank is not.
    pub(super) fn is_empty_mark(&self, marks: Marks) -> bool {
        match *self {
            Self::Number(0) => !marks.is_hole('0'),
            Self::Mark(mark) => mark != ' ' && !marks.is_hole(mark),
            _ => false,
        }
    }

    pub(super) fn number(&self) -> Option<u64> {
        match *self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(super) fn word(&self) -> Option<&str> {
        match self {
            Self::Word(bytes) => str::from_utf8(bytes).ok().map(str::trim_end),
            _ => None,
        }
    }
}

/// The whole number that `text` spells, if any. Spreadsheets and NumPy write 12 as `12.0`, `12.` or
/// `1.2e+01`, so those forms count too.
fn parse_number(text: &str) -> Option<u64> {
    if let Ok(number) = text.parse::<u64>()
        && number <= MAX_NUMBER
    {
        return Some(number);
    }
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    whole_number(text.parse().ok()?)
}

/// Whether `text` is a minus sign and then a whole number.
pub(super) fn is_negative_number(text: &str) -> bool {
    text.strip_prefix(['-', '−'])
        .and_then(parse_number)
        .is_some()
}

/// `value` as an integer, if it is whole, not negative, and small enough to be exact.
pub(super) fn whole_number(value: f64) -> Option<u64> {
    if value.fract() == 0.0 && (0.0..EXACT_FLOAT_LIMIT).contains(&value) {
        Some(value as u64)
    } else {
        None
    }
}
