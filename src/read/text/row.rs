//! A [`Row`]: the cells that `split` found in a line, which may yet turn out to be a title.
//!
//! The hard question is whether a row with words in it is a title, which is skipped, or a row with
//! a typing mistake, which must be refused. Skipping such a row would give a verdict on the wrong
//! board. Beside rows of five cells:
//!
//! | Row | Is |
//! | --- | --- |
//! | `Tuesday's game`, `seed 7`, `5 x 5` | A title |
//! | `1 4 7 1o 13` | A row, since it has five cells and is mostly numbers |
//! | `1 4 7 10 13 is where I got to` | A row, since five cells stand together in it |

use super::line::{Kind, Line};
use super::sequences::counts_by_ones;
use crate::Error;
use crate::read::Subject;
use crate::read::refusal::{FILL_EVERY_CELL, not_a_cell, not_a_position};
use crate::read::token::{BAR, BLANK, COMMA, Token, WORD_BYTES};
use crate::support::wording::counted;

/// The placeholder that is put in front of a line of column labels which has nothing above the
/// column of row labels. It is an empty word, so a board that keeps it as a cell is refused.
const CORNER: Token = Token::Word([b' '; WORD_BYTES]);

/// The most columns of a *narrow* table, such as a list of cells. Its rows are so short that a
/// title with a few numbers looks like a row, so stricter rules tell its titles from its rows.
pub(super) const MAX_NARROW_WIDTH: usize = 3;

/// The most bytes in a word that is taken for a mistyped number, such as `3o`.
const MAX_TYPO_LEN: usize = 4;

/// The cells of one row of a board's text, or the words of a title, and what their line looked
/// like.
#[derive(Default)]
pub(super) struct Row {
    /// The number of the line on which the row begins.
    pub(super) line: u64,
    pub(super) cells: Vec<Token>,
    /// Whether the row's line is mostly words.
    pub(super) is_wordy: bool,
    /// Whether the row's line begins with a comment character.
    pub(super) is_comment: bool,
    /// Whether the row is the header of a Markdown table.
    pub(super) is_header: bool,
    /// Whether the row's first number is set off as a label, by a colon, a lone bar or a bracket.
    pub(super) has_label: bool,
    /// Whether the row is one cell of a list, with named fields such as `{"row":1,"col":4}`.
    pub(super) is_named_cell: bool,
}

impl Row {
    /// The row with these `cells`, which were found in `line`.
    pub(super) fn new(line: &Line, cells: Vec<Token>) -> Self {
        // A line such as `3,o` is a listed cell with a mistake in it, though it is half words.
        let is_half_a_pair = matches!(
            line.tokens[..],
            [Token::Number(_), COMMA, _] | [_, COMMA, Token::Number(_)]
        );
        let has_label = match line.tokens[..] {
            [Token::Number(_), Token::Sign(':'), ..] => true,
            [Token::Number(_), BAR, ..] => line.count(BAR) <= 2,
            _ => false,
        };
        Self {
            line: line.number,
            cells,
            is_wordy: !line.is_row() && !is_half_a_pair && line.cells().any(|cell| cell.is_word()),
            is_comment: !line.comment().is_empty(),
            is_header: line.kind == Kind::Header,
            has_label,
            is_named_cell: false,
        }
    }

