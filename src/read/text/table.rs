//! Makes a rectangle of rows, without the titles above and below them.

use super::line::{Kind, Line};
use crate::read::token::{BLANK, COMMA, Token, not_a_cell};
use crate::support::wording::counted;
use crate::{Board, Error, Size};

/// Stands for the cell that a line of labels lacks. It is a word, so no board can keep it.
const CORNER: Token = Token::Word([b' '; 15]);

#[derive(Default)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) cells: Vec<Token>,
    /// Whether its line is mostly words, and whether that begins as a comment does.
    pub(super) is_title: bool,
    pub(super) is_comment: bool,
}

impl Row {
    pub(super) fn new(line: &Line, cells: Vec<Token>) -> Self {
        let is_half_a_pair =
            matches!(line.tokens[..], [Token::Number(_), COMMA, _] | [_, COMMA, Token::Number(_)]);
        let is_title =
            line.kind != Kind::Row && !is_half_a_pair && line.cells().any(|cell| cell.word().is_some());
        Self { line: line.number, cells, is_title, is_comment: !line.comment().is_empty() }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cells.iter().all(|&cell| cell == BLANK)
    }

    /// Whether it can be left out above or below `height` rows of `width`. A row with a slip in it, or with a
    /// remark beside it, cannot.
    fn is_caption(&self, height: usize, width: usize) -> bool {
        let (cells, is_word) = (&self.cells, |cell: &Token| cell.word().is_some());
        let counts = |cell: &&Token| !self.is_title || **cell != BLANK;
        let holds_a_row = (width > 3 || (width == 2 && !self.is_title && !self.is_comment))
            && cells.split(is_word).any(|run| run.iter().filter(counts).count() >= width);
        let is_side = |cell: &Token| {
            [Token::Mark('x'), Token::Number(height as u64), Token::Number(width as u64)].contains(cell)
        };
        let states_size = width > 3 && (1..=3).contains(&cells.len()) && cells.iter().all(is_side);
        let is_remark =
            cells.iter().any(is_word) || states_size || (self.is_comment && 2 * cells.len() <= width);
        (self.is_title || (is_remark && cells.len() != width)) && !holds_a_row
    }

    /// Gives it `width` cells, where only blanks or the corners of a line of labels are amiss.
    pub(super) fn fit(&mut self, width: usize) -> Result<(), Error> {
        let len = self.cells.len();
        if (1..=2).contains(&width.wrapping_sub(len)) && is_count(&self.cells) {
            self.cells.insert(0, CORNER);
        } else if self.is_title
            || (len != width
                && self.cells.get(width..).unwrap_or(&self.cells).iter().any(|&cell| cell != BLANK))
        {
            return Err(match self.cells.iter().find_map(Token::word) {
                Some(word) if self.is_title && len != width => Error::unreadable(
                    self.line,
                    format!(
                        "{word:?} stands among the rows; mend it or, if another board follows, put a blank line before it"
                    ),
                ),
                Some(word) => not_a_cell(self.line, word),
                None => Error::unreadable(
                    self.line,
                    format!(
                        "this row has {}, but others have {width}; write `.` for each empty cell, and `x` for each hole",
                        counted(len as u64, "cell")
                    ),
                ),
            });
        }
        self.cells.resize(width, BLANK);
        Ok(())
    }
}

pub(super) struct Table {
    pub(super) rows: Vec<Row>,
    pub(super) width: usize,
    /// The lines that were left out.
    pub(super) captions: Vec<u64>,
    /// How many rows do not fit, and the line and the fault of the first. They are left out too.
    pub(super) misfits: usize,
    pub(super) first_misfit: Option<(u64, Error)>,
}

impl Table {
    pub(super) fn new(rows: Vec<Row>) -> Result<Self, Error> {
        let mut lengths: Vec<usize> =
            rows.iter().filter(|row| !row.is_title && !row.is_blank()).map(|row| row.cells.len()).collect();
        lengths.sort_unstable();
        let commonest =
            lengths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| (run.len(), run[0]));
        let (height, width) = commonest
            .unwrap_or((0, rows.iter().rfind(|row| row.is_blank()).map_or(0, |row| row.cells.len())));
        // Short blank rows are padded, which must not take far more memory than the text did.
        if rows
            .iter()
            .filter(|row| row.is_blank())
            .map(|row| width.saturating_sub(row.cells.len()) as u64)
            .sum::<u64>()
            > Board::MAX_CELLS
        {
            return Err(Board::too_large(Size { rows: rows.len() as u32, cols: width as u32 }));
        }

        // Blank rows may lie on either side of a caption.
        let is_body = |row: &Row| !row.is_blank() && !row.is_caption(height, width);
        let body = rows.iter().position(is_body).unwrap_or(0)..rows.iter().rposition(is_body).unwrap_or(0);
        let mut table =
            Self { rows: Vec::new(), width, captions: Vec::new(), misfits: 0, first_misfit: None };
        for (at, mut row) in rows.into_iter().enumerate() {
            if (!body.contains(&at) || (row.is_comment && row.is_title)) && row.is_caption(height, width) {
                table.captions.push(row.line);
            } else if let Err(error) = row.fit(width) {
                table.misfits += 1;
                table.first_misfit.get_or_insert((row.line, error));
            } else {
                table.rows.push(row);
            }
        }
        Ok(table)
    }
}

/// Whether cells count up or down by ones, with perhaps a corner at each end. No row or column of a legal
/// board does.
pub(super) fn is_count(cells: &[Token]) -> bool {
    let corner = |cell: Option<&Token>| usize::from(cell.is_some_and(|cell| cell.number().is_none()));
    let inner = cells.get(corner(cells.first())..cells.len() - corner(cells.last())).unwrap_or_default();
    let rises = |[low, high]: [Token; 2]| low.number().is_some_and(|low| high.number() == Some(low + 1));
    let pairs = || inner.array_windows::<2>();
    (inner.len() >= 3 || cells == [BLANK, Token::Number(0), Token::Number(1)])
        && (pairs().all(|&pair| rises(pair)) || pairs().all(|&[high, low]| rises([low, high])))
}
