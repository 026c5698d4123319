//! Counts a line's words and cells, which tell a row from a title.

use super::line::Line;
use crate::read::marks::Marks;
use crate::read::token::{BAR, BLANK, COMMA, SEMICOLON, TAB, Token};

/// Each sign that may part cells, and how many of it make a line one of fields.
const FIELD_SIGNS: [(Token, usize); 5] = [
    (COMMA, 2),
    (SEMICOLON, 2),
    (BAR, 2),
    (Token::Sign('&'), 2),
    (TAB, 3),
];

/// The most cells that a line can have and still be too short for a row.
const MAX_STRAY_CELLS: usize = 3;

/// A board has a mark for holes and one for empty cells.
const MAX_UNKNOWN_MARKS: usize = 2;

pub(super) struct Census<'a> {
    /// Each different word once.
    words: Vec<&'a str>,
    /// The words with their repeats.
    pub(super) word_count: usize,
    /// The numbers and the marks, but for crosses and dashes, which prose has too.
    cells: usize,
    crosses: usize,
    dashes: usize,
    is_comment: bool,
    pub(super) has_fields: bool,
}

impl<'a> Census<'a> {
    pub(super) fn of(line: &'a Line, marks: Marks) -> Self {
        let is_comment = line.comment().starts_with(|first| !marks.names(first));
        let has_fields = FIELD_SIGNS
            .iter()
            .any(|&(sign, least)| line.count(sign) >= least);
        let mut census = Self {
            words: Vec::new(),
            word_count: 0,
            cells: 0,
            crosses: 0,
            dashes: 0,
            is_comment,
            has_fields,
        };
        let begins_with_comment_mark = is_comment && line.tokens[0].number().is_none();
        for token in &line.tokens[usize::from(begins_with_comment_mark)..] {
            match *token {
                BLANK => {}
                Token::Mark('x') => census.crosses += 1,
                Token::Mark('-') => census.dashes += 1,
                Token::Number(_) | Token::Mark(_) => census.cells += 1,
                _ => census.words.extend(token.word()),
            }
        }
        census.word_count = census.words.len();
        census.words.sort_unstable();
        census.words.dedup();
        census
    }

    pub(super) fn has_words(&self) -> bool {
        self.word_count > 0
    }

    /// The different words of more than one letter.
    fn names(&self) -> usize {
        let is_name = |word: &&&str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
        self.words.iter().filter(is_name).count()
    }

    /// Whether it is a comment in words, with a few numbers at most.
    pub(super) fn is_remark(&self) -> bool {
        self.is_comment
            && !self.has_fields
            && self.cells + self.dashes <= MAX_STRAY_CELLS
            && self.names() > 0
    }

    /// Among several words, an `x` is as in `10 rows x 10 columns`, and a dash as in `depth 25 -- tries 1042`.
    pub(super) fn is_mostly_cells(&self) -> bool {
        let crosses = if self.word_count < 2 { self.crosses } else { 0 };
        let dashes = if self.names() < 2 { self.dashes } else { 0 };
        self.word_count < self.cells + crosses + dashes
    }

    /// Whether its words are marks that we do not know, such as `o` or `-1`.
    pub(super) fn has_unknown_marks(&self) -> bool {
        let places = self.word_count + self.crosses + self.dashes + self.cells;
        let is_long_enough =
            places > MAX_STRAY_CELLS || (self.has_fields && self.word_count + self.crosses == 1);
        let is_mark = |word: &&str| word.chars().count() == 1 || word.parse::<f64>().is_ok();
        is_long_enough
            && (1..=MAX_UNKNOWN_MARKS).contains(&self.words.len())
            && self.words.iter().all(is_mark)
    }
}
