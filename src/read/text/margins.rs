//! Blank rows and columns: a spreadsheet's margins and spacers, or cells that a game has not reached.
//!
//! | The other cells | Blank rows and columns are |
//! | --- | --- |
//! | Include blanks | Cells. Those beside a title, in every other place, or that may be indentation are in doubt |
//! | Have another mark for an empty cell | No cells |
//! | Are all filled | In doubt. Those beside a title, or after a separator that ends every row, are no cells |

use std::ops::Range;

use super::columns::is_empty_mark;
use super::edges::{Edges, Ends};
use super::frame::Frame;
use super::table::{Row, Table};
use crate::base::message;
use crate::read::token::{BLANK, Token};
use crate::read::{Reader, Subject};
use crate::{Advice, Message, Size};

pub(super) const WHAT: &str = "blank rows or columns";

/// The steps of a short game may fill a smaller rectangle by chance.
const MIN_SIDE: usize = 4;

/// Some of a table's rows, and some of its columns.
#[derive(Clone, PartialEq)]
struct Part([Vec<usize>; 2]);

impl Part {
    fn sides(&self) -> [usize; 2] {
        self.0.each_ref().map(Vec::len)
    }
}

/// Leaves the blank rows and columns that are no cells out of `table` and `frame`.
pub(super) fn leave_out(
    table: &mut Table,
    frame: &mut Frame,
    edges: Edges,
    reader: Reader,
    notes: &mut Vec<Message>,
) {
    let cell = |y: usize, x: usize| table.rows[y].cells[x];
    let whole = Part([(0..table.rows.len()).collect(), frame.columns.clone()]);
    let [ys, xs] = &whole.0;
    let used = Part([
        ys.iter()
            .copied()
            .filter(|&y| xs.iter().any(|&x| cell(y, x) != BLANK))
            .collect(),
        xs.iter()
            .copied()
            .filter(|&x| ys.iter().any(|&y| cell(y, x) != BLANK))
            .collect(),
    ]);
    if used == whole || used.0[0].is_empty() {
        return;
    }
    let inner = || {
        used.0[0]
            .iter()
            .flat_map(|&y| used.0[1].iter().map(move |&x| cell(y, x)))
    };
    let has_blanks = reader.marks.names(' ') || inner().any(|cell| cell == BLANK);
    let has_other_mark = !has_blanks
        && inner()
            .filter(|&cell| is_empty_mark(cell, reader.marks))
            .count()
            > usize::from(reader.from_zero != Some(false));
    let is_full = !has_blanks && used.sides().iter().all(|&side| side >= MIN_SIDE);
    let rows_of_board = between_titles(table, frame, &used);
    let plain = without_likely_gaps(rows_of_board.clone(), frame, &used, edges.indent);
    let may_be_closed =
        edges.ends == Ends::Separator && !frame.has_column_labels && xs.last() != used.0[1].last();

    let (kept, is_in_doubt) = match reader.size {
        _ if reader.subject != Subject::Board => (used.clone(), false),
        Some(size) => {
            let fits = |part: &&Part| {
                part.sides()[1] == size.cols as usize
                    && (part.sides()[0] == size.rows as usize || !table.is_whole)
            };
            let choices = [
                (has_other_mark || is_full).then_some(&used),
                Some(&plain),
                Some(&whole),
            ];
            (
                choices
                    .into_iter()
                    .flatten()
                    .find(fits)
                    .cloned()
                    .unwrap_or_else(|| trimmed(&whole, &used, size)),
                false,
            )
        }
        None if has_other_mark => (used.clone(), false),
        None if is_full => {
            let has_blank_rows = rows_of_board.len() > used.0[0].len();
            let blank_columns = xs.len() - used.0[1].len();
            let is_closed =
                may_be_closed && !(table.is_whole && need_another_column(inner(), used.sides()));
            (
                used.clone(),
                has_blank_rows || blank_columns > usize::from(is_closed),
            )
        }
        None => (plain.clone(), plain != whole),
    };
    let ([height, width], [rows, cols]) = (whole.sides(), kept.sides());
    frame
        .left_out
        .add([height - rows, width - cols], WHAT, is_in_doubt);

    let has_blank_edge = (0..2).any(|way| {
        used.0[way].first() != whole.0[way].first() || used.0[way].last() != whole.0[way].last()
    });
    if kept == whole
        && has_blank_edge
        && rows != cols
        && table.is_whole
        && reader.size.is_none()
        && !frame.has_column_labels
    {
        notes.push(message!(
            "kept the blank edge of this {rows}x{cols} board as empty cells; a smaller ",
            Advice::Size(None),
            " leaves it out"
        ));
    }
    let Part([kept_ys, kept_xs]) = kept;
    frame.last_column_may_be_none = may_be_closed && kept_xs.last() == xs.last();
    frame
        .margin
        .extend(xs.iter().filter(|x| kept_xs.binary_search(x).is_err()));
    frame.columns = kept_xs;
    let mut ys = 0..;
    table
        .rows
        .retain(|_| ys.next().is_some_and(|y| kept_ys.binary_search(&y).is_ok()));
}

