//! Peels labels and blank edges off a table, and leaves a rectangle of cells.

use std::collections::HashSet;
use std::ops::Range;

use super::{Numbered, Row};
use crate::read::token::{Token, not_a_cell};
use crate::wording::counted;
use crate::{Board, Error, Size};

/// A wider blank edge is part of the board, which the game has not reached.
const MAX_BLANK_EDGE: usize = 3;

pub(super) fn peel<'a>(
    mut rows: Vec<Row<'a>>,
    has_header: bool,
    stated: Option<Size>,
    notes: &mut Vec<String>,
) -> Result<Vec<Row<'a>>, Error> {
    let has_blank_header = has_header && drop_blank_header(&mut rows, stated, notes);
    if rows.iter().map(|row| row.item.len() as u64).sum::<u64>() > Board::MAX_CELLS {
        return Err(Error::Limit("past 4,000,000 cells, a board must be a plain grid of numbers".into()));
    }
    let (cols, cornerless) = even_out(&mut rows)?;
    let mut table = Table { ys: 0..rows.len(), xs: 0..cols, rows };

    // Labels may lie outside a bare edge, or inside it.
    let had_labels = stated != Some(table.shape()) && table.drop_labels(cornerless, notes);
    let whole = table.shape();
    let has_doubtful_edge = stated.is_none() && table.drop_bare_edges(has_blank_header);
    let is_trimmed = table.shape() != whole;
    if is_trimmed && !had_labels {
        table.drop_labels(cornerless, notes);
    }
    let Size { rows, cols } = table.shape();
    let has_bare_edge =
        table.used(Token::Blank).is_some_and(|used| used != (table.ys.clone(), table.xs.clone()));
    match stated {
        Some(size) => table.trim_to(size),
        None if is_trimmed => notes.push(format!(
            "left out rows or columns at the edge that hold no steps; `size({whole})` keeps them"
        )),
        None if has_bare_edge && (has_doubtful_edge || rows != cols) => {
            notes.push(format!("kept the blank edge of this {rows}x{cols} board as empty cells; a smaller `size()` leaves it out"));
        }
        None => {}
    }
    let Table { rows, ys, xs } = table;
    let rows: Vec<Row<'a>> =
        rows[ys].iter().map(|row| Numbered { line: row.line, item: row.item[xs.clone()].to_vec() }).collect();
    unflatten(rows, stated)
}

/// A Markdown table must have a header, so a blank one is no row. But where blank fields are empty
/// cells and the table is square with it, it is a row that the game has not reached.
fn drop_blank_header(rows: &mut Vec<Row<'_>>, stated: Option<Size>, notes: &mut Vec<String>) -> bool {
    if rows.len() < 2
        || !is_blank(&rows[0].item)
        || stated.is_some_and(|size| size.rows as usize == rows.len())
    {
        return false;
    }
    let side = rows.len();
    let is_row = stated.is_none()
        && side == rows[0].item.len()
        && rows[1..].iter().any(|row| row.item.contains(&Token::Blank));
    if is_row {
        notes.push(format!(
            "read the blank header as an empty row, which makes a square; `size({}x{side})` leaves it out",
            side - 1
        ));
    } else {
        rows.remove(0);
    }
    !is_row
}

fn is_blank<'a>(tokens: impl IntoIterator<Item = &'a Token<'a>>) -> bool {
    tokens.into_iter().all(|&token| token == Token::Blank)
}

/// Gives every row the commonest length, where only blanks or a header's corner make them differ.
/// Also says whether there was such a header.
fn even_out(rows: &mut [Row<'_>]) -> Result<(usize, bool), Error> {
    let mut lengths: Vec<usize> =
        rows.iter().filter(|row| !is_blank(&row.item)).map(|row| row.item.len()).collect();
    lengths.sort_unstable();
    let commonest = lengths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| run[0]);
    let cols = commonest
        .or(rows.first().map(|row| row.item.len()))
        .filter(|&cols| cols > 0)
        .ok_or_else(crate::read::no_board)?;
    if (cols * rows.len()) as u64 > 2 * Board::MAX_CELLS {
        return Err(Board::too_large(Size { rows: rows.len() as u32, cols: cols as u32 }));
    }
    let (last, mut cornerless) = (rows.len() - 1, false);
    for (y, Numbered { line, item }) in rows.iter_mut().enumerate() {
        if last >= 4
            && (y == 0 || y == last)
            && (1..=2).contains(&cols.wrapping_sub(item.len()))
            && is_count(item)
        {
            item.insert(0, Token::Blank);
            cornerless = true;
        } else if item.len() != cols && !is_blank(item.get(cols..).unwrap_or(item)) {
            if let Some(&Token::Word(word)) = item.iter().find(|token| token.is_word()) {
                return Err(not_a_cell(*line, word));
            }
            let cause = format!(
                "this row has {}, but others have {cols}; mark each empty cell with `.` or 0",
                counted(item.len() as u64, "cell")
            );
            return Err(Error::unreadable(*line, cause));
        }
        item.resize(cols, Token::Blank);
    }
    Ok((cols, cornerless))
}

