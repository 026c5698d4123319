//! One line: its tokens, and what it looks like by itself.

use crate::read::marks::Marks;
use crate::read::token::{self, BAR, BLANK, CLOSE, COMMA, OPEN, Token};

pub(in crate::read) const COMMENT_CHARS: [char; 4] = ['#', '/', '%', '>'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Kind {
    Blank,
    /// Part of a frame: a ruled line, or brackets alone.
    Rule,
    /// `- - -`, which is a ruled line or a row of empty cells.
    Dashes,
    /// `xx...xx`, which is a row of a drawn shape if others like it are near.
    Art,
    /// Mostly words.
    Title,
    /// Mostly cells.
    Row,
}

pub(in crate::read) struct Line {
    pub(in crate::read) number: u64,
    pub(in crate::read) text: String,
    pub(in crate::read) tokens: Vec<Token>,
    pub(in crate::read) kind: Kind,
}

impl Line {
    pub(in crate::read) fn new(number: u64, text: String, marks: Marks) -> Self {
        let mut line = Self { number, tokens: token::tokens(&text, marks), text, kind: Kind::Row };
        line.kind = line.kind(marks);
        line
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

    /// Its text, if that is one piece.
    pub(super) fn only_piece(&self) -> Option<&str> {
        let mut pieces = token::pieces(self.text.trim_start_matches(['/', '%', '>', ' ']));
        pieces.next().filter(|_| pieces.next().is_none())
    }

    fn kind(&self, marks: Marks) -> Kind {
        // Nearly every line of a large board is settled here.
        if matches!(self.tokens[..], [Token::Number(_), _, _, ..])
            && self.tokens.iter().all(|token| matches!(*token, Token::Number(_) | COMMA))
        {
            return Kind::Row;
        }
        let text = self.text.trim_start()[self.comment().len()..].trim();
        let is_stroke = |c: char| "-=+~".contains(c) || ('─'..='╿').contains(&c) && token::sign(c).is_none();
        if text.chars().all(|c| is_stroke(c) || token::sign(c).is_some()) && text.contains(is_stroke) {
            let is_spaced = !text.contains([':', '=']) && self.cells().count() > 2;
            let are_marks = is_spaced && self.cells().all(|cell| cell == Token::Mark('-'));
            return if are_marks { Kind::Dashes } else { Kind::Rule };
        }
        if self.tokens.len() < 5 && self.only_piece().is_some_and(|piece| is_art(piece, marks)) {
            return Kind::Art;
        }

        let (mut words, mut crosses, mut cells) = (Vec::new(), 0, 0);
        let is_comment =
            !self.comment().is_empty() && self.tokens.first().is_some_and(|first| first.number().is_none());
        for token in self.tokens.iter().skip(is_comment.into()) {
            match token {
                Token::Mark('x') => crosses += 1,
                Token::Number(_) | Token::Mark(_) if *token != BLANK => cells += 1,
                _ => words.extend(token.word()),
            }
        }
        let count = words.len();
        words.sort_unstable();
        words.dedup();
        let are_unknown_marks = count + crosses + cells > 3
            && words.len() < 3
            && words.iter().all(|word| word.chars().count() == 1 || word.parse::<f64>().is_ok());
        // An `x` among words is as in `10 rows x 10 columns`.
        if count < cells + if count < 2 { crosses } else { 0 } || (count > 0 && are_unknown_marks) {
            Kind::Row
        } else if count > 0 {
            Kind::Title
        } else if [(COMMA, 2), (Token::Sign(';'), 2), (BAR, 2), (Token::Sign('&'), 2), (Token::Sign('\t'), 3)]
            .iter()
            .any(|&(sign, least)| self.count(sign) >= least)
            || self.count(OPEN).min(self.count(CLOSE)) > 3
        {
            Kind::Row
        } else if text.is_empty() {
            Kind::Blank
        } else {
            Kind::Rule
        }
    }
}

/// Marks and digits with no spaces, or so few kinds of character that they may be marks.
fn is_art(piece: &str, marks: Marks) -> bool {
    let mut kinds: Vec<char> = piece.chars().collect();
    let len = kinds.len();
    kinds.sort_unstable();
    kinds.dedup();
    let is_cell = |c: &char| Token::new(c.encode_utf8(&mut [0; 4]), marks).word().is_none();
    match Token::new(piece, marks) {
        Token::Number(_) => len > 3 && kinds.iter().all(|&c| c <= '1'),
        _ => len > 3 && (kinds.len() <= 3 || kinds.iter().all(is_cell)),
    }
}