/// Whether several `cells` hold steps that fit a board only if it has one more column. One such step may be a slip.
fn need_another_column(cells: impl Iterator<Item = Token>, [rows, cols]: [usize; 2]) -> bool {
    let steps_of_that_column = (rows * cols) as u64 + 1..=(rows * (cols + 1)) as u64;
    let steps = cells.filter_map(|cell| cell.number());
    steps
        .filter(|step| steps_of_that_column.contains(step))
        .count()
        > 1
}

/// The table's rows, without the blank ones between the board and a title in the same sheet.
fn between_titles(table: &Table, frame: &Frame, used: &Part) -> Range<usize> {
    // A row that has a label is part of the board, and a line that labels the columns is no title.
    let is_in_sheet = |title: &Option<Row>| {
        let blanks = title
            .iter()
            .flat_map(|title| &title.cells)
            .filter(|&&cell| cell == BLANK)
            .count();
        blanks > 1 && !frame.has_row_labels
    };
    let rows = &used.0[0];
    let start = if is_in_sheet(&table.heading) && !frame.has_column_labels {
        rows[0]
    } else {
        0
    };
    let end = if is_in_sheet(&table.footer) {
        rows[rows.len() - 1] + 1
    } else {
        table.rows.len()
    };
    start..end
}

/// Only the `rows` between the titles, and without the indentation, or spacers in every other row or column.
fn without_likely_gaps(rows: Range<usize>, frame: &Frame, used: &Part, indent: usize) -> Part {
    let mut rows: Vec<usize> = rows.collect();
    let mut columns: Vec<usize> = frame
        .columns
        .iter()
        .copied()
        .filter(|&x| x >= indent)
        .collect();
    let [used_rows, used_columns] = &used.0;
    if !frame.has_row_labels {
        drop_spacers(&mut rows, used_rows);
    }
    if !frame.has_column_labels {
        drop_spacers(&mut columns, used_columns);
    }
    Part([rows, columns])
}

/// Drops every other one of some rows or columns, if all that are `used` lie between those.
fn drop_spacers(places: &mut Vec<usize>, used: &[usize]) {
    if used.len() > MIN_SIDE && used.iter().all(|place| place % 2 == used[0] % 2) {
        places.retain(|place| place % 2 == used[0] % 2);
    }
}

/// Drops blank edges, the far ones first, while the table is larger than `size`.
fn trimmed(whole: &Part, used: &Part, size: Size) -> Part {
    Part(
        [(0, size.rows as usize), (1, size.cols as usize)].map(|(way, side)| {
            let (all, used) = (&whole.0[way], &used.0[way]);
            let place = |line: &usize| all.partition_point(|other| other < line);
            let (first, end) = (place(&used[0]), side.max(place(&used[used.len() - 1]) + 1));
            if all.len() > side && end - side <= first {
                all[end - side..end].into()
            } else {
                all.clone()
            }
        }),
    )
}