/// Whether tokens count up from 0 or 1, or down to it, with perhaps a corner at each end.
fn is_count(tokens: &[Token<'_>]) -> bool {
    let is_corner = |token: Option<&Token<'_>>| {
        usize::from(matches!(token, Some(Token::Blank | Token::Word(_) | Token::Mark(_))))
    };
    let inner =
        tokens.get(is_corner(tokens.first())..tokens.len() - is_corner(tokens.last())).unwrap_or_default();
    let counts_from = |base: u64| {
        let (numbers, count) =
            (inner.iter().map(|token| token.number()), (base..base + inner.len() as u64).map(Some));
        numbers.clone().eq(count.clone()) || numbers.rev().eq(count)
    };
    inner.len() >= 3 && (counts_from(0) || counts_from(1))
}

/// `A`, `B`, `C`, or `Row` on every line. One short word over and over is an unknown mark.
fn is_naming(tokens: &[Token<'_>]) -> bool {
    let is_name = |token: &Token<'_>| matches!(token, Token::Word(word) if word.starts_with(['"', '*']) || word.starts_with(char::is_alphabetic));
    tokens.len() >= 3
        && tokens.iter().all(is_name)
        && (tokens[0] != tokens[1] || matches!(tokens[0], Token::Word(word) if word.len() > 2))
}

/// A rectangle of tokens, and the part of it that is still taken to be the board.
struct Table<'a> {
    rows: Vec<Row<'a>>,
    ys: Range<usize>,
    xs: Range<usize>,
}

impl<'a> Table<'a> {
    fn shape(&self) -> Size {
        Size { rows: self.ys.len() as u32, cols: self.xs.len() as u32 }
    }

    fn row(&self, y: usize) -> &[Token<'a>] {
        &self.rows[y].item[self.xs.clone()]
    }

