//! Blank rows and columns: a spreadsheet's margins and spacers, or cells that a game has not reached.
//!
//! | The other cells | Blank rows and columns are |
//! | --- | --- |
//! | Include blanks | Cells. Those beside a title, in every other place, or that may be indentation are in doubt |
//! | Have another mark for an empty cell | No cells |
//! | Are all filled | In doubt. Those beside a title are no cells |

use std::ops::Range;

use super::columns::is_empty_mark;
use super::frame::Frame;
use super::table::{Row, Table};
use crate::base::message;
use crate::read::token::BLANK;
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
    indent: usize,
    reader: Reader,
    notes: &mut Vec<Message>,
) {
    let cell = |y: usize, x: usize| table.rows[y].cells[x];
    let whole = Part([(0..table.rows.len()).collect(), frame.columns.clone()]);
    let [ys, xs] = &whole.0;
    let used = Part([
        ys.iter().copied().filter(|&y| xs.iter().any(|&x| cell(y, x) != BLANK)).collect(),
        xs.iter().copied().filter(|&x| ys.iter().any(|&y| cell(y, x) != BLANK)).collect(),
    ]);
    if used == whole || used.0[0].is_empty() {
        return;
    }
    let inner = || used.0[0].iter().flat_map(|&y| used.0[1].iter().map(move |&x| cell(y, x)));
    let has_blanks = reader.marks.names(' ') || inner().any(|cell| cell == BLANK);
    let has_other_mark = !has_blanks
        && inner().filter(|&cell| is_empty_mark(cell, reader.marks)).count()
            > usize::from(reader.from_zero != Some(false));
    let is_full = !has_blanks && used.sides().iter().all(|&side| side >= MIN_SIDE);
    let plain = without_likely_gaps(table, &whole, &used, indent);
    // A blank row or column that has a label is part of the board.
    let is_labelled = xs.len() < table.width
        || table
            .heading
            .as_ref()
            .is_some_and(|heading| heading.words() == table.width && table.width >= MIN_SIDE);

    let (kept, is_in_doubt) = match reader.size {
        _ if reader.subject != Subject::Board => (used.clone(), false),
        Some(size) => {
            let fits = |part: &&Part| {
                part.sides()[1] == size.cols as usize
                    && (part.sides()[0] == size.rows as usize || !table.is_whole)
            };
            let choices = [(has_other_mark || is_full).then_some(&used), Some(&plain), Some(&whole)];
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
        None if is_full => (
            used.clone(),
            between_titles(table, &used).ne(used.0[0].iter().copied()) || whole.0[1] != used.0[1],
        ),
        None => (plain.clone(), plain != whole),
    };
    let ([height, width], [rows, cols]) = (whole.sides(), kept.sides());
    frame.left_out.add([height - rows, width - cols], WHAT, is_in_doubt);

    let has_blank_edge = (0..2)
        .any(|way| used.0[way].first() != whole.0[way].first() || used.0[way].last() != whole.0[way].last());
    if kept == whole
        && has_blank_edge
        && rows != cols
        && table.is_whole
        && reader.size.is_none()
        && !is_labelled
    {
        notes.push(message!(
            "kept the blank edge of this {rows}x{cols} board as empty cells; a smaller ",
            Advice::Size(None),
            " leaves it out"
        ));
    }
    let Part([kept_ys, kept_xs]) = kept;
    frame.margin.extend(xs.iter().filter(|x| kept_xs.binary_search(x).is_err()));
    frame.columns = kept_xs;
    let mut ys = 0..;
    table.rows.retain(|_| ys.next().is_some_and(|y| kept_ys.binary_search(&y).is_ok()));
}

/// The table's rows, without the blank ones between the board and a title in the same sheet.
fn between_titles(table: &Table, used: &Part) -> Range<usize> {
    let is_in_sheet = |title: &Option<Row>| {
        title.as_ref().is_some_and(|title| title.cells.iter().filter(|&&cell| cell == BLANK).count() > 1)
    };
    let rows = &used.0[0];
    let start = if is_in_sheet(&table.heading) { rows[0] } else { 0 };
    start..if is_in_sheet(&table.footer) { rows[rows.len() - 1] + 1 } else { table.rows.len() }
}

/// Without those rows, the indentation, and spacers in every other row or column.
fn without_likely_gaps(table: &Table, whole: &Part, used: &Part, indent: usize) -> Part {
    let columns = whole.0[1].iter().copied().filter(|&x| x >= indent).collect();
    let mut part = Part([between_titles(table, used).collect(), columns]);
    for (kept, used) in part.0.iter_mut().zip(&used.0) {
        if used.len() > MIN_SIDE && used.iter().all(|line| line % 2 == used[0] % 2) {
            kept.retain(|line| line % 2 == used[0] % 2);
        }
    }
    part
}

/// Drops blank edges, the far ones first, while the table is larger than `size`.
fn trimmed(whole: &Part, used: &Part, size: Size) -> Part {
    Part([(0, size.rows as usize), (1, size.cols as usize)].map(|(way, side)| {
        let (all, used) = (&whole.0[way], &used.0[way]);
        let place = |line: &usize| all.partition_point(|other| other < line);
        let (first, end) = (place(&used[0]), side.max(place(&used[used.len() - 1]) + 1));
        if all.len() > side && end - side <= first { all[end - side..end].into() } else { all.clone() }
    }))
}
