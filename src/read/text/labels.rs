//! The edges of a table that number or name its rows and columns.

use rustc_hash::FxHashSet;

use super::frame::Frame;
use super::table::{Row, Table};
use crate::base::message;
use crate::read::token::{BLANK, Key, Token};
use crate::read::{Reader, Subject};
use crate::{Advice, Message, Size};

const WHAT: &str = "numbers that count along an edge";

/// A board with a shorter side has no tour, so a shorter count shows nothing.
const MIN_COUNT: usize = 4;

/// Beyond this many columns, a header of single letters is the alphabet and not `r`, `c`, `x` or `y`.
const MAX_LETTERED: usize = 6;

/// Whether cells count by ones, up from 0 or 1 or down to it.
pub(super) fn counts(cells: &[Token]) -> bool {
    let from = |first: u64| {
        let counted = || (first..).map(Token::Number).take(cells.len());
        cells.iter().copied().eq(counted()) || cells.iter().rev().copied().eq(counted())
    };
    !cells.is_empty() && (from(0) || from(1))
}

/// If the table is a list of cells with more than bare pairs: the columns of the row, the column and any step.
pub(super) fn columns_of_list(table: &mut Table, reader: Reader) -> Option<Vec<usize>> {
    if table.rows.iter().all(|row| row.is_named_cell) {
        return Some((0..table.width).collect());
    }
    if let Some(columns) = table.heading.as_ref().and_then(|heading| named_columns(heading, table.width)) {
        return Some(columns);
    }
    if reader.subject == Subject::Ordering
        || reader
            .size
            .is_some_and(|size| size.cols as usize == table.width && size.rows as usize == table.rows.len())
    {
        return None;
    }
    // pandas heads a list with 0 and 1.
    let header = usize::from(
        matches!(table.rows[0].cells[..], [corner, Token::Number(0), Token::Number(1)] if corner.number().is_none()),
    );
    // Two columns side by side, with no gap in them, beside blank ones or one that numbers the steps.
    let rows: Vec<&Row> = table.rows[header..].iter().filter(|row| !row.is_blank()).collect();
    let column = |x: usize| rows.iter().map(|row| row.cells[x]).collect::<Vec<Token>>();
    let is_used = |&x: &usize| rows.iter().any(|row| row.cells[x] != BLANK) && !names(&column(x));
    let used: Vec<usize> = (0..table.width).filter(is_used).take(4).collect();
    let is_steps = |x: usize| counts(&column(x)) && column(x)[0].number() <= Some(1);
    let pair = match used[..] {
        _ if rows.len() < MIN_COUNT && !rows.iter().all(|row| row.has_label) => return None,
        [y, x] if table.width > 2 || rows.len() < table.rows.len() => [y, x],
        [steps, y, x] if is_steps(steps) => [y, x],
        [y, x, steps] if is_steps(steps) => [y, x],
        _ => return None,
    };
    let is_full = pair.iter().all(|&x| column(x).iter().all(|cell| cell.number().is_some()));
    (is_full && pair[0] + 1 == pair[1]).then(|| {
        table.rows.drain(..header);
        pair.into()
    })
}

fn named_columns(heading: &Row, width: usize) -> Option<Vec<usize>> {
    // NumPy writes its header as a comment, and R gives its column of row numbers no heading.
    let names = &heading.cells[usize::from(heading.is_comment && heading.cells.len() > width)..];
    let skipped = width.checked_sub(names.len()).filter(|&skipped| skipped <= 1)?;
    let key = |cell: &Token| match cell.word().unwrap_or(if *cell == Token::Mark('x') { "x" } else { "" }) {
        name if name.len() == 1 && width > MAX_LETTERED => None,
        name => Key::named(name.trim_start_matches('#')),
    };
    let place = |wanted: Key| names.iter().position(|cell| key(cell) == Some(wanted)).map(|at| at + skipped);
    Some([place(Key::Row)?, place(Key::Col)?].into_iter().chain(place(Key::Step)).collect())
}

