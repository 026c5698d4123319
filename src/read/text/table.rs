//! Makes a rectangle of rows, without the titles above and below them.

use std::collections::BTreeMap;

use super::labels::counts;
use super::line::{Kind, Line};
use crate::base::message;
use crate::read::Subject;
use crate::read::ordering::not_a_position;
use crate::read::token::{BAR, BLANK, COMMA, FILL_EVERY_CELL, Token, not_a_cell};
use crate::support::memory;
use crate::support::wording::counted;
use crate::{Error, Message};

/// Stands for the cell that a line of labels lacks. It is a word, so no board can keep it.
const CORNER: Token = Token::Word([b' '; 15]);

const MAX_TITLE_NOTES: usize = 3;

#[derive(Default)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) cells: Vec<Token>,
    /// Whether its line is mostly words, and whether that begins as a comment does.
    pub(super) is_wordy: bool,
    pub(super) is_comment: bool,
    /// Whether it is the header of a Markdown table.
    pub(super) is_header: bool,
    /// Whether a colon or a lone bar sets its first number off from the rest.
    pub(super) has_label: bool,
    /// Whether it is one cell of a list, such as `{"row":1,"col":4}`.
    pub(super) is_named_cell: bool,
}

impl Row {
    pub(super) fn new(line: &Line, cells: Vec<Token>) -> Self {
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
            is_wordy: !line.is_row()
                && !is_half_a_pair
                && line.cells().any(|cell| cell.word().is_some()),
            is_comment: !line.comment().is_empty(),
            is_header: line.kind == Kind::Header,
            has_label,
            is_named_cell: false,
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cells.iter().all(|&cell| cell == BLANK)
    }

    pub(super) fn words(&self) -> usize {
        self.cells.iter().filter_map(Token::word).count()
    }

    /// Whether it can be left out above or below `height` rows of `width`. A row with a slip in it, or with a
    /// remark beside it, cannot.
    pub(super) fn is_title(&self, height: usize, width: usize) -> bool {
        let cells = &self.cells;
        // In so short a row, one slip such as `3o` is half of its cells.
        let is_slip =
            |word: &str| word.len() <= 4 && word.starts_with(|c: char| c.is_ascii_digit());
        let has_slip =
            || width <= 3 && !self.is_comment && cells.iter().filter_map(Token::word).any(is_slip);
        if cells.len() == width && (!self.is_wordy || has_slip()) {
            return false;
        }
        // A word beside a step, as in `,,about 44,,26,`, makes a row of fields one cell too long.
        let begins_as_row = cells.first().is_some_and(|first| first.word().is_none());
        if cells.len() > width && !self.is_wordy && begins_as_row && cells.contains(&BLANK) {
            return false;
        }
        let is_cell = |cell: &&Token| {
            if width > 3 {
                !self.is_wordy || **cell != BLANK
            } else {
                cell.number().is_some()
            }
        };
        let holds_a_row = (width > 3 || !(self.is_wordy || self.is_comment))
            && cells
                .split(|cell| cell.word().is_some())
                .any(|run| run.iter().filter(is_cell).count() >= width)
            && !(width < 3 && cells.contains(&Token::Mark('x')));
        let is_side = |cell: &Token| {
            [
                Token::Mark('x'),
                Token::Number(height as u64),
                Token::Number(width as u64),
            ]
            .contains(cell)
        };
        let states_size = (1..=3).contains(&cells.len())
            && cells.iter().all(is_side)
            && (width > 3 || cells.len() == 3 && cells[1].number().is_none());
        let is_remark =
            self.words() > 0 || states_size || (self.is_comment && 2 * cells.len() <= width);
        (self.is_wordy || is_remark) && !holds_a_row
    }

    /// Gives it `width` cells, where only blanks or the corners of a line of labels are amiss.
    pub(super) fn fit(&mut self, width: usize, subject: Subject) -> Result<(), Error> {
        let len = self.cells.len();
        if len == width && !self.is_wordy {
            return Ok(());
        }
        if (1..=2).contains(&width.wrapping_sub(len))
            && counts(&self.cells)
            && (len > 2 || self.cells[0] == Token::Number(0))
        {
            self.cells.insert(0, CORNER);
        } else if self.is_wordy
            || self
                .cells
                .get(width..)
                .unwrap_or(&self.cells)
                .iter()
                .any(|&cell| cell != BLANK)
        {
            let cause = match (self.cells.iter().find_map(Token::word), subject) {
                (Some(_), Subject::Ordering) => return Err(not_a_position(Some(self.line))),
                (Some(word), _) if self.is_wordy && len != width => format!(
                    "{word:?} stands among the rows; mend it or, if another board follows, put a blank line before it"
                ),
                (Some(word), _) => return Err(not_a_cell(self.line, word)),
                (None, Subject::Ordering) => {
                    format!(
                        "this row has {}, and another has {width}",
                        counted(len as u64, "position")
                    )
                }
                (None, _) if 2 * len <= width => format!(
                    "this is not a row, since it has {} and the rows have {width}; remove it, or give it every cell",
                    counted(len as u64, "cell")
                ),
                (None, _) => format!(
                    "this row has {}, but others have {width}; {FILL_EVERY_CELL}",
                    counted(len as u64, "cell")
                ),
            };
            return Err(Error::unreadable(self.line, cause));
        }
        self.cells.resize(width, BLANK);
        Ok(())
    }
}

