//! Counts the words and the cells in one line, which tell a row from a title.
//!
//! The marks `x` and `-` are counted apart from other cells, since prose has them too, as in
//! `10 rows x 10 columns` or `depth 25 -- tries 1042`.

use super::line::Line;
use crate::read::marks::Marks;
use crate::read::token::{BAR, BLANK, COMMA, SEMICOLON, TAB, Token};

/// Each sign that may separate cells, with the number of times that it must occur in a line to
/// show that the line is divided into fields.
const FIELD_SIGNS: [(Token, usize); 5] = [
    (COMMA, 2),
    (SEMICOLON, 2),
    (BAR, 2),
    (Token::Sign('&'), 2),
    (TAB, 3),
];

/// The most numbers and marks that a comment or a title is expected to contain by chance, as in
/// `# seed 7, try 2`. It takes more than this to suggest that the line is a row of a board.
const MAX_STRAY_CELLS: usize = 3;

/// The most different words that a line can have and still be read as a row whose words are marks
/// that we do not know, such as `o`: one mark for holes, and one for empty cells.
const MAX_UNKNOWN_MARKS: usize = 2;

/// The counts of the words, numbers and marks in one line of text, which tell whether it is a row
/// of a board or a title.
pub(super) struct Census<'a> {
    /// Each different word of the line, once.
    distinct_words: Vec<&'a str>,
    /// The number of words in the line, including repeats.
    word_count: usize,
    /// The count of the line's numbers and marks, other than `x`, `-` and blanks.
    cells: usize,
    crosses: usize,
    dashes: usize,
    /// Whether the line begins with a comment character that the user has not named as a mark.
    is_comment: bool,
    has_fields: bool,
}

impl<'a> Census<'a> {
    pub(super) fn of(line: &'a Line, marks: Marks) -> Self {
        let is_comment = line.comment().starts_with(|first| !marks.names(first));
        let has_fields = FIELD_SIGNS
            .iter()
            .any(|&(sign, least)| line.count(sign) >= least);
        let mut census = Self {
            distinct_words: Vec::new(),
            word_count: 0,
            cells: 0,
            crosses: 0,
            dashes: 0,
            is_comment,
            has_fields,
        };
        let mut tokens = &line.tokens[..];
        if is_comment && !tokens[0].is_number() {
            // The first token is the comment character itself.
            tokens = &tokens[1..];
        }
        for token in tokens {
            match *token {
                BLANK => {}
                Token::Mark('x') => census.crosses += 1,
                Token::Mark('-') => census.dashes += 1,
                Token::Number(_) | Token::Mark(_) => census.cells += 1,
                _ => census.distinct_words.extend(token.word()),
            }
        }
        census.word_count = census.distinct_words.len();
        census.distinct_words.sort_unstable();
        census.distinct_words.dedup();
        census
    }

    pub(super) fn word_count(&self) -> usize {
        self.word_count
    }

    /// Whether the line has enough commas, bars or the like to be divided into fields.
    pub(super) fn has_fields(&self) -> bool {
        self.has_fields
    }

    /// The number of different words in the line that have more than one letter.
    fn long_words(&self) -> usize {
        let letters = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count();
        self.distinct_words
            .iter()
            .filter(|word| letters(word) > 1)
            .count()
    }

    /// Whether the line is a comment in words, with a few numbers or marks at most, and is not
    /// divided into fields by commas or the like.
    pub(super) fn is_remark(&self) -> bool {
        self.is_comment
            && !self.has_fields
            && self.cells + self.dashes <= MAX_STRAY_CELLS
            && self.long_words() > 0
    }

    /// Whether the line has more cells than words. Among several words, an `x` or a dash is taken
    /// for part of the prose, and not for a cell.
    pub(super) fn is_mostly_cells(&self) -> bool {
        let crosses = if self.word_count < 2 { self.crosses } else { 0 };
        let dashes = if self.long_words() < 2 {
            self.dashes
        } else {
            0
        };
        self.word_count < self.cells + crosses + dashes
    }

    /// Whether the line is a board's row whose words are really marks that we do not know, such as
    /// `o` or `-1`. It must have one or two different words, each a single character or a number.
    /// It must also have more cells than a title might, or else be divided into fields and have
    /// just one word or `x`.
    pub(super) fn has_unknown_marks(&self) -> bool {
        let length = self.word_count + self.crosses + self.dashes + self.cells;
        let is_one_among_blanks = self.has_fields && self.word_count + self.crosses == 1;
        let could_be_mark = |word: &&str| word.chars().count() == 1 || word.parse::<f64>().is_ok();
        (length > MAX_STRAY_CELLS || is_one_among_blanks)
            && (1..=MAX_UNKNOWN_MARKS).contains(&self.distinct_words.len())
            && self.distinct_words.iter().all(could_be_mark)
    }
}