/// Leaves the labels out of `table` and `frame`.
pub(super) fn leave_out(table: &mut Table, frame: &mut Frame, reader: Reader, notes: &mut Vec<Message>) {
    if reader.size == Some(Size { rows: table.rows.len() as u32, cols: table.width as u32 }) {
        return;
    }
    if table.rows[0].is_header && table.rows[0].is_blank() {
        let (rows, cols) = (table.rows.len() as u32, table.width as u32);
        table.rows.remove(0);
        if rows == cols && reader.size.is_none() && table.rows.iter().any(|row| row.cells.contains(&BLANK)) {
            let setting = Advice::Size(Some(Size { rows, cols }));
            notes.push(message!("left out the table's blank header; ", setting, " keeps it as a row"));
        }
    }
    if !leave_out_corner(table, frame, reader) {
        leave_out_rows(table, frame, reader);
    }
    leave_out_columns(table, frame, reader);
}

/// Labels along the top or the bottom and down the left, which meet at a corner, are beyond doubt.
fn leave_out_corner(table: &mut Table, frame: &mut Frame, reader: Reader) -> bool {
    let Some(left) = (0..table.width).find(|&x| table.column(x).any(|cell| cell != BLANK)) else {
        return false;
    };
    let least = if reader.subject == Subject::Ordering { 1 } else { MIN_COUNT - 1 };
    let labelled = |row: &Row| {
        let len = row.cells[left + 1..].iter().take_while(|cell| cell.number().is_some()).count();
        let (labels, rest) = row.cells[left + 1..].split_at(len);
        // An ordering's first row may count, so a 0 or a name like the others may only be that row's label.
        let is_corner = match row.cells[left] {
            Token::Number(number) => number == 0 && reader.subject != Subject::Ordering,
            _ => reader.subject != Subject::Ordering || !names(&table.column(left).collect::<Vec<Token>>()),
        };
        (len >= least && is_corner && counts(labels) && rest.iter().all(|cell| cell.number().is_none()))
            .then_some(len)
    };
    let is_used = |row: &Row| !row.is_blank();
    let top = table.rows.iter().position(is_used).and_then(|y| Some((y + 1, labelled(&table.rows[y])?)));
    let last = table
        .rows
        .iter()
        .rposition(is_used)
        .filter(|&y| table.is_whole && top.is_none_or(|(below, _)| y > below));
    let bottom = last.and_then(|y| Some((y, labelled(&table.rows[y])?)));
    let Some((_, len)) = top.or(bottom) else { return false };

    let body = top.map_or(0, |(y, _)| y)..bottom.map_or(table.rows.len(), |(y, _)| y);
    let column = |x: usize| {
        table.rows[body.clone()]
            .iter()
            .filter(|row| is_used(row))
            .map(|row| row.cells[x])
            .collect::<Vec<Token>>()
    };
    let is_labels =
        |x: usize| names(&column(x)) || counts(&column(x)) || (!table.is_whole && falls(&column(x)));
    let is_spare = |x: usize| is_labels(x) || column(x).iter().all(|&cell| cell == BLANK);
    if column(left).len() < least || !is_labels(left) || !(left + 1 + len..table.width).all(is_spare) {
        return false;
    }
    frame.margin = (0..table.width).filter(|&x| table.column(x).all(|cell| cell == BLANK)).collect();
    frame.columns = (left + 1..=left + len).collect();
    table.rows.truncate(body.end);
    table.rows.drain(..body.start);
    // Every row of the board has its label, so none is blank.
    table.rows.retain(is_used);
    true
}

fn leave_out_rows(table: &mut Table, frame: &mut Frame, reader: Reader) {
    for is_top in [true, false].into_iter().filter(|&is_top| is_top || table.is_whole) {
        let Some(y) = table
            .rows
            .len()
            .checked_sub(1)
            .filter(|&last| last > 0)
            .map(|last| if is_top { 0 } else { last })
        else {
            return;
        };
        let row = &table.rows[y];
        let edge = &row.cells[..row.cells.iter().rposition(|&cell| cell != BLANK).map_or(0, |last| last + 1)];
        let others = table
            .rows
            .iter()
            .filter(|other| !std::ptr::eq(*other, row))
            .flat_map(|other| other.cells.iter().copied());
        let is_too_long =
            reader.size.filter(|_| table.is_whole).map(|size| table.rows.len() > size.rows as usize);
        let clues = Clues { is_set_off: row.is_header, is_too_long, is_whole: table.is_whole };
        let spans = edge.len() + 1 >= table.width
            && table.column(table.width - 1).all(|cell| edge.len() == table.width || cell == BLANK);
        if let Some(is_in_doubt) = clues.judge(edge, others, reader.subject).filter(|_| spans) {
            frame.left_out.add([usize::from(!row.is_header), 0], WHAT, is_in_doubt);
            table.rows.remove(y);
        }
    }
}

