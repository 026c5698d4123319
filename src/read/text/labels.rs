//! Leaves out the edges of a table that only number or name its rows and columns.
//!
//! Names are never cells, and `corner` finds the labels that meet at a corner. What remains is an
//! edge that counts `1 2 3 4` by itself. Steps that follow one another are never side by side, so
//! such an edge is either labels, or the mistake of a player who did not hop:
//!
//! ```text
//! 1  2  3  4  5        1  2  3  4  5
//! 1  .  .  2  .        6  7  8  9 10
//! .  .  .  .  5       11 12 13 14 15
//! 4  .  .  3  .       16 17 18 19 20
//! labels, since all   steps, since the board is full
//! five come again     and none of them comes again
//! ```
//!
//! [`CountingEdge`] weighs such clues. If they settle nothing, the edge is left out but recorded as
//! being in doubt, and the file is refused unless a size is stated.

use rustc_hash::FxHashSet;

use super::corner::LabelledPart;
use super::edges::{Edges, Ends};
use super::frame::{Certainty, Frame};
use super::row::Row;
use super::sequences::{MIN_COUNT, are_names, counts_by_ones};
use super::table::{Table, column_of_used_rows};
use crate::base::message;
use crate::read::token::{BLANK, Token};
use crate::read::{Reader, Subject};
use crate::{Advice, Message, Size};

/// What notes and errors call a row or column of labels that was left out.
const DESCRIPTION: &str = "labels that count along an edge";

/// Leaves the labels out of a board: their rows are removed from `table`, and their columns from
/// `frame`.
pub(super) fn leave_out(
    table: &mut Table,
    frame: &mut Frame,
    edges: Edges,
    reader: Reader,
    notes: &mut Vec<Message>,
) {
    let size = Size {
        rows: table.rows.len() as u32,
        cols: table.width as u32,
    };
    // A table of the stated size has no labels, unless a blank last column is missing from the
    // text.
    if reader.size == Some(size) && edges.unseen_after_labels() == 0 {
        return;
    }
    leave_out_blank_header(table, size, reader, notes);
    match LabelledPart::find(table, reader.subject) {
        Some(part) => part.keep(table, frame),
        None => leave_out_counting_rows(table, frame, reader),
    }
    follow_heading(table, frame);
    if matches!(edges.ends, Ends::Bars(_)) {
        leave_out_markdown_rule(table, frame, reader);
    }
    leave_out_columns(table, frame, edges, reader);
}

/// Removes the first row of `table` if it is the blank header that Markdown demands. `size` is the
/// table's size with that row. A note is added if the row could have been cells: no size is stated,
/// other cells are blank too, and `size` is square.
fn leave_out_blank_header(table: &mut Table, size: Size, reader: Reader, notes: &mut Vec<Message>) {
    if !table.rows[0].is_header || !table.rows[0].is_blank() {
        return;
    }
    table.rows.remove(0);
    let has_blank_cells = table.rows.iter().any(|row| row.cells.contains(&BLANK));
    if size.rows == size.cols && reader.size.is_none() && has_blank_cells {
        notes.push(message!(
            "left out the table's blank header; ",
            Advice::Size(Some(size)),
            " keeps it as a row"
        ));
    }
}

/// Records in `frame` that the columns have labels, if the title just above `table` is a line of
/// names for them, such as `A,B,C,D,E`. A blank last column with a blank name is then left out.
fn follow_heading(table: &Table, frame: &mut Frame) {
    let Some(heading) = &table.heading else {
        return;
    };
    let names = heading.word_count();
    let has_only_names = heading
        .cells
        .iter()
        .all(|cell| *cell == BLANK || cell.is_word());
    // One column may have no name because it holds the rows' labels, and one because a separator
    // closes each row.
    let names_every_column = (names..=names + 2).contains(&table.width);
    if names < MIN_COUNT || !has_only_names || !names_every_column {
        return;
    }
    // The words of a title may be as many by chance, but they are not separated as the cells are.
    let is_lettered = heading.cells.iter().filter(|cell| cell.is_letter()).count() == names;
    if heading.cells.len() == table.width || is_lettered {
        frame.has_column_labels = true;
        leave_out_unlabelled_column(table, frame, heading);
    }
}

/// Removes the first row of `table` if it is really Markdown's ruled line: dashes right below the
/// names of the columns, on a board where `-` also marks empty cells. The row stays if, with it,
/// the board has the stated height or, with none stated, is square. It also stays if the table is
/// only the first rows of a large board.
fn leave_out_markdown_rule(table: &mut Table, frame: &mut Frame, reader: Reader) {
    let (Some(heading), Some(first)) = (&table.heading, table.rows.first()) else {
        return;
    };
    let is_dashes = frame
        .columns
        .iter()
        .all(|&x| first.cells[x] == Token::Mark('-'));
    let is_below_names = frame.has_column_labels && first.line == heading.line + 1;
    if !is_dashes || !is_below_names || !table.is_whole {
        return;
    }
    let expected_height = match reader.size {
        Some(size) => size.rows as usize,
        None => heading.word_count(),
    };
    if table.rows.len() == expected_height {
        return;
    }
    table.rows.remove(0);
    let certainty = Certainty::doubtful_if(table.rows.len() != expected_height);
    frame
        .left_out
        .add_rows(1, "dashes below the header", certainty);
}

