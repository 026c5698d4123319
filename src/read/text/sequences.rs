//! Recognises the sequences that people use as labels along an edge of a board: `1 2 3`, `8 7 6`,
//! `A B C`.

use crate::read::token::Token;

/// The fewest cells that a row or column such as `1 2 3 4` needs in order to be taken for labels. A
/// board with a shorter side has no tour, so a shorter sequence shows nothing.
pub(super) const MIN_COUNT: usize = 4;

/// Whether `cells` are consecutive numbers, rising or falling, of which the lowest is 0 or 1, as in
/// `0 1 2` or `3 2 1`. It is false if there are none.
pub(super) fn counts_by_ones(cells: &[Token]) -> bool {
    let counts_from = |first: u64| {
        let count = || (first..).map(Token::Number).take(cells.len());
        cells.iter().copied().eq(count()) || cells.iter().rev().copied().eq(count())
    };
    !cells.is_empty() && (counts_from(0) || counts_from(1))
}

/// Whether `cells` count down by ones from any number, as the labels of the first rows of a large
/// chessboard do.
pub(super) fn counts_down(cells: &[Token]) -> bool {
    cells.array_windows().all(|[high, low]| {
        low.number()
            .is_some_and(|low| high.number() == Some(low + 1))
    })
}

/// Whether `cells` are single letters in alphabetical order, and so not one unknown mark repeated.
pub(super) fn is_alphabet(cells: &[Token]) -> bool {
    cells.iter().all(Token::is_letter)
        && cells
            .array_windows()
            .all(|[left, right]| left.word() < right.word())
}

/// Whether the `cells` of a column are two or more, and are all names for their rows, such as `A`,
/// `B`, `C`, or `Row` on every line. A word of one or two letters that is repeated is an unknown
/// mark, and no name.
pub(super) fn are_names(cells: &[Token]) -> bool {
    let is_name = |word: &&str| {
        word.trim_start_matches('*')
            .starts_with(char::is_alphabetic)
    };
    let mut names = cells.iter().filter_map(Token::word).filter(is_name).count();
    // The letter X in an alphabet has been read as a mark.
    if names > 2 && cells.contains(&Token::Mark('x')) {
        names += 1;
    }
    if names < 2 || names != cells.len() {
        return false;
    }
    cells[0] != cells[1] || cells[0].word().is_some_and(|word| word.len() > 2)
}