fn leave_out_columns(table: &Table, frame: &mut Frame, reader: Reader) {
    let column = |x: usize| {
        table.rows.iter().filter(|row| !row.is_blank()).map(|row| row.cells[x]).collect::<Vec<Token>>()
    };
    // A line of names that begins with a blank, or is one short, leaves room for labels.
    let has_corner = table.heading.iter().chain(&table.footer).any(|heading| {
        heading.words() + 1 >= table.width
            && (heading.cells[0] == BLANK
                || (heading.cells.len() + 1 == table.width && table.width > MIN_COUNT))
    });
    for is_left in [true, false] {
        let end =
            |columns: &[usize]| (columns.len() > 1).then(|| if is_left { 0 } else { columns.len() - 1 });
        let named = end(&frame.columns).filter(|&at| names(&column(frame.columns[at])));
        named.into_iter().for_each(|at| _ = frame.columns.remove(at));

        let Some(at) =
            end(&frame.columns).filter(|_| frame.columns.len() > 2 || reader.subject == Subject::Ordering)
        else {
            return;
        };
        let x = frame.columns[at];
        let others = frame.columns.iter().filter(|&&other| other != x).flat_map(|&other| table.column(other));
        let is_set_off = x == usize::from(named.is_some())
            && (named.is_some() || has_corner || table.rows.iter().all(|row| row.has_label));
        let is_too_long = reader.size.map(|size| frame.columns.len() > size.cols as usize);
        if let Some(is_in_doubt) = (Clues { is_set_off, is_too_long, is_whole: table.is_whole }).judge(
            &column(x),
            others,
            reader.subject,
        ) {
            frame.left_out.add([0, usize::from(!is_set_off)], WHAT, is_in_doubt);
            frame.columns.remove(at);
        }
    }
}

/// What is known of an edge that has no corner.
struct Clues {
    /// Whether a ruled line, a colon or a header sets it apart.
    is_set_off: bool,
    /// Whether the table is larger that way than the stated size.
    is_too_long: Option<bool>,
    is_whole: bool,
}

impl Clues {
    /// If `edge` is labels, whether that is in doubt. It is labels if its numbers all come again among the `others`,
    /// and cells if none does.
    fn judge(&self, edge: &[Token], others: impl Iterator<Item = Token>, subject: Subject) -> Option<bool> {
        let is_ordering = subject == Subject::Ordering;
        if !counts(edge)
            || edge.len() < if is_ordering { 2 - usize::from(self.is_set_off) } else { MIN_COUNT }
        {
            return None;
        }
        if let Some(is_too_long) = self.is_too_long {
            return is_too_long.then_some(false);
        }
        let from_zero = edge[0] == Token::Number(0);
        let last = edge.len() as u64 - u64::from(edge.contains(&Token::Number(0)));
        let again: FxHashSet<u64> =
            others.filter_map(|cell| cell.number()).filter(|number| (1..=last).contains(number)).collect();
        match again.len() as u64 {
            again if again == last => Some(false),
            // An ordering's own edge may count, so only the first rows of a large one need other signs.
            _ if is_ordering => (!self.is_whole
                && (from_zero || (self.is_set_off && edge.len() > MIN_COUNT && !again.is_empty())))
            .then_some(false),
            _ if self.is_set_off || from_zero || !self.is_whole => Some(false),
            0 => None,
            _ => Some(true),
        }
    }
}

/// Whether cells count down by ones, as the first row labels of a large chessboard do.
fn falls(cells: &[Token]) -> bool {
    cells.array_windows().all(|[high, low]| low.number().is_some_and(|low| high.number() == Some(low + 1)))
}

/// `A`, `B`, `C`, or `Row` on every line. One short word over and over is an unknown mark.
fn names(cells: &[Token]) -> bool {
    let is_name = |cell: &&Token| {
        cell.word().is_some_and(|word| word.trim_start_matches('*').starts_with(char::is_alphabetic))
    };
    // The letter X is also a mark.
    let (names, has_cross) = (cells.iter().filter(is_name).count(), cells.contains(&Token::Mark('x')));
    names >= 2
        && names + usize::from(has_cross && names > 2) == cells.len()
        && (cells[0] != cells[1] || cells[0].word().is_some_and(|word| word.len() > 2))
}