/// Leaves the last column of `table` out of `frame`, if it is blank and so is its label in
/// `header`. Such a column comes of a comma that ends every line.
fn leave_out_unlabelled_column(table: &Table, frame: &mut Frame, header: &Row) {
    let last = table.width - 1;
    if header.cells.len() == table.width
        && header.cells[last] == BLANK
        && frame.columns.last() == Some(&last)
        && table.is_blank_column(last)
    {
        frame.columns.pop();
        frame.margin.push(last);
    }
}

/// Removes the first row of `table` if it is column labels such as `1 2 3 4`. Does the same for the
/// last row, unless the table is only the first rows of a large board.
fn leave_out_counting_rows(table: &mut Table, frame: &mut Frame, reader: Reader) {
    leave_out_counting_row(0, table, frame, reader);
    if table.is_whole {
        let last = table.rows.len().saturating_sub(1);
        leave_out_counting_row(last, table, frame, reader);
    }
}

/// Removes row `y` of `table` if it is column labels such as `1 2 3 4`, and records that in
/// `frame`.
fn leave_out_counting_row(y: usize, table: &mut Table, frame: &mut Frame, reader: Reader) {
    let height = table.rows.len();
    if height < 2 {
        return;
    }
    let row = &table.rows[y];
    let mut cells = &row.cells[..];
    // A separator that closes each row leaves a blank column, which has no label.
    if table.is_blank_column(table.width - 1) {
        cells = &cells[..table.width - 1];
    }
    let exceeds_stated_size = match reader.size {
        Some(size) if table.is_whole => Some(height > size.rows as usize),
        _ => None,
    };
    let edge = CountingEdge {
        cells,
        is_set_off: row.is_header,
        exceeds_stated_size,
        is_whole: table.is_whole,
        leaves_square: cells.len() + 1 == height,
    };
    let other_rows = table.rows[..y].iter().chain(&table.rows[y + 1..]);
    let other_cells = other_rows.flat_map(|other| other.cells.iter().copied());
    let EdgeContent::Labels(certainty) = edge.judge(other_cells, reader.subject) else {
        return;
    };
    // Nobody is surprised that a Markdown table's header is left out, so that needs no note.
    if !row.is_header {
        frame.left_out.add_rows(1, DESCRIPTION, certainty);
    }
    frame.has_column_labels = true;
    leave_out_unlabelled_column(table, frame, row);
    table.rows.remove(y);
}

/// The left or the right side of a board's parsed text, where a column may label the rows.
#[derive(Clone, Copy)]
enum End {
    Left,
    Right,
}

impl End {
    /// The index in `columns` of the column at this end: the first or the last. It is `None` if
    /// there are fewer than two columns, since removing one as labels would then leave no board.
    fn index_in(self, columns: &[usize]) -> Option<usize> {
        if columns.len() < 2 {
            return None;
        }
        match self {
            Self::Left => Some(0),
            Self::Right => Some(columns.len() - 1),
        }
    }
}

/// Removes from `frame` the columns of `table` that label its rows. The left end and the right end
/// can each have a column of names and, next to that on the inside, a column that counts by ones,
/// as when the rows begin `Row 1`, `Row 2` and so on.
fn leave_out_columns(table: &Table, frame: &mut Frame, edges: Edges, reader: Reader) {
    for end in [End::Left, End::Right] {
        let Some(outer) = end.index_in(&frame.columns) else {
            return;
        };
        let has_names = are_names(&column_of_used_rows(&table.rows, frame.columns[outer]));
        if has_names {
            frame.columns.remove(outer);
            frame.has_row_labels = true;
        }

        let Some(index) = end.index_in(&frame.columns) else {
            return;
        };
        // Two columns are a list of cells, whose rows or columns may count by chance.
        if frame.columns.len() == 2 && reader.subject != Subject::Ordering {
            return;
        }
        let x = frame.columns[index];
        let is_set_off = if has_names {
            x == 1
        } else {
            x == 0 && (has_corner(table) || table.rows.iter().all(|row| row.has_label))
        };
        let content = judge_column(x, is_set_off, table, frame, edges, reader);
        if let EdgeContent::Labels(certainty) = content {
            // Nobody is surprised that a column which is set off is left out, so that needs no
            // note.
            if !is_set_off {
                frame.left_out.add_columns(1, DESCRIPTION, certainty);
            }
            frame.columns.remove(index);
            frame.has_row_labels = true;
        }
    }
}