pub(super) struct Table {
    pub(super) rows: Vec<Row>,
    pub(super) width: usize,
    /// Whether these are all of the board's rows.
    pub(super) is_whole: bool,
    /// The nearest title above the rows, which may name the columns, and the nearest below.
    pub(super) heading: Option<Row>,
    pub(super) footer: Option<Row>,
}

impl Table {
    pub(super) fn new(
        mut rows: Vec<Row>,
        is_whole: bool,
        subject: Subject,
        notes: &mut Vec<Message>,
    ) -> Result<Self, Error> {
        let (height, width) = usual_width(&rows);
        // Short blank rows are padded, which may take far more memory than the text did.
        memory::require(
            rows.iter()
                .map(|row| (size_of::<Token>() * width.saturating_sub(row.cells.len())) as u64)
                .sum(),
        )?;
        keep_named_rows(&mut rows, width);
        keep_sparse_rows(&mut rows, width);

        let is_title = |row: &Row| !row.is_blank() && row.is_title(height, width);
        let is_body = |row: &Row| !row.is_blank() && !is_title(row);
        let last = rows
            .iter()
            .rposition(is_body)
            .filter(|_| is_whole)
            .unwrap_or(rows.len());
        let end = (last..rows.len())
            .find(|&at| is_title(&rows[at]))
            .unwrap_or(rows.len());
        let below = rows.split_off(end);
        // Lines with words may be of any length above a title that has plain rows below it.
        let first = rows
            .iter()
            .position(|row| is_body(row) && row.words() == 0)
            .or_else(|| rows.iter().position(is_body))
            .unwrap_or(rows.len());
        let start = rows[..first]
            .iter()
            .rposition(is_title)
            .map_or(0, |title| title + 1);
        let mut above: Vec<Row> = rows.drain(..start).collect();

        rows.retain(|row| !(row.is_comment && row.is_wordy && is_title(row)));

        // A title as wide as the rows, with few words, could be a row with a slip in it.
        let is_like_row = |row: &&Row| {
            row.cells.len() == width && width > 3 && (1..width - 1).contains(&row.words())
        };
        let lines = above
            .iter()
            .chain(&below)
            .filter(is_like_row)
            .map(|row| row.line)
            .take(MAX_TITLE_NOTES);
        notes.extend(lines.map(|line| message!("skipped line {line}, which is a title")));

        if subject == Subject::Ordering {
            // Without its last row, an ordering may be a whole smaller one. That row has the positions that follow.
            let next = (rows.len() * width) as u64 + 1..=((rows.len() + 1) * width) as u64;
            let is_row = |row: &&Row| {
                row.cells.len() == width
                    && !row.is_comment
                    && row
                        .cells
                        .iter()
                        .filter_map(Token::number)
                        .any(|number| next.contains(&number))
            };
            above
                .iter()
                .chain(&below)
                .find(is_row)
                .map_or(Ok(()), |row| Err(not_a_position(Some(row.line))))?;
        }
        rows.iter_mut()
            .try_for_each(|row| row.fit(width, subject))?;
        if rows.is_empty() || width == 0 {
            return Err(subject.missing());
        }
        Ok(Self {
            rows,
            width,
            is_whole,
            heading: above.pop(),
            footer: below.into_iter().next(),
        })
    }

    pub(super) fn column(&self, x: usize) -> impl Iterator<Item = Token> {
        self.rows.iter().map(move |row| row.cells[x])
    }
}

/// How many rows have the commonest length, and that length. Blank rows count only to break a tie.
fn usual_width(rows: &[Row]) -> (usize, usize) {
    let mut counts: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
    for row in rows.iter().filter(|row| !row.is_wordy) {
        let (filled, blank) = counts.entry(row.cells.len()).or_default();
        *(if row.is_blank() { blank } else { filled }) += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map_or((0, 0), |(width, (filled, _))| (filled, width))
}

/// Among rows with blank cells, one that has a number and a word is a row with a slip in it, and no title.
fn keep_sparse_rows(rows: &mut [Row], width: usize) {
    let is_sparse = |row: &Row| {
        row.cells.len() == width
            && row.cells.contains(&BLANK)
            && row.cells.iter().any(|cell| cell.number().is_some())
    };
    if rows.iter().any(|row| !row.is_wordy && is_sparse(row)) {
        rows.iter_mut()
            .filter(|row| is_sparse(row) && row.words() == 1)
            .for_each(|row| row.is_wordy = false);
    }
}

/// Where the rows begin with names, one that has a name and few cells or none is a row too, and no title.
fn keep_named_rows(rows: &mut [Row], width: usize) {
    let is_named = |row: &Row| {
        row.cells.len() == width
            && row
                .cells
                .first()
                .is_some_and(|first| first.word().is_some())
            && row.words() == 1
    };
    let others = rows
        .iter()
        .filter(|row| !row.is_wordy && !row.is_blank() && !is_named(row))
        .count();
    if others <= 1 && width > 3 && rows.iter().filter(|row| is_named(row)).count() > 3 {
        rows.iter_mut()
            .filter(|row| is_named(row))
            .for_each(|row| row.is_wordy = false);
    }
}