    /// A row that begins on `line`, and has no cells yet.
    pub(super) fn empty(line: u64) -> Self {
        Self {
            line,
            ..Self::default()
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cells.iter().all(|&cell| cell == BLANK)
    }

    pub(super) fn word_count(&self) -> usize {
        self.cells.iter().filter_map(Token::word).count()
    }

    /// Whether this row is a title, which can be left out above or below a board of `height` rows
    /// and `width` columns: it has words, states the size, or is a short comment. A row with a
    /// typing mistake, or with a remark beside it, is no title.
    pub(super) fn is_title(&self, height: usize, width: usize) -> bool {
        let len = self.cells.len();
        if len == width && (!self.is_wordy || self.is_narrow_with_typo()) {
            return false;
        }
        // A word beside a step, as in `,,about 44,,26,`, makes a row of fields one cell too long.
        let begins_as_row = self.cells.first().is_some_and(|first| !first.is_word());
        if len > width && !self.is_wordy && begins_as_row && self.cells.contains(&BLANK) {
            return false;
        }
        let is_short_comment = self.is_comment && 2 * len <= width;
        let is_remark = self.is_wordy
            || self.word_count() > 0
            || self.states_size(height, width)
            || is_short_comment;
        is_remark && !self.contains_whole_row(width)
    }

    /// Whether this row is no comment and has at most three cells, of which one is a mistyped
    /// number such as `3o`. In so short a row, one mistake is enough to make the line look like
    /// words.
    fn is_narrow_with_typo(&self) -> bool {
        let is_typo = |word: &str| {
            word.len() <= MAX_TYPO_LEN && word.starts_with(|c: char| c.is_ascii_digit())
        };
        self.cells.len() <= MAX_NARROW_WIDTH
            && !self.is_comment
            && self.cells.iter().filter_map(Token::word).any(is_typo)
    }

    /// Whether this row only gives the size of a board of `height` and `width`, as `10`, `10 10` or
    /// `10 x 10`. Beside a narrow board only the last form counts, since the others look like rows.
    fn states_size(&self, height: usize, width: usize) -> bool {
        let parts = [
            Token::Number(height as u64),
            Token::Mark('x'),
            Token::Number(width as u64),
        ];
        let has_only_parts = (1..=parts.len()).contains(&self.cells.len())
            && self.cells.iter().all(|cell| parts.contains(cell));
        let has_cross_between = matches!(self.cells[..], [_, Token::Mark('x'), _]);
        has_only_parts && (width > MAX_NARROW_WIDTH || has_cross_between)
    }

    /// Whether `width` cells stand together in this row with no word among them, so that it is a
    /// row of the board with a remark beside it. Blank cells do not count in a line that is mostly
    /// words.
    ///
    /// If `width` is 3 or less, only numbers count, and the answer is false for a comment or a line
    /// that is mostly words. If `width` is 2 or less, it is also false for a row with an `x`, as in
    /// `5 x 5`.
    fn contains_whole_row(&self, width: usize) -> bool {
        let is_narrow = width <= MAX_NARROW_WIDTH;
        // Prose has two or three numbers together by chance, as does a size such as `5 x 5`.
        if is_narrow && (self.is_wordy || self.is_comment) {
            return false;
        }
        if width < MAX_NARROW_WIDTH && self.cells.contains(&Token::Mark('x')) {
            return false;
        }
        let counts_as_cell = |cell: &&Token| {
            if is_narrow {
                cell.is_number()
            } else {
                // A spreadsheet pads a title with blank cells.
                !self.is_wordy || **cell != BLANK
            }
        };
        self.cells
            .split(Token::is_word)
            .any(|run| run.iter().filter(counts_as_cell).count() >= width)
    }

    /// Gives this row exactly `width` cells: by removing blanks from its end, by padding it if it
    /// is wholly blank, or, if it is column labels, by adding a cell above the row labels. Fails if
    /// none of those would do, or if the row is mostly words.
    pub(super) fn fit(&mut self, width: usize, subject: Subject) -> Result<(), Error> {
        if self.cells.len() == width && !self.is_wordy {
            return Ok(());
        }
        if self.is_labels_without_corner(width) {
            self.cells.insert(0, CORNER);
        } else if self.is_wordy || !self.differs_only_by_blanks(width) {
            return Err(self.misfit(width, subject));
        }
        self.cells.resize(width, BLANK);
        Ok(())
    }

    /// Whether this row numbers the columns of a table of `width`, but is one or two cells short
    /// because it has nothing above the columns that label the rows. A row of under three cells
    /// must begin with 0.
    fn is_labels_without_corner(&self, width: usize) -> bool {
        let len = self.cells.len();
        (len + 1..=len + 2).contains(&width)
            && counts_by_ones(&self.cells)
            && (len > 2 || self.cells[0] == Token::Number(0))
    }

    /// Whether this row can be given `width` cells harmlessly: either it is too long and its extra
    /// cells are blank, or it is too short and wholly blank.
    fn differs_only_by_blanks(&self, width: usize) -> bool {
        match self.cells.get(width..) {
            Some(extra) => extra.iter().all(|&cell| cell == BLANK),
            None => self.is_blank(),
        }
    }

    /// The error for this row, which stands among rows of `width` cells but cannot be one of them.
    fn misfit(&self, width: usize, subject: Subject) -> Error {
        let len = self.cells.len();
        let is_ordering = subject == Subject::Ordering;
        if let Some(word) = self.cells.iter().find_map(Token::word) {
            if is_ordering {
                return not_a_position(Some(self.line));
            }
            if !self.is_wordy || len == width {
                return not_a_cell(self.line, word);
            }
            let cause = format!(
                "{word:?} stands among the rows; mend it or, if another board follows, put a blank line before it"
            );
            return Error::unreadable(self.line, cause);
        }
        let found = counted(len as u64, if is_ordering { "position" } else { "cell" });
        let cause = if is_ordering {
            format!("this row has {found}, and another has {width}")
        } else if 2 * len <= width {
            format!(
                "this is not a row, since it has {found} and the rows have {width}; remove it, or give it every cell"
            )
        } else {
            format!("this row has {found}, but others have {width}; {FILL_EVERY_CELL}")
        };
        Error::unreadable(self.line, cause)
    }
}