/// Decides whether column `x` of `table` holds steps, or is row labels that count by ones. It is
/// the leftmost or the rightmost column that `frame` still keeps. `is_set_off` says whether a name,
/// a colon or a heading marks the column as labels.
fn judge_column(
    x: usize,
    is_set_off: bool,
    table: &Table,
    frame: &Frame,
    edges: Edges,
    reader: Reader,
) -> EdgeContent {
    // Without this column, the board may be wider than the rest by blank columns that the text does
    // not show, or narrower by the blank that follows a separator at the end of each row.
    let other_count = frame.columns.len() - 1;
    let unseen = if frame.has_column_labels {
        0
    } else {
        edges.unseen_after_labels()
    };
    let widest = other_count + unseen;
    let narrowest = other_count - usize::from(edges.ends == Ends::Separator);
    let edge = CountingEdge {
        cells: &column_of_used_rows(&table.rows, x),
        is_set_off,
        exceeds_stated_size: reader.size.map(|size| widest >= size.cols as usize),
        is_whole: table.is_whole,
        leaves_square: (narrowest..=widest).contains(&table.rows.len()),
    };
    let other_columns = frame.columns.iter().filter(|&&other| other != x);
    let other_cells = other_columns.flat_map(|&other| table.column(other));
    edge.judge(other_cells, reader.subject)
}

/// Whether the title above or below `table` is a line of column names that leaves room for a column
/// of row labels, because it begins with a blank or is one name short.
fn has_corner(table: &Table) -> bool {
    table.heading.iter().chain(&table.footer).any(|title| {
        let ends_in_blank = title.cells.last() == Some(&BLANK);
        let columns = title.cells.len().max(table.width) - usize::from(ends_in_blank);
        let names_all_but_one = title.word_count() + 1 >= columns;
        let is_one_short = title.cells.len() + 1 == table.width && table.width > MIN_COUNT;
        names_all_but_one && (title.cells[0] == BLANK || is_one_short)
    })
}

/// The verdict on an outermost row or column of a board's text: either it holds steps and is part
/// of the board, or it holds labels, with how sure that is.
#[derive(Clone, Copy)]
enum EdgeContent {
    Steps,
    Labels(Certainty),
}

/// An outermost row or column of a table, with the clues that tell whether it holds labels or
/// steps. It can be labels only if it counts by ones, as `1 2 3 4` does.
struct CountingEdge<'a> {
    cells: &'a [Token],
    /// Whether a ruled line, a colon or a header sets the edge apart from the rest of the table.
    is_set_off: bool,
    /// Whether the table, with this edge, is larger than the stated size. It is `None` if no size
    /// is stated, or if the table's height is not known yet.
    exceeds_stated_size: Option<bool>,
    /// Whether the table holds all of the board's rows.
    is_whole: bool,
    /// Whether the board may be square without the edge.
    leaves_square: bool,
}

impl CountingEdge<'_> {
    /// Decides whether this outermost row or column holds steps or labels. Unless a stated size
    /// settles that, the best clue is whether its numbers all occur again among the table's
    /// `other_cells`. A step occurs only once, so they must then be labels.
    fn judge(&self, other_cells: impl Iterator<Item = Token>, subject: Subject) -> EdgeContent {
        const LABELS: EdgeContent = EdgeContent::Labels(Certainty::Sure);

        if !counts_by_ones(self.cells) || self.cells.len() < self.min_len(subject) {
            return EdgeContent::Steps;
        }
        match self.exceeds_stated_size {
            Some(true) => return LABELS,
            Some(false) => return EdgeContent::Steps,
            None => {}
        }

        let has_zero = self.cells.contains(&Token::Number(0));
        let highest = self.cells.len() as u64 - u64::from(has_zero);
        let mut repeated = FxHashSet::default();
        let mut is_full = true;
        for cell in other_cells {
            let step = cell.number().unwrap_or(0);
            is_full &= step > 0;
            if (1..=highest).contains(&step) {
                repeated.insert(step);
            }
        }
        if repeated.len() as u64 == highest {
            return LABELS;
        }

        let starts_at_zero = self.cells[0] == Token::Number(0);
        if subject == Subject::Ordering {
            // An ordering's own edge may count. Labels would all have come again in a whole one, so
            // only the first rows of a large one need other signs.
            let is_marked_off =
                self.is_set_off && self.cells.len() > MIN_COUNT && !repeated.is_empty();
            let is_labels = !self.is_whole && (starts_at_zero || is_marked_off);
            return if is_labels {
                LABELS
            } else {
                EdgeContent::Steps
            };
        }
        if self.is_set_off || starts_at_zero || !self.is_whole {
            LABELS
        } else if is_full && repeated.is_empty() {
            EdgeContent::Steps
        } else {
            EdgeContent::Labels(Certainty::doubtful_if(!self.leaves_square))
        }
    }

    /// The fewest cells that this outermost row or column needs in order to be taken for labels. It
    /// is 4, except in an ordering, which can be very small and needs only 1 or 2.
    fn min_len(&self, subject: Subject) -> usize {
        match subject {
            Subject::Ordering if self.is_set_off => 1,
            Subject::Ordering => 2,
            _ => MIN_COUNT,
        }
    }
}