    fn column(&self, x: usize, ys: Range<usize>) -> Vec<Token<'a>> {
        self.rows[ys].iter().map(|row| row.item[x]).collect()
    }

    /// The rows and columns that remain without edges made only of blanks and `filler`.
    fn used(&self, filler: Token<'_>) -> Option<(Range<usize>, Range<usize>)> {
        let holds_cells =
            |tokens: &[Token<'_>]| tokens.iter().any(|&token| token != Token::Blank && token != filler);
        let span = |range: Range<usize>, is_used: &dyn Fn(&usize) -> bool| {
            Some(range.clone().find(is_used)?..range.rev().find(is_used)? + 1)
        };
        let ys = span(self.ys.clone(), &|&y| holds_cells(self.row(y)))?;
        Some((ys.clone(), span(self.xs.clone(), &|&x| holds_cells(&self.column(x, ys.clone())))?))
    }

    /// Edges that are blank, or made of a mark that rules lines and begins comments and is used
    /// nowhere else, may be a frame or may be cells. A reading that is square wins. Failing that,
    /// they are a frame only if no field within them is blank.
    ///
    /// Returns whether a reader might expect otherwise of an edge that was kept.
    fn drop_bare_edges(&mut self, has_blank_header: bool) -> bool {
        let within = |(ys, xs): &(Range<usize>, Range<usize>), wanted: Token<'_>| {
            let is_corner =
                |y: usize, x: usize| (y == ys.start || y + 1 == ys.end) && (x == xs.start || x + 1 == xs.end);
            ys.clone().any(|y| {
                xs.clone()
                    .any(|x| self.rows[y].item[x] == wanted && (wanted != Token::Blank || !is_corner(y, x)))
            })
        };
        let fillers = [Token::Mark('-'), Token::Mark('_'), Token::Mark('*'), Token::Blank];
        let candidates = fillers.into_iter().filter_map(|filler| {
            self.used(filler).filter(|used| filler == Token::Blank || !within(used, filler))
        });
        let Some(used) = candidates
            .min_by_key(|(ys, xs)| ys.len() * xs.len())
            .filter(|used| *used != (self.ys.clone(), self.xs.clone()))
        else {
            return false;
        };

        let (is_full, (ys, xs)) = (!within(&used, Token::Blank), used);
        let widest =
            [ys.start - self.ys.start, xs.start - self.xs.start, self.ys.end - ys.end, self.xs.end - xs.end]
                .into_iter()
                .max();
        let could_be_frame = widest <= Some(MAX_BLANK_EDGE) && ys.len() >= 4 && xs.len() >= 2;
        let (was_square, is_square) = (self.ys.len() == self.xs.len(), ys.len() == xs.len());
        if could_be_frame && if was_square == is_square { is_full } else { is_square } {
            (self.ys, self.xs) = (ys, xs);
        } else if has_blank_header && ys.end < self.ys.end && self.ys.len() == self.xs.len() + 1 {
            // The blank last row answers the blank header.
            self.ys.end -= 1;
        }
        could_be_frame && is_square
    }

    /// No row or column of a legal board counts upwards, but one of an invalid board may. So a lone
    /// count is taken for labels only if the rest repeats its numbers, or is square without it.
    fn drop_labels(&mut self, cornerless: bool, notes: &mut Vec<String>) -> bool {
        let before = (self.ys.len(), self.xs.len());
        if before.0 < 4 || before.1 < 3 {
            return false;
        }
        let (top, bottom) = (is_count(self.row(self.ys.start)), is_count(self.row(self.ys.end - 1)));
        let ys = self.ys.start + usize::from(top)..self.ys.end - usize::from(bottom);
        let mut xs = self.xs.clone();
        xs.start += usize::from(is_naming(&self.column(xs.start, ys.clone())));
        xs.start += usize::from(is_count(&self.column(xs.start, ys.clone())));
        let right = self.column(xs.end - 1, ys.clone());
        xs.end -= usize::from(xs.len() > 2 && (is_count(&right) || is_naming(&right)));
        if (&ys, &xs) == (&self.ys, &self.xs) {
            return false;
        }

        let inner = || self.rows[ys.clone()].iter().flat_map(|row| &row.item[xs.clone()]);
        let numbers: HashSet<u64> = inner().filter_map(|token| token.number()).collect();
        let longest = if ys == self.ys { ys.len() } else { xs.len() };
        let repeats = (1..longest as u64).any(|label| numbers.contains(&label));
        let has_names = self.rows[self.ys.clone()].iter().any(|row| row.item[self.xs.start].is_word());
        let on_both_axes = ys != self.ys && xs != self.xs;
        let are_labels = cornerless || on_both_axes || has_names || repeats || ys.len() == xs.len();
        if are_labels {
            (self.ys, self.xs) = (ys, xs);
            notes.push(format!(
                "left out row or column labels, which leaves {}; `size({}x{})` keeps them",
                self.shape(),
                before.0,
                before.1
            ));
        }
        are_labels
    }

    /// Drops blank edges, the far ones first, while the table is larger than `size`.
    fn trim_to(&mut self, size: Size) {
        let (ys, xs) =
            self.used(Token::Blank).unwrap_or((self.ys.start..self.ys.start, self.xs.start..self.xs.start));
        for (kept, used, side) in
            [(&mut self.ys, ys, size.rows as usize), (&mut self.xs, xs, size.cols as usize)]
        {
            if kept.len() > side && used.len() <= side {
                let end = used.end.max(kept.start + side);
                *kept = end - side..end;
            }
        }
    }
}

/// A single row or column is a board that has lost its shape, unless it is 1x1 or one cell of a list.
fn unflatten(rows: Vec<Row<'_>>, stated: Option<Size>) -> Result<Vec<Row<'_>>, Error> {
    let (line, cols) = (rows[0].line, rows[0].item.len());
    if (rows.len() > 1 && cols > 1) || (rows.len() == 1 && cols <= 2) {
        return Ok(rows);
    }
    let tokens: Vec<Token<'_>> = rows.into_iter().flat_map(|row| row.item).collect();
    match stated {
        Some(size) if size.cells() == tokens.len() as u64 => {
            Ok(tokens.chunks(size.cols as usize).map(|row| Numbered { line, item: row.to_vec() }).collect())
        }
        _ => {
            let (count, shape) = (tokens.len(), if cols == 1 { "in one column" } else { "on one line" });
            Err(Error::unreadable(
                line,
                format!(
                    "{count} cells {shape} do not show the board's shape; give each row a line, or state `size()`"
                ),
            ))
        }
    }
}
